"""A world's own months, weekdays and eras, laid over the real dates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from skywave._language.eras import Era, dates_in, eras_named, is_short, replace_dates, spelling_key
from skywave._language.numbers import NUMBER_IN_WORDS, in_words, terms
from skywave._language.times import MONTHS, WEEKDAYS
from skywave._language.words import any_of

LAST_YEAR = 99_999
_COMMON_YEAR, _LEAP_YEAR, _DAYS = 2001, 2000, 365
# These are also people's names, or ordinary words.
_DOUBTFUL = ("March", "April", "May", "June", "August")
_REAL_NAME = re.compile(
    rf"\b(?:((?i:{'|'.join(name for name in (*MONTHS, *WEEKDAYS) if name not in _DOUBTFUL)}))s?"
    rf"|({'|'.join(_DOUBTFUL)}))\b"
)
_THE_YEAR = re.compile(
    rf"\b[Tt]he year (?:is )?(\d{{1,5}}|{NUMBER_IN_WORDS})(?=[.,;:!?](?!\d)|$| (?:the|and|when|was|will)\b)"
)


@dataclass(frozen=True)
class Calendar:
    """What it does not name is as in the real one."""

    months: tuple[str, ...] = ()
    weekdays: tuple[str, ...] = ()
    eras: tuple[Era, ...] = ()

    def weekday(self, day: date) -> str:
        """A week of seven starts on the real Monday, and any other just keeps turning."""
        names = self.weekdays or WEEKDAYS
        return names[(day.toordinal() - 1) % len(names)]

    def month_and_day(self, day: date) -> tuple[str, int]:
        if len(names := self.months or MONTHS) == len(MONTHS):
            return names[day.month - 1], day.day
        # The leap day takes the date of the day before, so that every other keeps its own from year to year.
        same_day = date(_COMMON_YEAR, day.month, min(day.day, 28) if day.month == 2 else day.day)
        month = max(n for n in range(len(names)) if self._first_of(n) <= same_day)
        return names[month], (same_day - self._first_of(month)).days + 1

    def date_in_words(self, day: date) -> str:
        month, number = self.month_and_day(day)
        return f"{self.weekday(day)}, the {in_words(number, 'ordinal')} of {month}"

    def real_days(self, month: str) -> list[date]:
        """The real days of a month with this name. Empty if there is none."""
        year = _LEAP_YEAR if len(self.months or MONTHS) == len(MONTHS) else _COMMON_YEAR
        days = (date(year, 1, 1) + timedelta(n) for n in range(_DAYS + (year == _LEAP_YEAR)))
        return [day for day in days if spelling_key(self.month_and_day(day)[0]) == spelling_key(month)]

    def _first_of(self, month: int) -> date:
        return date(_COMMON_YEAR, 1, 1) + timedelta(month * _DAYS // len(self.months))

    def names_the_real_one(self, text: str) -> bool:
        """Whether it has a real month or weekday, of a kind for which this calendar has its own."""
        if not (self.months or self.weekdays) or not _REAL_NAME.search(text):
            return False
        text = re.sub(any_of((*self.months, *self.weekdays)), "it", text)
        return any(
            (self.weekdays if match[1].title() in WEEKDAYS else self.months)
            if match[1]
            else self.months and _is_a_month(match)
            for match in _REAL_NAME.finditer(text)
        )

    def with_own_weekdays(self, text: str) -> str:
        names = self.weekdays or WEEKDAYS
        return re.sub(any_of(WEEKDAYS), lambda day: names[WEEKDAYS.index(day[0]) % len(names)], text)

    @property
    def has_plain_years(self) -> bool:
        """Among several eras a year says which, and a number alone is more often a ship's or a robot's."""
        return sum(era.on_air for era in self.eras) < 2

    def era_of(self, year: int) -> Era | None:
        """The last to have begun; before them all, the nearest that counts down."""
        eras = [era for era in self.eras if era.on_air]
        for least in (1, 0):
            if fitting := [era for era in eras if era.count(year) >= least]:
                return min(fitting, key=lambda era: (era.backwards, era.count(year)))
        return None

    def year_in_words(self, year: int) -> str:
        """As it is written: "32 BE", or "2140"."""
        era = self.era_of(year)
        return era.written(era.count(year)) if era else str(year)

    def as_typed(self, year: int) -> int | str:
        """As it is best written in a file."""
        return self.year_in_words(year) if self.era_of(year) else year

    def described(self, year: int | None) -> str:
        """What a model must be told, if it is to speak of dates."""
        parts = [] if year is None else [f"The year is {self.year_in_words(year)}."]
        if year is not None and (era := self.era_of(year)) and era.backwards:
            parts.append("Years count down, so a smaller one is still to come.")
        for kind, names in (("months", self.months), ("days of the week", self.weekdays)):
            parts += [f"The {kind} are {', '.join(names)}."] if names else []
        return " ".join(parts)

    def read_year(self, text: str) -> int:
        """A year as an owner types it. Raises ValueError, with the fix."""
        text = " ".join(text.replace("−", "-").split())
        if re.fullmatch(r"[+-]?(?:\d{1,9}|\d{1,3},\d{3})(?:\.0)?", text):
            year = int(text.replace(",", "").removesuffix(".0"))
        else:
            for name in (name for era in self.eras for name in era.spellings if is_short(name)):
                letters = r"\.? ?".join(re.findall(r"\w", name))
                text = re.sub(rf"(?i)(?<![^\W\d]){letters}\.?(?![^\W\d])", name.replace(".", ""), text)
            found = list(dates_in(text, self.eras))
            if len(found) != 1 or len(found[0].counts) != 1 or text[: found[0].start].endswith("-"):
                raise ValueError(self._how_to_write(text))
            (year,) = found[0].years
        if abs(year) > LAST_YEAR:
            raise ValueError(f"Give a year from -{LAST_YEAR} to {LAST_YEAR}.")
        return year

    def _how_to_write(self, text: str) -> str:
        if self.eras:
            examples = " or ".join(f'"{era.written(32)}"' for era in self.eras)
            return f"Give a number, or a year such as {examples}. Eras are named under [calendar]."
        if re.search(r"\d", text) and re.search(r"[^\W\d]", text):
            return "Give a year, such as 2140, or name its era under [calendar] in station.toml."
        return "Give a year, such as 2140."

    def without_years(self, text: str) -> str:
        """With those that have an era blanked out, and all else in its place."""
        return replace_dates(text, self.eras, lambda dated: "_" * (dated.end - dated.start))

    def years_implied(self, text: str) -> Iterator[int]:
        """Each year with an era, and the first of each era that is named in full."""
        yield from (year for dated in dates_in(text, self.eras) for year in dated.years)
        yield from (
            era.signed(1) for era in eras_named(self.without_years(text), self.eras) if not era.backwards
        )

    def names_a_later_year(self, text: str, now: int) -> bool:
        """Of those with an era. "The year 40" is taken to be in the present one."""
        if not self.eras:
            return False
        years = list(self.years_implied(text))
        if era := self.era_of(now):
            years += [era.signed(int(terms(each)[0])) for each in _THE_YEAR.findall(self.without_years(text))]
        return any(year > now for year in years)


REAL = Calendar()


def _is_a_month(match: re.Match[str]) -> bool:
    """Not in "June Harlow", "the Long March" or "May it last"."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if re.match(r" (?:\d|Day\b|the \w+(?:st|nd|rd|th)\b)", after):
        return True
    if re.match(r" (?!I\b)[A-Z]", after) or re.search(r"[\w,] [A-Z][a-z]+ $", before):
        return False
    opens = not re.search(r"[\w,] $|-$", before)
    return not (opens and match[0] in ("May", "March")) or bool(
        re.match(r"[.,]| (?:is|was|has|had|will|comes|came|brings|brought)\b", after)
    )
