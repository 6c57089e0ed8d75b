"""A writer's talk in a free script: plans, words for the prompter, counts and refusals.

A few phrases give it away alone. Otherwise it takes both the trade's words and a writer's stance, since a DJ
has the habit of each.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skywave._language.names import first_name
from skywave._language.numbers import numbers_in
from skywave._language.words import any_of
from skywave._writing.checks.free import shop_words as words
from skywave._writing.checks.free.phrases import Found, Line, Phrases, line_of, lines_of
from skywave._writing.checks.problem import ASIDE, COUNT, PLANNING, REFUSAL, Problem

ENOUGH = 3
EDGE_SENTENCES = 2
LONGEST_APART_WORDS = 60
LONGEST_HANDOVER_WORDS = 22
LONGEST_TALLY_WORDS = 12
# "Three words: boil your water" is no count of the script.
FEWEST_WORDS_COUNTED = 40

_ENOUGH_ALONE = {REFUSAL: words.REFUSALS, PLANNING: words.PLANS, ASIDE: words.ASIDES, COUNT: words.COUNTS}
# A DJ says "I". Whoever is writing them says "Ada would".
_WRITTEN_ABOUT = Phrases("presenter would|should|needs; presenter's voice|style|take|patter|tone")
_SO_MANY_WORDS = Phrases("# [ish|or_so|spoken|odd] word|words !for|to|a|an|in_his|in_her|in_their|in_#_years")
# "Station name, yes. Hour, yes."
_TICKED = Phrases(",|:|?|- yes|check|done|covered|included|tick|ok|in $")
_BRACKETED = re.compile(r"(?:^|[.!?] )\(|[.!?]\)")
_TALLY = re.compile(r"(?i)\b\d+ ?(?:w|words?|characters|sentences|paragraphs?)\b|\b\d{2,3} ?/ ?\d{2,3}\b")
# It counts nothing, and is no time, year or name such as "Pier 13".
_BARE_FIGURE = re.compile(
    r"(?:^\W*|\b[a-z]+,? |^(?:About|Around|Roughly|WC|That's) )~?(\d{2,3})(?=[,.!)]?$|[,;] | (?:or so|in all"
    r"|total|exactly|by my|give or)\b)"
)


class Sources(NamedTuple):
    """Words that these have are the world's own, or the DJ's."""

    whole: str = ""
    """All that the model was given."""
    notes: str = ""
    """What it was asked to say. Only this excuses a slight sign, since a long persona has most of them."""


class ShopTalk:
    def __init__(self, presenter: str) -> None:
        self._name = first_name(presenter) or presenter
        self._presenter = re.compile(any_of([presenter, self._name]))

    def problems(self, text: str, sources: Sources, before_a_song: bool) -> Iterator[Problem]:
        said = lines_of(text)
        for place, line in enumerate(said):
            named = line_of(self._presenter.sub("presenter", line.text)) if self._name in line.text else line
            is_last = place >= len(said) - EDGE_SENTENCES
            # "I hope you like it" may be said of the next song.
            may_be_an_afterword = is_last and not (before_a_song and " hope you " in line.spaced)
            if problem := _problem(named, sources, place < EDGE_SENTENCES, may_be_an_afterword):
                yield problem._replace(words=line.text)
            elif place in (0, len(said) - 1) and _is_a_tally(line, sources.notes):
                yield COUNT._replace(words=line.text)
        ticks = [line for line in said if _TICKED.found(line)]
        if len(ticks) > 1 and any(map(words.TRADE.found, ticks)):
            yield PLANNING._replace(words=" ".join(line.text for line in ticks))


def without_wrapping(reply: str) -> str:
    """Without the lines for the prompter that stand apart. Little is lost, so that takes less proof."""
    body, _, last = reply.rstrip().rpartition("\n\n")
    is_ruled_off = re.search(r"(?:^|\n) *(?:-{3,}|\*{3,}|_{3,}) *$", body) or re.match(r"-{3,}\n", last)
    if _is_slight(last, body) and (is_ruled_off or _is_an_offer(line_of(last))):
        reply = body
    first, _, rest = reply.strip().partition("\n")
    if _is_slight(first, rest):
        leads_in = first.rstrip("* ").endswith(":") and _work(line_of(first), "")
        # A plan may run on, and is best refused while its heading still gives it away.
        is_a_plan = _problem(line_of(first), Sources(), True, False) == PLANNING or re.match(
            r"\s*(?:[-*•]|\d[.)]) ", rest
        )
        reply = rest if (leads_in or _is_wrapping(first)) and not is_a_plan else reply
    rest, _, last = reply.strip().rpartition("\n")
    return rest if _is_slight(last, rest) and _is_wrapping(last) else reply


def _is_slight(part: str, rest: str) -> bool:
    return bool(rest) and len(part.split()) <= min(LONGEST_APART_WORDS, len(rest.split()) / 2)


def _is_an_offer(paragraph: Line) -> bool:
    return bool(words.OFFERING.found(paragraph)) and _work(paragraph, "") > 1


def _is_wrapping(text: str) -> bool:
    whole = line_of(text)
    if len(text.split()) <= LONGEST_TALLY_WORDS and words.HANDING_OVER.found(whole) and _work(whole, ""):
        return True
    return all(_problem(line, Sources(), False, True) in (PLANNING, ASIDE) for line in lines_of(text))


def _problem(line: Line, sources: Sources, is_first: bool, is_last: bool) -> Problem | None:
    for problem, phrases in _ENOUGH_ALONE.items():
        if _unsourced(phrases, line, sources.whole):
            return problem
    if is_first and _unsourced(words.FOREWORDS, line, sources.whole):
        return PLANNING
    if is_last and _unsourced(words.AFTERWORDS, line, sources.whole):
        return ASIDE
    if words.BALKING.found(line) and any(
        _unsourced(each, line, sources.whole) for each in (words.THE_JOB, words.TRADE)
    ):
        return REFUSAL
    if _counts_words(line, sources.whole):
        return COUNT
    if _plans(line, "") and _plans(line, sources.notes):
        return PLANNING
    if (is_first or is_last) and _hands_over(line, "", is_last) and _hands_over(line, sources.notes, is_last):
        return ASIDE
    return None


def _plans(line: Line, sources: str) -> bool:
    """Deliberating is a DJ's habit too, so alone it counts for nothing. Nor does a plan address anybody."""
    trade = 2 * _unsourced(words.TRADE, line, sources) + 2 * _is_bracketed(line)
    trade += ENOUGH * bool(_WRITTEN_ABOUT.found(line))
    parts = _unsourced(words.PARTS, line, sources)
    if not trade and (not parts or (parts == 1 and words.OF_THEMSELVES.found(line))):
        return False
    stance = _unsourced(words.DELIBERATING, line, "")
    stance = min(stance + (_unsourced(words.HESITATING, line, "") if trade + parts > 1 else 0), 2)
    return trade + (parts if stance else parts // 2) + stance - bool(words.ON_AIR.found(line)) >= ENOUGH


def _is_bracketed(line: Line) -> bool:
    """A DJ's own asides may be in brackets too."""
    return bool(_BRACKETED.search(line.text)) and not words.OF_THEMSELVES.found(line)


def _hands_over(line: Line, sources: str, is_last: bool) -> bool:
    if not (work := _work(line, sources)) or len(line.text.split()) > LONGEST_HANDOVER_WORDS:
        return False
    stance = min(_unsourced(words.HANDING_OVER, line, ""), 2)
    # An offer at the very end takes less proof.
    return bool(stance) and work + stance + (is_last and bool(words.OFFERING.found(line))) >= ENOUGH


def _counts_words(line: Line, sources: str) -> bool:
    if "#" not in line.keys:
        return False
    counts = (each for each in _SO_MANY_WORDS.found(line) if not each.is_in(sources))
    is_long = any(max(numbers_in(each.words), default=0) >= FEWEST_WORDS_COUNTED for each in counts)
    return is_long or bool(_TALLY.search(line.text))


def _is_a_tally(line: Line, sources: str) -> bool:
    """A figure by itself, or a fragment that only measures."""
    if len(line.text.split()) > LONGEST_TALLY_WORDS or words.ON_AIR.found(line):
        return False
    if figure := _BARE_FIGURE.search(line.text):
        return int(figure[1]) not in numbers_in(sources)
    measured = {each.words for each in words.MEASURED.found(line)} - {"word", "words", "seconds"}
    return bool(measured) and 0 < ENOUGH - len(measured) <= len(words.MEASURING.found(line))


def _work(line: Line, sources: str) -> int:
    return 2 * _unsourced(words.TRADE, line, sources) + _unsourced(words.PARTS, line, sources)


def _unsourced(phrases: Phrases, line: Line, sources: str) -> int:
    found = phrases.found(line)
    return len({each.words for each in found if not (sources and _is_sourced(each, sources))}) if found else 0


def _is_sourced(found: Found, sources: str) -> bool:
    """A machine in the world may well be an AI."""
    is_a_machine = "ai" in found.words.split() and re.search(r"\bA\.?I\b", sources)
    return found.is_in(sources) or bool(is_a_machine)
