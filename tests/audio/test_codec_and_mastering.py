import numpy as np
import pytest

from skywave._audio.codec import decode, encode, read_clip, store_clip
from skywave._audio.mastering import TARGET_LUFS, master, to_pcm
from skywave._records.programme import clip_path
from tests.support.sound import RATE, longest_silence, lufs, melody, read_with_ffmpeg
from tests.support.speech_servers import babble


def decibels_clear(signal, copy):
    return 10 * np.log10(np.sum(signal**2.0) / (np.sum((copy[: len(signal)] - 1.0 * signal) ** 2) + 1))


def test_a_clip_is_whole_blocks_that_any_player_opens(tmp_path):
    pcm = to_pcm(melody(2))
    clip = store_clip(tmp_path, pcm)
    path = clip_path(tmp_path, clip)
    assert (clip.blocks, path.stat().st_size) == (63, 64 * 512)
    assert path.read_bytes()[504:508] == b"data"
    assert decibels_clear(pcm, read_with_ffmpeg(path)) > 30
    assert decibels_clear(pcm, read_clip(tmp_path, clip)) > 30


def test_any_block_decodes_by_itself():
    clip_file = encode(to_pcm(melody(1)))
    assert np.array_equal(decode(clip_file, 7, 3), decode(clip_file)[7 * 1017 : 10 * 1017])


def spiky():
    samples = melody(8, level=0.05)
    samples[::9000] = 1
    return samples


@pytest.mark.parametrize(
    ("samples", "rate", "am"),
    [
        (melody(8, level=0.004), RATE, False),
        (np.clip(melody(8, rate=44_100, level=4), -1, 1), 44_100, False),
        (spiky(), RATE, False),
        (melody(8) + 0.4, RATE, False),
        (babble("word " * 25), 24_000, False),
        (babble("word " * 25), 24_000, True),
    ],
    ids=["faint", "clipped", "spiky", "offset", "speech", "am"],
)
def test_everything_comes_out_at_one_loudness_without_clipping_or_clicks(samples, rate, am):
    pcm = to_pcm(master(samples, rate, am))
    played = decode(encode(pcm))
    assert lufs(played) == pytest.approx(TARGET_LUFS, abs=0.5)
    assert np.abs(played.astype(int)).max() < 31_000
    assert pcm[0] == pcm[-1] == 0


def test_silence_is_trimmed_from_the_ends_and_shortened_within():
    hush = np.random.default_rng(0).normal(0, 2e-4, 5 * RATE).astype(np.float32)
    pcm = to_pcm(master(np.concatenate([hush, melody(3), hush, melody(3), hush])))
    assert len(pcm) / RATE == pytest.approx(7.1, abs=0.2)
    assert 0.8 < longest_silence(pcm) < 1.1
    assert len(master(np.zeros(RATE, np.float32))) == 0


def test_the_tone_suits_a_small_speaker_and_am_narrows_it():
    noise = np.random.default_rng(0).normal(0, 0.1, 4 * RATE).astype(np.float32)

    def against_the_middle(samples, low, high):
        power, hertz = np.abs(np.fft.rfft(samples)) ** 2, np.fft.rfftfreq(len(samples), 1 / RATE)
        band, middle = (power[(hertz > a) & (hertz < b)].mean() for a, b in [(low, high), (800, 1200)])
        return 10 * np.log10(band / middle)

    clean, am = master(noise), master(noise, colour="am")
    assert against_the_middle(clean, 20, 50) < -12
    assert abs(against_the_middle(clean, 7000, 9000)) < 2
    assert against_the_middle(am, 7000, 9000) < -18
    assert against_the_middle(am, 100, 150) < -12
