"""The demo: two hours with one of everything in them, and their best five minutes through the firmware."""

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


def showing_off(station: Station, request: Request) -> Station:
    """With a running order that has those kinds at any time of day. The owner's file is not changed."""
    with Journal.of(station) as journal:
        start = choose_run(request, station, Ledger(journal, station.dj().id)).start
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
