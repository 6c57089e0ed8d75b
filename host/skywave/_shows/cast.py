"""Which model sits in which seat."""

from collections.abc import Callable, Sequence

from skywave._records.reply import Reply
from skywave._records.script import HOUSE
from skywave._shows.setup import HUMAN, Seat
from skywave._station.presets import Preset, Speaker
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
) -> dict[str, Seat]:
    """From what the owner named. A person's seat keeps a model too, where there is one, to hand back to."""
    speakers = preset.speakers
    people = {preset.speaker(name).id for name in humans}
    others = [speaker for speaker in speakers if speaker.id not in people]
    if len(models) <= 1:
        named = {speaker.id: models[0] if models else "" for speaker in speakers}
    elif len(models) in (len(speakers), len(others)):
        seated = speakers if len(models) == len(speakers) else others
        named = {speaker.id: model for speaker, model in zip(seated, models, strict=True)}
    else:
        raise InputError(
            f"{preset.title} has {len(speakers)} speakers, and {len(models)} models were named.",
            f"Name one for all, or one each for: {', '.join(speaker.name for speaker in speakers)}.",
        )
    seats = {}
    for speaker in speakers:
        model = named.get(speaker.id, "").strip()
        human = speaker.id in people or model.lower() == HUMAN
        route = _route(station, speaker, "" if model.lower() == HUMAN else model, api_base)
        if route is None and not human:
            raise InputError(
                f"A talk show needs a language model, and {speaker.name} has none.",
                "Name one, as in --model ollama_chat/qwen3:8b (after: ollama pull qwen3:8b) or "
                "--model openai/gpt-4o-mini (with OPENAI_API_KEY set), "
                "or set model under [writer] in station.toml.",
            )
        if route and route.trusted:
            remember_named(station.root, route)
        seats[speaker.id] = Seat(model=route and route.model, api_base=route and route.api_base, human=human)
    return seats


def routes_of(station: Station, seats: dict[str, Seat]) -> Routes:
    """The journal came with the folder, so an address in it is the owner's only if they once typed it."""
    routes = {name: Route(seat.model, seat.api_base) for name, seat in seats.items() if seat.model}
    return {
        name: Route(route.model, route.api_base, was_named(station.root, route))
        for name, route in routes.items()
    }


def routes_beside(preset: Preset, usual: Route) -> Routes:
    """For an episode: the run's model, wherever the preset names no other."""
    routes = {}
    for speaker in preset.speakers:
        route = Route(speaker.model, speaker.api_base) if _has_model(speaker) and speaker.model else usual
        shares_server = route.api_base is None and route.provider == usual.provider
        routes[speaker.id] = Route(route.model, usual.api_base, usual.trusted) if shares_server else route
    return routes


def _has_model(speaker: Speaker) -> bool:
    return (speaker.model or HOUSE).lower() != HOUSE


def _route(station: Station, speaker: Speaker, model: str, api_base: str | None) -> Route | None:
    if not model and speaker.model and _has_model(speaker):
        if speaker.api_base:
            return Route(speaker.model, speaker.api_base)
        model = speaker.model
    return chosen_route(station.settings.writer, model or None, api_base)


class Cast:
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
        self.speaking = {seat: on_air[route] for seat, route in routes.items()}
        self.background = {seat: behind[route] for seat, route in routes.items()}

    async def prepare(self) -> None:
        for client in self.speaking.values():
            await client.prepare()
