"""Finished blocks of restarts on disk, so that an interrupted fit resumes."""

from contextlib import suppress
from pathlib import Path

from dissoi import __version__
from dissoi.tables.output import write_file
from tam import storage
from tam.blocks import Outcome

_KIND = "checkpoint"


class CheckpointFolder:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)

    def get(self, key: str) -> Outcome | None:
        # Whatever cannot be read is simply computed again.
        with suppress(OSError, ValueError):
            return storage.load(
                self.folder / _name(key),
                _KIND,
                lambda arrays: Outcome(*(arrays[name] for name in Outcome._fields)),
            )
        return None

    def __setitem__(self, key: str, outcome: Outcome) -> None:
        def write(path: Path) -> None:
            storage.save(path, _KIND, outcome._asdict(), compressed=False)

        write_file(self.folder / _name(key), write, inputs=[])


def _name(key: str) -> str:
    return f"{key}-{__version__}.npz"
