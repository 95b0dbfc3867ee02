"""The one line that says how a result was made."""

from typing import Any

from dissoi import __version__


def sign(settings: dict[str, Any]) -> str:
    """Settings that are off or unset are left out."""
    used = {
        name: value for name, value in settings.items() if value is not None and value is not False
    }
    parts = (name if value is True else f"{name}:{value}" for name, value in used.items())
    return "|".join([f"dissoi:{__version__}", *parts])
