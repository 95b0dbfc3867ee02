"""The values of `--features`: from a corpus to counts per sentence."""

from pathlib import Path

from dissoi.answers.corpus import Corpus
from dissoi.errors import InputError
from dissoi.parsing.alignment import align
from dissoi.parsing.conllu import Parses, parse_conllu
from dissoi.parsing.files import read_text
from dissoi.parsing.lexicons import lexicon_digest, load_lexicon
from dissoi.parsing.stanza_parser import parse_texts
from dissoi.progress import Progress, silent
from features.dependency.counting import Recipe, tuple_features
from features.matrices import Features, ngram_features, word_features

WORD_SETS = ("words", "words-nostop", "ngrams")
_VARIANTS = {
    "": Recipe(),
    "-neg": Recipe(negation=True),
    "-neg-pol": Recipe(negation=True, polarity=True),
    "-gen": Recipe(general=True),
}
TUPLE_SETS = {
    f"{shape}-tuples{suffix}": recipe._replace(split=shape == "split")
    for shape in ("full", "split")
    for suffix, recipe in _VARIANTS.items()
}
FEATURE_SETS = (*WORD_SETS, *TUPLE_SETS)


def check_feature_set(name: str | None) -> None:
    if name not in (None, *FEATURE_SETS):
        raise InputError(f"Unknown feature set {name!r}. Use one of: {', '.join(FEATURE_SETS)}.")


def sentence_features(
    corpus: Corpus,
    name: str,
    *,
    parses: str | Path | None = None,
    lexicon: str | Path | None = None,
    min_count: int = 1,
    progress: Progress = silent,
) -> Features:
    """One row per sentence of the corpus. Features rarer than `min_count` may be left out.

    Tuple sets read the CoNLL-U file `parses`, or else parse with Stanza. Those with polarity
    read the Subjectivity Clues file `lexicon`, or else VADER's English lexicon.
    """
    check_feature_set(name)
    if name == "ngrams":
        return ngram_features(corpus.tokens, min_count=min_count)
    if name in WORD_SETS:
        return word_features(corpus.tokens, stop_words=name == "words")
    recipe, language = TUPLE_SETS[name], corpus.language
    if recipe.polarity and lexicon is None and language.code != "en":
        raise InputError(
            f"The default polarity lexicon is English, and this text is {language.code!r}. "
            "Give --lexicon, or choose a feature set without -pol."
        )
    signs = load_lexicon(lexicon) if recipe.polarity else None
    trees, sentence_of_word = align(corpus, _parses_of(corpus, parses, progress))
    n_sentences = len(corpus.sentences.document)
    return tuple_features(
        trees, sentence_of_word, n_sentences, language, recipe, signs, min_count=min_count
    )


def lexicon_identity(name: str, lexicon: str | Path | None = None) -> str | None:
    """What a saved model keeps to recognise its lexicon; None for a set that uses none."""
    uses_one = name in TUPLE_SETS and TUPLE_SETS[name].polarity
    return lexicon_digest(lexicon) if uses_one else None


def _parses_of(corpus: Corpus, path: str | Path | None, progress: Progress) -> Parses:
    if path is not None:
        return parse_conllu(read_text(path), str(path))
    texts = corpus.responses.typed.take(corpus.rows).to_pylist()
    documents = parse_texts(texts, corpus.language, progress)
    return parse_conllu("# newdoc\n" + "# newdoc\n".join(documents), "Stanza's output")
