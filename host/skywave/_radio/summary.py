"""A sync's result and a radio's status, in words."""

import time
from datetime import datetime, tzinfo

from skywave._language.numbers import counted
from skywave._radio.control import RadioStatus
from skywave._radio.sync.estimate import describe_duration
from skywave._radio.sync.radio_volume import CARD_TROUBLES
from skywave._radio.sync.supply import Supply
from skywave._radio.sync.sync import SyncResult

_CLOCKS = {
    "ds3231": "from its DS3231",
    "ntp": "from NTP",
    "sync": "from the last sync",
    "saved": "a guess from its last saved position, so time checks are left out; a sync sets it",
}
_ROLES = {"live": "", "rerun": " (a rerun)", "filler": " (filling in)", "notice": " (from internal flash)"}


def describe_sync(result: SyncResult, zone: tzinfo) -> str:
    lines = [f"Made the folder {result.target}, which was not there."] if result.made_folder else []
    if result.bytes_sent or result.clips_removed or result.hours_withdrawn:
        sent = f"{counted(result.clips_sent, 'clip')}, {result.bytes_sent / 1e6:,.1f} MB"
        lines.append(f"Sent {sent}, to {result.target}; removed {result.clips_removed:,}.")
    elif result.hours_left_out:
        lines.append(f"Nothing more fits on the card at {result.target}.")
    else:
        lines.append(f"The card is up to date: nothing to send to {result.target}.")
    if result.hours_withdrawn:
        lines.append(f"Took off {counted(result.hours_withdrawn, 'coming hour')} that a redo has discarded.")
    if result.damaged:
        lines.append(f"Found {counted(result.damaged, 'file')} missing or damaged on the card.")
    lines += [f"{dj} is {_supply(each, time.time(), zone)}." for dj, each in result.supplies.items() if each]
    return "\n".join(lines)


def _supply(supply: Supply, now: float, zone: tzinfo) -> str:
    words = _stocked_until(supply.end, now, zone)
    if supply.start > now:
        words = f"stocked until {_moment(supply.end, zone)}, but only from {_moment(supply.start, zone)}"
    if supply.resumes:
        words += f". After a gap, there is more from {_moment(supply.resumes, zone)}"
    return words


def _moment(moment: int, zone: tzinfo) -> str:
    return f"{datetime.fromtimestamp(moment, zone):%a %Y-%m-%d %H:%M}"


def _stocked_until(until: int, now: float, zone: tzinfo) -> str:
    outlook = f"{describe_duration(until - now)} ahead" if until > now else "which has passed: it reruns"
    return f"stocked until {_moment(until, zone)}, {outlook}"


def describe_status(status: RadioStatus, zone: tzinfo) -> str:
    def stamp(moment: int | None) -> str:
        return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M:%S}" if moment else "(time unknown)"

    cue = status.on_air
    playing = f"{cue.kind or 'sound'}: {cue.title}{_ROLES.get(cue.role, '')}" if cue else "nothing"
    card = f"{status.free_bytes / 1e6:,.0f} MB free, {status.card_mhz} MHz"
    card += f", {counted(status.bad_clips, 'bad file')} for the next sync" if status.bad_clips else ""
    memory = f"{status.free_memory / 1000:.0f} kB of Python's heap free" if status.free_memory else ""
    if status.free_system_ram is not None:
        ram = f"{status.free_system_ram / 1000:,.0f} kB of system RAM free"
        memory = f"{memory}, {ram}" if memory else ram
    queued = f", with {status.queued_sound_ms} ms of sound queued" if status.queued_sound_ms else ""
    rows = [
        ("Radio", f"{status.hostname} ({status.chip})"),
        ("On air", "asleep" if status.standby else playing),
        ("Clock", f"{stamp(status.time)}, {_CLOCKS.get(status.clock, status.clock)}"),
        *(
            (
                "Tuned to" if one.id == status.channel else "Channel",
                f"{one.id}, {one.name}: "
                + (
                    _stocked_until(one.stocked_until, status.time, zone)
                    if one.stocked_until
                    else "music only"
                ),
            )
            for one in status.channels
        ),
        ("Days left", f"{status.days_left:.1f}"),
        ("Volume", f"{status.volume} (maximum {status.max_volume})"),
        ("Sleep", f"in {describe_duration(status.sleep_seconds)}" if status.sleep_seconds else "off"),
        ("Alarm", status.alarm or "off"),
        ("Light", status.light),
        ("Card", " ".join(CARD_TROUBLES.get(status.card, (card,)))),
        ("Memory", memory or "not measured"),
        ("Underruns", f"{status.underruns}{queued}"),
        ("Wi-Fi", f"{status.wifi}, {status.address}" if status.address else status.wifi),
        *(
            ("Log", f"{stamp(entry.at)} {entry.text}" + (f" ({entry.times} times)" * (entry.times > 1)))
            for entry in status.log
        ),
    ]
    # Titles come from the card, and must not steer the terminal.
    return "\n".join(f"{label:<10} {''.join(filter(str.isprintable, text))}" for label, text in rows)
