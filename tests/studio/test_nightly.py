"""`month` inside the studio."""

from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from skywave._broadcast.lock import sole_run
from skywave._radio.simulator.card_folder import open_card
from skywave._studio.events import Events
from skywave._studio.nightly import Nightly, Plan, next_time
from tests.support.air import Clock
from tests.support.radio import DAY, HOUR
from tests.support.studio import RunningStudio, small_station

THREE = 1_799_011_800  # At night on 4 January 2027, in Kolkata.


class Orders(list):
    """In place of the jobs, each of which is over at once."""

    def start(self, lane, order):
        self.append(order)

    def is_busy(self, lane):
        return False


@pytest.fixture
def night(tmp_path, monkeypatch):
    """Call it with a time, and it says how many runs there have been by then."""

    def night(moment):
        monkeypatch.setattr("time.time", lambda: moment)
        night.nightly.look()
        night.state = events.latest["nightly"]
        return len(night.orders)

    def reopen():
        night.nightly = Nightly(lambda: night.station, night.orders, events)

    night.station, night.orders, night.reopen = small_station(tmp_path / "station"), Orders(), reopen
    with closing(Events(tmp_path / "events.sqlite")) as events:
        reopen()
        night(THREE - 5 * HOUR)
        night.nightly.change(Plan(enabled=True, budget=2, target="skywave.local"))
        yield night


def test_it_runs_once_a_night_with_its_budget_and_target(night):
    assert [night(THREE + late) for late in (-1, 0, 1, DAY - 1, DAY)] == [0, 1, 1, 1, 2]
    assert night.orders[0] == {"job": "month", "ahead": 30, "budget": 2, "target": "skywave.local"}
    assert night.state["next"] == THREE + 2 * DAY


def test_nights_asleep_or_closed_make_one_run(night):
    assert [night(THREE + 3 * DAY + HOUR), night(THREE + 3 * DAY + 2 * HOUR)] == [1, 1]
    night.reopen()
    assert [night(THREE + 3 * DAY + 3 * HOUR), night(THREE + 9 * DAY + HOUR)] == [1, 2]


def test_a_clock_that_is_put_back_neither_repeats_a_night_nor_stops_the_next(night):
    assert [night(THREE + late) for late in (0, -HOUR, 5)] == [1, 1, 1]
    assert [night(THREE + late) for late in (900 * DAY, HOUR, DAY)] == [2, 2, 3]


def test_a_run_that_is_going_on_is_waited_for(night):
    with sole_run(night.station, "host"):
        assert (night(THREE + HOUR), night.state["waiting"]) == (0, True)
    assert (night(THREE + 2 * HOUR), night.state["waiting"]) == (1, False)


def test_a_new_time_that_has_passed_today_is_for_tomorrow(night):
    night(THREE - HOUR)
    night.nightly.change(Plan(enabled=True, at="01:00"))
    assert (night(THREE), night.state["next"]) == (0, THREE + 22 * HOUR)
    night.nightly.change(Plan(at="01:00"))
    assert (night(THREE + 2 * DAY), night.state["next"]) == (0, None)


@pytest.mark.parametrize(("day", "first"), [("2027-03-28", "02:30+01:00"), ("2027-10-31", "01:30+01:00")])
def test_summer_time_neither_skips_nor_doubles_a_night(day, first):
    london = ZoneInfo("Europe/London")
    once = next_time("01:30", london, datetime.fromisoformat(f"{day}T00:00Z").timestamp() - HOUR)
    assert once == datetime.fromisoformat(f"{day}T{first}").timestamp()
    assert next_time("01:30", london, once) - once >= 23 * HOUR


def test_the_studio_stocks_and_syncs_in_the_night(station, speech, tmp_path):
    clock, card = Clock(tmp_path, THREE + 5 * HOUR - 600), tmp_path / "card"
    plan = {"enabled": True, "at": "08:00", "ahead": 0.01, "budget": 1, "target": str(card)}
    with RunningStudio(station.root, env={**speech.env, **clock.env}) as studio:
        assert "There is no folder" in studio.owner.put("nightly", json=plan).text
        card.mkdir()
        for fault in ({"budget": 0}, {"at": "24:00"}):
            assert studio.owner.put("nightly", json=plan | fault).status_code == 400
        assert studio.send("PUT", "nightly", **plan)["next"] == THREE + 5 * HOUR
        clock.set(THREE + 5 * HOUR)
        state = studio.wait_for("nightly", lambda state: state["last"] and not state["running"])
    assert (state["last"]["state"], state["next"]) == ("done", THREE + 5 * HOUR + DAY), state
    assert "is stocked until" in state["last"]["result"]
    assert open_card(card).channel("host").is_on_air(THREE + 5 * HOUR)
