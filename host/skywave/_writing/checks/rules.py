"""The reasons for which a script may not go on air. Matters of taste are not among them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from skywave._language.numbers import numbers_in
from skywave._language.said_years import years_said
from skywave._language.sentences import sentences
from skywave._packs.material import load_material
from skywave._records.brief import Brief
from skywave._records.lore import Knowledge
from skywave._records.song import Song
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._writing import prompts
from skywave._writing.background import Background
from skywave._writing.checks.close import CloseChecks
from skywave._writing.checks.echoes import advice_read_out as advice_read_out
from skywave._writing.checks.echoes import echoes
from skywave._writing.checks.essentials import all_told
from skywave._writing.checks.free.checks import FreeChecks
from skywave._writing.checks.off_mic import off_mic
from skywave._writing.checks.problem import FORBIDDEN
from skywave._writing.checks.problem import Problem as Problem
from skywave._writing.free_prompts import FreePrompts

_PROMPT_LABEL = re.compile(rf"\b(?:{'|'.join(prompts.LABELS)}):", re.IGNORECASE)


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
        self._lore_titles, self._songs, self._knowledge = tuple(lore_titles), songs, knowledge
        standing = " . ".join(
            [station.name_on_air(dj), settings.world, dj.label, dj.character, *dj.catchphrases]
        )
        self._latitude: CloseChecks | FreeChecks
        self.prompts: prompts.Prompts | FreePrompts
        """Those that these checks go with."""
        if settings.writer.latitude == "free":
            material = load_material(station, dj)
            self._background = Background(station, dj, material, knowledge)
            self.prompts = FreePrompts(station, dj, material, self._background)
            standing = f"{standing} , {self.prompts.standing}"
            self._latitude = FreeChecks(station, dj, material, self._background, standing, songs)
        else:
            self.prompts = prompts.Prompts(station, dj)
            self._latitude = CloseChecks(dj, standing, self._lore_titles, songs)

    def of(self, presenter: Dj) -> "Checks":
        """For someone else on the same channel."""
        return Checks(self._station, presenter, self._lore_titles, self._songs, self._knowledge)

    def house_problems(self, text: str, brief: Brief) -> list[Problem]:
        """The house writer invents nothing, but lore and the owner's data pass through it."""
        return self._unfit(text, brief, all_told(brief))

    def problems(self, text: str, brief: Brief) -> list[Problem]:
        latitude, instructions = self._latitude, self.prompts.instructions(brief)
        if isinstance(latitude, FreeChecks):
            told = all_told(brief, self._background.lore_for(brief))
            off_air = [*latitude.not_an_answer(text, brief, instructions, told)]
        else:
            told = all_told(brief)
            off_air = [*not_an_answer(text, instructions, told), *advice_read_out(text, [prompts.RETELL])]
        found = self._unfit(text, brief, told) + off_air
        if not any(problem.kind in ("no words", "refusal") for problem in found):
            found += latitude.problems(text, brief, told)
        if isinstance(latitude, FreeChecks) and any(problem.kind == FORBIDDEN.kind for problem in found):
            # That advice quotes the name, which would bring a forbidden one back.
            found = [problem for problem in found if problem.kind != "invented name"]
        return _one_of_each(found)

    def _unfit(self, text: str, brief: Brief, told: str) -> list[Problem]:
        return list(_unfit(text, self._dj, self._censor, self._station.local_time(brief.at).year, told))


def _one_of_each(problems: Iterable[Problem]) -> list[Problem]:
    found: dict[str, Problem] = {}
    for problem in problems:
        found.setdefault(str(problem), problem)
    return list(found.values())


def _first_sentence_that(is_at_fault: Callable[[str], bool], text: str) -> str:
    return next(filter(is_at_fault, sentences(text)), "")
