"""What a free script claims of the time: the clock, the day and the year. A time in a tale is no claim."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime

from skywave._language.mentions import mentions
from skywave._language.numbers import in_words, terms
from skywave._language.sentences import sentences
from skywave._language.times import MONTHS, WEEKDAYS, StatedTime, stated_times
from skywave._records.brief import Brief
from skywave._segments.time import TimeBrief
from skywave._writing.checks.problem import Problem

NOT_THE_TIME = Problem("wrong time", "Do not say what time it is.")
THE_TIME = Problem("wrong time", "State the time as the notes give it, and no other time.")
THE_DAY = Problem("wrong time", "Keep to the day, and the part of the day, in the setting.")

_OF_NOW = re.compile(
    r"\b(?:(?<!when )(?<!if )(?:it's|it is)|time(?: is|'s| now| check)|clock(?: \w+){0,4} (?:says|reads"
    r"|shows)|coming up (?:on|to)|(?:brings|takes) us (?:up )?to|(?:we're|we are|here|live"
    r"|with you)(?: \w+)? at|(?:news|weather|bulletin|radio) at|right now|going on|i make it"
    r"|closing in on|we've (?:reached|hit)|welcome to(?: the| your)?)[,:]?(?: (?:now|just|about|around|right"
    r"|nearly|almost|exactly|already|currently|gone|past|after|a|little|bit|well))* ?$"
)
_THIS_HOUR = re.compile(
    r" ?(?:news|bulletin|hour|time check|right now|as i speak|on the (?:dot|nose) here)\b"
)
_HOURS = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|1[0-2]|[2-9]"
_BARE_HOUR = re.compile(
    r"\b(?:(?:it's|it is)(?: (?:just|now|nearly|almost|already|gone|past|after|about))+|just gone"
    r"|coming up on|(?<!at )(?<!on )(?<!by )(?<!until )(?<!before )the stroke of|here we are(?:,| at)"
    r"|(?:just|has|have|'s) (?:struck|chimed|rung|tolled)|(?:bell|clock)s? (?:is |are )?(?:strik|chim"
    rf"|ring)\w+|(?:clock|watch)(?: \w+){{0,4}} (?:says|reads|shows)"
    rf"|i make it|(?:hour|time) is(?: now)?) (?P<a>{_HOURS})(?P<rest>[ -](?:fifteen|thirty"
    r"|forty-five|twenty|forty|fifty|ten))?(?=[.,!]| here| now| and| on the)"
    rf"|\b(?:it's|it is) (?P<b>{_HOURS}) (?:sharp|on the (?:dot|nose))",
    re.IGNORECASE,
)
# In folded words, with numbers as digits: "five to nine on", and "fourteen hundred hours".
_OTHER_FORMS: tuple[tuple[re.Pattern[str], Callable[..., tuple[int, ...]]], ...] = (
    (
        re.compile(r"\bit(?: is)? (5|10|20|25) to (\d\d?) (?:on|in the|here)\b"),
        lambda short, hour: ((hour % 12 * 60 - short) % 720, (hour % 12 * 60 - short) % 720 + 720),
    ),
    (
        re.compile(r"\b(?:it(?: is)?|time is) (?:now )?(\d{3,4}) hours\b"),
        lambda figure: (figure // 100 * 60 + figure % 100,),
    ),
)
_PART = (
    r"(morning|afternoon|evening|night|dawn|dusk|sunrise|sunset|sundown|lunchtime|suppertime|noon|midday"
    r"|midnight)"
)
_FINE = r"(?:fine|lovely|beautiful|glorious|gorgeous)"
_PARTS_OF_THE_DAY = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:^|[.!?,] |\band )(?:a )?(?:very )?good (morning|afternoon|evening)(?=[.,!]| to | (?-i:[A-Z])"
        r"| every| all| folks| from)",
        r"(?:^|[.!?] )(morning|afternoon|evening), (?:my |you )?[\w-]+[.!]",
        r"(?:^|[.!?,] |\band )(?:it's|it is) (?:(?:now|already|nearly|almost|just|about|well|past|after|gone"
        r"|late"
        rf"|early|high|mid|the (?:middle|dead) of(?: the)?)[ -])*{_PART}(?=[.,!]| here| now| in | on "
        rf"| and (?!day))",
        rf"\b(?:it's|it is|on this) (?:an? |another )?{_FINE} (morning|afternoon|evening)\b",
        r"\b(?:coming up on|closing in on|we're (?:just |well )?past|just gone) (midnight|noon|midday)\b",
        rf"(?:^|[.!?] )(?:here it is, )?(?:(?:nearly|almost|just gone|past) {_PART}(?=[.,!]| here| now)"
        rf"|{_PART} already)",
        r"(?:\bthe |^|[.!?] )sun(?:'s| is) (?:just |already |now )?(setting|going down|rising|coming up)\b",
    )
]
_NIGHT, _DAWN, _DUSK = (*range(17, 24), *range(8)), range(3, 10), range(15, 23)
_HOURS_OF = {
    **{"morning": range(13), "afternoon": range(11, 19), "evening": (*range(16, 24), *range(5))},
    **{"night": _NIGHT, "midnight": (22, 23, *range(5))},
    **dict.fromkeys(("lunchtime", "noon", "midday"), range(10, 15)),
    **dict.fromkeys(("dawn", "sunrise", "rising", "coming up"), _DAWN),
    **dict.fromkeys(("suppertime", "dusk", "sunset", "sundown", "setting", "going down"), _DUSK),
}
_IT_IS = r"(?:^|[.!?,:;] |\band )(?:it's|it is|today is|today's|the date is)"
_TODAY = re.compile(
    rf"(?i:{_IT_IS}(?: an?)?(?: {_FINE})?(?: \w+day,)?(?: the [\w-]+ of)? |\bhappy "
    rf"|\bhave an? \w+ (?=\w+ (?:night|evening|morning|afternoon))"
    rf"|\bthis {_FINE} )({'|'.join((*WEEKDAYS, *MONTHS))})\b(?!'s| [A-Z]| (?:tomorrow|that|he|she|they|next"
    rf"|soon|before))"
)
_DATE = re.compile(rf"(?i){_IT_IS}(?: \w+,?)? (?:the ((?:\w+-)?\w+(?:st|nd|rd|th)) of (?-i:[A-Z]))")
_IN_A_DATE = (
    re.compile(rf"\b({'|'.join(WEEKDAYS)}),? (?:the [\w-]+(?:st|nd|rd|th)\b|{'|'.join(MONTHS)})"),
    re.compile(rf"day,? the [\w-]+ of ({'|'.join(MONTHS)})\b"),
    re.compile(r"day,? the ((?:\w+-)?\w+(?:st|nd|rd|th)) of [A-Z]"),
)
_SEASON = re.compile(
    rf"(?i)(?:{_IT_IS} (?:high |mid-?|the (?:height|middle|dead) of )?|\bthis {_FINE} )(spring|summer|autumn"
    rf"|winter)"
    r"(?=[.,!]| here| now| day| morning| afternoon| evening)"
)
_STANDS_ALONE = re.compile(r"(?:^|[:;—]|\b(?:and|well|now|so),?)(?: ?(?:just|about|exactly|nearly|gone))* ?$")
_IS_A_SUBJECT = re.compile(
    r" ?(?:,? ?(?:is|was|has|does|feels|comes|used|will|would|that's|when|and 1|shadow|[a-z]+s)\b|i\b)"
)


def wrong_time(text: str, brief: Brief, told: str, local: datetime) -> Iterator[Problem]:
    """`told` includes the DJ's own sayings, which are right at any hour."""
    times = [time for sentence in sentences(text) for time in stated_times(sentence)]
    claims = [time for time in times if _is_a_claim(time)]
    for bare in _BARE_HOUR.finditer(text):
        hour = int(terms(bare["a"] or bare["b"])[0]) % 12
        minutes = hour * 60 + int(terms(bare["rest"] or "0")[0])
        claims.append(StatedTime(frozenset((minutes, minutes + 720)), bare[0]))
    for pattern, minutes_of in _OTHER_FORMS:
        for found in pattern.finditer(" ".join(terms(text))):
            claims.append(StatedTime(frozenset(minutes_of(*map(int, found.groups()))), found[0]))
    if isinstance(brief, TimeBrief):
        now = brief.clock[0] * 60 + brief.clock[1]
        landmarks = {0: ("midnight",), 720: ("noon", "midday")}.get(now, ())
        is_told = any(now in time.minutes for time in (*times, *claims))
        # A listener takes any hour in a time check for the present one, unless it is plainly another.
        claims += [
            time for time in times if not _is_another(time) and time.words not in " ".join(terms(told))
        ]
        wrong = [time.words for time in claims if now not in time.minutes]
        if wrong or not (is_told or any(mentions(text, word) for word in landmarks)):
            yield THE_TIME._replace(words="".join(wrong[:1]))
    else:
        given = [time.minutes for time in stated_times(" ".join((*brief.told_before, *brief.facts)))]
        if wrong := [time.words for time in claims if not any(time.minutes & each for each in given)]:
            yield NOT_THE_TIME._replace(words=wrong[0])
    yield from _wrong_day(text, brief, told, local.hour)


