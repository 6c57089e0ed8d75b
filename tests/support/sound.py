"""Making audio files and segments for tests, and measuring what comes out."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import av
import numpy as np

from skywave._records.script import Script, Segment
from skywave._rendering.renderer import Renderer
from skywave._segments import brief_class
from skywave._station.station import load_station
from tests.support.reporter import Notes

RATE = 32_000
EIGHT_AM = 1_799_049_600  # Monday 4 January 2027, UTC.
CODECS = {
    "mp3": "libmp3lame",
    "flac": "flac",
    "m4a": "aac",
    "ogg": "vorbis",
    "opus": "libopus",
    "wav": "pcm_s16le",
}


def melody(seconds, seed=0, rate=RATE, level=0.3):
    """Notes of differing pitch and strength, with no silence between them."""
    chance, time = np.random.default_rng(seed), np.arange(int(seconds * rate)) / rate
    marks = np.arange(int(seconds * 2) + 2) / 2
    hertz = chance.uniform(250, 700, len(marks))[(time * 2).astype(int)]
    strength = np.interp(time, marks, chance.uniform(0.4, 1, len(marks)))
    return (level * strength * np.sin(2 * np.pi * np.cumsum(hertz) / rate)).astype(np.float32)


def write_audio(path, samples, rate=RATE, layout="mono", cover=False, **tags):
    path.parent.mkdir(parents=True, exist_ok=True)
    suffix = path.suffix[1:].lower()
    with path.open("wb") as file, av.open(file, "w", {"m4a": "mp4"}.get(suffix, suffix)) as container:
        container.metadata.update(tags)
        stream = container.add_stream(CODECS[suffix], rate, {"strict": "experimental"}, layout=layout)
        if cover:
            picture = container.add_stream("png", width=16, height=16, pix_fmt="rgb24")
            picture.disposition = av.stream.Disposition.attached_pic.value
            container.mux(
                picture.encode(av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8), "rgb24"))
            )
        channels = np.tile(samples, (av.AudioLayout(layout).nb_channels, 1))
        frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
        frame.sample_rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def read_with_ffmpeg(path):
    with av.open(path) as container:
        return np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])


def lufs(pcm):
    """By FFmpeg's own meter, which Skywave does not use."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=RATE, format="s16", layout="mono")
    frame = av.AudioFrame.from_ndarray(pcm[None], "s16", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    # Through a file, since the last PyAV for older Macs does not show a frame's metadata.
    with tempfile.NamedTemporaryFile("r") as readings:
        printer = graph.add("ametadata", f"print:key=lavfi.r128.I:direct=1:file={readings.name}")
        graph.link_nodes(
            source, graph.add("ebur128", "metadata=1"), printer, graph.add("abuffersink")
        ).configure()
        graph.push(frame)
        for _ in range(len(pcm) * 10 // RATE):
            graph.pull()
        return float(readings.read().rpartition("=")[2])


def longest_silence(pcm):
    """In seconds, below -50 dB."""
    frames = pcm[: len(pcm) // 320 * 320].reshape(-1, 320)
    heard = np.flatnonzero(frames.max(axis=1) > 32768 * 10 ** (-50 / 20))
    return (np.diff([-1, *heard, len(frames)]).max() - 1) / 100


def segment(slot, minute, text, kind="news", hour=EIGHT_AM, lines=(), **details):
    details |= {"time": {"clock": (8, 0)}, "show": {"show": "debate"}}.get(kind, {})
    brief = brief_class(kind)(
        dj="mabel", hour=hour, slot=slot, at=hour + minute * 60, kind=kind, task="", **details
    )
    return Segment(brief=brief, script=Script(text=text, writer="house", lines=lines))


def import_in_threads(monkeypatch):
    """Starting a worker takes longer than all that it has to do for a few short songs."""
    monkeypatch.setattr("skywave._music.importing.Workers", ThreadPoolExecutor)


def with_sound(station, table):
    """The station with its [sound] settings replaced by these lines."""
    path = station.root / "station.toml"
    path.write_text(f'name = "Test Radio"\ndjs = ["mabel"]\n[sound]\n{table}', encoding="utf-8")
    return load_station(station.root)


@contextmanager
def rendering(station, engine="edge", dj=None):
    """A Renderer whose coroutines are run by its `run`, and whose warnings are in its `warnings`."""
    notes = Notes()
    with asyncio.Runner() as runner:
        renderer = runner.run(Renderer(station, dj or station.dj(), engine, notes).__aenter__())
        renderer.run, renderer.warnings = runner.run, notes.warnings
        try:
            yield renderer
        finally:
            runner.run(renderer.__aexit__(None, None, None))
