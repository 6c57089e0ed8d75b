"""One broadcast hour while it is being planned: the time, the dice and the decks."""

import random
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, TypeVar

from skywave._language.mentions import mentions
from skywave._language.times import stated_times
from skywave._packs.entries import Entry, suits
from skywave._packs.world_file import Condition, Holiday, Sky, Sponsor
from skywave._support.seeded import deal, mix, salt_of
from skywave._world.decks import DRAFTED, Deck, size_key, times_dealt, weights
from skywave._world.setting import Setting
from skywave._world.state import ABSENT, World
from skywave._world.weather import EASED, WET, spell_of

Card = TypeVar("Card")
_DAYPART_STARTS = (
    (22, "night"),
    (18, "evening"),
    (12, "afternoon"),
    (8, "morning"),
    (5, "dawn"),
    (0, "night"),
)
_COLD_CELSIUS, _HOT_CELSIUS = 5, 26
_LONG_AGO = -(10**6)


def daypart_of(local_hour: int) -> str:
    return next(name for first, name in _DAYPART_STARTS if local_hour >= first)


class Hour:
    def __init__(self, setting: Setting, world: World, start: int) -> None:
        self.setting = setting
        self.world = world
        self.start = start
        self.now = world.hours_aired
        self.local = setting.station.local_time(start)
        self.dice = random.Random(mix(setting.salt, start))
        self.daypart = daypart_of(self.local.hour)
        self.presenter = setting.presenter(start) or setting.dj
        self.guest = None if self.presenter.id == setting.dj.id else self.presenter.id
        """The presenter's id, if it is not the channel's own DJ."""
        self.material = setting.material_of(self.presenter)
        """With what is this presenter's alone."""
        self.season = setting.weather.season(self.local)
        self.spell = spell_of(self.local)
        self.celsius = setting.weather.celsius(self.local.toordinal(), self.local.hour)
        warmth = "cold" if self.celsius < _COLD_CELSIUS else "hot" if self.celsius > _HOT_CELSIUS else "mild"
        self.tags = frozenset(
            (
                self.daypart,
                "weekend" if self.local.weekday() >= 5 else "weekday",
                *((self.season, warmth, "wet" if self.is_wet else "dry") if setting.has_seasons else ()),
            )
        )

    @property
    def condition(self) -> Condition:
        usual = self.setting.weather.condition(self.spell)
        return EASED.get(usual, usual) if self.world.world_state.eased_spell == self.spell else usual

    @property
    def sky(self) -> Sky | None:
        skies = self.setting.material.world.skies
        return self.setting.weather.sky(skies, self.condition, self.spell) if skies else None

    @property
    def is_wet(self) -> bool:
        return bool((sky := self.sky) and (sky.like in WET if sky.wet is None else sky.wet))

    @property
    def in_danger(self) -> bool:
        return self.world.world_state.emergency is not None

    def suits(self, entry: Entry) -> bool:
        return suits(entry.when, self.tags)

    def allows(self, text: str) -> bool:
        return self.setting.censor.allows(text, self.local.year)

    def allows_in_break(self, text: str) -> bool:
        """Only the top of the hour is fixed, so no other break may state a time."""
        return self.allows(text) and not stated_times(text, in_passing=True)

    def allows_today(self, text: str) -> bool:
        """Nor may it show someone who is away, or a place that is closed, going on as usual."""
        return self.allows_in_break(text) and not any(
            mentions(text, name, exactly=True) for name in self.unavailable()
        )

    def holiday_on(self, day: date) -> Holiday | None:
        holidays = self.setting.material.world.holidays
        found = (each for each in holidays if (each.month, each.day) == (day.month, day.day))
        return next((each for each in found if self.allows_in_break(each.name)), None)

    def count(self, deck: str) -> int:
        """Counts a use of the deck, and tells how many came before."""
        uses = self.world.session_memory.turns
        uses[deck] = uses.get(deck, 0) + 1
        return uses[deck] - 1

    def draw(self, deck: str, cards: Sequence[Card]) -> tuple[Card, int]:
        """The card that has waited longest, near enough, and a number that rises at its every return."""
        use, salt = self.count(deck), self.setting.salt + salt_of(deck)
        # More is drafted onto the end as it runs out, which would upset a shuffle.
        place = use % len(cards) if deck.startswith(DRAFTED) else deal(len(cards), use, salt)
        return cards[place], use // len(cards) + self.setting.salt % 720

    def draw_if(
        self, deck: str, cards: Sequence[Card], wanted: Callable[[Card], bool]
    ) -> tuple[Card, int] | None:
        if any(wanted(card) for card in cards):
            for _ in range(2 * len(cards)):
                if wanted((drawn := self.draw(deck, cards))[0]):
                    return drawn
        return None

    def draw_line(self, table: str) -> tuple[str, int] | None:
        decks = [deck for deck in self._decks(table) if suits(deck.when, self.tags)]
        if not decks:
            return None
        deck = self._one_of(decks)
        return self.draw(deck.name, deck.cards)

    def draw_entry(self, table: str) -> tuple[Any, int] | None:
        """The next rumour or sponsor that suits the hour."""
        decks = [deck for deck in self._decks(table) if any(map(self.suits, deck.cards))]
        if not decks:
            return None
        deck = self._one_of(decks) if len(decks) > 1 else decks[0]
        if deck.origin == "drafted" and table == "sponsors":
            return self._with_a_fresh_pitch(deck.name, list(filter(self.suits, deck.cards)))
        return self.draw_if(deck.name, deck.cards, self.suits)

    def _decks(self, table: str) -> list[Deck]:
        uses = self.world.session_memory.turns
        for deck in self.setting.decks[table]:
            if deck.origin == "drafted":
                uses[deck.name], uses[size_key(deck)] = times_dealt(deck, uses), deck.size
        return self.setting.decks[table]

    def _with_a_fresh_pitch(self, deck: str, sponsors: Sequence[Sponsor]) -> tuple[Sponsor, int]:
        """Each keeps its own count, since some were drafted later than others."""
        uses = self.world.session_memory.turns
        rounds = [uses.get(f"pitches of {each.name}", 0) // len(each.pitches) for each in sponsors]
        fewest = min(rounds)
        fresh = [each for each, done in zip(sponsors, rounds, strict=True) if done == fewest]
        sponsor = fresh[self.count(deck) % len(fresh)]
        return sponsor, self.count(f"pitches of {sponsor.name}")

    def _one_of(self, decks: Sequence[Deck]) -> Deck:
        return self.dice.choices(decks, weights(decks, self.world.session_memory.turns))[0]

    def since(self, thing: str) -> int:
        return self.now - self.world.session_memory.last.get(thing, _LONG_AGO)

    def ration(self, thing: str, hours: float) -> bool:
        """Whether the thing has rested for that long. If so, it is now used."""
        if self.since(thing) < hours:
            return False
        self.world.session_memory.last[thing] = self.now
        return True

    def absent(self) -> set[str]:
        standings = self.world.world_state.standings
        return {name for name, standing in standings.items() if standing.fortune in ABSENT}

    def unavailable(self) -> set[str]:
        """Who is away or closed, or will be when a story ends."""
        changes = (change for story in self.world.story_state.active for change in story.changes)
        return self.absent() | {change.name for change in changes if change.fortune in ABSENT}

    def spoken_for(self) -> set[str]:
        """Who appears in something that is worded but not yet told."""
        world = self.world
        tellings = [
            *(act.telling for story in world.story_state.active for act in story.acts),
            *(telling for story in world.story_state.active for telling in story.later),
            *(telling for rumour in world.gossip_tracker.active for _, telling in rumour.stages),
            *(follow_up.telling for follow_up in world.world_state.follow_ups),
        ]
        if emergency := world.world_state.emergency:
            tellings += [emergency.warning, emergency.clear, *emergency.later]
        return {name for telling in tellings for name in telling.names}
