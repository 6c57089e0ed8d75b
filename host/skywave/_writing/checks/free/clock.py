"""What a free script claims of the clock. A time in a tale is no claim."""

import re
from collections.abc import Iterator

from skywave._language.numbers import terms
from skywave._language.times import StatedTime, stated_times
from skywave._records.brief import Brief
from skywave._segments.time import TimeBrief
from skywave._writing.checks.essentials import NOT_THE_TIME, THE_TIME, names_the_hour
from skywave._writing.checks.free.phrases import Line, Phrases, lines_of
from skywave._writing.checks.problem import Problem

_OF_NOW = re.compile(
    r"\b(?:(?<!when )(?<!if )(?:it's|it is)|time(?: is|'s| now(?: is)?| check)|as of|things stand at"
    r"|clock(?: \w+){0,4} has it at|clock(?: \w+){0,4} (?:says|reads"
    r"|shows)|coming up (?:on|to)|(?:brings|takes) us (?:up )?to|(?:we're|we are|here|live"
    r"|with you),?(?: \w+)? at|(?:news|weather|bulletin|radio|^and) at|right now|going on|i make it"
    r"|closing in on|we've (?:reached|hit)|welcome to(?: the| your)?)[,:]?(?: (?:now|just|about|around|right"
    r"|nearly|almost|exactly|already|currently|gone|past|after|a|little|bit|well))* ?$"
)
_THIS_HOUR = re.compile(
    r" ?(?:news|bulletin|hour|time check|right now|as i speak|on the (?:dot|nose) here)\b"
)
_MAY_BE_A_TIME = Phrases("#|noon|midday|midnight")
_THE_DIAL = "clock|watch|hands ~4 says|say|reads|shows|stand_at|stands_at|point_to"
_THEN = "$|here|now|and|on_the"
# The ways of telling it that have no "o'clock", and no half of the day.
_AN_HOUR = Phrases(f"""
    it's just|now|nearly|almost|already|gone|past|after|about [gone|past|after|turned] # {_THEN};
    as of # this; just_gone|coming_up_on|here_we_are_,|here_we_are_at|i_make_it|hour_is|time_is|time_is_now
        # {_THEN};
    <at|on|by|until|before the stroke of # {_THEN}; just|has|have|'s struck|chimed|rung|tolled # {_THEN};
    bell*|clock* [is|are] strik*|chim*|ring* # {_THEN}; {_THE_DIAL} # {_THEN};
    it's # sharp|on_the_dot|on_the_nose
""")
_SHORT_OF_AN_HOUR = Phrases(f"""
    it's # to # on|in_the|here; {_THE_DIAL} # to # {_THEN};
    it's|we're # minutes shy_of|short_of|off|from #|noon|midnight
""")
_IN_FOUR_FIGURES = re.compile(r"\b(?:it(?: is)?|time is) (?:now )?(\d{3,4}) hours\b")
_STANDS_ALONE = re.compile(r"(?:^|[:;—]|\b(?:and|well|now|so),?)(?: ?(?:just|about|exactly|nearly|gone))* ?$")
_IS_A_SUBJECT = re.compile(
    r" ?(?:,? ?(?:is|was|has|does|feels|comes|used|will|would|that's|when|and 1|shadow|[a-z]+s)\b|i\b)"
)


def wrong_time(text: str, brief: Brief, told: str) -> Iterator[Problem]:
    """`told` includes the DJ's own sayings, which are right at any hour."""
    lines = [line for line in lines_of(text) if _MAY_BE_A_TIME.found(line)]
    times = [time for line in lines for time in stated_times(line.text)]
    claims = [*filter(_is_a_claim, times), *(time for line in lines for time in _loosely_told(line))]
    if isinstance(brief, TimeBrief):
        now = brief.clock[0] * 60 + brief.clock[1]
        is_told = any(now in time.minutes for time in (*times, *claims))
        # A listener takes any hour in a time check for the present one, unless it is plainly another.
        claims += [
            time for time in times if not _is_another(time) and time.words not in " ".join(terms(told))
        ]
        wrong = [time.words for time in claims if now not in time.minutes]
        if wrong or not (is_told or names_the_hour(text, brief)):
            yield THE_TIME._replace(words="".join(wrong[:1]))
    elif claims:
        given = [time.minutes for time in stated_times(" ".join((*brief.told_before, *brief.facts)))]
        if wrong := [time.words for time in claims if not any(time.minutes & each for each in given)]:
            yield NOT_THE_TIME._replace(words=wrong[0])


def _loosely_told(line: Line) -> Iterator[StatedTime]:
    def on_the_dial(minutes: int, words: str) -> StatedTime:
        return StatedTime(frozenset((minutes % 720, minutes % 720 + 720)), words)

    for found in _AN_HOUR.found(line):
        # "Ten thirty" is read as 1030.
        figure = _figures(found.words)[-1]
        hour, minute = divmod(figure, 100) if figure > 99 else (figure, 0)
        if 1 < hour <= 12 and minute < 60:
            yield on_the_dial(hour * 60 + minute, found.words)
    for found in _SHORT_OF_AN_HOUR.found(line):
        short, hour, *_ = (*_figures(found.words), 12)
        if short % 5 == 0 and short < 30 and hour <= 12:
            yield on_the_dial(hour * 60 - short, found.words)
    for figure in map(int, _IN_FOUR_FIGURES.findall(" ".join(terms(line.text)))):
        yield StatedTime(frozenset((figure // 100 * 60 + figure % 100,)), f"{figure} hours")


def _figures(words: str) -> list[int]:
    # "Two thirty" is read as 2 and 30.
    said = re.sub(r"\b([2-9]) ([1-5]\d)\b", r"\1\2", " ".join(terms(words)))
    return list(map(int, re.findall(r"\d+", said))) or [0]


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
