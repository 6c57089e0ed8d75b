"""The serial port when it is the terminal that the REPL also uses."""

import select
import sys


class Console:
    def __init__(self) -> None:
        self.buffer = self
        self.readinto = sys.stdin.buffer.readinto  # type: ignore[union-attr]
        self.write = sys.stdout.buffer.write
        self._poller = select.poll()
        self._poller.register(sys.stdin, select.POLLIN)

    def set_interrupt(self, byte: int) -> None:
        pass

    def ready(self) -> bool:
        return bool(self._poller.poll(0))
