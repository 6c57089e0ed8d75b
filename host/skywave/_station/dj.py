"""A DJ's file."""

from pydantic import Field

from skywave._station.reading import Section
from skywave._station.settings.voice import VoiceSettings


class KnowledgeLimits(Section):
    forbidden: tuple[str, ...] = ()
    """Subjects that this DJ never hears of and never mentions."""
    secrets: bool = False
    """Whether lore marked secret is open to this DJ."""


class MusicTaste(Section):
    """With neither folders nor genres, a DJ plays everything."""

    folders: tuple[str, ...] = ()
    genres: tuple[str, ...] = ()


class DjFile(Section):
    name: str = Field(min_length=1, max_length=60)
    year: int | None = Field(None, ge=1, le=99_999)
    """With none, the DJ knows lore of any date and names no year."""
    region: str | None = Field(None, min_length=1, max_length=60)
    character: str = Field("", max_length=4000)
    tone: str = Field("warm and plain-spoken", max_length=300)
    catchphrases: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()
    """Remarks in the DJ's own manner, which the house writer drops in now and then."""
    voice: VoiceSettings = VoiceSettings()
    knowledge: KnowledgeLimits = KnowledgeLimits()
    music: MusicTaste = MusicTaste()


class Dj(DjFile):
    id: str
    """The file's name, in lower case."""

    @property
    def label(self) -> str:
        """Such as "Name (2140, Region)"."""
        details = ", ".join(str(detail) for detail in (self.year, self.region) if detail)
        return f"{self.name} ({details})" if details else self.name
