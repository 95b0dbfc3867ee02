"""Short vectors of numbers for Numba, as generic LLVM IR that compiles for any processor.

Arithmetic is plain IEEE with no fused or approximate operations, so every processor gives the
same bits. A scalar operand is spread over the lanes, and a comparison gives 0 or 1 per lane.
Positions count through a whole array, as in `array.flat`, and are never negative.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin, models, register_model

_CACHE_LINE = 64
_I32 = ir.IntType(32)


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Zeros placed so that no vector straddles two cache lines."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, dtype=np.uint8)
    skip = -raw.ctypes.data % _CACHE_LINE
    return raw[skip : skip + size].view(dtype).reshape(shape)


class Vector(types.Type):
    def __init__(self, like: types.Type, lanes: int) -> None:
        self.is_float, self.lanes = isinstance(like, types.Float), lanes
        self.element = types.float32 if self.is_float else types.int32
        self.llvm = ir.VectorType(ir.FloatType() if self.is_float else _I32, lanes)
        super().__init__(f"Vector({self.element}, {lanes})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


def _as_vector(context: Any, builder: Any, value: Any, given: Any, wanted: Vector) -> Any:
    if given == wanted:
        return value
    if isinstance(given, Vector):
        return (builder.sitofp if wanted.is_float else builder.fptosi)(value, wanted.llvm)
    scalar = context.cast(builder, value, given, wanted.element)
    first = builder.insert_element(wanted.llvm(ir.Undefined), scalar, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, wanted.lanes)(None))


def _common(operands: Any) -> Vector:
    is_float = any(isinstance(getattr(each, "element", each), types.Float) for each in operands)
    lanes = next(each.lanes for each in operands if isinstance(each, Vector))
    return Vector(types.float32 if is_float else types.int32, lanes)


def _define(op: Callable, on_ints: str, on_floats: str, comparison: str = "") -> None:
    @infer_global(op)
    class Typing(AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            if any(isinstance(arg, Vector) for arg in args):
                kind = _common(args)
                return signature(Vector(types.int32, kind.lanes) if comparison else kind, *args)
            return None

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        kind = _common(sig.args)
        operands = [_as_vector(context, builder, *pair, kind) for pair in zip(args, sig.args)]  # noqa: B905
        emit = getattr(builder, on_floats if kind.is_float else on_ints)
        if comparison:
            return builder.zext(emit(comparison, *operands), sig.return_type.llvm)
        return emit(*operands)

    for operands in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
        lower_builtin(op, *operands)(lower)


_define(operator.add, "add", "fadd")
_define(operator.sub, "sub", "fsub")
_define(operator.mul, "mul", "fmul")
_define(operator.truediv, "", "fdiv")
_define(operator.eq, "icmp_signed", "fcmp_ordered", "==")
_define(operator.le, "icmp_signed", "fcmp_ordered", "<=")


def _address(context: Any, builder: Any, sig: Any, args: Any, stride: int = 1) -> Any:
    """Where item `args[1]` of the array `args[0]` starts, in items of `stride` elements."""
    data = context.make_array(sig.args[0])(context, builder, args[0]).data
    at = context.cast(builder, args[1], sig.args[1], types.intp)
    return builder.gep(data, [builder.mul(at, at.type(stride), flags=["nsw"])], inbounds=True)


class Lanes:
    """The operations that make or store vectors of `n` lanes. A row is one vector long.

    `load` reads a row and `load_from` a vector at any position: float32 as floats, and integers
    of up to 32 bits as ints.
    """

    def __init__(self, n: int) -> None:
        self.n, self._floats, self._ints = n, Vector(types.float32, n), Vector(types.int32, n)
        self.floats, self.ints = self._conversion(self._floats), self._conversion(self._ints)
        self.load, self.load_from = self._reader(n), self._reader(1)
        self.store, self.store_from = self._writer(n), self._writer(1)
        self.next_uniform = self._generator()

    def _conversion(self, wanted: Vector) -> Any:
        def convert(typing: Any, value: Any) -> Any:
            def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
                return _as_vector(context, builder, args[0], sig.args[0], wanted)

            return wanted(value), emit

        return intrinsic(convert)

    def _pointer(self, context: Any, builder: Any, sig: Any, args: Any, stride: int) -> Any:
        stored = ir.VectorType(context.get_data_type(sig.args[0].dtype), self.n)
        address = _address(context, builder, sig, args, stride)
        return builder.bitcast(address, stored.as_pointer()), stored

    def _reader(self, stride: int) -> Any:
        def read(typing: Any, array: Any, at: Any) -> Any:
            kind = Vector(array.dtype, self.n)

            def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
                address, stored = self._pointer(context, builder, sig, args, stride)
                value = builder.load(address, align=1)
                return value if stored == kind.llvm else builder.zext(value, kind.llvm)

            return kind(array, at), emit

        return intrinsic(read)

    def _writer(self, stride: int) -> Any:
        def write(typing: Any, array: Any, at: Any, value: Any) -> Any:
            def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
                address, stored = self._pointer(context, builder, sig, args, stride)
                kind = Vector(array.dtype, self.n)
                vector = _as_vector(context, builder, args[2], sig.args[2], kind)
                narrow = vector if vector.type == stored else builder.trunc(vector, stored)
                builder.store(narrow, address, 1)

            return types.none(array, at, value), emit

        return intrinsic(write)

    def _generator(self) -> Any:
        ints, floats = self._ints.llvm, self._floats.llvm

        def next_uniform(typing: Any, generators: Any) -> Any:
            """Step each lane's xoshiro128+ (four rows of int32) and draw from [0, 1)."""

            def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
                data = context.make_array(sig.args[0])(context, builder, args[0]).data
                rows = builder.bitcast(data, ints.as_pointer())
                slots = [builder.gep(rows, [_I32(at)]) for at in range(4)]
                a, b, c, d = (builder.load(slot, align=1) for slot in slots)
                bits = builder.lshr(builder.add(a, d), ints(8))
                c, d = builder.xor(c, a), builder.xor(d, b)
                rotated = builder.or_(builder.shl(d, ints(11)), builder.lshr(d, ints(21)))
                shifted = builder.xor(c, builder.shl(b, ints(9)))
                for slot, value in zip(
                    slots, (builder.xor(a, d), builder.xor(b, c), shifted, rotated), strict=True
                ):
                    builder.store(value, slot, 1)
                return builder.fmul(builder.sitofp(bits, floats), floats(2.0**-24))

            return self._floats(generators), emit

        return intrinsic(next_uniform)


