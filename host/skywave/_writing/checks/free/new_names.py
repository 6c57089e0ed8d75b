"""Proper names that a free script states as fact, and that the world does not have."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from skywave._language.names import is_title, names_nobody, speaks
from skywave._language.numbers import terms
from skywave._language.sentences import TITLES
from skywave._language.times import MONTHS, WEEKDAYS
from skywave._language.words import fold, is_common, noun_forms, word_set

_WORD = r"[^\W\d_]+(?:'[^\W\d_]+)*"
_CAPITAL = rf"(?<![^\W_])(?<!\w')(?=[^\Wa-z\d_]){_WORD}"
# A possessive ends a name: "Ada's Tuesday" is two.
_RUN = re.compile(rf"(?=[^a-z ])(?:\b(?:{'|'.join(TITLES)})\. )?{_CAPITAL}(?:(?<!'s)[ -]{_CAPITAL})*")
# Spelled with a capital, and yet no part of anybody's canon.
_SAYINGS = """
    Lady Luck, Mother Nature, Father Time, Old Man Winter, Jack Frost, Grim Reaper, Old World, North Star,
    Good Lord, Almighty, Heaven, Hell, Devil, Providence, Fate, Death, Christ, Jesus, Maker, Gods, Amen,
    Mom, Mum, Ma, Mama, Momma, Mam, Dad, Da, Pa, Papa, Pop, Daddy, Gran, Grandma, Granny, Grandpa, Grandad,
    Granddad, Granddaddy, Gramps, Nan, Nana, Milky Way, Big Dipper, Fahrenheit, Celsius, New Year, Christmas,
    Geiger, Morse, Sandman, Cupid, Bible, Good Book, Sabbath, English, Latin, French, Dutch, Swiss, Bakelite,
    Your Honor, Your Honour, Your Majesty, Your Grace, Great War, Ladies, Gentlemen, Mayday, Plan, Exhibit,
    Noah, Moses, Methuselah, Lazarus, Goliath, Judas, Midas, Eden, Jericho, Pharaoh, Judgment Day, Scripture
"""
# The dictionary has these only as names.
_MISFILED = ("her", "fort", "lesser")
# What ends in one of these is no nickname.
_PLACES_AND_BODIES = word_set("""
    ridge creek crossing springs flats gulch hollow junction falls valley canyon town city company guild gang
    league union brigade militia council wardens riders raiders brothers
