"""E-mail addresses, phone numbers and street addresses in running text.

The word lists are model-written.
"""

import re
from functools import partial

import phonenumbers
import pyarrow as pa
import regex

from features.markup import rewritten

_ENDING = r"(?:com|org|net|edu|gov|uk|de|fr)\b"
_MAILBOXES = r"(?:gmail|hotmail|yahoo|outlook|aol|icloud)\b"
_AT = r"(?:[@＠]|&\#0*64;|&\#x40;|&commat;|[ ]?[\[(]at[\])][ ]?)"
_SPELLED_DOT = r"(?:[ ]?[\[(]dot[\])][ ]?|[ ]dot[ ])"
_EMAIL = regex.compile(
    rf"""(?<![\w.+%-])(?:mailto:)?\w[\w.+%'-]{{0,63}}+
    (?:{_AT}(?:[\w-]++(?:\.|{_SPELLED_DOT})){{1,5}}\p{{L}}{{2,}}
      |[ ]?[@＠][ ]?(?:[\w-]++(?:\.|{_SPELLED_DOT})){{1,5}}{_ENDING}
      |@{_MAILBOXES}
      |[ ]at[ ](?:(?:[\w-]++{_SPELLED_DOT})+|{_MAILBOXES}\.(?:co\.)?){_ENDING})""",
    regex.VERBOSE | regex.IGNORECASE,
)


def _any_of(words: str) -> str:
    return "(?i:" + "|".join(words.split()) + ")"


_STREET = _any_of("""street st road rd avenue ave lane ln drive dr boulevard blvd court ct place pl
    terrace crescent close way circle cir square gardens grove parkway pkwy highway hwy trail mews
    row walk hill rise loop plaza alley green parade view""")
_PLAINLY_STREET = _any_of("street st road rd avenue ave lane ln boulevard blvd terrace crescent")
# What makes "a 4 lane road" and "10 Minute Drive" no address.
_NOT_A_STREET = _any_of(r"""minutes? mins? hours? days? weeks? months? years? miles? km mph foot
    feet metres? meters? lanes? way percent million billion people cars? houses homes shops times of
    on in at to for from by and or the an is are was were this that my our more per extra other
    different am pm new bus bike cycle""")
# What makes "Option 2 Green Way" and "3 broken street lights" none.
_NUMBERED = _any_of("option phase route section stage zone site top line bus question")
_ON_A_STREET = _any_of("""lights? lamps? signs? works crossings? bridges? junctions? closures?
    bus(?:es)? schemes? projects? repairs""")
_SEATS_OF_POWER = r"(?:1[01][ ]Downing|1600[ ]Pennsylvania|24[ ]Sussex)"
_NUMBER = (
    r"(?<![\w$£€/-]|\d[.,])(?!(?<=\b(?i:in|since|the|by|until)[ ])(?:19|20)\d\d\b)"
    rf"(?<!\b{_NUMBERED}[ ])(?!(?i:{_SEATS_OF_POWER}))"
    r"\d{1,5}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?)?"
)
_PROPER = r"(?:\p{Lu}[\p{L}'’-]*+\.?|\d+(?i:st|nd|rd|th))"
_UNIT = rf"(?:{_any_of('apt apartment flat suite ste unit')}\.?(?:[ ]No\.)?[ ]?\#?|\#)\d+[A-Za-z]?"
_UK_POSTCODE = r"\b[A-Z]{1,2}\d[A-Z\d]?[ ]?\d[ABD-HJLNP-UW-Z]{2}\b"
_POSTCODE = rf"(?:{_UK_POSTCODE}|[A-Z]\d[A-Z][ ]?\d[A-Z]\d|\d{{5}}(?:-\d{{4}})?)\b"
_TOWN = rf"(?:\.?,?\s{{1,3}}(?:{_PROPER},?\s{{1,3}}){{0,4}}{_POSTCODE})"
_COMPOUND = _any_of(r"""stra(?:ß|ss)e str\. weg gasse allee platz damm ufer straat laan gracht gatan
    vägen gade vej veien katu""")
