"""A card for one sitting, so that listening need not copy a whole month."""

from pathlib import Path

from skywave._radio.lineup import Lineup, as_music
from skywave._radio.sync.card_files import CardFiles
from skywave._radio.sync.folder import FolderVolume
from skywave._radio.sync.priorities import kept_hours
from skywave._radio.sync.sync import clip_sources
from skywave._radio.sync.tables import card_channels_of, clip_name, write_tables
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import Programme
from skywave._station.station import as_dj_id

# The radio reads a little ahead of what is heard.
_SPARE_SECONDS = 5


def default_moment(programme: Programme, dj: str | None, now: float) -> float:
    """Now if something is on, and otherwise the broadcast's start."""
    channels = [one for one in programme.channels if one.hours and (dj is None or as_dj_id(dj) == one.id)]
    starts = [layout.hour for layout in channels[0].hours] if channels else []
    return now if not starts or any(0 <= now - start < HOUR_SECONDS for start in starts) else starts[0]


def write_excerpt(programme: Programme, folder: Path, at: float, seconds: float) -> None:
    """All the tables that a sync at that moment would write, with only the clips that then play."""
    files = CardFiles(FolderVolume(folder), None, clip_sources(programme))
    for channel in programme.channels:
        layouts = {layout.hour: layout for layout in channel.hours if layout.items}
        lineup = Lineup(list(layouts), layouts.get, [as_music(clip) for clip in channel.music], at)
        for play in lineup.between(at, at + seconds + _SPARE_SECONDS):
            if (name := clip_name(play.item.clip)) not in files.sound:
                files.send_clip(name, lambda amount: None)
    channels = card_channels_of(programme)
    for each in channels:
        each.hours = kept_hours(each.hours, at)
    files.commit(write_tables(channels), programme.timezone, at, tidy=False)
