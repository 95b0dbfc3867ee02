import gzip
import re

import numpy as np
import pandas as pd
import pytest

from dissoi.answers.corpus import build_corpus
from dissoi.answers.reading import read_responses
from dissoi.errors import InputError
from dissoi.parsing.feature_sets import (
    FEATURE_SETS,
    TUPLE_SETS,
    lexicon_identity,
    sentence_features,
)

TEXTS = ["Good idea. Cars kill.", "Trams help"]
FIRST = "Good/2/amod idea/0/root ./2/punct | Cars/2/nsubj kill/0/root ./2/punct"
SECOND = "Trams/2/nsubj help/0/root"
EXPECTED = [{"amod(idea, good)"}, {"nsubj(kill, car)"}, {"nsubj(help, tram)"}]


def conllu(documents):
    """Model-written parses: form/head/relation, with | between sentences."""
    lines = []
    for name, document in documents.items():
        lines.append(f"# newdoc id = {name}")
        for sentence in document.split(" | "):
            for number, word in enumerate(sentence.split(), 1):
                form, head, relation = word.rsplit("/", 2)
                lines.append(f"{number}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_")
            lines.append("")
    return "\n".join(lines) + "\n"


CLEAN = conllu({1: FIRST, 2: SECOND})


def corpus_of(texts, language="en"):
    return build_corpus(read_responses(pd.DataFrame({"text": texts}), text="text"), language)


@pytest.fixture
def by_sentence(tmp_path):
    def run(parses, texts=TEXTS, name="full-tuples", **options):
        path = tmp_path / "parses.conllu"
        path.write_bytes(parses if isinstance(parses, bytes) else parses.encode())
        found = sentence_features(corpus_of(texts), name, parses=path, **options)
        return [{found.names[at] for at in row.nonzero()[0]} for row in found.counts.toarray()]

    return run


@pytest.mark.parametrize("name", FEATURE_SETS)
def test_every_set_has_a_row_per_sentence(by_sentence, name):
    found = by_sentence(CLEAN, name=name)
    assert len(found) == 3
    assert all(found)


def test_unknown_set_lists_the_real_ones():
    with pytest.raises(InputError, match="words, words-nostop, ngrams, full-tuples"):
        sentence_features(corpus_of(TEXTS), "tupels")


@pytest.mark.parametrize(
    "parses",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r"),
        CLEAN.lower(),
        CLEAN.replace("\n\n", "\n\n\n# text = ...\n"),
        re.sub(r"newdoc.*", "newdoc", CLEAN),
        conllu({"b": SECOND, "extra": "More/0/root", "a": FIRST}),
        conllu({1: "Good/2/amod idea/0/root ./2/punct Cars/5/nsubj kill/0/root", 2: SECOND}),
    ],
)
def test_the_same_parses_saved_differently(by_sentence, parses):
    assert by_sentence(parses) == EXPECTED


def test_a_tuple_goes_to_the_sentence_of_its_dependent(by_sentence):
    joined = "Good/2/amod idea/0/root ./2/punct Cars/5/nsubj kill/2/parataxis"
    assert by_sentence(conllu({1: joined, 2: SECOND}))[:2] == [
        {"amod(idea, good)"},
        {"nsubj(kill, car)", "parataxis(idea, kill)"},
    ]


def test_rows_set_aside_and_copies_need_no_parse(by_sentence):
    texts = ["", TEXTS[0], "n/a", TEXTS[1], TEXTS[0]]
    assert by_sentence(conllu({2: FIRST, 4: SECOND}), texts) == EXPECTED


def test_markup_quotes_and_brackets_may_be_rewritten(by_sentence):
    texts = ["<p>Good&nbsp;idea.</p><p>Cars <b>kill</b>.</p>", "(“Trams help”)"]
    second = "-LRB-/4/punct ``/4/punct Trams/4/nsubj help/0/root ''/4/punct -RRB-/4/punct"
    assert by_sentence(conllu({1: FIRST, 2: second}), texts) == EXPECTED


def test_contact_details_in_a_parse_make_no_feature(by_sentence):
    texts = ["Ask ana@example.org today. Cars kill.\nThanks,\nAna Ruiz"]
    parsed = (
        "Ask/0/root ana@example.org/1/obj today/1/advmod ./1/punct | Cars/2/nsubj kill/0/root "
        "./2/punct | Thanks/0/root ,/1/punct Ana/4/compound Ruiz/1/vocative"
    )
    assert by_sentence(conllu({1: parsed}), texts) == [{"advmod(ask, todai)"}, EXPECTED[1]]


def test_multiword_tokens_and_empty_nodes(by_sentence):
    parses = conllu({1: "geh/0/root zu/4/case dem/4/det Markt/1/obl"}).replace(
        "2\tzu", "1.1\tdu" + "\t_" * 8 + "\n2-3\tzum" + "\t_" * 8 + "\n2\tzu"
    )
    assert by_sentence(parses, ["geh zum Markt"]) == [{"prep_zu(geh, markt)", "det(markt, dem)"}]


