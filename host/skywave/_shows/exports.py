"""A show as Markdown, JSON or MP3. Each holds the events that it is given, and no more."""

import json
import re
from collections.abc import Sequence
from typing import BinaryIO

from skywave._records.script import Line
from skywave._records.show import SPOKEN, Event, ShowInfo
from skywave._shows.announcer import round_scores, totals
from skywave._shows.setup import HUMAN
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave.errors import InputError

EXPORT_FORMAT = 1
_PERSON = "a person"


class Credits:
    """Who played each seat, from what was said in it: seats change hands, and models change."""

    def __init__(self, info: ShowInfo, events: Sequence[Event]) -> None:
        self._info = info
        said = [event for event in events if event.kind in ("turn", "whisper", "line")]
        self.players = {
            seat.id: list(dict.fromkeys(_player(event) for event in said if event.seat == seat.id))
            or [_PERSON if seat.human else str(seat.model)]
            for seat in info.seats
        }

    def of_seat(self, seat_id: str) -> str:
        return " and ".join(self.players[seat_id])

    def of_words(self, event: Event) -> str:
        """Who speaks, with the player where the seat had several."""
        is_shared = event.kind != "secret" and len(self.players.get(event.seat or "", ())) > 1
        return who_speaks(self._info, event) + (f" ({_player(event)})" if is_shared else "")


def as_json(info: ShowInfo, events: Sequence[Event]) -> str:
    content = {
        "format": EXPORT_FORMAT,
        "show": info.model_dump(mode="json"),
        "played_by": Credits(info, events).players,
        "events": [event.model_dump(mode="json") for event in events],
    }
    return json.dumps(content, indent=1) + "\n"


def as_markdown(info: ShowInfo, events: Sequence[Event]) -> str:
    names, credits = {seat.id: seat.name for seat in info.seats}, Credits(info, events)
    blocks = [f"# {_plain(info.title)}", _plain(info.topic)]
    blocks += _section("Cast", [f"{seat.name} ({credits.of_seat(seat.id)})" for seat in info.seats])
    blocks += _section("Secrets", [f"{e.speaker}: {e.text}" for e in events if e.kind == "secret"])
    round_number = 0
    for event in events:
        if event.kind in (*SPOKEN, "pass"):
            if event.round > round_number:
                round_number = event.round
                blocks.append(f"## Round {round_number}")
            if event.kind in ("announcement", "dice", "pass"):
                blocks.append(f"*{_plain(event.text)}*")
            else:
                blocks.append(f"**{_plain(credits.of_words(event))}:** {_plain(event.text)}")
    scores = [event.text for event in round_scores(events)]
    scores += [f"Total for {names[seat]}: {points}" for seat, points in totals(events).most_common()]
    blocks += _section("Scores", scores)
    blocks += _section("Dictionary", sorted(event.text for event in events if event.kind == "word"))
    bible = {event.data["name"]: event.text for event in events if event.kind == "bible"}
    blocks += _section("People, places and things", list(bible.values()))
    return "\n\n".join(filter(None, blocks)) + "\n"


def save_mp3(
    station: Station, lines: Sequence[Line], file: BinaryIO, title: str, reporter: Reporter = SILENT
) -> None:
    # The audio libraries are slow to import, and most shows never need them.
    from skywave._audio.playback import write_mp3
    from skywave._rendering.speech import speak_lines

    if not lines:
        raise InputError("Nothing has been said in this show yet.", "Resume it first.")
    speech = speak_lines(station, lines, reporter=reporter)
    write_mp3([speech], file, {"title": title, "artist": station.settings.name})


def who_speaks(info: ShowInfo, event: Event) -> str:
    hearers = [seat.name for seat in info.seats if seat.id == event.data.get("to")]
    return f"{event.speaker}, whispering to {hearers[0]}" if hearers else event.speaker


def _player(event: Event) -> str:
    writer: str = event.data.get("writer", HUMAN)  # Only people add lines.
    return _PERSON if writer == HUMAN else writer


def _section(title: str, items: Sequence[str]) -> list[str]:
    return [f"## {title}", "\n".join(f"- {_plain(item)}" for item in items)] if items else []


def _plain(text: str) -> str:
    """So that no viewer takes a seat's words for links, images or HTML."""
    escaped = re.sub(r"([\\`*_\[\]#|~])", r"\\\1", " ".join(text.split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
