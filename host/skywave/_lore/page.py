"""A lore page as it was read, before the station's rules date it and cut it up."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from skywave._language.sentences import one_line
from skywave._records.base import Record
from skywave._records.lore import LoreKind, Standing

# An encyclopaedia describes the real world, so its films, games and release dates are lore like the rest.
Origin = Literal["note", "fan wiki", "encyclopaedia"]
# Raise this when files are read differently, and they are read again when they are next met.
READING_VERSION = 3
# How the key of a page from a dump begins.
WIKI_KEY = "wiki:"
MAX_INFOBOX_VALUE = 200


def digest(*parts: object) -> str:
    return hashlib.blake2b("\0".join(map(str, parts)).encode(errors="replace"), digest_size=12).hexdigest()


class Section(Record):
    headings: tuple[str, ...] = ()
    """From the outermost in. The opening section has none."""
    paragraphs: tuple[str, ...]
    callouts: tuple[str, ...] = ()
    """The types and titles of the boxes that it is in."""


class Facts(Record):
    kind: LoreKind | None = None
    year: int | None = None
    until: int | None = None
    region: str | None = None
    secret: bool = False
    excluded: str = ""
    """Why the page is left out, if it is."""
    aliases: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()
    """From its infobox, its opening and the redirects to it."""
    standing: Standing = Standing()


class Page(Record):
    key: str
    """A page that is read again under the same key replaces the old one."""
    fingerprint: str
    """Of the text that it was read from."""
    title: str
    sections: tuple[Section, ...]
    origin: Origin = "note"
    stated: Facts = Facts()
    """What the front matter says."""
    years_written: dict[str, str] = Field(default_factory=dict)
    """Its `year` and `until`, where they have an era."""
    aliases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    """Words that it should be found by, which need not be names for it."""
    categories: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    """From the outermost in."""
    templates: tuple[str, ...] = ()
    """The names of its banners and boxes, in lower case."""
    infobox_name: str = ""
    infobox: tuple[tuple[str, str], ...] = ()
    works: tuple[str, ...] = ()
    """The games, books and films that it cites."""

    @property
    def opening(self) -> str:
        return self.sections[0].paragraphs[0] if self.sections else ""


class PageSummary(NamedTuple):
    key: str
    source: str
    title: str
    name: str
    facts: Facts

    @classmethod
    def from_row(cls, key: str, source: str, title: str, name: str, facts: str) -> "PageSummary":
        return cls(key, source, title, name, Facts.model_validate_json(facts))


@dataclass(frozen=True)
class UnparsedPage:
    """A page that has been found but not parsed, since an unchanged one need not be."""

    key: str
    fingerprint: str
    parse: Callable[[], Page | None]
    redirect: tuple[str, str] | None = None
    """Its title, and the key of the page for which that is another name."""


class SectionBuilder:
    """Gathers headings and paragraphs, in reading order, into sections. Callouts follow their section."""

    def __init__(self) -> None:
        self._open_headings: list[tuple[int, str]] = []
        self._sections: list[tuple[tuple[str, ...], dict[tuple[str, ...], list[str]]]] = [((), {(): []})]

    @property
    def is_empty(self) -> bool:
        """But for callouts."""
        return len(self._sections) == 1 and not self._sections[0][1][()]

    def heading(self, level: int, text: str) -> None:
        self._open_headings = [*(each for each in self._open_headings if each[0] < level), (level, text)]
        self._sections.append((tuple(name for _, name in self._open_headings), {(): []}))

    def paragraph(self, text: str, callouts: tuple[str, ...] = ()) -> None:
        if any(character.isalnum() for character in text):
            self._sections[-1][1].setdefault(callouts, []).append(one_line(text))

    def sections(self) -> tuple[Section, ...]:
        return tuple(
            Section(headings=path, paragraphs=tuple(body), callouts=callouts)
            for path, bodies in self._sections
            for callouts, body in bodies.items()
            if body
        )
