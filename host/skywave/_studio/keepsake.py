"""A show as one page to share. It has no script, and loads nothing."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from skywave._records.show import Event, ShowInfo
from skywave._shows.announcer import round_scores, totals
from skywave._shows.exports import Credits

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def as_page(info: ShowInfo, events: Sequence[Event]) -> str:
    return _TEMPLATES.get_template("keepsake.html").render(
        info=info,
        events=events,
        places={seat.id: place for place, seat in enumerate(info.seats)},
        avatars={seat.id: seat.avatar or seat.name[:1] for seat in info.seats},
        scores=round_scores(events),
        totals=totals(events),
        words=sorted((event.data["word"], event.data["meaning"]) for event in events if event.kind == "word"),
        credits=Credits(info, events),
    )
