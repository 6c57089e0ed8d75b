"""Under free latitude only what harms the canon is stopped. The colour is the DJ's own."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from skywave._language.mentions import mentions
from skywave._language.names import bare
from skywave._language.sentences import sentences
from skywave._language.words import plain_words, word_runs
from skywave._packs.material import Material
from skywave._records.brief import Brief
from skywave._records.lore import MAY_BE_GONE, Passage
from skywave._records.song import Song
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._world.casting import is_history
from skywave._writing.background import Background
from skywave._writing.checks.echoes import echoes
from skywave._writing.checks.essentials import missing_facts, unnamed_songs
from skywave._writing.checks.free.beats import lost_beats
from skywave._writing.checks.free.clock import wrong_time
from skywave._writing.checks.free.day import wrong_day
from skywave._writing.checks.free.deaths import mourned_in, remains_in
from skywave._writing.checks.free.forecast import Forecasts
from skywave._writing.checks.free.future import prophecies
from skywave._writing.checks.free.hindsight import Downfalls, implied_years
from skywave._writing.checks.free.hints import Hints
from skywave._writing.checks.free.lives import Lives
from skywave._writing.checks.free.new_names import Names, new_names
from skywave._writing.checks.free.phrases import Phrases, lines_of
from skywave._writing.checks.free.shop_talk import ShopTalk, Sources
from skywave._writing.checks.free.songs import Songs, with_titles_marked, with_titles_restored
from skywave._writing.checks.problem import ECHO, Problem
from skywave._writing.free_prompts import LABELS

# A DJ has signature lines, so it takes a long run to count as reading out an example.
COPIED_WORDS = 16
# A DJ may say "a little background:".
_LABEL_ALONE = re.compile(rf"(?:^|[.!?] )(?:{'|'.join(LABELS)}):")
_OUTSIDE = Phrases(
    "video_game*|videogame*|gameplay|player_character|npc|npcs|dlc|side_quest*|sidequest*; the wiki|franchise"
)


class FreeChecks:
    def __init__(
        self,
        station: Station,
        dj: Dj,
        material: Material,
        background: Background,
        standing: str,
        songs: Sequence[Song],
    ) -> None:
        """`standing` is what every prompt tells of the DJ and the world."""
        self._station, self._dj, self._background = station, dj, background
        self._material, self._standing, self._collection = material, standing, songs
        speech = dj.speech
        self._sayings = " . ".join([*dj.catchphrases, *speech.openers, *speech.fillers, *speech.sign_offs])
        examples = [text for texts in dj.examples.values() for text in texts]
        self._examples = {run for text in examples for run in _runs(text)} - _runs(self._sayings)
        self._own_words = " . ".join(
            [station.settings.world, dj.character, dj.life, self._sayings, *examples]
        )
        """What the owner wrote, which is never a writer's talk."""
        self._shop_talk = ShopTalk(dj.name)
        self._hints = Hints(dj, f"{standing} . {self._own_words}")
        self._forecasts = Forecasts(material.world.skies)

    @cached_property
    def _own_names(self) -> Names:
        return Names.of(self._standing, self._sayings, *self._dj.asides)

    @cached_property
    def _world_names(self) -> Names:
        pages = (f"{page.title} , {page.text} , {page.region or ''}" for page in self._background.subjects)
        songs = (f"{song.said_title} , {song.said_artist}" for song in self._collection)
        world = self._material.world
        others = [each.name for table in (world.sponsors, world.holidays, world.regions) for each in table]
        return Names.of(*self._background.cast.by_name, *others, *pages, *songs)

    @cached_property
    def _lives(self) -> Lives:
        members = self._background.cast.roles["person"]
        mourned = mourned_in(f"{self._dj.character} {self._dj.life}")
        # A local who only shares a first name does not bring back the DJ's own dead.
        living = [name for each in members for name in (each.name, *{each.short} - mourned)]
        verdicts = self._background.cast.verdicts.values()
        # In a history everybody is told of in the past. Elsewhere it is as good as a date of death.
        tense_tells = not is_history(self._background.subjects)
        doubtful = {
            _name_of(each.page)
            for each in verdicts
            if each.standing.kind == "person"
            and not each.role
            and not each.standing.is_given
            and (each.reason.startswith(MAY_BE_GONE) or (tense_tells and each.standing.tense == "past"))
        }
        others = {_name_of(each.page) for each in verdicts}
        # Some have no page, and are known only by their remains on another's.
        buried = {name for page in self._background.subjects for name in remains_in(page.text)} - others
        gone = (self._background.gone | mourned | doubtful | buried) - {self._dj.name}
        people = {_name_of(each.page) for each in verdicts if each.standing.kind == "person"}
        return Lives(gone, living, others - gone, people - gone, f"{self._standing} . {self._own_words}")

    @cached_property
    def _downfalls(self) -> Downfalls:
        return Downfalls((_name_of(page), page.text) for page in self._background.subjects)

    @cached_property
    def _songs(self) -> Songs:
        return Songs(self._collection)

    def not_an_answer(
        self, text: str, brief: Brief, instructions: Sequence[str], told: str
    ) -> Iterator[Problem]:
        on_air = self._station.name_on_air(self._dj)
        notes = " . ".join((*brief.told_before, *brief.facts, brief.task, self._sayings, on_air))
        sources = Sources(f"{told} . {self._own_words} . {on_air}", notes)
        yield from self._shop_talk.problems(text, sources, before_a_song=any(brief.songs))
        yield from echoes(text, instructions, sources.whole, _LABEL_ALONE)

    def problems(self, text: str, brief: Brief, told: str) -> Iterator[Problem]:
        """`told` is all that this brief's message gave."""
        return (with_titles_restored(each, brief) for each in self._problems(text, brief, told))

    def _problems(self, text: str, brief: Brief, told: str) -> Iterator[Problem]:
        notes = " ".join((*brief.told_before, *brief.facts))
        yield from unnamed_songs(text, brief)
        yield from missing_facts(text, brief)
        said = with_titles_marked(text, brief)
        yield from self._songs.problems(said, brief, told)
        sayable, hour = f"{notes} . {self._sayings}", self._station.local_time(brief.at).hour
        yield from wrong_time(said, brief, sayable)
        yield from wrong_day(said, brief, sayable, hour, self._dj.bare_year)
        yield from prophecies(said, brief, f"{told} . {self._sayings}")
        for sentence in implied_years(said, self._dj.bare_year, notes):
            yield Problem("future year", f"It is {self._dj.year_in_words}. Name no later year.", sentence)
        yield from self._downfalls.problems(said, f"{told} . {self._own_words}")
        yield from self._forecasts.problems(said, brief, hour)
        yield from self._hints.problems(text, told)
        yield from lost_beats(text, brief)
        yield from self._lives.problems(said, notes, told)
        given = (Names.of_parts(told.split(" . ")), self._own_names)
        if names := list(dict.fromkeys(new_names(text, notes, given, self._world_names))):
            advice = f"Use only names that you were given, not {', '.join(names[:3])}."
            yield Problem("invented name", advice, names[0])
        for outside in (each for line in lines_of(text) for each in _OUTSIDE.found(line)):
            if not mentions(f"{notes} . {self._own_words}", outside.words):
                yield Problem(
                    "outside the world", "You live in this world, and know no other.", outside.words
                )
        if echo := self._echo(text, brief):
            yield ECHO._replace(words=echo)

    def _echo(self, text: str, brief: Brief) -> str:
        """Only a task's order counts: "Nobody knows yet how it ends" may well be said."""
        orders = [
            plain_words(each) for each in (*sentences(brief.task)[:1], f"You are {self._dj.name}, the DJ")
        ]
        for order, line in itertools.product(orders, lines_of(text)):
            if len(order) > 3 and order[0] in line.keys and plain_words(line.text)[: len(order)] == order:
                return line.text
        return " ".join(min(self._examples & _runs(text), default=())) if self._examples else ""


def _name_of(page: Passage) -> str:
    return bare(page.title.partition(" (")[0])


def _runs(text: str) -> set[tuple[str, ...]]:
    return set(word_runs(plain_words(text), COPIED_WORDS))
