"""Weather that a free script states or foretells, and that the simulation did not."""

import re
from collections.abc import Iterator, Sequence

from skywave._language.numbers import numbers_in, terms
from skywave._language.sentences import sentences
from skywave._language.words import any_of, plain_words
from skywave._packs.world_file import Sky
from skywave._records.brief import Brief
from skywave._writing.checks.problem import Problem
from skywave._writing.checks.temperatures import degrees_in, left_out, misplaced, ruled_out

FORECAST = Problem("wrong forecast", "Give no weather but that in the notes and the setting.")

# Each kind of weather: the conditions that may fairly be called so, and its words.
_WEATHER = (
    (
        "showers rain storm",
        r"rain(?:s|ing|y|fall|storms?)?|showers|drizzl\w+|downpours?|monsoon|it's pouring",
    ),
    ("storm", r"(?<!dust )(?<!sand )(?<!snow )(?:thunder|rad)?storm(?:s|y|ing)?|thunder|lightning"),
    ("storm", r"hurricanes?|tornado\w*|twisters?|hail(?:storms?|stones)|(?:of|and|for|heavy|expect\w*) hail"),
    ("snow", r"snow(?:s|ing|y|fall|storms?)?|blizzards?|sleet|whiteout|ice storms?"),
    ("fog", r"fog(?:gy)?|pea-?souper|(?:thick|heavy|dense) mist"),
    (
        "clear heat",
        r"cloudless|(?:spotless|unbroken|empty) (?:blue|sk(?:y|ies))|(?:not|without|nary) a cloud",
    ),
    (
        "clear fair heat",
        r"sunny|(?<!, )sunshine|cloudless|(?:clear|blue) sk(?:y|ies)|sk(?:y|ies) (?:\w+ ){1,2}clear"
        r"|(?:bright|blazing|full|unbroken) sun|sun (?:is |will be )?(?:shining|blazing)|not a cloud",
    ),
    ("heat", r"heat ?wave|scorch(?:er|ing)|sweltering|(?:blistering|record) heat"),
    ("wind storm", r"gales?|(?:high|strong|fierce|howling) winds?|(?:dust|sand) ?storms?"),
    (
        "cloud fog showers rain storm snow",
        r"overcast|(?:black|heavy|thick|solid|low|dark|gr[ae]y) (?:clouds?|sk(?:y|ies))",
    ),
)
# "A storm of paper" is no weather, and nor is "a rain barrel".
_FIGURATIVE = (
    r"(?! of\b|-| (?:barrel|butt|coat|gear|drain|cellar|door|lantern|bell|check|or shine|disposition)"
    r"|(?<=ing) (?!out|hard|again|now|here|to|in|on|and|all|cats|right|this|by|\w+ly)[a-z])"
)
_PATTERNS = [
    (set(like.split()), re.compile(rf"(?i)\b(?:{words})\b{_FIGURATIVE}")) for like, words in _WEATHER
]
_WET = {"showers", "rain", "storm", "snow"}
_LATER = (
    r"expect\w*|forecast\w*|outlook|tomorrow|tonight|overnight|later|this (?:afternoon|evening|weekend)"
    r"|all (?:day|night|week)|rest of the \w+|(?:by|before|after|around|until|come) (?:the )?(?:morning"
    r"|night\w*|dawn|dusk|dark|sun\w+|evening|afternoon|noon|mid\w+|lunch\w*|supper\w*|\w+day)"
    r"|within the hour"
)
_FORETELLS = re.compile(
    rf"(?i)\b(?:{_LATER}|today|this morning|right now|outside|out there|currently|warning|in for"
    r"|as i speak|at the moment|look at (?:that|this)|(?:is|'s) (?:\w+ing down|falling|hammering|drumming"
    r"|lashing)|(?:roll|mov|blow|sweep)\w+ in|it(?:'s| is) (?:\w+ )?(?:raining|snowing|pouring|sunny"
    r"|foggy))\b"
)
_OF_ANOTHER_TIME = re.compile(
    r"(?i)\?|\b(?:remember\w*|(?<!for )(?<!at )once|used to|ago|last (?:\w+day|night|week|year|time|winter"
    r"|summer)|yesterday|wish\w*|dream\w*|some ?day|when i was|(?:in|come) (?:the )?(?:summer|winter|spring"
    r"|july|august))\b"
)
_NO_CLAIM = re.compile(
    r"(?i)'d\b(?! (?:lay|bet|wager|say|reckon|expect|count on)\b)|\b(?:hop\w+|pray\w*|miss|if|unless|whether"
    r"|when|whenever|was|were|(?<!be )had|would|could|beats|instead|always|usually|sometimes|ever|every|said"
    r"|promised|told|rather|prefer|give me|take|somewhere|inside|head)\b"
)
_SET_ASIDE = re.compile(r"(?i)n't\b|\b(?:no|not|never|nor|without|(?<!looks )like|than|as|my|your|little)\b")
_DENIES_RAIN = re.compile(
    r"(?i)\b(?:no (?:\w+ ){0,2}(?:rain|snow|showers|storms?)|not a drop|(?:stays|staying|bone|remains?"
    r"|be) dry|dry (?:all|morning|afternoon|evening|night|day)|won't (?:rain|snow))\b"
)
_CLAUSES = re.compile(r"[;:—]|(?<!\d),|\b(?:but|because|though|so)\b")
_DEGREES = re.compile(
    r"\b(\d+) (?:degrees?|below)\b|\b(?:high|low)s? (?:\w+ ){0,2}(?:of|near|around|is) (\d+)\b"
)
_REACHES = re.compile(
    r"\b(?:(?:up|down|climb\w*|ris\w+|drop\w*|fall\w*|dip\w*|sink\w*|plung\w+|soar\w*) to|(?:top\w*"
    r"|bottom\w*) out at|peak\w* at|hit\w*|reach\w*) (?:about |around |near |minus |a )?(\d+)(?= (?:by|at"
    r"|this|in|later|to\w+)\b|$)"
)
_A_CHANGE = re.compile(
    r"(?i)\b(?:warmer|colder|cooler|hotter|swing|difference|above|short|shy|off|feels?|turn)"
)


