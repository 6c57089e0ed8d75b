"""Sentences of a wiki or a campaign's notes that nobody inside the world would say.

The index leaves out what is surely so. These may be innocent, so they stay searchable, but do not air.
"""

import re

_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_OF_A_GAME = re.compile(
    r"(?i)video ?game|gameplay|voiced by|\b(?:NPCs?|DLC|RPG|D[&n]D|multiplayer|perks?|playthrough|add-ons?|"
    r"(?<!card )(?<!piano )(?<!best )(?:player|(?<=. )players|players (?:should|can|may|will))(?! of)|"
    r"(?:cross|in|mid|late|early|end|post)-game|"
    r"(?:each|this|both|later|earlier|previous) games?|game (?:modes?|mechanics?)|"
    r"quests?(?! (?:for|to|of)\b)|achievement/|stats|levels? \d+|\d+(?:st|nd|rd|th)[ -]level|"
    r"level(?:s|l?ing)? up|"
    r"(?:damage|radiation|poison) resistance|(?:deals?|dealing|inflicts?) (?:\w+ ){0,2}damage|"
    r"(?:main|playable|minor|major|named|recurring) characters?|(?:is an?|are|the) characters?\b(?! of)|"
    r"characters? (?:who|might|can|may|must)|protagonists?|antagonists?|(?:final|boss) (?:boss|fight|enemy)|"
    r"mentioned[ -](?:only|multiple|throughout)|(?:unmarked|marked) location|"
    r"(?:optional|recruitable|as a|loyal) companions?|"
    r"(?:branching|exclusive|optional|possible) (?:outcomes|endings)|"
    r"narrative role|released (?:work|narrative)|this (?:article|page|wiki|archive)|the archive (?:\w+s)|"
    r"spell slots?|bonus actions?|attack rolls?|(?:dis)?advantage on \w+ checks?|\d+ ?(?:gp|sp|xp)|"
    r"earth analog(?:ue)?|plot ?hooks?|the campaign(?! (?:against|to|of|for|in)\b)|read the following)\b"
)
_OF_A_TABLE = re.compile(
    r"\b[Tt]he [Pp]arty\b(?! of)|(?<=[a-z] )[A-Z][a-z]+ (?:checks?|skill)\b|^An? [A-Z][a-z]+ check|\bS\d\d\b"
)
# In lore that is about a game or a film, these are seldom innocent.
_OF_ANY_WORK = re.compile(
    r"(?i)\b(?:games?|end ?game|play(?:ers?|able|through)|characters?|series(?! of)|franchise|films?|movies?|"
    r"novels?|comics?|episodes?|seasons? \d|trilogy|[sp]r?equels?|canon\w*|lore|fiction\w*|depict(?:ed|ion)|"
    r"portrayed|merchandis\w+|iconic|appear(?:s|ed|ing)? (?:only |briefly )?(?:in|as|,)|"
    r"story ?lines?|backstory|demonym|"
    r"narrative\w*|quests?|endings?|outcomes?|dialogue|optional\w*|conditional|branching|fixed|choices?|"
    r"interpret\w+|source-\w+|source (?:claim|statement)s?|the (?:source|archive)(?! of)|the following|"
    r"karma|companions?|recruit(?:ed|able) (?:by|as|if)|bonus(?:es)?|stats?|mods?|builds|variants?|vendors?|"
    r"loot\w*|craft(?:ing|able)|unlock\w*|romance|encountered|enemy types?|locations?|world objects?|"
    r"scenery|interactive|(?:minor|major) factions?|(?:can|may) be (?:found|killed|obtained|purchased)|"
    r"(?:the )?real (?:town|city|place|person)|(?:short|long) rest|attunement|cantrips?|"
    r"(?:should|must) not be \w+ed|can (?:die|survive)|\d+ ?%|you|your)(?!\w)"
)
_MARKUP = re.compile(r"https?:|www\.|[{}<>|=\\→]|\w\(\w[^()]*\)[,;]")


def is_from_outside(sentence: str) -> bool:
    return bool(_OF_A_GAME.search(sentence) or _OF_A_TABLE.search(sentence) or _MARKUP.search(sentence))


def may_be_from_outside(sentence: str) -> bool:
    """For lore that is known to speak of a game, in which "you" are its player."""
    return is_from_outside(sentence) or bool(_OF_ANY_WORK.search(_QUOTED.sub("", sentence)))
