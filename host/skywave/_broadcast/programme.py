"""Gathers what is ready to air, for a sync, an export or the studio."""

from contextlib import suppress

from skywave._audio.cache import StoredClips
from skywave._audio.library import music_clips
from skywave._broadcast.lock import AlreadyRunning, sole_run
from skywave._broadcast.voicing import Voicing, each
from skywave._records.programme import Channel, Programme
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave._support.progress import SILENT, Reporter
from skywave._support.prose import counted
from skywave._support.tasks import run_to_end
from skywave.errors import InputError


def load_programme(station: Station, reporter: Reporter = SILENT) -> Programme:
    """Every voiced hour, after voicing what edits, messages or new music have changed. Calls no writer."""
    with Journal.of(station) as journal:
        ledgers = [(dj, Ledger(journal, dj.id)) for dj in station.djs]
        channels = [channel for dj, ledger in ledgers if (channel := _channel(station, dj, ledger, reporter))]
    if not channels:
        raise InputError(
            "This station has no voiced hours yet.", "Make some with: skywave generate --hours 2"
        )
    return Programme(
        station_id=station.id,
        station_name=station.settings.name,
        timezone=station.settings.timezone,
        channels=tuple(channels),
        clip_folder=station.clip_folder,
    )


def _channel(station: Station, dj: Dj, ledger: Ledger, reporter: Reporter) -> Channel | None:
    finished = [hour for hour, is_finished in ledger.hours().items() if is_finished]
    # A run in progress holds the lock, and its finished hours go out as they stand.
    with suppress(AlreadyRunning), sole_run(station, dj.id):
        voiced = set(Overview(ledger).voiced_hours())
        if hours := [hour for hour in finished if hour in voiced]:
            with reporter.step(f"Checking {dj.id}'s audio", len(hours), "hours") as advance:
                run_to_end(Voicing(station, dj, ledger, None, reporter).voice(each(hours), advance))
        last_voiced = max(voiced, default=0)
        unvoiced = [hour for hour in finished if hour > last_voiced]
        if unvoiced and ledger.segments_completed(unvoiced[0]):
            reporter.warn(
                f"{dj.id} has scripts but no audio for {counted(len(unvoiced), 'hour')}. "
                "To voice them: skywave generate "
                f"--dj {dj.id} --start {station.local_time(unvoiced[0]):%Y-%m-%dT%H:%M%z} "
                f"--hours {len(unvoiced)}"
            )
    layouts = tuple(
        filter(StoredClips(station).cover, (voiced.layout for voiced in ledger.voiced().values()))
    )
    if not layouts:
        return None
    return Channel(id=dj.id, name=dj.name, hours=layouts, music=tuple(music_clips(station, dj, reporter)))
