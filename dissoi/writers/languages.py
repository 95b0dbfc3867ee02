"""Language tags, which choose a screen reader's voice and a browser's fonts."""

import regex

from dissoi.results.summary import SummaryRecord
from features.language import language_mix

_LETTER, _LATIN = regex.compile(r"\p{L}{2}"), regex.compile(r"\p{Latin}")
_SAMPLE = 200  # answers


class Languages:
    def __init__(self, summary: SummaryRecord) -> None:
        sample = [text for text in summary.texts[:: len(summary.texts) // _SAMPLE + 1] if text]
        self._mix = language_mix(sample)
        self.main = next(iter(self._mix))
        self._latin = 2 * sum(map(_starts_in_latin, sample)) >= len(sample)

    def is_main(self, text: str) -> bool:
        """Whether that is safe to assume, which is quicker than finding out."""
        return len(self._mix) == 1 and _starts_in_latin(text) == self._latin

    def of(self, text: str) -> str:
        """Empty where it cannot be told."""
        if self.is_main(text):
            return self.main
        found = next(iter(language_mix([text])))
        if _starts_in_latin(text) == self._latin:
            return found if found in self._mix else self.main
        return "" if found == self.main else found


def _starts_in_latin(text: str) -> bool:
    word = _LETTER.search(text)
    return not word or bool(_LATIN.match(word[0]))
