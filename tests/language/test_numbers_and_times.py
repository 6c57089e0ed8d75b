import pytest
from hypothesis import given
from hypothesis import strategies as st

from skywave._language.numbers import in_words, numbers_in
from skywave._language.times import stated_times, time_in_words


@given(st.integers(0, 999_999))
def test_numbers_in_words_are_read(number):
    assert numbers_in(in_words(number)) == numbers_in(f"{number:,}") == {number}


@given(st.integers(1000, 9999))
def test_years_in_words_are_read(year):
    assert numbers_in(in_words(year, "year")) == {year}


@pytest.mark.parametrize(
    ("text", "hour", "minute"),
    [
        ("The ferry leaves at twenty past one.", 1, 20),
        ("Come at twenty-five to six.", 5, 35),
        ("By ten to midnight it was gone.", 23, 50),
        ("It shut at ten to five in the evening", 16, 50),
        ("Be there by a quarter to nine", 8, 45),
        ("Doors open 7.30pm", 19, 30),
        ("Eleven o’clock sharp", 11, 0),
    ],
)
def test_times_are_found(text, hour, minute):
    (found,) = stated_times(text)
    assert hour * 60 + minute in found.minutes


@pytest.mark.parametrize(
    "text",
    ["They won ten to one.", "Only two after three days.", "From five to ten goats.", "Good afternoon."],
)
def test_other_numbers_are_no_times(text):
    assert stated_times(text, in_passing=True) == []


def test_a_midnight_in_passing_counts_only_on_request():
    assert not stated_times("A midnight feast.")
    assert stated_times("A midnight feast.", in_passing=True)


@pytest.mark.parametrize("minute", [0, 30, 45])
def test_every_time_check_is_read_back(minute):
    for hour in range(24):
        (found,) = stated_times(f"It is {time_in_words(hour, minute)[0]}.")
        assert found.minutes == {hour * 60 + minute}
