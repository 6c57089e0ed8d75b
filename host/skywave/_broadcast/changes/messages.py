"""The owner's messages: which break reads one, and whether it will really air."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from skywave._broadcast.advice import voicing_command
from skywave._broadcast.changes.edits import reading_warning, speakable
from skywave._broadcast.lock import is_running
from skywave._broadcast.log import djs_on_air, start_times
from skywave._broadcast.strays import stray_warnings
from skywave._records.base import HOUR_SECONDS
from skywave._records.song import Song
from skywave._segments.request import label
from skywave._station.station import Station
from skywave._station.times import parse_time
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overlays import Message, Overlays
from skywave._support.computer_clock import checked_now
from skywave._support.progress import SILENT, Reporter
from skywave.errors import InputError


@dataclass(frozen=True)
class Booking:
    """What will become of one DJ's copy of a message or a request."""

    message: Message
    outlook: str
    is_ready: bool = False
    """Nothing but a sync stands between it and the air."""
    is_missed: bool = False

    @property
    def subject(self) -> str:
        return label(self.message.song, self.message.text) if self.message.song else self.message.text


def add_message(
    station: Station,
    text: str,
    at: str | datetime | None = None,
    dj_id: str | None = None,
    reporter: Reporter = SILENT,
) -> list[Booking]:
    return book(station, speakable(text), None, at, dj_id, reporter)


def book(
    station: Station,
    text: str,
    song: Song | None,
    at: str | datetime | None,
    dj_id: str | None,
    reporter: Reporter,
) -> list[Booking]:
    """Without `dj_id` it goes to every DJ who has a broadcast, or to all of them while none has."""
    moment = int(checked_now()) if at is None else parse_time(at, station.zone)
    bookings = []
    with Journal.of(station, reporter) as journal:
        for warning in stray_warnings(station, journal):
            reporter.warn(warning)
        readers = [station.dj(dj_id)] if dj_id else djs_on_air(station) or station.djs
        for dj in readers:
            ledger = Ledger(journal, dj.id)
            message = Overlays(journal, dj.id).add_message(moment, text, _break_from(ledger, moment), song)
            bookings.append(booking_of(station, ledger, message))
    for warning in {reading_warning(station, dj.id, text) for dj in readers} - {""}:
        reporter.warn(warning)
    return bookings


def next_step(bookings: Sequence[Booking]) -> str:
    if any(booking.is_ready for booking in bookings):
        return "The next sync takes it to the radio."
    return (
        "" if all(each.is_missed for each in bookings) else "Once it has sound, a sync takes it to the radio."
    )


def change_message(station: Station, ledger: Ledger, message_id: int, text: str, at: str | None) -> Booking:
    """Without `at` it keeps its time."""
    overlays = Overlays(ledger.journal, ledger.dj)

    def stored() -> Message:
        for message in overlays.messages():
            if message.id == message_id:
                return message
        raise InputError("That message has been removed.", "Add it again.")

    moment = stored().at if at is None else parse_time(at, station.zone)
    overlays.change_message(message_id, moment, speakable(text), _break_from(ledger, moment)).result()
    return booking_of(station, ledger, stored())


def booking_of(station: Station, ledger: Ledger, message: Message) -> Booking:
    dj, hour, now = ledger.dj, message.hour, time.time()
    reads, read = ("plays", "played") if message.song else ("reads", "read")
    if hour is None or message.break_at is None:
        if message.at < now - HOUR_SECONDS:
            return Booking(
                message,
                f"That time has passed. {dj} keeps it for the first break that is generated from then on, "
                "and it airs only if that break is still to come.",
            )
        return Booking(message, f"{dj} {reads} it once that hour is generated.")
    shown = _break_times(ledger, hour).get(message.break_at, message.break_at)
    when = f"the {station.local_time(shown):%Y-%m-%d %H:%M} break"
    if shown < int(now):
        return Booking(
            message,
            f"{dj} keeps it in the log at {when}, but that is in the past, so it will not air: "
            f"reruns leave {message.kind}s out. "
            f"To have it {read} at the next break, give it again with no time.",
            is_missed=True,
        )
    if ledger.voiced(hour, hour + 1):
        return Booking(message, f"{dj} {reads} it at {when}.", is_ready=True)
    remedy = f"To voice it: {voicing_command(station, dj, hour, hour)}"
    run = ledger.run()
    if run and hour in run.hours and not run.scripts_only and is_running(station, dj):
        remedy = "The run that is going on will voice it."
    return Booking(
        message,
        f"{dj} has it for {when}, but that hour has no sound, and will not air until it has. {remedy}",
    )


def _break_from(ledger: Ledger, moment: int) -> int | None:
    """The planned time of the first break that is shown at `moment` or later, within that hour."""
    for hour in ledger.voiced(moment - HOUR_SECONDS + 1, moment + 1):
        coming = (planned for planned, shown in _break_times(ledger, hour).items() if shown >= moment)
        return min(coming, default=hour + HOUR_SECONDS)
    return None


def _break_times(ledger: Ledger, hour: int) -> dict[int, int]:
    """When each break of the hour really starts, by its planned time."""
    voiced = ledger.voiced(hour, hour + 1).get(hour)
    starts = start_times(voiced.layout) if voiced else {}
    return {brief.at: starts.get(brief.slot, brief.at) for brief, _ in ledger.slots(hour, hour + 1)}
