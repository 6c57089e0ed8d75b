"""The room at work for one DJ: ordering calls, making them, and filing what passes."""

import asyncio
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from skywave._language.numbers import counted
from skywave._lore.knowledge import open_knowledge, with_other_names
from skywave._packs.entries import Entry
from skywave._packs.material import Material, load_material
from skywave._records.reply import ChatMessage
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.endpoints import Route
from skywave._support.locks import holding
from skywave._support.progress import Advance, Reporter
from skywave._support.seeded import salt_of
from skywave._support.tasks import cancel_all
from skywave._world.cast import Cast
from skywave._writing.models.client import CHARACTERS_PER_TOKEN, ModelClient
from skywave._writing.models.meter import Meter
from skywave._writing.room import filing
from skywave._writing.room.checks import ItemChecks
from skywave._writing.room.judging import Judge
from skywave._writing.room.likeness import Likeness, texts_in
from skywave._writing.room.minutes import Assignment, Minute, Minutes, Order, Purpose, Refused, room_folder
from skywave._writing.room.prompts import Prompt, own_money, prompt_for, schema_for
from skywave._writing.room.reading import Note, Reading, Titles
from skywave._writing.room.replies import items_in
from skywave._writing.room.tables import TABLES, Table
from skywave._writing.writer import why_unanswered
from skywave.errors import SkywaveError

ATTEMPTS = 2
# Lively enough that two calls on one page differ.
TEMPERATURE = 0.8
# An answer is several scripts long.
PATIENCE = 4
FRUITLESS_CALLS = 10
_GISTS = 8
_GIST_WORDS = 10
_AGAIN = "The last answer could not be used. Keep to the shape, the lengths and the names that you are given."


class RoomIsBusy(SkywaveError):
    """Another process is drafting for this DJ."""


class NothingPasses(SkywaveError):
    """Call after call gave nothing that could be used."""


@dataclass
class Tally:
    kept: Counter[str] = field(default_factory=Counter)
    """By table."""
    refused: Counter[str] = field(default_factory=Counter)
    """By reason."""
    pages: set[str] = field(default_factory=set)
    files: set[Path] = field(default_factory=set)


@dataclass(frozen=True)
class Workload:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


def sole_room(station: Station, dj: str) -> AbstractContextManager[None]:
    busy = RoomIsBusy(f"Another command is already drafting for {dj}.", "Wait for it, or stop it first.")
    return holding(station.data_folder / "locks" / f"{dj}.room.lock", busy)


def room_client(station: Station, route: Route, reporter: Reporter, meter: Meter) -> ModelClient:
    writer = station.settings.writer
    patient = writer.model_copy(update={"timeout_seconds": writer.timeout_seconds * PATIENCE})
    return ModelClient(route, patient, reporter, meter)


def drafted(material: Material, table: Table) -> list[Entry]:
    if table.timeline:
        return [plot for plot in material.plots if plot.sources and plot.timeline == table.timeline]
    return [entry for entry in getattr(material.world, table.name, ()) if entry.sources]


