"""Eight float32 numbers as one value inside a kernel, so that each operation is one SIMD instruction.

numba vectorises only simple loops, and the solver's hot loops are not. LLVM turns these eight lanes into whatever the
processor has. `load` and `store` treat a contiguous float32 array as flat, and check no bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

LANES = 8
Floats = NDArray[np.float32]
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
# An 8 × 8 transpose is three rounds of shuffles. Each round pairs rows this far apart, and deals them out afresh.
_ROUNDS = (
    (1, (0, 8, 2, 10, 4, 12, 6, 14), (1, 9, 3, 11, 5, 13, 7, 15)),
    (2, (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15)),
    (4, (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)),
)


def aligned_zeros(*shape: int) -> Floats:
    """An array that starts on a cache line, so that no load of eight lanes straddles two."""
    size = int(np.prod(shape))
    spare = np.zeros(size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + size].reshape(shape)


class _Lanes(types.Type):
    pass


_lanes = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(operation: Callable[..., Any], instruction: str) -> None:
    type_callable(operation)(lambda context: lambda left, right: _lanes if left == right == _lanes else None)
    lower_builtin(operation, _Lanes, _Lanes)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args, flags=["contract"])
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), _VECTOR.as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, picks: tuple[int, ...]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(ir.IntType(32), LANES), list(picks)))


def _load(typing: Any, array: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args[0], args[1]), align=4)

    return _lanes(array, types.intp), build


def _store(typing: Any, array: Any, at: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args[0], args[1]), align=4)

    return types.void(array, types.intp, _lanes), build


def _spread(typing: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), args[0], ir.IntType(32)(0))
        return _shuffle(builder, first, first, (0,) * LANES)

    return _lanes(types.float32), build


def _if_above(typing: Any, value: Any, limit: Any, then: Any, otherwise: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[2], args[3])

    return _lanes(_lanes, _lanes, _lanes, _lanes), build


def _transpose(typing: Any, source: Any, starts: Any, shift: Any, target: Any, places: Any, move: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def addresses(first: int) -> list[Any]:
            offsets = [
                builder.add(builder.extract_value(args[first + 1], row), args[first + 2]) for row in range(LANES)
            ]
            return [_address(context, builder, signature.args[first], args[first], offset) for offset in offsets]

        block = [builder.load(address, align=4) for address in addresses(0)]
        for gap, low, high in _ROUNDS:
            for row in (row for row in range(LANES) if not row & gap):
                pair = block[row], block[row + gap]
                block[row], block[row + gap] = _shuffle(builder, *pair, low), _shuffle(builder, *pair, high)
        for column, address in zip(block, addresses(3), strict=True):
            builder.store(column, address, align=4)

    eight = types.UniTuple(types.intp, LANES)
    return types.void(source, eight, types.intp, target, eight, types.intp), build


#: load(array, at) and store(array, at, lanes) move the eight numbers that start at flat index `at`.
load: Any = intrinsic(_load)
store: Any = intrinsic(_store)
#: spread(number) has that number in every lane.
spread: Any = intrinsic(_spread)
#: if_above(value, limit, then, otherwise) chooses lane by lane.
if_above: Any = intrinsic(_if_above)
#: transpose(source, starts, shift, target, places, move) reads a row at each of eight `starts` plus `shift`, and
#: writes the columns of that block at eight `places` plus `move`.
transpose: Any = intrinsic(_transpose)
