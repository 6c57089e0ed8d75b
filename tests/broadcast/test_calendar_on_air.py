import re

from skywave._broadcast.log import read_log
from skywave._language.times import MONTHS, WEEKDAYS
from skywave._language.words import any_of
from skywave._station.station import load_station

CALENDAR = """
[calendar]
months = ["Thaw", "Seedtime", "Highsun", "Harvest", "Longdark"]
weekdays = ["Sailday", "Oarday", "Netday"]
[[calendar.eras]]
name = "BE"
backwards = true
[[calendar.eras]]
name = "AE"
"""
WORLD = """
replaces = ["holidays", "news"]
[[holidays]]
name = "First Furrow"
month = "seedtime"
day = 2
[[news]]
since = "40 BE"
until = 0
lines = ["The *weir* opens on {weekday}.", "The *lock* opens on Friday.", "The *dam* is due in 3 AE."]
[[news]]
since = "31 BE"
lines = ["The *bridge of glass* is up."]
"""


def test_a_broadcast_keeps_to_its_own_calendar(station, write, skywave):
    with (station.root / "station.toml").open("a", encoding="utf-8") as settings:
        settings.write(CALENDAR)
    (station.root / "world" / "small-news.toml").unlink()
    (station.root / "world" / "own.toml").write_text(WORLD, encoding="utf-8")
    made = skywave("dj", "new", "Sam", "--year", "32 be", "--region", "Salt Flats").stdout
    assert "Sam (32 BE, Salt Flats)" in made
    assert "Climate: assumed temperate" in made
    (station.root / "world" / "flats.toml").write_text(made[made.index("[[") : made.index("Next:")])
    assert "Climate: arid" in skywave("dj", "new", "Ida", "--region", "salt flats").stdout
    write(dj="sam", start="2090-03-16T00:00", hours=48)
    aired = " ".join(entry.text for entry in read_log(load_station(station.root), "sam"))
    assert "the second of Seedtime, 32 BE" in aired
    assert "First Furrow" in aired
    assert re.search("weir opens on (Sail|Oar|Net)day", aired)
    assert not re.search(any_of({*MONTHS, *WEEKDAYS, "3 AE", "bridge of glass"} - {"May"}), aired)
