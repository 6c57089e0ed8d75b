"""Compiling the firmware."""

import tempfile
from pathlib import Path

import mpy_cross

import _skyradio
from skywave._support.firmware.joining import join_modules
from skywave.errors import SkywaveError

PACKAGE = Path(_skyradio.__file__).parent
BOARD_ARCHITECTURE = "xtensawin"


def firmware_files(architecture: str | None = BOARD_ARCHITECTURE) -> dict[str, bytes]:
    """Each file for internal flash by its path, with main.py last.

    Without an architecture the decoder stays as source, and is compiled to native code where it runs.
    """
    decoder = (PACKAGE / "adpcm.py").read_text(encoding="utf-8")
    files = {f"sounds/{sound.name}": sound.read_bytes() for sound in sorted(PACKAGE.glob("sounds/*.wav"))}
    files["__init__.mpy"] = compile_source("", "__init__.py")
    files["boot.mpy"] = compile_source(join_modules(PACKAGE, "boot", apart=("adpcm",)), "boot.py")
    if architecture:
        files["adpcm.mpy"] = compile_source(decoder, "adpcm.py", f"-march={architecture}")
    else:
        files["adpcm.py"] = decoder.encode()
    # A wheel has no place for main.py but inside the package.
    main = next(path for path in (PACKAGE / "board_main.py", PACKAGE.parent / "main.py") if path.is_file())
    return {f"{PACKAGE.name}/{name}": data for name, data in files.items()} | {"main.py": main.read_bytes()}


def compile_source(source: str, name: str, *options: str) -> bytes:
    """Without line numbers, which would take a tenth of the bytecode's room."""
    with tempfile.TemporaryDirectory() as folder:
        text, bytecode = Path(folder, "in.py"), Path(folder, "out.mpy")
        text.write_text(source, encoding="utf-8")
        if mpy_cross.run("-O3", "-s", name, "-o", str(bytecode), *options, str(text)).wait():
            raise SkywaveError(f"mpy-cross could not compile {name}.", "Reinstall Skywave.")
        return bytecode.read_bytes()
