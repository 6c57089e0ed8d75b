from datetime import date, timedelta

import pytest

from skywave._language.calendar import REAL, Calendar
from skywave._language.spoken import as_spoken
from skywave._language.years import years_in
from skywave._station.dj import Dj
from skywave._station.settings.calendar import CalendarSettings
from skywave._writing.checks.rules import unfit_for_air


def calendar_of(**table):
    return CalendarSettings.model_validate(table).calendar


EPOCH = calendar_of(
    eras=[
        {"name": "BE", "backwards": True, "spoken": "before the Epoch"},
        {"name": "AE", "also": ["After the Epoch"]},
    ]
)
AGES = calendar_of(
    eras=[
        {"name": "3E", "also": ["Third Era"]},
        {"name": "4E", "starts": "3E 434", "spoken": "the year {year} of the Fourth Era"},
    ]
)
NAMED = Calendar(months=tuple(f"Moon{letter}" for letter in "abcdefghijkl"), weekdays=("Sail", "Oar", "Net"))


@pytest.mark.parametrize(
    ("calendar", "written", "year", "label"),
    [
        (EPOCH, "32 BE", -32, "32 BE"),
        (EPOCH, " 32be", -32, "32 BE"),
        (EPOCH, "32 b.e.", -32, "32 BE"),
        (EPOCH, "BE 32", -32, "32 BE"),
        (EPOCH, "c. 25,000\xa0BE", -25_000, "25000 BE"),
        (EPOCH, "3 after the epoch", 3, "3 AE"),
        (EPOCH, "0", 0, "0 AE"),
        (EPOCH, "−5", -5, "5 BE"),
        (AGES, "3E 433", 433, "3E 433"),
        (AGES, "4e1", 434, "4E 1"),
        (AGES, "4E 201", 634, "4E 201"),
        (REAL, "-7", -7, "-7"),
    ],
)
def test_a_typed_year_is_one_signed_number(calendar, written, year, label):
    assert (calendar.read_year(written), calendar.year_in_words(year)) == (year, label)


@pytest.mark.parametrize(
    "written", ["32 BF", "BE", "-3 BE", "3 BE or 4 AE", "9-3 BE", "100000", "True", "1.5"]
)
def test_a_year_in_doubt_is_refused(written):
    with pytest.raises(ValueError, match="Give a"):
        EPOCH.read_year(written)


@pytest.mark.parametrize(
    ("calendar", "text", "years"),
    [
        (EPOCH, "Built in 1200 BE, it fell in 3 AE.", [-1200, 3]),
        (EPOCH, "The war (22–19 BE) ended. Between 2 and 4 A.E. it rained.", [-22, -19, 2, 4]),
        (EPOCH, "Ada (41 BE–4 AE) was born twenty-one years before the Epoch.", [-41, 4, -21]),
        (EPOCH, "Let all 32 be counted at Pier 90 and 12 AE be the last.", [12]),
        (EPOCH, "Unit XR-2187 was built in 1200 and sank in 3 AE.", [1200, 3]),
        (AGES, "From 3E 389-99, and at Gate 13 4E 201.", [389, 399, 634]),
        (AGES, "In the 5th year of the Fourth Era, and 12 3E.", [438, 12]),
        (REAL, "Built in 32 BE, and rebuilt in 2140.", [2140]),
    ],
)
def test_years_with_eras_are_found_in_prose(calendar, text, years):
    assert years_in(text, calendar) == years


@pytest.mark.parametrize(
    ("calendar", "text", "said"),
    [
        (EPOCH, "It is 32 BE. Let it be.", "It is thirty-two before the Epoch. Let it be."),
        (EPOCH, "In 22–19 BE and 3 A.E. too", "In twenty-two to nineteen before the Epoch and three A-E too"),
        (AGES, "In 4E 20, not 3E 9.", "In the year twenty of the Fourth Era, not three-E nine."),
        (AGES, "The year is 4E 20.", "The year is twenty of the Fourth Era."),
        (NAMED, "On 4 Moonb.", "On the fourth of Moonb."),
    ],
)
def test_the_voice_says_the_era(calendar, text, said):
    assert as_spoken(text, {}, calendar) == said


@pytest.mark.parametrize(
    ("calendar", "year", "text", "problem"),
    [
        (EPOCH, -32, "Back in 3956 BE, and in 32 BE.", None),
        (EPOCH, -32, "It will be 31 BE.", "future year"),
        (EPOCH, -32, "By three AE it was over.", "future year"),
        (EPOCH, -32, "Wait for the year 20.", "future year"),
        (EPOCH, 0, "It is nineteen before the Epoch no more.", None),
        (EPOCH, 0, "See you in 1 AE.", "future year"),
        (AGES, 433, "The Fourth Era is coming.", "future year"),
        (AGES, 634, "That was 3E 433, long before 4E 201.", None),
        (AGES, 634, "In the year two hundred and five of the Fourth Era.", "future year"),
        (NAMED, None, "See you on Tuesdays.", "real calendar"),
        (NAMED, None, "It rained in May.", "real calendar"),
        (NAMED, None, "March is cold.", "real calendar"),
        (NAMED, None, "May it last. March on, June Harlow, in the Long March, on Sunday Radio.", None),
        (EPOCH, None, "See you on Tuesday, in May.", None),
    ],
)
def test_the_checks_stop_later_years_and_real_names(calendar, year, text, problem):
    dj = Dj(id="sam", name="Sam", station="Sunday Radio", year=year, calendar=calendar)
    assert [each.kind for each in unfit_for_air(text, dj, 2027, text)] == [problem] * bool(problem)


@pytest.mark.parametrize("count", [4, 10, 12, 13])
def test_any_number_of_months_fills_the_year_in_order(count):
    calendar = Calendar(months=tuple(f"M{n:02}" for n in range(count)), weekdays=NAMED.weekdays)
    days = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
    dates = [calendar.month_and_day(day) for day in days]
    assert dates == sorted(set(dates))
    assert [month for month, number in dates if number == 1] == list(calendar.months)
    assert calendar.month_and_day(date(2028, 3, 9)) == calendar.month_and_day(date(2027, 3, 9))
    assert [calendar.weekday(day) for day in days[3:]] == [calendar.weekday(day) for day in days[:-3]]
