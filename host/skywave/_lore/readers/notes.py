"""Markdown and text files: one page each."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from skywave._language.names import plain_name
from skywave._lore.extract.works import NOTE_WORK_FIELDS, WORK_FIELDS, works_in_note
from skywave._lore.page import MAX_INFOBOX_VALUE, READING_VERSION, Facts, Page, Section, UnparsedPage, digest
from skywave._lore.readers.front_matter import split_front_matter
from skywave._lore.readers.markdown import Markdown
from skywave._lore.readers.obsidian import name_from_file
from skywave._support.files import read_text
from skywave.errors import InputError

MAX_TITLE_CHARACTERS = 120
# These tell of the file and not of its subject: the day on which a note was written dates nothing.
_OF_THE_FILE = re.compile(
    r"(?:date |last )?(?:created|modified|updated|edited)(?: at| on| date)?|date|css ?class(?:es)?|permalink"
    r"|(?:dg )?publish|draft|banner.*|cover|image|icon"
)


def read_note(
    path: Path,
    key: str,
    warn: Callable[[str], None],
    folders: tuple[str, ...] = (),
    met_keys: Callable[[list[str]], None] = lambda keys: None,
) -> UnparsedPage:
    """`met_keys` is told the keys of the front matter that are not Skywave's own."""
    text = read_text(path)
    if "\0" in text:
        raise InputError(f"{path} is not a text file.", "Save it as plain text or Markdown.")
    fingerprint = digest(READING_VERSION, folders, text)

    def parse() -> Page | None:
        stated, others, body = split_front_matter(path, text, warn)
        if "excalidraw plugin" in others or "kanban plugin" in others:
            return None
        met_keys([name for name in others if not _OF_THE_FILE.fullmatch(name)])
        name = name_from_file(unicodedata.normalize("NFC", path.stem).encode(errors="replace").decode())
        own = {field: str(value) for field, value in stated.items() if isinstance(value, str | int)}
        note = Markdown(body, {**others, **own, "file.name": name, "file.link": name})
        in_text = {field: value for field, value in note.fields.items() if not WORK_FIELDS.fullmatch(field)}
        fields = {
            field: value[:MAX_INFOBOX_VALUE]
            for field, value in (in_text | others).items()
            if value and not _OF_THE_FILE.fullmatch(field)
        }
        title = stated.pop("title", "") or _without_subtitle(note.heading, name) or others.get("name") or name
        listed = [value for field, value in fields.items() if NOTE_WORK_FIELDS.fullmatch(field)]
        categories = (*stated.pop("categories", ()), *fields.get("category", "").split(", "))
        tags = (*stated.pop("tags", ()), *stated.pop("tag", ()), *note.tags)
        written = {key: stated.pop(key) for key in ("year", "until") if isinstance(stated.get(key), str)}
        return Page(
            key=key,
            fingerprint=fingerprint,
            title=(plain_name(title) or title)[:MAX_TITLE_CHARACTERS],
            aliases=(*stated.pop("aliases", ()), *stated.pop("alias", ())),
            sections=_without_title(note.sections, plain_name(title)),
            categories=tuple(dict.fromkeys(filter(None, (*categories, *tags)))),
            folders=folders,
            infobox=tuple(fields.items()),
            works=works_in_note(body, listed),
            years_written=written,
            stated=Facts(**stated),
        )

    return UnparsedPage(key, fingerprint, parse)


def _without_title(sections: tuple[Section, ...], title: str) -> tuple[Section, ...]:
    """An infobox in HTML opens with the title, which would be taken for the note's introduction."""
    if not sections or sections[0].paragraphs[0].rstrip(".") != title:
        return sections
    rest = sections[0].paragraphs[1:]
    return (
        *([sections[0].model_copy(update={"paragraphs": rest})] if rest else []),
        *sections[1:],
    ) or sections


def _without_subtitle(heading: str, file_name: str) -> str:
    """In tam-reed.md, "Tam Reed - Mender of Nets" is about Tam Reed."""
    first = re.split(r" [-–—] | \(", heading)[0]
    return first if first.lower() in file_name.lower() and heading.lower() != file_name.lower() else heading
