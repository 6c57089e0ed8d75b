"""Who and what can appear in a DJ's stories."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from skywave._language.mentions import mentions
from skywave._language.names import bare, first_name, rank_and_surname, without_qualifier
from skywave._language.times import stated_times
from skywave._packs.material import Material
from skywave._packs.world_file import NAME_TABLES, Townsperson
from skywave._records.lore import Passage, standing_of, without_standing
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._support.seeded import salt_of
from skywave._world.casting import Verdict, verdicts_on

# A listener can get to know only so many, however large the wiki.
MOST = {"person": 80, "place": 50, "faction": 16, "threat": 12, "ruin": 24, "creature": 24, "thing": 24}
# With fewer than this, the pack's names make up the number.
FEWEST = {"local": 8, "place": 10, "faction": 4, "threat": 2, "ruin": 3, "creature": 3, "thing": 3}
ENOUGH = {"person": 8, "place": 8, "faction": 3, "threat": 3, "ruin": 4}
# People and groups move about, so in lore that knows of no other region it takes more to do without them.
ROAMING = 4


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

        verdicts = verdicts_on(subjects, dj)
        self.verdicts = {each.page.title: each for each in verdicts}
        """By a page's title, whether or not it is from the DJ's region and there is room for it."""
        self.reasons = {each.page.title: each.reason for each in verdicts}
        """By a page's title, why it has its role, or why it is not cast."""
        self.from_lore: dict[str, list[Member]] = {}
        for role, room in MOST.items():
            chosen: list[tuple[int, Member]] = []
            suited = [each for each in verdicts if each.role == role]
            for verdict, objection in _shortlist(suited, role, any(page.hearsay for page in subjects)):
                if not objection and len(chosen) >= room and not verdict.standing.is_given:
                    objection = f"there is room for {room}, and others have longer pages"
                if not objection and (admitted := admit([member_for(verdict.page)], 1)):
                    chosen.append((salt_of(verdict.page.title), admitted[0]))
                else:
                    self.reasons[verdict.page.title] = objection or "its name is taken, or cannot be said"
            self.from_lore[role] = [member for _, member in sorted(chosen, key=lambda pair: pair[0])]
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
    standing, page = standing_of(page), without_standing(page)
    name = standing.spoken or spoken_title(page)
    if standing.kind != "person":
        return Member(name, name, page=page)
    # A first name stands alone only where the page itself uses it so.
    if (first := first_name(name)) and mentions(page.text.replace(name, ""), first, exactly=True):
        return Member(name, first, page=page)
    return Member(name, rank_and_surname(name) or name, page=page)


def spoken_title(page: Passage) -> str:
    """A page's title without a wiki's "(qualifier)", and with the article that its text gives it."""
    title = without_qualifier(page.title).strip()
    name = bare(title)
    # A file's name has a straight apostrophe where an editor has curled the text's.
    spelled = re.sub("['’]", "['’]", re.escape(name))
    first = re.search(rf"(\b[Tt]he )?{spelled}(?!\w)", page.text)
    return f"the {name}" if name != title or (first and first[1] and page.kind != "person") else name


def _shortlist(verdicts: list[Verdict], role: str, has_regions: bool) -> Iterator[tuple[Verdict, str]]:
    """The best claims first, each with the reason to pass it over if there is one."""
    enough = ENOUGH.get(role, len(verdicts) + 1)
    near = [each for each in verdicts if not each.page.hearsay and not each.objection]
    # Those that nothing places may be from anywhere, so they stand in only where there are too few others.
    at_home = sum(bool(each.page.region) for each in near)
    is_mapped = at_home >= (enough if has_regions or role in ("place", "ruin") else ROAMING * enough)
    # Signs of a horde are found along a road, and signs of its chief are not.
    has_bands = role == "threat" and sum(each.standing.kind == "faction" for each in near) >= FEWEST[role]
    for each in sorted(verdicts, key=lambda each: (not each.standing.is_given, -each.standing.size)):
        if each.standing.is_given:
            yield each, ""
        elif each.page.hearsay:
            yield each, f"from another region, {each.page.region}"
        elif has_bands and each.standing.kind == "person" and not each.standing.is_mapped:
            yield each, "hostile, and there are enough hostile groups"
        elif is_mapped and not each.page.region and not each.is_near:
            yield each, "has no region, and enough others are from the DJ's"
        else:
            yield each, each.objection


def _townsperson(person: Townsperson) -> Member:
    return Member(person.name, person.short or first_name(person.name) or person.name, person.job)


def _named(name: str) -> Member:
    return Member(name, name)
