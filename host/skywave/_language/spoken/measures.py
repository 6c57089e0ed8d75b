"""Amounts with a unit."""

import re

from skywave._language.spoken.figures import FRACTION, fraction
from skywave._language.spoken.rules import (
    INNER_STOP,
    NUMBER,
    PLURAL,
    POINTS,
    SMALL_WORDS,
    Match,
    Rules,
    after,
    before,
    either,
    number,
    table,
)
from skywave._language.words import takes_an, word_set

# A star stands for the "s" of the plural.
SCALES = table("k K=thousand, m M mn mm MM mil=million, b B bn Bn BN=billion, t T tn trn=trillion")
_UNITS = table("""
    mph MPH=mile* an hour, km/h kph kmh km/hr KPH=kilometre* an hour, km Km KM kms=kilometre*, m=metre*,
    cm=centimetre*, mm=millimetre*, μm=micrometre*, nm=nanometre*, mi=mile*, yd yds=yard*, ft=foot, in=inch,
    nmi=nautical mile*, ly=light year*, AU A-U=astronomical unit*, kn kt kts=knot*, ha=hectare*,
    kg kgs Kg KG=kilo*, g=gram*, mg=milligram*, μg mcg=microgram*, t=tonne*, lb lbs=pound*, oz=ounce*,
    l L=litre*, ml mL=millilitre*, cl=centilitre*, gal=gallon*, qt=quart*, tsp=teaspoon*,
    tbsp Tbsp=tablespoon*, pt=pint*, pts=point*, doz=dozen, h hr hrs=hour*, min mins=minute*,
    s sec secs=second*, ms=millisecond*, yr yrs=year*, wk wks=week*, mo mos=month*, Hz=hertz,
    kHz KHz khz=kilohertz, MHz Mhz mhz=megahertz, GHz=gigahertz, W=watt*, kW=kilowatt*, MW=megawatt*,
    GW=gigawatt*, kWh=kilowatt hour*, V v=volt*, MWh=megawatt hour*, kV=kilovolt*, A=amp*, mA=milliamp*,
    mAh=milliamp hour*, Ω=ohm*, kΩ=kilohm*, dB=decibel*, hp=horsepower, kJ=kilojoule*, cal=calorie*,
    kcal=kilocalorie*, hPa=hectopascal*, kPa=kilopascal*, mb mbar=millibar*, psi=P-S-I, atm=atmosphere*,
    mpg=mile* a gallon, ppm=part* per million, kB KB=kilobyte*, MB=megabyte*, GB=gigabyte*, TB=terabyte*,
    kbps=kilobit* a second, Mbps=megabit* a second, Sv=sievert*, Gbps=gigabit* a second, mSv=millisievert*,
    fps=frame* a second, °C=degree* Celsius, °F=degree* Fahrenheit, ° deg=degree*, % pct=percent,
    ‰=per thousand, ¢=cent*, p=penny, gp=gold piece*, sp=silver piece*, cp=copper piece*, °K=kelvin,
    mmHg=millimetre* of mercury
""")
_IRREGULAR = {"foot": "feet", "inch": "inches", "penny": "pence"}
_PER = table("s sec=second, min=minute, h hr=hour, d=day, wk=week, mo=month, yr=year, ea=item")
_POWERS = table("² 2 sq=square, ³ 3 cu=cubic, fl=fluid")
_LABELS = word_set("""
    room flat seat gate apartment route unit deck platform bus row section number level block vault bay cell
    figure size class model sector highway
""")
_LABEL = rf"(?i:\b{either(_LABELS)}) "
_COUNTED_IN_MILLIONS = word_set("""
    people fans views copies records albums years dollars pounds euros souls streams plays homes tons tonnes
    votes credits sales
""")
_CROWD = rf" (?:{either(_COUNTED_IN_MILLIONS)}|[a-z]{{3,}}(?:ers|ors|ants|ents))\b"
_NOT_A_NOUN = SMALL_WORDS | word_set(
    "went came fell rose got will may ago away apart left worth plus more less"
)
# These come in sizes, so an amount before one describes it, with or without an article.
_SIZED_THINGS = word_set("""
    vinyl pressing reissue lp record film tape bulb battery batteries fuse cable transmitter engine motor
    generator bottle bag sack tin jar pack barrel drum tank rounds shell ammo ammunition pistol cannon
""")
_SIZED = rf" (?i:{either(_SIZED_THINGS)}s?)\b"
_RATE = "\u2064"


