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

from skywave._support.firmware import build
from skywave._support.home import cache_folder

FIRMWARE = build.PACKAGE
_STAND_INS = Path(__file__).parent / "board"
_PROBE = """
import sys, vfs, socket, hashlib, binascii
vfs.VfsFat, hashlib.sha256, binascii.crc32
exec("@micropython.viper\\ndef native(): pass")
assert sys.implementation._mpy & 255 == 6
print("MicroPython %d.%d" % sys.implementation.version[:2])
"""


@dataclass(frozen=True)
class Interpreter:
    name: str
    micropython: str | None
    """Its path, unless this is CPython."""

    def json(self, value: object) -> bytes:
        """MicroPython reads no surrogate pairs, and CPython on Windows no UTF-8."""
        return json.dumps(
            value, default=lambda path: path.resolve().as_posix(), ensure_ascii=not self.micropython
        ).encode()

    def command(self, extra_folders: list[Path], repl: bool = False) -> list[str]:
        """Runs the board, given one more argument: the file that describes it."""
        if self.micropython:
            folders = [compiled_folder(), *extra_folders]
            start = [
                self.micropython,
                "-X",
                "heapsize=160k",
            ]  # The board cuts it down to Hardware.heap_bytes.
            start += ["-i"] if repl else []
        else:
            folders = [FIRMWARE.parent, _STAND_INS.parent, *extra_folders]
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
    return Interpreter(answer.stdout.decode().strip(), str(Path(program).absolute()))


@functools.cache
def compiled_folder() -> Path:
    """The firmware as a board stores it, and the stand-ins as bytecode."""
    stand_ins = [file for file in sorted(_STAND_INS.glob("*.py")) if file.name != "cpython.py"]
    builders = Path(build.__file__).parent.glob("*.py")
    inputs = sorted([*stand_ins, *builders, *FIRMWARE.glob("*.py"), *FIRMWARE.glob("sounds/*.wav")])
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs))
    folder = cache_folder() / "simulator" / digest.hexdigest()[:16]
    if folder.is_dir():
        return folder
    files = build.firmware_files(architecture=None)
    for file in stand_ins:
        files[f"board/{file.stem}.mpy"] = build.compile_source(file.read_text(encoding="utf-8"), file.name)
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
