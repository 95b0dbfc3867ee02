"""frame.csv: a line for each example. Lines with one label are one point."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from dissoi.errors import InputError
from dissoi.results.coding import MAX_POINTS, Frame
from dissoi.settings import listed
from dissoi.tables.categories import tidy_categories
from dissoi.tables.cells import as_text
from dissoi.tables.grid import matching
from dissoi.tables.table import locate, path_of

FRAME_FILE = "frame.csv"


def frame_table(frame: Frame) -> pd.DataFrame:
    lines = [
        (label, example)
        for label, examples in zip(frame.labels, frame.examples, strict=True)
        for example in examples or [""]
    ]
    return pd.DataFrame(lines, columns=["label", "example"], dtype="str")


def frame_path(source: Any) -> Path | None:
    """The file that `source` names, if any: a folder of results stands for its frame."""
    path = path_of(source) if isinstance(source, str | os.PathLike) else None
    return path and (path / FRAME_FILE if path.is_dir() else path).absolute()


def read_frame(source: Any) -> Frame:
    """From a file or table like frame.csv, a list of labels, or examples by label.

    The order of the lines makes no difference. An example without a label is its own label.
    """
    lines = _lines(source).apply(lambda cells: cells.str.strip())
    named = lines["label"].mask(lines["label"] == "", lines["example"])
    labels = tidy_categories(as_text(named))
    if not 0 < len(labels.categories) <= MAX_POINTS:
        raise InputError(
            f"A frame needs from 1 to {MAX_POINTS} points, and --frame has "
            f"{len(labels.categories):,}."
        )
    examples = lines["example"].groupby(labels).agg(lambda own: sorted(set(own) - {""}))
    return Frame(labels.categories.tolist(), examples.tolist())


def _lines(source: Any) -> pd.DataFrame:
    if isinstance(source, Mapping):
        source = Frame(list(source), [listed(examples) for examples in source.values()])
    elif not isinstance(source, str | os.PathLike | pd.DataFrame | Frame):
        source = pd.DataFrame({"label": listed(source)})
    if isinstance(source, Frame):
        source = frame_table(source)
    try:
        grid, at = locate(frame_path(source) or source, {"frame": "label"}, sheet=None, needs=None)
    except InputError as error:
        raise InputError(
            f"--frame needs a table with the header 'label', and may have 'example'. {error}"
        ) from error
    labels = grid.column(at["frame"])
    examples = [grid.column(at) for at in matching("example", grid.names)]
    lines = pd.concat(
        pd.DataFrame({"label": pd.array(labels, "str"), "example": pd.array(cells, "str")})
        for cells in examples or [[""] * len(labels)]
    )
    return lines.drop(grid.spacer_rows(at["frame"], labels)).reset_index(drop=True)
