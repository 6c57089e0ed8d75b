import re
import shutil
import signal
import threading
import time
from collections import Counter

import pytest

from skywave._broadcast.changes.renaming import rename_dj
from skywave._broadcast.log import read_log
from skywave._broadcast.run.estimate import estimate
from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._packs.material import load_material
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._studio.making.orders import JOBS
from skywave._support.tasks import run_to_end
from skywave._writing.room import drafting
from skywave._writing.room.drafted import change_item, drafted_items
from skywave._writing.room.room import NothingPasses, drafted
from skywave._writing.room.tables import TABLES
from skywave.errors import InputError, SkywaveError
from tests.support.forked import Forked
from tests.support.model_server import Failure, ModelServer, in_turn
from tests.support.providers import Completion
from tests.support.room import asked_for, filling

START = "2090-01-04T08:00"
PRICED = '\n[writer.prices]\n"openai/test" = { input = 1, output = 10 }\n'


def files_of(root):
    return {path.name: path.read_text(encoding="utf-8") for path in root.glob("*/drafted-*")}


def counts(root, dj="sam"):
    station = load_station(root)
    material = load_material(station, station.dj(dj))
    return +Counter({name: len(drafted(material, table)) for name, table in TABLES.items()})


def write(root, **flags):
    return run_to_end(generate(load_station(root), Request(scripts_only=True, **flags)))


def add_settings(fen, toml):
    fen.write("station.toml", (fen.root / "station.toml").read_text(encoding="utf-8") + toml)


def test_a_draft_fills_every_table_and_airs_only_where_it_is_known(fen, room):
    revise_settings(fen.root, running_order={"monologue": 3, "caller": 3})
    fen.write("djs/yara.toml", 'name = "Yara"\nyear = 2180\nregion = "Sedge Reach"')
    fen.write("djs/zed.toml", 'name = "Zed"\nyear = 2204\nregion = "The Uplands"')
    with ModelServer(filling) as server:
        request = drafting.DraftRequest(days=2, model="openai/test", api_base=server.url)
        foreseen = run_to_end(drafting.estimate(load_station(fen.root), request))
        assert not server.requests and not (fen.root / ".skywave" / "room").exists()
        summary = room(server, days=2)
    assert f"Model calls: {len(server.requests)}," in foreseen
    assert set(summary.tally.kept) == set(TABLES) - {"monthly", "yearly"}
    assert counts(fen.root) == summary.tally.kept - Counter(["money"])
    assert not counts(fen.root, "yara") and not counts(fen.root, "zed")
    leads = {re.search(r"Pages:\n- ([\w ]+\w)", request.prompt)[1] for request in server.requests}
    assert leads == {"Eel Market", "Mara Voss", "Odo Quarle", "Tide Wardens", "High Cairn"}

    write(fen.root, start=START, hours=40)
    kinds = {entry.kind for entry in read_log(load_station(fen.root)) if "marmalade" in entry.text.lower()}
    assert kinds >= {"news", "story", "gossip", "advert", "music"}

    rename_dj(fen.root, "sam", "sal", fen.reporter)
    assert counts(fen.root, "sal")["asides"] == 10 and counts(fen.root, "sal")["threads"] == 1
    assert (fen.root / ".skywave" / "room" / "sal" / "draft.json").exists()


def test_a_killed_draft_pays_for_nothing_twice_and_ends_the_same(fen, room, tmp_path):
    twin, held = shutil.copytree(fen.root, tmp_path / "twin"), threading.Event()

    def stalls_on_the_first_news(request):
        if asked_for(request) == "news items" and not held.is_set():
            held.set()
            server.closing.wait()
        return filling(request)

    with ModelServer(stalls_on_the_first_news) as server:
        flags = ["--days", "0.5", "--table", "News", "--table", "rumours", "--table", "townspeople"]
        process = Forked(fen.root, "world", "draft", *flags, *server.flags())
        while not (held.is_set() and list(fen.root.glob(".skywave/room/sam/calls/rumours-*.json"))):
            assert process.process.is_alive()
            time.sleep(0.02)
        process.send(signal.SIGKILL)
        process.wait(-signal.SIGKILL)
        room(server, days=None)
        assert Counter(map(asked_for, server.requests)) == {
            "minor characters": 1,
            "news items": 2,
            "rumours": 1,
        }
        room(server, twin, tables=("news", "rumours", "townspeople"))
    assert files_of(fen.root) == files_of(twin)


