"""Trying a freshly started radio's card, speaker, clock, memory and Wi-Fi."""

import time
from dataclasses import dataclass

from skywave._radio.control import WIFI_FAILED, WIFI_NO_ROOM, RadioStatus, RemoteControl
from skywave._radio.sync.radio_volume import CARD_TROUBLES
from skywave._radio.transport.session import Session
from skywave._support.progress import Reporter

_MIN_FREE_HEAP, _MIN_FREE_SYSTEM_RAM = 2000, 4000
_CLOCK_TOLERANCE_SECONDS = 60
_WIFI_SECONDS = 20
_WIFI_SETTLED = ("connected", WIFI_NO_ROOM, WIFI_FAILED)
_WIFI_ADVICE = {
    "network not found": (
        "The radio sees only 2.4 GHz networks, not 5 GHz ones. Turn on the router's 2.4 GHz band, "
        "check the name's spelling and capitals, or move closer."
    ),
    "wrong password": "Give it again: skywave flash --update --wifi NAME",
    WIFI_NO_ROOM: "Use an ESP32-S3 for Wi-Fi, or do without it: skywave flash --update --no-wifi",
    WIFI_FAILED: "The reason is in the log of: skywave radio status",
}
_OTHER_WIFI_ADVICE = (
    "Check the password, and that the network uses WPA2 with no sign-in page. "
    "To give it again: skywave flash --update --wifi NAME"
)


@dataclass(frozen=True)
class Check:
    name: str
    finding: str
    advice: str = ""
    """Empty if it passed."""


def run_self_test(session: Session, reporter: Reporter) -> list[Check]:
    remote = RemoteControl(session)
    session.set_clock()
    status = remote.status()
    clock = _clock(status)
    reporter.note("Listen for two tones.")
    remote.play_tone()
    tone = Check("Tone", "sent. You should have heard a low and a high note, both pure.")
    if not status.volume or not status.max_volume:
        tone = Check(
            "Tone", "sent, but the volume is at 0.", "Turn the knob, or run: skywave radio volume 60"
        )
    wifi = [] if status.wifi == "not set up" else [_wifi(remote, status, reporter)]
    return [_card(status), tone, clock, _memory(remote.status()), *wifi]


def _card(status: RadioStatus) -> Check:
    if status.card in CARD_TROUBLES:
        return Check("Card", *CARD_TROUBLES[status.card])
    return Check("Card", f"ready at {status.card_mhz} MHz, with {status.free_bytes / 1e6:,.0f} MB free.")


def _clock(status: RadioStatus) -> Check:
    if abs(status.time - time.time()) <= _CLOCK_TOLERANCE_SECONDS:
        return Check("Clock", "set.")
    return Check(
        "Clock",
        "does not agree with this computer's.",
        "Check this computer's date. If a DS3231 is fitted, check its wires and battery.",
    )


def _memory(status: RadioStatus) -> Check:
    ram = status.free_system_ram or 0
    finding = f"{status.free_memory // 1000} kB of Python's heap and {ram // 1000} kB of system RAM are free."
    advice = "Too little to run for long. Install the standard MicroPython (skywave flash), or add --no-wifi."
    enough = status.free_memory >= _MIN_FREE_HEAP and ram >= _MIN_FREE_SYSTEM_RAM
    return Check("Memory", finding, "" if enough else advice)


def _wifi(remote: RemoteControl, status: RadioStatus, reporter: Reporter) -> Check:
    """The radio keeps trying, so an early failure is not the last word."""
    reporter.note("Waiting for Wi-Fi.")
    began = status.time
    while status.wifi not in _WIFI_SETTLED and abs(status.time - began) < _WIFI_SECONDS:
        time.sleep(0.5)
        status = remote.status()
    if status.wifi == "connected":
        return Check("Wi-Fi", f"connected as {status.hostname}.local ({status.address}).")
    finding = "cannot connect" if status.wifi == "connecting" else status.wifi
    return Check("Wi-Fi", f"{finding}.", _WIFI_ADVICE.get(status.wifi, _OTHER_WIFI_ADVICE))
