"""The one error that stands for a user's mistake."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any


class InputError(ValueError):
    """Bad input or options. The message names the cause; the CLI prints it and exits with 2."""


class NothingToSplitError(InputError):
    """The answers are too few or too bare for any model of their sides."""


@contextmanager
def blamed_on_input() -> Iterator[None]:
    """Report a library's refusal of what the user gave as the user's mistake."""
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from error


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f'This needs the "{extra}" extra. In the Dissoi folder, run: pip install ".[{extra}]"'
        ) from error


def refusing_hidden_libraries(load: Callable[[str], Any]) -> Callable[[str], Any]:
    """The four libraries have names that a user's own modules may well have."""

    def checked(attribute: str) -> Any:
        root = Path(__file__).resolve().parents[1]
        for name in (
            () if attribute.startswith("_") else ("evaluation", "features", "lexrank", "tam")
        ):
            origin = (spec := find_spec(name)) and spec.origin
            if origin and Path(origin).resolve().parent != root / name:
                raise ImportError(
                    f"{origin} hides the package {name!r}, which is part of Dissoi. Rename that "
                    "file or its folder, or work in another folder."
                )
        return load(attribute)

    return checked
