"""A show in the terminal: finds or starts it, and prints it as it happens."""

import asyncio
import sys
from contextlib import suppress

from skywave._cli.console import ConsoleReporter, print_json_line
from skywave._cli.show_keyboard import Keyboard
from skywave._records.show import EVERYTHING, PUBLIC, SPOKEN, Event
from skywave._shows.director import POLL_SECONDS
from skywave._shows.exports import who_speaks
from skywave._shows.setup import ShowRequest
from skywave._shows.shows import Shows
from skywave._station.presets import as_id, load_preset
from skywave._support.bill import BudgetSpent
from skywave._support.tasks import run_to_end
from skywave._writing.models.meter import Meter
from skywave.errors import InputError, SkywaveError

ASIDES = ("secret", "score", "word", "pass", "seat")


class Session:
    def __init__(
        self, shows: Shows, request: ShowRequest, resume: bool, view: str | None, json_lines: bool
    ) -> None:
        self._shows = shows
        self._request = request
        self._json_lines = json_lines
        self._reporter = ConsoleReporter()
        self._printed = 0
        known = self._find(resume)
        preset = shows.setup(known).preset if known else load_preset(shows.station, request.preset)
        self.viewer = (
            EVERYTHING if view and view.lower() == "all" else preset.seat(view).id if view else PUBLIC
        )
        self.show = known or shows.create(request, self._reporter)
        self._is_new = known is None
        self._info = shows.info(self.show)
        self._people = {seat.id for seat in self._info.seats if seat.human}
        self.is_live = self._info.unfinished and (resume or self._is_new)

    def play(self, budget: float | None) -> None:
        """A show that is not live is only read out."""
        self._print_new()
        if not self.is_live:
            return
        info, meter = self._info, Meter(budget)
        how_to_resume = f"Every turn is saved. To go on: skywave show {self.show} --resume"
        doing = f"Recording {self.show} (seed {info.seed})" if self._is_new else f"Resuming {self.show}"
        self._reporter.note(f"{doing}: {info.title}, round {max(info.round, 1)} of {info.rounds}")
        if not self._is_new:
            self._recast()
        self._shows.set_budget(self.show, budget)
        Keyboard(self._shows, self.show, self._reporter).start()
        try:
            run_to_end(self._follow(meter))
        except KeyboardInterrupt:
            print(f"\nStopped. {how_to_resume}", file=sys.stderr)
            raise
        except BudgetSpent as spent:
            self._reporter.note(f"{spent.cause} {how_to_resume}")
        except SkywaveError as error:
            raise type(error)(error.cause, f"{error.fix} {how_to_resume}".strip()) from error
        else:
            cost = "" if meter.unpriced else f", ${meter.cost:.4f}"
            self._reporter.note(
                f"{meter.calls} model calls{cost}. To hear it: skywave show {self.show} --export show.mp3"
            )

    def _find(self, resume: bool) -> str | None:
        """None stands for a new show."""
        name = self._request.preset
        if self._shows.store.get(name):
            return name
        if not resume:
            return None
        mine = [i for i in self._shows.all() if not i.airs_at and as_id(name) in ("", i.preset)]
        # With none unfinished the newest is read out, so resuming once too often costs nothing.
        if found := [info for info in mine if info.unfinished] or mine:
            return found[0].id
        if not name:
            raise InputError("There is no show to resume.", "Start one, such as: skywave show debate")
        return None

    def _recast(self) -> None:
        """A resume may name other models, another server and other seats for people."""
        shows, request, setup = self._shows, self._request, self._shows.setup(self.show)
        for name in request.humans:
            if setup.preset.seat(name).id not in self._people:
                shows.take_seat(self.show, name)
        if request.models or request.api_base:
            shows.recast(self.show, request.models, request.api_base, request.humans)

    async def _follow(self, meter: Meter) -> None:
        async def keep_printing() -> None:
            while True:
                self._print_new(is_live=True)
                await asyncio.sleep(POLL_SECONDS)

        printing = asyncio.create_task(keep_printing())
        try:
            await self._shows.run(self.show, self._reporter, meter=meter)
        finally:
            printing.cancel()
            with suppress(asyncio.CancelledError):
                await printing
            self._print_new()

    def _print_new(self, is_live: bool = False) -> None:
        for event in self._shows.events(self.show, self._printed, EVERYTHING):
            self._printed = event.id
            if is_live and event.kind == "seat":
                self._people = {seat.id for seat in self._shows.info(self.show).seats if seat.human}
            if is_live and event.kind == "waiting":
                self._reporter.note(f"Your turn, {event.speaker}. {event.data['task']}")
            elif is_live and event.data.get("status") == "paused":
                self._reporter.note("Paused. Type /resume to go on.")
            elif event.kind in (*SPOKEN, *ASIDES) and any(
                map(event.visible_to, {self.viewer, *self._people})
            ):
                self._print(event)
        sys.stdout.flush()

    def _print(self, event: Event) -> None:
        if self._json_lines:
            print_json_line(
                {**event.data, **event.model_dump(include={"id", "kind", "round", "speaker", "text"})}
            )
        elif event.kind == "secret":
            print(f"  (The secret of {event.speaker}: {event.text})")
        elif event.kind in (*ASIDES, "dice"):
            print(f"  ({event.text})")
        else:
            print(f"\n{who_speaks(self._info, event)}: {event.text}")
