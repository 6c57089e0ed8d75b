"""One DJ's songs with their clips, for the length of a run."""

from collections.abc import Iterable

from skywave._audio.cache import key_of
from skywave._audio.codec import is_stored
from skywave._music.collection import has_audio, link_track, read_collection
from skywave._music.library import songs_for
from skywave._music.rotation import Playable
from skywave._music.timetable import Timetable
from skywave._music.tunes.catalogue import TUNES, TUNES_EDITION
from skywave._music.tunes.clips import placed_tune
from skywave._records.programme import Clip, Item
from skywave._records.song import Song
from skywave._rendering.clip_maker import ClipMaker
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import Reporter
from skywave._support.tasks import gather_or_cancel


class Playlist:
    def __init__(self, station: Station, dj: Dj, clips: ClipMaker, reporter: Reporter) -> None:
        self._station = station
        self._clips = clips
        self._reporter = reporter
        self._songs = songs_for(station, dj, reporter)
        self._tracks = read_collection(station)
        self._playable: list[Playable] = []
        self._lost: set[str] = set()
        self._timetable = Timetable(station, dj, self._songs)
        self._keys: dict[frozenset[str], str] = {}

    def key(self, hour: int) -> str:
        """Changes with the songs that may play in that hour."""
        if (allowed := self._timetable.allowed(hour)) not in self._keys:
            self._keys[allowed] = key_of(TUNES_EDITION, [s.id for s in self._songs if s.id in allowed])[:16]
        return self._keys[allowed]

    async def playable(self, hour: int) -> list[Playable]:
        """The rotation. Of the collection, only what `link` is given is sure to be in the clip folder."""
        folder = self._station.clip_folder
        missing = [TUNES[s.id] for s in self._songs if s.id in TUNES and not placed_tune(TUNES[s.id], folder)]
        if missing:
            with self._reporter.step("Making the built-in tunes", len(missing), "tunes") as advance:

                async def make(number: int) -> None:
                    await self._clips.tune(missing[number])
                    advance(1)

                await gather_or_cancel(map(make, range(len(missing))))
        if not self._playable:
            self._playable = [await self._with_clip(song) for song in self._songs]
        allowed = self._timetable.allowed(hour)
        return [song for song in self._playable if song.id in allowed]

    async def named(self, song: Song | None) -> Playable | None:
        """A song that a script names, even if it has left the rotation since."""
        if song is None:
            return None
        if (track := self._tracks.get(song.id)) and has_audio(self._station, track):
            link_track(self._station, track)
        elif song.id not in TUNES:
            if song.id not in self._lost:
                self._lost.add(song.id)
                self._reporter.warn(
                    f'A script names "{song.title}", whose audio is gone. Restore it with: skywave music add'
                )
            return None
        return await self._with_clip(song)

    def has(self, clip: Clip) -> bool:
        return is_stored(self._station.clip_folder, clip)

    def link(self, items: Iterable[Item]) -> None:
        for item in items:
            if item.song in self._tracks:
                link_track(self._station, self._tracks[item.song])

    async def _with_clip(self, song: Song) -> Playable:
        clip = await self._clips.tune(TUNES[song.id]) if song.id in TUNES else self._tracks[song.id].clip
        return Playable(song.id, song.label, song.lead_artist, clip)
