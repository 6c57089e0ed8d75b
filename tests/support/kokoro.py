"""Kokoro's voices, from its makers' npm package, since not every mirror of the model hub has them."""

import subprocess
import tarfile
import tempfile
from pathlib import Path

from skywave._support.files import write_atomically
from skywave._support.home import cache_folder
from tests.support.programs import find_program

PACKAGE = "kokoro-js@1.2.1"


def voice_file(name):
    folder = cache_folder() / "test-kokoro-voices"
    if not (folder / f"{name}.bin").is_file():
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(
                [find_program("npm"), "pack", PACKAGE], cwd=scratch, check=True, capture_output=True
            )
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
                for member in package:
                    if member.name.endswith(".bin"):
                        write_atomically(folder / Path(member.name).name, package.extractfile(member).read())
    return folder / f"{name}.bin"
