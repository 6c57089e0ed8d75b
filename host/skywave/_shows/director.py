"""Takes a show through its running order, and obeys people's commands on the way."""

import asyncio
import time
from contextlib import suppress

from skywave._records.show import OVER, Command, Event, Status
from skywave._shows import announcer
from skywave._shows.background import BackgroundWork
from skywave._shows.stage import Stage
from skywave._shows.steps import Step, running_order
from skywave._shows.transcript import humans_in, status_event, status_of
from skywave._shows.turns import Turns, passed, spoken
from skywave._station.presets import Seat
from skywave._store.shows import ShowStore
from skywave._support.tasks import first_error
from skywave.errors import SkywaveError

POLL_SECONDS = 0.1


class Director:
    def __init__(self, stage: Stage, store: ShowStore) -> None:
        self._stage = stage
        self._setup = stage.setup
        self._transcript = stage.transcript
        self._store = store
        self._steps = running_order(stage.setup)
        self._turns = Turns(stage)

    async def run(self) -> None:
        """However it ends, every task has settled by then."""
        try:
            await self._set_status("running")
            with first_error():
                async with asyncio.TaskGroup() as group:
                    background = BackgroundWork(self._stage, group, self._rounds_over)
                    status = await self._direct(background, group)
                    background.dismiss()
            await self._close(status)
        except BaseException:
            if status_of(self._transcript.events) not in OVER:
                with suppress(SkywaveError):  # The journal itself may be what failed.
                    await self._set_status("stopped")
            raise

    async def _direct(self, background: BackgroundWork, group: asyncio.TaskGroup) -> Status:
        while True:
            for number, command in self._commands():
                # This one stays in the journal, so that a kill before the close cannot undo it.
                if command.action == "end":
                    return "ended"
                await self._transcript.add(*self._outcome(command), obeyed=number)
            background.start_what_is_due()
            if status_of(self._transcript.events) == "paused":
                await asyncio.sleep(POLL_SECONDS)
                continue
            # A command interrupts the step, which then starts afresh and knows what was said meanwhile.
            position = self._transcript.position
            step = group.create_task(self._perform(self._steps[position], position, background))
            while not (step.done() or self._commands()):
                await asyncio.wait([step], timeout=POLL_SECONDS)
            step.cancel()
            await asyncio.wait([step])
            if not step.cancelled():
                step.result()
                if self._steps[position].kind == "close":
                    return "finished"

    def _commands(self) -> list[tuple[int, Command]]:
        return self._store.commands(self._transcript.show)

    async def _perform(self, step: Step, number: int, background: BackgroundWork) -> None:
        setup, transcript, seat = self._setup, self._transcript, step.seat
        if step.kind == "open":
            await transcript.add(announcer.announcement(announcer.opening(setup), step.round, number))
        elif seat is None:
            await background.catch_up(flush=setup.to_be_continued)
        elif step.kind == "dice":
            await transcript.add(announcer.dice(setup, seat, step.round, number))
        elif step.kind == "totals":
            await background.catch_up(flush=False)
            sheet = announcer.score_sheet(setup, transcript)
            await transcript.add(announcer.announcement(sheet, step.round, number))
        else:
            winner = await self._winner(step, background) if step.is_verdict else None
            task = " ".join([*self._handed_over(step), step.task])
            task += f" The scores make {winner.name} the winner. Say so." if winner else ""
            if seat.id in humans_in(setup, transcript.events):
                await self._wait_for_a_person(step, number, task)
            else:
                await self._turns.take(step, number, task, winner)

    async def _winner(self, step: Step, background: BackgroundWork) -> Seat | None:
        """A resume may have found scores that were missing when the totals were read out."""
        await background.catch_up(flush=False)
        sheet = announcer.score_sheet(self._setup, self._transcript)
        if all(event.text != sheet for event in self._transcript.of("announcement")):
            await self._transcript.add(announcer.announcement(sheet, step.round))
        return announcer.leader(self._setup, self._transcript)

    def _handed_over(self, step: Step) -> list[str]:
        """The round's dice, for the game master."""
        if step.kind != "turn" or not step.seat or step.seat.role != "master":
            return []
        return [event.text for event in self._transcript.of("dice") if event.round == step.round]

    async def _wait_for_a_person(self, step: Step, number: int, task: str) -> None:
        assert step.seat
        seconds, name = self._setup.wait_seconds, step.seat.name
        waiting = Event(
            kind="waiting",
            round=step.round,
            seat=step.seat.id,
            speaker=name,
            text=f"Waiting for {name}.",
            data={"until": time.time() + seconds, "task": task, "for": number, "to": step.to and step.to.id},
        )
        await self._transcript.add(waiting)
        await asyncio.sleep(seconds)
        await self._transcript.add(passed(step, number, "lets the turn go by"))

    def _outcome(self, command: Command) -> list[Event]:
        setup, position = self._setup, self._transcript.position
        step = self._steps[position]
        if command.action in ("pause", "unpause"):
            return [status_event("paused" if command.action == "pause" else "running", step.round)]
        if command.action in ("take", "leave"):
            name, human = setup.preset.seat(str(command.seat)).name, command.action == "take"
            text = f"A person {'takes' if human else 'leaves'} the seat of {name}."
            data = {"human": human}
            return [
                Event(kind="seat", round=step.round, seat=command.seat, speaker=name, text=text, data=data)
            ]
        if command.action == "answer" and command.step == position:
            return spoken(self._stage, step, position, command.text, writer="human")
        # An answer that came a moment too late is kept too, as a line.
        line = Event(
            kind="line",
            round=step.round,
            seat=command.seat,
            speaker=command.name,
            text=command.text,
            audience=setup.circle(command.to, command.seat or command.to) if command.to else None,
            data={"to": command.to} if command.to else {},
        )
        return [line]

    def _rounds_over(self) -> int:
        """All but the rounds in which a contestant has yet to speak."""
        for step in self._steps[self._transcript.position :]:
            if step.kind == "turn" and step.seat and step.seat.role == "speaker":
                return step.round - 1
        return self._setup.rounds

    async def _set_status(self, status: Status) -> None:
        await self._transcript.add(status_event(status, self._steps[self._transcript.position].round))

    async def _close(self, status: Status) -> None:
        number, text = self._transcript.round, announcer.closing(self._setup, self._transcript)
        farewell = announcer.announcement(text, number, len(self._steps) - 1)
        await self._transcript.add(farewell, status_event(status, number))
