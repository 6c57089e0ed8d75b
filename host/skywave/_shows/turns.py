"""One turn by a model: up to three attempts, each journalled, and then the seat passes."""

from skywave._lore.knowledge import open_knowledge
from skywave._records.lore import Knowledge, Passage
from skywave._records.reply import Reply
from skywave._records.show import SPOKEN, Audience, Event
from skywave._shows import checks, findings
from skywave._shows.announcer import announcement
from skywave._shows.prompts import turn_prompt
from skywave._shows.setup import Setup
from skywave._shows.stage import Stage
from skywave._shows.steps import Step
from skywave._shows.verdicts import goes_to
from skywave._station.presets import Seat
from skywave._support.seeded import salt_of
from skywave._support.tasks import in_background
from skywave._writing.checks.rules import Problem, advice_read_out
from skywave._writing.writer import ATTEMPTS, BLOCKED

TOKENS_PER_WORD = 1.6
LORE_CHOICES = 3


def audience_of(setup: Setup, step: Step) -> Audience:
    return setup.circle(step.seat.id, step.to.id) if step.seat and step.to else None


def spoken(stage: Stage, step: Step, number: int, text: str, **data: object) -> list[Event]:
    """A seat's words. Listeners learn that there was a whisper, and never what it was."""
    assert step.seat
    setup = stage.setup
    said = Event(
        kind="whisper" if step.to else "turn",
        round=step.round,
        step=number,
        seat=step.seat.id,
        speaker=step.seat.name,
        text=text,
        audience=audience_of(setup, step),
        data=data | ({"to": step.to.id} if step.to else {}) | ({"verdict": True} if step.is_verdict else {}),
    )
    if not step.to:
        defined = findings.definitions(text) if setup.preset.dictionary else []
        return [said, *findings.new_words(setup, stage.transcript, said, defined)]
    return [announcement(f"{step.seat.name} whispers something to {step.to.name}.", step.round), said]


def passed(step: Step, number: int, why: str) -> Event:
    assert step.seat
    name, data = step.seat.name, {"verdict": True} if step.is_verdict else {}
    text = f"{name} {why}."
    return Event(
        kind="pass", round=step.round, step=number, seat=step.seat.id, speaker=name, text=text, data=data
    )


class Turns:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._knowledge: dict[str, Knowledge] = {}

    async def take(self, step: Step, number: int, task: str, winner: Seat | None) -> None:
        """`winner` is whom a verdict must go to."""
        stage, seat = self._stage, step.seat
        assert seat
        transcript = stage.transcript
        lore = await in_background(lambda: self._lore_for(seat, step.round))
        while len(rejected := [e for e in transcript.of("rejected") if e.data["for"] == number]) < ATTEMPTS:
            advice = dict.fromkeys(why.partition(": ")[2] for e in rejected for why in e.data["reasons"])
            prompt = turn_prompt(stage.setup, transcript, seat, " ".join([task, *advice]), lore)
            # The lane is held until the reply is on disk, so a crash loses at most one call a lane.
            async with stage.lanes.take(stage.rank):
                reply = await stage.models.speaking[seat.id].ask(
                    prompt,
                    label=stage.label(seat.name, step.round),
                    max_tokens=round(stage.setup.preset.words * TOKENS_PER_WORD),
                    temperature=seat.temperature,
                    seed=salt_of(stage.setup.seed, stage.setup.episode, number, len(rejected)) >> 1,
                )
                text, problems = self._vet(reply, step, lore, winner)
                problems = problems or advice_read_out(text, advice)
                if not problems:
                    data = {"attempts": len(rejected) + 1, "lore": [passage.title for passage in lore]}
                    await transcript.add(*spoken(stage, step, number, text, writer=reply.model, **data))
                    return
                await transcript.add(
                    Event(
                        kind="rejected",
                        round=step.round,
                        seat=seat.id,
                        speaker=seat.name,
                        text=text or reply.text,
                        audience=(),
                        data={"for": number, "reasons": list(map(str, problems))},
                    )
                )
        reasons = dict.fromkeys(why.partition(":")[0] for e in rejected for why in e.data["reasons"])
        label = stage.label(seat.name, step.round)
        stage.reporter.warn(f"{label}: no reply was fit for air ({', '.join(reasons)}), so the turn passes.")
        await transcript.add(passed(step, number, "is lost for words"))

    def _vet(
        self, reply: Reply, step: Step, lore: list[Passage], winner: Seat | None
    ) -> tuple[str, list[Problem]]:
        setup, transcript, seat = self._stage.setup, self._stage.transcript, step.seat
        assert seat
        if reply.blocked:
            return "", [BLOCKED]
        whole = checks.tidy(reply, setup, seat)
        text = checks.without_repeats(whole, transcript, seat)
        if not whole:
            return "", [Problem("no words", f"Speak as {seat.name}, and for nobody else.")]
        if not text:
            return whole, [checks.REPEAT]
        background = " . ".join(passage.text for passage in lore)
        found = checks.problems(
            text, setup, transcript, seat, step.task, audience_of(setup, step), background
        )
        if winner and not goes_to(text, winner, setup.preset.with_role("speaker")):
            found.append(Problem("wrong verdict", f"The winner is {winner.name}. Name nobody else."))
        return text, found

    def _lore_for(self, seat: Seat, round_number: int) -> list[Passage]:
        """One of the passages nearest to the talk, so that a steady subject still brings up new ones."""
        stage = self._stage
        limits = stage.setup.limits(seat)
        if limits.id not in self._knowledge:
            self._knowledge[limits.id] = open_knowledge(stage.station, limits, stage.reporter)
        last = stage.transcript.of(*SPOKEN, viewer=seat.id)[-1:]
        query = " ".join([stage.setup.topic, *(event.text for event in last)])
        nearest = self._knowledge[limits.id].search([query], LORE_CHOICES)[0]
        return [nearest[round_number % len(nearest)]] if nearest else []
