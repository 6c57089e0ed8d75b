"""What a command says is what will air."""

import re
from datetime import datetime

import pytest

from _skyradio import card
from skywave._broadcast.changes import edits
from skywave._broadcast.lock import sole_run
from skywave._records.kinds import KIND_OF_CODE
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging
from tests.support.owner import DAY, HOUR, MORNING, iso
from tests.support.studio import RunningStudio


def kinds_on_card(owner, hour=MORNING):
    return [KIND_OF_CODE[item.kind] for item in owner.channels()[0].hours[hour].items]


def break_of(owner, words):
    """The slot of the planned segment that a message is read beside."""
    log = owner.log()
    at = next(datetime.fromisoformat(line["at"]) for line in log if words in line["text"])
    planned = (line for line in log if line["kind"] != "message")
    return min(planned, key=lambda line: abs(datetime.fromisoformat(line["at"]) - at))["slot"]


def test_restore_gives_back_the_hour_as_it_was(owner):
    owner.generate(2)
    owner.sync()
    before = owner.channels()
    assert "music" in {line["kind"] for line in owner.log()}
    for line in owner.log():
        place = (owner.station, "host", line["hour"], line["slot"])
        edits.drop_segment(*place)
        owner.sync()
        assert owner.channels() != before
        edits.restore_segment(*place)
        owner.sync()
        assert owner.channels() == before


def test_a_restored_introduction_plays_its_song_once_after_other_changes(owner):
    owner.generate(2)
    line = next(line for line in owner.log() if line["kind"] == "music")
    hour = (owner.station, "host", line["hour"])
    edits.drop_segment(*hour, line["slot"])
    edits.edit_segment(*hour, 0, "It is about now.")
    owner.sync()
    edits.restore_segment(*hour, line["slot"])
    owner.sync()
    songs = [item.clip for item in owner.channels()[0].hours[line["hour"]].items if item.kind == card.SONG]
    assert all(map(bytes.__ne__, songs, songs[1:]))


def test_the_studio_keeps_the_owners_words_and_says_what_a_message_will_do(owner):
    owner.generate(1, "--scripts-only")
    written, segments = owner.log()[1]["text"], f"djs/host/hours/{MORNING}/segments"
    with RunningStudio(owner.root) as studio:

        def after(method, path="", **body):
            studio.send(method, f"{segments}/1{path}", **body)
            return studio.get(f"{segments}/1")["text"]

        assert after("PUT", text="My words.") == "My words."
        assert (after("DELETE"), after("DELETE"), after("POST", "/restore")) == ("", "", "My words.")
        for _ in range(2):
            assert studio.run_job("edits", "POST", f"{segments}/1/rewrite")["state"] == "done"
        assert studio.get(f"{segments}/1")["text"] != "My words."
        assert (after("POST", "/restore"), after("POST", "/restore")) == ("My words.", written)
        assert studio.get(f"{segments}/1")["earlier_words"] == ["My words."]

        message = studio.send("POST", "djs/host/messages", text="Tea", at=iso(MORNING))
        assert "has no sound" in message["outlook"] and not message["ready"]
        studio.send("PUT", f"{segments}/{1000 + message['id']}", text="Coffee")
        assert studio.get("djs/host/months/2090-01")["days"][3]["edits"] == 1
        studio.send("DELETE", f"{segments}/{1000 + message['id']}")
        assert studio.get("djs/host/months/2090-01")["days"][3]["edits"] == 0

        assert studio.get("warnings") == []
        owner.set(djs=[])
        (owner.root / "djs" / "host.toml").rename(owner.root / "djs" / "sam.toml")
        assert "dj rename host sam" in studio.get("warnings")[0]


def test_a_corrected_message_stays_corrected_through_a_redo(owner):
    owner.generate(2, "--scripts-only")
    owner("message", "Tea", "--at", iso(MORNING + 40 * 60))
    edits.edit_segment(owner.station, "host", MORNING, 1001, "Coffee")
    owner("generate", "--redo-from", iso(MORNING), "--segments-per-hour", 2, "--scripts-only")
    (line,) = (line for line in owner.log() if line["kind"] == "message")
    assert (line["text"], line["hour"]) == ("Coffee", MORNING + HOUR)


def test_a_sync_during_a_run_takes_a_waiting_message(owner):
    owner.generate(1)
    owner.sync()
    owner("message", "Tea is ready", "--at", iso(MORNING))
    with sole_run(owner.station, "host"):
        assert "Sent 1 clip" in owner.sync().said
    assert "message" in kinds_on_card(owner)


