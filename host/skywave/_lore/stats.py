"""What the lore holds, and how much of it one DJ may know."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from skywave._language.calendar import REAL, Calendar
from skywave._lore.extract.eras import later_eras
from skywave._lore.filters import DjFilter
from skywave._lore.forbidden import knowing_other_names
from skywave._lore.index.index import Index
from skywave._lore.index.snapshot import Snapshot
from skywave._lore.readers.sources import is_in_lore_folder
from skywave._records.base import Record
from skywave._station.censor import other_names_of
from skywave._station.dj import Dj


class DjStats(Record):
    """In passages, but for `subjects`. A passage hidden for several reasons counts under the first."""

    dj: str
    known: int
    hearsay: int
    undated: int
    hidden: dict[str, int]
    subjects: dict[str, int]
    other_names: dict[str, list[str]]
    """Of each forbidden subject."""


class Stats(Record):
    """In pages, but for `passages`."""

    pages: int
    passages: int
    sources: dict[str, int]
    kinds: dict[str, int]
    regions: dict[str, int]
    undated: int
    years: tuple[int, int] | None
    eras: dict[str, int]
    """The years assumed for later games and books, where no mapping gives one."""
    left_out: dict[str, int]
    share: DjStats | None


def gather_stats(index: Index, dj: Dj | None) -> Stats:
    snapshot = index.snapshot()
    listing = snapshot.pages
    kept = [page for page in listing if not page.facts.excluded]
    years = [page.facts.year for page in kept if page.facts.year is not None]
    return Stats(
        pages=len(kept),
        passages=snapshot.size,
        sources=_count("lore/" if is_in_lore_folder(page.source) else page.source for page in kept),
        kinds=_count(page.facts.kind or "other" for page in kept),
        regions=_count(page.facts.region or "no region" for page in kept),
        undated=len(kept) - len(years),
        years=(min(years), max(years)) if years else None,
        eras={name: year for name, year in later_eras(index.eras).items() if year is not None},
        left_out=_count(page.facts.excluded for page in listing if page.facts.excluded),
        share=_dj_stats(snapshot, dj) if dj else None,
    )


def _count(names: Iterator[str]) -> dict[str, int]:
    return dict(Counter(names).most_common())


def _dj_stats(snapshot: Snapshot, dj: Dj) -> DjStats:
    dj_filter, dj = DjFilter(dj, snapshot.pages), knowing_other_names(dj, snapshot.pages)
    reasons: Counter[str] = Counter()
    subjects: set[tuple[str, str]] = set()
    hearsay = undated = 0
    for chunk in snapshot.chunks():
        reason = dj_filter.reason_to_hide(chunk)
        reasons[reason] += 1
        if not reason:
            hearsay += dj_filter.is_hearsay(chunk)
            undated += chunk.year is None
            if chunk.position == 0:
                subjects.add((chunk.kind, chunk.title.casefold()))
    return DjStats(
        dj=dj.label,
        known=reasons.pop("", 0),
        hearsay=hearsay,
        undated=undated,
        hidden=dict(sorted(reasons.items())),
        subjects=Counter(kind for kind, _ in sorted(subjects)),
        other_names={subject: other_names_of(subject, dj) for subject in dj.knowledge.forbidden},
    )


def describe(stats: Stats, calendar: Calendar = REAL) -> Iterator[str]:
    said = calendar.year_in_words
    yield f"{stats.pages:,} pages, in {stats.passages:,} passages"
    dated = f"{said(stats.years[0])} to {said(stats.years[1])}, " if stats.years else ""
    rows = {
        "From": _listed(_by_folder(stats.sources)),
        "Kinds": _listed(stats.kinds),
        "Regions": _listed(stats.regions),
        "Years": f"{dated}{stats.undated:,} pages undated" if stats.pages else "",
        "Assumed": "; ".join(f"{name} is set in {said(year)}" for name, year in stats.eras.items()),
        "Left out": _listed(stats.left_out),
    }
    yield from (f"  {label + ':':10}{text}" for label, text in rows.items() if text)
    if share := stats.share:
        yield f"\n{share.dj} may know {share.known:,} passages ({share.known / (stats.passages or 1):.0%})"
        first_hand = share.known - share.hearsay
        yield f"  {first_hand:,} first-hand and {share.hearsay:,} as hearsay; {share.undated:,} are undated"
        yield f"  Subjects to cast: {_listed(share.subjects) or 'none'}"
        yield from (f"  Hidden: {count:,} {reason}" for reason, count in share.hidden.items())
        for subject, names in share.other_names.items():
            yield from [f"  Forbidden with {subject}: {'; '.join(names)}"] if names else []


def _by_folder(sources: dict[str, int]) -> dict[str, int]:
    """A vault has a file for every page, so such files are counted under the outermost folder of them."""
    folders = {name: PurePosixPath(name).parent for name, pages in sources.items() if pages == 1}
    shared = {folder for folder, files in Counter(folders.values()).items() if files > 1 and folder.name}
    counts: Counter[str] = Counter()
    for name, pages in sources.items():
        above = [each for each in PurePosixPath(name).parents if each in shared and name in folders]
        counts[f"{above[-1]}/" if above else name] += pages
    return dict(counts.most_common())


def _listed(counts: dict[str, int], most: int = 8) -> str:
    shown = [f"{name} ({count:,})" for name, count in list(counts.items())[:most]]
    return "; ".join(shown) + (f"; {len(counts) - most:,} more" if len(counts) > most else "")
