"""What the kinds of segment draw on, and the parts that their briefs share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from skywave._language.mentions import mentions
from skywave._language.names import first_name, name_forms
from skywave._language.sentences import one_line, sentences
from skywave._language.turns import Turn
from skywave._records.brief import Brief, Speaker
from skywave._records.song import Song
from skywave._world.archive import Archive
from skywave._world.fact_writer import FactWriter
from skywave._world.hour import Hour
from skywave._world.state import Telling

_THIN_WORDS = 32
_BEAT_REST_HOURS = 21 * 24


@dataclass(frozen=True)
class Sources:
    """What a segment may be made from, beside the world."""

    archive: Archive
    songs: Sequence[Song]
    """Those that may be introduced."""
    song_seconds: float
    """The room for music between two breaks."""
    show_at: Callable[[int], str | None]
    """The preset that is due in an hour."""
    before: Brief | None = None
    """The hour's previous break."""
    breaks_left: int = 1
    """In the hour, counting this one."""


def basics(
    hour: Hour, form: str, task: str, texts: Iterable[str], subject: str, **values: str
) -> dict[str, Any]:
    """The fields of any brief, before it has a place. `subject` is how it is remembered and trailed."""
    return {
        "dj": hour.setting.dj.id,
        "hour": hour.start,
        "slot": 0,
        "at": hour.start,
        "form": form,
        "task": task,
        "facts": tuple(sentence for text in texts for sentence in sentences(one_line(text))),
        "values": {"subject": subject, **values},
    }


def exchange(
    fields: dict[str, Any], speakers: tuple[Speaker, Speaker], turns: Iterable[Turn]
) -> dict[str, Any]:
    """The `basics` of a brief, made into those of one in two voices."""
    host, other = (speaker.name for speaker in speakers)
    form = f'Write what both of you say, a turn to a line, each starting "{host}:" or "{other}:".'
    facts = tuple(f"{speaker}: {text}" for speaker, text in turns if text)
    return fields | {"task": f"{fields['task']} {form}", "facts": facts, "speakers": speakers}


def familiar(name: str) -> str:
    return first_name(name) or name


def second_beat(hour: Hour, beat: str, telling: Telling, *more: str) -> str:
    """One more line for a thin segment, about somebody else, as often as there is a fresh one."""
    is_thin = len(" ".join((telling.text, *more)).split()) < _THIN_WORDS
    beats = hour.setting.phrases.get(f"beat.{beat}")
    if not is_thin or not beats or not hour.ration(f"beat {beat}", _BEAT_REST_HOURS // len(beats)):
        return ""
    return FactWriter.apart_from(hour, telling.names).say(f"beat.{beat}").text


def key_facts(telling: Telling) -> tuple[tuple[str, ...], ...]:
    """Its marked word, in the singular or the plural, and somebody or somewhere that it names."""
    if not (word := telling.key):
        return any_name(telling)
    is_plural = word.endswith("s") and not word.endswith("ss") and len(word) > 3
    return ((word, word[:-1] if is_plural else f"{word}s"), *any_name(telling))


def any_name(telling: Telling) -> tuple[tuple[str, ...], ...]:
    names = [
        form
        for name in telling.names
        if mentions(telling.text, name, exactly=True)
        for form in name_forms(name)
    ]
    return (tuple(dict.fromkeys(names)),) if names else ()
