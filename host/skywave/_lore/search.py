"""Asking ChromaDB for the nearest chunks that one DJ may know."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice

from skywave._lore.extract.chunks import Chunk
from skywave._lore.filters import DjFilter
from skywave._lore.index.chroma import Hits
from skywave._lore.index.embedding import Vector
from skywave._lore.index.snapshot import Snapshot

# ChromaDB is asked for this many hits for each one wanted, since it cannot see forbidden subjects or names.
SPARE = 4
# Up to this many chunks, its filter is quick.
SMALL_COLLECTION = 1000
# Up to this many, so is a list of the ids to choose from.
MOST_IDS = 5000
# Fewer hits than this, and a search of a large collection starts to miss the best.
FEWEST_UNFILTERED = 250
# More cost as much as a filter.
MOST_UNFILTERED = 2000


class Search:
    """A query's answer depends neither on the others in its batch nor on earlier ones."""

    def __init__(self, snapshot: Snapshot, dj_filter: DjFilter) -> None:
        self._snapshot = snapshot
        self._filter = dj_filter
        self.admitted = sum(
            count for year, secret, count in snapshot.counts if dj_filter.admits(year, secret)
        )

    def nearest(self, vectors: Sequence[Vector], limit: int) -> list[list[Chunk]]:
        answers: list[list[Chunk]] = [[] for _ in vectors]
        waiting = list(range(len(vectors)))
        collection = self._snapshot.collection()
        for count, filtered in self._attempts(limit):
            asked = [vectors[number] for number in waiting]
            if not filtered:
                found = collection.nearest(asked, count)
            elif self._few_ids:
                found = collection.nearest(asked, count, ids=self._few_ids)
            else:
                found = collection.nearest(asked, count, where=self._filter.where)
            short = []
            for number, hits in zip(waiting, found, strict=True):
                answers[number] = list(islice(self._known(hits), limit))
                if len(answers[number]) < limit and not (filtered and len(hits) < count):
                    short.append(number)
            if not (waiting := short):
                break
        return answers

    def _attempts(self, limit: int) -> Iterator[tuple[int, bool]]:
        """How many hits to ask for, and whether to filter them, until there are enough.

        ChromaDB's filter takes time in proportion to the collection, some hundreds of milliseconds at 100,000
        chunks. So a large one is first asked without it, for enough hits that the DJ should know several.
        """
        size, count = self._snapshot.size, limit * SPARE
        if size > SMALL_COLLECTION and not self._few_ids:
            likely = max(math.ceil(count * size / self.admitted), FEWEST_UNFILTERED)
            yield from (
                (each, False)
                for each in sorted({likely, MOST_UNFILTERED})
                if likely <= each <= MOST_UNFILTERED
            )
        while True:
            yield count, True
            if count > size * SPARE:
                return
            count *= SPARE

    @cached_property
    def _few_ids(self) -> list[str]:
        """For a DJ who knows little of a large collection, naming its chunks is the quicker filter."""
        size = self._snapshot.size
        knows_few = size > SMALL_COLLECTION and self.admitted <= min(MOST_IDS, size // 20)
        labels = (row[:2] for row in self._snapshot.counts if self._filter.admits(*row[:2]))
        return self._snapshot.ids_with(labels) if knows_few else []

    def _known(self, hits: Hits) -> Iterator[Chunk]:
        """Best first, and equals in reading order."""
        ranked = sorted(hits, key=lambda hit: -hit[1])
        admitted = (
            hit for hit in ranked if (label := self._snapshot.label(hit[0])) and self._filter.admits(*label)
        )
        for _, equals in groupby(admitted, lambda hit: hit[1]):
            chunks = (self._snapshot.chunk(chunk_id) for chunk_id, _ in equals)
            for chunk in sorted(chunks, key=lambda each: (each.title.casefold(), each.page, each.position)):
                if not self._filter.reason_to_hide(chunk):
                    yield chunk
