"""Small matters of English."""

import re
from datetime import date
from functools import cache

from num2words import num2words

from skywave._support import prose

# Spelled out here because the host's locale must not change the broadcast.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
# Words that begin a sentence and are never a name.
_COMMON_START = re.compile(
    r"(?:The|An?|Some\w*|Every\w*|No(?:body|thing)?|All|That|This|Th[eo]se|There|It|First|After|With|Half|Both"
    r"|Each|One|Two|Three|People|Members|What|When|Since|Neither)\b"
)


def mid_sentence(text: str) -> str:
    return text[0].lower() + text[1:] if _COMMON_START.match(text) else text


def sentences(text: str) -> list[str]:
    return list(filter(None, prose.sentences(prose.one_line(text))))


def full_stop(text: str) -> str:
    return text if not text or text.rstrip("\"”’')*")[-1:] in (".", "!", "?", "…") else f"{text}."


@cache
def number(value: int) -> str:
    return str(num2words(value))


def day_and_month(day: date) -> str:
    return f"the {num2words(day.day, to='ordinal')} of {MONTHS[day.month - 1]}"


def bare(name: str) -> str:
    return re.sub(r"^the\s+", "", name, flags=re.IGNORECASE)


def mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(bare(name))}(?!\w)", text))
