"""All that casting needs to know of a page, whatever the DJ's year."""

import re
from collections.abc import Sequence
from typing import get_args

from skywave._language.clauses import has_main_clause
from skywave._language.names import bare, region_key
from skywave._lore.extract.kinds import is_overview, kind_named_by
from skywave._lore.extract.mappings import mappings_for
from skywave._lore.extract.roles import nouns
from skywave._lore.extract.roles.description import Description, is_plural, words_of
from skywave._lore.extract.roles.endings import ending_of, is_said_to_last
from skywave._lore.extract.roles.neighbours import (
    TOO_LARGE,
    Finding,
    as_group,
    as_person,
    as_place,
    why_not_a_name,
    why_played,
)
from skywave._lore.extract.roles.sorts import as_sort, common_noun
from skywave._lore.extract.works import WORK_FIELDS, works_filed_under
from skywave._records.lore import Ending, GivenRole, LoreKind, Standing
from skywave._station.settings.lore_rules import LoreRules

_TIES_FIELD = re.compile(r"affiliations?|factions?|allegiances?|organi[sz]ations?|member of|controlled by")
_PLAY = re.compile(
    r"(?i)[\d\W]*(?:(?:game |session )?(?:mechanics|sessions?|recaps?)|session[ _-](?:notes|logs?)|homebrew"
    r"|house rules)|(?:session|arc|party|episode) #?\d+\b.*|.*\bwiki"
)
_SPEAKS_OF_SOMEONE = re.compile(r"[^.]*\. (?:He|She|His|Her) ")
_SOMEONE = re.compile(r"(?i)\b(?:he|she|his|her|is|are)\b")
_HOME_FIELD = re.compile(
    r"(?:current |base )?locations?|region|area|territory|country|place|home ?(?:world|town)?|residence|base"
    r"|headquarters|part of|planet|system|sector|description"
)
_WHEREABOUTS = 400
_A_BUSINESS = re.compile(r"(?i)\b(?:\w*corporation|conglomerate|firm|manufacturer)\b")
# In "the Eelmouth road", the article is not the town's.
_ENDS_A_PHRASE = r"(?=[,.;:)]|$| (?:is|was|are|were|ha[sdv]e?|and|or|in|on|at|of|to|for|with|as|\w+ed)\b)"
_KIND_OF_ROLE: dict[str, LoreKind] = {
    "person": "person",
    "place": "place",
    "ruin": "place",
    "faction": "faction",
}
_NAMED = ("person", "place", "faction")
_SORTS = ("creature", "thing")
_MORE_PLACES = frozenset(("dungeon", "ruin", "lair", "tomb", "kingdom", "nation", "duchy"))
# Whoever is listed in so many games or books is most often only remembered in the later ones.
MANY_WORKS = 3


def standing_of(
    about: Description, filed: LoreKind, rules: LoreRules, eras: Sequence[int], regions: Sequence[str] = ()
) -> Standing:
    """`eras` are the years of the games or books that it appears in; `regions` are the station's."""
    page, standing = about.page, _in_its_role(about, filed, rules, eras)
    labels = (about.name, *page.folders, about.fields.get("type", ""))
    update: dict[str, object] = {
        "is_by_fans": page.origin == "fan wiki" or bool(page.works or works_filed_under(page)),
        "is_sifted": about.is_sifted and page.origin != "encyclopaedia",
        "is_about_play": page.origin == "note" and any(map(_PLAY.fullmatch, labels)),
        "is_a_land": standing.reason.startswith(TOO_LARGE),
    }
    if standing.kind in _NAMED and not page.stated.kind:
        homes = (value for field, value in page.infobox if _HOME_FIELD.fullmatch(field))
        # People and groups move about, so a word of a region anywhere on the page is enough.
        text = "" if standing.kind == "place" else about.text.lower()
        words = (
            *(each for each in regions if region_key(each) in text),
            *homes,
            *page.categories,
            *page.folders[-1:],
        )
        update["whereabouts"] = f"{'; '.join(words)[:_WHEREABOUTS]}; {about.lead[:_WHEREABOUTS]}"
        update["is_vague"] = _is_vague(about)
    return standing.model_copy(update=update)


def _is_vague(about: Description) -> bool:
    if about.definition.phrase or _SOMEONE.search(about.lead):
        return False
    is_its_subject = about.with_subject_marked(bare(about.first_sentence)).startswith("@")
    return not is_its_subject or has_main_clause(about.first_sentence) == "no"


