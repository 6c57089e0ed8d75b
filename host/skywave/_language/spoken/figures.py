"""Numbers that have no unit: telephone numbers, ranges, fractions, years and counts."""

import re

from skywave._language.numbers import in_words
from skywave._language.spoken.rules import (
    NUMBER,
    PLURAL,
    Match,
    Rules,
    after,
    before,
    digits,
    number,
    ordinal,
)

FRACTION = r"\d{1,3}/\d{1,4}\b"
_BEFORE_A_YEAR = r"\b(?i:in|of|since|year|from|by|until|the|a) "
_DIALLED = (
    r"\b(?i:call|dial|ring|phone|telephone|text|fax|extension|zip|postcode|pin|code|combination|hotline)"
    r"(?: (?:us|me|on|at|is|was|number|code))*:? |\b(?i:text) (?:\w+ ){1,4}(?:to|on) "
)
_CALIBRE = r"(?:22|38|44|45|50|357|303) ?-?(?i:cal|acp|colt|auto|rifle|pistol|revolver|special|magnum|round)"
_SAID_AS_A_PAIR = ("24/7", "9/11", "7/11", "50/50", "20/20", "60/40", "70/30", "80/20")
_MEASURED = r" (?:(inch|acre|hour|ounce)|mile|cup|pound|teaspoon|tablespoon|pint)\b"
_PARTS = {2: ("half", "halves"), 4: ("quarter", "quarters")}


def fraction(written: str) -> str:
    whole, _, part = written.rpartition(" ")
    top, bottom = map(int, part.split("/"))
    name = ordinal(bottom).removeprefix("one ")
    one, several = _PARTS.get(bottom, (name, f"{name}s"))
    said = f"{'an' if one[0] == 'e' else 'a'} {one}" if top == 1 else f"{in_words(top)} {several}"
    return f"{number(whole)} and {said}" if whole else said


def _slashed(match: Match) -> str:
    whole, top, bottom = match[1] or "", int(match[2]), int(match[3])
    is_metre = after(match, r" (?:time|metre|meter|beat|waltz|rhythm|signature)\b") or (
        before(match, r"\bin ")
        and match[0] in ("3/4", "4/4", "5/4", "6/8", "7/8", "12/8")
        and not after(match, rf" of|{_MEASURED}")
    )
    if is_metre or f"{top}/{bottom}" in _SAID_AS_A_PAIR:
        return f"{whole}{in_words(top)} {in_words(bottom)}"
    is_rating = before(
        match, r"(?i:\b(?:rate[ds]?|rating|scor\w+|g[ai]ves?|gets?|got|solid|marks?)\b)[^.]{0,25}"
    ) or after(match, " stars")
    is_share = after(match, r" of\b")
    if (
        top <= bottom
        and not whole
        and not is_share
        and (top == bottom or (is_rating and bottom in (5, 10, 20, 100)) or (bottom == 10 and top > 1))
    ):
        return f"{in_words(top)} out of {in_words(bottom)}"
    if 0 < top < bottom and (bottom <= 12 or bottom in (16, 20, 32, 64, 100, 1000) or is_share or top == 1):
        said = fraction(f"{whole[:-1]} {top}/{bottom}".strip())
        if before(match, r"\b(?:[Aa]n?|[Tt]he) "):
            return re.sub("^an? ", "", said)
        if said == "a half" and after(match, r" an? "):
            return "half"
        unit = after(match, _MEASURED)
        return (
            f"{said} of {'an' if unit[1] else 'a'}"
            if unit and not whole and said not in ("a half", "a quarter")
            else said
        )
    return f"{whole}{match[2]} {'out of ' * (top < bottom)}{match[3]}"


def _telephone(match: Match) -> str:
    groups = re.findall(r"\d+", match[0])
    said = ("eight hundred" if group == "800" and len(groups) > 2 else digits(group) for group in groups)
    return "plus " * match[0].startswith("+") + ", ".join(said)


def _year_or_count(match: Match) -> str:
    is_count = match[3] and not match[1] and int(match[2]) % 100
    return (match[1] or "") + in_words(int(match[2]), "cardinal" if is_count else "year")


def _plural(match: Match) -> str:
    if match[1] == "00":
        return "two thousands"
    said = in_words(int(match[1]), "year" if len(match[1]) == 4 else "cardinal")
    said = said.removeprefix("one ") if match[1] in ("100", "1000") else said
    return f"{said[:-1]}ies" if said.endswith("y") else f"{said}{'e' * said.endswith('x')}s"


