"""The lore, cut into excerpts that can be said aloud."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from skywave._language.mentions import mentions
from skywave._language.names import bare
from skywave._language.orders import addresses_a_model
from skywave._language.sentences import full_stop, is_finished, one_line, sentences
from skywave._records.lore import Knowledge, Passage
from skywave._world.hour import Hour

_EXCERPT_WORDS = 32
_LONGEST_EXCERPT_WORDS = 72
_SHORTEST_EXCERPT_WORDS = 16
_LEANING_WORDS = 60
_MOST_EXCERPTS = 12
_HITS = 4
# A sentence that makes no sense without the one before.
_LEANS_BACK = re.compile(
    r"^(?:The (?:second|third|other|rest|latter)|That|This|These|Those|Then|So|But|And|However)\b"
    r"|^(?:\w+ ){1,2}(?:this|that)[,.]|\b(?:that way|the same|instead)\b"
)
_OPENS_MIDWAY = re.compile(
    r"(?:The (?:latter|former)|But|And|Or|However|Instead|Otherwise|Therefore|Thus|Nevertheless)\b"
    r"|As a result"
    r"|(?:This|That) (?:led|meant|made|caused|resulted|proved|allowed|is why|was why|was because)\b"
)
# A wiki's talk of the game or the film, and markup.
_UNSPEAKABLE = re.compile(
    r"video ?game|gameplay|\bthe player\b|player character|voiced by|\bNPCs?\b|\bDLC\b|this (?:article|page)"
    r"|https?:|www\.|[{}<>|=\\]",
    re.IGNORECASE,
)
# "Owner: Tam Reed." and "Tam Reed - Owner."
_LABELLED = re.compile(
    r"[A-Z][\w'’/-]*(?: [A-Z][\w'’/&-]+){0,3}(?::| -) (?:\S+ ){0,7}\S+$"
    r"|(?:\S+ ){0,2}\S+: [A-Z\d]\S*(?: \S+){0,3}$"
)
_LIST_ENTRY = re.compile(r"\w(?::| -) [\"“]?[A-Z\d]")
_LINKING_WORDS = ("a", "an", "the", "of", "and", "or", "in", "on", "at", "to", "for", "from", "with", "by")
# A diary's or a letter's, which a DJ would seem to be saying of themselves.
_OWN_VOICE = re.compile(
    r"(?:(?:^|[.!?] )(?:(?:For|In|On|At|When|After|Since|If|As|Well|Today)\b[^,.]*, |Today |Yesterday )?"
    r"|\b[a-z]+ )I(?:['’]\w+)? [a-z]|\b[Mm]y [a-z]"
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
_FEWEST_STATEMENT_WORDS = 4


class Archive:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self.subjects = tuple(knowledge.subjects())
        self.excerpts = lru_cache(maxsize=256)(self._excerpts)
        self._mentions: dict[str, tuple[Passage, ...]] = {}

    def look_up(self, names: Iterable[str]) -> None:
        """Finds the excerpts that mention each name, in one search for all that are new."""
        new = [name for name in dict.fromkeys(names) if name not in self._mentions]
        hits = self._knowledge.search(new, _HITS) if new and self.subjects else [[] for _ in new]
        for name, passages in zip(new, hits, strict=True):
            # The nearest passage may still be about something else, and would only mislead.
            own = [each for each in passages if bare(each.title).casefold() == bare(name).casefold()]
            found = (excerpt for excerpt in _cut(passages) if mentions(excerpt.text, name, exactly=True))
            self._mentions[name] = self.excerpts(own[0].title) if own else tuple(found)

    def bearing_on(self, hour: Hour, names: Iterable[str], most: int = 1) -> tuple[Passage, ...]:
        """An excerpt for each of the first names that have any, and a different one from time to time."""
        cast, found = hour.setting.cast.by_name, list[Passage]()
        pages = {name: cast[name].page if name in cast else None for name in names}
        self.look_up(name for name, page in pages.items() if not page)
        for name, page in pages.items():
            excerpts = self.excerpts(page.title) if page else self._mentions[name]
            allowed = [
                each
                for each in excerpts
                if each not in found and hour.allows_in_break(f"{each.title}. {each.text}")
            ]
            if allowed and len(found) < most:
                found.append(hour.dice.choice(allowed))
        return tuple(found)

    def _excerpts(self, title: str) -> tuple[Passage, ...]:
        return tuple(_cut(self._knowledge.about(title)))[:_MOST_EXCERPTS]


def _cut(passages: Iterable[Passage]) -> Iterator[Passage]:
    heard: set[str] = set()
    for passage in passages:
        runs: list[list[str]] = []
        for paragraph in passage.text.split("\n"):
            fresh = [sentence for sentence in _speakable(paragraph) if sentence not in heard]
            heard.update(fresh)
            for index, sentence in enumerate(fresh):
                so_far, left = (_words(runs[-1]) if runs else 0), _words(fresh[index:])
                # A paragraph's last sentences are often its point, so they stay with it if they fit.
                fits = so_far + left <= _LONGEST_EXCERPT_WORDS
                leans = so_far < _LEANING_WORDS and _LEANS_BACK.search(sentence)
                if runs and (
                    so_far < _SHORTEST_EXCERPT_WORDS or (index and (fits or so_far < _EXCERPT_WORDS or leans))
                ):
                    runs[-1].append(sentence)
                else:
                    runs.append([sentence])
        for run in runs:
            if (_words(run) >= _SHORTEST_EXCERPT_WORDS or len(runs) == 1) and _stands_alone(run):
                yield passage.model_copy(update={"text": " ".join(run)})


def _speakable(paragraph: str) -> Iterator[str]:
    for sentence in sentences(one_line(paragraph)):
        if addresses_a_model(sentence):
            return
        length = len(sentence.split())
        is_prose = (is_finished(sentence) or length >= 8) and not _is_fragment(sentence)
        if is_prose and length <= _LONGEST_EXCERPT_WORDS and not _UNSPEAKABLE.search(sentence):
            yield full_stop(sentence.replace("*", ""))


def _is_fragment(sentence: str) -> bool:
    """A heading, a name in a list, a label with its value, or the lead-in to something that is not there."""
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", sentence) if word not in _LINKING_WORDS]
    is_heading = all(word[0].isupper() for word in words) and not re.search('["“”]', sentence)
    return is_heading or sentence.endswith(":") or bool(_LABELLED.match(sentence))


def _stands_alone(run: list[str]) -> bool:
    """It states something, does not lean on what went before, and is neither a list nor a diary."""
    statements = [each for each in run if not each.endswith("?")]
    return (
        any(len(each.split()) >= _FEWEST_STATEMENT_WORDS or not each.isascii() for each in statements)
        and len(statements) * 2 > len(run)
        and run[0] in statements
        and len(_LIST_ENTRY.findall(" ".join(run))) < 2
        and not _OPENS_MIDWAY.match(run[0])
        and not _OWN_VOICE.search(_QUOTED.sub("", " ".join(run)))
    )


def _words(run: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in run)
