"""Opening and closing a serial port without resetting the board."""

import contextlib
import errno
import sys
from pathlib import Path

import serial
from serial.tools import list_ports

from _skyradio.wire import BAUD
from skywave.errors import InputError, SkywaveError


def open_port(name: str) -> serial.Serial:
    """DTR and RTS both stay asserted, which the usual reset circuit ignores."""
    try:
        port: serial.Serial = serial.serial_for_url(
            name.removesuffix(":"), BAUD, timeout=0.02, write_timeout=5, exclusive=True
        )
    except (serial.SerialException, ValueError) as error:
        raise explain_port_error(name, error) from None
    return port


def port_exists(name: str) -> bool:
    """Without opening it, which another program may be about to do. A URL cannot be told, and counts."""
    plain = name.removesuffix(":").removeprefix("\\\\.\\").upper()
    return (
        "://" in name
        or Path(name).exists()
        or any(port.device.upper() == plain for port in list_ports.comports())
    )


def close_port(port: serial.Serial) -> None:
    with contextlib.suppress(OSError):  # RTS first: with DTR cleared alone, the board resets.
        port.rts = False
        port.dtr = False
    with contextlib.suppress(OSError):
        port.close()


def explain_port_error(name: str, error: Exception) -> SkywaveError:
    number = getattr(error, "errno", None)
    # Windows gives no number, and says "access is denied" of a port that is in use.
    if number in (errno.EBUSY, errno.EAGAIN) or (sys.platform == "win32" and "PermissionError" in str(error)):
        return SkywaveError(
            f"{name} is in use by another program.",
            "Close Thonny, mpremote, a serial monitor or another sync.",
        )
    if number == errno.EACCES:
        return SkywaveError(
            f"You have no permission to use {name}.",
            "Join its group (sudo usermod -aG dialout $USER; uucp on Arch), then log in again.",
        )
    found = ", ".join(port.device for port in list_ports.comports() if port.vid)
    return InputError(
        f"Cannot open the serial port {name}.",
        f"USB ports found: {found}."
        if found
        else "No USB serial port was found. Try another cable, since many only charge, and check that the "
        "CP210x or CH340 driver is installed.",
    )
