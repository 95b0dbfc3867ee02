"""Public comments: greetings, signatures and large campaigns, from the table to the summary."""

import pandas as pd
import pytest

from dissoi import fit, suggest, summarize

ARGUMENT = "The quarry would destroy ancient woodland and send lorries past the primary school."
BODY = f"I am a voter here. {ARGUMENT} Please refuse this application."
OPINIONS = {
    "Object": [
        "Bats and dormice live in that woodland.",
        "Dust from blasting will make my asthma worse.",
        "Tourists come here for the quiet landscape.",
        "House prices in the village will collapse.",
        "The planning officer never visited the site.",
    ],
    "Support": [
        "Young people leave because there are no jobs.",
        "Modern dust suppression works very well.",
        "We need aggregate to build affordable homes.",
        "The operator has been a good neighbour for years.",
    ],
}


@pytest.fixture(scope="module")
def comments():
    own = [
        (side, f"Dear Planning Officer,\n{first} {second}\nYours faithfully,\nA. Resident")
        for side, sentences in OPINIONS.items()
        for first in sentences
        for second in sentences
        if first != second
    ]
    letters = [
        ("Object", f"Dear Sir,\n\n{BODY}\n\nRegards,\n{at} Mill Lane") for at in range(1, 101)
    ]
    return pd.DataFrame(own + letters, columns=["side", "text"])


@pytest.fixture(scope="module")
def summary(comments):
    return summarize(comments, text="text", side="side", quotes=9)


def test_a_campaign_is_counted_under_its_own_argument(summary):
    first = summary.sides[0].points[0]
    assert (first.quote.text, first.people) == (ARGUMENT, 100)


def test_a_campaign_is_shown_without_its_senders_address(summary):
    assert [letter.quote.text for letter in summary.campaigns] == [BODY]


def test_greetings_and_signatures_are_neither_quoted_nor_matched(summary):
    matched = summary.point_rows.dropna(subset="start").itertuples()
    said = {summary.texts[row.row - 1][row.start : row.end] for row in matched}
    assert len(said) > 5
    arguments = " ".join([BODY, *OPINIONS["Object"], *OPINIONS["Support"]])
    assert all(words in arguments for words in said)


def test_an_unlabelled_campaign_is_suggested_first_and_its_estimate_is_flagged(comments):
    partly = comments.assign(side=comments["side"].where(comments.index < 28, ""))
    assert suggest(partly, text="text", side="side", rows=3).suggested["row"][0] == 33
    verdict = fit(partly, text="text", side="side", infer=True).inference.verdict
    assert "100 people sent the text of row 33" in verdict


def test_a_splits_shares_count_people(comments):
    found = summarize(comments, text="text", themes=0)
    shares = [side.share for side in found.sides]
    assert found.discovery.splits[0].shares == pytest.approx(shares, abs=0.02)
    assert shares[0] > 0.75


def test_only_the_papers_model_reads_greetings(comments):
    def words(**options):
        return fit(comments, text="text", sweeps=2, restarts=1, **options).model.sides.labels

    assert "dear" in words(paper=True)
    assert "dear" not in words()
