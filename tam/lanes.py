"""Vectors of 16 numbers for Numba, as generic LLVM IR that compiles for any processor.

Arithmetic is plain IEEE with no fused or approximate operations, so every processor gives the
same bits. A scalar operand is spread over the lanes, and a comparison gives 0 or 1 per lane.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin, models, register_model

LANES = 16
_CACHE_LINE = 64


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Zeros of `shape + (LANES,)`, placed so that no vector straddles two cache lines."""
    size = int(np.prod(shape)) * LANES * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, dtype=np.uint8)
    skip = -raw.ctypes.data % _CACHE_LINE
    return raw[skip : skip + size].view(dtype).reshape(*shape, LANES)


class Vector(types.Type):
    def __init__(self, element: types.Type, llvm_element: ir.Type) -> None:
        self.element = element
        self.llvm = ir.VectorType(llvm_element, LANES)
        super().__init__(f"Vector({element})")


FLOATS, INTS = Vector(types.float32, ir.FloatType()), Vector(types.int32, ir.IntType(32))


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


def _as_vector(context: Any, builder: Any, value: Any, given: Any, wanted: Vector) -> Any:
    if given == wanted:
        return value
    if isinstance(given, Vector):
        return (builder.sitofp if wanted is FLOATS else builder.fptosi)(value, wanted.llvm)
    scalar = context.cast(builder, value, given, wanted.element)
    first = builder.insert_element(wanted.llvm(ir.Undefined), scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, INTS.llvm(None))


def _common(operands: Any) -> Vector:
    return FLOATS if any(t == FLOATS or isinstance(t, types.Float) for t in operands) else INTS


def _define(op: Callable, on_ints: str, on_floats: str, comparison: str = "") -> None:
    @infer_global(op)
    class Typing(AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            if any(isinstance(arg, Vector) for arg in args):
                return signature(INTS if comparison else _common(args), *args)
            return None

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        kind = _common(sig.args)
        operands = [_as_vector(context, builder, *pair, kind) for pair in zip(args, sig.args)]  # noqa: B905
        emit = getattr(builder, on_floats if kind is FLOATS else on_ints)
        return (
            builder.zext(emit(comparison, *operands), INTS.llvm) if comparison else emit(*operands)
        )

    for operands in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
        lower_builtin(op, *operands)(lower)


_define(operator.add, "add", "fadd")
_define(operator.sub, "sub", "fsub")
_define(operator.mul, "mul", "fmul")
_define(operator.truediv, "", "fdiv")
_define(operator.eq, "icmp_signed", "fcmp_ordered", "==")
_define(operator.le, "icmp_signed", "fcmp_ordered", "<=")


def _conversion(wanted: Vector) -> Any:
    def convert(typing: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
            return _as_vector(context, builder, args[0], sig.args[0], wanted)

        return wanted(value), emit

    return intrinsic(convert)


floats, ints = _conversion(FLOATS), _conversion(INTS)


def _address(context: Any, builder: Any, sig: Any, args: Any) -> tuple[Any, ir.VectorType]:
    """Where row `args[1]` starts, counting the whole array in rows of one vector."""
    stored = ir.VectorType(context.get_data_type(sig.args[0].dtype), LANES)
    data = context.make_array(sig.args[0])(context, builder, args[0]).data
    row = context.cast(builder, args[1], sig.args[1], types.intp)
    return builder.gep(builder.bitcast(data, stored.as_pointer()), [row], inbounds=True), stored


@intrinsic
def load(typing: Any, array: Any, row: Any) -> Any:
    """A row of float32 as floats; a row of narrower or 32-bit integers as ints."""
    kind = _common([array.dtype])

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        address, stored = _address(context, builder, sig, args)
        value = builder.load(address, align=1)
        return value if stored == kind.llvm else builder.zext(value, kind.llvm)

    return kind(array, row), emit


@intrinsic
def store(typing: Any, array: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        address, stored = _address(context, builder, sig, args)
        vector = _as_vector(context, builder, args[2], sig.args[2], _common([array.dtype]))
        builder.store(
            vector if vector.type == stored else builder.trunc(vector, stored), address, 1
        )

    return types.none(array, row, value), emit


@intrinsic
def prefetch(typing: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        byte_pointer, i32 = ir.IntType(8).as_pointer(), ir.IntType(32)
        hint = builder.module.declare_intrinsic(
            "llvm.prefetch",
            [byte_pointer],
            ir.FunctionType(ir.VoidType(), [byte_pointer, *[i32] * 3]),
        )
        address = builder.bitcast(_address(context, builder, sig, args)[0], byte_pointer)
        builder.call(hint, [address, i32(0), i32(3), i32(1)])

    return types.none(array, row), emit


@intrinsic
def next_uniform(typing: Any, generators: Any) -> Any:
    """Step each lane's xoshiro128+ (four rows of int32) and draw from [0, 1), 1 excluded."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        data = context.make_array(sig.args[0])(context, builder, args[0]).data
        rows = builder.bitcast(data, INTS.llvm.as_pointer())
        slots = [builder.gep(rows, [ir.IntType(32)(at)]) for at in range(4)]
        a, b, c, d = (builder.load(slot, align=1) for slot in slots)
        bits = builder.lshr(builder.add(a, d), INTS.llvm(8))
        c, d = builder.xor(c, a), builder.xor(d, b)
        rotated = builder.or_(builder.shl(d, INTS.llvm(11)), builder.lshr(d, INTS.llvm(21)))
        shifted = builder.xor(c, builder.shl(b, INTS.llvm(9)))
        for slot, value in zip(
            slots, (builder.xor(a, d), builder.xor(b, c), shifted, rotated), strict=True
        ):
            builder.store(value, slot, 1)
        return builder.fmul(builder.sitofp(bits, FLOATS.llvm), FLOATS.llvm(2.0**-24))

    return FLOATS(generators), emit
