import shutil

import pytest

from skywave._link.flashing.bundle import build_bundle
from skywave.errors import SkywaveError
from tests.support.programs import REPOSITORY

FIRMWARE = REPOSITORY / "firmware"
XTENSAWIN = 10
BOARD_MPY = 6 | 3 << 8 | XTENSAWIN << 10


def test_the_whole_firmware_compiles_for_both_chips():
    files = build_bundle(BOARD_MPY)
    modules = {f"_skyradio/{source.stem}.mpy" for source in FIRMWARE.glob("_skyradio/*.py")}
    sounds = {f"_skyradio/sounds/{sound.name}" for sound in FIRMWARE.glob("_skyradio/sounds/*")}
    assert files.keys() == {"main.py", *modules, *sounds} and sounds
    assert files["_skyradio/adpcm.mpy"][:3] == bytes([ord("M"), 6, XTENSAWIN << 2 | 3])


def test_a_wheel_gives_the_same_files_as_a_checkout(tmp_path):
    package = shutil.copytree(FIRMWARE / "_skyradio", tmp_path / "Zoë/site-packages/_skyradio")
    shutil.copyfile(FIRMWARE / "main.py", package / "board_main.py")
    assert build_bundle(BOARD_MPY, package) == build_bundle(BOARD_MPY)


@pytest.mark.parametrize("mpy", [0, 5 | XTENSAWIN << 10, 6 | 2 << 8 | XTENSAWIN << 10])
def test_a_micropython_that_could_not_load_it_is_refused(mpy):
    with pytest.raises(SkywaveError, match="without --update"):
        build_bundle(mpy)