class Room:
    def __init__(self, station: Station, dj: Dj, reporter: Reporter) -> None:
        self._station = station
        self._dj = with_other_names(station, dj)
        self._reporter = reporter
        self.minutes = Minutes(station, dj.id, reporter)
        self.material = load_material(station, dj)
        self.tally = Tally()
        self._notes: dict[Assignment, list[Note]] = {}
        self._fruitless = 0

    @cached_property
    def reading(self) -> Reading:
        """Without secrets, since every DJ of this year and region airs what is drafted."""
        limits = self._dj.knowledge.model_copy(update={"secrets": False})
        dj = self._dj.model_copy(update={"knowledge": limits})
        knowledge = open_knowledge(self._station, dj, self._reporter)
        cast = Cast(self.material, knowledge.subjects(), dj, self._station.name_on_air(dj))
        return Reading(knowledge, cast, dj)

    def assignments(self, wanted: Mapping[str, float]) -> tuple[Assignment, ...]:
        """Calls for that many more of each table, mixed so that a draft that stops early has some of all."""
        earlier = {minute.assignment for minute in self.minutes.calls.values()}
        led = Counter(assignment.lead for assignment in earlier)
        for order in (self.minutes.order("draft"), self.minutes.order("top-up")):
            earlier.update(order.assignments if order else ())
        places = []
        for rank, table in enumerate(TABLES.values()):
            calls = math.ceil(min(wanted.get(table.name, 0), self._room_in(table)) / table.per_call)
            first = max((each.number + 1 for each in earlier if each.table is table), default=0)
            places += [(not table.comes_first, n / calls, rank, table.name, first + n) for n in range(calls)]
        chosen = []
        for *_, name, number in sorted(places) if places and self.reading.pages else ():
            lead = self.reading.next_lead(TABLES[name], number, led)
            led[lead] += 1
            chosen.append(Assignment(table_name=name, number=number, lead=lead))
        return tuple(chosen)

    def unfinished(self, order: Order) -> list[Assignment]:
        return [each for each in order.assignments if not self.minutes.of(each).is_filed]

    def workload(self, order: Order) -> Workload:
        unasked = [each for each in self.unfinished(order) if not self.minutes.of(each).replies]
        messages = (message for each in unasked for message in self._prompt(each, order).messages)
        return Workload(
            calls=len(unasked),
            input_tokens=sum(len(message["content"]) for message in messages) // CHARACTERS_PER_TOKEN,
            output_tokens=sum(each.table.usual_tokens for each in unasked),
        )

    async def work(self, purpose: Purpose, order: Order, client: ModelClient, jobs: int | None) -> None:
        """Cancelling it is safe at any point. Replies are judged in order, so timing changes nothing."""
        self.minutes.keep(purpose, order)
        # Ollama answers one at a time, and those that wait would run out of time.
        is_local = client.routes[0].provider.startswith("ollama")
        lanes = asyncio.Semaphore(jobs or (1 if is_local else self._station.settings.writer.jobs))
        left = self.unfinished(order)
        with self._reporter.step("Drafting", len(left), "calls") as advance:
            for comes_first in (True, False):
                if stage := [each for each in left if each.table.comes_first == comes_first]:
                    self.material = load_material(self._station, self._dj)
                    await self._work_on(stage, order, client, lanes, advance)
        self.minutes.keep(purpose, order.model_copy(update={"is_done": True}))

    def file_what_is_paid_for(self, order: Order) -> None:
        """For an order that is being given up."""
        for assignment in self.unfinished(order):
            if self.minutes.of(assignment).replies:
                self._file(assignment, self._prompt(assignment, order))

    async def _work_on(
        self,
        stage: Sequence[Assignment],
        order: Order,
        client: ModelClient,
        lanes: asyncio.Semaphore,
        advance: Advance,
    ) -> None:
        async def ask(assignment: Assignment) -> Prompt:
            async with lanes:
                prompt = self._prompt(assignment, order)
                while self._wants_a_reply(assignment, prompt):
                    await self._ask(assignment, prompt, client)
                return prompt

        tasks = [asyncio.create_task(ask(assignment)) for assignment in stage]
        try:
            for assignment, task in zip(stage, tasks, strict=True):
                self._count(self._file(assignment, await task))
                advance(1)
        finally:
            await cancel_all(tasks)

    def _wants_a_reply(self, assignment: Assignment, prompt: Prompt) -> bool:
        """A second only if the first held nothing usable. A blocked prompt would be blocked again."""
        minute = self.minutes.of(assignment)
        if minute.entries is not None or not self._notes_for(assignment):
            return False
        if not minute.replies:
            return True
        if len(minute.replies) >= ATTEMPTS or minute.replies[-1].blocked or assignment.table.name == "money":
            return False
        judge = self._judge(assignment, prompt, Likeness())
        return not judge.entries(items_in(minute.replies[-1], assignment.table))

    async def _ask(self, assignment: Assignment, prompt: Prompt, client: ModelClient) -> None:
        table, replies = assignment.table, self.minutes.of(assignment).replies
        *opening, request = prompt.messages
        again: ChatMessage = {"role": "user", "content": f"{request['content']}\n{_AGAIN}"}
        label = f"{self._dj.id} {table.noun} from {assignment.lead}"
        reply = await client.ask(
            [*opening, again if replies else request],
            label=label,
            max_tokens=table.usual_tokens * 3 // 2 + 100,
            temperature=TEMPERATURE,
            seed=salt_of(f"{self._dj.id} {assignment.name} {len(replies)}") >> 1,
            schema=schema_for(table),
        )
        self.minutes.update(assignment, replies=(*replies, reply))
        if reply.blocked:
            self._reporter.warn(f"{label}: the provider's content filter blocked it, so it is passed over.")

    def _file(self, assignment: Assignment, prompt: Prompt) -> Minute:
        minute, table = self.minutes.of(assignment), assignment.table
        if minute.entries is None:
            entries, refused = [], list[Refused]()
            for reply in minute.replies if self._notes_for(assignment) else ():
                judge = self._judge(assignment, prompt, self._likeness)
                items = items_in(reply, table)
                entries += judge.entries(items)
                refused += judge.refused
                if not items and table.name != "money":
                    reasons = [problem.kind for problem in why_unanswered(reply)] or ["unreadable answer"]
                    refused.append(Refused(text="", reason=reasons[0]))
            minute = self.minutes.update(assignment, entries=tuple(entries), refused=tuple(refused))
        if minute.entries:
            self.tally.files.add(filing.append(self._station, table, minute.entries))
            self.tally.kept[table.name] += len(minute.entries)
            self.tally.pages.update(title for entry in minute.entries for title in entry.get("sources", ()))
        self.tally.refused.update(each.reason for each in minute.refused)
        return self.minutes.update(assignment, is_filed=True)

    def _count(self, minute: Minute) -> None:
        if minute.entries:
            self._fruitless = 0
        elif minute.replies and not minute.replies[-1].blocked:
            self._fruitless += 1
        if self._fruitless >= FRUITLESS_CALLS:
            reason = "".join(reason for reason, _ in self.tally.refused.most_common(1))
            raise NothingPasses(
                f"{minute.replies[-1].model} gave nothing usable for {counted(self._fruitless, 'prompt')} "
                f'running. The commonest reason is "{reason}".',
                f"Try a larger model, or add more lore. Its answers are in {self.minutes.folder / 'calls'}.",
            )

    def _room_in(self, table: Table) -> float:
        """What the owner has deleted still counts, so that it is not written again."""
        made = sum(len(minute.entries or ()) for minute in self._calls_for(table))
        if table.name == "money":
            return 0 if made or own_money(self.material) else 1
        if table.name == "skies" and not self.material.world.skies:
            return 0
        if table.airs_as and not self._station.settings.order.ever_has(table.airs_as):
            return 0
        if table.most is None:
            return math.inf
        return max(0, table.most - max(made, len(drafted(self.material, table))))

    def _calls_for(self, table: Table) -> Iterable[Minute]:
        return (minute for minute in self.minutes.calls.values() if minute.assignment.table is table)

    def _notes_for(self, assignment: Assignment) -> list[Note]:
        if assignment not in self._notes:
            notes = self.reading.notes(assignment.table, assignment.lead, assignment.number)
            if assignment.table.name == "money":
                # A list of words cannot be limited to some years, so every DJ must know these pages.
                first = min((dj.year for dj in self._station.djs if dj.year is not None), default=math.inf)
                notes = [note for note in notes if note.year is None or note.year <= first]
            self._notes[assignment] = notes
        return self._notes[assignment]

    def _prompt(self, assignment: Assignment, order: Order) -> Prompt:
        notes, reading = self._notes_for(assignment), self.reading
        shown = [note.page.title for note in notes]
        named = reading.titles.named_in(" . ".join(note.text for note in notes))
        gone = [title for title in named if title in reading.gone and title not in shown]
        earlier = [
            " ".join(next(texts_in(entry), "").split()[:_GIST_WORDS])
            for minute in sorted(self._calls_for(assignment.table), key=lambda each: each.assignment.number)
            if minute.assignment not in order.assignments
            for entry in minute.entries or ()
            if assignment.table.most or assignment.lead in entry.get("sources", ())
        ]
        return prompt_for(self._station, self._dj, self.material, assignment, notes, gone, earlier[-_GISTS:])

    def _judge(self, assignment: Assignment, prompt: Prompt, likeness: Likeness) -> Judge:
        notes, world, dj = self._notes_for(assignment), self.material.world, self._dj
        given = [self._station.name_on_air(dj), self._station.settings.world, dj.label, dj.character]
        given += [dj.life if assignment.table.is_the_djs else "", *world.words.get("money", ())]
        given += [f"{person.name} {person.job or ''}" for person in world.townspeople]
        given += [*dj.calendar.months, *dj.calendar.weekdays]
        given += [f"{entry.word} {entry.meaning}" for entry in world.glossary]
        checks = ItemChecks(
            dj,
            self.reading,
            notes,
            given=" . ".join(given),
            hidden=self._hidden,
            instructions=[*prompt.instructions, _AGAIN],
            real_year=datetime.now(self._station.zone).year,
        )
        return Judge(assignment, dj, self.reading, notes, checks, likeness, "weekday" in world.words)

    @cached_property
    def _hidden(self) -> Titles:
        """A model that knows the world may name what is later, secret or forbidden without being told."""
        everything = open_knowledge(self._station, None, self._reporter)
        return Titles(
            page.title
            for page in everything.subjects()
            if page.title not in self.reading.pages and (page.kind != "other" or " " in page.title)
            if not self.reading.knows(page.title)
        )

    @cached_property
    def _likeness(self) -> Likeness:
        likeness, world = Likeness(), self.material.world
        tables = [getattr(world, name, ()) for name in TABLES]
        judged = [minute.entries or () for minute in self.minutes.calls.values()]
        for text in texts_in([tables, self.material.plots, self._dj.asides, judged]):
            likeness.add(text)
        return likeness


def has_drafted(station: Station) -> bool:
    """A quick look, which spares most runs the room altogether."""
    folders = (station.child("world"), station.child("plots"))
    return room_folder(station).exists() or any(any(folder.glob("drafted-*")) for folder in folders)
