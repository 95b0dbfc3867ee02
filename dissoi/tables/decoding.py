"""Bytes to text."""

import chardet

from dissoi.errors import InputError


def decoded(data: bytes) -> str:
    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    try:
        return data.decode("utf-8" if encoding in (None, "ascii") else encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} has a broken character, or is not in one encoding with the lines "
            "before it. Correct it, or save the file as CSV UTF-8."
        ) from error
