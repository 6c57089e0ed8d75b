"""Links as entries of the log. They are kept in the hours' layouts, and nowhere else."""

from skywave._audio.playback import air_time
from skywave._broadcast.log import LogEntry
from skywave._broadcast.run.voicing import Voicing
from skywave._language.numbers import counted
from skywave._records.script import HOUSE
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import run_to_end


def read_links(station: Station, dj: Dj, start: int, end: int, reporter: Reporter = SILENT) -> list[LogEntry]:
    """Those that will air as they stand, in order."""
    with Journal.of(station, reporter) as journal:
        ledger = Ledger(journal, dj.id)
        layouts = run_to_end(Voicing(station, dj, ledger, None, SILENT).standing(start, end))
        unvoiced = len(set(ledger.hours(start, end)) - layouts.keys())
    if station.settings.talk == "quiet":
        if layouts or unvoiced:
            reporter.note(f'{dj.id} makes no links. To have them, put talk = "regular" in station.toml.')
    elif unvoiced:
        reporter.note(f"Links are made with the sound, and {dj.id} has none for {counted(unvoiced, 'hour')}.")
    if changed := sum(layout is None for layout in layouts.values()):
        reporter.note(
            f"Left out: {dj.id}'s links in {counted(changed, 'changed hour')}. "
            "The next sync or export makes them again."
        )
    return [
        LogEntry(
            dj=dj.id,
            at=station.local_time(int(air_time(layout, item))),
            kind="link",
            text=item.text,
            writer=HOUSE,
            attempts=1,
            lore=(),
            story=None,
            rumour=None,
            hour=layout.hour,
            slot=None,
            voiced=True,
            presenter=guest.id
            if (guest := station.presenter(dj, layout.hour)) and guest.id != dj.id
            else None,
        )
        for layout in filter(None, layouts.values())
        for item in layout.as_listed()
        if item.kind == "link"
    ]
