"""How soon the largest pages are written and opened, and how soon a search answers.

Needs Playwright, and chromium on the PATH: python -m benchmarks.report
"""

import shutil
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks.common import DATA, best_seconds, bitterlemons, print_table
from dissoi import summarize
from dissoi.writers.page import render_page

SEARCHES = ("e", "the", "peace process", '"the united states"', "*ing", "zebra", "row 500", "")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# From the keystroke until the new list is laid out.
_SEARCH = """typed => {
    const box = document.querySelector("[type=search]"), start = performance.now();
    box.value = typed;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    document.body.offsetHeight;
    return performance.now() - start;
}"""


def largest_summaries():
    options = {"text": "text", "embeddings": "none", "themes": 0}
    short = pd.read_csv(DATA / "anes2008.csv.gz")
    yield "Short answers", summarize(pd.concat([short] * 2), side="topic", **options)
    yield "Editorials", summarize(pd.concat([bitterlemons()] * 2), side="label", **options)


def measure(browser, path, name, summary):
    path.write_bytes(render_page(summary))
    page = browser.new_page(offline=True)
    page.goto(path.as_uri())
    times = [page.evaluate(_SEARCH, typed) for typed in SEARCHES]
    return {
        "Page": name,
        "Answers held": page.locator(".held li").count(),
        "MB": path.stat().st_size / 1e6,
        "Writing, s": best_seconds(partial(render_page, summary), 1),
        "Opening, ms": round(
            page.evaluate("performance.getEntriesByType('navigation')[0].duration")
        ),
        "Slowest search, ms": round(max(times)),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        report = Path(folder, "report.html")
        lines = [measure(chromium, report, *named) for named in largest_summaries()]
    print_table("The report", lines, digits=2)
