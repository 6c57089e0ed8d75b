"""Installs Skywave and its locked dependencies into .venv. Needs only Python, 3.8 or later.

Where that Python has no wheels, uv finds or downloads one that has.
"""

from __future__ import annotations

import os
import platform
import shutil
import struct
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).resolve().parents[1]
ENVIRONMENT = REPOSITORY / ".venv"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
OLDEST_GLIBC = (2, 28)
# The kernel's version, since some Pythons report every recent macOS as 10.16.
DARWIN_OF_MACOS_12, DARWIN_OF_MACOS_14 = 21, 23
FIRST_WINDOWS_11_BUILD = 22000


class Lock(NamedTuple):
    file: str
    pythons: tuple[str, ...]
    """Those for which all of it has wheels, oldest first."""


CURRENT = Lock("requirements.lock", ("3.11", "3.12", "3.13"))
OLDER_MACS = Lock("requirements-older-macs.lock", ("3.11", "3.12"))


class Computer(NamedTuple):
    system: str
    machine: str
    version: tuple[int, ...]
    """Of Darwin, of Windows or of glibc. Empty on a Linux without glibc."""
    bits: int = 64
    """Of the Python that is running."""


def this_computer() -> Computer:
    system = platform.system()
    libc, libc_version = platform.libc_ver()
    versions = {"Darwin": platform.release(), "Windows": platform.version()}
    version = versions.get(system, libc_version if libc == "glibc" else "")
    numbers = tuple(int(part) for part in version.split(".") if part.isdigit())
    return Computer(system, platform.machine().lower(), numbers, 8 * struct.calcsize("P"))


def why_not(computer: Computer) -> str | None:
    system, machine, version, bits = computer
    if system not in ("Linux", "Darwin", "Windows"):
        return f"it is {system}, and there are builds only for Linux, macOS and Windows"
    if machine not in ("x86_64", "amd64", "aarch64", "arm64") or (system == "Linux" and bits == 32):
        return f"it runs a {bits}-bit system on {machine}, and they need a 64-bit one on x86 or ARM"
    if system == "Linux" and version < OLDEST_GLIBC:
        found = "glibc {}.{}".format(*version) if version else "no glibc (Alpine has musl)"
        return f"it has {found}, and they need glibc 2.28, as in Debian 10, Ubuntu 20.04 or later"
    if system == "Darwin" and version[0] < DARWIN_OF_MACOS_12:
        return "they need macOS 12 or later"
    if system == "Windows" and machine == "arm64" and version < (10, 0, FIRST_WINDOWS_11_BUILD):
        return "on ARM they need Windows 11, which can run x64 programs"
    if system == "Windows" and version < (10,):
        return "they need Windows 10 or later"
    return None


def lock_for(computer: Computer) -> Lock:
    is_older = computer.machine == "x86_64" or computer.version < (DARWIN_OF_MACOS_14,)
    return OLDER_MACS if computer.system == "Darwin" and is_older else CURRENT


def python_request(computer: Computer) -> str:
    """In uv's notation. Windows for ARM has no wheel of ChromaDB, but runs an x64 Python."""
    pythons = lock_for(computer).pythons
    versions = f">={pythons[0]},<3.{int(pythons[-1][2:]) + 1}"
    return f"cpython-{versions}-windows-x86_64-none" if computer.system == "Windows" else f"cpython{versions}"


def this_python_suits() -> bool:
    return (
        "{}.{}".format(*sys.version_info) in lock_for(this_computer()).pythons
        and sys.implementation.name == "cpython"
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and sysconfig.get_platform() not in ("win32", "win-arm64")
    )


def program(environment: Path, name: str) -> Path:
    return environment / PROGRAMS / (f"{name}.exe" if os.name == "nt" else name)


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    try:
        return not subprocess.run(list(map(str, command)), cwd=REPOSITORY, capture_output=quietly).returncode
    except OSError:
        return False


def environment_will_do() -> bool:
    """A failed install may have left one with the wrong Python, and an upgrade may have taken its Python."""
    suits = "import sys; from tools.install import this_python_suits; sys.exit(not this_python_suits())"
    check = "pass" if program(ENVIRONMENT, "skywave").exists() else suits
    return succeeds(program(ENVIRONMENT, "python"), "-c", check, quietly=True)


def fetch_uv(scratch: Path) -> Path:
    pin = next(line for line in (REPOSITORY / CURRENT.file).read_text().split() if line.startswith("uv=="))
    venv.create(scratch, symlinks=os.name != "nt")
    python = program(scratch, "python")
    # Debian and Ubuntu leave ensurepip out of Python; the system's own pip can still fill the environment.
    if succeeds(python, "-m", "ensurepip", quietly=True):
        pip = [python, "-m", "pip"]
    elif succeeds(sys.executable, "-m", "pip", "--python", python, "--version", quietly=True):
        pip = [Path(sys.executable), "-m", "pip", "--python", python]
    else:
        sys.exit(
            "This Python has no pip. Install uv (https://docs.astral.sh/uv/) or python3-venv, then retry."
        )
    if not succeeds(*pip, "install", "--quiet", "--disable-pip-version-check", pin):
        sys.exit("Could not fetch uv, the installer; pip's reason is above. Mend that and run this again.")
    return program(scratch, "uv")


def make_environment(uv: str | Path, computer: Computer) -> None:
    pythons = lock_for(computer).pythons
    wanted = f"CPython {pythons[0]} to {pythons[-1]}{' for x64' if computer.system == 'Windows' else ''}"
    python = sys.executable
    if not this_python_suits():
        print(f"Skywave needs {wanted} here. Finding or fetching one.", file=sys.stderr)
        python = python_request(computer)
    clear = ["--clear"] if ENVIRONMENT.exists() else []
    if not succeeds(uv, "venv", "--quiet", "--no-project", *clear, "--python", python, ENVIRONMENT):
        sys.exit(
            f"Could not make .venv with {wanted}; the reason is above. "
            "If the download failed, install one from python.org or your package manager and run this again."
        )


def main() -> None:
    computer = this_computer()
    if reason := why_not(computer):
        sys.exit(f"Skywave's speech and search libraries have no builds for this computer: {reason}.")
    print("Installing Skywave into .venv", file=sys.stderr)
    is_ready = environment_will_do()
    with tempfile.TemporaryDirectory() as scratch:
        own = is_ready and shutil.which("uv", path=ENVIRONMENT / PROGRAMS)
        # An activated .venv puts its own uv on the path, and that goes when .venv is made again.
        others = [each for each in os.get_exec_path() if Path(each) != ENVIRONMENT / PROGRAMS]
        uv = own or shutil.which("uv", path=os.pathsep.join(others)) or fetch_uv(Path(scratch))
        if not is_ready:
            make_environment(uv, computer)
        wanted = ["-r", lock_for(computer).file, "-e", "."]
        if not succeeds(uv, "pip", "install", "--quiet", "--python", program(ENVIRONMENT, "python"), *wanted):
            sys.exit("Installing failed; the reason is above. Mend that and run this again.")


if __name__ == "__main__":
    main()
