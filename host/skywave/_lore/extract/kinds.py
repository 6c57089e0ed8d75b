"""Telling people, places, factions and events apart."""

import re

from skywave._language.sentences import first_sentence, without_asides
from skywave._language.words import noun_forms
from skywave._lore.page import Page
from skywave._records.lore import LoreKind

_NOUNS: dict[LoreKind, str] = {
    "person": """
        person people character npc individual biography man woman boy girl child companion resident
        officeholder politician president king queen lord lady prince princess emperor monarch royalty
        ruler mayor sheriff elder leader chief founder captain commander general officer soldier guard
        knight warrior hero merchant trader shopkeeper innkeeper owner farmer smith blacksmith doctor
        medic nurse mechanic engineer scientist philosopher writer author novelist poet singer musician
        artist actor actress director teacher priest priestess wizard witch mage hunter scout courier
        pilot sailor smuggler thief keeper cook baker ferryman fisherman miner scavenger mercenary
        ranger paladin cleric druid bard rogue bartender barkeep
        daughter son wife husband mathematician""",
    "place": """
        place location settlement town city village hamlet capital country state province territory
        region county district continent island ocean sea lake river bay harbour harbor port mountain
        valley canyon desert forest marsh swamp cave mine ruin building tower castle fort fortress
        outpost camp farm inn tavern bar shop store market temple church bridge causeway road station
        bunker vault lighthouse factory planet moon landmark street realm""",
    "faction": """
        faction organization organisation group guild gang clan tribe order cult army militia military
        force navy company corporation cooperative union league alliance party council government
        society brotherhood institute agency band crew dynasty conference""",
    "event": """
        event war battle conflict siege skirmish raid massacre rebellion revolt uprising revolution
        mutiny disaster flood famine plague earthquake storm festival holiday ceremony election
        expedition spaceflight incident invasion""",
}
_KINDS = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}
# What people file notes under. As a tag, "river" may only be a topic, but "location" says what a note is.
_FILED_AS: dict[LoreKind, str] = {
    "person": "person people character npc pc individual",
    "place": "place location settlement geography atlas poi area",
    "faction": "faction organization organisation group",
    "event": "event",
    "other": """
        item object thing artifact artefact weapon armor armour spell creature monster bestiary species race
        deity god religion concept technology vehicle session journal""",
}
_LABELS = {noun: kind for kind, nouns in _FILED_AS.items() for noun in nouns.split()}
_THE_PARTY = re.compile(r"(?i)(?:the )?part(?:y|ies)")
_TYPE_FIELD = re.compile(r"type|note ?(?:type|icon)|category")
_OF_A_PERSON = ("pronouns", "gender", "occupation", "player")
_AN_INDEX = re.compile(
    rf"(?i).*\b(?:index|overview|MOC)$|(?:\w+ )?(?:{'|'.join(_LABELS)})s(?: (?:of|in) .*)?$|people$"
)
_DEFINITION = re.compile(r"\b(?:is|was|are|were) (?:an?|the|one of the) (.{1,120})")
_END_OF_PHRASE = re.compile(
    r"[,.;:]| (?:of|in|on|at|by|for|from|to|with|who|whose|that|which|where|near|between|and|or|\w{3,}ed|"
    r"among|about|as|over|under|across|around|along|cut|living|working|built|led|run|known|found|held|fought)\b(?!-)"
)
_LIFE = re.compile(r"\d+s?(?: BCE?)? (?:births|deaths)$|living people$", re.IGNORECASE)
_ABOUT_A_SUBJECT = re.compile(
    r"(?:lists?|index|builder|glossary|timeline|history|geography|economy|politics|demographics|"
    r"transport|culture|foreign relations) (?:of|in) |timeline$|\d+s?$",
    re.IGNORECASE,
)


def kind_named_by(phrase: str) -> LoreKind | None:
    """The kind of a phrase's last word: "Harbour towns" are places."""
    last = ["", *re.findall(r"[a-z]+", phrase.lower())][-1]
    spellings = noun_forms(last) if last.endswith("s") else (last,)
    return next((_KINDS[word] for word in spellings if word in _KINDS), None)


