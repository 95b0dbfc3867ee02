"""Parse and lexicon files as text."""

import io
from pathlib import Path

import pyarrow as pa

from dissoi.errors import InputError


def read_text(path: str | Path) -> str:
    """UTF-8, as CoNLL-U prescribes; unpacked where the name ends in .gz, .bz2 or .zst."""
    try:
        with pa.input_stream(Path(path).expanduser()) as stream:
            return io.TextIOWrapper(io.BytesIO(stream.read()), "utf-8-sig").read()
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error}") from error
