"""A station with none of the optional settings, its card, and a radio's own files."""

import json
import shutil
import tempfile
import time
import wave
from pathlib import Path

import numpy as np

from _skyradio.settings import SETTINGS_FILE
from skywave._radio.simulator.hardware import Hardware
from tests.support.cli import Skywave
from tests.support.model_server import ModelServer, Request
from tests.support.obliging import obliging
from tests.support.repl_board import ReplBoard
from tests.support.studio import RunningStudio, chatty
from tests.support.wiki import export

START = "2090-01-04T08:00"
SETTINGS = """format = 1
name = "Old Radio"
timezone = "Europe/London"

[writer]
house_kinds = ["time"]

[[shows]]
preset = "debate"
at = "10:00"
rounds = 1
"""
NOTE = (
    "---\ntitle: Gull Rock\nkind: place\nyear: 2100\n---\nGull Rock is a lighthouse with a very small door.\n"
)
OWN_NOTE = "---\ntitle: Nan Tapley\nkind: person\n---\nNan Tapley mends nets, and keeps a tame heron.\n"
DUMP = {"Salt Mill": "'''Salt Mill''' is a windmill that grinds seaweed.\n[[Category:Locations]]"}
WORLD = """format = 1
degrees = "celsius"
townspeople = [{ name = "Odo Crake", job = "the eel counter" }]

[[sponsors]]
name = "Crake's Corks"
pitches = ["Nothing floats like a *cork* from {sponsor}."]
slogans = ["{sponsor}, always on top."]

[[news]]
lines = ["A *walrus* has moved into {place}, and {local} is taking it well."]
"""
BOARD_FLAGS = (
    *("--name", "den", "--wifi", "Café", "--pin", "knob=39,led=2,sd_cs=4", "--max-volume", 70),
    *("--no-swap-samples", "--ntp-host", "time.example"),
)


def write_song(path: Path, pitch: int) -> None:
    moments = np.arange(31 * 8000) / 8000
    with wave.open(str(path), "wb") as song:
        song.setparams((1, 2, 8000, 0, "NONE", ""))
        song.writeframes(
            (8000 * np.sin(2 * np.pi * pitch * (1 + moments // 1 % 4) * moments)).astype("<i2").tobytes()
        )


def answer(request: Request) -> str:
    is_segment = "Must say:" in request.last_message or "story about" in request.last_message
    return str(obliging(request) if is_segment else chatty(request))


def furnish(skywave: Skywave) -> None:
    """Lore from a note, a dump and the folder; a world; and music, with notes and a removed song."""
    files = {"station.toml": SETTINGS, "world/ours.toml": WORLD, "lore/nan.md": OWN_NOTE}
    for name, text in files.items():
        (skywave.folder / name).parent.mkdir(exist_ok=True)
        (skywave.folder / name).write_text(text, encoding="utf-8")
    with tempfile.TemporaryDirectory() as sources:
        Path(sources, "gull.md").write_text(NOTE, encoding="utf-8")
        Path(sources, "wiki.xml").write_text(export(DUMP), encoding="utf-8")
        write_song(Path(sources, "The Tuners - Four Notes.wav"), 250)
        write_song(Path(sources, "The Forks - Low Notes.wav"), 125)
        skywave("lore", "add", Path(sources, "gull.md"), Path(sources, "wiki.xml"))
        skywave("music", "add", sources)
    skywave("music", "edit", "Four Notes", "--notes", "It was written on a bus.")
    skywave("music", "remove", "Low Notes")


def change_in_the_studio(skywave: Skywave) -> dict[str, object]:
    """An edit, a drop, a rewrite, corrected messages, and a line that waits for an interrupted show."""
    hour = skywave.json("log")[0]["hour"] + 3 * 3600
    segments = f"djs/host/hours/{hour}/segments"
    with RunningStudio(skywave.folder) as studio:
        studio.send("PUT", f"{segments}/1", text="These are the owner's own words.")
        studio.send("DELETE", f"{segments}/2")
        studio.run_job("edits", "POST", f"{segments}/3/rewrite")
        for text in ("The ferry is late", "The ferry has sunk"):
            message = studio.send("POST", "djs/host/messages", text=text, at="2090-01-04T11:00")
            studio.send("PUT", f"{segments}/{1000 + message['id']}", text=f"{text}, or so they say.")
        studio.send("DELETE", f"{segments}/{1000 + message['id']}")
        studio.send("POST", "djs/host/messages", text="Happy new year", at="2091-01-01T00:00")
        show = next(show["id"] for show in studio.get("shows") if show["unfinished"])
        studio.send("POST", f"shows/{show}/lines", text="Is anybody there?")
        return {"topics": sorted(studio.get("activity")["topics"]), "waiting_show": show}


def make_board(folder: Path, card: Path) -> dict[str, object]:
    """The files that flashing and the firmware leave in a radio's own memory."""
    with tempfile.TemporaryDirectory() as scratch:
        flash, skywave = Path(scratch, "flash"), Skywave(Path(scratch))
        flash.mkdir()
        hardware = Hardware(folder=shutil.copytree(card, Path(scratch, "card")), speed=10, knob=40_000)
        with ReplBoard(flash, hardware) as board:
            password = {"SKYWAVE_WIFI_PASSWORD": 'a "made-up" pässword'}
            skywave("flash", "--port", board.serial, "--update", "--yes", *BOARD_FLAGS, env=password)
            for control in (("tune", "host"), ("alarm", "07:30"), ("light", "off"), ("volume", 35)):
                skywave("radio", *control, "--to", board.serial)
            (status,) = skywave.json("radio", "status", "--to", board.serial)
        shutil.copytree(flash / "nvs", folder / "nvs")
        shutil.copyfile(flash / SETTINGS_FILE, folder / SETTINGS_FILE)
    return {key: status[key] for key in ("hostname", "volume", "max_volume", "alarm", "channel")}


def make(folder: Path) -> None:
    Skywave(folder)("init", "station", "--empty")
    skywave = Skywave(folder / "station")
    furnish(skywave)
    skywave("message", "Tea is ready", "--at", START)
    skywave("generate", "--start", START, "--hours", 1, "--segments-per-hour", 1)
    with ModelServer(answer) as server:
        skywave("generate", "--hours", 22, "--segments-per-hour", 4, "--scripts-only", *server.flags())
        skywave("show", "story", "--rounds", 1, *server.flags())
        server.delay, asked = 60, len(server.requests)
        with skywave.start("show", "campaign", *server.flags()) as interrupted:
            while len(server.requests) == asked:
                time.sleep(0.1)
            interrupted.kill()
    skywave("generate", "--redo-from", "2090-01-05T06:00", "--scripts-only")
    studio = change_in_the_studio(skywave)
    skywave("sync", folder / "card")
    expected = {
        "log": skywave.json("log"),
        "shows": skywave.json("show", "story", "--resume"),
        "show_list": skywave.json("show", "--list"),
        "music": skywave.json("music", "list"),
        "studio": studio,
        "board": make_board(folder / "board", folder / "card"),
    }
    (folder / "expected.json").write_text(json.dumps(expected), encoding="utf-8")
    shutil.rmtree(skywave.folder / ".skywave" / "locks")
