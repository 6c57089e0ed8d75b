"""Where sentences end, and how they begin."""

import re
from functools import lru_cache

# Short forms that stand before a name, and how each is said.
TITLES = {
    "Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Dr": "Doctor", "Prof": "Professor", "St": "Saint",
    "Mt": "Mount", "Ft": "Fort", "Capt": "Captain", "Sgt": "Sergeant", "Lt": "Lieutenant", "Col": "Colonel",
    "Gen": "General", "Gov": "Governor", "Rev": "Reverend", "Sen": "Senator", "Cpl": "Corporal",
    "Maj": "Major", "Brig": "Brigadier", "Pvt": "Private", "Adm": "Admiral", "Cmdr": "Commander",
    "Cdr": "Commander", "Lieut": "Lieutenant", "Cpt": "Captain", "Det": "Detective", "Insp": "Inspector",
    "Supt": "Superintendent", "Pres": "President", "Fr": "Father", "Mme": "Madame",
}  # fmt: skip

_TITLE = re.compile(rf"\b(?:{'|'.join(TITLES)})\.$")
_ABBREVIATION = re.compile(
    rf"{_TITLE.pattern}|\.I\.$|\b(?:[A-HJ-Z]|Jr|Sr|Co|Inc|Vol|ca?|vs?|e\.g|i\.e|approx|incl|misc|dept|govt|pp?)\.$"
)
# These end nothing when a number follows.
_NUMBERED = re.compile(r"\b(?:Nos?|Pt|Op|Ch|Fig|Ep|Mk|Apt|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.$")
_FEATURING = re.compile(r"(?:\b[A-Z]\w* |\()(?:[Ff]eat|ft)\.$")
_LONGEST_ABBREVIATION = 8
_CLOSERS = "\"”’')*"
_STOPS = tuple(".!?…。！？")
_BREAK = re.compile(
    rf"""(?P<end>[.!?…][{_CLOSERS}]*) +(?=["“‘'(]?[^\Wa-z_]|[\ufffc<\[])"""
    # Before a small letter, only a stop that follows a word too long to be a short form.
    r"|(?P<careless>\.(?<=[a-z]{4}\.)) +(?=[a-z])"
    r"|(?P<wide>[。！？]+[」』”]?) *(?=.)"
)
_LONGEST_ASIDE = 400
_ASIDE = re.compile(r" ?\([^()]*\)")
_CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f]")
# Words that begin a sentence and are never a name.
_COMMON_START = re.compile(
    r"(?:The|An?|Some\w*|Every\w*|No(?:body|thing)?|All|That|This|Th[eo]se|There|It|First|After|With|Half|Both"
    r"|Each|One|Two|Three|People|Members|What|When|Since|Neither)\b"
)


def one_line(text: str) -> str:
    return " ".join(_CONTROL_CODES.sub("", text).split())


def printable_line(text: str) -> str:
    """Stricter than `one_line`: whatever cannot be seen, such as a change of direction, becomes a space."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def sentences(paragraph: str) -> list[str]:
    """The last may be unfinished. An empty paragraph has none."""
    return list(_sentences(paragraph))


# Each of a script's checks reads it by sentences.
@lru_cache(maxsize=64)
def _sentences(paragraph: str) -> tuple[str, ...]:
    found, start, depth, counted = [], 0, 0, 0
    for match in _BREAK.finditer(paragraph):
        end = match.end(match.lastindex or 0)
        depth += paragraph.count("(", counted, end) - paragraph.count(")", counted, end)
        counted = end
        in_brackets = depth > 0 and end - start < _LONGEST_ASIDE
        near = max(0, end - _LONGEST_ABBREVIATION)
        is_numbered = paragraph[match.end()].isdigit() and _NUMBERED.search(paragraph, near, end)
        abbreviated = _ABBREVIATION.search(paragraph, near, end) or (
            paragraph.endswith("t.", 0, end) and _FEATURING.search(paragraph, max(0, end - 40), end)
        )
        if not (in_brackets or is_numbered or abbreviated):
            found.append(paragraph[start:end])
            start, depth = match.end(), 0
    return (*found, paragraph[start:]) if paragraph else ()


def first_sentence(paragraph: str) -> str:
    return "".join(sentences(paragraph)[:1])


def clipped(text: str, characters: int) -> str:
    """As many whole sentences as fit, or failing that whole words."""
    if len(text) <= characters:
        return text
    return " ".join(sentences(text[:characters])[:-1]) or text[:characters].rpartition(" ")[0]


def is_finished(sentence: str, *, cut_off: bool = False) -> bool:
    """In a text that was `cut_off`, the stop of "Capt." ends nothing."""
    return sentence.rstrip(_CLOSERS).endswith(_STOPS) and not (cut_off and _ABBREVIATION.search(sentence))


def ends_in_title(text: str) -> bool:
    return bool(_TITLE.search(text, max(0, len(text) - _LONGEST_ABBREVIATION)))


def full_stop(text: str) -> str:
    return text if not text or is_finished(text) else f"{text}."


def capitalised(text: str) -> str:
    start = 1 if text.startswith("*") else 0
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def mid_sentence(text: str) -> str:
    return text[0].lower() + text[1:] if _COMMON_START.match(text) else text


def without_asides(text: str) -> str:
    return _ASIDE.sub("", _ASIDE.sub("", text))
