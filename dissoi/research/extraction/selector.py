"""The supervised selector: trained on a table, saved as JSON."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.errors import InputError, blamed_on_input
from dissoi.research.extraction.documents import Documents, read_documents
from dissoi.tables.cells import as_text
from dissoi.tables.output import write_file
from dissoi.tables.table import Source, path_of
from features.language import fold
from features.markup import plain
from features.matrices import ngram_features, word_features
from features.tokens import Tokens, tokenize
from lexrank.sentence_features import describe
from lexrank.supervised import SentenceScorer, frequent_cues, labels_from_references, train

FORMAT = 1
_MAX_FILE_BYTES = 1_000_000
_CUE_PHRASE = (
    r"(?i)\b(?:in (?:summary|conclusion|short|sum|brief)|to (?:sum up|summari[sz]e|conclude)"
    r"|as a (?:conclusion|result)|overall|all in all|most important(?:ly)?|above all"
    r"|(?:we|I) (?:conclude|show|find|found|propose|argue|recommend))\b"
)


@dataclass(frozen=True)
class Selector:
    """A logistic model of whether a sentence belongs in its text's summary."""

    weights: dict[str, float]  # by feature name
    cues: dict[str, float]  # by stemmed n-gram
    bias: float
    source: Path | None = None  # the table learned from, which saving may not overwrite

    def scores(self, documents: Documents, tokens: Tokens) -> np.ndarray:
        features = _features(documents, tokens)
        if features.keys() != self.weights.keys():
            raise InputError("The selector's features are not this version's. Train it again.")
        classifier = SentenceScorer(
            np.array([self.weights[name] for name in features]),
            np.array(list(self.cues.values())),
            self.bias,
        )
        cues = ngram_features(tokens).aligned_to(list(self.cues))
        return classifier.scores(np.column_stack(list(features.values())), cues)

    def save(self, path: str | Path) -> None:
        path = Path(path)
        saved = {"format": FORMAT, "bias": self.bias, "weights": self.weights, "cues": self.cues}
        content = json.dumps(saved, indent=1).encode() + b"\n"
        write_file(path, lambda to: to.write_bytes(content), inputs=[self.source])

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with open(path, "rb") as file:
                saved = json.loads(file.read(_MAX_FILE_BYTES))
            version = saved["format"]
            if version == FORMAT:
                weights, cues = (
                    {name: _finite(value) for name, value in saved[part].items()}
                    for part in ("weights", "cues")
                )
                return cls(weights, cues, _finite(saved["bias"]))
        except OSError as error:
            raise InputError(f"Cannot read the selector {path}: {error.strerror}.") from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path} is not a selector, or is damaged. `dissoi extract` writes one, "
                "selector.json, when given --references or --extracts."
            ) from error
        raise InputError(
            f"The selector {path} has format {version!r}, and this version reads format {FORMAT}. "
            "Upgrade Dissoi, or train it again."
        )


def train_selector(
    data: Source,
    *,
    text: str | None = None,
    references: str | None = None,
    extracts: str | None = None,
    sheet: str | None = None,
    language: str | None = None,
) -> Selector:
    """Learn from a column of summaries: `references` in free words, or `extracts` copied from
    the text. Rows with a blank summary are left out.
    """
    if (references is None) == (extracts is None):
        raise InputError("Training needs one column of summaries: --references or --extracts.")
    columns = {"text": text, "references": references, "extracts": extracts}
    documents = read_documents(data, columns, sheet, language)
    summaries = documents.table.cells["references" if extracts is None else "extracts"].to_pylist()
    rows, tokens = documents.spans.document, tokenize(documents.sentences, documents.language)
    ngrams, summary_tokens = ngram_features(tokens), tokenize(summaries, documents.language)
    known = summary_tokens.lengths[rows] > 0
    if extracts is None:
        wanted = ngram_features(summary_tokens).aligned_to(ngrams.names)
        labels = labels_from_references(ngrams.counts, rows, wanted, 2 * summary_tokens.lengths - 1)
    else:
        labels = _copied(documents, summaries, known)
    cues = frequent_cues(ngrams.counts[known], rows[known])
    features = _features(documents, tokens)
    table = np.column_stack(list(features.values()))
    with blamed_on_input():
        classifier = train(table[known], ngrams.counts[known][:, cues], labels[known])
    return Selector(
        dict(zip(features, classifier.weights.tolist(), strict=True)),
        dict(zip(ngrams.select(cues).names, classifier.cue_weights.tolist(), strict=True)),
        classifier.bias,
        (path := path_of(data)) and path.absolute(),
    )


def _copied(documents: Documents, extracts: list[str], known: np.ndarray) -> np.ndarray:
    """Which sentences their row's extract holds, whatever the case and spacing."""
    rows = documents.spans.document
    folded = [fold(plain(extract)) for extract in extracts]
    pairs = zip(documents.sentences, rows.tolist(), strict=True)
    labels = np.array([fold(plain(sentence)) in folded[row] for sentence, row in pairs])
    if len(unmatched := np.setdiff1d(rows[known], rows[labels])):
        raise InputError(
            f"The extract in row {unmatched[0] + 1} holds no whole sentence of its text. "
            "For summaries that are not copied exactly, use --references."
        )
    return labels


def _features(documents: Documents, tokens: Tokens) -> dict[str, np.ndarray]:
    def count(sentences: pa.Array, pattern: str) -> np.ndarray:
        return pc.count_substring_regex(sentences, pattern).to_numpy()

    sentences = as_text(documents.sentences)
    return describe(
        word_features(tokens, stop_words=False).counts,
        documents.spans.document,
        lengths=tokens.lengths,
        names=count(sentences, r"\s\p{Lu}\p{L}"),
        numbers=count(sentences, r"\p{N}+(?:[.,]\p{N}+)*"),
        cue_phrases=count(sentences, _CUE_PHRASE),
    )


def _finite(value: float) -> float:
    if not abs(value) < 1e30:
        raise ValueError(value)
    return float(value)
