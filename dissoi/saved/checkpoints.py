"""Blocks of restarts on disk, finished or under way, so that an interrupted fit resumes."""

from contextlib import suppress
from pathlib import Path

from dissoi import __version__
from dissoi.tables.output import write_file
from tam import storage
from tam.blocks import Arrays

_KIND, _BLOCK = "checkpoint", "block/"


class CheckpointFolder:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)

    def get(self, key: str) -> Arrays | None:
        # Whatever cannot be read is simply computed again.
        with suppress(OSError, ValueError):
            return storage.load(
                self.folder / _name(key), _KIND, lambda arrays: storage.within(arrays, _BLOCK)
            )
        return None

    def __setitem__(self, key: str, arrays: Arrays) -> None:
        def write(path: Path) -> None:
            named = {_BLOCK + name: array for name, array in arrays.items()}
            storage.save(path, _KIND, named, compressed=False)

        write_file(self.folder / _name(key), write, inputs=[])


def _name(key: str) -> str:
    return f"{key}-{__version__}.npz"
