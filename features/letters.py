"""The parts of a letter around what it says: the greeting, the signature block and a footer.

A block needs evidence: a closing, a contact detail, or a name whose words nobody else uses. Any
other last line is the writer's own. The word lists are model-written.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from features.contacts import without_details
from features.language import get_language
from features.markup import REMOVED, blank_tags, rewritten
from features.verdicts import VERDICTS, polarities


def _any_of(phrases: str) -> str:
    return "(?i:" + " ".join(phrases.split()).replace(", ", "|") + ")"


_HELLO = _any_of("""hi, hello, hey, greetings, good (?:morning|afternoon|evening), hallo, guten tag,
    to whom it may concern, bonjour, madame, monsieur, hola, здравствуйте, [你您]好""")
_DEAR = _any_of(r"""dear, attn, my name is, sehr geehrte[rs]?, liebe[rs]?, ch[eè]re?s?, gentile,
    estimad[oa]s?, prezad[oa]s?, geachte, уважаем\pL+, αγαπητ\pL+, 尊敬的""")
_FORMAL = _any_of(r"""(?:yours |most |very )?(?:sincerely|faithfully|truly yours)(?: yours)?,
    yours truly, respectfully(?: submitted| yours)?, cordially, (?:kind |best |warm\pL* )?regards,
    signed, submitted by, (?:mit |danke und )?(?:\pL+ )?gr[üu](?:ß|ss)(?:en?)?, mfg,
    (?:bien )?cordialement, atentamente, saludos, atenciosamente, cordiali saluti,
    met vriendelijke groet(?:en)?, с уважением, με εκτίμηση, 此致, 敬礼""")
_THANKS = _any_of(r"""(?:many )?thank(?:s| you)(?: (?:very|so) much)?(?: for(?: \pL+){1,5})?,
    yours, best(?: wishes|\s*[,\n]|$), all the best, cheers, warmly, sent from my \pL+,
    (?:vielen )?danke?, merci, gracias, спасибо, 谢谢""")
_GREETING = regex.compile(
    rf"\s*(?:(?:{_HELLO}\b|{_DEAR}(?= ?\pL))(?:[^\n\r,:!.，：！]|(?<=\b\pL{{1,4}})\.){{0,50}}?"
    rf"(?:[,:!\n\r，：！]|(?<=\pL{{5}})\.)|To [^\n\r.]{{1,60}}[,:] *[\n\r])\s*"
)
_VERB = re.compile(r"(?i)(?<!name )\b(?:is|are|was|were|has|have|needs?|should|must|ist|sind)\b")
_CLOSING = regex.compile(rf"(?:(?P<formal>{_FORMAL})|{_THANKS})(?!\pL)")
_MAY_BE_SIGNED = rf"{_FORMAL}|{_THANKS}|{REMOVED}|, *[\n\r<]"
# What an employer's mail server adds. Several colleagues' comments would share it like a letter.
_SECRET = _any_of("confidential, privileged, intended (?:only|solely)")
_FOOTER = re.compile(
    r"(?is)(?:[\n\r]|[.!?]\s)\W{0,80}(?:(?:confidentiality|disclaimer|legal notice)[^.]{0,20})?"
    r"(?:this|(?:the )?(?:information|contents?) (?:\w+ ){1,2}this) "
    rf"(?:e-?mail|message|communication|transmission)\b[^.]{{0,120}}{_SECRET}"
    r".{0,400}(?:recipient|addressee|in error)"
)
_MAY_BE_FRAMED = rf"{_MAY_BE_SIGNED}|{_SECRET}|^(?:\PL|<[^>]*>)*(?:{_HELLO}|{_DEAR}|To )"
_LAST_LINE = (
    r"[.!?](?:\s*[\n\r]\s*|\s+[-–—~]+ ?)(?P<name>\p{Lu}\S+(?: \p{Lu}\S*){0,2}?\pL)"
    r"(?:[,\n\r]\s*(?:(?:\p{Lu}\p{Ll}+ ){0,2}\p{Lu}\p{Ll}+, [A-Z]{2}|Ph\.?D|M\.?D|Esq))?\.?\s*$"
)

_CUT = re.compile(r"[\n\r。！？，]\s*|[.!?,;][.!?\"')]*\s+| [-–—~|]+\s*")
_WORD = regex.compile(r"[\pL\d][\pL\pM\d'’-]*")
_SIGNER = regex.compile(r"(?:an? (?:\pL+ )?)?(\pL[\w'-]*(?: [\w'-]+)?)")
_DETAIL = re.compile(REMOVED)
_PS = re.compile(r"(?i)p\.?s\b")
_LABEL = regex.compile(
    r"(?i)\b(?:tel\pL*|ph(?:one)?|mob(?:ile)?|cell|fax|e-?mail|address|contact|call|ext|[emtp](?=:))\b"
    r"|(?:https?://|www\.)\S+"
)
_WITHIN_NAMES = frozenset("of and und et y for the van von der de la da del di bin al".split())  # noqa: SIM905
_ALSO_NAMES = {"hope", "grace", "joy", "faith", "love", "rich", "sunny", "wise", "strong", "sweet"}
_ENGLISH = get_language("en")
_FUNCTION_WORDS = _ENGLISH.stop_words - {"will", "may", "do", "an", "so", "he"} | {"too"}
_EMPHATIC = """please stop vote option total totally utter utterly complete completely absolute
    absolutely definitely pure sheer huge massive idea plan money overdue needed nicht 不 нет"""
_JUDGING = {*VERDICTS, *_ENGLISH.negations, *_EMPHATIC.split()}
# Words that open a slogan or a wish, and that nobody has as a first name.
_OPENERS = """abolish act add allow ask ban bring build buy cancel cap change clean close cut defend
    defund deliver do drop end enforce expand extend finish fire fix focus fund get give go hire
    improve install invest keep leave let listen lower make move open plant preserve prioritise
    prioritize protect provide put raise rebuild reconsider recycle reduce reform remove reopen
    repair replace resign restore rethink save say scrap shop slow sort spend start take tax think
    try use widen more less fewer enough better bigger cheaper cleaner faster greener higher longer
    safer shorter wider affordable cheap expensive free friendly local poor public quick very highly
    really hands one two three four five mehr weniger keine moins más menos"""
_OPENING = frozenset(_OPENERS.split())
_EVERYDAY = _OPENING | set(
    """again ahead back down first forever instead matter matters now off out today up bikes buses
    cars children community costs crime customer dogs education fares homes housing jobs kids
    library litter noise parking people police potholes prices quality rent roads safety school
    schools service services shops staff taxes time traffic trains trams transport trees value
    water another avenue bridge city climate common council downtown energy health nature road sense
    soon street town wildlife zero""".split()  # noqa: SIM905
)
_DERIVED = re.compile(r"(?i)\w{3}[ts]ion|\w{6}(?:ment|ity|ive)s?\b|\w{4}(?:less|ful|able|ous)\b")
_LONGEST_BLOCK, _LONGEST_LINE, _MOST_WORDS = 400, 100, 8

# A text's outline has two characters for each piece: its kind, and how it ends.
#   F a formal closing   T thanks      N a name or place   D a contact detail
#   c a closing in other words         s some other short line     x prose
#   , the line goes on   . so does it, after a sentence    / the line ends
_BLOCK = re.compile(
    r"(?<![^./])(?:(?:[FT].){1,4}[ND].|(?:T.){0,4}F/s[,/]|(?<=c/)N.|(?:N.){1,8}(?:s[,/]){0,2}D.)"
    r"(?:[ND].|s[,/]){0,24}(?<=/)"
)
_COURTESIES = re.compile(r"(?<![^./])(?:[FTD].)+$")


class _Outline(NamedTuple):
    kinds: str
    spans: list[tuple[int, int]]

    def span(self, found: re.Match[str]) -> tuple[int, int]:
        return self.spans[found.start() // 2][0], self.spans[found.end() // 2 - 1][1]


def without_contacts(texts: pa.Array) -> pa.Array:
    """Each text with a note in place of its contact details and signature blocks."""
    texts = without_details(texts)
    texts = rewritten(texts, _MAY_BE_SIGNED, _without_signatures)
    return _without_bare_names(texts)


def body_spans(texts: Sequence[str]) -> np.ndarray:
    """The start and end of what each text says; one that is all greeting is left whole."""
    cells = pa.array(texts, pa.large_string())
    spans = np.column_stack([np.zeros(len(texts), int), pc.utf8_length(cells).to_numpy()])
    for at in pc.indices_nonzero(pc.match_substring_regex(cells, _MAY_BE_FRAMED)).to_pylist():
        spans[at] = _body_span(blank_tags(texts[at]))
    return spans


def _without_signatures(text: str) -> str:
    outline = _outline(blank_tags(text))
    spans = [outline.span(block) for block in _BLOCK.finditer(outline.kinds)]
    if _BLOCK.fullmatch(outline.kinds):  # one of its short lines may be the answer
        pieces = zip(outline.kinds[::2], outline.spans, strict=True)
        named = [(a, b) for kind, (a, b) in pieces if kind == "N"]
        spans = [(a, b) for a, b in named if _is_full_name(_DETAIL.sub("", text[a:b]))]
    for start, end in reversed(spans):
        text = f"{text[:start]}[signature removed]{text[end:].removeprefix('.')}"
    return text


def _without_bare_names(texts: pa.Array) -> pa.Array:
    """A last line with capitals is a name, unless its words judge or other answers use them."""
    with_lines = pc.if_else(pc.match_substring_regex(texts, r"[\n\r–—~]| -"), texts, None)
    lines = pc.struct_field(pc.extract_regex(with_lines, _LAST_LINE), "name")
    names = [
        name
        for name in lines.drop_null().unique().to_pylist()
        if _is_full_name(name) and _is_name(name) and not _is_emotive(name)
    ]
    if not names:
        return texts
    prose = pc.utf8_lower(pc.replace_substring_regex(texts, _LAST_LINE, ""))
    used = pc.utf8_trim(pc.utf8_split_whitespace(prose).flatten().unique(), ".,;:!?\"'()")
    ordinary = set(used.to_pylist())
    names = [name for name in names if not ordinary.issuperset(name.lower().split())]
    signed = pc.is_in(lines, pa.array(names, lines.type))
    endings = (part.filter(signed).to_pylist() for part in (texts, lines))
    unsigned = [
        text[: text.rindex(name)] + "[signature removed]"
        for text, name in zip(*endings, strict=True)
    ]
    return pc.replace_with_mask(texts, signed, pa.array(unsigned, texts.type))


def _body_span(text: str) -> tuple[int, int]:
    if footer := _FOOTER.search(text):
        text = text[: footer.start() + 1]
    greeting = _GREETING.match(text)
    addressee = regex.sub(_HELLO, "", greeting[0]) if greeting else ""
    says_more = _takes_stance(addressee) or _VERB.search(addressee)
    start = greeting.end() if greeting and not says_more else 0
    outline, end = _outline(text, max(0, len(text) - _LONGEST_BLOCK)), len(text)
    last = [found for found in _BLOCK.finditer(outline.kinds) if found.end() == len(outline.kinds)]
    kinds = outline.kinds[: last[0].start()] if last else outline.kinds
    if ending := _COURTESIES.search(kinds) or next(iter(last), None):
        end = outline.span(ending)[0]
    return (start, end) if _WORD.search(text, start, end) else (0, len(text))


def _outline(text: str, start: int = 0) -> _Outline:
    kinds, spans, after_sentence = "", [], False
    for cut in _CUT.finditer(text + "\n", start):
        piece = text[start : cut.start()].strip(" \t-–—~()")
        ends_line = "\n" in cut[0] or "\r" in cut[0]
        ends_sentence = not set(cut[0]).isdisjoint(".!?。！？")
        ending = "/" if ends_line else "." if ends_sentence or cut[0][0] == " " else ","
        if piece:
            is_signed = kinds.endswith(("F,", "T,", "F/", "T/")) and _is_signer(
                piece, ends_sentence
            )
            found = "N" if is_signed else _kinds(piece, ends_sentence)
            stands_alone = after_sentence and ends_line and cut[0][0] == ","
            if stands_alone and found in "sx" and len(piece.split()) <= 3:  # "In solidarity,"
                found = "c"
            after_sentence = ends_sentence
            kinds += ",".join(found) + ending
            spans += [(start, cut.start())] * len(found)
        elif ends_line and kinds:
            kinds = kinds[:-1] + "/"
        start = cut.end()
    return _Outline(kinds, spans)


@lru_cache(maxsize=1 << 14)
def _kinds(piece: str, ends_sentence: bool) -> str:
    """One letter, or several where a closing, a name and a detail have no mark between them."""
    if len(piece) > _LONGEST_LINE or piece.count(" ") > 2 * _MOST_WORDS or _PS.match(piece):
        return "x"
    closing = ""
    if (found := _CLOSING.match(piece)) and not _takes_stance(found[0]):
        closing, piece = "F" if found["formal"] else "T", piece[found.end() :]
    piece, details = _DETAIL.subn("", piece)
    piece = _LABEL.sub("", piece) if details else piece
    if not _WORD.search(piece):
        return closing + "D" * bool(details) or "s"
    if _is_name(piece):
        return closing + "N" + "D" * bool(details)
    is_short = len(piece.split()) <= _MOST_WORDS and not _takes_stance(piece)
    return "s" if is_short and not (ends_sentence or closing or details) else "x"


def _is_name(piece: str) -> bool:
    words = [word for word in _WORD.findall(piece) if word not in _WITHIN_NAMES]
    if not 0 < len(words) <= _MOST_WORDS or any(word[0].islower() for word in words):
        return False
    if not words[0][0].isascii() and not words[0][0].isupper() and len(piece) > 4:
        return False  # in a script without capitals, only brevity tells a name
    longer = {word.lower() for word in words if len(word) > 2 or word.istitle()} - {"a", "i"}
    is_slogan = words[0].lower() in _OPENING or _takes_stance(piece)
    return not is_slogan and longer.isdisjoint(_FUNCTION_WORDS)


def _is_full_name(name: str) -> bool:
    """Where nothing else marks a signature, "Clean Water" and "Noisy" are none."""
    words = name.lower().split()
    return len(words) > 1 and _EVERYDAY.isdisjoint(words) and not _DERIVED.search(name)


def _is_emotive(name: str) -> bool:
    return not polarities().keys().isdisjoint(set(name.lower().split()) - _ALSO_NAMES)


def _is_signer(piece: str, ends_sentence: bool) -> bool:
    """After a closing, "ana ruiz" and "a worried parent" need no capitals."""
    found = _SIGNER.fullmatch(piece.lower())
    words = found[1].split() if found and (found.start(1) or not ends_sentence) else []
    is_prose = not _FUNCTION_WORDS.isdisjoint(words) or piece.lower().partition(" ")[0] in _OPENING
    return bool(words) and not is_prose and not _takes_stance(piece)


def _takes_stance(piece: str) -> bool:
    words = _WORD.findall(piece.lower().replace("’", "'"))
    return any(word in _JUDGING or word.endswith("n't") for word in words)
