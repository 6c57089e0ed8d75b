"""What a DJ must not say, so that it is neither planned nor worded."""

import re

from skywave._language.mentions import mentions
from skywave._station.dj import Dj

_YEAR = re.compile(r"(?<![\d,.])\d{4,5}(?!\d)")


class Censor:
    def __init__(self, dj: Dj) -> None:
        self._year = dj.year
        self._forbidden = dj.knowledge.forbidden

    def allows(self, text: str, real_year: int | None = None) -> bool:
        """Whether it is free of forbidden subjects, the future and the real year."""
        if any(mentions(text, subject) for subject in self._forbidden):
            return False
        years = (int(digits) for digits in _YEAR.findall(text))
        return not any(
            year != self._year and (year == real_year or year > (self._year or year)) for year in years
        )
