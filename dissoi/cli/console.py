"""The terminal: safe lines of text, and progress on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from dissoi.progress import Progress, silent


def say(*lines: str, error: bool = False) -> None:
    from dissoi.tables.output import terminal_text

    print(terminal_text("\n".join(lines)), file=sys.stderr if error else sys.stdout)


@contextmanager
def _sampler_notices() -> Iterator[None]:
    said: set[str] = set()

    def say_once(record: logging.LogRecord) -> bool:
        if record.msg not in said:
            said.add(record.msg)
            say(record.msg, error=True)
        return False

    logger = logging.getLogger("tam")
    logger.setLevel(logging.INFO)
    logger.addFilter(say_once)
    try:
        yield
    finally:
        logger.removeFilter(say_once)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A bar where standard error is a terminal, and a word of warning before any compiling."""
    with _sampler_notices():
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
