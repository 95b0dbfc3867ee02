"""Which cells hold an answer."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dissoi.answers.attachments import only_point_to_attachments
from dissoi.answers.responses import Status
from dissoi.tables.cells import is_blank
from features.markup import untagged

# Model-written. A bare "yes" or "no" is an opinion, so neither is listed.
_PHRASES = """
n/a, nan, null, nil, none, nothing, not applicable, no answer, no response, no comment, no comments,
no opinion, no idea, no reason, no further comment, no further comments, no additional comments,
nothing to add, nothing to say, nothing else, don't know, do not know, I don't know, I do not know,
I don't really know, I really don't know, I have no idea, I have no opinion, I have no comment, dk,
idk, dunno, not sure, I'm not sure, I am not sure, unsure, prefer not to say, prefer not to answer,
I prefer not to say, rather not say, I'd rather not say, refused, skip, skipped, blank, x, xx, xxx,
no particular reason, no real reason, not applicable to me, does not apply, doesn't apply,
not answered, unanswered, no answer given, no response given, not provided, not stated,
see above, same as above, [deleted], [removed], #NAME?, #VALUE!, #REF!, #DIV/0!,
k.A., keine Angabe, keine Angaben, keine Ahnung, kein Kommentar, keine Meinung, weiß nicht,
weiss nicht, ich weiß nicht, ich weiß es nicht, weiß ich nicht, nichts,
je ne sais pas, ne sais pas, ne sait pas, nsp, sans avis, sans opinion, sans commentaire,
pas de commentaire, aucune idée, rien, RAS,
no sé, no se, no lo sé, no sabe, ns/nc, sin comentarios, ni idea, nada,
não sei, sem comentários, non so, non lo so, nessun commento, niente,
weet niet, weet ik niet, geen idee, geen mening, geen commentaar, n.v.t.,
не знаю, я не знаю, без комментариев, нет комментариев, нет ответа, затрудняюсь ответить,
δεν ξέρω, δεν γνωρίζω, δεν απαντώ, κανένα σχόλιο, ΔΞ/ΔΑ,
不知道, 我不知道, 不清楚, 无, 無, 无可奉告, 特になし, わからない
"""
_LONGEST_BYTES = 80
_NOT_A_LETTER = r"[^\pL\pN]+"
_ENTITY = r"&#?\w+;"
_SOFTENER = r"(?:really|sorry|thanks|thank you|honestly|to be honest|tbh|at this time|right now)"
_PADDING = rf"(?i)^\PL*(?:{_SOFTENER}|n/a)\PL+\b|\PL+{_SOFTENER}\PL*$"
_DASHES = r"[-–—_\s]+"


def classify(texts: pa.Array) -> np.ndarray:
    """The `Status` that each text has by itself."""
    status = np.full(len(texts), Status.ANSWER, dtype=np.int8)
    is_attachment, texts = only_point_to_attachments(texts), untagged(texts)
    status[~_holds(texts, r"\pL")] = Status.NO_WORDS
    short = np.flatnonzero(
        pc.binary_length(pc.utf8_trim_whitespace(texts)).to_numpy() <= _LONGEST_BYTES
    )
    encoded = texts.take(short).dictionary_encode()
    cells = pc.replace_substring_regex(encoded.dictionary, _ENTITY, " ")
    phrases = _key(pa.array(_PHRASES.split(","), pa.large_string()))
    listed = pc.is_in(_key(pc.replace_substring_regex(cells, _PADDING, "")), phrases)
    status[short] = np.select(
        [
            is_blank(cells),
            listed.to_numpy(zero_copy_only=False) | _holds(cells, f"^{_DASHES}$"),
            ~_holds(cells, r"\pL"),
        ],
        [Status.EMPTY, Status.NON_ANSWER, Status.NO_WORDS],
        Status.ANSWER,
    )[encoded.indices.to_numpy()]
    status[is_attachment] = Status.ATTACHMENT_ONLY
    return status


def _holds(texts: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def _key(texts: pa.Array) -> pa.Array:
    """Letters and digits alone, without case or accents."""
    bare = pc.utf8_upper(pc.utf8_normalize(texts, "NFKD"))
    return pc.replace_substring_regex(bare, _NOT_A_LETTER, "")
