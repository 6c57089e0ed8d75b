"""Runs on the stand-in board: seeded frames and records, whole and damaged."""

import random
import sys

from board import world

sys.path.append(world.setup["source"].rsplit("/", 1)[0])
card, wire = __import__("card"), __import__("wire")
random.seed(1)
counts = {"frames": 0, "records": 0, "fooled": 0}


def noise(size):
    return bytes([random.getrandbits(8) for _ in range(size)])


def damaged(data):
    at = random.randrange(len(data))
    return data[:at] + random.choice([b"", bytes([data[at] ^ random.randint(1, 255)])]) + data[at + 1 :]


def payloads(key, stream):
    reader = wire.Reader(wire.SMALL_FRAME, 16 if key else 4)
    frames = [reader.open(key) for byte in stream if reader.feed(byte) == wire.WHOLE]
    return [bytes(frame[3]) for frame in frames if frame]


for _ in range(300):
    key, payload = random.choice([b"", noise(32)]), noise(random.randrange(200))
    frame = wire.pack(key, random.getrandbits(29), random.getrandbits(8), payload)
    counts["frames"] += payloads(key, b"boot\xa5" + frame) == [payload]
    counts["fooled"] += len(payloads(key, damaged(frame)))

    name = noise(6) + b"\0"
    item = card.Item(-random.randrange(60), random.getrandbits(17), 1, 2, 3, 4, name, noise(36))
    named = card.name_of(name[0], card.path_of(name)[3:]) == name
    counts["records"] += named and card.ITEM.unpack(card.ITEM.pack(item)) == item
    try:
        card.ITEM.unpack(damaged(card.ITEM.pack(item)))
        counts["fooled"] += 1
    except ValueError:
        pass
world.tell("parsed", **counts)
