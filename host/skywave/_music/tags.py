"""What a song is called and when it was made, from its tags or else its file's name."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from tinytag import TinyTag, TinyTagException

from skywave._language.credits import lead_artist, listed
from skywave._language.sentences import printable_line
from skywave._music.file_names import printable_path, read_name
from skywave._records.song import UNKNOWN_ARTIST, Song

LONGEST_LABEL = 150
WORDED_TAGS = ("title", "artist", "album_artist", "author", "album", "genre")

_PLACEHOLDER = re.compile(
    r"<?unknown( artist| title| genre)?>?|untitled|no artist|(audio ?)?track ?\d+", re.IGNORECASE
)
_ORIGINAL_DATES = (
    *("originaldate", "originalyear", "original year", "original_year", "origyear"),
    *("tdor", "tory", "wm/originalreleaseyear"),
)
_LATER_ALBUM = re.compile(
    r"(?i)\b(?:hits|best of|very best|anthology|collection|essentials?|singles|compilation|retrospective"
    r"|complete .*(?:recordings|sessions)|rarities|anniversary|reissue)\b"
)
_VIDEO_SITE = re.compile(r"youtube\.com/|youtu\.be/")
_FIRST_REMASTERS = 1985


def with_every_value(path: Path, tags: Mapping[str, str]) -> dict[str, str]:
    """Of several artists or genres in an MP3 or M4A file, FFmpeg gives only one."""
    several: dict[str, str] = {}
    # Beside a list of ARTISTS, the artist is the whole credit, unless it is only the first of them.
    is_whole = "artist" in tags and tags.get("artists", tags["artist"]) != tags["artist"]
    with suppress(TinyTagException, OSError):
        found = TinyTag.get(path, duration=False).as_dict()
        for name in ("genre", "musicbrainz album type", *(() if is_whole else ("artist",))):
            values = found.get(name)
            if isinstance(values, list) and ";" in (joined := re.sub("\0\ufeff?", ";", ";".join(values))):
                several[name] = joined if "\ufffd" not in joined else tags.get(name, "")
    return {**tags, **several}


def describe_song(
    song_id: str, seconds: float, path: Path, tags: Mapping[str, str], neighbours: Collection[int] = ()
) -> Song:
    stem = tidy_label(printable_path(Path(path.stem)), 2 * LONGEST_LABEL)
    artist, title = map(tidy_label, read_name(stem, neighbours))
    # Some rippers copy the file's name into the title.
    if (tagged := _tag(tags, "title")) and (tagged != stem or not tagged[0].isdigit()):
        title = tagged
    credits = (*(_tag(tags, name) for name in ("artist", "album_artist", "author")), artist)
    return Song(
        id=song_id,
        title=title or "Untitled",
        artist=next((listed(_values(credit)) for credit in credits if lead_artist(credit)), UNKNOWN_ARTIST),
        seconds=round(seconds, 1),
        year=_year(tags, title),
        genre="; ".join(dict.fromkeys(filter(None, map(str.strip, _tag(tags, "genre").split(";"))))),
    )


def names_a_song(tags: Mapping[str, str]) -> bool:
    return bool(_tag(tags, "title"))


def tidy_label(text: str, longest: int = LONGEST_LABEL) -> str:
    """One line, with nothing in it that a terminal would act on."""
    return printable_line(text)[:longest].strip()


def _tag(tags: Mapping[str, str], *names: str) -> str:
    values = (tidy_label(tags.get(name, "")) for name in names)
    return next((value for value in values if value and not _PLACEHOLDER.fullmatch(value)), "")


def _values(credit: str) -> list[str]:
    """Taggers write "A feat. B", and then A and B again."""
    names: list[str] = []
    for name in filter(None, map(str.strip, credit.split(";"))):
        if not any(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", earlier) for earlier in names):
            names.append(name)
    return names


def _year(tags: Mapping[str, str], title: str) -> int | None:
    """No year is better than that of a compilation, a remaster or an upload."""
    issued, original = _year_in(_tag(tags, "date", "year")), _year_in(_tag(tags, *_ORIGINAL_DATES))
    # Taggers give a compilation's own first release as its songs' original date.
    if original and original != issued:
        return original
    if issued and (issued in _years_named(_tag(tags, "album")) or not _is_later_issue(tags, title, issued)):
        return issued
    return int(found[1]) if (found := re.search(r"[(\[]((?:19|20)\d\d)[)\]]", title)) else None


def _year_in(date: str) -> int | None:
    return int(found[0]) if (found := re.search(r"(?<!\d)[12]\d{3}", date)) else None


def _is_later_issue(tags: Mapping[str, str], title: str, year: int) -> bool:
    album, by = _tag(tags, "album"), _tag(tags, "album_artist", "album artist")
    remasters = re.findall(r"(?i)(\d{4})?\W*(?:digital(?:ly)? )?remaster\w*\W*(\d{4})?", f"{title}, {album}")
    return bool(
        _tag(tags, "compilation", "tcmp", "wm/iscompilation").lower() in ("1", "true", "yes")
        or re.fullmatch(r"(?i)vari(?:ous|os)\b.*|v[./]?a\.?|verschiedene\b.*", by)
        or "compilation"
        in _tag(tags, "releasetype", "musicbrainz album type", "musicbrainz_albumtype").lower()
        or _LATER_ALBUM.search(album)
        or _years_named(album)
        or any(year >= int(before or after or _FIRST_REMASTERS) for before, after in remasters)
        or _VIDEO_SITE.search(_tag(tags, "purl", "comment"))
    )


def _years_named(album: str) -> range:
    """Such as "Hits of the 1940s" or "1962-1966". A song dated within them has been given its own year."""
    if span := re.search(r"\b((?:19|20)\d\d)\s?[-–]\s?((?:19|20)?\d\d)\b(?!-)", album):
        return range(int(span[1]), int(span[1][: 4 - len(span[2])] + span[2]) + 1)
    if decade := re.search(r"\b(19\d0|20\d0|[2-9]0)['’]?s\b", album):
        return range(first := int(decade[1].rjust(3, "9").rjust(4, "1")), first + 10)
    return range(0)
