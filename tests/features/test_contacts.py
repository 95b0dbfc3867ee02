"""The names and details here are invented."""

import pyarrow as pa
import pytest

from features.letters import body_spans, without_contacts

SAID = "The depot site floods every winter."


def masked(*texts):
    return without_contacts(pa.array(texts, pa.large_string())).to_pylist()


DETAILS = {
    "e-mail": """ana.ruiz+tram@mail.example.org|ANA@EXAMPLE.ORG|ana [at] example [dot] org|ana@gmail
    |ana at example dot org|änne@bücher.example|ana&#64;example.org|ana @ example.org""",
    "phone": """555-0142|(202) 555-0142|202.555.0142|202 555 0142|1-800-555-0142|2025550142
    |+1 202 555 0142|+44 (0)20 7946 0958|07700 900123|020 7946 0958|01632 960123|0228/1234567
    |+49 30 901820|06 39 98 12 34|06.39.98.12.34|612 34 56 78|(02) 5550 1234|+12025550142
    |202–555–0142|0044 7700 900123|13800138001""",
    "address": """12 Invented Lane|221B Quill Street, Ashby AB1 2DE|4 N. Elm St|12 MILL LANE
    |1600 West 5th Avenue NW, Apt 4, Ashby, OR 97000|Flat 2, 19 High Street|P.O. Box 77
    |7 Maple Close|12 mill lane|Lindenstraße 12, 53111 Bonn|Kölner Straße 4a|12 rue de la Paix
    |Calle Mayor 5|Kerkstraat 9|AB1 2DE""",
}


@pytest.mark.parametrize(
    ("kind", "detail"),
    [(kind, detail.strip()) for kind, details in DETAILS.items() for detail in details.split("|")],
)
@pytest.mark.parametrize("sentence", ["I am at {} most days.", "I am at {}.", "Ask me (at {})"])
def test_a_detail_gives_way_to_a_note(kind, detail, sentence):
    assert masked(sentence.format(detail)) == [sentence.format(f"[{kind} removed]")]


@pytest.mark.parametrize(
    "fact",
    """on 12/03/2024|on 2024-03-12|on 01.02.2024|on 03-12-2024 10:30|in 2019-2023|in 2019 2020 2021
    |$1,250,000|£2500000|1 250 000 euros|1.250.000|2500000|12345678.90|EPA-HQ-OAR-2021-0317
    |Docket No. 2021-0317|docket 202-555-0142|23/01234/FUL|RIN 2060-AV16|FR Doc. 2023-12345
    |40 CFR 60.5397|86 FR 63110|case 1:21-cv-01234|500-1000 homes|08.00-18.00|a 4 lane road
    |a 10 Minute Drive|3 cars on the road|Mill Lane|Route 66|the A40|@council|20 mph High Street
    |the 2024 High Street plan|3 new bus lane|FDA-2019-N-1482-0001|$202 555 014|COVID-19|PM2.5
    |in 2019 Main Street flooded|5 @ 3.50""".split("|"),
)
def test_dates_sums_and_references_stay(fact):
    text = f"It is {fact.strip()} as they say."
    assert masked(text) == [text]


def test_numbers_that_run_together_are_told_apart():
    assert masked("Try 202-555-0142 202-555-0143 today") == [
        "Try [phone removed] [phone removed] today"
    ]


@pytest.mark.parametrize(
    "signature",
    [
        " Sincerely, Ana Ruiz",
        " Sincerely Ana Ruiz",
        " Sincerely, ana ruiz",
        "\n\nKind regards,\nDr. J. R. Okafor\n12 Mill Lane, Eastfield EF1 2AB\njo@example.org",
        "\nSincerely,\nAna Love\n7 Maple Close, Apt No. 3\nGrants Pass, OR\nana.love@example.org",
        "\nYours faithfully,\nAna Ruiz\nRetired teacher and mother of three",
        "\nAna Ruiz\nana@example.org\n555-0102",
        "\nAna Ruiz\nHead of the science department\nTel: 555-0102",
        " Ana Ruiz, 12 Mill Lane, Eastfield.",
        "\nANA LOVE 19 HIGH STREET LEEDS",
        " Thank you for your time and consideration. Ana",
        "<br/>Thanks,<br/>Ana Ruiz",
        "\nMit freundlichen Grüßen\nÄnne Groß",
        " С уважением, Иван Петров",
        "\nAna Ruiz",
        " - Ana Ruiz",
        "\nAna Ruiz\nAshby, OR 97000",
    ],
)
def test_a_signature_block_goes_whole(signature):
    [text] = masked(SAID + signature)
    assert text.removeprefix(SAID).replace("<br/>", "").strip(" \n-") == "[signature removed]"


