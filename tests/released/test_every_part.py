"""Archives with every kind of stored thing: each journal table, the Studio's events, a board's files."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from skywave._lore.knowledge import open_knowledge
from skywave._radio.flashing.board_settings import parse_settings
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.virtual_radio import VirtualRadio
from skywave._station.station import load_station
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._store.shows import ShowStore
from tests.support.cli import Skywave
from tests.support.model_server import ModelServer
from tests.support.released import ARCHIVES, has_all_of, unpack
from tests.support.reporter import Notes
from tests.support.studio import RunningStudio, chatty


@pytest.fixture(params=[path for path in ARCHIVES if path.name != "0.1.0.tar.xz"], ids=lambda path: path.name)
def stored(request, tmp_path):
    return unpack(request.param, tmp_path)


@pytest.fixture
def expected(stored):
    return json.loads((stored / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["journal.sqlite", "journal.before-redo.sqlite"])
def test_every_row_of_the_journal_and_its_backup_is_read(stored, name):
    path = stored / "station" / ".skywave" / name
    with closing(sqlite3.connect(path)) as old:
        tables = ("briefs", "scripts", "drafts", "outlines", "layouts", "hours", "show_events", "episodes")
        counts = [old.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]
    with Journal(path) as journal:
        ledger, shows = Ledger(journal, "host"), ShowStore(journal)
        slots = ledger.slots(0, END_OF_TIME)
        read = [
            slots,
            ledger.segments(0, END_OF_TIME),
            [draft for brief, _ in slots for draft in ledger.drafts(brief)],
            [outline for outline in ledger.outlines(0, END_OF_TIME).values() if outline],
            ledger.voiced(),
            [ledger.world(hour) for hour in ledger.hours()],
            [event for show in shows.all() for event in shows.events(show.id)],
            shows.episodes("host", "debate", END_OF_TIME),
        ]
    assert all(counts) and list(map(len, read)) == counts


def test_the_studio_has_its_events_and_the_owners_changes(stored, expected):
    edit = next(line for line in expected["log"] if line["text"] == "These are the owner's own words.")
    segments = f"djs/host/hours/{edit['hour']}/segments"
    with RunningStudio(stored / "station") as studio:
        assert set(studio.get("activity")["topics"]) >= set(expected["studio"]["topics"])
        assert [each["text"] for each in studio.get("djs/host/messages")] == ["Happy new year"]
        states = [studio.get(f"{segments}/{slot}")["state"] for slot in (1, 2, 3)]
        assert states == ["edited", "dropped", "edited"]
        studio.send("POST", f"{segments}/2/restore")
        assert studio.get(f"{segments}/2")["state"] == "written"


def test_an_interrupted_show_obeys_the_line_that_waited(stored, expected):
    command = Skywave(stored / "station")
    assert has_all_of(command.json("show", "--list"), expected["show_list"])
    with ModelServer(chatty) as server:
        lines = command.json("show", expected["studio"]["waiting_show"], "--resume", *server.flags())
    assert [line["text"] for line in lines if line["kind"] == "line"] == ["Is anybody there?"]


def test_the_world_the_dump_and_the_music_are_all_there(stored, expected):
    command, station = Skywave(stored / "station"), load_station(stored / "station")
    assert has_all_of(command.json("music", "list"), expected["music"])
    found = open_knowledge(station, station.dj()).search(["windmill that grinds seaweed", "tame heron"], 1)
    assert [passages[0].title for passages in found] == ["Salt Mill", "Nan Tapley"]
    command("generate", "--days", 2, "--scripts-only")
    new_words = " ".join(line["text"] for line in command.json("log")[len(expected["log"]) :])
    assert "Crake's Corks" in new_words and "Odo Crake" in new_words


def test_a_board_keeps_its_settings_and_its_memory(stored, expected):
    settings_file, notes = (stored / "board" / "settings.json").read_bytes(), Notes()
    settings = json.loads(settings_file)
    assert parse_settings(settings_file, notes).model_dump().items() >= settings.items()
    flash = shutil.copytree(stored / "board", stored / "flash")
    hardware = Hardware(folder=stored / "card", speed=10)
    settings["pins"]["knob"] = None  # At power-on a knob would overrule the volume that was remembered.
    with VirtualRadio(hardware, settings["key"], flash=flash, settings=settings) as radio:
        asking = ("radio", "status", "--to", radio.address, "--key", settings["key"])
        (status,) = Skywave(stored / "station").json(*asking)
    assert {key: status[key] for key in expected["board"]} == expected["board"]
    assert not notes.warnings
