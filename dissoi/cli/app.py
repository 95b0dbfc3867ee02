"""The `dissoi` command. Verbs import their work when called, so that --help stays quick."""

import atexit
import gc
import io
import sys
from typing import Annotated, Any

import typer

from dissoi import __version__
from dissoi.cli import evaluate, memory
from dissoi.cli.audit import audit
from dissoi.cli.console import say
from dissoi.cli.extract import extract
from dissoi.cli.fit import fit
from dissoi.cli.inspect import inspect
from dissoi.cli.models import models
from dissoi.cli.options import Verb
from dissoi.cli.parse import parse
from dissoi.cli.predict import predict
from dissoi.cli.suggest import suggest
from dissoi.cli.summarize import summarize
from dissoi.errors import InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_PANELS: dict[str, list[Any]] = {
    "Summaries": [summarize, audit, extract],
    "Models": [fit, predict, inspect, suggest, models],
    "Research": [parse],
}
for panel, verbs in _PANELS.items():
    for verb in verbs:
        app.command(cls=Verb, rich_help_panel=panel)(verb)
app.add_typer(evaluate.app, name="evaluate", rich_help_panel="Research")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"dissoi {__version__}")
        raise typer.Exit


@app.callback()
def _introduce(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """What each side says, and where they answer each other.

    Example: dissoi summarize survey.csv --text answer --side stance --out out
    """


def main() -> None:
    # Searching the libraries' own objects for garbage, above all at exit, would take a second.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if (cap := memory.memory_cap()) and not memory.is_watched():
        sys.exit(memory.run_watched(cap))
    try:
        app()
    except MemoryError:
        print(memory.OUT_OF_MEMORY, file=sys.stderr)
        sys.exit(2)
    except InputError as error:
        say(f"Error: {error}", error=True)
        sys.exit(2)
    except Exception as error:
        if not memory.is_watched():
            raise
        # As when a library cannot be loaded or start a thread. The watcher explains.
        sys.exit(f"{type(error).__name__}: {error}")
