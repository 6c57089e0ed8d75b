"""The checks behind `skywave doctor`."""

import shutil
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from skywave._broadcast.changes.recheck import find_outdated, in_short, rewrite_command
from skywave._language.numbers import counted
from skywave._lore.knowledge import open_knowledge
from skywave._music.collection import listed_tracks
from skywave._music.library import songs_for
from skywave._packs.material import load_material
from skywave._radio.flashing.port_finder import likely_ports, probe_port
from skywave._records.reply import Reply
from skywave._rendering.speech import speak_text
from skywave._speech.registry import ENGINES
from skywave._station.settings.genres import GENRES
from skywave._station.station import Station, load_station
from skywave._store.journal import Journal
from skywave._support.progress import Reporter
from skywave._support.tasks import run_to_end
from skywave._writing.checks.repair import repair
from skywave._writing.models.client import ALL_THOUGHT, ALL_THOUGHT_FIX, ModelClient
from skywave._writing.models.routes import chosen_route, with_fallbacks
from skywave._writing.writer import SCRIPT_TOKENS
from skywave.errors import SkywaveError

MONTH_BYTES = 2_500_000_000
FULL_BYTES = 100_000_000


class Finding(NamedTuple):
    """A `note` is something to know about; only a `fault` stops the station."""

    subject: str
    level: Literal["ok", "note", "fault"]
    text: str
    fix: str = ""


def examine(
    folder: Path, model: str | None, api_base: str | None, reporter: Reporter, port: str | None = None
) -> Iterator[Finding]:
    try:
        station = load_station(folder)
    except SkywaveError as error:
        yield Finding("station", "fault", error.cause, error.fix)
    else:
        yield from _guarded("station", lambda: _station(station))
        yield from _guarded("disk", lambda: _disk(station))
        yield from _guarded("lore", lambda: _lore(station, reporter))
        yield from _scripts(station)
        yield from _guarded("music", lambda: _music(station, reporter))
        yield from _voices(station, reporter)
        yield from _guarded("model", lambda: _models(station, model, api_base))
    yield from _ports(port)


