"""Monologues, the DJ's own life, and callers."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from skywave._language.turns import turns_in
from skywave._packs.material import load_material
from skywave._records.reply import Reply
from skywave._records.script import Script, Segment
from skywave._rendering.voices import lines_of
from skywave._speech.registry import ENGINES
from skywave._station.creation import create_station
from skywave._station.settings.genres import GENRES
from skywave._station.station import load_station
from skywave._world.callers import possible_callers
from skywave._world.hour import Hour
from skywave._world.setting import Setting
from skywave._world.state import Standing, Story, Telling, World
from skywave._writing.exchanges import one_sided, repaired_exchange
from skywave._writing.house import HouseWriter
from skywave.errors import InputError
from tests.support.planning import START, WIKI, make_planner, page, plan, set_running_order, told, write


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tzlocal.get_localzone_name", lambda: "UTC")
        station = create_station(tmp_path_factory.mktemp("month") / "station", empty=True)
    return station, plan(make_planner(station), 30 * 24)[0]


# One test, because parallel workers would each plan the month again.
def test_a_month_has_company_and_no_piece_twice(month):
    station, briefs = month
    dj, house = station.dj(), HouseWriter(station, station.dj())
    musings = [brief for brief in briefs if brief.kind == "monologue" and not brief.thread]
    late = [brief for brief in musings if not 5 <= station.local_time(brief.at).hour < 22]
    assert len({told(brief)[:30] for brief in musings}) == len(musings) >= 25
    assert len(late) >= 0.7 * len(musings)

    threads = defaultdict(list)
    for brief in briefs:
        if brief.kind == "monologue" and brief.thread:
            assert station.local_time(brief.at).hour >= 19
            threads[brief.thread.title].append(brief)
    assert sum(steps[-1].thread.final for steps in threads.values()) >= 2
    for steps in threads.values():
        assert [brief.thread.step for brief in steps] == list(range(1, len(steps) + 1))
        assert all(later.at - brief.at >= 3 * 86400 for brief, later in pairwise(steps))

    calls = [brief for brief in briefs if brief.kind == "caller"]
    assert len({brief.facts[1:3] for brief in calls}) == len(calls) >= 25
    voices = defaultdict(set)
    for call in calls:
        caller, text = call.names[1], house.word(call)
        heard = [brief for brief in briefs if brief.kind in ("story", "gossip") and brief.at < call.at]
        assert any(caller in told(brief) for brief in heard)
        host, first, *rest = lines_of(station, dj, Segment(brief=call, script=Script(text=text, writer="x")))
        assert caller in host.text and host.voice == dj.voice and len(rest) >= 2
        assert first.voice.colour == "telephone"
        for name, engine in ENGINES.items():
            assert getattr(first.voice, name) in set(engine.cast) - {getattr(dj.voice, name)}
        voices[caller].add(first.voice.model_dump_json())
    assert max(Counter(call.names[1] for call in calls).values()) > 1
    assert all(len(each) == 1 for each in voices.values())
    assert len(set().union(*voices.values())) > 4

    holidays = [each.name for each in load_material(station, dj).world.holidays if each.month == 1]
    days = Counter((name, b.at // 86400) for b in briefs for name in holidays if name in told(b))
    assert 2 <= max(days.values()) <= 4


def test_a_station_that_gives_them_no_share_has_none(station):
    set_running_order(station, "")
    assert not {"monologue", "caller"} & {brief.kind for brief in plan(make_planner(station), 48)[0]}


@pytest.mark.parametrize(("table", "expected"), [("", (3, 3)), ("caller = 0", (3, 0))])
def test_a_new_station_has_them_and_takes_a_running_order_at_its_end(tmp_path, table, expected):
    path = create_station(tmp_path / "new", empty=True).root / "station.toml"
    path.write_text(f"{path.read_text('utf-8')}\n[running_order]\n{table}", "utf-8")
    order = load_station(path.parent).settings.order
    assert (order.share("night", "monologue"), order.share("night", "caller")) == expected


@pytest.mark.parametrize("genre", GENRES)
def test_a_packs_life_suits_any_dj(tmp_path, genre):
    station = create_station(tmp_path / genre, genre=genre)
    world = load_material(station, station.dj()).world
    texts = [line for group in world.monologues for line in group.lines]
    assert len(texts) >= 35 and len(world.calls) >= 40 and len(world.threads) >= 5
    claims = re.compile(
        r"\bmy (?:wife|husband|mother|father|son|daughter|sister|brother|hands?|feet|hair|knees?|age|bed)\b"
        r"|\bI(?:'m| am| was) (?:an? )?(?:old|young|man|woman|boy|girl|child|born)\b"
        r"|\bI (?:ate|slept|drank)\b",
        re.IGNORECASE,
    )
    assert not list(filter(claims.search, [*texts, *(step for each in world.threads for step in each.steps)]))


def test_a_djs_own_threads_come_first_and_keep_to_what_may_be_said(station):
    threads = [("the eels", "I keep eels."), ("the oar", "I lent {local} my *oar*.")]
    tables = "".join(
        f'[[threads]]\ntitle = "{t}"\nsteps = ["{step}", "It is over."]\n' for t, step in threads
    )
    write(station, "djs/mabel.toml", f'name = "Sal"\nknowledge.forbidden = ["eel"]\n{tables}')
    first = next(b for b in plan(make_planner(station), 24)[0] if b.kind == "monologue" and b.thread)
    assert first.thread.title == "the oar"
    assert re.fullmatch(r"I lent [A-Z].* my oar\.", told(first))

    write(station, "djs/mabel.toml", f'name = "Sal"\n{tables.replace("local", "locol")}')
    with pytest.raises(InputError, match=r"mabel.toml: there is no placeholder \{locol\}"):
        make_planner(station)


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "the bell",
            "Orla Venn has a bell. Tam Sedge wants it.",
            {"Orla Venn": "story", "Tam Sedge": "story"},
        ),
        (
            "the punt",
            "Orla Venn has been missing for days. Tam Sedge is searching.",
            {"Tam Sedge": "trouble"},
        ),
        ("the trial of Orla Venn", "Orla Venn denies it. Tam Sedge saw it all.", {"Tam Sedge": "story"}),
        ("the boy lost on the fen", "Tam Sedge is out with a lamp.", {"Tam Sedge": "trouble"}),
        ("the ghost", "Old Ragna spoke of Eelmouth to Kip Teal.", {}),
    ],
)
def test_only_the_living_and_reachable_can_call(station, title, text, expected):
    pages = (*WIKI, page("Old Ragna", "person", until=2000))
    names = tuple(each.title for each in pages if each.title in text)
    world, latest = World(), Telling(text=text, names=names)
    world.story_state.active = [
        Story(id="s", shape="s", title=title, timeline="daily", cast=[], acts=[], length=2, latest=latest)
    ]
    world.world_state.people["Kip Teal"] = Standing(fortune="away", cause="", until=99)
    station = load_station(station.root)
    hour = Hour(Setting(station, station.dj(), pages, 1), world, START)
    assert {caller.name: matter.about for caller, matter in possible_callers(hour)} == expected


@pytest.fixture
def call(station):
    brief = next(brief for brief in plan(make_planner(station), 24)[0] if brief.kind == "caller")
    host, caller = brief.speakers
    return brief.model_copy(update={"speakers": (host, caller.model_copy(update={"name": "Tam Sedge"}))})


def test_a_models_call_is_read_however_it_labels_the_turns(call):
    def read(text, cut_off=False):
        return repaired_exchange(Reply(text=text, model="m", cut_off=cut_off), call, 200)

    clean = "Mabel Finch: Who is there?\nTam Sedge: Only me. It is wet."
    for reply in (
        clean,
        "Here is the script:\n\n**Mabel:** Who is there?\n\n**TAM (phone):** *sighs* Only me. It is wet.",
        "<think>Tam Sedge: no.</think>DJ: Who is there? Caller: Only me.\nIt is wet.",
        '**Mabel Finch**: "Who is there?"\n[static]\n- Tam Sedge: Only me.\nTam: It is wet.\n\nWord count: 8',
    ):
        assert read(reply) == clean
    assert read(f"{clean}\nMabel Finch: And how is the", cut_off=True) == clean
    assert not one_sided(clean, call)
    assert one_sided(read("Tam Sedge rang to say that it is wet."), call)
    # An owner's edit comes back on one line.
    assert turns_in(" ".join(clean.split()), call.names) == turns_in(clean, call.names)
