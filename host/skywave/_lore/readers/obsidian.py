"""What Obsidian, its common plugins, and Jekyll, which publishes many vaults, add to Markdown."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import unquote

from skywave._lore.readers.templates import GAP

_HIDDEN = re.compile(
    r"<!-- SerializedQuery:.*?(?:<!-- SerializedQuery END -->|\Z)|<!--.*?(?:-->|\Z)|%%.*?%%|<%.*?(?:%>|\Z)"
    r"|<(style|script)\b.*?(?:</\1>|\Z)|^[ >]*%%.*|\$\$.*?\$\$"
    r"|\{%[ -]*comment\b.*?(?:endcomment[ -]*%\}|\Z)|\{[%:][^{}\n]*\}",
    re.DOTALL | re.MULTILINE,
)
# Whatever is in a block of code opens no comment.
_FENCED = re.compile(r"^[ \t>]*(`{3,}|~{3,})(?!ad-)[^`\n]*\n.*?(?:^[ \t>]*\1|\Z)", re.DOTALL | re.MULTILINE)
# An embedded note is a page of its own, with its own year and secrecy.
_EMBED = re.compile(r"!\[\[[^\[\]\n]*\]\]|!\[[^\[\]\n]*\](?![(\[])")
_CITATION = re.compile(r"\[\[\d{1,3}\]\]\([^()\s]*\)")
_ASIDES = re.compile(r"^\[\^[\w-]+\]:.*|\[\^[\w-]+\]|\^\[[^\[\]\n]*\]|(?<!\S)\^[\w-]+ *$", re.MULTILINE)
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]+)==")
_LINK = re.compile(r"\[\[([^\[\]|\n]*?)(?:\\?\|([^\[\]\n]*))?\]\]")
# A folder's own note is index.md, and Obsidian gives a link the file's name for its words.
_INDEX_LINK = re.compile(r"\[index\]\(([^()\s]*)index\.md\)")
_ADMONITION = re.compile(r"^(`{3,})ad-([\w-]+) *\n(.*?)(?:^\1 *$|\Z)", re.DOTALL | re.MULTILINE)
_ADMONITION_SETTING = re.compile(r"^(title|collapse|icon|color): *(.*)\n", re.MULTILINE)
_TAG = r"#(?=[\d/_-]*[^\W\d])[\w/-]+"
_TAGS = re.compile(rf"(?<!\S){_TAG}")
_CLOSING_TAGS = re.compile(rf"(?:^(?:[Tt]ags?:+)?|(?<=[^\s#]) )(?: ?{_TAG},?){{1,40}}$")
_QUERY = re.compile(r"\$?=|(?:INPUT|VIEW|BUTTON)\[|(?:dice[\w+-]*|button-[\w-]+|encounter):")
_OWN_FIELD = re.compile(r"= *this\.([\w. -]+)|VIEW\[\{([\w -]+)\}\](?:\[\w+\])?")
_INLINE_FIELD = re.compile(r"\[([\w -]{1,40}):: *([^\[\]]*)\]|\(([\w -]{1,40}):: *([^()]*)\)")
_FIELD_LINE = re.compile(r"([\w -]{1,40}):: *(.*)")
CALLOUT = re.compile(r"\[!([^\]|]{1,40})(?:\|[^\]]*)?\][+-]? *(.*)")


def field_name(key: str) -> str:
    return " ".join(re.split(r"[\s_-]+", key.lower())).strip()


def name_from_file(stem: str) -> str:
    words = re.split(r"[_\s]+" if " " in stem else r"[_-]+", stem)
    return " ".join(word.capitalize() if stem.islower() else word for word in words).strip() or stem


def without_links(text: str) -> str:
    return _LINK.sub(_link_words, text)


def _link_words(link: re.Match[str]) -> str:
    if link[2]:
        return link[2]
    note, _, heading = link[1].partition("#")
    name = note.rpartition("/")[2].removesuffix(".md").strip() or heading.rpartition("#")[2]
    if name.startswith("^"):
        return GAP
    return name_from_file(name) if re.fullmatch(r"[a-z\d]+(?:[_-][a-z\d]+)+", name) else name


def _folder_name(link: re.Match[str]) -> str:
    return name_from_file(PurePosixPath(unquote(link[1])).name.strip(".")) or GAP


def as_markdown(text: str) -> str:
    """Callouts, tags, fields and inline queries remain, since they are read line by line."""
    text = _HIDDEN.sub("", _FENCED.sub("", _ADMONITION.sub(_as_callout, text)))
    text = _INDEX_LINK.sub(_folder_name, text)
    text = without_links(_CITATION.sub("", _EMBED.sub("", text)))
    # A link that was never closed is slow to parse, and would be aired.
    return _HIGHLIGHT.sub(r"\1", _ASIDES.sub("", text.replace("[[", "")))


def _as_callout(block: re.Match[str]) -> str:
    title = dict(_ADMONITION_SETTING.findall(block[3])).get("title", "")
    lines = [f"[!{block[2]}] {title}", *_ADMONITION_SETTING.sub("", block[3]).split("\n")]
    return "\n" + "".join(f"> {line}\n" for line in lines)


def is_query(code: str) -> bool:
    return bool(_QUERY.match(code))


def answer(query: str, fields: Mapping[str, str]) -> str:
    """Only a query for one of the note's own fields can be answered without running it."""
    own = _OWN_FIELD.fullmatch(query.strip())
    return (own and fields.get(field_name(own[1] or own[2]))) or GAP


def take_tags(line: str) -> tuple[str, list[str]]:
    """A tag inside a sentence is one of its words."""
    tags = [tag[1:] for tag in _TAGS.findall(line)]
    if tags:
        line = _TAGS.sub(lambda tag: tag[0][1:].rpartition("/")[2], _CLOSING_TAGS.sub("", line))
    return line, tags


def take_fields(line: str) -> tuple[str, list[tuple[str, str]]]:
    """Dataview's fields. The line keeps their values if it is a sentence, and is otherwise emptied."""
    if "::" not in line:
        return line, []
    if whole := _FIELD_LINE.fullmatch(line):
        return "", [(field_name(whole[1]), whole[2])]
    fields = [(field_name(a or c), b or d) for a, b, c, d in _INLINE_FIELD.findall(line)]
    if not any(map(str.isalnum, _INLINE_FIELD.sub("", line))):
        return "", fields

    def shown(field: re.Match[str]) -> str:
        follows_a_sentence = field[1] and line.endswith((". ", "! ", "? ", "] "), 0, field.start())
        return "" if follows_a_sentence else field[2] or field[4] or GAP

    return _INLINE_FIELD.sub(shown, line).strip(), fields
