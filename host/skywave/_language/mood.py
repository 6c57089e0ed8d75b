"""Whether a text tells of a loss, a danger or good news, so that what follows it can suit."""

import re
from functools import lru_cache
from typing import Literal

Mood = Literal["loss", "danger", "good_news"]

_FIGURES_OF_SPEECH = re.compile(
    r"\b(?:dead(?= (?:end|heat|calm|level|straight|right|easy|cent|of (?:night|winter)|wood|weight|batter"
    r"|leaves|air|slow|flat|reckoning|letter|set|ahead|on\b))|(?:die[sd]|dying) (?:down|away|for|to)"
    r"|to death|kill\w* (?:time|an hour|the (?:weeds|lights?|engine|power))|(?:fire|battery|engine|lamp"
    r"|light|wind|line|signal|plant)s? (?:\w+ )?(?:died|dead)|(?:no ?one|nobody|none|no|without|not"
    r"|never)(?: \w+){0,3}? (?:died|dead|deaths?|killed|hurt|injured|injur(?:y|ies)|casualties|danger"
    r"|attack\w*))\b",
    re.IGNORECASE,
)
_SIGNS: dict[Mood, re.Pattern[str]] = {
    "loss": re.compile(
        r"\b(?:die[sd]|dying|dead|deaths?|kill(?:s|ed|ings?)|slain|slew|massacre\w*|slaughter\w*|murder\w*"
        r"|assassinat\w+|executed|executions?|crucif\w+|butchered|genocide|exterminat\w+|annihilat\w+"
        r"|perish\w*|wiped out|funeral|mourn\w*|grie(?:f|v\w+)|bereave\w+|corpses?|bodies|casualties"
        r"|fatal\w*|enslave\w+|tortur\w+|razed|starved|no survivors|passed away|lost (?:\w+ )?(?:life"
        r"|lives)|laid to rest|(?:was|were|who|had|have|has) drowned|(?:did not|didn't|never) (?:survive"
        r"|make it|come back|(?:come|pull) through(?=[.,;])))\b",
        re.IGNORECASE,
    ),
    "danger": re.compile(
        r"\b(?:attack(?:s|ed)?|raid(?:s|ed|ers?)?|ambush\w*|injured|wounded|kidnap\w+|abduct\w+|hostages?"
        r"|plague|epidemic|outbreak|famine|siege|besieged|invad\w+|invasion|evacuat\w+|deadly|slave\w*"
        r"|gunfire|(?:badly|was|were|is|are) hurt|burn(?:ed|t) (?:down|out)|destroyed|refugees?|warfare"
        r"|at war)\b",
        re.IGNORECASE,
    ),
    "good_news": re.compile(
        r"\b(?:rescued|reunited|reopened|recovered|married|wedding|celebrat\w+|safe and (?:sound|well)"
        r"|(?:home|back|found) safe\w*|good news|made (?:it up|peace)|all[- ]clear)\b",
        re.IGNORECASE,
    ),
}


# A prompt and several checks each ask it of the same notes.
@lru_cache(maxsize=256)
def mood_of(text: str) -> Mood | None:
    """The gravest that it shows signs of."""
    text = _FIGURES_OF_SPEECH.sub(" ", text)
    return next((mood for mood, signs in _SIGNS.items() if signs.search(text)), None)
