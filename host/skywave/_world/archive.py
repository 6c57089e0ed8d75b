"""The lore, cut into excerpts that can be said aloud."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, dropwhile, islice, takewhile

from skywave._language.calendar import REAL, Calendar
from skywave._language.clauses import has_main_clause
from skywave._language.mentions import mentions
from skywave._language.names import bare, name_forms, without_qualifier
from skywave._language.orders import addresses_a_model
from skywave._language.sentences import full_stop, is_finished, one_line, sentences
from skywave._language.words import any_of
from skywave._records.lore import PLAYED, Knowledge, Passage, Standing, standing_of
from skywave._world.casting import is_common, is_history
from skywave._world.hindsight import Hindsight
from skywave._world.hour import Hour
from skywave._world.outside_talk import is_from_outside, may_be_from_outside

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
# What is left of a sentence that lost a template or was cut short.
_HAS_A_HOLE = re.compile(r"\w [,.](?!\w|\.)|,[,.]|,…|\(\)")
_OPENS_A_LIST = re.compile(r"[a-z]: [A-Z\d\"“]|\S - [A-Z]")
_HAS_NO_SUBJECT = re.compile(r"(?:Can|Cannot|Does|Has|Is|May|Must|Will) [a-z]")
_LIKE_A_LABEL = re.compile(r"(?:An?|[A-Z][a-z]+ed) [^,]*$")
_REFERS_BACK = re.compile(r"(?:It|Its|They|Their|Both|Such|Each|Others?|Some|Many|Most)\b(?! of the)")
# A page with this share of its sentences from outside the world is a walkthrough from the first of them.
_OUTSIDE_SHARE = 0.15
_FEWEST_OUTSIDE = 3
_SHORT_SENTENCE_WORDS = 7
_SHORTEST_LATER_WORDS = 12
_FEWEST_WORDS_ON_AVERAGE = 6
# "Owner: Tam Reed." and "Tam Reed - Owner."
_LABELLED = re.compile(
    r"[A-Z][\w'’/-]*(?: [A-Z][\w'’/&-]+){0,3}(?::| -) (?:\S+ ){0,7}\S+$"
    r"|(?:\S+ ){0,2}\S+: [A-Z\d]\S*(?: \S+){0,3}$"
    r"|[A-Z][a-z]+: (?:[A-Z][^,]{0,30}, ){3}"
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
    def __init__(self, knowledge: Knowledge, year: int | None = None, calendar: Calendar = REAL) -> None:
        self._knowledge = knowledge
        self.subjects = subjects = tuple(knowledge.subjects())
        self._standings = standings = {page.title: standing_of(page) for page in subjects}
        in_history = year is not None and is_history(subjects)
        self._hindsight = Hindsight(subjects, year, calendar) if year is not None and in_history else None
        self._is_of_a_game = is_common([each.is_by_fans or each.is_sifted for each in standings.values()])
        # What a game's hero does is up to the player, and may never have happened.
        self._heroes = re.compile(
            any_of(bare(name) for name in standings if standings[name].reason == PLAYED)
        )
        self._is_english = sum(" the " in page.text for page in subjects) * 4 >= len(subjects)
        self.excerpts = lru_cache(maxsize=256)(self._excerpts)
        self._mentions: dict[str, tuple[Passage, ...]] = {}

    def look_up(self, names: Iterable[str]) -> None:
        """Finds the excerpts that mention each name, in one search for all that are new."""
        new = [name for name in dict.fromkeys(names) if name not in self._mentions]
        hits = self._knowledge.search(new, _HITS) if new and self.subjects else [[] for _ in new]
        for name, passages in zip(new, hits, strict=True):
            # The nearest passage may still be about something else, and would only mislead.
            own = [each for each in passages if bare(each.title).casefold() == bare(name).casefold()]
            fit = self._cut([part for each in passages for part in self.inside([each])])
            found = (excerpt for excerpt in fit if mentions(excerpt.text, name, exactly=True))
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
        return tuple(islice(self._cut(self.inside(self._knowledge.about(title))), _MOST_EXCERPTS))

    def _cut(self, passages: list[Passage]) -> Iterator[Passage]:
        return (each for each in _cut(passages) if not self._is_english or _is_in_sentences(each.text))

    def inside(self, passages: Sequence[Passage]) -> list[Passage]:
        """Of one page's passages, what is inside the fiction and not yet to come."""
        if not passages:
            return []
        title = passages[0].title
        standing = self._standings.get(title, Standing())
        if standing.is_about_play or standing.reason == PLAYED:
            return []
        # A game's "Bandit leader" is a kind of enemy, and nobody in its world.
        if (
            self._is_of_a_game
            and passages[0].kind == "person"
            and standing.kind == "other"
            and not standing.role
        ):
            return []
        if self._hindsight:
            passages = list(filter(None, map(self._hindsight.already_past, passages)))
        said = [sentences(one_line(passage.text)) for passage in passages]
        every = list(chain(*said))
        if not (self._is_of_a_game or standing.is_by_fans or any(map(is_from_outside, every))):
            return list(passages)
        outside = {each for each in every if may_be_from_outside(each) or self._heroes.search(each)}
        if len(outside) >= max(_FEWEST_OUTSIDE, _OUTSIDE_SHARE * len(every)):
            said = said[: 1 + next(n for n, own in enumerate(said) if outside.intersection(own))]
        kept: list[Passage] = []
        for passage, own in zip(passages, said, strict=False):
            # Past the opening, a section that turns to the game stays with it.
            whole = self._whole(takewhile(lambda each: each not in outside, own) if kept else own, outside)
            if not kept:
                whole = dropwhile(lambda each: not _names(title, each), whole)
            text = " ".join(each for each in whole if not kept or each[1:] not in kept[0].text)
            if text and (not kept or len(text.split()) >= _SHORTEST_LATER_WORDS):
                kept.append(passage.model_copy(update={"text": text}))
        return kept

    def _whole(self, said: Iterable[str], outside: set[str]) -> Iterator[str]:
        """A guide to a game is mostly lists, whose items read as sentences once they are joined."""
        is_after_a_gap = False
        for sentence in takewhile(lambda each: not _OPENS_A_LIST.search(each), said):
            leans = is_after_a_gap and (_LEANS_BACK.search(sentence) or _REFERS_BACK.match(sentence))
            is_after_a_gap = bool(
                sentence in outside or leans or (self._is_english and _is_an_item(sentence))
            )
            if not is_after_a_gap:
                yield sentence


