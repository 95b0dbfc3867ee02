import os
import re
import shutil
import subprocess
import unicodedata
from dataclasses import fields

import numpy as np
import pandas as pd
import pytest

from dissoi import summarize
from dissoi.answers.reading import read_questions
from dissoi.coding.tabulation import tabulate
from dissoi.results.coding import Frame, Matches
from dissoi.results.findings import Pair, Quote, Theme, ThemeSide
from dissoi.results.summary import SummaryRecord
from dissoi.settings import TableSettings

# A sentence with one of these words makes that point, so tests know every count in advance.
POINTS = {
    "Shops will lose trade": "shops|trade|business",
    "Cleaner air": "air|pollution|fumes",
    "Better buses": "bus|buses",
    "Safer streets": "safe|safer|children",
}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped_in_ci((yield))


def _failed_if_skipped_in_ci(report):
    """CI installs the browsers and axe-core, so there a skip would hide a broken setup."""
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


def keyed_summary(table, points=POINTS, **options):
    """The table's summary with points by key words, as if an encoder and a judge had found them."""
    options = {"text": "answer", "side": "stance", "id": "id", "by": "district"} | options
    found = summarize(table, **options | {"themes": 0})
    names = [side.name for side in found.sides]
    sides = pd.Index(names).get_indexer(found.rows["side"])
    sides[~found.rows["status"].isin(["given", "estimated"])] = -1
    spans, quotes = [], {}
    for point, words in enumerate(points.values()):
        key = re.compile(rf"(?i)\b(?:{words})\b")
        for row in np.flatnonzero(sides >= 0).tolist():
            sentences = re.finditer(r"[^\s.][^.]*\.?", found.texts[row])
            if match := next((one for one in sentences if key.search(one[0])), None):
                spans.append((row, point, *match.span()))
                quote = Quote(row + 1, found.respondents.ids[row], names[sides[row]], match[0])
                quotes.setdefault((point, int(sides[row])), quote)
    rows, made, start, end = np.array(spans, dtype=int).reshape(-1, 4).T
    sent = found.rows["campaign"].notna().to_numpy()
    (responses,) = read_questions(table, TableSettings.among(_TABLE | options))
    counted = tabulate(
        responses,
        names,
        sides,
        Frame(list(points), [[] for _ in points]),
        Matches(rows, made, np.ones(len(rows)), start, end, sent[rows]),
        quotes,
        [side.words for side in found.sides],
        shown=6,
        in_campaign=sent,
    )
    shared = [at for at in range(len(points)) if (at, 0) in quotes and (at, 1) in quotes]
    pairs = [Pair((quotes[at, 0], quotes[at, 1]), 1.0, None) for at in shared]
    record = {field.name: getattr(found, field.name) for field in fields(SummaryRecord)}
    judged = {"pairs": pairs[:1], "common_ground": pairs[1:2], "same_subject": pairs[2:]}
    models = {"encoder": "an-encoder", "judge": "a-judge"}
    themes = {"themes": [_theme_of(counted.points[0])], "rows": found.rows.copy()}
    themes["rows"].loc[rows[made == 0], "theme"] = 1
    return SummaryRecord(**record | vars(counted) | judged | models | themes)


def _theme_of(point):
    sides = [
        ThemeSide(s.name, s.people, s.share, s.interval, ["framing"], [s.quote] if s.quote else [])
        for s in point.sides
    ]
    return Theme(1, "trade, shops", ["trade", "shops"], sides, [], [point.number])


_TABLE = vars(TableSettings())


@pytest.fixture(scope="session")
def keyed():
    return keyed_summary


@pytest.fixture(scope="session")
def survey(example):
    return pd.read_csv(example, dtype=str, keep_default_na=False)


@pytest.fixture(scope="session")
def summary(survey):
    return keyed_summary(survey, question="Why do you say that?")


@pytest.fixture(scope="session")
def docket(survey):
    letter = (
        "I urge the council to withdraw this plan, because the shops in the old town will lose"
        " their customers. Nobody asked the traders what they think, and the figures in the"
        " proposal have never been checked by anyone who runs a firm here."
    )
    other = (
        "Please adopt the scheme without delay, since the air on the high street breaks every"
        " legal limit. My family walks there daily, and we have waited long enough for the"
        " councillors to do what they promised at the last election."
    )
    added = pd.DataFrame(
        [(letter, "Oppose")] * 12 + [(other, "Support")] * 7 + [("See attached.", "Oppose")],
        columns=["answer", "stance"],
    )
    table = pd.concat([survey, added], ignore_index=True)
    return keyed_summary(table.assign(id=[f"D-{at}" for at in range(len(table))]), by=None)


@pytest.fixture(scope="session")
def awkward(survey):
    """With the answers that a search or a list could get wrong."""
    filler = "Nothing much happens in this part of the letter, as anyone can see. "
    texts = [
        "The war on drivers must stop.",
        "I am aware of the plan, and of free trams for speech day.",
        "Free speech matters, and so do the police.",
        "Die Straße bleibt offen, sagt das Café.",
        "自転車のメンテナンスは大変です。",
        "إغلاق وسط المدينة أمام السيارات فكرة جيدة جدا",
        "=SUM(A1) is what the police, sadly, told me.",
        f"{filler * 30}In the end the buses are too slow. {filler * 30}That is my last word.",
    ]
    added = pd.DataFrame({"answer": texts, "stance": ["Support", "Oppose"] * 4})
    added["id"], added["district"] = [f"X-{at}" for at in range(8)], "Suburbs"
    return keyed_summary(pd.concat([survey, added], ignore_index=True))


@pytest.fixture(scope="session")
def pdf_pages(tmp_path_factory):
    """The text of each page of a PDF, on one line."""
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext on the PATH")

    def read(content):
        path = tmp_path_factory.mktemp("print") / "report.pdf"
        path.write_bytes(content)
        text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout
        pages = unicodedata.normalize("NFKC", text.decode()).split("\f")[:-1]
        return [" ".join(page.split()) for page in pages]

    return read
