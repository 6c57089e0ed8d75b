"""A small station, and the real commands run on it in this process, on a clock that the test sets."""

import io
import json
import random
import re
import shutil
import subprocess
import sys
import time
import zlib
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from datetime import UTC, datetime

import numpy as np
import pytest
import typer

from _skyradio import card
from skywave._cli import app
from skywave._music.importing import add_music
from skywave._radio.sync.folder import FolderVolume
from skywave._radio.sync.tables import read_tables
from skywave._station.creation import create_station
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._support.workers import Workers
from tests.support import speech_servers
from tests.support.forked import Forked
from tests.support.sound import melody, write_audio

HOUR, DAY = 3600, 86_400
MORNING = int(datetime(2090, 1, 4, 8, tzinfo=UTC).timestamp())


def iso(moment):
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M}"


def make_template(folder):
    """One DJ, `host`, in UTC. The files of its six songs stay in `folder`/songs."""
    create_station(folder / "station", empty=True)
    revise_settings(folder / "station", name="Radio One", timezone="UTC", voice="edge", talk="quiet")
    for n in range(6):
        write_audio(folder / "songs" / f"Band {n} - Song {n}.wav", melody(70 + 13 * n, n, 8000), 8000)
    add_music(load_station(folder / "station"), [folder / "songs"])
    return folder


def _chirp(text):
    """Short, so that voicing is quick, and unlike any other text's."""
    chance = random.Random(zlib.crc32(text.encode()))
    moments = np.arange(int(speech_servers.RATE * chance.uniform(0.5, 1))) / speech_servers.RATE
    return (0.2 * np.sin(2 * np.pi * chance.uniform(200, 900) * moments)).astype(np.float32)


@contextmanager
def owner_of(template, folder):
    with speech_servers.SpeechServer() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKYWAVE_EDGE_URL", server.edge_url)
        patch.setattr(speech_servers, "babble", _chirp)
        # Starting worker processes would take longer than all the rest of a command. So would the parser.
        patch.setattr(Workers, "_call", lambda _, function, arguments: function(*arguments))
        command = typer.main.get_command(app.build_app())
        patch.setattr(app, "build_app", lambda: command)
        owner = Owner(shutil.copytree(template / "station", folder / "station"), folder / "card")
        patch.setattr(time, "time", lambda: owner.now)
        yield owner


class Owner:
    """`owner("log")` runs the command and insists on its exit status. `.said` is all that it printed."""

    def __init__(self, root, card_folder):
        self.root, self.card, self.now = root, card_folder, MORNING - 600

    @property
    def station(self):
        return load_station(self.root)

    def __call__(self, *arguments, status=0, root=None):
        out, err, found = io.StringIO(), io.StringIO(), 0
        with pytest.MonkeyPatch.context() as patch, chdir(root or self.root):
            patch.setattr(sys, "argv", ["skywave", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.StringIO())
            with redirect_stdout(out), redirect_stderr(err):
                try:
                    app.main()
                except SystemExit as leaving:
                    found = leaving.code
        result = subprocess.CompletedProcess(arguments, found, out.getvalue(), err.getvalue())
        result.said = result.stdout + result.stderr
        assert found in (status if isinstance(status, tuple) else (status,)), result.said
        return result

    def follow(self, advice):
        """Runs the last command that the text suggests."""
        return self(*re.findall(r"skywave ((?:generate|dj) .*)", advice)[-1].split())

    def start(self, *arguments):
        """In a process of its own, which can be killed."""
        return Forked(self.root, *arguments, now=self.now)

    def log(self):
        return [json.loads(line) for line in self("log", "--json").stdout.splitlines()]

    def generate(self, hours, *flags, start=MORNING):
        return self("generate", "--start", iso(start), "--hours", hours, *flags)

    def sync(self, *flags, **options):
        return self("sync", self.card, *flags, **options)

    def set(self, root=None, **values):
        revise_settings(root or self.root, **values)

    def channels(self):
        """As the card has them. Every file that they name must be there, and whole."""
        volume = FolderVolume(self.card)
        states = card.valid_states(volume.states())
        strands = read_tables(states[0], volume.read) if states else []
        assert all(map(volume.is_intact, {name for strand in strands for name in strand.clips()}))
        return strands
