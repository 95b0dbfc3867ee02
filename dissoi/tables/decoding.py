"""Bytes to text."""

from resiliparse.parse.encoding import bytes_to_str, detect_encoding

from dissoi.errors import InputError


def decoded(data: bytes) -> str:
    # uchardet still knows UTF-8 that has a broken character, which is then refused and not garbled.
    guess = (detect_encoding(whole, 0, html5_compatible=False) or "cp1252" for whole in [data])
    try:
        text = bytes_to_str(data, "utf-8", errors="strict", fallback_encodings=guess)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} has a broken character, or is not in one encoding with the other "
            "lines. Correct it, or save the file as CSV UTF-8."
        ) from error
    except LookupError as error:
        raise InputError("This file is in a rare encoding. Save it as CSV UTF-8.") from error
    if "\0" in text[:2]:
        raise InputError("This is not text, or lacks its byte-order mark. Save it as CSV UTF-8.")
    return text
