"""What a brief gives its writer, and what the script must say of it under either latitude."""

import re
from collections.abc import Iterator, Sequence

from skywave._language.mentions import mentions
from skywave._language.numbers import terms
from skywave._language.times import stated_times
from skywave._records.brief import Brief
from skywave._records.lore import Passage
from skywave._segments.time import TimeBrief
from skywave._writing.checks.problem import Problem

NOT_THE_TIME = Problem("wrong time", "Do not say what time it is.")
THE_TIME = Problem("wrong time", "State the time as the notes give it, and no other time.")


def all_told(brief: Brief, lore: Sequence[Passage] = ()) -> str:
    """All that the brief gives a writer to go on."""
    songs = [song for song in brief.songs if song]
    return " . ".join(
        [
            *(
                brief.setting,
                brief.past,
                brief.recent,
                brief.catchphrase or "",
                *brief.facts,
                *brief.told_before,
            ),
            *(phrase for group in brief.key_facts for phrase in group),
            *brief.values.values(),
            *(f"{passage.title} . {passage.text} . {passage.region or ''}" for passage in lore or brief.lore),
            *(f"{song.said_title} . {song.said_artist} . {song.year or ''} . {song.notes}" for song in songs),
        ]
    )


def unnamed_songs(text: str, brief: Brief) -> list[Problem]:
    songs = (song for song in brief.songs if song and terms(song.said_title))
    unnamed = [song.said_title for song in songs if not _names_song(text, song.said_title)]
    return [Problem("wrong song", f"Name the song: {' and '.join(unnamed)}.")] if unnamed else []


def _names_song(text: str, title: str) -> bool:
    return mentions(text, title) or mentions(text, re.split(r" [(\[-]", title)[0])


def missing_facts(text: str, brief: Brief) -> Iterator[Problem]:
    def is_told(phrase: str) -> bool:
        # The time itself may be put in many ways, and has its own check.
        return mentions(text, phrase) or bool(
            isinstance(brief, TimeBrief) and stated_times(f"it is {phrase}")
        )

    if missing := [group[0] for group in brief.key_facts if group and not any(map(is_told, group))]:
        yield Problem("missing key fact", f"Be sure to say: {', '.join(missing)}.")


def names_the_hour(text: str, brief: TimeBrief) -> bool:
    """Noon and midnight may be told by their names alone."""
    names = {(0, 0): ("midnight",), (12, 0): ("noon", "midday")}.get(brief.clock, ())
    return any(mentions(text, name) for name in names)
