"""Small programmes, and what a radio should make of them."""

import functools
import wave

import numpy as np
import pytest

from skywave._audio.codec import decode, encode, store_clip_file
from skywave._radio.simulator.interpreter import CPYTHON, find_interpreter
from skywave._records.programme import BLOCK_SAMPLES, HOUR_BLOCKS, Channel, HourLayout, Item, Programme

MONDAY = 1_799_020_800  # 2027-01-04T00:00Z
HOUR, DAY = 3600, 86_400
RATE = 32_000
# The radio fades in over its first blocks when it joins a clip midway.
FADE_IN = 4 * BLOCK_SAMPLES

both_interpreters = pytest.mark.parametrize(
    "python", ["cpython", pytest.param("micropython", marks=pytest.mark.needs("micropython"))]
)


def interpreter(name="micropython"):
    found = CPYTHON if name == "cpython" else find_interpreter()
    assert found.name.lower().startswith(name)
    return found


@functools.cache
def _clip_file(seed, blocks):
    """Never quiet, and unlike any other seed's. Long ones repeat after 97 blocks, to be quick to make."""
    rng = np.random.default_rng(seed)
    count = min(blocks, 97) * BLOCK_SAMPLES
    samples = 7000 * np.sin(np.arange(count) * rng.uniform(0.03, 0.3)) + rng.normal(0, 1500, count)
    body = encode(samples.astype(np.int16))
    return body[:512] + (body[512:] * (blocks // 97 + 1))[: blocks * 512]


def make_clip(folder, seed, blocks):
    return store_clip_file(folder, _clip_file(seed, blocks))


def lay_out(hour, parts, filler=None):
    """`parts` are (kind, clip) or (kind, clip, other fields). `filler` is repeated to the end of the hour."""
    items, start = [], 0
    parts = list(parts)
    while parts or (filler and start < HOUR_BLOCKS):
        kind, clip, *more = parts.pop(0) if parts else ("song", filler)
        fields = {"blocks": clip.blocks - (more[0].get("first_block", 0) if more else 0), **(more or [{}])[0]}
        fields["blocks"] = min(fields["blocks"], HOUR_BLOCKS - start)
        items.append(
            Item(kind=kind, title=f"{kind} {clip.digest[:6]}", clip=clip, start_block=start, **fields)
        )
        start += fields["blocks"]
    return HourLayout(hour=hour, items=tuple(items))


def make_programme(
    folder, start=MONDAY, hours=2, *, djs=("ada",), edition=0, station="one", song=1200, speech=40
):
    """Each hour: a time check, a talk-over that runs into a song, a faded song, a message, then songs."""
    songs = [make_clip(folder, seed, song) for seed in (1, 2)]
    channels = []
    for number, dj in enumerate(djs):
        layouts = []
        for hour in range(start, start + hours * HOUR, HOUR):
            said = [make_clip(folder, (hour, number, edition, slot), speech) for slot in range(3)]
            parts = [
                ("time", said[0]),
                ("music", said[1]),
                ("song", songs[0], {"first_block": song // 8, "blocks": min(60, song // 2)}),
                ("song", songs[1], {"blocks": min(60, song), "fade_blocks": min(20, song)}),
                ("message", said[2]),
            ]
            layouts.append(lay_out(hour, parts, songs[0] if song > 200 else None))
        channels.append(Channel(id=dj, name=dj.title(), hours=tuple(layouts), music=tuple(songs)))
    return Programme(
        station_id=station,
        station_name=f"Radio {station.title()}",
        timezone="America/New_York",
        channels=tuple(channels),
        clip_folder=folder,
    )


def scheduled_samples(programme, at, seconds, channel=0):
    """The broadcast from the start of the block that is on air at `at`, fades included."""
    hours = [layout for layout in programme.channels[channel].hours if layout.hour + HOUR > at]
    pieces, wanted = [], round(seconds * RATE)
    for layout in hours:
        for item in layout.items:
            late_ms = round((at - layout.hour) * 1000) - item.start_block * BLOCK_SAMPLES // 32
            skipped = max(0, late_ms * 32 // BLOCK_SAMPLES)
            if skipped >= item.blocks:
                continue
            file = programme.path_of(item.clip).read_bytes()
            samples = decode(file, item.first_block + skipped, item.blocks - skipped).astype(float)
            if item.fade_blocks:
                samples *= np.minimum(1, np.arange(len(samples), 0, -1) / (item.fade_blocks * BLOCK_SAMPLES))
            pieces.append(samples)
            if sum(map(len, pieces)) >= wanted:
                return np.concatenate(pieces)[:wanted]
    return np.concatenate(pieces)


def assert_is_broadcast(heard, programme, at, channel=0):
    """Exact, but for the fade-in and for the rounding of fades."""
    expected = scheduled_samples(programme, at, len(heard) / RATE, channel)
    assert len(expected) == len(heard)
    error = np.abs(heard - expected)[FADE_IN:]
    whole = (expected == np.round(expected))[FADE_IN:]
    assert error.max() <= 16
    assert np.count_nonzero(error[whole]) <= np.count_nonzero(~whole) // 10


def read_wav(path):
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2")