def joint(match: Match) -> str:
    """What follows an amount in words. Before a slash it is a mark, which makes that slash "per"."""
    return _RATE if after(match, " ?/[a-zA-Z]") else " " * bool(after(match, r"\w"))


def named(unit: str, is_one: bool) -> str:
    return (
        unit.replace("*", "")
        if is_one
        else re.sub(f"{either(_IRREGULAR)}$", lambda m: _IRREGULAR[m[0]], unit).replace("*", "s")
    )


def describes(match: Match) -> bool:
    """As in "a 10 km walk", where the unit is singular."""
    following = after(match, r"[ -]([A-Za-z]+)")
    is_noun = following and following[1].lower() not in _NOT_A_NOUN and not following[1].endswith("ed")
    return bool(
        is_noun and before(match, r"\b(?i:an?|the|this|my|your|his|our|their|its|every) (?:new |old )?")
    )


def scale_in_words(written: str | None) -> str:
    return f" {SCALES.get(written.strip(), written.strip())}" if written else ""


def _is_a_unit(match: Match) -> bool:
    """Single letters and "in" are more often something else."""
    amount, gap, unit = match["amount"], match["gap"], match["unit"]
    if unit == "in":
        return not gap or bool(
            after(match, r" (?:long|wide|tall|thick|deep|high|of|by)\b(?! (?:water|places))")
            or match[0].endswith(".")
            or after(match, r"\.")
        )
    if unit == "s":
        is_wait = before(
            match, r"\b(?:for|wait|every|within|after|lasts|lasted|took|takes|under|in|only|just) "
        )
        return "." in amount or gap == " " or joint(match) == _RATE or bool(is_wait and len(amount) < 4)
    if unit == "A":
        return bool(
            after(match, " (?:fuse|current|socket|breaker|circuit)")
            or before(match, r"(?:draws?|volts?,?(?: at)?) ")
        )
    if unit == "p":
        return not gap and len(amount) < 3
    if unit == "v":
        return not gap
    if len(unit) == 1 and unit.isalpha():
        is_initial = unit.isupper() and gap and after(match, r"\.? [A-Z]")
        return not (
            is_initial
            or before(match, rf"{_LABEL}|[A-Za-z]-?")
            or after(match, r"['&]|-[a-z]*shirt|\.[a-zA-Z]")
        )
    return True


def _measure(match: Match) -> str:
    if not _is_a_unit(match):
        return match[0]
    amount, unit = match["amount"], _with_power(_UNITS[match["unit"]], match["shape"] or match["power"])
    if "/" in amount and " " not in amount:
        return _part_of(match, fraction(amount), named(unit, is_one=True))
    is_one = amount == "1" and not before(match, r"\d to ")
    is_one |= (match["gap"] == "-" or describes(match) or bool(after(match, _SIZED))) and "degree" not in unit
    is_one |= unit == "foot" and bool(after(match, r" \d\d?\b(?! ?in)"))
    said = fraction(amount) if "/" in amount else number(amount)
    return f"{said}{match['scale'] or ''} {named(unit, is_one)}{joint(match)}"


def _with_power(unit: str, power: str | None) -> str:
    return f"{_POWERS[power]} {unit}" if power else unit


def _part_of(match: Match, part: str, unit: str) -> str:
    if before(match, r"\b(?i:an?|the) "):
        return f"{re.sub('^an? ', '', part)} {unit}"
    link = "" if part in ("a half", "a quarter") else f"of {'an' if takes_an(unit) else 'a'} "
    return f"{part} {link}{unit}"


def _per(match: Match) -> str:
    unit = _PER.get(match[1]) or named(_UNITS.get(match[1], match[1]), is_one=True)
    return " per second squared" if match[2] and unit == "second" else f" per {_with_power(unit, match[2])}"


