"""`dissoi extract`: the classic selectors on a table."""

from pathlib import Path
from typing import Annotated

from dissoi.cli import options
from dissoi.cli.console import say
from dissoi.cli.options import INPUT, MODEL, OUTPUT, option
from dissoi.errors import InputError

_COMMENTS, _TRAINING = "Comments", "Training"
_METHODS = (
    "lexrank (default for each row), kl (default for --pool and --side), model-based or lead; "
    "with --side, also comparative or contrastive; "
    "with --comments, comments-kl (default) or comments-perplexity; with --model, supervised."
)


def extract(
    file: options.File,
    out: options.Out,
    text: options.Text = None,
    id: options.Id = None,
    sheet: options.Sheet = None,
    language: options.Language = None,
    method: Annotated[str | None, option(MODEL, "NAME", _METHODS)] = None,
    quotes: Annotated[int, option(OUTPUT, "N", "Sentences in each summary. Default: 3.")] = 3,
    pool: Annotated[bool, option(INPUT, None, "One summary of all rows.", "--pool")] = False,
    side: options.Side = None,
    comments: Annotated[
        str | None, option(_COMMENTS, "COL", "Column with comments on, or citations of, the text.")
    ] = None,
    comments_file: Annotated[
        str | None, option(_COMMENTS, "FILE", "Another table, which has the --comments column.")
    ] = None,
    comments_id: Annotated[
        str | None, option(_COMMENTS, "COL", "Its column with the --id of the text commented on.")
    ] = None,
    model: Annotated[Path | None, option(MODEL, "FILE", "A trained selector.json.")] = None,
    references: Annotated[
        str | None, option(_TRAINING, "COL", "Train on this column of summaries in free words.")
    ] = None,
    extracts: Annotated[
        str | None, option(_TRAINING, "COL", "Train on this column of copied sentences.")
    ] = None,
) -> None:
    """Pick the sentences that sum up each row, each side or all rows.

    Writes extracts.csv and rows.csv; with --references or --extracts, trains selector.json instead.

    Example: dissoi extract articles.csv --text body --method kl --quotes 3 --out out
    """
    from dissoi.research.extraction.extracts import extract
    from dissoi.research.extraction.selector import train_selector

    if references is None and extracts is None:
        result = extract(
            file,
            text=text,
            id=id,
            method=method,
            quotes=quotes,
            pool=pool,
            side=side,
            comments=comments,
            comments_file=comments_file,
            comments_id=comments_id,
            model=model,
            sheet=sheet,
            language=language,
        )
        result.save(out)
        lines = [str(result), f"Wrote {out / 'extracts.csv'} and {out / 'rows.csv'}."]
    else:
        unused = (pool, side, comments, comments_file, comments_id, model)
        if any(unused) or method not in (None, "supervised"):
            raise InputError(
                "--references and --extracts only train the supervised selector. "
                "Train first, then summarize in a second run with --model."
            )
        train_selector(
            file,
            text=text,
            references=references,
            extracts=extracts,
            sheet=sheet,
            language=language,
        ).save(out / "selector.json")
        lines = [f"Wrote {out / 'selector.json'}. Pass it as --model."]
    say(*lines)
