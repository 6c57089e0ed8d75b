"""Running the firmware on the stand-in board, and judging what came out."""

import contextlib
import json
import os
import shutil
from dataclasses import dataclass

import numpy as np

from skywave._audio.codec import decode
from skywave._radio.build.compiling import SOURCES
from skywave._radio.simulator.interpreter import find_interpreter
from skywave._radio.simulator.process import BoardProcess
from skywave._radio.simulator.virtual_radio import VirtualRadio
from skywave._radio.sync.radio_volume import RadioVolume
from skywave._radio.sync.sync import sync_volume
from skywave._radio.targets import open_session
from tests.support.cards import ON_BOARD
from tests.support.programs import LOCAL_TOOLS
from tests.support.radio import FADE_IN, RATE, assert_is_broadcast, scheduled_samples

KEY = "correct horse"
EVERYTHING = {"pins": {"knob": 39, "led": 2}, "wifi_name": "home", "key": KEY}


@dataclass
class Run:
    sound: np.ndarray
    events: list
    stop: dict

    def told(self, name):
        return [event for event in self.events if event["event"] == name]

    @property
    def cues(self):
        return [(cue["role"], cue["title"].split()[0]) for cue in self.told("cue")]

    @property
    def status(self):
        return self.told("status")[-1]["status"]

    @property
    def log(self):
        return self.told("status")[-1]["log"]

    def loudness(self, start, end):
        return np.sqrt(np.mean(self.sound[round(start * RATE) : round(end * RATE)].astype(float) ** 2))


def isolate(folder):
    """For the tools, what conftest.py does for the tests."""
    os.environ["PATH"] += f"{os.pathsep}{LOCAL_TOOLS}"
    os.environ["SKYWAVE_HOME"] = str(folder / "home")
    if not find_interpreter().micropython:
        raise SystemExit("This needs MicroPython on PATH.")
    return folder


def prepare_flash(flash, settings=None, memory=None):
    """At full volume, so that samples come out as they are."""
    flash.mkdir(exist_ok=True)
    if settings is not None:
        (flash / "settings.json").write_text(json.dumps(settings), encoding="utf-8")
    if memory is not None or not (flash / "memory.json").exists():
        shutil.rmtree(flash / "nvs", ignore_errors=True)
        (flash / "memory.json").write_text(json.dumps({"volume": 100, **(memory or {})}), encoding="utf-8")
    return flash


def run_board(flash, hardware, at, seconds=0, *, settings=None, memory=None, scenario="watch", **extra):
    """Runs one of on_board/, on MicroPython where there is one. `extra` is passed to it."""
    options = {name: extra.pop(name) for name in ("after", "capture") if name in extra}
    with BoardProcess(
        find_interpreter(),
        hardware,
        prepare_flash(flash, settings, memory),
        at,
        scenario=ON_BOARD / f"{scenario}.py",
        extra={"run_ms": round(seconds * 1000), **extra},
        **options,
    ) as board:
        sound = np.concatenate([np.zeros(0, np.int16), *board.sound()])
        stop = board.wait()
    return Run(sound, board.events, stop)


@contextlib.contextmanager
def playing(flash, hardware, at, **options):
    """A VirtualRadio whose `sound` is kept."""
    chunks = []
    with VirtualRadio(
        hardware, KEY, at=at, flash=prepare_flash(flash), hear=chunks.append, **options
    ) as radio:
        yield radio
    radio.sound = np.concatenate(chunks)


def sync_keeping_time(programme, target, now, **options):
    """A sync that leaves the radio's clock at the test's date."""
    with open_session(target, KEY) as session:
        return sync_volume(programme, RadioVolume(session), now=now, **options)


def start_of(sound, programme, at):
    """The moment at which that sound joined the broadcast, if it did within three seconds of `at`."""
    expected = scheduled_samples(programme, at, 4)
    probe = slice(FADE_IN, FADE_IN + 200)
    for block in range(94):
        if np.array_equal(sound[probe], expected[block * 1017 :][probe]):
            first = (round(at % 3600 * 1000) * 32 // 1017 + block) * 1017
            return at - at % 3600 + first / RATE + 0.01
    return None


def assert_unbroken(sound, programme, at):
    start = start_of(sound, programme, at)
    assert start is not None
    assert_is_broadcast(sound, programme, start)


def longest_silence(sound):
    loud = np.flatnonzero(np.concatenate([[True], np.abs(sound) > 200, [True]]))
    return np.diff(loud).max() / RATE


def holds(sound, samples):
    """Whether the middle of those samples is heard."""
    middle = len(samples) // 2
    return samples[middle : middle + 2000].tobytes() in sound.tobytes()


def notice(name):
    return decode((SOURCES / "sounds" / f"{name}.wav").read_bytes())
