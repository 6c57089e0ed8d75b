"""Which songs a DJ may play, from the owner's collection or the built-in tunes."""

import unicodedata
from collections.abc import Iterable
from concurrent.futures import Future, as_completed

from skywave._language.numbers import counted
from skywave._music.collection import Track, has_audio, link_track, listed_tracks, read_collection
from skywave._music.tunes.catalogue import TUNES, Tune, tune_songs
from skywave._music.tunes.clips import place_tune, placed_tune
from skywave._records.programme import Clip
from skywave._records.song import Song
from skywave._station.dj import Dj, MusicTaste
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave._support.workers import Workers

_MOST_NAMED = 10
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
            f"({', '.join(lost[:_MOST_NAMED])}{' and more' * (len(lost) > _MOST_NAMED)}). "
            "Add their files again with: skywave music add"
        )
    tracks = [track for track in tracks if track.song.seconds >= SHORTEST_SONG_SECONDS] or tracks
    has_tunes = station.settings.sound.keep_tunes or not tracks
    tunes = list(tune_songs(station.settings.genre)) if has_tunes else []
    everything = [track.song for track in tracks] + tunes
    if not dj.music.folders and not dj.music.genres:
        return everything
    liked = [
        track.song for track in tracks if _in_folders(track, dj.music) or _in_genres(track.song, dj.music)
    ]
    liked += [song for song in tunes if _in_genres(song, dj.music)]
    if tracks and not liked:
        reporter.warn(
            f"No song is in the folders or genres under [music] in {dj.name}'s file, so {dj.name} plays "
            "everything. See what there is with: skywave music list"
        )
    return liked or everything


def music_clips(station: Station, dj: Dj, reporter: Reporter = SILENT) -> list[Clip]:
    """The DJ's songs as clips in the station's clip folder."""
    songs, tracks = songs_for(station, dj), read_collection(station)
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


def folded(name: str) -> str:
    """For comparing names whatever their letter case, accents and spacing."""
    plain = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(c for c in plain if not unicodedata.combining(c)).split())


def _in_folders(track: Track, taste: MusicTaste) -> bool:
    wanted = [
        f"/{_slashed(folder).removeprefix('~').removeprefix('./').strip('/')}/" for folder in taste.folders
    ]
    return any(folder in f"/{_slashed(source)}" for source in track.sources for folder in wanted)


def _slashed(path: str) -> str:
    return folded(path).replace("\\", "/")


def _in_genres(song: Song, taste: MusicTaste) -> bool:
    """ "Jazz" takes in "Vocal Jazz" and "Jazz/Blues"."""
    return any(_as_words(genre) in _as_words(song.genre) for genre in taste.genres)


def _as_words(genre: str) -> str:
    return f" {' '.join(''.join(c if c.isalnum() else ' ' for c in folded(genre)).split())} "
