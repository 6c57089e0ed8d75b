"""Many scripts at once: finding them, and dropping, restoring or rewriting those that are chosen."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from skywave._broadcast.changes.airing import brief_for
from skywave._broadcast.changes.edits import Rewriter
from skywave._broadcast.run.request import Request
from skywave._broadcast.run.voicing import Voicing, each
from skywave._language.numbers import counted
from skywave._records.script import HOUSE, Script
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._store.overlays import Overlays
from skywave._support.bill import Bill, BudgetSpent
from skywave._support.progress import Reporter

Action = Literal["drop", "restore", "rewrite"]
Place = tuple[int, int]
"""An hour and a slot."""

_WORDS = {
    "drop": ("Dropping", "Dropped"),
    "restore": ("Restoring", "Restored"),
    "rewrite": ("Rewriting", "Rewrote"),
}


class Listed(NamedTuple):
    hour: int
    slot: int
    at: int
    kind: str
    script: Script
    """As it airs. For one that is dropped, as the run wrote it."""
    state: Literal["written", "edited", "dropped"]

    @property
    def is_fallback(self) -> bool:
        """The house writer stood in for a model whose attempts were all rejected."""
        return self.script.writer == HOUSE and bool(self.script.rejections)


def list_scripts(ledger: Ledger, start: int, end: int) -> Iterator[Listed]:
    edits = Overlays(ledger.journal, ledger.dj).edits(start, end)
    for segment in ledger.segments(start, end):
        place = segment.brief.hour, segment.brief.slot
        overlay = edits.get(place)
        brief = brief_for(overlay, segment.brief)
        if place in edits:
            yield Listed(
                *place, brief.at, brief.kind, overlay or segment.script, "edited" if overlay else "dropped"
            )
        else:
            yield Listed(*place, brief.at, brief.kind, segment.script, "written")


async def review(
    station: Station,
    ledger: Ledger,
    action: Action,
    places: Sequence[Place],
    request: Request,
    reporter: Reporter,
) -> str:
    """Each change is saved as it is made. Hours that had sound are then voiced again, on the same budget."""
    wanted, overlays = set(places), Overlays(ledger.journal, ledger.dj)
    span = min(wanted)[0], max(wanted)[0] + 1
    chosen = [one for one in list_scripts(ledger, *span) if one[:2] in wanted and _applies(action, one)]
    rewriter = Rewriter(station, ledger, request, reporter) if action == "rewrite" else None
    bill = rewriter.client.meter if rewriter and rewriter.client else Bill(request.budget)
    done: list[Listed] = []
    stopped = ""
    try:
        with reporter.step(_WORDS[action][0], len(chosen), "scripts") as advance:
            for one in chosen:
                if not rewriter:
                    place = one.hour, one.slot
                    await (overlays.edit(*place, None) if action == "drop" else overlays.undo_edit(*place))
                if not rewriter or await rewriter.rewrite(one.hour, one.slot):
                    done.append(one)
                advance(1)
        hours = sorted({one.hour for one in done} & ledger.voiced(*span).keys())
        with reporter.step("Voicing", len(hours), "hours") as advance:
            voicing = Voicing(station, station.dj(ledger.dj), ledger, None, reporter, bill)
            await voicing.voice(each(hours), advance)
    except* BudgetSpent as spent:
        stopped = f" {spent.exceptions[0]}"
    left = f" Left as they were: {len(wanted) - len(done):,}." * (len(done) < len(wanted))
    return f"{_WORDS[action][1]} {counted(len(done), 'script')}{bill.clause}.{left}{stopped}"


def _applies(action: Action, one: Listed) -> bool:
    if action == "restore":
        return one.state != "written"
    return one.state != "dropped" and (action == "drop" or one.kind != "show")
