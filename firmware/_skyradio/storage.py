"""The SD card: mounting it, recovering it, and its committed state."""

import errno
import gc
import os

import machine
import vfs

from _skyradio import card
from _skyradio.memory import Memory
from _skyradio.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOUNT = "/sd"
ROOT = MOUNT + "/" + card.FOLDER + "/"
# Cheap modules and long wires fail at the higher speeds.
SPEEDS_HZ = (20_000_000, 10_000_000, 4_000_000)


class _Device:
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

    def __init__(self, settings: Settings, memory: Memory) -> None:
        self._pins = settings.pins
        self._memory = memory
        self._device = _Device(None)
        # A file system needs this much heap in one piece, so the room is held from one card to the next.
        self._files: Any = bytearray(4400)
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
        for speed in range(fastest, len(SPEEDS_HZ)):
            self.release()
            try:
                self._start(SPEEDS_HZ[speed])
            except OSError:
                continue
            self.speed = speed
            return self.condition == "ready"
        return False

    def _start(self, hz: int) -> None:
        pins = self._pins
        sd = machine.SDCard(
            slot=2, sck=pins["sd_sck"], mosi=pins["sd_mosi"], miso=pins["sd_miso"], cs=pins["sd_cs"], freq=hz
        )
        self._device = _Device(sd)
        sd.info()  # Reads from a card that never started can look successful; this cannot.
        gc.collect()  # Stale files go first: they point into the old file system without keeping it alive.
        self._files = None
        gc.collect()
        try:
            self._files = vfs.VfsFat(self._device)  # type: ignore[abstract, arg-type]
            vfs.mount(self._files, MOUNT)
        except OSError as error:
            if error.errno != errno.ENODEV:
                raise
            self.condition = "exfat" if self._is_exfat() else "unformatted"
            return
        self.reported = card.reported_names(self.read_sector(card.REPORT_FILE))
        self.load_state()

    def _is_exfat(self) -> bool:
        sector = bytearray(card.SECTOR)
        self._device.readblocks(0, sector)
        if sector[3:8] != b"EXFAT" and sector[450] == 7:  # The first partition is exFAT or NTFS.
            self._device.readblocks(int.from_bytes(sector[454:458], "little"), sector)
        return sector[3:8] == b"EXFAT"

    def release(self) -> None:
        self.condition, self.state = "missing", None
        sd, self._device.sd = self._device.sd, None
        for close_files in self.on_release:
            close_files()
        if sd is not None:
            try:
                vfs.umount(MOUNT)
            except OSError:
                pass
            sd.deinit()
