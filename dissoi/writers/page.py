"""report.html: one file that needs nothing else, whatever the size of the input."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from dissoi.writers import charts, method, text
from dissoi.writers.disclosure import shown_subgroups
from dissoi.writers.grids import by_side, by_subgroup, themes_by_side
from dissoi.writers.headlines import gist, headlines
from dissoi.writers.languages import Languages
from dissoi.writers.listing import Listing
from dissoi.writers.wording import Result, Wording, overall_title, shared_notices, wordings

MAX_BYTES = 4_900_000
_NOTEBOOK_BYTES = 1_000_000
_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("search.js", "excerpt.js", "browser.js", "report.js")


@dataclass(frozen=True)
class Limits:
    """How much the page holds of one question."""

    answers: int
    answer_bytes: int  # of them all
    answer_length: int = 50_000  # characters
    items: int = 64  # of each list: a side's points, the pairs, the themes, ...

    def halved(self) -> Limits:
        return Limits(*(value // 2 for value in vars(self).values()))


def render_page(result: Result, *, most_bytes: int = MAX_BYTES, framed: bool = False) -> bytes:
    parts = wordings(result)
    subgroups = shown_subgroups(parts)
    listings = [Listing(say, subgroups) for say in parts]
    limits = Limits(10_000 // len(parts), int(0.8 * most_bytes) // len(parts))
    script = '"use strict";\n' + "".join(map(_read, _SCRIPTS))
    while True:
        page = _environment().get_template("report.html")
        content = page.render(
            title=overall_title(parts),
            notices=shared_notices(parts),
            parts=[_part(*both, limits) for both in zip(parts, listings, strict=True)],
            limits=limits,
            framed=framed,
            style=Markup(_read("report.css")),
            script=Markup(script),
            script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        ).encode()
        if len(content) <= most_bytes or not limits.items:
            return content
        limits = limits.halved()


def render_frame(result: Result) -> str:
    """For notebooks: a frame keeps the page's style and script apart from theirs."""
    page = render_page(result, most_bytes=_NOTEBOOK_BYTES, framed=True).decode()
    return Markup(
        '<iframe title="Dissoi report" sandbox="allow-scripts allow-downloads allow-modals"'
        ' srcdoc="{}" style="width: 100%; height: 44rem; border: 1px solid #ddd"></iframe>'
    ).format(page)


def _part(say: Wording, listing: Listing, limits: Limits) -> dict[str, Any]:
    """What the templates need of one question."""

    def some(items: Sequence[Any]) -> Sequence[Any]:
        return items[: limits.items]

    grid = by_side(say)
    grid = replace(grid, lines=[*grid.lines[:-1][: 4 * limits.items], grid.lines[-1]])
    # What leaves the page takes its caveats along.
    notes = [*(f"{notice.heading}." for notice in say.notices), say.audit, say.counting, grid.key]
    picture = charts.lay_out(grid, say.title, [f"{grid.heading}.", *notes, charts.RANGE_KEY])
    svg = _environment().get_template("chart.svg").render(grid=grid, picture=picture)
    filters = list(listing.filters(limits.items))
    answers = listing.answers(limits.answers, limits.answer_length, limits.answer_bytes)
    return {
        "say": say,
        "summary": say.summary,
        "prefix": f"q{say.number}-" if say.number else "",
        "level": 2 + bool(say.number),
        "some": some,
        "headlines": headlines(say),
        "grid": grid,
        "svg": b64encode(svg.encode()).decode(),
        "copied": {"lines": grid.as_text(), "notes": notes},
        "theme_grid": themes_by_side(say, limits.items),
        "subgroup_grids": list(by_subgroup(say, limits.items // 2)),
        "filters": filters,
        "totals": listing.totals(filters),
        "answers": answers,
        "everyone": len(listing),
        "held": {answer.quote.row for answer in answers},
        "side_numbers": {side.name: at for at, side in enumerate(say.summary.sides)},
        "languages": Languages(say.summary),
    }


def _breakable(words: str) -> Markup:
    """Browsers do not break a line after the slash of "Independent/Other"."""
    return Markup("/<wbr>").join(map(escape, words.split("/")))


def _read(template: str) -> str:
    return (_TEMPLATES / template).read_text("utf-8")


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
    shown = (text.name, text.tidy, text.label, text.percent, text.counted, text.in_context)
    environment.filters |= {function.__name__: function for function in shown}
    environment.filters |= {"breakable": _breakable, "number": "{:,}".format}
    environment.globals |= {
        "charts": charts,
        "method": method,
        "gist": gist,
        "SHORT_ID": text.SHORT_ID,
    }
    return environment
