"""Which of a DJ's songs may play in an hour, by the station's [[sound.music]] rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from skywave._music.collection import read_collection
from skywave._music.selecting import selected
from skywave._records.song import Song
from skywave._station.dj import Dj
from skywave._station.settings.music import MusicRule
from skywave._station.station import Station, as_dj_id
from skywave._support.suggest import suggest
from skywave.errors import InputError

_NIGHT_HOURS = (23, 0, 1, 2, 3, 4, 5)


class Timetable:
    """A rule that would leave nothing to play is passed over."""

    def __init__(self, station: Station, dj: Dj, songs: Sequence[Song]) -> None:
        self._station = station
        self._dj = dj
        self._all = frozenset(song.id for song in songs)
        self._rules = [
            (rule, frozenset(song.id for song in selected(rule, songs, read_collection(station))))
            for rule in _rules_of(station, dj)
        ]
        self._reserved = frozenset[str]().union(
            *(ids for rule, ids in self._rules if rule.play == "only then")
        )
        self._allowed: dict[tuple[bool, ...], frozenset[str]] = {}

    @property
    def has_rules(self) -> bool:
        return bool(self._rules)

    def allowed(self, hour: int) -> frozenset[str]:
        """Song ids."""
        local = self._station.local_time(hour)
        in_force = tuple(rule.covers(local) for rule, _ in self._rules)
        if in_force not in self._allowed:
            self._allowed[in_force] = self._under(
                [r for r, on in zip(self._rules, in_force, strict=True) if on]
            )
        return self._allowed[in_force]

    def of(self, songs: Sequence[Song], hour: int) -> Sequence[Song]:
        """Those of them that may play."""
        allowed = self.allowed(hour)
        return [song for song in songs if song.id in allowed] if self._rules else songs

    def fill_in(self, hours: Iterable[int]) -> frozenset[str]:
        """A radio has one list to fill in with, so it gets the songs that suit all of these hours.

        Failing that, the night comes first: a quiet song by day disturbs nobody.
        """
        pools = Counter((self.allowed(h), self._station.local_time(h).hour in _NIGHT_HOURS) for h in hours)

        def unfitness(song_id: str) -> tuple[int, int, bool]:
            barred = [(count, is_night) for (pool, is_night), count in pools.items() if song_id not in pool]
            at_night = sum(count for count, is_night in barred if is_night)
            return at_night, sum(count for count, _ in barred), song_id in self._reserved

        ranks = {song_id: unfitness(song_id) for song_id in self._all}
        best = min(ranks.values(), default=None)
        return frozenset(song_id for song_id, rank in ranks.items() if rank == best)

    def warnings(self) -> Iterator[str]:
        for rule, ids in self._rules:
            about = f"The [[sound.music]] rule for {', '.join(rule.names)}"
            if not ids and (rule.play == "nothing else" or self._matches_nothing(rule)):
                yield (
                    f"{about} matches none of {self._dj.name}'s songs, so it does nothing. "
                    "See what there is with: skywave music list"
                )
            elif ids == self._all and rule.play != "nothing else":
                yield f"{about} takes in all of {self._dj.name}'s songs, so they play at any time."

    def _matches_nothing(self, rule: MusicRule) -> bool:
        """A DJ who has no carols needs no warning, but a misspelt folder does."""
        tracks = read_collection(self._station)
        return not selected(rule, (track.song for track in tracks.values()), tracks)

    def _under(self, in_force: list[tuple[MusicRule, frozenset[str]]]) -> frozenset[str]:
        released = (ids for rule, ids in in_force if rule.play == "only then")
        pool = self._all - self._reserved.difference(*released) or self._all
        for rule, ids in in_force:
            pool = (pool - ids or pool) if rule.play == "not then" else pool
        for rule, ids in in_force:
            pool = (pool & ids or pool) if rule.play == "nothing else" else pool
        return pool


def _rules_of(station: Station, dj: Dj) -> list[MusicRule]:
    rules, ids = station.settings.sound.music, [each.id for each in station.djs]
    if name := next((name for rule in rules for name in rule.djs if as_dj_id(name) not in ids), None):
        raise InputError(f'station.toml: "sound.music" names "{name}", who has no file.', suggest(name, ids))
    return [rule for rule in rules if station.is_among(dj, rule.djs)]
