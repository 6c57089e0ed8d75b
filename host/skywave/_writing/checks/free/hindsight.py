"""The future told as the past: a later year that is only implied, or a downfall that the lore has not had."""

import re
from collections.abc import Iterable, Iterator

from skywave._language.numbers import numbers_in, terms
from skywave._language.said_years import years_said
from skywave._language.sentences import sentences
from skywave._writing.checks.free.name_index import NameIndex
from skywave._writing.checks.free.phrases import lines_of
from skywave._writing.checks.problem import Problem

UNHEARD_OF = Problem("the future", "Tell of no great event but those in the notes and the background.")
# Further on than this, "the winter of ninety-nine" is in the last century.
NEAR_YEARS = 25
# "Two hundred years" is a round figure, and a year may be nearly out.
SLACK_YEARS = 1

_SHORT_YEAR = re.compile(
    r"\b(?:(?:spring|summer|autumn|fall|winter|year|class|war|flood|fire|drought|battle|quake"
    r"|storm|famine|plague|raid|siege|blizzard|\w+ber|\w+uary) of"
    r"|back in|in the year|year) (\d\d)\b(?! \w+s\b| \d)|\b(?:in|since|until) (\d\d)$"
)
_ELAPSED = re.compile(r"\b(\d+) years(?: (?:ago|since|back|on|later|now|gone|after)\b|$)")
_TO_NOW = re.compile(r"\b(?:ago|since|now|today|anniversary)\b")
_DOWNFALL = (
    r"(?:fell(?=[,.!?]| to | and | in \d)|collapsed|surrendered|disbanded|pulled out(?=[,.]"
    r"| of (?:the )?[A-Z])|withdrew|burn(?:ed|t) (?:down|to the ground)|(?:won|lost|took) the (?:war|dam|city"
    r"|(?:\w+ )?battle)|(?:was|were|got|been|being) (?:\w+ly )?(?:nuked|bombed|destroyed|razed|sacked"
    r"|wiped out|overrun|conquered|annexed|overthrown|assassinated|defeated|levell?ed|blown up|driven out))"
)
_ITS_NAME = r"(?:fall|destruction|collapse|bombing|sack|surrender|defeat|assassination|annexation)"
_ANY_DOWNFALL = re.compile(
    rf"(?i)\b(?:{_DOWNFALL}|{_ITS_NAME}|destroy|ruin|defeat|battle|war\b|kill|died|burn|abandon|former)"
)
_SUPPOSED = re.compile(
    r"(?i)\?|\b(?:if|unless|suppose|imagine|dream\w*|wish|would|think|like|nearly|never)\b"
)


def implied_years(text: str, year: int | None, told: str) -> Iterator[str]:
    """The sentences by which it would now be later than `year`."""
    if year is None or year < 1000:
        return
    if not any(number > 999 or 0 < number - year % 100 <= NEAR_YEARS for number in numbers_in(text)):
        return
    for sentence in filter(numbers_in, sentences(text)):
        clauses = [" ".join(terms(each)) for each in re.split(r"[,;:]", sentence)]
        short = re.findall(r"(?<![\w'])'(\d\d)\b(?!')", sentence)
        if not re.search(r"\bdegrees\b", told):
            short += [a or b for clause in clauses for a, b in _SHORT_YEAR.findall(clause)]
        spans = [int(span) for clause in clauses for span in _ELAPSED.findall(clause)]
        starts = [each.year for each in years_said(sentence, year)] if _TO_NOW.search(sentence) else []
        is_short = any(0 < int(each) - year % 100 <= NEAR_YEARS for each in short)
        is_summed = starts and any(min(starts) + span > year + SLACK_YEARS and span % 50 for span in spans)
        if is_short or is_summed:
            yield sentence


class Downfalls:
    def __init__(self, pages: Iterable[tuple[str, str]]) -> None:
        """Each is a name, and what the DJ may know of it."""
        self._known = dict(pages)
        self._names = NameIndex(name for name in self._known if name[:1].isupper())

    def problems(self, text: str, told: str) -> Iterator[Problem]:
        for line in lines_of(text):
            sentence = line.text
            for name in self._names.found(line):
                is_said = re.match(rf"(?: has| have| had| finally)? {_DOWNFALL}", sentence[name.end() :])
                is_named = re.search(rf"\b{_ITS_NAME} of (?:the )?$", sentence[: name.start()])
                if not (is_said or is_named) or _SUPPOSED.search(sentence):
                    continue
                known = [self._known[name[0]], *(each for each in sentences(told) if name[0] in each)]
                if not any(map(_ANY_DOWNFALL.search, known)):
                    yield UNHEARD_OF._replace(words=sentence)
