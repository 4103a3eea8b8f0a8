"""The machine instructions for the functions in `lanes`."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from pokerlib._engine.lanes import LANES, if_above, load, prefetch, spread, store, transpose

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT = ir.IntType(32)
_OFFSETS = types.UniTuple(types.intp, LANES)
# An 8 × 8 transpose is three rounds of shuffles. Each round pairs rows this far apart, and deals them out afresh.
_ROUNDS = (
    (1, (0, 8, 2, 10, 4, 12, 6, 14), (1, 9, 3, 11, 5, 13, 7, 15)),
    (2, (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15)),
    (4, (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)),
)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("lanes")


@register_model(_LanesType)
def _held_as_a_vector(manager: Any, kind: _LanesType) -> Any:
    return models.PrimitiveModel(manager, kind, _VECTOR)


def _define_arithmetic(operation: Callable[..., Any], instruction: str) -> None:
    @type_callable(operation)
    def type_it(context: Any) -> Any:
        return lambda left, right: _LANES if left == right == _LANES else None

    @lower_builtin(operation, _LanesType, _LanesType)
    def build(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> ir.Value:
        return getattr(builder, instruction)(*args, flags=["contract"])


_define_arithmetic(operator.add, "fadd")
_define_arithmetic(operator.sub, "fsub")
_define_arithmetic(operator.mul, "fmul")
_define_arithmetic(operator.truediv, "fdiv")


def _address(context: Any, builder: ir.IRBuilder, kind: types.Array, array: ir.Value, at: ir.Value) -> ir.Value:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), _VECTOR.as_pointer())


def _shuffle(builder: ir.IRBuilder, left: ir.Value, right: ir.Value, picks: tuple[int, ...]) -> ir.Value:
    return builder.shuffle_vector(left, right, ir.VectorType(_INT, LANES)(list(picks)))


@type_callable(load)
def _type_load(context: Any) -> Any:
    return lambda array, at: _LANES(array, types.intp)


@lower_builtin(load, types.Array, types.intp)
def _load(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> ir.Value:
    array, at = args
    return builder.load(_address(context, builder, signature.args[0], array, at), align=4)


@type_callable(store)
def _type_store(context: Any) -> Any:
    return lambda array, at, value: types.void(array, types.intp, _LANES)


@lower_builtin(store, types.Array, types.intp, _LanesType)
def _store(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> None:
    array, at, value = args
    builder.store(value, _address(context, builder, signature.args[0], array, at), align=4)


@type_callable(prefetch)
def _type_prefetch(context: Any) -> Any:
    return lambda array, at: types.void(array, types.intp)


@lower_builtin(prefetch, types.Array, types.intp)
def _prefetch(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> None:
    array, at = args
    address = _address(context, builder, signature.args[0], array, at)
    to_read, into_second_level, as_data = _INT(0), _INT(2), _INT(1)
    kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
    instruction = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(instruction, [address, to_read, into_second_level, as_data])


@type_callable(spread)
def _type_spread(context: Any) -> Any:
    return lambda number: _LANES(types.float32)


@lower_builtin(spread, types.float32)
def _spread(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> ir.Value:
    first = builder.insert_element(_VECTOR(None), args[0], _INT(0))
    return _shuffle(builder, first, first, (0,) * LANES)


@type_callable(if_above)
def _type_if_above(context: Any) -> Any:
    return lambda value, limit, then, otherwise: _LANES


@lower_builtin(if_above, _LanesType, _LanesType, _LanesType, _LanesType)
def _if_above(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> ir.Value:
    value, limit, then, otherwise = args
    return builder.select(builder.fcmp_ordered(">", value, limit), then, otherwise)


@type_callable(transpose)
def _type_transpose(context: Any) -> Any:
    def typer(source: Any, starts: Any, shift: Any, target: Any, places: Any, move: Any) -> Any:
        return types.void(source, _OFFSETS, types.intp, target, _OFFSETS, types.intp)

    return typer


@lower_builtin(transpose, types.Array, types.UniTuple, types.intp, types.Array, types.UniTuple, types.intp)
def _transpose(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> None:
    def addresses(kind: types.Array, array: ir.Value, starts: ir.Value, shift: ir.Value) -> list[ir.Value]:
        offsets = [builder.add(builder.extract_value(starts, row), shift) for row in range(LANES)]
        return [_address(context, builder, kind, array, offset) for offset in offsets]

    source, starts, shift, target, places, move = args
    block = [builder.load(address, align=4) for address in addresses(signature.args[0], source, starts, shift)]
    for gap, first_picks, second_picks in _ROUNDS:
        for row in range(LANES):
            if not row & gap:
                upper, lower = block[row], block[row + gap]
                block[row] = _shuffle(builder, upper, lower, first_picks)
                block[row + gap] = _shuffle(builder, upper, lower, second_picks)
    for column, address in zip(block, addresses(signature.args[3], target, places, move), strict=True):
        builder.store(column, address, align=4)
