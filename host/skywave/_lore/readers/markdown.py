"""Markdown as sections of prose, with the tags and fields that were among it."""

import re
from collections.abc import Mapping
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from skywave._language.names import plain_name
from skywave._language.sentences import is_finished, sentences
from skywave._lore.extract.mappings import SECRET_CALLOUTS
from skywave._lore.page import SectionBuilder
from skywave._lore.readers import obsidian
from skywave._lore.readers.templates import GAP

# Indented lines in a note are prose, not code, and so is the text in HTML.
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block"])
_LABEL = re.compile(r"([A-Z][\w'’/-]*(?: [\w'’/&-]+){0,2}):(?: (.*))?")
# A table in HTML is most often an infobox, with a label and a value in each row.
_HTML_CELL = re.compile(r":?</t[dh]>\s*<td\b[^<>]*>", re.IGNORECASE)
_HTML_ROW = re.compile(r"</(?:tr|p|li|div)>", re.IGNORECASE)
_TASK = re.compile(r"\[[ xX/>-]\](?: |$)")
# What a template left to be filled in.
_BLANK = re.compile(r"\{\{[^{}]*\}\}|^\[[^\[\]]*\]$|(?<=: )\[[^\[\]]*\]$|^TO ?DO\b.*|\bTB[AD]\b")
# A row of links to other notes, or the day on which this one was written.
_FURNITURE = re.compile(
    r"[^.|]* \| [^.]*$|(?i:(?:last )?(?:updated|modified|edited|created)):? 20\d\d-\d\d-\d\d"
)
# Facts such as "Owner: Tam" are set apart like a callout, so that they do not open the page.
_FACT_BOX = "fields"
_BOXES = ("infobox", "metadata", "metadataoption", "statblocks", "todo")
# Marks where the answer to a query was put.
_ANSWER = "\ufff9"
# A field's value that is shorter is no statement.
MIN_STATEMENT_WORDS = 6


def without_markup(name: str) -> str:
    parts = (child for token in _MARKDOWN.parseInline(name) for child in token.children or ())
    return plain_name("".join(part.content for part in parts if part.type in ("text", "code_inline")))


