"""One channel's links for the length of a run: who says them, in what words, and when they go stale."""

from collections.abc import Callable, Sequence
from functools import cached_property

from skywave._audio.cache import key_of
from skywave._audio.mixing import Opening
from skywave._packs.material import load_material
from skywave._packs.wordings import Wordings, names_in
from skywave._records.programme import Clip, HourLayout
from skywave._records.script import Line
from skywave._rendering.clip_maker import ClipMaker
from skywave._rendering.link_words import LinkWords
from skywave._rendering.links import HourLinks, Occasion, longest_away
from skywave._rendering.playlist import Playlist
from skywave._rendering.speech import Speech
from skywave._station.dj import Dj
from skywave._station.station import Station


class Linker:
    """`informed` gives the DJ with the lore's other names for what is forbidden."""

    def __init__(
        self,
        station: Station,
        dj: Dj,
        playlist: Playlist,
        speech: Speech,
        clips: ClipMaker,
        informed: Callable[[], Dj],
    ) -> None:
        self._station = station
        self._dj = dj
        self._playlist = playlist
        self._speech = speech
        self._clips = clips
        self._informed = informed
        self._words: dict[str, LinkWords] = {}

    def key(self, hour: int) -> str:
        """Changes when the hour's links must be made again. Empty if it has none."""
        presenter, away = self._station.presenter(self._dj, hour), longest_away(self._station, hour)
        if presenter is None or away is None:
            return ""
        voice = self._speech.key([Line(speaker="", text="", voice=presenter.voice)])
        return key_of(self._common_key, away, voice, presenter.name, presenter.station)

    def for_hour(self, hour: int, earlier: Sequence[HourLayout], is_grave: bool) -> HourLinks | None:
        occasion = Occasion.of(self._station, hour, is_grave)
        presenter = self._station.presenter(self._informed_dj, hour) if occasion else None
        if occasion is None or presenter is None:
            return None
        if presenter.id not in self._words:
            self._words[presenter.id] = LinkWords(self._frames, presenter, len(self._playlist))

        async def speak(text: str, opening: Opening | None) -> Clip:
            return await self._clips.speech(
                [Line(speaker=presenter.name, text=text, voice=presenter.voice)], opening
            )

        return HourLinks(occasion, self._words[presenter.id], self._playlist, speak, earlier)

    @cached_property
    def _informed_dj(self) -> Dj:
        return self._informed()

    @cached_property
    def _frames(self) -> Wordings:
        """The links' own, and any others that they call on."""
        frames = load_material(self._station, self._dj).world.frames
        found, wanted = {}, [name for name in frames if name.startswith("link.")]
        while wanted:
            name = wanted.pop()
            if name in frames and name not in found:
                found[name] = frames[name]
                wanted += [each for text in frames[name] for each in names_in(text)]
        return dict(sorted(found.items()))

    @cached_property
    def _common_key(self) -> str:
        limits = self._dj.knowledge.forbidden, self._dj.knowledge.sayable, self._dj.year
        return key_of(self._frames, self._playlist.names, self._station.settings.sound.pronunciations, limits)
