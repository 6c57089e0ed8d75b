"""Who may ring the station: someone whom listeners have just heard of, in a story or a rumour."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skywave._language.mentions import mentions
from skywave._language.mood import mood_of
from skywave._language.sentences import sentences
from skywave._packs.world_file import CallSubject
from skywave._records.voice import Pitch
from skywave._world.cast import Member
from skywave._world.hour import Hour
from skywave._world.state import Telling

_IN_TROUBLE = re.compile(
    r"\b(?:missing|vanish\w+|disappear\w+|trapped|stranded|adrift|overdue|captive|captured|prisoner|ransom\w*"
    r"|seized|taken|held|arrest\w*|locked|cells?|unconscious|fever\w*|sick\w*|ill|bedridden|cursed?|no word"
    r"|no sign|last seen|not been (?:seen|heard)|not (?:come|returned|answer\w*|woken))\b",
    re.IGNORECASE,
)
_ELSEWHERE = re.compile(
    r"\b(?:(?:set|setting) (?:out|off)|gone|left|fled|lost|hiding|stuck|asleep|silen\w+|voice|turned into)\b",
    re.IGNORECASE,
)
_PITCHES: dict[Pitch, tuple[str, str]] = {
    "low": (
        "he him his himself man husband father son king",
        "mr mister sir lord brother father uncle king prince",
    ),
    "high": (
        "she her hers herself woman wife mother daughter queen",
        "mrs ms miss madam dame lady sister mother aunt granny queen princess widow",
    ),
}


@dataclass(frozen=True)
class Matter:
    """A running story or rumour, as far as it has been told."""

    id: str
    """It changes with each act or stage."""
    about: CallSubject
    topic: str
    latest: Telling
    recap: str = ""


def possible_callers(hour: Hour) -> Iterator[tuple[Member, Matter]]:
    matters, barred = list(_matters(hour)), hour.unavailable() | {dj.name for dj in hour.setting.station.djs}
    told = _sentences_of(*matters)
    for matter in matters:
        if not hour.allows_in_break(f"{matter.topic}. {matter.latest.text} {matter.recap}"):
            continue
        for member in people_in(hour, matter):
            is_the_topic = re.search(rf"{re.escape(member.name)}(?!'s)", matter.topic)
            is_out_of_reach = any(
                _IN_TROUBLE.search(each) or _ELSEWHERE.search(each) or mood_of(each) in ("loss", "danger")
                for each in _naming(member, told)
            )
            if not (member.name in barred or is_the_topic or is_out_of_reach):
                yield member, matter


def people_in(hour: Hour, matter: Matter) -> list[Member]:
    """Only those whom the cast allows today: the lore may have changed since it was worded."""
    cast = hour.setting.cast
    people = {member.name: member for member in (*cast.roles["person"], *cast.understudies["person"])}
    return [people[name] for name in matter.latest.names if name in people]


def pitch_of(hour: Hour, member: Member) -> Pitch | None:
    """As the pack gives it, or as a form of address or the page's pronouns suggest."""
    material = hour.setting.material
    for person in (*material.world.townspeople, *material.stand_ins.townspeople):
        if person.name == member.name and person.voice:
            return person.voice
    words = re.findall(r"\w+", member.page.text.lower() if member.page else "")
    first = member.name.lower().split()[0].rstrip(".")
    low, high = (
        100 * (first in titles.split()) + sum(map(words.count, pronouns.split()))
        for pronouns, titles in _PITCHES.values()
    )
    return None if low == high else "low" if low > high else "high"


def _matters(hour: Hour) -> Iterator[Matter]:
    found = [
        Matter(f"{story.id} {len(story.acts)}", "story", story.title, story.latest, story.recap)
        for story in hour.world.story_state.active
        if story.latest
    ] + [
        Matter(f"{rumour.id} {len(rumour.stages)}", "rumour", rumour.topic, rumour.latest)
        for rumour in hour.world.gossip_tracker.active
        if rumour.latest
    ]
    for matter in found:
        told = _sentences_of(matter)
        of_people = (each for member in people_in(hour, matter) for each in _naming(member, told))
        is_grave = mood_of(" ".join(told)) in ("loss", "danger") or any(map(_IN_TROUBLE.search, of_people))
        # A call of the graver kind takes the trouble for real, which a rumour may not prove to be.
        if not is_grave:
            yield matter
        elif matter.about == "story":
            yield Matter(matter.id, "trouble", matter.topic, matter.latest, matter.recap)


def _sentences_of(*matters: Matter) -> list[str]:
    texts = (text for matter in matters for text in (matter.topic, matter.latest.text, matter.recap))
    return [sentence for text in texts for sentence in sentences(text)]


def _naming(member: Member, told: list[str]) -> list[str]:
    return [
        each for each in told if any(mentions(each, n, exactly=True) for n in (member.name, member.short))
    ]
