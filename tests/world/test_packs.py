import re
import shutil
from collections import Counter
from itertools import pairwise

import pytest

from skywave._packs.material import complete_packs, load_material
from skywave._station.creation import create_station
from skywave._station.settings.genres import GENRES, pack_folder
from skywave._station.station import load_station
from skywave._writing.checks.history import History
from skywave._writing.checks.rules import Checks
from skywave._writing.prompts import Prompts
from skywave._writing.writer import Writer
from tests.support.cli import Skywave
from tests.support.planning import SONGS, WIKI, make_planner, page, plan, told, write
from tools.repetition import five_grams
from tools.sample_material import TABLES, check_pack, worded

ASH = '[[skies]]\nname = "Ash fall"\nlike = "showers"\nwordings = ["a [light|fine] fall of ash"]\n'


@pytest.fixture
def plain(tmp_path, monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "UTC")
    return create_station(tmp_path / "plain", empty=True)


def scripts(station, briefs):
    station = load_station(station.root)
    history = History()
    writer = Writer(station, station.dj(), Checks(station, station.dj(), [], SONGS), history)
    texts = []
    for brief in briefs:
        texts.append(writer.by_house(brief).text)
        history.add(texts[-1], brief)
    return texts


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_is_sound_and_lasts_a_fortnight(tmp_path, genre):
    station = create_station(tmp_path / genre, genre=genre.upper())
    assert station.settings.genre == genre
    check_pack(genre, station)
    assert [text for text, can_air in worded(station, station.dj(), TABLES) if not can_air] == []
    briefs, world = plan(make_planner(station), 14 * 24)
    texts = scripts(station, [brief for brief in briefs if brief.kind not in ("time", "lore")])
    assert [text for text, count in Counter(texts).items() if count > 1] == []
    assert [text for text in texts if re.search(r"[\[\]{}|*]| [,.]", text)] == []
    assert world.story_state.ended >= 10
    assert max(Counter(brief.kind for brief in briefs).values()) <= 0.35 * len(briefs)


def test_plain_has_every_wording_that_the_village_has():
    plain, village = complete_packs()
    columns = {report.name for report in village.reports}
    called = {name for texts in (*village.phrases.values(), *village.frames.values()) for name in texts}
    for table in ("phrases", "frames"):
        missing = getattr(village, table).keys() - getattr(plain, table).keys()
        own = {name for name in missing if columns & set(name.split(".")) or f"{{{name}}}" in str(called)}
        assert missing == own


@pytest.mark.parametrize("genre", GENRES[:-1])
def test_a_pack_borrows_nothing_from_the_village(genre):
    def grams(name):
        files = (path for path in pack_folder(name).rglob("*.toml") if path.parent.name != "shows")
        texts = (text for path in files for text in re.findall(r'"(.+?)"', path.read_text(encoding="utf-8")))
        return {gram for text in texts for gram in five_grams(text)}

    own = grams(genre)
    assert len(own & grams("village")) < 0.02 * len(own)


def test_an_empty_station_names_its_genre(tmp_path):
    skywave = Skywave(tmp_path)
    assert 'no genre "wastland"' in skywave("init", "new", "--genre", "wastland", status=2).stderr
    skywave("init", "new", "--empty")
    assert '\ngenre = "plain"\n' in (tmp_path / "new" / "station.toml").read_text()
    assert not (tmp_path / "new" / "plots").exists()


def test_a_station_that_switches_genre_keeps_only_the_plots_that_it_edited(plain):
    shutil.copytree(pack_folder("village") / "plots", plain.root / "plots")
    path = plain.root / "plots" / "mishaps.toml"
    write(
        plain,
        "plots/mishaps.toml",
        path.read_text("utf-8").replace("piano on the stairs", "organ on the ramp"),
    )
    assert [plot.title for plot in load_material(plain, plain.dj()).plots] == ["the organ on the ramp"]


def test_without_stock_nothing_of_a_pack_airs(station):
    for folder in ("world", "plots"):
        for path in (station.root / folder).iterdir():
            path.unlink()
    write(station, "world/mine.toml", 'stock = false\n[[news]]\nlines = ["The pump is mended."]')
    briefs, _ = plan(make_planner(station), 5 * 24)
    assert {brief.kind for brief in briefs} == {"time", "weather", "news", "lore", "music", "monologue"}
    assert {brief.thread.title for brief in briefs if brief.kind == "monologue"} <= {
        thread.title for thread in station.dj().threads
    }
    assert {told(brief) for brief in briefs if brief.kind == "news"} == {"The pump is mended."}
    assert {brief.form for brief in briefs if brief.kind == "music"} == {"music.plain"}
    prompt = str(Prompts(station, station.dj()).messages(briefs[0])[1:])
    assert not re.search(
        "geese|goose|kettle|heron", " ".join([prompt, *scripts(station, briefs)]).replace("Kettle", "")
    )


def test_an_empty_table_stays_empty(plain):
    tables = ("news", "reports", "holidays", "notices", "sponsors", "rumours", "emergencies", "skies")
    tables += ("monologues", "threads")
    write(plain, "world/none.toml", "".join(f"{table} = []\n" for table in tables))
    write(plain, "plots/none.toml", "plots = []")
    briefs, _ = plan(make_planner(plain), 5 * 24)
    assert {brief.kind for brief in briefs} == {"time", "lore", "music"}
    assert not re.search(r"degrees|in winter", " ".join([*scripts(plain, briefs), briefs[0].setting]))


