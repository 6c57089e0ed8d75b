"""Background work: summaries, the bible, the dictionary and scores. If it fails, the show goes on.

A call's prompt holds only what its audience may know, and goes only to the model of a seat in that audience.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from skywave._records.reply import ChatMessage, Reply
from skywave._records.show import PUBLIC, Audience, Event
from skywave._shows import findings
from skywave._shows.findings import Unusable
from skywave._shows.prompts import SUMMARY_SHARE, as_dialogue, ending_of
from skywave._shows.setup import Setup
from skywave._shows.stage import Stage
from skywave._shows.transcript import Transcript, humans_in
from skywave._support.seeded import salt_of
from skywave._writing.models.client import CHARACTERS_PER_TOKEN, ModelUnavailable
from skywave._writing.prompts import as_data

TURNS_AT_A_TIME = 6
JSON_TOKENS = 160
CALLS_AT_ONCE = 2
TEMPERATURE = 0.2


@dataclass(frozen=True)
class BackgroundCall:
    job: str
    """The series that it belongs to. One call of a series runs at a time."""
    through: int
    """How far it takes the series: an event's id, or for scores a round."""
    round: int
    seats: Sequence[str]
    """Whose models may be asked, best first."""
    rules: str
    material: str
    read: Callable[[Reply], list[Event]]
    schema: dict[str, Any] | None = None
    max_tokens: int = JSON_TOKENS
    on_failure: Sequence[Event] = ()


class DueCalls:
    """Reads what is due from the transcript, so a resume takes up what a kill cut short."""

    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self._setup = setup
        self._transcript = transcript
        # What failed in an earlier sitting is tried again: the server may be back, or the model mended.
        sitting = max((e.id for e in transcript.of("status") if e.data["status"] == "running"), default=0)
        marks = [e for e in transcript.of("chore", "problem") if e.kind == "chore" or e.id > sitting]
        self._tried = {e.data["job"]: e.data["through"] for e in marks}
        self._rounds_tried = {e.data["through"] for e in marks if e.data["job"] == "scores"}
        self._talk = transcript.of("turn", "line", "whisper")

    def due(self, rounds_over: int, flush: bool) -> Iterator[BackgroundCall]:
        """The next call of each series. With `flush`, however few turns are new."""
        least = 1 if flush else TURNS_AT_A_TIME
        yield from self._scores(rounds_over)
        yield from self._dictionary()
        yield from self._summary(None, least)
        yield from self._bible(None, least)
        for seat in self._setup.preset.speakers:
            yield from self._summary(seat.id, 1)
        for audience in dict.fromkeys(event.audience for event in self._talk if event.audience):
            yield from self._bible(audience, 1)

    def _untried(self, job: str, talk: Sequence[Event]) -> list[Event]:
        return [event for event in talk if event.id > self._tried.get(job, 0)]

    def _dialogue(self, events: Sequence[Event]) -> str:
        return ending_of(as_dialogue(self._setup, events), self._setup.preset.context)

    def _summary(self, seat_id: str | None, least: int) -> Iterator[BackgroundCall]:
        job = f"summary for {seat_id}" if seat_id else "summary"
        talk = [e for e in self._talk if (seat_id in (e.audience or ()) if seat_id else e.audience is None)]
        if len(self._untried(job, talk)) < least:
            return
        before = self._transcript.summary(seat_id)
        # After a failure this reaches back to the last summary that was made.
        new = [event for event in talk if event.id > (before.data.get("through", 0) if before else 0)]
        earlier = f"Summary so far: {as_data(before.text)}\n\n" if before else ""
        budget = self._setup.preset.context * SUMMARY_SHARE
        yield BackgroundCall(
            job,
            new[-1].id,
            new[-1].round,
            [seat_id] if seat_id else list(self._setup.seats),
            findings.SUMMARY_RULES,
            f"{earlier}New turns:\n{self._dialogue(new)}\n\n{findings.SUMMARY_TASK}",
            partial(findings.summary, self._setup, seat_id, new[-1], budget),
            max_tokens=round(budget / CHARACTERS_PER_TOKEN),
        )

    def _bible(self, audience: Audience, least: int) -> Iterator[BackgroundCall]:
        job = f"bible for {', '.join(audience)}" if audience else "bible"
        new = self._untried(job, [event for event in self._talk if event.audience == audience])
        if len(new) >= least:
            yield BackgroundCall(
                job,
                new[-1].id,
                new[-1].round,
                audience or list(self._setup.seats),
                findings.BIBLE_RULES,
                self._dialogue(new),
                partial(findings.bible, self._setup, new),
                findings.BIBLE_SCHEMA,
            )

    def _dictionary(self) -> Iterator[BackgroundCall]:
        """For the turns that did not define a word in so many words."""
        if not self._setup.preset.dictionary:
            return
        talk = [e for e in self._talk if e.kind == "turn" and not findings.definitions(e.text)]
        for turn in self._untried("dictionary", talk)[:1]:
            yield BackgroundCall(
                "dictionary",
                turn.id,
                turn.round,
                [str(turn.seat), *self._setup.seats],
                findings.DICTIONARY_RULES,
                as_data(turn.text),
                partial(findings.words_found, self._setup, self._transcript, turn),
                findings.DICTIONARY_SCHEMA,
            )

    def _scores(self, rounds_over: int) -> Iterator[BackgroundCall]:
        number = next((n for n in range(1, rounds_over + 1) if n not in self._rounds_tried), None)
        if number is None:
            return
        contestants = {seat.id: seat for seat in self._setup.preset.with_role("speaker")}
        turns = [
            event
            for event in self._transcript.of("turn", viewer=PUBLIC)
            if event.round == number and event.seat in contestants
        ]
        # Someone who passed has nothing to be scored on.
        heard = [seat for seat_id, seat in contestants.items() if any(e.seat == seat_id for e in turns)]
        for judge in self._setup.preset.with_role("judge"):
            yield BackgroundCall(
                "scores",
                number,
                number,
                [judge.id] if heard else [],
                findings.score_rules(heard),
                f"Motion: {as_data(self._setup.topic)}\n{self._dialogue(turns)}",
                partial(findings.scores, judge, heard, number),
                findings.score_schema(heard),
                on_failure=[findings.no_scores(judge, number)],
            )


