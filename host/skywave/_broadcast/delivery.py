"""A station's sync, which a damaged clip does not stop."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from skywave._audio.codec import is_sound
from skywave._broadcast.programme import Bills, load_programme
from skywave._language.numbers import counted
from skywave._music.collection import read_collection, set_aside_if_damaged
from skywave._radio.sync.card_files import DamagedClip
from skywave._radio.sync.sync import Confirm, SyncResult, sync
from skywave._radio.targets import is_new_folder
from skywave._records.programme import Programme
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter

Result = TypeVar("Result")


def deliver(
    station: Station,
    target: str,
    *,
    key: str | None = None,
    verify: bool = False,
    confirm: Confirm | None = None,
    reporter: Reporter = SILENT,
    bills: Bills | None = None,
) -> SyncResult:
    is_new = is_new_folder(target, key)
    send = partial(sync, target=target, key=key, verify=verify, confirm=confirm, reporter=reporter)
    return replace(around_damage(station, send, reporter, bills), made_folder=is_new)


def around_damage(
    station: Station, send: Callable[[Programme], Result], reporter: Reporter, bills: Bills | None = None
) -> Result:
    """Sends the station's programme; and again, without them, if it had damaged clips."""
    programme = load_programme(station, reporter, bills)
    try:
        return send(programme)
    except DamagedClip:
        _discard_damaged(station, programme, reporter)
    return send(load_programme(station, reporter, bills))


def _discard_damaged(station: Station, programme: Programme, reporter: Reporter) -> None:
    """All at once: what harmed one clip may have harmed many. Whatever is missing is then made again."""
    tracks = {track.clip: track for track in read_collection(station).values()}
    clips, remade = programme.clips(), 0
    with reporter.step("Checking the stored audio", len(clips), "clips") as advance:
        for clip in clips:
            if not is_sound(station.clip_folder, clip):
                programme.path_of(clip).unlink(missing_ok=True)
                if clip in tracks and set_aside_if_damaged(station, tracks[clip]):
                    song = tracks[clip].song
                    reporter.warn(
                        f'The stored copy of "{song.title}" by {song.artist} is damaged, so other music '
                        "plays in its place. To repair it, add its file again: skywave music add FILE"
                    )
                else:
                    remade += 1
            advance(1)
    if remade:
        reporter.note(f"Making {counted(remade, 'damaged clip')} again.")
