"""What a free script says of the music: which song, by whom, and on which side of the break."""

import re
from collections.abc import Iterator, Mapping, Sequence

from skywave._language.mentions import mentions
from skywave._language.names import bare
from skywave._language.words import any_of, fold, is_common
from skywave._records.brief import Brief
from skywave._records.song import Song
from skywave._writing.checks.free.name_index import NameIndex
from skywave._writing.checks.free.phrases import Line, Phrases, line_of, lines_of
from skywave._writing.checks.problem import Problem

OTHER_SONG = Problem("wrong song", "Name no song or artist but those in the notes, each in its place.")
# What stands for the titles of the song before the break, and of the one after it.
MARKS = ("lastsong", "nextsong")

_PLAYED = """that_was|that_one_was|that_last_one_was|last_record_was|last_song_was|last_tune_was|you_heard|
    just_heard|you've_heard|been_listening_to|been_hearing|been_enjoying|just_played|just_had|just_spun|
    just_finished|just_finished_with|last_notes_of|last_of|tail_end_of|fading_out_there_was|
    just_then_was|moment_ago_we_had|we_opened_with|you_enjoyed|you_liked"""
_COMING = """^_next|up_next|next_up|next_is|next_comes|next_song_is|next_one_is|next_record_is|coming_up|
    coming_up_next|coming_up_is|here's|here_comes|here_come|now_for|after_that|after_it|then_it's|then_comes|
    then_we_have|stay_tuned_for|i'll_play|let's_play|you'll_hear|about_to_hear|about_to_play|putting_on|
    stick_around_for|i'll_spin|cueing_up|cued_up|lined_up"""


def _cued(cues: str, mark: str) -> str:
    """The artist may come between: "here's Ida Gray, with"."""
    return f"""{cues} [,|:] {mark}; {cues} [,|:] !hoping|lastsong|nextsong ~5 [,] with|singing {mark};
        {cues} [,|:] [the] {mark}artist [,] and|'s [her|his|their] {mark}"""


_OUT_OF_PLACE = Phrases(f"""
    {_cued(_COMING, "lastsong")}; {_cued(_PLAYED, "nextsong")};
    lastsong [,] is|'s|comes [up|coming|coming_up] next|coming_right_up|on_its_way|on_the_way|coming_up|
        about_to;
    lastsong [,] in a moment|minute; nextsong [,] was_the_one_before|preceded|came_before;
    nextsong [,] has just ended|finished|played;
    nextsong [,] which|that you|we [have] just heard|had|played|been; ^ nextsong [,] that was .;
    nextsong is|was what you [have] just; gave|played|sang [us|you] nextsong just_now|a_moment_ago
""")
_WITHHELD = Phrases("""
    nextsong can_wait|will_have_to_wait|will_have_to_keep|is_scratched|is_broken|is_off|is_cancelled|
        won't_play|won't_be;
    instead_of|^_never_mind|^_forget|skipping|not_playing|won't_play|can't_find|in_place_of nextsong;
    it's not nextsong $; was going|meant|supposed to play nextsong; nextsong , but|so here's ~4 instead;
    nextsong , but|so here instead;
    nextsong ... it's [really] the one about
""")
_CUES = Phrases(f"{_PLAYED}|{_COMING}|playing|spinning")
_ENDS_IN_A_CUE = Phrases(f"{_PLAYED}|{_COMING}|playing|spinning .")
_A_COMPARISON = Phrases("than|like|unlike|not|as|beats [the] .")
_TITLE = r"[A-Z][\w']*(?:,? (?:[A-Z][\w']*|of|the|in|on|a|to|and|my|for))*"
_QUOTED = re.compile(rf"\"({_TITLE})[.,!]?\"(,? by (?:the )?[A-Z])?")
_NAME = r"(?:[Tt]he )?([A-Z][\w'-]+(?: [A-Z][\w'-]+)*)"
_CREDIT = re.compile(rf"({'|'.join(MARKS)})[\",]* (?:is |\w+ed |sung |made )?by {_NAME}")
_THEIR_SONG = re.compile(rf"(?:'s|,? (?:with|singing|sings|and (?:her|his|their))),? \"?({'|'.join(MARKS)})")
_SINGER = re.compile(rf"{_NAME}(?: himself| herself)?,? (?:sings|singing|performs|performing)\b")


def with_titles_marked(text: str, brief: Brief) -> str:
    """A song may be called "Midnight Rain", and say nothing of the time or the weather."""
    titles = [(song.said_title, mark) for song, mark in zip(brief.songs, MARKS, strict=True) if song]
    for title, mark in sorted(titles, key=lambda each: -len(each[0])):
        text = re.sub(any_of([title]), mark, text) if title in text else text
    return text


def with_titles_restored(problem: Problem, brief: Brief) -> Problem:
    words = problem.words
    for song, mark in zip(brief.songs, MARKS, strict=True):
        words = words.replace(mark, song.said_title) if song else words
    return problem._replace(words=words)


