"""Repetition and fallbacks with the small real model, beside the house writer on the same briefs.

It takes well over an hour on two cores. With --folder it can be interrupted and run again.
"""

import argparse
import tempfile
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._cli.console import ConsoleReporter
from skywave._records.script import HOUSE, Segment
from skywave._station.station import Station, load_station
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._support.tasks import run_to_end
from skywave._writing.house import HouseWriter
from tools import local_model, planted_faults
from tools.repetition import five_grams, measure
from tools.scratch import START, plain_station


def copied_share(segments: list[Segment]) -> float:
    copied = total = 0
    for segment in segments:
        brief = segment.brief
        given = set(
            five_grams(
                " ".join([*brief.told_before, *brief.facts, *(passage.text for passage in brief.lore)])
            )
        )
        grams = five_grams(segment.script.text)
        copied += sum(gram in given for gram in grams)
        total += len(grams)
    return copied / max(total, 1)


def report(station: Station) -> None:
    with Journal.of(station) as journal:
        everything = Ledger(journal, station.dj().id).segments(0, END_OF_TIME)
    segments = [segment for segment in everything if segment.brief.kind != "time"]
    scripts = [segment.script for segment in segments]
    by_model = [segment for segment in segments if segment.script.writer != HOUSE]
    reasons = Counter(
        why.partition(":")[0] for s in scripts for attempt in s.rejections for why in attempt.reasons
    )
    house = HouseWriter(station, station.dj())
    print(f"{len(everything)} consecutive segments, {len(segments)} of them not time checks")
    # The checks refuse a repeated opening for seven days, so in a shorter run none can air.
    print(f"As aired (within the checks' memory): {measure(script.text for script in scripts)}")
    print(f"First attempts: {measure(s.rejections[0].text if s.rejections else s.text for s in scripts)}")
    print(f"House writer:   {measure(house.word(segment.brief) for segment in segments)} (baseline)")
    print(f"Written by the model: {len(by_model) / len(segments):.1%}", end="; ")
    print(f"at the first attempt: {sum(not script.rejections for script in scripts) / len(segments):.1%}")
    print(f"The model's 5-grams copied from briefs: {copied_share(by_model):.1%}")
    print(f"Rejections: {', '.join(f'{reason} {count}' for reason, count in reasons.most_common())}")
    caught = planted_faults.caught(station, segments)
    print(
        f"Planted faults caught: {caught.total()} of 100 ({', '.join(f'{k} {n}' for k, n in caught.items())})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, help="keep the station here")
    parser.add_argument("--api-base", help="an Ollama that already serves the small model")
    parser.add_argument("--hours", type=int, default=120)
    options = parser.parse_args()
    server = nullcontext(options.api_base) if options.api_base else local_model.serve()
    with tempfile.TemporaryDirectory() as temporary, server as api_base:
        folder = options.folder or Path(temporary, "station")
        # Time checks are left out of every figure, so no calls are spent on them.
        settings = {"house_kinds": ["time"], "timeout_seconds": 900, "latitude": "close"}
        station = load_station(folder) if folder.exists() else plain_station(folder, **settings)
        flags = {"model": local_model.MODEL, "api_base": api_base, "scripts_only": True, "resume": True}
        print(
            run_to_end(
                generate(station, Request(start=START, hours=options.hours, **flags), ConsoleReporter())
            )
        )
        report(station)


if __name__ == "__main__":
    main()
