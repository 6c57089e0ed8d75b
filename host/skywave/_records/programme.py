"""Finished audio and when it plays: what voicing hands to the card."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from _skyradio import card
from skywave._records.base import HOUR_SECONDS, Record
from skywave._records.kinds import Kind

# Clips are mono IMA-ADPCM WAV. Every position is counted in whole blocks, so seeks and joins are exact.
SAMPLE_RATE = 32_000
BLOCK_BYTES, BLOCK_SAMPLES = card.SECTOR, card.BLOCK_SAMPLES
HOUR_BLOCKS = HOUR_SECONDS * SAMPLE_RATE // BLOCK_SAMPLES


def blocks_in(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE / BLOCK_SAMPLES)


def seconds_in(blocks: int) -> float:
    return blocks * BLOCK_SAMPLES / SAMPLE_RATE


class Clip(Record):
    """A WAV file of one header block and `blocks` audio blocks."""

    digest: str
    """SHA-256 of the whole file, in hex."""
    blocks: int


class Item(Record):
    """A stretch of one clip."""

    kind: Kind | Literal["song", "jingle", "drama", "link"]
    title: str
    clip: Clip
    start_block: int
    """Counted from the top of the hour."""
    blocks: int
    first_block: int = 0
    """Where in the clip to begin."""
    fade_blocks: int = 0
    """The radio fades out over this many blocks at the end, so a shortened song needs no second copy."""
    slot: int | None = None
    """The segment that it voices."""
    song: str | None = None
    """The id of the song that it plays."""
    text: str = Field("", exclude_if=lambda text: not text)
    """A link's words. A link is up to three items in a row, so that the card holds its parts once."""


class HourLayout(Record):
    """Items that fill an hour's HOUR_BLOCKS end to end."""

    hour: int
    items: tuple[Item, ...]
    fingerprint: str = ""
    """Of everything that went into it: the layout stands while this does."""

    def as_listed(self) -> list[Item]:
        """For reading and not for playing: the parts of each link are one item."""
        listed: list[Item] = []
        for item in self.items:
            if listed and item.kind == listed[-1].kind == "link":
                whole = {"text": f"{listed[-1].text} {item.text}", "blocks": listed[-1].blocks + item.blocks}
                listed[-1] = listed[-1].model_copy(update=whole)
            else:
                listed.append(item)
        return listed


class Channel(Record):
    id: str
    name: str
    hours: tuple[HourLayout, ...]
    """In air order. There may be gaps."""
    music: tuple[Clip, ...]
    """What fills in for anything missing."""


class Programme(Record):
    """All that a station has ready to air."""

    station_id: str
    station_name: str
    timezone: str
    channels: tuple[Channel, ...]
    clip_folder: Path
    former_names: tuple[str, ...] = ()
    """What a card may still call the station."""
    former_ids: dict[str, str] = Field(default_factory=dict)
    """What a card may still call a DJ, with the DJ's id now."""
    withdrawn: dict[str, frozenset[int]] = Field(default_factory=dict)
    """By DJ: hours that have no sound now, so that what a card has for them is outdated."""

    def clips(self) -> set[Clip]:
        scheduled = (item.clip for channel in self.channels for hour in channel.hours for item in hour.items)
        return {*scheduled, *(clip for channel in self.channels for clip in channel.music)}

    def path_of(self, clip: Clip) -> Path:
        return clip_path(self.clip_folder, clip)


def clip_path(folder: Path, clip: Clip) -> Path:
    return folder / clip.digest[:2] / f"{clip.digest}.wav"
