"""The terminal: safe lines of text, and progress on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from dissoi.progress import Progress, silent


def say(*lines: str, error: bool = False) -> None:
    from dissoi.tables.output import terminal_text

    print(terminal_text("\n".join(lines)), file=sys.stderr if error else sys.stdout)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A bar where standard error is a terminal, and a word of warning before any compiling."""
    from tam.compiled import on_first_compile

    with on_first_compile(lambda: say("Compiling the sampler; later runs reuse it.", error=True)):
        if not sys.stderr.isatty():
            yield silent
            return
        from rich import progress as bars
        from rich.console import Console

        columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn())
        with bars.Progress(
            bars.SpinnerColumn(),
            *columns,
            bars.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        ) as display:
            task = display.add_task("Starting", total=1.001)
            yield lambda stage, done: display.update(task, description=stage, completed=done)
