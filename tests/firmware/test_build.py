from skywave._support.firmware.build import firmware_files
from skywave._support.firmware.joining import join_modules

XTENSAWIN = 10


def test_a_board_gets_bytecode_a_native_decoder_and_main_last():
    files = firmware_files()
    assert list(files)[-1] == "main.py"
    assert files["_skyradio/adpcm.mpy"][2] >> 2 == XTENSAWIN
    assert files["_skyradio/boot.mpy"][2] >> 2 == 0
    assert sum(map(len, files.values())) < 160_000


def test_joined_modules_mean_what_they_meant_apart(tmp_path):
    (tmp_path / "app").mkdir()
    sources = {
        "one": "SIZE, TWICE = 3, 2 * 3\nNAMES = ('a',)\ndef text(word): return word * SIZE",
        "two": "from app.one import TWICE\nSIZE = TWICE + 1\ndef text(): return 'two'",
        "boot": """
from app import one, two
class _Box:
    def __init__(self, one): self._held = one
    def _get(self, text): return [lambda more: (self._held, text, more, SIZE) for SIZE in (9,)][0]
def start():
    left, right = one.text("x"), two.text()
    return _Box(one.NAMES)._get(two.SIZE)(one.SIZE), left, right
""",
    }
    for name, source in sources.items():
        (tmp_path / "app" / f"{name}.py").write_text(source, encoding="utf-8")
    joined = {}
    exec(join_modules(tmp_path / "app", "boot", ()), joined)
    assert joined["start"]() == ((("a",), 7, 3, 9), "xxx", "two")
