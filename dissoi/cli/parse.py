from pathlib import Path
from typing import Annotated

import typer

from dissoi.cli import options

Out = Annotated[
    Path, options.option(options.OUTPUT, "PATH", "CoNLL-U file, or a folder for parses.conllu.")
]


def parse(
    file: options.File,
    out: Out,
    text: options.Text = None,
    id: options.Id = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
) -> None:
    """Parse the texts once with Stanza, for --parses. Run it again to resume.

    Example: dissoi parse survey.csv --text answer --out parses.conllu
    """
    from rich.console import Console
    from rich.progress import Progress

    from dissoi.output import terminal_text
    from dissoi.parsing import parse_file

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading", total=1)
        result = parse_file.parse(
            file,
            out=out,
            text=text,
            id=id,
            sheet=sheet,
            language=language,
            progress=lambda stage, done: bar.update(task, description=stage, completed=done),
        )
    typer.echo(
        f"Wrote the parses of {result.rows:,} rows to {terminal_text(str(result.path))} "
        f"({result.parsed:,} texts newly parsed)."
    )
