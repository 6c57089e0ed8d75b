from pathlib import Path

import pytest

from _skyradio import card
from skywave._radio.sync import folder as folder_module
from skywave._radio.sync.file_systems import file_system_in
from skywave._radio.sync.sync import sync
from skywave._radio.targets import folder_of, kind_of
from skywave._radio.transport import keys
from skywave.errors import InputError, SkywaveError
from tests.support.radio import MONDAY, make_programme


@pytest.mark.parametrize(
    ("kind", "targets"),
    [
        ("serial", ["COM10", "com3", r"\\.\COM12", "/dev/ttyUSB7", "socket://127.0.0.1:1"]),
        ("folder", ["E:", "e:\\", "E:/radio", "card", "./my.card", "/media/sam/NO NAME", "my card"]),
        ("network", ["skywave", "kitchen", "den.local", "127.0.0.1", "localhost:7597"]),
    ],
)
def test_targets_are_told_apart(kind, targets):
    keys.store_key("kitchen", "key")
    assert {target: kind_of(target) for target in targets} == dict.fromkeys(targets, kind)


def test_a_bare_drive_means_its_top():
    assert folder_of("E:") == Path("E:/")


def test_it_touches_nothing_that_is_not_its_own(clips, folder):
    theirs = [folder / "holiday.jpg", folder / card.FOLDER / "notes.txt", folder / "AB" / "00000000.WAV"]
    for file in theirs:
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(b"mine")
    assert sync(make_programme(clips, hours=1, edition=1), str(folder), now=MONDAY).clips_removed == 3
    assert all(file.read_bytes() == b"mine" for file in theirs)


def test_it_does_not_follow_a_link_out_of_the_card(on_air, tmp_path):
    (tmp_path / "card").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "card" / card.FOLDER).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="is a link"):
        sync(on_air, str(tmp_path / "card"))
    assert not list((tmp_path / "elsewhere").iterdir())


def test_an_exfat_card_is_recognised_and_explained(on_air, tmp_path, monkeypatch):
    linux = "/dev/sda1 on /media/sam/NO NAME type exfat (rw,nosuid)\n/dev/sdb1 on /media/sam type vfat (rw)"
    assert file_system_in(linux, "/media/sam/NO NAME") == "exfat"
    assert file_system_in(linux, "/media/sam") == "vfat"
    assert file_system_in("/dev/disk4s1 on /Volumes/SD (exfat, local, nodev)", "/Volumes/SD") == "exfat"
    monkeypatch.setattr(folder_module, "file_system_at", lambda root: "exfat")
    with pytest.raises(InputError, match=r"exFAT.*format it as FAT32"):
        sync(on_air, str(tmp_path))


def test_a_damaged_clip_at_the_source_is_never_sent(tmp_path):
    programme = make_programme(tmp_path / "clips", hours=1, song=20)
    programme.path_of(programme.channels[0].music[0]).write_bytes(b"rot")
    with pytest.raises(SkywaveError, match="missing or damaged"):
        sync(programme, str(tmp_path / "card"))
