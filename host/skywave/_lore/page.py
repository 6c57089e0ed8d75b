"""A lore page as it was read, before the station's rules date it and cut it up."""

from skywave._records.base import Record
from skywave._records.lore import LoreKind


class Section(Record):
    headings: tuple[str, ...] = ()
    """From the outermost in. The opening section has none."""
    paragraphs: tuple[str, ...]


class Page(Record):
    key: str
    """A page that is read again under the same key replaces the old one."""
    title: str
    sections: tuple[Section, ...]
    from_wiki: bool = False
    categories: tuple[str, ...] = ()
    infobox_name: str = ""
    infobox: tuple[tuple[str, str], ...] = ()

    # What front matter states outright.
    kind: LoreKind | None = None
    year: int | None = None
    until: int | None = None
    region: str | None = None
    secret: bool = False


class Outline:
    """Gathers headings and paragraphs, in reading order, into sections."""

    def __init__(self) -> None:
        self._open_headings: list[tuple[int, str]] = []
        self._sections: list[tuple[tuple[str, ...], list[str]]] = [((), [])]

    def heading(self, level: int, text: str) -> None:
        self._open_headings = [*(each for each in self._open_headings if each[0] < level), (level, text)]
        self._sections.append((tuple(name for _, name in self._open_headings), []))

    def paragraph(self, text: str) -> None:
        if any(character.isalnum() for character in text):
            self._sections[-1][1].append(" ".join(text.split()))

    def sections(self) -> tuple[Section, ...]:
        return tuple(Section(headings=path, paragraphs=tuple(body)) for path, body in self._sections if body)
