import shutil
from base64 import b64decode

import pytest

from dissoi.writers.page import render_page

marionette = pytest.importorskip("marionette_driver.marionette", reason="needs marionette-driver")
OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs firefox on the PATH")
    folder = str(tmp_path_factory.mktemp("firefox"))
    client = marionette.Marionette(
        bin=program, headless=True, prefs=OFFLINE, workspace=folder, gecko_log=folder, port=0
    )
    client.start_session()
    yield client
    client.cleanup()


@pytest.fixture
def page(firefox, awkward, tmp_path):
    path = tmp_path / "report.html"
    path.write_bytes(render_page(awkward))
    firefox.navigate(path.as_uri())
    return firefox


def one(page, selector):
    return page.find_element("css selector", selector)


def texts(page, selector):
    return [element.text for element in page.find_elements("css selector", selector)]


@pytest.mark.parametrize(
    ("typed", "found"),
    [('"free speech"', ["Free speech"]), ("war", ["war"]), ("Strasse", ["Straße"])],
)
def test_search_marks_what_it_finds(page, typed, found):
    one(page, "[type=search]").send_keys(typed)
    assert texts(page, ".found") == found
    assert one(page, ".counts b").text == "1 answer"


def test_a_points_list_has_its_count_and_its_marks(page, awkward):
    one(page, '#chart [data-list="p3"]').click()
    assert one(page, ".filter").text == "Point: 3. Better buses"
    assert len(texts(page, ".shown mark")) == awkward.points[2].people


def test_print_has_the_closed_themes_and_the_list(page, awkward, pdf_pages):
    one(page, "[type=search]").send_keys("police")
    pdf = b64decode(page._send_message("WebDriver:Print", {}, key="value"))
    themes, _, answers = " ".join(pdf_pages(pdf)).partition("The answers")
    assert themes.count("Its words:") == len(texts(page, ".theme")) > 0
    assert all(words in answers for words in ("Search: police", "Free speech matters", "id X-2"))
