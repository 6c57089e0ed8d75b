"""A card in a reader, or any folder."""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from _skyradio import card
from skywave._radio.sync.file_systems import cluster_bytes, file_system_at
from skywave._radio.sync.tables import Name
from skywave._radio.sync.volume import REFORMAT_ADVICE, CardFullError
from skywave._support.home import cache_folder
from skywave._support.locks import holding
from skywave.errors import InputError, SkywaveError

_UNREADABLE = {"exfat": "exFAT", "fuseblk": "exFAT or NTFS"}


class FolderVolume:
    bytes_per_second: float | None = None

    def __init__(self, root: Path) -> None:
        if root.name == card.FOLDER:
            root = root.parent
        if kind := _UNREADABLE.get(file_system_at(root)):
            raise InputError(
                f"The card at {root} is formatted as {kind}, which the radio cannot read.", REFORMAT_ADVICE
            )
        self._root = root
        self._ours = root / card.FOLDER

    def lock(self) -> AbstractContextManager[None]:
        """Each sync clears the files that it does not know, so two at once would undo each other."""
        name = hashlib.sha256(os.fsencode(os.path.normcase(self._root.resolve()))).hexdigest()[:32]
        refusal = SkywaveError(f"Another sync is writing to {self._root}.", "Wait for it, then sync again.")
        return holding(cache_folder() / "locks" / f"card-{name}.lock", refusal)

    def states(self) -> list[bytes]:
        return [self._read(name) for name in card.STATE_FILES]

    def reported(self) -> list[Name]:
        return card.reported_names(self._read(card.REPORT_FILE))

    def begin(self) -> None:
        with self._explained():
            self._inside("").mkdir(parents=True, exist_ok=True)
        # Made first, so that the radio finds them at the head of the folder.
        for name in (*card.STATE_FILES, card.REPORT_FILE):
            if len(self._read(name)) != card.SECTOR:
                self._write(name, "wb", bytes(card.SECTOR))

    def space(self) -> tuple[int, int]:
        with self._explained():
            return cluster_bytes(self._root), shutil.disk_usage(self._root).free

    def listing(self) -> dict[Name, int]:
        found = {}
        with self._explained():
            for shard in range(256):
                folder = self._inside(card.shard_of(shard))
                for file in folder.iterdir() if folder.is_dir() else ():
                    if (name := card.name_of(shard, file.name)) and file.is_file():
                        found[name] = file.stat().st_size
        return found

    def read(self, name: Name) -> bytes:
        return self._read(card.path_of(name))

    def write(self, name: Name, data: bytes, start: int, advance: Callable[[float], None]) -> None:
        self._write(card.path_of(name), "ab" if start else "wb", data[start:])
        advance(len(data) - start)

    def is_intact(self, name: Name) -> bool:
        return hashlib.sha256(self.read(name)).digest()[:6] == name[:6]

    def remove(self, name: Name) -> bool:
        with self._explained():
            try:
                self._inside(card.path_of(name)).unlink(missing_ok=True)
            except PermissionError:  # Windows, while a simulated radio plays it.
                return False
        return True

    def commit(self, sector: bytes) -> None:
        self._write(card.STATE_FILES[card.STATE.unpack(sector).generation % 2], "r+b", sector)

    def clear_report(self) -> None:
        self._write(card.REPORT_FILE, "r+b", card.pack_report([]))

    def _inside(self, relative: str) -> Path:
        path = self._ours / relative
        for part in (self._ours, path.parent if relative else path, path):
            if part.is_symlink():
                raise InputError(f"{part} is a link to somewhere else.", "Remove it and sync again.")
        return path

    def _read(self, relative: str) -> bytes:
        with self._explained():
            try:
                return self._inside(relative).read_bytes()
            except OSError as error:
                if error.errno not in (errno.ENOENT, errno.EIO):
                    raise
                return b""

    def _write(self, relative: str, mode: str, data: bytes) -> None:
        with self._explained():
            path = self._inside(relative)
            # Never our own folder: with the card gone, that would be made in its mount point.
            if path.parent != self._ours:
                path.parent.mkdir(exist_ok=True)
            with path.open(mode) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise CardFullError from None
            if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
                raise SkywaveError(
                    f"Cannot write to the card at {self._root}: {error.strerror}.",
                    "Check its lock switch and the folder's permissions, and that it is still in the reader.",
                ) from None
            raise SkywaveError(
                f"The card at {self._root} was pulled out or stopped answering ({error.strerror}).",
                "Put it back and sync again. Nothing is lost, and the sync goes on where it stopped.",
            ) from None