def _wrong_day(text: str, brief: Brief, told: str, hour: int) -> Iterator[Problem]:
    for found in (found for pattern in _PARTS_OF_THE_DAY for found in pattern.finditer(text)):
        words = found[0].strip(".,!? ")
        if hour not in _HOURS_OF[found[found.lastindex or 1].lower()] and words.lower() not in told.lower():
            yield THE_DAY._replace(words=words)
    today = " ".join((brief.setting, *brief.facts)).lower()
    has_season = re.search(r", in \w+\.", brief.setting)
    patterns = (
        _TODAY,
        _DATE,
        *([_SEASON] if has_season else ()),
        *(_IN_A_DATE if brief.kind == "time" else ()),
    )
    for pattern in patterns if brief.setting else ():
        for found in pattern.finditer(text):
            said = in_words(int(found[1][:-2]), "ordinal") if found[1][:-2].isdecimal() else found[1].lower()
            if not re.search(rf"(?<![\w-]){re.escape(said)}\b", today):
                yield THE_DAY._replace(words=found[0].strip(".,!? "))


def wrong_year(text: str, year: int | None) -> Iterator[Problem]:
    """An earlier one, given as the present."""
    for found in re.finditer(r"(?i)\b(?:the year is|this year of|here in|it's|it is) ([^.,!?;]+)[.,!]", text):
        said = terms(found[1])
        if year and len(said) == 1 and said[0].isdecimal() and max(999, year - 300) < int(said[0]) < year:
            yield Problem("wrong time", f"It is {year}.", found[0])


