"""SillyTavern's world info, and the `character_book` of a character card: one page an entry."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from skywave._language.names import plain_name
from skywave._lore.extract.kinds import kind_of_label
from skywave._lore.extract.works import works_in_note
from skywave._lore.page import READING_VERSION, Page, UnparsedPage, digest
from skywave._lore.readers.markdown import Markdown, without_markup
from skywave._lore.readers.notes import MAX_TITLE_CHARACTERS
from skywave._lore.readers.sources import Source
from skywave._lore.readers.templates import GAP
from skywave._support.files import read_text
from skywave.errors import InputError

MAX_BOOK_BYTES = 20_000_000
# A longer memo describes its entry, and does not name it.
MAX_NAME_WORDS = 8
_EXPORT = "Export it again from SillyTavern's World Info panel."
_FILED_UNDER = re.compile(r"\[([^\]]+)\] *(.+)|([^:|]+?)(?::| [-–—|]) +(.+)")
_CHARACTER = re.compile(r"\{\{char\}\}|<(?:bot|char)>", re.IGNORECASE)
_USER = re.compile(r"<user>|\{\{user\}\}", re.IGNORECASE)
_FOR_THE_MODEL = re.compile(
    r"\{\{//.*?\}\}|^@@.*|<START>|^\{\{user\}\}:.*"
    r"|[\[(]+(?:system(?: note)?|OOC|author's note) ?:[^\])]*[\])]*",
    re.IGNORECASE | re.MULTILINE,
)
_REPLY = re.compile(r"^\{\{char\}\}:(.*)", re.IGNORECASE | re.MULTILINE)
_TRAIT = re.compile(r"""([A-Za-z][\w ]{0,30})\( *("[^()]*") *\)""")


def read_lorebook(source: Source, warn: Callable[[str], None]) -> Iterator[UnparsedPage]:
    """JSON that was only come across in a folder may be any program's, and is then passed over."""
    text = ""
    try:
        text = read_text(source.path, MAX_BOOK_BYTES)
        book, character = _book_in(_parsed(text, source))
        if book is None:
            raise InputError(f'{source.path} is not a lorebook: it has no "entries" with text.', _EXPORT)
    except InputError as error:
        if source.is_named or ('"entries"' in text and '"content"' in text and "valid JSON" in error.cause):
            raise
        warn(f"{error.cause} It is passed over.")
        return
    yield from book_pages(book, f"book:{source.name}", character, source.folders)


def _parsed(text: str, source: Source) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        place = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"{source.path}{place}: this is not valid JSON.", _EXPORT) from None


def _book_in(document: Any) -> tuple[dict[str, Any] | None, str]:
    """The book, and the name of the character whose card it is on."""
    for holder in (document, document.get("data")) if isinstance(document, dict) else ():
        if isinstance(holder, dict):
            if _entries(holder) or holder.get("entries") in ({}, []):
                return holder, ""
            if _entries(holder.get("character_book")):
                return holder["character_book"], _string(holder.get("name"))
    return None, ""


def _entries(book: Any) -> list[dict[str, Any]]:
    """World info keeps them by number, and a card in a list."""
    entries = book.get("entries") if isinstance(book, dict) else None
    listed = entries.values() if isinstance(entries, dict) else entries if isinstance(entries, list) else ()
    return [each for each in listed if isinstance(each, dict) and isinstance(each.get("content"), str)]


def book_pages(
    book: dict[str, Any], key: str, character: str = "", folders: tuple[str, ...] = ()
) -> Iterator[UnparsedPage]:
    """Each page's key begins with `key`. `character` is who {{char}} stands for, if that is known."""
    seen: Counter[str] = Counter()
    folders = tuple(map(_string, folders))
    for number, entry in enumerate(_entries(book), 1):
        if entry.get("disable") or entry.get("enabled") is False or not entry["content"].strip():
            continue
        keywords = _keywords(entry)
        title, label = _title(entry, keywords, character)
        title = title or f"{_string(book.get('name')) or 'Entry'} {number}"
        seen[title] += 1
        groups = _string(entry.get("group")).split(",")
        text = _prose(_string(entry["content"]), character)
        page = Page(
            key=f"{key}:{title}:{seen[title]}",
            fingerprint=digest(READING_VERSION, text, keywords, label, groups, folders),
            title=title[:MAX_TITLE_CHARACTERS],
            sections=(),
            keywords=keywords,
            categories=tuple(filter(None, map(str.strip, (label, *groups)))),
            folders=folders,
        )
        yield UnparsedPage(page.key, page.fingerprint, partial(_filled, page, text))


def _filled(page: Page, text: str) -> Page:
    body = Markdown(text, {})
    fields = tuple(body.fields.items())
    return page.model_copy(
        update={"sections": body.sections, "infobox": fields, "works": works_in_note(text, ())}
    )


def _string(value: object) -> str:
    """JSON can spell half a character, which nothing else can store."""
    return value.encode(errors="ignore").decode() if isinstance(value, str) else ""


def _keywords(entry: dict[str, Any]) -> tuple[str, ...]:
    """Without those that are regular expressions or macros."""
    keys = entry.get("key") or entry.get("keys")
    listed = keys if isinstance(keys, list) else _string(keys).split(",")
    words = (plain_name(_string(each)) for each in listed)
    return tuple(dict.fromkeys(each for each in words if each and not re.match(r"/.+/\w*$|.*\{\{", each)))


def _title(entry: dict[str, Any], keywords: tuple[str, ...], character: str) -> tuple[str, str]:
    """The name, and what it is filed under: "Place: Eel Weir" has both."""
    typed = plain_name(_string(entry.get("name")) or _string(entry.get("comment")))
    memo, label = without_markup(_CHARACTER.sub(lambda _: character or "{{", typed)), ""
    if (filed := _FILED_UNDER.fullmatch(memo)) and (filed[1] or kind_of_label(filed[3])):
        label, memo = filed[1] or filed[3], filed[2] or filed[4]
    if not memo or "{{" in memo or len(memo.split()) > MAX_NAME_WORDS:
        memo = "".join(keywords[:1])
    return " ".join(word.capitalize() for word in memo.split()) if memo.islower() else memo, label


def _prose(content: str, character: str) -> str:
    """An entry is part of a prompt, so it may be a sample of talk, or a list of traits in brackets."""
    text = _REPLY.sub(_speech, _FOR_THE_MODEL.sub("", content.replace("\r\n", "\n")))
    text = _USER.sub(GAP, _CHARACTER.sub(lambda _: character or GAP, text))
    text = _TRAIT.sub(lambda trait: f"\n{trait[1].capitalize()}: {_traits(trait[2])}\n", text)
    lines = (
        re.sub(r"^[\[{](?!\{|\[)|(?<![}\]])[\]}]+$|^[\]}]+$", "", line.strip()) for line in text.split("\n")
    )
    return "\n\n".join(lines)


def _traits(quoted: str) -> str:
    return ", ".join(re.findall(r'"([^"]*)"', quoted))


def _speech(reply: re.Match[str]) -> str:
    """What the character says, without the *actions* between."""
    return re.sub(r'\*[^*]*\*|["“”]', "", reply[1])
