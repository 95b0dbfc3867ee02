from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from features.language import get_language, guess_language, language_mix
from features.letters import body_spans
from features.markup import bare, blank_layout, plain
from features.matrices import ngram_features, word_features
from features.sentences import split_bodies, split_sentences
from features.tokens import tokenize

ENGLISH = get_language("en")
PIECES = [
    "a",
    "Bills",
    "bill",
    ". ",
    "? ",
    " ",
    "\n",
    "\r\n",
    "<br/>",
    "<p>",
    "é",
    "😀",
    "好。",
    '"',
]
messy_texts = st.lists(st.lists(st.sampled_from([*PIECES, "- ", "n't"])).map("".join), max_size=5)


def sentences_of(text, language=ENGLISH):
    return split_sentences([text], language).cut_from([text])


def words_of(text, language=ENGLISH, **options):
    return tokenize([text], language).to_lists(**options)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The U.S. is big, e.g. Texas. Yes.", ["The U.S. is big, e.g. Texas.", "Yes."]),
        ("Fares are\r\ntoo high. Cut<br/>them.", ["Fares are\r\ntoo high.", "Cut<br/>them."]),
        ("Cut<br/>\nthem", ["Cut<br/>\nthem"]),
        ("First point\r\n\r\nSecond point", ["First point", "Second point"]),
        ("<p>First point</p><p>Second</p>", ["First point", "Second"]),
        ("Reasons:\n- cost\n- noise", ["Reasons:", "cost", "noise"]),
        ("1. Cleaner air\n2. Less noise", ["Cleaner air", "Less noise"]),
        ("NO MORE TAXES EVER", ["NO MORE TAXES EVER"]),
        ("票价太高。我们反对。", ["票价太高。", "我们反对。"]),
    ],
)
def test_sentences_are_verbatim(text, expected):
    assert sentences_of(text) == expected


@given(messy_texts)
def test_sentences_lose_nothing_but_layout(texts):
    for text in texts:
        kept = split_sentences([text], ENGLISH).cut_from([blank_layout(text)])
        assert "".join("".join(kept).split()) == "".join(blank_layout(text).split())


@pytest.mark.parametrize("negated", ["don't", "don’t", "DON'T", "dont", "do not", "don&#39;t"])
def test_every_spelling_of_a_negation_is_kept(negated):
    assert words_of(f"I {negated} support the bill", stop_words=False) == ["not", "support", "bill"]


def test_stop_words_spare_stance_and_subject():
    assert words_of("I am against the bill", stop_words=False) == ["against", "bill"]
    assert words_of("I support the bill", stop_words=False) == ["support", "bill"]


def test_words():
    assert words_of("The U.S. won't pay $1,000.50<br />for Bob's café") == (
        ["the", "u.s.", "will", "not", "pay", "1,000.50", "for", "bob", "café"]
    )
    assert words_of("Ponies help us", stem=True) == ["poni", "help", "us"]
    assert words_of("किराया बहुत") == ["किराया", "बहुत"]
    assert words_of("我不支持法案", get_language("zh")) == ["我", "不", "支持", "持法", "法案"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Die Preise sind zu hoch und das ist nicht gut", "de"),
        ("Τα εισιτήρια είναι πολύ ακριβά για την πόλη", "el"),
        ("Я думаю, что это очень дорого", "ru"),
        ("我觉得票价太高了", "zh"),
        ("Fares are a problem in the city", "en"),
        ("Biljetterna är alldeles för dyra för oss", "sv"),
        ("Bilety są dla nas za drogie", "pl"),
        ("Det er meget dyrt at køre med bussen, og jeg har ikke råd til det", "da"),
        ("12345", "en"),
        ("No parking. No buses. Cost", "en"),
    ],
)
def test_language_is_guessed(text, code):
    assert guess_language([text]).code == code


def test_language_names():
    assert get_language("German") == get_language("de_AT") == get_language("DE")
    assert words_of("Häuser Haus", get_language("de"), stem=True) == ["haus", "haus"]
    with pytest.raises(ValueError, match=r"Unknown language 'xx'.* de, el"):
        get_language("xx")


@given(messy_texts)
def test_ngram_counts_equal_plain_counting(texts):
    tokens = tokenize(texts, ENGLISH)
    features = ngram_features(tokens)
    for stems, row in zip(tokens.to_lists(stem=True), features.counts.toarray(), strict=True):
        found = {name: count for name, count in zip(features.names, row, strict=True) if count}
        assert found == Counter([*stems, *map(" ".join, pairwise(stems))])


def test_labels_are_the_usual_spelling_and_rare_bigrams_go():
    tokens = tokenize(["high fare", "high fares", "high fares rose"], ENGLISH)
    features = ngram_features(tokens, min_count=2)
    assert features.names == ["high", "fare", "rose", "high fare"]
    assert features.labels == ["high", "fares", "rose", "high fares"]


