"""Checks that the lock files install without a compiler on the oldest release of each platform in the README.

Only the package index is asked: nothing is installed.
"""

import os
import subprocess
import sys
import tempfile

from tools.install import ENVIRONMENT, REPOSITORY, Computer, lock_for, program, why_not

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


def problem_with(lock_file: str, target: str, macos: str, python: str) -> str:
    with tempfile.TemporaryDirectory() as nowhere:
        command = [program(ENVIRONMENT, "uv"), "pip", "install", "--dry-run", "--quiet", "--target", nowhere]
        command += ["--python-platform", target, "--python-version", python, "--only-binary", ":all:"]
        command += [f"--no-binary={name}" for name in SOURCE_ONLY]
        # With the project's own list beside it, a lock that is out of date fails too.
        command += ["-r", lock_file, "-r", "pyproject.toml"]
        environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": macos or "14.0"}
        result = subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True)
    return result.stderr if result.returncode else ""


def main() -> None:
    failed = False
    for target, macos, computer in PLATFORMS:
        lock = lock_for(computer)
        for python in lock.pythons:
            problem = why_not(computer) or problem_with(lock.file, target, macos, python)
            print(f"{target} {macos}".ljust(28), f"Python {python}: {problem or 'ok'}", flush=True)
            failed |= bool(problem)
    sys.exit(failed)


if __name__ == "__main__":
    main()
