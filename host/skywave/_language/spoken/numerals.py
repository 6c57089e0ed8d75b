"""Roman numerals, which are a count after "Part", an order after a ruler's name, and often only letters."""

import re

from skywave._language.names import speaks
from skywave._language.numbers import in_words
from skywave._language.sentences import TITLES
from skywave._language.spoken.rules import (
    NAME,
    OPENER,
    Match,
    Rules,
    after,
    before,
    either,
    letters,
    sentence_of,
)
from skywave._language.words import fold, is_common, is_ordinary, word_set

_NUMERAL = "(?=[MDCLXVI])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_LETTERS = word_set(
    "MIX DIV CD DC MC MD XL CV MM LI DI MI CLI LIV CC CM ML CI CL DL LV LX XC DX MX DIX MDX MMX CCC DCC MCC"
)
_COUNTED = word_set("""
    part act scene chapter book volume vol pt war mark mk phase episode stage level canto movement psalm
    section article appendix title tier grade class type series season round bowl number no symphony suite
    sector deck plate figure table schedule category division year age era apollo gemini vatican opus side
""")
_LABEL = rf"\b(?i:{either(_COUNTED)}s?)\.? "
_RANKS = word_set("""
    king queen pope emperor empress tsar czar tsarina kaiser sultan pharaoh prince princess duke duchess
    count countess earl baron baroness lord lady shah caliph khan patriarch archduke elector jarl regent
    margrave doge chief
""")
_GIVEN_NAMES = word_set("""
    Henry Edward George William Charles James Richard John Elizabeth Mary Anne Victoria Louis Philip Philippe
    Francis Napoleon Frederick Wilhelm Otto Leopold Ferdinand Isabella Catherine Peter Ivan Nicholas Alexander
    Paul Pius Leo Gregory Benedict Clement Innocent Urban Boniface Julius Ramesses Ramses Thutmose Amenhotep
    Ptolemy Cleopatra Darius Xerxes Cyrus Constantine Justinian Gustav Gustavus Carl Christian Harald Harold
    Olaf Haakon Margaret Margrethe Alfonso Felipe Carlos Juan Pedro Robert David Albert Joseph Mehmed Suleiman
    Rama Vlad Edmund Arthur Thomas Michael Stephen Frederik Henri Maximilian Rudolf Casimir Eric Baldwin
""")
_ROYAL = re.compile(
    r"(?i)\b(?:rul(?:e[ds]?|ers?|ing)|reign\w*|throne|crown\w*|coronation|heir|dynasty"
    r"|abdicat\w+|succe(?:eded|ssor)"
    r"|kings?|queens?|emperor|empress|monarch|son|daughter|father|mother|married|died|born|decreed?)\b"
)
_SPEAKING = (
    r"'(?:m|ll|d|ve)\b| (?i:am|have|think|know|mean|hope|guess|say|like|love|want|feel|do|don't"
    r"|can|can't|will|won't|need|hear|believe|suppose|remember|promise|swear|wish)\b"
)
_BEFORE_A_CLAUSE = (
    r"(?i:\b(?:the|this|that|a|an|each|every|only|first|last|best|one|which|what|my)) (?:\w+ )?"
)
_TOLD = r"(?i:\b(?:told|tell|ask|asked|promised|assured?|warned|showed|reminded)) (?:\w+ ){1,3}"
# `plain_glyphs` puts this after a lone I, V or X that was written as a numeral.
CERTAIN = "\u2063"


def is_numeral(word: str) -> bool:
    return word not in _LETTERS and len(word) > 1 and bool(re.fullmatch(_NUMERAL, word))


def _value(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral.upper()]
    return sum(-v if v < following else v for v, following in zip(values, [*values[1:], 0], strict=True))


def _is_ruler(match: Match, by_name_only: bool) -> bool:
    if not (found := before(match, rf"(?:{NAME}(?:-{NAME})? ){{1,4}}")):
        return False
    *earlier, last = found[0].split()
    if re.match(OPENER, last):
        return False
    if last in _GIVEN_NAMES or any(word.lower() in _RANKS for word in earlier[-3:]):
        return True
    return not by_name_only and bool(_GIVEN_NAMES.intersection(earlier) or _ROYAL.search(sentence_of(match)))


def _is_an_heir(match: Match) -> bool:
    """As in "Mr. Pike III". Two names before the numeral may as well be a sequel's, so it takes a sign."""
    if before(
        match, rf"\b(?:{either({*TITLES, *TITLES.values()})}\.? (?:{NAME} )?|{NAME} [A-Z]\. ){NAME},? "
    ):
        return True
    if not (names := before(match, rf"(\bby )?\b({NAME}) ({NAME}),? ")) or re.match(OPENER, names[2]):
        return False
    first, last = fold(names[2]), fold(names[3])
    # The dictionary has given names, and the first word of a title is more often ordinary or invented.
    is_a_given_name = not is_common(first) and (is_ordinary(first) or not is_common(last))
    is_a_person = names[1] or before(match, ", ") or after(match, r",? who\b| (?:sang|sings|himself)\b")
    return bool(is_a_person) or is_a_given_name or speaks(match.string, match.end())


