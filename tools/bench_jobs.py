"""Calls in flight against a loopback model server: a week with talk shows at --jobs 16, beside --jobs 1."""

import argparse
import tempfile
from pathlib import Path

from skywave._station.creation import create_station
from skywave._station.revising import revise_settings
from tests.support.cli import Skywave
from tests.support.model_server import ModelServer, Request
from tests.support.obliging import obliging
from tests.support.shows import chatter
from tools.scratch import START


def is_for_a_show(request: Request) -> bool:
    return "Task:" not in request.last_message and "story about" not in request.last_message


def answer(request: Request) -> str:
    return str(chatter(request) if is_for_a_show(request) else obliging(request))


def measure(jobs: int, hours: int, delay: float) -> str:
    with tempfile.TemporaryDirectory() as folder, ModelServer(answer, delay=delay) as server:
        root = create_station(Path(folder, "station")).root
        revise_settings(root, timezone="UTC")
        flags = ["--start", START, "--hours", hours, "--jobs", jobs, *server.flags()]
        Skywave(root)("generate", "--scripts-only", *flags)
    calls = server.requests
    seconds = max(call.ended for call in calls) - calls[0].began
    in_flight = sum(call.ended - call.began for call in calls) / seconds
    return (
        f"--jobs {jobs}: {hours} hours, {len(calls)} calls ({sum(map(is_for_a_show, calls))} for shows) in "
        f"{seconds:.1f} s; {in_flight:.1f} in flight on average; {len(calls) / seconds:.1f} calls/s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=0.5, help="the server's seconds for each call")
    delay = parser.parse_args().delay
    for jobs, hours in ((16, 7 * 24), (1, 6)):
        print(measure(jobs, hours, delay), flush=True)


if __name__ == "__main__":
    main()
