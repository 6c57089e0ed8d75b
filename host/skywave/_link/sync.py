"""Putting a programme on a card."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from _skyradio import card
from skywave._link import planner, table_cache
from skywave._link.estimate import describe_wait
from skywave._link.folder import FolderVolume
from skywave._link.lineup import (
    Name,
    Strand,
    clip_name,
    fit,
    follow_renames,
    read_tables,
    strands_of,
    table_name,
    write_tables,
)
from skywave._link.shelf import Shelf
from skywave._link.stocking import Draft, Stocker
from skywave._link.supply import Supply, supply_of
from skywave._link.targets import folder_of, is_new_folder, open_volume
from skywave._link.volume import Volume, newer_card
from skywave._records.programme import BLOCK_BYTES, Programme
from skywave._support.clock import checked_now
from skywave._support.progress import SILENT, Reporter
from skywave._support.prose import counted
from skywave.errors import InputError, SkywaveError

Confirm = Callable[[str], bool]


@dataclass(frozen=True)
class SyncResult:
    supplies: dict[str, Supply | None]
    """By channel id."""
    target: str = ""
    made_folder: bool = False
    clips_sent: int = 0
    bytes_sent: int = 0
    clips_removed: int = 0
    damaged: int = 0
    """Files found damaged on the card."""
    hours_left_out: int = 0
    """Hours still to air that did not fit."""
    hours_withdrawn: int = 0
    """Hours still to air that a redo had taken out of the log."""

    @property
    def stocked_until(self) -> dict[str, int | None]:
        return {dj: supply.end if supply else None for dj, supply in self.supplies.items()}


def sync(
    programme: Programme,
    target: str,
    *,
    key: str | None = None,
    verify: bool = False,
    confirm: Confirm | None = None,
    reporter: Reporter = SILENT,
    now: float | None = None,
) -> SyncResult:
    """`target` is a folder, a port or HOST[:PORT]. Other stations' channels go only if `confirm` agrees."""
    if not any(channel.hours for channel in programme.channels):
        raise InputError("There is no finished hour to sync.", "Make some with: skywave generate --hours 2")
    if now is None:
        checked_now()  # Before the radio's clock is set from it.
    is_new = is_new_folder(target, key)
    with open_volume(target, key) as volume:
        result = sync_volume(programme, volume, verify=verify, confirm=confirm, reporter=reporter, now=now)
    place = str(folder_of(target).absolute()) if isinstance(volume, FolderVolume) else target
    return replace(result, target=place, made_folder=is_new)


