import json
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
from markdown_it import MarkdownIt

from dissoi import InputError, summarize
from dissoi.results.findings import FormLetter, Quote
from dissoi.results.sides import Discovery, Split
from dissoi.writers import charts, workbook
from dissoi.writers.excerpts import Excerpts
from dissoi.writers.markdown import render_markdown
from dissoi.writers.page import render_page
from dissoi.writers.text import percent, tidy
from dissoi.writers.wording import Wording
from dissoi.writers.workbook import render_workbook

openpyxl = pytest.importorskip("openpyxl", reason="reading workbooks back needs openpyxl")
EXAMPLE = Path(__file__).parents[3] / "examples" / "car_free_centre.csv"
SURVEY = pd.read_csv(EXAMPLE, dtype=str, keep_default_na=False)
OPTIONS = {"text": "answer", "side": "stance", "id": "id", "by": "district"}
READABLE = ("report.html", "summary.md", "summary.xlsx")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self._parts = [], []
        self.feed(re.sub(r"(?s)(<(style|script)>).*?(</\2>)", r"\1\3", html))
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self._parts.append(data)


def page_of(summary):
    return Page(render_page(summary, summary.corpus).decode())


def markdown_of(summary):
    return Page(MarkdownIt().enable("table").render(render_markdown(summary).decode()))


def sheets_of(summary):
    return pd.read_excel(
        BytesIO(render_workbook(summary)), None, dtype={"id": str}, engine="openpyxl"
    )


@pytest.fixture(scope="module")
def summary():
    return summarize(SURVEY, **OPTIONS)


def test_every_output_has_the_same_sides_points_pairs_and_themes(summary):
    assert summary.pairs
    assert summary.themes
    points = [point for side in summary.sides for point in side.points]
    for text in (page_of(summary).text, markdown_of(summary).text):
        for side in summary.sides:
            assert re.search(rf"{side.name} (\d+% )?{side.rows} people", text)
        for point in points:
            assert re.search(
                rf"{re.escape(point.quote.text)}\D*(\d+\D+){point.people} (people|person)", text
            )
        assert all(quote.text in text for pair in summary.pairs for quote in pair.quotes)
        assert all(f"Theme {theme.number}: {theme.label}" in text for theme in summary.themes)
    sheets = sheets_of(summary)
    assert sheets["Points"][["quote", "id", "people"]].to_numpy().tolist() == [
        [point.quote.text, point.quote.id, point.people] for point in points
    ]
    assert sheets["Pairs"]["row_2"].tolist() == [pair.quotes[1].row for pair in summary.pairs]
    assert sheets["Themes"]["label"].unique().tolist() == [t.label for t in summary.themes]
    counted = sheets["Rows"].groupby(["side", "point"]).size()
    assert [counted[p.quote.side, p.number] for p in points] == [p.people for p in points]


def test_rows_set_aside_are_counted_by_reason():
    survey = SURVEY.assign(stance=["Unsure", "", *SURVEY["stance"][2:]])
    say = Wording(summarize(survey, **OPTIONS, sides="Support,Oppose", themes=0))
    assert sorted(aside.rows for aside in say.set_aside) == [1, 1, 1, 3]
    assert any(reason.endswith("(Unsure)") and which == "1" for reason, _, which in say.set_aside)
    assert "76 people. Another 6 rows" in say.who


def test_files_repeat_to_the_byte_and_hold_no_other_column_or_path(tmp_path):
    source = tmp_path / "private-folder" / "survey.csv"
    source.parent.mkdir()
    SURVEY.assign(secret_header="secret cell").to_csv(source, index=False)
    for folder in ("first", "second"):
        summarize(source, text="answer", side="stance").save(tmp_path / folder)
    for name in READABLE:
        content = (tmp_path / "first" / name).read_bytes()
        assert content == (tmp_path / "second" / name).read_bytes()
        if name.endswith("xlsx"):
            book = zipfile.ZipFile(BytesIO(content))
            assert {part.date_time[0] for part in book.infolist()} == {1980}
            assert set(re.findall(rb">(\d{4})-\d\d", book.read("docProps/core.xml"))) == {b"1980"}
            content = b"".join(map(book.read, book.namelist()))
        assert b"potholes" in content
        assert not re.search(b"secret|private-folder|Suburbs", content)


