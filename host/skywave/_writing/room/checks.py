"""Why a drafted text may not go on air: all that holds for a script, and what would wrong the lore."""

import re
from collections.abc import Iterator, Sequence

from skywave._language.mentions import mentions
from skywave._language.names import unknown_names, vocabulary
from skywave._language.orders import addresses_a_model
from skywave._language.sentences import sentences
from skywave._language.times import WEEKDAYS, stated_times
from skywave._language.words import any_of, fold, is_ordinary, plain_words, word_runs
from skywave._lore.extract.fiction import OUTSIDE_SENTENCE
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._writing.checks.rules import not_an_answer, unfit_for_air
from skywave._writing.room.reading import Note, Reading, Titles, plain_title

AS_LIVING = "the dead as living"
_FORMS_OF_ADDRESS = "old young little big doc doctor captain sergeant sheriff mayor aunt uncle granny ma pa"
_COPIED_RUN_WORDS = 6
_COPIED_SHARE = 0.5
# Narrower than what is cut from a wiki, since an advert may well say "you can", and people play cards.
_GAME_TALK = re.compile(
    r"\b(?:the player(?:'s)?\b(?! (?:of|who|with|piano))|NPCs?|DLCs?|XP|in-game|video ?games?|respawn\w*|"
    r"(?:main|side) quests?|quest ?lines?|(?:hit|experience|skill|action) points|fast[ -]travel\w*|"
    r"cutscenes?|(?:speech|skill) checks?|the (?:franchise|wiki|protagonist)|fictional|non-canon|"
    r"th(?:is|e) game(?:'s| world)|(?:in|from) the (?:games|movies?|films?)|according to the pages)\b",
    re.IGNORECASE,
)
_IN_MEMORY = re.compile(
    r"\b(?:late|dead|death|died?|dying|killed|slain|murder\w*|fallen|fell|fall|gone|lost|loss|grave\w*|"
    r"tombs?|buried|funeral|ghosts?|haunt\w*|mourn\w*|memor\w+|remember\w*|recall\w*|anniversar\w+|"
    r"honou?r\w*|legacy|statues?|portraits?|relics?|named (?:after|for)|once|ago|former\w*|old|ancient|"
    r"used to|days? of|time of|since|never|belonged|left|ruin\w*|remains|remnants?|rubble|wreck\w*|"
    r"destr\w+|abandoned|disbanded|wiped|surviv\w+|veterans?|refugees?|salvag\w+|legends?|tales?)\b",
    re.IGNORECASE,
)
_ASIDE = r"(?:,[^,.]{3,40},)?"
_STILL_ACTS = (
    rf"{_ASIDE} (?:(?:is|are|has been|will be) (?!(?:still )?\w+ed\b|dead|gone|long|no |not |said)|"
    r"(?:has|have) (?!been|lain|stood|no )|will (?!be|not|never)|"
    r"(?:says|asks|wants|warns|sends|thanks|announces|invites|reminds|urges)\b|"
    r"\w+ed [^.]{0,60}\b(?:today|yesterday|this (?:morning|week)|last night))"
)
_IS_UNDONE = (
    rf"{_ASIDE} (?:(?:has |have )?(?:died|perished|disbanded)|(?:is|are|was|were|has been|have been) "
    r"(?:found |shot )?(?:dead|killed|slain|murdered|executed|destroyed|razed|disbanded|wiped out))\b"
)
_A_SUBJECT = r"(?:^|[,;:] |\b(?:and|but|that|as|while|when) )(?:[Tt]he )?(?:[A-Z][\w.]+ )?"
_OPENER = re.compile(r"\W*([A-Z][a-z]{3,})\b(?!-)")


