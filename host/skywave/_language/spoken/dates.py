"""Dates, times of day and durations."""

from skywave._language.numbers import in_words
from skywave._language.spoken.rules import (
    INNER_STOP,
    STOP_IN_A_NAME,
    Match,
    Rules,
    Say,
    after,
    before,
    either,
    ordinal,
    table,
)
from skywave._language.times import MONTHS, WEEKDAYS

_MONTHS = {month[:3]: month for month in MONTHS if month != "May"} | {"Sept": "September"}
_DAYS = {day[:3]: day for day in WEEKDAYS} | table("Tues=Tuesday, Weds=Wednesday, Thur Thurs=Thursday")
_MONTH, _WEEKDAY = either({*_MONTHS, *MONTHS}), either({*_DAYS, *WEEKDAYS})
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_TH = "(?:st|nd|rd|th)?"
_ZONE = r"(?:[ECMP][SD]?T|GMT|UTC|BST|CET|Eastern|Central|Pacific)\b"
HALF_OF_DAY = (
    rf"\s?([AaPp])(?:\.\s?[Mm]\b(?:\.(?!\s+(?!{_WEEKDAY}\b|{_MONTH} \d|{_ZONE})[A-Z]|\s*$))?|[Mm]\b)"
)


def _short_month(match: Match) -> str:
    """Jan and Mar are names too."""
    is_date = after(match, rf",? '?\d| ?[-–/] ?{_MONTH}") or before(
        match, rf"\d{_TH}(?: of)?[ -]|{_MONTH}\.? ?[-–/] ?"
    )
    is_sure = match[1] in ("Feb", "Apr", "Aug", "Sept", "Oct", "Nov") or before(
        match, r"\b(?:[Ii]n|since|until|early|late|mid)[ -]"
    )
    return _MONTHS[match[1]] if is_date or is_sure else match[0]


def _short_day(match: Match) -> str:
    link = r"\.?(?: ?[-–/&] ?|, | to | and | through | thru )"
    is_day = after(
        match, rf"(?:{link}{_WEEKDAY}\b|,? (?:\d|{_MONTH}\b|the \d|night|morning|evening|afternoon))"
    ) or before(match, _WEEKDAY + link)
    is_sure = match[1] in ("Tue", "Tues", "Weds", "Thur", "Thurs", "Fri") or before(
        match, r"\b(?:[Oo]n|next|last|every|until|[Cc]losed|[Oo]pen|[ap]m) "
    )
    return _DAYS[match[1]] if is_day or is_sure else match[0]


def _date(year: str, month: str, day: str, written: str) -> str:
    if int(month) > 12:
        month, day = day, month
    if not (1 <= int(month) <= 12 and 1 <= int(day) <= 31):
        return written
    said = f"{MONTHS[int(month) - 1]} {ordinal(day)}"
    if len(year) == 2:
        return f"{said}, {'oh ' * (year[0] == '0')}{in_words(int(year))}"
    return f"{said}, {in_words(int(year), 'year')}" if year else said


def day_rules(months: tuple[str, ...]) -> tuple[tuple[str, Say], ...]:
    names, link = either(months), r" ?[-–] ?| to | and | or "

    def second(joint: str | None, day: str | None, article: str = "") -> str:
        return f" {joint.strip(' -–') or 'to'} {article}{ordinal(day)}" if joint and day else ""

    return (
        (
            rf"(?<!\d )\b({names}) ({_DAY})(?:{_TH}({link})({_DAY}){_TH}(?! {names}))?\b(?![,.:]\d|%)",
            lambda m: f"{m[1]} {ordinal(m[2])}{second(m[3], m[4])}",
        ),
        (
            rf"(\b[Tt]he )?\b({_DAY}){_TH}(?:({link})({_DAY}){_TH})? ({names})\b",
            lambda m: f"{m[1] or 'the '}{ordinal(m[2])}{second(m[3], m[4], 'the ')} of {m[5]}",
        ),
    )


def _time_of_day(match: Match) -> str:
    hour, minute = int(match[1]), int(match[2] or 0)
    half = f" {'AM' if match[3] in 'Aa' else 'PM'}" if match[3] else ""
    if minute:
        return f"{in_words(hour or 12)} {'oh ' * (minute < 10)}{in_words(minute)}{half}"
    if half or after(match, " (?:noon|midnight)"):
        return f"{in_words(hour % 12 or 12)}{half}"
    return f"{in_words(hour % 12 or 12)} o'clock" if hour % 24 else "midnight"


