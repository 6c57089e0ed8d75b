import shutil
from collections import defaultdict
from itertools import pairwise

from skywave._language.mentions import mentions
from skywave._records.lore import without_standing
from skywave._records.outline import Outline
from tests.support.planning import HOUR, START, WIKI, make_planner, page, plan, told, write

DAY = 24 * HOUR
CLOSURE = """
[[plots]]
id = "subsidence"
timeline = "daily"
title = "the crack"
acts = [{ text = "A *crack* has opened at {place}.", recap = "The ground split at {place}." }]
[[plots.endings]]
text = "{place} is *shut*."
changes = { place = "closed" }
later = "{place} is still roped off."
"""


def test_a_season_never_runs_dry_repeats_a_shape_or_outgrows_its_checkpoint(station):
    planner = make_planner(station, segments_per_hour=3)
    world, aired, days_with_a_story, sizes = planner.new_world(START), defaultdict(list), set(), []
    for hour in range(START, START + 60 * DAY, HOUR):
        briefs, world = planner.plan_hour(world, hour)
        for brief in briefs:
            if brief.kind == "story":
                aired[brief.story.id.rpartition("-")[0]].append(brief)
                days_with_a_story.add(hour // DAY)
                assert bool(brief.recap) == (brief.story.act > 1)
        assert world.story_state.pools["daily"]
        sizes.append(len(world.model_dump_json()))
    assert len(days_with_a_story) == 60
    returns = [b.at - a.at for acts in aired.values() for a, b in pairwise(acts) if a.story.id != b.story.id]
    assert returns
    assert min(returns) >= 21 * DAY
    assert max(sizes) < 40_000
    history = world.story_state.escalation_history
    assert history
    assert all(step.from_timeline != step.to_timeline for step in history)


def test_stories_and_rumours_are_cast_from_the_lore(station):
    briefs, _ = plan(make_planner(station), 4 * 24)
    names = [each.title.removesuffix(" (village)") for each in WIKI]
    for kind in ("story", "gossip"):
        firsts = [b for b in briefs if b.kind == kind and not b.recap]
        assert sum(any(mentions(told(b), name) for name in names) for b in firsts) >= 0.7 * len(firsts) > 0
        assert any(brief.lore for brief in firsts)
    assert not any("(village)" in " ".join(brief.facts) for brief in briefs if brief.kind != "lore")


def test_nothing_happens_at_a_country(station):
    country = page("Fenmark", "place", "Fenmark is a small, wet country in the north. It exports eels.")
    town = page("Sluice", "place", "Sluice is a market town in the country of Fenmark.")
    briefs, _ = plan(make_planner(station, [country, town]), 48)
    heard = " ".join(told(brief) for brief in briefs if brief.kind in ("story", "news", "gossip"))
    assert "Sluice" in heard
    assert "Fenmark" not in heard


def test_a_well_mapped_region_keeps_to_its_own_places(station):
    home = [page(f"{name} Lock", "place", region="Kettle Basin") for name in "ABCDEFGHIJ"]
    briefs, _ = plan(make_planner(station, [*home, page("Farhaven", "place")]), 48)
    assert {brief.kind for brief in briefs if "Farhaven" in told(brief)} <= {"lore", "time"}


def test_a_closed_place_is_left_out_until_the_news_reopens_it(station):
    shutil.rmtree(station.root / "plots")
    write(station, "plots/mine.toml", CLOSURE)
    planner = make_planner(station)
    _, world = plan(planner, 24)
    place = next(name for name, standing in world.world_state.places.items() if standing.cause == "the crack")
    assert world.world_state.places[place].fortune == "closed"

    briefs, _ = plan(planner, 20 * 24, START + DAY, world)
    roped, reopened, *afterwards = (brief for brief in briefs if mentions(told(brief), place))
    assert "still roped off" in told(roped)
    assert (reopened.kind, "the crack" in told(reopened), "open" in told(reopened)) == ("news", True, True)
    assert afterwards


def test_stories_outlive_their_plots_their_lore_and_a_long_gap(station):
    _, world = plan(make_planner(station), 34)
    under_way = {story.id: story for story in world.story_state.active if story.timeline == "weekly"}
    assert under_way
    for folder in ("plots", "world"):
        shutil.rmtree(station.root / folder)
    briefs, _ = plan(make_planner(station, pages=()), 9 * 24, START + 40 * DAY, world)
    for story in under_way.values():
        acts = [brief for brief in briefs if brief.kind == "story" and brief.story.id == story.id]
        assert " ".join(acts[0].facts) == story.acts[0].telling.text
        assert acts[0].story.act == story.length - len(story.acts) + 1


def test_an_outline_is_told_first_and_once(station):
    planner = make_planner(station)
    requests = [r for hour in range(START, START + 7 * DAY, HOUR) if (r := planner.outline_request(hour))]
    assert len({request.id for request in requests}) == len(requests) == 7
    request = next(request for request in requests if request.timeline == "daily")
    assert set(request.cast) <= set(map(without_standing, WIKI))
    acts = tuple(f"{request.cast[0].title} {does} a heron." for does in ("loses", "tracks", "finds"))
    world, briefs = planner.new_world(START), []
    for hour in range(START, START + 3 * DAY, HOUR):
        planned, world = planner.plan_hour(world, hour, [Outline(request=request, acts=acts)])
        briefs += [brief for brief in planned if brief.kind == "story"]
    assert briefs[0].story.id == request.id
    assert [brief.facts for brief in briefs if brief.story.id == request.id] == [(act,) for act in acts]


def test_no_outline_is_asked_for_without_lore(station):
    planner = make_planner(station, pages=())
    assert not any(planner.outline_request(hour) for hour in range(START, START + DAY, HOUR))
