"""skywave music"""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from skywave._records.song import Song
    from skywave._station.station import Station

_MOST_PLAYLISTS = 20
_SONG_HELP = 'A title, "Artist - Title", or an id from the list.'


def register(app: typer.Typer) -> None:
    music = typer.Typer(help="The station's music collection.", no_args_is_help=True, rich_markup_mode=None)
    music.command()(add)
    music.command("list")(list_songs)
    music.command()(edit)
    music.command()(remove)
    app.add_typer(music, name="music")


def add(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Audio files, folders, playlists or cue sheets.")
    ],
    again: Annotated[
        bool, typer.Option("--again", help="Read unchanged files too. Their tags replace your edits.")
    ] = False,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="What garbled tags are really in, such as cp1251.")
    ] = None,
) -> None:
    """Add MP3, FLAC, M4A, Ogg, Opus and WAV files, M3U playlists and cue sheets."""
    from skywave._cli.console import ConsoleReporter
    from skywave._music.collection import listed_tracks
    from skywave._music.importing import add_music
    from skywave._music.library import SHORTEST_SONG_SECONDS
    from skywave._station.station import load_station

    station = load_station(Path.cwd())
    outcome = add_music(station, paths, ConsoleReporter(), again, encoding)
    outcome.raise_if_nothing()
    songs = [track.song for track in listed_tracks(station)]
    print(outcome)
    print(f"The collection: {_total(songs)}.")
    if outcome.in_playlists:
        print(_playlists(station))
    if 0 < (short := sum(song.seconds < SHORTEST_SONG_SECONDS for song in songs)) < len(songs):
        print(f"Too short to go into rotation (under {SHORTEST_SONG_SECONDS} s): {short}.")
    if sum(song.seconds for song in songs) < 3600 and not station.settings.sound.keep_tunes:
        print(
            "That repeats within the hour. To keep the built-in tunes too, set keep_tunes = true in [sound]."
        )


def list_songs(
    dj: Annotated[str | None, typer.Option(metavar="ID", help="Only what this DJ plays.")] = None,
    at: Annotated[str | None, typer.Option(metavar="ISO", help="Only what may play in that hour.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """List the collection."""
    from skywave._cli.console import ConsoleReporter, print_json_line
    from skywave._music.collection import listed_tracks
    from skywave._music.library import songs_for
    from skywave._music.timetable import Timetable
    from skywave._station.station import load_station
    from skywave._station.times import parse_time

    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    tracks = listed_tracks(station)
    songs = songs_for(station, station.dj(dj), reporter) if dj or at else [track.song for track in tracks]
    if at:
        songs = list(Timetable(station, station.dj(dj), songs).of(songs, parse_time(at, station.zone)))
    for song in sorted(songs, key=lambda song: (song.artist.casefold(), song.title.casefold())):
        if as_json:
            print_json_line(song.model_dump())
        else:
            print(_describe(song))
    empty = "There is no collection, so the built-in tunes play. Start one with: skywave music add FOLDER"
    reporter.note(_total(songs) if songs else empty)
    if any(track.playlists for track in tracks):
        reporter.note(_playlists(station))


def edit(
    song: Annotated[str, typer.Argument(metavar="SONG", help=_SONG_HELP)],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="What DJs call it.")] = None,
    artist: Annotated[str | None, typer.Option(metavar="TEXT", help="Who they say it is by.")] = None,
    year: Annotated[int | None, typer.Option(metavar="N", min=0, max=9999, help="0 for none.")] = None,
    genre: Annotated[str | None, typer.Option(metavar="TEXT", help="For DJs who play by genre.")] = None,
    notes: Annotated[str | None, typer.Option(metavar="TEXT", help="What DJs should know about it.")] = None,
    intro: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="From its first sound to the singing. DJs talk over no more."),
    ] = None,
) -> None:
    """Correct a song's details, or give DJs notes on it. The audio file is not touched."""
    from skywave._music.editing import edit_song
    from skywave._station.station import load_station

    station = load_station(Path.cwd())
    print(
        _describe(edit_song(station, song, year, intro, title=title, artist=artist, genre=genre, notes=notes))
    )


def remove(songs: Annotated[list[str], typer.Argument(metavar="SONG...", help=_SONG_HELP)]) -> None:
    """Take songs out of rotation. Each still plays where a script already names it."""
    from skywave._music.editing import remove_songs
    from skywave._station.station import load_station

    for song in remove_songs(load_station(Path.cwd()), songs):
        print(f"Removed {song.artist} - {song.title}.")


def _describe(song: "Song") -> str:
    minutes, seconds = divmod(round(song.seconds), 60)
    intro = song.intro is not None and f"{song.intro:g} s intro"
    details = ", ".join(str(detail) for detail in (song.year, song.genre, intro) if detail)
    name = f"{song.artist} - {song.title}" + (f" ({details})" if details else "")
    line = f"{minutes:2}:{seconds:02}  {name}  [{song.id}]"
    said = " by ".join(filter(None, (song.said_title, song.said_artist))) if song.said_title else ""
    is_as_written = song.said_title == song.title and song.said_artist in (song.artist, "")
    on_air = (
        ""
        if is_as_written
        else f"Said as: {said}"
        if said
        else "Never named. Give it a --title in Latin letters."
    )
    return "\n       ".join(filter(None, (line, on_air, song.notes)))


def _playlists(station: "Station") -> str:
    from skywave._language.numbers import first_few
    from skywave._music.collection import listed_tracks

    sizes = Counter(name for track in listed_tracks(station) for name in track.playlists)
    named = [f"{name} ({size})" for name, size in sizes.most_common()]
    return f"Playlists: {first_few(named, _MOST_PLAYLISTS)}."


def _total(songs: list["Song"]) -> str:
    from skywave._language.numbers import counted

    hours, minutes = divmod(round(sum(song.seconds for song in songs) / 60), 60)
    return f"{counted(len(songs), 'song')}, {f'{hours} h ' if hours else ''}{minutes} min"
