"""Does the background work, a little at a time. A failure is reported, and the show goes on."""

import asyncio
from collections.abc import Callable

from skywave._records.reply import ChatMessage
from skywave._records.show import Event
from skywave._shows.chores import Agenda, Chore
from skywave._shows.findings import Unusable
from skywave._shows.stage import Stage
from skywave._shows.transcript import humans_in
from skywave._support.seeded import salt_of
from skywave._writing.models.client import ModelUnavailable

CHORES_AT_ONCE = 2
TEMPERATURE = 0.2


class Crew:
    def __init__(self, stage: Stage, group: asyncio.TaskGroup, rounds_over: Callable[[], int]) -> None:
        """`rounds_over` tells in how many rounds every contestant has spoken."""
        self._stage = stage
        self._group = group
        self._rounds_over = rounds_over
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._flush = False
        self._dismissed = False

    def start_what_is_due(self) -> None:
        if self._dismissed or len(self._busy) == CHORES_AT_ONCE:
            return
        for chore in Agenda(self._stage.setup, self._stage.transcript).due(self._rounds_over(), self._flush):
            if chore.job not in self._busy and len(self._busy) < CHORES_AT_ONCE:
                self._busy[chore.job] = self._group.create_task(self._do(chore))

    async def catch_up(self, flush: bool) -> None:
        """`flush` also sums up the last few turns, for the next episode."""
        self._flush = flush
        self.start_what_is_due()
        while self._busy:
            await asyncio.wait(self._busy.values())

    def dismiss(self) -> None:
        self._dismissed = True
        for task in self._busy.values():
            task.cancel()

    async def _do(self, chore: Chore) -> None:
        stage = self._stage
        mark = Event(
            kind="chore", round=chore.round, audience=(), data={"job": chore.job, "through": chore.through}
        )
        async with stage.lanes.take(stage.rank + 1):
            try:
                found = await self._ask(chore)
            except (ModelUnavailable, Unusable) as error:
                label = stage.label(chore.job, chore.round)
                why = error.cause if isinstance(error, ModelUnavailable) else f"{label}: {error}."
                stage.reporter.warn(f"{why} The show goes on without it.")
                found, mark = [*chore.on_failure], mark.model_copy(update={"kind": "problem", "text": why})
            await stage.transcript.add(*found, mark)
        del self._busy[chore.job]
        self.start_what_is_due()

    async def _ask(self, chore: Chore) -> list[Event]:
        stage = self._stage
        # A model does not judge, or keep notes, in the name of a person who has taken its seat.
        people = humans_in(stage.setup, stage.transcript.events)
        seats = [seat for seat in chore.seats if seat in stage.cast.background and seat not in people]
        if not seats:
            return [*chore.on_failure]
        messages: list[ChatMessage] = [
            {"role": "system", "content": chore.rules},
            {"role": "user", "content": chore.material},
        ]
        reply = await stage.cast.background[seats[0]].ask(
            messages,
            label=stage.label(chore.job, chore.round),
            max_tokens=chore.max_tokens,
            temperature=TEMPERATURE,
            seed=salt_of(stage.setup.seed, chore.job, chore.through) >> 1,
            schema=chore.schema,
        )
        return chore.read(reply)
