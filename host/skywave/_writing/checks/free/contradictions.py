"""What a free script says the other way about: it denies what the notes say, or says what they deny."""

import itertools
import re
from collections.abc import Iterator, Sequence

from skywave._language.words import word_set
from skywave._writing.checks.free.omissions import FULL_NAME, is_form_of, own_words
from skywave._writing.checks.free.phrases import Line, Phrases, line_of, lines_of

_DENIED = re.compile(
    r" (?:not one of (?:\w+ ){1,2}?was|not|never|nobody got the \w+|nobody|no one|nothing"
    r"|(?:has|have|had|wants|and) no) (?:(?:has|have|had|is|was|were|been|be|to"
    r"|yet|once|even|ever|actually|let|it) )*(?!only|just)([a-z]{3,}) (?!(?:me|us) )"
)
_NEGATIVES = word_set("not no never nobody none nothing nor without")
_OF_OTHERS = word_set("? i you we if unless until till would")
_DECLINES = Phrases("""
    has|have refused|declined|called_off|cancelled|backed_out; refused|declined to;
    would not go|touch|come|hear|help|pay
""")
_OF_A_REFUSAL = Phrases("refus*|declin*|cancel*|not|never|no|off|rather|instead|down")
FEWEST_SHARED_WORDS = 2
_PAIRS = word_set("""
    alive/dead open/closed open/shut won/lost guilty/innocent honest/crooked empty/full accepted/refused
    agreed/refused bought/sold risen/fallen cheaper/dearer safe/dangerous
    upheld/overturned right/wrong dropped/risen dropped/rose found/lost kept/lost keep/losing
""")
_OPPOSITES = [each for pair in _PAIRS for each in itertools.permutations(pair.split("/"))]
# With any of these, a sentence may mean the negative after all.
_MAY_DENY = Phrases("""
    not|no|never|nobody|none|nothing|nor|neither|without|yet|hardly|barely|scarcely|refus*|fail*|far_from|if|
        unless|whether|until|till|before|who|anybody|anyone|any|ever|zero|stop*|quit|only|but|still|would|
        could|should|will|might|may|?|try|tried|trying|hope*|wish*|than|instead|rather|from|out_of|off|beyond|
        last|too|i|you|we
""")


def contradictions(text: str, notes: str) -> Iterator[str]:
    """The sentences that do so, where no other has it right."""
    said = lines_of(text)
    denying = [line for line in said if line.keys & _NEGATIVES and line.keys.isdisjoint(_OF_OTHERS)]
    for note in lines_of(notes):
        if note.keys & _NEGATIVES:
            for word in sorted(set(_DENIED.findall(note.spaced)).intersection(own_words(note.text))):
                lines = [line for line in said if _times_in(line, word)]
                if lines and notes.count(word) == 1 and not any(map(_MAY_DENY.found, lines)):
                    yield lines[0].text
            continue
        yield from _opposites(said, note, notes)
        yield from _refusals(said, note, notes)
        for line in denying:
            for word in _DENIED.findall(line.spaced):
                is_told = any(is_form_of(word, each) for each in own_words(note.text))
                if (
                    is_told
                    and _is_of_the_same_thing(line, note, word)
                    and sum(_times_in(each, word) for each in said) == 1
                ):
                    yield line.text


def _refusals(said: Sequence[Line], note: Line, notes: str) -> Iterator[str]:
    """Somebody in the note declines what it has them do, and the notes hold no refusal."""
    if _OF_A_REFUSAL.found(line_of(notes)):
        return
    for line in (each for each in said if each.keys.isdisjoint(_OF_OTHERS - {"would"})):
        for found in _DECLINES.found(line):
            shared = found.before.keys.intersection(own_words(note.text.lower()))
            is_named = any(name in line.text for name in FULL_NAME.findall(note.text))
            if is_named or len(shared) >= FEWEST_SHARED_WORDS:
                yield line.text


def _is_of_the_same_thing(line: Line, note: Line, word: str) -> bool:
    """Not "Nobody asked the goat", where the note has the warden ask for a hearing."""
    others = {each for each in own_words(note.text.lower()) if not is_form_of(each, word)}
    return bool(others & line.keys) or line.spaced.startswith((". it ", ". he ", ". she ", ". they "))


def _opposites(said: Sequence[Line], note: Line, notes: str) -> Iterator[str]:
    """Such as "dead" for "alive" or "unarmed" for "armed", with the note's own word never said."""
    pairs = [(one, other) for one, other in _OPPOSITES if one in note.keys]
    pairs += [(word, f"un{word}") for word in own_words(note.text) if word.endswith("ed")]
    for (one, other), line in itertools.product(sorted(pairs), said):
        is_turned = other in line.keys and line.keys.isdisjoint(_NEGATIVES | _OF_OTHERS)
        if is_turned and other not in notes and not any(_times_in(each, one) for each in said):
            yield line.text


def _times_in(line: Line, word: str) -> int:
    """In any of its forms."""
    return sum(is_form_of(each, word) for each in line.spaced.split())
