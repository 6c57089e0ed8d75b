import re

import pytest

from skywave._segments import any_brief
from skywave._station.creation import create_station
from skywave._station.station import load_station
from skywave._writing.checks.rules import Checks
from skywave._writing.house import HouseWriter
from tests.support.planning import SONGS, START, WIKI, make_planner, plan, with_latitude, write

SLOPPY = re.compile(r"[\[\]{}|*]|  | [,.]|[,.]{2}|\bthe the\b|^[a-z]|\. [a-z]|\b[Aa] [aeio](?!ne|nce|we|u)")


@pytest.mark.parametrize(("dj", "month"), [("mabel", 0), ("amos", 3), ("wren", 6), (None, 9)])
def test_house_copy_passes_the_checks_that_a_model_must(station, tmp_path, dj, month):
    station = with_latitude(station if dj else create_station(tmp_path / "empty", empty=True), "close")
    writer, checks = HouseWriter(station, station.dj(dj)), Checks(station, station.dj(dj), [], SONGS)
    briefs, _ = plan(make_planner(station, WIKI if dj else (), dj=dj), 5 * 24, START + month * 30 * 86400)
    for brief in briefs:
        script = writer.word(brief)
        # An aside is the owner's own text, which may count what it likes.
        assert checks.problems(script.replace(brief.aside or "\0", ""), brief) == [], script
        assert not SLOPPY.search(script), script
        assert len(script.split()) <= 110


def test_wording_depends_only_on_the_stored_brief_and_the_attempt(station):
    briefs, _ = plan(make_planner(station), 24)
    for brief in briefs:
        stored = any_brief().model_validate_json(brief.model_dump_json()).root
        wordings = [HouseWriter(station, station.dj()).word(stored, attempt) for attempt in range(4)]
        assert len(set(wordings)) == 4
        assert wordings[0] == HouseWriter(station, station.dj()).word(brief)


def test_a_dj_is_heard_in_their_own_asides(station):
    write(station, "djs/mabel.toml", 'name = "M"\nasides = ["I [like|admire] eels", "Odd [bracket."]')
    writer = HouseWriter(station, load_station(station.root).dj("mabel"))
    heard = " ".join(map(writer.word, plan(make_planner(station, dj="mabel"), 12 * 24)[0]))
    assert all(aside in heard for aside in ("I like eels.", "I admire eels.", "Odd [bracket."))


def test_a_frame_avoids_forbidden_words(station):
    write(station, "djs/mabel.toml", 'name = "M"\n[knowledge]\nforbidden = ["news", "request"]')
    writer = HouseWriter(station, load_station(station.root).dj("mabel"))
    heard = " ".join(map(writer.word, plan(make_planner(station, dj="mabel"), 72)[0]))
    assert not re.search(r"\b(news|requests?)\b", heard, re.IGNORECASE)


def test_a_message_is_read_word_for_word(station):
    text = "happy {birthday}, [Sam|Al] *"
    scripts = {HouseWriter(station, station.dj()).word_message(text, seed) for seed in range(8)}
    assert len(scripts) == 8
    assert all(script.endswith(f". {text}") for script in scripts)
