"""Sums of money."""

from skywave._language.numbers import in_words
from skywave._language.spoken.measures import SCALES, describes, joint, named, scale_in_words
from skywave._language.spoken.rules import NUMBER, Match, Rules, either, number, table

_CURRENCIES = table("""
    $=dollar*, £ GBP=pound*, € EUR=euro*, ¥ JPY=yen, ₹ INR Rs Rs.=rupee*, ₽ RUB=rouble*, ₩ KRW=won,
    ₿ BTC=bitcoin, ₺=lira, ₪=shekel*, ₱=peso*, ฿=baht, ₴=hryvnia, ₫=dong, ₦=naira, US$ USD=US dollar*,
    CHF=Swiss franc*, A$ AU$ AUD=Australian dollar*, C$ CA$ CAD=Canadian dollar*,
    NZ$ NZD=New Zealand dollar*, CNY RMB=yuan, HK$ HKD=Hong Kong dollar*, R$=reais
""")
_CURRENCY = rf"(?:(?<![A-Za-z]){either(_CURRENCIES)}|[$£€])"
_SCALE = rf"(?: (?:thousand|million|billion|trillion|bn|mn|mil)|{either(SCALES)})\b"


def _sum(match: Match, symbol: str, amount: str, scale: str | None, is_part: bool = False) -> str:
    unit = _CURRENCIES[symbol]
    whole, _, change = amount.partition(".")
    is_singular = describes(match) and not is_part
    if scale or len(change) not in (0, 2) or not unit.endswith(("dollar*", "pound*", "euro*")):
        is_singular |= amount == "1" and not scale
        return f"{number(amount)}{scale_in_words(scale)} {named(unit, is_singular)}"
    coins = int(change or 0)
    parts = (
        [f"{number(whole)} {named(unit, is_singular or whole == '1')}"] if whole != "0" or not coins else []
    )
    if coins:
        parts.append(
            f"{in_words(coins)} {named('penny' if unit == 'pound*' else 'cent*', is_singular or coins == 1)}"
        )
    return " and ".join(parts)


def _range_of_sums(match: Match) -> str:
    symbol, low, low_scale, high, scale = match.groups()
    if "." in low and not (low_scale or scale):
        first = _sum(match, symbol, low, None, is_part=True)
    else:
        first = number(low) + (
            scale_in_words(low_scale) if scale_in_words(low_scale) != scale_in_words(scale) else ""
        )
    return f"{first} to {_sum(match, symbol, high, scale)}"


money = Rules(
    r"[$£€¥₹₽₩₿₺₪₱฿₴₫₦]|[A-Z]{3}|Rs|\dd\b",
    (r"(?<=\d)s\.? (\d\d?)d\b", r" shillings and \1 pence"),
    (r"(?<=[$£€])\.(?=\d)", "0."),
    (r"(?<![\w.,])-(?=[$£€])", "minus "),
    (
        r"(?<=€)(\d{1,3})(?:\.(\d{3}))?,(\d\d)\b|\b(\d+),(\d\d)(?= ?€)",
        lambda m: m[0].replace(".", "").replace(",", "."),
    ),
    (
        rf"(?<![\d$£€.,])({NUMBER})({_SCALE})? ?({either(set(_CURRENCIES) - {'Rs.'})})(?! ?\d|\w)",
        lambda m: f"{m[3]}{m[1]}{m[2] or ''}",
    ),
    (
        rf"({_CURRENCY})\s?({NUMBER})({_SCALE})?(?:-| ?[–—] ?| - (?=[$£€]))\1?({NUMBER})({_SCALE})?",
        _range_of_sums,
    ),
    (
        rf"({_CURRENCY})\s?({NUMBER})({_SCALE})?(?: (?:dollars|pounds|euros|USD)\b)?",
        lambda m: _sum(m, m[1], m[2], m[3]) + joint(m),
    ),
)
