"""Keeping to the fiction: leaving out the pages, sections and sentences that speak from outside it."""

import re

from skywave._language.orders import addresses_a_model
from skywave._language.sentences import first_sentence, sentences, without_asides
from skywave._language.words import any_of
from skywave._lore.extract.works import without_credit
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
FAN_SECTION = _pattern(r"""
    \b(?:stat(?:istic)?s|bugs?|glitch(?:es)?|trivia|appearances|walkthrough|quests?|loot|achievements?|
    cut content|patch(?:es)?|(?:version|update) history|changelog|console|voice act\w+|real[ -]world|
    in other (?:languages|media)|easter eggs?|concept art|screenshots|perks?|cheats?|non-canon|
    release dates?)\b|^(?:development|releases?|reception|production|inventory|drops|strateg(?:y|ies)|tips|
    videos?|images|sounds|credits|cast|crafting|(?:other )?interactions.*|(?:notable )?quotes|dialogue|
    endings?|effects of .*actions|combat|rewards?|obtaining|acquisition|variants|soundtrack|merchandise)$
""")
OUTSIDE_SENTENCE = _pattern(r"\bplayer[ -]characters?\b|\bgame ?play\b")
ABOUT_THE_PAGE = _pattern(r"\bthis (?:article|page|section|wiki|is a list)\b|\bsee (?:also|above|below)\b")
FAN_SENTENCE = _pattern(r"""
    \b(?:the player(?:'s|s)?|players (?:can|may|must|will|who)|(?:non-)?playable|NPCs?|DLCs?|(?:in|of|
    from) (?:the|this) (?:base |final |original |first |second )?(?:game(?! of)|series|franchise)|in-game|
    video ?games?|game(?:'s| files| engine| world| guide)|add-ons?|expansion pack|(?:main|side) quests?|
    quest ?line|the quest|hit points|(?:experience|skill|action) points|\d+ ?(?:XP|HP|DPS)|
    \d+%? (?:\w+ )?damage|level \d+ or|(?:re|de)?spawn(?:s|ed|ing)?(?! of)|fast[ -]travel\w*|cutscenes?|
    loading screens?|console commands?|(?:speech|skill) checks?|dialogue options?|voiced by|portrayed by|
    voice act\w+|concept art|cut content|(?:non-)?canon(?:ical)?|easter egg|is a reference to|
    real[ -](?:world|life)|fictional|(?:patch|update|version) \d+\.\d|(?:the|lead|game) (?:developers?|
    designers?)|Xbox|PlayStation|Nintendo|(?:for|on) (?:the )?PC|release date|(?:unmarked|marked) location|
    map marker|you (?:can|will|must|may|need|get))\b|\b(?:is|was|are) (?:an?|
    the) (?:[\w-]+ ){0,2}(?:character|protagonist|antagonist)s?(?: in\b|\.)|\b(?:is|was) an? (?:location|
    faction|item)\.|\b(?:released?|launched|published|announced|premiered|aired|shipped|came out|
    went on sale|added|patched)\b.{0,60}\b(?:19[7-9]|20[0-3])\d\b|\b(?:19[7-9]|
    20[0-3])\d\b.{0,40}\b(?:released?|remaster\w*|trailer)\b
""")
WORK_BOX = _pattern(r"(?:video ?)?game|add-?on|dlc|expansion|film|movie|episode|novel|comic")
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
        return ""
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


def inside_sections(page: Page, rules: LoreRules) -> list[Section]:
    kept = []
    fiction = _FictionFilter(page, rules)
    for section in page.sections:
        if not any(map(fiction.drops_heading, section.headings)):
            is_first = section is page.sections[0]
            texts = (fiction.inside(text, is_first and n == 0) for n, text in enumerate(section.paragraphs))
            if paragraphs := tuple(filter(None, texts)):
                kept.append(Section(headings=section.headings, paragraphs=paragraphs))
    return kept


class _FictionFilter:
    def __init__(self, page: Page, rules: LoreRules) -> None:
        self._page = page
        self._keep = {name.casefold() for name in rules.keep_sections}
        self._drop = {name.casefold() for name in rules.drop_sections}
        self._works = re.compile(any_of(page.works))
        self._headings = [OUTSIDE_SECTION.search]
        self._sentences = [OUTSIDE_SENTENCE, re.compile(any_of(rules.drop_phrases), re.IGNORECASE)]
        if page.origin != "note":
            self._headings.append(APPARATUS.match)
            self._sentences.append(ABOUT_THE_PAGE)
        if page.origin == "fan wiki":
            self._headings.append(FAN_SECTION.search)
            self._sentences.append(FAN_SENTENCE)

    def drops_heading(self, heading: str) -> bool:
        if heading.casefold() in self._keep:
            return False
        return heading.casefold() in self._drop or any(matches(heading) for matches in self._headings)

    def inside(self, paragraph: str, is_opening: bool) -> str:
        kept = []
        for number, sentence in enumerate(sentences(paragraph)):
            defines = is_opening and number == 0 and self._page.origin != "note"
            if defines:  # Its brackets hold spellings and dates, which nobody would say aloud.
                sentence = without_credit(without_asides(sentence), self._page.works)
            if addresses_a_model(sentence):
                break  # The orders themselves come next.
            if self._works.search(sentence):
                if not defines:
                    break  # What follows "In the sequel, ..." is about the sequel too.
            elif not any(pattern.search(sentence) for pattern in self._sentences):
                kept.append(sentence)
        return " ".join(kept)
