"""Comments that only point to an attachment. The word lists are model-written."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.language import get_language
from features.letters import body_spans
from features.markup import bare
from features.sentences import split_sentences
from features.verdicts import VERDICTS

_ATTACHED = (
    r"(?i)atta?ch(?:e?d|e?ment)|enclos(?:ed|ure)|uploaded|appended|accompanying|\.(?:pdf|docx?)\b"
    r"|\b(?:i|we)(?: am| are|'m| hereby)? (?:attach|enclos|upload)"
    r"|\b(?:see|refer to|in (?:the|my|our))(?: the| my| our)? (?:pdf|upload|attach)"
    r"|\bsee (?:file|doc)|anhang|(?:siehe|in der|als) anlage|beigefügt|anbei|ci-joint"
    r"|pièces? jointe|adjunt|anex[oa]|allegat[oaie]\b|bijlage|вложени|附件|添付"
)
_POINTS = re.compile(
    r"\b(?:see|find|refer|the attach\w+(?=\W*$)|submi\w+|comments?|letters?|files?|paper|position"
    r"|documents?|response|reports?|statement|views|feedback|remarks|testimony|input|pdf|docx?"
    r"|siehe|stellungnahme|schreiben|voir|trouver|v[eé]ase|ver|vedi|zie|см)\b|见|参照"
)
_COURTEOUS = re.compile(
    r"\b(?:thank\w*|appreciate\w*|opportunity|behalf|submit\w*|questions?|contact|docket|re"
    r"|consideration|sincerely|regards)\b"
)
_ARGUES = re.compile(
    r"\b(?:because|since|should(?! you)|must|would(?! like)|will(?! find)|shows?|proves?|but|too)\b"
)
# The attachment is the subject of a complaint, or a second clause follows.
_COMPLAINS = re.compile(r"\b(?:not|no(?!\W*\d)|never|cannot|fail\w*|slow\w*)\b|n['’]t|;(?: \w+){3}")
_LONGEST_BYTES, _FEW_WORDS = 800, 4
_MERELY_POLITE = {"supporting", "accept", "welcome", "good"}


def only_point_to_attachments(texts: pa.Array) -> np.ndarray:
    """Whether each text mentions an attachment, and otherwise holds nothing but courtesies."""
    found = np.zeros(len(texts), dtype=bool)
    brief = pc.less_equal(pc.binary_length(texts), _LONGEST_BYTES)
    rows = pc.indices_nonzero(pc.and_(brief, pc.match_substring_regex(texts, _ATTACHED)))
    distinct = texts.take(rows).dictionary_encode()
    cells = distinct.dictionary.to_pylist()
    bodies = [text[a:b] for text, (a, b) in zip(cells, body_spans(cells).tolist(), strict=True)]
    sentences = split_sentences(bodies, get_language("en"))
    kinds = np.array([_kind(bare(text).lower()) for text in sentences.cut_from(bodies)], int)
    points, says_more = (
        np.bincount(sentences.document, kinds == kind, len(cells)) > 0 for kind in (1, -1)
    )
    found[rows.to_numpy()] = (points & ~says_more)[distinct.indices.to_numpy()]
    return found


def _kind(sentence: str) -> int:
    """1 for a pointer, 0 for a courtesy or heading, and -1 for anything that says more."""
    words = set(re.findall(r"\w+", sentence)) - _MERELY_POLITE
    if _ARGUES.search(sentence) or not VERDICTS.keys().isdisjoint(words):
        return -1
    if re.search(_ATTACHED, sentence):
        if _COMPLAINS.search(sentence):
            return -1
        is_bare = all(re.search(_ATTACHED, word) or len(word) <= 3 for word in words - {"please"})
        return 1 if _POINTS.search(sentence) or (is_bare and len(words) <= _FEW_WORDS) else -1
    return 0 if not words or _COURTEOUS.search(sentence) else -1
