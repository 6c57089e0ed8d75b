"""A month of radio, and the measurements made on it."""

import hashlib
import random

from _skyradio.card import EPOCH
from skywave._radio.simulator.hardware import Hardware
from skywave._records.programme import HOUR_BLOCKS, Channel, Clip, Programme, clip_path
from tests.support.board import EVERYTHING, run_board
from tests.support.radio import DAY, HOUR, MONDAY, lay_out, make_clip


def tiny_clip(folder, label):
    """One block, of no use but to have a name."""
    data = bytes(516) + label.encode().ljust(508)
    clip = Clip(digest=hashlib.sha256(data).hexdigest(), blocks=1)
    clip_path(folder, clip).parent.mkdir(parents=True, exist_ok=True)
    clip_path(folder, clip).write_bytes(data)
    return clip


def make_month(folder, days=30, djs=("ada",), start=MONDAY, distinct_speech=True):
    """Four segments an hour among songs of up to nine minutes. Distinct segments are one block long."""
    rng = random.Random(4)
    songs = [make_clip(folder, seed, blocks) for seed, blocks in enumerate((4300, 5100, 5900, 17_000))]
    talks = [make_clip(folder, 10 + seed, 300 + 200 * seed) for seed in range(4)]
    spare = [tiny_clip(folder, f"song {number}") for number in range(10 * days * distinct_speech)]
    channels = []
    for dj in djs:
        hours = []
        for hour in range(start, start + days * DAY, HOUR):
            parts = []
            for slot, kind in enumerate(("time", "news", "story", "weather")):
                parts.append(
                    (kind, tiny_clip(folder, f"{dj} {hour} {slot}") if distinct_speech else talks[slot])
                )
                while sum(clip.blocks for _, clip in parts) < HOUR_BLOCKS * (slot + 1) // 5:
                    parts.append(("song", rng.choices(songs, (8, 8, 8, 1))[0]))
            hours.append(lay_out(hour, parts, songs[0]))
        channels.append(Channel(id=dj, name=dj, hours=tuple(hours), music=(*songs, *spare)))
    labels = {"station_id": "month", "station_name": "Month", "timezone": "UTC"}
    return Programme(**labels, channels=tuple(channels), clip_folder=folder)


def seek_costs(flash, image, programme, count):
    """Sector reads to find and begin what is on air, at that many seeded moments."""
    rng, costs = random.Random(1), []
    span = len(programme.channels[0].hours) * HOUR
    for _ in range(0, count, 25):  # The board's heap holds only so many at once.
        moments = [
            (MONDAY - EPOCH + rng.randrange(span), rng.choice(programme.channels).id) for _ in range(25)
        ]
        run = run_board(flash, Hardware(image=image), MONDAY, scenario="seek", moments=moments)
        costs += run.told("seek")[0]["reads"]
    return costs


def soak(flash, image, programme, i2s_ppm, wrap_after_days, chip="esp32"):
    """Plays it all. Returns each item's error in seconds, the heap in use every six hours, and the counts."""
    hours = programme.channels[0].hours
    ticks_ms = 2**30 - round(wrap_after_days * DAY * 1000)
    hardware = Hardware(chip, image=image, i2s_ppm=i2s_ppm, clock_ppm=10, ticks_ms=ticks_ms, knob=60_000)
    seconds = len(hours) * HOUR - 30
    run = run_board(
        flash, hardware, hours[0].hour, seconds, settings=EVERYTHING, scenario="soak", capture=False
    )
    due = [(hour.hour + item.start_block * 1017 / 32_000, item) for hour in hours for item in hour.items][1:]
    heard = run.told("item")
    assert len(due) - 2 <= len(heard) <= len(due) + 1
    errors = []
    for (moment, item), event in zip(due, heard, strict=False):
        assert (event["role"], event["title"], event["first_block"]) == ("live", item.title, item.first_block)
        errors.append(event["at"] / 1000 + EPOCH - moment)
    return errors, [event["used"] for event in run.told("heap")], run.stop["counts"]
