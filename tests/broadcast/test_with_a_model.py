import random
import signal
import time

import pytest

from skywave._broadcast.log import read_log
from skywave._music.importing import add_music
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._writing.prompts import Prompts
from skywave.errors import SkywaveError
from tests.support.crashes import log_of
from tests.support.forked import Forked
from tests.support.model_server import Failure, ModelServer, in_turn
from tests.support.obliging import obliging
from tests.support.sound import melody, write_audio

START = "2090-01-04T08:00"


def using(server, **flags):
    return {"start": START, "model": "openai/test", "api_base": server.url, **flags}


def test_the_log_does_not_depend_on_which_call_finishes_first(station, twin, write):
    def jittery_and_repetitive(request):
        time.sleep(random.uniform(0, 0.05))
        text = obliging(request)
        return f"Well, what do you know. {text}" if len(text) % 2 else text

    with ModelServer(jittery_and_repetitive) as server:
        summary = write(**using(server, hours=8, jobs=16))
        write(twin, **using(server, hours=8, jobs=1))
    assert log_of(station) == log_of(twin)
    assert summary.retries > 0
    assert summary.writers["openai/test"] > 20
    assert sum(e.text.startswith("Well, what do you") for e in read_log(station) if e.kind != "time") == 1


def test_a_failed_check_is_retried_with_its_reason(station, write):
    def learns(request):
        return obliging(request) + (
            "" if "Name no later year" in request.last_message else " See you in 2199."
        )

    with ModelServer(learns) as server:
        write(**using(server, hours=1))
    assert {(entry.writer, entry.attempts) for entry in read_log(station)} == {("openai/test", 2)}


def test_feedback_that_is_read_out_does_not_air(station, write):
    def parrots(request):
        if "Do not read out" in request.last_message:
            return f"{obliging(request)} It is 2140."
        said = " Name no later year." if "later year" in request.last_message else " See you in 2199."
        return obliging(request) + said

    with ModelServer(parrots) as server:
        write(**using(server, hours=1))
    assert {(entry.writer, entry.attempts) for entry in read_log(station)} == {("openai/test", 3)}


def test_a_useless_model_gets_three_attempts_and_a_loud_warning(station, write, notes):
    with ModelServer(in_turn("I'm sorry, but I cannot help with that.")) as server:
        write(**using(server, hours=7))
    assert {(entry.writer, entry.attempts) for entry in read_log(station)} == {("house", 3)}
    assert sum("MOSTLY UNUSED" in warning and '"refusal"' in warning for warning in notes.warnings) == 1


def test_a_wrong_key_stops_the_run_and_a_resume_goes_on_in_mid_hour(station, write, notes, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    with ModelServer(
        lambda request: obliging(request) if len(server.requests) < 7 else Failure(401)
    ) as server:
        with pytest.raises(SkywaveError, match=r"API key.*OPENAI_API_KEY.*--resume"):
            write(**using(server, hours=3, jobs=1))
        done = log_of(station)
        assert 4 < len(done) < 8
        server.answer, server.requests = obliging, []
        write(resume=True)
    assert f"  Segments completed: {len(done)}" in notes.notes
    assert f"  Next air time: {list(read_log(station))[len(done)].at.isoformat()}" in notes.notes
    assert any("checkpoint_mabel_20900104T0900Z.json" in note for note in notes.notes)
    assert [entry.writer for entry in read_log(station)] == ["openai/test"] * 12
    assert {request.headers["authorization"] for request in server.requests} == {"Bearer sk-test"}


def test_a_received_journal_cannot_send_a_key_anywhere(write, monkeypatch, tmp_path):
    with ModelServer(in_turn(Failure(401))) as server:
        with pytest.raises(SkywaveError):
            write(**using(server, hours=1, jobs=1))
        monkeypatch.setenv("SKYWAVE_HOME", str(tmp_path / "someone else"))
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
        with pytest.raises(SkywaveError, match="No key was sent"):
            write(resume=True)
    assert "sk-test" not in str([request.headers for request in server.requests])


def test_a_budget_stops_the_run_resumably(station, write):
    with ModelServer(obliging) as server:
        summary = write(**using(server, hours=12, model="openai/gpt-4o-mini", budget=0.004))
        assert "--resume" in summary.stopped
        assert 0 < summary.cost <= 0.004
        assert 0 < len(log_of(station)) < 48
        assert write(resume=True).stopped is None
    assert len(log_of(station)) == 48


def test_outlines_are_journalled_and_reach_the_air(station, write):
    with ModelServer(obliging) as server:
        write(**using(server, days=4, jobs=16))
    with Journal.of(station) as journal:
        ledger = Ledger(journal, "mabel")
        assert any(ledger.outlines(0, 2**40).values())
        assert any("marmalade mystery" in " ".join(s.brief.facts) for s in ledger.segments(0, 2**40))


def test_ctrl_c_does_not_wait_for_a_model_call(station):
    with ModelServer(obliging, delay=3600) as server:
        run = Forked(station.root, "generate", "--scripts-only", *server.flags())
        while run.process.is_alive() and not server.requests:
            time.sleep(0.02)
        run.send(signal.SIGINT)
        assert "--resume" in run.wait(130).stderr


def test_a_run_that_wrote_nothing_does_not_bind_the_next(station, write):
    with ModelServer(in_turn(Failure(401))) as server, pytest.raises(SkywaveError):
        write(**using(server, hours=3))
    write(start="2090-01-01T00:00", hours=1, segments_per_hour=2)
    assert [line["at"][:16] for line in log_of(station)] == ["2090-01-01T00:00", "2090-01-01T00:30"]


def test_day_thirty_has_no_larger_prompts_than_day_two(station, write):
    write(start="2090-01-01T00:00", days=30, segments_per_hour=2)
    with Journal.of(station) as journal:
        briefs = [segment.brief for segment in Ledger(journal, "mabel").segments(0, 2**40)]

    def largest(day):
        """With one segment's notes throughout, so that only what the prompt remembers can differ."""
        remembering = (
            briefs[1].model_copy(update={"past": b.past, "recent": b.recent})
            for b in briefs[day * 48 - 48 : day * 48]
        )
        return max(len(str(Prompts(station, station.dj()).messages(brief))) for brief in remembering)

    assert briefs[-1].past
    assert largest(30) <= largest(2)


def test_new_music_costs_calls_for_introductions_only(station, write, tmp_path):
    with ModelServer(obliging) as server:
        write(**using(server, hours=10))
        before, server.requests = log_of(station), []
        write_audio(tmp_path / "Ida Gray - Tin Moon.wav", melody(31))
        add_music(station, [tmp_path / "Ida Gray - Tin Moon.wav"])
        write(resume=True)
    changed = [now for then, now in zip(before, log_of(station), strict=True) if now != then]
    assert [line["at"] for line in changed] == [line["at"] for line in before if line["kind"] == "music"]
    assert changed
    assert all("Tin Moon" in line["text"] for line in changed)
    assert len(server.requests) == sum(line["attempts"] for line in changed)
