"""Fifty SIGKILLs in each of four ways, beside an unbroken run. The tests do the same with a few."""

import sys
from functools import partial

from tests.support.crashes import damage_newest_checkpoint, delete_checkpoints, finish, log_of, run_with_kills
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging
from tools.scratch import START, scratch_station

KILLS = 50
JOBS = 4
HARMS = {
    "checkpoints left alone": lambda station: None,
    "newest checkpoint damaged": damage_newest_checkpoint,
    "all checkpoints deleted": delete_checkpoints,
}


def main() -> None:
    same = []
    month = ["--start", START, "--days", 30, "--scripts-only"]
    with scratch_station() as station:
        finish(station, *month)
        unbroken = log_of(station)
    for name, harm in HARMS.items():
        with scratch_station() as station:
            kills = run_with_kills(
                station, month, len(unbroken), KILLS, partial(harm, station), seed=len(same)
            )
            same.append(log_of(station) == unbroken)
        print(f"House writer, 30 days, {name}: {kills} kills, same log: {same[-1]}", flush=True)

    with (
        ModelServer(obliging, delay=0.05) as server,
        scratch_station() as whole,
        scratch_station() as station,
    ):
        days = ["--start", START, "--days", 5, "--scripts-only", "--jobs", JOBS, *server.flags()]
        finish(whole, *days)
        calls = len(server.requests)
        kills = run_with_kills(station, days, 480, KILLS)
        same.append(log_of(station) == log_of(whole))
    print(
        f"Loopback model, 5 days: {kills} kills, same log: {same[-1]}; "
        f"{len(server.requests) - 2 * calls} calls "
        f"repeated beyond the unbroken run's {calls}, of at most {kills * JOBS} in flight"
    )
    sys.exit(not all(same))


if __name__ == "__main__":
    main()
