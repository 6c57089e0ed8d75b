import random
import signal
import time

import pytest

from skywave._records.show import EVERYTHING
from skywave.errors import InputError
from tests.support.model_server import Failure
from tests.support.shows import chatter, speaker_of, until


def story_of(shows, show):
    kinds = ("turn", "whisper", "dice", "announcement", "pass")
    events = [event for event in shows.events(show, viewer=EVERYTHING) if event.kind in kinds]
    return [(event.kind, event.round, event.seat, event.data.get("roll")) for event in events]


def test_a_campaign_killed_twenty_times_loses_and_doubles_nothing(run, start, server, shows):
    command = ["show", "campaign", "--rounds", 20, "--seed", 7, *server.flags()]
    chance, seen = random.Random(1), []
    server.delay = 0.02
    for _ in range(20):
        calls = len(server.requests) + chance.randint(1, 4)
        process = start(*command, "--resume")
        until(lambda calls=calls: len(server.requests) >= calls)
        time.sleep(chance.uniform(0, 0.04))
        process.send(signal.SIGKILL)
        process.wait(-signal.SIGKILL)
        (info,) = shows.all()
        assert info.status == "stopped"
        assert shows.events(info.id)[: len(seen)] == seen
        seen = shows.events(info.id)
    server.delay = 0
    run(*command, "--resume")
    run(*command)
    unbroken, killed = (story_of(shows, info.id) for info in shows.all())
    assert killed == unbroken
    assert [sum(kind == entry[0] for entry in killed) for kind in ("turn", "dice")] == [81, 60]
    assert len({roll for *_, roll in killed}) > 10


def test_ctrl_c_interrupts_a_call_and_the_same_speaker_goes_on(run, start, server, shows):
    def hang(request):
        if speaker_of(request) == "Bram":
            server.closing.wait()
        return chatter(request)

    server.answer = hang
    process = start("show", "language", "--rounds", 1, *server.flags())
    until(lambda: "Bram" in map(speaker_of, server.requests))
    process.send(signal.SIGINT)
    show = shows.all()[0].id
    assert f"skywave show {show} --resume" in process.wait(130).stderr
    assert shows.events(show)[-1].data == {"status": "stopped"}
    server.answer = chatter
    run("show", show, "--resume")
    assert list(filter(None, map(speaker_of, server.requests))) == ["Oona", "Bram", "Bram"]


def test_a_model_that_is_down_stops_the_show_and_a_stopped_show_can_be_ended(run, server, shows):
    server.answer = lambda request: Failure(404, "model not found")
    assert "--resume" in run("show", "story", *server.flags(), status=1).stderr
    shows.end(shows.all()[0].id)
    assert shows.all()[0].status == "ended" and len(server.requests) == 1


def test_a_person_is_waited_for_again_after_a_kill(run, start, server, shows):
    flags = ["--rounds", 2, "--human", "pip", *server.flags()]
    process = start("show", "campaign", *flags)
    until(lambda: shows.all() and shows.all()[0].waiting_for == "pip")
    process.send(signal.SIGKILL)
    process.wait(-signal.SIGKILL)
    result = run("show", "--resume", stdin="I pick the lock.\nI run away.\n")
    said = [
        (e.round, e.text) for e in shows.events(shows.all()[0].id) if e.kind == "turn" and e.seat == "pip"
    ]
    assert said == [(1, "I pick the lock."), (2, "I run away.")]
    assert "secret of Pip" in result.stdout and "secret of Brunna" not in result.stdout
    assert "Pip" not in map(speaker_of, server.requests)


def test_a_seat_left_waiting_times_out(run, server):
    result = run("show", "language", "--rounds", 2, "--human", "Bram", "--wait", 0.05, *server.flags())
    assert result.stdout.count("Bram lets the turn go by") == result.stdout.count("Oona:") == 2


def test_a_show_is_paused_spoken_to_resumed_and_ended(start, server, shows):
    server.delay = 0.05
    process = start("show", "language", "--rounds", 1000, *server.flags(), stdin="/pause\n")
    until(lambda: shows.all() and shows.all()[0].status == "paused")
    show = shows.all()[0].id
    before = story_of(shows, show)
    shows.add_line(show, "What about umbrellas?")
    shows.add_line(show, "Your hat is on fire.", to="bram")
    with pytest.raises(InputError, match="not the turn"):
        shows.answer(show, "oona", "Hello there.")
    until(lambda: not shows.store.commands(show))
    assert story_of(shows, show) == before
    shows.unpause(show)
    until(lambda: {"Oona", "Bram"} <= {speaker_of(r) for r in server.requests if "umbrellas" in r.prompt})
    shows.take_seat(show, "oona")
    until(lambda: shows.info(show).waiting_for == "oona")
    shows.end(show)
    assert "A caller: What about umbrellas?" in process.wait().stdout
    assert {speaker_of(request) for request in server.requests if "on fire" in request.prompt} - {None} == {
        "Bram"
    }
    assert shows.info(show).status == "ended"
    with pytest.raises(InputError, match="is over"):
        shows.pause(show)
