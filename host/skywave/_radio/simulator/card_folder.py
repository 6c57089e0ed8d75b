"""A look at a card in a folder, to choose the channel and the time before the firmware plays it."""

from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from _skyradio import card
from skywave._station.station import as_dj_id
from skywave._support.suggest import suggest
from skywave.errors import InputError


@dataclass(frozen=True)
class FolderChannel:
    id: str
    name: str
    spans: tuple[tuple[float, float], ...]
    """From each day's first item to its last, in seconds since 1970."""

    def is_on_air(self, moment: float) -> bool:
        return any(start <= moment < end + 1 for start, end in self.spans)


@dataclass(frozen=True)
class CardFolder:
    root: Path
    zone: ZoneInfo
    channels: tuple[FolderChannel, ...]
    """Empty if the index is damaged."""

    def channel(self, dj: str | None) -> FolderChannel:
        for channel in self.channels:
            if dj is None or channel.id == as_dj_id(dj):
                return channel
        if dj is None:
            return FolderChannel("", "music", ())
        choices = [channel.id for channel in self.channels]
        raise InputError(f'The card has no channel "{dj}".', suggest(dj, choices))


def open_card(root: Path) -> CardFolder:
    if root.name == card.FOLDER and not (root / card.FOLDER).is_dir():
        root = root.parent
    ours = root / card.FOLDER
    try:
        states = card.valid_states(
            [(ours / n).read_bytes() for n in card.STATE_FILES if (ours / n).is_file()]
        )
    except card.NewerCardError as error:
        raise InputError(
            f"The card in {root} is in format {error.args[0]}, and this Skywave reads up to {card.FORMAT}.",
            "Upgrade Skywave.",
        ) from None
    if not states:
        raise InputError(f"There is no broadcast in {root}.", f'Put one there with: skywave sync "{root}"')
    state = states[0]
    try:
        zone = ZoneInfo(card.text(state.timezone))
    except (KeyError, ValueError, OSError):
        zone = ZoneInfo("UTC")
    try:
        return CardFolder(root, zone, _channels(ours / card.path_of(state.index), state.channels))
    except (OSError, ValueError):
        return CardFolder(root, zone, ())


def _channels(index: Path, count: int) -> tuple[FolderChannel, ...]:
    found = []
    with index.open("rb") as file:
        for channel in [card.CHANNEL.read(file, number) for number in range(count)]:
            days = [card.DAY.read(file, number, channel.days_at) for number in range(channel.days)]
            midnights = [card.EPOCH + day.number * 86_400 for day in days]
            spans = tuple(
                (midnight + day.starts_ms / 1000, midnight + day.ends_ms / 1000)
                for midnight, day in zip(midnights, days, strict=True)
            )
            found.append(FolderChannel(card.text(channel.id), card.text(channel.name), spans))
    return tuple(found)
