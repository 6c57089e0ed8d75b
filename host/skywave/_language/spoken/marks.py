"""Typography, markup, addresses and symbols."""

import html
import re
import unicodedata

from anyascii import anyascii

from skywave._language.alphabets import GAP
from skywave._language.spoken.numerals import CERTAIN
from skywave._language.spoken.rules import INNER_STOP, Match, Rules, before, letters, ordinal
from skywave._language.words import plain_words

_GLYPHS = str.maketrans({
    **dict.fromkeys("’‘ʼ´`′", "'"), **dict.fromkeys('“”„″«»「」『』', '"'), **dict.fromkeys("−‐‑‒", "-"),
    **dict.fromkeys("\u00ad\u200c\u200d\u2060\ufeff\ufe0e\ufe0f\u20e3™®℠", ""), **dict.fromkeys("º˚", "°"),
    "―": "—", "。": ". ", "、": ", ", "，": ", ", "！": "! ", "？": "? ", "№": "No. ", "℃": "°C", "℉": "°F",
    "µ": "μ", "⁄": "/", "♯": "#", "〜": "~", "【": "(", "】": ")",
})  # fmt: skip
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_DOMAIN = r"(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|edu|gov|info|io|fm|tv|radio|uk|ca|au|nz|de|example)\b"
_IN_AN_ADDRESS = {".": " dot ", "/": " slash ", "@": " at ", "-": " dash ", "_": " underscore "}


def plain_glyphs(text: str) -> str:
    """Each character in its ordinary form: "Ⅳ" is IV, and "½" is 1/2."""
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(r"(?<=\d)[\u2009\u202f\u00a0](?=\d{3}\b)", ",", text)
    return re.sub(r"[^\x00-\x7f]", _plain, unicodedata.normalize("NFC", text)).translate(_GLYPHS)


def _plain(match: Match) -> str:
    glyph = match[0]
    if glyph in _RAISED or glyph == "…" or ord(glyph) in _GLYPHS:
        return glyph
    if glyph.isdecimal():
        return str(int(glyph))
    plain = unicodedata.normalize("NFKC", glyph)
    if "⁄" in plain:
        return f" {plain}"
    if "Ⅰ" <= glyph <= "ⅿ" and len(plain) == 1 and plain in "IVXivx" and " " in match.string[: match.start()]:
        # Unlike the letter, it can only be a number.
        is_alone = not re.search("[Ⅰ-ⅿ]{2}", match.string)
        return plain.upper() + CERTAIN * is_alone
    # The phonemiser reads the rarer Latin letters out by their code numbers.
    is_rare = glyph >= "ƀ" and glyph != "ə" and unicodedata.name(glyph, "").startswith("LATIN")
    return anyascii(glyph) if is_rare else plain


def _address(match: Match) -> str:
    address = re.sub(r"(?i)^https?://|[?#].*|/$", "", match[0]).lower()
    address = re.sub(
        r"\bwww\b|(?<=\.)(?:fm|tv|uk|io|nz|au|ca|de|edu)\b",
        lambda m: letters(m[0]).replace("-", " "),
        address,
    )
    return re.sub(r"[./@_-]", lambda mark: _IN_AN_ADDRESS[mark[0]], address)


def _power(match: Match) -> str:
    power = unicodedata.normalize("NFKC", match[1] or match[2]).replace("−", "-")
    sign = "minus " * power.startswith("-")
    return {"2": " squared", "3": " cubed"}.get(power) or f" to the {sign}{ordinal(power.lstrip('-'))}"


def _unless_repeated(aside: Match) -> str:
    """In "five (5)" and "Ольга (Olga)", the brackets hold another spelling of what was just said."""
    words = plain_words(aside[1])
    said = plain_words(aside.string[max(0, aside.start() - 80) : aside.start()])
    return "" if words and said[-len(words) :] == words else aside[0]


without_markup = Rules(
    r"[\[<*$/@#^]|^[:;]|[.!?][A-Za-z]",
    (r"\[([^\[\]]{1,200})\]\(https?:[^ )]*\)", r"\1"),
    (r"\[\[[^\[\]|]{1,200}\|", "[["),
    (r" ?(?<!\[)\[(?:\d{1,3}|[a-z]|(?:note|nb) \d+|[a-z ]{1,20} needed|edit|sic|wh(?:o|en)\?)\]", ""),
    (r"<([a-z]{1,6})(?: [^<>]{0,80})?>([^<>]*)</\1>|<br ?/?>", lambda m: f" {m[2] or ''} "),
    (r"(?<!\S)(?:[:;]-?[()DPp]|<3(?! ?[a-z\d%.])|\^_\^)(?![\w(])", ""),
    (
        rf"(?i:\bhttps?://|\bwww\.)[^\s<>\"]*[\w/]|(?<![\w.-])(?:[\w.+-]{{1,64}}@)?(?i:(?=[a-z\d-]{{2}})){_DOMAIN}(?:/[\w/-]*)?",
        _address,
    ),
    (r"\b[A-Z](?:\*[A-Z]){2,}\b", lambda m: m[0].replace("*", "")),
    (r"(?<=[a-z])\$(?=[a-z])|(?<=\bA)\$(?=[A-Z])", lambda m: "S" if m.string[m.end()].isupper() else "s"),
    (r"(?<=\b[A-Z])!(?=[a-z])", "i"),
    (r"\b([mkr])\.p\.([hm])\b" + INNER_STOP, r"\1p\2"),
    (r"(?<=[a-z]{2})\.([a-z])\.(?=[a-z]{2})", r" \1 "),
    (r"(?<=[a-z]{2}[.!?])(?=[A-Z][a-z])", " "),
    (r"(?<!\S)#(?=[A-Za-z]{2})", "hashtag "),
)