def test_the_budget_stops_it_and_the_same_command_goes_on(fen, room):
    add_settings(fen, PRICED)

    def dear(request):
        return filling(request) + " " * 8000

    with ModelServer(dear) as server:
        first = room(server, tables=("news",), days=4, budget=0.06)
        assert "same command" in first.stopped and 0 < first.meter.cost <= 0.06
        assert 0 < counts(fen.root)["news"] < 48
        assert not room(server, tables=("news",), days=4).stopped
    assert (len(server.requests), counts(fen.root)["news"]) == (6, 48)


def test_the_owners_changes_stand_even_when_made_during_a_draft(fen, room):
    path = fen.root / "world" / "drafted-news.toml"
    with ModelServer(filling) as server:
        room(server, tables=("news",))
    earlier = filling(server.requests[0])
    header, _deleted, *rest = path.read_text(encoding="utf-8").split("[[news]]")
    edited = "[[news]] # Mine.".join([header, *rest]).replace("Marmalade", "Jam")

    def edits_meanwhile(request):
        path.write_bytes(edited.replace("\n", "\r\n").encode("utf-16"))
        return earlier

    with ModelServer(edits_meanwhile) as server:
        assert room(server, tables=("news",)).tally.refused == {"near-duplicate": 8}
    with ModelServer(filling) as server:
        room(server, tables=("news",))
    assert path.read_text(encoding="utf-8").startswith(edited)
    assert counts(fen.root)["news"] == 15

    def breaks_it_meanwhile(request):
        path.write_text("[[news", encoding="utf-8")
        return filling(request)

    with ModelServer(breaks_it_meanwhile) as server:
        room(server, tables=("news",))
    assert path.read_text(encoding="utf-8") == "[[news"
    path.unlink()
    assert counts(fen.root)["news"] == 8


def test_money_that_was_deleted_and_a_station_with_no_sky_are_left_alone(fen, room):
    fen.write("world/own.toml", "skies = []")
    with ModelServer(filling) as server:
        room(server, tables=("money", "skies"))
        assert 'money = ["clinkers"]' in files_of(fen.root)["drafted-money.toml"]
        (fen.root / "world" / "drafted-money.toml").unlink()
        room(server, tables=("money", "skies"))
    assert len(server.requests) == 1 and not files_of(fen.root)


def test_a_blocked_prompt_is_passed_over_and_a_useless_answer_is_asked_again(fen, room):
    answers = in_turn(lambda _: Completion(ending="filtered"), lambda _: "Lovely day.", filling)
    with ModelServer(lambda request: answers(request)(request)) as server:
        tally = room(server, tables=("news",), days=1, jobs=1).tally
    assert (tally.kept, tally.refused) == ({"news": 8}, {"content filter": 1, "unreadable answer": 1})
    assert len(server.requests) == 3


def test_a_model_that_gives_nothing_is_not_paid_to_the_end(room):
    with ModelServer(lambda _: "No.") as server, pytest.raises(NothingPasses, match="unreadable answer"):
        room(server, tables=("news",), days=30, jobs=1)
    assert len(server.requests) < 25


def test_a_schema_goes_to_the_models_that_take_one_until_it_is_refused(room):
    def hates_schemas(request):
        return Failure(400, "Invalid schema") if "response_format" in request.body else filling(request)

    with ModelServer(hates_schemas) as server:
        assert (
            room(server, model="openai/gpt-4o-mini", tables=("news",), days=1, jobs=1).tally.kept["news"]
            == 16
        )
        room(server, model="ollama_chat/test", tables=("news",))
    assert ["response_format" in request.body for request in server.requests] == [True, False, False, False]
    assert server.requests[-1].body["format"]["required"] == ["items"]


