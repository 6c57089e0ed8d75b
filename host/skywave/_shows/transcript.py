"""A show's events so far. Everything that a show knows is read from them, so a resume knows the same."""

import time
from collections.abc import Sequence

from skywave._records.show import EVERYTHING, Event, EventKind, Status
from skywave._shows.setup import Setup
from skywave._store.shows import ShowStore


class Transcript:
    """Only the holder of the show's lock adds to it."""

    def __init__(self, store: ShowStore, show: str) -> None:
        self.show = show
        self.events = store.events(show)
        self._store = store

    async def add(self, *events: Event, obeyed: int | None = None) -> None:
        """They are committed together, even if the caller is cancelled."""
        stamped = numbered(events, len(self.events))
        commit = self._store.add_events(self.show, stamped, obeyed)
        self.events += stamped
        await commit

    def of(self, *kinds: EventKind, viewer: str = EVERYTHING) -> list[Event]:
        return [event for event in self.events if event.kind in kinds and event.visible_to(viewer)]

    @property
    def position(self) -> int:
        """The first step that is not done."""
        return next((event.step + 1 for event in reversed(self.events) if event.step is not None), 0)

    @property
    def round(self) -> int:
        return max((event.round for event in self.events), default=0)

    def dictionary(self) -> dict[str, str]:
        return {event.data["word"]: event.data["meaning"] for event in self.of("word")}

    def summary(self, seat_id: str | None) -> Event | None:
        """Of what is public, or with `seat`, of the whispers that it heard."""
        return next((event for event in reversed(self.of("summary")) if event.seat == seat_id), None)


def numbered(events: Sequence[Event], after: int) -> list[Event]:
    return [
        event.model_copy(update={"id": number, "at": time.time()})
        for number, event in enumerate(events, after + 1)
    ]


def status_event(status: Status, round_number: int) -> Event:
    return Event(kind="status", round=round_number, text=f"The show is {status}.", data={"status": status})


def status_of(events: Sequence[Event]) -> Status:
    statuses: list[Status] = [event.data["status"] for event in events if event.kind == "status"]
    return statuses[-1] if statuses else "stopped"


def humans_in(setup: Setup, events: Sequence[Event]) -> set[str]:
    is_human = {seat_id: occupant.human for seat_id, occupant in setup.seats.items()}
    is_human |= {str(event.seat): event.data["human"] for event in events if event.kind == "seat"}
    return {seat_id for seat_id, human in is_human.items() if human}


def awaited(events: Sequence[Event]) -> Event | None:
    """The call for a person's line that has had no answer yet."""
    for event in reversed(events):
        if event.kind == "waiting":
            left = any(e.kind == "seat" and e.seat == event.seat and e.id > event.id for e in events)
            return None if left else event
        if event.step is not None:
            break
    return None
