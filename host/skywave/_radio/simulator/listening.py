"""Hearing a card as the radio would play it."""

import contextlib
import tempfile
import time
import wave
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from _skyradio.settings import MEMORY_FILE
from skywave._radio.simulator.card_folder import FolderChannel, open_card
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.interpreter import Interpreter, find_interpreter
from skywave._radio.simulator.process import BoardProcess, saved_log
from skywave._radio.simulator.speakers import Speakers, speakers_available
from skywave._records.programme import SAMPLE_RATE
from skywave._station.times import parse_time
from skywave._support.progress import SILENT, Reporter
from skywave.errors import InputError

__all__ = ["Heard", "listen", "speakers_available"]

DEFAULT_RECORDING_SECONDS = 60
# A WAV file ends at 4 GiB.
MAX_RECORDING_SECONDS = 18 * 3600


@dataclass(frozen=True)
class Heard:
    interpreter: str
    channel: str
    at: float
    seconds: float
    underruns: int
    problems: tuple[str, ...]
    """From the radio's own log."""


def listen(
    card: Path,
    at: float | str | datetime | None = None,
    seconds: float | None = None,
    out: Path | None = None,
    *,
    dj: str | None = None,
    speakers: bool | None = None,
    interpreter: Interpreter | None = None,
    reporter: Reporter = SILENT,
) -> Heard:
    """Switch the firmware on at `at`: by default now, or the broadcast's start if nothing is on now.

    The speakers play unless there is an `out`; `speakers=True` gives both. Without `seconds`, a recording
    lasts a minute and the speakers play until interrupted.
    """
    if out and seconds is None:
        seconds = DEFAULT_RECORDING_SECONDS
    if seconds is not None and not 0 < seconds <= MAX_RECORDING_SECONDS:
        raise InputError(
            f"Cannot listen for {seconds:g} seconds.", f"Choose from 1 to {MAX_RECORDING_SECONDS}."
        )
    found = open_card(card)
    channel = found.channel(dj)
    moment = parse_time(at, found.zone) if isinstance(at, str | datetime) else at or _default_time(channel)
    interpreter = interpreter or find_interpreter()
    with contextlib.ExitStack() as stack:
        device = (
            stack.enter_context(contextlib.closing(Speakers()))
            if speakers or (speakers is None and not out)
            else None
        )
        recording = stack.enter_context(wave.open(stack.enter_context(out.open("wb")), "wb")) if out else None
        if recording:
            recording.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        when = datetime.fromtimestamp(moment, found.zone).isoformat(timespec="seconds")
        reporter.note(
            f"Playing {channel.name} from {when}: the firmware on {interpreter.name}, simulated board."
        )
        if not channel.is_on_air(moment):
            reporter.warn("Nothing is scheduled then, so the radio plays a rerun or music.")
        flash = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="skywave-")))
        (flash / MEMORY_FILE).write_bytes(interpreter.json({"volume": 100, "channel": channel.id}))
        hardware = Hardware(folder=found.root, read_only=True)
        board = stack.enter_context(BoardProcess(interpreter, hardware, flash, moment, seconds=seconds))
        advance = stack.enter_context(reporter.step("Listening", seconds, "seconds"))
        heard = 0
        for samples in board.sound():
            if recording:
                recording.writeframesraw(samples.tobytes())
            if device:
                device.play(samples.tobytes())
            heard += len(samples)
            advance(len(samples) / SAMPLE_RATE)
        stop = board.wait()
        if device:
            device.finish()
        log = saved_log(flash)
    problems = tuple(line for line in log if line != "power on")
    for problem in problems:
        reporter.warn(f"The radio says: {problem}")
    underruns = stop["counts"]["underruns"]
    return Heard(interpreter.name, channel.id, moment, heard / SAMPLE_RATE, underruns, problems)


def _default_time(channel: FolderChannel) -> float:
    now = int(time.time())
    return now if channel.is_on_air(now) or not channel.spans else channel.spans[0][0]
