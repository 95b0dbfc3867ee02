"""`dissoi evaluate`: one subcommand for each kind of score."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from dissoi.cli.options import INPUT, OUTPUT, File, Id, Language, Seed, Sheet, Side, Verb, option

app = typer.Typer(help="Score summaries, sides and measures.", no_args_is_help=True)

SCORE = "Score"


def column(help: str, *names: str) -> Any:
    return option(INPUT, "COL", help, *names)


SummaryFile = Annotated[
    str, typer.Argument(metavar="SUMMARY", help="A summary.json or extracts.csv.")
]
SummaryColumn = Annotated[str | None, column("Column with the summaries.")]
AgainstSides = Annotated[
    str | None, option(INPUT, "TABLE", "Score a summary.json or extracts.csv against this table.")
]
Json = Annotated[bool, option(OUTPUT, None, "Print JSON.", "--json")]
Out = Annotated[Path | None, option(OUTPUT, "DIR", "Also write scores.json and scores.csv here.")]


def run(module: str, function: str, options: dict[str, Any]) -> None:
    """Call a scoring function with a subcommand's options, and present its scores."""
    from dissoi.research.scoring.presenting import save_scores, scores_json

    out, as_json = options.pop("out"), options.pop("json")
    scores = getattr(import_module(f"dissoi.research.scoring.{module}"), function)(**options)
    if out is not None:
        inputs = (options.get(name) for name in ("file", "against", "background"))
        save_scores(scores, out, filter(None, inputs))
    typer.echo(scores_json(scores).rstrip() if as_json else str(scores))


