"""What writing to the board's own flash costs."""

from . import world
from .amplifier import I2S

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ERASE_US = 45_000


def erase_sector() -> None:
    """The I2S interrupt waits meanwhile, so whatever sound is in the ring is heard again."""
    world.counts["erases"] += 1
    if I2S.latest and I2S.latest.holds_sound():
        world.counts["stutters"] += 1
    world.spend_on_start_up(_ERASE_US)


def charging(real_open: "Any") -> "Any":
    """An `open` at which any write outside the card erases a sector."""

    def open_file(path: "Any", mode: str = "r") -> "Any":
        if mode not in ("r", "rb") and not path.startswith("/sd/"):
            erase_sector()
        return real_open(path, mode)

    return open_file
