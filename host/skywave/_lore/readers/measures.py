"""The words of {{convert}}: the measure as it was given, without its conversion."""

import re

_AMOUNT = re.compile(r"[−+-]?\d[\d,./+]*")
_RANGES = {
    "to": "to", "-": "to", "–": "to", "to(-)": "to", "and": "and", "and(-)": "and", "or": "or", "by": "by",
    "x": "by",
}  # fmt: skip
_UNITS = {
    "km": "kilometre", "m": "metre", "cm": "centimetre", "mm": "millimetre", "mi": "mile", "yd": "yard",
    "ft": "foot", "in": "inch", "nmi": "nautical mile", "ly": "light-year", "pc": "parsec",
    "AU": "astronomical unit", "acre": "acre", "ha": "hectare", "kg": "kilogram", "g": "gram", "t": "tonne",
    "MT": "tonne", "LT": "long ton", "ST": "short ton", "lb": "pound", "oz": "ounce", "st": "stone",
    "L": "litre", "l": "litre", "ml": "millilitre", "mL": "millilitre", "USgal": "gallon", "impgal": "gallon",
    "gal": "gallon", "oilbbl": "barrel", "kn": "knot", "mph": "mile per hour", "kph": "kilometre per hour",
    "h": "hour", "s": "second", "d": "day", "C": "degree Celsius", "F": "degree Fahrenheit", "K": "kelvin",
    "W": "watt", "kW": "kilowatt", "MW": "megawatt", "hp": "horsepower",
}  # fmt: skip
_PLURALS = {"foot": "feet", "inch": "inches", "stone": "stone", "horsepower": "horsepower"}
_SCALES = {"e3": "thousand", "e6": "million", "e9": "billion"}


def measure(arguments: list[str], is_adjective: bool, is_american: bool) -> str:
    """Empty if the arguments are not a measure."""
    words: list[str] = []
    rest = list(arguments)
    while len(rest) > 1 and _AMOUNT.fullmatch(rest[0]):
        amount, unit, *rest = rest
        if unit in _RANGES:
            words += [amount, _RANGES[unit]]
            continue
        is_one = is_adjective or (amount == "1" and not (words and words[-1] in _RANGES.values()))
        name = _unit(unit.lstrip("°"), is_one)
        words.append(
            f"{amount}{'-' if is_adjective else ' '}{name.replace('tre', 'ter') if is_american else name}"
        )
    return " ".join(words)


def _unit(symbol: str, is_one: bool) -> str:
    if symbol[:2] in _SCALES:
        return f"{_SCALES[symbol[:2]]} {_unit(symbol[2:], False)}"
    above, per, below = symbol.partition("/")
    if per:
        return f"{_unit(above, is_one)} per {_unit(below, True)}".lstrip()
    if (power := re.fullmatch(r"(sq|cu)(\w+)|(\w+)([23])", symbol)) and (power[2] or power[3]) in _UNITS:
        shape = "square" if power[1] == "sq" or power[4] == "2" else "cubic"
        return f"{shape} {_unit(power[2] or power[3], is_one)}"
    if symbol not in _UNITS or is_one:
        return _UNITS.get(symbol, symbol)
    noun, *qualifier = re.split(r"( per .*| Celsius| Fahrenheit)", _UNITS[symbol])
    return _PLURALS.get(noun, f"{noun}s") + "".join(qualifier)
