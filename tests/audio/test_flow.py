"""How the owner's songs begin and end on air."""

import numpy as np
import pytest

from skywave._audio.codec import read_clip, store_clip
from skywave._audio.dead_ends import dead_ends
from skywave._audio.mastering import master, to_pcm
from skywave._audio.playback import render_stretch
from skywave._music.editing import edit_song
from skywave._music.importing import add_music
from skywave._records.programme import Channel
from tests.audio.test_renderer import WORDS, lay_out, place_of
from tests.support.sound import EIGHT_AM, RATE, melody, segment, write_audio

BLOCK_SECONDS = 1017 / RATE


def hiss(seconds, db=-27):
    """Too loud for mastering to take for silence, with a record's clicks."""
    noise = np.random.default_rng(1).normal(0, 0.15 * 10 ** (db / 20), seconds * RATE).astype(np.float32)
    noise[RATE // 2 :: RATE] = 0.3
    return noise


def fading(seconds, db=40):
    return melody(seconds, 2) * np.logspace(0, -db / 20, seconds * RATE, dtype=np.float32)


def longest_lull(pcm):
    """In seconds, 20 dB or more below the station's loudness."""
    power = np.square(pcm[: len(pcm) // 3200 * 3200] / 32768).reshape(-1, 3200).mean(axis=1)
    return (np.diff([-1, *np.flatnonzero(power > 10 ** (-3.6)), len(power)]).max() - 1) / 10


@pytest.mark.parametrize(
    ("head", "tail", "left_out"),
    [
        ([], [], (0, 0)),
        ([hiss(3)], [hiss(18)], (3, 17.6)),
        ([], [fading(16)], (0, 6.5)),
        # Soft playing is part of the song.
        ([melody(8, 3) / 8], [melody(16, 4) / 7], (0, 0)),
    ],
    ids=["clean", "hiss", "fade", "soft"],
)
def test_only_what_is_dead_is_left_out(tmp_path, head, tail, left_out):
    clip = store_clip(tmp_path, to_pcm(master(np.concatenate([*head, melody(50), *tail]))))
    assert [blocks * BLOCK_SECONDS for blocks in dead_ends(tmp_path, clip)] == pytest.approx(left_out, abs=1)


def test_songs_flow_and_the_dj_stops_before_the_singing(station, speech, tmp_path):
    for n, tail in enumerate([fading(16), hiss(8)]):
        write_audio(tmp_path / "in" / f"Band - Song {n}.wav", np.concatenate([hiss(2), melody(50, n), tail]))
    song, _ = add_music(station, [tmp_path / "in"]).added
    hour = [segment(0, 0, WORDS, "music", song=song)]

    def overlap():
        layout, _ = lay_out(station, hour)
        return layout, layout.items[place_of(layout, 0) + 1].first_block * BLOCK_SECONDS - 2

    layout, seconds = overlap()
    assert seconds == pytest.approx(1, abs=0.2)
    clips = {item.clip for item in layout.items if item.song}
    assert len(clips) == 2
    assert min(longest_lull(read_clip(station.clip_folder, clip)) for clip in clips) > 2
    channel = Channel(id="", name="", hours=[layout], music=())
    assert longest_lull(render_stretch(station.clip_folder, channel, EIGHT_AM + 100, 400)) <= 0.6

    for intro, expected in [(5.5, 3.5), (0, 0)]:
        edit_song(station, song.id, intro=intro)
        edited, seconds = overlap()
        assert seconds == pytest.approx(expected, abs=0.2)
        assert edited.fingerprint != layout.fingerprint
