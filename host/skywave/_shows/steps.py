"""A show's running order. It follows from the setup alone, so a resume finds its place by a number."""

from dataclasses import dataclass
from typing import Literal

from skywave._shows.setup import Setup
from skywave._station.presets import Seat
from skywave._support.seeded import deal, salt_of

# Keeps the props and coined words of one episode apart from the next one's.
TURNS_PER_EPISODE = 7


@dataclass(frozen=True)
class Step:
    kind: Literal["open", "turn", "whisper", "dice", "totals", "close"]
    round: int
    seat: Seat | None = None
    task: str = ""
    to: Seat | None = None
    is_verdict: bool = False


def running_order(setup: Setup) -> list[Step]:
    preset = setup.preset
    order = [*preset.with_role("speaker"), *preset.with_role("master"), *preset.with_role("judge")]
    steps = [Step("open", 1)]
    steps += [Step("turn", 1, seat, setup.word(seat.opening, 0, seat)) for seat in order if seat.opening]
    for number in range(1, setup.rounds + 1):
        is_last = number == setup.rounds
        for place, seat in enumerate(order):
            use = ((setup.episode - 1) * TURNS_PER_EPISODE + number - 1) * len(order) + place
            task = setup.word(_task(setup, seat, number), use, seat, _other(setup, seat, 0).name)
            is_verdict = is_last and seat.role == "judge"
            if is_verdict:
                steps.append(Step("totals", number, seat))
            steps.append(Step("turn", number, seat, task, is_verdict=is_verdict))
            if preset.dice and seat.role == "speaker":
                steps.append(Step("dice", number, seat))
        if number % preset.whisper_every == 0 and not is_last:
            steps += _whispers(setup, number)
    return [*steps, Step("close", setup.rounds)]


def _task(setup: Setup, seat: Seat, number: int) -> str:
    ending = (setup.to_be_continued and seat.cliffhanger) or seat.closing
    if number == setup.rounds and ending:
        return ending
    # The first task is the one that starts a seat off. The rest take turns.
    rest = seat.tasks[1:]
    if number == 1 or not rest:
        return seat.tasks[0]
    return rest[deal(len(rest), number - 2, salt_of(setup.seed, setup.episode, seat.id))]


def _whispers(setup: Setup, number: int) -> list[Step]:
    """One a time, from each seat who has any in turn."""
    whisperers = [seat for seat in setup.preset.speakers if seat.whispers]
    if not whisperers:
        return []
    count, place = divmod(number // setup.preset.whisper_every - 1, len(whisperers))
    seat = whisperers[place]
    to = _other(setup, seat, count + setup.episode - 1)
    task = setup.word(seat.whispers[count % len(seat.whispers)], number, seat, to.name)
    return [Step("whisper", number, seat, task, to)]


def _other(setup: Setup, seat: Seat, use: int) -> Seat:
    preset = setup.preset
    others = [other for other in preset.with_role("speaker") if other != seat]
    others = others or [other for other in preset.speakers if other != seat]
    return others[use % len(others)]
