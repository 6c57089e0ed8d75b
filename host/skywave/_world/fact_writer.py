"""Turning material into facts: casting its placeholders and choosing among its wordings."""

import re
from collections.abc import Collection
from typing import Self

from skywave._language.grammar import Placeholder, expand
from skywave._language.sentences import capitalised, full_stop
from skywave._packs.plots import ROLES, role_of
from skywave._world.cast import Member
from skywave._world.hour import Hour
from skywave._world.state import Telling

TRIES = 6
_KEY = re.compile(r"\*([^*]+)\*")
_JOB_CHANCE = 0.25


class FactWriter:
    """Words one item, in which each placeholder keeps its meaning."""

    def __init__(self, hour: Hour, /, **values: str) -> None:
        self.hour = hour
        self.members: dict[str, Member] = {}
        setting = hour.setting
        self._values = {
            "region": setting.spoken(setting.weather.region.name),
            "station": setting.station.name_on_air(setting.dj),
            "season": hour.season,
            **{name: value.replace("*", "") for name, value in values.items()},
        }
        self._prefer_lore = False
        self._named: list[str] = []

    @classmethod
    def starring_the_lore(cls, hour: Hour) -> Self:
        """Casts townspeople and the pack's names only when the lore has nobody free."""
        writer = cls(hour)
        writer._prefer_lore = True
        return writer

    @classmethod
    def apart_from(cls, hour: Hour, names: Collection[str], /, **values: str) -> Self:
        writer = cls(hour, **values)
        writer.members = {name: Member(name, name) for name in names}
        return writer

    def tell(self, text: str, use: int) -> Telling:
        self._named = []
        worded = full_stop(capitalised(expand(text, use, self._fill)))
        for region in self.hour.setting.material.world.regions:
            worded = region.with_preposition(worded)
        key = _KEY.search(worded)
        return Telling(text=worded.replace("*", ""), key=key[1] if key else "", names=tuple(self._named))

    def name(self, text: str, use: int) -> str:
        """A title or a topic, as it is said in mid-sentence."""
        self._named = []
        return expand(
            text, use, lambda placeholder: self._fill(Placeholder(placeholder.name, False))
        ).replace("*", "")

    def say(self, phrase: str) -> Telling:
        """The next wording of one of the simulation's own reports; empty if the DJ may say none."""
        wordings = self.hour.setting.phrases.get(phrase, ())
        for _ in range(TRIES if wordings else 0):
            telling = self.tell(*self.hour.draw(phrase, wordings))
            if self.hour.allows(telling.text):
                return telling
        return Telling(text="")

    def name_by(self, phrase: str) -> str:
        """The next wording of a phrase that is said in mid-sentence."""
        wordings = self.hour.setting.phrases.get(phrase)
        return self.name(*self.hour.draw(phrase, wordings)) if wordings else ""

    def cast(self, placeholder: str, avoid: Collection[str] = ()) -> Member:
        if placeholder not in self.members:
            self.members[placeholder] = self._audition(role_of(placeholder), avoid)
        return self.members[placeholder]

    def _audition(self, role: str, avoid: Collection[str]) -> Member:
        hour, cast = self.hour, self.hour.setting.cast
        barred = hour.unavailable() | {member.name for member in self.members.values()}
        shorts = {member.short for member in self.members.values()}
        # Someone in the thick of a day's story is not also seen about town.
        leads = {
            name
            for story in hour.world.story_state.active
            if story.timeline == "daily"
            for name in story.cast[:2]
        }
        troupes = [(f"lore {role}", cast.from_lore[role])] if self._prefer_lore else []
        troupes += [(role, cast.roles[role]), (f"spare {role}", cast.understudies[role])]
        for unwanted in (barred | leads | set(avoid), barred):
            free = set(cast.by_name) - unwanted

            def is_free(member: Member, free: set[str] = free) -> bool:
                return member.name in free and member.short not in shorts

            for deck, members in troupes:
                if drawn := hour.draw_if(deck, members, is_free):
                    return drawn[0]
        name = self.name_by(f"stand_in.{role}") or next((each.name for each in cast.roles[role]), role)
        return Member(name, name)

    def _fill(self, placeholder: Placeholder) -> str:
        name, role = placeholder.name, role_of(placeholder.name)
        if name in self._values:
            return self._values[name]
        phrases, words = self.hour.setting.phrases, self.hour.setting.material.world.words
        deck = name if name in words else role
        if role in ROLES and deck not in words:
            return self._mention(self.cast(name), placeholder)
        if name in phrases:
            return expand(*self.hour.draw(name, phrases[name]), self._fill)
        if deck not in words:
            return self._values[role]
        for _ in range(TRIES):
            word = expand(*self.hour.draw(deck, words[deck]), self._fill)
            if word not in self._values.values() and self.hour.allows(word):
                break
        self._values[name] = word
        return word

    def _mention(self, member: Member, placeholder: Placeholder) -> str:
        if member.name in self._named:
            return member.short
        self._named.append(member.name)
        if (
            member.job
            and placeholder.before_word
            and len(self._named) == 1
            and self.hour.dice.random() < _JOB_CHANCE
        ):
            return f"{member.name}, {member.job},"
        return member.name


def tell_line(hour: Hour, table: str) -> Telling | None:
    """The next of the news items, notices, dedications or scenes that suit the hour."""
    for _ in range(TRIES):
        if drawn := hour.draw_line(table):
            telling = FactWriter(hour).tell(*drawn)
            if hour.allows_today(telling.text):
                return telling
    return None
