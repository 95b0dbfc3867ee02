"""`dissoi models`."""

from pathlib import Path
from typing import Annotated

import typer

from dissoi.cli.console import say, shown_progress
from dissoi.errors import InputError


def models(
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also copy them here, for a machine with no network."),
    ] = None,
) -> None:
    """Fetch the default encoders and the judge now, so that no later run needs the network.

    Example: dissoi models --out dissoi-models
    """
    from dissoi.models.hub import DEFAULTS, export_defaults, model_folder

    with shown_progress() as progress:
        for role in DEFAULTS:
            model_folder(role, progress)
    say(*(f"Ready: {name} ({role})" for role, name in DEFAULTS.items()))
    if out:
        try:
            export_defaults(out)
        except OSError as error:
            raise InputError(f"Cannot write the models to {out}: {error}") from error
        say("", f"Copy {out} to the other machine, and there add: --embeddings {out}")
