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
from skywave._rendering.link_estimate import PART_CHARACTERS, PART_SECONDS, link_parts
from skywave._rendering.speech import Speech
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.bill import Bill
from skywave._support.progress import SILENT, Reporter
from skywave._writing.checks.rules import Checks
from skywave._writing.free_prompts import FreePrompts, words_asked
from skywave._writing.house import HouseWriter
from skywave._writing.models.client import CHARACTERS_PER_TOKEN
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
    knowledge = open_knowledge(station, dj, reporter)
    dj = with_other_names(station, dj)
    planner = Planner(station, dj, knowledge, songs, seed=run.seed, segments_per_hour=run.segments_per_hour)
    world, briefs = planner.new_world(run.start), []
    spoken = [hour for hour in run.hours if station.presenter(dj, hour)]
    for hour in spoken[:SAMPLE_HOURS] or [run.start]:
        planned, world = planner.plan_hour(world, hour)
        briefs += planned
    if not briefs:
        return Estimate(0, 0, 0, 0, round(sum(song.seconds for song in songs) * BYTES_PER_SECOND))
    house = HouseWriter(station, dj)
    scripts = [house.word(brief) for brief in briefs]
    speech_seconds = statistics.mean(len(script.split()) for script in scripts) / WORDS_PER_SECOND

    calls, cost, writing_seconds = 0.0, 0.0, segments * HOUSE_SECONDS_PER_SEGMENT
    price, shows, latitude, longer = None, 0, "", 1.0
    if client:
        await client.prepare()
        share = statistics.mean(brief.kind not in station.settings.writer.house_kinds for brief in briefs)
        calls = segments * share * CALLS_PER_SEGMENT
        slots = [
            s for s in station.settings.shows if not s.djs or dj.id in (station.dj(name).id for name in s.djs)
        ]
        shows = sum(any(s.falls_in(station.local_time(hour)) for s in slots) for hour in spoken)
        calls += shows * CALLS_PER_EPISODE * segments / max(total, 1)
        drafts = [draft for draft in drafts if draft.model == client.routes[0].model]
        is_free = station.settings.writer.latitude == "free"
        words = statistics.mean(statistics.mean(words_asked(brief)) for brief in briefs)
        if is_free:
            house_seconds, speech_seconds = (
                speech_seconds,
                share * words / WORDS_PER_SECOND + (1 - share) * speech_seconds,
            )
            longer = 1 if drafts else speech_seconds / house_seconds
        scripts = [draft.text for draft in drafts if draft.text] or scripts
        call_seconds = statistics.mean([draft.seconds for draft in drafts] or [SECONDS_PER_CALL])
        jobs = request.jobs or station.settings.writer.jobs
        writing_seconds += calls * call_seconds / jobs
        prompts = Checks(station, dj, (), songs, knowledge).prompts
        usual = words * TOKENS_PER_WORD if is_free else TOKENS_PER_REPLY
        reply = statistics.mean([draft.output_tokens for draft in drafts] or [usual])
        tokens = _tokens_in(prompts, briefs)
        latitude = (
            f"{station.settings.writer.latitude}, about {tokens:,.0f} tokens in and {reply:,.0f} out a call"
        )
        if price := client.price():
            cost = calls * cost_of(price, tokens, reply)
            close = _tokens_in(Prompts(station, dj), briefs)
            if is_free and (saved := cost - calls * cost_of(price, close, TOKENS_PER_REPLY)) > 0:
                latitude += f'; "close" would save about ${saved:.2f}'
            cost += cost_of(price, room.input_tokens, room.output_tokens)
        writing_seconds += room.output_tokens / max(reply, 1) * call_seconds / jobs
        calls += room.calls

    to_voice = 0 if run.scripts_only else max(0, total - voiced)
    engine = Speech(station, run.voice, reporter, Bill(request.budget)).engine
    parts = link_parts(station, dj, songs, run.hours, run.segments_per_hour) / max(total, 1)
    speech_seconds += parts * PART_SECONDS
    show_seconds = shows * CHARACTERS_PER_EPISODE / CHARACTERS_PER_SECOND / max(total, 1)
    voicing_seconds = engine.seconds_to_voice(to_voice * (speech_seconds + show_seconds))
    said = station.settings.sound.pronunciations
    characters = longer * statistics.mean(
        len(as_spoken(script, said, station.calendar)) for script in scripts
    )
    characters += shows * CHARACTERS_PER_EPISODE / max(total, 1)
    characters += parts * PART_CHARACTERS
    speech_cost = await engine.cost_of(to_voice * characters) if to_voice else 0
    audio_seconds = total * speech_seconds + sum(song.seconds for song in songs)
    return Estimate(
        segments=segments,
        calls=round(calls),
        cost=None if (client and not price) or speech_cost is None else cost + speech_cost,
        seconds=max(writing_seconds, voicing_seconds),
        card_bytes=round(audio_seconds * BYTES_PER_SECOND),
        latitude=latitude,
    )


def _tokens_in(prompts: Prompts | FreePrompts, briefs: list[Brief]) -> float:
    lengths = (sum(len(message["content"]) for message in prompts.messages(brief)) for brief in briefs)
    return statistics.mean(lengths) / CHARACTERS_PER_TOKEN
