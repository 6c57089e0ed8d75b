"""A station's sync, which a damaged clip does not stop."""

from dataclasses import replace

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
    programme, is_new = load_programme(station, reporter, bills), is_new_folder(target, key)
    try:
        return sync(programme, target, key=key, verify=verify, confirm=confirm, reporter=reporter)
    except DamagedClip:
        _discard_damaged(station, programme, reporter)
    programme = load_programme(station, reporter, bills)
    result = sync(programme, target, key=key, verify=verify, confirm=confirm, reporter=reporter)
    return replace(result, made_folder=is_new)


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
