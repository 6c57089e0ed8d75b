"""What a free script claims of the time: the clock, the day and the future. A time in a tale is no claim."""

import re
from collections.abc import Iterator
from datetime import datetime

from skywave._language.mentions import mentions
from skywave._language.numbers import terms
from skywave._language.sentences import sentences
from skywave._language.times import MONTHS, WEEKDAYS, StatedTime, stated_times
from skywave._records.brief import Brief
from skywave._segments.time import TimeBrief
from skywave._writing.checks.problem import Problem

NOT_THE_TIME = Problem("wrong time", "Do not say what time it is.")
THE_TIME = Problem("wrong time", "State the time as the notes give it, and no other time.")
THE_DAY = Problem("wrong time", "Keep to the day, and the part of the day, in the setting.")
PROPHECY = Problem("the future", "Nobody knows what is to come. Foretell nothing.")

_OF_AN_EVENT = re.compile(
    r"(?:\b(?:at|by|until|till|til|since|before|after|from|to|around|about|between|and|past|every|for|than"
    r"|like|of|was|were|when|if|an?|my|your|his|her|their|that|those|no|some|any|love|hate)"
    r"|'d be)(?: (?:about|around|nearly|almost|maybe|exactly|it's|it is|usual|old))* ?$"
)
_OF_NOW = re.compile(
    r"\b(?:(?<!when )(?<!if )(?:it's|it is)|time(?: is|'s| now| check)|clock(?: \w+){0,4} (?:says|reads"
    r"|shows)|coming up (?:on|to)|(?:brings|takes) us (?:up )?to|(?:we're|we are|here|live"
    r"|with you)(?: \w+)? at|right now|going on|i make it|closing in on)[,:]?(?: (?:now|just|about|around"
    r"|right|nearly|almost|exactly|already|currently|gone|past|after|a|little|bit|well))* ?$"
)
_THIS_HOUR = re.compile(
    r" ?(?:news|bulletin|hour|time check|right now|as i speak|on the (?:dot|nose) here)\b"
)
_HOURS = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|1[0-2]|[2-9]"
_BARE_HOUR = re.compile(
    r"\b(?:(?:it's|it is)(?: (?:just|now|nearly|almost|already|gone|past|after))+|(?:just gone"
    rf"|coming up on)) (?P<a>{_HOURS})(?=[.,!]| here| now)|\b(?:it's|it is) (?P<b>{_HOURS}) (?:sharp"
    r"|on the (?:dot|nose))",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"(?:^|[.!?,] |\band (?:a )?(?:very )?)good (morning|afternoon|evening)(?=[.,!]| to | (?-i:[A-Z])"
    r"| every| all)",
    re.IGNORECASE,
)
_GREETING_HOURS = {"morning": range(13), "afternoon": range(11, 19), "evening": (*range(16, 24), *range(5))}
_TODAY = re.compile(
    r"(?i:\b(?:(?<!if )(?<!like )(?<!think )(?:it's|it is|today is|today's)(?: an?)?(?: (?:fine|lovely"
    rf"|beautiful))?|happy|this (?:fine|lovely|beautiful)) )({'|'.join((*WEEKDAYS, *MONTHS))})\b(?!'s"
    r"| [A-Z])"
)
_LATER = re.compile(
    r"\b(?:(?:years?|decades?|centur(?:y|ies)) (?:from (?:now|today)|hence|to come)|in \w+ years'? time"
    r"|next year|(?:in|within) (?:\w+ ){1,2}(?:years|decades)\b|in the future|history will|one day soon)",
    re.IGNORECASE,
)
_WILL = re.compile(r"\b(?:will|is going to|are going to)\b")
_WONDERING = re.compile(
    r"\?|\b(?:maybe|perhaps|hop\w+|bet|reckon|wonder\w*|if|whether|might|think|guess|suppose|probably|doubt"
    r"|expect|says?|swears?|plans?|somebody|someone|nobody|still)\b",
    re.IGNORECASE,
)


def wrong_time(text: str, brief: Brief, told: str, local: datetime) -> Iterator[Problem]:
    times = [time for sentence in sentences(text) for time in stated_times(sentence)]
    claims = [time for time in times if _is_a_claim(time)]
    for bare in _BARE_HOUR.finditer(text):
        hour = int(terms(bare["a"] or bare["b"])[0]) % 12
        claims.append(StatedTime(frozenset((hour * 60, hour * 60 + 720)), bare[0]))
    if isinstance(brief, TimeBrief):
        now = brief.clock[0] * 60 + brief.clock[1]
        landmarks = {0: ("midnight",), 720: ("noon", "midday")}.get(now, ())
        is_told = any(now in time.minutes for time in (*times, *claims))
        wrong = [time.words for time in claims if now not in time.minutes]
        if wrong or not (is_told or any(mentions(text, word) for word in landmarks)):
            yield THE_TIME._replace(words="".join(wrong[:1]))
    else:
        given = [time.minutes for time in stated_times(told)]
        if wrong := [time.words for time in claims if not any(time.minutes & each for each in given)]:
            yield NOT_THE_TIME._replace(words=wrong[0])
    for greeting in _GREETING.finditer(text):
        if local.hour not in _GREETING_HOURS[greeting[1].lower()]:
            yield THE_DAY._replace(words=f"good {greeting[1]}")
    for today in _TODAY.finditer(text):
        if brief.setting and today[1] not in " ".join((brief.setting, *brief.facts)):
            yield THE_DAY._replace(words=today[0])


def wrong_year(text: str, year: int | None) -> Iterator[Problem]:
    """An earlier one, given as the present."""
    for found in re.finditer(r"(?i)\b(?:the year is|this year of|here in|it's|it is) ([^.,!?;]+)[.,!]", text):
        said = terms(found[1])
        if year and len(said) == 1 and said[0].isdecimal() and max(999, year - 300) < int(said[0]) < year:
            yield Problem("wrong time", f"It is {year}.", found[0])


def prophecies(text: str, told: str) -> Iterator[Problem]:
    """Saying flatly what will befall somebody or somewhere by name, years ahead."""
    for sentence in sentences(text):
        later = _LATER.search(sentence)
        is_flat = later and _WILL.search(sentence) and not _WONDERING.search(sentence)
        if (
            later
            and is_flat
            and re.search(r"[\w,] [A-Z]\w", sentence)
            and later[0].lower() not in told.lower()
        ):
            yield PROPHECY._replace(words=sentence)


def _is_a_claim(time: StatedTime) -> bool:
    if re.match(r"it's|it is|time|clock|that's", time.words):
        return not re.search(r"\b(?:if|when|whether|like|think|until|till) $", time.before)
    if _OF_NOW.search(time.before) or _THIS_HOUR.match(time.after):
        return True
    is_remembered = re.search(
        r"\b(?:was|were|had|used to|ago|last|once|yesterday)\b", time.before + time.after
    )
    return not (is_remembered or _OF_AN_EVENT.search(time.before) or re.match("at |until |till ", time.words))
