"""The tables of a DJ's file that make them a person."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from skywave._records.kinds import KINDS
from skywave._station.reading import OneOrMore, Section
from skywave._support.suggest import suggest

ANY_KIND = "any"
EXAMPLE_KINDS = (ANY_KIND, *KINDS)
LONGEST_LINE = 1500
MOST_LINES = 200
LONGEST_REMARK_WORDS = 45
OF_ITS_MOMENT = re.compile(
    r"\b(?:morning|afternoon|evening|(?:to|mid|good ?)?night|noon|dawn|dusk|o'clock|rain\w*|snow\w*|sun\w*"
    r"|storm\w*|next (?:one|song|up)|that was|goodbye|signing off)\b",
    re.IGNORECASE,
)

Lines = Annotated[
    OneOrMore[Annotated[str, Field(max_length=LONGEST_LINE)]],
    Field(max_length=MOST_LINES),
    AfterValidator(lambda lines: tuple(filter(None, lines))),
]


class SpeechHabits(Section):
    habits: Lines = ()
    """Described, for a model. The rest are words that are said."""
    openers: Lines = ()
    fillers: Lines = ()
    sign_offs: Lines = ()
    after_danger: Lines = ()
    after_good_news: Lines = ()
    after_loss: Lines = ()


class Reactions(Section):
    """How the DJ takes each, described for a model."""

    danger: str = Field("", max_length=500)
    good_news: str = Field("", max_length=500)
    loss: str = Field("", max_length=500)


def _by_kind(table: Any) -> Any:
    if not isinstance(table, dict):
        raise ValueError('it should be a table, with lines such as: news = ["Word from the ridge."]')
    tidy = {}
    for key, texts in table.items():
        if (kind := key.strip().lower()) not in EXAMPLE_KINDS:
            raise ValueError(f'"{key}" is not a kind of segment. {suggest(kind, EXAMPLE_KINDS)}')
        if kind in tidy:
            raise ValueError(f'"{key}" is given twice. Remove one.')
        tidy[kind] = texts
    return tidy


def suits_the_hour(saying: str, setting: str) -> bool:
    """A saying that names a part of the day is for that part alone."""
    parts = re.findall(r"\b(?:to|mid|good)?(morning|afternoon|evening|night)", saying.lower())
    return not parts or any(part in setting.lower() for part in parts)


def remarks_in(examples: Mapping[str, Sequence[str]]) -> list[str]:
    """Those that report nothing and suit any hour, and so can be said again as they are."""
    texts = (*examples.get(ANY_KIND, ()), *examples.get("monologue", ()))
    return [
        text for text in texts if len(text.split()) <= LONGEST_REMARK_WORDS and not OF_ITS_MOMENT.search(text)
    ]


Examples = Annotated[dict[str, Lines], BeforeValidator(_by_kind)]
