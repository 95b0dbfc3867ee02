import numpy as np
import pytest

from features.language import get_language
from features.names import capitalised
from features.quotable import standing, without_marker, without_opener
from features.tokens import tokenize

ENGLISH = get_language("en")


def fitness(text, *, opens=False, language=ENGLISH):
    texts = [text] + ["Shops in the old town would lose most of their trade."] * 4
    return standing(texts, tokenize(texts, language), np.full(5, opens), language)[0]


@pytest.mark.parametrize(
    "text",
    [
        "This is why the council should drop the plan.",
        "Dear members of the city council and planning board",
        "Thank you for taking the time to read my comment.",
        "Q: Do you expect the shops in town to close?",
        "The three reasons for my objection are as follows:",
        "Yes, I agree.",
    ],
)
def test_some_sentences_never_stand_alone(text):
    assert fitness(text, opens=True) == 0


@pytest.mark.parametrize(
    "text", ["It would cut the fumes near the school.", "Because the buses are too slow for work."]
)
def test_an_opening_may_lean_on_the_question_but_not_on_another_sentence(text):
    assert (fitness(text, opens=True), fitness(text)) == (1, 0)


def test_a_phrase_with_no_main_clause_stands_less_well():
    phrase = "With the money from the parking fines"
    assert 0 < fitness(f"{phrase}.", opens=True) < fitness(f"{phrase}, fix roads.", opens=True) == 1


def test_cues_are_whole_words_of_the_texts_language():
    assert fitness("History shows that shops gain from people on foot.") == 1
    assert fitness("Deshalb lehne ich den Plan der Stadt ab.", language=get_language("de")) == 0
    turkish = "Dear bir plan olduğunu hiç kimse düşünmüyor."
    assert fitness(turkish, opens=True, language=get_language("tr")) == 1


def test_markers_go_but_numbers_stay():
    texts = ["A: Shops close.", "2) Shops close.", "• Shops close.", "2.5 million is a lot."]
    assert list(map(without_marker, texts)) == ["Shops close."] * 3 + texts[3:]


def test_names_are_capitalised_inside_sentences():
    capitals = capitalised(["Roads to Leeds are bad.", "Fix roads in Leeds's centre.", "FIX ROADS"])
    assert capitals == {"leeds": "Leeds"}


def test_a_short_answer_stands_alone_but_a_short_aside_does_not():
    assert (fitness("Too costly.", opens=True), fitness("Too costly.")) == (1, 0)


def test_a_label_loses_its_opener_unless_it_needs_it():
    texts = ["Yes, because it is late", "And buses are late", "Because of the cost", "So"]
    cut = [without_opener(text, ENGLISH) for text in texts]
    assert cut == ["it is late", "buses are late", "Because of the cost", "So"]
