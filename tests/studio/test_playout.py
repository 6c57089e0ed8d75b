"""The stream's sound, and its listeners, without a server."""

import asyncio
import socket
import threading

import numpy as np
import pytest

from skywave._audio.codec import read_clip
from skywave._audio.playback import render_stretch
from skywave._radio.lineup import Lineup, as_music
from skywave._records.programme import Channel, clip_path
from skywave._studio.air.icy import STALLED_BYTES, Connection, safe_title
from skywave._studio.air.playout import Playout
from skywave._studio.air.transmitter import Chunk, Transmitter
from tests.support.radio import FADE_IN, HOUR, MONDAY, RATE, lay_out, make_clip
from tests.support.sound import longest_silence


class Air:
    """Its songs last 20 seconds, and its speech 3."""

    def __init__(self, folder):
        self.folder = folder
        self.song, self.other, self.filler = (make_clip(folder, seed, 630) for seed in (1, 2, 3))
        self.words, self.new_words = (make_clip(folder, seed, 95) for seed in (4, 5))

    def schedule(self, *parts, hours=(MONDAY,)):
        self.layouts = {hour: lay_out(hour, parts, self.song) for hour in hours}
        is_stored = lambda clip: clip_path(self.folder, clip).exists()  # noqa: E731
        self.lineup = Lineup(hours, self.layouts.get, [as_music(self.filler)], MONDAY, is_stored)

    def join(self, moment):
        self.playout = Playout(lambda: self.lineup, self.folder)
        self.playout.join(moment)

    def hear(self, seconds):
        return np.concatenate([self.playout.take(RATE // 2) for _ in range(2 * seconds)])

    def scheduled(self, start, seconds):
        channel = Channel(id="", name="", hours=tuple(self.layouts.values()), music=())
        return render_stretch(self.folder, channel, start, seconds)

    def holds(self, sound, clip):
        return read_clip(self.folder, clip).tobytes() in sound.tobytes()


@pytest.fixture
def air(tmp_path):
    return Air(tmp_path)


def test_it_is_the_schedule_sample_for_sample_across_an_hour(air):
    talk_over = [
        ("music", air.words),
        ("song", air.other, {"first_block": 50, "blocks": 99, "fade_blocks": 30}),
    ]
    air.schedule(*talk_over, hours=(MONDAY, MONDAY + HOUR))
    air.join(MONDAY)
    assert np.array_equal(air.hear(9), air.scheduled(MONDAY, 9))
    air.join(MONDAY + HOUR - 2)
    heard = air.hear(12)
    assert longest_silence(heard) <= 0.05
    assert air.scheduled(MONDAY + HOUR, 9).tobytes() in heard.tobytes()


def test_a_later_change_leaves_the_song_on_air_untouched(air):
    air.schedule(("song", air.other))
    air.join(MONDAY)
    before = air.hear(5)
    air.schedule(("song", air.other, {"blocks": 300, "fade_blocks": 60}), ("message", air.words, {"slot": 1}))
    assert np.array_equal(np.concatenate([before, air.hear(12)]), air.scheduled(MONDAY, 17))


def test_words_that_are_edited_on_air_are_heard_to_their_end(air):
    air.schedule(("news", air.words, {"slot": 1}))
    air.join(MONDAY)
    before = air.hear(1)
    air.schedule(("news", air.new_words, {"slot": 1, "blocks": 60}))
    heard = np.concatenate([before, air.hear(5)])
    assert air.holds(heard, air.words)
    assert air.scheduled(MONDAY + 4, 1).tobytes() in heard.tobytes()


def test_a_message_that_is_voiced_too_late_is_heard_whole_and_the_time_is_made_up(air):
    air.schedule(("song", air.other))
    air.join(MONDAY)
    air.hear(5)
    air.schedule(("song", air.other, {"blocks": 100}), ("message", air.words, {"slot": 1}))
    heard = air.hear(8)
    assert air.holds(heard, air.words)
    assert longest_silence(heard) <= 0.05
    place = heard.tobytes().index(air.scheduled(MONDAY + 11, 1).tobytes()) / 2 / RATE
    assert place == pytest.approx(6, abs=0.07)


def test_music_gives_way_to_an_hour_that_is_voiced_meanwhile(air):
    air.schedule(hours=())
    air.join(MONDAY + 2)
    air.hear(1)
    assert air.playout.play.role == "filler"
    air.schedule(("song", air.other))
    assert longest_silence(air.hear(2)) <= 0.05
    assert (air.playout.play.role, air.playout.play.item.clip) == ("live", air.other)


def test_a_clip_that_goes_in_mid_play_gives_way_to_music(air):
    air.schedule(("song", air.other))
    air.join(MONDAY)
    air.hear(1)
    clip_path(air.folder, air.other).unlink()
    assert longest_silence(air.hear(12)[FADE_IN:]) <= 0.05
    assert air.playout.play.item.clip == air.filler


def test_a_stalled_listener_is_dropped_and_the_other_misses_nothing():
    async def broadcast():
        pairs = [socket.socketpair() for _ in range(2)]
        writers = [(await asyncio.open_connection(sock=ours))[1] for ours, _ in pairs]
        connections = [Connection(writer.transport) for writer in writers]
        for number in range(100):
            for connection in connections:
                connection.send(Chunk(chunk := bytes([number]) * 6000, ""))
            assert pairs[0][1].recv(6000, socket.MSG_WAITALL) == chunk
            assert writers[1].transport.get_write_buffer_size() <= STALLED_BYTES + 6000
        assert [writer.is_closing() for writer in writers] == [False, True]
        writers[0].close()
        for _, theirs in pairs:
            theirs.close()

    asyncio.run(broadcast())


def test_the_encoder_runs_only_while_someone_listens(air):
    air.schedule()
    playouts = []

    def new_playout():
        assert threading.current_thread() is not threading.main_thread()
        playouts.append(Playout(lambda: air.lineup, air.folder))
        return playouts[-1]

    class Ear(asyncio.Queue):
        send = asyncio.Queue.put_nowait

    async def visit():
        transmitter, ears = Transmitter("ada", new_playout, str), [Ear(), Ear()]
        for _ in range(2):
            with transmitter.sending_to(ears[0]), transmitter.sending_to(ears[1]):
                assert await ears[0].get() is await ears[1].get()
            await asyncio.sleep(0.01)
            assert asyncio.all_tasks() == {asyncio.current_task()}
            ears = [Ear(), Ear()]

    asyncio.run(visit())
    assert len(playouts) == 2


@pytest.mark.parametrize(
    ("title", "sent"),
    [
        ("Zoë - Don't Go", "Zoë - Don't Go"),
        ("Rockin';StreamUrl='x", "Rockin',StreamUrl='x"),
        ("Two\r\nlines\0", "Two lines"),
        ("a" + "é" * 3000, "a" + "é" * 119),
    ],
    ids=["apostrophe", "terminator", "controls", "long"],
)
def test_titles_cannot_break_out_of_their_quotes(title, sent):
    assert safe_title(title) == sent