class ItemChecks:
    """For the items of one call."""

    def __init__(
        self,
        dj: Dj,
        reading: Reading,
        notes: Sequence[Note],
        *,
        given: str,
        hidden: Titles,
        instructions: Sequence[str],
        real_year: int,
    ) -> None:
        """`given` holds the names that any item may use. `hidden` is the pages that the DJ may not know."""
        self._dj = dj
        self._censor = Censor(dj)
        self._reading = reading
        self._hidden = hidden
        self._instructions = instructions
        self._real_year = real_year
        self.quoted = " . ".join(f"{note.page.title} . {note.text}" for note in notes)
        self._given = f"{self.quoted} . {given}"
        self._known = vocabulary(self._given, _FORMS_OF_ADDRESS, *WEEKDAYS, *reading.common_names)
        self._runs = set(word_runs(plain_words(self.quoted), _COPIED_RUN_WORDS))
        self._shown = [note.page.title for note in notes]
        self._other_names = given

    def in_lower_case(self, phrase: str) -> str:
        """Models write "The Missing Barge", where only a name should have a capital."""
        names = [plain_title(title) for title in self._reading.titles.named_in(phrase)]

        def lowered(word: re.Match[str]) -> str:
            is_a_name = re.search(rf"[\w,] {word[0]}\b|\b{word[0]} [A-Z]", self._given) or any(
                word[0] in name for name in names
            )
            is_small = word[0] in ("The", "A", "An") and not word.start()
            return word[0].lower() if is_small or (is_ordinary(fold(word[0])) and not is_a_name) else word[0]

        return re.sub(r"\b[A-Z][a-z]*\b", lowered, phrase)

    def faults(self, text: str, own_name: str, may_quote: bool) -> Iterator[str]:
        """`own_name` is the new name that the item brings in."""
        yield from (problem.kind for problem in unfit_for_air(text, self._dj, self._real_year, self.quoted))
        if not self._censor.allows(text, self._real_year):
            yield "future year"
        yield from (problem.kind for problem in not_an_answer(text, self._instructions, self.quoted))
        if any(map(addresses_a_model, sentences(text))):
            yield "echo of the prompt"
        if stated_times(text, in_passing=True):
            yield "clock time"
        if OUTSIDE_SENTENCE.search(text) or _GAME_TALK.search(text):
            yield "game talk"
        if any(plain_title(title) not in self._given for title in self._hidden.named_in(text)):
            yield "names what the DJ may not know"
        named = self._reading.titles.named_in(text)
        yield from self._wrongs_to_the_lore(text, named)
        known = self._known | vocabulary(own_name, *named)
        if unknown_names(text, known) or any(_opens_with_a_stranger(each, known) for each in sentences(text)):
            yield "invented name"
        runs = word_runs(plain_words(text), _COPIED_RUN_WORDS)
        if not may_quote and runs and sum(run in self._runs for run in runs) > _COPIED_SHARE * len(runs):
            yield "copied from the page"

    def _wrongs_to_the_lore(self, text: str, named: Sequence[str]) -> Iterator[str]:
        reading = self._reading
        for title in dict.fromkeys([*named, *reading.titles.named_in(self.quoted)]):
            if reading.pages[title].kind not in ("person", "place", "faction"):
                continue
            name = any_of(self._names_of(title, title in named))
            as_subject = (sentence for sentence in sentences(text) if re.search(name, sentence))
            if title not in reading.gone:
                if any(re.search(_A_SUBJECT + name + _IS_UNDONE, sentence) for sentence in as_subject):
                    yield "overturns the lore"
                elif title in reading.may_be_gone and any(
                    re.search(_A_SUBJECT + name + _STILL_ACTS, sentence) for sentence in sentences(text)
                ):
                    yield AS_LIVING
            elif re.search(name, text) and (
                not _IN_MEMORY.search(re.sub(name, "", text))
                or any(re.search(_A_SUBJECT + name + _STILL_ACTS, sentence) for sentence in as_subject)
            ):
                yield AS_LIVING

    def _names_of(self, title: str, is_named: bool) -> list[str]:
        """A person also goes by any part of the name that is no ordinary word, and that nobody else has."""
        name = plain_title(title)
        words = name.split() if self._reading.pages[title].kind == "person" else []
        others = " . ".join([self._other_names, *(each for each in self._shown if each != title)])
        own = [
            word
            for word in words
            if word.istitle() and len(word) > 2 and not mentions(others, word, exactly=True)
            if word == words[-1] or not is_ordinary(fold(word))
        ]
        return [*([name] if is_named else []), *(own if len(words) > 1 and title in self._shown else [])]


def _opens_with_a_stranger(sentence: str, known: set[str]) -> bool:
    """A capital says nothing there, so the dictionary decides."""
    found = _OPENER.match(sentence)
    if not found or vocabulary(found[1]) & known:
        return False
    return not any(map(is_ordinary, vocabulary(found[1]))) and not found[1].endswith(
        ("ers", "ing", "ed", "ly")
    )
