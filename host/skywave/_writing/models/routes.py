"""Which models to ask, in order."""

from skywave._records.script import HOUSE
from skywave._station.settings.station_file import WriterSettings
from skywave._support.endpoints import Route


def chosen_route(
    settings: WriterSettings, model: str | None = None, api_base: str | None = None
) -> Route | None:
    """What the owner named, else the station's own model. None means the house writer."""
    route = Route((model or settings.model).strip())
    if route.model.lower() == HOUSE:
        return None
    if api_base:
        return Route(route.model, api_base, trusted=True)
    # The station's address is that of the station's model: it says nothing of another provider's.
    serves_it = settings.model == HOUSE or Route(settings.model).provider == route.provider
    return Route(route.model, settings.api_base) if serves_it else route


def with_fallbacks(first: Route, settings: WriterSettings) -> list[Route]:
    """A fallback without an address of its own shares that of a first choice from the same provider."""
    routes = [first]
    for fallback in settings.fallbacks:
        route = Route(fallback.model, fallback.api_base)
        if route.api_base is None and route.provider == first.provider:
            route = Route(route.model, first.api_base, first.trusted)
        routes.append(route)
    return list(dict.fromkeys(routes))