def _guarded(subject: str, check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except SkywaveError as error:
        yield Finding(subject, "fault", error.cause, error.fix)
    except OSError as error:
        fix = "Check that you may write there, and that the disk has room."
        yield Finding(subject, "fault", f"{error.strerror} ({error.filename}).", fix)


def _station(station: Station) -> Iterator[Finding]:
    for dj in station.djs:
        load_material(station, dj)
    yield Finding("station", "ok", f"{station.settings.name}, on {station.settings.timezone} time.")
    yield _genre(station)


def _genre(station: Station) -> Finding:
    if "genre" in station.settings.model_fields_set:
        return Finding("genre", "ok", f"{station.settings.genre}.")
    others = ", ".join(f'"{genre}"' for genre in GENRES if genre not in ("plain", "village"))
    return Finding(
        "genre",
        "note",
        "station.toml names no genre, so the news, rumours and plots are the village's.",
        f'For another world, put genre = "plain" (or {others}) at the top of station.toml.',
    )


def _disk(station: Station) -> Iterator[Finding]:
    free = shutil.disk_usage(station.root).free
    if free < MONTH_BYTES:
        yield Finding(
            "disk",
            "fault" if free < FULL_BYTES else "note",
            f"Only {free / 1e6:,.0f} MB is free, and a month can take {MONTH_BYTES / 1e9:g} GB a DJ.",
            "Free some space, or move the station folder to a larger disk.",
        )
        return
    for folder in (station.root, station.data_folder, station.clip_folder, station.root / "checkpoints"):
        if folder.exists() and not _can_write_in(folder):
            raise SkywaveError(
                f"You have no permission to write in {folder}.",
                "Make it yours and writable (was it made with sudo?), or copy the station elsewhere.",
            )
    Journal.of(station).close()
    yield Finding("disk", "ok", f"{free / 1e9:,.0f} GB free, and the journal opens.")


def _can_write_in(folder: Path) -> bool:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except PermissionError:
        return False
    return True


def _lore(station: Station, reporter: Reporter) -> Iterator[Finding]:
    pages = {dj.id: len(open_knowledge(station, dj, reporter).subjects()) for dj in station.djs}
    text = f"Pages known: {', '.join(f'{dj} {count:,}' for dj, count in pages.items())}."
    if all(pages.values()):
        yield Finding("lore", "ok", text)
    else:
        yield Finding(
            "lore", "note", text, "Add some with `skywave lore add`, or see `skywave lore stats --dj ID`."
        )


def _scripts(station: Station) -> Iterator[Finding]:
    for dj in station.djs:
        with suppress(SkywaveError, OSError):  # The checks of the disk and the lore have said why.
            if found := [each for each in find_outdated(station, dj) if not each.is_the_owners]:
                yield Finding(
                    "scripts", "note", f"{in_short(found)}.", f"To rewrite only those: {rewrite_command(dj)}"
                )


def _music(station: Station, reporter: Reporter) -> Iterator[Finding]:
    songs = {song.id: song for dj in station.djs for song in songs_for(station, dj, reporter)}
    amount = f"{counted(len(songs), 'song')}, {sum(song.seconds for song in songs.values()) / 3600:.1f} hours"
    if any(track.song.id in songs for track in listed_tracks(station)):
        yield Finding("music", "ok", f"{amount}.")
    else:
        text = f"No music of your own: the built-in tunes ({amount}) will repeat."
        yield Finding("music", "note", text, "Add a folder of songs: skywave music add FOLDER")


def _voices(station: Station, reporter: Reporter) -> Iterator[Finding]:
    speakers = {**{dj.name: dj.voice for dj in station.djs}, "The announcer": station.settings.announcer}
    engine = ENGINES[station.settings.voice]
    for name, voice in speakers.items():
        try:
            speak_text(station, "Hello.", voice, reporter=reporter)
        except SkywaveError as error:
            yield Finding("voice", "fault", f"{name}: {error.cause}", error.fix)
        else:
            yield Finding("voice", "ok", f"{name} speaks as {engine.voice_name(voice)}.")


def _models(station: Station, model: str | None, api_base: str | None) -> Iterator[Finding]:
    settings = station.settings.writer
    first = chosen_route(settings, model, api_base)
    if first is None:
        fix = "For fresher scripts and talk shows, name one under [writer] in station.toml."
        yield Finding("model", "note", "No model is set, so the house writer writes everything.", fix)
        return
    for route in with_fallbacks(first, settings):
        client = ModelClient(route, settings.model_copy(update={"retries": 0, "fallbacks": ()}))
        try:
            reply = run_to_end(
                client.ask(
                    [{"role": "user", "content": "Say hello."}], label="Test", max_tokens=SCRIPT_TOKENS
                )
            )
        except SkywaveError as error:
            yield Finding("model", "fault", error.cause.removeprefix("Test: "), error.fix)
        else:
            yield _judge(reply)


def _judge(reply: Reply) -> Finding:
    if reply.is_all_thought:
        return Finding("model", "fault", f"{reply.model} {ALL_THOUGHT}.", ALL_THOUGHT_FIX)
    if reply.blocked:
        text = f"The content filter of {reply.model} blocked a plain greeting."
        return Finding(
            "model", "fault", text, "Check the account's filter settings, or choose another model."
        )
    said = repair(reply.text, cut_off=reply.cut_off)
    if not any(character.isalpha() for character in said):
        text = f"{reply.model} answered with no words that could air: {reply.text[:60]!r}."
        return Finding("model", "fault", text, "Check that it is a chat model, or choose another.")
    quote = textwrap.shorten(said, 60, placeholder="...")
    return Finding("model", "ok", f"{reply.model} answered in {reply.seconds:.1f} s: {quote!r}")


def _ports(named: str | None) -> Iterator[Finding]:
    for port in [probe_port(named, "as named")] if named else likely_ports():
        if port.problem:
            # With nothing plugged in, a card reader and Wi-Fi still work.
            yield Finding("port", "fault" if port.device else "note", port.problem, port.advice)
        else:
            yield Finding("port", "ok", f"{port.device} ({port.description}).")
