"""How well lore search finds the right article, and how long it takes with 100,000 chunks.

    python -m tools.bench_lore_search [DUMP]

The questions are about the 206-page sample of English Wikipedia in gensim's test data
(gensim/test/test_data/enwiki-latest-pages-articles1.xml-*-shortened.bz2). Without it, only speed is measured.
"""

import os
import random
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from skywave._lore.filters import DjFilter
from skywave._lore.index.embedding import SCALE, Embedder, Vector
from skywave._lore.index.index import open_index
from skywave._lore.ingest import add_paths
from skywave._lore.knowledge import open_knowledge
from skywave._lore.page import Facts, Page, Section
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import SILENT
from tools.lore_material import (
    bare_station,
    bundled_sentences,
    default_embedder,
    indexed_chunks,
)

QUESTIONS = Path(__file__).parent / "data" / "lore_questions.tsv"
CHUNKS = 100_000
SEGMENTS = 200
EMBED = Embedder.embed


def accuracy(dump: Path, scratch: Path) -> None:
    lines = QUESTIONS.read_text(encoding="utf-8").splitlines()
    articles, questions = zip(*(line.split("\t") for line in lines if not line.startswith("#")), strict=True)
    station = bare_station(scratch / "sample")
    with open_index(station, SILENT) as index:
        add_paths(index, [dump]).raise_errors()
        names = {page.title: page.name for page in index.pages.listing()}
    ours = [found[0].title for found in open_knowledge(station, None).search(questions, 1)]
    chunks = indexed_chunks(station)
    fp32 = default_embedder(scratch / "baseline")
    fp32.tokenizer.no_padding()  # Padding is masked out, so it changes only the time taken.
    vectors = np.array([fp32([text])[0] for _, text in chunks])
    theirs = [chunks[np.argmax(vectors @ fp32([question])[0])][0] for question in questions]
    print(f"Right article first, of {len(questions)} model-labelled questions:")
    for label, titles in (("Skywave, int8", ours), ("Chroma's default, fp32", theirs)):
        missed = [article for article, title in zip(articles, titles, strict=True) if names[article] != title]
        print(f"  {label}: {len(questions) - len(missed)}; missed: {'; '.join(missed)}")


@cache
def real_vectors() -> list[Vector]:
    embedder = Embedder()
    return [EMBED(embedder, text) for text in bundled_sentences()[:500]]


def made_up(_: Embedder, text: str) -> Vector:
    """A real vector with noise added, since embedding so many would take half an hour."""
    chance, real = np.random.default_rng(zlib.crc32(text.encode())), real_vectors()
    vector = real[chance.integers(len(real))] + chance.normal(0, 12, len(real[0]))
    return np.rint(vector * SCALE / np.linalg.norm(vector)).clip(-127, 127).astype(np.int8)


def large_station(scratch: Path, pool: list[str]) -> Station:
    def page(number: int) -> Page:
        texts = (pool[(number * 10 + part) % len(pool)] for part in range(10))
        sections = tuple(Section(paragraphs=(text,), headings=(f"Part {n}",)) for n, text in enumerate(texts))
        facts = Facts(
            kind="place", year=2100 + number % 100, region=f"Region {number % 3}", secret=number % 47 == 0
        )
        return Page(key=str(number), fingerprint="", title=f"Town {number}", sections=sections, stated=facts)

    station = bare_station(scratch / "large")
    real_vectors()
    with patch.object(Embedder, "embed", made_up), open_index(station, SILENT) as index:
        index.store((page(number), "made up") for number in range(CHUNKS // 10))
        index.snapshot()
    return station


def timed(work: Callable[[], object], times: int = 1) -> str:
    start, cpu = time.perf_counter(), time.process_time()
    work()
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu
    return f"{wall / times * 1e3:,.1f} ms, {cpu / times * 1e3:,.1f} ms CPU"


def speed(station: Station, queries: list[str], year: int) -> None:
    dj = Dj(id="sam", name="Sam", year=year, region="Region 0")
    knowledge = open_knowledge(station, dj)
    with open_index(station, SILENT) as index:
        snapshot = index.snapshot()
    dj_filter, embedder = DjFilter(dj, snapshot.pages), Embedder()
    known = [chunk for chunk in snapshot.chunks() if not dj_filter.reason_to_hide(chunk)]
    answers = []

    def segments() -> None:
        for query in queries:
            answers.extend(knowledge.search([query], 5))
            knowledge.about(answers[-1][0].title)

    print(f"  A DJ who may know {len(known):,}")
    print(f"    A new query and a page a segment: {timed(segments, len(queries))}")
    vectors, collection = [embedder.embed(query) for query in queries], snapshot.collection()
    plain = timed(lambda: [collection.nearest([each], 5, dj_filter.where) for each in vectors[:10]], 10)
    print(f"    Chroma's filtered query alone: {plain}")
    everything = np.array([made_up(embedder, chunk.embedded_text) for chunk in known], np.float32)
    right = 0
    for vector, answer in zip(vectors, answers, strict=True):
        best = {(known[n].title, known[n].text) for n in np.argsort(everything @ vector)[-5:]}
        right += sum((passage.title, passage.text) in best for passage in answer)
    print(f"    Of the five that comparing every chunk finds: {right / len(queries) / 5:.1%}")


def speeds(station: Station) -> None:
    def start() -> None:
        knowledge = open_knowledge(station, station.dj())
        knowledge.subjects()
        knowledge.search(["loads the model and the graph"], 1)

    print(f"{CHUNKS:,} chunks. Opening, listing subjects and a first search: {timed(start)}")
    for year in (2170, 2109, 2103, 2100):
        speed(station, random.Random(1).sample(bundled_sentences(), SEGMENTS), year)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        os.environ["SKYWAVE_CACHE"] = name  # Keeps the made-up vectors out of the user's cache.
        if sys.argv[1:]:
            accuracy(Path(sys.argv[1]), Path(name))
        else:
            print("No dump was given, so accuracy is not measured.")
        speeds(large_station(Path(name), bundled_sentences()))
    print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
