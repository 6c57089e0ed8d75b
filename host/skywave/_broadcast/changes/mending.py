"""Rewriting outdated scripts, as overlays. What cannot be told without its subject is replaced."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from skywave._broadcast.changes.airing import Airing
from skywave._broadcast.changes.edits import rewriting_client, write_alone
from skywave._broadcast.changes.recheck import Outdated
from skywave._broadcast.run.request import Request
from skywave._lore.knowledge import open_knowledge
from skywave._music.library import songs_for
from skywave._plan.planner import Planner
from skywave._records.base import DAY_SECONDS
from skywave._records.brief import Brief
from skywave._records.run import Run
from skywave._records.script import Script, Segment
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overlays import Overlays
from skywave._support.bill import BudgetSpent
from skywave._support.progress import Reporter
from skywave._writing.checks.history import History
from skywave._writing.checks.rules import Checks
from skywave._writing.models.client import ModelClient
from skywave._writing.writer import Writer

Outcome = Literal["reworded", "replaced", "dropped"]
_STAND_INS = 24
_APART_SECONDS = 2 * DAY_SECONDS


async def mend(
    station: Station, found: Sequence[Outdated], request: Request, reporter: Reporter
) -> Counter[Outcome]:
    """One DJ's. Each is saved as it is done, and the owner's own words are passed over."""
    outcomes: Counter[Outcome] = Counter()
    if not (found := [each for each in found if not each.is_the_owners]):
        return outcomes
    with Journal.of(station, reporter) as journal:
        ledger, overlays = Ledger(journal, found[0].dj.id), Overlays(journal, found[0].dj.id)
        run = ledger.run()
        assert run
        if client := rewriting_client(station, run, request, reporter):
            await client.prepare()
        with reporter.step("Rewriting", len(found), "scripts") as advance:
            for dj, group in groupby(found, lambda each: each.dj):
                segments = [each.segment for each in group]
                mender = _Mender(station, dj, ledger, run, client, segments, reporter)
                for segment in segments:
                    outcome, script = await mender.mend(segment)
                    hour, slot = segment.brief.hour, segment.brief.slot
                    # The owner may have been at it in the Studio meanwhile.
                    if overlays.edits(hour, hour + 1).get((hour, slot), segment.script) == segment.script:
                        await overlays.edit(hour, slot, script)
                        outcomes[outcome] += 1
                    advance(1)
    return outcomes


class _Mender:
    def __init__(
        self,
        station: Station,
        dj: Dj,
        ledger: Ledger,
        run: Run,
        client: ModelClient | None,
        segments: Sequence[Segment],
        reporter: Reporter,
    ) -> None:
        self._ledger, self._client, self._reporter = ledger, client, reporter
        self._house_kinds = station.settings.writer.house_kinds
        self._censor, self._history = Censor(dj), History()
        knowledge, songs = open_knowledge(station, dj, reporter), songs_for(station, dj)
        self._planner = Planner(
            station, dj, knowledge, songs, seed=run.seed, segments_per_hour=run.segments_per_hour
        )
        checks = Checks(station, dj, (passage.title for passage in knowledge.subjects()), songs, knowledge)
        self._writer = Writer(station, dj, checks, self._history)
        # A listener notices a repeat whichever of the two comes first, so later scripts count as well.
        airing = Airing(station, dj, ledger)
        hours = ledger.hours(
            segments[0].brief.hour - _APART_SECONDS, segments[-1].brief.hour + _APART_SECONDS
        )
        places = {(each.brief.hour, each.brief.slot) for each in segments}
        self._around = [
            each for hour in hours for each in airing.segments(hour) if (hour, each.brief.slot) not in places
        ]

    async def mend(self, segment: Segment) -> tuple[Outcome, Script | None]:
        self._recall(segment.brief)
        if segment.script.lines and (shorter := self._fewer_lines(segment.script)):
            return "reworded", shorter
        outcome: Outcome = "reworded"
        if not (brief := self._without_the_subject(segment.brief)):
            outcome, brief = "replaced", self._stand_in(segment.brief)
        if not brief:
            return "dropped", None
        script = await self._write(brief)
        if self._censor.objection(script.text):
            return "dropped", None
        self._around.append(Segment(brief=brief, script=script))
        return outcome, script.model_copy(update={"own_brief": brief.model_dump_json(exclude_defaults=True)})

    def _fewer_lines(self, script: Script) -> Script | None:
        """A talk show can lose a few turns, but not its opening, which gives the topic."""
        lines = [line for line in script.lines if not self._censor.objection(f"{line.speaker}: {line.text}")]
        if lines[:1] != list(script.lines[:1]) or len(lines) * 3 < len(script.lines) * 2:
            return None
        text = "\n".join(f"{line.speaker}: {line.text}" for line in lines)
        return script.model_copy(update={"text": text, "lines": tuple(lines)})

    def _without_the_subject(self, brief: Brief) -> Brief | None:
        """None where the subject is part of what it has to tell."""
        objection = self._censor.objection
        lore = [
            each for each in brief.lore if not (self._censor.is_subject(each.title) or objection(each.text))
        ]
        if brief.kind == "show" or (brief.kind == "lore" and len(lore) < len(brief.lore)):
            return None
        change: dict[str, object] = {"lore": tuple(lore)}
        facts = brief.facts
        if brief.kind in ("time", "music") and objection(" ".join(facts)):
            # The time and the song stand without the talk that went with them.
            change["facts"] = facts = facts[: brief.framed]
            change |= (
                {"form": "music.plain", "task": "Introduce the next song."} if brief.kind == "music" else {}
            )
        keys = (group[0] for group in brief.key_facts if group)
        if objection(" . ".join([*facts, *brief.told_before, *keys, brief.task, *brief.values.values()])):
            return None
        change |= {name: None for name in ("aside", "catchphrase") if objection(getattr(brief, name) or "")}
        change |= {name: "" for name in ("setting", "past", "recent") if objection(getattr(brief, name))}
        return brief.model_copy(update=change)

    def _stand_in(self, brief: Brief) -> Brief | None:
        """The one that is least like anything near it. None if all would be repeats."""
        if brief.after_one_song or brief.kind == "time":
            return None
        others = self._planner.stand_ins(self._ledger.world(brief.hour), brief, _STAND_INS)
        scored = [
            (self._history.staleness(" ".join(each.facts), each), clear)
            for each in others
            if (clear := self._without_the_subject(each))
        ]
        staleness, freshest = min(scored, key=lambda pair: pair[0], default=(0, None))
        return freshest if staleness < 1 else None

    def _recall(self, brief: Brief) -> None:
        self._history.clear()
        for each in self._around:
            if abs(each.brief.at - brief.at) < _APART_SECONDS:
                self._history.add(each.script.text, each.brief.model_copy(update={"at": brief.at}))

    async def _write(self, brief: Brief) -> Script:
        if self._client and brief.kind not in self._house_kinds:
            try:
                return await write_alone(self._writer, self._client, brief, "recheck")
            except BudgetSpent:
                self._client = None
                self._reporter.note("The budget is spent, so the house writer does the rest.")
        return self._writer.by_house(brief)