def _is_only_a_letter(match: Match, is_labelled: bool) -> bool:
    letter = match[1]
    if letter not in "IVX" or after(match, r"-[A-Za-z]{2}|[-&]?\d|\.[A-Z]"):
        return True
    if (
        not is_labelled
        and after(match, rf"\. (?!{OPENER})[A-Z]")
        and not before(match, rf"(?i:{either(_RANKS)}) {NAME} ")
    ):
        return True  # An initial.
    if letter == "X":
        return bool(before(match, r"(?i:type|class|series|sector|level|section|deck|side|mark) "))
    if letter == "V" or before(match, r"(?i:world war) "):
        return False
    ends = after(match, r"[.,;:!?)\"]|$|'s| (?:of|is|has|and|to)\b| ?[-–]")
    if is_labelled and not ends:
        is_clause = before(match, _BEFORE_A_CLAUSE + _LABEL) or not before(match, r"\b[A-Z]\w+\.? ")
        return bool(is_clause or after(match, _SPEAKING) or before(match, _TOLD))
    return not ends and bool(after(match, _SPEAKING) or before(match, _TOLD))


def _numeral(match: Match) -> str:
    written, is_certain = match[1], bool(match[2])
    value = _value(written)
    count, order = in_words(value).title().replace(" And ", " and "), in_words(value, "ordinal").title()
    is_labelled = bool(before(match, _LABEL)) and not (written == "I" and before(match, r"\b[Nn]o\.? "))
    is_single = len(written) == 1 and not is_certain
    if is_single and _is_only_a_letter(match, is_labelled):
        return written
    if written in _LETTERS and not (is_labelled and before(match, r"(?i:bowl|chapter|psalm|canto|volume) ")):
        return written
    if is_labelled:
        return count
    if not is_single and after(match, r" (?:Corps|Legion|Army|Fleet|Dynasty|Olympiad|[Cc]entury)\b"):
        return order
    if (_is_ruler(match, by_name_only=is_single) and value < 40) or (2 <= value <= 4 and _is_an_heir(match)):
        return f"the {order}"
    if (
        before(match, rf"{NAME} the ")
        and not after(match, r" [a-z]{4}|-")
        and (not is_single or after(match, r"[.,;!?]|$"))
    ):
        return order
    if is_single:
        is_sequel = written == "V" and before(
            match, rf"(?<!\bGen )(?<![.!?] )(?<= ){NAME} |(?:Saturn|Rocky) "
        )
        return count if is_sequel and not after(match, rf" (?!{OPENER})[A-Z]| [Ff]or\b") else written
    is_drip = written == "IV" and (
        before(match, r"\b(?:[Aa]n|the|his|her|my) ") or after(match, r" (?:drip|bag|line|fluid)")
    )
    if is_drip or (written in ("XX", "XXX") and not before(match, f"{NAME} ")):
        return "-".join(written)
    return in_words(value, "year") if value > 1000 else count


def _several(match: Match) -> str:
    """As in "Parts I and II", where the second tells what the first is."""
    said = re.sub(r"\b[IVX]+\b", lambda m: in_words(_value(m[0])).title(), match[2])
    return match[1] + re.sub(r" ?[-–] ?(?=[A-Z])(?<!ty-)", " to ", said)


numerals = Rules(
    r"\b[MDCLXVI]+\b(?!'[mdlv])|\b[ivx]+\b|\bWW",
    (
        r"\bWW ?(I{1,3}|[123])\b",
        lambda m: f"World War {in_words(int(m[1]) if m[1].isdigit() else len(m[1])).title()}",
    ),
    (rf"({_LABEL})([IVX]{{1,5}}(?:(?:, | and | & | to | or |[-–])(?:[IVX]{{2,5}}|[VX])\b)+)", _several),
    (
        r"(?:^|(?<=[:-] ))([IVX])(?=\. (?:Allegr|Adagi|Andant|Larg|Prest|Scherz|Moderat|Vivac|Lent|Prelud))",
        lambda m: m[0] + CERTAIN,
    ),
    (rf"(?<![\w'&])(?<!\b[A-Z][.-])({_NUMERAL})(?:({CERTAIN})|(?![\w&]))", _numeral),
    (r"(?<=[Tt]he )xx\b|\bxxx?(?=[.!]?$)", lambda m: letters(m[0])),
    (
        r"\b(?:(?=[ivx]{2})x{0,3}(?:ix|iv|v?i{0,3})|(?<=\()i(?=\))"
        r"|(?:(?<=[Ss]cene )|(?<=[Pp]art ))[iv](?=[.,]))\b(?<=[ivx])",
        lambda m: in_words(_value(m[0])),
    ),
)
