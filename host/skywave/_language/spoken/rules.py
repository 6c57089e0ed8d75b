"""What the rules of reading aloud are made of."""

import re
from collections.abc import Callable, Iterable

from skywave._language.numbers import in_words
from skywave._language.words import word_set

Match = re.Match[str]
Say = str | Callable[[Match], str]

NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
CAPITAL = "[A-ZÀ-ÖØ-ÞĀČĐĹŁŌŘŚŞŠŹŻŽ]"
NAME = rf"{CAPITAL}[^\W\d_]+"
POINTS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_LONGEST_NUMBER = 15


def table(entries: str) -> dict[str, str]:
    """From "a b=x y, c=z", in which a and b both stand for "x y"."""
    pairs = (entry.split("=") for entry in entries.split(","))
    return {key: said.strip() for keys, said in pairs for key in keys.split()}


def either(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"


SMALL_WORDS = word_set("""
    a an the this that these those my your his her its our their some any no each every all both either
    neither and or but nor so yet if as than then because though although while when where whether unless
    until since once of in on at to for from by with without into onto over under up down off out about above
    below across after before against along among around behind beside between beyond during inside near
    outside past per through toward towards within upon i you he she it we they me him us them who whom whose
    what which why how there here is are was were be been am has have had do does did would should could can
    must shall not now just only still also too even again already always never ever often soon today tonight
    tomorrow yesterday
""")
# With a capital after a full stop, these begin a sentence. Any other word may be the rest of a name.
_OPENERS = SMALL_WORDS | word_set("""
    yes well oh please thanks thank let go come stay keep take bring get try call ask tell see look listen
    watch remember mind wait stop enjoy sleep turn give make put send use pay buy check meet join don didn
    isn wasn won aren doesn nobody nothing none everyone everybody everything someone somebody something
    anyone anybody anything anyway however meanwhile otherwise instead besides perhaps maybe sometimes later
    next last first finally more most many much few several such other others another one two three four five
    ten people folks very really sorry goodnight hello welcome apparently sadly luckily back
""")
OPENER = rf"(?=[A-Z])(?i:{either(_OPENERS)})\b(?!\.\s?[A-Z]\b|(?<=\b[AI])\.)"
_SENTENCE_END = r"""["')]*\s*$"""
# An abbreviation's full stop stays only where it also ends the sentence.
INNER_STOP = rf"""(?:\.(?!["')]*\s+["(]?[A-Z]|{_SENTENCE_END}))?"""
# The same, for one that is as often in the middle of a name.
STOP_IN_A_NAME = rf"""(?:\.(?!["')]*\s+["(]?{OPENER}|{_SENTENCE_END}))?"""
PLURAL = r" (?!was\b|has\b)(?:[a-z]{2,}[^\Wsu]s|people|men|women|children|feet|sheep)\b"


class Rules:
    """Patterns and what is said for each, in order. They are tried only on a text with a `sign` in a word."""

    def __init__(self, sign: str, *rules: tuple[str, Say]) -> None:
        self.sign = sign
        self._written = rules
        self._compiled: list[tuple[re.Pattern[str], Say]] = []

    def __call__(self, text: str) -> str:
        self._compiled = self._compiled or [(re.compile(pattern), say) for pattern, say in self._written]
        for pattern, say in self._compiled:
            text = pattern.sub(say, text)
        return text


def before(match: Match, pattern: str) -> Match | None:
    return re.search(f"(?:{pattern})$", match.string[max(0, match.start() - 60) : match.start()])


def after(match: Match, pattern: str) -> Match | None:
    return re.match(pattern, match.string[match.end() : match.end() + 60])


def sentence_of(match: Match) -> str:
    """Or as much of it as is near."""
    return "".join(part[0] for part in (before(match, "[^.!?]*"), match, after(match, "[^.!?]*")) if part)


def digits(written: str) -> str:
    return " ".join(in_words(int(digit)) if int(digit) else "oh" for digit in written if digit.isdecimal())


def number(written: str) -> str:
    whole, _, fraction = written.replace(",", "").partition(".")
    by_digit = len(whole) > _LONGEST_NUMBER or (len(whole) > 1 and whole[0] == "0")
    said = digits(whole) if by_digit else in_words(int(whole))
    return f"{said} point {digits(fraction)}" if fraction else said


def ordinal(written: str | int) -> str:
    return in_words(int(written), "ordinal")


def letters(written: str) -> str:
    return "-".join(filter(str.isalpha, written.upper()))
