"""The reasons for which a script may not go on air. Matters of taste are not among them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from skywave._language.mentions import mentions
from skywave._language.names import unknown_names, vocabulary
from skywave._language.numbers import numbers_in, terms
from skywave._language.said_years import years_said
from skywave._language.sentences import sentences
from skywave._language.times import stated_times
from skywave._packs.material import load_material
from skywave._records.brief import Brief
from skywave._records.lore import Knowledge, Passage
from skywave._records.song import Song
from skywave._segments.time import TimeBrief
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._writing import free_prompts, prompts
from skywave._writing.background import Background
from skywave._writing.checks.echoes import advice_read_out as advice_read_out
from skywave._writing.checks.echoes import echoes
from skywave._writing.checks.free import FreeChecks
from skywave._writing.checks.off_mic import off_mic
from skywave._writing.checks.problem import FORBIDDEN
from skywave._writing.checks.problem import Problem as Problem
from skywave._writing.free_prompts import FreePrompts

# "No one", "a day or two", "first light": too common as mere words to be claims.
FREE_NUMBERS = {0, 1, 2}

_PROMPT_LABEL = re.compile(rf"\b(?:{'|'.join(prompts.LABELS)}):", re.IGNORECASE)
# A DJ with free latitude may say "a little background:".
_LABEL_ALONE = re.compile(rf"(?:^|[.!?] )(?:{'|'.join(free_prompts.LABELS)}):")


def unfit_for_air(text: str, dj: Dj, real_year: int, sources: str = "") -> Iterator[Problem]:
    """What holds for any words, whoever wrote them. Numbers in `sources` are known not to be future years."""
    return _unfit(text, dj, Censor(dj), real_year, sources)


def _unfit(text: str, dj: Dj, censor: Censor, real_year: int, sources: str) -> Iterator[Problem]:
    if not re.search(r"[^\W\d_]{2}", text):
        yield Problem("no words", "Reply with the words to be spoken.")
    if subject := censor.subject_in(text):
        yield FORBIDDEN._replace(words=subject)
    if censor.names_the_real_calendar(text):
        at_fault = _first_sentence_that(censor.names_the_real_calendar, text)
        yield Problem("real calendar", "Name no month or weekday that is not in the notes.", at_fault)
    future = Problem("future year", f"It is {dj.year_in_words}. Name no later year.")
    if censor.names_a_later_year(text):
        yield future._replace(words=_first_sentence_that(censor.names_a_later_year, text))
    own = dj.bare_year
    if not any(number > min(999, own or 999) for number in numbers_in(text)):
        return
    for year, is_named in sorted(set(years_said(dj.calendar.without_years(text), own, real_year))):
        if year == real_year != own:
            yield Problem("real year", "Name no year that is not in the notes.", str(year))
        elif own is not None and year not in numbers_in(sources):
            is_later = year > own if is_named and not dj.calendar.eras else max(own, 999) < year < own + 2000
            if is_later:
                yield future._replace(words=str(year))


def not_an_answer(text: str, instructions: Iterable[str], sources: str = "") -> Iterator[Problem]:
    """Words for whoever prompted it, a refusal, or the prompt's own instructions read aloud."""
    yield from _one_of_each(off_mic(text, sources))
    yield from echoes(text, instructions, sources, _PROMPT_LABEL)


