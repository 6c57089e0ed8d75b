"""`world draft`: settles what is to be drafted, and sees it through."""

from dataclasses import dataclass, field

from skywave._language.numbers import counted
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.bill import BudgetSpent
from skywave._support.progress import SILENT, Reporter
from skywave._support.suggest import suggest
from skywave._writing.models.client import ModelClient
from skywave._writing.models.meter import Meter, cost_of
from skywave._writing.models.offers import models_at_hand
from skywave._writing.models.routes import chosen_route
from skywave._writing.room.minutes import Order
from skywave._writing.room.room import Room, Tally, room_client, sole_room
from skywave._writing.room.tables import TABLES
from skywave.errors import InputError, SkywaveError

DEFAULT_DAYS = 14
TABLE_KEYS = tuple(dict.fromkeys(table.key for table in TABLES.values()))
HOW_TO_RESUME = "All that was paid for is saved. To go on, run the same command again."
_LIMITS = {"days": 366, "jobs": 256, "budget": 100_000}


@dataclass(frozen=True, kw_only=True)
class DraftRequest:
    dj: str | None = None
    days: float | None = None
    tables: tuple[str, ...] = ()
    model: str | None = None
    api_base: str | None = None
    jobs: int | None = None
    budget: float | None = None

    def __post_init__(self) -> None:
        for name, most in _LIMITS.items():
            if (value := getattr(self, name)) is not None and not 0 < value <= most:
                given = str(value).removesuffix(".0")
                raise InputError(f"--{name} cannot be {given}.", f"Give a number above 0, up to {most:,}.")
        for name in self.tables:
            if name not in TABLE_KEYS:
                raise InputError(f'There is no table "{name}" to draft.', suggest(name, TABLE_KEYS))


@dataclass
class DraftSummary:
    dj: Dj
    tally: Tally = field(default_factory=Tally)
    meter: Meter = field(default_factory=Meter)
    stopped: str | None = None

    def __str__(self) -> str:
        tally, meter = self.tally, self.meter
        kept = ", ".join(
            f"{table.noun} {tally.kept[name]}" for name, table in TABLES.items() if tally.kept[name]
        )
        refused = ", ".join(f"{reason} {count}" for reason, count in tally.refused.most_common())
        cost = "unknown (the model has no listed price)" if meter.unpriced else f"${meter.cost:.4f}"
        return "\n".join(
            [
                f"Drafted for {self.dj.label}, from {counted(len(tally.pages), 'page')}",
                f"  Kept:    {tally.kept.total():,}{f' ({kept})' if kept else ''}",
                f"  Refused: {tally.refused.total():,}{f' ({refused})' if refused else ''}",
                f"  Calls:   {meter.calls:,}, and {meter.failed_calls:,} that failed",
                f"  Tokens:  {meter.input_tokens:,} in, {meter.output_tokens:,} out",
                f"  Cost:    {cost}",
            ]
        )


async def draft(station: Station, request: DraftRequest, reporter: Reporter = SILENT) -> DraftSummary:
    """Cancelling it is safe at any point."""
    dj = station.dj(request.dj)
    client = _client(station, request, reporter)
    with sole_room(station, dj.id):
        room = Room(station, dj, reporter)
        summary = DraftSummary(dj, room.tally, client.meter)
        if (
            (earlier := room.minutes.order("draft"))
            and not earlier.is_done
            and not _resumes(request, earlier)
        ):
            room.file_what_is_paid_for(earlier)
        order = _order(room, dj, request, reporter)
        await client.prepare()
        try:
            await room.work("draft", order, client, request.jobs)
        except BudgetSpent as spent:
            summary.stopped = f"{spent.cause} {HOW_TO_RESUME}"
        except SkywaveError as error:
            raise type(error)(error.cause, f"{error.fix} {HOW_TO_RESUME}".strip()) from error
    return summary


async def estimate(station: Station, request: DraftRequest, reporter: Reporter = SILENT) -> str:
    dj = station.dj(request.dj)
    client = _client(station, request, reporter)
    room = Room(station, dj, reporter)
    order = _order(room, dj, request, reporter)
    await client.prepare()
    work, price = room.workload(order), client.price()
    cost = "unknown (the model has no listed price)"
    if price:
        dollars = cost_of(price, work.input_tokens, work.output_tokens)
        cost = f"about ${max(dollars, 0.01):.2f}" if dollars else "nothing"
    items = sum(each.table.per_call for each in room.unfinished(order))
    return "\n".join(
        [
            "Estimate only; nothing was written.",
            f"  Items:       up to {items:,}, for about {order.days:g} day{'s' * (order.days != 1)} on air",
            f"  Model calls: {work.calls:,}, and one more for each that gives nothing usable",
            f"  Tokens:      about {work.input_tokens:,} in, {work.output_tokens:,} out",
            f"  Cost:        {cost}",
        ]
    )


def _client(station: Station, request: DraftRequest, reporter: Reporter) -> ModelClient:
    if route := chosen_route(station.settings.writer, request.model, request.api_base):
        return room_client(station, route, reporter, Meter(request.budget))
    offers = [
        f"--model {offer.model}{f' --api-base {offer.api_base}' if offer.api_base else ''} ({offer.why})"
        for offer in models_at_hand()[:3]
    ]
    raise InputError(
        "Drafting needs a model, and the house writer is not one.",
        f"Add {' or '.join(offers) or '--model NAME, such as ollama_chat/qwen3:8b or openai/gpt-5.4-mini'}. "
        "It is needed only now: the house writer then airs the draft for nothing.",
    )


def _resumes(request: DraftRequest, order: Order) -> bool:
    return request.days in (None, order.days) and request.tables in ((), order.tables)


def _order(room: Room, dj: Dj, request: DraftRequest, reporter: Reporter) -> Order:
    if (earlier := room.minutes.order("draft")) and not earlier.is_done and _resumes(request, earlier):
        left = counted(len(room.unfinished(earlier)), "call")
        reporter.note(f"Resuming the last draft: {left} of {len(earlier.assignments):,} to go.")
        return earlier
    if not room.reading.pages:
        raise InputError(
            f"There is no lore that {dj.label} may know, so there is nothing to draft from.",
            "Add some with: skywave lore add PATH. To see what is there: skywave lore stats",
        )
    days = request.days or DEFAULT_DAYS
    tables = [table for table in TABLES.values() if not request.tables or table.key in request.tables]
    # A draft of a day or two has no need of the slow stories.
    wanted = {t.name: round(t.per_day * days) if t.timeline else t.per_day * days for t in tables}
    return Order(assignments=room.assignments(wanted), days=days, tables=request.tables)
