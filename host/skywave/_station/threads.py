"""A slow story in a DJ's own life, as their file or a pack gives it."""

from typing import Annotated

from pydantic import AfterValidator, Field

from skywave._language.grammar import parsed
from skywave._station.reading import Section

MOST_STEPS = 12

_Text = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(parsed)]


class Thread(Section):
    title: Annotated[_Text, Field(max_length=120)]
    steps: tuple[_Text, ...] = Field(min_length=2, max_length=MOST_STEPS)
    """In the first person. They air days apart, so each says what it is about."""
