"""The words of common MediaWiki templates. An export holds only their names and arguments."""

import re

from skywave._language.times import MONTHS

# Stands where words are missing, so that the sentence can be dropped instead of aired with a hole in it.
GAP = "\ufffc"

_FIXED = {
    **dict.fromkeys(("ndash", "snd", "spnd", "spaced ndash", "--"), " – "),
    **dict.fromkeys(("mdash", "mdashb", "emdash"), "—"),
    **dict.fromkeys(("nbsp", "spaces", "thinsp", "space", "clear", "-"), " "),
    **dict.fromkeys(("·", "dot", "•", "sep"), ", "),
    "'s": "'s",
    "'": "'",
    "=": "=",
}
_SILENT = re.compile(
    r"cit(?:e|ation)\b|sfn|harv|efn|refn?$|r$|rp$|cn$|fact$|#tag:ref|clarif|when|who|which|dubious|verif|"
    r"page needed|better source|failed veri|dead link|anchor|flagicon|icon|coord|.* inline$|.*needed$"
)
_FIRST_ARGUMENT = re.compile(
    r"(?:nowrap|nobr|small|smaller|big|nobold|noitalic|sc|smallcaps|em|strong|abbr|tooltip|nihongo|flag|flagcountry|"
    r"vanchor|nts|val|angbr|keypress|linktext|longitem|marriage|sic|ill|lang-[\w-]+|formatnum)$"
)
_LAST_ARGUMENT = re.compile(r"(?:lang|transl|resize|colou?r|w|wp|wikipedia|link|l|linkable)$")
_LIST = re.compile(r"(?:hlist|ubl|unbulleted list|plainlist|flatlist|plain list|bulleted list)$")
_DATE = re.compile(r"(?:(?:birth|death|start|end)[ -](?:date|year)|dts$|date$|year$)")
_RANGE_WORDS = ("to", "and", "or", "by", "-", "–", "x")
_UNITS = {
    "km": "kilometres",
    "km2": "square kilometres",
    "m": "metres",
    "cm": "centimetres",
    "mm": "millimetres",
    "mi": "miles",
    "sqmi": "square miles",
    "ft": "feet",
    "in": "inches",
    "kg": "kilograms",
    "lb": "pounds",
    "acre": "acres",
    "ha": "hectares",
    "C": "degrees Celsius",
    "F": "degrees Fahrenheit",
}


def template_words(name: str, arguments: list[str], title: str) -> str:
    """`name` is in lower case; `arguments` are the unnamed ones, already in plain text."""
    if name in _FIXED:
        return _FIXED[name]
    if name in ("pagename", "basepagename"):
        return title
    if _SILENT.match(name):
        return ""
    if not arguments:
        return GAP
    if _FIRST_ARGUMENT.match(name):
        return arguments[0]
    if _LAST_ARGUMENT.match(name):
        return arguments[-1]
    if _LIST.match(name):
        return ", ".join(arguments)
    if _DATE.match(name):
        return _date(arguments)
    if name in ("convert", "cvt"):
        return _measure(arguments)
    if name in ("uss", "hms"):
        return f"{name.upper()} {arguments[0]}"
    return {"as of": f"As of {arguments[0]}", "circa": f"about {arguments[0]}"}.get(name, GAP)


def _date(arguments: list[str]) -> str:
    year, month, day = [*arguments, "", ""][:3]
    if re.fullmatch(r"0?[1-9]|1[0-2]", month) and re.fullmatch(r"[0-9]{1,2}", day):
        return f"{MONTHS[int(month) - 1]} {int(day)}, {year}"
    return year


def _measure(arguments: list[str]) -> str:
    *amount, unit = arguments[: 4 if arguments[1:2] and arguments[1] in _RANGE_WORDS else 2]
    return " ".join([*amount, _UNITS.get(unit.lstrip("°"), unit)])