def test_counts_align_to_another_vocabulary():
    features = word_features(tokenize(["bus bus tram"], ENGLISH))
    assert features.aligned_to(["ferry", "tram", "bu"]).toarray().tolist() == [[0, 1, 2]]


def test_plain_text_keeps_comparisons():
    assert plain("a <b>big</b>\n&amp; x < y and y > z") == "a big & x < y and y > z"


def test_an_ampersand_without_a_semicolon_is_text():
    assert plain("?page=1&section=2") == "?page=1&section=2"
    assert words_of("R&D&notes") == ["r", "d", "notes"]


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("en", ["I agree with Cllr. Jones.", "It takes (approx. 20 minutes).", "Back Prop. 12."]),
        ("fr", ["M. Dupont a raison.", "Je crois Mme. Martin.", "Le tram est cher."]),
        ("en", ["It is a good prop.", "We need it."]),
    ],
)
def test_abbreviations_do_not_cut_a_sentence(code, sentences):
    texts = [" ".join(sentences)]
    assert split_sentences(texts, get_language(code)).cut_from(texts) == sentences


@pytest.mark.parametrize(
    ("before", "body", "after"),
    [
        ("Dear Mr. Smith,\n", "Fares are too high.", "\nYours sincerely,\nAnn Lee\n4 Elm St."),
        ("  \n<p>Hello,</p><p>", "Fares are too high.", "</p><p>Thanks,<br/>Ann</p>"),
        ("To the Council:\n\n", "Paris, Rome and Oslo did it.", " Thank you."),
        ("Dear Mayor, ", "Paris, Rome and Oslo did it.", ""),
        ("Sehr geehrte Damen und Herren,\n", "das ist zu teuer.", "\nViele Grüße\nÄnne Groß"),
        ("", "To Americans, freedom matters.", ""),
        ("", "Cher, lent et inutile.", ""),
        ("", "Cheap, the best, easy to use", ""),
        ("", "It works. Thanks. Buses are late.", ""),
        ("", "It works. Thanks, but no", ""),
        ("", "Bad idea. Too Expensive", ""),
        ("", "It works. Thanks, buses run late", ""),
        ("", "It works.", "\nRegards,\nAnn Lee\nretired teacher"),
        ("", "Dear Sir,", ""),
    ],
)
def test_only_plain_greetings_and_signatures_are_left_out(before, body, after):
    texts = ["First.", before + body + after, " ", "Hi there,\nLast."]
    found = split_bodies(texts, get_language("en"))
    assert " ".join(found.cut_from(texts)) == f"First. {body} Last."


_LETTER_PARTS = (
    "Dear Sir,|Hello|Thanks,|Sincerely|Ann Lee|No. 4| Fares rose. |好。|😀"
    "| |\n|\r\n|<br/>|<p>|\x1f|\xa0|—|’"
).split("|")


@given(st.lists(st.lists(st.sampled_from(_LETTER_PARTS), max_size=9).map("".join), max_size=4))
def test_a_body_keeps_what_is_said_whatever_is_beside_it(texts):
    spans = body_spans(texts).tolist()
    assert spans == [body_spans([text])[0].tolist() for text in texts]
    assert all(0 <= a <= b <= len(text) for text, (a, b) in zip(texts, spans, strict=True))
    english = get_language("en")
    found, whole = split_bodies(texts, english), split_sentences(texts, english)
    assert set(found.document) == set(whole.document)
    said = "".join(found.cut_from(texts))
    assert said.count("Fares rose.") == "|".join(texts).count("Fares rose.")


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<h2>Cost</h2><blockquote cite=x>Too dear</blockquote>", "Cost Too dear"),
        ("<table><tr><td>Bus</td><td>Tram</td></tr></table>", "Bus Tram"),
        ('<!-- note --><style>p {top: 0}</style><A HREF="a>b">Link</A>', "Link"),
        ("<Ana> says a <b and c> d <![ <3", "<Ana> says a <b and c> d <![ <3"),
    ],
)
def test_markup_is_not_text(markup, shown):
    assert plain(markup) == shown
    assert words_of(markup) == words_of(shown)
    assert len(blank_layout(markup)) == len(markup)


def test_a_note_of_removal_is_shown_but_not_read():
    text = "Ask [e-mail removed] today"
    assert (plain(text), bare(text), words_of(text)) == (text, "Ask today", ["ask", "today"])


def test_a_mix_is_told_from_a_stray_phrase():
    english = ["The fares are far too high for most families."] * 6
    spanish = ["Las tarifas son demasiado altas para las familias."] * 2
    assert language_mix(english + spanish) == {"en": 0.75, "es": 0.25}
    assert language_mix([*english, "déjà vu"]) == {"en": 1.0}


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("pl", "bilety biletów"),
        ("cs", "město města"),
        ("et", "raamatud raamatute"),
        ("fa", "کتاب کتابها"),
    ],
)
def test_forms_of_a_word_share_a_stem(code, forms):
    assert len(set(get_language(code).stem(forms.split()))) == 1
