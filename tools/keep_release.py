"""Stores what this release writes and offers in tests/released/, to test later releases against."""

import os
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.support.interface import interface
from tests.support.programs import LOCAL_TOOLS, REPOSITORY
from tools.release import first_station, talking_station


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main() -> None:
    path = REPOSITORY / "tests" / "released" / f"{version('skywave')}.tar.xz"
    if path.exists():
        sys.exit(f"{path} exists. Raise the version in pyproject.toml: a release's fixtures never change.")
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        os.environ.update(SKYWAVE_HOME=home, PATH=f"{os.environ['PATH']}{os.pathsep}{LOCAL_TOOLS}")
        first_station.make(Path(folder))
        talking_station.make(Path(folder, "talking"))
        with tarfile.open(path, "w:xz") as archive:
            archive.add(folder, ".", filter=anonymous)
    path.with_name(f"{version('skywave')}.txt").write_text("\n".join(interface()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
