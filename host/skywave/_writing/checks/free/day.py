"""What a free script claims of the day: the part of it, the date, the season and the year."""

import re
from collections.abc import Iterator

from skywave._language.numbers import in_words, numbers_in
from skywave._language.times import MONTHS, WEEKDAYS
from skywave._records.brief import Brief
from skywave._writing.checks.free.phrases import Found, Line, Phrases, lines_of
from skywave._writing.checks.problem import Problem

THE_DAY = Problem("wrong time", "Keep to the day, and the part of the day, in the setting.")
# Further back than this, "it's 1500" is an amount.
LONGEST_LAPSE_YEARS = 300

_NIGHT, _DAWN, _DUSK = (*range(17, 24), *range(8)), range(3, 10), range(15, 23)
_EVENING = (*range(16, 24), *range(5))
# The hours at which each word may fairly be said of the present.
_HOURS_OF = {
    **{
        "morning": range(13),
        "afternoon": range(11, 19),
        "evening": _EVENING,
        "midnight": (22, 23, *range(5)),
    },
    **dict.fromkeys(("night", "tonight", "goodnight", "dark", "moon", "stars"), _NIGHT),
    **dict.fromkeys(("lunchtime", "noon", "midday"), range(10, 15)),
    **dict.fromkeys(("dawn", "daybreak", "sunrise", "rising", "up"), _DAWN),
    **dict.fromkeys(("suppertime", "dusk", "sunset", "sundown", "setting", "down", "twilight"), _DUSK),
}
_PART = """morning|afternoon|evening|night|dawn|daybreak|dusk|twilight|sunrise|sunset|sundown|lunchtime|
        suppertime|noon|midday|midnight"""
_GREETED = "morning|afternoon|evening"
_FINE = """fine|lovely|beautiful|glorious|gorgeous|cold|chilly|warm|hot|quiet|wet|grey|gray|bright|dark|
        blessed|sunny|nice"""
_IT_IS = "^|and|^_here it's|today's|today_is|the_date_is|it_being"
_NEARLY = "[now|already|barely|near|nearly|almost|just|about|well] [past|after|gone|late|early|high|mid]"
_OF_THE_DAY = Phrases(f"""
    ^|and [a] [very] good {_GREETED} $|to|every*|all|folks|from|friends|children|listeners;
    ^ {_GREETED} , [my|you] ~2 .; ^ good night $ ... sleep|dreams;
    ^ goodnight|good_night [,] [all|everybody|folks] .;
    {_IT_IS} {_NEARLY} [the_middle_of_the|the_dead_of|the_middle_of] {_PART} $|here|now|in|on|and|as !day|
        that|his|her|my;
    it's|on_this [a|an|another] {_FINE} ~1 {_GREETED}|night !for|to|when|that;
    ^ {_FINE} {_GREETED} for it; with the sun setting|going_down|rising|coming_up;
    coming_up_on|it's_coming_up_to|it's_just_coming_up_to|it's_just_on|closing_in_on|we're_past|
        we're_just_past|we're_well_past|just_gone midnight|noon|midday;
    ^ nearly|almost|just_gone|past {_PART} $|here|now; ^ {_PART} already; with {_PART} coming on;
    ^|the sun is|'s [just|already|now] setting|going_down|rising|coming_up|barely_up !on_the|somewhere;
    here we are [,] at|in the ~4 {_PART}; noon|midday|midnight bell [has] just rang|rung|went|gone;
    hope your {_GREETED}|night is|'s going|treating; spending your|the|this {_GREETED}|night with me|us;
    that's|here's|this_is the|your {_GREETED} news|bulletin|report;
    this late|early {_GREETED}; <was|were|had|woke this {_FINE} [and] [{_FINE}] {_GREETED};
    {_GREETED}|night as this $;
    just now [,] at the ~3 dawn; this midnight|noon|midday hour; {_GREETED}|night like this [one] $;
    enjoy [the_rest_of] your {_GREETED}; it's [now] [the] [very] stroke of midnight|noon|midday;
    it's [now] # hours past|after|before midnight|noon; as we come_up_on|near|approach midnight|noon|midday;
    it's [pitch|full] dark out|outside|now; ^|the moon|stars is|are|'s out|high
""")
_DAY, _MONTH = ("|".join(names).lower() for names in (WEEKDAYS, MONTHS))
_OF_THE_DATE = Phrases(f"""
    {_IT_IS} [a|an] [{_FINE}] {_DAY}|{_MONTH} !'s|tomorrow|that|he|she|they|next|soon|before|be|well|not|
        have|or;
    {_IT_IS} [{_DAY}] [,] the ~2 of {_MONTH}; happy {_DAY}; have a ~1 {_DAY} night|evening|morning|afternoon;
    this {_FINE} {_DAY}|{_MONTH}; news|weather|all [for] this {_DAY}; on this {_DAY}|{_MONTH} {_PART}|day
""")
_OF_A_TIME_CHECK = Phrases(f"{_DAY} [,] the ~2 of {_MONTH}; {_DAY} [,] {_MONTH}; {_DAY} [,] the ~2 $")
_SEASON = "spring|summer|autumn|winter"
_OF_THE_SEASON = Phrases(f"""
    {_IT_IS} [high|mid|the_height_of|the_middle_of|the_dead_of] {_SEASON} $|here|now|day|{_GREETED};
    this {_FINE} {_SEASON} day|night|{_GREETED}
""")
_OF_THE_YEAR = Phrases("the_year_is|this_year_of|here_in|it's # $")
_OF_ANOTHER_DAY = Phrases(
    "if|when|whenever|was|were|said|say|says|wish|imagine|pretend|somewhere|suppose|think*"
)
_CALENDAR_WORDS = {*_DAY.split("|"), *_MONTH.split("|"), *_SEASON.split("|")}