@app.command(cls=Verb)
def rouge(
    file: File,
    reference: Annotated[list[str], column("Column with references. Repeat it for several.")],
    summary: SummaryColumn = None,
    id: Id = None,
    against: AgainstSides = None,
    side: Side = None,
    metrics: Annotated[
        str, option(SCORE, "A,B", "Of 1 to 9, L, Lsum, S, SU, S4, SU4, ... Default: 1,2,L.")
    ] = "1,2,L",
    stem: Annotated[bool, option(SCORE, None, "Compare stems.", "--stem")] = False,
    drop_stop_words: Annotated[
        bool, option(SCORE, None, "Leave out function words.", "--drop-stop-words")
    ] = False,
    combine: Annotated[
        str, option(SCORE, "HOW", "Several references: best (default) or pooled.")
    ] = "best",
    tokenizer: Annotated[
        str, option(SCORE, "NAME", "unicode (default), or rouge-score to equal that package.")
    ] = "unicode",
    language: Language = None,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """ROUGE of summaries against references.

    Example: dissoi evaluate rouge outputs.csv --summary system --reference gold --stem
    """
    run("text_tables", "evaluate_rouge", locals())


@app.command(cls=Verb)
def reference_free(
    file: File,
    source: Annotated[str, column("Column with the text that was summarized.")],
    summary: SummaryColumn = None,
    id: Id = None,
    against: AgainstSides = None,
    side: Side = None,
    background: Annotated[
        str | None, option(INPUT, "TABLE", "More texts under --source, for idf and topic words.")
    ] = None,
    language: Language = None,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """Nine measures of summaries against their sources.

    Example: dissoi evaluate reference-free outputs.csv --summary system --source article
    """
    run("text_tables", "evaluate_reference_free", locals())


@app.command(cls=Verb)
def viewpoints(
    file: SummaryFile,
    against: Annotated[str, option(INPUT, "TABLE", "The key points, one a row.")],
    text: Annotated[str, column("Column with the key points' text.")],
    side: Annotated[str, column("Column with each key point's side.")],
    weight: Annotated[str | None, column("Column with their prominence. Default: equal.")] = None,
    pair: Annotated[
        str | None, column("Column of labels, such as cost,time. Points that share one contrast.")
    ] = None,
    language: Language = None,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """The paper's S_rep, S_opp and S_p of a summary against key points.

    Example: dissoi evaluate viewpoints out/summary.json --against points.csv --text point
    --side stance
    """
    run("text_tables", "evaluate_viewpoints", locals())


@app.command(cls=Verb)
def coverage(
    file: SummaryFile,
    against: Annotated[str, option(INPUT, "TABLE", "Which answer makes which point, one a row.")],
    id: Annotated[str, column("Column with the answer's id.", "--id")],
    point: Annotated[str, column("Column with the key point.")],
    match: Annotated[str | None, column("Column of 1 and 0, if rows may be no match.")] = None,
    side: Annotated[
        str | None, column("Column with the side. Default: from rows.csv beside SUMMARY.")
    ] = None,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """The share of each side's points that its quotes make.

    Example: dissoi evaluate coverage out/summary.json --against codes.csv --id id --point code
    """
    run("text_tables", "evaluate_coverage", locals())


@app.command(cls=Verb)
def sides(
    file: File,
    label: Annotated[str, column("Column with the true labels.")],
    against: Annotated[
        str | None, option(INPUT, "TABLE", "Score a rows.csv against the labels in this table.")
    ] = None,
    id: Id = None,
    side: Annotated[str | None, column("Without --against: column with the found sides.")] = None,
    probability: Annotated[str | None, column("Column with the probability of --side.")] = None,
    threshold: Annotated[
        float, option(SCORE, "P", "Rows above this probability are confident. Default: 0.8.")
    ] = 0.8,
    by_name: Annotated[
        bool, option(SCORE, None, "Match sides to labels by name, not for best fit.", "--by-name")
    ] = False,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """Accuracy of found sides against true labels.

    Example: dissoi evaluate sides out/rows.csv --against survey.csv --label stance
    """
    run("label_tables", "evaluate_sides", locals())


@app.command(cls=Verb)
def codes(
    file: File,
    label: Annotated[str, column("Column with the true codes, joined by |.")],
    against: Annotated[
        str | None, option(INPUT, "TABLE", "Score a points.csv against the codes in this table.")
    ] = None,
    id: Id = None,
    codes: Annotated[str | None, column("Without --against: column with the other coding.")] = None,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """One coding against another: F1 and kappa for each point.

    Example: dissoi evaluate codes coded.csv --label first_coder --codes second_coder
    """
    run("codings", "evaluate_codes", locals())


@app.command(cls=Verb)
def restarts(
    file: File,
    accuracy: Annotated[str, column("Column with each restart's accuracy.")],
    likelihood: Annotated[str, column("Column with its log-likelihood.")],
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """Accuracy over restarts, as in the paper's Table 1.

    Example: dissoi evaluate restarts runs.csv --accuracy accuracy --likelihood log_likelihood
    """
    run("label_tables", "evaluate_restarts", locals())


@app.command(cls=Verb)
def pyramid(
    file: File,
    against: Annotated[str, option(INPUT, "TABLE", "The model summaries' units, laid out alike.")],
    summary: Annotated[str, column("Column that names the summary.")],
    unit: Annotated[str, column("Column with a content unit found in it, one a row.")],
    weight: Annotated[str | None, column("Column of --against with ready weights.")] = None,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """Pyramid scores from annotated content units, with the units missed.

    Example: dissoi evaluate pyramid peers.csv --against models.csv --summary name --unit scu
    """
    run("label_tables", "evaluate_pyramid", locals())


@app.command(cls=Verb)
def sentences(
    file: File,
    against: Annotated[str, option(INPUT, "TABLE", "The reference extract, laid out alike.")],
    sentence: Annotated[str, column("Column with each chosen sentence's text or number.")],
    id: Annotated[str | None, column("Column that names its document.", "--id")] = None,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """Precision and recall of chosen sentences.

    Example: dissoi evaluate sentences chosen.csv --against wanted.csv --sentence text
    """
    run("label_tables", "evaluate_sentences", locals())


@app.command(cls=Verb)
def compare(
    file: File,
    first: Annotated[str, column("Column with one system's scores.")],
    second: Annotated[str | None, column("Column with another's, on the same items.")] = None,
    resamples: Annotated[int, option(SCORE, "N", "Bootstrap samples. Default: 1000.")] = 1000,
    seed: Seed = 0,
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """A bootstrap interval of one column of scores, or a paired test of two.

    Example: dissoi evaluate compare scores.csv --first ours --second baseline
    """
    run("label_tables", "evaluate_compare", locals())


@app.command(cls=Verb)
def correlation(
    file: File,
    metric: Annotated[str, column("Column with a measure's score for each summary.")],
    human: Annotated[str, column("Column with people's score.")],
    system: Annotated[str | None, column("Column that names the system.")] = None,
    input: Annotated[str | None, column("Column that names what was summarized.")] = None,
    method: Annotated[
        str, option(SCORE, "NAME", "spearman (default), pearson or kendall.")
    ] = "spearman",
    sheet: Sheet = None,
    json: Json = False,
    out: Out = None,
) -> None:
    """How a measure follows human scores, by system and by summary.

    Example: dissoi evaluate correlation scores.csv --metric js --human pyramid --system name
    """
    run("label_tables", "evaluate_correlation", locals())
