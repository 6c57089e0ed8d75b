import shutil

import pytest

from skywave._packs.material import load_material
from skywave.errors import InputError
from tests.support.planning import make_planner, plan, told, write
from tools.sample_material import TABLES, worded

PLOT = """
[[plots]]
id = "x"
timeline = "daily"
title = "t"
acts = [{{ text = "a" }}{acts}]
endings = [{{ text = "e"{ending} }}]
"""
BLOWING_UP = "[frames.a]\nb9 = 'ha'\n" + "".join(f"b{n} = '{f'{{a.b{n + 1}}}' * 9}'\n" for n in range(9))


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("world/a.toml", '[[news]]\nlines = ["A [b|c"]', r'a\.toml, line 2.*"\[" is never closed'),
        (
            "world/a.toml",
            '[[news]]\nlines = ["{persn} fell."]',
            'no placeholder {persn}.*Did you mean "person"',
        ),
        ("world/a.toml", '[[news]]\nwhen = "wintr"\nlines = "x"', 'Did you mean "winter"'),
        ("world/a.toml", '[words]\nloop = ["a {loop}"]', "no placeholder {loop}"),
        ("world/a.toml", '[words]\nperson = ["Sam"]', '"person" cannot be'),
        ("world/a.toml", '[[holidays]]\nname = "X"\nmonth = 2\nday = 30', "month that has 29"),
        ("world/a.toml", 'replaces = ["nws"]', 'no table "nws".*Did you mean "news"'),
        ("world/a.toml", '[[skies]]\nname = "ash"\nlike = "ashy"', "line 3.*'showers'"),
        ("world/a.toml", '[phrases.clock]\ndtae = "It is {date}."', 'Did you mean "clock.date"'),
        ("world/a.toml", '[phrases.clock]\ndate = "It is {sky}."', "no placeholder {sky}"),
        ("world/a.toml", '[frames.news]\nopen = "{news.open} again"', "{news.open} calls on itself"),
        ("world/a.toml", '[frames.links]\nback = "That was {title}."', 'Did you mean "link.back"'),
        ("world/a.toml", BLOWING_UP, "over 20,000 characters"),
        ("world/a.toml", "format = 2\nnovelty = 1", "format 2.*Upgrade"),
        ("plots/a.toml", PLOT.format(acts=', { text = "a" }' * 4, ending=""), "6 acts"),
        ("plots/a.toml", PLOT.format(acts="", ending=', changes = { place = "away" }'), 'cannot be "away"'),
        ("plots/a.toml", "\n".join([PLOT.format(acts="", ending="")] * 2), 'already has the id "x"'),
    ],
)
def test_a_bad_file_is_explained(station, name, text, complaint):
    for folder in ("plots", "world"):
        shutil.rmtree(station.root / folder)
    write(station, name, text)
    with pytest.raises(InputError, match=complaint):
        load_material(station, station.dj())


def test_lines_keep_to_their_region_years_and_hours(station):
    shutil.rmtree(station.root / "world")
    groups = {
        "Always.": "",
        "Dawn.": 'when = ["Dawn", "winter"]',
        "Summer.": 'when = "summer"',
        "Coast.": 'region = "Lantern Coast"',
        "Home.": 'region = "the kettle basin"',
        "Future.": "since = 2141",
        "Past.": "until = 2139",
    }
    tables = "".join(f'[[notices]]\n{condition}\nlines = "{line}"\n' for line, condition in groups.items())
    write(station, "world/mine.toml", f"stock = false\n{tables}")
    notices = [brief for brief in plan(make_planner(station), 8 * 24)[0] if brief.form == "advert.notice"]
    assert {told(brief) for brief in notices} == {"Always.", "Dawn.", "Home."}
    assert {brief.hour // 3600 % 24 for brief in notices if told(brief) == "Dawn."} <= {5, 6, 7}


def test_wordings_that_come_to_nothing_do_no_harm(station):
    shutil.rmtree(station.root / "plots")
    write(station, "plots/a.toml", PLOT.format(acts="", ending="").replace('"a"', '"[|]"'))
    shutil.rmtree(station.root / "world")
    write(station, "world/a.toml", '[[sponsors]]\nname = "Eels [&] {Co}"\npitches = "[|]"')
    briefs, _ = plan(make_planner(station), 24)
    assert any("Eels [&] {Co}" in told(brief) for brief in briefs)
    assert any(brief.kind == "story" and brief.story.id == "x-1" and brief.story.final for brief in briefs)


def test_all_the_bundled_material_can_air(station):
    for dj in station.djs:
        assert [text for text, can_air in worded(station, dj, TABLES) if not can_air] == []
