"""Writing results: all or nothing, never over the input or a person's work, and text as text."""

import codecs
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from itertools import count
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from filelock import FileLock

from dissoi.errors import InputError
from dissoi.tables.cells import as_text, escape_formulas
from dissoi.tables.folders import text_files
from dissoi.tables.ledger import LEDGER, Run, digest, read_runs, write_runs

Writer = Callable[[Path], object]
_TO_FILL_IN = ("frame.csv", "to_label.csv", "audit*")
_FRAME, _MODEL = "frame.csv", "model.npz"
_STAGING, _LOCK = ".dissoi-", "lock"
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]",
)
_ROWS_PER_WRITE = 100_000


def check_outputs(
    folder: str | Path, names: Iterable[str], *, inputs: Iterable[Path | None]
) -> None:
    """Refuse now what `write_outputs` would refuse later. Leaves nothing on disk."""
    folder, inputs = Path(folder), list(inputs)
    with _reporting(folder):
        written = {name: was for run in read_runs(folder) for name, was in run.items()}
        for name in names:
            target = folder / name
            if target.is_dir():
                raise InputError(f"{target} is a folder. Choose another --out.")
            if _is_input(target, inputs):
                if target.name != _FRAME:
                    raise InputError(
                        f"Writing {target} would overwrite the input. Choose another --out."
                    )
            elif _is_to_fill_in(name) and target.exists() and digest(target) != written.get(name):
                advice = "pass it with --frame" if target.name == _FRAME else "use it as the input"
                raise InputError(
                    f"{target} may hold what you typed, so it is not replaced. To build on it, "
                    f"{advice}. Otherwise move it, or choose another --out."
                )
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        tempfile.TemporaryFile(dir=nearest).close()


