import importlib
import re
import shutil
import subprocess
import sys

import pytest

from skywave._radio.build.compiling import SOURCES, firmware_files
from skywave._radio.build.joining import join_modules
from skywave.errors import SkywaveError
from tests.support.programs import REPOSITORY
from tests.support.radio import interpreter

XTENSAWIN = 10
BOARD_MPY = 6 | 3 << 8 | XTENSAWIN << 10


def test_a_board_gets_bytecode_a_native_decoder_its_sounds_and_main_last():
    files = firmware_files(BOARD_MPY)
    assert list(files)[-1] == "main.py"
    assert files["_skyradio/adpcm.mpy"][:3] == bytes([ord("M"), 6, XTENSAWIN << 2 | 3])
    assert files["_skyradio/boot.mpy"][2] >> 2 == 0
    assert {f"_skyradio/sounds/{sound.name}" for sound in SOURCES.glob("sounds/*")} < files.keys()
    assert sum(map(len, files.values())) < 160_000


@pytest.mark.needs("micropython")
def test_the_simulator_runs_a_boards_files_but_for_the_decoders_processor():
    folder = interpreter().firmware_folder()
    differing = [
        name for name, data in firmware_files(BOARD_MPY).items() if (folder / name).read_bytes() != data
    ]
    assert differing == ["_skyradio/adpcm.mpy"]


def test_a_wheel_gives_the_same_files_as_a_checkout(tmp_path):
    package = shutil.copytree(SOURCES, tmp_path / "Zoë/site-packages/_skyradio")
    shutil.copyfile(REPOSITORY / "firmware/main.py", package / "board_main.py")
    assert firmware_files(BOARD_MPY, package) == firmware_files(BOARD_MPY)


@pytest.mark.parametrize("mpy", [0, 5 | XTENSAWIN << 10, 6 | 2 << 8 | XTENSAWIN << 10])
def test_a_micropython_that_could_not_load_it_is_refused(mpy):
    with pytest.raises(SkywaveError, match="without --update"):
        firmware_files(mpy)


@pytest.mark.needs("micropython")
def test_the_firmwares_names_fit_the_table_that_the_heap_cap_allows_for():
    """A board's 301st new name takes another 2.3 kB. The stand-ins' names stand for those in its ROM."""
    folder = interpreter().firmware_folder()
    modules = [f"_skyradio.{file.stem}" for file in folder.glob("_skyradio/[a-z]*.mpy")]
    board = ("machine", "amplifier", "network", "esp32")
    stand_ins = " ".join(
        (REPOSITORY / f"host/skywave/_radio/simulator/board/{n}.py").read_text() for n in board
    )
    program = f"""
import sys, micropython
class M: I2S = Pin = ADC = SoftI2C = PWRON_RESET = WDT_RESET = 1
sys.modules["machine"] = sys.modules["esp32"] = sys.modules["network"] = M
for m in "{" ".join(modules)}".split(): __import__(m)
micropython.qstr_info(1)
"""
    listed = subprocess.run(
        [interpreter().micropython, "-c", program], cwd=folder, capture_output=True, text=True
    )
    names = set(re.findall(r"^Q\((.*)\)$", listed.stdout, re.MULTILINE))
    assert "ring_bytes" in names
    assert len(names - set(re.findall(r"\w+", stand_ins))) <= 290


def run_from(folder, package, sources):
    (folder / package).mkdir(parents=True)
    for name, source in sources.items():
        (folder / package / f"{name}.py").write_text(source, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        try:
            return importlib.import_module(f"{package}.boot").start()
        finally:
            for name in [name for name in sys.modules if name.partition(".")[0] == package]:
                del sys.modules[name]


ONE = """
SIZE, TWICE = 3, 2 * 3
NAMES = ('a',)
def text(word, times=SIZE): return word * times
class Box:
    def __init__(self, held): self._held = held
    def get(self): return self._held
"""


@pytest.mark.parametrize(
    "boot",
    [
        "from app import one, two\ndef start(): return one.text('x'), two.text(), two.SIZE, one.NAMES",
        "from app.one import Box, text\ndef start(): return text(times=2, word='x'), Box(held=4).get()",
        "from app.one import text as say\nfrom app import two as b\ndef start(): return say('x'), b.SIZE",
        "from app.one import SIZE\ndef start(): return [SIZE for SIZE in (SIZE, 9)], SIZE",
        "from app.one import SIZE\ndef start(SIZE=SIZE + 1): return (lambda SIZE=SIZE: SIZE)()",
        "from app.one import SIZE, NAMES\ndef start(*NAMES, SIZE=8): return NAMES, SIZE",
        "from app.one import text\ndef start():\n def text(): return 'inner'\n return text()",
        "from app.one import NAMES\ndef start():\n try: 1 / 0\n except Exception as NAMES: return str(NAMES)",
        "from app.one import NAMES, SIZE\ndef start():\n a, b = NAMES, SIZE\n c, = (b,)\n return a, c",
        "def start(count=1):\n count += 1\n get, held = 5, 6\n return (lambda n: count + n + get)(held)",
        "from app.one import Box\ndef start():\n from app.late import twice\n return twice(Box(2))",
        "from app.one import Box\ndef start():\n box = Box(1)\n box.extra = 2\n return box.get(), box.extra",
    ],
)
def test_joined_modules_mean_what_they_meant_apart(tmp_path, boot):
    sources = {
        "one": ONE,
        "two": "from app.one import TWICE\nSIZE = TWICE + 1\ndef text(): return 'two'",
        "late": "from app.one import NAMES, text\ndef twice(x):\n a, b = NAMES, text\n return b(a, x.get())",
        "boot": boot,
    }
    apart = run_from(tmp_path / "apart", "app", sources)
    assert run_from(tmp_path / "joined", "app", join_modules(tmp_path / "apart/app", "boot")) == apart


@pytest.mark.parametrize(
    ("boot", "reason"),
    [
        ("from app.one import text\ndef start(): return text(**{'word': 'x'})", "keywords with"),
        ("from app.one import Box\ndef start(): return Box(1)._held", "from outside its object"),
        ("from app.one import Box\ndef start(): return getattr(Box(1), '_held')", "by a string"),
        ("from app.one import Box\nclass Tin(Box):\n def get(self): return self._held", "derives a class"),
        ("COUNT = 0\ndef start():\n global COUNT\n COUNT += 1", "global"),
        ("from app import one\ndef start(): one.SIZE = 4", "changes one.SIZE"),
        ("from app import one\ndef start(): return getattr(one, 'SIZE')", "module one as a value"),
        ("SIZE = 1\nSIZE = 2", "defines SIZE twice"),
        ("SIZE = 1\nclass Box:\n SIZE = 2", "more than methods"),
        ("for SIZE in (1, 2): pass", "top level"),
        ("import app.one", "without `from`"),
        ("from app.one import *", "with \\*"),
        ("from app import two\nfrom math import floor as rounded", "gives rounded a meaning"),
        ("def _f(): pass\ndef start(): return globals()['_f']", "uses globals"),
    ],
)
def test_source_that_joining_would_break_is_refused(tmp_path, boot, reason):
    (tmp_path / "app").mkdir()
    for name, source in {"one": ONE, "two": "from math import ceil as rounded", "boot": boot}.items():
        (tmp_path / "app" / f"{name}.py").write_text(source, encoding="utf-8")
    with pytest.raises(SkywaveError, match=rf"boot.py, line \d+, .*{reason}"):
        join_modules(tmp_path / "app", "boot")
