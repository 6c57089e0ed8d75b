"""A song that the owner asked for. Like a message it is never planned, and joins a break as the hour airs."""

from typing import Literal

from skywave._records.brief import Brief
from skywave._records.song import Song
from skywave._segments import message


class RequestBrief(Brief):
    kind: Literal["request"]
    song: Song
    shares_its_song: bool = False
    """The next request is for the same one, which plays once, after both."""

    @property
    def songs(self) -> tuple[Song | None, Song | None]:
        return None, None if self.shares_its_song else self.song


def beside(other: Brief, slot: int, song: Song, recipient: str, shares_its_song: bool) -> RequestBrief:
    subject = label(song, recipient)
    values = {"title": song.said_title, "artist": song.said_artist, "recipient": recipient}
    own = {
        "kind": "request",
        "task": "Dedicate the next song.",
        "values": {"subject": subject} | {name: text for name, text in values.items() if text},
        "song": song,
        "shares_its_song": shares_its_song,
    }
    return RequestBrief.model_validate(dict(message.beside(other, slot, subject)) | own)


def label(song: Song, recipient: str) -> str:
    return f"{song.label}, for {recipient}" if recipient else song.label