def write_outputs(
    folder: str | Path, files: Mapping[str, Writer], *, inputs: Iterable[Path | None]
) -> None:
    """Write one run's files, the main one first, in place of any run that they contradict.

    Each writer gets a temporary path. A frame that is among the inputs stays as it is.
    """
    folder, inputs = Path(folder), list(inputs)
    with _staging(folder) as staging:
        check_outputs(folder, files, inputs=inputs)
        run: Run = {}
        for name, write in files.items():
            if not _is_input(folder / name, inputs):
                (path := staging / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                write(path)
                run[name] = digest(path)
        staying, discarded, set_aside = _fates(folder, run, inputs)
        write_runs([*staying, run], staging / "new" / LEDGER)
        earlier = (folder / f"earlier-{number}" for number in count(1))
        aside = next(path for path in earlier if not os.path.lexists(path))
        _move_all(
            [(folder / name, staging / "old" / name) for name in discarded]
            + [(folder / name, aside / name) for name in set_aside]
            + [(staging / "new" / name, folder / name) for name in (*run, LEDGER)]
        )
        for name in (*discarded, *set_aside):
            for parent in Path(name).parents[:-1]:
                with suppress(OSError):  # only a folder that is now empty goes
                    (folder / parent).rmdir()


def write_file(path: Path, write: Writer, *, inputs: Iterable[Path | None]) -> None:
    """One file that stands alone, whole or not at all."""
    unfinished = path.with_name(f"{_STAGING}{path.name}")
    with _reporting(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        check_outputs(path.parent, [path.name], inputs=inputs)
        try:
            write(unfinished)
            _move_all([(unfinished, path)])
        finally:
            unfinished.unlink(missing_ok=True)


def write_csv(frame: pd.DataFrame, path: str | Path) -> None:
    """UTF-8, without the index. Missing values are empty, and no cell is a formula."""
    is_alone = frame.shape[1] == 1
    with open(path, "wb") as file:
        file.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
        file.write(_csv_lines([_fields(pd.Series([name]), is_alone) for name in frame.columns]))
        for start in range(0, len(frame), _ROWS_PER_WRITE):
            rows = frame.iloc[start : start + _ROWS_PER_WRITE]
            file.write(_csv_lines([_fields(column, is_alone) for _, column in rows.items()]))


def terminal_text(text: str) -> str:
    """Spell out the characters that would steer a terminal. Line feeds and tabs stay."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def _fates(
    folder: Path, new: Run, inputs: list[Path | None]
) -> tuple[list[Run], list[str], list[str]]:
    """The earlier runs that stay, the files to discard, and the files to set aside.

    Repeating a verb discards its results. Another verb's, and any that were edited, are kept.
    """
    staying, discarded, set_aside = [], [], []
    for run in read_runs(folder):
        if new.keys().isdisjoint(run):
            staying.append(run)
            continue
        is_repeated = next(iter(run)) == next(iter(new))
        for name, was in run.items():
            is_edited = digest(folder / name) != was
            is_needed = (
                _is_input(folder / name, inputs)
                or (is_edited and _is_to_fill_in(name))
                or (name == _MODEL and not is_repeated)
            )
            if is_needed and name not in new:
                staying.append({name: was})
            elif is_edited or not is_repeated:
                set_aside.append(name)
            else:
                discarded.append(name)
    unlisted = [name for name in (*new, LEDGER) if name not in {*discarded, *set_aside}]
    return staying, discarded + [n for n in unlisted if os.path.lexists(folder / n)], set_aside


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Old files move out before new ones move in, so a file that is held open stops it early."""
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            os.replace(source, target)
            done.append((source, target))
    except BaseException as error:
        held = target if any(part.startswith(_STAGING) for part in source.parts[-4:]) else source
        for back, moved in reversed(done):
            os.replace(moved, back)
        if isinstance(error, PermissionError):
            raise InputError(
                f"Cannot replace {held}. If it is open, as in Excel, close it and run this again. "
                "Nothing was changed."
            ) from error
        raise


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A hidden folder, locked while in use, so that one left by a killed run can be told."""
    with _reporting(folder):
        # First, since a path such as "new/.." leads nowhere until it has been made.
        folder.mkdir(parents=True, exist_ok=True)
        for leftover in filter(Path.is_dir, folder.glob(f"{_STAGING}*")):
            with suppress(OSError):
                with FileLock(leftover / _LOCK, blocking=False):
                    pass
                shutil.rmtree(leftover)
        with (
            tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as staging,
            FileLock(Path(staging, _LOCK)),
        ):
            Path(staging, "new").mkdir()
            yield Path(staging)


@contextmanager
def _reporting(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror or error}. Choose another --out."
        ) from error


def _is_to_fill_in(name: str) -> bool:
    return any(fnmatch(Path(name).name, pattern) for pattern in _TO_FILL_IN)


def _is_input(target: Path, inputs: Iterable[Path | None]) -> bool:
    target = Path(os.path.realpath(target))
    sources = [Path(source) for source in inputs if source is not None and os.path.exists(source)]
    return target.exists() and any(
        any(map(target.samefile, text_files(source) if source.is_dir() else [source]))
        for source in sources
    )


def _fields(column: pd.Series, is_alone: bool) -> pa.Array:
    """A blank in a table's only column is quoted, or it would be an empty line."""
    cells = as_text(column)
    if column.dtype.kind in "biu" and not is_alone:
        return cells
    cells, (nothing, quote) = escape_formulas(cells), pa.array(["", '"'], pa.large_string())
    needs_quotes = pc.match_substring_regex(cells, r'[",;\t\r\n]' + "|^ *$" * is_alone)
    doubled = pc.replace_substring(cells.filter(needs_quotes), '"', '""')
    quoted = pc.binary_join_element_wise(quote, doubled, quote, nothing)
    return pc.replace_with_mask(cells, needs_quotes, quoted)


def _csv_lines(fields: list[pa.Array]) -> pa.Buffer:
    # Arrow's own writer quotes every string, and pandas' is several times slower.
    nothing, comma, line_end = pa.array(["", ",", "\n"], pa.large_string())
    fields[-1] = pc.binary_join_element_wise(fields[-1], line_end, nothing)
    lines = pc.binary_join_element_wise(*fields, comma)
    return lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()]