def _in_its_role(about: Description, filed: LoreKind, rules: LoreRules, eras: Sequence[int]) -> Standing:
    page, mappings = about.page, mappings_for(about.page, rules)
    is_stated = bool(page.stated.kind or any(each.kind for _, each in mappings))
    kind = filed if is_stated else _kind(about, filed)
    role, reason = _finding(about, kind, is_stated)
    is_nameless = kind in _NAMED and bool(why_not_a_name(about, kind))

    mapped = [(table, each.role, f"[lore.{table}] says so") for table, each in mappings if each.role]
    own = [(each, why) for table, each, why in mapped if table == "pages"]
    typed = about.fields.get("role", "").lower() if page.origin == "note" else ""
    own += [(each, f"role: {each}") for each in get_args(GivenRole) if each == typed]
    # A category says what its members are, but not that each has a name or is still alive.
    shared = [(each, why) for _, each, why in mapped if not is_nameless or each in _SORTS]
    if given := own or shared:
        chosen, reason = given[0]
        if chosen == "gone":
            return Standing(kind=kind, reason=reason, ending=Ending(reason=reason), is_given=True)
        role, kind = None if chosen == "none" else chosen, _KIND_OF_ROLE.get(chosen, kind)

    standing = Standing(
        role=role, reason=reason, size=len(about.text), is_given=bool(own), is_mapped=bool(given)
    )
    if role in _SORTS:
        extinct = not own and (about.defined_as({"extinct"}) or about.filed_as({"extinct"}))
        details = {"spoken": common_noun(about) or bare(about.name)}
        return standing.model_copy(update={**details, "ending": Ending(reason=extinct) if extinct else None})
    if not role and (is_nameless or kind not in _NAMED or is_overview(about.name)):
        return standing
    standing = standing.model_copy(update={"kind": kind, "spoken": _with_article(about, kind)})
    return standing if own else _placed_in_time(standing, about, eras)


def _placed_in_time(standing: Standing, about: Description, eras: Sequence[int]) -> Standing:
    page, tense = about.page, about.tense
    # Whoever the owner's own notes put in the present is there, however old.
    is_timeless = page.origin != "fan wiki" and not page.works and tense != "past"
    years = [] if is_timeless else [*about.years_in(about.text), *eras]
    listed = (value.split(", ") for field, value in page.infobox if WORK_FIELDS.fullmatch(field))
    is_recurring = standing.kind == "person" and max(map(len, listed), default=0) >= MANY_WORKS
    ties = (value for field, value in page.infobox if _TIES_FIELD.fullmatch(field))
    tense = tense or ("past" if is_recurring else None)
    update = {
        "ending": ending_of(about, standing.kind),
        "tense": None if tense == "past" and is_said_to_last(about) else tense,
        "seen": (min(years), max(years)) if years else None,
        "ties": ", ".join([about.definition.phrase, *ties])[:300],
    }
    return standing.model_copy(update=update)


def _with_article(about: Description, kind: LoreKind) -> str:
    """Empty where the title or the owner's own opening shows how to say it."""
    name = about.name
    if kind == "person" or name != bare(name) or (about.page.stated.kind and name in about.opening):
        return ""
    head, of, _ = name.partition(" of ")
    last_word = words_of(head)[-1:]
    is_collective = kind == "faction" and (is_plural(name) or not nouns.GROUP.isdisjoint(last_word))
    text = f"{about.first_sentence}\n{about.text}"
    uses = re.findall(rf"(?m)(\b[Tt]he |[a-z,] |^)({re.escape(name)}){_ENDS_A_PHRASE}", text)
    # A database may open each entry with the bare title.
    articles = [before.lower() == "the " for before, _ in uses if before or not is_collective]
    is_a_brand = is_plural(name) and _A_BUSINESS.search(about.first_sentence)
    if (is_a_brand or re.search(r"['’]s\b", head)) and not any(articles):
        return name
    if is_collective and (of or is_plural(name)):
        takes_the = True
    elif articles:
        takes_the = sum(articles) * 2 >= len(articles)
    else:
        takes_the = is_collective or (" " in name and not nouns.TAKES_THE.isdisjoint(last_word))
    return f"the {name}" if takes_the else name


def _kind(about: Description, filed: LoreKind) -> LoreKind:
    """The index's kind comes from fewer nouns, and from folders that hold a group's members too."""
    kinds = set(map(kind_named_by, about.definition.heads))
    if filed != "event" and "person" in kinds and _SPEAKS_OF_SOMEONE.match(about.lead):
        return "person"
    is_many = about.definition.verb in ("are", "were")
    if filed in ("person", "other") and is_many and about.defined_as(nouns.GROUP, noun=True):
        return "faction"
    if filed == "other" and not about.filed_as(nouns.NO_NEIGHBOUR | nouns.BEAST, noun=True):
        if about.defined_as(nouns.SETTLED | nouns.WORLD | _MORE_PLACES, noun=True):
            return "place"
        if about.defined_as({"horde", "syndicate", "cartel", "sect", "coalition", "outfit"}, noun=True):
            return "faction"
    return filed


def _finding(about: Description, kind: LoreKind, is_stated: bool) -> Finding:
    if is_overview(about.name):
        return None, "a list or an overview"
    is_misfiled = not is_stated and kind != "event" and about.filed_as(nouns.BEAST, noun=True)
    if (kind == "other" or is_misfiled) and (found := as_sort(about)):
        return found
    if kind not in _NAMED:
        return None, "an event" if kind == "event" else ""
    if reason := (kind == "person" and why_played(about)) or why_not_a_name(about, kind):
        return None, reason
    return {"person": as_person, "faction": as_group, "place": as_place}[kind](about)
