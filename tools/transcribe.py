"""Transcribe a recording with openai/whisper-base, and give its word error rate against the scripts.

    python -m venv whisper && whisper/bin/pip install torch transformers av jiwer num2words
    whisper/bin/python tools/transcribe.py demo/demo.wav --scripts demo/demo.txt

That is the transcript which `demo` and `export` leave beside a recording. For one made by `listen`:

    skywave log --json --links --dj ID > scripts.jsonl
    whisper/bin/python tools/transcribe.py heard.wav --scripts scripts.jsonl --start 2027-01-04T08:00Z

It runs in an environment of its own, because PyTorch is large and Skywave does not need it.
"""

import argparse
import json
import re
from datetime import datetime
from pathlib import Path

import av
import jiwer
import numpy as np
from num2words import num2words

MODEL = "openai/whisper-base"
RATE = 16_000
PIECE_SECONDS = 28
# In a transcript: the place in the recording, and in an aircheck's the time on air too.
CUE = re.compile(r"(?m)^\[[\w, ]+:\d\d:\d\d\] (?:\d\d:\d\d )?")
NOT_SPOKEN = re.compile(r"\(\w+: .*\)")


def read_samples(path: Path) -> np.ndarray:
    resampler = av.AudioResampler("flt", "mono", RATE, frame_size=RATE)
    with av.open(path) as container:
        frames = [mono for frame in container.decode(audio=0) for mono in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in [*frames, *resampler.resample(None)]])


def steadiness(samples: np.ndarray) -> float:
    """How alike the spectrum is from moment to moment: about 0.6 in speech, and over 0.9 in the tunes."""
    frames = np.lib.stride_tricks.sliding_window_view(samples, 1024)[::512] * np.hanning(1024)
    spectra = np.abs(np.fft.rfft(frames))[:, 12:200] + 1e-9
    spectra /= np.linalg.norm(spectra, axis=1, keepdims=True)
    return float(np.median((spectra[2:] * spectra[:-2]).sum(axis=1)))


def spoken_stretches(samples: np.ndarray) -> list[tuple[int, int]]:
    """Whisper invents words over music, so it gets only the speech. Busy records can pass for speech."""
    runs: list[list[int]] = []
    for second in range(len(samples) // RATE - 1):
        if steadiness(samples[second * RATE : (second + 2) * RATE]) < 0.83:
            if not runs or second - runs[-1][-1] > 5:
                runs.append([])
            runs[-1].append(second)
    return [(max(0, run[0] - 1) * RATE, (run[-1] + 4) * RATE) for run in runs if len(run) > 1]


def pieces_of(samples: np.ndarray) -> list[np.ndarray]:
    """Whisper hears 30 seconds at a time, so longer speech is cut at its quietest moments."""
    pieces = []
    while len(samples) > PIECE_SECONDS * RATE:
        levels = np.square(samples[18 * RATE : PIECE_SECONDS * RATE]).reshape(100, -1).mean(axis=1)
        cut = 18 * RATE + int((levels.argmin() + 0.5) * RATE / 10)
        pieces.append(samples[:cut])
        samples = samples[cut:]
    return [*pieces, samples]


class Listener:
    def __init__(self) -> None:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._processor = transformers.WhisperProcessor.from_pretrained(MODEL)
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(MODEL)

    def hear(self, samples: np.ndarray) -> str:
        heard = []
        for piece in pieces_of(samples):
            features = self._processor(piece, sampling_rate=RATE, return_tensors="pt").input_features
            tokens = self._model.generate(features, language="en", task="transcribe", max_new_tokens=160)
            heard.append(self._processor.batch_decode(tokens, skip_special_tokens=True)[0].strip())
        return " ".join(heard)

    def words(self, text: str) -> str:
        """Whisper's normal form, with numbers spelled out, so that "2140" equals "twenty-one forty"."""
        text = re.sub(r"\b[12]\d{3}\b", lambda year: num2words(int(year[0]), to="year"), text)
        text = self._processor.tokenizer.normalize(re.sub(r"(?<=\d):00\b", "", text))
        text = re.sub(r"\d+", lambda number: f" {num2words(int(number[0][:15]))} ", text)
        return " ".join(re.findall(r"[a-z]+", text))


def read_scripts(path: Path, start: str | None, seconds: float) -> list[str]:
    text = path.read_text(encoding="utf-8")
    if cues := CUE.split(text)[1:]:
        return [cue for cue in cues if not NOT_SPOKEN.fullmatch(cue.strip())]
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines[0].startswith("{"):
        return lines
    entries = [json.loads(line) for line in lines]
    if start:
        first = datetime.fromisoformat(start).timestamp()
        entries = [
            e for e in entries if 0 <= datetime.fromisoformat(e["at"]).timestamp() - first + 1 < seconds
        ]
    return [entry["text"] for entry in entries]


def without_speakers(script: str) -> str:
    """Where there are several voices, each line opens with a name that is not spoken."""
    return re.sub(r"(?m)^[^:\n]+: ", "", script) if "\n" in script.strip() else script


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("recording", type=Path)
    parser.add_argument(
        "--scripts", type=Path, help="a transcript, the output of `skywave log --json`, or a script to a line"
    )
    parser.add_argument("--start", help="when the recording starts (ISO); other times' scripts are left out")
    parser.add_argument("--all", action="store_true", help="hear all of it, without looking for the speech")
    arguments = parser.parse_args()

    samples, listener, heard = read_samples(arguments.recording), Listener(), []
    for start, end in [(0, len(samples))] if arguments.all else spoken_stretches(samples):
        heard.append(listener.hear(samples[start:end]))
        print(f"[{start // RATE // 60}:{start // RATE % 60:02}] {heard[-1]}", flush=True)
    if arguments.scripts:
        scripts = read_scripts(arguments.scripts, arguments.start, len(samples) / RATE)
        if not scripts:
            parser.error("no script airs during the recording; check --start and that the WAV is complete")
        written = listener.words(" ".join(map(without_speakers, scripts)))
        errors = jiwer.process_words(written, listener.words(" ".join(heard)))
        print(
            f"Word error rate {errors.wer:.1%} on {len(written.split())} words in {len(scripts)} scripts: "
            f"{errors.substitutions} wrong, {errors.deletions} missing, {errors.insertions} extra"
        )


if __name__ == "__main__":
    main()
