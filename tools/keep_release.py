"""Stores what this release writes and offers in tests/released/, to test later releases against."""

import json
import shutil
import sys
import tarfile
import tempfile
import wave
from importlib.metadata import version
from pathlib import Path

import numpy as np

from tests.support.cli import Skywave
from tests.support.interface import interface
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging
from tests.support.programs import REPOSITORY

START = "2090-01-04T08:00"
SETTINGS = 'format = 1\nname = "Old Radio"\ntimezone = "Europe/London"\n\n[writer]\nhouse_kinds = ["time"]\n'
NOTE = (
    "---\ntitle: Gull Rock\nkind: place\nyear: 2100\n---\nGull Rock is a lighthouse with a very small door.\n"
)


def write_song(path: Path) -> None:
    time = np.arange(31 * 8000) / 8000
    with wave.open(str(path), "wb") as song:
        song.setparams((1, 2, 8000, 0, "NONE", ""))
        song.writeframes(
            (8000 * np.sin(2 * np.pi * 250 * (1 + time // 1 % 4) * time)).astype("<i2").tobytes()
        )


def make(folder: Path) -> None:
    """A station with lore, music, a voiced hour, drafts, a message and a show; and its card."""
    Skywave(folder)("init", "station", "--empty")
    skywave = Skywave(folder / "station")
    (skywave.folder / "station.toml").write_text(SETTINGS, encoding="utf-8")
    with tempfile.TemporaryDirectory() as sources:
        Path(sources, "gull.md").write_text(NOTE, encoding="utf-8")
        write_song(Path(sources, "The Tuners - Four Notes.wav"))
        skywave("lore", "add", Path(sources, "gull.md"))
        skywave("music", "add", sources)
    skywave("message", "Tea is ready", "--at", START)
    skywave("generate", "--start", START, "--hours", 1, "--segments-per-hour", 1)
    with ModelServer(obliging) as server:
        skywave("generate", "--hours", 6, "--segments-per-hour", 4, "--scripts-only", *server.flags())
        skywave("show", "story", "--rounds", 1, *server.flags())
    skywave("sync", folder / "card")
    expected = {"log": skywave.json("log"), "shows": skywave.json("show", "story", "--resume")}
    (folder / "expected.json").write_text(json.dumps(expected), encoding="utf-8")
    shutil.rmtree(skywave.folder / ".skywave" / "locks")


def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main() -> None:
    path = REPOSITORY / "tests" / "released" / f"{version('skywave')}.tar.xz"
    if path.exists():
        sys.exit(f"{path} exists. Raise the version in pyproject.toml: a release's fixtures never change.")
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        make(Path(folder))
        with tarfile.open(path, "w:xz") as archive:
            archive.add(folder, ".", filter=anonymous)
    path.with_name(f"{version('skywave')}.txt").write_text("\n".join(interface()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
