"""The parts of wikitext that are simpler, and far quicker, to remove without a parser."""

import html
import re

from skywave._lore.readers.templates import GAP

# The parser tries again from every bracket that is never closed, so its time grows with their square.
MAX_OPEN_BRACKETS = 100

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FORMULAS = ("math", "chem", "ce", "code", "hiero", "score")
_NOT_PROSE = (
    "ref|references|gallery|imagemap|timeline|table|pre|source|syntaxhighlight|script|style|includeonly|"
    "templatedata|inputbox|poll|youtube|infobox|dpl|mapframe|graph|rss|categorytree"
)
_BLOCK_TAG = re.compile(rf"<(/?)({_NOT_PROSE}|{'|'.join(_FORMULAS)})(?=[\s/>])[^<>]*>", re.IGNORECASE)
_LINE_BREAK = re.compile(r"</?(?:br|p|li|hr)(?=[\s/>])[^<>]*>", re.IGNORECASE)
_HEADING_TAG = re.compile(r"<h([1-6])(?:\s[^<>]*)?>([^<\n]*)</h\1>", re.IGNORECASE)
_RAISED = re.compile(r"(?<=\w)<sup>([^<>]{1,9})</sup>", re.IGNORECASE)
# Any other would run into the number before it: ten to the 18th is not the year 1018.
_RAISED_WORDS = {"2": "²", "3": "³", **{each: each for each in ("st", "nd", "rd", "th")}}
_TAG = re.compile(r"</?[a-zA-Z][\w-]*(?:\s[^<>]*)?/?>")
_TAB = re.compile(r"(?m)(?:<tabber>\s*|^\|-\|\s*)([^=\n<>]{1,80})=")
_MAGIC_WORD = re.compile(r"__[A-Z_]{3,30}__")
_BRACKET = re.compile(r"\{\{|\}\}|\[\[|\]\]")
_OPEN_ADDRESS = re.compile(r"\[(?:https?:)?//")
_TIDYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # What follows the name in bold is its pronunciation.
        (rf"(?<=''')(?:[ ,]*{GAP})+", ""),
        (r"'{2,}|={2,}|\[\[|\]\]|\{\{|\}\}|<(?=[a-zA-Z/])|\[\d{0,3}\]|[\u200b-\u200f\xad]", ""),
        (r"\s+", " "),
        # A template before or after a sentence is a banner or a footnote, and no words are missing.
        (rf"""^[{GAP} ]+(?=["“]?[^\Wa-z])|(?<=[.!?,;"”]){GAP}+|(?<=[.!?])(?: {GAP}+)+(?= [A-Z]|$)""", ""),
        (rf" ?\([^()]*{GAP}[^()]*(?:\([^()]*\)[^()]*)?\)", ""),
        (r"\([ ,;:]+", "("),
        (r" ?\(\W{0,9}\)", ""),
        (r" (?=[,.;:!?)](?:\s|$))", ""),
        (r",(?=[,.;)])", ""),
    )
]


def strip_blocks(text: str) -> str:
    """Remove comments, references, tables and HTML. A line break inside a paragraph becomes \\v."""
    text = _without_tables(_without_tagged_blocks(_COMMENT.sub("", text)))
    text = _RAISED.sub(lambda tag: _RAISED_WORDS.get(tag[1], GAP), text)
    text = _TAB.sub(r"\n======\1======\n", text)
    text = _HEADING_TAG.sub(lambda tag: f"\n{'=' * int(tag[1])}{tag[2]}{'=' * int(tag[1])}\n", text)
    return _MAGIC_WORD.sub("", _TAG.sub("", _LINE_BREAK.sub("\v", text)))


def _without_tagged_blocks(text: str) -> str:
    kept, start, opening = [], 0, None
    for tag in _BLOCK_TAG.finditer(text):
        name = tag[2].lower()
        if tag[1] and opening and opening[2].lower() == name:
            kept += [text[start : opening.start()], GAP if name in _FORMULAS else ""]
            start, opening = tag.end(), None
        elif not tag[1] and not tag[0].endswith("/>") and (not opening or opening[2].lower() == name):
            opening = tag
    return "".join([*kept, text[start:]])


def _without_tables(text: str) -> str:
    kept, depth = [], 0
    for line in text.split("\n"):
        start = line.lstrip(": \t")
        if start.startswith("{|"):
            depth += 1
        elif depth and start.startswith("|}") and not start.startswith("|}}"):
            depth -= 1
            kept.append("" if depth else start[2:])
        elif not depth or start.startswith(("==", "[[Category:")):  # A template may have closed the table.
            depth = 0
            kept.append(line)
    return "\n".join(kept)


def check_nesting(text: str) -> None:
    depth = {"{": 0, "[": 0}
    for bracket in _BRACKET.findall(text):
        kind = "{" if bracket[0] in "{}" else "["
        depth[kind] = max(0, depth[kind] + (1 if bracket[0] == kind else -1))
        if depth[kind] > MAX_OPEN_BRACKETS:
            break
    loose_addresses = (len(_OPEN_ADDRESS.findall(line)) - line.count("]") for line in text.split("\n"))
    if max(*depth.values(), *loose_addresses) > MAX_OPEN_BRACKETS:
        raise ValueError(f"it has more than {MAX_OPEN_BRACKETS} brackets open at once")


def tidy(text: str) -> str:
    """Remove the last traces of markup, and the punctuation that removed parts leave behind."""
    text = _TAG.sub("", html.unescape(html.unescape(text)))
    for pattern, replacement in _TIDYING:
        text = pattern.sub(replacement, text)
    return text.strip()
