"""Who and what can appear in a DJ's stories."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from skywave._language.mentions import mentions
from skywave._language.names import bare, first_name, rank_and_surname
from skywave._language.sentences import first_sentence
from skywave._language.times import stated_times
from skywave._packs.material import Material
from skywave._packs.world_file import NAME_TABLES, Townsperson
from skywave._records.lore import Passage
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._support.seeded import salt_of

# A listener can get to know only so many, however large the wiki.
MOST = {"person": 80, "place": 50, "faction": 16}
# With fewer than this, the pack's names make up the number.
FEWEST = {"local": 8, "place": 10, "faction": 4, "threat": 2, "ruin": 3, "creature": 3, "thing": 3}
ENOUGH_AT_HOME = {"person": 8, "place": 8, "faction": 3}
_NOT_A_NAME = re.compile(r"[/:*\[\]{}|]|^lists? of\b|\d{3}", re.IGNORECASE)
# Nothing happens "at" a country.
_VAST = re.compile(
    r"\b(?:is|was|are) (?:an?|the) (?:(?!(?:in|of|on|by|near)\b)[\w'-]+,? ){0,4}?"
    r"(?:country|continent|nation|state|province|region|kingdom|empire|republic|territory"
    r"|oceans?|sea|planet|galaxy)(?=[,.]| (?:in|of|on|that|located|which|with)\b)"
)
_REMEMBERED = re.compile(r"^[^.]{0,60}? was an? ")


@dataclass(frozen=True)
class Member:
    name: str
    """As it is said in mid-sentence: "the Old Mill"."""
    short: str
    job: str | None = None
    page: Passage | None = None


class Cast:
    def __init__(self, material: Material, subjects: Sequence[Passage], dj: Dj, station_name: str) -> None:
        censor = Censor(dj)
        taken = {dj.name.casefold(), bare(station_name).casefold()}

        def is_sayable(member: Member) -> bool:
            tells_time = stated_times(member.name, in_passing=True)
            return censor.allows(f"{member.name} {member.job or ''}") and not tells_time

        def admit(members: Iterable[Member], room: int) -> list[Member]:
            admitted: list[Member] = []
            for member in members:
                key = bare(member.name).casefold()
                if len(admitted) < room and key not in taken and is_sayable(member):
                    taken.add(key)
                    admitted.append(member)
            return admitted

        present = [page for page in subjects if page.kind in MOST and _can_appear(page, dj)]
        # "Was a" is how a wiki speaks of the dead, unless it speaks so of everyone.
        living = [page for page in present if page.kind != "person" or not _REMEMBERED.match(page.text)]
        if sum(page.kind == "person" for page in living) >= FEWEST["local"]:
            present = living
        # Pages with no region may be about anywhere, so they stand in only for a thinly mapped home.
        at_home = Counter(page.kind for page in present if page.region)
        present = [page for page in present if page.region or at_home[page.kind] < ENOUGH_AT_HOME[page.kind]]
        present.sort(key=lambda page: salt_of(page.title))
        self.from_lore = {
            role: admit((member_for(page) for page in present if page.kind == role), room)
            for role, room in MOST.items()
        }
        self.from_lore |= {role: [] for role in FEWEST if role not in self.from_lore}
        self.roles: dict[str, list[Member]] = {}
        self.understudies: dict[str, list[Member]] = {}
        own, pack = material.world, material.stand_ins
        for role, named, spare in (
            ("local", map(_townsperson, own.townspeople), map(_townsperson, pack.townspeople)),
            *(
                (table.removesuffix("s"), map(_named, getattr(own, table)), map(_named, getattr(pack, table)))
                for table in NAME_TABLES
            ),
        ):
            members = self.from_lore[role] + admit(named, 200)
            extras = admit(spare, 200)
            needed = max(0, FEWEST[role] - len(members)) if members else len(extras)
            self.roles[role], self.understudies[role] = members + extras[:needed], extras[needed:]
        self.roles["person"] = self.from_lore["person"] + self.roles["local"]
        self.understudies["person"] = self.understudies["local"]
        everyone = (*self.roles.values(), *self.understudies.values())
        self.by_name = {member.name: member for members in everyone for member in members}


def member_for(page: Passage) -> Member:
    name = spoken_title(page)
    if page.kind != "person":
        return Member(name, name, page=page)
    # A first name stands alone only where the page itself uses it so.
    if (first := first_name(name)) and mentions(page.text.replace(name, ""), first, exactly=True):
        return Member(name, first, page=page)
    return Member(name, rank_and_surname(name) or name, page=page)


def spoken_title(page: Passage) -> str:
    """A page's title without a wiki's "(qualifier)", and with the article that its text gives it."""
    title = re.sub(r"\s*\([^()]*\)$", "", page.title).strip() or page.title
    name = bare(title)
    first = re.search(rf"(\b[Tt]he )?{re.escape(name)}(?!\w)", page.text)
    return f"the {name}" if name != title or (first and first[1] and page.kind != "person") else name


def _can_appear(page: Passage, dj: Dj) -> bool:
    gone = page.until is not None and (dj.year is None or page.until < dj.year)
    vast = page.kind == "place" and (page.title == page.region or _VAST.search(first_sentence(page.text)))
    return not (page.hearsay or gone or vast or _NOT_A_NAME.search(page.title)) and len(page.title) <= 48


def _townsperson(person: Townsperson) -> Member:
    return Member(person.name, person.short or first_name(person.name) or person.name, person.job)


def _named(name: str) -> Member:
    return Member(name, name)
