"""Markdown and text files: one page each."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from skywave._lore.page import READING_VERSION, Facts, Page, SectionBuilder, UnparsedPage, digest
from skywave._lore.readers.front_matter import split_front_matter
from skywave._support.files import read_text
from skywave.errors import InputError

MAX_TITLE_CHARACTERS = 120
# Indented lines in a note are prose, not code, and so is the text in HTML.
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block"])
_PRIVATE = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?%%|!\[\[[^\[\]\n]*\]\]|\[\^\w+\]:?", re.DOTALL)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]")


def read_note(path: Path, key: str, warn: Callable[[str], None]) -> UnparsedPage:
    text = read_text(path)
    if "\0" in text:
        raise InputError(f"{path} is not a text file.", "Save it as plain text or Markdown.")
    fingerprint = digest(READING_VERSION, text)

    def parse() -> Page:
        stated, body = split_front_matter(path, text, warn)
        tokens = _MARKDOWN.parse(_WIKI_LINK.sub(r"\1", _PRIVATE.sub("", body)))
        heading = ""
        if tokens and tokens[0].tag == "h1":
            heading, tokens = _plain(tokens[1]), tokens[3:]
        return Page(
            key=key,
            fingerprint=fingerprint,
            title=(stated.pop("title", "") or heading or _title_from_name(path))[:MAX_TITLE_CHARACTERS],
            sections=_sections(tokens).sections(),
            categories=(*stated.pop("categories", ()), *stated.pop("tags", ())),
            stated=Facts(**stated),
        )

    return UnparsedPage(key, fingerprint, parse)


def _title_from_name(path: Path) -> str:
    name = unicodedata.normalize("NFC", path.stem).encode(errors="replace").decode()
    words = re.split(r"[_\s]+" if " " in name else r"[_-]+", name)
    return " ".join(word.capitalize() if name.islower() else word for word in words).strip() or name


def _sections(tokens: list[Token]) -> SectionBuilder:
    builder = SectionBuilder()
    columns: list[str] = []
    cells: list[str] = []
    for before, token in pairwise(tokens):
        if token.type == "table_close":
            columns = []
        elif token.type == "tr_close" and cells:
            builder.paragraph("; ".join(f"{a}: {b}" for a, b in zip(columns, cells, strict=False) if b) + ".")
            cells = []
        elif token.type != "inline":
            continue
        elif before.type == "heading_open":
            builder.heading(int(before.tag[1]), _plain(token))
        elif before.tag in ("th", "td"):
            (columns if before.tag == "th" else cells).append(_plain(token))
        else:
            text = _plain(token)
            builder.paragraph(f"{text}." if text[-1:].isalnum() else text)
    return builder


def _plain(token: Token) -> str:
    pieces = (
        child.content if child.type in ("text", "code_inline") else " " if child.tag == "br" else ""
        for child in token.children or ()
    )
    return " ".join("".join(pieces).split())
