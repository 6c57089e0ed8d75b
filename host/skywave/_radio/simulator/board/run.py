"""Puts the stand-ins in place, then runs the firmware or a scenario."""

import builtins
import gc
import io
import sys

from . import clocks, esp32, internal_flash, machine, network, polling, sockets, uart, world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Overlay:
    """A module with some of its names replaced."""

    def __init__(self, module: "Any", **names: "Any") -> None:
        self._module = module
        for name, value in names.items():
            setattr(self, name, value)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._module, name)


def install() -> None:
    setup = world.setup
    found: dict[str, Any]
    if world.ON_MICROPYTHON:
        found = {name: __import__(name) for name in ("os", "vfs", "micropython", "gc")}
    else:
        from .cpython import modules

        found = modules()
    chip = _Overlay(None, machine="Generic module with " + setup["chip"].upper(), release="1.29.0")
    found["os"] = _Overlay(found["os"], uname=lambda: chip)
    if setup["folder"]:
        vfs = found["vfs"]
        found["vfs"] = _Overlay(
            vfs,
            VfsFat=lambda device: vfs.VfsPosix(setup["folder"]),
            mount=lambda files, point: vfs.mount(files, point, readonly=setup["read_only"]),
        )
    found["micropython"] = _Overlay(found["micropython"], kbd_intr=uart.port.set_interrupt)
    found.update(
        {"time": clocks, "machine": machine, "select": polling, "network": network, "socket": sockets}
    )
    found["esp32"] = esp32
    heap_free = found["gc"].mem_free
    # The board adds the largest piece of RAM that its heap could grow by.
    found["gc"] = _Overlay(found["gc"], mem_free=lambda: heap_free() + esp32.idf_heap_info(0)[-1][2])
    builtins.open = internal_flash.charging(builtins.open)
    found["sys"] = _Overlay(sys, stdin=uart.port, stdout=uart.port)
    if not setup["console"]:
        builtins.print = uart.port.print
    sys.modules.update(found)


def cap_heap() -> "Any":
    """Takes all but one piece of the heap. On a board these modules are in C, and leave no holes in it."""
    collector: Any = gc
    # The table of names grows by doubling. Let it do so now, or the stand-ins' names would decide when.
    for number in range(10_000):
        free = collector.mem_free()
        hasattr(world, "n" + str(number))
        if free - collector.mem_free() > 2000:
            break
    collector.collect()
    share = io.BytesIO(world.setup["heap_bytes"])
    ballast: Any = None
    size = 1 << 15
    while size:
        try:
            ballast = (ballast, bytearray(size) if size > 8 else None)
        except MemoryError:
            size //= 2
    share.close()  # Which frees it, even if a stale pointer remains.
    return ballast


def main() -> None:
    install()
    if world.setup["console"]:
        if world.setup["program"]:
            __import__(world.setup["program"])
        return
    if world.ON_MICROPYTHON:
        world.setup["ballast"] = cap_heap()
    try:
        __import__(world.setup["program"])
    except Exception as error:
        if world.ON_MICROPYTHON:  # It would print the traceback into the sound.
            sys.print_exception(error, sys.stderr)  # type: ignore[attr-defined]
            raise SystemExit(1) from None
        raise
    world.stop("ended")
