"""An exchange in writing: each turn follows its speaker's name and a colon."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple


class Turn(NamedTuple):
    speaker: str
    text: str


def turns_in(text: str, names: Sequence[str], others: Mapping[str, str] | None = None) -> list[Turn]:
    """Words before any name are the first speaker's. `others` are more labels, each with whom it means."""
    meant = {label.casefold(): name for label, name in (*(others or {}).items(), *((n, n) for n in names))}
    labels = "|".join(map(re.escape, sorted({*names, *(others or ())}, key=len, reverse=True)))
    before, after = (
        r"""(?:^[ \t>•-]*|(?<=[.!?…"'”’] ))[*_\[]*""",
        r"[*_\]]*(?: ?\([^()\n]{0,60}\))?[*_]*:[*_]*",
    )
    first, *rest = re.split(f"(?im){before}({labels}){after}", text)
    speakers = [names[0], *(meant.get(label.casefold(), names[0]) for label in rest[::2])]
    turns = zip(speakers, (first, *rest[1::2]), strict=True)
    return [Turn(speaker, words.strip()) for speaker, words in turns if words.strip()]


def written_out(turns: Iterable[Turn]) -> str:
    spoken = groupby((turn for turn in turns if turn.text), lambda turn: turn.speaker)
    return "\n".join(f"{speaker}: {' '.join(turn.text for turn in same)}" for speaker, same in spoken)


def words_of(text: str, names: Sequence[str]) -> str:
    """What is heard of it. With no names it is no exchange, and stays as it is."""
    return " ".join(turn.text for turn in turns_in(text, names)) if names else text
