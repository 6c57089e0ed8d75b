import pytest

from skywave._shows.verdicts import goes_to
from skywave._station.presets import Seat

QUILL, MOSS = (Seat(name=name, character="You argue.") for name in ("Doctor Ada Quill", "Doctor Moss"))
CROWNINGS = [
    "The winner is {w}.",
    "{l} argued well, but the winner is {w}.",
    "{l} had the jokes. {w} wins!",
    "The winner tonight, by a whisker, is {w}, though {l} fought well.",
    "Despite {l}'s pig, the debate goes to {w}.",
    "{w} beats {l}.",
    "It is {w}, not {l}, who wins.",
    "I declare {w} the winner over {l}.",
    "Sorry, {l}. I find in favour of {w}.",
    "{l} does not win; {w} takes the prize.",
    "Between {l} and {w}, {w} is the winner.",
    "{w} has won. Better luck next time, {l}.",
    "I award the debate to {w}, with thanks to {l}.",
]


@pytest.mark.parametrize("wording", CROWNINGS)
@pytest.mark.parametrize("names", [("Quill", "Moss"), ("Doctor Ada Quill", "Doctor Moss")])
def test_a_verdict_passes_only_for_the_one_whom_it_crowns(wording, names):
    text = wording.format(w=names[0], l=names[1])
    assert [goes_to(text, seat, [QUILL, MOSS]) for seat in (QUILL, MOSS)] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "Quill and Moss were both splendid.",
        "Quill won the first round, but Moss was better.",
        "Quill wins on style. The night belongs to Moss.",
        "Quill does not win.",
        "Quill loses.",
        "The winner is not Quill but Moss.",
        "Quill was beaten by Moss.",
    ],
)
def test_a_verdict_in_doubt_is_refused(text):
    assert not goes_to(text, QUILL, [QUILL, MOSS])
