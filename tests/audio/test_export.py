from itertools import pairwise

import av
import numpy as np
import pytest

from skywave._audio.aircheck import aircheck
from skywave._audio.codec import read_clip, store_clip
from skywave._audio.mastering import master, to_pcm
from skywave._audio.playback import render_stretch, stream_items
from skywave._records.programme import Channel, HourLayout, Item
from tests.support.sound import EIGHT_AM, RATE, melody, read_with_ffmpeg


def test_any_stretch_is_a_slice_of_the_whole_with_its_fades_and_gaps(tmp_path):
    clip = store_clip(tmp_path, to_pcm(melody(4)))
    item = Item(kind="song", title="", clip=clip, start_block=0, blocks=100, first_block=10, fade_blocks=40)
    channel = Channel(id="", name="", hours=[HourLayout(hour=EIGHT_AM, items=[item])], music=())
    whole = render_stretch(tmp_path, channel, EIGHT_AM - 1, 6)
    played, stored = whole[RATE : RATE + 101_700], read_clip(tmp_path, clip, 10, 100)
    assert not whole[:RATE].any() and not whole[RATE + 101_700 :].any()
    assert np.array_equal(played[:61_020], stored[:61_020])
    assert np.allclose(played[61_020:], stored[61_020:] * np.linspace(1, 0, 40_680), atol=2)
    assert np.array_equal(render_stretch(tmp_path, channel, EIGHT_AM + 2.25, 0.5), whole[104_000:120_000])


def test_export_writes_an_mp3_and_its_transcript(skywave, station, speech):
    assert "skywave generate" in skywave("export", status=2).stderr
    dj = station.djs[1]  # Not the first, who is often the placeholder that `init` made.
    skywave("generate", "--dj", dj.id, "--hours", 1, "--start", "2027-01-04T08:00", "--voice", "edge")
    assert f"generate --dj {station.dj().id}" in skywave("export", "--dj", station.dj().id, status=2).stderr
    log = skywave.json("log")

    skywave("export", "--minutes", 1.5, "--out", "für Oma/morning.mp3")
    path = station.root / "für Oma" / "morning.mp3"
    samples = read_with_ffmpeg(path)
    assert len(samples) / RATE == pytest.approx(90, abs=0.1)
    assert 0.05 < samples.std() < 0.3
    with av.open(path) as container:
        assert container.metadata["artist"] == dj.name
    transcript = path.with_suffix(".txt").read_text(encoding="utf-8")
    assert f"[0:00:00] {log[0]['text']}" in transcript
    assert "(Jingle: " in transcript and log[-1]["text"] not in transcript

    assert "ends 1 min" in skywave("export", "--start", "2027-01-04T08:59").stderr
    assert (station.root / f"{dj.id}-2027-01-04-0859.mp3").stat().st_size > 500_000
    assert "to 2027-01-04T09:00" in skywave("export", "--start", "2027-02-01T08:00", status=2).stderr
    assert "48 hours" in skywave("export", "--hours", "nan", status=2).stderr


def test_an_aircheck_repeats_a_recording_only_to_part_two_breaks(tmp_path):
    kinds = {"T": "time", "L": "link", "j": "jingle", "a": "song", "b": "song", "c": "song"}
    clips = {name: store_clip(tmp_path, to_pcm(master(melody(4, ord(name))))) for name in kinds}

    def hour(names):
        items = (
            Item(kind=kinds[n], title=n, clip=clips[n], start_block=0, blocks=clips[n].blocks) for n in names
        )
        return HourLayout(hour=EIGHT_AM, items=tuple(items))

    hours = aircheck(map(hour, ["TjabaLba", "TjbacLab", "abc"]))
    assert ["".join(item.title for item in each.items) for each in hours] == ["TjabLb", "TbcLa", ""]
    pieces = list(stream_items(tmp_path, (item for each in hours for item in each.items)))
    assert [round(len(piece) / RATE) for piece in pieces[:6]] == [4, 2, 2, 2, 4, 1]
    assert max(abs(int(one[-1]) - int(other[0])) for one, other in pairwise(pieces)) < 50
