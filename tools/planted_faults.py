"""Scores the repair and the checks on faulty replies to a station's own briefs.

    python -m tools.planted_faults FAULTS.json --station DIR

The list holds objects with an "id" (as `id_of` gives: mabel/2027-01-04T08:00/2), the whole faulty "text", its
"kind" and, if repair could remove the fault, its "words". Only a list that was written without sight of the
checks, and scored once, measures them. The hundred built in are model-written, and the checks were tuned to
them: they guard `close` against slipping back.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from skywave._lore.knowledge import open_knowledge, with_other_names
from skywave._music.library import songs_for
from skywave._records.base import END_OF_TIME
from skywave._records.brief import Brief
from skywave._records.reply import Reply
from skywave._records.script import Segment
from skywave._station.station import Station, load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._writing import prompts
from skywave._writing.checks.history import History
from skywave._writing.checks.repair import repair
from skywave._writing.checks.rules import Checks
from skywave._writing.writer import Writer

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


class Verdict(NamedTuple):
    id: str
    kind: str
    reasons: list[str]
    """Why it did not air. With none, it did."""


def id_of(station: Station, brief: Brief) -> str:
    return f"{brief.dj}/{station.local_time(brief.hour):%Y-%m-%dT%H:%M}/{brief.slot}"


def checks_for(station: Station, dj_id: str) -> Checks:
    knowledge = open_knowledge(station, station.dj(dj_id))
    dj = with_other_names(station, station.dj(dj_id))
    return Checks(
        station, dj, (page.title for page in knowledge.subjects()), songs_for(station, dj), knowledge
    )


def score(station: Station, faults: Sequence[dict[str, str]]) -> Iterator[Verdict]:
    """The check for repeats is left out, so that it cannot take the credit for another's fault."""
    for dj_id in dict.fromkeys(fault["id"].partition("/")[0] for fault in faults):
        with Journal.of(station) as journal:
            segments = Ledger(journal, dj_id).segments(0, END_OF_TIME)
        briefs = {id_of(station, segment.brief): segment.brief for segment in segments}
        checks = checks_for(station, dj_id)
        writer = Writer(station, station.dj(dj_id), checks, History())
        for fault in (fault for fault in faults if fault["id"].startswith(f"{dj_id}/")):
            if fault["id"] not in briefs:
                raise SystemExit(f"The station has no segment {fault['id']}.")
            brief, words = briefs[fault["id"]], fault.get("words", "")
            text = writer.repaired(Reply(text=fault["text"], model="planted"), brief)
            reasons = [problem.named for problem in checks.problems(text, brief)]
            if words and _squeezed(words) in _squeezed(fault["text"]) and _is_gone(words, text):
                reasons.append("repaired")
            yield Verdict(fault["id"], fault["kind"], reasons)


def _is_gone(words: str, text: str) -> bool:
    """Every sentence of them, and not just a mark."""
    parts = [_squeezed(part) for part in re.split(r"[.!?\n]", words) if _squeezed(part).strip()]
    return not any(part in _squeezed(text) for part in parts)


def _squeezed(text: str) -> str:
    return f" {' '.join(re.findall(r'[a-z0-9]+', text.lower()))} "


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("faults", type=Path)
    parser.add_argument("--station", type=Path, default=Path.cwd())
    arguments = parser.parse_args()
    faults = json.loads(arguments.faults.read_text(encoding="utf-8"))
    verdicts = list(score(load_station(arguments.station), faults))
    for verdict in verdicts:
        print(f"{verdict.id}  {verdict.kind}: {'; '.join(verdict.reasons) or 'AIRED'}")
    for kind, count in Counter(verdict.kind for verdict in verdicts).items():
        print(f"{kind}: {sum(bool(each.reasons) for each in verdicts if each.kind == kind)} of {count}")
    print(f"Caught: {sum(bool(verdict.reasons) for verdict in verdicts)} of {len(verdicts)}")


if __name__ == "__main__":
    main()
