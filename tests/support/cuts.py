"""Cutting the power after each sector write of a sync."""

import struct
from dataclasses import dataclass
from pathlib import Path

from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.virtual_radio import VirtualRadio
from tests.support.board import KEY, assert_unbroken, run_board, start_of, sync_keeping_time
from tests.support.cards import contents, make_card, put_in_image
from tests.support.radio import MONDAY, make_programme

SPEED = 50


@dataclass
class CutSync:
    """One sync from an old broadcast to a new one, recorded sector by sector."""

    folder: Path
    editions: dict
    before: bytes
    writes: list
    expected: dict
    chip: str

    @classmethod
    def record(cls, folder, image, hours, speech, chip="esp32"):
        """`image` is an empty card."""
        old, new = (
            make_programme(folder / "clips", MONDAY, hours, edition=edition, song=120, speech=speech)
            for edition in (0, 1)
        )
        put_in_image(image, make_card(folder / "old", old))
        before, log = image.read_bytes(), folder / "writes"
        with VirtualRadio(Hardware(chip, image=image, write_log=log, speed=SPEED), KEY, at=MONDAY) as radio:
            sync_keeping_time(new, radio.address, MONDAY)
        writes = list(struct.iter_unpack("<I512s", log.read_bytes()))
        expected = contents(make_card(folder / "new", new))
        return cls(folder, {"old": old, "new": new}, before, writes, expected, chip)

    def image_after(self, count):
        image = self.folder / "cut.img"
        disk = bytearray(self.before)
        for sector, data in self.writes[:count]:
            disk[sector * 512 : sector * 512 + 512] = data
        image.write_bytes(disk)
        return image

    def survive(self, count):
        """Boots the card as it was after that many writes, and syncs again. Says which edition it played."""
        image = self.image_after(count)
        run = run_board(self.folder / "flash", Hardware(self.chip, image=image), MONDAY, 2)
        (played,) = (name for name, one in self.editions.items() if start_of(run.sound, one, MONDAY))
        assert_unbroken(run.sound, self.editions[played], MONDAY)
        # Later than the last item, so that nothing of the old broadcast is playing and must stay.
        with VirtualRadio(Hardware(self.chip, image=image, speed=SPEED), KEY, at=MONDAY + 600) as radio:
            sync_keeping_time(self.editions["new"], radio.address, MONDAY)
        assert contents(image) == self.expected
        return played
