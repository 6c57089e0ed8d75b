"""Under close latitude a script may say nothing that its notes do not."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from skywave._language.mentions import mentions
from skywave._language.names import unknown_names, vocabulary
from skywave._language.numbers import numbers_in
from skywave._language.times import stated_times
from skywave._records.brief import Brief
from skywave._records.song import Song
from skywave._segments.time import TimeBrief
from skywave._station.dj import Dj
from skywave._writing.checks.essentials import (
    NOT_THE_TIME,
    THE_TIME,
    missing_facts,
    names_the_hour,
    unnamed_songs,
)
from skywave._writing.checks.problem import Problem

# "No one", "a day or two", "first light": too common as mere words to be claims.
FREE_NUMBERS = {0, 1, 2}


class CloseChecks:
    def __init__(self, dj: Dj, standing: str, lore_titles: Sequence[str], songs: Sequence[Song]) -> None:
        """`standing` is what every prompt tells of the DJ and the world."""
        self._dj, self._standing, self._lore_titles = dj, standing, lore_titles
        # One-word titles are too often ordinary words.
        self._song_titles = [song.said_title for song in songs if " " in song.said_title]

    @cached_property
    def _known_names(self) -> set[str]:
        eras = (name for era in self._dj.calendar.eras for name in era.spellings)
        return vocabulary(self._standing, *self._lore_titles, *eras)

    def problems(self, text: str, brief: Brief, told: str) -> Iterator[Problem]:
        sources = f"{told} . {self._standing}"
        yield from _wrong_time(text, brief, sources)
        yield from self._wrong_song(text, brief, sources)
        yield from missing_facts(text, brief)
        yield from self._inventions(text, brief, sources)

    def _wrong_song(self, text: str, brief: Brief, sources: str) -> Iterator[Problem]:
        if unnamed := unnamed_songs(text, brief):
            yield from unnamed
        elif any(brief.songs) and any(
            title in text and not mentions(sources, title) for title in self._song_titles
        ):
            yield Problem("wrong song", "Name no other song.")

    def _inventions(self, text: str, brief: Brief, sources: str) -> Iterator[Problem]:
        if names := unknown_names(text, self._known_names | vocabulary(sources)):
            yield Problem("invented name", f"Use only names from the notes, not {', '.join(names[:3])}.")
        allowed = (
            numbers_in(sources) | FREE_NUMBERS | {n for t in stated_times(text) for n in numbers_in(t.words)}
        )
        if isinstance(brief, TimeBrief):
            allowed |= {*brief.clock, brief.clock[0] % 12 or 12}
        if numbers := sorted(numbers_in(text) - allowed):
            yield Problem("invented number", f"Use only numbers from the notes, not {numbers[0]}.")


def _wrong_time(text: str, brief: Brief, sources: str) -> Iterator[Problem]:
    stated = stated_times(text)
    given = [time.minutes for time in stated_times(sources)]
    if not isinstance(brief, TimeBrief):
        if any(not any(time.minutes & minutes for minutes in given) for time in stated):
            yield NOT_THE_TIME
        return
    hour, minute = brief.clock
    right = [hour * 60 + minute in time.minutes for time in stated]
    if not all(right) or not (right or names_the_hour(text, brief)):
        yield THE_TIME