def test_a_message_that_cannot_air_is_kept_and_explained(owner):
    owner.generate(1)
    owner("generate", "--hours", 1, "--scripts-only")
    owner.now = MORNING + 1800
    said = owner("message", "Too late", "--at", iso(MORNING)).said
    assert "will not air" in said and "next sync" not in said
    said = owner("message", "Unvoiced", "--at", iso(MORNING + HOUR)).said
    assert "has no sound" in said and "next sync" not in said
    assert "message for 2090-01-04 09:00 is left out" in owner.sync().said
    owner.follow(said)
    owner.sync()
    assert "message" in kinds_on_card(owner, MORNING + HOUR)
    assert [line["kind"] for line in owner.log()].count("message") == 2


def test_a_message_for_the_time_that_a_break_shows_is_read_in_that_break(owner):
    owner.generate(4)
    late = next(line for line in owner.log() if int(line["at"][14:16]) % 15)
    assert late["at"][11:16] in owner("message", "Tea is ready", "--at", late["at"][:16]).said
    owner.sync()
    assert break_of(owner, "Tea is ready") == late["slot"]


def test_stocked_until_stops_at_a_gap_and_the_advice_fills_it(owner):
    owner.generate(1)
    owner("generate", "--hours", 4, "--scripts-only")
    owner.generate(1, start=MORNING + 3 * HOUR)
    assert "until Wed 2090-01-04 09:00, but only from Wed 2090-01-04 08:00" in owner.sync().said
    owner.now = MORNING
    said = owner.sync().said
    assert re.search(r"until Wed 2090-01-04 09:00, .* there is more from Wed 2090-01-04 11:00", said)
    owner.follow(said)
    assert "until Wed 2090-01-04 13:00, 5 hours ahead.\n" in owner.sync().said


def test_hours_that_a_redo_discarded_leave_the_card(owner):
    owner.generate(3)
    owner.sync()
    assert "takes 1 hour" in owner("generate", "--redo-from", iso(MORNING + HOUR), "--hours", 1).said
    assert "Took off 1 coming hour" in owner.sync().said
    assert list(owner.channels()[0].hours) == [MORNING, MORNING + HOUR]


@pytest.mark.parametrize(("zone", "time"), [("Europe/Paris", "nine"), ("Asia/Kolkata", "one thirty")])
def test_a_new_time_zone_stops_the_commands_until_the_time_checks_are_right(owner, zone, time):
    owner.generate(2)
    owner.set(timezone=zone)
    assert "another time zone" in owner("log").stderr
    assert "another time zone" in owner("generate", "--hours", 1, status=1).said
    assert "another time zone" in owner("month", owner.card, status=1).said
    owner.follow(owner.sync(status=1).said)
    owner.sync()
    assert len(owner.log()) == 8 and time in owner.log()[0]["text"].lower()


@pytest.mark.parametrize("mistake", ["clock", "start"])
def test_a_jump_of_a_year_is_warned_of_and_can_be_undone(owner, mistake):
    owner.now = MORNING
    month = ("month", owner.card, "--ahead", 0.08)
    assert "Warning" not in owner(*month).said
    before = owner.log()
    if mistake == "clock":
        owner.now += 365 * DAY
        assert "jumps ahead" in owner(*month).said
    else:
        assert "jumps ahead" in owner.generate(1, start=MORNING + 365 * DAY).said
    assert owner.log()[:8] == before
    owner.now = MORNING + HOUR
    assert "cannot be stocked" in owner("generate", "--ahead", 0.08, status=1).said
    owner.follow(owner(*month, status=1).said)
    assert "stocked until Wed 2090-01-04 11:00, 2 hours ahead.\n" in owner(*month).said
    assert len(owner.log()) == 12


def test_a_budget_stop_is_no_failure(owner):
    owner.set(writer={"prices": {"openai/test": {"input": 1000, "output": 1000}}})
    with ModelServer(obliging) as server:
        run = owner.start("generate", "--ahead", 1, "--budget", 0.01, "--scripts-only", *server.flags())
        assert "--resume" in run.wait(0).stdout


def test_a_sync_names_its_target_and_the_folder_that_it_made(owner):
    owner.generate(1)
    first, again = (owner("sync", "crad").stdout for _ in range(2))
    assert f"Made the folder {owner.root / 'crad'}" in first
    assert str(owner.root / "crad") in again and "Made" not in again