""")
_OFFICE = re.compile(
    r"marshal|deputy|ranger|warden|commander|lieutenant|corporal|private|officer|constable|inspector|governor"
    r"|senator|president|chancellor|magistrate|overseer|paladin|reverend|pastor|bishop|duke|duchess|baron"
    r"|baroness|count|countess|emperor|master|mistress|widow|nurse|councill?or|alderman|ambassador|ensign"
    r"|fort|camp|port|mount|lake"
)
_OWN_NAMING = re.compile(
    r"(?:\b(?:i|we|let's)(?:'ve|'ll|'m| have| will| am| just)? (?:call|called|calling|name|named|nicknamed"
    r"|christened) (?:it|him|her|them|(?:my|the|this|that) \w+|this|that),?"
    r"|\b(?:my (?:\w+ ){0,2}(?:aunt|auntie|uncle|cousin|brother|sister|wife|husband|gran\w*|dog|cat|mule|hen"
    r"|goat|horse)|i (?:once )?had an? (?:\w+ ){1,3}(?:named|called)),?) \"?$",
    re.IGNORECASE,
)
_OWN_FAMILY = re.compile(r"\b[Mm]y (?:Aunt|Uncle|Cousin|Gran|Nan)")
_NAMING = re.compile(
    r"\b(?:(?:town|village|settlement|city|name) of|named|(?:an?|some) (?:\w+ ){1,3}called) $"
)
_DETERMINER = re.compile(
    r"(?i)\b(?:the|an?|my|our|your|his|her|their|that|this|some|no|of|capital \w|\w+-)[ -]?$"
)
_DOES = re.compile(
    r"'s \w|, (?:the|our|who) | (?:is|was|has|had|will|and [A-Z]|of [A-Z]|from|came|took|went|won|lost|fell"
    r"|did|found|saw|sent|brought|bought|sold|got|left|made|\w{3,}(?:ed|s))\b"
)
_A_NOISE = re.compile(
    r"(.)\1\1|^(?:[hm]+|[aeiouhw]+|sh+|ps+t|pf+t|tsk|(?:go|wa)nna|gotta|(?:le|gi)mme|(?:kin|sor|ough|out"
    r"|whad)[dt]a|dunno|welp)$"
)
_OF_A_PLACE = re.compile(r"(\w{3,}?)(?:i?ans?|ites?|ish|ese|ers?|folk|way|side|wards?)")


@dataclass(frozen=True)
class Names:
    """What some texts can vouch for."""

    words: frozenset[str]
    capitalised: frozenset[str]
    """Not counting an ordinary word that only opens a sentence."""
    pairs: frozenset[tuple[str, str]]
    wholes: frozenset[tuple[str, ...]]

    @classmethod
    def of(cls, *texts: str) -> "Names":
        text = " , ".join(texts).replace("’", "'")
        runs = [(run, _keys(run[0])) for run in _RUN.finditer(text)]
        named = [
            keys
            for run, keys in runs
            if len(keys) > 1 or not _opens(run) or not re.match(r" [a-z]", text[run.end() : run.end() + 2])
        ]
        return cls(
            frozenset(map(_key, set(re.findall(_WORD, text)))),
            frozenset(word for keys in named for word in keys),
            frozenset(pair for keys in named for pair in itertools.pairwise(keys)),
            frozenset(tuple(keys[keys[0] == "the" :]) for keys in named),
        )

    @classmethod
    def of_parts(cls, parts: Sequence[str]) -> "Names":
        """For texts that come round again, as passages of lore do."""
        each = list(map(_names_in, parts))
        return cls(
            frozenset().union(*(names.words for names in each)),
            frozenset().union(*(names.capitalised for names in each)),
            frozenset().union(*(names.pairs for names in each)),
            frozenset().union(*(names.wholes for names in each)),
        )


@lru_cache(maxsize=2048)
def _names_in(text: str) -> Names:
    return Names.of("", text)


def new_names(text: str, notes: str, given: Sequence[Names], world: Names) -> Iterator[str]:
    """`given` is what the prompt held. `world` has the rest, which a model may know by itself."""
    judge = _Judge(notes, (*given, _everyday()), world)
    runs = (run for run in _RUN.finditer(text) if not (_is_one_plain_word(run[0]) and _opens(run)))
    names = [run[0].removesuffix("'s") for run in runs if judge.is_new(run)]
    is_shouted = names and sum(map(str.isupper, text)) > sum(map(str.islower, text))
    yield from () if is_shouted else names


class _Judge:
    def __init__(self, notes: str, given: Sequence[Names], world: Names) -> None:
        self._given, self._known = given, (*given, world)
        self._things = set(re.findall(r"(?<![\w'])[a-z]{4,}", notes))

    def is_new(self, run: re.Match[str]) -> bool:
        text, before = run.string, run.string[: run.start()]
        written, keys = re.findall(_WORD, run[0]), _keys(run[0])
        # "Copper Ridge has fallen", but not "Ask Ada" or "Poor Ada has fallen".
        leads_in = _opens(run) and _is_plain(keys[0]) and not _is_a_rank(written[0])
        if leads_in and (self._is_whole(keys[1:]) or _says_nothing(written[1])):
            written, keys = written[1:], keys[1:]
        words = [key for word, key in zip(written, keys, strict=True) if not _says_nothing(word)]
        if not words or self._is_whole(keys, strictly=True):
            return False
        is_own = _OWN_NAMING.search(before) or _OWN_FAMILY.search(text, max(0, run.start() - 3), run.end())
        if is_own and (len(words) == 1 or all(map(_is_plain, words))):
            return False
        if any(not _is_plain(word) and not self._is_used(word) for word in words):
            is_alone = _opens(run) and run[0].isalpha()
            return not is_alone or bool(_DOES.match(text, run.end()))
        has_rank = any(map(_is_a_rank, written[:-1]))
        is_named = has_rank or bool(_NAMING.search(before))
        # A sign or a slogan that is read out, and a joke on the day's own news: "Mister Clipboard".
        is_quoted = before.count('"') % 2 == 1 and not is_named
        is_a_slogan = (_opens(run) and text[run.end() :][:1] in "!:") or re.match("(?:No|Dear) ", run[0])
        if all(map(_is_plain, words)) and (is_quoted or is_a_slogan or self._is_a_nickname(words)):
            return False
        if len(words) > 1 and not (has_rank and len(keys) == 2):
            return not self._is_whole(words) and not self._describes(words)
        if has_rank:
            return not _has(self._given, words[-1])
        if _has(self._known, words[0]) or not _is_plain(words[0]):
            return False
        # "The War" is only said with feeling, where "the Vultures" and "ask Hank" name somebody.
        is_plural = words[0].endswith("s") and len(noun_forms(words[0])) > 1
        return is_named or speaks(text, run.end()) or is_plural or not _DETERMINER.search(before)

    def _is_whole(self, keys: Sequence[str], strictly: bool = False) -> bool:
        """A known name or part of one, or known names side by side."""
        if len(keys) == 1:
            return not strictly and (_has(self._known, keys[0]) or self._is_used(keys[0], by_name=True))
        if all(self._is_a_pair(*pair) for pair in itertools.pairwise(keys)):
            return True
        return any(
            all(
                any(tuple(part) in names.wholes for names in self._given) for part in (keys[:cut], keys[cut:])
            )
            and not all(map(_is_plain, keys))
            for cut in range(1, len(keys))
        )

    def _is_a_pair(self, first: str, second: str) -> bool:
        forms = (*noun_forms(second), f"{second}s")
        return any((first, form) in names.pairs for names in self._known for form in forms)

    def _describes(self, words: Sequence[str]) -> bool:
        """ "The Kettle Basin Market" describes a known place, where "Copper Ridge" makes one up."""
        *name, last = words
        is_distinct = len(name) > 1 or not _is_plain(name[0])
        return is_distinct and self._is_whole(name) and _is_plain(last) and self._is_used(last)

    def _is_a_nickname(self, words: Sequence[str]) -> bool:
        is_of_the_notes = any(form in self._things for word in words for form in noun_forms(word))
        return is_of_the_notes and words[-1] not in _PLACES_AND_BODIES

    def _is_used(self, word: str, by_name: bool = False) -> bool:
        """Or made from a name that is, as "Thranish" is."""
        if by_name and _is_plain(word):
            return False
        if any(form in names.words for names in self._known for form in noun_forms(word)):
            return True
        made = _OF_A_PLACE.fullmatch(word)
        return bool(made and any(_has(self._given, made[1] + end) for end in ("", "a", "e", "s", "y", "ia")))


def _has(known: Sequence[Names], word: str) -> bool:
    return any(form in names.capitalised for names in known for form in (*noun_forms(word), f"{word}s"))


def _opens(run: re.Match[str]) -> bool:
    return run.string[max(0, run.start() - 3) : run.start()].rstrip(" ")[-1:] in "\"'.!?:;…—–()-"


@lru_cache(maxsize=16384)
def _is_one_plain_word(run: str) -> bool:
    keys = _keys(run)
    return len(keys) == 1 and _is_plain(keys[0])


def _says_nothing(word: str) -> bool:
    """Capitals for emphasis, "I", a number and a rank name nobody."""
    key = _key(word)
    is_plain = (word.isupper() or "'" in key) and _is_plain(key)
    is_a_rank = is_title(key) or word in TITLES
    return len(key) < 2 or is_plain or is_a_rank or names_nobody(key) or "".join(terms(key)).isdecimal()


def _is_a_rank(word: str) -> bool:
    key = fold(word)
    is_everyday = key in ("the", "old", "young", "big", "little")
    return word in TITLES or bool(_OFFICE.fullmatch(key)) or (is_title(word) and not is_everyday)


def _is_plain(word: str) -> bool:
    """An ordinary word, however it is clipped or drawn out."""
    root = word.partition("'")[0]
    return (
        len(root) < 3
        or "n't" in word
        or root in _MISFILED
        or is_common(root)
        or (root.startswith("un") and len(root) > 6 and is_common(root[2:]))
        or (root.endswith("in") and is_common(f"{root}g"))
        or names_nobody(root)
        or bool(_A_NOISE.search(root))
    )


@lru_cache(maxsize=16384)
def _keys(run: str) -> tuple[str, ...]:
    return tuple(map(_key, re.findall(_WORD, run)))


@lru_cache(maxsize=16384)
def _key(word: str) -> str:
    return re.sub(r"'(?:s|d|ll|ve|re)$", "", fold(word))


@cache
def _everyday() -> Names:
    return Names.of(_SAYINGS, *WEEKDAYS, *MONTHS, *TITLES, *TITLES.values())
