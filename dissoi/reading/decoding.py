"""Bytes to UTF-8."""

import codecs

import charset_normalizer
import pyarrow as pa

from dissoi.errors import InputError

_ENCODINGS = (
    "utf_16 utf_16_le utf_16_be utf_32 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 "
    "cp932 cp949 gb18030 big5"
)


def as_binary(data: bytes | memoryview) -> pa.Array:
    """An Arrow array whose one value is the data, without a copy."""
    offsets = pa.array([0, len(data)], pa.int64()).buffers()[1]
    return pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(data)])


def to_utf8(data: bytes) -> bytes:
    if _is_utf8(data):
        return data.removeprefix(codecs.BOM_UTF8)
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS.split()).best()
    if match is None:
        raise InputError("This is not text in a known encoding. Save it as CSV UTF-8 or xlsx.")
    return str(match).encode().removeprefix(codecs.BOM_UTF8)


def _is_utf8(data: bytes) -> bool:
    try:
        as_binary(data).cast(pa.large_string())
    except pa.ArrowInvalid:
        return False
    return b"\0" not in data[:4]  # UTF-16 without a byte-order mark can pass for UTF-8
