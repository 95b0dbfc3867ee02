"""A folder of text files as a table: one row a file, with its subfolder as its side."""

import os
from pathlib import Path

from dissoi.errors import InputError
from dissoi.tables.cells import as_text
from dissoi.tables.decoding import decoded
from dissoi.tables.grid import Grid

_TEXT_SUFFIXES = {"", ".txt", ".text", ".md"}
_DOCUMENT_SUFFIXES = {".doc", ".docx", ".odt", ".pdf", ".rtf", ".eml", ".msg"}


def text_files(folder: Path) -> list[Path]:
    return [path for path in _visible_files(folder) if _is_text(path)]


def read_folder(folder: Path) -> Grid:
    paths = _visible_files(folder)
    if document := next((p for p in paths if p.suffix.lower() in _DOCUMENT_SUFFIXES), None):
        raise InputError(f"{document} is not plain text. Save it as .txt, or move it away.")
    names = [path.relative_to(folder) for path in paths if _is_text(path)]
    if not names:
        raise InputError(f"{folder} holds no text files. To read a table, name its file.")
    columns = {
        "id": [name.as_posix() for name in names],
        "side": [name.parts[0] if len(name.parts) > 1 else "" for name in names],
        "text": [_read_text(folder / name) for name in names],
    }
    values = list(columns.values())
    return Grid(list(columns), lambda position: as_text(values[position]))


def _is_text(path: Path) -> bool:
    return path.suffix.lower() in _TEXT_SUFFIXES or path.suffix[1:].isdigit()


def _visible_files(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise error

    paths = []
    for parent, subfolders, names in os.walk(folder, onerror=refuse, followlinks=True):
        here = Path(parent).resolve()
        subfolders[:] = [
            name
            for name in subfolders
            if not name.startswith((".", "__MACOSX"))
            and not here.is_relative_to(Path(parent, name).resolve())  # a link that loops
        ]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(filter(Path.is_file, paths), key=Path.as_posix)


def _read_text(path: Path) -> str:
    try:
        return decoded(path.read_bytes())
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
