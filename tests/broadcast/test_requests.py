import shutil
from itertools import pairwise

import pytest

from skywave._broadcast.changes.airing import Airing
from skywave._broadcast.changes.requests import SongInDoubt, add_request, list_requests, remove_request
from skywave._broadcast.log import read_log
from skywave._broadcast.programme import load_programme
from skywave._cli.commands.request import request
from skywave._music.searching import search_songs
from skywave._radio.sync.tables import card_channels_of
from skywave._records.song import UNKNOWN_ARTIST, Song
from skywave._segments.request import beside
from skywave._station.creation import create_station
from skywave._station.settings.genres import GENRES
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._writing.house import HouseWriter
from skywave.errors import InputError
from tests.support.sound import segment
from tests.support.speech_servers import SpeechServer

START = "2090-01-04T08:00"
SHELF = [
    Song(id=f"id{number}", title=title, artist=artist, seconds=99)
    for number, (title, artist) in enumerate(
        [
            ("Night Bus", "Ned Pike"),
            ("Night Bus (Live)", "Ned Pike"),
            ("Don’t Wake the Goat - 2011 Remaster", "Zoë Vale"),
            ("Harbour Lights", "Ivy Cole"),
            ("Harbour Lights", "The Marmalades"),
            ("Seven Bridges", "The Marmalades"),
            ("Тихая река", "Ольга Ветрова"),
            ("Moonrise", UNKNOWN_ARTIST),
        ]
    )
]


@pytest.fixture
def station(station):
    """Without its lore, which would have to be indexed."""
    shutil.rmtree(station.root / "lore")
    return station


@pytest.mark.parametrize(
    ("query", "found", "is_sure"),
    [
        ("night bus", [0], True),
        ("night bus live", [1], True),
        ("dont wake goat", [2], True),
        ("goat", [2], True),
        ("ZOE", [2], True),
        ("harbor ligths by ivy", [3], True),
        ("Marmalades - Harbour Lights", [4], True),
        ("7 bridges", [5], True),
        ("река", [6], True),
        ("tikhaya", [6], True),
        ("moon rise", [7], True),
        ("ID5", [5], True),
        ("harbour lights", [3, 4], False),
        ("the marmalades", [4, 5], False),
        ("seven rivers", [5], False),
        ("unknown", [], False),
        ("polka", [], False),
        ("?!", [], False),
    ],
)
def test_a_song_is_found_loosely_and_never_guessed(query, found, is_sure):
    assert search_songs(query, SHELF) == ([SHELF[number] for number in found], is_sure)


@pytest.mark.parametrize("genre", GENRES)
def test_each_genre_dedicates_any_song_to_any_name(tmp_path, genre):
    station = create_station(tmp_path / genre, genre=genre)
    writer, other = HouseWriter(station, station.dj()), segment(0, 0, "").brief

    def wordings(song, name):
        return {writer.word_request(beside(other, 1, song, name, False).values, n) for n in range(12)}

    texts = wordings(SHELF[2], "{Sam} [a|b]")
    assert len(texts) > 5 and all("{Sam} [a|b]" in text and "Zoë Vale" in text for text in texts)
    assert all("Don’t Wake the Goat" in text and "Remaster" not in text for text in texts)
    assert all("Moonrise" in text and "unknown" not in text for text in wordings(SHELF[7], ""))
    assert all(map(str.isascii, wordings(Song(id="x", title="静", artist="山", seconds=9), "Sam")))


def test_a_request_through_the_command(skywave, station, write, monkeypatch, capsys):
    command = ("request", "counting chimnys", "--for", "Sam", "--at", "2090-01-04T08:16", "--dj", "mabel")
    said = skywave(*command).stdout
    assert "Nora Pennywhistle - Counting Chimneys, for Sam." in said and "once that hour is generated" in said
    write(start=START, hours=1)
    write(hours=1)
    (entry,) = (entry for entry in read_log(station) if entry.kind == "request")
    assert f"{entry.at:%H:%M}" == "08:30" and "Sam" in entry.text and "Counting Chimneys" in entry.text
    monkeypatch.chdir(station.root)
    request(show_all=True)
    listing = capsys.readouterr().out
    assert listing.startswith("1. Nora") and "08:30 break, but that hour has no sound" in listing
    request(remove=1)
    assert all(entry.kind != "request" for entry in read_log(station))


