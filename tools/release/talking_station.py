"""A station with a genre, talk, shifts and a drafted world, its card, and its owner's settings."""

import json
import shutil
import tempfile
from pathlib import Path

from skywave._studio.links import folder_id
from skywave._support.home import settings_folder
from tests.support.cli import Skywave
from tests.support.model_server import ModelServer
from tests.support.room import filling
from tests.support.studio import RunningStudio
from tools.release.first_station import START, write_song

SETTINGS = """format = 1
name = "Fen Radio"
timezone = "UTC"
genre = "wasteland"
talk = "regular"
tone = "Grim and salty."
djs = ["odile"]

[writer]
latitude = "free"

[lore.pages]
"Salt Company" = { role = "gone" }

[[shifts]]
presenter = "host"
at = "09:00"
until = "11:00"

[[shifts]]
music_only = true
at = "02:00"
until = "04:00"
"""
NOTES = {
    "Eel Market": "kind: place\n---\nEel Market is a town on stilts. Mara Voss is its reeve.",
    "Mara Voss": "kind: person\n---\nMara Voss is the reeve of Eel Market. She poles a flatboat.",
    "Salt Company": "kind: faction\n---\nThe Salt Company trades in salt along the dykes.",
}
CARD = {
    "spec": "chara_card_v2",
    "data": {
        "name": "Odile Marsh (2204, Sedge Reach)",
        "description": "{{char}} keeps the tide tables, and has never learnt to swim.",
        "personality": "dry and unhurried",
        "first_mes": "Mind the third rung, {{user}}.",
        "character_book": {"entries": [{"keys": ["Tide Bell"], "content": "It rings at the ebb."}]},
    },
}


def furnish(skywave: Skywave) -> None:
    with tempfile.TemporaryDirectory() as sources:
        Path(sources, "odile.json").write_text(json.dumps(CARD), encoding="utf-8")
        write_song(Path(sources, "The Tuners - Four Notes.wav"), 250)
        skywave("dj", "import", Path(sources, "odile.json"))
        skywave("music", "add", Path(sources, "The Tuners - Four Notes.wav"))
    skywave("music", "edit", "Four Notes", "--year", 2190, "--genre", "Shanty", "--intro", 4)
    (skywave.folder / "station.toml").write_text(SETTINGS, encoding="utf-8")
    for title, text in NOTES.items():
        (skywave.folder / "lore" / f"{title}.md").write_text(f"---\n{text}\n", encoding="utf-8")


def change_in_the_studio(skywave: Skywave) -> dict[str, object]:
    """Words that a second edit displaced, and a nightly plan."""
    hour = skywave.json("log")[0]["hour"] + 4 * 3600
    plan = {"at": "04:15", "ahead": 3, "budget": 2}
    with RunningStudio(skywave.folder) as studio:
        for text in ("The tide is out.", "The tide is in."):
            studio.send("PUT", f"djs/marsh/hours/{hour}/segments/1", text=text)
        studio.send("PUT", "nightly", **plan)
        return {"token": studio.tokens[0], "nightly": plan, "folder_id": folder_id(skywave.folder.resolve())}


def make(folder: Path) -> None:
    folder.mkdir()
    Skywave(folder)("init", "station", "--genre", "wasteland")
    skywave = Skywave(folder / "station")
    furnish(skywave)
    skywave("request", "Four Notes", "--for", "Sam", "--at", START)
    skywave("generate", "--start", START, "--hours", 1, "--segments-per-hour", 1)
    with ModelServer(filling) as server:
        skywave("world", "draft", "--days", 2, *server.flags())
        skywave("generate", "--hours", 47, "--segments-per-hour", 4, "--scripts-only", *server.flags())
    skywave("request", "Four Notes", "--for", "Kit", "--at", "2091-01-01T00:00")
    skywave("dj", "rename", "odile", "marsh")
    studio = change_in_the_studio(skywave)
    skywave("sync", folder / "card")
    expected = {
        "log": skywave.json("log", "--links"),
        "music": skywave.json("music", "list"),
        "studio": studio,
    }
    (folder / "expected.json").write_text(json.dumps(expected), encoding="utf-8")
    shutil.copytree(settings_folder(), folder / "home", ignore=shutil.ignore_patterns("*.lock"))
    shutil.rmtree(skywave.folder / ".skywave" / "locks")
