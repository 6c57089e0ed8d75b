"""The bundled world keeps to its own calendar, and stays out of the files that every station gets."""

import re
from collections import Counter
from dataclasses import dataclass

import pytest
import yaml

from skywave._packs.material import load_material, pack_plots
from skywave._station.creation import BUNDLED, create_station
from skywave._station.dj import DjFile
from skywave._station.reading import read_toml
from skywave._station.settings.genres import GENRES, pack_folder
from skywave._station.station import load_station
from tools.sample_material import TABLES, worded


@dataclass(frozen=True)
class Entry:
    text: str
    title: str
    kind: str
    year: int | None = None
    until: int | None = None
    region: str | None = None
    secret: bool = False

    def known_in(self, year):
        return not self.secret and (self.year or year) <= year

    def about_in(self, year):
        return self.known_in(year) and year <= (self.until or year)


def read_entry(path):
    _, front_matter, body = path.read_text(encoding="utf-8").split("---\n", 2)
    return Entry(" ".join(body.split()), **yaml.safe_load(front_matter))


def named_in(text, names):
    bare = (name.removeprefix("the ") for name in names)
    return [name for name in bare if name in text and re.search(rf"\b{re.escape(name)}\b", text)]


STATION = load_station(BUNDLED)
LORE = [read_entry(path) for path in sorted((BUNDLED / "lore").rglob("*.md"))]
FIRST_YEAR = min(dj.year for dj in STATION.djs)
every_dj = pytest.mark.parametrize("dj", STATION.djs, ids=lambda dj: dj.id)


def test_there_is_plenty_of_lore_and_no_title_twice():
    assert len({entry.title for entry in LORE}) == len(LORE) >= 180
    assert sum(entry.known_in(FIRST_YEAR) for entry in LORE) >= 100
    assert {entry.region for entry in LORE} == {None, *(dj.region for dj in STATION.djs)}


def test_an_entry_opens_by_naming_its_subject():
    for entry in LORE:
        assert entry.title.removeprefix("the ").lower() in entry.text.split(". ")[0].lower()


def test_an_entry_is_short_and_can_be_read_aloud():
    for entry in LORE:
        assert 6 <= len(re.findall(r"[.?!](?: |$)", entry.text)) <= 9, entry.title
        assert len(entry.text.split()) <= 135, entry.title
        assert re.fullmatch(r"[A-Za-z0-9 .,'?!]+", entry.text), entry.title


def test_an_entry_names_nothing_later_than_itself_and_no_secret():
    for entry in LORE:
        year = entry.year or FIRST_YEAR
        assert all(int(named) <= year for named in re.findall(r"\d{4}", entry.text)), entry.title
        unknown = [other.title for other in LORE if other is not entry and not other.known_in(year)]
        assert not named_in(entry.text, unknown), entry.title


@every_dj
def test_a_dj_has_a_local_cast(dj):
    cast = Counter(entry.kind for entry in LORE if entry.region == dj.region and entry.about_in(dj.year))
    assert cast["person"] >= 12
    assert cast["place"] >= 12
    assert cast["faction"] >= 5


@every_dj
def test_a_dj_is_forbidden_nothing_that_their_lore_tells_them(dj):
    known = " ".join(entry.text for entry in LORE if entry.known_in(dj.year))
    assert dj.knowledge.forbidden
    assert not named_in(known.lower(), [subject.lower() for subject in dj.knowledge.forbidden])


@every_dj
def test_all_of_a_djs_material_can_air_and_none_is_from_their_future(dj):
    texts = list(worded(STATION, dj, TABLES))
    assert [text for text, can_air in texts if not can_air] == []
    spoken = " ".join([*(text for text, _ in texts), *dj.asides, *dj.catchphrases])
    assert not named_in(spoken, [entry.title for entry in LORE if not entry.known_in(dj.year)])


def starter(genre):
    return read_toml(pack_folder(genre) / "djs" / "host.toml", DjFile)


def test_the_djs_share_no_aside():
    asides = [aside for dj in (*STATION.djs, *map(starter, GENRES)) for aside in dj.asides]
    assert len(set(asides)) == len(asides)
    assert all(len(dj.asides) >= 100 for dj in STATION.djs)


def test_every_timeline_has_plots():
    timelines = Counter(plot.timeline for plot in pack_plots("village").values())
    assert timelines >= Counter(daily=40, weekly=14, monthly=5, yearly=3)


def test_an_empty_station_and_the_packs_name_nothing_of_the_bundled_world(tmp_path):
    names = {STATION.settings.name, *(entry.title for entry in LORE if not entry.title.islower())}
    for dj in STATION.djs:
        world = load_material(STATION, dj).world
        names |= {dj.name, dj.region}
        names |= {each.name for each in (*world.townspeople, *world.sponsors, *world.holidays)}
    names -= {"the Doubters", "Departures"}  # A sentence may begin with these.
    empty = create_station(tmp_path / "empty", empty=True)
    for path in (*empty.root.rglob("*.toml"), *pack_folder("plain").parent.rglob("*.toml")):
        assert not named_in(path.read_text(encoding="utf-8"), names), path.name


@pytest.mark.parametrize("genre", GENRES)
def test_an_empty_stations_dj_belongs_to_no_time_or_place(genre):
    dj = starter(genre)
    assert (dj.year, dj.region) == (None, None)
    assert len(dj.asides) >= 60
