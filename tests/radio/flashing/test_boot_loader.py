"""The real esptool, against the stand-in boot loader."""

import pytest

from skywave._radio.flashing.board_settings import Changes
from skywave._radio.flashing.port_finder import Cable
from skywave._radio.flashing.procedure import write_micropython
from skywave._radio.flashing.repl import open_repl
from skywave._radio.transport.keys import store_key
from skywave._support.progress import Reporter
from skywave.errors import SkywaveError
from tests.support.boot_loader import StandInBootLoader, make_image


class Warnings(Reporter, list):
    warn = list.append


def write(loader, image=None, changes=None):
    warnings = Warnings()
    write_micropython(Cable(loader.serial), image, changes or Changes(), lambda question: True, warnings)
    return " ".join(warnings)


@pytest.mark.parametrize(("chip", "offset"), [("esp32", 0x1000), ("esp32s3", 0)])
def test_each_chip_gets_its_own_image_at_its_own_offset(chip, offset, capsys):
    with StandInBootLoader(chip) as loader:
        assert write(loader) == ""
    assert loader.holds_only(make_image(chip)) and loader.flash.index(0xE9) == offset
    assert loader.top_baud > 115_200
    assert not capsys.readouterr().out


def test_a_local_image_needs_no_download(site, tmp_path):
    (tmp_path / "mój obraz.bin").write_bytes(make_image("esp32s3"))
    with StandInBootLoader("esp32s3") as loader:
        write(loader, tmp_path / "mój obraz.bin")
    assert loader.holds_only(make_image("esp32s3")) and not site.asked


def test_a_link_that_fails_at_speed_is_used_slowly():
    with StandInBootLoader("esp32", max_baud=115_200) as loader:
        assert "again slowly" in write(loader)
    assert loader.holds_only(make_image("esp32"))


def test_a_second_radio_of_the_same_name_is_pointed_out():
    store_key("skywave", "the first radio's")
    with StandInBootLoader("esp32s3") as loader:
        assert "--name" in write(loader)


def test_nothing_is_erased_without_a_yes(flash):
    with StandInBootLoader("esp32") as loader:
        said = flash(loader.serial, status=1)
    assert "Found an ESP32." in said and "--yes" in said and loader.is_untouched()


@pytest.mark.parametrize(
    ("chip", "faults", "changes", "cause"),
    [
        ("esp32c3", {}, None, "chip is ESP32-C3"),
        ("esp32s3", {"megabytes": 2}, None, "2MB of flash"),
        ("esp32", {"registers": {0x3FF5A018: 1 << 4}}, None, "secure boot"),
        ("esp32s3", {}, Changes(pins={"sd_cs": 27}), "GPIO 27"),
    ],
)
def test_what_cannot_work_is_refused_before_erasing(chip, faults, changes, cause):
    with StandInBootLoader(chip, **faults) as loader, pytest.raises(SkywaveError, match=cause):
        write(loader, changes=changes)
    assert loader.is_untouched()


def test_the_other_chips_image_is_refused_before_erasing(flash, tmp_path):
    (tmp_path / "wrong.bin").write_bytes(make_image("esp32"))
    with StandInBootLoader("esp32s3") as loader:
        said = flash(loader.serial, "--yes", "--image", tmp_path / "wrong.bin", status=2)
    assert "is for an ESP32, and this board is an ESP32-S3" in said and loader.is_untouched()


def test_a_failed_download_leaves_the_board_alone(site):
    site.files.clear()
    with StandInBootLoader("esp32s3") as loader, pytest.raises(SkywaveError, match=r"HTTP 404.*--image"):
        write(loader)
    assert loader.is_untouched()


def test_a_silent_board_gets_the_boot_button_advice(pty):
    with pytest.raises(SkywaveError, match=r"No ESP32 boot loader.*BOOT button"):
        write_micropython(Cable(pty()), None, Changes(), lambda question: True, Warnings())


def test_updating_a_blank_board_says_to_flash_it():
    with (
        StandInBootLoader("esp32") as loader,
        pytest.raises(SkywaveError, match="without --update"),
        open_repl(loader.serial, patience=0.1),
    ):
        pass
