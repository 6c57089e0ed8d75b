"""Under free latitude only what harms the canon is stopped. The colour is the DJ's own."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from skywave._language.mentions import mentions
from skywave._language.words import any_of, plain_words, word_runs
from skywave._packs.material import Material
from skywave._records.brief import Brief
from skywave._records.song import Song
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._writing.background import Background
from skywave._writing.checks.beats import lost_beats
from skywave._writing.checks.clock import prophecies, wrong_time, wrong_year
from skywave._writing.checks.forecast import wrong_forecast
from skywave._writing.checks.lives import Lives
from skywave._writing.checks.new_names import Names, new_names
from skywave._writing.checks.problem import Problem

# A DJ has signature lines, so it takes a long run to count as reading out an example.
COPIED_WORDS = 16
OTHER_SONG = Problem("wrong song", "Name no song but those in the notes, each in its place.")

_PLAYED = r"(?:that was|you (?:just )?heard|you've (?:just )?(?:heard|been listening to)|we just heard)"
_COMING = (
    r"(?:(?:up |coming up )?next(?: up| song| one| record)?(?: is|'s)?|coming up(?: is)?"
    r"|here(?:'s| is| comes))"
)
_CUED = re.compile(rf"(?i:\b(?:{_PLAYED}|{_COMING}|playing|spinning))[,:]? \"([A-Z][^\"]{{2,60}}?)[.,!]?\"")
_OUTSIDE = re.compile(
    r"\b(?:video ?games?|gameplay|player character|(?-i:NPCs?|DLC)|side ?quests?|the (?:wiki|franchise))\b",
    re.IGNORECASE,
)


class FreeChecks:
    def __init__(
        self,
        station: Station,
        dj: Dj,
        material: Material,
        background: Background,
        standing: str,
        songs: Sequence[Song],
    ) -> None:
        """`standing` is all that holds for every brief: the persona, the world and the lore's titles."""
        self._station, self._dj, self._background = station, dj, background
        self._skies = material.world.skies
        self._standing = " . ".join([standing, *(each.name for each in material.world.sponsors)])
        self._songs = songs
        signature = _runs(" . ".join(dj.catchphrases))
        self._examples = {
            run for texts in dj.examples.values() for t in texts for run in _runs(t)
        } - signature

    @cached_property
    def _names(self) -> Names:
        pages = (f"{page.title} . {page.text} . {page.region or ''}" for page in self._background.subjects)
        songs = (f"{song.said_title} . {song.said_artist}" for song in self._songs)
        return Names.of(self._standing, *self._background.cast.by_name, *pages, *songs)

    @cached_property
    def _lives(self) -> Lives:
        members = self._background.cast.roles["person"]
        return Lives(self._background.gone, [name for each in members for name in (each.name, each.short)])

    @cached_property
    def _other_music(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        """Any song of the collection that is cued, and any artist who is credited."""
        titles = any_of(song.said_title for song in self._songs)
        artists = any_of(song.said_artist for song in self._songs)
        return (
            re.compile(
                rf"(?i:\b(?:{_PLAYED}|{_COMING}|playing|spinning))[,:]? (?:[\w' ]{{1,30}} with "
                rf")?\"?({titles})"
            ),
            re.compile(rf"(?:\bby|\bfrom|(?i:here's|here is)) ({artists})"),
        )

    def problems(self, text: str, brief: Brief, told: str) -> Iterator[Problem]:
        """`told` is all that this brief's prompt gave."""
        yield from wrong_time(text, brief, told, self._station.local_time(brief.at))
        yield from wrong_year(text, self._dj.bare_year)
        yield from prophecies(text, told)
        yield from self._wrong_song(text, brief, told)
        yield from wrong_forecast(_without_titles(text, brief), brief, self._skies)
        yield from lost_beats(text, brief)
        yield from self._lives.problems(text, told)
        if names := list(dict.fromkeys(new_names(text, Names.of(told), self._names))):
            advice = f"Use only names that you were given, not {', '.join(names[:3])}."
            yield Problem("invented name", advice, names[0])
        if (outside := _OUTSIDE.search(text)) and not mentions(f"{told} . {self._standing}", outside[0]):
            yield Problem("outside the world", "You live in this world, and know no other.", outside[0])
        if self._examples & _runs(text) or f"you are {self._dj.name}, the dj".casefold() in text.casefold():
            yield Problem("echo of the prompt", "Do not read out the instructions or the example.")

    def _wrong_song(self, text: str, brief: Brief, told: str) -> Iterator[Problem]:
        titles, artists = self._other_music
        is_music = any(brief.songs)
        for pattern in (titles, artists, _CUED) if is_music else (titles,):
            for found in pattern.finditer(text):
                if not mentions(told, found[1]):
                    yield OTHER_SONG._replace(words=found[1])
        for song, wrong_cue in zip(brief.songs, (_COMING, _PLAYED), strict=True):
            if song and (cue := re.search(rf"(?i)\b{wrong_cue}[,:]? \"?{any_of([song.said_title])}", text)):
                yield OTHER_SONG._replace(words=cue[0])


def _without_titles(text: str, brief: Brief) -> str:
    return re.sub(any_of(song.said_title for song in brief.songs if song), "it", text)


def _runs(text: str) -> set[tuple[str, ...]]:
    return set(word_runs(plain_words(text), COPIED_WORDS))
