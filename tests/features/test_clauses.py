import pytest
from hypothesis import given
from hypothesis import strategies as st

from features.clauses import split_clauses
from features.language import get_language

ENGLISH = get_language("en")


@pytest.mark.parametrize(
    ("sentence", "clauses"),
    [
        ("Fares are high and buses are late.", ["Fares are high", "buses are late"]),
        ("taxes//war; jobs - schools", ["taxes", "war", "jobs", "schools"]),
        ("No, it costs 1,200.50 a year, in my opinion.", ["it costs 1,200.50 a year"]),
        ("Sandy, well-kept paths", ["Sandy", "well-kept paths"]),
        ("Parks&amp;ponds need <b>care</b>", ["Parks&amp;ponds need <b>care"]),
        ("I think so.", ["I think so."]),
    ],
)
def test_clauses(sentence, clauses):
    assert split_clauses([sentence], ENGLISH).texts == clauses


@given(st.lists(st.text(" \n,./-&;<>andbus木", max_size=20), max_size=4))
def test_every_sentence_has_clauses_at_their_offsets(sentences):
    found = split_clauses(sentences, ENGLISH)
    assert set(found.sentence.tolist()) == set(range(len(sentences)))
    spans = zip(found.sentence, found.start, found.end, strict=True)
    assert [sentences[at][start:end] for at, start, end in spans] == found.texts
