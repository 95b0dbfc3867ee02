"""`dissoi parse`."""

from pathlib import Path
from typing import Annotated

from dissoi.cli import options as o
from dissoi.cli.console import say, shown_progress

Out = Annotated[Path, o.option(o.OUTPUT, "PATH", "CoNLL-U file, or a folder for parses.conllu.")]


def parse(
    file: o.File,
    *,
    text: o.Text = None,
    id: o.Id = None,
    sheet: o.Sheet = None,
    language: o.Language = None,
    out: Out,
) -> None:
    """Parse the texts once with Stanza, for --parses. Run it again to resume.

    Example: dissoi parse survey.csv --text answer --out parses.conllu
    """
    from dissoi.pipeline.parse import parse

    with shown_progress() as progress:
        path, rows, parsed = parse(
            file, out=out, text=text, id=id, sheet=sheet, language=language, progress=progress
        )
    say(f"Wrote the parses of {rows:,} rows to {path} ({parsed:,} texts newly parsed).")
