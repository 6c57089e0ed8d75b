"""Gives CPython the parts of MicroPython that the firmware uses."""

import builtins
import errno
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import world

_MOUNT = "/sd"
_CLUSTER = 4096
_real_open = open


def _real_path(path: str) -> Path:
    on_card = path == _MOUNT or path.startswith(_MOUNT + "/")
    return Path(world.setup["folder"] + path.removeprefix(_MOUNT) if on_card else path)


def _open(path: Any, mode: str = "r") -> Any:
    if isinstance(path, str) and path.startswith(_MOUNT + "/"):
        if world.setup["read_only"] and mode != "rb":
            raise OSError(errno.EROFS, "read-only")
        return _real_open(_real_path(path), mode, buffering=0)
    return _real_open(path, mode)


def _ilistdir(path: str) -> Iterator[tuple[str, int, int]]:
    return iter([(file.name, 0x4000 if file.is_dir() else 0x8000, 0) for file in _real_path(path).iterdir()])


def _statvfs(path: str) -> tuple[int, ...]:
    total, _, free = shutil.disk_usage(_real_path(path))
    return _CLUSTER, _CLUSTER, total // _CLUSTER, free // _CLUSTER, free // _CLUSTER


def modules() -> dict[str, Any]:
    vars(builtins).update(
        open=_open,
        ptr8=lambda buffer: buffer,
        ptr16=lambda buffer: buffer,
    )
    files = SimpleNamespace(
        stat=lambda path: _real_path(path).stat(),
        mkdir=lambda path: _real_path(path).mkdir(),
        remove=lambda path: _real_path(path).unlink(),
        ilistdir=_ilistdir,
        statvfs=_statvfs,
        urandom=os.urandom,
    )
    return {
        "os": files,
        "vfs": SimpleNamespace(VfsPosix=str, mount=lambda *_, **__: None, umount=lambda _: None),
        "gc": SimpleNamespace(collect=lambda: None, threshold=lambda size: None, mem_free=lambda: 0),
        "micropython": SimpleNamespace(viper=lambda function: function),
    }
