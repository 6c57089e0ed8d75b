"""Written text as a person would say it."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from skywave._language.alphabets import GAP, foreign_words, with_gaps
from skywave._language.calendar import REAL, Calendar
from skywave._language.eras import said_aloud
from skywave._language.spoken import capitals, dates, figures, marks, measures, money, numerals, short_forms
from skywave._language.spoken.rules import Rules

# The order matters: each takes the numbers and stops that it knows, and leaves the rest to those after it.
_STEPS = (
    marks.without_gaps,
    marks.without_markup,
    capitals.calmed,
    dates.names,
    short_forms.before_numbers,
    short_forms.streets,
    numerals.numerals,
    dates.dates,
    figures.telephones,
    marks.signs,
    money.money,
    figures.ranges,
    dates.times,
    measures.measures,
    marks.arithmetic,
    figures.plain_numbers,
    short_forms.words,
    marks.punctuation,
)


def as_spoken(
    text: str, pronunciations: Mapping[str, str], calendar: Calendar = REAL, *, romanise: bool = True
) -> str:
    """Empty when there is nothing to say. Only a voice for another language can do without `romanise`."""
    text = said_aloud(" ".join(marks.plain_glyphs(text).split()), calendar.eras)
    text = _respell(_own_dates(calendar.months)(text), pronunciations)
    if romanise and not text.isascii():
        text = with_gaps(text)
    wanted = _steps_for(text)
    for step in _STEPS:
        if step in wanted and text != (text := step(text)):
            wanted = _steps_for(text)
    # Brackets would make Piper read phonemes, and engines read other symbols out by name.
    text = re.sub(r"[^A-Za-z .,;:!?'-]", _letter_or_space, text)
    text = re.sub(r" (?=[.,;:!?])", "", " ".join(text.split()))
    text = re.sub(r"([.,;:!?]),+|,+([.;:!?])", r"\1\2", text).strip(", ")
    if not any(character.isalpha() for character in text):
        return ""
    return capitals.lone_letters(text) if re.search(capitals.lone_letters.sign, text) else text


def other_script_warning(text: str, pronunciations: Mapping[str, str]) -> str:
    """What will become of the words in other scripts. Empty if there are none."""
    words = list(dict.fromkeys(foreign_words(_respell(marks.plain_glyphs(text), pronunciations))))
    fates = [
        f'"{word}" will be ' + ("left out" if GAP in (latin := with_gaps(word)) else f'said as "{latin}"')
        for word in words[:3]
    ]
    more = f", and there are {len(words) - 3} more such words" if words[3:] else ""
    fix = "Write it as it sounds, here or under [sound.pronunciations]."
    return f"The voice reads only Latin letters: {', '.join(fates)}{more}. {fix}" if words else ""


def _steps_for(text: str) -> set[Rules]:
    return set().union(*map(_steps_for_word, text.split()))


# Every sync passes a month of scripts through here, and nearly all of their words need nothing.
@lru_cache(maxsize=32768)
def _steps_for_word(word: str) -> tuple[Rules, ...]:
    return tuple(step for step in _STEPS if re.search(step.sign, word))


@lru_cache(maxsize=16)
def _own_dates(months: tuple[str, ...]) -> Rules:
    return Rules(r"\d", *(dates.day_rules(months) if months else ()))


def _letter_or_space(match: re.Match[str]) -> str:
    return match[0] if unicodedata.category(match[0])[0] in "LM" else " "


def _respell(text: str, pronunciations: Mapping[str, str]) -> str:
    if not pronunciations:
        return text
    entries = sorted(pronunciations.items(), key=lambda entry: -len(entry[0]))
    # An entry in capitals matches only capitals, so that "US" leaves "us" alone.
    choices = "|".join(
        f"((?{'' if written.isupper() else 'i'}:{re.escape(marks.plain_glyphs(written))}))"
        for written, _ in entries
    )
    return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", lambda match: entries[(match.lastindex or 1) - 1][1], text)
