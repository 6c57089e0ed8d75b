"""Finding a Python for the stand-in board, and preparing the firmware for it."""

import functools
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from skywave._radio.build import compiling
from skywave._support.home import cache_folder

_STAND_INS = Path(__file__).parent / "board"
# More than the stand-ins need. The board cuts the heap down once they are loaded.
_STAND_IN_BYTES = 130_000
_PROBE = """
import sys, vfs, socket, hashlib, binascii
vfs.VfsFat, hashlib.sha256, binascii.crc32
exec("@micropython.viper\\ndef native(): pass")
assert sys.implementation._mpy & 255 == 6
print("%d.%d" % sys.implementation.version[:2], sys.implementation._mpy, 64 if sys.maxsize >> 32 else 32)
"""


@dataclass(frozen=True)
class Interpreter:
    name: str
    micropython: str | None
    """Its path, unless this is CPython."""
    mpy: int = 0
    """What it can load, as `sys.implementation._mpy`."""
    bits: int = 64

    def json(self, value: object) -> bytes:
        """MicroPython reads no surrogate pairs, and CPython on Windows no UTF-8."""
        return json.dumps(
            value, default=lambda path: path.resolve().as_posix(), ensure_ascii=not self.micropython
        ).encode()

    @property
    def main(self) -> str:
        """The module that starts the radio."""
        return "main" if self.micropython else "board.power_on"

    def firmware_folder(self) -> Path:
        return _built(self.mpy) / "flash" if self.micropython else compiling.SOURCES.parent

    def command(self, folders: list[Path], heap_bytes: int, repl: bool = False) -> list[str]:
        """Runs the board, given one more argument: the file that describes it."""
        if self.micropython:
            folders = [_built(self.mpy) / "stand-ins", *folders]
            start = [self.micropython, "-X", f"heapsize={heap_bytes + _STAND_IN_BYTES}"]
            start += ["-i"] if repl else []
        else:
            folders = [_STAND_INS.parent, *folders]
            start = [sys.executable, "-S", "-P"]
        paths = [folder.as_posix() for folder in folders]
        return [*start, "-c", f"import sys; sys.path.extend({paths!r}); from board.run import main; main()"]


CPYTHON = Interpreter(f"CPython {sys.version_info.major}.{sys.version_info.minor}", None)


def find_interpreter() -> Interpreter:
    """MicroPython if PATH has one that can run the firmware, and otherwise this Python."""
    program = shutil.which("micropython")
    return _probe(program) if program else CPYTHON


@functools.cache
def _probe(program: str) -> Interpreter:
    try:
        answer = subprocess.run([program, "-c", _PROBE], capture_output=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return CPYTHON
    release, mpy, bits = answer.stdout.decode().split()
    if not compiling.processor_of(int(mpy)):
        return CPYTHON
    return Interpreter(f"MicroPython {release}", str(Path(program).absolute()), int(mpy), int(bits))


@functools.cache
def _built(mpy: int) -> Path:
    """The firmware as flashing leaves it, and the stand-ins as bytecode."""
    stand_ins = [file for file in sorted(_STAND_INS.glob("*.py")) if file.name != "cpython.py"]
    builders = Path(compiling.__file__).parent.glob("*.py")
    inputs = sorted(
        [*stand_ins, *builders, *compiling.SOURCES.glob("*.py"), *compiling.SOURCES.glob("sounds/*")]
    )
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs))
    folder = cache_folder() / "simulator" / f"{mpy}-{digest.hexdigest()[:16]}"
    if folder.is_dir():
        return folder
    files = {f"flash/{name}": data for name, data in compiling.firmware_files(mpy).items()}
    for file in stand_ins:
        source = file.read_text(encoding="utf-8")
        files[f"stand-ins/board/{file.stem}.mpy"] = compiling.compile_source(source, file.name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        for name, data in files.items():
            path = Path(scratch, "built", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        try:
            Path(scratch, "built").rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process got there first.
                raise
    return folder
