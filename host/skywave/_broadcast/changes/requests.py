"""The owner's requests: messages that bring a song with them."""

from datetime import datetime

from skywave._broadcast.changes.edits import speakable
from skywave._broadcast.changes.messages import Booking, book, booking_of
from skywave._language.alphabets import romanised
from skywave._music.library import station_songs
from skywave._music.searching import Matches, search_songs
from skywave._music.tags import tidy_label
from skywave._records.song import Song
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overlays import Overlays
from skywave._support.progress import SILENT, Reporter
from skywave.errors import InputError

MOST_CHARACTERS = 300
MOST_CANDIDATES = 10


class SongInDoubt(InputError):
    def __init__(self, query: str, songs: list[Song]) -> None:
        self.candidates = songs[:MOST_CANDIDATES]
        lines = [f"  {song.id}  {song.artist} - {song.title}" for song in self.candidates]
        lines += [f"  and {len(songs) - MOST_CANDIDATES} more"] * (len(songs) > MOST_CANDIDATES)
        listing = "\n".join(lines)
        super().__init__(
            f'Nothing is booked, since "{query}" is in doubt. It may be:\n{listing}',
            "Give the title and the artist, or the id.",
        )


def add_request(
    station: Station,
    query: str,
    recipient: str | None = None,
    at: str | datetime | None = None,
    dj_id: str | None = None,
    reporter: Reporter = SILENT,
) -> list[Booking]:
    """Any song of the station's will do, whatever the DJ's own taste or the hour's rules."""
    if max(len(query), len(recipient or "")) > MOST_CHARACTERS:
        raise InputError("That is too long for a request.", f"Keep it to {MOST_CHARACTERS} characters.")
    song = _the_one(tidy_label(query, MOST_CHARACTERS), search_songs(query, station_songs(station)))
    name = speakable(recipient).strip(" .,;:!") if recipient and recipient.strip() else ""
    if name and not romanised(name):
        raise InputError(f'No voice can say "{name}".', "Write the name in Latin letters, as it sounds.")
    return book(station, name, song, at, dj_id, reporter)


def list_requests(station: Station, dj_id: str | None = None) -> list[tuple[str, Booking]]:
    """Each with its DJ's id."""
    with Journal.of(station) as journal:
        return [
            (dj.id, booking_of(station, Ledger(journal, dj.id), each))
            for dj in ([station.dj(dj_id)] if dj_id else station.djs)
            for each in Overlays(journal, dj.id).messages()
            if each.song
        ]


def remove_request(station: Station, number: int) -> Booking:
    for dj, booking in list_requests(station):
        if booking.message.id == number:
            with Journal.of(station) as journal:
                Overlays(journal, dj).remove_message(number).result()
            return booking
    raise InputError(f"There is no request {number}.", "See their numbers with: skywave request --list")


def _the_one(query: str, matches: Matches) -> Song:
    if not matches.songs:
        raise InputError(
            f'No title or artist is like "{query}".', "See what there is with: skywave music list --dj ID"
        )
    if not matches.is_sure:
        raise SongInDoubt(query, matches.songs)
    return matches.songs[0]
