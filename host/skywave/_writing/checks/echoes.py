"""A prompt's own instructions, read aloud."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from skywave._language.sentences import sentences
from skywave._language.words import plain_words, word_runs
from skywave._writing.checks.problem import ECHO, Problem

ECHO_WORDS = 7
ECHO_SENTENCE_WORDS = 6
ECHO_ADVICE_WORDS = 4
GIVEN_WORDS = 4


def echoes(
    text: str, instructions: Iterable[str], sources: str, labels: re.Pattern[str]
) -> Iterator[Problem]:
    """`labels` finds the headings of the prompt's parts."""
    if echo := _echo(text, instructions, sources):
        yield ECHO._replace(words=echo)
    elif label := ":" in text and labels.search(text):
        yield ECHO._replace(words=label[0].lstrip('.!?" '))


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


def _echo(text: str, instructions: Iterable[str], sources: str) -> str:
    words = plain_words(text)
    said, heard = _padded(words), set(words)
    for passage in instructions:
        for phrase in _telltale_phrases(passage):
            is_said = phrase.vocabulary <= heard and phrase.words in said
            if is_said and not phrase.is_in(_padded(plain_words(sources))):
                return phrase.words.strip()
    return ""


class _Phrase(NamedTuple):
    words: str
    vocabulary: frozenset[str]
    """To rule it out without a search."""
    is_a_sentence: bool

    def is_in(self, given: str) -> bool:
        """An instruction quotes what is to be said, so a run that is mostly that quotation is no echo."""
        parts = [] if self.is_a_sentence else word_runs(self.words.split(), GIVEN_WORDS)
        return self.words in given or any(_padded(part) in given for part in parts)


@lru_cache(maxsize=256)
def _telltale_phrases(passage: str) -> tuple[_Phrase, ...]:
    """Its long runs of words, and each sentence by its opening, which is where an order has its verb."""
    runs = word_runs(plain_words(passage), ECHO_WORDS)
    whole = [words for words in map(plain_words, sentences(passage)) if len(words) >= ECHO_SENTENCE_WORDS]
    return (
        *(_Phrase(_padded(words[:ECHO_WORDS]), frozenset(words[:ECHO_WORDS]), True) for words in whole),
        *(_Phrase(_padded(run), frozenset(run), False) for run in runs),
    )


def _padded(words: Iterable[str]) -> str:
    """With a space at each end, so that `in` matches whole words only."""
    return f" {' '.join(words)} "
