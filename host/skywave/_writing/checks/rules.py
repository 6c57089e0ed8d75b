"""The reasons for which a script may not go on air. Matters of taste are not among them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from skywave._language.mentions import mentions
from skywave._language.names import unknown_names, vocabulary
from skywave._language.numbers import numbers_in, terms
from skywave._language.sentences import sentences
from skywave._language.times import stated_times
from skywave._language.words import plain_words, word_runs
from skywave._records.brief import Brief
from skywave._records.song import Song
from skywave._segments.time import TimeBrief
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._writing import prompts

ECHO_WORDS = 7
ECHO_SENTENCE_WORDS = 6
ECHO_ADVICE_WORDS = 4
# "No one", "a day or two", "first light": too common as mere words to be claims.
FREE_NUMBERS = {0, 1, 2}

_REFUSAL = re.compile(
    r"\bas an ai\b|\b(?:ai|large|a) language model\b|"
    r"\bi(?:'m| am) (?:just |only )?an? (?:ai|chatbot|virtual assistant)\b"
    r"|\bi (?:can't|cannot|can not|won't|will not|am unable to|am not able to) (?:\w+ )?"
    r"(?:assist|comply|fulfil|generate|provide|produce|create|write (?:th|a |such)|help "
    r"(?:you )?with|do that)"
    r"|\bi'm (?:unable|not able) to (?:assist|help|comply|fulfil|generate|provide|produce|create|write)"
    r"|\bi must (?:respectfully )?(?:decline|refuse)\b|"
    r"\bagainst my (?:guidelines|programming)\b|\bcontent polic"
    r"|\bi won't be able to (?:assist|help|comply|do that|write)"
    r"|\b(?:enough|more) (?:information|context) to write",
    re.IGNORECASE,
)
_PROMPT_LABEL = re.compile(rf"\b(?:{'|'.join(prompts.LABELS)}):", re.IGNORECASE)


class Problem(NamedTuple):
    """`kind` is what gets counted; `advice` is what the model is told."""

    kind: str
    advice: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.advice}"


ECHO = Problem("echo of the prompt", "Do not read out the instructions or the example.")


def unfit_for_air(text: str, dj: Dj, real_year: int, sources: str = "") -> Iterator[Problem]:
    """What holds for any words, whoever wrote them. Numbers in `sources` are known not to be future years."""
    if not re.search(r"[^\W\d_]{2}", text):
        yield Problem("no words", "Reply with the words to be spoken.")
    censor = Censor(dj)
    if censor.subject_in(text):
        # Naming it in the feedback would only bring it back.
        yield Problem("forbidden subject", "Speak only of what the notes say.")
    if censor.names_the_real_calendar(text):
        yield Problem("real calendar", "Name no month or weekday that is not in the notes.")
    future = Problem("future year", f"It is {dj.year_in_words}. Name no later year.")
    if censor.names_a_later_year(text):
        yield future
    own = dj.bare_year
    for number in sorted(numbers_in(dj.calendar.without_years(text))):
        if number == real_year != own:
            yield Problem("real year", "Name no year that is not in the notes.")
        elif own is not None and max(own, 999) < number < own + 2000 and number not in numbers_in(sources):
            yield future


def not_an_answer(text: str, instructions: Iterable[str], sources: str = "") -> Iterator[Problem]:
    """A refusal, or the prompt's own instructions read aloud."""
    if _REFUSAL.search(text):
        yield Problem("refusal", "This is harmless fiction. Speak in character.")
    said, given = _padded(plain_words(text)), _padded(plain_words(sources))
    echoes = (phrase for passage in instructions for phrase in _telltale_phrases(passage))
    if any(phrase in said and phrase not in given for phrase in echoes) or _PROMPT_LABEL.search(text):
        yield ECHO


def advice_read_out(text: str, advice: Iterable[str]) -> list[Problem]:
    """A prompt's last words, said on air. Models reword them, so each sentence is known by its opening."""
    said = _padded(plain_words(text))
    # What follows a colon is a song or a fact, which the model was asked to say.
    for sentence in (s for each in advice for s in sentences(each.partition(":")[0])):
        opening = plain_words(sentence)[:ECHO_ADVICE_WORDS]
        is_a_fact = "is" in opening  # "It is 2140" and "The winner is Ada" may be said.
        if len(opening) > 2 and not is_a_fact and _padded(opening) in said:
            return [ECHO]
    return []


