"""Steers a show from standard input."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator

from skywave._shows.director import POLL_SECONDS
from skywave._shows.shows import Shows
from skywave._support.files import decode_text
from skywave._support.progress import Reporter
from skywave.errors import SkywaveError

HELP = """Type a line and press Enter: it is your seat's turn if that is waiting, and else a caller's line.
  /say TEXT              add a caller's line
  /whisper SPEAKER TEXT  whisper to one speaker
  /take SPEAKER          take a seat; /leave SPEAKER hands it back
  /pause, /resume, /end"""


class Keyboard(threading.Thread):
    def __init__(self, shows: Shows, show: str, reporter: Reporter) -> None:
        super().__init__(name="keyboard", daemon=True)
        self._shows = shows
        self._show = show
        self._reporter = reporter

    def run(self) -> None:
        if _is_in_background():
            return
        if os.isatty(0):
            self._reporter.note("Type a line to join in, or /help for the controls.")
        for line in _typed_lines():
            try:
                self._obey(line)
            except SkywaveError as error:
                self._reporter.warn(str(error))

    def _obey(self, line: str) -> None:
        shows, show = self._shows, self._show
        word, _, rest = line.partition(" ")
        name, _, text = rest.strip().partition(" ")
        controls: dict[str, Callable[[], None]] = {
            "/pause": lambda: shows.pause(show),
            "/resume": lambda: shows.unpause(show),
            "/end": lambda: shows.end(show),
            "/say": lambda: shows.add_line(show, rest),
            "/whisper": lambda: shows.add_line(show, text, to=name),
            "/take": lambda: shows.take_seat(show, rest),
            "/leave": lambda: shows.leave_seat(show, rest),
        }
        if line.startswith("/"):
            self._until_running()
            controls.get(word.lower(), lambda: self._reporter.note(HELP))()
        elif seat := self._seat_to_answer_for():
            shows.answer(show, seat, line)
        else:
            shows.add_line(show, line)

    def _until_running(self) -> None:
        while self._shows.info(self._show).status == "stopped":
            time.sleep(POLL_SECONDS)

    def _seat_to_answer_for(self) -> str | None:
        """Lines from a pipe or a file are all there at once, so each waits for a turn of its own."""
        while True:
            has_obeyed = not self._shows.store.commands(self._show)
            info = self._shows.info(self._show)
            can_wait = not os.isatty(0) and info.unfinished and any(seat.human for seat in info.seats)
            if not info.unfinished or (has_obeyed and (info.waiting_for or not can_wait)):
                return info.waiting_for
            time.sleep(POLL_SECONDS)


def _is_in_background() -> bool:
    """Reading the terminal from there would suspend the whole show."""
    try:
        return sys.platform != "win32" and os.tcgetpgrp(0) != os.getpgrp()
    except OSError:
        return False


def _typed_lines() -> Iterator[str]:
    # Unbuffered, because Python aborts at exit if a thread is still holding the lock of sys.stdin.
    try:
        with open(0, "rb", buffering=0, closefd=False) as keys:
            yield from filter(None, (decode_text(line).strip() for line in keys))
    except OSError:
        return