class Markdown:
    def __init__(self, text: str, known: Mapping[str, str]) -> None:
        """`known` is what an inline query may ask for, besides the fields in the text."""
        self.heading = ""
        self.tags: list[str] = []
        self.fields: dict[str, str] = {}
        self._known = dict(known)
        self._builder = SectionBuilder()
        # For each open quotation, its type and title if it is a callout.
        self._quotes: list[tuple[str, ...]] = []
        tokens = _MARKDOWN.parse(_HTML_ROW.sub("\n\n", _HTML_CELL.sub(": ", obsidian.as_markdown(text))))
        for token in tokens:
            for line in self._lines(token) if "::" in token.content else ():
                self._known.update(obsidian.take_fields(line)[1])
        self._read(tokens)
        self.sections = self._builder.sections()

    def _read(self, tokens: list[Token]) -> None:
        columns: list[str] = []
        cells: list[str] = []
        for number, token in enumerate(tokens):
            before = tokens[number - 1]
            if token.type == "blockquote_open":
                self._quotes.append(())
            elif token.type == "blockquote_close":
                self._quotes.pop()
            elif token.type == "table_close":
                columns = []
            elif token.type == "tr_close" and cells:
                self._row(columns, cells)
                cells = []
            elif token.type != "inline":
                continue
            elif before.tag in ("th", "td"):
                (columns if before.tag == "th" else cells).append(self._text(token))
            elif self._quotes and obsidian.CALLOUT.match(token.content):
                self._callout(self._lines(token), is_heading=before.type == "heading_open")
            elif before.type == "heading_open":
                self._heading(int(before.tag[1]), self._text(token))
            else:
                self._paragraph(self._lines(token))

    def _callout(self, lines: list[str], is_heading: bool) -> None:
        if opening := obsidian.CALLOUT.match(lines[0]):
            kind, title = opening[1].strip().lower(), opening[2].replace(GAP, "").replace(_ANSWER, "")
            self._quotes[-1] = (kind, title) if title else (kind,)
            lines = [title, *lines[1:]] if title.endswith(".") else lines[1:]
        if not is_heading:
            self._paragraph(lines)

    @property
    def _callouts(self) -> tuple[str, ...]:
        return tuple(name for names in self._quotes for name in names)

    @property
    def _in_a_box(self) -> bool:
        return any(names[0] in _BOXES for names in self._quotes if names)

    def _heading(self, level: int, text: str) -> None:
        is_typed, text = _ANSWER not in text, text.replace(_ANSWER, "")
        if self._callouts:  # It ends with its callout, and must not end the section round that.
            self._quotes[-1] = (*self._quotes[-1], text)
        elif level == 1 and self._builder.is_empty and not self.heading:
            self.heading = text if is_typed and not _BLANK.search(text) else ""
        else:
            self._builder.heading(level, text.replace(GAP, "").strip(" :"))

    def _row(self, columns: list[str], cells: list[str]) -> None:
        if len(cells) == 2 and (self._in_a_box or not any(columns)):
            self._paragraph([f"{cells[0].rstrip(':')}: {cells[1]}"])
        else:
            filled = ((a, b) for a, b in zip(columns, cells, strict=False) if b and GAP not in b)
            self._add("; ".join(f"{a}: {b}" if a else b for a, b in filled))

    def _paragraph(self, lines: list[str]) -> None:
        """Lines run on, but for those that hold one fact each."""
        if not lines or _TASK.match(lines[0]):
            return
        held: list[str] = []
        for line, following in pairwise([*lines, ""]):
            line, fields = obsidian.take_fields(self._untagged(line))
            may_begin = not held or is_finished(held[-1]) or _LABEL.fullmatch(held[-1])
            label = _LABEL.fullmatch(line) if may_begin and not _is_wrapped(following) else None
            if label or (fields and not line):
                self._add(" ".join(held))
                held = []
            if label and not _is_statement(label[2] or ""):
                fields.append((obsidian.field_name(label[1]), label[2] or ""))
                if label[2] and _ANSWER not in line:  # One that only displays a field says nothing new.
                    self._add(line, _FACT_BOX)
            elif line:
                held.append(line)
            for name, value in fields:
                if value and GAP not in value and not _BLANK.search(value):
                    self.fields.setdefault(name, value.replace(_ANSWER, "").rstrip("."))
                if not line and _is_statement(value):
                    self._add(value, *([name] if name in SECRET_CALLOUTS else []))
        self._add(" ".join(held))

    def _add(self, text: str, *callouts: str) -> None:
        text = _BLANK.sub(GAP, text.replace(_ANSWER, ""))
        if GAP in text:
            text = " ".join(each for each in sentences(text) if GAP not in each)
        if (label := _LABEL.fullmatch(text)) and label[1].lower() in SECRET_CALLOUTS:
            callouts = (label[1].lower(),)
        if (not self._in_a_box or is_finished(text)) and not _FURNITURE.match(text):
            lacks_a_stop = text[-1:].isalnum() or (text.endswith(")") and not is_finished(text))
            self._builder.paragraph(f"{text}." if lacks_a_stop else text, (*self._callouts, *callouts))

    def _untagged(self, line: str) -> str:
        line, tags = obsidian.take_tags(line)
        self.tags += tags
        return line.strip()

    def _text(self, token: Token) -> str:
        return self._untagged(" ".join(self._lines(token)))

    def _lines(self, token: Token) -> list[str]:
        pieces, struck = [], False
        for child in token.children or ():
            if child.tag == "s":
                struck = child.type == "s_open"
            elif child.tag == "br" or child.content.lower().startswith("<br"):
                pieces.append("\n")
            elif child.type == "code_inline" and obsidian.is_query(child.content):
                pieces.append(obsidian.answer(child.content, self._known) + _ANSWER)
            elif child.type in ("text", "code_inline") and not struck:
                pieces.append(child.content)
        return [plain_name(line) for line in "".join(pieces).split("\n")]


def _is_wrapped(line: str) -> bool:
    return line[:1].islower() and "::" not in line


def _is_statement(value: str) -> bool:
    return len(value.split()) >= MIN_STATEMENT_WORDS
