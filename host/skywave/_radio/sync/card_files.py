"""The files on a card during a sync: which are sound, what room is left, and the committed state."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from _skyradio import card
from skywave._radio.sync.tables import Name, Tables, fit
from skywave._radio.sync.volume import Volume
from skywave.errors import SkywaveError


class DamagedClip(SkywaveError):
    """A clip on this computer is not what its name says."""


class CardFiles:
    def __init__(
        self, volume: Volume, state: card.State | None, sources: dict[Name, tuple[Path, int]]
    ) -> None:
        self._volume = volume
        self._sources = sources
        self.state = state
        volume.begin()
        self.sizes = volume.listing()
        self._cluster, self.free = volume.space()
        self.sound: set[Name] = set()
        self.bytes_sent = self.files_sent = self.files_removed = 0

    def trust(self, names: set[Name], tables: dict[Name, bytes]) -> None:
        """What a commit names was checked when it was sent; only its size is looked at again."""
        expected = {name: size for name, (_, size) in self._sources.items()}
        expected |= {name: len(table) for name, table in tables.items()}
        self.sound = {n for n in names if n in self.sizes and self.sizes[n] == expected.get(n, self.sizes[n])}

    def recheck(self, name: Name) -> bool:
        """A damaged file is then sent again from its start."""
        if name in self.sizes and self._volume.is_intact(name):
            return True
        self.sound.discard(name)
        return False

    def to_send(self, name: Name) -> int:
        size, have = self._sources[name][1], self.sizes.get(name, 0)
        return 0 if name in self.sound else size - have if have < size else size

    def room_for(self, names: list[Name]) -> int:
        shards = {name[0] for name in names} - {name[0] for name in self.sizes}
        growth = (self.on_card(self._sources[n][1]) - self.on_card(self.sizes.get(n, 0)) for n in names)
        return sum(max(0, more) for more in growth) + len(shards) * self._cluster

    def on_card(self, size: int) -> int:
        return -(-size // self._cluster) * self._cluster

    def send_clip(self, name: Name, advance: Callable[[float], None]) -> None:
        path = self._sources[name][0]
        data = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(data).digest()[:6] != name[:6]:
            raise DamagedClip(
                f"The clip {path} is missing or damaged.", "Run this again. If it recurs, check the disk."
            )
        self._send(name, data, advance)

    def commit(self, tables: Tables, timezone: str, now: float, tidy: bool) -> None:
        for name, table in tables.files.items():
            if name not in self.sound:
                self._send(name, table, lambda amount: None)
        generation = self.state.generation + 1 if self.state else 0
        head = (card.MAGIC, card.FORMAT, card.CODEC_IMA_32K, tidy, generation, int(now) - card.EPOCH)
        state = card.State(
            *head, tables.index, tables.channels, tables.music, tables.songs, fit(timezone, 64)
        )
        self._volume.commit(card.STATE.pack(state))
        self.state = state

    def remove_all_but(self, kept: set[Name]) -> bool:
        """False if something had to stay because it is playing."""
        for name in sorted(self.sizes.keys() - kept):
            if self._volume.remove(name):
                self.free += self.on_card(self.sizes.pop(name))
                self.sound.discard(name)
                self.files_removed += name[6] == card.CLIP
        return self.sizes.keys() <= kept

    def _send(self, name: Name, data: bytes, advance: Callable[[float], None]) -> None:
        have = self.sizes.get(name, 0)
        if all(other[0] != name[0] for other in self.sizes):
            self.free -= self._cluster
        self.free -= self.on_card(len(data)) - self.on_card(have)
        self.sizes[name] = len(data)
        # What an interrupted sync left may be wrong, and a card may garble a write: hence the fresh starts.
        for start in (have if have <= len(data) else 0, 0, 0):
            if start < len(data):
                self._volume.write(name, data, start, advance)
                self.bytes_sent += len(data) - start
            if self._volume.is_intact(name):
                self.sound.add(name)
                advance(len(data) if start == len(data) else 0)  # It was expected to need sending.
                self.files_sent += start < len(data) and name[6] == card.CLIP
                return
        raise SkywaveError(
            f"The card does not keep what is written to it ({card.path_of(name)}).",
            "It is worn out or counterfeit, or its wires are loose. Try another card.",
        )
