"""Gathers what is ready to air, for a sync, an export or the studio."""

import time
from collections.abc import Callable
from itertools import groupby

from _skyradio.card import EPOCH
from skywave._audio.cache import StoredClips
from skywave._broadcast.advice import voicing_command
from skywave._broadcast.changes.airing import Airing, words_digest
from skywave._broadcast.identity import identity_of
from skywave._broadcast.lock import AlreadyRunning, sole_run
from skywave._broadcast.run.time_checks import wrong_time_zone
from skywave._broadcast.run.voicing import Voicing, each
from skywave._broadcast.strays import stray_warnings
from skywave._language.numbers import counted
from skywave._music.library import music_clips
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import Channel, Programme
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overlays import Overlays
from skywave._store.overview import Overview
from skywave._store.roster import Roster
from skywave._support.bill import Bill, BudgetSpent
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import run_to_end
from skywave.errors import InputError

Bills = Callable[[str], Bill]
"""Gives the bill that a DJ's speech goes on, by id."""


def load_programme(station: Station, reporter: Reporter = SILENT, bills: Bills | None = None) -> Programme:
    """Every voiced hour, after voicing what edits, messages or new music have changed. Calls no writer."""
    with Journal.of(station, reporter) as journal:
        for warning in stray_warnings(station, journal):
            reporter.warn(warning)
        ledgers = [(dj, Ledger(journal, dj.id)) for dj in station.djs]
        for _, ledger in ledgers:
            if wrong := wrong_time_zone(station, ledger):
                raise wrong
        found = (
            _channel(station, dj, ledger, reporter, bills(dj.id) if bills else None) for dj, ledger in ledgers
        )
        channels = [channel for channel in found if channel]
        withdrawn = {dj.id: frozenset(Overview(ledger).hours_without_sound()) for dj, ledger in ledgers}
        former_ids = Roster(journal).former_ids()
    if not channels:
        raise InputError(
            "This station has no voiced hours yet, so a card stays as it is.",
            "Make some with: skywave generate --hours 2",
        )
    identity = identity_of(station, reporter)
    return Programme(
        station_id=identity.id,
        station_name=station.settings.name,
        former_names=identity.names,
        former_ids={old: new for old, new in former_ids.items() if all(dj.id != old for dj in station.djs)},
        withdrawn=withdrawn,
        timezone=station.settings.timezone,
        channels=tuple(channels),
        clip_folder=station.clip_folder,
    )


def _channel(
    station: Station, dj: Dj, ledger: Ledger, reporter: Reporter, bill: Bill | None
) -> Channel | None:
    try:
        with sole_run(station, dj.id):
            _voice_again(station, dj, ledger, Overview(ledger).voiced_hours(), reporter, bill)
            _warn_of_silence(station, ledger, reporter)
    except AlreadyRunning:
        # The run sees to new voices and music itself. The owner's words must not wait for it.
        _voice_again(station, dj, ledger, _outdated_hours(station, dj, ledger), reporter, bill)
        reporter.note(f"A run is going on for {dj.id}. The hours that it has yet to voice need a later sync.")
    voiced, stored = ledger.voiced(EPOCH), StoredClips(station)
    layouts = tuple(each.layout for each in voiced.values() if stored.cover(each.layout))
    _warn_of_waiting_messages(station, ledger, {layout.hour for layout in layouts}, reporter)
    if not layouts:
        return None
    music = music_clips(station, dj, reporter, [layout.hour for layout in layouts])
    return Channel(id=dj.id, name=dj.name, hours=layouts, music=tuple(music))


def _voice_again(
    station: Station, dj: Dj, ledger: Ledger, hours: list[int], reporter: Reporter, bill: Bill | None
) -> None:
    if hours:
        with reporter.step(f"Checking {dj.id}'s audio", len(hours), "hours") as advance:
            try:
                run_to_end(Voicing(station, dj, ledger, None, reporter, bill).voice(each(hours), advance))
            except BudgetSpent:
                reporter.warn(
                    f"The budget does not cover all the changes to {dj.id}'s voice or words, "
                    "so some hours go out as they were last voiced."
                )


def _outdated_hours(station: Station, dj: Dj, ledger: Ledger) -> list[int]:
    airing, stored = Airing(station, dj, ledger), StoredClips(station)
    return [
        hour
        for hour, voiced in ledger.voiced().items()
        if voiced.words != words_digest(airing.segments(hour)) or not stored.cover(voiced.layout)
    ]


def _warn_of_silence(station: Station, ledger: Ledger, reporter: Reporter) -> None:
    """Of hours still to air. A broadcast that is over is read from where its sound ends."""
    voiced, now = set(Overview(ledger).voiced_hours()), time.time()
    start = int(now) - HOUR_SECONDS if (ledger.end() or 0) > now else max(voiced, default=0)
    finished = [hour for hour, is_finished in ledger.planned_hours(start + 1).items() if is_finished]
    # One command cannot span hours that were never planned.
    for _, stretch in groupby(enumerate(finished), lambda pair: pair[1] - pair[0] * HOUR_SECONDS):
        if silent := [hour for _, hour in stretch if hour not in voiced]:
            reporter.warn(
                f"{ledger.dj} has scripts but no audio for {counted(len(silent), 'hour')}. "
                f"To voice them: {voicing_command(station, ledger.dj, silent[0], silent[-1])}"
            )


def _warn_of_waiting_messages(station: Station, ledger: Ledger, ready: set[int], reporter: Reporter) -> None:
    for message in Overlays(ledger.journal, ledger.dj).messages():
        if message.hour not in ready and (message.break_at or 0) > time.time():
            reporter.warn(
                f"{ledger.dj}'s {message.kind} for {station.local_time(message.at):%Y-%m-%d %H:%M} "
                "is left out, because its hour has no sound yet."
            )
