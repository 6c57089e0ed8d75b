"""What the tables of plots/ and world/ have in common."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from skywave._language.grammar import parsed
from skywave._language.names import is_same_region
from skywave._station.dj import Dj
from skywave._station.reading import OneLine, OneOrMore, Section
from skywave._station.settings.calendar import Year
from skywave._support.suggest import suggest

MATERIAL_FORMAT = 1
DAYPARTS = ("night", "dawn", "morning", "afternoon", "evening")
SEASONS = ("spring", "summer", "autumn", "winter")
TAG_FAMILIES = (DAYPARTS, SEASONS, ("wet", "dry"), ("hot", "cold"), ("weekday", "weekend"))


def _known_tag(word: str) -> str:
    tags = [tag for family in TAG_FAMILIES for tag in family]
    tag = "autumn" if word.lower() == "fall" else word.lower()
    if tag not in tags:
        raise ValueError(f'"{word}" is not a time or a kind of weather. {suggest(word, tags)}')
    return tag


Name = Annotated[OneLine, Field(min_length=1, max_length=80)]
Text = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(parsed)]
Texts = OneOrMore[Text]
SomeTexts = Annotated[Texts, Field(min_length=1)]
Tags = OneOrMore[Annotated[str, AfterValidator(_known_tag)]]
Fortune = Literal["thriving", "troubled", "closed", "celebrated", "embarrassed", "away"]


class Entry(Section):
    """Something that may hold only at some times, in one region or in some years."""

    when: Tags = ()
    region: Name | None = None
    since: Year | None = None
    until: Year | None = None
    sources: OneOrMore[str] = ()
    """The pages of lore that it was drafted from."""

    def known_to(self, dj: Dj) -> bool:
        if self.region and dj.region and not is_same_region(self.region, dj.region):
            return False
        if dj.year is None:
            return True
        return (self.since is None or self.since <= dj.year) and (self.until is None or dj.year <= self.until)


def suits(when: tuple[str, ...], tags: frozenset[str]) -> bool:
    """Tags of one family are alternatives, and every family that is named must match."""
    if not when:
        return True
    named = ([tag for tag in when if tag in family] for family in TAG_FAMILIES)
    return all(tags.intersection(wanted) for wanted in named if wanted)


class VersionedFile(Section):
    format: int = MATERIAL_FORMAT

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, table: Any) -> Any:
        version = table.get("format") if isinstance(table, dict) else None
        if isinstance(version, int) and version > MATERIAL_FORMAT:
            raise ValueError(
                f"it is in format {version}, and this Skywave reads up to {MATERIAL_FORMAT}. Upgrade Skywave."
            )
        return table
