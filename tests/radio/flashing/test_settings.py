import pytest

from _skyradio.settings import DEFAULT_PINS, KNOB_PINS
from skywave._radio.flashing.board_settings import BoardSettings, Changes, parse_settings
from skywave._radio.flashing.chips import CHIPS, ESP32, ESP32_S3, chip_named
from skywave._radio.flashing.pins import parse_pins
from skywave._support.progress import SILENT
from skywave.errors import InputError, SkywaveError


@pytest.mark.parametrize("chip", CHIPS)
def test_each_board_gets_its_default_pins_and_a_key_of_its_own(chip):
    first, second = (BoardSettings().changed(Changes({"knob": KNOB_PINS[chip.id]}), chip) for _ in range(2))
    assert first.pins == {**DEFAULT_PINS[chip.id], "knob": KNOB_PINS[chip.id]}
    assert first.key != second.key


def test_chips_are_known_by_micropythons_names_too():
    assert chip_named("Generic ESP32 module with ESP32") == ESP32
    assert chip_named("Generic ESP32S3 module with ESP32-S3") == ESP32_S3
    for other in ("Generic ESP32S2 module with ESP32S2", "Raspberry Pi Pico with RP2040"):
        with pytest.raises(SkywaveError, match="does not run on"):
            chip_named(other)


def test_pins_are_read_as_people_type_them():
    typed = ["SD-CS = GPIO4, led=0", "Button=None"]
    assert parse_pins(typed) == {"sd_cs": 4, "led": 0, "button": None}


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("sd_cs", "Write it like"),
        ("sd_cs=-1", "Write it like"),
        ("i2s_blck=4", 'Did you mean "i2s_bclk"'),
        ("sd_cs=none", "cannot do without"),
        ("sd_cs=6", "flash memory"),
        ("sd_cs=34", "only an input"),
        ("button=35", "no pull-up"),
        ("knob=4", "ADC1.*39"),
        ("sd_cs=32", "--pin button=none"),
        ("sd_cs=18", "sd_sck and sd_cs"),
    ],
)
def test_a_pin_that_cannot_work_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        BoardSettings().changed(Changes(parse_pins([typed])), ESP32)


@pytest.mark.parametrize(
    "change",
    [
        {"hostname": "my radio"},
        {"hostname": ""},
        {"wifi_name": "é" * 17},
        {"wifi_name": "\udce9"},
        {"wifi_password": "hunter2"},
        {"wifi_password": "hunter2" * 10},
        {"ntp_host": "http://time"},
    ],
)
def test_impossible_network_settings_are_refused_without_showing_the_password(change):
    with pytest.raises(InputError) as failure:
        Changes(**change)
    assert "hunter2" not in str(failure.value)


def test_no_printed_form_shows_a_secret():
    changes = Changes(wifi_name="Home", wifi_password="hunter2!", key="hunter3!")
    assert "hunter" not in f"{changes!r} {BoardSettings().changed(changes, ESP32)!r}"


def test_newer_settings_are_refused_and_damaged_ones_replaced():
    with pytest.raises(SkywaveError, match="newer Skywave"):
        parse_settings(b'{"format": 2, "pins": []}', SILENT)
    assert parse_settings(b'{"pins": {"sd', SILENT) == BoardSettings()


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(("--wifi", "Home"), "SKYWAVE_WIFI_PASSWORD"), (("--update", "--image", "a.bin"), "Leave out")],
)
def test_the_command_refuses_what_is_missing_or_contradictory(flash, pty, arguments, advice):
    assert advice in flash(pty(), *arguments, status=2)
