import shutil
import subprocess
from dataclasses import replace
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

from dissoi.results.sides import Discovery, Split
from dissoi.results.summary import SurveyRecord
from dissoi.writers.page import render_frame, render_page

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
expect = playwright.expect
LISTED, SEARCH, PHONE = ".shown li", "[type=search]", 360
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, and afterwards fails on any error, dialog or request for something else."""
    path, events, pages = tmp_path / "report.html", [], []

    def open_page(result, width=1280, scripts=True):
        path.write_bytes(result if isinstance(result, bytes) else render_page(result))
        page = browser.new_page(
            viewport={"width": width, "height": 800}, java_script_enabled=scripts, offline=True
        )
        pages.append(page)
        page.on("request", lambda request: events.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: events.append(str(what)))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert set(events) == {path.as_uri()}


def choose(page, menu, label):
    page.select_option(f'[data-name="{menu}"]', label=label)


def listed_rows(page):
    while page.locator(".further button").is_visible():
        page.click(".further button")
    return [int(text.split("row ")[1].split(",")[0]) for text in texts(page, f"{LISTED} small")]


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def rows_under(summary, point):
    return summary.point_rows.query(f"point == {point}")["row"].tolist()


def test_the_first_screen_has_the_question_the_finding_and_what_to_trust(show, summary):
    page = show(summary)
    expect(page.locator("h1")).to_have_text("Why do you say that?")
    for part in (".who", ".headlines", ".trust", "#chart .chart", "#chart .key"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".trust")).to_contain_text(f"{summary.unmatched.people} people")
    expect(page.locator(".trust")).to_contain_text("Not audited")
    marked = [s for point in summary.points for s in point.sides if s.higher_than]
    assert page.locator("#chart .higher").count() == len(marked) > 0


def test_bars_and_ranges_are_drawn_to_one_scale(show, summary):
    drawn = show(summary).eval_on_selector_all(
        "#chart .bar",
        """bars => bars.flatMap(bar => [["::before", "width"], ["::after", "left"], ["::after",
        "width"]].map(([part, length]) => parseFloat(getComputedStyle(bar, part)[length])))""",
    )
    counts = [count for point in summary.points for count in (point, *point.sides)]
    true = [x for c in counts for x in (c.share, c.interval[0], c.interval[1] - c.interval[0])]
    assert drawn == pytest.approx([length * drawn[0] / true[0] for length in true], abs=0.5)


def test_every_figure_of_the_chart_lists_as_many_answers(show, summary):
    page = show(summary)
    counts = [count for point in summary.points for count in (point, *point.sides)]
    counts += [summary.unmatched, *(side.unmatched for side in summary.sides)]
    for figure, count in zip(page.locator("#chart .figure").all(), counts, strict=True):
        figure.click()
        assert len(listed_rows(page)) == count.people


def test_a_theme_lists_its_answers(show, summary):
    page = show(summary)
    page.click("#themes .chart >> text=trade, shops")
    assert listed_rows(page) == summary.rows.query("theme == 1")["row"].tolist()


def test_a_search_counts_each_side_and_lists_its_matches_right_below(show, awkward):
    page = show(awkward)
    page.click("nav .to-search")
    page.fill(SEARCH, "shops")
    matching = awkward.rows[pd.Series(awkward.texts).str.contains(r"(?i)\bshops\b")]
    for side, count in matching["side"].value_counts().items():
        expect(page.locator(".counts")).to_contain_text(f"{side} {count}")
    expect(page.locator(LISTED).first).to_be_in_viewport()
    assert listed_rows(page) == matching["row"].tolist()
    assert {word.lower() for word in texts(page, ".found")} == {"shops"}


def test_clear_leaves_the_page_as_it_was(show, summary):
    page = show(summary)
    before = page.inner_text("main"), page.evaluate("document.body.scrollHeight")
    page.fill(SEARCH, "the")
    choose(page, "Side", "Oppose")
    page.click(".clear")
    assert (page.inner_text("main"), page.evaluate("document.body.scrollHeight")) == before


def test_search_takes_phrases_punctuation_rows_and_ids_and_matches_whole_words(show, awkward):
    page = show(awkward)
    expected = {
        '"free speech"': [85],
        "“free speech”": [85],
        "speech free": [84, 85],
        "police,": [85, 89],
        "row 84": [84],
        "x-3": [86],
        "id X-3": [86],
        "war": [83],
        "*ware": [23, 84],
        "speech polic*": [85],
        "Strasse": [86],
        "CAFE": [77, 86],
        "メンテナンス": [87],
        "مدينة": [88],
        "(no such[ word\\": [],
    }
    for typed, rows in expected.items():
        page.fill(SEARCH, typed)
        assert (typed, listed_rows(page)) == (typed, rows)
    page.fill(SEARCH, "strasse cafe")
    assert texts(page, ".found") == ["Straße", "Café"]


def test_a_docket_adds_up_and_lists_the_answers_that_are_no_form_letter(show, docket):
    page = show(docket)
    total = "19 sent one of 2 form letters, and 78 wrote only their own words."
    expect(page.locator(".who")).to_contain_text("97 people answered. Another 5 rows")
    expect(page.locator(".who")).to_contain_text(total)
    expect(page.locator("#chart thead")).to_contain_text("Without form letters 78 people")
    expect(page.locator("#comments")).to_contain_text("row 102, id D-101")
    page.click("text=Read the answers that are not form letters")
    assert len(listed_rows(page)) == 78
    page.click("text=sent by 12 people")
    assert listed_rows(page) == list(range(83, 95))
    assert all("sent form letter 1" in source for source in texts(page, f"{LISTED} small"))


def test_after_back_the_controls_and_the_list_agree(show, summary):
    page = show(summary)
    choose(page, "district", "Villages")
    rows = listed_rows(page)
    page.goto("about:blank")
    page.go_back()
    expect(page.locator('[data-name="district"] :checked')).to_have_text("Villages")
    expect(page.locator(".filter")).to_have_text("district: Villages")
    assert listed_rows(page) == rows


def test_a_subgroup_narrows_a_points_list(show, summary, survey):
    page = show(summary)
    page.click("#chart >> text=Cleaner air")
    choose(page, "district", "Centre")
    expect(page.locator(".filter")).to_have_text("Point: 2. Cleaner air · district: Centre")
    both = {row for row in rows_under(summary, 2) if survey["district"][row - 1] == "Centre"}
    listed = set(listed_rows(page))
    withheld = int(page.inner_text(".remarks").removeprefix("Up to ").split()[0])
    assert listed <= both
    assert len(both) - withheld <= len(listed) > 0
    assert set(
        page.eval_on_selector_all(".shown mark", "all => all.map(m => m.dataset.points)")
    ) == {"2"}


def test_no_combination_of_subgroups_and_side_lists_under_five_people(show, survey, keyed):
    ages = ["Young", "Middle", "Old", "Young", "Middle"] * 17
    page = show(keyed(survey.assign(age=ages[:82]), by=["district", "age"]))
    menus = [f'[data-name="{name}"]' for name in ("Side", "district", "age")]
    sizes = set()
    for labels in product(*(texts(page, f"{menu} option") for menu in menus)):
        for menu, label in zip(menus, labels, strict=True):
            page.select_option(menu, label=label)
        sizes |= {int(page.inner_text(".counts b").split()[0]), page.locator(LISTED).count()}
    assert len(sizes) > 5
    assert not sizes & {1, 2, 3, 4}


def test_a_subgroup_is_counted_in_full_though_some_of_it_is_withheld(show, survey, keyed):
    table = survey.assign(age=["Young", "Old"] * 41, job=list("aaabbbcc" * 11)[:82])
    summary = keyed(table, by=["age", "job"])
    page = show(summary)
    choose(page, "job", "a")
    people = next(part.of for part in summary.points[0].subgroups if part.name == "a")
    expect(page.locator(".counts b")).to_have_text(f"{people} answers")
    expect(page.locator(".remarks")).to_contain_text(f"{len(listed_rows(page))} of these {people}")


def test_on_a_phone_a_list_says_what_it_is_and_clear_stays_near(show, summary):
    page = show(summary, PHONE)
    page.click("#chart >> text=Better buses")
    for _ in range(2):
        for part in (".filter", ".counts", ".clear"):
            expect(page.locator(part)).to_be_in_viewport()
        page.locator(LISTED).last.scroll_into_view_if_needed()
    expect(page.locator(".filter")).to_have_text("Point: 3. Better buses")
    expect(page.locator(".counts b")).to_have_text(f"{summary.points[2].people} answers")


def test_a_list_that_is_shorter_than_its_count_says_so(show, survey, keyed):
    many = keyed(pd.concat([survey] * 20, ignore_index=True), by=None)
    page = show(render_page(many, most_bytes=150_000))
    page.click("#chart >> text=Cleaner air")
    held, people = len(listed_rows(page)), many.points[1].people
    assert 0 < held < people
    expect(page.locator(".counts b")).to_have_text(f"{people} answers")
    expect(page.locator(".remarks")).to_contain_text(f"lists {held} of these {people}")
    page.fill(SEARCH, "air")
    expect(page.locator(".remarks")).to_contain_text("that this page holds, of 1,560")


def test_a_long_answer_shows_its_counted_sentence_and_opens(show, awkward):
    page = show(awkward)
    choose(page, "Point", "3. Better buses")
    answer = page.locator(LISTED).last
    expect(answer.locator("mark")).to_have_text("In the end the buses are too slow.")
    shown = answer.locator("p").inner_text()
    assert shown.startswith("… Nothing much")
    assert shown.rstrip().endswith("can see. …")
    answer.get_by_text("Read the whole answer").click()
    assert answer.locator("p").inner_text() == awkward.texts[-1]


def test_a_quote_can_be_selected_and_opens_to_its_answer(show, summary):
    page = show(summary)
    quote = page.locator(".quote:has(details)").first
    quote.locator(".said").click(click_count=3)
    expect(quote.locator(".whole")).to_be_hidden()
    quote.locator("summary").click()
    assert quote.locator("mark").inner_text() == quote.locator("q").inner_text()
    quote.get_by_text("Read the whole answer").click()
    expect(page.locator(f"{LISTED} p")).to_have_text([quote.locator(".whole").inner_text()])
    expect(page.locator(LISTED)).to_be_in_viewport()


def test_print_has_the_list_with_its_filter_and_ids(show, awkward, pdf_pages):
    page = show(awkward)
    assert "Free speech matters" not in " ".join(pdf_pages(page.pdf())).partition("Subgroups")[2]
    page.fill(SEARCH, "police")
    expected = ("Search: police", "2 answers", "Free speech matters", "id X-2", "id X-6")
    whole = " ".join(pdf_pages(page.pdf()))
    assert all(words in whole for words in (*expected, "The points that people make"))
    page.evaluate("window.print = () => {}; null")
    page.click(".print")
    (alone,) = pdf_pages(page.pdf())
    assert all(words in alone for words in expected)
    assert "The points that people make" not in alone


def test_print_opens_the_themes_and_strands_no_heading(show, docket, pdf_pages):
    page = show(docket)
    quote = page.locator("#themes .said").first
    assert not quote.evaluate("quote => quote.checkVisibility()")
    page.emulate_media(media="print")
    assert quote.evaluate("quote => quote.checkVisibility()")
    ends = tuple(
        " ".join(text.split()) for text in texts(page, "h2, h3, .lead, .printed > summary")
    )
    for text in pdf_pages(page.pdf(format="A4"))[:-1]:
        assert len(text) > 700
        assert not text.rstrip("0123456789 ").endswith(ends)


def test_rival_splits_have_one_name_and_a_total(show, summary):
    splits = [Split(n, found, [0.5, 0.5], [["rival"], ["words"]]) for n, found in ((1, 0), (2, 5))]
    found = Discovery(0.9, True, "They recur.", 1, splits, attempts=16)
    page = show(replace(summary, discovery=found))
    page.click(".splits summary")
    text = page.inner_text(".splits")
    assert "Split 2: found in 5 of 16 attempts" in text
    assert not any(word in text.lower() for word in ("in 0", "division", "side", "group"))


def test_the_list_exports_its_rows_with_text_as_text(show, awkward):
    page = show(awkward)
    page.fill(SEARCH, "police")
    with page.expect_download() as download:
        page.click(".export")
    rows = pd.read_csv(download.value.path(), encoding="utf-8-sig")
    assert rows[["row", "id", "Side", "answer"]].to_numpy().tolist() == [
        [85, "X-2", "Support", awkward.texts[84]],
        [89, "X-6", "Support", f"'{awkward.texts[88]}"],
    ]


def test_the_chart_saves_as_svg_and_its_table_is_copied(show, summary):
    page = show(summary)
    with page.expect_download() as download:
        page.click("text=Save as SVG")
    picture = ElementTree.parse(download.value.path()).getroot()
    counts = [count for point in summary.points for count in (point, *point.sides)]
    widths = [float(bar.get("width")) for bar in picture.findall("{*}g/{*}rect")]
    assert widths == pytest.approx([c.share * widths[0] / counts[0].share for c in counts], abs=0.3)
    assert all(words in " ".join(picture.itertext()) for words in ("Cleaner air", "Not audited"))

    page.click("text=Copy the table")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.press("textarea", "ControlOrMeta+V")
    lines = page.input_value("textarea").splitlines()
    assert lines[:2] == ["\tEveryone\tSupport\tOppose", "People\t78\t42\t36"]
    assert lines[3].split("\t")[:2] == ["2. Cleaner air", f"{summary.points[1].share:.0%}"]
    assert "Not audited" in lines[-1]


def test_without_scripts_the_chart_the_quotes_and_the_answers_read(show, summary):
    page = show(summary, scripts=False)
    expect(page.locator(SEARCH)).to_be_hidden()
    expect(page.locator("#chart .bar").first).to_be_visible()
    page.locator(".quote summary").first.press("Enter")
    page.locator(".quote[open] a, .quote [open] a").click()
    expect(page.locator(".held li:target")).to_be_in_viewport()
    expect(page.locator(".held li:visible")).to_have_count(78)


def test_each_question_has_its_own_part_and_every_link_leads_somewhere(show, summary):
    page = show(SurveyRecord([summary, replace(summary, question="And what else?")]))
    expect(page.locator(".overview li")).to_have_count(2)
    page.click("#q2-chart >> text=Cleaner air")
    assert texts(page, ".filter") == ["All answers", "Point: 2. Cleaner air"]
    for link in set(page.eval_on_selector_all("nav a, header a", "all => all.map(a => a.hash)")):
        expect(page.locator(link)).to_be_visible()


def test_six_awkward_sides_fit_a_phone_and_run_nothing(show, survey, keyed):
    markup = "</script><img src=x onerror=alert(1)>'\""
    names = [markup, "W" * 150, "نعم", "לא (בכלל)", "Independent/Other", "No"]
    table = survey.assign(stance=(names * 14)[:82], district=(names[:2] * 41)[:82])
    table["answer"] = "זו דעתי: " + table["answer"].str.replace(" ", f" {markup} ", n=1)
    page = show(keyed(table, {markup: "shops", "W" * 150: "דעתי"}, question=markup), PHONE)
    choose(page, "district", markup)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE
    assert page.locator("img").count() == 0
    expect(page.locator(f"{LISTED} p").first).to_have_css("direction", "rtl")
    lines_of_each_word = """labels => labels.flatMap(label => [...label.childNodes])
        .filter(node => ["Independent/", "Other"].includes(node.data)).map(node => {
            const range = new Range(); range.selectNode(node); return range.getClientRects().length
        })"""
    assert max(page.eval_on_selector_all(".side bdi", lines_of_each_word)) == 1


def test_the_notebook_frame_searches_and_its_links_stay_inside(show, summary):
    page = show(b'<meta charset="utf-8">' + render_frame(summary).encode())
    frame = page.frame_locator("iframe")
    frame.locator("#chart >> text=Cleaner air").click()
    expect(frame.locator(LISTED)).to_have_count(summary.points[1].people)
    frame.locator(".clear").click()
    frame.locator(SEARCH).fill("potholes")
    expect(frame.locator(LISTED)).to_have_count(2)


@pytest.mark.parametrize("width", [1280, PHONE])
def test_axe_finds_no_serious_violation(show, awkward, docket, width):
    if not shutil.which("npm"):
        pytest.skip("needs npm, and `npm install -g axe-core`")
    modules = subprocess.run(["npm", "root", "-g"], capture_output=True, text=True).stdout.strip()
    if not (axe := Path(modules, "axe-core", "axe.min.js")).exists():
        pytest.skip("needs `npm install -g axe-core`")
    for result in (replace(awkward, encoder=None), SurveyRecord([docket, docket])):
        page = show(result, width)
        page.locator(SEARCH).first.fill("the")
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        page.evaluate(axe.read_text("utf-8"))
        report = page.evaluate("axe.run()")
        assert len(report["passes"]) > 20
        assert not [
            (one["id"], one["nodes"][0]["html"])
            for one in report["violations"]
            if one["impact"] in ("serious", "critical")
        ]