@pytest.mark.parametrize(
    "typed",
    [
        "</script><img src=x onerror=alert(1)> \"' {{ 7 }}",
        "=SUM(A1) | *bold* _it_ `code` [link](x) ![picture](x) # \\ ~~gone~~ <!-- x -->",
        "<r><t>rich</t></r>",
    ],
)
def test_users_text_stays_text(typed):
    survey = pd.DataFrame(
        {
            f"{typed} text": SURVEY["answer"].str.replace(" ", f" {typed} ", n=1),
            f"{typed} side": SURVEY["stance"].replace("Support", typed),
            f"{typed} by": SURVEY["district"].replace("Centre", typed),
            "id": typed,
        }
    )
    summary = summarize(survey, text="#1", side="#2", by="#3", id="id", question=typed)
    page, markdown = page_of(summary), markdown_of(summary)
    for shown in (page, markdown):
        assert not {"img", "r", "t", "em", "s"} & set(shown.tags)
        assert f"{typed} side" in shown.text
        assert all(quote.text in shown.text for quote in summary.sides[0].quotes)
    assert page.tags.count("script") == 1
    assert not {"a", "code", "script"} & set(markdown.tags)
    assert Page(summary._repr_html_()).tags == ["iframe"]
    book = openpyxl.load_workbook(BytesIO(render_workbook(summary)))
    assert book["Sides"]["A2"].value == book["Rows"]["B2"].value == typed
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("one<br/>two &amp; <b>three</b>", "one\ntwo & three"),
        ("a < b > c <unknown> R&D", "a < b > c <unknown> R&D"),
        ("see ?page=1&section=2&copy=3", "see ?page=1&section=2&copy=3"),
        ("- first\r\n- second", "- first\n- second"),
        ("bell\x07", "bell\\x07"),
    ],
)
def test_tidying_drops_only_tags(typed, shown):
    assert tidy(typed, 100) == shown


def test_rounding_keeps_a_few_people_in_sight():
    assert list(map(percent, [0, 0.001, 0.5, 0.999, 1])) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_bars_are_as_long_as_their_shares_from_the_top_down():
    bars = re.findall(r'<rect x="\S+ y="(\S+)" width="(\S+)"', charts.bars([0.1, 0.4, 0.0], 0.4))
    assert [float(width) for _, width in bars] == [25, 100, 0]
    assert bars == sorted(bars, key=lambda bar: float(bar[0]))


def test_a_quote_deep_in_a_long_answer_is_shown_in_its_context():
    long = "Some filler. " * 900 + "The needle is here. " + "More padding. " * 900
    summary = summarize(
        SURVEY.assign(answer=[long, *SURVEY["answer"][1:]]), **OPTIONS, themes=0, quotes=1
    )
    excerpts = Excerpts(summary, Wording(summary).is_set_aside, summary.corpus)
    before, own, after = excerpts.in_context(Quote(1, "001", "Oppose", "The needle is here."), 400)
    assert (before[0], own, after[-1]) == ("…", "The needle is here.", "…")
    assert 390 < len(before + own + after) < 410


def test_a_quote_under_no_point_finds_others_of_its_side_by_their_wording(summary):
    row = SURVEY["answer"].str.startswith("It is a waste").argmax()
    quote = Quote(row + 1, "", "Oppose", SURVEY["answer"][row])
    excerpts = Excerpts(summary, Wording(summary).is_set_aside, summary.corpus)
    for quoted in summary.sides[0].quotes:
        for other in excerpts.others(quoted, None):
            assert other.row != quoted.row
            assert SURVEY["stance"][other.row - 1] == quoted.side
    assert "fixing potholes" in excerpts.others(quote, None)[0].text


