"""A channel's lineup, from the journal and the music as they now stand."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from skywave._audio.codec import is_stored
from skywave._music.collection import link_track, read_collection
from skywave._music.library import fill_in_songs
from skywave._music.tunes.catalogue import TUNES, Tune
from skywave._music.tunes.clips import place_tune, placed_tune
from skywave._radio.lineup import Lineup, Play, as_music
from skywave._records.programme import Clip, HourLayout, Item
from skywave._records.song import Song
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave.errors import SkywaveError

_REMARKS = {"live": "", "rerun": " (rerun)", "filler": " (filler music)"}


def speaker_of(play: Play, station: Station, dj: Dj) -> str:
    """Who presents the channel, or did when a rerun first aired."""
    at = play.start_ms / 1000 if play.hour is None else play.hour
    return (station.presenter(dj, at) or dj).name


class Lineups:
    def __init__(self, station: Callable[[], Station], journal: Journal, dj: str) -> None:
        self._station = station
        self._dj = dj
        self._last_read = station(), station().dj(dj)
        self._ledger = Ledger(journal, dj)
        self._music: tuple[object, list[Item]] = (None, [])
        self._latest: tuple[object, Lineup] | None = None
        self._making: threading.Thread | None = None

    def at(self, moment: float) -> Lineup:
        """For a radio that was synced at that moment."""
        station = self._station()
        tracks = {track.clip: track for track in read_collection(station).values()}

        def layout_of(hour: int) -> HourLayout | None:
            voiced = self._ledger.voiced(hour, hour + 1).get(hour)
            return voiced.layout if voiced else None

        def has_audio(clip: Clip) -> bool:
            if clip in tracks:
                with suppress(OSError):
                    link_track(station, tracks[clip])
            return is_stored(station.clip_folder, clip)

        return Lineup(Overview(self._ledger).voiced_hours(), layout_of, self._songs(), moment, has_audio)

    def latest(self) -> Lineup:
        """The same object while nothing changes, and while the station's files cannot be read."""
        try:
            stamp = self._ledger.journal.version(), self._music_stamp()
            if not self._latest or self._latest[0] != stamp:
                self._last_read = self._station(), self._station().dj(self._dj)
                self._make_tunes()
                self._latest = stamp, self.at(time.time())
        except (SkywaveError, OSError):
            if not self._latest:
                raise
        return self._latest[1]

    def title_of(self, play: Play | None) -> str:
        """Players split it at the dash, into artist and title."""
        station, dj = self._last_read
        if not play:
            return dj.name
        by = "" if play.item.kind == "song" else f"{speaker_of(play, station, dj)} - "
        return by + play.item.title + _REMARKS[play.role]

    def _music_stamp(self) -> object:
        station, minute = self._station(), time.time() // 60
        return station, read_collection(station), minute, self._making and self._making.is_alive()

    def _wanted(self, station: Station) -> list[Song]:
        return fill_in_songs(station, station.dj(self._dj), Overview(self._ledger).voiced_hours())

    def _songs(self) -> list[Item]:
        """Those that can be played at once."""
        if self._music[0] != (stamp := self._music_stamp()):
            station, songs = self._station(), []
            tracks = read_collection(station)
            for song in self._wanted(station):
                tune = TUNES.get(song.id)
                if clip := placed_tune(tune, station.clip_folder) if tune else tracks[song.id].clip:
                    songs.append(as_music(clip, song.label))
            self._music = stamp, songs
        return self._music[1]

    def _make_tunes(self) -> None:
        """Voicing makes them, so only a DJ with no hour voiced has no music. One tune is waited for."""
        if self._making or self._songs():
            return
        station = self._station()
        tunes = [TUNES[song.id] for song in self._wanted(station) if song.id in TUNES]

        def make(some: list[Tune]) -> None:
            with suppress(OSError):
                for tune in some:
                    place_tune(tune, station.clip_folder)

        make(tunes[:1])
        self._making = threading.Thread(target=make, args=(tunes[1:],), daemon=True)
        self._making.start()
