"""`dissoi audit`."""

from pathlib import Path
from typing import Annotated

from dissoi.cli import options as o
from dissoi.cli.console import say, shown_progress

_POINTS = "Points"


def audit(
    file: o.File,
    *,
    text: o.Text = None,
    sheet: o.Sheet = None,
    language: o.Language = None,
    keep_answer: o.KeepAnswer = None,
    keep_contacts: o.KeepContacts = False,
    frame: Annotated[
        Path | None, o.option(_POINTS, "FILE", "The summary's frame.csv. Default: propose one.")
    ] = None,
    codes: Annotated[
        str | None, o.option(_POINTS, "COL", "Column of codes, to audit what they teach.")
    ] = None,
    points: Annotated[
        int | None, o.option(_POINTS, "N", "Points to propose. Default: chosen from the data.")
    ] = None,
    embeddings: o.Embeddings = None,
    judge: o.Judge = None,
    seed: o.Seed = 0,
    workers: o.Workers = None,
    rows: Annotated[int, o.option(o.OUTPUT, "N", "Size of the sample. Default: 150.")] = 150,
    out: o.Out,
) -> None:
    """A workbook with a random sample to check, which then corrects every share.

    Example: dissoi audit survey.csv --text answer --frame out/frame.csv --out check
    """
    options = o.keywords(locals())

    from dissoi.pipeline.audit import FILES, audit
    from dissoi.tables.output import check_outputs

    check_outputs(out, FILES, inputs=[Path(file), frame])
    with shown_progress() as progress:
        result = audit(file, **options, progress=progress)
        progress("Writing", 0)
        result.save(out)
    say(
        f"Workbook: {out / FILES[0]}",
        str(result),
        "Then run this with your other options, such as --side, --weight and --out:",
        result.command(out),
    )
