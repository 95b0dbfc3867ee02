"""From `--embeddings` and `--judge` to the models that a run uses."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dissoi.errors import InputError
from dissoi.models.conversion import MANIFEST
from dissoi.models.encoder import Encoder
from dissoi.models.hub import UnavailableError, model_folder
from dissoi.models.judge import Judge
from dissoi.models.network import Network
from dissoi.progress import Progress, silent


@dataclass(frozen=True)
class Models:
    """`Models()` is words alone. `notes` say why a default model is missing."""

    encoder: Encoder | None = None
    judge: Judge | None = None
    notes: tuple[str, ...] = ()


def choose_models(
    embeddings: Any = None,
    judge: Any = None,
    languages: Collection[str] = ("en",),
    *,
    workers: int | None = None,
    progress: Progress = silent,
) -> Models:
    """Each option is "none", a name, a folder, an object, or None or "auto" for the default.

    A default that cannot be had is done without. A model that was asked for is an error then.
    `languages` are the codes of the texts' languages.
    """
    embeddings = _given(embeddings, "DISSOI_EMBEDDINGS")
    judge = _given(judge, "DISSOI_JUDGE")
    if embeddings == "none" and judge in ("auto", "none"):
        return Models()
    is_english = list(languages) == ["en"]
    notes = []

    def opened(option: Any, role: str) -> Any:
        if not isinstance(option, str | Path):
            return option
        if (Path(option) / role / MANIFEST).is_file():  # written by `dissoi models --out`
            option = Path(option) / role
        try:
            return Network(model_folder(role if option == "auto" else option, progress), workers)
        except UnavailableError as error:
            if option != "auto":
                raise
            notes.append(f"{error} Run `dissoi models` when the hub can be reached.")
            return None

    role = "english" if is_english else "multilingual"
    encoding = None if embeddings == "none" else opened(embeddings, role)
    if judge == "auto" and (encoding is None or not is_english):
        judge = "none"
    elif judge == "auto" and isinstance(embeddings, str | Path):
        judge = embeddings if (Path(embeddings) / "judge" / MANIFEST).is_file() else judge
    judging = None if judge == "none" else opened(judge, "judge")
    return Models(
        None if encoding is None else Encoder(encoding, progress),
        None if judging is None else Judge(judging, progress),
        tuple(notes),
    )


def saved_models(
    names: tuple[str, str],
    embeddings: Any,
    judge: Any,
    languages: Collection[str],
    progress: Progress,
) -> Models:
    """The encoder and judge of these names, "" for none. The options say where else they are."""
    options = {"embeddings": embeddings, "judge": judge}
    wanted = [
        (given or name) if name else "none"
        for name, given in zip(names, options.values(), strict=True)
    ]
    models = choose_models(wanted[0], wanted[1], languages, progress=progress)
    for option, name, model in zip(options, names, (models.encoder, models.judge), strict=True):
        if name != (model.name if model else ""):
            raise InputError(f"The model was made with {name!r}, so --{option} must be that.")
    return models


def _given(option: Any, variable: str) -> Any:
    if option is None:
        option = os.environ.get(variable) or "auto"
    is_keyword = isinstance(option, str) and option.lower() in ("auto", "none")
    return option.lower() if is_keyword else option
