"""Entering tracks in the collection, each recording once, in a time that does not grow with its size."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from skywave._music.collection import Track, has_audio, set_aside_if_damaged
from skywave._music.library import folded
from skywave._records.song import UNKNOWN_ARTIST, Song
from skywave._station.station import Station

# Twins differ by at most one in their seconds and in each level, so they share a band or lie in the next.
_BAND = 3
_BANDED_LEVELS = slice(4, None, 8)


class Catalogue:
    """Changes `tracks` in place. Its indexes are only ever added to, so what they find is checked."""

    def __init__(self, station: Station, tracks: dict[str, Track]) -> None:
        self._station = station
        self._tracks = tracks
        self._by_source: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._by_digest: dict[str, str] = {}
        self._by_shape: defaultdict[tuple[object, ...], dict[str, None]] = defaultdict(dict)
        self._silent: set[str] = set()
        for track in tracks.values():
            self._index(track)

    def has_file(self, source: str, stamp: str, is_named: bool) -> bool:
        """Whether it was added as it is now, and its song is in good order."""
        # A removed song comes back when its own file is named, and not each time its folder is.
        return any(
            track.sources[source] == stamp and not (track.removed and is_named) and self._is_sound(track)
            for track in self._from(source)
        )

    def enter(self, new: Track) -> Song | None:
        """Returns the song, unless it could be played already."""
        twin = self._twin_of(new)
        (source,) = new.sources
        for old in self._from(source):
            if old is not twin:  # The file now holds another recording.
                others = {path: then for path, then in old.sources.items() if path != source}
                self._put(old.model_copy(update={"sources": others, "removed": old.removed or not others}))
        if twin is None:
            self._put(new)
            return new.song
        song = twin.song
        was_retagged = twin.sources.get(source, new.sources[source]) != new.sources[source]
        if was_retagged or (song.artist == UNKNOWN_ARTIST != new.song.artist):
            song = new.song.model_copy(update={"id": song.id, "notes": song.notes})
        details = {"year": song.year or new.song.year, "genre": song.genre or new.song.genre}
        song = song.model_copy(update={**details, "intro": twin.song.intro})
        # The id stays whichever audio is kept, since scripts name songs by it.
        is_sound = self._is_sound(twin)
        merged = {"song": song, "sources": twin.sources | new.sources, "removed": False}
        self._put((twin if is_sound else new).model_copy(update=merged))
        was_playable = not twin.removed and song.id not in self._silent
        self._silent.discard(song.id)
        return None if was_playable else song

    def _is_sound(self, track: Track) -> bool:
        set_aside_if_damaged(self._station, track)
        if not (found := has_audio(self._station, track)):
            self._silent.add(track.song.id)
        return found

    def _from(self, source: str) -> list[Track]:
        tracks = (self._tracks[song_id] for song_id in self._by_source.get(source, ()))
        return [track for track in tracks if source in track.sources]

    def _twin_of(self, new: Track) -> Track | None:
        if new.song.id in self._tracks:
            return self._tracks[new.song.id]
        return next((old for old in self._alike(new) if _is_twin(old, new)), None)

    def _alike(self, new: Track) -> Iterator[Track]:
        if new.digest in self._by_digest:
            yield self._tracks[self._by_digest[new.digest]]
        bands = ({(measure + step) // _BAND for step in (-1, 0, 1)} for measure in _measures(new))
        name = _name(new)
        for shape in product(*bands):
            yield from (self._tracks[song_id] for song_id in self._by_shape.get((name, *shape), ()))

    def _put(self, track: Track) -> None:
        self._tracks[track.song.id] = track
        self._index(track)

    def _index(self, track: Track) -> None:
        song_id = track.song.id
        self._by_digest[track.digest] = song_id
        self._by_shape[_name(track), *(measure // _BAND for measure in _measures(track))][song_id] = None
        for source in track.sources:
            self._by_source[source][song_id] = None


def _name(track: Track) -> tuple[str, str]:
    return folded(track.song.title), folded(track.song.artist)


def _measures(track: Track) -> list[int]:
    """Untagged rips share a few names, such as "Track 1", so a name alone would find too many."""
    return [int(track.song.seconds), *track.contour[_BANDED_LEVELS]]


def _is_twin(old: Track, new: Track) -> bool:
    """The same recording in another format: the same name, length and rise and fall."""
    return old.digest == new.digest or (
        abs(old.song.seconds - new.song.seconds) <= 1
        and all(abs(one - other) <= 1 for one, other in zip(old.contour, new.contour, strict=False))
        and _name(old) == _name(new)
    )