def wrong_forecast(text: str, brief: Brief, skies: Sequence[Sky]) -> Iterator[Problem]:
    """In a bulletin any plain mention counts. Elsewhere, only one that says when."""
    notes = " ".join(brief.facts)
    if brief.kind in ("weather", "time"):
        for degrees in left_out(text, notes):
            yield Problem(FORECAST.kind, "Give each temperature as the notes do.", f"{degrees} degrees")
        yield from (FORECAST._replace(words=clause) for clause in misplaced(text, notes))
    names = [brief.values.get(key, "") for key in ("outside", "sky", "forecast")]
    if not any(names):
        return
    told = " . ".join((*brief.facts, *brief.told_before, *brief.values.values()))
    is_bulletin = brief.kind == "weather"
    # A bulletin may also give tomorrow's sky and a neighbour's, which are known only by their words.
    said = set(plain_words(told)) if is_bulletin else set()
    given = [sky for sky in skies if sky.name in names or sky.name in told]
    conditions = {sky.like for sky in given}
    fair = conditions | {sky.like for sky in skies if said.intersection(sky.keywords[:1])}
    own_words = " ".join([told, *(wording for sky in given for wording in sky.wordings)])
    others = [words for like, words in _PATTERNS if not like & fair and not words.search(own_words)]
    strange = any_of(
        sky.name for sky in skies if " " in sky.name and sky.like not in fair and sky.name not in told
    )
    others.append(re.compile(strange, re.IGNORECASE))
    others += ruled_out(notes)
    rain_is_due = any(sky.name == names[2] and sky.like in _WET for sky in given) and not _DENIES_RAIN.search(
        told
    )
    if is_bulletin:
        yield from _swaps(text, brief, next((sky for sky in given if sky.name == names[2]), None))
    for sentence in sentences(text):
        if _OF_ANOTHER_TIME.search(sentence):
            continue
        clauses = [each.strip() for each in _CLAUSES.split(sentence) if not _NO_CLAIM.search(each)]
        is_a_reading = not set(degrees_in(notes)).isdisjoint(numbers_in(sentence))
        for clause in clauses:
            is_stated = is_bulletin or is_a_reading or _FORETELLS.search(clause)
            is_denied = (
                rain_is_due
                and _DENIES_RAIN.search(clause)
                and re.search(rf"(?i)\b(?:{_LATER}|dry \w+)", clause)
            )
            tells_degrees = is_bulletin or (brief.kind == "time" and _DEGREES.search(" ".join(terms(told))))
            if (
                (is_stated and any(_is_asserted(words, clause) for words in others))
                or (is_denied and "tomorrow" not in clause.lower())
                or ((tells_degrees or is_stated) and _has_other_degrees(clause, told, bool(tells_degrees)))
            ):
                yield FORECAST._replace(words=clause)


def _swaps(text: str, brief: Brief, ahead: Sky | None) -> Iterator[Problem]:
    """However it is put, a bulletin must keep the sky that is due."""
    notes, said = " ".join(brief.facts), terms(text)
    if ahead:
        known_by = {word[:4] for each in (ahead.name, *ahead.keywords) for word in plain_words(each)}
        is_told, is_said = (
            not known_by.isdisjoint(word[:4] for word in words) for words in (plain_words(notes), said)
        )
        is_put_otherwise = any(ahead.like in like and words.search(text) for like, words in _PATTERNS)
        if is_told and not is_said and not is_put_otherwise:
            yield FORECAST._replace(advice=f"Give the whole forecast: {ahead.name} is due.", words=ahead.name)


def _is_asserted(words: re.Pattern[str], clause: str) -> bool:
    return any(not _SET_ASIDE.search(clause[: found.start()]) for found in words.finditer(clause))


def _has_other_degrees(clause: str, told: str, is_expected: bool) -> bool:
    """The gap between two that were given, or from freezing, is only arithmetic."""
    words = " ".join(terms(clause.replace("°", " degrees ")))
    found = {int(a or b) for a, b in _DEGREES.findall(words)}
    found |= set(map(int, _REACHES.findall(words))) if is_expected else set()
    if not found or _A_CHANGE.search(clause):
        return False
    given = numbers_in(told)
    gaps = {abs(a - b) for a in given for b in (*given, 32)}
    return bool(found - given - gaps - {1, 2})
