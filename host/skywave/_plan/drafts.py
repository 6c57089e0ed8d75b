"""Briefs that have no place in the hour yet."""

from collections.abc import Iterable
from typing import Any

from skywave._language.mentions import mentions
from skywave._language.names import name_forms
from skywave._language.sentences import one_line, sentences
from skywave._records.brief import Brief, Kind
from skywave._world.hour import Hour
from skywave._world.setting import phrases
from skywave._world.state import Telling
from skywave._world.teller import Teller

_THIN_WORDS = 32
_BEAT_REST_HOURS = 21 * 24


def draft(
    hour: Hour, kind: Kind, form: str, task: str, texts: Iterable[str], subject: str, **more: Any
) -> Brief:
    """`subject` is how the segment is remembered and trailed."""
    return Brief(
        dj=hour.setting.dj.id,
        hour=hour.start,
        slot=0,
        at=hour.start,
        kind=kind,
        form=form,
        task=task,
        facts=tuple(sentence for text in texts for sentence in sentences(one_line(text))),
        values={"subject": subject, **more.pop("values", {})},
        **more,
    )


def second_beat(hour: Hour, beat: str, telling: Telling, *more: str) -> str:
    """One more line for a thin segment, about somebody else, as often as there is a fresh one."""
    is_thin = len(" ".join((telling.text, *more)).split()) < _THIN_WORDS
    rest = _BEAT_REST_HOURS // len(phrases()[f"beat.{beat}"])
    if not is_thin or not hour.setting.material.uses_stock or not hour.ration(f"beat {beat}", rest):
        return ""
    return Teller.apart_from(hour, telling.names).say(f"beat.{beat}").text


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