def _scaled(match: Match) -> str:
    amount, scale = match[1], match[2].strip()
    counts = after(match, _CROWD) or (scale != "m" and after(match, PLURAL))
    is_sure = scale in ("bn", "mn", "tn", "M") or (
        scale == "k" and not after(match, " (?:run|race|walk|gold|fun)")
    )
    is_sure |= scale in "KB" and (
        "." in amount or (scale == "K" and len(amount) > 1 and not after(match, " (?:run|race|gold)"))
    )
    if (
        not (counts or is_sure)
        or before(match, _LABEL)
        or (match[0] in ("401k", "3M", "4K") and not after(match, _CROWD))
    ):
        return match[0]
    return f"{number(amount)}{scale_in_words(scale)}"


def _inches(match: Match) -> str:
    is_quoted = match.string.count('"', 0, match.start()) % 2
    is_one = (
        match[1] == "1"
        or before(match, r"(?<!\d )\b\d+/")
        or describes(match)
        or after(match, r" (?i:single|mix|version|vinyl|record|remix)")
    )
    return match[0] if is_quoted else f"{match[1]} {'inch' if is_one else 'inches'}"


def _bearing(match: Match) -> str:
    parts = zip(match.groups(), ("degree*", "minute*", "second*"), strict=False)
    said = " ".join(f"{number(n)} {named(unit, n == '1')}" for n, unit in parts if n)
    return f"{said} {POINTS[match[4]]}"


def _temperature(match: Match) -> str:
    is_weather = re.search(
        r"(?i)\b(?:temp\w*|highs?|lows?|hot|cold|warm|heat|oven|bake|freez\w+|outside|degrees|fever|minus)\b",
        match.string,
    )
    return f"{match[1]}°{match[2]}" if is_weather and not before(match, _LABEL) else match[0]


_AMOUNT = rf"(?<![\d/])(?:(?:\d{{1,4}} )?{FRACTION}|{NUMBER})"
_PER_WORDS = word_set(
    "hour day night week month year person head minute second gallon mile litre pound dozen ton"
)
_PER_UNIT = either({*_PER, *filter(str.isalpha, _UNITS), *_PER_WORDS})

measures = Rules(
    rf"\d|^per$|{_RATE}",
    (rf"(?<!\d)({NUMBER})° ?(?:(\d\d?)' ?(?:([\d.]{{1,6}})\" ?)?)?([NSEW])\b", _bearing),
    (r"\b(\d)' ?(\d\d?)(?:\"|''|\b(?!'))", r"\1 foot \2"),
    (r"(?<![\w'])(\d{1,3})'(?= (?:tall|high|long|wide|deep|by)\b)", r"\1 ft"),
    (r"\b(\d{1,3}(?:\.\d+)?)\"", _inches),
    (r"\b(\d\d?) ?st (?=\d\d? ?lb)", r"\1 stone "),
    (r"° ([CF])\b", r"°\1"),
    (r"(?<=\d )(degrees?|deg\.?) ([CF])\b", r"°\2"),
    (r"\b(\d{1,3}) ?([CF])\b(?![#'-])", _temperature),
    (
        r"(?<=\d) K\b(?![.-]\w)",
        lambda m: (
            " kelvin" if re.search(r"(?i)temperat|cool|heat|boil|freez|melt|zero|surface", m.string) else m[0]
        ),
    ),
    (rf"(?<![\w.,-])({NUMBER})( (?:bn|mn)|bn|mn|tn|[kKmMB])\b(?![/²³])", _scaled),
    (
        rf"(?P<amount>{_AMOUNT})(?P<scale> (?:thousand|million|billion))?(?P<gap>[ -]?)"
        rf"(?:(?P<shape>sq|cu|fl)\.? ?)?(?P<unit>{either(_UNITS)})(?P<power>[²³]|(?<=m)[23]\b)?"
        rf"(?:(?![^\W\d])|(?<=%)){INNER_STOP}",
        _measure,
    ),
    (rf"{_RATE} ?/({_PER_UNIT})([²³]?)(?!\w)", _per),
    (r"\bper sq\.? (km|mi|ft|m)\b", r"per \1²"),
    (r" per (km|kg|lb|hr|min|sec|(?:mi|ft|m)(?=²))(²?)(?!\w)", _per),
)
