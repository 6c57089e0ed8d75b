"""A DJ's own ways in and out of an item, from the habits and examples in their file."""

import re
from collections.abc import Iterable, Sequence

from skywave._language.mood import Mood
from skywave._language.names import unknown_names, vocabulary
from skywave._language.numbers import numbers_in
from skywave._language.sentences import capitalised, full_stop, is_finished, mid_sentence, sentences
from skywave._language.words import is_ordinary
from skywave._records.brief import Brief
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.persona import ANY_KIND, OF_ITS_MOMENT
from skywave._support.seeded import mix, salt_of

# Each of a DJ's lines is heard about once in this many scripts, so that a short list does not wear thin.
SCRIPTS_APART = 36
MOST_OFTEN = 1 / 3
LONGEST_BORROWED_WORDS = 7
_TALKS_TO_US = re.compile(
    r"\b(?:you|everyone|everybody|folks|friends|listeners|dears?|it's me|this is)\b", re.I
)

_GREETS = re.compile(
    r"(?:well,? )?(?:hello|hey|hi|howdy|ahoy|greetings|welcome|it's me"
    r"|(?:good )?(?:morning|afternoon|evening))\b",
    re.IGNORECASE,
)


class Manner:
    def __init__(self, dj: Dj, censor: Censor) -> None:
        def sayable(lines: Sequence[str]) -> list[str]:
            return [line for line in lines if censor.allows(line) and not OF_ITS_MOMENT.search(line)]

        speech, known = dj.speech, vocabulary(dj.label, dj.station)
        self._openers = sayable([*speech.openers, *(filler.rstrip(".,…") for filler in speech.fillers)])
        self._greetings = {
            kind: sayable([line for text in texts for line in _greeting(text, known)])
            for kind, texts in dj.examples.items()
        }
        self._sign_offs: dict[Mood | None, list[str]] = {
            None: sayable(speech.sign_offs),
            "danger": sayable(speech.after_danger),
            "good_news": sayable(speech.after_good_news),
            "loss": sayable(speech.after_loss),
        }

    def opener(self, brief: Brief, salt: int) -> str:
        """Mostly none."""
        lines = [*self._openers, *self._greetings.get(brief.kind, ()), *self._greetings.get(ANY_KIND, ())]
        return _now_and_then(lines, min(MOST_OFTEN, len(lines) / SCRIPTS_APART), mix(salt, brief.at))

    def sign_off(self, brief: Brief, mood: Mood | None, salt: int) -> str:
        lines = self._sign_offs[mood]
        share = 0.5 if mood else min(MOST_OFTEN, 2 * len(lines) / SCRIPTS_APART)
        return full_stop(_now_and_then(lines, share, mix(salt + salt_of("out"), brief.at)))


def is_a_greeting(saying: str) -> bool:
    return bool(_GREETS.match(saying))


def run_on(opener: str, script: str, names: Iterable[str]) -> str:
    """An opener with no stop of its own, such as "Listen", leads into the first sentence."""
    if not opener or is_finished(opener):
        return f"{opener} {script}".strip()
    first = re.match(r"[A-Z][a-z]+\b(?! [A-Z])", script)
    if first and is_ordinary(first[0].lower()) and not any(first[0] in name.split() for name in names):
        script = script[0].lower() + script[1:]
    return f"{opener.rstrip(',:')}, {mid_sentence(script)}"


def _now_and_then(lines: Sequence[str], share: float, chance: int) -> str:
    return capitalised(lines[chance // 1000 % len(lines)]) if lines and chance % 1000 < 1000 * share else ""


def _greeting(example: str, known: set[str]) -> list[str]:
    """Its first sentence, if that only turns to the listener. The rest is another day's news."""
    first, *rest = sentences(example)
    is_brief = rest and len(first.split()) <= LONGEST_BORROWED_WORDS and not first.endswith("?")
    is_empty = not numbers_in(first) and not unknown_names(first, known)
    return [first] if is_brief and is_empty and _TALKS_TO_US.search(first) else []