def test_a_request_that_cannot_air_says_why(station, write):
    with pytest.raises(SongInDoubt) as doubt:
        add_request(station, "pennywhistle")
    assert "tune-counting-chimneys  Nora Pennywhistle - Counting Chimneys" in doubt.value.cause
    for query, name, problem in (
        ("zzz", "", "No title"),
        ("x" * 999, "", "too long"),
        ("mule", "山", "No voice"),
    ):
        with pytest.raises(InputError, match=problem):
            add_request(station, query, name)
    with pytest.raises(InputError, match="no request 7"):
        remove_request(station, 7)
    assert list_requests(station) == []
    write(start="2020-01-04T08:00", hours=1)
    (booking,) = add_request(station, "mule", at="2020-01-04T08:10")
    assert booking.is_missed and "reruns leave requests out" in booking.outlook


def test_a_song_that_one_break_names_three_times_plays_once(station, write):
    write(start="2090-01-04T02:00", hours=2)
    with Journal.of(station) as journal:
        ledger = Ledger(journal, "mabel")
        brief = next(brief for brief, _ in ledger.slots(0, END_OF_TIME) if brief.kind == "music")
        for name in ("Sam", "Ann"):
            add_request(station, brief.song.id, name, station.local_time(brief.at))
        aired = Airing(station, station.dj(), ledger).segments(brief.hour)
    in_break = [(each.brief.kind, each.brief.songs) for each in aired if each.brief.at == brief.at]
    assert in_break == [("request", (None, None)), ("request", (None, brief.song))]


def test_a_request_reaches_the_card_and_its_song_is_not_played_twice_running(station, write, monkeypatch):
    def items():
        programme = load_programme(station)
        return programme, [item for hour in programme.channels[0].hours for item in hour.items]

    with SpeechServer() as server:
        monkeypatch.setenv("SKYWAVE_EDGE_URL", server.edge_url)
        write(start=START, hours=2, voice="edge", scripts_only=False)
        _, before = items()
        breaks = [n for n, item in enumerate(before) if item.slot is not None]
        times = [entry.at for entry in read_log(station)]
        plain = next(n for n in (1, 2, 3) if before[breaks[n]].kind != "music")
        # The song before a break, the one after it, and the last of the hour before.
        wanted = [
            (next(item.song for item in reversed(before[: breaks[plain]]) if item.song), times[plain]),
            (next(item.song for item in reversed(before[: breaks[4]]) if item.song), times[4]),
            (next(item.song for item in before[breaks[6] :] if item.song), times[6]),
        ]
        assert all(add_request(station, song, "Sam", at)[0].is_ready for song, at in wanted[1:])
        programme, after = items()
        assert after[: breaks[4] + 1] == before[: breaks[4] + 1]
        assert [song.song for words, song in pairwise(after) if words.kind == "request"] == [
            song for song, _ in wanted[1:]
        ]
        assert all(one != other for one, other in pairwise(item.song for item in after if item.song))
        hours = card_channels_of(programme)[0].hours.values()
        assert [item.kind for hour in hours for item in hour.items if b"Request" in item.title] == [5, 5]

        for number in (1, 2):
            remove_request(station, number)
        assert items()[1] == before
        add_request(station, wanted[0][0], at=wanted[0][1])
        _, after = items()
    assert after[: breaks[plain] - 2] == before[: breaks[plain] - 2]
    assert [song.song for words, song in pairwise(after) if words.kind == "request"] == [wanted[0][0]]
    assert all(one != other for one, other in pairwise(item.song for item in after if item.song))
