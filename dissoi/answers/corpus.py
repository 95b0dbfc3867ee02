"""The distinct answers of a table, cut into sentences and tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from dissoi.answers.responses import Responses, Status
from dissoi.errors import blamed_on_input
from dissoi.results.respondents import Respondents
from features.language import Language, get_language, guess_language
from features.matrices import sum_rows
from features.sentences import Sentences, split_bodies, split_sentences
from features.tokens import Tokens, tokenize

_WEIGHTY_PEOPLE, _WEIGHTY_SHARE = 10, 0.05


@dataclass(frozen=True)
class Corpus:
    """A document is one answer together with its copies. Rows are positions, from 0."""

    responses: Responses
    language: Language
    rows: np.ndarray  # per document: the row that stands for it
    document_of_row: np.ndarray  # per row: its document, or -1 where the row is set aside
    sentences: Sentences
    tokens: Tokens  # per sentence

    @property
    def respondents(self) -> Respondents:
        return self.responses.respondents

    @property
    def n_documents(self) -> int:
        return len(self.rows)

    def people(self, *, weighted: bool = False) -> np.ndarray:
        """How many rows each document stands for, or the sum of their survey weights."""
        used = self.document_of_row >= 0
        weights = self.respondents.weights[used] if weighted else None
        return np.bincount(self.document_of_row[used], weights, self.n_documents)

    def weighty(self) -> np.ndarray:
        """The documents whose copies alone move a side's share, the most copied first."""
        people = self.people()
        found = np.flatnonzero(people >= max(_WEIGHTY_PEOPLE, _WEIGHTY_SHARE * people.sum()))
        return found[np.argsort(-people[found], kind="stable")]

    def row_of(self, sentence: int) -> int:
        return int(self.rows[self.sentences.document[sentence]])

    def text_of(self, sentence: int) -> str:
        cell = self.responses.texts[self.row_of(sentence)]
        return cell[self.sentences.start[sentence] : self.sentences.end[sentence]]

    def by_document(self, by_sentence: sparse.csr_array) -> sparse.csr_array:
        return sum_rows(by_sentence, self.sentences.document, self.n_documents)


def language_of(texts: Sequence[str], language: str | None) -> Language:
    with blamed_on_input():
        return get_language(language) if language else guess_language(texts)


def build_corpus(
    responses: Responses, language: str | None = None, *, paper: bool = False
) -> Corpus:
    """Greetings and signatures are left out, except that the paper reads every word."""
    is_answer = responses.status == Status.ANSWER
    rows, documents = np.unique(responses.original[is_answer], return_inverse=True)
    document_of_row = np.full(len(is_answer), -1)
    document_of_row[is_answer] = documents
    texts = [responses.texts[row] for row in rows.tolist()]
    chosen = language_of(texts, language)
    sentences = (split_sentences if paper else split_bodies)(texts, chosen)
    tokens = tokenize(sentences.cut_from(texts), chosen)
    return Corpus(responses, chosen, rows, document_of_row, sentences, tokens)
