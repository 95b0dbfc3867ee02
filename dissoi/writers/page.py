"""report.html: one file that needs nothing else, whatever the size of the input."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from dissoi.answers.corpus import Corpus
from dissoi.results.findings import SideFindings, SidePoint
from dissoi.results.summary import SummaryRecord
from dissoi.writers import charts, text
from dissoi.writers.excerpts import Excerpts
from dissoi.writers.wording import Wording

MAX_BYTES = 4_900_000
_NOTEBOOK_BYTES = 1_000_000
_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Limits:
    """How much the page holds. Lengths are in characters."""

    answers: int = 3_000
    all_answers_length: int = 3_500_000
    answer_length: int = 20_000
    items: int = 64  # of each list: a side's points, the pairs, the themes, ...
    subgroups: int = 32

    def halved(self) -> "Limits":
        return Limits(*(value // 2 for value in vars(self).values()))


def render_page(
    summary: SummaryRecord, corpus: Corpus, *, most_bytes: int = MAX_BYTES, framed: bool = False
) -> bytes:
    say = Wording(summary)
    excerpts, limits = Excerpts(summary, say.is_set_aside, corpus), Limits()
    while True:
        page = _render(summary, say, excerpts, limits, framed)
        if len(page) <= most_bytes or not limits.items:
            return page
        limits = limits.halved()


def render_frame(summary: SummaryRecord, corpus: Corpus) -> str:
    """For notebooks: a frame keeps the page's style and script apart from theirs."""
    page = render_page(summary, corpus, most_bytes=_NOTEBOOK_BYTES, framed=True).decode()
    return Markup(
        '<iframe title="Dissoi report" sandbox="allow-scripts" srcdoc="{}"'
        ' style="width: 100%; height: 44rem; border: 1px solid #ddd"></iframe>'
    ).format(page)


def _render(
    summary: SummaryRecord, say: Wording, excerpts: Excerpts, limits: Limits, framed: bool
) -> bytes:
    every_subgroup = excerpts.largest_subgroups()
    subgroups = dict(sorted(list(every_subgroup.items())[: limits.subgroups], key=_by_name))
    codes = {name: code for code, name in subgroups.items()}

    def within(counted: SidePoint | SideFindings) -> dict[int, dict[str, Any]]:
        """Its count in each subgroup shown, by code."""
        return {
            codes[part.name]: {
                "people": say.people(part.people, part.of),
                "percent": text.percent(part.share),
                "share": part.share,
            }
            for part in counted.subgroups
            if part.name in codes
        }

    def some(items: Sequence[Any]) -> Sequence[Any]:
        return items[: limits.items]

    answers = excerpts.sample(limits.answers, limits.answer_length, limits.all_answers_length)
    script = (_TEMPLATES / "report.js").read_text("utf-8")
    page = _environment().get_template("report.html")
    return page.render(
        summary=summary,
        say=say,
        excerpts=excerpts,
        limits=limits,
        some=some,
        within=within,
        subgroups=subgroups,
        n_subgroups=len(every_subgroup),
        answers=answers,
        cuts_answers=any(len(answer.quote.text) > limits.answer_length for answer in answers),
        side_numbers={side.name: number for number, side in enumerate(summary.sides)},
        language=summary.settings["language"],
        framed=framed,
        style=Markup((_TEMPLATES / "report.css").read_text("utf-8")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    ).encode()


def _by_name(subgroup: tuple[int, str]) -> tuple[float, str]:
    """Ages and other numbers go by their value: 5-9 before 10-14."""
    name = subgroup[1]
    digits = name[: len(name) - len(name.lstrip("0123456789"))]
    return float(digits or "inf"), name.casefold()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # folding constants takes longer than one rendering saves
    )
    environment.filters |= {
        "name": text.name,
        "tidy": text.tidy,
        "percent": text.percent,
        "counted": text.counted,
    }
    environment.globals |= {"charts": charts, "QUOTE": text.QUOTE}
    return environment
