"""What a free script foretells. A guess, a hope or a plan is colour; knowing what is to come is not."""

import re
from collections.abc import Iterator

from skywave._language.sentences import sentences
from skywave._language.words import fold, is_common
from skywave._records.brief import Brief
from skywave._writing.checks.problem import Problem

PROPHECY = Problem(
    "the future", "Nobody knows what is to come. Guess if you like, and say that it is a guess."
)

_SPAN = r"(?:years?|months?|weeks?|decades?|centur(?:y|ies)|generations?|winters?|summers?)"
_SEASON = r"(?:spring|summer|autumn|fall|winter|harvest|thaw)"
_FAR_OFF = re.compile(
    rf"(?i)\b(?:{_SPAN} (?:from (?:now|today)|hence|to come|ahead|on\b|later|down the (?:road|line))"
    rf"|(?:next|the coming) (?:{_SPAN}|{_SEASON})|(?:in|within|inside) (?:[\w-]+ ){{1,3}}{_SPAN}"
    rf"|(?:come|by|before|this coming) (?:the )?(?:end of (?:the |this )?)?(?:{_SPAN}|{_SEASON})"
    r"|in the future|history (?:books )?will|one day|some ?day|before long|in the end|eventually)"
)
_SOON = re.compile(
    r"(?i)\b(?:tomorrow|(?:on|by|come|this|next) \w+day|(?:in|within) (?:\w+ ){1,2}days|days from now)\b"
)
_WILL = r"(?:\bwill|\bshall|\w'll|(?:\bis|\bare|'s|'re) (?:going|destined|fated|doomed) to|\bgonna|\bwon't)"
_FORETELLS = re.compile(rf"{_WILL}\b")
_BEFALLS = re.compile(
    rf"{_WILL} (?:\w+ly |all |soon |then |later |one day |have )?(?:die[sd]?|perish|fall(?:en)?\b(?! (?:for"
    rf"|in|asleep"
    r"|over|off))|burn(?:ed|t)? (?:down|to the)|collapse|conquer|invade|overrun|overthrow|seize|capture"
    r"|annex|surrender|betray|assassinate|destroy|wipe out|win the (?:war|battle|election)|lose the (?:war"
    r"|battle)|turn out to|confess|be(?:en)? (?:dead|killed|murdered|shot|hanged|executed|assassinated"
    r"|destroyed|razed|wiped|conquered|overrun|overthrown|defeated|abandoned|elected|crowned|arrested"
    r"|unmasked|exposed|revealed|found (?:dead|alive|guilty)))"
)
_NEXT = re.compile(rf"(?i)\b(?:next (?:{_SPAN}|{_SEASON})|{_SPAN} from now|in the future)")
_AS_IF_DONE = re.compile(
    r"\b(?:dies|falls|burns|collapses|invades|conquers|wins|loses|takes|seizes|(?:is|are|gets?) (?:dead"
    r"|killed|destroyed))\b"
)
_FOREKNOWS = re.compile(
    r"(?i)\b(?:spoilers?(?: alert)?[:,]|(?<!if )(?<!wish )i (?:already "
    r"|happen to )?know (?:exactly )?how (?:it|this|that)(?: \w+)? (?:all )?(?:ends|will end|turns out"
    r"|comes out)(?![^.!?]*\b(?:usually|always)\b)|(?:i can|let me|i'll) tell you (?:now "
    r"|right now )?how (?:it|this)(?: \w+)? ends|here's how (?:it|this) (?:ends|will end)|i(?:'ve"
    r"| have) seen (?:the future|how (?:it|this) ends|tomorrow)|little do (?:they|we|you) know|(?:as )?(?:we"
    r"|they)(?: will|'ll) later (?:learn|find|discover)|(?:do(?:es)?n't|do(?:es)? not) know it yet"
    r"|history (?:books )?will (?:record|show|call)|here's what (?:happens|will happen) next|(?:tomorrow"
    r"|next \w+)'s (?:headlines?|news|bulletin|paper)(?::| will| says| reads)"
    r"|know it,? but [^.!?]{0,40}(?:to live|will|going to)|it is (?:foretold|written) that|from the future"
    r"|(?:hasn't|has not) happened yet, but)"
)
_WONDERING = re.compile(
    r"(?i)\?|\b(?:maybe|perhaps|hop(?:e|es|ing|efully)|bet|wager|reckon\w*|wonder\w*|if|unless|whether|might"
    r"|think\w*|guess|suppose|probably|likely|doubt|expect|suspect|figure|imagine|fear\w*|worr\w+|afraid|pray"
    r"|says?|said|swears?|claims?|rumou?r\w*|plans?|promis\w+|my money|odds|at this rate|knowing|knows"
    r"|like to|hunch|feeling|either)\b"
)
_EVERYDAY_SUBJECT = re.compile(
    r"(?i)\b(?:i|we|you|somebody|someone|nobody|everybody|everyone|that|this|it|there)(?: \w+ly| all)? ?$"
)


def prophecies(text: str, brief: Brief, told: str) -> Iterator[Problem]:
    """Saying flatly what will befall somebody or somewhere, beyond what `told` has."""
    told = fold(told)
    if (known := _FOREKNOWS.search(text)) and fold(known[0]) not in told:
        yield PROPHECY._replace(words=known[0])
    for sentence in sentences(text):
        will = _FORETELLS.search(sentence) or (_NEXT.search(sentence) and _AS_IF_DONE.search(sentence))
        if not will or _WONDERING.search(sentence) or fold(sentence[will.start() :][:24]) in told:
            continue
        far, soon = (_beyond(told, pattern.search(sentence)) for pattern in (_FAR_OFF, _SOON))
        subject = sentence[: will.start() + will[0].endswith("'ll")]
        is_anybody = bool(_EVERYDAY_SUBJECT.search(subject))
        is_named = _names_somebody(subject) and not is_anybody
        is_open = brief.kind in ("story", "gossip") and not re.search(r"\bwill\b", " ".join(brief.facts))
        if _BEFALLS.search(sentence) or will.re is _AS_IF_DONE:
            is_flat = (
                is_named
                or (is_open and not is_anybody)
                or ((far or soon) and (not is_anybody or _names_somebody(sentence)))
            )
        else:
            is_flat = (far and not is_anybody and _names_somebody(sentence)) or (
                soon and is_open and is_named
            )
        if is_flat:
            yield PROPHECY._replace(words=sentence)


def _beyond(told: str, found: re.Match[str] | None) -> bool:
    return bool(found and fold(found[0]) not in told)


def _names_somebody(words: str) -> bool:
    opener, *others = re.findall(r"[^\W\d_]+", words) or [""]
    if any(word[0].isupper() and len(word) > 1 and not word.endswith("day") for word in others):
        return True
    return len(opener) > 2 and not is_common(fold(opener))
