"""Bytes to UTF-8."""

import codecs

import chardetng_py
import pyarrow as pa

from dissoi.errors import InputError

_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ADVICE = "Save it as CSV UTF-8 or xlsx."


def as_binary(data: memoryview) -> pa.Array:
    """An Arrow array whose one value is the data, without a copy."""
    offsets = pa.array([0, len(data)], pa.int64()).buffers()[1]
    return pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(data)])


def to_utf8(data: memoryview) -> memoryview:
    start = bytes(data[:4])
    declared = next((name for mark, name in _MARKS.items() if start.startswith(mark)), None)
    if declared is None and b"\0" in start:
        declared = "utf-16-be" if start[0] == 0 else "utf-16-le"
    if declared in (None, "utf-8-sig") and _is_utf8(data):
        return data[len(codecs.BOM_UTF8) if declared else 0 :]
    if declared is None:
        _refuse_damaged_utf8(data)
    try:
        return memoryview(str(data, declared or chardetng_py.detect(bytes(data))).encode())
    except (UnicodeError, LookupError) as error:
        raise InputError(f"This is not text in one encoding ({error}). {_ADVICE}") from error


def _is_utf8(data: memoryview) -> bool:
    try:
        as_binary(data).cast(pa.large_string())
    except pa.ArrowInvalid:
        return False
    return True


def _refuse_damaged_utf8(data: memoryview) -> None:
    """Read in a legacy encoding, it would have every accent garbled for one bad byte."""
    text = str(data, "utf-8", "replace")
    bad = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) > 3 * bad:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(f"The text is UTF-8, but line {line} has a damaged character. {_ADVICE}")
