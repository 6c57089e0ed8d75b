"""A wrong number here would cost someone an evening."""

import re
from xml.etree import ElementTree

import pytest

from _skyradio.settings import DEFAULT_PINS, KNOB_PINS
from skywave._radio.flashing.chips import CHIPS
from skywave._radio.flashing.pins import check_pins
from tests.support.programs import REPOSITORY

DOCS = REPOSITORY / "docs"


def pins_in_table(chip):
    page = (DOCS / "building-the-radio.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| [^|]+ \| (\w+) \| (\d+) \| (\d+) \| `(\w+)` \|$", page, re.MULTILINE)
    return {row[3]: (row[0], int(row[1 + CHIPS.index(chip)])) for row in rows}


@pytest.mark.parametrize("chip", CHIPS, ids=lambda chip: chip.id)
def test_the_table_and_the_picture_show_the_firmwares_pins(chip):
    table = pins_in_table(chip)
    pins = {name: number for name, (_, number) in table.items()}
    assert pins == {**DEFAULT_PINS[chip.id], "knob": KNOB_PINS[chip.id], "led": pins["led"]}
    check_pins(pins, chip)
    picture = ElementTree.parse(DOCS / f"images/wiring-{chip.id}.svg")
    drawn = {
        wire.get("id"): [text.text for text in wire.findall("{*}text")]
        for wire in picture.findall(".//{*}g[@id]")
    }
    assert drawn == {name: [f"GPIO {number}", label] for name, (label, number) in table.items()}
