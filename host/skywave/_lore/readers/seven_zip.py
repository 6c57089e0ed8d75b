"""Streaming from a 7z archive. py7zr can only push, so it runs in a thread and is made to wait."""

import io
import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from typing import BinaryIO, cast

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

_READ_BYTES = 1 << 14


class _SmallReads(io.IOBase):
    """py7zr unpacks all that it reads at once, and a megabyte of page histories can be a hundred unpacked."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.past_header = False

    def read(self, size: int = -1) -> bytes:
        return self._file.read(min(size, _READ_BYTES) if self.past_header else size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)


class _Pipe(NullIO, WriterFactory):
    def __init__(self) -> None:
        self.blocks: Queue[bytes | Exception | None] = Queue(maxsize=1)
        self.abandoned = False

    def create(self, filename: str) -> Py7zIO:
        return self

    def write(self, data: bytes | bytearray) -> int:
        if self.abandoned:
            raise BrokenPipeError
        self.blocks.put(bytes(data))
        return len(data)

    def fill(self, file: BinaryIO) -> None:
        try:
            source = _SmallReads(file)
            with py7zr.SevenZipFile(cast(BinaryIO, source)) as archive:
                source.past_header = True
                dumps = [name for name in archive.getnames() if name.lower().endswith(".xml")]
                members = dumps or archive.getnames()
                if len(members) != 1:
                    raise ValueError(f"it should hold one .xml file, and holds {len(dumps)}")
                archive.extract(targets=members, factory=self)
            self.blocks.put(None)
        except Exception as error:
            self.blocks.put(error)


def unpack(file: BinaryIO, block_bytes: int) -> Iterator[bytes]:
    pipe = _Pipe()
    thread = threading.Thread(target=pipe.fill, args=(file,), daemon=True)
    thread.start()
    try:
        while (data := pipe.blocks.get()) is not None:
            if isinstance(data, Exception):
                raise data
            for start in range(0, len(data), block_bytes):
                yield data[start : start + block_bytes]
    finally:
        pipe.abandoned = True
        while thread.is_alive():
            with suppress(Empty):
                pipe.blocks.get(timeout=0.01)
