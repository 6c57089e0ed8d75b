"""What a run would take, worked out without calling a model or recording anything."""

import statistics
from dataclasses import dataclass
from datetime import timedelta

from skywave._broadcast.run.gaps import warn_of_gaps
from skywave._broadcast.run.generation import client_for
from skywave._broadcast.run.request import Request, choose_run, rewinds
from skywave._broadcast.run.topping_up import top_up_workload
from skywave._language.spoken import as_spoken
from skywave._lore.knowledge import open_knowledge, with_other_names
from skywave._music.library import songs_for
from skywave._plan.planner import Planner, segments_in
from skywave._records.brief import Brief
from skywave._records.programme import BLOCK_BYTES, BLOCK_SAMPLES, SAMPLE_RATE
from skywave._records.reply import Reply
from skywave._rendering.link_estimate import PART_CHARACTERS, PART_SECONDS, link_parts
from skywave._rendering.speech import Speech
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.bill import Bill
from skywave._support.progress import SILENT, Reporter
from skywave._writing.checks.rules import Checks
from skywave._writing.free_prompts import FreePrompts, words_asked
from skywave._writing.house import HouseWriter
from skywave._writing.models.client import CHARACTERS_PER_TOKEN, ModelClient
from skywave._writing.models.meter import cost_of
from skywave._writing.prompts import Prompts
from skywave._writing.room.room import Workload

SAMPLE_HOURS = 12
BYTES_PER_SECOND = BLOCK_BYTES * SAMPLE_RATE / BLOCK_SAMPLES
# Rough figures. The model's own pace and length replace two of them once the journal has its drafts.
CALLS_PER_SEGMENT = 1.3
CALLS_PER_EPISODE = 25
SECONDS_PER_CALL = 6.0
TOKENS_PER_REPLY = 120.0
HOUSE_SECONDS_PER_SEGMENT = 0.006
TOKENS_PER_WORD = 1.35
WORDS_PER_SECOND = 2.6
CHARACTERS_PER_EPISODE = 5000
CHARACTERS_PER_SECOND = 15


@dataclass(frozen=True)
class Estimate:
    segments: int
    calls: int
    cost: float | None
    """US dollars; None if the model has no known price."""
    seconds: float
    card_bytes: int
    latitude: str = ""
    """With a model: the setting, and what it comes to."""

    def __str__(self) -> str:
        cost = "unknown (the model has no listed price)" if self.cost is None else f"about ${self.cost:.2f}"
        calls = f"about {self.calls:,}" if self.calls else "none"
        return "\n".join(
            [
                "Estimate only; nothing was written.",
                f"  Segments:    {self.segments:,}",
                f"  Model calls: {calls}",
                *([f"  Latitude:    {self.latitude}"] if self.latitude else []),
                f"  Cost:        {'nothing' if self.cost == 0 else cost}",
                f"  Time:        about {timedelta(seconds=round(self.seconds))}",
                f"  Card space:  about {self.card_bytes / 1e6:,.0f} MB, music included",
            ]
        )


@dataclass(frozen=True)
class _Writing:
    """How long a writer's scripts are, and what they all take to write."""

    script_seconds: float
    script_characters: float
    calls: float = 0
    cost: float | None = 0
    seconds: float = 0
    latitude: str = ""


async def estimate(station: Station, request: Request, reporter: Reporter = SILENT) -> Estimate:
    dj = station.dj(request.dj)
    with Journal.of(station) as journal:
        ledger = Ledger(journal, dj.id)
        run = choose_run(request, station, ledger)
        total = segments_in(station, dj, run.hours, run.segments_per_hour)
        if not request.redo_from:
            warn_of_gaps(station, ledger, run, reporter)
        afresh = rewinds(request, station, ledger)
        written = 0 if afresh else ledger.segments_completed(run.start, run.end)
        kept = [] if afresh else ledger.voiced(run.start, run.end).values()
        in_this_voice = (each.layout.hour for each in kept if run.voice in (None, each.engine))
        voiced = segments_in(station, dj, in_this_voice, run.segments_per_hour)
        drafts = ledger.recent_drafts(200)
        client = client_for(station, run, request, reporter)
        room = top_up_workload(station, dj, run, ledger, afresh, reporter) if client else Workload()
    segments = max(0, total - written)

    songs = songs_for(station, dj)
    music_seconds = sum(song.seconds for song in songs)
    knowledge = open_knowledge(station, dj, reporter)
    dj = with_other_names(station, dj)
    planner = Planner(station, dj, knowledge, songs, seed=run.seed, segments_per_hour=run.segments_per_hour)
    spoken = [hour for hour in run.hours if station.presenter(dj, hour)]
    if not (briefs := _sample(planner, run.start, spoken)):
        return Estimate(0, 0, 0, 0, round(music_seconds * BYTES_PER_SECOND))
    scripts = list(map(HouseWriter(station, dj).word, briefs))
    script_seconds = statistics.mean(len(script.split()) for script in scripts) / WORDS_PER_SECOND
    writing, episodes = _Writing(script_seconds, _characters_in(station, scripts)), 0.0
    if client:
        await client.prepare()
        episodes = _episodes(station, dj, spoken) / max(total, 1)
        model = _Model(station, client, briefs, drafts, request.jobs)
        prompts = Checks(station, dj, (), songs, knowledge).prompts
        writing = model.writing(writing, segments, episodes, room, prompts, Prompts(station, dj))

    # A segment's share of all that is said: its script, the links and the talk shows.
    parts = link_parts(station, dj, songs, run.hours, run.segments_per_hour) / max(total, 1)
    in_shows = episodes * CHARACTERS_PER_EPISODE
    speech_seconds = writing.script_seconds + parts * PART_SECONDS + in_shows / CHARACTERS_PER_SECOND
    characters = writing.script_characters + parts * PART_CHARACTERS + in_shows

    to_voice = 0 if run.scripts_only else max(0, total - voiced)
    engine = Speech(station, run.voice, reporter, Bill(request.budget)).engine
    speech_cost = await engine.cost_of(to_voice * characters) if to_voice else 0
    return Estimate(
        segments=segments,
        calls=round(writing.calls),
        cost=None if writing.cost is None or speech_cost is None else writing.cost + speech_cost,
        seconds=max(
            writing.seconds + segments * HOUSE_SECONDS_PER_SEGMENT,
            engine.seconds_to_voice(to_voice * speech_seconds),
        ),
        card_bytes=round((total * speech_seconds + music_seconds) * BYTES_PER_SECOND),
        latitude=writing.latitude,
    )


