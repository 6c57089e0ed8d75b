"""A DJ's cast as its owner reads it."""

from collections.abc import Iterator, Sequence

from skywave._records.base import Record
from skywave._records.lore import Passage
from skywave._station.dj import Dj
from skywave._world.cast import MOST, Cast, member_for

_NAME_COLUMN = 28


class Entry(Record):
    name: str
    page: str
    role: str | None
    """None for a page that is left out."""
    reason: str
    gone: bool


def cast_list(cast: Cast, subjects: Sequence[Passage]) -> list[Entry]:
    parts = {
        each.page.title: (role, each.name) for role in MOST for each in cast.from_lore[role] if each.page
    }
    entries = []
    for page in subjects:
        role, name = parts.get(page.title) or (None, member_for(page).name)
        reason = cast.reasons[page.title] or "not a person, place, group, beast or object"
        gone = cast.verdicts[page.title].is_gone
        entries.append(Entry(name=name, page=page.title, role=role, reason=reason, gone=gone))
    return sorted(entries, key=lambda entry: [*MOST, None].index(entry.role))


def describe(entries: Sequence[Entry], dj: Dj, *, left_out: bool) -> Iterator[str]:
    if not entries:
        yield f"{dj.name} knows no lore, so the pack's names stand in. Add some with: skywave lore add"
        return
    for role in [None] if left_out else MOST:
        own = [entry for entry in entries if entry.role == role]
        yield f"{role or 'left out'} ({len(own):,})" + (
            "" if own or left_out else ": the pack's names stand in"
        )
        yield from (
            f"  {entry.page if left_out else entry.name:{_NAME_COLUMN}}  {entry.reason}" for entry in own
        )
    if left_out:
        yield f"\nPages that {dj.name} may not know are not listed. See: skywave lore stats --dj {dj.id}"
    else:
        count = sum(entry.role is None for entry in entries)
        yield f"\nPages left out: {count:,}. See why with --left-out."
    yield 'To correct one, put under [lore.pages] in station.toml: "Its title" = { role = "person" }'
