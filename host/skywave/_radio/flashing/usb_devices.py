"""What is plugged in, whether or not a driver has made a port of it."""

import contextlib
import re
import subprocess
import sys
from pathlib import Path

SYSFS_DEVICES = Path("/sys/bus/usb/devices")
UsbId = tuple[int, int]


def attached_devices() -> set[UsbId] | None:
    """Vendor and product ids, or None if this computer does not tell."""
    try:
        if sys.platform == "win32":
            return ids_in_pnputil(_output("pnputil", "/enum-devices", "/connected"))
        if sys.platform == "darwin":
            return ids_in_ioreg(_output("ioreg", "-p", "IOUSB", "-l"))
        return ids_in_sysfs(SYSFS_DEVICES)
    except (OSError, subprocess.SubprocessError):
        return None


def ids_in_pnputil(listing: str) -> set[UsbId]:
    found = re.findall(r"(?i)VID_([0-9a-f]{4})&PID_([0-9a-f]{4})", listing)
    return {(int(vendor, 16), int(product, 16)) for vendor, product in found}


def ids_in_ioreg(listing: str) -> set[UsbId]:
    devices = (dict(re.findall(r'"id(Vendor|Product)" = (\d+)', entry)) for entry in listing.split("+-o "))
    return {(int(ids["Vendor"]), int(ids["Product"])) for ids in devices if len(ids) == 2}


def ids_in_sysfs(folder: Path) -> set[UsbId]:
    found = set()
    for device in folder.iterdir():
        with contextlib.suppress(OSError, ValueError):  # Interfaces are listed too, and have no ids.
            vendor, product = ((device / name).read_bytes() for name in ("idVendor", "idProduct"))
            found.add((int(vendor, 16), int(product, 16)))
    return found


def _output(*command: str) -> str:
    answer = subprocess.run(command, capture_output=True, timeout=20, check=True)
    return answer.stdout.decode("ascii", errors="replace")
