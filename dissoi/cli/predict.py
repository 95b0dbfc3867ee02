"""`dissoi predict`."""

from pathlib import Path

from dissoi.cli import options as o
from dissoi.cli.console import say, shown_progress


def predict(
    model: o.ModelFile,
    file: o.File,
    *,
    text: o.Text = None,
    id: o.Id = None,
    sheet: o.Sheet = None,
    parses: o.Parses = None,
    lexicon: o.Lexicon = None,
    embeddings: o.Embeddings = None,
    judge: o.Judge = None,
    out: o.Out,
) -> None:
    """Give new rows the sides, points and themes of a saved model.

    Example: dissoi predict model/model.npz wave2.csv --text answer --out wave2
    """
    from dissoi.pipeline.predict import FILES, predict
    from dissoi.tables.output import check_outputs

    check_outputs(out, FILES, inputs=[Path(file), parses, lexicon])
    with shown_progress() as progress:
        result = predict(
            model,
            file,
            text=text,
            id=id,
            sheet=sheet,
            parses=parses,
            lexicon=lexicon,
            embeddings=embeddings,
            judge=judge,
            progress=progress,
        )
        result.save(out)
    for warning in result.warnings:
        say(f"Warning: {warning}", error=True)
    say(str(result), "", f"Rows: {out / 'rows.csv'}")
