"""Watches the USB cable, and loads the code that answers it for as long as something is there."""

import select
import sys

import micropython

from _skyradio import wire
from _skyradio.loading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _skyradio.radio import Radio
    from _skyradio.serial_host import SerialHost


class SerialLink:
    def __init__(self, radio: "Radio") -> None:
        self._radio = radio
        # It outlasts a pause in a sync, since it may hold the large buffer.
        self._reader = wire.Reader(wire.SMALL_FRAME, 4)
        self._poller = select.poll()
        self._poller.register(sys.stdin, select.POLLIN)
        self._host: SerialHost | None = None
        # One stray byte must not stop the radio, so SerialHost listens for mpremote instead.
        micropython.kbd_intr(-1)

    def turn(self) -> bool:
        if self._host is None:
            for _ in self._poller.ipoll(0):
                break
            else:
                return False
            from _skyradio.serial_host import SerialHost

            unload("serial_host")
            self._host = SerialHost(self._radio, self._reader, self._poller)
        busy = self._host.turn()
        if not busy and self._host.has_gone():
            self._host = None
        return busy
