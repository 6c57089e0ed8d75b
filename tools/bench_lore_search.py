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
from pathlib import Path
from unittest.mock import patch

import numpy as np

from skywave._lore.embedding import SCALE, Embedder, Vector
from skywave._lore.index import open_index
from skywave._lore.ingest import add_paths
from skywave._lore.knowledge import open_knowledge
from skywave._lore.limits import Limits
from skywave._lore.page import Facts, Page, Section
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
SEGMENTS = 300


def accuracy(dump: Path, scratch: Path) -> None:
    lines = QUESTIONS.read_text(encoding="utf-8").splitlines()
    articles, questions = zip(*(line.split("\t") for line in lines if not line.startswith("#")), strict=True)
    station = bare_station(scratch / "sample")
    with open_index(station, SILENT) as index:
        add_paths(index, [dump]).raise_errors()
        names = {page.title: page.name for page in index.catalogue.listing()}
    ours = [found[0].title for found in open_knowledge(station, None).search(questions, 1)]
    chunks = indexed_chunks(station)
    fp32 = default_embedder(scratch / "baseline")
    fp32.tokenizer.no_padding()  # Padding is masked out, so it changes only the time taken.
    vectors = np.array([fp32([text])[0] for _, text in chunks])
    theirs = [chunks[np.argmax(vectors @ fp32([question])[0])][0] for question in questions]
    print(f"Right article first, of {len(questions)} model-labelled questions (target 85, and fp32 less 3):")
    for label, titles in (("Skywave, int8", ours), ("Chroma's default, fp32", theirs)):
        missed = [article for article, title in zip(articles, titles, strict=True) if names[article] != title]
        print(f"  {label}: {len(questions) - len(missed)}; missed: {'; '.join(missed)}")


def large_station(scratch: Path, pool: list[str]) -> Station:
    """Its vectors are real ones with noise added, since embedding so many would take half an hour."""
    embedder = Embedder()
    real = [embedder.embed(text) for text in pool[:500]]

    def made_up(_: Embedder, text: str) -> Vector:
        chance = np.random.default_rng(zlib.crc32(text.encode()))
        vector = real[chance.integers(len(real))] + chance.normal(0, 12, len(real[0]))
        return np.rint(vector * SCALE / np.linalg.norm(vector)).clip(-127, 127).astype(np.int8)

    def page(number: int) -> Page:
        texts = (pool[(number * 10 + part) % len(pool)] for part in range(10))
        sections = tuple(Section(paragraphs=(text,), headings=(f"Part {n}",)) for n, text in enumerate(texts))
        facts = Facts(kind="place", year=2100 + number % 72, region=f"Region {number % 3}")
        return Page(key=str(number), fingerprint="", title=f"Town {number}", sections=sections, stated=facts)

    station = bare_station(scratch / "large")
    with patch.object(Embedder, "embed", made_up), open_index(station, SILENT) as index:
        index.store((page(number), "made up") for number in range(CHUNKS // 10))
    return station


def speed(scratch: Path) -> None:
    pool = bundled_sentences()
    station = large_station(scratch, pool)
    dj = station.dj()
    for label in ("first opening after the lore changed", "later openings"):
        start, cpu = time.perf_counter(), time.process_time()
        knowledge = open_knowledge(station, dj)
        knowledge.subjects()
        knowledge.search(["loads the model and the vectors"], 1)
        wall, cpu = time.perf_counter() - start, time.process_time() - cpu
        print(f"{CHUNKS:,} chunks, {label}: {wall:.1f} s, {cpu:.1f} s CPU")
    queries = random.Random(1).sample(pool, SEGMENTS)
    start, cpu = time.perf_counter(), time.process_time()
    for query in queries:
        (found,) = knowledge.search([query], 5)
        knowledge.about(found[0].title)
    each, each_cpu = ((time.perf_counter() - start) / SEGMENTS, (time.process_time() - cpu) / SEGMENTS)
    print(f"  A new query and a page a segment: {each * 1e3:.1f} ms, {each_cpu * 1e3:.1f} ms CPU (target 25)")
    limits, embedder = Limits.of(dj), Embedder()
    vectors = [embedder.embed(query) / SCALE for query in queries[:20]]
    with open_index(station, SILENT) as index:
        collection = index.chroma()._collection
        start = time.perf_counter()
        for vector in vectors:
            collection.query([vector], n_results=5, where={"$and": [*limits.in_time, *limits.open_to_them]})
    print(f"  Chroma's filtered query a segment: {(time.perf_counter() - start) / 20 * 1e3:.1f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        os.environ["SKYWAVE_CACHE"] = name  # Keeps the made-up vectors out of the user's cache.
        if sys.argv[1:]:
            accuracy(Path(sys.argv[1]), Path(name))
        else:
            print("No dump was given, so accuracy is not measured.")
        speed(Path(name))
    print(f"Load average: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
