"""From a brief to an accepted script: up to three model attempts, then the house writer."""

import math
from collections.abc import Awaitable, Callable, Sequence

from skywave._language.turns import words_of
from skywave._records.brief import Brief, Speaker
from skywave._records.kinds import KINDS
from skywave._records.reply import Reply
from skywave._records.script import HOUSE, Rejection, Script
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.seeded import salt_of
from skywave._writing.checks.history import REPEAT, History
from skywave._writing.checks.repair import MAX_WORDS, repair
from skywave._writing.checks.rules import Checks, Problem, advice_read_out
from skywave._writing.exchanges import one_sided, repaired_exchange
from skywave._writing.house import HouseWriter
from skywave._writing.models.client import ModelClient

ATTEMPTS = 3
SCRIPT_TOKENS = 200
# With free latitude: models overrun, and a long script is no fault.
OVERRUN = 1.3
TOKENS_PER_WORD = 2
HOUSE_WORDINGS = 4
BLOCKED = Problem("content filter", "The provider blocked the prompt or its answer.")
ALL_THOUGHT = Problem("all tokens spent thinking", "Answer at once, with little thought.")

GetDraft = Callable[[int, Sequence[str]], Awaitable[Reply]]
"""Gets the reply for an attempt (from 1), given what was wrong with the earlier ones."""
WaitForEarlier = Callable[[], Awaitable[object]]
"""Returns once every earlier segment is in the history."""


def why_unanswered(reply: Reply) -> list[Problem]:
    return [BLOCKED] if reply.blocked else [ALL_THOUGHT] if reply.is_all_thought else []


class Writer:
    def __init__(self, station: Station, dj: Dj, checks: Checks, history: History) -> None:
        self._station = station
        self._dj = dj
        self._checks = checks
        self._history = history
        self._prompts = checks.prompts
        self._is_free = station.settings.writer.latitude == "free"
        self._house = HouseWriter(station, dj)
        self._guests: dict[Speaker, Writer] = {}

    def _for(self, brief: Brief) -> "Writer":
        """Whoever has a shift is prompted, checked and framed as themselves. The history is shared."""
        if brief.presenter is None:
            return self
        if brief.presenter not in self._guests:
            guest = self._station.sitting_in(self._dj, brief.presenter)
            self._guests[brief.presenter] = Writer(
                self._station, guest, self._checks.of(guest), self._history
            )
        return self._guests[brief.presenter]

    def label(self, brief: Brief) -> str:
        return f"{brief.dj} {self._station.local_time(brief.at):%Y-%m-%d %H:%M} {brief.kind}"

    async def ask(self, client: ModelClient, brief: Brief, advice: Sequence[str], seed: object) -> Reply:
        return await client.ask(
            self._for(brief)._prompts.messages(brief, advice),
            label=self.label(brief),
            max_tokens=TOKENS_PER_WORD * self._most_words(brief) if self._is_free else SCRIPT_TOKENS,
            seed=salt_of(f"{brief.dj} {brief.at} {seed}") >> 1,
        )

    def repaired(self, reply: Reply, brief: Brief) -> str:
        if brief.speakers:
            return repaired_exchange(reply, brief, self._most_words(brief))
        said_by = [self._for(brief)._dj.name]
        return repair(reply.text, said_by, reply.cut_off, self._most_words(brief), is_free=self._is_free)

    def _most_words(self, brief: Brief) -> int:
        return max(MAX_WORDS, round(OVERRUN * KINDS[brief.kind].words[1])) if self._is_free else MAX_WORDS

    async def by_model(self, brief: Brief, draft: GetDraft, earlier_done: WaitForEarlier) -> Script:
        rejections: list[Rejection] = []
        advice: dict[str, None] = {}
        for attempt in range(1, ATTEMPTS + 1):
            reply = await draft(attempt, list(advice))
            text = self.repaired(reply, brief)
            words = words_of(text, brief.names)
            problems = why_unanswered(reply) or self._for(brief)._checks.problems(words, brief)
            problems = problems or advice_read_out(words, advice) or one_sided(text, brief)
            # A repeat of what is already accepted stays one, so its retry need not wait for those before it.
            if not problems and self._history.staleness(text, brief) < 1:
                await earlier_done()
                if self._history.staleness(text, brief) < 1:
                    return Script(
                        text=text, writer=reply.model, attempts=attempt, rejections=tuple(rejections)
                    )
            problems = problems or [REPEAT]
            rejections.append(
                Rejection(text=text or reply.text, reasons=tuple(each.in_full for each in problems))
            )
            advice.update(dict.fromkeys(problem.advice for problem in problems))
            if reply.blocked:
                break
        await earlier_done()
        text = self.by_house(brief).text
        return Script(text=text, writer=HOUSE, attempts=len(rejections), rejections=tuple(rejections))

    def by_house(self, brief: Brief, first_wording: int = 0) -> Script:
        """The freshest of a few wordings; more are tried only while each has aired word for word."""
        wordings: dict[str, float] = {}
        for number in range(10 * HOUSE_WORDINGS):
            text = self._for(brief)._house.word(brief, first_wording + number)
            if not self._checks.house_problems(text, brief):
                wordings[text] = self._history.staleness(text, brief)
            freshest = min(wordings.values(), default=math.inf)
            if freshest == 0 or (number + 1 >= HOUSE_WORDINGS and freshest < math.inf):
                break
        name = self._for(brief)._dj.name
        ident = f"This is {name}, and you are listening to {self._station.name_on_air(self._dj)}."
        return Script(text=min(wordings, key=wordings.__getitem__, default=ident), writer=HOUSE)
