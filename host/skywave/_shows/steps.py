"""A show's running order. It follows from the setup alone, so a resume finds its place by a number."""

from dataclasses import dataclass
from typing import Literal

from skywave._shows.setup import Setup
from skywave._station.presets import Speaker
from skywave._support.seeded import deal, salt_of

# Keeps the props and coined words of one episode apart from the next one's.
TURNS_PER_EPISODE = 7


@dataclass(frozen=True)
class Step:
    kind: Literal["open", "turn", "whisper", "dice", "totals", "close"]
    round: int
    speaker: Speaker | None = None
    task: str = ""
    to: Speaker | None = None
    is_verdict: bool = False


def running_order(setup: Setup) -> list[Step]:
    preset = setup.preset
    order = [*preset.with_role("speaker"), *preset.with_role("master"), *preset.with_role("judge")]
    steps = [Step("open", 1)]
    steps += [
        Step("turn", 1, speaker, setup.word(speaker.opening, 0, speaker))
        for speaker in order
        if speaker.opening
    ]
    for number in range(1, setup.rounds + 1):
        is_last = number == setup.rounds
        for place, speaker in enumerate(order):
            turn = ((setup.episode - 1) * TURNS_PER_EPISODE + number - 1) * len(order) + place
            task = setup.word(_task(setup, speaker, number), turn, speaker, _other(setup, speaker, 0).name)
            is_verdict = is_last and speaker.role == "judge"
            if is_verdict:
                steps.append(Step("totals", number, speaker))
            steps.append(Step("turn", number, speaker, task, is_verdict=is_verdict))
            if preset.dice and speaker.role == "speaker":
                steps.append(Step("dice", number, speaker))
        if number % preset.whisper_every == 0 and not is_last:
            steps += _whispers(setup, number)
    return [*steps, Step("close", setup.rounds)]


def _task(setup: Setup, speaker: Speaker, number: int) -> str:
    ending = (setup.to_be_continued and speaker.cliffhanger) or speaker.closing
    if number == setup.rounds and ending:
        return ending
    # The first task is the one that starts a speaker off. The rest take turns.
    rest = speaker.tasks[1:]
    if number == 1 or not rest:
        return speaker.tasks[0]
    return rest[deal(len(rest), number - 2, salt_of(setup.seed, setup.episode, speaker.id))]


def _whispers(setup: Setup, number: int) -> list[Step]:
    """One a time, from each speaker who has any in turn."""
    whisperers = [speaker for speaker in setup.preset.speakers if speaker.whispers]
    if not whisperers:
        return []
    count, place = divmod(number // setup.preset.whisper_every - 1, len(whisperers))
    speaker = whisperers[place]
    to = _other(setup, speaker, count + setup.episode - 1)
    task = setup.word(speaker.whispers[count % len(speaker.whispers)], number, speaker, to.name)
    return [Step("whisper", number, speaker, task, to)]


def _other(setup: Setup, speaker: Speaker, turn: int) -> Speaker:
    preset = setup.preset
    others = [other for other in preset.with_role("speaker") if other != speaker]
    others = others or [other for other in preset.speakers if other != speaker]
    return others[turn % len(others)]
