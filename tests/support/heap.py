"""The most that is asked of the radio's heap at once."""

import contextlib
import dataclasses
import shutil
import socket

from skywave._radio.build.compiling import firmware_files
from skywave._radio.control import RemoteControl
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.interpreter import find_interpreter
from skywave._radio.simulator.virtual_radio import VirtualRadio
from skywave._radio.targets import open_session
from tests.support.board import EVERYTHING, KEY, prepare_flash, sync_keeping_time
from tests.support.cards import make_card, make_image
from tests.support.radio import HOUR, MONDAY, make_programme

OLD_LOG = [[850_000_000 + number, f"{number:02} " + "an old fault " * 5 + "ends", 1] for number in range(12)]
ALARM = [420, [[13_000_000 + 260_000 * number, -300 + number % 2 * 60] for number in range(9)]]


@dataclasses.dataclass
class BusySync:
    """With every part fitted and a full log: a Wi-Fi sync across several items, while one more owner asks for
    the status and two strangers hold connections."""

    folder: object

    def __post_init__(self):
        clips, djs = self.folder / "clips", ("ada", "bo", "cy")
        self.old = make_card(self.folder / "old", make_programme(clips, MONDAY, 26, djs=djs, speech=1))
        self.new = make_programme(clips, MONDAY + 25 * HOUR, 2, djs=djs, edition=1, speech=10)

    def run(self, firmware=None, **hardware):
        """What the radio logged, and the board's counts. `firmware` replaces the usual files."""
        flash, at = self.folder / "flash", MONDAY + 25 * HOUR
        shutil.rmtree(flash, ignore_errors=True)
        prepare_flash(flash, memory={"log": OLD_LOG, "alarm": ALARM})
        for name, data in (firmware or firmware_files(find_interpreter().mpy)).items():
            (flash / name).parent.mkdir(parents=True, exist_ok=True)
            (flash / name).write_bytes(data)
        image = make_image(self.folder / "card.img", self.old, megabytes=512)
        fitted = Hardware(image=image, speed=10, internet=True, knob=60_000, **hardware)
        with contextlib.ExitStack() as stack:
            radio = stack.enter_context(VirtualRadio(fitted, KEY, at=at, flash=flash, settings=EVERYTHING))
            remote = RemoteControl(stack.enter_context(open_session(radio.address, KEY)))
            host, port = radio.address.split(":")

            class Meddler:
                """As the sync's reporter, so that it comes between the sync's own requests."""

                steps = 0

                def note(self, text):
                    pass

                warn = note

                @contextlib.contextmanager
                def step(self, *_):
                    for _ in range(2):
                        stack.enter_context(socket.create_connection((host, int(port))))
                    yield self.advance

                def advance(self, amount):
                    self.steps += 1
                    if self.steps % 8 == 0:
                        remote.status()

            sync_keeping_time(self.new, radio.address, at, reporter=Meddler())
            log = [entry.text for entry in remote.status().log if "old fault" not in entry.text]
        return log, radio.stops[-1]["counts"]