class Songs:
    def __init__(self, songs: Sequence[Song]) -> None:
        self._titles = NameIndex(song.said_title for song in songs)
        self._artists = NameIndex(bare(song.said_artist) for song in songs)

    def problems(self, marked: str, brief: Brief, told: str) -> Iterator[Problem]:
        """`marked` is from `with_titles_marked`."""
        playing = {mark: song for song, mark in zip(brief.songs, MARKS, strict=True) if song}
        _, following = brief.songs
        is_uncredited = bool(following and following.said_artist and not _credits(marked, following))
        for song in playing.values():
            yield from (OTHER_SONG._replace(words=name) for name in _misnamed(marked, song, told))
        for line in lines_of(marked):
            named = {mark: song for mark, song in playing.items() if mark in line.keys}
            at_fault = (
                *(title for title in self._songs_in(line, bool(playing)) if not mentions(told, title)),
                *self._other_artists(line, named, is_uncredited, brief, told),
                *_wrong_credits(line, named, is_uncredited, brief),
                *([line.text] if named and _is_out_of_place(line, named) else []),
            )
            yield from (OTHER_SONG._replace(words=words) for words in at_fault)

    def _songs_in(self, line: Line, is_about_music: bool) -> Iterator[str]:
        for title in self._titles.like(line):
            before, is_said, _ = line.spaced[1:].partition(line_of(title).spaced[1:].rstrip(" .!?") + " ")
            # A title of one word, or without its capitals, is too often ordinary words.
            has_capitals = title in line.text
            is_plain = has_capitals and " " in title and (is_about_music or _CUES.found(line))
            is_cued = (has_capitals or title.count(" ") > 1) and _ENDS_IN_A_CUE.found(line_of(before))
            if is_said and (is_plain or is_cued):
                yield title
        # One that is not in the collection is known by its quotation marks, and a cue or a credit.
        for quoted in _QUOTED.finditer(line.text) if '"' in line.text else ():
            if quoted[2] or (" " in quoted[1] and _ENDS_IN_A_CUE.found(line_of(line.text[: quoted.start()]))):
                yield quoted[1]

    def _other_artists(
        self, line: Line, named: Mapping[str, Song], is_uncredited: bool, brief: Brief, told: str
    ) -> Iterator[str]:
        """`is_uncredited` if the whole script leaves out the next song's artist."""
        for found in self._artists.found(line):
            artist, before = found[0], line.text[: found.start()]
            # A band may be called Yes.
            if _A_COMPARISON.found(line_of(before)) or (not before and is_common(fold(artist))):
                continue
            is_by_anothers_song = named and not any(_credits(line.text, song) for song in named.values())
            theirs = None if before.endswith(("by ", "from ")) else _THEIR_SONG.match(line.text, found.end())
            # The last few hours' artists are told too. They may be recalled, but not in this one's place.
            own = [*brief.facts, *(f"{song.said_artist} . {song.notes}" for song in brief.songs if song)]
            if (
                (theirs and theirs[1] in named and not _credits(line.text[: found.end()], named[theirs[1]]))
                or (is_uncredited and not mentions(" . ".join(own), artist))
                or ((is_by_anothers_song or _CUES.found(line)) and not mentions(told, artist))
            ):
                yield artist


def _wrong_credits(line: Line, named: Mapping[str, Song], is_uncredited: bool, brief: Brief) -> Iterator[str]:
    """To anybody, whether in the collection or not."""
    for mark, name in _CREDIT.findall(line.text) if named else ():
        song = named.get(mark)
        is_noted = song and any(song.said_title in fact and name in fact for fact in brief.facts)
        if song and not (is_noted or mentions(song.notes, name) or _credits(line.text, song)):
            yield name
    singer = _SINGER.search(line.text) if is_uncredited else None
    if singer and not is_common(fold(singer[1])):
        yield singer[0]


def _misnamed(text: str, song: Song, told: str) -> list[str]:
    """Such as "the Tin Roof Quartet" for the Tin Roof Band, with the true name never given."""
    *first, last = bare(song.said_artist).split() or [""]
    if not first or last in text:
        return []
    names = re.findall(rf"\b{re.escape(' '.join(first))} [A-Z][a-z]+", text)
    return [name for name in names if name not in told]


def _is_out_of_place(line: Line, named: Mapping[str, Song]) -> bool:
    text = line.text
    for mark, song in named.items():
        text = text.replace(bare(song.said_artist), f"{mark}artist") if song.said_artist else text
    return any(phrases.found(line_of(text)) for phrases in (_OUT_OF_PLACE, _WITHHELD))


def _credits(text: str, song: Song) -> bool:
    """Part of the name will do."""
    parts = (word for word in bare(song.said_artist).split() if word[0].isupper() and len(word) > 2)
    return any(mentions(text, part, exactly=True) for part in parts) or mentions(text, song.said_artist)
