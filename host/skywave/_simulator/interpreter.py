"""Finding a Python for the stand-in board, and preparing the firmware for it."""

import functools
import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import _skyradio
from skywave._support.home import cache_folder

FIRMWARE = Path(_skyradio.__file__).parent
_STAND_INS = Path(__file__).parent / "board"
_PROBE = """
import sys, vfs, socket, hashlib, binascii
vfs.VfsFat, hashlib.sha256, binascii.crc32
exec("@micropython.viper\\ndef native(): pass")
assert sys.implementation._mpy & 255 == 6
print("MicroPython %d.%d" % sys.implementation.version[:2])
"""
# Native code is compiled on import, for whatever processor this is.
_KEPT_AS_SOURCE = ("adpcm.py",)


@dataclass(frozen=True)
class Interpreter:
    name: str
    micropython: str | None
    """Its path, unless this is CPython."""

    def command(self, extra_folders: list[Path]) -> list[str]:
        """Runs the board, given one more argument: the file that describes it."""
        if self.micropython:
            folders = [compiled_folder(), *extra_folders]
            start = [
                self.micropython,
                "-X",
                "heapsize=160k",
            ]  # The board cuts it down to Hardware.heap_bytes.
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
    """The firmware and the stand-ins as bytecode, as on a board: the heap is too small to compile in."""
    sources = {
        Path(package.name) / file.relative_to(package): file
        for package in (FIRMWARE, _STAND_INS)
        for file in sorted([*package.glob("*.py"), *package.glob("sounds/*.wav")])
        if file.name != "cpython.py"
    }
    digest = hashlib.sha256(b"".join(bytes(name) + file.read_bytes() for name, file in sources.items()))
    folder = cache_folder() / "simulator" / digest.hexdigest()[:16]
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            for name, file in sources.items():
                _build(file, Path(scratch) / "built" / name)
            try:
                (Path(scratch) / "built").rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another process got there first.
                    raise
    return folder


def _build(source: Path, target: Path) -> None:
    import mpy_cross

    target.parent.mkdir(parents=True, exist_ok=True)
    if source.suffix != ".py" or source.name in _KEPT_AS_SOURCE:
        shutil.copyfile(source, target)
    elif mpy_cross.run("-s", source.name, "-o", str(target.with_suffix(".mpy")), str(source)).wait():
        raise RuntimeError(f"mpy-cross could not compile {source}")
