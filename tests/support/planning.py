"""Planning hours in memory, over a handful of pages and songs."""

from datetime import UTC, datetime

from skywave._language.calendar import REAL
from skywave._lore.extract.roles.description import Description
from skywave._lore.extract.roles.standing import standing_of
from skywave._lore.page import Facts, Page, Section
from skywave._plan.planner import Planner
from skywave._records.lore import Subject, without_standing
from skywave._records.song import Song
from skywave._station.revising import revise_settings
from skywave._station.settings.lore_rules import LoreRules
from skywave._station.station import load_station

HOUR = 3600
START = int(datetime(2027, 1, 4, tzinfo=UTC).timestamp())
SONGS = tuple(
    Song(id=f"{colour} {bird}", title=f"{colour} {bird}", artist=f"The {colour} Band", seconds=170)
    for colour in ("Amber", "Indigo", "Olive", "Russet", "Scarlet")
    for bird in ("Plover", "Curlew", "Dunlin", "Avocet")
)


def page(title, kind, text=None, **details):
    usual = (
        f"{title} is known to everyone on the marsh, and has been for as long as the oldest eel can remember."
    )
    sections = (Section(paragraphs=(text or usual,)),)
    note = Page(key="", fingerprint="", title=title, sections=sections, stated=Facts(kind=kind))
    standing = standing_of(Description(note, title, sections, LoreRules(), REAL), kind, LoreRules(), ())
    return Subject(title=title, kind=kind, text=text or usual, standing=standing, **details)


WIKI = (
    *(
        page(name, "person")
        for name in ("Orla Venn", "Tam Sedge", "Ysolde Quay", "Brother Anselm", "Kip Teal")
    ),
    *(page(name, "place") for name in ("Eelmouth", "The Sunken Stair", "Reedholm (village)", "Tern Point")),
    *(page(name, "faction") for name in ("The Dyke Wardens", "The Punters")),
)


class Pages:
    """Lore with one passage a page."""

    def __init__(self, pages):
        self._subjects = tuple(pages)
        self.pages = tuple(map(without_standing, self._subjects))

    def subjects(self):
        return self._subjects

    def about(self, title):
        return [each for each in self.pages if each.title == title]

    def search(self, queries, limit):
        return [sorted(self.pages, key=lambda each: query not in each.text)[:limit] for query in queries]


def make_planner(station, pages=WIKI, songs=SONGS, dj=None, seed=1, segments_per_hour=4, **options):
    """Reads the folder afresh, so that a test's edits count."""
    station = load_station(station.root)
    return Planner(
        station,
        station.dj(dj),
        Pages(pages),
        songs,
        seed=seed,
        segments_per_hour=segments_per_hour,
        **options,
    )


def plan(planner, hours, start=START, world=None):
    """All the briefs, and the closing world."""
    world, briefs = world or planner.new_world(start), []
    for hour in range(start, start + hours * HOUR, HOUR):
        planned, world = planner.plan_hour(world, hour)
        briefs += planned
    return briefs, world


def told(brief):
    return " ".join((*brief.told_before, *brief.facts))


def write(station, name, text):
    path = station.root / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")


def with_latitude(station, latitude):
    revise_settings(station.root, writer={"latitude": latitude})
    return load_station(station.root)


def set_running_order(station, table):
    write(station, "station.toml", f'name = "Marsh Radio"\n[running_order]\n{table}')
