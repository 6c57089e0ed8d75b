"""One DJ's songs with their clips, for the length of a run."""

from collections.abc import Iterable
from functools import cached_property, partial

from skywave._audio.cache import key_of
from skywave._audio.codec import is_stored
from skywave._audio.dead_ends import DeadEnds
from skywave._audio.mixing import Opening
from skywave._music.collection import has_audio, link_track, music_folder, read_collection
from skywave._music.library import songs_for
from skywave._music.rotation import Playable
from skywave._music.timetable import Timetable
from skywave._music.tunes.catalogue import TUNES, TUNES_EDITION, tune_songs
from skywave._music.tunes.clips import placed_tune
from skywave._records.programme import Clip, Item, seconds_in
from skywave._records.song import Song
from skywave._rendering.clip_maker import ClipMaker
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import gather_or_cancel, in_background

UNKNOWN_INTRO_SECONDS = 1.0
"""The singing may start at once, so only the DJ's last syllable goes over it."""


class Playlist:
    def __init__(self, station: Station, dj: Dj, clips: ClipMaker, reporter: Reporter) -> None:
        self._station = station
        self._clips = clips
        self._reporter = reporter
        self._songs = songs_for(station, dj, reporter)
        self._tracks = read_collection(station)
        self._tunes = {song.id: song for song in tune_songs(station.settings.genre)}
        self._playable: list[Playable] = []
        self._lost: set[str] = set()
        self._timetable = Timetable(station, dj, self._songs)
        self._keys: dict[frozenset[str], str] = {}
        self.intros = {
            song_id: track.song.intro
            for song_id, track in self._tracks.items()
            if track.song.intro is not None
        }

    def __len__(self) -> int:
        return len(self._songs)

    def key(self, hour: int) -> str:
        """Changes with the songs that may play in that hour."""
        if (allowed := self._timetable.allowed(hour)) not in self._keys:
            self._keys[allowed] = key_of(TUNES_EDITION, [s.id for s in self._songs if s.id in allowed])[:16]
        return self._keys[allowed]

    @property
    def names(self) -> list[tuple[str, str]]:
        """As they are said."""
        return [(song.said_title, song.said_artist) for song in self._songs]

    def song(self, song_id: str) -> Song:
        return self._tunes.get(song_id) or self._tracks[song_id].song

    def opening(self, song: Playable) -> Opening | None:
        """What a DJ may talk over. Nobody sings in the built-in tunes."""
        seconds = self._station.settings.sound.talk_over_seconds
        if song.id in self.intros:
            seconds = min(seconds, self.intros[song.id] - seconds_in(song.head))
        elif song.id not in TUNES:
            seconds = min(seconds, UNKNOWN_INTRO_SECONDS)
        return Opening(song.clip, seconds, song.head) if seconds > 0 else None

    async def playable(self, hour: int) -> list[Playable]:
        """The rotation. Of the collection, only what `place` is given is sure to be in the clip folder."""
        folder = self._station.clip_folder
        missing = [TUNES[s.id] for s in self._songs if s.id in TUNES and not placed_tune(TUNES[s.id], folder)]
        if missing:
            with self._reporter.step("Making the built-in tunes", len(missing), "tunes") as advance:

                async def make(number: int) -> None:
                    await self._clips.tune(missing[number])
                    advance(1)

                await gather_or_cancel(map(make, range(len(missing))))
        if not self._playable:
            await self._measure(self._songs)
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
        await self._measure([song])
        return await self._with_clip(song)

    def has(self, clip: Clip) -> bool:
        return is_stored(self._station.clip_folder, clip)

    def place(self, items: Iterable[Item]) -> None:
        for item in items:
            if item.song in self._tracks:
                link_track(self._station, self._tracks[item.song])

    @cached_property
    def _dead_ends(self) -> DeadEnds:
        return DeadEnds(self._station.data_folder / "rendered" / "dead-ends.json")

    async def _measure(self, songs: Iterable[Song]) -> None:
        """Not at import, so that it holds for a collection of any age. The built-in tunes end cleanly."""
        clips = (self._tracks[song.id].clip for song in songs if song.id not in TUNES)
        if not (new := self._dead_ends.unmeasured(clips)):
            return
        reporter = self._reporter if len(new) > 1 else SILENT
        try:
            with reporter.step("Finding where songs start and end", len(new), "songs") as advance:
                for clip in new:
                    await in_background(partial(self._dead_ends.measure, music_folder(self._station), clip))
                    advance(1)
        finally:
            self._dead_ends.save()

    async def _with_clip(self, song: Song) -> Playable:
        clip = await self._clips.tune(TUNES[song.id]) if song.id in TUNES else self._tracks[song.id].clip
        return Playable(song.id, song.label, song.lead_artist, clip, *self._dead_ends.of(clip))
