"""Vectors of floats for kernels. LLVM lowers them to whatever the processor has.

A *row* is LANES neighbouring floats, and a *slab* is BATCH neighbouring rows. A *column* is one
lane of a slab, and can be loaded and stored while the slab is turned. A row of *wholes* has 32-bit
integers in place of floats.
With NUMBA_BOUNDSCHECK=1, loads and stores check their bounds as indexing does.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from ..slots import BATCH, LANES, SQUARE

_LANE = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, width: int, element: Any) -> None:
        super().__init__(name=f"Vector{width}{element}")
        self.llvm = ir.VectorType(element, width)


register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))
_ROW, _COLUMN = _Vector(LANES, ir.DoubleType()), _Vector(BATCH, ir.DoubleType())
_WHOLES = _Vector(LANES, _LANE)


class _Array:
    """A contiguous array of floats or wholes, seen as flat."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        if kind.dtype not in (types.float64, types.int32) or kind.layout != "C":
            raise TypeError(f"vectors need a contiguous float64 or int32 array, not {kind}")
        self.context, self.builder = context, builder
        self.element = context.get_data_type(kind.dtype)
        self.array = context.make_array(kind)(context, builder, value)

    def run(self, index: Any, width: int = LANES, offset: int = 0) -> Any:
        """A pointer to a vector of neighbouring floats."""
        start = self.start(self.builder.add(index, index.type(offset)), width)
        return self.builder.bitcast(start, ir.VectorType(self.element, width).as_pointer())

    def start(self, index: Any, span: int) -> Any:
        builder = self.builder
        if config.BOUNDSCHECK:
            last = builder.sub(self.array.nitems, index.type(span))
            below = builder.icmp_signed("<", index, index.type(0))
            with builder.if_then(builder.or_(below, builder.icmp_signed(">", index, last))):
                message = ("vector index is out of bounds",)
                self.context.call_conv.return_user_exc(builder, IndexError, message)
        return builder.gep(self.array.data, [index])


def _instruction(result: Any = 0) -> Callable[[Callable[..., Any]], Any]:
    """Make a function for kernels from one that emits LLVM code.

    Integers arrive as int64 and arrays as `_Array`. `result` is a type, or the place of the
    argument whose type it is.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            operands = [
                _Array(context, builder, kind, value) if isinstance(kind, types.Array) else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *operands) or context.get_dummy_value()

        def typed(*given: Any) -> Any:
            kinds = [types.int64 if isinstance(kind, types.Integer) else kind for kind in given]
            return (kinds[result] if isinstance(result, int) else result)(*kinds), generate

        definition: Any = [  # numba reads the number of arguments from the definition.
            lambda _, a: typed(a),
            lambda _, a, b: typed(a, b),
            lambda _, a, b, c: typed(a, b, c),
            lambda _, a, b, c, d: typed(a, b, c, d),
        ][emit.__code__.co_argcount - 2]
        definition.__name__, definition.__doc__ = emit.__name__, emit.__doc__
        return intrinsic(definition)

    return define


def _spread(builder: Any, number: Any, like: Any) -> Any:
    """A vector as it is, or a number in every lane."""
    if isinstance(number.type, ir.VectorType):
        return number
    if like.element == _LANE:
        number = builder.trunc(number, _LANE)
    first = builder.insert_element(like(None), number, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, like.count)(None))


@_instruction()
def from_index(builder: Any, array: _Array, index: Any) -> Any:
    """`array[index:]`, for an index within the array, without the branches of a slice."""
    view = array.array
    view.data, view.nitems = array.start(index, 0), builder.sub(view.nitems, index)
    view.shape = builder.insert_value(view.shape, view.nitems, 0)
    return view._getvalue()


@_instruction(_ROW)
def load(builder: Any, array: _Array, index: Any) -> Any:
    """The row that starts at `index`."""
    return builder.load(array.run(index), align=8)


@_instruction(types.void)
def store(builder: Any, array: _Array, index: Any, row: Any) -> None:
    """Write a row from `index` on."""
    builder.store(row, array.run(index), align=4)


@_instruction(_WHOLES)
def load_wholes(builder: Any, array: _Array, index: Any) -> Any:
    """The row of wholes that starts at `index`."""
    return builder.load(array.run(index), align=4)


@_instruction()
def unrecognised(builder: Any, index: Any) -> Any:
    """The same index, which LLVM can no longer match with another.

    It would fold a load, a choice and a store at one index into a masked store. Without AVX-512,
    that is very slow on many processors.
    """
    return builder.asm(ir.FunctionType(index.type, [index.type]), "", "=r,0", [index], False)


def _pick(builder: Any, first: Any, second: Any, lanes: Iterable[int]) -> Any:
    """Some lanes of two vectors that are laid end to end."""
    picked = list(lanes)
    return builder.shuffle_vector(first, second, ir.VectorType(_LANE, len(picked))(picked))


@_instruction(types.void)
def turn(builder: Any, array: _Array, index: Any) -> None:
    """Transpose each square of four rows by four lanes in a slab. Turning it again restores it."""
    for rows, lanes in product(range(0, BATCH, SQUARE), range(0, LANES, SQUARE)):
        at = [(rows + row) * LANES + lanes for row in range(SQUARE)]
        pairs = [[builder.load(array.run(index, 2, a + b), align=8) for a in at] for b in (0, 2)]
        for half, (first, second, third, fourth) in enumerate(pairs):
            even, odd = (
                _pick(builder, first, third, range(4)),
                _pick(builder, second, fourth, range(4)),
            )
            for lane in range(2):
                turned = _pick(builder, even, odd, [lane, lane + 4, lane + 2, lane + 6])
                builder.store(turned, array.run(index, SQUARE, at[2 * half + lane]), align=8)


@_instruction(_COLUMN)
def load_column(builder: Any, array: _Array, index: Any) -> Any:
    """The column of a turned slab that starts at `index`. It lies in two squares."""
    top, bottom = (
        builder.load(array.run(index, SQUARE, at), align=8) for at in (0, SQUARE * LANES)
    )
    return _pick(builder, top, bottom, range(BATCH))


@_instruction(types.void)
def store_column(builder: Any, array: _Array, index: Any, column: Any) -> None:
    """Write the column of a turned slab that starts at `index`."""
    for row in range(0, BATCH, SQUARE):
        part = _pick(builder, column, column, range(row, row + SQUARE))
        builder.store(part, array.run(index, SQUARE, row * LANES), align=8)


@_instruction(_ROW)
def splat(builder: Any, number: Any) -> Any:
    """A row with one number in every lane."""
    return _spread(builder, number, _ROW.llvm)


@_instruction(_WHOLES)
def splat_whole(builder: Any, number: Any) -> Any:
    """A row with one whole in every lane."""
    return _spread(builder, number, _WHOLES.llvm)


@_instruction()
def add(builder: Any, left: Any, right: Any) -> Any:
    """The sum of each lane."""
    return builder.fadd(left, right)


@_instruction()
def multiply(builder: Any, vector: Any, number: Any) -> Any:
    """Each lane times a number, or times a vector's lane."""
    return builder.fmul(vector, _spread(builder, number, vector.type))


