"""The machine instructions for the functions in `bits`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from pokerlib._engine.bits import lowest_bit, popcount, sum_of_pairs

_WORD = ir.IntType(64)
_TWO_WORDS = ir.VectorType(_WORD, 2)


@type_callable(popcount)
@type_callable(lowest_bit)
def _type_as_its_argument(context: Any) -> Any:
    return lambda bits: bits


@lower_builtin(popcount, types.Integer)
def _popcount(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> ir.Value:
    return builder.ctpop(args[0])


@lower_builtin(lowest_bit, types.Integer)
def _lowest_bit(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> ir.Value:
    zero_is_undefined = ir.IntType(1)(0)
    return builder.cttz(args[0], zero_is_undefined)


@type_callable(sum_of_pairs)
def _type_sum_of_pairs(context: Any) -> Any:
    return lambda pairs, codes, start, columns: types.UniTuple(types.uint64, 2)


@lower_builtin(sum_of_pairs, types.Array, types.Array, types.Integer, types.BaseTuple)
def _sum_of_pairs(context: Any, builder: ir.IRBuilder, signature: Any, args: list[ir.Value]) -> ir.Value:
    pairs, codes = (context.make_array(signature.args[at])(context, builder, args[at]).data for at in (0, 1))
    table = builder.bitcast(pairs, _TWO_WORDS.as_pointer())
    row = builder.gep(codes, [args[2]])
    total = _TWO_WORDS([0, 0])
    for column in range(len(signature.args[3])):
        code = builder.zext(builder.load(builder.gep(row, [_WORD(column)])), _WORD)
        total = builder.add(total, builder.load(builder.gep(table, [code]), align=8))
    halves = [builder.extract_element(total, _WORD(half)) for half in (0, 1)]
    return context.make_tuple(builder, signature.return_type, halves)
