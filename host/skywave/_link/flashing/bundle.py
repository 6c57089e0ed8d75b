"""The firmware as the files that go on the board."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

import _skyradio
from skywave.errors import SkywaveError

PACKAGE = "_skyradio"
MAIN = "main.py"
_SOURCES = Path(_skyradio.__file__).parent
_MAIN_IN_WHEEL = "board_main.py"
# By MicroPython's numbers. Both chips are xtensawin, and x64 is the simulated board.
_PROCESSORS = {10: "xtensawin", 2: "x64"}


def build_bundle(mpy: int, sources: Path = _SOURCES) -> dict[str, bytes]:
    """Contents by path, for a board whose `sys.implementation._mpy` is given."""
    version, native_version, processor = mpy & 0xFF, mpy >> 8 & 3, _PROCESSORS.get(mpy >> 10 & 15)
    if processor is None:
        raise _wrong_micropython()
    files = {}
    for source in sorted(sources.glob("*.py")):
        if source.name != _MAIN_IN_WHEEL:
            code = files[f"{PACKAGE}/{source.stem}.mpy"] = _compile(source, processor)
            is_native = bool(code[2] >> 2)
            if code[1] != version or (is_native and code[2] & 3 != native_version):
                raise _wrong_micropython()
    for sound in sorted(sources.glob("sounds/*.wav")):
        files[f"{PACKAGE}/sounds/{sound.name}"] = sound.read_bytes()
    in_wheel = sources / _MAIN_IN_WHEEL
    files[MAIN] = (in_wheel if in_wheel.is_file() else sources.parent / MAIN).read_bytes()
    return files


def _compile(source: Path, processor: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="skywave-") as scratch:
        # Plain names, because on Windows mpy-cross opens no path that is outside the code page.
        (Path(scratch) / source.name).write_bytes(source.read_bytes())
        arguments = (f"-march={processor}", "-o", "out.mpy", source.name)
        process = mpy_cross.run(*arguments, cwd=scratch, stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            raise SkywaveError(
                f"Cannot compile the firmware's {source.name}:\n{complaint}",
                "If you have not changed that file, install Skywave again.",
            )
        return (Path(scratch) / "out.mpy").read_bytes()


def _wrong_micropython() -> SkywaveError:
    return SkywaveError(
        "The board's MicroPython cannot load this firmware.",
        "Replace it: run skywave flash without --update or --image.",
    )