WIDE, NARROW = Lanes(16), Lanes(8)


@intrinsic
def get(typing: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, sig, args))

    return array.dtype(array, at), emit


@intrinsic
def put(typing: Any, array: Any, at: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        stored = context.cast(builder, args[2], sig.args[2], array.dtype)
        builder.store(stored, _address(context, builder, sig, args))

    return types.none(array, at, value), emit


@intrinsic
def prefetch(typing: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        byte_pointer = ir.IntType(8).as_pointer()
        hint = builder.module.declare_intrinsic(
            "llvm.prefetch",
            [byte_pointer],
            ir.FunctionType(ir.VoidType(), [byte_pointer, *[_I32] * 3]),
        )
        address = builder.bitcast(_address(context, builder, sig, args), byte_pointer)
        builder.call(hint, [address, _I32(0), _I32(3), _I32(1)])

    return types.none(array, at), emit


@intrinsic
def gather(typing: Any, array: Any, first: Any, places: Any) -> Any:
    """For each lane, the element at `first` plus its place."""
    kind = Vector(array.dtype, places.lanes)

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        start, result = _address(context, builder, sig, args), kind.llvm(ir.Undefined)
        for lane in map(_I32, range(kind.lanes)):
            place = builder.zext(builder.extract_element(args[2], lane), ir.IntType(64))
            result = builder.insert_element(result, builder.load(builder.gep(start, [place])), lane)
        return result

    return kind(array, first, places), emit


@intrinsic
def in_registers(typing: Any, array: Any, like: Any) -> Any:
    """As many narrow rows of floats as the tuple `like` is long, for a loop not to read again."""
    rows = types.UniTuple(Vector(types.float32, NARROW.n), len(like))

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        pointer = context.get_value_type(rows).as_pointer()
        return builder.load(builder.bitcast(data, pointer), align=1)

    return rows(array, like), emit


@intrinsic
def with_lane_numbers(typing: Any, vector: Any) -> Any:
    """Ints, each plus the number of its lane."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.add(args[0], vector.llvm(list(range(vector.lanes))))

    return vector(vector), emit


@intrinsic
def pick(typing: Any, vector: Any, lane: Any) -> Any:
    """One lane's number. An int must not be negative."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        value = builder.extract_element(*args)
        return value if vector.is_float else builder.zext(value, ir.IntType(64))

    return (types.float32 if vector.is_float else types.int64)(vector, lane), emit


@intrinsic
def running_sums(typing: Any, vector: Any) -> Any:
    """Cumulative sums along the lanes. A lane of zero repeats the sum before it exactly."""
    n = vector.lanes

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        sums, half = args[0], 1
        while half < n:
            # The upper half of each run of lanes gains the last sum of its lower half.
            sources = [at // half * half - 1 if at & half else n for at in range(n)]
            gains = builder.shuffle_vector(sums, vector.llvm(-0.0), ir.VectorType(_I32, n)(sources))
            sums, half = builder.fadd(sums, gains), 2 * half
        return sums

    return vector(vector), emit


@intrinsic
def count_up_to(typing: Any, vector: Any, limit: Any) -> Any:
    """How many lanes are at most `limit`."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        limits = _as_vector(context, builder, args[1], sig.args[1], vector)
        reached = builder.fcmp_ordered("<=", args[0], limits)
        return builder.ctpop(
            builder.zext(builder.bitcast(reached, ir.IntType(vector.lanes)), ir.IntType(64))
        )

    return types.int64(vector, limit), emit