_LEADING = _any_of(r"rue avenue av\. boulevard bd chemin impasse allée quai place route")
_TRAILING = r"(?:[Cc]alle|C/|[Aa]venida|Avda\.|Paseo|Plaza|Carrer|Rua|Via|Viale|Piazza|Corso|ul\.)"
_PARTICLES = r"(?:(?:de|du|des|del|della|di|da|do|dos|la|las|le|los)[ ]|[dl]['’])*"
_HOUSE = r"\d{1,4}[a-z]?\b(?![.,:]\d|[ ]?(?:%|€|m\b|km|Uhr|Meter|Euro|Min))"
_LIVES_AT = r"(?i:(?:live[sd]?|living|reside)[ ]at|address(?:[ ]is|:))"
_ADDRESS = regex.compile(
    rf"""(?<!\w)(?=[\d\p{{Lu}}\#]|p[.o]|apt|apart|flat|suite|unit|calle|avenida|ul\.)
    (?:(?:{_UNIT},?[ ])?{_NUMBER},?[ ]
        (?:(?:(?!{_NOT_A_STREET}\b){_PROPER}[ ]){{1,4}}(?=\p{{Lu}}){_STREET}
          |(?:(?!{_NOT_A_STREET}\b){_PROPER}[ ]){{1,3}}{_PLAINLY_STREET}
          |(?<=\b(?i:at|is|address:?)[ ]\S+[ ]|(?:^|[\n,.])[ ]?\S+[ ])
           (?:(?!{_NOT_A_STREET}\b)\p{{L}}+[ ]){{1,2}}{_PLAINLY_STREET}
          |(?<=\b{_LIVES_AT}[ ]\S+[ ])
           (?:(?:{_PROPER}[ ]){{0,2}}{_PROPER}|(?:(?!{_NOT_A_STREET}\b)\p{{L}}+[ ]){{1,2}}{_STREET})
        )\b(?![ ]{_ON_A_STREET}\b)(?:[ ][NS][EW]\b)?(?:\.?,?[ ]{_UNIT})?{_TOWN}?
    |\b(?i:p\.?[ ]?o\.?[ ]box|postfach)[ ]\d+{_TOWN}?
    |{_UK_POSTCODE}
    |{_PROPER},[ ][A-Z]{{2}}[ ]\d{{5}}(?:-\d{{4}})?\b
    |(?:\b(?:\p{{Lu}}[\p{{L}}-]{{2,40}}?|\p{{Lu}}\p{{L}}+er[ ](?=\p{{Lu}})){_COMPOUND}[ ]?{_HOUSE}
       |{_NUMBER}(?:[ ]bis)?,?[ ]{_LEADING}[ ]{_PARTICLES}{_PROPER}(?:[ ]{_PROPER})?(?<!\.)
       |\b{_TRAILING}[ ](?:{_PARTICLES}{_PROPER},?[ ]){{1,3}}(?:n[º°.][ ]?)?{_HOUSE}
     )(?:,?\s\d{{4,5}}[ ]{_PROPER}(?<!\.))?)""",
    regex.VERBOSE,
)

_DIGITS = re.compile(
    r"(?=[\d(+])(?<![\w$£€¥#§/=-])(?<![$£€¥§] )(?<!\d[.,:])(?:\(?\+ ?)?\(?\d"
    r"(?:(?:\) ?[-.]?| ?\(| ?[-‐‑–/] ?|[ .\u00a0])?\d){5,32}(?![\d%]|[,:]\d\d\b|-\w)"
)
_ASKS_FOR_A_CALL = re.compile(
    r"\b(?:t[eé]l\w*|phone\w*|ph|call|ring|text|cell|mob\w*|fax|whatsapp|handy|m[oó]vil|portable"
    r"|(?:reach|contact) (?:me|us)|my number)\b(?:\W+(?:me|us|on|at|is|no|number))*\W*$|电话\W*$",
    re.IGNORECASE,
)
_IS_A_REFERENCE = re.compile(
    r"\b(?:docket|case|ref|reference|application|permit|file|doc|document|order|rin|isbn|id|section"
    r"|invoice|usd|eur|gbp|az|aktenzeichen)\b(?:\W+(?:no|nr|number))?\W*$",
    re.IGNORECASE,
)
_IS_A_UNIT = re.compile(r" ?(?:[€$£%]|(?:euros?|eur|dollars|pounds|kr|people|tons)\b)", re.I)
_YEAR, _DAY = r"(?:19|20)\d\d", r"[0-3]?\d"
_NOT_A_PHONE = re.compile(
    rf"(?:{_DAY}[-./ ]{_DAY}[-./ ]{_YEAR}|{_YEAR}[-./]{_DAY}[-./]{_DAY})(?:[ –-].*)?"
    rf"|{_DAY}[-./]{_DAY}[-./]\d\d(?: .*)?"
    rf"|{_YEAR}(?:\D+{_YEAR})*(?:[-/–]\d+)?"  # years, and dockets that start with one
    r"|[1-9]\d{0,2}(?:[ .\u00a0]\d{3})*[ .\u00a0]\d00|[1-9]\d*0 ?[-–] ?[1-9]\d*00"  # round sums
    r"|\d+\.\d+|[1-9]\d{0,2}(?:\.\d{3})+|\d\d?\.\d\d ?[-–] ?\d\d?\.\d\d"  # also "08.00-18.00"
    r"|[01]\d[0-5][05] ?[-–] ?[0-2]\d[0-5][05]"  # "0900-1730"
    r"|\d\d?(?:\D+\d){2,}|[1-9]\d?(?:[ -][1-9]\d?){4,}"  # lists of small numbers
)
_AMERICAN = re.compile(r"(?:1\D?)?(?:\(?\d{3}\D{1,3}\d{3}\D{0,3}\d{4})|\d{3}[-‐‑]\d{4}")
_WITH_LEADING_ZERO = ("GB", "DE", "FR", "AU", "IN", "JP")
_WITHOUT = ("US", "ES", "IT", "PL", "DK", "BR", "IN", "CN")
_CONTEXT, _MOST_GROUPS = 40, 5