class Checks:
    def __init__(
        self,
        station: Station,
        dj: Dj,
        lore_titles: Iterable[str],
        songs: Sequence[Song],
        knowledge: Knowledge | None = None,
    ) -> None:
        """Without `knowledge`, free latitude has no lore beyond each brief's own."""
        self._station = station
        self._dj, self._censor = dj, Censor(dj)
        settings = station.settings
        self._standing = " . ".join(
            [station.name_on_air(dj), settings.world, dj.label, dj.character, *dj.catchphrases]
        )
        self._lore_titles, self._songs, self._knowledge = tuple(lore_titles), songs, knowledge
        # One-word titles are too often ordinary words.
        self._song_titles = [song.said_title for song in songs if " " in song.said_title]
        self._free: FreeChecks | None = None
        self.prompts: prompts.Prompts | FreePrompts = prompts.Prompts(station, dj)
        """Those that these checks go with."""
        if settings.writer.latitude == "free":
            material = load_material(station, dj)
            self._background = Background(station, dj, material, knowledge)
            self.prompts = FreePrompts(station, dj, material, self._background)
            standing = f"{self._standing} , {self.prompts.standing}"
            self._free = FreeChecks(station, dj, material, self._background, standing, songs)

    def of(self, presenter: Dj) -> "Checks":
        """For someone else on the same channel."""
        return Checks(self._station, presenter, self._lore_titles, self._songs, self._knowledge)

    @cached_property
    def _known_names(self) -> set[str]:
        eras = (name for era in self._dj.calendar.eras for name in era.spellings)
        return vocabulary(self._standing, *self._lore_titles, *eras)

    def house_problems(self, text: str, brief: Brief) -> list[Problem]:
        """The house writer invents nothing, but lore and the owner's data pass through it."""
        return list(
            _unfit(text, self._dj, self._censor, self._station.local_time(brief.at).year, _told(brief))
        )

    def problems(self, text: str, brief: Brief) -> list[Problem]:
        if self._free:
            return _one_of_each(self._free_problems(self._free, text, brief))
        sources = f"{_told(brief)} . {self._standing}"
        found = self.house_problems(text, brief)
        found += not_an_answer(text, self.prompts.instructions(brief), _told(brief))
        found += advice_read_out(text, [prompts.RETELL])
        if not any(problem.kind in ("no words", "refusal") for problem in found):
            found += _wrong_time(text, brief, sources)
            found += self._wrong_song(text, brief, sources)
            found += _missing_facts(text, brief)
            found += self._inventions(text, brief, sources)
        return _one_of_each(found)

    def _free_problems(self, free: FreeChecks, text: str, brief: Brief) -> list[Problem]:
        told = _told(brief, self._background.lore_for(brief))
        found = list(_unfit(text, self._dj, self._censor, self._station.local_time(brief.at).year, told))
        found += free.shop_talk(text, brief, told)
        found += echoes(text, self.prompts.instructions(brief), f"{told} . {free.own_words}", _LABEL_ALONE)
        if not any(problem.kind in ("no words", "refusal") for problem in found):
            found += _unnamed_songs(text, brief)
            found += _missing_facts(text, brief)
            found += free.problems(text, brief, told)
        # That advice quotes the name, which would bring a forbidden one back.
        is_forbidden = any(problem.kind == FORBIDDEN.kind for problem in found)
        return [problem for problem in found if not (is_forbidden and problem.kind == "invented name")]

    def _wrong_song(self, text: str, brief: Brief, sources: str) -> Iterator[Problem]:
        if unnamed := _unnamed_songs(text, brief):
            yield from unnamed
        elif any(brief.songs) and any(
            title in text and not mentions(sources, title) for title in self._song_titles
        ):
            yield Problem("wrong song", "Name no other song.")

    def _inventions(self, text: str, brief: Brief, sources: str) -> Iterator[Problem]:
        if names := unknown_names(text, self._known_names | vocabulary(sources)):
            yield Problem("invented name", f"Use only names from the notes, not {', '.join(names[:3])}.")
        allowed = (
            numbers_in(sources) | FREE_NUMBERS | {n for t in stated_times(text) for n in numbers_in(t.words)}
        )
        if isinstance(brief, TimeBrief):
            allowed |= {*brief.clock, brief.clock[0] % 12 or 12}
        if numbers := sorted(numbers_in(text) - allowed):
            yield Problem("invented number", f"Use only numbers from the notes, not {numbers[0]}.")


def _one_of_each(problems: Iterable[Problem]) -> list[Problem]:
    found: dict[str, Problem] = {}
    for problem in problems:
        found.setdefault(str(problem), problem)
    return list(found.values())


def _first_sentence_that(is_at_fault: Callable[[str], bool], text: str) -> str:
    return next(filter(is_at_fault, sentences(text)), "")


def _told(brief: Brief, lore: Sequence[Passage] = ()) -> str:
    """All that the brief gives a writer to go on."""
    songs = [song for song in brief.songs if song]
    return " . ".join(
        [
            *(
                brief.setting,
                brief.past,
                brief.recent,
                brief.catchphrase or "",
                *brief.facts,
                *brief.told_before,
            ),
            *(phrase for group in brief.key_facts for phrase in group),
            *brief.values.values(),
            *(f"{passage.title} . {passage.text} . {passage.region or ''}" for passage in lore or brief.lore),
            *(f"{song.said_title} . {song.said_artist} . {song.year or ''} . {song.notes}" for song in songs),
        ]
    )


def _unnamed_songs(text: str, brief: Brief) -> list[Problem]:
    songs = (song for song in brief.songs if song and terms(song.said_title))
    unnamed = [song.said_title for song in songs if not _names_song(text, song.said_title)]
    return [Problem("wrong song", f"Name the song: {' and '.join(unnamed)}.")] if unnamed else []


def _names_song(text: str, title: str) -> bool:
    return mentions(text, title) or mentions(text, re.split(r" [(\[-]", title)[0])


def _wrong_time(text: str, brief: Brief, sources: str) -> Iterator[Problem]:
    stated = stated_times(text)
    given = [time.minutes for time in stated_times(sources)]
    if not isinstance(brief, TimeBrief):
        if any(not any(time.minutes & minutes for minutes in given) for time in stated):
            yield Problem("wrong time", "Do not say what time it is.")
        return
    hour, minute = brief.clock
    landmark = {(0, 0): ("midnight",), (12, 0): ("noon", "midday")}.get(brief.clock, ())
    right = [hour * 60 + minute in time.minutes for time in stated]
    if not all(right) or not (right or any(mentions(text, word) for word in landmark)):
        yield Problem("wrong time", "State the time as the notes give it, and no other time.")


def _missing_facts(text: str, brief: Brief) -> Iterator[Problem]:
    def is_told(phrase: str) -> bool:
        # The time itself may be put in many ways, and has its own check.
        return mentions(text, phrase) or bool(
            isinstance(brief, TimeBrief) and stated_times(f"it is {phrase}")
        )

    if missing := [group[0] for group in brief.key_facts if group and not any(map(is_told, group))]:
        yield Problem("missing key fact", f"Be sure to say: {', '.join(missing)}.")
