"""Telling a folder from a serial port from a radio on the network."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from _skyradio.settings import DEFAULT_HOSTNAME
from skywave._radio.sync.folder import FolderVolume
from skywave._radio.sync.radio_volume import RadioVolume
from skywave._radio.sync.volume import Volume
from skywave._radio.transport import keys
from skywave._radio.transport.ports import port_exists
from skywave._radio.transport.serial_session import SerialSession
from skywave._radio.transport.session import Session
from skywave._radio.transport.wifi_session import WifiSession, answers
from skywave.errors import InputError

Kind = Literal["folder", "serial", "network"]


def kind_of(target: str, key: str | None = None) -> Kind:
    """A bare word is a radio's name if it is paired or comes with a key, and otherwise a new folder."""
    if not target.strip():
        raise InputError("The target is empty.", "Give a folder, a serial port or HOST[:PORT].")
    if re.fullmatch(r"(?i)(\\\\\.\\)?COM\d+:?|socket://.+", target):
        return "serial"
    if re.fullmatch(r"[A-Za-z]:([\\/].*)?", target) or Path(target).is_dir():
        return "folder"
    if Path(target).is_char_device() or re.match(r"/dev/(?!shm/)", target):
        return "serial"
    if re.search(r"[\\/\s]|^[.~]", target) or Path(target).exists():
        return "folder"
    return "network" if _is_a_radios_name(target, key) or re.search(r"[.:]", target) else "folder"


def folder_of(target: str) -> Path:
    """A bare `E:` would mean the current folder on that drive."""
    return Path(target + "/" if re.fullmatch(r"[A-Za-z]:", target) else target).expanduser()


def is_new_folder(target: str, key: str | None) -> bool:
    return kind_of(target, key) == "folder" and not folder_of(target).exists()


def is_surely_a_radio(target: str) -> bool:
    """Going by its name alone. A name such as `card.new` could as well be a folder's."""
    if kind_of(target) != "network":
        return kind_of(target) == "serial"
    is_address = re.fullmatch(r"(?i)[^.]*|\d+(\.\d+){3}|.+(\.local\.?|:\d+)", target)
    return bool(is_address or keys.stored_key(target) or target == keys.last_radio())


def is_present(target: str) -> bool:
    """Whether a radio is still there. It opens no session, and so disturbs no sync."""
    if kind_of(target) == "network":
        return answers(target)
    return kind_of(target) == "serial" and port_exists(target)


@contextlib.contextmanager
def open_session(target: str, key: str | None = None) -> Iterator[Session]:
    serial = kind_of(target, key) == "serial"
    if not serial and _names_a_folder(target, key):
        raise InputError(f"{target} is a folder, not a radio.", "Give a serial port or HOST[:PORT].")
    session = SerialSession(target) if serial else WifiSession(target, keys.keys_for(target, key))
    with contextlib.closing(session):
        # A simulator's pty soon becomes somebody's terminal, so it is never the default.
        if not re.match(r"/dev/(pts/|ttys\d)|socket://", target):
            keys.note_last(target)
        yield session


@contextlib.contextmanager
def open_volume(target: str, key: str | None) -> Iterator[Volume]:
    """Reaching a radio also sets its clock."""
    if kind_of(target, key) != "folder":
        with open_session(target, key) as session:
            session.set_clock()
            yield RadioVolume(session)
        return
    folder = folder_of(target)
    is_drive = re.match(r"[A-Za-z]:([\\/]|$)", target)
    if is_drive and os.name != "nt" and not folder.is_dir():
        raise InputError(f"{target} is a Windows drive.", "Give the folder where the card is mounted.")
    # Making a card's mount point would hide that the card is not there.
    if not folder.is_dir() and (folder.exists() or _is_for_mounting(folder)):
        raise InputError(f"{folder} is not a folder.", "Check the name, and that the card is in the reader.")
    volume = FolderVolume(folder)
    with volume.lock():
        yield volume


def _names_a_folder(target: str, key: str | None) -> bool:
    """Such a name must not be looked up on the network."""
    return bool(re.search(r"[\\/\s]|^[.~]|^[A-Za-z]:$", target)) or (
        Path(target).exists() and not _is_a_radios_name(target, key)
    )


def _is_a_radios_name(target: str, key: str | None) -> bool:
    return bool(key or target.lower() in ("localhost", DEFAULT_HOSTNAME) or keys.stored_key(target))


def _is_for_mounting(folder: Path) -> bool:
    path = folder.absolute()
    return path == path.parent or bool(
        re.fullmatch(r"/(Volumes|(run/)?media(/[^/]+)?)", path.parent.as_posix())
    )
