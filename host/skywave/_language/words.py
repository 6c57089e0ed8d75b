"""Words as they are compared: folded, in runs, and by their dictionary forms."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

_TAKES_AN = re.compile(r"(?!uni|us[eu]|eu|ewe|one\b|once|uk)(?:[aeiou]|hour|honest|heir)", re.IGNORECASE)
# Each ending, with what may have stood in its place.
_PLURALS = (
    (r"(?<!s)s", ("",)),
    (r"(?:(?<=[sxzo])|(?<=[cs]h))es", ("",)),
    (r"ies", ("y",)),
    (r"ves", ("f", "fe")),
    (r"men", ("man",)),
)
_VERB_ENDING = re.compile(r"([^aeiouy]*[aeiouy].*)(?:(?<!e)ed|ing)")
_DOUBLES_ITS_END = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_PLURAL_OR_REGULAR = re.compile(r"(?:...s|ed|ing|men|children|oxen|[lm]ice|eese|feet|teeth|..[ia]|ae)$")
_SHORTEST_BASE = 3
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def fold(text: str) -> str:
    """Lower case, without accents or curly apostrophes."""
    return without_accents(text).casefold().replace("’", "'")


def without_accents(text: str) -> str:
    return text if text.isascii() else _NOT_ASCII.sub(lambda found: _unaccented(found[0]), text)


@lru_cache(maxsize=4096)
def _unaccented(letters: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", letters) if not unicodedata.combining(c))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def plain_words(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", fold(text))


def word_runs(words: Sequence[str], size: int) -> list[tuple[str, ...]]:
    return [tuple(words[n : n + size]) for n in range(len(words) - size + 1)]


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases as whole words; with none, it matches nothing."""
    longest_first = sorted(filter(None, phrases), key=lambda phrase: (-len(phrase), phrase))
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)" if longest_first else "(?!)"


def takes_an(word: str) -> bool:
    return bool(_TAKES_AN.match(word))


@lru_cache(maxsize=16384)
def base_forms(word: str) -> tuple[str, ...]:
    """A folded word, and each word that it may be a form of: "leaves" gives "leave" and "leaf" too."""
    lemma = _lemma(word)
    if lemma is None:
        # An invented word has only its spelling to go by.
        forms = [word, *_singulars(word), *_verbs(word)]
    else:
        # The dictionary has one answer for a word: "thieves" is a verb there, and "bombing" a noun.
        others = list(_singulars(word)) if word.endswith("ves") else []
        others += _verbs(word.removesuffix("s")) if word.endswith(("ed", "ing", "ings")) else []
        forms = [word, lemma, *filter(_lemma, others)]
    return tuple(dict.fromkeys(forms))


def noun_forms(word: str) -> tuple[str, ...]:
    """The same for a word of a name or a subject: "mice" are a mouse, but "the Fallen" are not a fall."""
    return base_forms(word) if _PLURAL_OR_REGULAR.search(word) else (word,)


@lru_cache(maxsize=4096)
def is_ordinary(word: str) -> bool:
    """Whether the dictionary has this folded word."""
    return _lemma(word) is not None


@lru_cache(maxsize=16384)
def is_common(word: str) -> bool:
    """Whether the dictionary has this folded word, and not only as a name."""
    import simplemma

    known = simplemma.is_known(word, "en", low_memory=True)
    return bool(known and simplemma.lemmatize(word, "en", low_memory=True).islower())


def _lemma(word: str) -> str | None:
    if not word.isalpha():
        return word
    # Most commands compare no words, and loading takes a third of a second.
    import simplemma

    known = simplemma.is_known(word, "en", low_memory=True)
    return simplemma.lemmatize(word, "en", low_memory=True).lower() if known else None


def _singulars(word: str) -> Iterator[str]:
    for ending, replacements in _PLURALS:
        if found := re.search(f"{ending}$", word):
            singulars = (word[: found.start()] + replacement for replacement in replacements)
            yield from (singular for singular in singulars if len(singular) >= _SHORTEST_BASE)


def _verbs(word: str) -> list[str]:
    """By the rules of spelling, "planning" is from "plan" and "planing" from "plane"."""
    if not (found := _VERB_ENDING.fullmatch(word)):
        return []
    root = found[1]
    verbs = [f"{root}e", *(() if _DOUBLES_ITS_END.fullmatch(root) else (root,))]
    verbs += [root[:-1]] if root[-2:] == root[-1] * 2 else []
    verbs += [f"{root[:-1]}y"] if word.endswith("ied") else []
    return [verb for verb in verbs if len(verb) >= _SHORTEST_BASE]