def test_it_says_what_it_needs(fen, room, monkeypatch):
    with ModelServer(filling) as server:
        monkeypatch.setenv("OLLAMA_API_BASE", server.url)
        with pytest.raises(InputError, match="--model ollama_chat/test:8b"):
            room(server, model=None)
        with pytest.raises(InputError, match="rumours"):
            room(server, tables=("rumors",))
        with pytest.raises(InputError, match="above 0"):
            room(server, days=float("nan"))
        fen.write("djs/sam.toml", 'name = "Sam"\nknowledge.forbidden = ["is", "Eel Market", "gold"]')
        with pytest.raises(InputError, match="skywave lore add"):
            room(server)
    assert not server.requests


def test_a_run_with_a_model_tops_up_once_and_a_failure_changes_nothing(fen, room, tmp_path):
    by_house = ["time", "weather", "lore", "music", "advert", "story", "gossip"]
    add_settings(fen, f"\n[writer]\nhouse_kinds = {by_house}{PRICED}")
    with ModelServer(filling) as server:
        flags = {"model": "openai/test", "api_base": server.url, "start": START, "hours": 36}
        bare = run_to_end(estimate(load_station(fen.root), Request(scripts_only=True, **flags)))
        room(server, tables=("news",))
        foreseen = run_to_end(estimate(load_station(fen.root), Request(scripts_only=True, **flags)))
        twin = shutil.copytree(fen.root, tmp_path / "twin")
        write(twin, **flags)
        assert counts(twin) == {"news": 24}
        assert foreseen.calls == bare.calls + 2 and foreseen.cost > bare.cost

        for calls_left in (1, 6):
            until = len(server.requests) + calls_left
            server.answer = lambda request, until=until: (
                filling(request) if len(server.requests) <= until else Failure(401)
            )
            with pytest.raises(SkywaveError, match="--resume"):
                write(fen.root, **flags, resume=True, jobs=1)
        server.answer = filling
        write(fen.root, **flags, resume=True)
    assert files_of(fen.root) == files_of(twin)
    logs = [[entry.text for entry in read_log(load_station(root))] for root in (fen.root, twin)]
    assert logs[0] == logs[1]


def test_what_is_drafted_after_a_table_has_come_round_airs_next(fen, room):
    fen.write("world/own.toml", "news = []\nsponsors = []\nnotices = []")
    revise_settings(fen.root, running_order={"story": 0, "gossip": 0, "lore": 0, "music": 0})

    def heard():
        texts = (entry.text.lower() for entry in read_log(load_station(fen.root)))
        return [found[0] for text in texts if (found := re.search("marmalade .*? at eel market", text))]

    with ModelServer(filling) as server:
        room(server, tables=("news", "sponsors"))
        write(fen.root, start=START, hours=24)
        before = heard()
        room(server, tables=("news", "sponsors"))
    write(fen.root, hours=4)
    after = heard()[len(before) :]
    assert len(set(before)) == 20 < len(before)
    assert len(set(after) - set(before)) == len(after) > 5


def test_the_studios_job_drafts_and_what_it_drafted_can_be_edited(fen):
    station = load_station(fen.root)
    with ModelServer(filling) as server:
        flags = {"model": "openai/test", "api_base": server.url, "days": 0.3, "tables": ("news",)}
        assert JOBS["draft"](station, fen.reporter, dry_run=False, **flags).startswith("Drafted for")
    first, *others = drafted_items(station)
    change_item(station, first.id, {"lines": ["The fish steps are shut."]})
    assert [*drafted_items(station)][1:] == others
    assert next(drafted_items(station)).entry == first.entry | {"lines": ["The fish steps are shut."]}
