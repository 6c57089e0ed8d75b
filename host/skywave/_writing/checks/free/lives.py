"""Who is alive. The dead may be remembered, but do nothing new; the living are not killed off."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from skywave._language.mentions import mentions
from skywave._language.mood import mood_of
from skywave._language.names import bare, is_title
from skywave._language.sentences import sentences
from skywave._language.words import fold, is_common, word_set
from skywave._writing.checks.free.deaths import dead_in, tells_of_a_death, unnamed_dead_in
from skywave._writing.checks.free.name_index import NameIndex
from skywave._writing.checks.free.phrases import Line, line_of, lines_of
from skywave._writing.checks.free.presence import ALIVE, APPOSITION, is_about, is_here_now, is_remembered
from skywave._writing.checks.problem import Problem

_CALLS = re.compile(
    r" (?:(?:just )?(?:stopped|dropped|came|swung|called) (?:by|in)|tells|says|sends|will be)\b"
)
_VISITS = re.compile(
    rf"(?:^|, (?:and )?)(?:Old )?(?!(?:Some|Any|Every|No)(?:body|one)|S?[Hh]e\b|Fell|Man\b|Woman|Kid\b|Guy\b"
    rf"|M[aou]m?\b|Pa\b|Dad\b|Mother|Father|Gran|Who\b)([A-Z][a-z]+){APPOSITION} (?:just )?(?:(?:came"
    r"|stopped|dropped|popped|swung|called|looked) (?:by|in|round|around|over)|says hello|sends (?:his"
    r"|her))\b(?=.*\b(?:s?he|his|her)\b)"
)
_OF_A_VISIT = word_set("came stopped dropped popped swung called looked hello sends")
# "The herder it took" and "the dead prospector" need no notes to tell.
_A_VICTIM = r"[a-z]+ (?:it|they) (?:took|killed|ate)|dead (?!of|are|have|do)[a-z]+"
_DIES = re.compile(
    rf"{APPOSITION} (?:(?:is|was found|has been found) dead|(?:has |just )?(?:died|passed away)|(?:was"
    r"|has been|got) (?:killed|murdered|shot dead|executed))\b(?! (?:set|right|wrong|serious|tired|on"
    r"|laugh))"
)
# Notes often leave their dead unnamed.
_REVIVED = re.compile(
    r"(?i)\b(?:(?:who died|who was killed|dead (?:man|woman|one|\w+er)|the deceased)(?: of \w+)?,? (?:says"
    r"|tells|wants|asks|sends|will|is (?:\w+ing|back|up|here|fine))(?<!lying)(?<!being)(?! be (?:buried"
    r"|missed|mourned|remembered))|(?:is|'s) (?:now )?(?:sitting up|recovering|on the mend|up and \w+|alive"
    r"|doing (?:fine|well)|in (?:fine|good|high) spirits|back (?:at work|on (?:his|her|their) feet))"
    r"|pulled through|none the worse|(?:got"
    r"|gets) (?:back )?up again|full recovery|(?:was|been) revived|(?:nobody|no one) (?:died|was killed))\b"
)
_WISHED = re.compile(r"(?i)n't\b|\b(?:if|wish|hope|not|say|tell|who|whoever|everybody|everyone|else)\b")


class Lives:
    def __init__(
        self,
        gone: Collection[str],
        living: Collection[str],
        others: Collection[str],
        people: Collection[str],
        standing: str,
    ) -> None:
        """`others` are the lore's other names, some of them `people`. Every prompt has `standing`."""
        living = set(map(bare, living))
        self._standing = standing
        self._uncast = NameIndex(set(people) - living)
        shared = Counter(word for name in {*gone, *living, *others} for word in set(name.split()))
        # A first name or surname stands for its owner only where it could be nobody and nothing else.
        short = {
            word
            for name in gone
            for word in name.split()
            if shared[word] == 1 and word.istitle() and len(word) > 3 and not is_common(fold(word))
        }
        self._gone = NameIndex({*gone, *(word for word in short if not is_title(word))} - living)
        self._living = NameIndex(living)

    def problems(self, text: str, notes: str, told: str) -> Iterator[Problem]:
        """Today's notes may tell of a death too, and of what the dead did just before it."""
        for sentence in _revivals(text, notes):
            yield Problem("the dead alive", "The dead can only be remembered.", sentence)
        for line in lines_of(text):
            sentence = line.text
            for name in self._gone.found(line):
                # A namesake is in the news.
                if name[0] in notes and any(
                    name[0] in each[0] for each in self._living.found(line_of(notes))
                ):
                    continue
                # With nothing in the prompt to go on, only plain remembrance is safe.
                is_given = name[0].lower().startswith("my ") or self._is_given(name[0], told)
                is_unprompted = not is_given and not is_remembered(name)
                if is_unprompted or (is_about(name) and not self._is_so_told(name[0], told)):
                    yield Problem(
                        "the dead alive", f"{name[0]} is gone, and can only be remembered.", sentence
                    )
            for stranger in self._strangers(line):
                if not self._is_given(stranger, told):
                    yield Problem("invented name", f"Give no news of {stranger}.", sentence)
            for name in self._living.found(line):
                is_doubted = re.search(r"(?i)\b(?:if|not|thought|think)\b", sentence[: name.start()])
                if (
                    _DIES.match(sentence, name.end())
                    and not is_doubted
                    and not _has_died(name[0], notes, told)
                ):
                    yield Problem("the living dead", f"{name[0]} is alive.", sentence)

    def _strangers(self, line: Line) -> Iterator[str]:
        """Those up and about whom nothing shows to be alive."""
        yield from (name[0] for name in self._uncast.found(line) if is_about(name))
        visitors = _VISITS.findall(line.text) if line.keys & _OF_A_VISIT else ()
        yield from (name for name in visitors if not self._living.found(line_of(name)))

    def _is_given(self, name: str, told: str) -> bool:
        return mentions(f"{told} . {self._standing}", name, exactly=True)

    def _is_so_told(self, name: str, told: str) -> bool:
        """A brief or its lore may itself speak of them in the present."""
        found = (each for line in lines_of(told) for each in self._gone.found(line))
        return any(each[0] == name and is_about(each) for each in found)


def _revivals(text: str, notes: str) -> Iterator[str]:
    """The sentences that undo a death in the notes."""
    unnamed = "|".join([_A_VICTIM, *unnamed_dead_in(notes)])
    the_dead = re.compile(rf"\b(?:[Tt]he|[Tt]hat|[Hh]is|[Hh]er|\w+'s) (?:old |same |poor )?(?:{unnamed})\b")
    for line in lines_of(text):
        if any(is_here_now(each) for each in the_dead.finditer(line.text)):
            yield line.text
    if mood_of(notes) != "loss":
        return
    just_gone = NameIndex(dead_in(notes))
    is_final = tells_of_a_death(notes) and not _REVIVED.search(notes)
    for line in lines_of(text):
        revived = _REVIVED.search(line.text) if is_final else None
        if revived and not _WISHED.search(line.text[: revived.start()]):
            yield line.text
        for name in just_gone.found(line):
            if any(each.match(line.text, name.end()) for each in (ALIVE, _CALLS)) and is_about(name):
                yield line.text


def _has_died(name: str, notes: str, told: str) -> bool:
    return any(name in each and mood_of(each) == "loss" for each in (notes, *sentences(told)))
