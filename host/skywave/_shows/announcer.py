"""The lines that the program speaks itself: the opening, dice, scores and the close."""

from collections import Counter
from collections.abc import Sequence

from skywave._records.show import Event
from skywave._shows.setup import ANNOUNCER, Setup
from skywave._shows.transcript import Transcript
from skywave._station.presets import Seat

WORDS_READ_OUT = 8
# By the highest share of the die's sides that gives each.
OUTCOMES = ((0.05, "a disaster"), (0.4, "a failure"), (0.6, "a narrow success"), (0.95, "a success"))
BEST_OUTCOME = "a triumph"


def announcement(text: str, round_number: int, step: int | None = None) -> Event:
    return Event(kind="announcement", round=round_number, step=step, speaker=ANNOUNCER, text=text)


def opening(setup: Setup) -> str:
    recap = f" This is part {setup.episode}. Previously: {setup.recap}" if setup.recap else ""
    return setup.word(setup.preset.opening) + recap


def closing(setup: Setup, transcript: Transcript) -> str:
    words = list(transcript.dictionary().items())[-WORDS_READ_OUT:]
    parts = _result(setup, transcript)
    parts += ["From the dictionary."] if words else []
    parts += [f"{word.capitalize()} means {meaning}." for word, meaning in words]
    parts += ["To be continued."] if setup.to_be_continued else []
    return " ".join([*parts, setup.word(setup.preset.closing)])


def _result(setup: Setup, transcript: Transcript) -> list[str]:
    """For a debate whose judge was to give the verdict, and passed."""
    last = transcript.of("turn", "pass")[-1:]
    winner = leader(setup, transcript)
    has_passed = any(e.kind == "pass" and e.data.get("verdict") for e in last)
    return [f"On points, the winner is {winner.name}."] if winner and has_passed else []


def dice(setup: Setup, player: Seat, round_number: int, step: int) -> Event:
    roll, sides = setup.roll(round_number, player.id), setup.preset.dice
    outcome = next((name for most, name in OUTCOMES if roll <= max(1, most * sides)), BEST_OUTCOME)
    return Event(
        kind="dice",
        round=round_number,
        step=step,
        seat=player.id,
        speaker=ANNOUNCER,
        text=f"{player.name} rolls {roll}: {outcome}.",
        data={"sides": sides, "roll": roll, "outcome": outcome},
    )


def totals(events: Sequence[Event]) -> Counter[str]:
    points: Counter[str] = Counter()
    for event in events:
        if event.kind == "score":
            points.update(event.data["points"] or {})
    return points


def round_scores(events: Sequence[Event]) -> list[Event]:
    """One a round, in order. Scores that came late replace the word that there were none."""
    latest = {event.round: event for event in events if event.kind == "score"}
    return [latest[number] for number in sorted(latest)]


def leader(setup: Setup, transcript: Transcript) -> Seat | None:
    """None for a tie, or where nothing was scored."""
    ranked = totals(transcript.events).most_common(2)
    if not ranked or (len(ranked) == 2 and ranked[0][1] == ranked[1][1]):
        return None
    return setup.preset.seat(ranked[0][0])


def score_sheet(setup: Setup, transcript: Transcript) -> str:
    points = totals(transcript.events)
    if not points:
        return "There are no scores tonight, so the judge will decide by ear."
    scored = sum(bool(event.data["points"]) for event in transcript.of("score"))
    lead = (
        "The scores are in." if scored == setup.rounds else f"{scored} of {setup.rounds} rounds have scores."
    )
    each = (f"{seat.name} has {points[seat.id]}." for seat in setup.preset.with_role("speaker"))
    return " ".join([lead, *each])
