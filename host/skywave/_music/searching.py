"""Finding a song from what somebody remembers of its title or artist."""

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple

from skywave._language.credits import bare_title
from skywave._language.numbers import terms
from skywave._records.song import Song

_SMALL_WORDS = frozenset({"a", "an", "the", "and", "by", "from", "of"})
_SHORTEST_BEGINNING = 4
# How alike two spellings must be to count as one word, and for a song to be worth suggesting.
_SAME, _NEAR = 0.8, 0.6


class Matches(NamedTuple):
    songs: list[Song]
    """The likeliest first."""
    is_sure: bool


def search_songs(query: str, songs: Sequence[Song]) -> Matches:
    """It is sure only where one song fits better than all the others."""
    if by_id := [song for song in songs if song.id == query.strip().lower()]:
        return Matches(by_id, True)
    if not (wanted := _words(query)):
        return Matches([], False)
    words = [_words_of(song) for song in songs]
    vocabulary = set().union(*words)
    spellings = [_spellings(word, vocabulary) for word in wanted]
    whole, any_spelling = "".join(wanted), set().union(*spellings)

    def closeness(song: Song, own: set[str]) -> int:
        if own.isdisjoint(any_spelling) and not any(word in whole for word in own):
            return 0
        titles = (song.title, bare_title(song.title, song.artist), song.said_title)
        tests = (
            whole in _ways_to_ask(titles[0], song.artist),
            any(whole in _ways_to_ask(title, song.said_artist) for title in titles[1:]),
            own.issuperset(wanted) or whole == "".join(_words(song.artist)),
            all(own & spelled for spelled in spellings),
        )
        return sum(any(tests[: n + 1]) for n in range(len(tests)))

    ranks = [closeness(song, own) for song, own in zip(songs, words, strict=True)]
    if best := max(ranks, default=0):
        found = [song for song, rank in zip(songs, ranks, strict=True) if rank == best]
        return Matches(sorted(found, key=lambda song: song.label.casefold()), len(found) == 1)

    def likeness(song: Song, own: set[str]) -> float:
        shared = sum(bool(own & spelled) for spelled in spellings) / len(spellings)
        matcher = difflib.SequenceMatcher(None, whole, "".join(_words(song.said_title)))
        return max(_NEAR + shared - 0.5, matcher.ratio() if matcher.quick_ratio() >= _NEAR else 0)

    scored = [(likeness(song, own), song) for song, own in zip(songs, words, strict=True)]
    return Matches(
        [song for score, song in sorted(scored, key=lambda pair: -pair[0]) if score >= _NEAR], False
    )


def _words(text: str) -> list[str]:
    """Whatever their case, accents and punctuation, and however a number is written."""
    words = terms(re.sub("['’.]", "", text))
    return [word for word in words if word not in _SMALL_WORDS] or list(words)


def _words_of(song: Song) -> set[str]:
    artists = (song.artist, song.said_artist) if song.lead_artist else ()
    return {word for text in {song.title, song.said_title, *artists} for word in _words(text)}


def _ways_to_ask(title: str, artist: str) -> tuple[str, ...]:
    title, artist = "".join(_words(title)), "".join(_words(artist))
    return title, title + artist, artist + title


def _spellings(word: str, vocabulary: set[str]) -> set[str]:
    """The words that it may be the start of, or a slip for."""
    if word.isdigit():
        return {word}
    begun = {each for each in vocabulary if len(word) >= _SHORTEST_BEGINNING and each.startswith(word)}
    return {word, *begun, *difflib.get_close_matches(word, vocabulary, n=20, cutoff=_SAME)}
