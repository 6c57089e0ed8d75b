import unicodedata

import pytest

from skywave._station.creation import create_station
from skywave._station.settings.schedule import Shift
from skywave._station.station import load_station
from skywave.errors import InputError

SETTINGS = 'name = "Café Radio"\ntimezone = "Europe/Paris"\n\n[writer]\njobs = 2\n'


@pytest.fixture
def load(tmp_path):
    def load(
        settings=SETTINGS, dj='name = "Zoë"\n', encoding="utf-8", names=("station.toml", "djs/zoe.toml")
    ):
        folder = tmp_path / f"stätion {len(list(tmp_path.iterdir()))}"
        for name, text in zip(names, (settings, dj), strict=True):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode(encoding))
        station = load_station(folder)
        return station.settings, station.djs

    return load


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_encoding_and_line_ending(load, encoding):
    assert load(SETTINGS.replace("\n", "\r\n"), encoding=encoding) == load()


def test_any_letter_case_and_accent_form(load):
    odd = (
        SETTINGS.replace("name", "Name")
        .replace("[writer]", "[WRITER]")
        .replace("Europe/Paris", "europe/paris")
    )
    assert load(unicodedata.normalize("NFD", odd), names=("Station.TOML", "DJs/Zoe.Toml")) == load()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"settings": SETTINGS + "modle = 'x'"},
            r'station.toml, line 6: "writer.modle".*Did you mean "model"',
        ),
        ({"settings": SETTINGS + "keep_tunes = true"}, r"line 6.*move it under \[sound\]"),
        ({"settings": SETTINGS + "voice = 'edge'"}, "line 6.*move it above the first"),
        ({"settings": SETTINGS.replace("= 2", "= 'many'")}, r'line 5: "writer.jobs".*integer'),
        ({"settings": SETTINGS.replace("Paris", "Pariss")}, r'line 2.*Did you mean "Europe/Paris"'),
        ({"settings": "name = “Radio”"}, "line 1.*curly quotes"),
        ({"settings": "name = " + "[" * 5000}, "nested"),
        ({"settings": "format = 2\nhologram = true"}, "format 2.*Upgrade"),
        ({"settings": 'name = "R"\ndjs = ["zoey"]'}, 'Did you mean "zoe"'),
        ({"settings": '```toml\nname = "R"\n```'}, "Remove the lines of backticks"),
        ({"settings": SETTINGS + "[shifts]\nat = 2"}, r"double brackets: \[\[shifts\]\]"),
        ({"dj": 'name = "Z"\ncatchphrases = "Ahoy"'}, "line 2.*a list in square brackets"),
        ({"dj": f'name = "{"Z" * 61}"'}, "it has 61 characters. Cut it to 60"),
        ({"dj": 'name = "Z"\n[[threads]]\ntitle = "t"\nsteps = ["One."]'}, "it lists 1. Give at least 2"),
        ({"dj": 'name = "Z"\n[[threads]]\n[[threads]]\ntitle = "t"'}, 'line 2: "threads.title" is missing'),
        ({"dj": "year = 2140"}, r'zoe.toml: "name" is missing'),
        ({"dj": 'name = "Z"\n[voice]\npase = 1'}, r'zoe.toml, line 3.*Did you mean "pace"'),
    ],
)
def test_a_mistake_gets_its_place_and_a_fix(load, changes, words):
    with pytest.raises(InputError, match=words):
        load(**changes)


def test_a_name_pasted_from_a_web_page_has_ordinary_spaces(load):
    pasted = load(settings='name = "Marsh\u00a0Radio"', dj='name = "Zoe\u00a0Reed"')
    assert pasted[1] == load(settings='name = "Marsh Radio"', dj='name = "Zoe Reed"')[1]
    assert pasted[1][0].station == "Marsh Radio"
    assert pasted[0].name == "Marsh\u00a0Radio", "Released checkpoints and cards hold it so."


@pytest.mark.parametrize(
    ("written", "days"),
    [
        ("Fri, Sat", "fri sat"),
        ("weekends", "sat sun"),
        ("Sat–Mon", "sat sun mon"),
        ("Tues., Fridays", "tue fri"),
    ],
)
def test_days_are_read_as_people_write_them(written, days):
    shift = Shift(at="midnight", until="noon", days=written, music_only=True)
    assert ([day[:3] for day in shift.days], shift.at.hour, shift.until.hour) == (days.split(), 0, 12)


def test_init_never_overwrites(station):
    with pytest.raises(InputError, match="already exists"):
        create_station(station.root)


def test_commands_outside_a_station_say_how_to_make_one(skywave, tmp_path):
    skywave.folder = tmp_path
    assert "skywave init" in skywave("log", status=2).stderr
    assert "Next:" in skywave("init", "new").stdout
    assert len(load_station(tmp_path / "new").djs) == 3
