"""Which model sits in which seat."""

from collections.abc import Callable, Sequence

from skywave._records.reply import Reply
from skywave._records.script import HOUSE
from skywave._shows.setup import HUMAN, Occupant, Setup
from skywave._station.presets import Preset, Seat
from skywave._station.station import Station
from skywave._support.endpoints import Route, remember_named, was_named
from skywave._support.progress import Reporter
from skywave._writing.models.client import ModelClient
from skywave._writing.models.meter import Meter
from skywave._writing.models.routes import chosen_route
from skywave.errors import InputError

Routes = dict[str, Route]
# Background work gives up sooner than a turn does, since the show can go on without it.
BACKGROUND_RETRIES = 1


def choose_seats(
    station: Station, preset: Preset, models: Sequence[str], api_base: str | None, humans: Sequence[str]
) -> dict[str, Occupant]:
    """From what the owner named. A person's seat keeps a model too, where there is one, to hand back to."""
    every_seat = preset.speakers
    people = {preset.seat(name).id for name in humans}
    others = [seat for seat in every_seat if seat.id not in people]
    if len(models) <= 1:
        named = {seat.id: models[0] if models else "" for seat in every_seat}
    elif len(models) in (len(every_seat), len(others)):
        seated = every_seat if len(models) == len(every_seat) else others
        named = {seat.id: model for seat, model in zip(seated, models, strict=True)}
    else:
        raise InputError(
            f"{preset.title} has {len(every_seat)} speakers, and {len(models)} models were named.",
            f"Name one for all, or one each for: {', '.join(seat.name for seat in every_seat)}.",
        )
    seats = {}
    for seat in every_seat:
        model = named.get(seat.id, "").strip()
        human = seat.id in people or model.lower() == HUMAN
        route = _route(station, seat, "" if model.lower() == HUMAN else model, api_base)
        if route is None and not human:
            raise InputError(
                f"A talk show needs a language model, and {seat.name} has none.",
                "Name one, as in --model ollama_chat/qwen3:8b (after: ollama pull qwen3:8b) or "
                "--model openai/gpt-4o-mini (with OPENAI_API_KEY set), "
                "or set model under [writer] in station.toml.",
            )
        if route and route.trusted:
            remember_named(station.root, route)
        seats[seat.id] = Occupant(model=route and route.model, api_base=route and route.api_base, human=human)
    return seats


def recast_seats(
    station: Station, setup: Setup, models: Sequence[str], api_base: str | None, humans: Sequence[str]
) -> dict[str, Occupant]:
    """A seat whose model is the same keeps its server, unless another is named. "" is the usual server."""
    models = models or [seat.model or "" for seat in setup.seats.values()]
    is_same_server = api_base in (None, named_server(station, setup.seats))
    seats = dict(setup.seats)
    for name, seat in choose_seats(station, setup.preset, models, api_base, humans).items():
        if seat.model and not (is_same_server and seat.model == seats[name].model):
            seats[name] = seat.model_copy(update={"human": seats[name].human})
    return seats


def named_server(station: Station, seats: dict[str, Occupant]) -> str | None:
    """The address that the owner typed for these seats, if they did."""
    return next(
        (route.api_base for route in routes_of(station, seats).values() if route.trusted and route.api_base),
        None,
    )


def routes_of(station: Station, seats: dict[str, Occupant]) -> Routes:
    """The journal came with the folder, so an address in it is the owner's only if they once typed it."""
    routes = {name: Route(each.model, each.api_base) for name, each in seats.items() if each.model}
    return {
        name: Route(route.model, route.api_base, was_named(station.root, route))
        for name, route in routes.items()
    }


def routes_beside(preset: Preset, usual: Route) -> Routes:
    """For an episode: the run's model, wherever the preset names no other."""
    routes = {}
    for seat in preset.speakers:
        route = Route(seat.model, seat.api_base) if _has_model(seat) and seat.model else usual
        shares_server = route.api_base is None and route.provider == usual.provider
        routes[seat.id] = Route(route.model, usual.api_base, usual.trusted) if shares_server else route
    return routes


def _has_model(seat: Seat) -> bool:
    return (seat.model or HOUSE).lower() != HOUSE


def _route(station: Station, seat: Seat, model: str, api_base: str | None) -> Route | None:
    if not model and seat.model and _has_model(seat):
        if seat.api_base:
            return Route(seat.model, seat.api_base)
        model = seat.model
    return chosen_route(station.settings.writer, model or None, api_base)


class SeatModels:
    def __init__(
        self,
        station: Station,
        routes: Routes,
        reporter: Reporter,
        meter: Meter,
        on_reply: Callable[[Reply], object],
    ) -> None:
        settings = station.settings.writer
        hasty = settings.model_copy(update={"retries": min(settings.retries, BACKGROUND_RETRIES)})
        distinct = set(routes.values())
        on_air = {route: ModelClient(route, settings, reporter, meter, on_reply) for route in distinct}
        behind = {route: ModelClient(route, hasty, reporter, meter, on_reply) for route in distinct}
        self.speaking = {seat_id: on_air[route] for seat_id, route in routes.items()}
        self.background = {seat_id: behind[route] for seat_id, route in routes.items()}

    async def prepare(self) -> None:
        for client in self.speaking.values():
            await client.prepare()
