"""Cutting a page into dated chunks that fit the embedding model's window."""

import re
from collections.abc import Callable, Iterator

from skywave._lore.database import digest
from skywave._lore.embedding import WINDOW_TOKENS
from skywave._lore.page import Page
from skywave._lore.years import years_in
from skywave._records.lore import Passage

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")


class Chunk(Passage):
    page: str
    position: int
    secret: bool = False

    @property
    def id(self) -> str:
        """Changes whenever anything in the chunk does."""
        return digest(self.model_dump_json())

    @property
    def embedded_text(self) -> str:
        return f"{self.title}: {self.text}"


def cut(page: Page, count_tokens: Callable[[str], int]) -> list[Chunk]:
    room = WINDOW_TOKENS - 3 - count_tokens(page.title)
    chunks: list[Chunk] = []
    for section in page.sections:
        year = page.year
        for paragraph in section.paragraphs:
            for text in _pieces(paragraph, room, count_tokens):
                year = max([year or 0, *years_in(text)]) or None
                chunks.append(
                    Chunk(
                        page=page.key,
                        position=len(chunks),
                        title=page.title,
                        text=text,
                        kind=page.kind or "other",
                        year=year,
                        until=page.until,
                        region=page.region,
                        secret=page.secret,
                    )
                )
    return chunks


def _pieces(paragraph: str, room: int, count_tokens: Callable[[str], int]) -> Iterator[str]:
    held: list[str] = []
    used = 0
    for sentence in _SENTENCE_END.split(paragraph):
        size = count_tokens(sentence)
        if held and used + size > room:
            yield " ".join(held)
            held, used = [], 0
        held.append(sentence)
        used += size
    yield " ".join(held)
