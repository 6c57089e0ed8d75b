"""What one DJ may know, as ChromaDB's metadata filters."""

from dataclasses import dataclass

from skywave._lore.chroma import EVERYWHERE, Where, region_key
from skywave._station.dj import Dj


@dataclass(frozen=True)
class Limits:
    """With no arguments, the owner's view: everything."""

    year: int | None = None
    region: str | None = None
    secrets: bool = True
    forbidden: tuple[str, ...] = ()

    @classmethod
    def of(cls, dj: Dj | None) -> "Limits":
        return cls(dj.year, dj.region, dj.knowledge.secrets, dj.knowledge.forbidden) if dj else cls()

    @property
    def in_time(self) -> list[Where]:
        return [{"year": {"$lte": self.year}}] if self.year else []

    @property
    def open_to_them(self) -> list[Where]:
        return [] if self.secrets else [{"secret": False}]

    @property
    def distant(self) -> list[Where]:
        return [{"region": {"$nin": [EVERYWHERE, region_key(self.region)]}}] if self.region else []
