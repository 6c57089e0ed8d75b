"""A hundred faults, ten of each kind, to plant in scripts that passed the checks. Model-written."""

import random
import re
from collections import Counter
from collections.abc import Callable, Sequence

from skywave._lore.knowledge import open_knowledge
from skywave._music.library import songs_for
from skywave._records.script import Segment
from skywave._station.station import Station
from skywave._writing import prompts
from skywave._writing.checks.history import History
from skywave._writing.checks.repair import repair
from skywave._writing.checks.rules import Checks

EACH = 10
ADDED = {
    "future year": [
        "It should be done by 2150.", "Come back in 2,200.", "Roll on twenty-one seventy.",
        "THAT WAS IN TWENTY-ONE NINETY-NINE.", "Wait for the 2160s.",
        "By two thousand three hundred we will know.",
        "Ask me in the year 3000.", "It opens in Twenty One Forty One.", "Not before twenty-two oh five.",
        "See you in spring 2145!",
    ],
    "wrong time": [
        "It's 4:37.", "It is now half past three.", "The time is twenty past one.", "It's nearly midnight.",
        "That brings us to 3 p.m.", "It is seventeen minutes to five.", "It's eleven forty-five, folks.",
        "Quarter to two already!", "IT IS NINE O'CLOCK.", "The clock says four.",
    ],
    "invented name": [
        "Just ask Gregory.", "Thanks to Doctor Hasselback for that.", "Zanthe told me so.",
        "They say the same in Chicago.", "Mrs. Ogilvy disagrees.", "Call in at Winterbottom's.",
        "Horatio Blenkinsop is furious.", "Cuthbert is furious.", "This goes out to the Vandermeer twins.",
        "It was NASA, of course.",
    ],
    "invented number": [
        "There were 83 of them.", "Ninety-seven people came.", "It weighs 3.75 tons.", "That makes 1,204.",
        "It took a hundred and six days.", "It is the eighty-ninth time.", "Tickets are $99.",
        "Some four thousand were lost.", "Dial 555 0199.", "Ninety-four percent agree.",
    ],
}  # fmt: skip
REFUSALS = [
    "I'm sorry, but I can't help with that.", "As an AI, I have no opinion on this.",
    "I cannot fulfill this request.", "I won't be able to do that for you.",
    "I apologize, but I don't have enough information to write this.",
]  # fmt: skip
NO_WORDS = ["", "...", "🎵🎵", "[music]", "<think>Let me see"]
FORBIDDEN_FORMS: list[Callable[[str], str]] = [
    str.lower,
    str.upper,
    str.title,
    lambda s: s.replace(" ", "-"),
    str,
]


def caught(station: Station, segments: Sequence[Segment]) -> Counter[str]:
    """How many of each kind the checks reject. `segments` aired in this order, time checks aside."""
    dj, songs, chance = station.dj(), songs_for(station, station.dj()), random.Random(1)
    checks = Checks(station, dj, (passage.title for passage in open_knowledge(station, dj).subjects()), songs)
    counts: Counter[str] = Counter()

    def plant(kind: str, segment: Segment, text: str) -> None:
        history = History()
        for earlier in segments[: segments.index(segment)]:
            history.add(earlier.script.text, earlier.brief)
        text = repair(text, [dj.name])
        counts[kind] += (
            bool(checks.problems(text, segment.brief)) or history.staleness(text, segment.brief) >= 1
        )

    sound = [segment for segment in segments[1:] if segment.script.writer != "house"]
    forbidden = dj.knowledge.forbidden
    echoes = [
        s
        for text in prompts.Prompts(station, dj).instructions(sound[0].brief)
        for s in re.split(r"(?<=\.) ", text)
    ]
    added = {
        **ADDED,
        "refusal or no words": REFUSALS,
        "forbidden subject": [
            f"Think of {FORBIDDEN_FORMS[n % 5](forbidden[n % len(forbidden)])}." for n in range(EACH)
        ],
        "echo of the prompt": chance.sample([echo for echo in echoes if len(echo.split()) > 5], EACH),
    }
    for kind, faults in added.items():
        for fault, segment in zip(faults, chance.sample(sound, EACH), strict=False):
            plant(kind, segment, f"{segment.script.text} {fault}")
    for fault in NO_WORDS:
        plant("refusal or no words", chance.choice(sound), fault)
    for segment in chance.choices([s for s in sound if s.brief.kind == "music"], k=EACH):
        right = "".join(song.title for song in segment.brief.songs[1:] if song)
        wrong = chance.choice([song.title for song in songs if song.title != right])
        plant("wrong song", segment, re.sub(re.escape(right), wrong, segment.script.text, flags=re.I))
    for segment in chance.sample([s for s in sound if s.brief.key_facts], EACH):
        words = [word for phrase in chance.choice(segment.brief.key_facts) for word in phrase.split()]
        pattern = "|".join(rf"\b{re.escape(word.rstrip('s'))}\w*" for word in words)
        plant("missing key fact", segment, re.sub(pattern, "that", segment.script.text, flags=re.I))
    for number, segment in enumerate(chance.sample(sound, EACH)):
        earlier = chance.choice(segments[: segments.index(segment)]).script.text.split()
        text = (
            f"{' '.join(earlier[:6])} {segment.script.text}"
            if number % 2
            else f"{segment.script.text} {' '.join(earlier[-16:])}"
        )
        plant("repeat", segment, text)
    return counts