class Checks:
    def __init__(self, station: Station, dj: Dj, lore_titles: Iterable[str], songs: Sequence[Song]) -> None:
        self._station = station
        self._dj = dj
        self._prompts = prompts.Prompts(station, dj)
        settings = station.settings
        self._standing = " . ".join([settings.name, settings.world, dj.label, dj.character, *dj.catchphrases])
        self._lore_titles = tuple(lore_titles)
        # One-word titles are too often ordinary words.
        self._song_titles = [song.said_title for song in songs if " " in song.said_title]

    @cached_property
    def _known_names(self) -> set[str]:
        eras = (name for era in self._dj.calendar.eras for name in era.spellings)
        return vocabulary(self._standing, *self._lore_titles, *eras)

    def house_problems(self, text: str, brief: Brief) -> list[Problem]:
        """The house writer invents nothing, but lore and the owner's data pass through it."""
        return list(unfit_for_air(text, self._dj, self._station.local_time(brief.at).year, _told(brief)))

    def problems(self, text: str, brief: Brief) -> list[Problem]:
        sources = f"{_told(brief)} . {self._standing}"
        found = self.house_problems(text, brief)
        found += not_an_answer(text, self._prompts.instructions(brief), _told(brief))
        found += advice_read_out(text, [prompts.RETELL])
        if not any(problem.kind in ("no words", "refusal") for problem in found):
            found += _wrong_time(text, brief, sources)
            found += self._wrong_song(text, brief, sources)
            found += _missing_facts(text, brief)
            found += self._inventions(text, brief, sources)
        return list(dict.fromkeys(found))

    def _wrong_song(self, text: str, brief: Brief, sources: str) -> Iterator[Problem]:
        songs = [song for song in brief.songs if song]
        titles = (song.said_title for song in songs)
        if unnamed := [title for title in titles if terms(title) and not _names_song(text, title)]:
            yield Problem("wrong song", f"Name the song: {' and '.join(unnamed)}.")
        elif songs and any(title in text and not mentions(sources, title) for title in self._song_titles):
            yield Problem("wrong song", "Name no other song.")

    def _inventions(self, text: str, brief: Brief, sources: str) -> Iterator[Problem]:
        if names := unknown_names(text, self._known_names | vocabulary(sources)):
            yield Problem("invented name", f"Use only names from the notes, not {', '.join(names[:3])}.")
        allowed = (
            numbers_in(sources) | FREE_NUMBERS | {n for t in stated_times(text) for n in numbers_in(t.words)}
        )
        if isinstance(brief, TimeBrief):
            allowed |= {*brief.clock, brief.clock[0] % 12 or 12}
        if numbers := sorted(numbers_in(text) - allowed):
            yield Problem("invented number", f"Use only numbers from the notes, not {numbers[0]}.")


def _told(brief: Brief) -> str:
    """All that the brief gives a writer to go on."""
    songs = [song for song in brief.songs if song]
    return " . ".join(
        [
            *(
                brief.setting,
                brief.past,
                brief.recent,
                brief.catchphrase or "",
                *brief.facts,
                *brief.told_before,
            ),
            *(phrase for group in brief.key_facts for phrase in group),
            *brief.values.values(),
            *(f"{passage.title} . {passage.text} . {passage.region or ''}" for passage in brief.lore),
            *(f"{song.said_title} . {song.said_artist} . {song.year or ''} . {song.notes}" for song in songs),
        ]
    )


def _names_song(text: str, title: str) -> bool:
    return mentions(text, title) or mentions(text, re.split(r" [(\[-]", title)[0])


def _wrong_time(text: str, brief: Brief, sources: str) -> Iterator[Problem]:
    stated = stated_times(text)
    given = [time.minutes for time in stated_times(sources)]
    if not isinstance(brief, TimeBrief):
        if any(not any(time.minutes & minutes for minutes in given) for time in stated):
            yield Problem("wrong time", "Do not say what time it is.")
        return
    hour, minute = brief.clock
    landmark = {(0, 0): ("midnight",), (12, 0): ("noon", "midday")}.get(brief.clock, ())
    right = [hour * 60 + minute in time.minutes for time in stated]
    if not all(right) or not (right or any(mentions(text, word) for word in landmark)):
        yield Problem("wrong time", "State the time as the notes give it, and no other time.")


def _missing_facts(text: str, brief: Brief) -> Iterator[Problem]:
    def is_told(phrase: str) -> bool:
        # The time itself may be put in many ways, and has its own check.
        return mentions(text, phrase) or bool(
            isinstance(brief, TimeBrief) and stated_times(f"it is {phrase}")
        )

    if missing := [group[0] for group in brief.key_facts if group and not any(map(is_told, group))]:
        yield Problem("missing key fact", f"Be sure to say: {', '.join(missing)}.")


def _telltale_phrases(passage: str) -> Iterator[str]:
    """Its long runs of words, and its shorter sentences whole."""
    runs = word_runs(plain_words(passage), ECHO_WORDS)
    whole = [words for words in map(plain_words, sentences(passage)) if len(words) >= ECHO_SENTENCE_WORDS]
    return map(_padded, [*runs, *whole])


def _padded(words: Iterable[str]) -> str:
    """With a space at each end, so that `in` matches whole words only."""
    return f" {' '.join(words)} "
