"""The demo: a few hours with one of everything in them, and their best five minutes through the firmware."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from skywave._audio.aircheck import highlights
from skywave._audio.export import write_aircheck_transcript
from skywave._broadcast.log import read_log
from skywave._broadcast.programme import load_programme
from skywave._broadcast.run.request import Request, choose_run
from skywave._lore.knowledge import open_knowledge, with_other_names
from skywave._music.library import songs_for
from skywave._plan.planner import Planner
from skywave._radio.sync.sync import sync
from skywave._records.kinds import BULLETINS, FILLERS
from skywave._records.programme import HourLayout
from skywave._station.settings.running_order import RunningOrder
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.progress import Reporter

AIRCHECK_SECONDS = 5 * 60
SHOWN = ("weather", "story", "advert", "link", "caller", "monologue", "time")
_SEEDS, _MOST_HOURS = 12, 5


def showing_off(station: Station, request: Request, reporter: Reporter) -> tuple[Station, Request]:
    """The same, set up to air those kinds at any time of day. The owner's files are not changed."""
    dj = station.dj()
    with Journal.of(station) as journal:
        ledger = Ledger(journal, dj.id)
        run, is_new = choose_run(request, station, ledger), ledger.run() is None
    station = _with_every_kind(station, run.start)
    if not is_new:
        return station, request
    # Planning is free, so look for a seed that brings them soon. Few ring in or muse at dawn.
    knowledge, songs = open_knowledge(station, dj, reporter), songs_for(station, dj)
    dj, hours_by_seed = with_other_names(station, dj), {}
    for seed in range(run.seed, run.seed + _SEEDS):
        planner = Planner(station, dj, knowledge, songs, seed=seed, segments_per_hour=run.segments_per_hour)
        if hours := _hours_to_show_all(planner, run.start):
            hours_by_seed[seed] = max(hours, len(run.hours))
            if hours <= len(run.hours):
                break
    if not hours_by_seed:
        return station, request
    seed = min(hours_by_seed, key=hours_by_seed.__getitem__)
    return station, replace(request, seed=seed, hours=hours_by_seed[seed])


def _hours_to_show_all(planner: Planner, start: int) -> int | None:
    world, kinds = planner.new_world(start), set[str]()
    for count in range(1, _MOST_HOURS + 1):
        briefs, world = planner.plan_hour(world, world.next_hour)
        kinds.update(brief.kind for brief in briefs)
        if kinds >= {"weather", "story", "advert"} and kinds & {"caller", "monologue"}:
            return count
    return None


def _with_every_kind(station: Station, start: int) -> Station:
    order = RunningOrder.model_validate(
        {
            **{f"{kind}_hours": () for kind in BULLETINS},
            **{kind: 1 if kind in SHOWN else 0.01 for kind in FILLERS},
            "weather_hours": (station.local_time(start).hour,),
            "emergencies": False,
        }
    )
    settings = station.settings.model_copy(update={"running_order": order, "shows": ()})
    return replace(station, settings=settings)


@contextmanager
def aircheck_card(
    station: Station, start: int, end: int, recording: Path, reporter: Reporter
) -> Iterator[Path]:
    """A card that plays those hours' highlights from `start`. Their transcript goes beside `recording`."""
    programme, dj = load_programme(station, reporter), station.dj()
    channel = next(channel for channel in programme.channels if channel.id == dj.id)
    hours = highlights([each for each in channel.hours if start <= each.hour < end], AIRCHECK_SECONDS, SHOWN)
    scripts = {(entry.hour, entry.slot): entry.text for entry in read_log(station, dj.id, start, end)}
    write_aircheck_transcript(station, channel, hours, scripts, recording)
    items, position = [], 0
    for item in (item for layout in hours for item in layout.items):
        items.append(item.model_copy(update={"start_block": position}))
        position += item.blocks
    reel = {"hours": (HourLayout(hour=start, items=tuple(items)),), "music": channel.music[:1]}
    with tempfile.TemporaryDirectory(prefix="skywave-card-") as folder:
        sync(programme.model_copy(update={"channels": (channel.model_copy(update=reel),)}), folder, now=start)
        yield Path(folder)
