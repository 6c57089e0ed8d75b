"""What `skywave show` lists and exports."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path

from skywave._cli.console import ConsoleReporter, print_json_line
from skywave._shows.exports import as_json, as_markdown, save_mp3
from skywave._shows.shows import Shows
from skywave._station.presets import load_presets
from skywave._station.station import Station
from skywave.errors import InputError

SUFFIXES = (".md", ".json", ".mp3")


def list_presets(station: Station, json_lines: bool) -> None:
    for name, preset in load_presets(station).items():
        seat_names = [seat.name for seat in preset.speakers]
        if json_lines:
            print_json_line(
                {"preset": name, "title": preset.title, "about": preset.about, "speakers": seat_names}
            )
        else:
            print(f"{name}: {preset.title}, with {', '.join(seat_names)}\n  {preset.about}")


def list_shows(shows: Shows, json_lines: bool) -> None:
    infos, when = shows.all(), shows.station.local_time
    if not infos:
        print("There are no shows yet. Record one with: skywave show debate", file=sys.stderr)
    for info in infos:
        if json_lines:
            print_json_line(info.model_dump(mode="json"))
        else:
            slot = f" on air ({info.dj})" if info.airs_at else ""
            state = f"{info.status}, round {info.round} of {info.rounds}"
            print(
                f"{info.id}  {when(info.airs_at or info.created):%Y-%m-%d %H:%M}{slot}  {state}  {info.topic}"
            )


def check_names(paths: Sequence[Path]) -> None:
    for path in paths:
        if path.suffix.lower() not in SUFFIXES or path.is_dir():
            raise InputError(f"A show cannot be exported as {path}.", "End the name in .md, .json or .mp3.")
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}.", "Make it first, or export elsewhere.")


def export(shows: Shows, show: str, viewer: str, path: Path) -> None:
    info, suffix, reporter = shows.info(show), path.suffix.lower(), ConsoleReporter()
    if suffix == ".mp3":
        reporter.note(f"Voicing {info.title}")
        sound = io.BytesIO()
        save_mp3(shows.station, shows.lines(show), sound, info.title, reporter)
        path.write_bytes(sound.getvalue())
    else:
        write = as_json if suffix == ".json" else as_markdown
        path.write_text(write(info, shows.events(show, viewer=viewer)), encoding="utf-8")
    reporter.note(f"Wrote {path}.")
