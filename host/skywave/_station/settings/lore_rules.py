"""The [lore] table of station.toml."""

import re
from typing import Any

from pydantic import Field, field_validator, model_validator

from skywave._records.lore import GivenRole, LoreKind
from skywave._station.reading import AnyCase, Section
from skywave._station.settings.calendar import Year
from skywave._support.endpoints import is_web_address


class Mapping(Section):
    """What is true of every page that a name matches."""

    year: Year | None = None
    until: Year | None = None
    region: str | None = Field(None, min_length=1, max_length=60)
    kind: AnyCase[LoreKind] | None = None
    role: AnyCase[GivenRole] | None = None
    secret: bool | None = None
    exclude: bool | None = None
    """False keeps pages that Skywave would leave out by itself."""

    @model_validator(mode="before")
    @classmethod
    def _is_a_table(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            raise ValueError('write it as { year = 2140 }, { region = "North" } or { exclude = true }.')
        return value


class LoreRules(Section):
    """Names match in any letter case, and * stands for any text."""

    categories: dict[str, Mapping] = Field(default_factory=dict)
    infobox: dict[str, dict[str, Mapping]] = Field(default_factory=dict)
    """By field, then by value."""
    pages: dict[str, Mapping] = Field(default_factory=dict)
    folders: dict[str, Mapping] = Field(default_factory=dict)
    sections: dict[str, Mapping] = Field(default_factory=dict)
    """By heading, or by a callout's type or title."""
    drop_sections: tuple[str, ...] = ()
    keep_sections: tuple[str, ...] = ()
    drop_phrases: tuple[str, ...] = ()
    """A sentence that holds one of these is left out."""
    server: str | None = None
    """A Chroma server, to hold and search the vectors."""

    @field_validator("server")
    @classmethod
    def _is_a_url(cls, address: str) -> str | None:
        if address and (not is_web_address(address) or re.search(r"[@?#\s]", address)):
            raise ValueError('write it like "http://localhost:8000". A key goes in CHROMA_API_KEY.')
        return address.rstrip("/") or None

    @field_validator("sections")
    @classmethod
    def _suits_a_section(cls, table: dict[str, Mapping]) -> dict[str, Mapping]:
        for name, mapping in table.items():
            if mapping.kind or mapping.role or mapping.until:
                raise ValueError(f'"{name}" can have only secret, exclude, year and region.')
        return table

    @property
    def regions(self) -> set[str]:
        tables = (self.categories, self.pages, self.folders, *self.infobox.values())
        return {mapping.region for table in tables for mapping in table.values() if mapping.region}
