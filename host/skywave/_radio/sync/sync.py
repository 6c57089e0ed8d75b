"""Putting a programme on a card."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from _skyradio import card
from skywave._language.numbers import counted
from skywave._radio.sync import priorities, table_cache
from skywave._radio.sync.card_files import CardFiles
from skywave._radio.sync.estimate import describe_wait
from skywave._radio.sync.folder import FolderVolume
from skywave._radio.sync.stocking import CardPlan, Stocker
from skywave._radio.sync.supply import Supply, supply_of
from skywave._radio.sync.tables import (
    CardChannel,
    Name,
    card_channels_of,
    clip_name,
    fit,
    follow_renames,
    read_tables,
    table_name,
    write_tables,
)
from skywave._radio.sync.volume import Volume, newer_card
from skywave._radio.targets import folder_of, is_new_folder, open_volume
from skywave._records.programme import BLOCK_BYTES, Programme
from skywave._support.computer_clock import checked_now
from skywave._support.progress import SILENT, Reporter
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
    wanted = card_channels_of(programme)
    state, on_card, tables = _survey(volume, wanted, in_reader)
    on_card = follow_renames(on_card, programme)
    withdrawn = {fit(dj, 56): hours for dj, hours in programme.withdrawn.items()}
    replace_others = _may_replace_others(wanted, on_card, confirm, reporter)
    reported = volume.reported()
    if not (in_reader or verify or reported) and state and state.tidy:
        # Listing a month's files over a link takes longer than all the rest, so see first if there is work.
        trial = CardPlan(wanted, on_card, replace_others, now, withdrawn)
        for parcel in priorities.parcels(trial.pairs, now, backfill=False):
            trial.deliver(parcel)
        trial.expire()
        if write_tables(trial.channels).index == state.index:
            return _result(programme, trial)

    plan = CardPlan(wanted, on_card, replace_others, now, withdrawn)
    sources = clip_sources(programme)
    files = CardFiles(volume, state, sources)
    committed = plan.clips() | tables.keys()
    files.trust(committed, tables)
    _recheck(files, files.sound if verify else files.sound.intersection(reported), reporter)
    damaged = committed - files.sound
    if lost := damaged - sources.keys() - tables.keys():
        reporter.warn(
            f"Music fills in for {counted(len(lost), 'damaged clip')} that this computer no longer has."
        )

    parcels = priorities.parcels(plan.pairs, now, backfill=in_reader)
    total = sum(map(files.to_send, {name for parcel in parcels for name in parcel.clips}))
    if total and volume.bytes_per_second:
        describe_wait(parcels, files.to_send, volume.bytes_per_second, now, reporter)
    stocker = Stocker(files, plan, programme.timezone, committed)
    with reporter.step("Sending", total, "bytes") as advance:
        left_out = stocker.stock(parcels, advance)
    if left_out and not any(channel.hours for channel in plan.ours):
        raise SkywaveError(
            f"The card has {files.free / 1e6:,.1f} MB free, which is too little for one hour.",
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
        _result(programme, plan),
        clips_sent=files.files_sent,
        bytes_sent=files.bytes_sent,
        clips_removed=files.files_removed,
        damaged=len(damaged),
        hours_left_out=hours_left_out,
    )


def _survey(
    volume: Volume, wanted: list[CardChannel], in_reader: bool
) -> tuple[card.State | None, list[CardChannel], dict[Name, bytes]]:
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
    wanted: list[CardChannel], on_card: list[CardChannel], confirm: Confirm | None, reporter: Reporter
) -> bool:
    others = [channel for channel in on_card if channel.owner != wanted[0].owner]
    if not others:
        return False
    labels = (f"{card.text(one.name)} of {card.text(one.station_name)}" for one in others)
    names = "".join(letter for letter in ", ".join(labels) if letter.isprintable())
    if confirm and confirm(f"The card holds another station's channels: {names}. Remove them?"):
        return True
    reporter.note(f"Keeping another station's channels on the card: {names}.")
    if any(channel.station == wanted[0].station for channel in others):
        reporter.note("One station is a copy of the other. If it was only renamed, sync once with --yes.")
    return False


def clip_sources(programme: Programme) -> dict[Name, tuple[Path, int]]:
    clips = programme.clips()
    return {clip_name(clip): (programme.path_of(clip), (1 + clip.blocks) * BLOCK_BYTES) for clip in clips}


def _recheck(files: CardFiles, names: set[Name], reporter: Reporter) -> None:
    if names:
        with reporter.step("Verifying", sum(files.sizes[name] for name in names), "bytes") as advance:
            for name in sorted(names):
                files.recheck(name)
                advance(files.sizes[name])


def _result(programme: Programme, plan: CardPlan) -> SyncResult:
    pairs = zip(programme.channels, plan.pairs, strict=True)
    supplies = {wanted.id: supply_of(channel.hours, plan.now) for wanted, (_, channel) in pairs}
    return SyncResult(supplies, hours_withdrawn=plan.hours_withdrawn)
