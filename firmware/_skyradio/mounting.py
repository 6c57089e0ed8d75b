"""Starting the SD card and its file system."""

import errno
import gc

import machine
import vfs

from _skyradio import card
from _skyradio.card import MOUNT
from _skyradio.storage import SPEEDS_HZ, Device, Storage


def mount(storage: Storage, pins: "dict[str, int]", fastest: int) -> None:
    """At the highest speed that works, from that one down."""
    for speed in range(fastest, len(SPEEDS_HZ)):
        storage.release()
        try:
            _start(storage, pins, SPEEDS_HZ[speed])
        except OSError:
            continue
        storage.speed = speed
        return


def _start(storage: Storage, pins: "dict[str, int]", hz: int) -> None:
    sd = machine.SDCard(
        slot=2, sck=pins["sd_sck"], mosi=pins["sd_mosi"], miso=pins["sd_miso"], cs=pins["sd_cs"], freq=hz
    )
    storage.device = Device(sd)
    sd.info()  # Reads from a card that never started can look successful; this cannot.
    gc.collect()  # Stale files go first: they point into the old file system without keeping it alive.
    storage.files = None
    gc.collect()
    try:
        storage.files = vfs.VfsFat(storage.device)  # type: ignore[abstract, arg-type]
        vfs.mount(storage.files, MOUNT)
    except OSError as error:
        if error.errno != errno.ENODEV:
            raise
        storage.condition = "exfat" if _is_exfat(storage.device) else "unformatted"
        return
    storage.reported = card.reported_names(storage.read_sector(card.REPORT_FILE))
    storage.load_state()


def _is_exfat(device: Device) -> bool:
    sector = bytearray(card.SECTOR)
    device.readblocks(0, sector)
    if sector[3:8] != b"EXFAT" and sector[450] == 7:  # The first partition is exFAT or NTFS.
        device.readblocks(int.from_bytes(sector[454:458], "little"), sector)
    return sector[3:8] == b"EXFAT"
