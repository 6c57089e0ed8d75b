"""What one DJ may know."""

import re
from dataclasses import dataclass
from functools import cached_property

from skywave._lore.chroma import EVERYWHERE, Where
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
        return [{"region": {"$nin": [EVERYWHERE, self.region.casefold()]}}] if self.region else []

    def forbids(self, text: str) -> bool:
        return bool(self._forbidden_pattern and self._forbidden_pattern.search(text))

    @cached_property
    def _forbidden_pattern(self) -> re.Pattern[str] | None:
        """Any letter case, spacing or plural, with or without a leading "the"."""
        subjects = (re.findall(r"[^\W_]+", re.sub(r"(?i)^the\s+", "", each)) for each in self.forbidden)
        spellings = [r"[\W_]*".join(words) for words in subjects if words]
        return re.compile(rf"\b(?:{'|'.join(spellings)})(?:e?s)?\b", re.IGNORECASE) if spellings else None
