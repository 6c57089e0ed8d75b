import pytest
from hypothesis import given
from hypothesis import strategies as st

from skywave._radio.flashing.chips import ESP32, ESP32_S3
from skywave._radio.flashing.download import fetch_image
from skywave._radio.flashing.images import flaw_of, read_image
from skywave._support.progress import SILENT
from skywave.errors import InputError, SkywaveError
from tests.support.boot_loader import make_image, make_program

IMAGE = make_image("esp32")
PATH = "/resources/firmware/ESP32_GENERIC-20261015-v1.29.1.bin"


def test_the_newest_plain_image_of_the_release_is_fetched_once(site):
    assert fetch_image(ESP32, SILENT) == fetch_image(ESP32, SILENT) == IMAGE
    assert site.asked == ["/download/ESP32_GENERIC/", PATH]


def test_a_damaged_copy_in_the_cache_is_fetched_again(tmp_path):
    fetch_image(ESP32, SILENT)
    next(tmp_path.glob("cache/micropython/*.bin")).write_bytes(IMAGE[:-1])
    assert fetch_image(ESP32, SILENT) == IMAGE


@pytest.mark.parametrize(
    ("files", "missing_bytes", "cause"),
    [
        ({"/download/ESP32_GENERIC/": b"<h1>Sign in to the hotel's Wi-Fi</h1>"}, 0, "lists no MicroPython"),
        ({PATH: b"<html>" * 50}, 0, "not an ESP32 image"),
        ({PATH: IMAGE[:-100]}, 0, "cut short"),
        ({}, 10, "Cannot download"),
    ],
)
def test_a_bad_download_is_explained_and_not_kept(site, tmp_path, files, missing_bytes, cause):
    site.files.update(files)
    site.missing_bytes = missing_bytes
    with pytest.raises(SkywaveError, match=f"{cause}.*--image"):
        fetch_image(ESP32, SILENT)
    assert not (tmp_path / "cache").exists()


def test_the_wrong_kind_of_file_is_named(tmp_path):
    assert "app-bin" in flaw_of(make_program("esp32s3", 100_000), ESP32_S3)
    assert "another chip" in flaw_of(make_image("esp32c3"), ESP32_S3)
    with pytest.raises(InputError, match="Cannot read"):
        read_image(tmp_path / "missing.bin")


@given(st.integers(0, len(IMAGE) - 1))
def test_an_image_cut_anywhere_is_refused(length):
    assert flaw_of(IMAGE[:length], ESP32)


@given(st.integers(0xF000 + 24, len(IMAGE) - 1), st.integers(1, 255))
def test_a_changed_byte_in_the_application_is_noticed(at, change):
    assert flaw_of(IMAGE[:at] + bytes([IMAGE[at] ^ change]) + IMAGE[at + 1 :], ESP32)
