"""`dissoi inspect`."""

from typing import Annotated

from dissoi.cli import options as o
from dissoi.cli.console import say


def inspect(
    model: o.ModelFile,
    top: Annotated[int, o.option(o.OUTPUT, "N", "Features per list. Default: 10.")] = 10,
) -> None:
    """Show a saved model's top words by side, by topic and by both.

    Example: dissoi inspect model/model.npz --top 15
    """
    from dissoi.saved.model import Model

    say(Model.load(model).describe(top))
