"""The body of a letter: what is left without its greeting and signature.

A text is cut at punctuation and line ends, and short pieces at either end are dropped if they are
shaped like a greeting, a closing or a name. A piece that may take a stance is never dropped.
"""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from features.markup import TAG


def _any_of(phrases: str) -> str:
    return "(?i:" + " ".join(phrases.split()).replace(", ", "|") + ")"


# The word lists are model-written.
_SALUTE = _any_of("""dear, hi, hello, hey, greetings, attn,
    good (?:morning|afternoon|evening), to whom it may concern, my name is, sehr geehrte[rs]?,
    liebe[rs]?, hallo, guten tag, bonjour, ch[eè]re?s?, madame, monsieur, estimad[oa]s?, hola,
    prezad[oa]s?, gentile, geachte, уважаем\\pL+, здравствуйте, αγαπητ\\pL+, 尊敬的\\pL*,
    [你您]好""")
_GREETING = f"(?:{_SALUTE}|(?i:to))"
_CLOSING = _any_of("""sincerely, respectfully, faithfully, cordially, regards, yours(?: truly)?,
    best(?: wishes)?, all the best, cheers, signed, submitted by, sent from my \\pL+,
    (?:thanks|thank you)(?: for (?:your|the|reading|listening|considering)(?: \\pL+){0,3})?,
    (?:mit )?(?:\\pL+ )?gr[üu](?:ß|ss)(?:en?)?, mfg, danke, cordialement, merci, atentamente,
    saludos, gracias, atenciosamente, cordiali saluti, met vriendelijke groet(?:en)?, с уважением,
    спасибо, με εκτίμηση, 此致, 敬礼, 谢谢""")
_FILLER = _any_of("""a, an, the, as, of, from, in, at, on, and, or, &, i, am, i'm, my, name, is,
    live, very, most, many, much, kind, warm, with, concerned, local, resident, citizen, voter,
    parent, constituent, taxpayer, neighbou?r, person, signer, number, ward, district, city,
    council\\pL*, members?, committee, commissioners?, board, mayor, senator, representative, sirs?,
    madam, all, team, there, van, von, der, de, la, da, del, und, aus""")
# ASCII \w, since with Unicode classes this pattern is too large for RE2's fast automaton.
_STANCE = _any_of("""no, not, never, none, \\w+n't, dont, cannot, without, yes, anti, against,
    for (?:it|this|that), (?:un)?support\\w*, oppos\\w+, opponents?, favou?r\\w*, (?:dis)?agree\\w*,
    (?:dis)?approv\\w+, reject\\w*, accept\\w*, vote, veto, repeal, good (?:idea|plan), option,
    measure, proposition, bill \\d+, nein, nicht, kein\\w*, dafür, dagegen, oui, non, contre, sí,
    não, contro, niet, tegen, да, нет, не, за, против, ναι, όχι, δεν, υπέρ, κατά""")
# These are also in names and addresses ("Anna Love", "Maple Close"), where they have a capital.
_MAYBE_STANCE = "|".join(
    """yea nay aye pro object pass ban allow keep stop save scrap close open raise lower cut
    increase decrease reduce more less fewer up down bad love hate like dislike plan ja pas pour sim
    contra voor""".split()  # noqa: SIM905
)
_NAME = r"(?:\p{Lu}\pL?\pL?|\p{Lu}\S*\p{Ll}\S*|\S*[\d@]\S*|\p{Lo}{1,4}|\PL+)"
_WORD = rf"(?:{_NAME}|{_FILLER}|{_GREETING}|{_CLOSING})"
_CAPITAL_ADDRESS = r"^\P{Ll}*\p{Lu} \d+ \p{Lu}\P{Ll}*$"
_NAMED = rf"^\PL*(?:{_WORD}(?:[^\pL\d]+|$))*$|{_CAPITAL_ADDRESS}"
_TAKES_STANCE = (
    rf"(?:(?:^|\PL){_STANCE}|\s(?:{_MAYBE_STANCE})"
    rf"|^\PL*(?i:(?:please |i |we )?(?:{_MAYBE_STANCE})))"
    r"(?:[^\pL@.\d]|\.(?:\PL|$)|$)|[不没支反赞]"
)
# Each keeps a text's length, so that offsets still fit.
_SPELLINGS = (
    ("[’‘]", "'"),
    ("[“”]", '"'),
    ("\u00a0", " "),
    (r" No\.( ?\d)", r" Nr#\1"),
)
# "To" and a bare "Cher," also open sentences.
_SURE_GREETING = rf"^\PL*{_GREETING}(?:\PL.*)?[\r\n]\s*$|^\PL*(?i:to whom )|^\PL*{_SALUTE}\s+\pL"
_MAY_BE_FRAMED = rf"^\PL*{_GREETING}\PL|\PL{_CLOSING}(?:\PL|$)"
_CUT = r"""[.!?,;:]["')]*\s+|[\r\n]\s*|\s[-~|–]+\s*|[—。！？，：]\s*"""
_MARK = "\x1f"
_LONGEST_PIECE_BYTES = 100
_CLOSING_REACH = 8


def letter_bodies(texts: pa.Array) -> pa.Array:
    """Each body as bytes, in lower case and without white space or a final full stop."""
    pieces, bounds = _cut(pc.utf8_trim_whitespace(pc.replace_substring_regex(texts, TAG, "\n")))
    in_body = _body_pieces(pieces, bounds, sure=False)
    kept_before = np.concatenate([[0], np.cumsum(in_body)])
    bodies = pa.LargeListArray.from_arrays(kept_before[bounds], pieces.filter(in_body))
    joined = pc.binary_join(bodies, pa.scalar("", pieces.type))
    return _without_spaces(pc.utf8_lower(pc.utf8_rtrim(joined, " \t\r\n.!,-~|–—。！，")))


