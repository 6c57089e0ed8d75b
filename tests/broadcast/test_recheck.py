import os
import re
from collections import Counter

import pytest

from skywave._broadcast.changes import edits
from skywave._broadcast.changes.mending import mend
from skywave._broadcast.changes.recheck import find_outdated
from skywave._broadcast.run.request import Request
from skywave._station.station import load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.tasks import run_to_end
from tests.support.crashes import log_of
from tests.support.model_server import ModelServer

START = "2090-01-04T06:00"


def lead_of_a_story(station):
    """The title of a page whose subject is in an act that is still to be told, and its file."""
    with Journal.of(station) as journal:
        ledger = Ledger(journal, "mabel")
        stories = ledger.world(ledger.last_planned_hour()).story_state.active
    names = Counter(name for story in stories for act in story.acts for name in act.telling.names)
    aired = " ".join(line["text"] for line in log_of(station))
    notes = {path: path.read_text(encoding="utf-8") for path in sorted(station.child("lore").rglob("*.md"))}
    return next(
        (name, path)
        for name, _ in names.most_common()
        for path, text in notes.items()
        if name in aired and re.search(rf"(?m)^(title:|#) {re.escape(name)}$", text)
    )


def forbid(station, subject):
    path = station.root / "djs" / "mabel.toml"
    text = path.read_text(encoding="utf-8").replace("forbidden = [", f'forbidden = ["{subject}",')
    path.write_text(text, encoding="utf-8")
    return load_station(station.root)


def by_place(station):
    return {(line["hour"], line["slot"]): line["text"] for line in log_of(station)}


def test_only_scripts_with_a_forbidden_subject_are_rewritten_and_it_stays_away(station, write, skywave):
    write(start=START, hours=12)
    name, note = lead_of_a_story(station)
    note.write_text(note.read_text(encoding="utf-8").replace("---\n", "---\naliases: Zorbel\n", 1), "utf-8")
    own = next(place for place, text in by_place(station).items() if name not in text)
    edits.edit_segment(station, "mabel", *own, f"I like {name}.")
    before = by_place(station)
    forbid(station, "Zorbel")
    naming = {place for place, text in before.items() if name in text}
    told = skywave("generate", "--scripts-only", "--hours", 1).stderr
    assert f"{len(naming)} of mabel's scripts still mention Zorbel" in told
    done = skywave(*re.search("skywave (lore recheck .*--rewrite)", told)[1].split()).stdout
    assert "your own words: 1" in done
    after = by_place(station)
    assert {place for place in before if after.get(place) != before[place]} == naming - {own}
    write(hours=30)
    assert [place for place, text in by_place(station).items() if name in text] == [own]
    edits.restore_segment(station, "mabel", *(place := min(naming - {own})))
    assert by_place(station)[place] == before[place]


def test_a_deleted_note_leaves_the_stories_and_a_model_cannot_bring_it_back(station, write, notes):
    write(start=START, hours=12)
    name, note = lead_of_a_story(station)
    note.unlink()
    found = find_outdated(station, station.dj())
    assert found and {each.subject for each in found} == {name}
    with ModelServer(lambda request: f"And now, more about {name}, who is well.") as server:
        request = Request(model="openai/test", api_base=server.url)
        assert run_to_end(mend(station, found, request, notes))["replaced"]
    assert server.requests and not any(name in each.prompt for each in server.requests)
    assert not any(name in text for text in by_place(station).values())
    write(hours=30)
    assert not any(name in line["text"] for line in log_of(station) if line["kind"] == "story")
    assert not find_outdated(station, station.dj())


@pytest.mark.skipif(os.name == "nt", reason="It needs a pseudo-terminal.")
def test_at_a_terminal_the_offer_is_a_question(station, write, skywave):
    write(start=START, hours=12)
    station = forbid(station, lead_of_a_story(station)[0])
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    process = skywave.start("lore", "recheck", stdin=terminal, stderr=terminal)
    assert "replaced" in process.communicate()[0]
    assert b"of them now?" in os.read(keyboard, 10_000)
    os.close(keyboard)
    os.close(terminal)
    assert not find_outdated(station, station.dj())
