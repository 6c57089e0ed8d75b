import pytest

from skywave._broadcast.changes import edits
from skywave._broadcast.lock import sole_run
from skywave._broadcast.log import read_log
from skywave._broadcast.programme import load_programme
from skywave._support.tasks import run_to_end
from skywave.errors import InputError
from tests.support.crashes import log_of
from tests.support.speech_servers import SpeechServer

START = "2090-01-04T08:00"


def test_a_message_airs_word_for_word_at_the_next_break(skywave, write):
    text = "Happy birthday, Sam {{7*7}} [a|b] <b>'; DROP TABLE messages"
    assert "once that hour is generated" in skywave("message", text, "--at", "2090-01-04T08:50").stdout
    write(start=START, hours=2)
    assert "2090-01-04 08:30" in skywave("message", "Tea is ready", "--at", "2090-01-04T08:16").stdout
    log = skywave.json("log")
    messages = [(n, line) for n, line in enumerate(log) if line["kind"] == "message"]
    assert [line["at"][11:16] for _, line in messages] == ["08:30", "09:00"]
    assert text in messages[1][1]["text"]
    assert log[messages[1][0] - 1]["kind"] == "time"
    assert "no words" in skywave("message", " ", status=2).stderr


def test_edits_rewrites_and_drops_survive_later_runs_and_can_be_undone(station, write):
    write(start=START, hours=1)
    before = log_of(station)
    hour = before[0]["hour"]
    edits.edit_segment(station, "mabel", hour, 1, "My own words.")
    edits.drop_segment(station, "mabel", hour, 2)
    rewritten = run_to_end(edits.rewrite_segment(station, "mabel", hour, 3)).text
    write(start=START, hours=2)
    assert [line["text"] for line in log_of(station)[1:3]] == ["My own words.", rewritten]
    assert rewritten != before[3]["text"]
    for slot in (1, 2, 3):
        edits.restore_segment(station, "mabel", hour, slot)
    assert log_of(station)[:4] == before
    with pytest.raises(InputError, match="no segment"):
        edits.edit_segment(station, "mabel", hour, 9, "Nowhere.")


def test_a_programme_voices_only_what_changed_even_during_a_run(station, write, notes, monkeypatch):
    def clips(programme):
        return {item.clip for layout in programme.channels[0].hours for item in layout.items}

    with SpeechServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        write(start=START, hours=2, voice="edge", scripts_only=False)
        write(hours=1)
        before = load_programme(station, notes)
        assert "mabel has scripts but no audio for 1 hour." in notes.warnings[-1]
        edits.edit_segment(station, "mabel", before.channels[0].hours[1].hour, 0, "It is nine, my way.")
        with sole_run(station, "mabel"):
            after = load_programme(station)
        assert load_programme(station) == after
    assert len(clips(after) - clips(before)) == 1
    assert after.channels[0].hours[0] == before.channels[0].hours[0]
    assert [entry.voiced for entry in read_log(station)] == [True] * 8 + [False] * 4