# What a text must hold to be searched. Arrow tests this far more quickly.
_MAY_HAVE_EMAIL = rf"(?i)[@＠]|[\[(]at[\])]| dot | at {_MAILBOXES}|&commat;|&#x?0*(?:64|40);"
_MAY_HAVE_PHONE = r"\d(?:\D{0,3}\d){5}"
_MAY_HAVE_ADDRESS = (
    rf"\d\S* (?:\S+ ){{0,4}}(?:{_STREET}|{_LEADING})(?:\PL|$)|{_COMPOUND} ?\d|{_UK_POSTCODE}"
    rf"|{_TRAILING} .{{1,60}}\d|(?i:box|postfach|{_LIVES_AT}) \d"
    r"|, [A-Z]{2} \d{5}"
)


def without_details(texts: pa.Array) -> pa.Array:
    """The texts with a note in place of each contact detail."""
    texts = rewritten(texts, _MAY_HAVE_EMAIL, partial(_EMAIL.sub, "[e-mail removed]"))
    texts = rewritten(texts, _MAY_HAVE_PHONE, partial(_DIGITS.sub, _without_phones))
    return rewritten(texts, _MAY_HAVE_ADDRESS, partial(_ADDRESS.sub, "[address removed]"))


def _without_phones(found: re.Match[str]) -> str:
    before = found.string[max(0, found.start() - _CONTEXT) : found.start()]
    if _IS_A_REFERENCE.search(before) or _IS_A_UNIT.match(found.string, found.end()):
        return found[0]
    is_asked_for = bool(_ASKS_FOR_A_CALL.search(before))
    if _is_phone(found[0], is_asked_for):
        return _note_for(found[0])
    # A number can run on into a second one, a postcode or a date.
    for gap in list(re.finditer(r"(?<=.{5})(?: ?/ ?| )(?=.{5})", found[0]))[:_MOST_GROUPS]:
        left, right = found[0][: gap.start()], found[0][gap.end() :]
        parts = [_note_for(part) if _is_phone(part, False) else part for part in (left, right)]
        if parts != [left, right]:
            return gap[0].join(parts)
    return found[0]


def _note_for(number: str) -> str:
    return "(" * (number.count("(") - number.count(")")) + "[phone removed]"


def _is_phone(written: str, is_asked_for: bool) -> bool:
    written = written.lstrip("(") if ")" not in written else written
    digits = sum(map(str.isdigit, written))
    if not (6 if is_asked_for else 7) <= digits <= 15 or _NOT_A_PHONE.fullmatch(written):
        return False
    # Only a number that is not written like one has to be in use somewhere.
    regions: tuple[str, ...]
    if is_asked_for or written.startswith(("+", "(+")) or _AMERICAN.fullmatch(written):
        regions, fits = ("US", "DE", "CN"), phonenumbers.is_possible_number
    elif written.startswith(("0", "(0")):
        regions, fits = _WITH_LEADING_ZERO, phonenumbers.is_possible_number
    else:
        regions, fits = _WITHOUT, phonenumbers.is_valid_number
        if written.isdigit() and (digits < 10 or written.endswith("000")):
            return False
    try:
        return any(fits(phonenumbers.parse(written, at)) for at in regions)
    except phonenumbers.NumberParseException:
        return False
