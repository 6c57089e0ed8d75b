"""The parsers that both Pythons share."""

import hashlib
import hmac

import pytest
from hypothesis import given
from hypothesis import strategies as st

from _skyradio import card, wire
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.sync.tables import CardChannel, Hour, fit, read_tables, write_tables
from tests.support.board import run_board
from tests.support.radio import MONDAY

names = st.builds(
    lambda head, kind: head + bytes([kind]), st.binary(min_size=6, max_size=6), st.integers(0, 1)
)
keys = st.sampled_from([b"", b"k" * 32])
frames = st.tuples(st.integers(0, 2**30), st.integers(0, 255), st.binary(max_size=300))
blocks = st.integers(1, 100_000)
titles = st.text(max_size=50).map(lambda title: fit(title, 36))
items = st.builds(
    card.Item, st.just(0), blocks, blocks, blocks, st.just(9), st.integers(0, 13), names, titles
)


def read_all(key, stream):
    reader, found = wire.Reader(wire.LARGE_FRAME, 16 if key else 4), []
    for byte in stream:
        if reader.feed(byte) == wire.WHOLE and (frame := reader.open(key)):
            found.append((frame[0], frame[1], bytes(frame[3])))
    return found


@given(
    keys, st.lists(frames, max_size=4), st.binary(max_size=50).filter(lambda noise: wire.MAGIC not in noise)
)
def test_frames_are_found_amid_noise(key, sent, noise):
    assert read_all(key, b"".join(noise + wire.pack(key, *frame) for frame in sent)) == sent


@given(keys, frames, st.integers(0, 10**6), st.integers(0, 8))
def test_no_flipped_or_dropped_byte_passes(key, frame, place, bit):
    packed = bytearray(wire.pack(key, *frame))
    if bit < 8:
        packed[place % len(packed)] ^= 1 << bit
    else:
        del packed[place % len(packed)]
    assert read_all(key, packed) == []


@given(st.binary(max_size=64), st.binary())
def test_the_hmac_is_the_standard_one(key, message):
    assert wire.hmac(key, message) == hmac.digest(key, message, hashlib.sha256)


@given(names)
def test_names_are_short_paths_that_lead_back(name):
    shard, file = card.path_of(name).split("/")
    assert (len(shard), len(file)) == (2, 12)
    assert card.name_of(int(shard, 16), file.lower()) == name


@given(st.text(max_size=14))
def test_any_file_name_is_ours_or_ignored(text):
    for file in (text, text + ".WAV"):
        name = card.name_of(0, file)
        assert name is None or card.path_of(name) == "00/" + file.upper()


@given(items, st.integers(0, 63), st.integers(1, 255))
def test_a_damaged_record_is_never_believed(item, place, change):
    packed = bytearray(card.ITEM.pack(item))
    assert card.ITEM.unpack(bytes(packed)) == item
    with pytest.raises(ValueError, match="damaged"):
        card.ITEM.unpack(bytes(packed[:place]))
    packed[place] ^= change
    with pytest.raises(ValueError, match="damaged"):
        card.ITEM.unpack(bytes(packed))


@given(st.binary(max_size=600))
def test_junk_is_no_state_and_no_report(junk):
    assert card.valid_states([junk, junk.ljust(512)[:512]]) == []
    assert card.reported_names(junk.ljust(512)[:512]) == []


@given(
    st.dictionaries(st.integers(0, 80), st.lists(items, min_size=1, max_size=3), min_size=1),
    st.integers(0, 3),
)
def test_tables_give_back_what_was_written_in_any_time_zone(hours, quarter):
    strand = CardChannel(bytes(8), fit("Radio", 48), fit("é", 56), fit("É", 56), music={bytes(7): 5})
    for number, found in hours.items():
        strand.place(Hour(MONDAY + number * 3600 + quarter * 900, tuple(found)))
    tables = write_tables([strand])
    state = card.State(*[0] * 6, tables.index, tables.channels, 0, 0, 0)
    assert read_tables(state, tables.files.get) == [strand]


def test_the_parsers_hold_on_the_board_too(flash):
    (result,) = run_board(flash, Hardware(), MONDAY, scenario="parsers", source=str(card.__file__)).told(
        "parsed"
    )
    assert result["frames"] == result["records"] == 300
    assert result["fooled"] == 0