def test_min_count_drops_only_rare_tuples(by_sentence):
    assert by_sentence(CLEAN, name="split-tuples", min_count=2) == [set()] * 3
    texts, parses = ["Cars kill", "Cars help"], {1: "Cars/2/nsubj kill/0/root"}
    parses[2] = "Cars/2/nsubj help/0/root"
    found = by_sentence(conllu(parses), texts, "split-tuples", min_count=2)
    assert found == [{"nsubj(*, car)"}] * 2


@pytest.mark.parametrize(
    ("parses", "message"),
    [
        (CLEAN.replace("Trams", "Buses"), r"row 2 .*'tramshelp' where the parse has 'buseshelp'"),
        (conllu({2: SECOND}), "row 1 .*no parse of 'Good idea"),
        ("# newdoc\n", "row 1"),
        ("", "newdoc id"),
        (re.sub("#.*\n", "", CLEAN), "newdoc id"),
        (CLEAN.replace("\t", " "), "line 2 should have ten fields"),
        (CLEAN[:-9], "line 12 should have ten fields"),
        (CLEAN.replace("2\tamod", "9\tamod"), "line 2 .* as head"),
        (CLEAN.replace("2\tamod", "_\tamod"), "line 2 .* head's number"),
        (CLEAN.replace("2\tidea", "7\tidea"), "line 3 .* next word number"),
        (CLEAN.replace("2\tidea", "# newdoc\n2\tidea"), "inside a sentence"),
        (CLEAN.replace("2\thelp", "2-9\tx" + "\t_" * 8 + "\n2\thelp"), "range of words"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_parses_are_refused(by_sentence, parses, message):
    with pytest.raises(InputError, match=message):
        by_sentence(parses)


@pytest.mark.parametrize("name", ["missing.conllu", "folder", "broken.conllu.gz"])
def test_unreadable_parses_are_named(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "broken.conllu.gz").write_bytes(gzip.compress(CLEAN.encode())[:-20])
    with pytest.raises(InputError, match=name):
        sentence_features(corpus_of(TEXTS), "full-tuples", parses=tmp_path / name)


def test_default_polarity(by_sentence):
    found = by_sentence(CLEAN, name="full-tuples-neg-pol")
    assert found[:2] == [{"amod(idea, +)"}, {"nsubj(-, car)"}]
    with pytest.raises(InputError, match="lexicon is English"):
        sentence_features(corpus_of(TEXTS, "de"), "full-tuples-neg-pol")


def test_clues_match_by_word_class_and_lemma(by_sentence, tmp_path):
    clues = tmp_path / "clues.tff"
    clues.write_text(
        "type=weaksubj len=1 word1=good pos1=noun stemmed1=n priorpolarity=positive\n\n"
        "type=weaksubj len=1 word1=car pos1=noun stemmed1=y priorpolarity=negative\n"
        "type=weaksubj len=1 word1=tram pos1=anypos stemmed1=n priorpolarity=positive\n"
    )
    parses = CLEAN.replace("Cars\t_\t_\t_", "Cars\tcar\t_\tNNS").replace("Trams\t_", "Trams\ttram")
    found = by_sentence(parses, name="full-tuples-neg-pol", lexicon=clues)
    assert found == [EXPECTED[0], {"nsubj(kill, -)"}, EXPECTED[2]]

    identity = lexicon_identity("split-tuples-neg-pol", clues)
    assert identity != lexicon_identity("split-tuples-neg-pol")
    assert lexicon_identity("split-tuples-neg", clues) is None
    clues.write_text("\n".join(reversed(clues.read_text().upper().splitlines())))
    assert lexicon_identity("split-tuples-neg-pol", clues) == identity

    clues.write_text("good,1\n")
    with pytest.raises(InputError, match=r"Line 1 .* Subjectivity Clues"):
        lexicon_identity("split-tuples-neg-pol", clues)


@pytest.mark.parametrize("name", TUPLE_SETS)
def test_all_of_a_treebank_converts(shared_data, tmp_path, name):
    treebank = gzip.decompress((shared_data / "ud_ewt_dev.conllu.gz").read_bytes()).decode()
    treebank = re.sub(r"# newdoc.*\n", "", treebank).replace("# text = ", "# newdoc\n# text = ")
    texts = re.findall(r"^# text = (.*)", treebank, re.MULTILINE)
    assert len(texts) == 2001
    (tmp_path / "ewt.conllu").write_text(treebank, "utf-8")
    corpus = corpus_of(texts)
    lexicon = shared_data / "subjectivity_clues.tff"
    found = sentence_features(corpus, name, parses=tmp_path / "ewt.conllu", lexicon=lexicon)
    assert np.bincount(corpus.sentences.document, found.counts.sum(axis=1)).all()
    assert len(set(found.names)) == len(found.labels)
    assert not [name for name in found.names if name.startswith(("obl", "nmod", "flat", "punct"))]
