"""Installs Skywave and its locked dependencies into .venv, on any system. Needs only Python."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
ENVIRONMENT = REPOSITORY / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
UV = "uv==0.13.15"


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=REPOSITORY).returncode:
        sys.exit("Installing failed; the reason is above. Check the connection and run this again.")


def find_or_install_uv() -> str | Path:
    if uv := shutil.which("uv", path=PROGRAMS) or shutil.which("uv"):
        return uv
    # Debian and Ubuntu leave ensurepip out of Python; the system's own pip can still fill the environment.
    if subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode == 0:
        run(PYTHON, "-m", "pip", "install", "--quiet", UV)
    elif subprocess.run([sys.executable, "-m", "pip", "--python", PYTHON, "install", "-q", UV]).returncode:
        sys.exit(
            "This Python has no pip. Install uv (https://docs.astral.sh/uv/) or python3-venv, then retry."
        )
    return PROGRAMS / "uv"


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Skywave needs Python 3.11 or later. With make, name one: make PYTHON=python3.12")
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, symlinks=os.name != "nt")
    print("Installing Skywave into .venv", file=sys.stderr)
    run(
        find_or_install_uv(),
        "pip",
        "install",
        "--quiet",
        "--python",
        PYTHON,
        "-r",
        "requirements.lock",
        "-e",
        ".",
    )


if __name__ == "__main__":
    main()
