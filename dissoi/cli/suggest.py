"""`dissoi suggest`."""

from pathlib import Path
from typing import Annotated

from dissoi.cli import options as o
from dissoi.cli.console import say, shown_progress


def suggest(
    file: o.File,
    *,
    text: o.Text = None,
    sheet: o.Sheet = None,
    language: o.Language = None,
    id: o.Id = None,
    side: o.Side = None,
    group: o.Group = None,
    embeddings: o.Embeddings = None,
    seed: o.Seed = 0,
    rows: Annotated[int, o.option(o.OUTPUT, "N", "How many rows to suggest. Default: 20.")] = 20,
    random: Annotated[
        bool,
        o.option(o.OUTPUT, None, "Draw them by lot, to correct the sides' shares.", "--random"),
    ] = False,
    out: o.Out,
) -> None:
    """Copy the table with the rows most worth labelling on top, to fill in for --infer.

    Example: dissoi suggest survey.csv --text answer --rows 30 --out labels
    """
    from dissoi.pipeline.suggest import FILES, suggest
    from dissoi.tables.output import check_outputs

    check_outputs(out, FILES, inputs=[Path(file)])
    with shown_progress() as progress:
        result = suggest(
            file,
            text=text,
            side=side,
            id=id,
            sheet=sheet,
            group=group,
            language=language,
            rows=rows,
            random=random,
            embeddings=embeddings,
            seed=seed,
            progress=progress,
        )
        result.save(out)
    table = out / FILES[0]
    say(
        f"Table: {table}", str(result), "Then give it to dissoi summarize, with --side and --infer."
    )
