"""`dissoi fit`."""

import shutil
from pathlib import Path
from typing import Annotated

from dissoi.cli import options as o
from dissoi.cli.console import say, shown_progress
from dissoi.errors import import_extra

_CHECKPOINTS = ".dissoi-checkpoints"


def fit(
    file: o.File,
    *,
    text: o.Text = None,
    id: o.Id = None,
    sheet: o.Sheet = None,
    where: o.Where = None,
    language: o.Language = None,
    side: o.Side = None,
    sides: o.Sides = None,
    join: o.Join = None,
    claim: o.Claim = None,
    infer: o.Infer = False,
    viewpoints: o.Viewpoints = None,
    seed_words: o.SeedWords = None,
    group: o.Group = None,
    split: o.Split = None,
    label: Annotated[
        str | None, o.option(o.OUTPUT, "COL", "True sides, used only to score each restart.")
    ] = None,
    features: Annotated[
        str | None,
        o.option(
            o.MODEL, "SET,...", "words, ngrams (default) or a tuple set; several make a grid."
        ),
    ] = None,
    topics: Annotated[
        str | None, o.option(o.MODEL, "K,...", "Number of topics; several make a grid.")
    ] = None,
    parses: o.Parses = None,
    lexicon: o.Lexicon = None,
    embeddings: o.Embeddings = None,
    judge: o.Judge = None,
    restarts: o.Restarts = None,
    sweeps: o.Sweeps = None,
    workers: o.Workers = None,
    scheduler: Annotated[
        str | None, o.option(o.MODEL, "ADDRESS", "Run the restarts on this Dask cluster.")
    ] = None,
    seed: o.Seed = 0,
    paper: o.Paper = False,
    plot: Annotated[
        bool, o.option(o.OUTPUT, None, "Draw the scores by number of topics in grid.png.", "--plot")
    ] = False,
    out: o.Out,
) -> None:
    """Fit a Topic-Aspect Model from many restarts, and save it.

    An interrupted fit resumes when you repeat the command.

    Example: dissoi fit essays.csv --text body --topics 5,8,12 --restarts 64 --out model
    """
    options = o.keywords(locals())
    del options["plot"]

    from dissoi.pipeline.fit import FILES, fit
    from dissoi.tables.output import check_outputs

    if plot:
        import_extra("matplotlib", "plot")
    check_outputs(out, FILES, inputs=[Path(file), parses, lexicon])
    with shown_progress() as progress:
        result = fit(file, **options, checkpoints=out / _CHECKPOINTS, progress=progress)
        progress("Writing", 0)
        result.save(out, plot=plot)
    shutil.rmtree(out / _CHECKPOINTS, ignore_errors=True)
    say(str(result), "", f"Model: {out / 'model.npz'}")