def wrong_day(text: str, brief: Brief, told: str, hour: int, year: int | None) -> Iterator[Problem]:
    """`told` includes the DJ's own sayings, which are right at any hour."""
    has_season = re.search(r", in \w+\.", brief.setting)
    dates = [_OF_THE_DATE, *[_OF_THE_SEASON] * bool(has_season), *[_OF_A_TIME_CHECK] * (brief.kind == "time")]
    today = " ".join((brief.setting, *brief.facts)).lower()
    for line in lines_of(text):
        for found in _claims(_OF_THE_DAY, line):
            part = next(
                word for word in found.words.split() if word in _HOURS_OF and _is_the_part(word, found)
            )
            if hour not in _HOURS_OF[part] and not found.is_in(told):
                yield THE_DAY._replace(words=line.text)
        for found in (each for phrases in dates if brief.setting for each in _claims(phrases, line)):
            if not all(re.search(rf"(?<![\w-]){word}\b", today) for word in _dated_by(found)):
                yield THE_DAY._replace(words=line.text)
        for found in _claims(_OF_THE_YEAR, line):
            if year and any(max(999, year - LONGEST_LAPSE_YEARS) < n < year for n in numbers_in(found.words)):
                yield Problem("wrong time", f"It is {year}.", line.text)


def _claims(phrases: Phrases, line: Line) -> list[Found]:
    return [each for each in phrases.found(line) if not _OF_ANOTHER_DAY.found(each.before)]


def _is_the_part(word: str, found: Found) -> bool:
    """Not the "up" of "coming up on noon", nor the "dark" of "this dark morning"."""
    return word not in ("up", "dark") or not re.search(rf"\b(?:{_GREETED}|noon|midday|midnight)", found.words)


def _dated_by(found: Found) -> Iterator[str]:
    yield from _CALENDAR_WORDS.intersection(found.words.split())
    if day := re.search(r"\bthe ((?:\w+ )?\w+(?:st|nd|rd|th))\b", found.words):
        yield from (in_words(number, "ordinal") for number in numbers_in(day[1]))
