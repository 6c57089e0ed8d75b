"""What makes local voices quicker: the rewritten graph, and sentences that were spoken before."""

import os
from dataclasses import dataclass

import numpy as np
import onnx
import pytest

from skywave._speech.engines.piper import voice_files
from skywave._speech.local import LocalTake, Speaker
from skywave._speech.rewriting.store import fastest_session, is_better, trial
from skywave._speech.rewriting.voice import rewritten
from skywave._speech.runtime import open_session
from skywave._speech.shelf import Shelf

SAID = []


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SKYWAVE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_rewritten_voice_gives_the_same_samples():
    path, _ = voice_files("en_US-ljspeech-medium")
    model = rewritten(onnx.load(path))
    operators = [node.op_type for node in model.graph.node]
    assert (operators.count("Loop"), operators.count("Gemm"), operators.count("ConvTranspose")) == (3, 16, 0)
    plain, fast = open_session(path), open_session(model.SerializeToString())
    for phonemes in (1, 19, 121):
        expected, samples = trial(plain, phonemes)[0], trial(fast, phonemes)[0]
        assert 10 * np.log10(np.square(expected).sum() / np.square(samples - expected).sum()) > 95


def tiny_voice(operator, given="input"):
    return onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["" : 15]>
        voice (int64[1, N] {given}) => (float[1, N] output) {{
            numbers = Cast <to = 1> ({given})
            output = {operator} (numbers)
        }}
    """)


@pytest.fixture
def odd_voice(tmp_path):
    onnx.save(tiny_voice("Abs", given="mood"), tmp_path / "odd.onnx")
    return tmp_path / "odd.onnx"


def answer(model):
    return fastest_session(model).run(None, {"mood": np.array([[-2]])})[0].item()


def test_a_rewriting_that_changes_the_samples_is_refused():
    right, wrong = (open_session(tiny_voice(operator).SerializeToString()) for operator in ("Abs", "Neg"))
    assert not is_better(wrong, right)


def test_a_voice_that_cannot_be_checked_works_as_it_is_and_a_damaged_copy_is_replaced(odd_voice, cache):
    assert answer(odd_voice) == 2
    (note,) = (cache / "voices").iterdir()
    assert note.read_bytes() == b""
    note.write_bytes(b"half a model")
    assert answer(odd_voice) == 2
    assert note.read_bytes() == b""


def test_a_voice_works_where_nothing_can_be_kept(odd_voice, cache):
    cache.write_text("a file is in the way")
    assert answer(odd_voice) == 2
    assert len(LocalTake(Hiss(1.0), "Hello.", "hiss").render()[0]) > 1000


@dataclass(frozen=True)
class Hiss(Speaker):
    def load(self):
        return 1000

    def say(self, sentence):
        SAID.append(sentence)
        return [np.random.default_rng(len(SAID)).uniform(-1, 1, 200 * len(sentence)).astype(np.float32)]


def test_a_short_sentence_is_spoken_once_for_each_voice_and_pace(cache):
    SAID.clear()
    long = f"It went on{' and on' * 10}."
    first, again = (LocalTake(Hiss(1.0), f"Stay with us. {long}", "hiss").render()[0] for _ in range(2))
    assert ["Stay with us.", long, long] == SAID
    assert again[:3000] == pytest.approx(first[:3000], abs=1e-3)
    (kept,) = (cache / "sentences").iterdir()
    kept.write_bytes(kept.read_bytes()[:-2])
    for pace in (1.0, 1.1):
        LocalTake(Hiss(pace), "Stay with us.", "hiss").render()
    assert SAID.count("Stay with us.") == 3


def test_a_shelf_keeps_to_its_size_by_losing_what_is_longest_unused(tmp_path):
    shelf = Shelf(tmp_path, 350)
    for age, name in enumerate("abc"):
        shelf.keep(name, bytes(100))
        os.utime(tmp_path / name, (age, age))
    shelf.find("a")
    shelf.keep("d", bytes(100))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c", "d"]
