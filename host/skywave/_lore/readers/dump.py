"""MediaWiki XML exports, of any schema version, streamed."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import BinaryIO

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, XMLParser

from skywave._lore.readers.streams import DamagedError, text_blocks

# MediaWiki itself allows 2 MB.
MAX_PAGE_CHARACTERS = 4_000_000
MAX_XML_DEPTH = 32
_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REDIRECT = re.compile(r"\s*#[^\W\d]+ ?:? ?\[\[[^\n]*\s*(?:\Z|\[\[|\{\{)|\s*#redirect", re.IGNORECASE)
# The oldest exports list no namespaces, and give a page's only in its title.
_STANDARD_NAMESPACES = ("user", "project", "file", "image", "mediawiki", "template", "help", "category")
_FILE_NAMESPACE, _CATEGORY_NAMESPACE = "6", "14"


@dataclass(frozen=True)
class Wiki:
    name: str = ""
    file_prefix: str = "file"
    category_prefix: str = "category"


@dataclass(frozen=True)
class Article:
    wiki: Wiki
    title: str
    text: str
    """The newest revision. Empty for a redirect."""
    too_long: bool = False
    redirect: str = ""
    """The title of the page that it leads to, unless it leads to only a part of one."""


def read_articles(file: BinaryIO) -> Iterator[Article]:
    """Yields all that can be read before it raises DamagedError."""
    export = _Export()
    parser = XMLParser(target=export)
    problem, ended = "", False
    try:
        with closing(text_blocks(file)) as blocks:
            for block in blocks:
                export.unparsed += len(block)
                if export.unparsed > MAX_PAGE_CHARACTERS:
                    raise DamagedError(f"one XML tag is over {MAX_PAGE_CHARACTERS:,} characters long")
                parser.feed(_ILLEGAL_IN_XML.sub("", block))
                yield from export.take()
        ended = True
        parser.close()
    except ParseError as error:
        problem = (
            f"the file is cut short at line {error.position[0]}" if ended else f"the XML is broken ({error})"
        )
    except DefusedXmlException:
        problem = "it declares XML entities, which no MediaWiki export does"
    except DamagedError as error:
        problem = str(error)
    yield from export.take()
    if problem:
        raise DamagedError(problem)


def _target(redirect: str) -> str:
    link = re.search(r"\[\[:?([^\[\]|#]+)(#?)", unicodedata.normalize("NFC", redirect))
    title = " ".join(link[1].replace("_", " ").split()) if link and not link[2] else ""
    return title[:1].upper() + title[1:]


class _Export:
    """The XML parser's target. It holds one revision's text at most."""

    def __init__(self) -> None:
        self.unparsed = 0
        self._articles: list[Article] = []
        self._path: list[str] = []
        self._text: list[str] = []
        self._size = 0
        self._namespace_key = ""
        self._namespaces: dict[str, str] = {}
        self._site_name = ""
        self._page: dict[str, str] = {}
        self._revision: dict[str, str] = {}
        self._newest: dict[str, str] = {}

    def take(self) -> list[Article]:
        taken, self._articles = self._articles, []
        return taken

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2].lower()
        if not self._path and name != "mediawiki":
            raise DamagedError(f"it is not a MediaWiki export (it starts with <{name[:40]}>)")
        if len(self._path) >= MAX_XML_DEPTH:
            raise DamagedError(f"its XML is nested more than {MAX_XML_DEPTH} deep")
        self._path.append(name)
        self._namespace_key = attributes.get("key", "")
        self._text, self._size, self.unparsed = [], 0, 0

    def data(self, text: str) -> None:
        self.unparsed = 0
        if self._size <= MAX_PAGE_CHARACTERS:
            self._text.append(text)
            self._size += len(text)

    def end(self, tag: str) -> None:
        text = "".join(self._text)
        self._text, self._size = [], 0
        match self._path[1:]:
            case ["siteinfo", "sitename"]:
                self._site_name = text.strip()
            case ["siteinfo", "namespaces", "namespace"] if text.strip():
                self._namespaces[self._namespace_key] = text.strip().lower()
            case ["page", "revision", field]:
                self._revision[field] = text
            case ["page", "revision"]:
                if self._revision.get("timestamp", "").strip() >= self._newest.get("timestamp", "").strip():
                    self._newest = self._revision
                self._revision = {}
            case ["page", field]:
                self._page[field] = text.strip()
            case ["page"]:
                self._end_page()
                self._page, self._newest = {}, {}
        self._path.pop()

    def _end_page(self) -> None:
        title = " ".join(unicodedata.normalize("NFC", self._page.get("title", "")).split())
        if not title or not self._is_article(title):
            return
        text = self._newest.get("text", "")
        too_long = len(text) > MAX_PAGE_CHARACTERS
        is_redirect = "redirect" in self._page or _REDIRECT.match(text)
        target = _target(text[:1000]) if is_redirect else ""
        if too_long or is_redirect:
            text = ""
        prefixes = (
            self._namespaces.get(_FILE_NAMESPACE, "file"),
            self._namespaces.get(_CATEGORY_NAMESPACE, "category"),
        )
        self._articles.append(Article(Wiki(self._site_name, *prefixes), title[:255], text, too_long, target))

    def _is_article(self, title: str) -> bool:
        if self._newest.get("model", "wikitext").strip() != "wikitext":
            return False
        if "ns" in self._page:
            return self._page["ns"] == "0"
        prefix, colon, _ = title.lower().partition(":")
        known = ("talk", *_STANDARD_NAMESPACES, *self._namespaces.values())
        return not (colon and prefix.removesuffix(" talk") in known)
