"""Which songs a DJ may play, from the owner's collection or the built-in tunes."""

import time
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, as_completed

from skywave._language.numbers import counted, first_few
from skywave._music.collection import Track, has_audio, link_track, listed_tracks, read_collection
from skywave._music.selecting import selected
from skywave._music.timetable import Timetable
from skywave._music.tunes.catalogue import TUNES, Tune, tune_songs
from skywave._music.tunes.clips import place_tune, placed_tune
from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._records.programme import Clip
from skywave._records.song import Song
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave._support.workers import Workers

_MOST_NAMED = 10
# A radio fills in most once its schedule has run out.
_FILL_IN_SECONDS = 7 * DAY_SECONDS
SHORTEST_SONG_SECONDS = 30
"""Anything shorter is taken for a sound effect, and plays only if there is nothing longer."""


def songs_for(station: Station, dj: Dj, reporter: Reporter = SILENT) -> list[Song]:
    """The DJ's playable songs, in a stable order. Renders nothing."""
    listed = listed_tracks(station)
    tracks = [track for track in listed if has_audio(station, track)]
    if len(tracks) < len(listed):
        lost = [f'"{track.song.title}"' for track in listed if not has_audio(station, track)]
        reporter.warn(
            f"The audio of {counted(len(lost), 'song')} is gone or damaged "
            f"({first_few(lost, _MOST_NAMED)}). "
            "Add their files again with: skywave music add"
        )
    tracks = [track for track in tracks if track.song.seconds >= SHORTEST_SONG_SECONDS] or tracks
    everything = _with_tunes(station, tracks)
    liked = selected(dj.music, everything, read_collection(station)) if dj.music.names else everything
    if tracks and not liked:
        reporter.warn(
            f"No song is in the folders, genres or playlists under [music] in {dj.name}'s file, so {dj.name} "
            "plays everything. See what there is with: skywave music list"
        )
    songs = liked or everything
    if reporter is not SILENT:
        for warning in Timetable(station, dj, songs).warnings():
            reporter.warn(warning)
    return songs


def station_songs(station: Station) -> list[Song]:
    """All that can be played, by any DJ."""
    return _with_tunes(station, [track for track in listed_tracks(station) if has_audio(station, track)])


def _with_tunes(station: Station, tracks: Sequence[Track]) -> list[Song]:
    has_tunes = station.settings.sound.keep_tunes or not tracks
    return [*(track.song for track in tracks), *(tune_songs(station.settings.genre) if has_tunes else ())]


def fill_in_songs(station: Station, dj: Dj, hours: Sequence[int] = ()) -> list[Song]:
    """The songs that fill in around the DJ's `hours`."""
    songs = songs_for(station, dj)
    if (timetable := Timetable(station, dj, songs)).has_rules:
        # From a day's start, so that two syncs on one day send the same.
        start = max(int(time.time()) // DAY_SECONDS * DAY_SECONDS, min(hours, default=0))
        suited = timetable.fill_in(range(start, max((start, *hours)) + _FILL_IN_SECONDS, HOUR_SECONDS))
        songs = [song for song in songs if song.id in suited]
    return songs


def music_clips(
    station: Station, dj: Dj, reporter: Reporter = SILENT, hours: Sequence[int] = ()
) -> list[Clip]:
    """Those songs, as clips in the station's clip folder."""
    songs, tracks = fill_in_songs(station, dj, hours), read_collection(station)
    with Workers() as workers:
        tunes = place_tunes(station, (TUNES[s.id] for s in songs if s.id in TUNES), workers, reporter)
    return [tunes.get(song.id) or link_track(station, tracks[song.id]) for song in songs]


def place_tunes(
    station: Station, tunes: Iterable[Tune], workers: Workers, reporter: Reporter
) -> dict[str, Clip]:
    """Put the tunes in the clip folder, synthesising any that this user has never played. By song id."""
    clips: dict[str, Clip] = {}
    pending: dict[Future[Clip], str] = {}
    for tune in tunes:
        if clip := placed_tune(tune, station.clip_folder):
            clips[tune.id] = clip
        else:
            pending[workers.submit(place_tune, tune, station.clip_folder)] = tune.id
    if pending:
        with reporter.step("Making the built-in tunes", len(pending), "tunes") as advance:
            for finished in as_completed(pending):
                clips[pending[finished]] = finished.result()
                advance(1)
    return clips
