"""Writing MicroPython with esptool, through the chip's boot loader."""

import contextlib
from collections.abc import Iterator
from typing import Any

from esptool import cmds
from esptool.logger import TemplateLogger, log
from esptool.util import FatalError

from skywave._radio.flashing.chips import Chip, chip_named
from skywave._radio.flashing.port_finder import Cable
from skywave._radio.transport.ports import close_port, open_port
from skywave._support.progress import Advance, Reporter
from skywave.errors import SkywaveError

_FAST_BAUD = 460_800
_CONNECT_ATTEMPTS = 4
_READ_SECONDS = 3
_MIN_FLASH_MB = 4
# esptool's packet reader is a generator, and is spent once it has raised.
_FAILURES = (FatalError, OSError, StopIteration)


class _Progress(TemplateLogger):  # type: ignore[misc]
    """Passes on how much of the image is written, and none of esptool's chatter."""

    def __init__(self) -> None:
        self.follow(lambda amount: None, 0)

    def follow(self, advance: Advance, size: int) -> None:
        self._advance, self._size, self._done = advance, size, 0

    def progress_bar(self, cur_iter: int, total_iters: int, *_: object, **__: object) -> None:
        done = self._size * cur_iter // max(1, total_iters)
        self._advance(done - self._done)
        self._done = done

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    print = note = warning = error = stage = set_verbosity = _ignore


# esptool lets its logger be replaced only once.
_PROGRESS = _Progress()
log.set_logger(_PROGRESS)


class BootLoader:
    def __init__(self, cable: Cable) -> None:
        self._cable = cable
        self._connect()

    @property
    def chip(self) -> Chip:
        return chip_named(self._esp.CHIP_NAME)

    def write(self, image: bytes, reporter: Reporter) -> None:
        """Erase the whole flash, write the image and verify it."""
        self._prepare_flash()
        try:
            try:
                self._esp.change_baud(_FAST_BAUD)
                self._erase_and_write(image, reporter)
            except _FAILURES:
                reporter.warn("Writing failed at high speed. Trying again slowly, which takes two minutes.")
                close_port(self._port)
                self._connect()
                self._prepare_flash()
                self._erase_and_write(image, reporter)
        except _FAILURES as error:
            raise SkywaveError(
                f"Writing MicroPython failed ({_reason(error)}).",
                "Use a short cable and no hub, take the other modules off the board, and run this again.",
            ) from None

    def restart(self) -> None:
        """Run whatever is in flash."""
        with contextlib.suppress(*_FAILURES):
            # Over native USB, an ordinary reset leaves a chip that was started with BOOT held in its loader.
            cmds.reset_chip(self._esp, "watchdog-reset" if self._cable.is_native else "hard-reset")
        close_port(self._port)

    def _connect(self) -> None:
        try:
            self._esp = self._detect()
        except SkywaveError:
            if not self._cable.is_native:
                raise
            self._cable.follow_reset()  # MicroPython's port has given way to the boot loader's.
            self._esp = self._detect()

    def _detect(self) -> Any:
        self._port = open_port(self._cable.port)
        self._port.timeout = _READ_SECONDS
        try:
            return cmds.detect_chip(self._port, connect_attempts=_CONNECT_ATTEMPTS)
        except _FAILURES as error:
            close_port(self._port)
            raise SkywaveError(
                f"No ESP32 boot loader answers on {self._cable.port} ({_reason(error)}).",
                "Hold the board's BOOT button, press and release EN or RST, let go of BOOT, and try again.",
            ) from None

    def _prepare_flash(self) -> None:
        try:
            self._esp = cmds.run_stub(self._esp)
            cmds.attach_flash(self._esp)
            size = cmds.detect_flash_size(self._esp)
            locked = self._esp.get_flash_encryption_enabled() or self._esp.get_secure_boot_enabled()
        except _FAILURES as error:
            raise SkywaveError(
                f"Cannot reach the board's flash memory ({_reason(error)}).",
                "Take the other modules off the board, above all from GPIO 12, and run this again.",
            ) from None
        if locked:
            raise SkywaveError(
                "This chip is locked by secure boot or encryption, and erasing would ruin it.",
                "Use another board.",
            )
        if size and (size.endswith("KB") or int(size.removesuffix("MB")) < _MIN_FLASH_MB):
            raise SkywaveError(
                f"This board has {size} of flash memory.", f"Use one with {_MIN_FLASH_MB} MB or more."
            )

    def _erase_and_write(self, image: bytes, reporter: Reporter) -> None:
        reporter.note("Erasing the board.")
        cmds.erase_flash(self._esp)
        with reporter.step("Writing MicroPython", len(image), "bytes") as advance:
            _PROGRESS.follow(advance, len(image))
            cmds.write_flash(self._esp, [(self.chip.image_offset, image)])


@contextlib.contextmanager
def open_boot_loader(cable: Cable) -> Iterator[BootLoader]:
    loader = BootLoader(cable)
    try:
        yield loader
    finally:
        loader.restart()


def _reason(error: BaseException) -> str:
    first_line = str(error).partition("\n")[0].removeprefix("Failed to connect to Espressif device: ")
    return first_line.rstrip(".!") or "it stopped answering"
