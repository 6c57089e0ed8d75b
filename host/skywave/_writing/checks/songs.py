"""Songs that a free script names, and that are not the ones playing."""

import re
from collections.abc import Iterator, Sequence

from skywave._language.mentions import mentions
from skywave._language.names import bare
from skywave._language.sentences import sentences
from skywave._language.words import any_of, fold, is_common
from skywave._records.brief import Brief
from skywave._records.song import Song
from skywave._writing.checks.problem import Problem

OTHER_SONG = Problem("wrong song", "Name no song or artist but those in the notes, each in its place.")

_PLAYED = (
    r"(?:that was|that(?: last)? one was|you (?:just )?heard|you've (?:just )?(?:heard|been (?:listening to"
    r"|hearing))|(?:we|i) just (?:heard|played|had))"
)
_COMING = (
    r"(?:(?:up |coming up )?next(?: up| song| one| record)?(?: is|'s| comes)?|coming up(?: now"
    r"| next)?(?: is)?|here(?:'s| is| comes)|now for|(?:after that|then)(?: it's| comes| we have)"
    r"|stay tuned for|(?:i'll|let's) play)"
)
_CUE = rf"(?i:\b(?:{_PLAYED}|{_COMING}|playing|spinning))[,:]? "
_TITLE = r"[A-Z][\w']*(?:,? (?:[A-Z][\w']*|of|the|in|on|a|to|and|my|for))*"
# One that is not in the collection is known by its quotation marks, or by being credited.
_UNKNOWN = re.compile(rf"{_CUE}\"({_TITLE} [A-Z][\w']*)[.,!]?\"|\"({_TITLE}),?\",? by (?:the )?[A-Z]")


class Songs:
    def __init__(self, songs: Sequence[Song]) -> None:
        titles = any_of(song.said_title for song in songs)
        self._cued = re.compile(rf"{_CUE}(?:[\w' ]{{1,30}} with )?\"?({titles})")
        # One-word titles are too often ordinary words.
        self._titles = re.compile(f"({any_of(song.said_title for song in songs if ' ' in song.said_title)})")
        self._artists = any_of(bare(song.said_artist) for song in songs)

    def problems(self, text: str, brief: Brief, told: str) -> Iterator[Problem]:
        for pattern in (self._cued, _UNKNOWN, *([self._titles] if any(brief.songs) else [])):
            for found in pattern.finditer(text):
                if not mentions(told, title := found[found.lastindex or 0]):
                    yield OTHER_SONG._replace(words=title)
        for song, wrong_cue in zip(brief.songs, (_COMING, _PLAYED), strict=True):
            if song and song.said_title:
                title = any_of([song.said_title])
                if cue := re.search(rf"(?i)\b{wrong_cue}[,:]? (?:[\w' ]{{1,30}} with )?\"?{title}", text):
                    yield OTHER_SONG._replace(words=cue[0])
                yield from self._wrong_artist(text, song, title, brief)

    def _wrong_artist(self, text: str, song: Song, title: str, brief: Brief) -> Iterator[Problem]:
        name, own = r"(?:[Tt]he )?([A-Z][\w'-]+(?: [A-Z][\w'-]+)*)", f"{song.said_artist} . {song.notes}"
        credits = (
            rf"{title}[\",]* (?:is |\w+ed |sung |made )?by {name}",
            rf"{title}[\",]* from (?:[Tt]he )?({self._artists})",
            rf"({self._artists})(?:'s|,? (?:with|and|singing|sings|playing|plays|performing"
            rf"|doing)),? \"?{title}",
        )
        for sentence in sentences(text):
            for found in filter(None, (re.search(credit, sentence) for credit in credits)):
                is_noted = any(song.said_title in fact and found[1] in fact for fact in brief.facts)
                if not mentions(own, found[1]) and not is_noted and not mentions(sentence, song.said_artist):
                    yield OTHER_SONG._replace(words=found[0])
        if song.said_artist and not any(word in text for word in bare(song.said_artist).split()):
            singer = re.search(
                rf"{name}(?: himself| herself)?,? (?:sings|singing|performs|performing)\b", text
            )
            if singer and not is_common(fold(singer[1])) and singer[1] not in song.said_title:
                yield OTHER_SONG._replace(words=singer[0])
        is_alone = not all(brief.songs) and song.said_artist and not mentions(text, song.said_artist)
        other = is_alone and re.search(
            rf"(?:\bby|\bfrom|{_CUE.rstrip()}) (?:[Tt]he )?({self._artists})", text
        )
        if other and not mentions(" ".join(brief.facts), other[1]) and not mentions(own, other[1]):
            yield OTHER_SONG._replace(words=other[1])
