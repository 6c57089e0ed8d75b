"""From one DJ's accepted scripts to finished hours of audio."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Self

from skywave._audio.cache import key_of
from skywave._audio.decoding import UnreadableAudioError
from skywave._music.rotation import Playable, Rotation
from skywave._music.tunes.catalogue import JINGLE
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.programme import HOUR_BLOCKS, HourLayout, Item, blocks_in
from skywave._records.script import Line, Segment
from skywave._rendering.backtiming import Break, Piece, fill_hour, song_item
from skywave._rendering.clip_maker import ClipMaker
from skywave._rendering.linker import Linker
from skywave._rendering.playlist import Playlist
from skywave._rendering.recordings import Airing, Recordings, rest_of_dramas, with_dramas_cut
from skywave._rendering.speech import OnPaid, Speech
from skywave._rendering.voices import lines_of
from skywave._segments.show import ShowBrief
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.bill import Bill
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import gather_or_cancel


class Renderer:
    """Use it with `async with`. It keeps to the music and the settings that it found when it was made."""

    def __init__(
        self,
        station: Station,
        dj: Dj,
        engine: str,
        reporter: Reporter = SILENT,
        bill: Bill | None = None,
        on_paid: OnPaid | None = None,
        informed: Callable[[], Dj] | None = None,
    ) -> None:
        self._station = station
        self._dj = dj
        self._reporter = reporter
        self._speech = Speech(station, engine, reporter, bill, on_paid)
        self._clips = ClipMaker(station, self._speech)
        self._playlist = Playlist(station, dj, self._clips, reporter)
        self._linker = Linker(
            station, dj, self._playlist, self._speech, self._clips, informed or (lambda: dj)
        )
        self._recordings = Recordings(station, dj)
        self._unreadable: set[Path | None] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._clips.close()

    @property
    def speech_rendered(self) -> int:
        """How many speech clips were made, and not found in the cache."""
        return self._clips.speech_rendered

    async def voice(self, segment: Segment) -> None:
        """Render the segment's speech into the cache."""
        await self._pieces_of(segment)

    def fingerprint(self, hour: int, segments: Sequence[Segment]) -> str:
        """Changes when the hour must be laid out again."""
        scripts = [
            (
                self._speech.key(self._lines(segment)),
                segment.brief.model_dump(include={"at", "slot", "kind"}) | {"show": _show_of(segment.brief)},
                [song and song.id for song in reversed(segment.brief.songs)],
            )
            for segment in segments
        ]
        sound = self._station.settings.sound
        airings = [airing.key for airing in self._recordings.in_hour(hour)]
        # A station with no links and no song's introduction keeps the fingerprints that it always had.
        extras = filter(None, (self._linker.key(hour), self._playlist.intros))
        rest = key_of(hour, scripts, airings, sound.talk_over_seconds, sound.dramas, *extras)
        return f"{self._playlist.key(hour)}-{rest}"

    async def lay_out(
        self,
        hour: int,
        segments: Sequence[Segment],
        earlier: Sequence[HourLayout] = (),
        previous: HourLayout | None = None,
    ) -> HourLayout:
        """Fill the hour. `earlier` are the hours before it, and `previous` the layout that it replaces."""
        songs = await self._playlist.playable(hour)
        breaks = await self._spoken_breaks(hour, segments)
        for before in earlier:
            if before.hour == hour - HOUR_SECONDS and self._station.settings.sound.dramas:
                rests = (item for item in rest_of_dramas(before) if self._playlist.has(item.clip))
                breaks += [Break(0, (Piece(item),)) for item in rests]
        for airing in self._recordings.in_hour(hour):
            breaks += await self._recording_break(airing)
        breaks = with_dramas_cut(sorted(breaks, key=lambda each: each.at))

        def rotation() -> Rotation:
            return Rotation(songs, f"{self._dj.id} {hour}", hour, earlier, self._kept(previous, segments))

        is_grave = any(segment.brief.kind == "alert" for segment in segments)
        links = self._linker.for_hour(hour, earlier, is_grave)
        items = await links.fill(breaks, songs, rotation) if links else fill_hour(breaks, rotation())
        self._playlist.place(items)
        self._warn_of_cuts(hour, segments, items)
        return HourLayout(hour=hour, items=tuple(items), fingerprint=self.fingerprint(hour, segments))

    def _lines(self, segment: Segment) -> Sequence[Line]:
        return lines_of(self._station, self._dj, segment)

    async def _pieces_of(self, segment: Segment) -> list[Piece]:
        """The speech, with the songs that it names on either side."""
        brief = segment.brief
        before, after = [await self._playlist.named(song) for song in brief.songs]
        opening = self._playlist.opening(after) if after else None
        clip = await self._clips.speech(self._lines(segment), opening)
        title = _show_of(brief) or brief.kind.capitalize()
        speech = Item(
            kind=brief.kind, title=title, clip=clip, start_block=0, blocks=clip.blocks, slot=brief.slot
        )
        pieces = [Piece(speech, has_dj=not brief.by_announcer)]
        if before:
            pieces.insert(0, Piece(song_item(before), before))
        if after:
            pieces.append(Piece(song_item(after, opening.blocks_under(clip.blocks) if opening else 0), after))
        return pieces

    async def _spoken_breaks(self, hour: int, segments: Sequence[Segment]) -> list[Break]:
        ordered = sorted(segments, key=lambda segment: (segment.brief.at, segment.brief.kind != "time"))
        voiced = zip(ordered, await gather_or_cancel(map(self._pieces_of, ordered)), strict=True)
        breaks = []
        for at, members in groupby(voiced, key=lambda pair: pair[0].brief.at):
            pieces: list[Piece] = []
            after_one_song = False
            for segment, more in members:
                after_one_song |= segment.brief.after_one_song
                just_played: Playable | None = pieces[-1].song if pieces else None
                pieces += more[1:] if just_played and more[0].song == just_played else more
            block = min(max(0, blocks_in(at - hour) + (at > hour)), HOUR_BLOCKS - 1)
            breaks.append(
                Break(
                    block, tuple(pieces), exact=pieces[0].item.kind == "time", after_one_song=after_one_song
                )
            )
        return breaks

    async def _recording_break(self, airing: Airing) -> list[Break]:
        if airing.path in self._unreadable:
            return []
        try:
            clip = await (self._clips.recording(airing.path) if airing.path else self._clips.tune(JINGLE))
        except UnreadableAudioError as error:
            self._unreadable.add(airing.path)
            self._reporter.warn(f"{airing.path} {error}, so music plays in its place. Replace or remove it.")
            return []
        title = airing.path.stem if airing.path else self._station.settings.name
        item = Item(
            kind="drama" if airing.is_drama else "jingle",
            title=title,
            clip=clip,
            start_block=0,
            blocks=clip.blocks,
        )
        return [Break(airing.at, (Piece(item),))]

    def _kept(self, previous: HourLayout | None, segments: Sequence[Segment]) -> list[str]:
        """After a change to the collection nothing is kept, or new songs would never get on the air."""
        if not previous or not previous.fingerprint.startswith(self._playlist.key(previous.hour)):
            return []
        places = {item.slot: place for place, item in enumerate(previous.items)}
        plays = {place: item.song for place, item in enumerate(previous.items) if item.song}
        for brief in (segment.brief for segment in segments):
            for side, song in zip((-1, 1), brief.songs, strict=True):
                same = [place for place, played in plays.items() if song and played == song.id]
                if brief.slot in places:
                    same = [place for place in same if place == places[brief.slot] + side]
                elif brief.kind == "request":
                    continue  # What comes before it may be on air, and must stay where it is.
                # A dropped introduction left its song behind, and brings it along when it is restored.
                due = blocks_in(brief.at - brief.hour)
                if by_distance := [(abs(previous.items[place].start_block - due), place) for place in same]:
                    del plays[min(by_distance)[1]]
        return list(plays.values())

    def _warn_of_cuts(self, hour: int, segments: Sequence[Segment], items: list[Item]) -> None:
        whole = {item.slot for item in items if not item.fade_blocks}
        if cut := [segment.brief.kind for segment in segments if segment.brief.slot not in whole]:
            self._reporter.warn(
                f"The hour from {self._station.local_time(hour):%Y-%m-%d %H:%M} has more speech than fits. "
                f"Cut short or left out: {', '.join(cut)}."
            )


def _show_of(brief: Brief) -> str | None:
    return brief.show if isinstance(brief, ShowBrief) else None
