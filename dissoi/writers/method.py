"""How a summary was made, and which rows it leaves out, for a reader who knows no statistics."""

from collections.abc import Iterator, Sequence

from dissoi.coding.subgroups import SMALLEST_BASE
from dissoi.writers.text import label, name, percent
from dissoi.writers.wording import Wording

_REASONS = {
    "empty": "The answer was left blank",
    "no words": "The answer has no words, only signs or numbers",
    "non answer": "The answer gives no view, as in “n/a” or “no comment”",
    "attachment only": "The answer only points to an attachment",
    "filtered out": "The row is not among those chosen",
    "other side": "The person is on a side that is not compared here",
    "no side": "The person’s side was left blank",
    "no evidence": "The answer has too little in common with the others to be placed",
    "unclear": "The answer takes no clear side",
}
_COLUMN_ROLES = {
    "text": "Answers",
    "side": "Sides",
    "id": "Identifiers",
    "weight": "Survey weights",
    "by": "Subgroups",
    "codes": "People’s codes",
    "group": "Differences to disregard",
}
_FRAMES = {
    "proposed": "A program found the {point}s in the answers, and labelled them in people’s words.",
    "given": "The {point}s and their labels were given to the program.",
    "coded": "A person coded some answers, and a model learnt from those to code the rest.",
}


def set_aside_table(say: Wording) -> list[list[str]]:
    """The header first; empty if every row is counted."""
    rows = say.summary.rows.loc[~say.is_counted, ["row", "side", "status"]]
    lines = []
    for status, alike in rows.groupby("status", observed=True):
        reason = _REASONS.get(str(status), str(status))
        if status == "other side":
            reason += f" ({first_few(alike['side'].unique())})"
        lines.append([reason, f"{len(alike):,}", first_few(alike["row"].array)])
    return [["Reason", "Rows", "Which"], *lines] if lines else []


def columns_read(say: Wording) -> dict[str, str]:
    summary = say.summary
    headers = summary.columns | {"by": "; ".join(summary.respondents.subgroups)}
    return {_COLUMN_ROLES.get(role, role): name(at) for role, at in headers.items() if at}


def method(say: Wording) -> list[str]:
    summary = say.summary
    mistakes = "and for" if summary.audited else "but not for"
    withheld = [
        "An answer’s subgroups are withheld where they would narrow it down to under"
        f" {SMALLEST_BASE} people."
    ]
    return [
        *_sides(say),
        " ".join(_counting(say)),
        "A program chose the quotes. It wrote none of them and corrected none; a long one is cut"
        " where “…” shows. Each row of the table counts as one person, and rows are numbered from"
        " 1, below the header.",
        "A likely range is a 95% confidence interval. It allows for chance in a random sample"
        f" {mistakes} the program’s mistakes. It says nothing of those who chose not to answer. A"
        " difference is significant if chance would rarely give it, allowing for the many that"
        " were compared.",
        *(withheld if summary.respondents.subgroups else []),
    ]


def accuracy_table(say: Wording) -> list[list[str]]:
    """The header first; empty unless a model learnt from people's codes."""
    lines = [
        [
            f"{point.number}. {label(point.label)}",
            f"{scores.coded:,}",
            *("unknown" if x is None else percent(x) for x in (scores.precision, scores.recall)),
        ]
        for point in say.summary.points
        if (scores := point.accuracy)
    ]
    header = ["Point", "Coded by a person", "Right (precision)", "Found (recall)"]
    return [header, *lines] if lines else []


def first_few(values: Sequence[object], shown: int = 8) -> str:
    return ", ".join(name(str(value)) for value in values[:shown]) + ", …" * (len(values) > shown)


def _sides(say: Wording) -> Iterator[str]:
    summary = say.summary
    if summary.discovery:
        yield (
            "Nobody stated a side. A statistical model tried several times over to split the"
            " answers by their wording. Groups are called sides only if the split recurs and they"
            " contradict each other; otherwise it may follow subject or style."
        )
    elif summary.inference:
        yield (
            "Where the table gives no side, a model estimated it from the answer. A side that the"
            " table gives is never changed."
        )
    elif say.compares:
        yield "Each person’s side is taken from the table."


def _counting(say: Wording) -> Iterator[str]:
    summary = say.summary
    yield _FRAMES[summary.frame_origin].format(point=say.point)
    if summary.frame_origin != "coded":
        alike = f"meaning, by the model {name(summary.encoder)}" if summary.encoder else "words"
        yield f"A person counts under each {say.point} that part of their answer is close to in"
        yield f"{alike}."
        if summary.judge and not summary.essays:
            yield f"The model {name(summary.judge)} takes out those who contradict the point."
        else:
            yield "Nothing checked whether they agree with it."
    yield "Some people are missed, and some are counted wrongly."
    if summary.audited:
        yield "The audit corrects the shares for that."
