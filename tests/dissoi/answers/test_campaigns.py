"""Families of form letters, as the corpus holds them."""

import numpy as np
import pandas as pd
import pytest

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses

LETTER = (
    "I am writing to support the plan to close the centre to cars. It would improve how my family "
    "shops, works and gets to school in {}. The council should act before the winter, and it "
    "should not wait for another study."
)
TOWNS = ["Ashby", "Brook", "Carrow", "Dunmere", "Elmley", "Farley"]
COPIES = [LETTER.format(town) for town in TOWNS]
OWN = "My son has asthma and spent nine nights on a hospital ward."


def corpus_of(texts, sides=None, **options):
    table = pd.DataFrame({"text": texts, "side": sides})
    return build_corpus(read_responses(table, text="text", side=sides and "side"), "en", **options)


def said(corpus, sentences):
    return [corpus.text_of(sentence) for sentence in np.flatnonzero(sentences)]


def test_edited_copies_are_one_document_and_many_people():
    signed = [f"Dear Mayor,\n{COPIES[0]}\nSincerely,\nAna Ruiz", COPIES[1].upper()]
    corpus = corpus_of(["Too dear.", *COPIES, *signed])
    assert corpus.people().tolist() == [1, 8]
    assert corpus.campaign_of_row.tolist() == [0] + [1] * 8
    [campaign] = corpus.campaigns
    assert (campaign.text.lower() in map(str.lower, COPIES), campaign.with_own_words) == (True, 0)


@pytest.mark.parametrize("template", ["{own} {letter}", "{letter}\n\n{own}"])
@pytest.mark.parametrize("own", [OWN, "Great Idea", "Trees too, please."])
def test_added_words_are_the_senders_own_and_the_letter_keeps_one_voice(template, own):
    own = own if template.endswith("{own}") else own.rstrip(".") + "."
    corpus = corpus_of([template.format(own=own, letter=COPIES[0]), *COPIES])
    assert corpus.people().tolist() == [1, 6]
    assert corpus.campaign_of_row.all()
    assert said(corpus, ~corpus.is_letter) == [own]
    assert (corpus.is_echo.sum(), (~corpus.is_echo).sum()) == (3, 4)
    assert corpus.campaigns[0].with_own_words == 1


def test_a_letter_that_everyone_adds_to_is_quoted_without_their_words():
    endings = [OWN, "Our bakery gets its flour at dawn.", "Bats roost under that old bridge."]
    corpus = corpus_of([f"{COPIES[0]} {ending}" for ending in endings])
    assert corpus.campaigns[0].text == COPIES[0]
    assert (~corpus.is_echo).sum() == 3 + len(endings)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("to support", "to oppose"),
        ("I am writing to support", "I do not support"),
        ("I am writing to support", "I'm dead against"),
        ("should act", "should not act"),
        ("should act", "shouldn't act"),
        ("should not wait", "should wait"),
        ("improve", "ruin"),
        ("to close", "to open"),
        ("study.", "study.\nTerrible Idea"),
        ("study.", "study. Actually, I oppose all of this."),
    ],
)
def test_an_edit_that_reverses_the_letter_leaves_the_family(old, new):
    corpus = corpus_of([COPIES[0].replace(old, new), *COPIES])
    assert corpus.campaign_of_row.tolist() == [0] + [1] * 6
    assert not corpus.is_echo.any()


@pytest.mark.parametrize(
    ("old", "new"),
    [("support", "endorse"), ("to support", "to strongly support"), ("not", "never")],
)
def test_an_edit_that_keeps_the_stance_stays(old, new):
    assert corpus_of([*COPIES, COPIES[0].replace(old, new, 1)]).campaign_of_row.all()


def test_a_reversed_letter_that_several_send_is_a_campaign_of_its_own():
    against = [copy.replace("support", "oppose") for copy in COPIES[:4]]
    assert corpus_of(against + COPIES).campaign_of_row.tolist() == [2] * 4 + [1] * 6


def test_a_shortened_letter_is_not_counted_for_what_it_leaves_out():
    corpus = corpus_of([*COPIES, COPIES[0].rpartition(" The council")[0]])
    assert (corpus.people().tolist(), corpus.campaign_of_row.all()) == ([6, 1], True)


def test_labelling_a_copy_keeps_it_in_its_campaign_and_on_its_side():
    corpus = corpus_of([*COPIES, "Too dear."], ["Yes", "", "", "", "", "No", "No"])
    assert corpus.campaign_of_row.tolist() == [1] * 6 + [0]
    assert corpus.document_of_row.tolist() == [0, 1, 1, 1, 1, 2, 3]


def test_short_answers_and_shared_openings_make_no_campaign():
    opening = "We should close the centre of the town to cars because"
    reasons = ["the air is filthy", "children cannot cross safely", "buses crawl", "shops gain"]
    corpus = corpus_of(["Too dear"] * 9 + [f"{opening} {reason}." for reason in reasons])
    assert (corpus.people().tolist(), corpus.campaigns) == ([9, 1, 1, 1, 1], [])


def test_the_paper_and_a_saved_model_read_each_edited_copy():
    for options in ({"paper": True}, {"merge_edited": False}):
        corpus = corpus_of(COPIES + COPIES[:1], **options)
        assert (corpus.n_documents, corpus.campaign_of_row.all()) == (6, True)


@pytest.mark.parametrize("seed", range(3))
def test_families_survive_a_fifth_of_their_words_changing(seed):
    random = np.random.default_rng(seed)
    words = np.array([f"word{a}{b}" for a in "abcdefghijklmnopqrstuvwxyz" for b in "abcdefghijklm"])
    texts, truth = [" ".join(random.choice(words, 40)) for _ in range(100)], [0] * 100
    for number, senders in enumerate((200, 20, 5), 1):
        letter = random.choice(words, 60)
        for _ in range(senders):
            edited = letter.copy()
            edited[random.choice(60, 12, replace=False)] = random.choice(words, 12)
            texts.append(" ".join([*edited, *random.choice(words, random.choice([0, 40]))]))
        truth += [number] * senders
    assert corpus_of(texts).campaign_of_row.tolist() == truth
