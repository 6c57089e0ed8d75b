"""Checks that the lock files install without a compiler on the oldest release of each supported system.

Only the package index is asked: nothing is installed.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.install import (
    CURRENT,
    ENVIRONMENT,
    OLDER_MACS,
    REPOSITORY,
    Computer,
    Lock,
    lock_for,
    program,
    why_not,
)

# uv's name for it, the macOS version, and what the installer would find there.
PLATFORMS = [
    ("x86_64-manylinux_2_28", "", Computer("Linux", "x86_64", (2, 28))),
    ("aarch64-manylinux_2_28", "", Computer("Linux", "aarch64", (2, 28))),
    ("x86_64-pc-windows-msvc", "", Computer("Windows", "amd64", (10, 0, 19045))),
    ("aarch64-apple-darwin", "14.0", Computer("Darwin", "arm64", (23, 0))),
    ("aarch64-apple-darwin", "12.0", Computer("Darwin", "arm64", (21, 0))),
    ("x86_64-apple-darwin", "12.0", Computer("Darwin", "x86_64", (21, 0))),
]
# Plain Python, published as source only.
SOURCE_ONLY = ("docopt", "esptool")


def complaint(*arguments: str | Path, macos: str = "") -> str:
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": macos} if macos else None
    command = [program(ENVIRONMENT, "uv"), "--quiet", "pip", *arguments]
    result = subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True)
    return result.stderr if result.returncode else ""


def list_wheels(lock: Lock, folder: Path) -> Path:
    """Asks the index once, so that each platform is then checked offline."""
    listing = folder / f"pylock.{Path(lock.file).stem}.toml"
    # With the project's own list beside it, a lock that is out of date fails too.
    wanted = [lock.file, "pyproject.toml", "--universal", "--python-version", lock.pythons[0]]
    if problem := complaint("compile", *wanted, "--output-file", listing):
        sys.exit(f"{problem}Bring {lock.file} up to date with: make lock")
    return listing


def main() -> None:
    wheels_only = ["--only-binary=:all:", *(f"--no-binary={name}" for name in SOURCE_ONLY)]
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        listings = {lock: list_wheels(lock, Path(scratch)) for lock in (CURRENT, OLDER_MACS)}
        for target, macos, computer in PLATFORMS:
            lock = lock_for(computer)
            for python in lock.pythons:
                where = [
                    "--target",
                    Path(scratch, "empty"),
                    "--python-platform",
                    target,
                    "--python-version",
                    python,
                ]
                problem = why_not(computer) or complaint(
                    "install",
                    "--dry-run",
                    "--offline",
                    "-r",
                    listings[lock],
                    *where,
                    *wheels_only,
                    macos=macos,
                )
                print(f"{target} {macos}".ljust(28), f"Python {python}: {problem or 'ok'}", flush=True)
                failed |= bool(problem)
    sys.exit(failed)


if __name__ == "__main__":
    main()
