"""The words of links, from the world's frames.

A link is spoken in parts: what played, a remark, and what is next. Each song has only so many wordings at a
time, so a month's thousands of links are put together from far fewer recordings.
"""

import math
from collections.abc import Callable
from functools import cache

from skywave._language.grammar import Placeholder, expand
from skywave._language.sentences import capitalised
from skywave._packs.wordings import Wordings, usable
from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._records.song import Song
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._support.seeded import deal, salt_of

# Shared among the songs, on each side. A large collection's come round seldom, and need few each.
_WORDINGS = 480
_FEWEST_PER_SONG, _MOST_PER_SONG = 3, 61
_REMARKS_PER_LIST = 47
_REMARKS_PER_HOUR = 7
# Then a wording gives way to another. They do not all go at once.
_WORDING_DAYS = 90
_TRIES = 12


def recordings_needed(links: float, songs: int, days: float) -> float:
    """About how many different parts there are in so many links."""
    namings = 2 * _different(links, songs * _wordings_per_song(songs) * (1 + days / _WORDING_DAYS))
    return namings + _different(links / 3, 4 * _REMARKS_PER_LIST)


def _different(draws: float, choices: float) -> float:
    return choices * (1 - math.exp(-draws / choices))


def _wordings_per_song(songs: int) -> int:
    """Odd, so that a wording does not keep to the same hours of the day."""
    return min(_MOST_PER_SONG, max(_FEWEST_PER_SONG, _WORDINGS // max(1, songs)) | 1)


class LinkWords:
    """One presenter's. A part that cannot be said is empty."""

    def __init__(self, frames: Wordings, presenter: Dj, songs: int) -> None:
        self._usable = cache(lambda values: usable(frames, values.__contains__))
        self._allows: Callable[[str], bool] = cache(Censor(presenter).allows)
        self._values = {"station": presenter.station, "dj": presenter.name}
        self._salt = salt_of(presenter.name)
        self._per_song = _wordings_per_song(songs)
        # Back-timing tries each hour many ways.
        self._naming = cache(self._word_naming)

    def naming(self, rule: str, song: Song, hour: int, plays: int) -> str:
        """`plays` counts the song's earlier plays in that hour."""
        return self._naming(rule, song, _use(hour // HOUR_SECONDS + 7 * plays, self._per_song, hour))

    def _word_naming(self, rule: str, song: Song, use: int) -> str:
        values = {"title": song.said_title, "artist": song.said_artist}
        if not values["title"] or not self._allows("; ".join(values.values())):
            return ""
        return self._line(rule, {name: text for name, text in values.items() if text}, use, salt_of(song.id))

    def remark(self, rules: tuple[str, ...], hour: int, number: int) -> str:
        """That hour's first, second and so on, from each list in turn."""
        turn, which = divmod(hour // HOUR_SECONDS * _REMARKS_PER_HOUR + number, len(rules))
        return self._line(rules[which], {}, _use(turn, _REMARKS_PER_LIST, hour), 0)

    def _line(self, rule: str, values: dict[str, str], use: int, salt: int) -> str:
        known = {**self._values, **values}
        lines = (self._expand(rule, known, use + extra, self._salt + salt) for extra in range(_TRIES))
        return capitalised(next(filter(self._allows, lines), ""))

    def _expand(self, rule: str, values: dict[str, str], use: int, salt: int) -> str:
        def fill(placeholder: Placeholder) -> str:
            return values.get(placeholder.name) or self._expand(placeholder.name, values, use, salt)

        if not (options := self._usable(frozenset(values)).get(rule)):
            return ""
        salt += salt_of(rule)
        return expand(options[deal(len(options), use, salt)], use // len(options) + salt % 720, fill)


def _use(turn: int, count: int, hour: int) -> int:
    """One of the `count` wordings that are current at that hour."""
    place = turn % count
    return place + count * ((hour // DAY_SECONDS + place * _WORDING_DAYS // count) // _WORDING_DAYS)
