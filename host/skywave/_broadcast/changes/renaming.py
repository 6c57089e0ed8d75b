"""Giving a DJ another id, everywhere that it is written."""

import re
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import tomlkit

from skywave._broadcast.lock import sole_run
from skywave._broadcast.removed_lore import subjects_file
from skywave._broadcast.run.checkpointing import checkpoints_of
from skywave._rendering.recordings import JINGLES_FOLDER
from skywave._station.station import SETTINGS_FILE, Station, as_dj_id, is_fit_id, load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.roster import Roster
from skywave._support.files import files_in, find_child, read_text, write_atomically
from skywave._support.progress import Reporter
from skywave._support.suggest import suggest
from skywave._writing.room.filing import hand_over
from skywave.errors import InputError


def rename_dj(folder: Path, old: str, new: str, reporter: Reporter) -> tuple[str, int]:
    """Returns the new id, and how many scripts it has.

    Each step is skipped if it is done, so this finishes a rename by hand, or one that was interrupted.
    """
    station = load_station(folder, mid_rename=True)
    old, new = (as_dj_id(re.sub(r"(?i)\.toml$", "", name.strip())) for name in (old, new))
    files = {as_dj_id(path.stem): path for path in files_in(station.child("djs"), ".toml")}
    settings = tomlkit.parse(read_text(station.child(SETTINGS_FILE)))
    mentions = _rename_in(settings, old, new)
    with ExitStack() as locks, Journal.of(station, reporter) as journal:
        roster = Roster(journal)
        _check(old, new, set(files), roster, is_listed=mentions > 0)
        for dj in (old, new):
            locks.enter_context(sole_run(station, dj))
        roster.rename(old, new).result()
        if old in files:
            files[old].rename(files[old].with_name(f"{new}.toml"))
        _rename_jingles(station, old, new)
        with suppress(FileNotFoundError):
            subjects_file(station, old).replace(subjects_file(station, new))
        hand_over(station, old, new)
        if mentions:
            write_atomically(station.child(SETTINGS_FILE), tomlkit.dumps(settings).encode())
        checkpoints_of(station, old).hand_to(new)
        return new, Ledger(journal, new).segments_completed()


def _check(old: str, new: str, files: set[str], roster: Roster, is_listed: bool) -> None:
    broadcasting = set(roster.broadcasting())
    known = files | broadcasting | set(roster.with_messages())
    if old not in known and not is_listed and roster.former_ids().get(old) != new:
        raise InputError(f'This station has no DJ "{old}".', suggest(old, sorted(known)))
    if old == new:
        raise InputError(f'That DJ is "{new}" already.', "Give another id.")
    if new not in files and not is_fit_id(new):
        raise InputError(f'"{new}" will not do as an id.', "Give a short word, such as: sam")
    if {old, new} <= files:
        raise InputError(f'There is a DJ "{new}" already.', "Choose another id, or rename that DJ first.")
    if {old, new} <= broadcasting:
        raise InputError(
            f'"{old}" and "{new}" each have a broadcast, and one would be lost.',
            f'To have "{old}" on air again, copy a DJ file to djs/{old}.toml.',
        )
    if not {old, new} & files:
        raise InputError(
            f'Neither "{old}" nor "{new}" has a file in djs/.',
            suggest(new, sorted(files - broadcasting or files)),
        )


def _rename_in(table: Any, old: str, new: str) -> int:
    """In every "djs" list: the channels', a show's or a drama's, and in shifts. Returns the count."""
    if isinstance(table, list):
        return sum(_rename_in(each, old, new) for each in table)
    changed = 0
    for key, value in list(table.items()) if isinstance(table, dict) else ():
        if key.lower() not in ("djs", "presenter"):
            changed += _rename_in(value, old, new)
        elif isinstance(value, str):
            if as_dj_id(value) == old:
                table[key], changed = new, changed + 1
        else:
            for place in [place for place, name in enumerate(value) if as_dj_id(name) == old]:
                value[place], changed = new, changed + 1
    return changed


def _rename_jingles(station: Station, old: str, new: str) -> None:
    own, renamed = (find_child(station.child(JINGLES_FOLDER), dj) for dj in (old, new))
    if own.is_dir() and not renamed.exists():
        own.rename(renamed)