telephones = Rules(
    r"\d{3}|\+\d",
    (r"(?<![\w+])\+\d{1,3}(?:[ .-]\(?\d{1,5}\)?){2,5}(?!\d)|(?<![\w+])\+\d{8,15}\b", _telephone),
    (r"(?<![\d-])(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}\b", _telephone),
    (
        r"(?<![\d.,])\(?\b0\d{2,4}\)?[ -]\d{3,6}(?:[ -]\d{3,4})?\b(?! ?h)",
        lambda m: m[0] if re.fullmatch(r"0\d[0-5]\d-[012]\d[0-5]\d", m[0]) else _telephone(m),
    ),
    (r"\b1-8\d\d-(?=[A-Z])", lambda m: _telephone(m).replace("eight oh oh", "eight hundred") + ", "),
    (
        rf"({_DIALLED})(\d{{3,12}}(?:[ -]\d{{2,4}})*)\b(?![,.:]\d|{PLURAL})",
        lambda m: m[1] + ", ".join(map(digits, re.split("[ -]", m[2]))),
    ),
    (
        r"(?<![$£€])\b(\d{3})-(\d{4})\b",
        lambda m: (
            m[0] if (m[2].endswith("00") and m[2][0] != "0") or after(m, " ?(?:AD|BC|CE)") else _telephone(m)
        ),
    ),
    (r"\b555 \d{4}\b", _telephone),
    (r"\b\d{1,3}(?: 000)+\b", lambda m: m[0].replace(" ", ",")),
)

ranges = Rules(
    r"\d",
    (r"(?<![\w.,%°')])-(?=\.?\d)", "minus "),
    (
        r"(?<![\w.$£€])\.(?=\d)",
        lambda m: "" if after(m, _CALIBRE) else "point ",
    ),
    (r"\b(\d+)-(?=[1-7]/[2348]\b)", r"\1 "),
    (r"\b(\d+)-(\1)\b(?<=50-50)|\b(24)-(7)\b", lambda m: m[0].replace("-", " ")),
    (r"(?<![\d:-])\d{1,6}(?:-\d{1,6}){2,}(?![\d:])", lambda m: m[0].replace("-", ", ")),
    (r"\b([12]\d{3})/(?=\d\d(?:\d\d)?\b)", r"\1 to "),
    (
        r"\b([12]\d{3}) ?[-–] ?(?=present|now|today)|\b([12]\d{3}) [-—] (?=[12]\d{3}\b)",
        lambda m: f"{m[1] or m[2]} to ",
    ),
    (
        r"(\d(?: ?[AaPp]\.?[Mm]\.?|%|°[CF]?|st|nd|rd|th|'?s|[kcm]?m|k|kg|p|¢| BCE?| AD)?|noon)"
        r"(?:-|\s?–\s?)(?=\d|minus \d|noon|midnight)",
        lambda m: (
            m[0]
            if m[1].isdigit() and after(m, "noon|midnight") is None and before(m, r"[A-Z]\d*")
            else f"{m[1]} to "
        ),
    ),
    (r"(\d(?::\d\d| ?[AaPp]\.?[Mm]\.?)) - (?=\d)", r"\1 to "),
)

plain_numbers = Rules(
    r"\d",
    (r"\b24/7/365\b", "24 7, 365"),
    (r"(?<![\d/.,])\b(\d{1,4} )?(\d{1,3})/(\d{1,4})(?:ths?|rds?)?\b(?!/)", _slashed),
    (r"\b(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?i:st|nd|rd|th)\b", lambda m: ordinal(m[1].replace(",", ""))),
    (
        r"(?:'|\b)(\d0|\d{3}0)'?s\b|(?<![\d.,])(\d{1,3})s\b",
        lambda m: _plural(re.match(r"'?(\d+)", m[0]) or m),
    ),
    (r"(?<![\w'])'(?=\d\d\b)", ""),
    (r"\b\d{1,4}(?:\.\d{1,4}){2,}\b", lambda m: m[0].replace(".", " point ")),
    (rf"({_BEFORE_A_YEAR})?(?<![\d.,])\b([12]\d{{3}})\b(?![.,]\d)(?=({PLURAL})?)", _year_or_count),
    (r"(?<=\d):(?=\d)", " to "),
    (r"\bA(?=\d)|(?<=\d)A(?= [^\W\d])", " A- "),
    (r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", " "),
    (NUMBER, lambda m: number(m[0])),
)
