"""Bytes to UTF-8."""

import codecs

import chardet
import pyarrow as pa

from dissoi.errors import InputError

_EXAMINED_BYTES = 1 << 23


def as_binary(data: memoryview) -> pa.Array:
    """An Arrow array whose one value is the data, without a copy."""
    offsets = pa.array([0, len(data)], pa.int64()).buffers()[1]
    return pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(data)])


def to_utf8(data: memoryview) -> memoryview:
    head, era = bytes(data[:_EXAMINED_BYTES]), chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(head, encoding_era=era, max_bytes=_EXAMINED_BYTES)
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    try:
        if encoding not in ("ascii", "utf-8"):
            return memoryview(str(data, encoding).encode())
        as_binary(data).cast(pa.large_string())  # validates without a copy
    except ValueError as error:
        raise InputError("This is not text in one encoding. Save it as CSV UTF-8.") from error
    return data