def test_a_world_has_its_own_skies_phrases_frames_and_examples(plain):
    write(
        plain,
        "world/mine.toml",
        f'replaces = ["skies", "examples"]\n{ASH}'
        '[[emergencies]]\nname = "ash storm"\nsky = "ash fall"\n'
        'warning = "Ash."\nadvice = "Hide."\nclear = "Gone."\n'
        '[[examples]]\nnotes = "Notes: The well is dry."\nscript = "No water, friends."\n'
        '[phrases.weather]\nnow = "Overhead: {sky}."\n[frames.weather]\nopen = "Look up."\n',
    )
    briefs, _ = plan(make_planner(plain), 12 * 24)
    forecasts = [brief for brief in briefs if brief.kind == "weather"]
    assert {(brief.values["sky"], brief.key_facts[0][0]) for brief in forecasts} == {("ash fall", "fall")}
    assert all(re.match("Look up. Overhead: a (light|fine) fall", text) for text in scripts(plain, forecasts))
    assert any(brief.values["subject"] == "the ash storm" for brief in briefs)
    examples = Prompts(plain, plain.dj()).messages(briefs[0])[2:-1]
    assert [message["content"] for message in examples] == ["No water, friends."]


def test_a_file_can_add_to_the_packs_wordings(plain):
    usual = load_material(plain, plain.dj()).world.frames["weather.open"]
    write(plain, "world/mine.toml", 'adds = true\n[frames.weather]\nopen = "Look up."')
    assert load_material(plain, plain.dj()).world.frames["weather.open"] == ("Look up.", *usual)


def test_an_item_that_nobody_can_be_cast_in_is_not_told(station):
    lines = '["{threat} struck.", "A {creature} was seen."]'
    (station.root / "world" / "small-news.toml").unlink()
    write(station, "world/z.toml", f'replaces = "news"\ncreatures = ["mire cat"]\n[[news]]\nlines = {lines}')
    facts = {brief.facts[0] for brief in plan(make_planner(station), 8 * 24)[0] if brief.form == "news"}
    assert "A mire cat was seen." in facts
    assert not any("struck." in fact for fact in facts)


def test_drafted_material_is_heard_first_and_in_order_and_adds_to_the_pack(plain):
    lines = [f"Item {letter} was drafted." for letter in "abcdefghijklmnopqrstuvwxyz"]
    write(
        plain,
        "world/drafted.toml",
        f'replaces = []\n[[news]]\nsources = ["Eelmouth"]\nlines = {lines}\n'
        '[[sponsors]]\nname = "Eel Oil"\nsources = "Eelmouth"\npitches = "Buy it."\n'
        '[[glossary]]\nword = "slub"\nmeaning = "Mud that looks firm."\n'
        '[[asides]]\ndj = "Host"\nlines = "Mine."\n[[asides]]\ndj = "other"\nlines = "Not mine."\n',
    )
    briefs, _ = plan(make_planner(plain), 7 * 24)
    heard = [brief.facts[0] for brief in briefs if brief.form == "news" and "drafted" in brief.facts[0]]
    assert heard[:18] == lines[:18]
    assert len({brief.values["subject"] for brief in briefs if brief.form == "advert.sponsor"}) > 10
    assert any("slub" in told(brief) and "ud that looks firm" in told(brief) for brief in briefs)
    assert [group.lines for group in load_material(plain, plain.dj()).world.asides] == [("Mine.",)]


def test_the_lore_is_told_as_anniversaries_guides_and_questions(plain):
    write(plain, "djs/host.toml", 'name = "Sam"\nyear = 1225')
    more = "Its people smoke eels in the autumn and sell them along the dyke all winter."
    pages = (
        *WIKI,
        page(
            "The Long Flood",
            "event",
            "The Long Flood covered the whole marsh in 1200, and stayed a year.",
            year=1200,
        ),
        *(
            page(name, "place", f"{name} is a town of forty houses that stand on stilts. {more}")
            for name in ("Wrackham", "Sallow", "Pikesey")
        ),
    )
    briefs, _ = plan(make_planner(plain, pages), 10 * 24)
    by_form = {brief.form: brief for brief in briefs}
    assert "twenty-five years" in told(by_form["lore.anniversary"]).lower()
    assert by_form["lore.guide"].lore[0].kind == "place"
    asked = [pair for pair in pairwise(briefs) if pair[0].form == "lore.question"]
    assert asked
    for question, answer in asked:
        assert "This place is a town of forty houses" in told(question)
        assert answer.values["subject"] not in str(question.model_dump())
        assert (answer.form, answer.at - question.at) == ("lore.answer", 240)
        assert answer.values["subject"] in told(answer)
    checks = " ".join(told(brief) for brief in briefs if brief.kind == "time")
    assert re.search("question for you|to test you|a puzzle|a riddle", checks)
    assert "a question for listeners" not in checks
    assert set(Counter(brief.hour for brief in briefs).values()) == {4}
