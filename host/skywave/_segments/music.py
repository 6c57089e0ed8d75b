"""Songs that the DJ introduces, and those named after they have played."""

from collections.abc import Sequence
from typing import Literal

from skywave._language.credits import lead_artist
from skywave._language.sentences import full_stop, one_line, sentences
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.song import Song
from skywave._segments.common import Sources, basics
from skywave._station.censor import Censor
from skywave._support.seeded import deal, salt_of
from skywave._world.fact_writer import FactWriter, tell_line
from skywave._world.hour import Hour

_SONGS_APART = 12
_ARTISTS_APART = 3
_BACK_ANNOUNCE_EVERY = 6
_TALK_SECONDS = 60
_NOTE_WORDS = 45
_SONGS_BETWEEN_NOTES = 100


class MusicBrief(Brief):
    kind: Literal["music"]
    song: Song
    """It is introduced, and plays next."""
    previous_song: Song | None = None
    """It is back-announced, and plays just before."""

    @property
    def songs(self) -> tuple[Song | None, Song | None]:
        return self.previous_song, self.song


def room_for_songs(breaks_per_hour: int) -> float:
    return HOUR_SECONDS / breaks_per_hour - _TALK_SECONDS


def playlist(songs: Sequence[Song], censor: Censor, room: float) -> list[Song]:
    named = sorted((song for song in songs if song.said_title), key=lambda song: song.id)
    sayable = [song for song in named if censor.allows(_label(song))]
    return [song for song in sayable if song.seconds <= room] or sayable


def plan(hour: Hour, sources: Sources) -> MusicBrief | None:
    before, previous = sources.before, None
    if before and hour.count("back-announcements") % _BACK_ANNOUNCE_EVERY == 1:
        # The last break's own song needs room too.
        _, playing = before.songs
        previous = _pick(hour, sources, sources.song_seconds - (playing.seconds if playing else 0))
    if not (song := _pick(hour, sources, float("inf"))):
        return None
    about = _about(hour, sources, song, hour.world.session_memory.turns["songs"] // len(sources.songs))
    is_dedication = hour.count("song talk") % 2 == 0
    chat = None if about or hour.in_danger else tell_line(hour, "dedications" if is_dedication else "scenes")
    form = "notes" if about else "plain" if not chat else "dedication" if is_dedication else "scene"
    return _brief(
        hour, sources, song, previous if previous != song else None, form, chat.text if chat else about
    )


def reintroduce(hour: Hour, sources: Sources, brief: MusicBrief) -> MusicBrief:
    songs = [song for song in sources.songs if hour.allows_in_break(_label(song))]
    if not songs:
        return brief
    song = songs[deal(len(songs), brief.turn * 4 + salt_of(brief.form) % 4, hour.setting.salt)]
    form, talk = brief.form.rpartition(".")[2], " ".join(brief.facts[brief.framed :])
    if form in ("notes", "plain"):
        talk = _about(hour, sources, song, brief.turn)
        form = "notes" if talk else "plain"
    previous = brief.previous_song if brief.previous_song in songs and brief.previous_song != song else None
    fresh = _brief(hour, sources, song, previous, form, talk)
    changed = ("form", "task", "facts", "key_facts", "lore", "song", "previous_song", "values", "framed")
    return brief.model_copy(update={name: getattr(fresh, name) for name in changed})


def _pick(hour: Hour, sources: Sources, room: float) -> Song | None:
    memory = hour.world.session_memory
    lately = memory.songs[: len(sources.songs) // 2]

    def fits(song: Song) -> bool:
        return song.seconds <= room and hour.allows_in_break(_label(song))

    leads = [lead_artist(artist) for artist in memory.artists]
    for artists in (leads, leads[:1], []):

        def is_fresh(song: Song, artists: list[str] = artists) -> bool:
            return song.id not in lately and song.lead_artist not in artists and fits(song)

        if drawn := hour.draw_if("songs", sources.songs, is_fresh):
            song = drawn[0]
            memory.songs = [song.id, *memory.songs][:_SONGS_APART]
            memory.artists = [song.artist, *memory.artists][:_ARTISTS_APART]
            return song
    return None


def _about(hour: Hour, sources: Sources, song: Song, airing: int) -> str:
    """The owner's notes. A small collection comes round too often for them to be read every time."""
    if (airing + salt_of(song.id) // 5) % max(1, _SONGS_BETWEEN_NOTES // len(sources.songs)):
        return ""
    notes = [full_stop(each) for each in sentences(one_line(song.notes)) if hour.allows_in_break(each)]
    while len(notes) > 1 and len(" ".join(notes).split()) > _NOTE_WORDS:
        notes.pop()
    return " ".join(notes)


def _brief(
    hour: Hour, sources: Sources, song: Song, previous: Song | None, form: str, talk: str
) -> MusicBrief:
    title, artist, year = song.said_title, song.said_artist, song.said_year
    values = {"title": title, "artist": artist}
    facts = [FactWriter(hour, **values).say("music.next" if artist else "music.next_title").text]
    now = hour.setting.dj.bare_year
    if year and hour.allows(str(year)) and (now is None or year <= now):
        values["year"] = str(year)
        facts.append(FactWriter(hour, **values).say("music.year").text)
    if previous:
        values["previous"] = previous.said_title
        facts.insert(0, FactWriter(hour, **values).say("music.previous").text)
    if not artist:
        del values["artist"]
    framed = [fact for fact in facts if fact]
    names = [title, artist] if artist else [title]
    brief = MusicBrief(
        **basics(
            hour,
            f"music.{form}",
            "Introduce the next song, and pass on the dedication."
            if form == "dedication"
            else "Introduce the next song.",
            [talk],
            subject=f"music by {artist}" if artist else "music",
            **values,
        ),
        kind="music",
        key_facts=tuple((each.said_title,) for each in (song, previous) if each),
        lore=sources.archive.bearing_on(hour, names),
        song=song,
        previous_song=previous,
        framed=len(framed),
    )
    return brief.model_copy(update={"facts": (*framed, *brief.facts)})


def _label(song: Song) -> str:
    return f"{song.said_title}; {song.said_artist}"
