"""A station's shows: start, run, steer and read them, from any thread or process."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from skywave._lore.knowledge import open_knowledge
from skywave._records.script import Line
from skywave._records.show import OVER, PUBLIC, SPOKEN, Command, Event, SeatInfo, ShowInfo
from skywave._shows.background import CALLS_AT_ONCE
from skywave._shows.checks import as_said_by_a_person
from skywave._shows.director import Director
from skywave._shows.seating import Routes, SeatModels, choose_seats, recast_seats, routes_of
from skywave._shows.setup import Setup, ShowRequest
from skywave._shows.stage import Stage
from skywave._shows.starting import cast_of, first_episode, names_from, new_setup
from skywave._shows.transcript import Transcript, awaited, humans_in, numbered, status_of
from skywave._station.presets import as_id, load_preset
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.shows import ShowStore, StoredShow
from skywave._support.lanes import Lanes
from skywave._support.locks import holding, is_held
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import run_to_end
from skywave._writing.models.meter import Meter
from skywave.errors import InputError, SkywaveError

CALLER = "A caller"


class DamagedShow(SkywaveError):
    """Its setup cannot be read."""


class Shows:
    def __init__(self, station: Station, journal: Journal) -> None:
        self.station = station
        self.store = ShowStore(journal)

    def create(self, request: ShowRequest, reporter: Reporter = SILENT) -> str:
        """Journals a new show, ready to run, and returns its id. It blocks while the lore is opened."""
        station = self.station
        preset, dj = load_preset(station, request.preset), station.dj(request.dj)
        seats = choose_seats(station, preset, request.models, request.api_base, request.humans)
        seed = secrets.randbelow(10**6) if request.seed is None else request.seed
        names = names_from(cast_of(station, dj, open_knowledge(station, dj, reporter)), seed, 0)
        setup = new_setup(station, dj, as_id(request.preset), preset, seats, seed, names)
        change = {
            "rounds": request.rounds or preset.rounds,
            "wait_seconds": request.wait_seconds,
            "topic": as_said_by_a_person(request.topic, setup) if request.topic else "",
        }
        return self.add(*first_episode(setup.model_copy(update=change), seed, 0))

    def add(self, setup: Setup, events: Sequence[Event]) -> str:
        show = f"{setup.preset_id}-{secrets.token_hex(4)}"
        airing = (setup.dj.id, setup.airs_at, setup.preset_id) if setup.airs_at else None
        self.store.add(show, setup.model_dump_json(), numbered(events, 0), airing).result()
        return show

    async def run(
        self,
        show: str,
        reporter: Reporter = SILENT,
        *,
        routes: Routes | None = None,
        meter: Meter | None = None,
        lanes: Lanes | None = None,
        rank: int = 0,
    ) -> None:
        """Records or resumes it. Cancelling is a clean stop. `routes` replace its seats' models."""
        setup = self.setup(show)
        with holding(self._lock(show), _already_running(show)):
            transcript = Transcript(self.store, show)
            if status_of(transcript.events) in OVER:
                return
            routes = routes_of(self.station, setup.seats) | (routes or {})
            models = SeatModels(
                self.station, routes, reporter, meter or Meter(), partial(self.store.add_call, show)
            )
            lanes = lanes or Lanes(min(self.station.settings.writer.jobs, 1 + CALLS_AT_ONCE))
            await Director(
                Stage(self.station, setup, transcript, models, lanes, rank, reporter), self.store
            ).run()

    def setup(self, show: str) -> Setup:
        """It holds every secret."""
        return _setup_of(self._stored(show))

    def all(self) -> list[ShowInfo]:
        """Newest first, without any that is damaged."""
        found = []
        for stored in self.store.all():
            with suppress(DamagedShow):
                found.append(self._info(stored))
        return found

    def info(self, show: str) -> ShowInfo:
        return self._info(self._stored(show))

    def events(self, show: str, after: int = 0, viewer: str = PUBLIC) -> list[Event]:
        events = self.store.events(show, after)
        return [event.as_seen_by(viewer) for event in events if event.visible_to(viewer)]

    def lines(self, show: str) -> list[Line]:
        """What a listener hears: never a whisper or a secret."""
        voices, announcer = self.setup(show).voices(), self.station.settings.announcer
        return [
            Line(
                speaker=event.speaker,
                text=f"{event.speaker} says: {event.text}"
                if event.kind == "line" and not event.seat
                else event.text,
                voice=voices[event.seat] if event.seat and event.kind != "dice" else announcer,
            )
            for event in self.events(show)
            if event.kind in SPOKEN
        ]

    def pause(self, show: str) -> None:
        self._command(show, Command(action="pause"))

    def unpause(self, show: str) -> None:
        self._command(show, Command(action="unpause"))

    def add_line(self, show: str, text: str, to: str | None = None, name: str = CALLER) -> None:
        """With `to`, it is whispered to that seat."""
        setup = self.setup(show)
        text, name = as_said_by_a_person(text, setup), as_said_by_a_person(name, setup)[:40]
        self._command(show, Command(action="line", text=text, name=name, to=to and setup.preset.seat(to).id))

    def answer(self, show: str, seat_id: str, text: str, step: int | None = None) -> None:
        """`step` names the turn that the words are for. If it has gone, they are a line for its audience."""
        # In this order, since a command that is obeyed meanwhile becomes an event.
        setup, commands, events = self.setup(show), self.store.commands(show), self.store.events(show)
        seat = setup.preset.seat(seat_id)
        calls = (event for event in events if event.kind == "waiting" and event.data["for"] == step)
        call = awaited(events) if step is None else next(calls, None)
        if call is None or call.seat != seat.id:
            raise InputError(f"It is not the turn of {seat.name}.", "Wait for it, or add a line instead.")
        text, step, to = as_said_by_a_person(text, setup), call.data["for"], call.data["to"]
        command = Command(action="answer", seat=seat.id, name=seat.name, text=text, step=step, to=to)
        is_said = any(e.id > call.id and (e.seat, e.text) == (seat.id, text) for e in events)
        if not is_said and all(command != queued for _, queued in commands):
            self._command(show, command)

    def recast(
        self, show: str, models: Sequence[str], api_base: str | None, humans: Sequence[str] = ()
    ) -> None:
        """Other models or another server, from now on. With no `models`, each seat keeps its own."""
        setup = self.setup(show)
        people = [*humans, *humans_in(setup, self.store.latest(show))]
        with holding(self._lock(show), _already_running(show)):
            seats = recast_seats(self.station, setup, models, api_base, people)
            self.store.set_setup(show, setup.model_copy(update={"seats": seats}).model_dump_json()).result()

    def set_budget(self, show: str, budget: float | None) -> None:
        with holding(self._lock(show), _already_running(show)):
            setup = self.setup(show).model_copy(update={"budget": budget})
            self.store.set_setup(show, setup.model_dump_json()).result()

    def take_seat(self, show: str, seat_id: str) -> None:
        self._command(show, Command(action="take", seat=self.setup(show).preset.seat(seat_id).id))

    def leave_seat(self, show: str, seat_id: str) -> None:
        setup = self.setup(show)
        seat = setup.preset.seat(seat_id)
        if not setup.seats[seat.id].model:
            raise InputError(f"No model can take over from {seat.name}.", "Play on, or end the show.")
        self._command(show, Command(action="leave", seat=seat.id))

    def end(self, show: str) -> None:
        self._command(show, Command(action="end"))
        if self.info(show).status == "stopped":
            run_to_end(self.run(show))

    def _command(self, show: str, command: Command) -> None:
        if not self.info(show).unfinished:
            raise InputError(f"The show {show} is over.", "Start a new one.")
        self.store.add_command(show, command).result()

    def _lock(self, show: str) -> Path:
        return self.station.data_folder / "locks" / "shows" / f"{as_id(show)}.lock"

    def _stored(self, show: str) -> StoredShow:
        if stored := self.store.get(show):
            return stored
        raise InputError(f'There is no show "{show}".', "List them with: skywave show --list")

    def _info(self, stored: StoredShow) -> ShowInfo:
        setup, latest = _setup_of(stored), self.store.latest(stored.id)
        status, people, call = status_of(latest), humans_in(setup, latest), awaited(latest)
        if status in ("running", "paused") and not is_held(self._lock(stored.id)):
            # It was killed, unless it has come to its end since the events were read.
            status = status_of(self.store.latest(stored.id))
            status = status if status in OVER else "stopped"
        return ShowInfo(
            id=stored.id,
            preset=setup.preset_id,
            title=setup.preset.title,
            topic=setup.topic,
            dj=setup.dj.id,
            seed=setup.seed,
            rounds=setup.rounds,
            round=max((event.round for event in latest), default=0),
            created=setup.created,
            status=status,
            unfinished=status not in OVER,
            airs_at=stored.airs_at,
            episode=setup.episode,
            waiting_for=call.seat if call else None,
            seats=tuple(
                SeatInfo(
                    **seat.model_dump(include={"name", "avatar", "role"}),
                    id=seat.id,
                    model=setup.seats[seat.id].model,
                    human=seat.id in people,
                )
                for seat in setup.preset.speakers
            ),
        )


def _already_running(show: str) -> SkywaveError:
    return SkywaveError(f"The show {show} is already running.", "Wait for it, or stop it first.")


def _setup_of(stored: StoredShow) -> Setup:
    try:
        return Setup.model_validate_json(stored.setup)
    except ValidationError:
        raise DamagedShow(
            f"The journal's record of the show {stored.id} is damaged.",
            "Start a new show, or put back a backup of the journal.",
        ) from None
