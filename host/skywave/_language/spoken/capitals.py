"""Words in capitals, which a voice would spell, and letters, which it would take for words."""

import re

from skywave._language.sentences import TITLES
from skywave._language.spoken.numerals import is_numeral
from skywave._language.spoken.rules import (
    CAPITAL,
    SMALL_WORDS,
    Match,
    Rules,
    after,
    before,
    either,
    letters,
)
from skywave._language.words import fold, is_ordinary, word_set

_WORD = rf"(?<![\w'-]){CAPITAL}+(?:['-]{CAPITAL}+)*(?![^\W\d])"
# Also words, or in the dictionary, but said as letters.
_INITIALS = word_set(
    "AC AD AI BC CD DC DJ FM ID MC OK PM TV UK UN EU EP SOS ETA REM IOU UFO VIP USA FBI CIA DNA"
)
_INITIALS_WHEN_ALONE = word_set("AM LA PA ER MA BA CO PE OS PO LED RIP UPS MI SAT ACT CAT ELO ABS AA IRA EST")
# The phonemiser makes words of these.
_MISREAD = word_set(
    "ETA VIP FAQ ACLU USMC NCAA IMDB UNSC ODST ASMR AU NAACP YWCA UEFI USDA USPS UNHCR AFL WHO"
)
# It makes words of these too, but only in a clause that is short or mostly capitals.
_MISREAD_IN_A_SHOUT = word_set("SOS IOU EP RIP ELO IQ NYC UAE POW MIA EMP ER PA OST ESP OJ USS MI YMCA")
# It spells other short words, but knows these in any case.
_READ_IN_CAPITALS = SMALL_WORDS - word_set("am has if it off out to too us yet") | word_set("one two go")
_NEVER_WORDS = (_MISREAD | _MISREAD_IN_A_SHOUT) - word_set("WHO RIP POW MIA ER PA MI")
_SHORT_FORMS = {*map(str.upper, TITLES), *word_set("FT PT VS JR SR BLVD RD LTD")}
_VOWEL = "[AEIOUYÀ-Ž]"
_DETERMINER = r"(?i:\b(?:the|an?|our|your|their|his|my)) "
_KINDS_OF_LETTER = """
    plan vitamin type side block deck gate section row grade class group exhibit appendix annex option
    team platform wing ward sector level model series letter point unit building hall studio track bay
    category division company pier dock lot zone phase part figure schedule form hepatitis size suite
"""
LETTERED = rf"(?i:\b{either(word_set(_KINDS_OF_LETTER))})"
"""Words after which a single letter is a label."""


def _in_small_letters(word: str) -> str:
    return "-".join(part.capitalize() for part in word.split("-"))


def _is_word(word: str) -> bool:
    stem = re.split(r"['-]", word)[0]
    if len(stem) < 2 or stem in _INITIALS or not re.search(_VOWEL, stem):
        return False
    return is_ordinary(fold(stem)) or word.endswith("N'T")


def _run(match: Match) -> str:
    """Two or more words in capitals are a title or a shout, unless none is an ordinary word."""
    words = re.findall(_WORD, match[0])
    plain = [
        w for w in words if _is_word(w) and w not in {"US", "IT", *_INITIALS_WHEN_ALONE} and not is_numeral(w)
    ]
    is_name = sum(len(word) > 3 and not is_numeral(word) for word in words) > 1
    if not (plain or is_name or re.search(r"\bI AM\b|\bAM I\b", match[0])):
        return re.sub(_WORD, lambda word: _alone(word, match), match[0])

    def calmed(found: Match) -> str:
        word = found[0]
        if word == "A":
            return (
                word if found.start() == 0 or after(found, r"\.|$") or before(found, f"{LETTERED} ") else "a"
            )
        is_country = word == "US" and (before(found, r"\bTHE ") or after(found, " (?:ARMY|NAVY|AIR|MAIL)"))
        is_time = word == "AM" and (before(found, r"\d ?") or (not found.start() and before(match, r"\d ?")))
        has_no_vowel = not re.search(_VOWEL, word) and word not in _SHORT_FORMS
        stays = is_country or is_time or has_no_vowel or word in _INITIALS or word in _NEVER_WORDS
        is_unknown = (
            len(word) == 3 and not _is_word(word) and not re.search("[AEIOUY][^AEIOU]|^.[AEIOU]", word)
        )
        return (
            word
            if stays or is_numeral(word) or (is_unknown and word not in _SHORT_FORMS)
            else _in_small_letters(word)
        )

    return re.sub(_WORD, calmed, match[0])


def _alone(found: Match, run: Match | None = None) -> str:
    """A voice spells a short word in capitals, and reads a long one."""
    word = found[0]
    if word in _MISREAD and (word != "WHO" or before(found, "[Tt]he ")):
        return letters(word)
    if run or len(word.partition("'")[0]) > 3 or word in _INITIALS_WHEN_ALONE - {"AM"} or is_numeral(word):
        return word
    if word == "US":
        is_pronoun = not before(found, _DETERMINER) and after(
            found, r"[.,!?\"]|$| (?:and|or|too|all|to|the|a)\b"
        )
        return "us" if is_pronoun and not before(found, r"(?:[A-Z]{2},?|\d|dollars|\bin) ") else word
    if word == "IT":
        is_trade = before(found, rf"{_DETERMINER}|\b(?:in|from) ") or after(
            found, r" (?:department|desk|support|team|staff|crew|people|guy|system|manager|worker|help)"
        )
        return word if is_trade else "it"
    if word == "AM":
        return "am" if before(found, r"\bI ") else word
    if word in _SHORT_FORMS and after(found, r"\. [A-Z\d]"):
        return word.capitalize()
    return _in_small_letters(word) if _is_word(word) and word.lower() not in _READ_IN_CAPITALS else word


def _in_a_shout(match: Match) -> str:
    start, end = before(match, r"[^.,;:!?]*"), after(match, r"[^.,;:!?]*")
    clause = "".join(part[0] for part in (start, match, end) if part)
    small, capital = sum(map(str.islower, clause)), sum(map(str.isupper, clause))
    return letters(match[0]) if small <= 3 or capital > small else match[0]


calmed = Rules(
    "[A-ZÀ-Þ]{2}|[A-Z]'[A-Z]",
    (rf"{_WORD}(?:[,.!?:]? (?:[&\d-]{{1,4}} )?\(?{_WORD})*", lambda m: _run(m) if " " in m[0] else _alone(m)),
)

lone_letters = Rules(
    r"\bA\b|[A-Z]{2}",
    (rf"\b{either(_MISREAD_IN_A_SHOUT)}\b", _in_a_shout),
    # A voice takes a lone "A" for the article, unless a hyphen or a stop follows it.
    (r"(?<=\b[A-Z]-)A(?:-(?=[A-Z]\b)| )", "A- "),
    (r" A (?=[a-z])", lambda m: " A- " if before(m, rf"(?<!\bto ){LETTERED}") else m[0]),
    (r"(?:(?<=\b[Aa]n )|(?<=\b[a-z]{3} )(?<!said ))A (?=(?:is|was|and|or|in|on|to|for|plus|minus)\b)", "A- "),
    (
        r"\bA (?=(?:to|and|or|through) [B-HJ-Z]\b)|(?<=\b[B-HJ-Z] and )A "
        r"|(?<=\bin )A (?=(?i:m[ai][jn]or|flat|sharp)\b)",
        "A- ",
    ),
)
