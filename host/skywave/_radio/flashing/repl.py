"""The board's own files, through mpremote."""

import base64
import contextlib
import hashlib
import io
import struct
import time
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from skywave._radio.build.compiling import PACKAGE
from skywave._radio.flashing.chips import chip_named
from skywave._radio.transport.ports import close_port, open_port
from skywave._support.progress import Reporter
from skywave.errors import SkywaveError

# A new board formats its flash first, and a radio may be counting its card's free space.
PATIENCE_SECONDS = 25.0
_GREETING_READ_SECONDS, _READ_SECONDS = 0.2, 5
# Small, since the board compiles each piece in what is left of the radio's heap.
_PIECE_BYTES = 768
_RETRIES = 2
_STAGED = ".new"
_FAILURES = (TransportError, OSError, struct.error, SyntaxError, ValueError)
# The radio's watchdog may be running, and cannot be stopped. A file that an earlier attempt left open would
# overwrite the new one whenever it was collected.
_PREPARE = """
import binascii, gc, hashlib, machine, os
machine.WDT(timeout=600000)
if 'staged' in globals():
 staged.close()
gc.collect()
def digest(path):
 found = hashlib.sha256()
 with open(path, 'rb') as file:
  while piece := file.read(512):
   found.update(piece)
 return binascii.hexlify(found.digest()).decode()
def survey(paths, found):
 for path in paths:
  try:
   is_folder = os.stat(path)[0] & 0x4000
  except OSError:
   continue
  found[path] = None if is_folder else digest(path)
  if is_folder:
   survey([path + '/' + name for name in os.listdir(path)], found)
 return found
"""


class Repl:
    def __init__(self, transport: SerialTransport) -> None:
        self._transport = transport
        transport.exec("import os, sys")
        machine, version, mpy = transport.eval(
            "(os.uname().machine, sys.implementation.version[:2], getattr(sys.implementation, '_mpy', 0))"
        )
        self.chip = chip_named(machine)
        self.release = "{}.{}".format(*version)
        self.mpy: int = mpy
        transport.exec(_PREPARE)

    def read(self, path: str) -> bytes | None:
        return bytes(self._transport.fs_readfile(path)) if self._transport.fs_exists(path) else None

    def install(self, files: Mapping[str, bytes], reporter: Reporter) -> int:
        """Make the package hold just these, and return how many were sent.

        All are sent and verified before any takes its place, so a pulled cable leaves the old firmware whole.
        """
        tops = sorted({path.partition("/")[0] for path in files})
        present: dict[str, str | None] = self._transport.eval(f"survey({tops!r}, {{}})")
        changed = {path: data for path, data in files.items() if present.get(path) != _digest(data)}
        folders = {str(folder) for path in files for folder in PurePosixPath(path).parents[:-1]}
        for folder in sorted(folders - present.keys()):
            self._transport.fs_mkdir(folder)
        with reporter.step("Installing the radio", sum(map(len, changed.values())), "bytes") as advance:
            for path, data in changed.items():
                self._send(path + _STAGED, data)
                advance(len(data))
        # A leftover .py would be imported in place of its .mpy.
        kept = files.keys() | {path + _STAGED for path in changed}
        stale = [path for path in present if path.startswith(PACKAGE) and present[path] and path not in kept]
        self._transport.exec(
            f"for path in {stale!r}: os.remove(path)\n"
            f"for path in {list(changed)!r}: os.rename(path + {_STAGED!r}, path)"
        )
        return len(changed)

    def _send(self, path: str, data: bytes) -> None:
        """The REPL has no checksums, so one garbled byte means sending the file again."""
        for _ in range(_RETRIES):
            with contextlib.suppress(*_FAILURES):
                return self._send_once(path, data)
            _enter(self._transport, _READ_SECONDS)
            self._transport.exec(_PREPARE)
        return self._send_once(path, data)

    def _send_once(self, path: str, data: bytes) -> None:
        """In base 64, which is less than half the size of what mpremote's own copy sends."""
        self._transport.exec(f"staged = open({path!r}, 'wb')")
        for at in range(0, len(data), _PIECE_BYTES):
            piece = base64.b64encode(data[at : at + _PIECE_BYTES])
            self._transport.exec(f"staged.write(binascii.a2b_base64({piece!r}))")
        self._transport.exec("staged.close()")
        if self._transport.eval(f"digest({path!r})") != _digest(data):
            raise TransportError("damaged on the way")


@contextlib.contextmanager
def open_repl(port: str, patience: float = PATIENCE_SECONDS) -> Iterator[Repl]:
    """Stops whatever the board is running, and restarts it at the end."""
    try:
        transport = SerialTransport(port)
    except (TransportError, ValueError):
        close_port(open_port(port))  # mpremote does not say why, and this does.
        transport = SerialTransport(port)
    try:
        # mpremote prints the bytes it did not expect, and those could be the settings.
        with contextlib.redirect_stdout(io.StringIO()):
            try:
                _enter(transport, patience)
            except TransportError:
                raise SkywaveError(
                    f"MicroPython does not answer on {port}.",
                    "Press the board's reset button and run: skywave flash --update\n"
                    "If the board is new, run skywave flash without --update.",
                ) from None
            try:
                yield Repl(transport)
            finally:
                with contextlib.suppress(*_FAILURES):
                    _enter(transport, _READ_SECONDS)  # It may have been left in the middle of a command.
                    transport.exec_raw_no_follow("import machine; machine.reset()")
    except _FAILURES as error:
        raise _explain(error, port) from None
    finally:
        close_port(transport.serial)


def _enter(transport: SerialTransport, patience: float) -> None:
    deadline = time.monotonic() + patience
    transport.in_raw_repl, transport.serial.timeout = False, _GREETING_READ_SECONDS
    while not transport.in_raw_repl:
        if time.monotonic() > deadline:
            raise TransportError("no prompt")
        with contextlib.suppress(TransportError):
            transport.enter_raw_repl(soft_reset=False, timeout_overall=1.5)
    transport.serial.timeout = _READ_SECONDS
    # A slow board answers each greeting in turn, so let those pass and ask for one last prompt.
    time.sleep(0.2)
    transport.serial.reset_input_buffer()
    transport.serial.write(b"\x01")
    transport.read_until(1, b"to exit\r\n", timeout=_READ_SECONDS)


def _explain(error: Exception, port: str) -> SkywaveError:
    """Never in the error's own words, which may quote what was being sent."""
    if isinstance(error, TransportExecError) and error.error_output.rstrip().endswith(("28", "ENOSPC")):
        return SkywaveError("The board's flash memory is full.", "Start afresh: skywave flash")
    return SkywaveError(
        f"The link to the board on {port} failed.", "Check the cable, and finish with: skywave flash --update"
    )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
