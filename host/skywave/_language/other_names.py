"""A subject's other names. They match only as names, so that "the Order" leaves "in order" sayable."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from skywave._language.names import bare
from skywave._language.words import fold, is_ordinary, without_accents

_WORD = re.compile(r"[^\W_]+")
_INITIALS = re.compile(r"(?<![\w.])(?:(?:[A-Z](?:[a-z]?\. ?|-))+[A-Z]\b|[A-Z][A-Za-z&]{0,5}[A-Z](?=s?\b))")
_SMALL_WORDS = frozenset(("of", "the", "and", "for", "in", "on", "to", "at", "de", "von", "van"))
# Any station says these, whoever else has the same initials.
_EVERYDAY = frozenset(("AM", "PM", "FM", "DJ", "TV", "OK", "ID", "AD", "BC", "SOS", "II", "III", "IV", "VI"))
_ACTS = re.compile(r"['’]s\b| (?:is|was|has|had|will|and|says|said|came|went|took|sent|\w{2,}ed)\b")
_CAPITALISED = r"[A-Z][\w'’.-]*(?:(?: (?:of|the|de|von|van))* [A-Z\d][\w'’-]*)*"
_NAME = rf"""["“'‘]?((?:[Tt]he )?["“]?{_CAPITALISED})[,"”’]{{0,2}}"""
_KNOWN_AS = re.compile(
    r"(?:\b(?:known|referred to)(?: \w+ly| to \w+| by \w+| among(?: the)? \w+)? as"
    r"|\b(?:also|often|sometimes|\w+ly) called|\bnicknamed|\ba\.?k\.?a\.?|\balias|\babbreviated(?: as| to)?"
    r"|\bshortened to|\bformerly|\bor (?:simply|just))(?: simply| just)? "
)
_LISTED_NAME = re.compile(rf"{_NAME}(?: (?:or|and)(?: simply| just| as)?| as)? ?")
_LONGEST_NAME = 60


def name_key(name: str) -> str:
    """One for "the Ash Riders", "Ash Rider" and "ash-riders"."""
    return "".join(_WORD.findall(fold(bare(name)))).removesuffix("s")


def as_initials(name: str) -> str:
    """The letters of a name that is only initials, such as "N.H.R." or "BoI". Else empty."""
    name = bare(name).rstrip(".")
    letters = re.sub(r"\W", "", name)
    is_initials = _INITIALS.fullmatch(name) and len(letters) <= 6 and not re.search("[a-z]{3}", name)
    return letters.upper() if is_initials else ""


def initials_of(name: str) -> set[str]:
    """With its small words and without: "Bank of Old Harbour" gives BOOH and BOH."""
    words = re.findall(r"[^\W_]+(?:['’]\w+)?", bare(name))
    large = [word for word in words if word.lower() not in _SMALL_WORDS]
    is_a_name = all(word[0].isupper() for word in large) or (len(large) > 2 and name.islower())
    if len(large) < 2 or not is_a_name or not all(word[0].isalpha() for word in words):
        return set()
    spelled = {"".join(word[0] for word in each).upper() for each in (words, large)}
    return {each for each in spelled if len(each) > 2 or len(words) == 2} - _EVERYDAY


def names_given(sentence: str, name: str) -> Iterator[str]:
    """Those that a sentence gives its own subject: "Tam Reed, also known as the Mender, lives..."."""
    own = rf"(?i:(?:the )?(?:{re.escape(bare(name))}s?|it|he|she|they))\b"
    if not (subject := re.match(rf"(?:[A-Z][\w.]* ){{0,2}}?{own}", sentence)):
        return
    rest = sentence[subject.end() :]
    if short := re.match(rf"(?: \(|, or ){_NAME}[,;)]", rest):
        yield from [short[1]] if rest[0] == "," or as_initials(short[1]) else []
    for cue in _KNOWN_AS.finditer(rest):
        # In "is a smith of Harbour, also known as the Port", the name is somebody else's.
        described = re.split(r"\b(?:is|was|are|were)\b", rest[: cue.start()], maxsplit=1)[1:]
        if re.search(r"[A-Z]|\b(?:of|in|at|by|from|with|near|who|which|that)\b", "".join(described)):
            return
        if not described and not re.match(r",| \(| [–—-]", rest):
            return
        position = cue.end()
        while found := _LISTED_NAME.match(rest, position):
            if not found[1].endswith(("'s", "’s")) and not rest.startswith("of ", found.end()):
                yield re.sub('["“]', "", found[1]).rstrip(".'’")
            position = found.end()


class Names:
    """Any number of names, to be looked for at once."""

    def __init__(self, names: Iterable[str]) -> None:
        self._initials: dict[str, str] = {}
        self._by_first_word: dict[str, list[str]] = {}
        for name in names:
            words = _WORD.findall(without_accents(bare(name)))
            if letters := as_initials(name):
                self._initials[letters] = name
            elif words and len(name) <= _LONGEST_NAME and len("".join(words)) > 2:
                self._by_first_word.setdefault(words[0].lower().removesuffix("s"), []).append(name)

    def found_in(self, text: str) -> str | None:
        """The first of them."""
        for match in _INITIALS.finditer(text) if self._initials else ():
            if (letters := as_initials(match[0])) in self._initials and not _is_shouted(match):
                return self._initials[letters]
        if self._by_first_word:
            text = without_accents(text)
            for word in dict.fromkeys(_WORD.findall(text.lower())):
                for name in self._by_first_word.get(word.removesuffix("s"), ()):
                    if any(_is_a_name(match, name) for match in _pattern(name).finditer(text)):
                        return name
        return None


def _is_shouted(match: re.Match[str]) -> bool:
    """As "US" is in "JOIN US"."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    among_capitals = re.search(r"\b[A-Z]{2,},? $", before[-30:]) or re.match(r",? [A-Z]{2,}\b", after)
    return bool(among_capitals) and match[0].isalpha() and is_ordinary(match[0].lower())


@lru_cache(4096)
def _pattern(name: str) -> re.Pattern[str]:
    words = _WORD.findall(without_accents(bare(name)))
    # "The Mallorys" are also one Mallory, but "the Rains" are not Rain.
    if len(words) > 1 or not is_ordinary(words[0].lower()):
        words[-1] = words[-1].removesuffix("s")
    return re.compile(r"(?<!\w)" + r"(?:\. |[ _'’.-])".join(words) + r"s?(?!\w)", re.IGNORECASE)


def _is_a_name(match: re.Match[str], name: str) -> bool:
    words, said = _WORD.findall(without_accents(bare(name))), _WORD.findall(match[0])
    if not all(is_ordinary(word.lower()) for word in words):
        return True
    capitals = sum(word[0].isupper() for word in words)
    if sum(word[0].isupper() for word in said) < max(capitals, len(words) == 1):
        return False
    before = match.string[: match.start()]
    if len(words) > 1 or re.search(r"[\w,] [\"“']?$", before[-4:]):
        return True
    # Any word has a capital at the start of a sentence.
    return bool(capitals) and name == bare(name) and bool(_ACTS.match(match.string, match.end()))
