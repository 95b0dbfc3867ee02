"""The one line that says how a result was made."""

from dissoi import __version__


def sign(kind: str, /, **settings: object) -> str:
    """Results are comparable where their signatures are equal. Unset settings are left out."""
    parts = (
        f"{name}:{('no', 'yes')[value] if isinstance(value, bool) else value}"
        for name, value in settings.items()
        if value is not None
    )
    return "|".join([kind, *parts, f"dissoi:{__version__}"])
