"""What a writer with free latitude knows beyond the brief: more lore, every name, and who is gone."""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from skywave._language.mentions import mentions
from skywave._language.names import bare, without_qualifier
from skywave._language.times import stated_times
from skywave._packs.material import Material
from skywave._records.brief import Brief
from skywave._records.lore import Knowledge, Passage
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.seeded import salt_of
from skywave._world.archive import Archive
from skywave._world.cast import Cast, member_for, spoken_title

MOST_PASSAGES = 4
# A brief that names nobody still gets this many, so that there is something particular to say.
FEWEST_PASSAGES = 2
NEIGHBOURS_TRIED = 8
# Anything shorter is mostly a wiki's "X is a place in Y".
FEWEST_WORDS = 14


class Background:
    """It reads the lore as scripts are written, so the plan is the same under either latitude."""

    def __init__(self, station: Station, dj: Dj, material: Material, knowledge: Knowledge | None) -> None:
        self._station, self._dj, self._material = station, dj, material
        self._archive = Archive(knowledge, dj.year, dj.calendar) if knowledge else None
        self._censor = Censor(dj)
        self._lore = lru_cache(maxsize=1024)(self._find_lore)
        self._excerpts = lru_cache(maxsize=1024)(self._sayable_excerpts)

    @property
    def subjects(self) -> Sequence[Passage]:
        return self._archive.subjects if self._archive else ()

    @cached_property
    def cast(self) -> Cast:
        return Cast(self._material, self.subjects, self._dj, self._station.name_on_air(self._dj))

    @cached_property
    def gone(self) -> frozenset[str]:
        gone = (each.page for each in self.cast.verdicts.values() if each.is_gone)
        names = {bare(name) for page in gone for name in (spoken_title(page), member_for(page).name)}
        return frozenset(names - {bare(name) for name in self.cast.by_name})

    def lore_for(self, brief: Brief) -> tuple[Passage, ...]:
        """The brief's own, then more on what it names, then the neighbourhood. It never varies."""
        return self._lore(
            salt_of(brief.dj, brief.at), brief.lore, " ".join((*brief.told_before, *brief.facts))
        )

    def _find_lore(self, salt: int, own: tuple[Passage, ...], notes: str) -> tuple[Passage, ...]:
        chance, found = random.Random(salt), list(own)
        # Each subject has a turn before any has two.
        titles = list(dict.fromkeys((*self._named_in(notes), *(passage.title for passage in own))))
        for title in titles * 2:
            fresh = [
                each for each in self._excerpts(title) if not any(each.text in had.text for had in found)
            ]
            if fresh and len(found) < MOST_PASSAGES:
                is_introduced = any(had.title == title for had in found)
                found.append(chance.choice(fresh) if is_introduced else fresh[0])
        for title in chance.sample(self._nearby, min(len(self._nearby), NEIGHBOURS_TRIED)):
            if sum(map(_says_something, found)) < FEWEST_PASSAGES and len(found) <= MOST_PASSAGES:
                is_new = all(had.title != title for had in found)
                found += filter(_says_something, self._excerpts(title)[:1] if is_new else ())
        return tuple(found)

    def _named_in(self, notes: str) -> Iterator[str]:
        """The longest first, so that "Reed Mill" does not bring in the page on Reed."""
        for name, title in self._titles.items():
            if name in notes and mentions(notes, name, exactly=True):
                notes = notes.replace(name, "it")
                yield title

    @cached_property
    def _titles(self) -> dict[str, str]:
        names = ((bare(without_qualifier(page.title)), page.title) for page in self.subjects)
        return dict(sorted((pair for pair in names if len(pair[0]) > 2), key=lambda pair: -len(pair[0])))

    @cached_property
    def _nearby(self) -> list[str]:
        members = (member for members in self.cast.from_lore.values() for member in members)
        titles = [member.page.title for member in members if member.page]
        return titles or [page.title for page in self.subjects if not page.hearsay]

    def _sayable_excerpts(self, title: str) -> tuple[Passage, ...]:
        return tuple(
            each
            for each in (self._archive.excerpts(title) if self._archive else ())
            if self._censor.allows(f"{each.title}. {each.text}") and not stated_times(each.text)
        )


def _says_something(passage: Passage) -> bool:
    return len(passage.text.split()) >= FEWEST_WORDS