# What is left out takes its label or preposition with it, so that the rest is still a sentence.
without_gaps = Rules(
    GAP,
    (rf'"?{GAP}(?:[ ,·・"]*{GAP})*"?', GAP),
    (rf" ?[(\[](?:\w+: )?{GAP}[)\]]|(?<=\()(?:\w+: )?{GAP}[,;] ?", ""),
    (rf"{GAP}(?=,? by\b| (?:is|was)\b)", lambda m: "" if before(m, r"[A-Z]\w* ") else "something"),
    (rf"((?:Here|That|This|Next|next)(?: is| was|'s) ){GAP}(?! ?[A-Z])", r"\1something"),
    (rf",? (?:by|from|of|in|at|to|for|with|and|or|called|named|feat\.|featuring) {GAP}(?! ?[A-Z])", ""),
    (GAP, " "),
)

# These are read while what follows them is still in digits.
signs = Rules(
    r"[±+~≈<>≤≥→×*=❤♥]|\dx|^x$",
    (r"(?<=\d) ?[x×*] ?(?=[\d.]{1,20} ?(?:=|to the))|(?<=\d) \* (?=\d)", " times "),
    (r"(?<=\d) ?[-–] ?(?=[\d.]{1,20} ?=)", " minus "),
    (r"(?<=\d) ?[x×] ?(?=\d)|(?<=[a-z\"']) [x×] (?=\d)", " by "),
    (r"(?<=\bI )[❤♥]", "love"),
    (r"±|\+/-", " plus or minus "),
    (r"(?<=[\d%])\+|\+(?= ?[\d$£€])|(?<=\b[A-Z])\+(?![A-Za-z])\+?", lambda m: " plus " * len(m[0])),
    (r"(?<=\d)~(?=\d)", " to "),
    (r"(?:(?<=about )|(?<=around ))[~≈]", ""),
    (r"[~≈] ?(?=[\d$£€])", " about "),
    (r"(?:<=|≤) ?(?=[\d$£€])", " at most "),
    (r"(?:>=|≥) ?(?=[\d$£€])", " at least "),
    (r" ?(?:-{1,2}>|=>|→) ?", " to "),
    (r"< ?(?=[\d$£€])", " less than "),
    (r"> ?(?=[\d$£€])", " more than "),
)

arithmetic = Rules(
    rf"[\^{_RAISED}×÷=≠*#§¶©♭√∞%]|\dx|x\d|^(?:x|[A-G]b)$",
    (rf"(?:(?<=\d)|(?<=\b[A-Za-z])|(?<=mc))(?:\^(-?\d{{1,3}})|(⁻?[{_RAISED[:-1]}]{{1,3}}))", _power),
    (
        r"\b([A-G])(?:#(?!\d)|(♭)|(b)(?= m(?:aj|in)))",
        lambda m: f"{m[1]}-{'flat' if m[2] or m[3] else 'sharp'}",
    ),
    (r"(?<=\d)[x×](?!\w)|(?<!\w)[x×](?=\d)|×", " times "),
    (r"(?<=[a-z]) x (?=[A-Z][a-z])", " and "),
    (r"(?<=[\w)]) ?= ?(?=[\w(-])", " equals "),
    (r"≠", " is not "),
    (r"÷", " divided by "),
    (r"√", " the square root of "),
    (r"∞", " infinity "),
    (r"§", " section "),
    (r"¶", " paragraph "),
    (r"(?i:copyright )?©", " copyright "),
    (r"%(?<!\d%)", " percent "),
)

punctuation = Rules(
    r"[&+@—–()…|•·]|:\w|--|^-$",
    (r" ?\(([^()]{1,60})\)", _unless_repeated),
    (r"&|\+", " and "),
    (r"@", " at "),
    (r"\s?(?:[—–()|•]|--+| - | · )\s?", ", "),
    (r"(?<=[^\W\d]):(?=[^\W\d])", ": "),
    (r"…", "..."),
)
