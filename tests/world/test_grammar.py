import contextlib
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skywave._language.grammar import expand
from skywave._support.seeded import deal


@given(st.integers(1, 60), st.integers(0, 2**32))
def test_a_deck_deals_every_card_once_a_round_and_none_twice_running(size, salt):
    cards = [deal(size, use, salt) for use in range(3 * size)]
    assert all(sorted(cards[first : first + size]) == list(range(size)) for first in (0, size, 2 * size))
    assert size == 1 or all(card != following for card, following in pairwise(cards))


def test_successive_turns_take_every_alternative():
    wordings = {expand("[red|[light|dark] blue] hat", use, str) for use in range(4)}
    assert wordings == {"red hat", "light blue hat", "dark blue hat"}


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("It is a {x}.", "owl", "It is an owl."),
        ("It is a *{x}*.", "owl", "It is an *owl*."),
        ("It is a {x}.", "unicorn", "It is a unicorn."),
        ("Look. {x} is shut.", "the Mill", "Look. The Mill is shut."),
        ("Go to the {x}.", "the Mill", "Go to the Mill."),
        ("Here is {x}.", "Help!", "Here is Help!"),
        ("Here is {x} by us.", "Help!", "Here is Help! by us."),
        ("Here is {x}.", "Plan A is [on] {air}", "Here is Plan A is [on] {air}."),
    ],
)
def test_placeholders_are_joined_grammatically_and_stay_text(text, value, expected):
    assert expand(text, 0, lambda placeholder: value) == expected


@given(st.text("[]{}|*a .", max_size=20))
def test_any_text_is_either_worded_or_refused(text):
    with contextlib.suppress(ValueError):
        assert not set(expand(text, 3, lambda placeholder: "x")) & set("[]{}|")
