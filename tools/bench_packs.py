"""Whether each pack lasts, and how much of it is the bundled station's, through the real commands.

The baseline is the village pack, which is all that a station with no genre has.
"""

import argparse
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from skywave._station.creation import create_station
from skywave._station.revising import revise_settings
from skywave._station.settings.genres import GENRES
from skywave._station.station import load_station
from tools.bench_house import broadcast
from tools.repetition import five_grams, measure

OF_THE_WORLD = ("story", "gossip", "news", "lore", "advert")


def report(genre: str, log: list[dict], bundled: set[tuple[str, ...]]) -> None:
    texts = [line["text"] for line in log if line["kind"] != "time"]
    grams = [gram for line in log if line["kind"] in OF_THE_WORLD for gram in five_grams(line["text"])]
    shared = sum(gram in bundled for gram in grams) / len(grams)
    kind, count = Counter(line["kind"] for line in log).most_common(1)[0]
    ended = sum(bool(line.get("story") and line["story"]["final"]) for line in log)
    print(
        f"{genre:<10} {shared:.1%} of 5-grams in the bundled month, "
        f"{measure(texts).five_grams:.1%} repeated; {len(texts) - len(set(texts))} scripts twice; "
        f"{ended} stories ended; commonest kind: {kind}, {count / len(log):.1%}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", help=f"default: {', '.join(GENRES)}")
    parser.add_argument("--station", type=Path, help="one with lore and no broadcast yet; it is copied")
    parser.add_argument("--days", type=int, default=14)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = create_station(Path(scratch) / "bundled")
        month = broadcast(home.root, home.dj().id, 30, arguments.seed)
        bundled = {gram for line in month for gram in five_grams(line["text"])}
        for genre in arguments.genres or GENRES:
            folder = Path(scratch) / genre
            if arguments.station:
                shutil.copytree(arguments.station, folder)
                revise_settings(folder, genre=genre)
            else:
                create_station(folder, genre=genre)
            report(
                genre,
                broadcast(folder, load_station(folder).dj().id, arguments.days, arguments.seed),
                bundled,
            )


if __name__ == "__main__":
    main()
