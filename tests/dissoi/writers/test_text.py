import pytest
from hypothesis import given
from hypothesis import strategies as st

from dissoi.writers.text import in_context, percent, pieces, tidy


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("one<br/>two &amp; <b>three</b>", "one\ntwo & three"),
        ("a < b > c <unknown> R&D", "a < b > c <unknown> R&D"),
        ("see ?page=1&section=2&copy=3", "see ?page=1&section=2&copy=3"),
        ("- first\r\n- second", "- first\n- second"),
        ("bell\x07", "bell\\x07"),
        ("It is **not** fair, and *never* was.", "It is not fair, and never was."),
        ("**Cut off in the middle.", "Cut off in the middle."),
        ("f**k, sh** and 2 * 3 * 4", "f**k, sh** and 2 * 3 * 4"),
    ],
)
def test_tidying_drops_only_markup(typed, shown):
    assert tidy(typed) == shown


def test_rounding_keeps_a_few_people_in_sight():
    assert list(map(percent, [0, 0.001, 0.5, 0.999, 1])) == ["0%", "<1%", "50%", ">99%", "100%"]


@given(st.lists(st.sampled_from([" ", "\n", "<br>", " &amp; "]), min_size=2), st.data())
def test_marks_stay_on_their_words_through_tidying(gaps, data):
    text = "".join(f"w{at}x{gap}" for at, gap in enumerate(gaps))
    words = st.integers(0, len(gaps) - 1)
    runs = data.draw(st.lists(st.tuples(words, words).map(sorted), max_size=3))
    spans = [
        (text.index(f"w{first}x"), text.index(f"w{last}x") + len(f"w{last}x"), mark)
        for mark, (first, last) in enumerate(runs)
    ]
    parts = pieces(text, spans, 10_000)
    assert "".join(part.text for part in parts).split() == tidy(text, 10_000).split()
    for start, end, mark in spans:
        marked = "".join(part.text for part in parts if mark in part.marks)
        assert marked == tidy(text[start:end], 10_000)


def test_a_quote_deep_in_a_long_answer_is_shown_between_whole_words():
    long = "Some filler. " * 900 + "The needle is here. " + "More padding. " * 900
    before, own, after = in_context("The needle is here.", long, 30)
    assert (before, own, after) == (
        "…Some filler. Some filler. ",
        "The needle is here.",
        " More padding. More padding.…",
    )
