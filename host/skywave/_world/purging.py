"""Taking out of the world what was worded before a subject was forbidden or removed."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from skywave._station.censor import Censor
from skywave._world.state import World

# Not spoken, or spoken already.
_LABELS = ("id", "shape", "timeline", "fortune", "role", "key", "presenter", "latest")


def is_clear(item: object, censor: Censor) -> bool:
    return not censor.objection(" . ".join(_texts(item)))


def purged(world: World, censor: Censor) -> World:
    """A story or a rumour goes whole, since its other parts would make no sense."""
    world = world.model_copy(deep=True)
    state, stories, memory = world.world_state, world.story_state, world.session_memory
    queues: list[list[Any]] = [stories.active, *stories.pools.values(), world.gossip_tracker.active]
    queues += [stories.threads, state.follow_ups, memory.past, memory.recent]
    for waiting in queues:
        waiting[:] = [each for each in waiting if is_clear(each, censor)]
    for table in (state.places, state.factions, state.people):
        for name in [name for name, standing in table.items() if not is_clear((name, standing), censor)]:
            del table[name]
    if not is_clear(state.emergency, censor):
        state.emergency = None
    return world


def _texts(item: object) -> Iterator[str]:
    if isinstance(item, str):
        yield item
    elif isinstance(item, BaseModel):
        yield from (text for name, part in item if name not in _LABELS for text in _texts(part))
    elif isinstance(item, list | tuple):
        yield from (text for part in item for text in _texts(part))
