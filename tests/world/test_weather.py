from datetime import date
from itertools import pairwise
from statistics import mean

import pytest

from skywave._packs.world_file import Region
from skywave._world.weather import WET, Weather
from tests.support.planning import HOUR, make_planner, plan, set_running_order, told

FIRST_DAY = date(2027, 1, 1).toordinal()
SPELLS = range(2 * FIRST_DAY, 2 * (FIRST_DAY + 3 * 365))


def weather(climate, southern=False):
    return Weather(Region(name="Here", climate=climate, southern=southern), salt=5)


def month_high(model, month):
    return mean(model.high(date(2027, month, day).toordinal()) for day in range(1, 29))


def test_seasons_follow_the_date_and_the_hemisphere():
    north, south = weather("temperate"), weather("temperate", southern=True)
    assert month_high(north, 7) > month_high(north, 1) + 10
    assert month_high(south, 1) > month_high(south, 7) + 10
    assert (north.season(date(2027, 1, 9)), south.season(date(2027, 1, 9))) == ("winter", "summer")


def test_climates_differ():
    skies = {
        name: [weather(name).condition(spell) for spell in SPELLS]
        for name in ("arid", "coastal", "mountain", "tropical")
    }
    assert sum(sky in WET for sky in skies["arid"]) < 0.75 * sum(sky in WET for sky in skies["coastal"])
    assert "snow" in skies["mountain"]
    assert "snow" not in skies["tropical"]


@pytest.mark.parametrize("climate", ["temperate", "polar"])
def test_weather_evolves_and_forecasts_mostly_come_true(climate):
    model = weather(climate)
    wet = [model.condition(spell) in WET for spell in SPELLS]
    assert mean(later for now, later in pairwise(wet) if now) > mean(wet) + 0.25
    assert 0.8 < mean(model.forecast(spell) == model.condition(spell) for spell in SPELLS) < 0.95


def test_forecasts_come_true_on_air_and_emergencies_get_an_all_clear(station):
    briefs, _ = plan(make_planner(station, segments_per_hour=2), 40 * 24)
    bulletins = {brief.hour: brief.values for brief in briefs if brief.kind == "weather"}
    outcomes = [
        values["forecast"] == bulletins[hour + 4 * HOUR]["sky"]
        for hour, values in bulletins.items()
        if hour // HOUR % 24 == 9 and hour + 4 * HOUR in bulletins
    ]
    assert len(outcomes) > 30
    assert mean(outcomes) > 0.7

    alerts = [brief for brief in briefs if brief.kind == "alert"]
    assert {brief.slot for brief in alerts} == {1}
    assert 1 <= len(alerts) // 3 <= 4
    for warning, reminder, clear in zip(alerts[::3], alerts[1::3], alerts[2::3], strict=True):
        assert [brief.form for brief in (warning, reminder, clear)] == [
            "alert.warning",
            "alert.reminder",
            "alert.clear",
        ]
        during = [brief for brief in briefs if warning.at < brief.at < clear.at]
        assert all("warning" in told(brief) for brief in during if brief.kind == "time")
        assert not {"advert", "gossip", "story", "weather"} & {brief.kind for brief in during}


def test_emergencies_can_be_turned_off(station):
    set_running_order(station, "emergencies = false")
    briefs, _ = plan(make_planner(station, segments_per_hour=1), 30 * 24)
    assert {brief.kind for brief in briefs} == {"time"}
