"""The wording that marks a page, section or sentence as coming from outside the fiction."""

import re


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
