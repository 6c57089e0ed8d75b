"""Who may ring the station: someone whom listeners have just heard of, in a story or a rumour."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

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
_SOMEONE = "(?:boy|girl|child|children|man|woman|people|crew|ships?)"
_GRAVE = re.compile(
    r"\b(?:trapped|stranded|adrift|overdue|captives?|prisoners?|ransom\w*|unconscious|fever\w*|sickness"
    r"|illness|poison\w*|bombs?|mines|search(?:ers| part(?:y|ies))|been missing for|not come (?:home|back)"
    rf"|{_SOMEONE}(?: \w+){{0,3}} (?:lost|missing)|(?:lost|missing) {_SOMEONE})\b",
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
                _IN_TROUBLE.search(each) or _ELSEWHERE.search(each) or _is_grave(each)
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
    """A light call must not fall on a grave matter, nor a grave one give away what is coming."""
    for story in hour.world.story_state.active:
        if story.latest:
            matter = Matter(f"{story.id} {len(story.acts)}", "story", story.title, story.latest, story.recap)
            if _is_grave(*_sentences_of(matter)):
                yield replace(matter, about="trouble")
            elif not _is_grave(*(act.telling.text for act in story.acts)):
                yield matter
    for rumour in hour.world.gossip_tracker.active:
        # A call about trouble takes it for real, which a rumour may not prove to be.
        if rumour.latest and not _is_grave(rumour.topic, rumour.latest.text):
            yield Matter(f"{rumour.id} {len(rumour.stages)}", "rumour", rumour.topic, rumour.latest)


def _is_grave(*texts: str) -> bool:
    text = " . ".join(texts)
    return mood_of(text) in ("loss", "danger") or bool(_GRAVE.search(text))


def _sentences_of(*matters: Matter) -> list[str]:
    texts = (text for matter in matters for text in (matter.topic, matter.latest.text, matter.recap))
    return [sentence for text in texts for sentence in sentences(text)]


def _naming(member: Member, told: list[str]) -> list[str]:
    return [
        each for each in told if any(mentions(each, n, exactly=True) for n in (member.name, member.short))
    ]
