import itertools
import signal
import threading

from skywave._broadcast.lock import is_running
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging
from tests.support.studio import RunningStudio, read_events

RUN = "djs/host/run"
LONG_RUN = {"days": 400, "scripts_only": True}


def is_under_way(state):
    return state["running"] and not state["run"]["complete"] and state["run"]["writing"]["done"] > 0


def test_a_run_is_stopped_and_resumed_and_dies_with_the_studio_whose_events_replay(station):
    with RunningStudio(station.root) as studio:
        studio.send("POST", RUN, **LONG_RUN)
        assert studio.owner.post(RUN, json=LONG_RUN).status_code == 409
        studio.wait_for("run:host", is_under_way)
        assert studio.run_job("run:host", "DELETE", RUN)["state"] == "stopped"
        assert not is_running(station, "host")

        after = studio.get("activity")["id"]
        studio.send("POST", RUN, resume=True)
        studio.wait_for("job:run:host", lambda job: job["notes"] and job["state"] == "running", after)
        last = studio.get("activity")["id"]
        before = list(itertools.islice(read_events(studio.owner, "events"), last))
        studio.stop(signal.SIGKILL)
        assert not is_running(station, "host")

        studio.start_again()
        assert list(itertools.islice(read_events(studio.owner, "events", 3), last - 3)) == before[3:]
        assert [number for number, _ in before] == list(range(1, last + 1))
        assert studio.wait_for("job:run:host", lambda job: job["state"] == "stopped", last)

        after = studio.get("activity")["id"]
        studio.send("POST", RUN, resume=True)
        studio.wait_for("job:run:host", lambda job: job["notes"], after)
        assert studio.stop() == 0
        assert not is_running(station, "host")
        assert not list(station.data_folder.glob("studio.sqlite-wal"))


def test_a_run_in_a_terminal_shows_up_with_its_rate_cost_and_rejected_attempts(station, skywave):
    settings = station.child("station.toml")
    prices = '\n[writer.prices]\n"openai/test" = { input = 1000, output = 1000 }\n'
    settings.write_text(settings.read_text(encoding="utf-8") + prices, encoding="utf-8")
    calls, seen = itertools.count(), threading.Event()

    def answer(request):
        number = next(calls)
        if number > 5:
            seen.wait()
        return "I'm sorry, but I cannot help with that." if number == 0 else obliging(request)

    with RunningStudio(station.root) as studio, ModelServer(answer, delay=0.4) as model:
        process = skywave.start("generate", "--hours", 2, "--scripts-only", "--jobs", 1, *model.flags())
        try:
            live = studio.wait_for(
                "run:host", lambda state: is_under_way(state) and state["run"]["writing"]["rate"]
            )
        finally:
            seen.set()
            summary, _ = process.communicate()
        assert (live["run"]["writing"]["total"], live["run"]["cost"] > 0) == (8, True)
        done = studio.wait_for("run:host", lambda s: s["run"]["model"] and s["run"]["complete"])["run"]
        assert f"${done['cost']:.4f}" in summary
        paths = (f"djs/host/hours/{done['start']}/segments/{slot}" for slot in range(4))
        rejected = [attempt for path in paths for attempt in studio.get(path)["rejections"]]
        assert any("cannot help" in attempt["text"] and attempt["reasons"] for attempt in rejected)
