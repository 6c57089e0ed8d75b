"""Compiling the firmware."""

import subprocess
import tempfile
from pathlib import Path

import mpy_cross

import _skyradio
from skywave._radio.build.joining import join_modules
from skywave.errors import SkywaveError

SOURCES = Path(_skyradio.__file__).parent
PACKAGE = "_skyradio"
MAIN = "main.py"
# By MicroPython's numbers. Both chips are xtensawin; the others are simulated boards.
PROCESSORS = {10: "xtensawin", 2: "x64", 1: "x86"}
_MAIN_IN_WHEEL = "board_main.py"
# Joining would take the types that its compiler needs.
_NATIVE = "adpcm"
# Collecting often while the code loads packs it at the bottom of the heap, and leaves the rest in one piece.
_FIRST = "import gc; gc.threshold(1024)"


def processor_of(mpy: int) -> str | None:
    return PROCESSORS.get(mpy >> 10 & 15)


def firmware_files(mpy: int, sources: Path = SOURCES) -> dict[str, bytes]:
    """Contents by path, with main.py last, for a board whose `sys.implementation._mpy` is given."""
    processor = processor_of(mpy)
    if processor is None:
        raise _wrong_micropython()
    decoder = compile_source(
        (sources / f"{_NATIVE}.py").read_text(encoding="utf-8"), f"{_NATIVE}.py", f"-march={processor}"
    )
    if (decoder[1], decoder[2] & 3) != (mpy & 0xFF, mpy >> 8 & 3):
        raise _wrong_micropython()
    files = {f"sounds/{sound.name}": sound.read_bytes() for sound in sorted(sources.glob("sounds/*.wav"))}
    for name, source in {"__init__": _FIRST, **join_modules(sources, "boot", apart=(_NATIVE,))}.items():
        # Under a name that is in the heap already.
        files[f"{name}.mpy"] = compile_source(source, f"{name}.py", "-s", PACKAGE)
    files[f"{_NATIVE}.mpy"] = decoder
    main = next(path for path in (sources / _MAIN_IN_WHEEL, sources.parent / MAIN) if path.is_file())
    return {f"{PACKAGE}/{name}": data for name, data in files.items()} | {MAIN: main.read_bytes()}


def compile_source(source: str, name: str, *options: str) -> bytes:
    """Without line numbers, which would take a tenth of the bytecode's room."""
    with tempfile.TemporaryDirectory(prefix="skywave-") as scratch:
        # Plain names, because on Windows mpy-cross opens no path that is outside the code page.
        Path(scratch, name).write_bytes(source.encode())
        arguments = ("-O3", *options, "-o", "out.mpy", name)
        process = mpy_cross.run(*arguments, cwd=scratch, stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode(errors="replace").strip()
        if process.returncode:
            raise SkywaveError(
                f"Cannot compile the firmware's {name}:\n{complaint}",
                "If you have not changed that file, install Skywave again.",
            )
        return Path(scratch, "out.mpy").read_bytes()


def _wrong_micropython() -> SkywaveError:
    return SkywaveError(
        "The board's MicroPython cannot load this firmware.",
        "Replace it: run skywave flash without --update or --image.",
    )
