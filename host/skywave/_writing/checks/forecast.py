"""Weather that a free script states or foretells, and that the simulation did not."""

import re
from collections.abc import Iterator, Sequence

from skywave._language.mentions import mentions
from skywave._language.numbers import numbers_in, terms
from skywave._language.sentences import sentences
from skywave._packs.world_file import Sky
from skywave._records.brief import Brief
from skywave._writing.checks.problem import Problem

FORECAST = Problem("wrong forecast", "Give no weather but that in the notes and the setting.")

# Each kind of weather: the conditions that may fairly be called so, and its words.
_WEATHER = (
    ("showers rain storm", r"rain(?:s|ing|y|fall|storms?)?|showers|drizzl\w+|downpours?|pouring|monsoon"),
    ("storm", r"(?:thunder|dust ?|sand ?|rad ?)?storm(?:s|y|ing)?|thunder|lightning|hurricane|tornado\w*"),
    ("snow", r"snow(?:s|ing|y|fall|storms?)?|blizzards?|sleet|flurries|hail(?:storms?|stones)?"),
    ("fog", r"fog(?:gy)?|misty?"),
    (
        "clear fair heat",
        r"sunny|sunshine|cloudless|(?:clear|blue) sk(?:y|ies)|sk(?:y|ies) (?:\w+ ){1,2}clear|clear and \w+",
    ),
    ("heat", r"heat ?wave|scorch(?:er|ing)|sweltering"),
    ("wind storm", r"gales?|(?:high|strong|fierce) winds?"),
    ("cloud fog showers rain storm snow", r"overcast"),
)
_PATTERNS = [(set(like.split()), re.compile(rf"(?i)\b(?:{words})\b")) for like, words in _WEATHER]
_FORETELLS = re.compile(
    r"\b(?:expect\w*|forecast\w*|outlook|tomorrow|tonight|overnight|later|today|this (?:morning|afternoon"
    r"|evening)|on (?:the|its) way|(?:roll|mov|blow|sett|sweep|clos)\w+ in|coming|headed|heading|due"
    r"|in for|brace|right now|outside|out there|currently|all (?:day|night|week)|by (?:morning|nightfall"
    r"|dawn|dusk|sundown|evening)|it(?:'s| is) (?:\w+ )?(?:raining|snowing|pouring|sunny|foggy))\b",
    re.IGNORECASE,
)
_IN_A_BULLETIN = re.compile(
    r"(?i)\b(?:will|going to|gonna|we(?:'ve| have)|there(?:'s| is)|looking at|ahead|now|then)\b|'ll\b"
)
_NO_CLAIM = re.compile(
    r"\?|n't\b|'d\b|\b(?:no|not|never|nor|without|wish\w*|hop\w+|pray\w*|dream\w*|miss|if|unless|whether"
    r"|when|(?<!looks )like|than|as an?|remember\w*|once|used to|ago|last|yesterday|was|were|had|would"
    r"|could|or shine|beats|instead|my|always|sometimes|some ?day|ever|you(?:'re| are))\b",
    re.IGNORECASE,
)
_CLAUSES = re.compile(r"[;:—]|, (?:but|so|and|though|because|which)\b")
_DEGREES = re.compile(r"\b(\d+) (?:degrees?|below)\b|\b(?:high|low)s? (?:of|near|around) (?:about )?(\d+)\b")


def wrong_forecast(text: str, brief: Brief, skies: Sequence[Sky]) -> Iterator[Problem]:
    """In a bulletin any statement counts. Elsewhere, only one that is plainly about today."""
    names = [brief.values.get(key, "") for key in ("outside", "sky", "forecast")]
    if not any(names):
        return
    told = " . ".join((*brief.facts, *brief.told_before, *brief.values.values()))
    given = [sky for sky in skies if sky.name in names or sky.name in told]
    conditions, own_words = {sky.like for sky in given}, " ".join(w for sky in given for w in sky.wordings)
    others = [
        words
        for like, words in _PATTERNS
        if not like & conditions and not words.search(f"{told} {own_words}")
    ]
    strange = [sky.name for sky in skies if " " in sky.name and sky.like not in conditions]
    is_bulletin = brief.kind == "weather"
    for sentence in sentences(text):
        for clause in _CLAUSES.split(sentence):
            is_stated = _FORETELLS.search(clause) or (is_bulletin and _IN_A_BULLETIN.search(clause))
            if not (is_stated or is_bulletin or brief.kind == "time") or _NO_CLAIM.search(clause):
                continue
            degrees = _DEGREES.findall(" ".join(terms(clause.replace("°", " degrees "))))
            is_a_change = re.search(r"\b(?:warmer|colder|cooler|hotter|drop|swing|difference)", clause)
            if (degrees and not is_a_change and {int(a or b) for a, b in degrees} - numbers_in(told)) or (
                is_stated
                and (
                    any(words.search(clause) for words in others)
                    or any(mentions(clause, name) and not mentions(told, name) for name in strange)
                )
            ):
                yield FORECAST._replace(words=clause.strip())
