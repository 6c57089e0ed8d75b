"""`skywave lore add` beside plain `collection.add`; how its time and its reader's memory grow.

python -m tools.bench_lore_ingest [DUMP]

Without a dump, the comparison uses a made-up wiki. The figures for growth always do.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chromadb
import py7zr
from chromadb.config import Settings

from skywave._lore.index.embedding import Embedder
from skywave._station.station import Station
from tools.lore_material import bare_station, default_embedder, indexed_chunks, write_wiki

READ_ONLY = """
import pathlib, re, sys
from skywave._lore.readers.dump import read_articles
from skywave._lore.readers.wikitext import parse_article
for article in read_articles(open(sys.argv[1], "rb")):
    parse_article(article, "", "", print)
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def clocks() -> tuple[float, float]:
    return time.perf_counter(), sum(os.times()[:4])


def since(start: tuple[float, float]) -> tuple[float, float]:
    wall, cpu = clocks()
    return wall - start[0], cpu - start[1]


def ingest(dump: Path, folder: Path) -> tuple[Station, float, float]:
    """The real command, from its start to its exit, with nothing cached."""
    station = bare_station(folder)
    environment = {**os.environ, "SKYWAVE_CACHE": str(folder / "cache")}
    start = clocks()
    command = [sys.executable, "-m", "skywave", "lore", "add", str(dump)]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return station, *since(start)


def describe(wall: float, cpu: float, chunks: int) -> str:
    return f"{wall:6.1f} s, {cpu:6.1f} s CPU, {chunks / wall:5.1f} chunks/s"


def compare(dump: Path, scratch: Path, embedder: Embedder) -> None:
    station, wall, cpu = ingest(dump, scratch / "compared")
    texts = [text for _, text in indexed_chunks(station)]
    tokens = sum(map(embedder.count_tokens, texts)) / len(texts)
    print(f"{dump.name}: {len(texts):,} chunks of {tokens:.0f} tokens on average")
    print(f"  lore add:       {describe(wall, cpu, len(texts))}")
    client = chromadb.PersistentClient(scratch / "chroma", Settings(anonymized_telemetry=False))
    collection = client.create_collection("plain", embedding_function=default_embedder(scratch / "model"))
    collection.query(query_texts=["loads the model"])
    start = clocks()
    for first in range(0, len(texts), 1000):
        batch = texts[first : first + 1000]
        collection.add(ids=[str(first + n) for n in range(len(batch))], documents=batch)
    plain_wall, plain_cpu = since(start)
    print(f"  collection.add: {describe(plain_wall, plain_cpu, len(texts))}")
    print(f"  {plain_wall / wall:.2f} times as fast; {plain_cpu / cpu:.2f} by CPU time")


def time_growth(scratch: Path) -> None:
    (_, wall, cpu), (_, big_wall, big_cpu) = (
        ingest(write_wiki(scratch / f"{pages}.xml", pages), scratch / f"station-{pages}")
        for pages in (25, 250)
    )
    print(f"25 pages: {wall:.1f} s; 250 pages: {big_wall:.1f} s")
    print(f"  {big_wall / wall:.1f} times as long; {big_cpu / cpu:.1f} by CPU time")


def memory_growth(scratch: Path) -> None:
    for pages in (300, 3000):
        plain = write_wiki(scratch / f"{pages}.xml", pages)
        packed = plain.with_suffix(".7z")
        with py7zr.SevenZipFile(packed, "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 1}]) as archive:
            archive.write(plain, plain.name)
        peaks = [
            int(subprocess.check_output([sys.executable, "-c", READ_ONLY, path])) for path in (plain, packed)
        ]
        size = plain.stat().st_size / 1e6
        print(f"Reader's peak on {size:.0f} MB: {peaks[0] / 1024:.0f} MB plain, {peaks[1] / 1024:.0f} MB 7z")


def main() -> None:
    embedder = Embedder()
    embedder.load()  # So that no download is timed.
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        dump = Path(sys.argv[1]).resolve() if sys.argv[1:] else write_wiki(scratch / "made-up.xml", 80)
        compare(dump, scratch, embedder)
        time_growth(scratch)
        if sys.platform == "linux":
            memory_growth(scratch)
        else:
            print("The reader's memory is measured only on Linux.")
    print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
