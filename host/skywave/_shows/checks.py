"""What a turn must pass besides the usual checks: one voice, and no repeats, secrets or made-up dice."""

import re
from collections.abc import Iterator

from skywave._language.numbers import numbers_in
from skywave._language.sentences import printable_line, sentences
from skywave._language.times import stated_times
from skywave._language.words import plain_words, word_runs
from skywave._records.reply import Reply
from skywave._records.show import PUBLIC, SPOKEN, Audience
from skywave._shows import prompts
from skywave._shows.setup import ANNOUNCER, Setup
from skywave._shows.transcript import Transcript
from skywave._station.presets import Seat
from skywave._writing.checks.repair import drop_reasoning, repair
from skywave._writing.checks.rules import Problem, not_an_answer, unfit_for_air
from skywave.errors import InputError

RUN_WORDS = 4
FEWEST_WORDS_LEFT = 3
REMEMBERED_TURNS = 40
REPEATED_SHARE = 0.7
SECRET_RUN_WORDS = 5
LONGEST_LINE = 1000

REPEAT = Problem("repeat", "Do not repeat anyone. Say something new.")
_NOTES = re.compile(rf"(?s)\b(?:{'|'.join(prompts.LABELS)}):.*")
_OWN_SECRET = re.compile(r"\b(?:your|my) secret(?: goal)?(?: is|:|,)", re.I)
_IT_IS = re.compile(r"\b(?:it's|it is|time is) [^.!?]{1,30}", re.IGNORECASE)
_ROLL = re.compile(
    r"\b(?:roll(?:s|ed|ing)?(?: of| is| was| comes up)?|natural|nat"
    r"|(?:die|dice|d\d+) (?:shows?|says?|lands? on|comes? up))"
    r":? (?:an? )?(?=(\d+|[a-z]+(?:-[a-z]+)?)\b)",
    re.IGNORECASE,
)


def tidy(reply: Reply, setup: Setup, seat: Seat) -> str:
    """The seat's own words: models like to go on and write everyone else's, or more notes."""
    others = [other.name for other in setup.preset.speakers if other != seat] + [ANNOUNCER]
    names = {part for name in others for part in (name, *name.split())} - set(seat.name.split())
    own = "|".join(map(re.escape, (seat.name, *seat.name.split())))
    label = r"(?:^|(?<=[.!?\"] ))[\s*\"]*(?:%s)(?:, whispering to [^:\n]+| \([^)\n]*\))?\**:\**"
    text = _NOTES.sub("", drop_reasoning(reply.text))
    if start := re.search(label % own, text, re.MULTILINE):
        text = text[start.end() :]
    mine, *theirs = re.split(label % "|".join(map(re.escape, names)), text, maxsplit=1, flags=re.MULTILINE)
    return repair(mine, [seat.name], reply.cut_off and not theirs, setup.preset.words)


def without_repeats(text: str, transcript: Transcript, seat: Seat) -> str:
    """Drops each sentence that has been said already, or that is lifted from the example."""
    said = [event.text for event in transcript.of(*SPOKEN, viewer=seat.id)[-REMEMBERED_TURNS:]]
    said += [seat.example.reply] if seat.example else []
    if plain_words(text) in map(plain_words, said):
        return ""
    heard = {run for earlier in said for run in _runs(earlier, RUN_WORDS)}
    kept = []
    for sentence in sentences(text):
        runs = _runs(sentence, RUN_WORDS)
        if not runs or len(runs & heard) < REPEATED_SHARE * len(runs):
            kept.append(sentence)
        heard |= runs
    fresh = " ".join(kept)
    if fresh != text and len(fresh.split()) < FEWEST_WORDS_LEFT:
        return ""
    return fresh.replace('"', "") if fresh.count('"') % 2 else fresh


def problems(
    text: str,
    setup: Setup,
    transcript: Transcript,
    seat: Seat,
    task: str,
    audience: Audience,
    lore: str,
) -> list[Problem]:
    said = transcript.of(*SPOKEN, viewer=seat.id)[-prompts.HOT_TURNS :]
    known = " . ".join([setup.topic, lore, *(event.text for event in said)])
    found = list(unfit_for_air(text, setup.limits(seat), setup.real_year, known))
    example = seat.example.reply if seat.example else ""
    instructions = (prompts.persona(setup, seat), prompts.RULES, task, example)
    # Stating the topic is no echo, whatever words lead up to it.
    found += not_an_answer(text, [each.replace(setup.topic, "") for each in instructions], known)
    if _OWN_SECRET.search(text):
        found.append(Problem("echo of the prompt", "Do not read out your notes."))
    # A time in a tale is no claim about the clock.
    if any(map(stated_times, _IT_IS.findall(text))):
        found.append(Problem("wrong time", "Do not say what time it is."))
    found += _made_up_dice(text, setup, transcript)
    if any(_gives_away(text, secret, public) for secret, public in _secrets(setup, transcript, audience)):
        found.append(Problem("secret given away", "Keep what you know in secret to yourself."))
    return list(dict.fromkeys(found))


def as_said_by_a_person(text: str, setup: Setup) -> str:
    text = printable_line(text)
    if len(text) > LONGEST_LINE:
        raise InputError(f"That is {len(text):,} characters long.", f"Keep it to {LONGEST_LINE:,}.")
    for problem in unfit_for_air(text, setup.dj, setup.real_year):
        raise InputError(f"That cannot go on {setup.dj.name}'s air ({problem.named}).", "Put it another way.")
    return text


def _made_up_dice(text: str, setup: Setup, transcript: Transcript) -> Iterator[Problem]:
    if setup.preset.dice:
        players = len(setup.preset.with_role("speaker"))
        rolled = {event.data["roll"] for event in transcript.of("dice")[-players:]}
        if any(numbers_in(claim) - rolled for claim in _ROLL.findall(text)):
            yield Problem("invented dice", "Name no dice rolls.")


def _secrets(setup: Setup, transcript: Transcript, audience: Audience) -> Iterator[tuple[str, str]]:
    """Each goal or whisper that some of the audience may not know, with all that is public."""
    hidden = [
        event.text
        for event in transcript.of("secret", "whisper", "line")
        if event.audience and (audience is None or not set(audience) <= set(event.audience))
    ]
    if hidden:
        seat_names = (seat.name for seat in setup.preset.speakers)
        said = (event.text for event in transcript.of(*SPOKEN, viewer=PUBLIC))
        public = " . ".join([setup.world, *setup.names.values(), *seat_names, *said])
        yield from ((secret, public) for secret in hidden)


def _gives_away(text: str, secret: str, public: str) -> bool:
    """It quotes the secret, or uses a name or number that only the secret has."""
    size = min(SECRET_RUN_WORDS, len(plain_words(secret)))
    quoted = _runs(text, size) & _runs(secret, size)
    marked = re.findall(r"(?<=[\w,:] )[A-Z][\w-]{2,}|\b[A-Z]{4,}\b|\w*\d\w\w+", secret)
    named = set(plain_words(" ".join(marked))) & set(plain_words(text))
    return bool((quoted and quoted - _runs(public, size)) or (named and named - set(plain_words(public))))


def _runs(text: str, size: int) -> set[tuple[str, ...]]:
    return set(word_runs(plain_words(text), size))
