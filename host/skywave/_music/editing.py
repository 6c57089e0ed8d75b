"""Correcting and removing songs."""

import math
from collections.abc import Sequence

from skywave._music.collection import Track, editing_collection
from skywave._music.selecting import folded
from skywave._music.tags import tidy_label
from skywave._records.song import Song
from skywave._station.station import Station
from skywave._support.computer_clock import checked_now
from skywave._support.suggest import suggest
from skywave.errors import InputError

LONGEST_NOTES = 600


def edit_song(
    station: Station, name: str, year: int | None = None, intro: float | None = None, **labels: str | None
) -> Song:
    """Set any of `title`, `artist`, `genre` and `notes`. A year of 0 clears the year."""
    changes: dict[str, object] = {} if year is None else {"year": year or None}
    if intro is not None:
        changes["intro"] = intro
    for label, text in labels.items():
        if text is None:
            continue
        if len(text) > LONGEST_NOTES:
            raise InputError(f"--{label} is longer than {LONGEST_NOTES} characters.", "Shorten it.")
        changes[label] = tidy_label(text, LONGEST_NOTES)
        if label in ("title", "artist") and not changes[label]:
            raise InputError(f"A song's {label} cannot be blank.", "Give one that a DJ can say.")
    if not changes:
        raise InputError(
            "There is nothing to change.", "Give --title, --artist, --year, --genre, --notes or --intro."
        )
    if "title" in changes:
        changes["exact_title"] = True
    with editing_collection(station) as tracks:
        track = _find(tracks, name)
        if intro is not None and not 0 <= intro <= math.ceil(track.song.seconds):
            raise InputError(
                f'"{track.song.title}" cannot have an introduction of {intro:g} seconds.',
                f"Give the seconds before the singing starts, from 0 to {math.ceil(track.song.seconds)}.",
            )
        song = track.song.model_copy(update=changes)
        tracks[song.id] = track.model_copy(update={"song": song})
    return song


def remove_songs(station: Station, names: Sequence[str]) -> list[Song]:
    with editing_collection(station) as tracks:
        found = [_find(tracks, name) for name in names]
        removal = {"removed": True, "needed_until": int(checked_now())}
        tracks.update({track.song.id: track.model_copy(update=removal) for track in found})
    return [track.song for track in found]


def _find(tracks: dict[str, Track], name: str) -> Track:
    """By id, by title, or by "Artist - Title"."""
    songs = [track.song for track in tracks.values() if not track.removed]
    if not songs:
        raise InputError("The collection is empty.", "Add to it with: skywave music add FOLDER")
    found = [s for s in songs if folded(name) in (s.id, folded(s.title), folded(f"{s.artist} - {s.title}"))]
    if len(found) > 1:
        choices = ", ".join(f"{song.id} ({song.artist})" for song in found)
        raise InputError(f'{len(found)} songs are called "{name}".', f"Give the id of one: {choices}.")
    if not found:
        advice = suggest(name, (song.title for song in songs), "See: skywave music list")
        raise InputError(f'There is no song "{name}".', advice)
    return tracks[found[0].id]
