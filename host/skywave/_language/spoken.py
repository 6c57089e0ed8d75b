"""Written text as a person would say it."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from skywave._language.calendar import REAL, Calendar
from skywave._language.eras import said_aloud
from skywave._language.numbers import in_words
from skywave._language.sentences import TITLES
from skywave._language.times import MONTHS

_SHORT_FORMS = {
    "St": "Street", "Dr": "Doctor", "Rd": "Road", "Ave": "Avenue", "Blvd": "Boulevard", "Hwy": "Highway",
    "Jr": "Junior", "Sr": "Senior", "Co": "Company", "Bros": "Brothers", "Inc": "Incorporated",
    "Ltd": "Limited", "Dept": "Department", "etc": "et cetera", "approx": "approximately",
}  # fmt: skip
# These never end a sentence.
_LINKS = {"vs": "versus", "e.g": "for example", "i.e": "that is", "feat": "featuring", "ft": "featuring"}
_UNITS = {
    "mph": ("mile an hour", "miles an hour"), "km/h": ("kilometre an hour", "kilometres an hour"),
    "kph": ("kilometre an hour", "kilometres an hour"), "km": ("kilometre", "kilometres"),
    "cm": ("centimetre", "centimetres"), "mm": ("millimetre", "millimetres"), "kg": ("kilo", "kilos"),
    "ft": ("foot", "feet"), "lb": ("pound", "pounds"), "lbs": ("pound", "pounds"), "oz": ("ounce", "ounces"),
    "hr": ("hour", "hours"), "hrs": ("hour", "hours"), "min": ("minute", "minutes"),
    "mins": ("minute", "minutes"), "kHz": ("kilohertz", "kilohertz"), "MHz": ("megahertz", "megahertz"),
    "°C": ("degree Celsius", "degrees Celsius"), "°F": ("degree Fahrenheit", "degrees Fahrenheit"),
    "°": ("degree", "degrees"), "%": ("percent", "percent"),
}  # fmt: skip
_MONEY = {"$": ("dollar", "cent", "cents"), "£": ("pound", "penny", "pence"), "€": ("euro", "cent", "cents")}
_FRACTIONS = {
    "1/2": "a half",
    "1/3": "a third",
    "2/3": "two thirds",
    "1/4": "a quarter",
    "3/4": "three quarters",
}
_GLYPHS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "’": "'", "‘": "'", "−": "-", "º": "°"})
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_HALF_OF_DAY = r"\s?([AaPp])(?:\.\s?[Mm]\b(?:\.(?!\s+[A-Z]|\s*$))?|[Mm]\b)"
# An abbreviation's full stop stays only where it also ends the sentence.
_INNER_STOP = r"(?:\.(?!\s+[A-Z]|\s*$))?"
_BEFORE_A_YEAR = r"\b(?i:in|of|since|year|from|by|until|the|a) "
_PLURAL = r" (?!was\b|has\b)(?:[a-z]{2,}[^\Wsu]s|people|men|women|children|feet|sheep)\b"
_LONGEST_NUMBER = 15


def as_spoken(text: str, pronunciations: Mapping[str, str], calendar: Calendar = REAL) -> str:
    """Empty when there is nothing to say."""
    text = unicodedata.normalize("NFC", text).translate(_GLYPHS)
    text = _with_ordinals(said_aloud(" ".join(text.split()), calendar.eras), calendar.months)
    text = _respell(text, pronunciations)
    # Every sync passes a month of scripts through here, and most have no digit.
    for pattern, say in (*_NUMBER_RULES, *_WORD_RULES) if re.search(r"\d", text) else _WORD_RULES:
        text = pattern.sub(say, text)
    # Brackets would make Piper read phonemes, and engines read other symbols out by name.
    text = re.sub(r"[^A-Za-z .,;:!?'-]", _letter_or_space, text)
    text = re.sub(r" (?=[.,;:!?])", "", " ".join(text.split()))
    text = re.sub(r"([.,;:!?]),+|,+([.;:!?])", r"\1\2", text).strip(", ")
    return text if any(character.isalpha() for character in text) else ""


def _letter_or_space(match: re.Match[str]) -> str:
    return match[0] if unicodedata.category(match[0])[0] in "LM" else " "


def _respell(text: str, pronunciations: Mapping[str, str]) -> str:
    if not pronunciations:
        return text
    entries = sorted(pronunciations.items(), key=lambda entry: -len(entry[0]))
    # An entry in capitals matches only capitals, so that "US" leaves "us" alone.
    choices = "|".join(
        f"((?{'' if written.isupper() else 'i'}:{re.escape(written.translate(_GLYPHS))}))"
        for written, _ in entries
    )
    return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", lambda match: entries[(match.lastindex or 1) - 1][1], text)


def _digits(digits: str) -> str:
    return " ".join(in_words(int(digit)) if int(digit) else "oh" for digit in digits)


def _number(written: str) -> str:
    whole, _, fraction = written.replace(",", "").partition(".")
    by_digit = len(whole) > _LONGEST_NUMBER or (len(whole) > 1 and whole[0] == "0")
    said = _digits(whole) if by_digit else in_words(int(whole))
    return f"{said} point {_digits(fraction)}" if fraction else said


def _time_of_day(match: re.Match[str]) -> str:
    hour, minute = int(match[1]), int(match[2] or 0)
    half = f" {'AM' if match[3] in 'Aa' else 'PM'}" if match[3] else ""
    if minute:
        return f"{in_words(hour or 12)} {'oh ' * (minute < 10)}{in_words(minute)}{half}"
    if half:
        return f"{in_words(hour % 12 or 12)}{half}"
    return f"{in_words(hour % 12 or 12)} o'clock" if hour % 24 else "midnight"


def _money(match: re.Match[str]) -> str:
    unit, coin, coins = _MONEY[match[1]]
    whole, _, change = match[2].partition(".")
    if match[3] or len(change) not in (0, 2):
        return f"{_number(match[2])}{match[3] or ''} {unit}s"
    parts = [f"{_number(whole)} {unit}{'s' * (whole != '1')}"] if whole != "0" or not int(change or 0) else []
    if int(change or 0):
        parts.append(f"{in_words(int(change))} {coin if change == '01' else coins}")
    return " and ".join(parts)


def _year_or_count(match: re.Match[str]) -> str:
    is_count = match[3] and not match[1] and int(match[2]) % 100
    return (match[1] or "") + in_words(int(match[2]), "cardinal" if is_count else "year")


def _decade(match: re.Match[str]) -> str:
    said = in_words(int(match[1]), "year" if len(match[1]) == 4 else "cardinal")
    return f"{said[:-1]}ies" if said.endswith("y") else f"{said}s"


def _either(words: Mapping[str, object]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_Say = str | Callable[[re.Match[str]], str]


def _compiled(*rules: tuple[str, _Say]) -> list[tuple[re.Pattern[str], _Say]]:
    return [(re.compile(pattern), say) for pattern, say in rules]


def _date_rules(months: tuple[str, ...]) -> tuple[tuple[str, _Say], ...]:
    names = "|".join(map(re.escape, months))
    return (
        (rf"\b({names}) ([12]?\d|3[01])\b(?!,\d|\.\d)", lambda m: f"{m[1]} {in_words(int(m[2]), 'ordinal')}"),
        (
            rf"(\b[Tt]he )?\b([12]?\d|3[01])(?:st|nd|rd|th)? ({names})\b",
            lambda m: f"{m[1] or 'the '}{in_words(int(m[2]), 'ordinal')} of {m[3]}",
        ),
    )


def _with_ordinals(text: str, months: tuple[str, ...]) -> str:
    for pattern, say in _date_rules(months) if months else ():
        text = re.sub(pattern, say, text)
    return text


_NUMBER_RULES = _compiled(
    (r"(?<![\w.,])-(?=\d)", "minus "),
    (r"\b(?:No\.|no\.(?=\d))\s?(?=\d)|#(?=\d)", "number "),
    (rf"\b([01]?\d|2[0-4]):([0-5]\d)(?::[0-5]\d)?(?!\d)(?:{_HALF_OF_DAY}|\so'clock)?", _time_of_day),
    (rf"(?<![\d.,])\b(1[0-2]|0?[1-9])(?:\.([0-5]\d))?{_HALF_OF_DAY}", _time_of_day),
    (rf"([$£€])\s?({_NUMBER})( (?:thousand|million|billion))?", _money),
    (r"\b(\d{3})-(\d{4})\b(?<!00)", lambda m: f"{_digits(m[1])}, {_digits(m[2])}"),
    (r"(?<=\d)(?:-|\s?–\s?)(?=\d)", " to "),
    (
        rf"(\d )?\s?\b({_either(_FRACTIONS)})\b(?!/)",
        lambda m: f"{m[1] + 'and' if m[1] else ''} {_FRACTIONS[m[2]]}",
    ),
    (
        rf"(?<!\d)({_NUMBER})\s?({_either(_UNITS)})(?![^\W\d]){_INNER_STOP}",
        lambda m: f"{_number(m[1])} {_UNITS[m[2]][m[1] != '1']}",
    ),
    *_date_rules(MONTHS),
    (
        r"\b(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:st|nd|rd|th)\b",
        lambda m: in_words(int(m[1].replace(",", "")), "ordinal"),
    ),
    (r"(?:'|\b)(\d0|\d{3}0)'?s\b", _decade),
    (rf"({_BEFORE_A_YEAR})?(?<![\d.,])\b([12]\d{{3}})\b(?![.,]\d)(?=({_PLURAL})?)", _year_or_count),
    (r"(?<=\d):(?=\d)", " to "),
    (r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", " "),
    (_NUMBER, lambda m: _number(m[0])),
)
_WORD_RULES = _compiled(
    # "Main St. Then" ends in a street, and "to St. Anne" does not.
    (r"(?<=[a-z,] )([A-Z][a-z]+ )St\b" + _INNER_STOP, r"\1Street"),
    (r"(?<=[a-z,] )([A-Z][a-z]+ )Dr\b(?!\.? [A-Z])" + _INNER_STOP, r"\1Drive"),
    (rf"\b({_either(TITLES)})\b\.?(?= [A-Z])", lambda m: TITLES[m[1]]),
    (r"\b(vs|e\.g|i\.e)\b\.?|(?<=\()(feat|ft)\.|\b(ft)\.", lambda m: _LINKS[m[1] or m[2] or m[3]]),
    (rf"\b({_either(_SHORT_FORMS)})\b(?!-){_INNER_STOP}", lambda m: _SHORT_FORMS[m[1]]),
    (r"\b(?:[A-Z]\.){2,}", lambda m: m[0].replace(".", "-")[:-1]),
    (r"&|\+", " and "),
    (r"@", " at "),
    (r"\s?(?:[—–()]|--+| - )\s?", ", "),
    (r"…", "..."),
)