def body_spans(texts: Sequence[str], *, sure: bool) -> np.ndarray:
    """Each body's start and end; a text that is all greeting is left whole.

    With `sure`, only a greeting or closing word marks what is left out, never a shape alone.
    """
    cells = pa.array(texts, pa.large_string())
    spans = np.column_stack([np.zeros(len(texts), int), pc.utf8_length(cells).to_numpy()])
    framed = np.flatnonzero(_holds(cells, _MAY_BE_FRAMED)) if sure else np.arange(len(texts))
    if not len(framed):
        return spans
    tag = re.compile(TAG)
    untagged = (
        tag.sub(lambda found: "\n" * len(found[0]), texts[at]).replace(_MARK, " ")
        for at in framed.tolist()
    )
    pieces, bounds = _cut(pa.array(untagged, pa.large_string()))
    is_blank = _holds(pieces, r"^\s*$")  # white space before the greeting
    pieces, sizes = pieces.filter(~is_blank), pc.utf8_length(pieces).to_numpy()
    owner = np.repeat(np.arange(len(framed)), np.diff(bounds))
    ends = np.cumsum(sizes) - (np.cumsum(sizes) - sizes)[bounds[:-1]][owner]
    filled = np.flatnonzero(~is_blank)
    bounds = np.unique(np.searchsorted(filled, bounds))
    body = filled[_body_pieces(pieces, bounds, sure=sure)] if len(filled) else filled
    first, last = np.diff(owner[body], prepend=-1) > 0, np.diff(owner[body], append=len(framed)) > 0
    spans[framed[owner[body[first]]]] = np.column_stack(
        [(ends - sizes)[body[first]], ends[body[last]]]
    )
    return spans


def _cut(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The pieces of all texts, and where each text's begin."""
    for pattern, plain in _SPELLINGS:
        texts = pc.replace_substring_regex(texts, pattern, plain)
    marked = pc.replace_substring_regex(texts, _CUT, rf"\0{_MARK}")
    cut = pc.split_pattern(pc.utf8_rtrim(marked, _MARK), _MARK)
    return cut.values, cut.offsets.to_numpy()


def _body_pieces(pieces: pa.Array, bounds: np.ndarray, *, sure: bool) -> np.ndarray:
    def shaped(among: np.ndarray, pattern: str) -> np.ndarray:
        found = among.copy()
        if among.any():  # on few texts, compiling a pattern is most of the work
            distinct = pieces.filter(among).dictionary_encode()
            found[among] = _holds(distinct.dictionary, pattern)[distinct.indices.to_numpy()]
        return found

    at, sizes = np.arange(len(pieces)), np.diff(bounds)
    first = np.repeat(bounds[:-1], sizes)

    def latest(flags: np.ndarray) -> np.ndarray:
        """The last flagged piece up to each one; less than `first` if its text has had none."""
        return np.maximum.accumulate(np.where(flags, at, -1))

    short = pc.binary_length(pieces).to_numpy() <= _LONGEST_PIECE_BYTES
    named, brief = shaped(short, _NAMED), shaped(short, r"^\S*(?:\s+\S+){0,7}\s*$")
    neutral = (named | brief) & ~shaped(named | brief, _TAKES_STANCE)
    named, brief = named & neutral, brief & neutral
    greeting = _SURE_GREETING if sure else rf"^\PL*{_GREETING}(?:\PL|$)|[,:，：]\s*$"
    in_greeting = shaped(named & (at == first), greeting)[first] & (latest(~named) < first)
    if sure:
        ends_greeting = shaped(in_greeting, r"(?:[,:!\r\n，：！]|\pL{5}\.)\s*$")
        in_greeting &= (at == first) | (np.roll(latest(ends_greeting), 1) < first)

    closes = shaped(named, rf"(?:^|\PL){_CLOSING}(?:\PL|$)") | shaped(brief, r"^(?i:signed) ")
    ends_sentence = _holds(pieces, r"""[.!?。！？]["')]*\s*$""")
    after_sentence = np.roll(ends_sentence, 1)
    after_gap = np.roll(_holds(pieces, r"[-~|–—\r\n]\s*$"), 1)
    # A name in lower case, a job or an address has no shape, only its place and brevity.
    under_name = brief & ~ends_sentence & np.roll(named & ~ends_sentence, 1)
    if sure:
        may_sign = named | (under_name & ~np.roll(closes, 1))
        opens = closes & (after_sentence | after_gap)
    else:
        closing = latest(closes)
        after_closing = (closing >= first) & (at - closing <= _CLOSING_REACH)
        fragment = shaped(brief & ~ends_sentence, r"^[^\s\p{Lo}]+(?:\s+\S+){0,3}\s*$")
        may_sign = named | fragment | under_name | (brief & after_closing)
        exclaims = shaped(named, r"^\pL\pL\pL+[.!?]+\s*$")  # "Wonderful!", though not "J." or "Dr."
        opens = closes | (after_sentence & (after_gap | ~exclaims))
        opens |= after_gap & named & ~ends_sentence
    last_of_body = np.repeat(latest(~may_sign)[bounds[1:] - 1], sizes)
    in_signature = latest(opens & (at > last_of_body) & (at > first)) >= first
    return ~(in_greeting | in_signature)


def _holds(texts: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def _without_spaces(texts: pa.Array) -> pa.Array:
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(texts) + 1)
    letters = np.frombuffer(data, np.uint8, bounds[-1])
    is_space = letters <= ord(" ")
    bounds = bounds - np.searchsorted(np.flatnonzero(is_space), bounds)
    buffers = [None, pa.py_buffer(bounds), pa.py_buffer(letters[~is_space])]
    return pa.Array.from_buffers(pa.large_binary(), len(texts), buffers)