def _military(match: Match) -> str:
    hour, minute = (f"{'oh ' * (part[0] == '0')}{in_words(int(part))}" for part in (match[1], match[2]))
    said = f"{hour.replace('oh zero', 'zero')} {'hundred' if match[2] == '00' else minute}"
    return f"{said} hours" if match[3] else said


def _duration(*parts: str | None) -> str:
    units = zip(parts, ("hour", "minute", "second"), strict=True)
    said = [f"{in_words(int(n))} {unit}{'s' * (int(n) != 1)}" for n, unit in units if n and int(n)]
    return " ".join(said) or "zero"


def _clock_or_duration(match: Match) -> str:
    is_clock = before(match, r"\b(?:[Aa]t|is|'s|by|until|from|to) |T") or after(
        match, rf"{HALF_OF_DAY}| {_ZONE}"
    )
    return (
        match[0]
        if is_clock and not before(match, r"(?:record|time|length) is ")
        else _duration(*match.groups())
    )


names = Rules(
    rf"\b{either({*_MONTHS, *_DAYS})}\b|(?:{_WEEKDAY}|{_MONTH})[-–]|^–$",
    (rf"\b({either(_MONTHS)})\b{STOP_IN_A_NAME}", _short_month),
    (rf"\b({either(_DAYS)})\b{STOP_IN_A_NAME}", _short_day),
    (rf"\b({_WEEKDAY}|{_MONTH})(?:-| ?– ?)(?={_WEEKDAY}\b|{_MONTH}\b)", r"\1 to "),
)

dates = Rules(
    r"\d",
    (r"(?<=\d{4}-\d\d-\d\d)T(\d\d:\d\d)(?::\d\d)?(Z?)", lambda m: f" at {m[1]}{' UTC' * len(m[2])}"),
    (r"(?<![\d-])(\d{4})([-/.])(\d\d?)\2(\d\d?)(?![\d-])", lambda m: _date(m[1], m[3], m[4], m[0])),
    (
        r"(?<![\d/-])(\d\d?)([-/])(\d\d?)\2(\d{4}|(?<=/)\d\d)(?![\d/-])",
        lambda m: _date(m[4], m[1], m[3], m[0]),
    ),
    (r"(?<![\d.])(\d\d?)\.(\d\d?)\.(\d{4})\b", lambda m: _date(m[3], m[2], m[1], m[0])),
    (
        r"\b(\d\d?)/(\d\d?)\b(?!/| of\b| (?:time|inch|cup|mile))",
        lambda m: (
            _date("", m[1], m[2], m[0])
            if m[0] not in ("9/11", "24/7", "1/2", "1/4", "3/4")
            and before(m, rf"(?:\b(?:[Oo]n|until|[Dd]ue|dated)|{_WEEKDAY},?) ")
            else m[0]
        ),
    ),
    (rf"\b({_DAY})-({_MONTH})-(?=\d)", r"\1 \2 "),
    (rf"({_MONTH} {_DAY}{_TH}|\d {_MONTH}(?: \d{{4}})?) ?[-–] ?(?=(?:{_DAY} )?{_MONTH})", r"\1 to "),
    *day_rules(MONTHS),
    (r"\b(?:(?<=\d )|(?<=\d))CE\b", " C-E"),
)

times = Rules(
    r"\d",
    (
        r"\b([01]\d|2[0-3]):?([0-5]\d) ?(hours|hrs)\b" + INNER_STOP,
        lambda m: (
            _military(m) if m[0][0] == "0" or ":" in m[0] or before(m, r"\b(?:[Aa]t|by|until) ") else m[0]
        ),
    ),
    (r"(?:(?<=\b[Aa]t )|(?<=\bby )|(?<=until ))(0\d)([0-5]\d)()\b(?![ -]\d)", _military),
    (r"(?<![\d:])(\d\d?):([0-5]\d):([0-5]\d)(?![\d:])", _clock_or_duration),
    (r"\b(\d{1,3}) ?h(?:rs?)? ?(\d\d?) ?m(?:ins?)?(?: ?(\d\d?) ?s)?\b", lambda m: _duration(*m.groups())),
    (r"\b(\d{1,3})m(?:in)? ?(\d\d?)s(?:ec)?\b", lambda m: _duration(None, *m.groups())),
    (r"\b([01]?\d|2[0-3])h([0-5]\d)\b", r"\1:\2"),
    (rf"\b([01]?\d|2[0-4]):([0-5]\d)(?::[0-5]\d)?(?!,?\d)(?:{HALF_OF_DAY}|\so'clock)?", _time_of_day),
    (rf"(?<![\d.,])\b(1[0-2]|0?[1-9])(?:\.([0-5]\d))?{HALF_OF_DAY}", _time_of_day),
)
