"""Keeping to the fiction: leaving out the pages, sections and sentences that speak from outside it."""

import re
from collections.abc import Sequence

from skywave._language.orders import addresses_a_model
from skywave._language.sentences import first_sentence, sentences, without_asides
from skywave._language.words import any_of
from skywave._lore.extract.mappings import section_mappings
from skywave._lore.extract.works import as_spelled, title_words, without_credit, works_filed_under
from skywave._lore.page import Page, Section
from skywave._station.settings.lore_rules import LoreRules

ABOUT_A_WORK = "a game, book or film"


def _pattern(source: str) -> re.Pattern[str]:
    """In any letter case. Line breaks and their indentation are not part of it."""
    return re.compile(re.sub(r"\n\s*", "", source), re.IGNORECASE)


OUTSIDE_SECTION = _pattern(r"""
    game ?play|behind[ -]the[ -]scenes|game mechanics|player character|out of universe
""")
APPARATUS = _pattern(r"""
    (?:references?|notes?|footnotes|citations|sources?|see also|external links?|links|gallery|
    further reading|bibliography|works cited|(?:notes|references) and \w+|(?:primary|secondary) sources|
    (?:selected )?(?:works|publications)|\w+ography and \w+ography|filmography|discography|navigation)$
""")
# No world has these of its own. Those named FAN_ may be innocent, in a note that names no game.
GAME_SECTION = _pattern(r"""
    \b(?:stats|stat ?blocks?|walkthrough|cut content|patch notes|(?:version|update) history|changelog|
    voice act\w+|real[ -]world|in other media|easter eggs?|concept art|screenshots|non-canon|
    release dates?|(?:plot|adventure) hooks|role-?playing (?:notes|tips))\b|^appearances$
""")
FAN_SECTION = _pattern(r"""
    \b(?:statistics|bugs?|glitch(?:es)?|trivia|appearances|quests?|loot|achievements?|patch(?:es)?|console|
    in other languages|perks?|cheats?)\b|^(?:development|releases?|reception|production|inventory|drops|
    strateg(?:y|ies)|tips|videos?|images|sounds|credits|cast|crafting|(?:other )?interactions.*|
    (?:notable )?quotes|dialogue|endings?|effects of .*actions|combat|rewards?|obtaining|acquisition|variants|
    soundtrack|merchandise)$
""")
OUTSIDE_SENTENCE = _pattern(r"\bplayer[ -]characters?\b|\bgame ?play\b")
ABOUT_THE_PAGE = _pattern(r"\bthis (?:article|page|section|wiki|is a list)\b|\bsee (?:also|above|below)\b")
GAME_SENTENCE = _pattern(r"""
    \b(?:the player(?:'s)?(?! of)|players can|(?:non-)?playable|NPCs?|DLCs?|(?:in|of|
    from) (?:the|this) (?:base |final |original )game(?! of)|^in (?:the|this) games?(?=,)|in-game|
    video ?games?|game(?: files| engine| world| guide)|expansion pack|(?:main|side) quests?|
    quest ?line|hit points|(?:experience|skill|action) points|\d+ ?(?:XP|DPS)|(?-i:\d+ ?HP)|
    \d+%? (?:\w+ )?damage|(?:re|de)spawn(?:s|ed|ing)?|
    fast[ -]travel\w*|cutscenes?|loading screens?|console commands?|(?:speech|skill) checks?|
    dialogue options?|voiced by|voice act\w+|concept art|cut content|non-canon(?:ical)?|
    (?:patch|update|version) \d+\.\d|(?:lead|game) (?:developers?|designers?)|Xbox|PlayStation|Nintendo|
    map marker)\b|\b(?:is|was|are) (?:an?|the) (?:[\w-]+ ){0,2}(?:character|protagonist|antagonist)s? in\b
""")
TABLE_TALK = re.compile(
    r"\b(?:[DG]M|PCs|DC \d+|(?:HP|AC|STR|DEX):? \d+|\d*d(?:4|6|8|10|12|20|100)|saving throws?|[Ss]ession \d+"
    r"|[Tt]he players (?:will|may|should)|[Oo]ur campaign|campaign (?:events|setting))\b"
)
FAN_SENTENCE = _pattern(r"""
    \b(?:the players?|players (?:may|must|will|who)|
    (?:in|of|from) (?:the|this) (?:base |final |original |first |second )?
    (?:game(?! of)|series|franchise)|game's|add-ons?|the quest|\d+ ?HP|level \d+ or|
    spawn(?:s|ed|ing)?(?! of)|portrayed by|canon(?:ical)?|easter egg|is a reference to|
    real[ -](?:world|life)|fictional|the (?:developers?|designers?)|(?:for|on) (?:the )?PC|release date|
    (?:unmarked|marked) location|you (?:can|will|must|may|need|get))\b|\b(?:is|was|are) (?:an?|
    the) (?:[\w-]+ ){0,2}(?:character|protagonist|antagonist)s?\.|\b(?:is|was) an? (?:location|
    faction|item)\.|\b(?:released?|launched|published|announced|premiered|aired|shipped|came out|
    went on sale|added|patched)\b.{0,60}\b(?:19[7-9]|20[0-3])\d\b|\b(?:19[7-9]|
    20[0-3])\d\b.{0,40}\b(?:released?|remaster\w*|trailer)\b
""")
WORK_BOX = _pattern(r"(?:video ?)?game|add-?on|dlc|expansion|film|movie|episode|novel|comic")
_NOTE_OF_A_WORK = _pattern(r"video[ -]?games?|add-?on|dlc")
_FIELDS_OF_A_WORK = frozenset(("developer", "publisher", "platforms"))
OUTSIDE_BOX = _pattern(r"""
    quest|perk|achievement|trophy|skill|patch|update|developer|actor|real ?(?:person|world)|mod
""")
OUTSIDE_LABEL = _pattern(r"""
    \b(?:real[ -]?(?:world|life)|out[ -]of[ -]universe|cut content|non-?canon|game ?play|game mechanics|
    voice actors|developers|patches|achievements|quests|perks|walkthroughs|console commands)\b
""")
WORK_OPENING = _pattern(r"""
    \bis (?:an?|the) [^.]{0,60}?\b(?:(?:video|role-playing|computer) game|add-on|DLC)\b(?! [a-z]+ in)
""")
DISAMBIGUATION = _pattern(
    r"disambig(?:uations?)?(?: pages)?\)?$|^(?:dab|geodis|hndis)$|may (?:also )?refer to"
)
NOT_AN_ARTICLE = _pattern(r"""
    ^main page$| wikia?$|\.(?:txt|msg|css|js)$|/(?:dialogue|gallery|quotes|stats|transcript|sandbox)
""")


