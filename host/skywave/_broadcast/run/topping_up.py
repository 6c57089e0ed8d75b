"""Drafting more before a run plans its hours, so that no drafted table comes round again."""

from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._records.run import Run
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._support.progress import Reporter
from skywave._world.decks import decks_of, times_dealt
from skywave._world.state import World
from skywave._writing.models.client import ModelClient
from skywave._writing.room.minutes import Order
from skywave._writing.room.room import (
    NothingPasses,
    Room,
    RoomIsBusy,
    Workload,
    drafted,
    has_drafted,
    room_client,
    sole_room,
)
from skywave._writing.room.tables import TABLES, Table

# The tables' figures are for three free breaks an hour, and some of what is drafted will be refused.
_USUAL_BREAKS = 3
_MARGIN = 1.2


async def top_up(
    station: Station,
    dj: Dj,
    run: Run,
    ledger: Ledger,
    client: ModelClient,
    jobs: int | None,
    reporter: Reporter,
) -> None:
    if not has_drafted(station):
        return
    try:
        with sole_room(station, dj.id):
            room = Room(station, dj, reporter)
            if not (order := _order(room, run, ledger, ledger.last_planned_hour())):
                return
            if (earlier := room.minutes.order("top-up")) and earlier != order:
                room.file_what_is_paid_for(earlier)
            if order.assignments:
                reporter.note("The drafted material would run out in this run, so more is drafted first.")
            try:
                patient = room_client(station, client.routes[0], reporter, client.meter)
                await room.work("top-up", order, patient, jobs)
            except NothingPasses as nothing:
                reporter.warn(f"{nothing.cause} The run goes on with what is there.")
                room.minutes.keep("top-up", order.model_copy(update={"is_done": True}))
    except RoomIsBusy as busy:
        reporter.warn(f"{busy.cause} The run goes on with what is there.")


def top_up_workload(
    station: Station, dj: Dj, run: Run, ledger: Ledger, afresh: bool, reporter: Reporter
) -> Workload:
    if not has_drafted(station):
        return Workload()
    room = Room(station, dj, reporter)
    last = max(ledger.planned_hours(end=run.start), default=None) if afresh else ledger.last_planned_hour()
    order = _order(room, run, ledger, last)
    return room.workload(order) if order else Workload()


def _order(room: Room, run: Run, ledger: Ledger, last_planned: int | None) -> Order | None:
    """A run is topped up once, before its first hour, so that a kill cannot change what its hours draw on."""
    earlier = room.minutes.order("top-up")
    if earlier and earlier.run_end >= run.end:
        return None if earlier.is_done else earlier
    days = (run.end - max(run.start, (last_planned or 0) + HOUR_SECONDS)) / DAY_SECONDS
    if days <= 0:
        return None
    world = ledger.world(last_planned) if last_planned else World()
    pace = max(run.segments_per_hour - 1, 0) / _USUAL_BREAKS
    wanted = {}
    # A table with nothing drafted, or whose drafts were all deleted, is one that the owner does not want.
    for table in (table for table in TABLES.values() if not table.most and drafted(room.material, table)):
        # Stories and rumours keep their own pace.
        share = min(pace, 1) if table.timeline or table.name == "rumours" else pace
        wanted[table.name] = max(0, table.per_day * days * share * _MARGIN - _unheard(room, table, world))
    return Order(assignments=room.assignments(wanted), run_end=run.end)


def _unheard(room: Room, table: Table, world: World) -> float:
    if table.timeline:
        plots = (plot for plot in room.material.plots if plot.sources and plot.timeline == table.timeline)
        return sum(plot.id not in world.story_state.shapes_told for plot in plots)
    decks = (deck for deck in decks_of(room.material, table.name, lambda _: True) if deck.origin == "drafted")
    unheard = sum(max(0, deck.size - times_dealt(deck, world.session_memory.turns)) for deck in decks)
    return unheard / (table.parts["pitches"].many if table.name == "sponsors" else 1)
