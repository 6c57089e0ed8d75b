"""The stories that wait to be told."""

from collections.abc import Iterable

from skywave._language.sentences import full_stop
from skywave._packs.entries import suits
from skywave._packs.plots import MAX_ACTS, TIMELINES, Plot
from skywave._records.brief import Timeline
from skywave._records.outline import Outline
from skywave._support.seeded import salt_of
from skywave._world.cast import spoken_title
from skywave._world.hour import Hour
from skywave._world.state import Pitch

# An hour more than 21 days, so that they are 21 whole days across a change of the clocks too.
REST_HOURS = 21 * 24 + 1
POOL_SIZE = 3
_OUTLINES_REMEMBERED = 40
_LONGEST_ACT = 600


def fill_pools(hour: Hour, outlines: Iterable[Outline]) -> None:
    """Outlines go first, and then the plot shapes that have rested longest."""
    state, plots = hour.world.story_state, hour.setting.plots
    for outline in sorted(outlines, key=lambda outline: outline.request.id):
        _take(hour, outline)
    for shape, (last, _) in list(state.shapes_told.items()):
        if shape not in plots and hour.now - last > REST_HOURS:
            del state.shapes_told[shape]
    for timeline in TIMELINES:
        outlined = [pitch for pitch in state.pools.get(timeline, ()) if pitch.acts][-POOL_SIZE:]
        shapes = rested_plots(hour, timeline)[:POOL_SIZE]
        state.pools[timeline] = outlined + [Pitch(shape=plot.id) for plot in shapes]


def rested_plots(hour: Hour, timeline: Timeline) -> list[Plot]:
    state = hour.world.story_state
    running = {story.shape for story in state.active}

    def last_told(plot: Plot) -> int:
        return state.shapes_told.get(plot.id, (-REST_HOURS, 0))[0]

    def rested(plots: Iterable[Plot]) -> list[Plot]:
        found = [
            plot
            for plot in plots
            if plot.timeline == timeline
            and plot.id not in running
            and hour.now - last_told(plot) >= REST_HOURS
            and suits(plot.when, hour.tags)
        ]
        return sorted(
            found, key=lambda plot: (last_told(plot), salt_of(plot.id, hour.setting.salt) * 7919 % 10007)
        )

    return [plot for plots in hour.setting.plot_tiers for plot in rested(plots)]


def _take(hour: Hour, outline: Outline) -> None:
    state, request = hour.world.story_state, outline.request
    taken = state.outlines_taken
    # Ids sort by date, so one older than all that are remembered has been here before.
    if request.id in taken or (len(taken) >= _OUTLINES_REMEMBERED and request.id < taken[0]):
        return
    state.outlines_taken = sorted([*taken, request.id])[-_OUTLINES_REMEMBERED:]
    acts = tuple(full_stop(" ".join(act.split())) for act in outline.acts if act.strip())
    usable = all(len(act) <= _LONGEST_ACT and hour.allows_in_break(act) for act in acts)
    if usable and 2 <= len(acts) <= MAX_ACTS:
        pitch = Pitch(shape=request.id, acts=acts, cast=tuple(spoken_title(page) for page in request.cast))
        state.pools.setdefault(request.timeline, []).append(pitch)
