"""Markdown and text files: one page each."""

import re
from itertools import pairwise
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from skywave._lore.page import Outline, Page
from skywave._support.files import read_text

_FRONT = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_MARKDOWN = MarkdownIt("commonmark")


def read_note(path: Path, key: str) -> Page:
    text = read_text(path)
    stated = {}
    if match := _FRONT.match(text):
        stated, text = yaml.safe_load(match[1]) or {}, text[match.end() :]
    outline = Outline()
    tokens = _MARKDOWN.parse(text)
    for opening, token in pairwise(tokens):
        if token.type == "inline" and opening.type == "heading_open":
            outline.heading(int(opening.tag[1]), _plain(token))
        elif token.type == "inline":
            outline.paragraph(_plain(token))
    return Page(**{"title": path.stem, **stated}, key=key, sections=outline.sections())


def _plain(token: Token) -> str:
    return "".join(
        child.content if child.type == "text" else " " * ("break" in child.type)
        for child in token.children or ()
    )
