"""What a sync needs of a card, whether it is in a reader or in a radio."""

from collections.abc import Callable
from typing import Protocol

from _skyradio import card
from skywave._radio.sync.tables import Name
from skywave.errors import InputError, SkywaveError

REFORMAT_ADVICE = (
    "Copy off anything you need and format it as FAT32. Cards of 64 GB and up come as exFAT, and Windows "
    "offers them no FAT32: use Rufus or Raspberry Pi Imager there, Disk Utility's MS-DOS (FAT) on a Mac, "
    "or mkfs.fat -F 32 on Linux."
)


class CardFullError(SkywaveError):
    def __init__(self) -> None:
        super().__init__("The card is full.", "Remove other files from it, or use a larger card.")


def newer_card(found: int) -> InputError:
    return InputError(
        f"The card is in format {found}, and this Skywave writes up to {card.FORMAT}.",
        f"Upgrade Skywave, or delete the card's {card.FOLDER} folder to start afresh.",
    )


class Volume(Protocol):
    bytes_per_second: float | None
    """What to expect of a link. None for a card in a reader, where time is no concern."""

    def states(self) -> list[bytes]:
        """The two state sectors."""

    def reported(self) -> list[Name]:
        """The files that the radio could not play."""

    def begin(self) -> None:
        """Comes before any change."""

    def space(self) -> tuple[int, int]:
        """The cluster size and the free bytes."""

    def listing(self) -> dict[Name, int]:
        """Every file of ours, with its size."""

    def read(self, name: Name) -> bytes:
        """Empty if it is missing."""

    def write(self, name: Name, data: bytes, start: int, advance: Callable[[float], None]) -> None:
        """Add data[start:] to a file of `start` bytes; from 0, replace it. May raise CardFullError."""

    def is_intact(self, name: Name) -> bool:
        """Whether the file's hash is its name."""

    def remove(self, name: Name) -> bool:
        """False if it is playing."""

    def commit(self, sector: bytes) -> None:
        """Overwrite the older state."""

    def clear_report(self) -> None: ...
