from datetime import UTC, datetime

import pytest

from skywave._records.brief import Speaker
from skywave._station.station import load_station
from skywave.errors import InputError
from tests.support.planning import write

NIGHTS = '[[shifts]]\npresenter = "Owl"\nat = "10pm"\nuntil = "06:00"\ndays = "Fri"\ndjs = "lark"\n'
QUIET = "[[shifts]]\nmusic_only = true\nat = 2\nuntil = 4\n"


@pytest.fixture
def load(tmp_path):
    def load(shifts):
        folder = type("Folder", (), {"root": tmp_path})
        write(folder, "station.toml", f'name = "Marsh Radio"\ntimezone = "Asia/Tokyo"\n{shifts}')
        write(folder, "djs/lark.toml", 'name = "Lark"\nyear = 300\nregion = "Fen"\nknowledge.secrets = true')
        write(folder, "djs/owl.toml", 'name = "Owl"\nyear = 900\nknowledge.forbidden = ["eels"]')
        return load_station(tmp_path)

    return load


def test_who_speaks_follows_the_station_clock_past_midnight(load):
    station = load(QUIET + NIGHTS)
    friday_at_nine = datetime(2027, 1, 8, 12, tzinfo=UTC).timestamp()

    def rota(dj, start):
        speakers = (station.presenter(station.dj(dj), start + 3600 * n + 59) for n in range(10))
        return "".join(each.name[0] if each else "-" for each in speakers)

    assert rota("lark", friday_at_nine) == "LOOOO--OOL"
    assert rota("lark", friday_at_nine - 86400) == rota("lark", friday_at_nine + 86400) == "LLLLL--LLL"
    assert rota("owl", friday_at_nine) == "OOOOO--OOO"


def test_a_presenter_is_in_the_world_of_the_channel_which_keeps_their_limits(load):
    station = load(NIGHTS)
    lark = station.dj("lark")
    owl = station.sitting_in(lark, Speaker(name="Owl", id="renamed"))
    assert (owl.name, owl.year, owl.region) == ("Owl", 300, "Fen")
    assert lark.knowledge == owl.knowledge
    assert lark.knowledge.forbidden == ("eels",) and not lark.knowledge.secrets
    assert station.sitting_in(lark, Speaker(name="Gone", id="gone")) is lark


@pytest.mark.parametrize(
    ("shifts", "words"),
    [
        (NIGHTS.replace("Owl", "owll"), 'no file.*\n?.*Did you mean "owl"'),
        (NIGHTS.replace("lark", "lurk"), '"lurk", who has no file'),
        (NIGHTS.replace("06:00", "06:30"), 'line 6.*Write "06:00"'),
        (NIGHTS.replace("06:00", "dawn"), "not a time of day"),
        (NIGHTS + "music_only = true", "Give one of them"),
        (QUIET.replace("music_only = true", ""), "Give one of them"),
        (QUIET.replace("until = 4", ""), '"shifts.until" is missing'),
    ],
)
def test_a_mistake_in_a_shift_is_explained(load, shifts, words):
    with pytest.raises(InputError, match=words):
        load(shifts)