def kind_of_label(label: str) -> LoreKind | None:
    """For a tag or folder that says what is in it: "02 NPCs" and "Harbour towns", but not "Eel Town"."""
    words = re.findall(r"[a-z]+", re.split(r"(?i) (?:of|in|and|&) ", label)[0].lower())
    if not words or _THE_PARTY.fullmatch(label):
        return None
    last = words[-1]
    if last.endswith("s") and (kind := _LABELS.get(last) or _LABELS.get(last[:-1]) or kind_named_by(last)):
        return kind
    if last.endswith("ies"):
        return _LABELS.get(f"{last[:-3]}y")
    return _LABELS.get(last) if len(words) == 1 or last in ("npc", "people") else None


def _as_filed(page: Page) -> LoreKind | None:
    """By a note's `type`, then its tags, then its own folder, then its fields."""
    types = [value for name, value in page.infobox if _TYPE_FIELD.fullmatch(name)]
    tags = [re.sub(r"(?i)^(?:type|kind|category)/", "", tag) for tag in page.categories]
    # The tag "location/marsh" may be where somebody lives, so it comes last.
    labels = (
        *(tag for tag in tags if "/" not in tag),
        *page.folders[-1:],
        *(tag.split("/")[0] for tag in tags),
    )
    kinds = (*(kind_of_label(each) or kind_named_by(each) for each in types), *map(kind_of_label, labels))
    by_fields: LoreKind | None = "person" if any(name in _OF_A_PERSON for name, _ in page.infobox) else None
    return next(filter(None, kinds), by_fields)


def is_overview(title: str) -> bool:
    """Such as "List of mayors": true lore, but not a subject that can be cast."""
    return bool(_ABOUT_A_SUBJECT.match(title))


def kind_of(page: Page, name: str) -> LoreKind:
    if is_overview(name):
        return "other"
    if any(_LIFE.match(category) for category in page.categories):
        return "person"
    if page.origin == "note" and (filed := _as_filed(page)):
        # A folder's own note, such as "NPCs", is about all that is in it.
        return "other" if _AN_INDEX.match(name) else filed
    box = re.sub(r"info ?box|box$", " ", page.infobox_name)
    if kind := next(filter(None, map(kind_named_by, reversed(box.split()))), None):
        return kind
    if (page.infobox_name and page.origin == "encyclopaedia") or not _is_proper_name(page, name):
        return "other"
    # An encyclopaedia files a page under every topic that it touches.
    by_category = None if page.origin == "encyclopaedia" else _by_category(page)
    # "The Long Causeway" is a causeway, but Tom Bridge is not a bridge.
    by_name = kind_named_by(name) if page.opening.startswith(f"The {name.removeprefix('The ')}") else None
    by_folder = next(filter(None, map(kind_of_label, reversed(page.folders))), None)
    return by_category or _by_definition(page) or by_name or by_folder or "other"


def _is_proper_name(page: Page, name: str) -> bool:
    """A page that writes "an astronaut" in its own text is about astronauts, and not about someone."""
    text = " ".join(paragraph for section in page.sections[:3] for paragraph in section.paragraphs)
    common = len(re.findall(rf"\b{re.escape(name[0].lower() + name[1:])}s?\b", text))
    return page.origin == "note" or name[0].islower() or common < max(1, text.count(name) // 2)


def _by_category(page: Page) -> LoreKind | None:
    heads = (re.split(r" (?:of|in|from|by) ", category)[0] for category in page.categories)
    # In a note, "party" tags each of the adventurers.
    heads = (head for head in heads if page.origin != "note" or not _THE_PARTY.fullmatch(head))
    kinds = [kind for head in heads if (kind := kind_named_by(head))]
    return max(kinds, key=kinds.count, default=None)


def _by_definition(page: Page) -> LoreKind | None:
    match = _DEFINITION.search(without_asides(first_sentence(page.opening)))
    if not match:
        return None
    first, _, rest = match[1].partition(" ")  # "a ruined tower": the first word never ends the phrase.
    return kind_named_by(_END_OF_PHRASE.split(f"x{first} {rest}")[0][1:])
