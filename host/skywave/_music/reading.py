"""A worker's part of an import: one file in, its mastered songs out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from skywave._audio.codec import Pcm, store_clip
from skywave._audio.decoding import Recording, UnreadableAudioError, audio_file, read_parts, read_tags
from skywave._audio.mixing import master_recording
from skywave._music.collection import Track, part_of
from skywave._music.cue_sheets import Cut, read_cue_sheet
from skywave._music.file_names import printable_path, read_name
from skywave._music.finding import MusicFile
from skywave._music.misread import mended
from skywave._music.tags import WORDED_TAGS, describe_song, names_a_song, with_every_value
from skywave._records.programme import SAMPLE_RATE

_CONTOUR_POINTS = 32
_LONGEST_TAG = 1000


@dataclass
class Reading:
    tracks: list[Track] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_file(file: MusicFile, folder: Path, encoding: str | None) -> Reading:
    """Raises UnreadableAudioError if it gives no song."""
    name, reading = printable_path(file.path), Reading()
    with audio_file(file.path) as audio:
        tags = with_every_value(file.path, read_tags(audio))
        worded = [key for key in WORDED_TAGS if key in tags]
        texts = mended([tags[key][:_LONGEST_TAG] for key in worded], encoding)
        tags |= dict(zip(worded, texts, strict=True))
        cuts = file.cuts if file.cuts[1:] else _embedded_cuts(tags, encoding) or file.cuts
        if not cuts[1:]:
            (whole,) = read_parts(audio, [0])
            known = cuts[0].tags if cuts else _from_label(file, tags)
            _add(reading, file, name, whole, known | tags, folder)
        else:
            parts = read_parts(audio, [cut.seconds for cut in cuts])
            for cut in cuts:
                try:
                    if (part := next(parts, None)) is None:
                        raise UnreadableAudioError("cannot be reached in the file")
                    _add(reading, file, part_of(name, cut.number), part, _of_cut(cut, tags, file), folder)
                except UnreadableAudioError as error:
                    if cut is cuts[-1] and not reading.tracks:
                        raise
                    reading.warnings.append(f"Left out track {cut.number} of {name}, which {error}.")
    return reading


def _add(
    reading: Reading, file: MusicFile, source: str, recording: Recording, tags: dict[str, str], folder: Path
) -> None:
    samples = master_recording(recording)
    clip = store_clip(folder, samples)
    song = describe_song(clip.digest[:12], len(samples) / SAMPLE_RATE, file.path, tags, file.neighbours)
    reading.tracks.append(
        Track(
            song=song,
            digest=clip.digest,
            blocks=clip.blocks,
            contour=_contour(samples),
            sources={source: file.stamp},
        )
    )
    if recording.was_out_of_phase:
        reading.warnings.append(f"{source} has its channels out of phase, so one was turned over.")


def _embedded_cuts(tags: Mapping[str, str], encoding: str | None) -> tuple[Cut, ...]:
    try:
        return tuple(next(iter(read_cue_sheet(tags.get("cuesheet", ""), encoding).values())))
    except ValueError:
        return ()


def _of_cut(cut: Cut, tags: Mapping[str, str], file: MusicFile) -> dict[str, str]:
    """The file's own tags are the album's."""
    artist, album = read_name(printable_path(Path(file.path.stem)))
    album = cut.tags.get("album") or tags.get("album") or tags.get("title") or album
    merged = {"album_artist": tags.get("artist", artist), "album": album, **tags, "artist": "", **cut.tags}
    return merged if names_a_song(cut.tags) else merged | {"title": f"{album}, Part {cut.number}"}


def _from_label(file: MusicFile, tags: Mapping[str, str]) -> dict[str, str]:
    """A player shows the file's own name where it knows no better."""
    artist, title = read_name(file.label, file.neighbours)
    return {"artist": artist, "title": title} if artist and not names_a_song(tags) else {}


def _contour(samples: Pcm) -> tuple[int, ...]:
    parts = np.array_split(samples, _CONTOUR_POINTS)
    return tuple(round(10 * np.log10(np.square(part, dtype=np.float32).mean() + 1)) for part in parts)
