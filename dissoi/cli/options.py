"""Options that several verbs share, declared once so that each means the same everywhere."""

from pathlib import Path
from typing import Annotated, Any

import typer

INPUT, SIDES, MODEL, OUTPUT = "Input", "Sides", "Model", "Output"


def option(panel: str, metavar: str | None, help: str, *names: str) -> Any:
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False
    )


File = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="CSV, TSV, xlsx, JSON Lines, Parquet or SPSS file, a folder of texts, or - for stdin.",
    ),
]
Text = Annotated[
    str | None, option(INPUT, "COL", "Column with the opinions; a unique prefix is enough.")
]
Id = Annotated[str | None, option(INPUT, "COL", "Column that identifies each row.", "--id")]
Sheet = Annotated[str | None, option(INPUT, "NAME", "Worksheet to read.")]
Language = Annotated[
    str | None, option(INPUT, "CODE", "Language of the text, such as de. Default: guessed.")
]
Side = Annotated[str | None, option(SIDES, "COL", "Column with each row's side.")]
Sides = Annotated[str | None, option(SIDES, "A,B", "Compare only these values of --side.")]
Seed = Annotated[int, option(MODEL, "N", "Random seed. Default: 0.")]
Paper = Annotated[bool, option(MODEL, None, "Use the paper's settings exactly.", "--paper")]
Out = Annotated[Path, option(OUTPUT, "DIR", "Folder for the results.")]
