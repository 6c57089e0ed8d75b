"""Years that are counted in eras, such as "32 BE" and "4E 201". Each stands for one signed number."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from skywave._language.numbers import NUMBER_IN_WORDS, in_words, terms

YEAR = "{year}"
_DIGITS = r"(?<![\w$£€#])(?<!\d[.,:])(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!,?\d)"
_NUMBER = rf"(?:{_DIGITS}|(?<![Nn]o )\b{NUMBER_IN_WORDS})"
_UP_TO = r"(?: ?[–—-] ?| to | and | or | until )"


@dataclass(frozen=True)
class Era:
    name: str
    also: tuple[str, ...] = ()
    spoken: str = ""
    """What follows the number aloud, or a phrase with {year} in it."""
    backwards: bool = False
    zero: int = 0
    """The signed number of its year 0."""
    name_first: bool = False
    on_air: bool = True

    def signed(self, count: int) -> int:
        return self.zero - count if self.backwards else self.zero + count

    def count(self, year: int) -> int:
        return self.zero - year if self.backwards else year - self.zero

    def written(self, count: int) -> str:
        return f"{self.name} {count}" if self.name_first else f"{count} {self.name}"

    def said(self, number: str) -> str:
        if self.spoken:
            return self.spoken.replace(YEAR, number) if YEAR in self.spoken else f"{number} {self.spoken}"
        # Left as it is, a voice would read "BE" as a word.
        name = "-".join(re.findall(r"\d+|\w", self.name)) if is_short(self.name) else self.name
        return f"{name} {number}" if self.name_first else f"{number} {name}"

    @property
    def spellings(self) -> tuple[str, ...]:
        said = re.sub(r"(?i)^(?:\W|(?:the|year|of|in)\b)+", "", self.spoken.replace(YEAR, "")).strip(" ,")
        names = (re.sub(r"(?i)^the ", "", name) for name in (self.name, *self.also, said))
        return tuple(dict.fromkeys(filter(None, names)))


class Dated(NamedTuple):
    """A year, or a span of them, and its place in a text."""

    era: Era
    counts: tuple[int, ...]
    start: int
    end: int

    @property
    def years(self) -> list[int]:
        return [self.era.signed(count) for count in self.counts]


def is_short(name: str) -> bool:
    """Whether it is an abbreviation, which counts only as it is spelled: "32 be" is no year."""
    return (len(re.sub(r"\W", "", name)) <= 5 and not name.istitle()) or len(name) <= 2


def spelling_key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def dates_in(text: str, eras: tuple[Era, ...]) -> Iterator[Dated]:
    if not eras or not (finder := _finder(eras)).any_name.search(text):
        return
    for match in finder.dates.finditer(text):
        found = {name.rstrip("_"): value for name, value in match.groupdict().items() if value}
        era, count = finder.by_key[spelling_key(found["era"])], _value(found["count"])
        counts, (start, end) = [count], match.span()
        # In "it sank in 12 AE and 300 drowned", or "Pier 90 and 12 AE", the other number is no year.
        if "first" in found:
            first = _value(found["first"])
            is_span = found["link"].strip() in "–—-" or re.search(
                r"(?i)\b(?:between|from|in|years) $", text[max(0, start - 10) : start]
            )
            if is_span and (first > count) == era.backwards:
                counts.insert(0, first)
            else:
                start = match.start("count")
        elif "last" in found:
            head = found["count"][: -len(found["last"])]
            last = _value(head + found["last"] if head.isdecimal() and not era.backwards else found["last"])
            counts.append(last)
        yield Dated(era, tuple(counts), start, end)


def replace_dates(text: str, eras: tuple[Era, ...], put: Callable[[Dated], str]) -> str:
    for dated in reversed(list(dates_in(text, eras))):
        text = f"{text[: dated.start]}{put(dated)}{text[dated.end :]}"
    return text


def eras_named(text: str, eras: tuple[Era, ...]) -> Iterator[Era]:
    """Those that it names in full, as "the Fourth Era", with a year or without."""
    for era in eras:
        names = (name for name in era.spellings if name.istitle() and " " in name)
        if any(name in text and re.search(rf"\b{re.escape(name)}\b", text) for name in names):
            yield era


def said_aloud(text: str, eras: tuple[Era, ...]) -> str:
    def say(dated: Dated) -> str:
        written = text[dated.start : dated.end]
        if not any(is_short(name) and re.search(_spelled(name), written) for name in dated.era.spellings):
            return written
        link = re.search(r"\d (and|or) \d", written)
        numbers = (in_words(count, "year" if 1000 < count < 3000 else "cardinal") for count in dated.counts)
        said = dated.era.said(f" {link[1] if link else 'to'} ".join(numbers))
        is_introduced = re.search(r"(?i)\b(?:the year(?: is)?|years),? $", text[: dated.start])
        return re.sub(r"(?i)^(?:the )?year ", "", said) if is_introduced else said

    return replace_dates(text, eras, say)


def _value(number: str) -> int:
    return int(terms(number)[0])


def _spelled(name: str) -> str:
    if not is_short(name):
        return rf"(?i:{re.escape(name)})"
    parts = re.findall(r"\d+|\w", name)
    # A last full stop is left where it may also end the sentence.
    dotted = r"\. ?".join(parts) + r"(?:\.(?= [a-z\d]|[,;:)]))?"
    return f"(?:{''.join(parts)}|{dotted})"


class _Finder(NamedTuple):
    any_name: re.Pattern[str]
    dates: re.Pattern[str]
    by_key: dict[str, Era]


@lru_cache(16)
def _finder(eras: tuple[Era, ...]) -> _Finder:
    names = sorted(((name, era) for era in eras for name in era.spellings), key=lambda pair: -len(pair[0]))

    def either(wanted: Callable[[str, Era], bool]) -> str:
        return "|".join(_spelled(name) for name, era in names if wanted(name, era)) or "(?!)"

    every, long = either(lambda *_: True), either(lambda name, _: not is_short(name))
    leading = either(lambda _, era: era.name_first)
    short = either(lambda name, _: is_short(name))
    forms = (
        rf"(?:(?P<first>{_DIGITS})(?P<link>{_UP_TO}))?(?P<count>{_NUMBER})(?:\.\d+|'?s|st|nd|rd|th)?"
        rf"(?: ?(?!\d)| |(?: years?)?,?(?: of| in| into)?(?: the)? (?={long}))"
        rf"(?!(?:{leading}) ?\d)(?P<era>{every})(?!\w)",
        rf"(?<!\w)(?P<era_>{leading}|{short})(?:,? (?:the )?[Yy]ear)? ?"
        r"(?P<count_>\d{1,3},\d{3}|\d{1,9})"
        rf"(?:[–—-](?P<last>\d{{1,9}}))?(?!\w)(?! ?(?:{either(lambda _, era: not era.name_first)})\b)",
        rf"(?<!\w)(?P<era__>{leading})(?:,? (?:the )?[Yy]ear)? (?P<count__>{NUMBER_IN_WORDS})",
    )
    by_key = {spelling_key(name): era for name, era in names}
    return _Finder(re.compile(every), re.compile("|".join(forms)), by_key)