@pytest.mark.parametrize(
    "verdict",
    ["Terrible Idea", "Great Idea", "Total waste of money", "Vote No", "Option B", "Too Expensive"],
)
@pytest.mark.parametrize("rest", ["", "\nAna Ruiz\nana@example.org", "\nThanks,\nAna"])
def test_a_verdict_is_no_signature(verdict, rest):
    note = "\n[signature removed]" if rest else ""
    assert masked(f"{SAID}\n{verdict}{rest}") == [f"{SAID}\n{verdict}{note}"]


@pytest.mark.parametrize(
    "text",
    [
        "Respectfully, the plan is flawed.",
        "It works. Thanks, but no",
        "Thank you, Mayor Ito, for the new bridge.",
        "Paris, Rome, Oslo",
        "Best Buy",
        "It is slow. Sincerely hope it improves",
    ],
)
def test_prose_that_looks_a_little_like_one_stays(text):
    assert masked(text) == [text]


def test_a_last_line_of_words_that_others_use_is_no_name():
    texts = [f"{SAID}\nLight Rail", "I would like light rail."]
    assert masked(*texts) == texts


def test_a_closing_in_other_words_gives_the_name_away():
    closed = f"{SAID}\nIn opposition,\n"
    assert masked(f"{closed}Ana Ruiz\nOakland, CA") == [f"{closed}[signature removed]"]


def test_what_follows_a_signature_stays():
    postscript = "\n\nP.S. My shop lost half its trade in May."
    assert masked(f"{SAID}\nYours,\nAna Ruiz{postscript}") == [
        f"{SAID}\n[signature removed]{postscript}"
    ]


def test_a_brief_answer_beside_contact_details_is_kept():
    assert masked("Parking. ana@example.org", "Ana Ruiz\nFix the potholes\n555-0142") == [
        "Parking. [e-mail removed]",
        "[signature removed]\nFix the potholes\n[phone removed]",
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{SAID}\n{slogan}"
            for slogan in ["Fix Main Street", "THINK AGAIN", "Rural Jobs", "Sham Consultation"]
        ),
        "Thanks, more buses",
        "Thank you.\nCheaper Fares",
        "Best\nCustomer Service",
        "10 Downing Street should pay.",
        "Option 2 Green Way is best.",
        "The 42 High Street bus is late.",
        "It is dark. 3 broken street lights at least.",
        "Open 0900-1730",
        "I was @ home.Then it rained",
    ],
)
def test_slogans_and_numbered_things_stay(text):
    assert masked(text) == [text]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Try ana at gmail.com", "Try [e-mail removed]"),
        ("Noisy ana@example.org", "Noisy [e-mail removed]"),
        ("i live at 12 maple close and hate it", "i live at [address removed] and hate it"),
        ("My address is 9 Canal Wharf", "My address is [address removed]"),
        ("No.\nAna Hope", "No.\n[signature removed]"),
        ("No.\nAna Ruiz\nGrants Pass, OR", "No.\n[signature removed]"),
        ("No.\nDr. Ana Ruiz, PhD", "No.\n[signature removed]"),
        ("No.\nYours,\nAna Ruiz\nPS bins overflow", "No.\n[signature removed]\nPS bins overflow"),
    ],
)
def test_no_more_and_no_less_than_the_detail_goes(text, left):
    assert masked(text) == [left]


def test_a_remark_on_confidentiality_is_no_footer():
    text = f"{SAID}\nThis message should not be confidential. Publish it."
    assert body_spans([text]).tolist() == [[0, len(text)]]


def test_a_greeting_that_runs_into_a_clause_takes_none_of_it():
    texts = ["Dear council the buses are late, fix them", "Dear Members of the Board, fix them"]
    assert body_spans(texts)[:, 0].tolist() == [0, texts[1].index("fix")]