@_instruction()
def add_product(builder: Any, total: Any, vector: Any, weight: Any) -> Any:
    """`total + vector * weight`, where the weight is a vector or a number."""
    product = builder.fmul(vector, _spread(builder, weight, vector.type), flags=["contract"])
    return builder.fadd(total, product, flags=["contract"])


@_instruction()
def divide(builder: Any, vector: Any, number: Any) -> Any:
    """Each lane divided by a number, or by a vector's lane."""
    return builder.fdiv(vector, _spread(builder, number, vector.type))


@_instruction()
def lower(builder: Any, first: Any, second: Any) -> Any:
    """The minimum of each lane, or `second` where `first` is NaN."""
    return builder.select(builder.fcmp_ordered("<", first, second), first, second)


@_instruction()
def magnitude(builder: Any, vector: Any) -> Any:
    """The absolute value of each lane."""
    kind = ir.FunctionType(vector.type, [vector.type])
    name = f"llvm.fabs.v{vector.type.count}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])


@_instruction(2)
def if_at_most(builder: Any, vector: Any, bound: Any, then: Any, otherwise: Any) -> Any:
    """For each lane, `then if vector <= bound else otherwise`."""
    return builder.select(builder.fcmp_ordered("<=", vector, bound), then, otherwise)


@_instruction(2)
def if_equal(builder: Any, wholes: Any, number: Any, then: Any, otherwise: Any) -> Any:
    """For each lane, `then if wholes == number else otherwise`."""
    flags = builder.icmp_signed("==", wholes, _spread(builder, number, wholes.type))
    return builder.select(flags, then, otherwise)


@_instruction(types.int64)
def lanes_above(builder: Any, wholes: Any, number: Any) -> Any:
    """The lanes that are above a number, as bits."""
    flags = builder.icmp_signed(">", wholes, _spread(builder, number, wholes.type))
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))


@_instruction(types.boolean)
def is_zero(builder: Any, vector: Any) -> Any:
    """Whether every lane is 0."""
    flags = builder.fcmp_unordered("!=", vector, vector.type(None))
    bits = builder.bitcast(flags, ir.IntType(vector.type.count))
    return builder.icmp_unsigned("==", bits, bits.type(0))


@_instruction()
def finite_or(builder: Any, vector: Any, otherwise: Any) -> Any:
    """Each lane of `vector` that is below infinity, and `otherwise` in the rest."""
    infinity = vector.type([math.inf] * vector.type.count)
    return builder.select(builder.fcmp_ordered("<", vector, infinity), vector, otherwise)


@_instruction()
def only_lanes(builder: Any, row: Any, bits: Any) -> Any:
    """The lanes whose bit is set, and infinity in the rest."""
    flags = builder.trunc(bits, ir.IntType(LANES))
    flags = builder.bitcast(flags, ir.VectorType(ir.IntType(1), LANES))
    return builder.select(flags, row, row.type([math.inf] * LANES))


@_instruction()
def trailing_zeros(builder: Any, word: Any) -> Any:
    """The position of a word's lowest set bit, or 64 if it has none."""
    return builder.cttz(word, ir.IntType(1)(0))


@_instruction(types.void)
def prefetch(builder: Any, array: _Array, index: Any) -> None:
    """Ask for the row that starts at `index` ahead of its use."""
    start = builder.bitcast(array.run(index), ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [start.type, _LANE, _LANE, _LANE])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    for line in range(0, LANES * 8, 64):
        builder.call(function, [builder.gep(start, [_LANE(line)]), _LANE(0), _LANE(2), _LANE(1)])
