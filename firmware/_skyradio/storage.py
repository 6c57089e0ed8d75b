"""The SD card: recovering it, and its committed state."""

import errno
import os

import vfs

from _skyradio import card
from _skyradio.card import MOUNT, ROOT
from _skyradio.loading import unload
from _skyradio.memory import Memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _skyradio.settings import Settings

# Cheap modules and long wires fail at the higher speeds.
SPEEDS_HZ = (20_000_000, 10_000_000, 4_000_000)


class Device:
    """Turns the driver's False into an error, and keeps a stale file's finaliser off a remounted card."""

    def __init__(self, sd: "Any") -> None:
        self.sd = sd

    def readblocks(self, number: int, buffer: bytearray) -> int:
        return _status(self.sd is not None and self.sd.readblocks(number, buffer))

    def writeblocks(self, number: int, buffer: bytearray) -> int:
        return _status(self.sd is not None and self.sd.writeblocks(number, buffer))

    def ioctl(self, operation: int, argument: int) -> "Any":
        return -1 if self.sd is None else self.sd.ioctl(operation, argument)


def _status(result: "bool | int | None") -> int:
    return -errno.EIO if result is False or (result or 0) < 0 else 0


def close_quietly(file: "Any") -> None:
    try:
        if file:
            file.close()
    except OSError:
        pass


class Storage:
    """`condition` is "ready", "missing", "exfat", "unformatted" or "newer"."""

    def __init__(self, settings: "Settings", memory: Memory) -> None:
        self._pins = settings.pins
        self._memory = memory
        self.device = Device(None)
        # A file system needs this much heap in one piece, so the room is held from one card to the next.
        self.files: Any = bytearray(4400)
        self.on_release: list[Any] = []
        self.speed = self.restarts = 0
        self.condition = "missing"
        self.state: card.State | None = None
        self.reported: list[bytes] = []
        self.free_kb = 0

    def insert(self) -> bool:
        """Look for a card afresh. This can take seconds, so call it only while nothing plays."""
        if self._mount(0):
            try:
                self.space()
            except OSError:
                self.condition, self.state = "missing", None
        return self.condition == "ready"

    def space(self) -> "tuple[int, int]":
        """The cluster size and the free clusters. Only the first call on a card is slow."""
        figures = os.statvfs(MOUNT)
        self.free_kb = figures[0] * figures[4] // 1024
        return figures[0], figures[4]

    def speed_hz(self) -> int:
        return SPEEDS_HZ[self.speed]

    def fault(self, name: bytes, error: Exception) -> None:
        """Deal with a file that could not be read."""
        state = self.state
        if isinstance(error, OSError) and (error.errno != errno.ENOENT or not self._reload()):
            self.recover()
        if self.state != state:  # The file is not at fault: the card has gone, or was synced elsewhere.
            return
        self._memory.log("cannot read " + card.path_of(name))
        if name not in self.reported:
            self.report(self.reported[1 - card.MAX_REPORTED :] + [name])

    def _reload(self) -> bool:
        try:
            self.load_state()
        except OSError:
            return False
        return True

    def recover(self) -> bool:
        """After an error the driver must be made anew. Says whether the card is still there."""
        reported = self.reported
        self.restarts += 1
        if self._mount(min(self.speed + 1, len(SPEEDS_HZ) - 1)):
            self.reported = reported
            return True
        self._memory.log("the card was removed or has failed")
        return False

    def report(self, names: "list[bytes]") -> None:
        """Keep the list on the card too, for a sync through a card reader."""
        self.reported = names
        try:
            with open(ROOT + card.REPORT_FILE, "r+b") as file:
                file.write(card.pack_report(names))
        except OSError:
            pass

    def read_sector(self, file_name: str) -> bytes:
        try:
            with open(ROOT + file_name, "rb") as file:
                return bytes(file.read(card.SECTOR))
        except OSError as error:
            if error.errno != errno.ENOENT:
                raise
            return b""

    def load_state(self) -> None:
        self.state = None
        try:
            states = card.valid_states([self.read_sector(name) for name in card.STATE_FILES])
        except card.NewerCardError as error:
            self.condition = "newer"
            self._memory.log(f"the card is in format {error.args[0]}: update the firmware")
        else:
            self.condition = "ready"
            self.state = states[0] if states else None

    def _mount(self, fastest: int) -> bool:
        from _skyradio.mounting import mount

        unload("mounting")
        mount(self, self._pins, fastest)
        return self.condition == "ready"

    def release(self) -> None:
        self.condition, self.state = "missing", None
        sd, self.device.sd = self.device.sd, None
        for close_files in self.on_release:
            close_files()
        if sd is not None:
            try:
                vfs.umount(MOUNT)
            except OSError:
                pass
            sd.deinit()
