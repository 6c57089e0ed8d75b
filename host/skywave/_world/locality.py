"""Whether the lore ties a subject to the DJ's region, where its page gives it none."""

import re
from collections.abc import Sequence

from skywave._language.names import bare, region_key
from skywave._language.words import any_of
from skywave._records.lore import Passage, standing_of

# With fewer pages than this at home, the lore hardly knows of the region, and its silence says nothing.
_FEWEST_AT_HOME = 3
# From a shop to its town, and from the town to its county.
_STEPS = 2


def strangers(subjects: Sequence[Passage], region: str | None) -> dict[str, str]:
    """By title, each with the place that it is of; with "" if nothing says where it is."""
    if not region:
        return {}
    whereabouts = {page.title: standing_of(page).whereabouts for page in subjects}
    home = re.compile(any_of([region_key(region)]), re.IGNORECASE)
    near = {
        page.title
        for page in subjects
        if not page.hearsay and (page.region or home.search(f"{page.title}; {whereabouts[page.title]}"))
    }
    if len(near) < _FEWEST_AT_HOME:
        return {}
    places = {page.title for page in subjects if "place" in (page.kind, standing_of(page).kind)}
    rest = [page.title for page in subjects if page.title not in near and not page.hearsay]
    # "The Fen town of Eelmouth" places it, whichever page says so.
    beside = re.compile(rf"(?i:{home.pattern}) (?:[a-z]+ ){{1,3}}({any_of(map(bare, places))})")
    placed = {name for page in subjects if home.search(page.text) for name in beside.findall(page.text)}
    near |= {title for title in rest if bare(title) in placed}
    for _ in range(_STEPS):
        at_home = re.compile(any_of(map(bare, places & near)))
        near |= {title for title in rest if title not in near and at_home.search(whereabouts[title])}
    # A land that is spoken of at home may be the one that home is in.
    at_home_they_say = " ".join(whereabouts[title] for title in near & places)
    lands = (page.title for page in subjects if page.hearsay or standing_of(page).is_a_land)
    far = {title for title in lands if title in places - near and bare(title) not in at_home_they_say}
    away = {title: "" for title in rest if title not in near}
    for _ in range(_STEPS):
        abroad = re.compile(any_of(map(bare, far)))
        away |= {
            title: found[0]
            for title in away
            if not away[title] and (found := abroad.search(whereabouts[title]))
        }
        far |= {title for title in places if away.get(title)}
    return away
