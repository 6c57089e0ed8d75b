"""Trying a freshly started radio's card, speaker, clock, memory and Wi-Fi."""

import time
from dataclasses import dataclass

from skywave._link.control import RadioStatus, RemoteControl
from skywave._link.radio_volume import CARD_TROUBLES
from skywave._link.session import Session
from skywave._support.progress import Reporter

_MIN_FREE_MEMORY = 8 * 1024
_CLOCK_TOLERANCE_SECONDS = 60
_WIFI_SECONDS = 20
_WIFI_ADVICE = {
    "network not found": (
        "The radio sees only 2.4 GHz networks, not 5 GHz ones. Turn on the router's 2.4 GHz band, "
        "check the name's spelling and capitals, or move closer."
    ),
    "wrong password": "Give it again: skywave flash --update --wifi NAME",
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
    checks = [_card(status), tone, clock, _memory(status)]
    return checks if status.wifi == "not set up" else [*checks, _wifi(remote, status, reporter)]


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
    advice = "Too little to run for long. Install the standard MicroPython: skywave flash"
    finding = f"{status.free_memory // 1024} KiB free."
    return Check("Memory", finding, advice if status.free_memory < _MIN_FREE_MEMORY else "")


def _wifi(remote: RemoteControl, status: RadioStatus, reporter: Reporter) -> Check:
    """The radio keeps trying, so an early failure is not the last word."""
    reporter.note("Waiting for Wi-Fi.")
    began = status.time
    while status.wifi != "connected" and abs(status.time - began) < _WIFI_SECONDS:
        time.sleep(0.5)
        status = remote.status()
    if status.wifi == "connected":
        return Check("Wi-Fi", f"connected as {status.hostname}.local ({status.address}).")
    finding = "cannot connect" if status.wifi == "connecting" else status.wifi
    return Check("Wi-Fi", f"{finding}.", _WIFI_ADVICE.get(status.wifi, _OTHER_WIFI_ADVICE))