def sync_volume(
    programme: Programme,
    volume: Volume,
    *,
    verify: bool = False,
    confirm: Confirm | None = None,
    reporter: Reporter = SILENT,
    now: float | None = None,
) -> SyncResult:
    now = time.time() if now is None else now
    in_reader = volume.bytes_per_second is None
    wanted = strands_of(programme)
    state, on_card, tables = _survey(volume, wanted, in_reader)
    on_card = follow_renames(on_card, programme)
    withdrawn = {fit(dj, 56): hours for dj, hours in programme.withdrawn.items()}
    replace_others = _may_replace_others(wanted, on_card, confirm, reporter)
    reported = volume.reported()
    if not (in_reader or verify or reported) and state and state.tidy:
        # Listing a month's files over a link takes longer than all the rest, so see first if there is work.
        trial = Draft(wanted, on_card, replace_others, now, withdrawn)
        for parcel in planner.parcels(trial.pairs, now, backfill=False):
            trial.deliver(parcel)
        trial.expire()
        if write_tables(trial.strands).index == state.index:
            return _result(programme, trial)

    draft = Draft(wanted, on_card, replace_others, now, withdrawn)
    sources = _sources(programme)
    shelf = Shelf(volume, state, sources)
    committed = draft.clips() | tables.keys()
    shelf.trust(committed, tables)
    _recheck(shelf, shelf.sound if verify else shelf.sound.intersection(reported), reporter)
    damaged = committed - shelf.sound
    if lost := damaged - sources.keys() - tables.keys():
        reporter.warn(
            f"Music fills in for {counted(len(lost), 'damaged clip')} that this computer no longer has."
        )

    parcels = planner.parcels(draft.pairs, now, backfill=in_reader)
    total = sum(map(shelf.to_send, {name for parcel in parcels for name in parcel.clips}))
    if total and volume.bytes_per_second:
        describe_wait(parcels, shelf.to_send, volume.bytes_per_second, now, reporter)
    stocker = Stocker(shelf, draft, programme.timezone, committed)
    with reporter.step("Sending", total, "bytes") as advance:
        left_out = stocker.stock(parcels, advance)
    if left_out and not any(strand.hours for strand in draft.ours):
        raise SkywaveError(
            f"The card has {shelf.free / 1e6:,.1f} MB free, which is too little for one hour.",
            "Remove other files from it, or use a larger card.",
        )
    written = stocker.finish()
    if reported:
        volume.clear_report()
    if not in_reader:
        table_cache.remember(written.files)
    hours_left_out = sum(1 for parcel in left_out if parcel.hour and parcel.hour.end > now)
    if hours_left_out:
        reporter.warn(
            f"The card is full: {counted(hours_left_out, 'later hour')} did not fit. "
            "Sync again when some days have aired, or use a larger card."
        )
    elif left_out:
        reporter.note("The card is full: some spare music or past hours were left out.")
    return replace(
        _result(programme, draft),
        clips_sent=shelf.files_sent,
        bytes_sent=shelf.bytes_sent,
        clips_removed=shelf.files_removed,
        damaged=len(damaged),
        hours_left_out=hours_left_out,
    )


def _survey(
    volume: Volume, wanted: list[Strand], in_reader: bool
) -> tuple[card.State | None, list[Strand], dict[Name, bytes]]:
    """The card's state, its channels, and the tables that they were read from."""
    try:
        states = card.valid_states(volume.states())
    except card.NewerCardError as error:
        raise newer_card(error.args[0]) from None
    if not states:
        return None, [], {}
    known, tables = write_tables(wanted).files, {}

    def fetch(name: Name) -> bytes | None:
        table = known.get(name) or (None if in_reader else table_cache.recall(name))
        if table is None and card.is_name(name):
            table = volume.read(name)
        if table is None or table_name(table) != name:
            return None
        tables[name] = table
        return table

    return states[0], read_tables(states[0], fetch), tables


def _may_replace_others(
    wanted: list[Strand], on_card: list[Strand], confirm: Confirm | None, reporter: Reporter
) -> bool:
    others = [strand for strand in on_card if strand.owner != wanted[0].owner]
    if not others:
        return False
    labels = (f"{card.text(one.name)} of {card.text(one.station_name)}" for one in others)
    names = "".join(letter for letter in ", ".join(labels) if letter.isprintable())
    if confirm and confirm(f"The card holds another station's channels: {names}. Remove them?"):
        return True
    reporter.note(f"Keeping another station's channels on the card: {names}.")
    if any(strand.station == wanted[0].station for strand in others):
        reporter.note("One station is a copy of the other. If it was only renamed, sync once with --yes.")
    return False


def _sources(programme: Programme) -> dict[Name, tuple[Path, int]]:
    clips = programme.clips()
    return {clip_name(clip): (programme.path_of(clip), (1 + clip.blocks) * BLOCK_BYTES) for clip in clips}


def _recheck(shelf: Shelf, names: set[Name], reporter: Reporter) -> None:
    if names:
        with reporter.step("Verifying", sum(shelf.sizes[name] for name in names), "bytes") as advance:
            for name in sorted(names):
                shelf.recheck(name)
                advance(shelf.sizes[name])


def _result(programme: Programme, draft: Draft) -> SyncResult:
    pairs = zip(programme.channels, draft.pairs, strict=True)
    supplies = {channel.id: supply_of(strand.hours, draft.now) for channel, (_, strand) in pairs}
    return SyncResult(supplies, hours_withdrawn=draft.hours_withdrawn)
