"""A history tells of a DJ's future as it does of the past, and seldom dates each sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from skywave._language.calendar import Calendar
from skywave._language.sentences import one_line, sentences
from skywave._language.years import earliest, is_later, years_in
from skywave._records.lore import Passage, standing_of
from skywave._world.casting import is_dated

# What follows one of these in an undated life may be yet to happen.
_MOVES_ON = re.compile(
    r"(?i)\b(?:later|eventually|ultimately|subsequently|afterwards?|would (?:go on|become)|years? after|"
    r"following|aftermath|died|death|killed|slain|perished|destroyed|until|by the time)\b"
)
_NAME = re.compile(r"(?<=\b[Tt]he )[A-Z][\w'-]+(?:(?: of(?: the)?)? [A-Z][\w'-]+)*")
# With this many dated pages, a history can do without those that may be of any time.
_ENOUGH_DATED = 100
_OFTEN = 2


class Hindsight:
    def __init__(self, subjects: Sequence[Passage], year: int, calendar: Calendar) -> None:
        self._year = year
        self._openings = {page.title: page for page in subjects}
        self._is_well_dated = sum(bool(standing_of(page).seen) for page in subjects) >= _ENOUGH_DATED
        self._unplaced = _unplaced_names(subjects, calendar) if is_dated(subjects) else set()

    def already_past(self, passage: Passage) -> Passage | None:
        """Without what may come after the DJ's year. What is dated so is hidden already."""
        opening = self._openings.get(passage.title, passage)
        standing = standing_of(opening)
        ended = standing.ending.year if standing.ending and standing.ending.is_dated else None
        if is_later(self._year, earliest(passage.until, ended)):
            return passage
        is_undated = passage.year is None and standing.tense != "present"
        if is_undated and (self._is_well_dated or self._is_unplaced(sentences(opening.text)[0])):
            return None
        said = sentences(one_line(passage.text))
        # An opening sums up the whole of a life.
        if passage.text == opening.text and standing.seen and standing.seen[1] > self._year:
            said = said[:1]
        past = takewhile(lambda each: not _MOVES_ON.search(each) and not self._is_unplaced(each), said)
        return passage.model_copy(update={"text": text}) if (text := " ".join(past)) else None

    def _is_unplaced(self, sentence: str) -> bool:
        return not self._unplaced.isdisjoint(_names_in(sentence))


def _names_in(text: str) -> set[str]:
    return {name.removesuffix("'s") for name in _NAME.findall(text)}


def _unplaced_names(subjects: Sequence[Passage], calendar: Calendar) -> set[str]:
    """Wars and powers that several pages speak of, but never in a story that leads up to a known year."""
    counts = Counter(name for page in subjects for name in _names_in(page.text))
    placed: set[str] = set()
    for page in subjects:
        if standing_of(page).seen:
            dated = dropwhile(lambda each: not years_in(each, calendar), reversed(sentences(page.text)))
            placed |= _names_in(" ".join(dated))
    return {name for name, count in counts.items() if count >= _OFTEN} - placed
