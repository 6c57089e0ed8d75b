"""Whose voice says each part of a segment."""

from collections.abc import Sequence
from itertools import chain

from skywave._language.turns import turns_in
from skywave._records.brief import Speaker
from skywave._records.script import Line, Segment
from skywave._records.voice import Voice
from skywave._speech.registry import ENGINES
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.seeded import mix, salt_of

_PACES = (0.92, 0.97, 1.02, 1.07)


def lines_of(station: Station, dj: Dj, segment: Segment) -> Sequence[Line]:
    """`dj` is the channel's. Voices are looked up now, so that a change to one reaches what is written."""
    brief, script = segment.brief, segment.script
    if script.lines:
        return script.lines
    if brief.speakers:
        voices = {each.name: _voice_of(station, dj, each) for each in brief.speakers}
        return [
            Line(speaker=name, text=text, voice=voices[name])
            for name, text in turns_in(script.text, brief.names)
        ]
    presenter = station.sitting_in(dj, brief.presenter)
    voice = station.settings.announcer if brief.by_announcer else presenter.voice
    if brief.by_announcer and not voice.fallback:
        voice = voice.model_copy(update={"fallback": presenter.voice.fallback})
    return [Line(speaker=presenter.name, text=script.text, voice=voice)]


def other_voices(station: Station, dj: Dj, engine: str) -> list[Voice]:
    """All that a channel may come to need beside its DJ's."""
    has_callers = station.settings.order.ever_has("caller")
    names = chain(*_callers_voices(station, dj, engine).values()) if has_callers else ()
    return [*_staff(station, dj), *(Voice.model_validate({engine: name}) for name in names)]


def _staff(station: Station, dj: Dj) -> list[Voice]:
    return [station.settings.announcer, *(guest.voice for guest in station.guests(dj))]


def _callers_voices(station: Station, dj: Dj, engine: str) -> dict[str, list[str]]:
    """By pitch: from the engine's cast, those that nobody else on the channel has, while there are any."""
    others = (dj.voice, *_staff(station, dj))
    taken, cast = set(map(ENGINES[engine].voice_name, others)), ENGINES[engine].cast
    return {
        pitch: ([name for name in names if name not in taken] or list(names))[
            : ENGINES[engine].callers_of_a_pitch
        ]
        for pitch, names in (("high", cast[::2]), ("low", cast[1::2]))
    }


def _voice_of(station: Station, dj: Dj, speaker: Speaker) -> Voice:
    if speaker.id:
        return station.sitting_in(dj, speaker).voice
    salt = salt_of(speaker.name)
    pitch = speaker.pitch or ("high", "low")[mix(salt, 0) % 2]
    names = {
        engine: max(_callers_voices(station, dj, engine)[pitch], key=lambda name: mix(salt, salt_of(name)))
        for engine in ENGINES
    }
    pace = _PACES[mix(salt, 1) % len(_PACES)]
    return Voice.model_validate({**names, "pace": pace, "colour": "telephone", "fallback": dj.voice.fallback})
