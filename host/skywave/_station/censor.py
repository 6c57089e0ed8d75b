"""What a DJ must not say, so that it is neither planned nor worded.

It is quick enough for a whole wiki. A finished script gets the slower checks, which read spelled numbers.
"""

import re
from collections.abc import Iterable

from skywave._station.dj import Dj
from skywave._support.prose import WORD_ENDINGS, stem

_HOUR = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_CLOCK_TIME = re.compile(
    rf"\b(?:\d{{1,2}}:\d\d|o['’]clock|noon|midday|midnight|(?:half|quarter) (?:past|to) {_HOUR}"
    rf"|{_HOUR} ?[ap]\.?m|{_HOUR} (?:in the (?:morning|afternoon|evening)|at night))\b",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<![\d,.])\d{4,5}(?!\d)")


class Censor:
    def __init__(self, dj: Dj) -> None:
        self._year = dj.year
        self._forbidden = _any_of(dj.knowledge.forbidden)

    def allows(self, text: str, real_year: int | None = None) -> bool:
        """Whether it is free of forbidden subjects, the future and the real year."""
        if self._forbidden and self._forbidden.search(text):
            return False
        years = (int(digits) for digits in _YEAR.findall(text))
        return not any(
            year != self._year and (year == real_year or year > (self._year or year)) for year in years
        )


def states_time(text: str) -> bool:
    return bool(_CLOCK_TIME.search(text))


def _any_of(subjects: Iterable[str]) -> re.Pattern[str] | None:
    patterns = []
    for subject in subjects:
        if words := re.findall(r"\w+", re.sub(r"^the\s+", "", subject, flags=re.IGNORECASE)):
            patterns.append(r"\W+".join(f"{stem(word)}(?:{WORD_ENDINGS})?" for word in words))
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE) if patterns else None
