"""`dissoi summarize`."""

from pathlib import Path
from typing import Annotated

from dissoi.cli import options as o
from dissoi.cli.console import say, shown_progress

_SUMMARY = "Summary"


def summarize(
    file: o.File,
    *,
    text: Annotated[
        list[str] | None,
        o.option(o.INPUT, "COL", "Column with the opinions; repeat it for several questions."),
    ] = None,
    id: o.Id = None,
    sheet: o.Sheet = None,
    where: o.Where = None,
    language: o.Language = None,
    weight: Annotated[str | None, o.option(o.INPUT, "COL", "Column of survey weights.")] = None,
    by: Annotated[
        list[str] | None, o.option(o.INPUT, "COL", "Column to break counts down by. May repeat.")
    ] = None,
    keep_answer: o.KeepAnswer = None,
    keep_contacts: o.KeepContacts = False,
    side: o.Side = None,
    sides: o.Sides = None,
    join: o.Join = None,
    claim: o.Claim = None,
    infer: o.Infer = False,
    viewpoints: o.Viewpoints = None,
    seed_words: o.SeedWords = None,
    group: o.Group = None,
    split: o.Split = None,
    points: Annotated[
        int | None, o.option(_SUMMARY, "N", "Points in the frame. Default: chosen from the data.")
    ] = None,
    frame: Annotated[
        list[Path] | None,
        o.option(_SUMMARY, "FILE", "Count the points of this frame.csv; one for each --text."),
    ] = None,
    codes: Annotated[
        list[str] | None,
        o.option(_SUMMARY, "COL", "Column of your own codes for some rows, to learn from."),
    ] = None,
    quotes: Annotated[int, o.option(_SUMMARY, "N", "Quotes per side. Default: 6.")] = 6,
    themes: Annotated[
        int | None, o.option(_SUMMARY, "N", "Number of themes. Default: chosen from the data.")
    ] = None,
    about: Annotated[str | None, o.option(_SUMMARY, "WORDS", "Focus on this subject.")] = None,
    question: Annotated[
        str | None,
        o.option(_SUMMARY, "TEXT", "The question asked, unless it is the text's header."),
    ] = None,
    method: Annotated[
        str | None, o.option(_SUMMARY, "NAME", "Choose quotes by a classic selector, such as kl.")
    ] = None,
    embeddings: o.Embeddings = None,
    judge: o.Judge = None,
    features: o.Features = None,
    parses: o.Parses = None,
    lexicon: o.Lexicon = None,
    topics: o.Topics = None,
    restarts: o.Restarts = None,
    sweeps: o.Sweeps = None,
    workers: o.Workers = None,
    seed: o.Seed = 0,
    paper: o.Paper = False,
    out: o.Out,
) -> None:
    """Each side's main points, and opposing quotes in pairs.

    Sides given: dissoi summarize survey.csv --text answer --side stance --out out

    Sides discovered: dissoi summarize essays.csv --text body --out out
    """
    options = o.keywords(locals())

    from dissoi.coding.frame_file import frame_path
    from dissoi.pipeline.summarize import summarize
    from dissoi.pipeline.summary import FILES
    from dissoi.tables.output import check_outputs

    frames = [frame_path(source) for source in frame or []]
    check_outputs(out, FILES, inputs=[Path(file), parses, lexicon, *frames])
    with shown_progress() as progress:
        result = summarize(file, **options, progress=progress)
        progress("Writing", 0)
        result.save(out)
    say(str(result), "", f"Report: {out / 'report.html'}")
