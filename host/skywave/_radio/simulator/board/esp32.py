"""Stands in for `esp32`: the RAM outside Python's heap, and the key-value store on internal flash."""

import os

from . import internal_flash, world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HEAP_DATA = 4
NVS_FOLDER = "nvs"
_NOT_FOUND, _TOO_SMALL = -0x1102, -0x110C
_ENTRY_BYTES, _PAGE_ENTRIES = 32, 126
_ENTRY_US = 300
_open = open


def idf_heap_info(capability: int) -> "list[tuple[int, int, int, int]]":
    """Total, free, largest and lowest, of two regions."""
    free = world.free_ram()
    return [(113_840, part, part, part) for part in (free // 3, free - free // 3)]


class NVS:
    """Kept in files, as it is not in Python's heap on a board. Each full page costs an erase."""

    # Nearly full at each power-on, so that firmware which trusts to luck has none.
    page_used = 108

    def __init__(self, namespace: str) -> None:
        if NVS_FOLDER not in os.listdir():  # noqa: PTH208
            os.mkdir(NVS_FOLDER)  # noqa: PTH102

    def get_i32(self, key: str) -> int:
        return int(_get(key + ".i32").decode())

    def set_i32(self, key: str, value: int) -> None:
        if not -(2**31) <= value < 2**31:
            raise OverflowError("overflow converting long int to machine word")
        _set(key + ".i32", str(int(value)).encode(), 1)

    def get_blob(self, key: str, buffer: "Any") -> int:
        data = _get(key + ".blob")
        if len(data) > len(buffer):
            raise OSError(_TOO_SMALL, "ESP_ERR_NVS_INVALID_LENGTH")
        buffer[: len(data)] = data
        return len(data)

    def set_blob(self, key: str, data: bytes) -> None:
        _set(key + ".blob", data, 2 + -(-len(data) // _ENTRY_BYTES))

    def commit(self) -> None:
        pass


def _stored(name: str) -> "bytes | None":
    try:
        with _open(NVS_FOLDER + "/" + name, "rb") as file:
            return file.read(os.stat(NVS_FOLDER + "/" + name)[6])  # noqa: PTH116
    except OSError:
        return None


def _store(name: str, data: bytes) -> None:
    with _open(NVS_FOLDER + "/new", "wb") as file:
        file.write(data)
    rename = os.rename if world.ON_MICROPYTHON else os.replace
    rename(NVS_FOLDER + "/new", NVS_FOLDER + "/" + name)


def _get(name: str) -> bytes:
    data = _stored(name)
    if data is None:
        raise OSError(_NOT_FOUND, "ESP_ERR_NVS_NOT_FOUND")
    return data


def _set(name: str, data: bytes, entries: int) -> None:
    if data == _stored(name):
        return
    NVS.page_used += entries
    if NVS.page_used > _PAGE_ENTRIES:
        NVS.page_used = entries
        internal_flash.erase_sector()
    world.spend_on_start_up(entries * _ENTRY_US)
    _store(name, data)
