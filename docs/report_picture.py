"""Redraws report.png from the example. Needs the dev extra, and chromium on the PATH."""

import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from dissoi import summarize

DOCS = Path(__file__).parent

summary = summarize(
    DOCS.parent / "examples" / "car_free_centre.csv",
    text="answer",
    side="stance",
    by="district",
    question="Should the town centre be closed to cars? Why?",
)
with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
    summary.save(folder)
    browser = driver.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    page = browser.new_page(viewport={"width": 1152, "height": 800})
    page.goto(Path(folder, "report.html").as_uri())
    # Down to the end of the first quotes.
    height = max(
        quotes.locator("li").first.evaluate("quote => quote.getBoundingClientRect().bottom")
        for quotes in page.locator(".points").all()
    )
    area = {"x": 0, "y": 0, "width": 1152, "height": height}
    page.screenshot(path=DOCS / "report.png", clip=area, full_page=True)
Image.open(DOCS / "report.png").convert("RGB").quantize(128).save(
    DOCS / "report.png", optimize=True
)
