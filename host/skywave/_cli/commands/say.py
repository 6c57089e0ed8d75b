"""skywave say"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from skywave._speech.engines import ENGINE_CHOICES


def register(app: typer.Typer) -> None:
    # A line may begin with a minus sign.
    app.command(context_settings={"ignore_unknown_options": True})(say)


def say(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The line, as it would be written.")],
    dj: Annotated[str | None, Option(metavar="ID", help="Whose voice. Default: the first DJ's.")] = None,
    voice: Annotated[str | None, Option(metavar=ENGINE_CHOICES, help="Default: the station's.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE.wav", help="Save it instead of playing it.")] = None,
    no_audio: Annotated[bool, Option("--no-audio", help="Only show it.")] = False,
) -> None:
    """Show and play how a line will be spoken."""
    from skywave._broadcast.changes.edits import speakable
    from skywave._cli.console import ConsoleReporter
    from skywave._djs.audition import as_wav, play
    from skywave._radio.simulator.speakers import speakers_available
    from skywave._records.script import Line
    from skywave._rendering.speech import Speech, speak_lines
    from skywave._station.station import load_station
    from skywave._support.files import write_atomically
    from skywave._support.tasks import run_to_end
    from skywave.errors import InputError

    if out and (out.suffix.lower() != ".wav" or out.is_dir()):
        raise InputError(f"{out} is not the name of a WAV file.", "Give one like: --out line.wav")
    if out and no_audio:
        raise InputError("With --no-audio there is nothing to save.", "Leave out either that or --out.")
    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    line = Line(speaker="", text=speakable(text), voice=station.dj(dj).voice)
    speech = Speech(station, voice, reporter)
    if warning := speech.warning(line):
        reporter.warn(warning)
    if not (words := speech.spoken(line)):
        raise InputError("Nothing in that line would be spoken.", "Write it in Latin letters, as it sounds.")
    print(f"Words:    {words}", flush=True)
    for number, sentence in enumerate(run_to_end(speech.engine.phonemes(words, line.voice))):
        print(f"{'' if number else 'Phonemes:':10}{sentence}", flush=True)
    if no_audio:
        return
    samples = speak_lines(station, [line], voice, reporter)
    if not out and speakers_available():
        play(samples)
        return
    path = out or station.data_folder / "auditions" / "say.wav"
    write_atomically(path, as_wav(samples))
    print(f"Wrote {path}." if out else f"No speakers were found, so open {path} to hear it.")
