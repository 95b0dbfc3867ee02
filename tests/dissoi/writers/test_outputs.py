import json
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO

import pandas as pd
import pytest
from markdown_it import MarkdownIt

from dissoi import InputError, summarize
from dissoi.results.coding import Accuracy
from dissoi.results.findings import FormLetter, Pair, Quote
from dissoi.results.sides import Discovery
from dissoi.results.summary import SurveyRecord
from dissoi.writers import workbook
from dissoi.writers.headlines import headlines
from dissoi.writers.markdown import render_markdown
from dissoi.writers.method import set_aside_table
from dissoi.writers.page import render_frame, render_page
from dissoi.writers.summary_json import render_json
from dissoi.writers.tables import to_frame
from dissoi.writers.terminal import describe_summary
from dissoi.writers.wording import Wording
from dissoi.writers.workbook import render_workbook

openpyxl = pytest.importorskip("openpyxl", reason="reading workbooks back needs openpyxl")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self._parts = [], []
        self.feed(re.sub(r"(?s)(<(style|script|title)>).*?(</\2>)", r"\1\3", html))
        self.text = " ".join("".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self._parts.append(data)


def page_of(result):
    return Page(render_page(result).decode())


def markdown_of(result):
    return Page(MarkdownIt().enable("table").render(render_markdown(result).decode()))


def sheets_of(result):
    content = BytesIO(render_workbook(result))
    return pd.read_excel(content, None, dtype={"id": str}, engine="openpyxl")


def every_output(result):
    book = openpyxl.load_workbook(BytesIO(render_workbook(result)))
    cells = (cell.value for name in ("Findings", "About") for row in book[name] for cell in row)
    shown = " ".join(str(value) for value in cells if value is not None)
    return page_of(result).text, markdown_of(result).text, describe_summary(result), shown


def test_every_output_has_the_same_finding_in_the_same_order(docket):
    say = Wording(docket)
    first = [say.title, say.who, *headlines(say), say.chart_heading, "Cleaner air"]
    then = ["Where they answer each other", docket.pairs[0].quotes[0].text, "Common ground"]
    last = ["Broad subjects", "Form letter 1", "Comments that need an answer"]
    *texts, cells = every_output(docket)
    for text in texts:
        assert re.search(".*".join(map(re.escape, first + then + last)), text, re.DOTALL)
        assert say.coverage in text
    assert re.search(".*".join(map(re.escape, [*first, say.coverage])), cells)


def test_the_markdown_and_the_workbook_have_the_charts_figures(summary):
    text, sheets = markdown_of(summary).text, sheets_of(summary)
    findings = sheets["Findings"].set_index(sheets["Findings"].columns[0])
    for point in summary.points:
        shares = [point.share, *(side.share for side in point.sides)]
        marks = ["", *(" ▲" * bool(side.higher_than) for side in point.sides)]
        figures = " ".join(f"{share:.0%}{mark}" for share, mark in zip(shares, marks, strict=True))
        assert f"{point.label} {figures}" in text
        assert findings.loc[f"{point.number}. {point.label}"].tolist() == shares
    assert list(sheets)[:3] == ["Findings", "Banner", "Frame"]
    assert sheets["Wide"].iloc[:, 4:].sum().tolist() == [point.people for point in summary.points]
    quoted = [point for side in summary.sides for point in side.points]
    assert sheets["Points"][["quote", "id", "people"]].to_numpy().tolist() == [
        [point.quote.text, point.quote.id, point.people] for point in quoted
    ]


def test_the_headlines_follow_the_numbers(keyed):
    sentences = {"Trams are quick": (30, 3), "Fares are dear": (2, 20), "Parks matter": (10, 12)}
    rows = [
        (f"{sentence}, says number {at}.", side)
        for sentence, counts in sentences.items()
        for side, count in zip(("Yes", "No"), counts, strict=True)
        for at in range(count)
    ]
    table, options = pd.DataFrame(rows, columns=["answer", "stance"]), {"id": None, "by": None}
    points = {sentence: sentence.split()[0] for sentence in sentences}
    assert headlines(Wording(keyed(table, points, **options))) == [
        "The commonest point is “Trams are quick”: 43% of people make it."
        " Next come “Fares are dear” (29%) and “Parks matter” (29%).",
        "The sides differ most on “Trams are quick” (Yes 71%, No 9%)"
        " and on “Fares are dear” (No 57%, Yes 5%).",
        "Both sides have people who say “Parks matter” (Yes 24%, No 34%).",
    ]
    dealt = table.assign(stance=(["Yes", "No"] * 39)[:77])
    assert "larger than chance" in headlines(Wording(keyed(dealt, points, **options)))[1]


def test_a_wide_gap_among_few_people_is_named_with_its_doubt(survey, keyed):
    (_, gap) = headlines(Wording(keyed(survey, {"Cycling": "cycle|cycling|bike"})))
    assert re.fullmatch(r"The sides seem to differ most on “Cycling” \(Support.*chance.*", gap)


def test_the_headlines_say_what_leads_without_the_form_letters(docket):
    own = max(docket.points, key=lambda point: point.own.share).own
    assert own.share < max(point.share for point in docket.points)
    assert headlines(Wording(docket))[0].endswith(f"leads, with {own.share:.0%}.")


def test_form_letters_add_up_when_some_senders_are_set_aside(docket):
    status = docket.rows["status"].astype(str).mask(docket.rows["row"].isin([84, 85]), "no side")
    say = Wording(replace(docket, rows=docket.rows.assign(status=status)))
    assert "95 people answered" in say.who
    assert "17 sent one of 2 form letters, and 78 wrote" in say.who
    assert list(map(say.senders, docket.campaigns)) == [
        "sent by 10 people and 2 more whose rows were set aside",
        "sent by 7 people",
    ]


def test_the_title_is_the_open_question_and_never_the_sides(survey):
    asked, party = "Why do you think so?", "What is your political affiliation?"
    table = survey.rename(columns={"answer": asked, "stance": party}).assign(text=survey["answer"])
    assert Wording(summarize(table, text=asked, side=party, themes=0)).title == asked
    assert (
        Wording(summarize(table, text="text", side=party, themes=0)).title == "What each side says"
    )


def test_words_alone_is_said_first_and_claims_only_mentions(summary):
    unjudged = {"pairs": [], "common_ground": [], "same_subject": summary.pairs}
    for text in every_output(replace(summary, encoder=None, judge=None, **unjudged)):
        assert text.startswith("Matched on words alone.")
        assert "subjects that people mention" in text
        assert "Quotes on the same subject" in text
        assert not re.search("answer each other|people make|Common ground", text)
    assert not any("words alone" in text for text in every_output(summary))


@pytest.mark.parametrize(
    ("stable", "opposed", "start"),
    [
        (True, True, "These sides were found from the answers alone. They recur."),
        (True, False, "These are groups that write differently, not sides. They recur."),
    ],
)
def test_discovery_is_said_first_and_only_opposed_groups_are_sides(summary, stable, opposed, start):
    found = Discovery(0.9, stable, "They recur.", 1, [], opposed=opposed, advice="Try --claim.")
    page, markdown, terminal, cells = every_output(replace(summary, discovery=found))
    for text in (page, markdown, terminal, cells):
        assert text.startswith(start)
        assert bool(re.search("(each|by|The|Both) sides?|answer each other", text)) == opposed
        assert ("--claim" in text) == (text is terminal)


def test_one_group_is_compared_with_nobody(survey):
    for text in every_output(summarize(survey, text="answer", viewpoints=1)):
        assert "What people say" in text
        assert not re.search("▲|(each|by|The|Both) (side|group)|about \\d", text)


def test_shares_say_whether_they_were_audited(summary):
    for text in every_output(summary):
        assert "Not audited" in text
    for text in every_output(replace(summary, audited=150)):
        assert "corrected by 150 answers" in text
        assert "Not audited" not in text


def test_a_taught_model_shows_its_accuracy_overall_and_by_point(summary):
    points = [replace(point, accuracy=Accuracy(9, 0.5, None, None)) for point in summary.points]
    scores = {"accuracy": Accuracy(40, 0.8, 0.6, 0.69), "frame_origin": "coded", "judge": None}
    taught = replace(summary, points=points, **scores)
    for text in every_output(taught):
        assert "80% of its codes were right, and it found 60%" in text
        assert "points that people make" in text
    assert "Cleaner air 9 50% unknown" in markdown_of(taught).text
    assert "Cleaner air950%unknown" in page_of(taught).text
    assert to_frame(taught, "frame")["precision"].dropna().tolist() == [0.5] * len(points)


@pytest.mark.parametrize("chosen", [{"paper": True}, {"method": "kl"}])
def test_a_selectors_pairs_are_not_said_to_oppose(summary, chosen):
    for text in every_output(replace(summary, settings=summary.settings | chosen)):
        assert "No judge confirmed" in text
        assert "answer each other" not in text


def test_estimated_counts_are_marked(summary):
    rows = summary.rows.assign(
        status=summary.rows["status"].astype(str).replace("given", "estimated")
    )
    estimated, count = replace(summary, rows=rows), f"about {summary.sides[0].rows} people"
    for shown in (page_of, markdown_of):
        assert count in shown(estimated).text
        assert count not in shown(summary).text
    assert "people (estimate)" in sheets_of(estimated)["Points"]


def test_several_questions_have_an_overview_and_a_part_each(survey, tmp_path):
    table = survey.assign(more=survey["answer"][::-1].to_numpy())
    result = summarize(table, text=["answer", "more"], side="stance", themes=0)
    result.save(tmp_path)
    assert len(list(tmp_path.rglob("report.html"))) == len(list(tmp_path.rglob("*.xlsx"))) == 1
    assert (tmp_path / "2" / "summary.json").exists()
    for text in (page_of(result).text, markdown_of(result).text, str(result)):
        assert text.count("Matched on words alone") == 1
        assert re.search(r"to 2 questions.*answer.*more.*1\. answer.*2\. more", text, re.DOTALL)
    assert {"Banner 1", "Banner 2", "Rows 1", "Wide 2"} <= set(sheets_of(result))
    assert result.to_frame("sides")["question"].tolist() == ["answer", "answer", "more", "more"]


def test_the_report_says_which_rows_were_chosen(survey):
    where = ["district=Centre", "district=Villages", "weight!="]
    for text in every_output(
        summarize(survey, text="answer", side="stance", where=where, themes=0)
    ):
        assert "where “district” is “Centre” or “Villages” and “weight” is not blank are" in text


def test_rows_set_aside_are_counted_by_reason(survey):
    table = survey.assign(stance=["Unsure", "", *survey["stance"][2:]])
    say = Wording(summarize(table, text="answer", side="stance", sides="Support,Oppose", themes=0))
    _, *lines = set_aside_table(say)
    assert sorted(rows for _, rows, _ in lines) == ["1", "1", "1", "3"]
    assert any(why.endswith("(Unsure)") and which == "1" for why, _, which in lines)
    assert "76 people answered and could be placed by side. Another 6 rows" in say.who


def test_files_repeat_to_the_byte_and_hold_no_other_column_or_path(survey, tmp_path):
    source = tmp_path / "private-folder" / "survey.csv"
    source.parent.mkdir()
    mails = [f"secret{at}@example.org" for at in range(len(survey))]
    survey.assign(secret_header="secret cell", id=mails).to_csv(source, index=False)
    for folder in ("first", "second"):
        summarize(source, text="answer", side="stance", id="id").save(tmp_path / folder)
    for name in ("report.html", "summary.md", "summary.xlsx"):
        content = (tmp_path / "first" / name).read_bytes()
        assert content == (tmp_path / "second" / name).read_bytes()
        if name.endswith("xlsx"):
            book = zipfile.ZipFile(BytesIO(content))
            assert {part.date_time[0] for part in book.infolist()} == {1980}
            content = b"".join(map(book.read, book.namelist()))
        assert b"shops" in content
        assert not re.search(b"secret|private-folder|Suburbs", content)


@pytest.mark.parametrize(
    "typed",
    [
        "</script><svg onload=alert(1)> \"' {{ 7 }}",
        "=SUM(A1) | 2 * 3 _it_ `code` [link](x) ![picture](x) # \\ ~~gone~~",
        "<r><t>rich</t></r>",
        "1) first",
    ],
)
def test_users_text_stays_text(survey, keyed, typed):
    table = pd.DataFrame(
        {
            f"{typed} text": survey["answer"].str.replace(" ", f" {typed} ", n=1),
            f"{typed} side": survey["stance"].replace("Support", typed),
            f"{typed} by": survey["district"].replace("Centre", typed),
            "id": typed,
        }
    )
    summary = keyed(table, {typed: "shops"}, text="#1", side="#2", by="#3", question=typed)
    page, markdown = page_of(summary), markdown_of(summary)
    for shown in (page, markdown):
        assert not {"img", "svg", "r", "t", "em", "s"} & set(shown.tags)
        assert f"{typed} side" in shown.text
        assert all(quote.text in shown.text for quote in summary.sides[0].quotes)
    assert f"{typed}: 42 people" in markdown.text
    assert page.tags.count("script") == 1
    assert not {"a", "code", "script"} & set(markdown.tags)
    assert Page(render_frame(summary)).tags == ["iframe"]
    book = openpyxl.load_workbook(BytesIO(render_workbook(summary)))
    assert book["Sides"]["A2"].value == book["Rows"]["B2"].value == typed
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


def test_a_quote_is_tagged_with_its_own_language(awkward):
    arabic = Quote(88, "X-5", "Oppose", awkward.texts[87])
    pair = Pair((awkward.sides[0].quotes[0], arabic), 1, None)
    page = render_page(replace(awkward, pairs=[pair])).decode()
    assert f'lang="ar"><q>{arabic.text}' in page
    assert f'lang="">{arabic.text}' in page
    assert 'lang="en"><q>' in page


def test_a_large_table_is_sampled_and_the_outputs_say_so(survey, keyed, monkeypatch):
    table = pd.concat([survey] * 130, ignore_index=True)
    table["district"] = [f"Ward {at % 100}" for at in range(len(table))]
    summary = keyed(table)
    text = page_of(summary).text
    assert "room for 10,000 of the 10,140 answers" in text
    assert "largest 32 of 100" in text
    assert all(answer in text for answer in survey["answer"] if len(answer) > 20)
    monkeypatch.setattr(workbook, "MAX_ROWS", 4_000)
    assert "See rows.csv" in sheets_of(summary)["Rows"]["text"].item()


def test_the_page_stays_under_5_mb_when_everything_is_huge(summary):
    huge = '"語' * 30_000
    sides = []
    for side in summary.sides:
        point = replace(side.points[0], quote=replace(side.quotes[0], text=huge, id=huge))
        sides.append(replace(side, points=[point] * 1000, words=[huge] * 10))
    swollen = replace(
        summary,
        respondents=replace(summary.respondents, ids=[huge] * 82),
        texts=[huge] * 82,
        sides=sides,
        campaigns=[FormLetter(1, sides[0].quotes[0], 5, 0)] * 5000,
    )
    for result in (swollen, SurveyRecord([swollen] * 3)):
        page = render_page(result)
        assert 1_000_000 < len(page) < 5_000_000
        assert re.search(rb"Showing \d+ of 1,000 quotes", page)


def test_a_cell_past_excels_limit_is_cut_and_says_so(summary):
    long = replace(summary, texts=["So many cars " + "🚗" * 20_000, *summary.texts[1:]])
    cell = sheets_of(long)["Rows"]["answer"][0]
    assert cell.endswith("🚗 … [cut: too long for a cell]")
    assert 32_700 < len(cell.encode("utf-16-le")) // 2 <= 32_767


def test_frames_match_the_json_and_keep_their_columns_when_empty(summary):
    content = json.loads(render_json(summary))
    assert content["format"] == 2
    counts = [count for point in content["points"] for count in (point, *point["sides"])]
    assert to_frame(summary, "frame")["share"].tolist() == [count["share"] for count in counts]
    assert to_frame(summary, "common_ground")["row_1"].tolist() == [
        pair["quotes"][0]["row"] for pair in content["common_ground"]
    ]
    whole_sides = to_frame(summary, "subgroups").query("point.isna()")
    assert whole_sides["people"].sum() == to_frame(summary, "sides")["people"].sum() == 78
    assert list(to_frame(replace(summary, pairs=[]), "pairs")) == list(to_frame(summary, "pairs"))
    with pytest.raises(InputError, match="Choose from: frame, sides, points"):
        to_frame(summary, "quotes")
