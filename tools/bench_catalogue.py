"""The catalogue step of `music add`, without the audio work, as the collection grows."""

import hashlib
import random
import time

from skywave._music.cataloguing import Catalogue
from skywave._music.collection import Track, editing_collection
from skywave._records.song import UNKNOWN_ARTIST, Song
from tools.scratch import scratch_station


def made_up_tracks(count: int, tagged: bool) -> list[Track]:
    chance, tracks = random.Random(count), []
    for n in range(count):
        digest = hashlib.sha256(str(n).encode()).hexdigest()
        title, artist = (f"Song {n}", f"Band {n // 12}") if tagged else (f"Track {n % 12}", UNKNOWN_ARTIST)
        song = Song(id=digest[:12], title=title, artist=artist, seconds=chance.uniform(120, 300))
        contour = tuple(chance.randint(66, 76) for _ in range(32))
        tracks.append(Track(song=song, digest=digest, blocks=9, contour=contour, sources={f"{n}.mp3": "1"}))
    return tracks


def main() -> None:
    for tagged in (True, False):
        for count in (1000, 2000, 4000, 20_000):
            new = made_up_tracks(count, tagged)
            with scratch_station() as station:
                began = time.process_time()
                with editing_collection(station) as tracks:
                    catalogue = Catalogue(station, tracks)
                    added = sum(catalogue.enter(track) is not None for track in new)
                seconds = time.process_time() - began
            print(
                f"{added:6,} {'tagged' if tagged else 'untagged'} songs: {seconds:.2f} CPU seconds",
                flush=True,
            )


if __name__ == "__main__":
    main()
