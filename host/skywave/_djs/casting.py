"""A voice for a new DJ that no other on the station has."""

import re
from collections import Counter

from skywave._speech.registry import ENGINES
from skywave._station.dj import DjFile
from skywave._station.station import Station

_HE = re.compile(
    r"\b(?:he|him|his|mr|mister|sir|man|male|gentleman|baritone|bass|lower register)\b", re.IGNORECASE
)
_SHE = re.compile(
    r"\b(?:she|her|hers|mrs|ms|miss|madam|woman|female|lady|girl|soprano|alto)\b", re.IGNORECASE
)


def with_own_voice(dj: DjFile, station: Station) -> DjFile:
    """In each engine, the least used; of those, a low or a high one as the DJ's description suggests."""
    about = " ".join([dj.name, dj.name, dj.character, dj.life, dj.tone, *dj.speech.habits, *dj.dont])
    lean = len(_HE.findall(about)) - len(_SHE.findall(about))
    others = [station.settings.announcer, *(other.voice for other in station.djs)]
    chosen = {}
    for name, engine in ENGINES.items():
        used = Counter(map(engine.voice_name, others))
        ranked = (
            (used[voice], bool(lean) and (place % 2 == 1) != (lean > 0), place, voice)
            for place, voice in enumerate(engine.cast)
        )
        chosen[name] = min(ranked)[-1]
    return dj.model_copy(update={"voice": dj.voice.model_copy(update=chosen)})
