import shutil
from pathlib import Path

import pandas as pd
import pytest

from dissoi import summarize
from dissoi.writers.page import render_page

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
expect = playwright.expect
EXAMPLE = Path(__file__).parents[3] / "examples" / "car_free_centre.csv"
SURVEY = pd.read_csv(EXAMPLE, dtype=str, keep_default_na=False)
OPTIONS = {"text": "answer", "side": "stance", "id": "id", "by": "district"}
LISTED = ".answers li:visible"


@pytest.fixture(scope="module")
def summary():
    return summarize(SURVEY, **OPTIONS)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, and afterwards fails on any error, dialog or request for something else."""
    path, events, pages = tmp_path / "report.html", [], []

    def open_page(html, width=1280, scripts=True):
        path.write_bytes(html)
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
    assert events == [path.as_uri()]


def test_the_first_screen_has_each_sides_points_side_by_side(show, summary):
    page = show(render_page(summary, summary.corpus))
    left, right = (
        column.locator(".item").nth(2).bounding_box()
        for column in page.locator("#points .column").all()
    )
    assert left["x"] + left["width"] < right["x"]
    assert max(box["y"] + box["height"] for box in (left, right)) < 800


def test_without_scripts_a_quote_opens_by_keyboard_to_its_answer(show, summary):
    page = show(render_page(summary, summary.corpus), scripts=False)
    quote, point = page.locator(".quote").first, summary.sides[0].points[0]
    expect(page.locator("#search")).to_be_hidden()
    expect(quote.locator(".whole")).to_be_hidden()
    quote.locator("summary").press("Enter")
    assert quote.locator(".whole").inner_text() == SURVEY["answer"][point.quote.row - 1]
    assert quote.locator("mark").inner_text() == point.quote.text
    assert quote.locator(".others li:visible").count() == min(4, point.people - 1) > 0
    expect(page.locator("#themes svg").first).to_be_visible()
    page.get_by_text("Read the answers").press("Enter")
    expect(page.locator(LISTED)).to_have_count(78)


def test_search_finds_quotes_and_answers_until_it_is_cleared(show, summary):
    page = show(render_page(summary, summary.corpus))
    page.fill("#search", "CÉNTRE")
    expect(page.locator(LISTED)).to_have_count(sum("centre" in a for a in SURVEY["answer"]))
    quotes = page.locator(".item:visible").all_text_contents()
    assert quotes
    assert all("centre" in quote.lower() for quote in quotes)
    page.fill("#search", "(no such[ word")
    expect(page.locator("#status")).to_contain_text("0 of the 78")
    page.click("text=Clear")
    expect(page.locator("#points .item:visible")).to_have_count(len(summary.to_frame("points")))
    page.click("#further")
    expect(page.locator(LISTED)).to_have_count(78)


def test_filters_show_the_summarys_own_counts(show, summary):
    page = show(render_page(summary, summary.corpus))
    point, theme = summary.sides[0].points[0], summary.themes[0]
    page.locator(".quote summary").first.click()
    page.locator("[data-list]").first.click()
    expect(page.locator(LISTED)).to_have_count(point.people)

    page.select_option("#subgroup", label="Villages")
    for where, counted in ((".legend", summary.sides[0]), ("#points", point)):
        part = next(part for part in counted.subgroups if part.name == "Villages")
        expect(page.locator(f"{where} .people").first).to_have_text(f"{part.people} of {part.of}")
    page.select_option("#theme", str(theme.number))
    both = (summary.rows["theme"] == theme.number) & (SURVEY["district"] == "Villages")
    expect(page.locator(LISTED)).to_have_count(int(both.sum()))
    expect(page.locator("#themes .group:visible")).to_have_count(1)
    on_theme = (summary.to_frame("points")["theme"] == theme.number).sum()
    expect(page.locator("#points .item:visible")).to_have_count(int(on_theme))


def test_six_awkward_sides_fit_a_phone_and_run_nothing(show):
    markup = "</script><img src=x onerror=alert(1)>'\""
    names = [markup, "W" * 150, "نعم", "לא (בכלל)", "Yes", "No"]
    survey = SURVEY.assign(stance=(names * 14)[:82], district=(names[:4] * 21)[:82])
    survey["answer"] = "זו דעתי: " + survey["answer"].str.replace(" ", f" {markup} ", n=1)
    marked = summarize(survey, **OPTIONS, question=markup)
    page = show(render_page(marked, marked.corpus), width=360)
    page.select_option("#subgroup", label=markup)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("img").count() == 0
    assert sorted(page.locator(".legend .side").all_inner_texts()) == sorted(names)
    expect(page.locator(".said").first).to_have_css("direction", "rtl")


def test_print_opens_the_themes_and_drops_the_controls(show, summary):
    page = show(render_page(summary, summary.corpus))
    quote = page.locator("#themes .said").first
    assert not quote.evaluate("quote => quote.checkVisibility()")
    page.emulate_media(media="print")
    assert quote.evaluate("quote => quote.checkVisibility()")
    expect(page.locator("#search")).to_be_hidden()


def test_the_notebook_frame_searches_and_its_links_stay_inside(show, summary):
    page = show(b'<meta charset="utf-8">' + summary._repr_html_().encode())
    frame = page.frame_locator("iframe")
    frame.locator("#search").fill("potholes")
    frame.locator("#status a").click()
    expect(frame.locator(LISTED)).to_have_count(2)
