"""Puts the stand-ins in place, then runs the firmware or a scenario."""

import builtins
import gc
import sys

from . import clocks, machine, network, polling, sockets, uart, world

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
        found = {name: __import__(name) for name in ("os", "vfs", "micropython")}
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
    found["sys"] = _Overlay(sys, stdin=uart.port, stdout=uart.port)
    if not setup["console"]:
        builtins.print = uart.port.print
    sys.modules.update(found)


def cap_heap() -> bytearray:
    """On a board these modules are in C, so the firmware's share is counted from here."""
    collector: Any = gc
    collector.collect()
    return bytearray(collector.mem_free() - world.setup["heap_bytes"])


def run_main_file() -> None:
    """From here on, only what is on the board's own flash can be imported."""
    sys.path.pop()
    if "main.py" in __import__("os").listdir():
        __import__("main")


def main() -> None:
    install()
    if world.setup["console"]:
        run_main_file()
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
