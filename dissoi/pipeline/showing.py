"""The ways to show a result, whether of one question or of several."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import pandas as pd

from dissoi.writers.markdown import render_markdown
from dissoi.writers.page import render_frame, render_page
from dissoi.writers.summary_json import to_dict
from dissoi.writers.tables import to_frame
from dissoi.writers.terminal import describe_summary
from dissoi.writers.wording import Result
from dissoi.writers.workbook import render_workbook

Files = dict[str, Callable[[Path], object]]  # each file's name, and its writer


class Shown:
    def __repr__(self) -> str:
        return describe_summary(cast(Result, self))

    def _repr_html_(self) -> str:
        return render_frame(cast(Result, self))

    def to_frame(self, table: str = "points") -> pd.DataFrame:
        """A flat table: "frame", "points", "pairs", "sides", "themes", "subgroups" and others."""
        return to_frame(cast(Result, self), table)

    def to_dict(self) -> dict[str, Any]:
        """The content of summary.json; for several questions, that of each under "questions"."""
        return to_dict(cast(Result, self))


def files_for_readers(result: Result) -> Files:
    return {
        "report.html": lambda path: path.write_bytes(render_page(result)),
        "summary.md": lambda path: path.write_bytes(render_markdown(result)),
        "summary.xlsx": lambda path: path.write_bytes(render_workbook(result)),
    }
