"""Which background work is due: summaries, the bible, the dictionary and scores.

A chore's prompt holds only what its audience may know, and goes only to the model of a seat in that audience.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from skywave._records.reply import Reply
from skywave._records.show import PUBLIC, Audience, Event
from skywave._shows import findings
from skywave._shows.prompts import SUMMARY_SHARE, as_dialogue, ending_of
from skywave._shows.setup import Setup
from skywave._shows.transcript import Transcript
from skywave._writing.models.client import CHARACTERS_PER_TOKEN
from skywave._writing.prompts import as_data

TURNS_AT_A_TIME = 6
JSON_TOKENS = 160


@dataclass(frozen=True)
class Chore:
    job: str
    """The series that it belongs to. One chore of a series runs at a time."""
    through: int
    """How far it takes the series: an event's id, or for scores a round."""
    round: int
    seats: Sequence[str]
    """Whose models may be asked, best first."""
    rules: str
    material: str
    read: Callable[[Reply], list[Event]]
    schema: dict[str, Any] | None = None
    max_tokens: int = JSON_TOKENS
    on_failure: Sequence[Event] = ()


class Agenda:
    """Reads what is due from the transcript, so a resume takes up what a kill cut short."""

    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self._setup = setup
        self._transcript = transcript
        self._tried = {e.data["job"]: e.data["through"] for e in transcript.of("chore", "problem")}
        self._talk = transcript.of("turn", "line", "whisper")

    def due(self, rounds_over: int, flush: bool) -> Iterator[Chore]:
        """The next chore of each series. With `flush`, however few turns are new."""
        least = 1 if flush else TURNS_AT_A_TIME
        yield from self._scores(rounds_over)
        yield from self._dictionary()
        yield from self._summary(None, least)
        yield from self._bible(None, least)
        for speaker in self._setup.preset.speakers:
            yield from self._summary(speaker.id, 1)
        for audience in dict.fromkeys(event.audience for event in self._talk if event.audience):
            yield from self._bible(audience, 1)

    def _untried(self, job: str, talk: Sequence[Event]) -> list[Event]:
        return [event for event in talk if event.id > self._tried.get(job, 0)]

    def _dialogue(self, events: Sequence[Event]) -> str:
        return ending_of(as_dialogue(self._setup, events), self._setup.preset.context)

    def _summary(self, seat: str | None, least: int) -> Iterator[Chore]:
        job = f"summary for {seat}" if seat else "summary"
        talk = [e for e in self._talk if (seat in (e.audience or ()) if seat else e.audience is None)]
        if len(self._untried(job, talk)) < least:
            return
        before = self._transcript.summary(seat)
        # After a failure this reaches back to the last summary that was made.
        new = [event for event in talk if event.id > (before.data.get("through", 0) if before else 0)]
        earlier = f"Summary so far: {as_data(before.text)}\n\n" if before else ""
        budget = self._setup.preset.context * SUMMARY_SHARE
        yield Chore(
            job,
            new[-1].id,
            new[-1].round,
            [seat] if seat else list(self._setup.seats),
            findings.SUMMARY_RULES,
            f"{earlier}New turns:\n{self._dialogue(new)}\n\n{findings.SUMMARY_TASK}",
            partial(findings.summary, self._setup, seat, new[-1], budget),
            max_tokens=round(budget / CHARACTERS_PER_TOKEN),
        )

    def _bible(self, audience: Audience, least: int) -> Iterator[Chore]:
        job = f"bible for {', '.join(audience)}" if audience else "bible"
        new = self._untried(job, [event for event in self._talk if event.audience == audience])
        if len(new) >= least:
            yield Chore(
                job,
                new[-1].id,
                new[-1].round,
                audience or list(self._setup.seats),
                findings.BIBLE_RULES,
                self._dialogue(new),
                partial(findings.bible, self._setup, new),
                findings.BIBLE_SCHEMA,
            )

    def _dictionary(self) -> Iterator[Chore]:
        """For the turns that did not define a word in so many words."""
        if not self._setup.preset.dictionary:
            return
        talk = [e for e in self._talk if e.kind == "turn" and not findings.definitions(e.text)]
        for turn in self._untried("dictionary", talk)[:1]:
            yield Chore(
                "dictionary",
                turn.id,
                turn.round,
                [str(turn.seat), *self._setup.seats],
                findings.DICTIONARY_RULES,
                as_data(turn.text),
                partial(findings.words_found, self._setup, self._transcript, turn),
                findings.DICTIONARY_SCHEMA,
            )

    def _scores(self, rounds_over: int) -> Iterator[Chore]:
        number = self._tried.get("scores", 0) + 1
        if number > rounds_over:
            return
        contestants = {speaker.id: speaker for speaker in self._setup.preset.with_role("speaker")}
        turns = [
            event
            for event in self._transcript.of("turn", viewer=PUBLIC)
            if event.round == number and event.seat in contestants
        ]
        # Someone who passed has nothing to be scored on.
        heard = [speaker for seat, speaker in contestants.items() if any(e.seat == seat for e in turns)]
        for judge in self._setup.preset.with_role("judge"):
            yield Chore(
                "scores",
                number,
                number,
                [judge.id] if heard else [],
                findings.score_rules(heard),
                f"Motion: {as_data(self._setup.topic)}\n{self._dialogue(turns)}",
                partial(findings.scores, judge, heard, number),
                findings.score_schema(heard),
                on_failure=[findings.no_scores(judge, number)],
            )
