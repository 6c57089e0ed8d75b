"""Telling the owner of outdated scripts, and offering to rewrite them."""

import sys
import textwrap
from collections.abc import Iterable, Sequence

import typer

from skywave._broadcast.changes.mending import mend
from skywave._broadcast.changes.recheck import Outdated, find_outdated, in_short, rewrite_command
from skywave._broadcast.run.request import Request
from skywave._records.script import HOUSE
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import Reporter
from skywave._support.tasks import run_to_end
from skywave.errors import SkywaveError

_MOST_LISTED = 5


def offer_rewrites(
    station: Station, djs: Iterable[Dj], reporter: Reporter, *, may_spend: bool = True
) -> None:
    """In the course of another command, which goes on whatever becomes of this."""
    for dj in djs:
        try:
            if found := find_outdated(station, dj, reporter):
                reporter.warn(f"{in_short(found)}.")
                for each in found[:_MOST_LISTED]:
                    reporter.note(f"  {as_line(station, each)}")
                if len(found) > _MOST_LISTED:
                    reporter.note(f"  To list them all: skywave lore recheck --dj {dj.id}")
                offer(station, found, Request(model=None if may_spend else HOUSE), reporter)
        except SkywaveError as error:
            reporter.warn(f"{dj.id}'s scripts were not all checked against the lore. {error}")


def as_line(station: Station, outdated: Outdated) -> str:
    brief, text = outdated.segment.brief, outdated.segment.script.text
    kind = "your own words" if outdated.is_the_owners else brief.kind
    quote = textwrap.shorten(text, 70, placeholder="...")
    return f"{station.local_time(brief.at):%Y-%m-%d %H:%M}  {brief.dj}  {kind}  [{outdated.subject}]  {quote}"


def offer(
    station: Station, found: Sequence[Outdated], request: Request, reporter: Reporter, flags: str = ""
) -> None:
    if not (count := sum(not each.is_the_owners for each in found)):
        reporter.note("Your own words are left alone. Change them in the Studio.")
    elif (
        sys.stdin.isatty()
        and sys.stderr.isatty()
        and typer.confirm(f"Rewrite {count:,} of them now?", err=True)
    ):
        rewrite(station, found, request, reporter)
    else:
        reporter.note(f"To rewrite only those: {rewrite_command(found[0].dj)}{flags}")


def rewrite(station: Station, found: Sequence[Outdated], request: Request, reporter: Reporter) -> None:
    done = run_to_end(mend(station, found, request, reporter))
    if done:
        print(
            f"{found[0].dj.id}: {done['reworded']:,} reworded, {done['replaced']:,} replaced, "
            f"{done['dropped']:,} dropped. The next sync voices the changes."
        )
    if own := sum(each.is_the_owners for each in found):
        print(f"Left alone, as your own words: {own:,}. Change them in the Studio.")