def test_an_unstable_discovery_says_so_first_and_speaks_of_groups(summary):
    splits = [Split(n, 8, [0.5, 0.5], [["rival"], ["words"]]) for n in (1, 2)]
    unstable = replace(summary, discovery=Discovery(0.1, False, "They differ.", 1, splits))
    page = Page(render_page(unstable, unstable.corpus).decode().partition("</head>")[2]).text
    for text in (page, markdown_of(unstable).text):
        assert text.startswith("No stable sides were found. They differ.")
        assert not re.search("each side|answer each other|unanswered", text)
    assert "50%: rival" in page
    assert list(sheets_of(unstable))[:2] == ["About", "Groups"]


def test_discovered_sides_have_their_verdict_first_and_no_flags_in_it():
    found = summarize(SURVEY, text="answer", themes=0)
    verdict = "They agree. There are 2 splits; --split picks one."
    found = replace(found, discovery=replace(found.discovery, stable=True, verdict=verdict))
    page = Page(render_page(found, found.corpus).decode().partition("</head>")[2]).text
    for text in (page, markdown_of(found).text):
        assert re.match(r"These sides were found [a-z ]+\. They agree. There are 2 splits\.", text)
        assert all(side.name in text for side in found.sides)


def test_estimated_counts_are_marked(summary):
    rows = summary.rows.assign(status=summary.rows["status"].cat.rename_categories(_estimated))
    estimated, count = replace(summary, rows=rows), f"about {summary.sides[0].rows} people"
    for shown in (page_of, markdown_of):
        assert count in shown(estimated).text
        assert count not in shown(summary).text
    assert "people (estimate)" in sheets_of(estimated)["Points"]


def _estimated(status):
    return "estimated" if status == "given" else status


def test_a_large_table_is_sampled_and_the_outputs_say_so(monkeypatch):
    survey = pd.concat([SURVEY] * 50, ignore_index=True)
    survey["district"] = [f"Ward {at % 100}" for at in range(len(survey))]
    summary = summarize(survey, **OPTIONS, themes=0)
    text = page_of(summary).text
    assert "holds 3,000 of the 3,900 answers" in text
    assert "largest 32 of 100 subgroups" in text
    assert all(answer in text for answer in SURVEY["answer"] if len(answer) > 20)
    monkeypatch.setattr(workbook, "MAX_ROWS", 4_000)
    assert "See rows.csv" in sheets_of(summary)["Rows"]["text"].item()


def test_the_page_stays_under_5_mb_when_everything_is_huge(summary):
    huge = '"語' * 30_000
    people = replace(summary.respondents, ids=[huge] * 82)
    responses = replace(summary.corpus.responses, texts=[huge] * len(SURVEY), respondents=people)
    sides = []
    for side in summary.sides:
        point = replace(side.points[0], quote=replace(side.quotes[0], text=huge, id=huge))
        sides.append(replace(side, points=[point] * 1000, words=[huge] * 10))
    swollen = replace(
        summary,
        corpus=replace(summary.corpus, responses=responses),
        sides=sides,
        campaigns=[FormLetter(1, sides[0].quotes[0], 5, 0)] * 5000,
    )
    page = render_page(swollen, swollen.corpus)
    assert 1_000_000 < len(page) < 5_000_000
    assert re.search(rb"Showing \d+ of 1,000 points", page)


def test_a_cell_past_excels_limit_is_cut_and_says_so():
    survey = SURVEY.assign(answer=["So many cars " + "🚗" * 20_000, *SURVEY["answer"][1:]])
    cell = sheets_of(summarize(survey, **OPTIONS, themes=0))["Rows"]["answer"][0]
    assert cell.endswith("🚗 … [cut: too long for a cell]")
    assert 32_700 < len(cell.encode("utf-16-le")) // 2 <= 32_767


def test_frames_match_the_json_and_keep_their_columns_when_empty(summary):
    content = json.loads(json.dumps(summary.to_dict()))
    themes = summary.to_frame("themes")
    assert themes["share"].tolist() == [s["share"] for t in content["themes"] for s in t["sides"]]
    whole_sides = summary.to_frame("subgroups").query("point.isna()")
    assert whole_sides["people"].sum() == summary.to_frame("sides")["people"].sum() == 78
    assert list(replace(summary, pairs=[]).to_frame("pairs")) == list(summary.to_frame("pairs"))
    with pytest.raises(InputError, match="Choose from: sides, points"):
        summary.to_frame("quotes")