class _Model:
    """Judged by its own drafts, once the journal has some."""

    def __init__(
        self,
        station: Station,
        client: ModelClient,
        briefs: list[Brief],
        drafts: list[Reply],
        jobs: int | None,
    ) -> None:
        self._station, self._settings = station, station.settings.writer
        self._price = client.price()
        self._briefs = briefs
        self._drafts = [draft for draft in drafts if draft.model == client.routes[0].model]
        self._jobs = jobs or self._settings.jobs
        self._is_free = self._settings.latitude == "free"
        self._share = statistics.mean(brief.kind not in self._settings.house_kinds for brief in briefs)
        self._words = statistics.mean(statistics.mean(words_asked(brief)) for brief in briefs)

    def writing(
        self,
        house: _Writing,
        segments: int,
        episodes: float,
        room: Workload,
        prompts: Prompts | FreePrompts,
        close_prompts: Prompts,
    ) -> _Writing:
        """`episodes` are for each segment."""
        calls = segments * (self._share * CALLS_PER_SEGMENT + episodes * CALLS_PER_EPISODE)
        call_seconds = statistics.mean([draft.seconds for draft in self._drafts] or [SECONDS_PER_CALL])
        usual = self._words * TOKENS_PER_WORD if self._is_free else TOKENS_PER_REPLY
        reply = statistics.mean([draft.output_tokens for draft in self._drafts] or [usual])
        tokens, cost = _tokens_in(prompts, self._briefs), None
        latitude = f"{self._settings.latitude}, about {tokens:,.0f} tokens in and {reply:,.0f} out a call"
        if price := self._price:
            cost = calls * cost_of(price, tokens, reply)
            if_close = calls * cost_of(price, _tokens_in(close_prompts, self._briefs), TOKENS_PER_REPLY)
            if self._is_free and cost > if_close:
                latitude += f'; "close" would save about ${cost - if_close:.2f}'
            cost += cost_of(price, room.input_tokens, room.output_tokens)
        seconds = (calls + room.output_tokens / max(reply, 1)) * call_seconds / self._jobs
        return _Writing(*self._script_length(house), calls + room.calls, cost, seconds, latitude)

    def _script_length(self, house: _Writing) -> tuple[float, float]:
        seconds = house.script_seconds
        if self._is_free:
            seconds += self._share * (self._words / WORDS_PER_SECOND - seconds)
        if scripts := [draft.text for draft in self._drafts if draft.text]:
            return seconds, _characters_in(self._station, scripts)
        return seconds, house.script_characters * seconds / house.script_seconds


def _sample(planner: Planner, start: int, hours: list[int]) -> list[Brief]:
    world, briefs = planner.new_world(start), []
    for hour in hours[:SAMPLE_HOURS] or [start]:
        planned, world = planner.plan_hour(world, hour)
        briefs += planned
    return briefs


def _episodes(station: Station, dj: Dj, hours: list[int]) -> int:
    shows = [show for show in station.settings.shows if station.is_among(dj, show.djs)]
    return sum(any(show.falls_in(station.local_time(hour)) for show in shows) for hour in hours)


def _characters_in(station: Station, scripts: list[str]) -> float:
    """As an engine is given them, on average."""
    said = station.settings.sound.pronunciations
    return statistics.mean(len(as_spoken(script, said, station.calendar)) for script in scripts)


def _tokens_in(prompts: Prompts | FreePrompts, briefs: list[Brief]) -> float:
    lengths = (sum(len(message["content"]) for message in prompts.messages(brief)) for brief in briefs)
    return statistics.mean(lengths) / CHARACTERS_PER_TOKEN