class BackgroundWork:
    def __init__(self, stage: Stage, group: asyncio.TaskGroup, rounds_over: Callable[[], int]) -> None:
        """`rounds_over` tells in how many rounds every contestant has spoken."""
        self._stage = stage
        self._group = group
        self._rounds_over = rounds_over
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._flush = False
        self._dismissed = False

    def start_what_is_due(self) -> None:
        if self._dismissed or len(self._busy) == CALLS_AT_ONCE:
            return
        for call in DueCalls(self._stage.setup, self._stage.transcript).due(self._rounds_over(), self._flush):
            if call.job not in self._busy and len(self._busy) < CALLS_AT_ONCE:
                self._busy[call.job] = self._group.create_task(self._do(call))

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

    async def _do(self, call: BackgroundCall) -> None:
        stage = self._stage
        mark = Event(
            kind="chore", round=call.round, audience=(), data={"job": call.job, "through": call.through}
        )
        async with stage.lanes.take(stage.rank + 1):
            try:
                found = await self._ask(call)
            except (ModelUnavailable, Unusable) as error:
                label = stage.label(call.job, call.round)
                why = error.cause if isinstance(error, ModelUnavailable) else f"{label}: {error}."
                stage.reporter.warn(f"{why} The show goes on without it.")
                found, mark = [*call.on_failure], mark.model_copy(update={"kind": "problem", "text": why})
            await stage.transcript.add(*found, mark)
        del self._busy[call.job]
        self.start_what_is_due()

    async def _ask(self, call: BackgroundCall) -> list[Event]:
        stage = self._stage
        # A model does not judge, or keep notes, in the name of a person who has taken its seat.
        people = humans_in(stage.setup, stage.transcript.events)
        seats = [
            seat_id for seat_id in call.seats if seat_id in stage.models.background and seat_id not in people
        ]
        if not seats:
            return [*call.on_failure]
        messages: list[ChatMessage] = [
            {"role": "system", "content": call.rules},
            {"role": "user", "content": call.material},
        ]
        reply = await stage.models.background[seats[0]].ask(
            messages,
            label=stage.label(call.job, call.round),
            max_tokens=call.max_tokens,
            temperature=TEMPERATURE,
            seed=salt_of(stage.setup.seed, call.job, call.through) >> 1,
            schema=call.schema,
        )
        return call.read(reply)