def _is_another(time: StatedTime) -> bool:
    is_placed = re.search(
        r"\b(?:at|by|until|till|since|before|after|from|for|than|like|to|if|when|was|were|be|not|said|says"
        r"|thinks?|every)\b",
        f"{' '.join(time.before.split()[-4:])} {time.words.split()[0]}",
    )
    return bool(is_placed or _IS_A_SUBJECT.match(time.after) or "somewhere" in time.after)


def _is_a_claim(time: StatedTime) -> bool:
    # "One in the morning and one at night" is a dose.
    if re.match(r" ?somewhere", time.after) or (time.words == "1 at night" and time.before.endswith("and ")):
        return False
    if re.match(r"it's|it is|time|clock|that's", time.words):
        return not re.search(r"\b(?:if|when|whether|like|think|until|till|time|before|once) $", time.before)
    if _OF_NOW.search(time.before) or _THIS_HOUR.match(time.after):
        return True
    # "Six o'clock, and all is well" tells the time. "Three in the morning is no hour for it" does not.
    is_remembered = re.search(r"\b(?:was|were|had|used to|ago|last|once|yesterday|every)\b", time.after)
    is_alone = _STANDS_ALONE.search(time.before) and not re.match("at |until |till ", time.words)
    return bool(is_alone and not is_remembered and not _IS_A_SUBJECT.match(time.after))
