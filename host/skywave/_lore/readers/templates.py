"""The words of common MediaWiki templates. An export holds only their names and arguments."""

import re
from collections.abc import Mapping

from skywave._language.times import MONTHS
from skywave._lore.readers.measures import measure

# Stands where words are missing, so that the sentence can be dropped instead of aired with a hole in it.
GAP = "\ufffc"
# These only frame whole paragraphs.
WRAPPER = re.compile(
    r"(?:scroll(?:ing|able)?|collaps(?:e|ed|ible)|hidden|hide|expand(?:able)?|spoilers?)"
    r"[ -]?(?:box|text|content|div)$"
    r"|(?:scroll|collapse|hidden|hide|cent(?:er|re)|columns(?:-list)?|div col|poem|indent|justify)$"
)
CONTENT_FIELDS = ("content", "contents", "text", "body")

_FIXED = {
    **dict.fromkeys(("ndash", "snd", "spnd", "spaced ndash", "--"), " – "),
    **dict.fromkeys(("mdash", "mdashb", "emdash"), "—"),
    **dict.fromkeys(("nbsp", "spaces", "thinsp", "space", "clear", "-"), " "),
    **dict.fromkeys(("·", "dot", "•", "sep"), ", "),
    "'s": "'s",
    "'": "'",
    "=": "=",
    "%": "%",
}
_SILENT = re.compile(
    r"cit(?:e|ation)\b|sfn|harv|efn|refn?$|r$|rp$|cn$|fact$|#tag:ref|clarif|when|who|which|dubious|verif|"
    r"page needed|better source|failed veri|dead link|anchor|flagicon|icon|coord|.* inline$|.*needed$"
)
_FIRST_ARGUMENT = re.compile(
    r"(?:nowrap|nobr|small|smaller|big|nobold|noitalic|sc|smallcaps|em|strong|abbr|tooltip|flag|flagcountry|"
    r"vanchor|nts|val|angbr|keypress|linktext|longitem|marriage|sic|ill|lang-[\w-]+|formatnum|"
    r"ruby(?:-\w+)?|furigana|tt|h:title|hover|explain|spoiler|bold|italics?|underline|proper name)$"
)
_LAST_ARGUMENT = re.compile(
    r"(?:lang|transl|transliteration|resize|(?:font ?)?colou?r|sort|iw|w|wp|wikipedia|link|l|linkable)$"
)
_LIST = re.compile(r"(?:hlist|ubl|unbulleted list|plainlist|flatlist|plain list|bulleted list)$")
_DATE = re.compile(r"(?:(?:birth|death|start|end)[ -](?:date|year)|dts$|date$|year$)")
_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "1/8": "⅛"}


def template_words(name: str, arguments: list[str], title: str, options: Mapping[str, str]) -> str:
    """`name` is in lower case; `arguments` are the unnamed ones, already in plain text."""
    if name in _FIXED:
        return _FIXED[name]
    if name in ("pagename", "basepagename"):
        return title
    if _SILENT.match(name):
        return ""
    if not any(arguments):
        return "" if name == "sic" else GAP
    if re.match(r"nihongo(?:\d| ?foot| krt)?$", name):
        english, japanese, romanised = [*arguments, "", ""][:3]
        return english or romanised or japanese
    if name == "sortname":
        return " ".join(arguments[:2])
    if name in ("frac", "sfrac", "fraction"):
        *whole, above, below = ["1", *arguments] if len(arguments) == 1 else arguments[:3]
        return "".join(whole) + _FRACTIONS.get(f"{above}/{below}", f"{' ' * len(whole)}{above}/{below}")
    if _FIRST_ARGUMENT.match(name):
        return arguments[0] or GAP
    if _LAST_ARGUMENT.match(name):
        return next(filter(None, reversed(arguments)))
    if _LIST.match(name):
        return ", ".join(arguments)
    if _DATE.match(name):
        return _date(arguments)
    if name in ("convert", "cvt"):
        return measure(arguments, options.get("adj") == "on", options.get("sp") == "us") or GAP
    if name in ("uss", "hms"):
        return f"{name.upper()} {arguments[0]}"
    return {"as of": f"As of {arguments[0]}", "circa": f"about {arguments[0]}"}.get(name, GAP)


def _date(arguments: list[str]) -> str:
    year, month, day = [*arguments, "", ""][:3]
    if re.fullmatch(r"0?[1-9]|1[0-2]", month) and re.fullmatch(r"[0-9]{1,2}", day):
        return f"{MONTHS[int(month) - 1]} {int(day)}, {year}"
    return year
