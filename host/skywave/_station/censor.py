"""What a DJ must not say, so that it is neither planned nor worded."""

import re
from functools import lru_cache

from skywave._language.mentions import mentions
from skywave._language.names import bare
from skywave._language.other_names import Names, as_initials, initials_of, name_key
from skywave._language.words import any_of, is_ordinary
from skywave._station.dj import Dj

_YEAR = re.compile(r"(?<![\d,.])\d{4,5}(?!\d)")


class Censor:
    def __init__(self, dj: Dj) -> None:
        self._dj = dj
        forbidden = dj.knowledge.forbidden
        self._phrases = [each for each in forbidden if not _is_only_initials(each, dj)]
        self._subjects = {name: subject for subject in forbidden for name in other_names_of(subject, dj)}
        self._subjects |= {subject: subject for subject in forbidden if as_initials(subject)}
        self._names = _names(tuple(self._subjects), dj.withdrawn)

    def allows(self, text: str, real_year: int | None = None) -> bool:
        """Whether it is free of forbidden subjects, the future, and the real year and calendar."""
        if self.objection(text):
            return False
        calendar, own = self._dj.calendar, self._dj.bare_year
        years = (int(digits) for digits in _YEAR.findall(calendar.without_years(text)))
        return not any(
            year != own and (year == real_year or (own is not None and year > own)) for year in years
        )

    def objection(self, text: str) -> str | None:
        """What it mentions that it must not, in words for the owner. Bare numbers are not judged."""
        if subject := self.subject_in(text):
            return subject
        if self.names_a_later_year(text):
            return "a later year"
        return "a real month or weekday" if self.names_the_real_calendar(text) else None

    def is_subject(self, title: str) -> bool:
        return title in self._dj.withdrawn or bool(self.subject_in(f"of {title}"))

    def subject_in(self, text: str) -> str | None:
        """The first forbidden or withdrawn subject that it mentions, by any of its names."""
        if phrase := next((each for each in self._phrases if mentions(text, each)), None):
            return phrase
        # An era may have the same initials as a subject.
        name = self._names.found_in(self._dj.calendar.without_years(text))
        return name and self._subjects.get(name, name)

    def names_a_later_year(self, text: str) -> bool:
        """Of those with an era."""
        return self._dj.year is not None and self._dj.calendar.names_a_later_year(text, self._dj.year)

    def names_the_real_calendar(self, text: str) -> bool:
        """A station that is called Sunday Radio may still say so."""
        dj = self._dj
        return dj.calendar.names_the_real_one(text) and dj.calendar.names_the_real_one(
            re.sub(any_of((dj.station, dj.name, dj.region or "")), "it", text)
        )


def other_names_of(subject: str, dj: Dj) -> list[str]:
    """Of a forbidden subject: those that the lore gives it, and its initials."""
    sayable = set(map(name_key, dj.knowledge.sayable))
    names = (*dj.other_names.get(subject, ()), *sorted(initials_of(subject)))
    return [name for name in dict.fromkeys(names) if name_key(name) not in sayable]


def _is_only_initials(subject: str, dj: Dj) -> bool:
    """So "US" leaves "us" alone. "WAR" is a word in capitals, unless the lore says what it stands for."""
    if not (letters := as_initials(subject)) or not is_ordinary(letters.lower()):
        return False
    stands_for = any(letters in initials_of(name) for name in dj.other_names.get(subject, ()))
    return len(letters) == 2 or "." in subject or stands_for


@lru_cache(32)
def _names(others: tuple[str, ...], withdrawn: tuple[str, ...]) -> Names:
    """The title "Salt rifle" is said without its capital."""
    things = (name.lower() for name in withdrawn if " " in bare(name) and name == name.capitalize())
    return Names((*others, *withdrawn, *things))