def _names(title: str, sentence: str) -> bool:
    """It may be in the plural, or for short."""
    return any(form[:-1].lower() in sentence.lower() for form in name_forms(without_qualifier(title)))


def _is_an_item(sentence: str) -> bool:
    clause = has_main_clause(sentence)
    is_in_doubt = len(sentence.split()) < _SHORT_SENTENCE_WORDS or _LIKE_A_LABEL.match(sentence)
    return clause == "no" or bool(_HAS_NO_SUBJECT.match(sentence) or (clause == "maybe" and is_in_doubt))


def _cut(passages: Iterable[Passage]) -> Iterator[Passage]:
    heard: set[str] = set()
    for passage in passages:
        runs: list[list[str]] = []
        # "Looks: Tam is tall." loses its label, which was a heading in bold.
        label = rf"(?m)^[A-Z]\w+: (?=(?:The )?{re.escape(bare(passage.title))}\b)"
        for paragraph in re.sub(label, "", passage.text).split("\n"):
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
        if is_prose and length <= _LONGEST_EXCERPT_WORDS and not is_from_outside(sentence):
            yield full_stop(sentence.replace("*", ""))


def _is_fragment(sentence: str) -> bool:
    """A heading, a name in a list, a label with its value, or the lead-in to something that is not there."""
    words = [word for word in re.findall(r"[^\W\d_][\w'’-]*", sentence) if word not in _LINKING_WORDS]
    is_heading = all(word[0].isupper() for word in words) and not re.search('["“”]', sentence)
    return (
        is_heading
        or sentence.endswith(":")
        or bool(_LABELLED.match(sentence) or _HAS_A_HOLE.search(sentence))
    )


def _is_in_sentences(text: str) -> bool:
    """For the most part, since good prose has its fragments too."""
    whole = [each for each in sentences(text) if has_main_clause(each) != "no"]
    return _words(whole) * 2 >= len(text.split())


def _stands_alone(run: list[str]) -> bool:
    """It states something, does not lean on what went before, and is neither a list nor a diary."""
    statements = [each for each in run if not each.endswith("?")]
    return (
        any(len(each.split()) >= _FEWEST_STATEMENT_WORDS or not each.isascii() for each in statements)
        and len(statements) * 2 > len(run)
        and run[0] in statements
        and (len(run) < 4 or _words(run) >= _FEWEST_WORDS_ON_AVERAGE * len(run))
        and len(_LIST_ENTRY.findall(" ".join(run))) < 2
        and not _OPENS_MIDWAY.match(run[0])
        and not _OWN_VOICE.search(_QUOTED.sub("", " ".join(run)))
    )


def _words(run: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in run)