def reason_to_exclude(page: Page) -> str:
    """Empty for a page that belongs in the lore."""
    if page.origin == "note":
        return _reason_to_exclude_note(page)
    labels = (*page.categories, *page.templates)
    if any(DISAMBIGUATION.search(each) for each in (page.title, page.opening[:100], *labels)):
        return "a disambiguation page"
    if page.origin == "encyclopaedia":
        return ""
    box = re.sub(r"info ?box", "", page.infobox_name).strip(" /")
    if WORK_BOX.fullmatch(box) or (not box and WORK_OPENING.search(first_sentence(page.opening)[:120])):
        return ABOUT_A_WORK
    named = (label for label in labels if not label.startswith("nav"))
    if (
        OUTSIDE_BOX.fullmatch(box)
        or NOT_AN_ARTICLE.search(page.title)
        or any(map(OUTSIDE_LABEL.search, named))
    ):
        return "outside the fiction"
    return ""


def _reason_to_exclude_note(page: Page) -> str:
    types = [value for name, value in page.infobox if name in ("type", "category")]
    if any(map(_NOTE_OF_A_WORK.fullmatch, types)) or WORK_OPENING.search(first_sentence(page.opening)[:120]):
        return ABOUT_A_WORK
    if len(_FIELDS_OF_A_WORK.intersection(name for name, _ in page.infobox)) > 1:
        return ABOUT_A_WORK
    labels = [re.sub("[_-]", " ", each).lower() for each in (*page.categories, *types, *page.folders)]
    if "template" in labels:
        return "a template"
    return "outside the fiction" if "quest" in labels or any(map(OUTSIDE_LABEL.fullmatch, labels)) else ""


