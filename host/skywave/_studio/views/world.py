"""A month of the world: its stories and rumours as they are told on air, and its weather."""

from collections import defaultdict

from skywave._records.brief import Brief
from skywave._segments.gossip import GossipBrief
from skywave._segments.story import StoryBrief
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave._studio.views import Json
from skywave._studio.views.month import days_of


def world_view(station: Station, ledger: Ledger, month: str) -> Json:
    days = days_of(month, station)
    start, end = min(days.values())[0], max(days.values())[1]
    briefs = Overview(ledger, start, end).world_briefs()
    stories: defaultdict[str, list[Json]] = defaultdict(list)
    rumours: defaultdict[str, list[Json]] = defaultdict(list)
    for brief in briefs:
        if isinstance(brief, StoryBrief):
            stories[brief.story.id].append({**_telling(brief), **brief.story.model_dump()})
        if isinstance(brief, GossipBrief):
            rumours[brief.rumour.id].append({**_telling(brief), **brief.rumour.model_dump()})
    hours = ledger.hours(start, end)
    standings = ledger.world(max(hours)).world_state.standings if hours else {}
    return {
        "start": start,
        "end": end,
        "stories": list(stories.values()),
        "rumours": list(rumours.values()),
        "weather": [
            {"date": day, **_weather([brief for brief in briefs if first <= brief.hour < last])}
            for day, (first, last) in days.items()
            if any(first <= hour < last for hour in hours)
        ],
        "standings": [
            {"name": name, "fortune": standing.fortune, "cause": standing.cause}
            for name, standing in sorted(standings.items())
        ],
    }


def _telling(brief: Brief) -> Json:
    subject = brief.values.get("subject", "")
    return {"at": brief.at, "hour": brief.hour, "slot": brief.slot, "subject": subject, "facts": brief.facts}


def _weather(briefs: list[Brief]) -> Json:
    bulletins = [brief for brief in briefs if "sky" in brief.values]
    daytime = bulletins[len(bulletins) // 2] if bulletins else None
    alert = next((brief for brief in briefs if brief.kind == "alert"), None)
    return {
        "sky": daytime and daytime.values["sky"],
        "bulletin": daytime and _telling(daytime),
        "alert": alert and _telling(alert),
    }
