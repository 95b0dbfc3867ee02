"""The distinct answers of a table, cut into sentences and tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from dissoi.answers.campaigns import Campaign, find_voices, with_exact_copies
from dissoi.answers.responses import Responses, Status
from dissoi.errors import blamed_on_input
from dissoi.results.respondents import Respondents
from features.families import find_families, positions_within
from features.language import Language, get_language, guess_language, language_mix, main_language
from features.markup import REMOVED
from features.sentences import Sentences, split_bodies, split_sentences
from features.tokens import Tokens, tokenize

_WEIGHTY_PEOPLE, _WEIGHTY_SHARE = 10, 0.05


@dataclass(frozen=True)
class Corpus:
    """A document is one answer together with its copies. Rows are positions, from 0.

    A campaign's sender who adds nothing is a copy. One who does is a document, in which the
    letter's sentences are echoes: they count the person, but give the letter no second voice.
    """

    responses: Responses
    language: Language
    languages: dict[str, float]  # each one's share of the answers, by code
    rows: np.ndarray  # per document: the row that stands for it
    document_of_row: np.ndarray  # per row: its document, or -1 where the row is set aside
    sentences: Sentences
    tokens: Tokens  # per sentence
    is_letter: np.ndarray  # per sentence: whether it is a campaign's, and not the writer's own
    is_echo: np.ndarray  # per sentence: whether another document speaks for that campaign
    campaign_of_row: np.ndarray  # from 1, the largest first; 0 for none

    @property
    def respondents(self) -> Respondents:
        return self.responses.respondents

    @property
    def n_documents(self) -> int:
        return len(self.rows)

    @cached_property
    def has_own_words(self) -> np.ndarray:
        """Per document: whether it says anything besides a campaign's letter."""
        return np.bincount(self.sentences.document, ~self.is_letter, self.n_documents) > 0

    @cached_property
    def campaigns(self) -> list[Campaign]:
        documents, sent = self.sentences.document, np.flatnonzero(self.campaign_of_row)
        sent = sent[np.argsort(self.campaign_of_row[sent], kind="stable")]
        leads = np.bincount(documents, self.is_letter & ~self.is_echo, self.n_documents) > 0
        people, campaigns = self.people(), []
        first_sentence = np.searchsorted(documents, np.arange(self.n_documents + 1))
        starts = np.flatnonzero(np.diff(self.campaign_of_row[sent], prepend=0))
        for rows in np.split(sent, starts)[1:]:
            theirs = self.document_of_row[rows]
            leader = theirs[np.argmax(leads[theirs] * people[theirs])]
            sentences = np.arange(*first_sentence[leader : leader + 2])
            text = self._passage(sentences[self.is_letter[sentences]])
            own = int(self.has_own_words[theirs].sum())
            campaigns.append(Campaign(int(self.rows[leader]), rows, text, own))
        return campaigns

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

    def _passage(self, sentences: np.ndarray) -> str:
        """Sentences of one document as typed, with "…" where others lie between them."""
        runs = np.split(sentences, np.flatnonzero(np.diff(sentences) > 1) + 1)
        return " … ".join(
            self.responses.texts[self.row_of(run[0])][
                self.sentences.start[run[0]] : self.sentences.end[run[-1]]
            ]
            for run in runs
            if len(run)
        )


def language_of(texts: Sequence[str], language: str | None) -> Language:
    with blamed_on_input():
        return get_language(language) if language else guess_language(texts)


def build_corpus(
    responses: Responses,
    language: str | None = None,
    *,
    paper: bool = False,
    merge_edited: bool = True,
    segmented: bool = True,
) -> Corpus:
    """Greetings and signatures are left out, except that the paper reads every word.

    Without `merge_edited`, as under `paper`, only identical answers share a document.
    """
    answers = np.flatnonzero(responses.status == Status.ANSWER)
    cells = pa.array(responses.texts, pa.large_string()).take(answers).dictionary_encode()
    text_of_answer = cells.indices.to_numpy()
    texts = [responses.texts[row] for row in answers[_first_places(text_of_answer)].tolist()]
    languages = language_mix(texts)
    chosen = language_of(texts, language) if language else main_language(languages)
    chosen = chosen._replace(segmented=segmented)
    sentences, tokens = _sentences_with_words(texts, chosen, paper)

    senders = np.bincount(text_of_answer)
    families = find_families(tokens, sentences.document, senders, chosen)
    families = with_exact_copies(families, cells.dictionary, sentences.document, senders)
    voices = find_voices(
        families, text_of_answer, responses.sides[answers], merge_edited=merge_edited and not paper
    )
    modelled, documents = np.unique(voices.original, return_inverse=True)
    document_of_row = np.full(len(responses.texts), -1)
    campaign_of_row = np.zeros(len(responses.texts), int)
    document_of_row[answers], campaign_of_row[answers] = documents, voices.campaign

    first_sentence = np.searchsorted(sentences.document, np.arange(len(texts) + 1))
    kept, bounds = positions_within(first_sentence, text_of_answer[modelled])
    document = np.repeat(np.arange(len(modelled), dtype=np.int32), np.diff(bounds))
    return Corpus(
        responses,
        chosen,
        languages,
        answers[modelled],
        document_of_row,
        Sentences(document, sentences.start[kept], sentences.end[kept]),
        tokens.take(kept),
        is_letter=families.is_letter[kept],
        is_echo=families.is_letter[kept] & ~voices.leads[modelled][document],
        campaign_of_row=campaign_of_row,
    )


def _first_places(codes: np.ndarray) -> np.ndarray:
    """Where each code first appears, for codes that are numbered in that order."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))


def _sentences_with_words(
    texts: list[str], language: Language, paper: bool
) -> tuple[Sentences, Tokens]:
    """Less those that are only a note of what was removed."""
    sentences = (split_sentences if paper else split_bodies)(texts, language)
    said = sentences.cut_from(texts)
    tokens = tokenize(said, language)
    wordless = np.flatnonzero(tokens.lengths == 0).tolist()
    notes = [at for at in wordless if re.search(REMOVED, said[at])]
    if not notes:
        return sentences, tokens
    kept = np.delete(np.arange(len(said)), notes)
    return Sentences(*(column[kept] for column in sentences)), tokens.take(kept)
