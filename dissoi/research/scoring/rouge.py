"""ROUGE of summaries against references."""

from collections.abc import Iterable, Sequence
from itertools import chain, count, pairwise

import numpy as np

from dissoi.answers.corpus import language_of
from dissoi.errors import InputError, blamed_on_input, import_extra
from dissoi.research.scoring.scores import Scores, as_texts, unmarked
from dissoi.signature import sign
from evaluation.rouge import (
    Metric,
    Texts,
    combine_references,
    overlaps,
    parse_metric,
    union_overlaps,
)
from features.language import Language
from features.sentences import split_sentences
from features.tokens import tokenize

_LSUM = Metric("Lsum", None)
_ONLY_ALPHANUMERIC = bytes(c if bytes([c]).isalnum() else ord(" ") for c in range(256))


def score_rouge(
    summaries: str | Iterable[str],
    references: str | Iterable[str | Iterable[str]],
    *,
    metrics: str | Iterable[str] = "1,2,L",
    stem: bool = False,
    drop_stop_words: bool = False,
    combine: str = "best",
    tokenizer: str = "unicode",
    language: str | None = None,
) -> Scores:
    """Precision, recall and F, named as in `rouge2_recall`: the means, and `rows` per summary.

    Give one summary with a reference or a list of them, or a list of summaries with such an entry
    for each. `combine` takes the "best" reference by F, or the counts "pooled" over all.
    `tokenizer="rouge-score"` reads text as that package does, which is a to z and digits only.
    """
    if tokenizer not in ("unicode", "rouge-score"):
        raise InputError(f"Unknown tokenizer {tokenizer!r}. Use unicode or rouge-score.")
    texts, pairs, n_references = _pair_up(summaries, references)
    if tokenizer == "unicode":
        texts = unmarked(texts)
    # From the references alone, so that every system is read by the same rules.
    known = [texts[at] for at in range(pairs[:, 1].max() + 1)]
    chosen = language_of(known, language or ("en" if tokenizer == "rouge-score" else None))
    read = _unicode_tokens if tokenizer == "unicode" else _rouge_score_tokens
    with blamed_on_input():
        names = metrics.split(",") if isinstance(metrics, str) else metrics
        wanted = list(dict.fromkeys(parse_metric(str(name)) for name in names))
        if not wanted:
            raise InputError("Name at least one ROUGE metric.")
        counts = {}
        if flat := [metric for metric in wanted if metric != _LSUM]:
            tokens = read(texts, chosen, stem, drop_stop_words)
            counts = dict(zip(flat, overlaps(tokens, pairs, flat), strict=True))
        if _LSUM in wanted:
            sentences, offsets = _sentences(texts, chosen, lines_only=tokenizer != "unicode")
            lists = read(sentences, chosen, stem, drop_stop_words).to_lists()
            counts[_LSUM] = union_overlaps([lists[a:b] for a, b in pairwise(offsets)], pairs)
        table = np.hstack([combine_references(counts[m], n_references, combine) for m in wanted])
    columns = [
        f"{metric.name}_{part}" for metric in wanted for part in ("precision", "recall", "f")
    ]
    fewest, most = n_references.min(), n_references.max()
    signature = sign(
        "rouge",
        tokenizer=tokenizer,
        language=chosen.code,
        stem=stem,
        stop_words="dropped" if drop_stop_words else "kept",
        references=most if fewest == most else f"{fewest}-{most}",
        combine=combine,
    )
    means = dict(zip(columns, table.mean(axis=0).tolist(), strict=True))
    notes = []
    # Without this, text that the tokenizer cannot read would pass for a bad summary.
    if n_empty := np.sum((counts[wanted[0]][:, 1:] == 0).any(axis=1)):
        notes.append(f"Pairs that score 0 as a text has no {wanted[0].name} units: {n_empty}.")
    return Scores(means, signature, dict(zip(columns, table.T, strict=True)), notes)


def _pair_up(
    summaries: str | Iterable[str], references: str | Iterable
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct texts, references first; (summary, reference) positions; references each."""
    if isinstance(summaries, str):
        references = [references]
    offered = as_texts(summaries, "summary")
    is_many = isinstance(references, Iterable) and not isinstance(references, str)
    entries = references if is_many else [references]
    groups = [[e] if isinstance(e, str) else as_texts(e, "reference") for e in entries]
    if len(groups) != len(offered) or not offered:
        raise InputError(
            f"Give one entry of references for each summary, not {len(groups)} for {len(offered)}."
        )
    n_references = np.fromiter(map(len, groups), np.int64)
    if not n_references.all():
        raise InputError(f"SavedQuotes {n_references.argmin() + 1} has no reference.")
    flat = list(chain.from_iterable(groups))
    ids, texts = _number(flat + offered)
    pairs = np.column_stack([np.repeat(ids[len(flat) :], n_references), ids[: len(flat)]])
    return texts, pairs, n_references


def _number(items: list) -> tuple[np.ndarray, list]:
    number = dict(zip(dict.fromkeys(items), count()))
    return np.fromiter(map(number.__getitem__, items), np.int64, len(items)), list(number)


def _sentences(texts: list[str], language: Language, lines_only: bool) -> tuple[list[str], list]:
    """A line break always ends a sentence, as is the custom for ROUGE-Lsum."""
    lines = [text.split("\n") for text in texts]
    flat, offsets = list(chain.from_iterable(lines)), np.cumsum([0, *map(len, lines)])
    if not lines_only:
        sentences = split_sentences(flat, language)
        flat, offsets = sentences.cut_from(flat), np.searchsorted(sentences.document, offsets)
    return flat, offsets.tolist()


def _unicode_tokens(texts: Sequence[str], language: Language, stem: bool, drop: bool) -> Texts:
    tokens = tokenize(texts, language)
    if drop:
        tokens = tokens.without(tokens.is_stop_word)
    return Texts(tokens.stem_of_word[tokens.ids] if stem else tokens.ids, tokens.offsets)


def _rouge_score_tokens(texts: Sequence[str], language: Language, stem: bool, drop: bool) -> Texts:
    lists = [
        text.lower().encode("ascii", "replace").translate(_ONLY_ALPHANUMERIC).decode().split()
        for text in texts
    ]
    if drop:
        lists = [[word for word in words if word not in language.stop_words] for words in lists]
    ids, words = _number(list(chain.from_iterable(lists)))
    if stem:
        # NLTK's Porter departs from the published algorithm, which PyStemmer follows.
        stemmer = import_extra("nltk.stem.porter", "nltk").PorterStemmer()
        ids = _number([stemmer.stem(word) if len(word) > 3 else word for word in words])[0][ids]
    return Texts(ids, np.cumsum([0, *map(len, lists)]))
