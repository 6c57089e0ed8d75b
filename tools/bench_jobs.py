"""Calls in flight against a loopback model server with a 0.5 s delay: --jobs 16 beside --jobs 1."""

from tests.support.cli import Skywave
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging
from tools.scratch import START, scratch_station


def main() -> None:
    for jobs, segments in ((1, 24), (16, 480)):
        with scratch_station() as station, ModelServer(obliging, delay=0.5) as server:
            flags = ["--start", START, "--hours", segments // 4, "--jobs", jobs, *server.flags()]
            Skywave(station.root)("generate", "--scripts-only", *flags)
        calls = server.requests
        seconds = max(call.ended for call in calls) - calls[0].began
        in_flight = sum(call.ended - call.began for call in calls) / seconds
        print(
            f"--jobs {jobs}: {segments} segments, {len(calls)} calls in {seconds:.1f} s; "
            f"{in_flight:.1f} in flight on average; {segments / seconds:.1f} segments/s"
        )


if __name__ == "__main__":
    main()