def works_of_notes(notes: Sequence[Page]) -> list[str]:
    """A game that one note names is a game in all of them, unless something in the world has its name."""
    games = {page.title for page in notes if reason_to_exclude(page) == ABOUT_A_WORK}
    subjects = {tuple(title_words(page.title)) for page in notes if page.title not in games}
    titles = games.union(*(page.works for page in notes), *map(works_filed_under, notes))
    return sorted(
        each for each in titles if len(words := title_words(each)) < 2 or tuple(words) not in subjects
    )


def inside_sections(page: Page, rules: LoreRules, works: tuple[str, ...] | None = None) -> list[Section]:
    """`works` are those of all the notes, where they are known."""
    kept = []
    fiction = _FictionFilter(page, rules, page.works if works is None else works)
    for section in page.sections:
        if not fiction.drops(section):
            is_first = section is page.sections[0]
            texts = (fiction.inside(text, is_first and n == 0) for n, text in enumerate(section.paragraphs))
            if paragraphs := tuple(filter(None, texts)):
                kept.append(section.model_copy(update={"paragraphs": paragraphs}))
    return kept


class _FictionFilter:
    def __init__(self, page: Page, rules: LoreRules, works: tuple[str, ...]) -> None:
        self._page = page
        self._rules = rules
        self._keep = {name.casefold() for name in rules.keep_sections}
        self._drop = {name.casefold() for name in rules.drop_sections}
        self._titles = page.works
        self._headings = [OUTSIDE_SECTION.search]
        self._sentences = [OUTSIDE_SENTENCE, re.compile(any_of(rules.drop_phrases), re.IGNORECASE)]
        if page.origin == "note":
            text = "\n".join(each for part in page.sections for each in (*part.headings, *part.paragraphs))
            self._titles = tuple(as_spelled(works, text))
            self._sentences.append(TABLE_TALK)
        by_fans = page.origin == "fan wiki" or (page.origin == "note" and bool(page.works or self._titles))
        if page.origin != "encyclopaedia":
            self._headings.append(GAME_SECTION.search)
            self._sentences.append(GAME_SENTENCE)
        if page.origin != "note" or by_fans:
            self._headings.append(APPARATUS.match)
            self._sentences.append(ABOUT_THE_PAGE)
        if by_fans:
            self._headings.append(FAN_SECTION.search)
            self._sentences.append(FAN_SENTENCE)
        self._works = re.compile(any_of(self._titles))

    def drops(self, section: Section) -> bool:
        verdicts = [
            each.exclude for each in section_mappings(section, self._rules) if each.exclude is not None
        ]
        if verdicts:
            return verdicts[-1]
        # A callout of the type "note" is no list of footnotes.
        callouts = (name for name in section.callouts if not APPARATUS.match(name))
        return any(map(self._drops_heading, (*section.headings, *callouts)))

    def _drops_heading(self, heading: str) -> bool:
        if heading.casefold() in self._keep:
            return False
        return heading.casefold() in self._drop or any(matches(heading) for matches in self._headings)

    def inside(self, paragraph: str, is_opening: bool) -> str:
        kept = []
        for number, sentence in enumerate(sentences(paragraph)):
            defines = is_opening and number == 0
            if defines and self._page.origin != "note":
                # Its brackets hold spellings and dates, which nobody would say aloud.
                sentence = without_asides(sentence)
            if defines:
                credited, sentence = sentence, without_credit(sentence, self._titles)
                if sentence != credited and sentence.rstrip(".") == self._page.title:
                    continue
            if addresses_a_model(sentence):
                break  # The orders themselves come next.
            if self._works.search(sentence):
                if not defines:
                    break  # What follows "In the sequel, ..." is about the sequel too.
            elif not any(pattern.search(sentence) for pattern in self._sentences):
                kept.append(sentence)
        return " ".join(kept)
