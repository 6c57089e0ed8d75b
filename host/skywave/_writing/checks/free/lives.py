"""Who is alive. The dead may be remembered, but do nothing new; the living are not killed off."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from skywave._language.mentions import mentions
from skywave._language.mood import mood_of
from skywave._language.names import bare, is_title
from skywave._language.sentences import sentences
from skywave._language.words import fold, is_common, noun_forms, word_set
from skywave._writing.checks.free.deaths import dead_in, tells_of_a_death, unnamed_dead_in
from skywave._writing.checks.free.name_index import NameIndex
from skywave._writing.checks.free.phrases import Line, line_of, lines_of
from skywave._writing.checks.problem import Problem

_REMEMBERED = re.compile(
    r"\b(?:the late|died|dead|death|killed|gone|ghost|grave|tomb|statue|memory|passed|buried|memorial"
    r"|remember\w*|legend\w*|rest (?:his|her|their|in)|used to|ago|once|back (?:when|in|then)|in (?:his|her"
    r"|their) (?:day|time)|named|would(?:'ve| have)?|if|wish|imagine|dream\w*|destroyed|disbanded|ruins?"
    r"|no more|no longer|history|archive|story|stories|reading|thinking|think (?:of|about)|miss|thoughts"
    r"|(?:to|my) mind|could)\b",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"(?i)\b(?:if|wish|imagine|dream\w*|ghost|would|grave|buried|passed|died|dead|lying|my mind)\b"
)
_LATELY = re.compile(
    r"\b(?<!like )(?:today|tonight|tomorrow|yesterday|this (?:morning|afternoon|evening|week)"
    r"|last night|next week"
    r"|right now|these days|just now|(?:an hour|minutes|days) ago|on \w+day|the other day|in the studio"
    r"|earlier)\b",
    re.IGNORECASE,
)
_ALIVE = re.compile(
    r"(?i)(?:,[^,.]{1,60},)?(?: (?:is|are|was found|(?:has )?turned up)|'s)(?: still| very much"
    r"| now)? (?:alive|back\b(?! (?:in the day|then|was))|not dead|up and about|in (?:good|fine) health"
    r"|doing (?:fine|well))| (?:lives|survived after all)[.,!]| (?:isn't dead|didn't die|never died)"
)
_CALLS = re.compile(
    r" (?:(?:just )?(?:stopped|dropped|came|swung|called) (?:by|in)|tells|says|sends|will be)\b"
)
_APPOSITION = (
    r"(?: (?:himself|herself|themselves))?(?: (?:of|from) (?:the )?[A-Z]\w*(?: [A-Z\d]\w*)*)?"
    r"(?:,[^,.]{1,60},|,? who)?"
)
_MOURNED = re.compile(
    r"(?i)\b(?:the late|died|dead|death|killed|ghost|grave|tomb|statue|bones|skeleton|remains|memory|buried"
    r"|remember\w*|rest (?:his|her|their|in)|used to|(?:years|centuries|long) (?:ago|gone)|once|back (?:when"
    r"|in|then)|in (?:his|her|their) (?:day|time)|named (?:after|for)|would(?:'ve| have))\b"
)
_VISITS = re.compile(
    rf"(?:^|, (?:and )?)(?:Old )?(?!(?:Some|Any|Every|No)(?:body|one)|S?[Hh]e\b|Fell|Man\b|Woman|Kid\b|Guy\b"
    rf"|M[aou]m?\b|Pa\b|Dad\b|Mother|Father|Gran|Who\b)([A-Z][a-z]+){_APPOSITION} (?:just )?(?:(?:came"
    r"|stopped|dropped|popped|swung|called|looked) (?:by|in|round|around|over)|says hello|sends (?:his"
    r"|her))\b(?=.*\b(?:s?he|his|her)\b)"
)
_OF_A_VISIT = word_set("came stopped dropped popped swung called looked hello sends")
_ACTS_NOW = re.compile(
    rf"{_APPOSITION} (?:(?:will|just \w+|(?:has|have) (?:just |now )?(?!been|had|no\b|an?\b)\w+(?:ed|en|nt)"
    r"|(?:is|are) (?:still |now |currently |out )?(?:\w+ing|here|in town|on (?:the|his|her|their) \w+|due"
    r"|expected|open|at|out (?:back|front|there)|asleep|upstairs|downstairs"
    r"|in the (?:back|kitchen|next room|yard))"
    r"|(?:stopped|dropped|came|swung) (?:by|in)(?! (?:that|it|his|her)\b)"
    r"|(?:called|phoned|wrote|radioed) in|tells me|(?:joins|sends|sent) (?:me|us|word|his|her)"
    r"|(?:was|were) (?:seen|spotted))\b|(?:still "
    r"|now )?(?P<verb>[a-z]+s)\b)"
)
# "Ada's nodding at me", but not "Ada's cooking was worse".
_IS_DOING = re.compile(
    r"'s (?:coming|stopping|dropping|heading|joining|sitting|here|on (?:his|her) way|out (?:back|front)"
    r"|(?!\w*thing|\w*ding (?:ring|day))\w+ing (?:at|over|me|us|along|away|up|out|the))\b"
    r"| when s?he (?:gets|comes|wakes|is)\b| after the show\b"
)
# Any present tense will do, in a sentence that says when or where.
_IN_THE_PRESENT = re.compile(
    rf"{_APPOSITION}(?:(?: is| has|'s) (?:just |now |still )?(?:been )?(?:in|at|up|out|down|over|here"
    r"|back|come|(?!\w*thing|lying|resting|missing|being)\w+ing (?:an?|the|his|her|it\w*|in|on|up|at|along))"
    r"| (?:just )?(?:called|rang|visited|dropped by|came by)| is (?!lying|resting|missing|being)\w+ing)\b"
)
_HERE_AND_NOW = re.compile(
    r"(?i)\b(?:now|today|tonight|yesterday|this (?:morning|afternoon|evening)|just|here)\b"
)
_AT_REST = re.compile(
    r"(?i)\b(?:up there|out there|somewhere|heaven|above|at (?:rest|peace)|in (?:the ground|spirit|my|every)"
    r"|under|no longer|not|like to|think|hope|maybe|suppose|reckon|expect|in a (?:way|better))\b|n't"
)
# "The herder it took" and "the dead prospector" need no notes to tell.
_A_VICTIM = r"[a-z]+ (?:it|they) (?:took|killed|ate)|dead (?!of|are|have|do)[a-z]+"
_ADDRESSED = re.compile(r", (?:put|come (?:here|and|in)|get|bring|fetch|pass|go|turn|stop)\b")
_TIMELESS = re.compile(
    r"is|was|has|as|his|its|this|always|sometimes|perhaps|remains|lies|seems|sounds|means|gets|\w+ss"
)
_MET = re.compile(
    r"\b(?:(?:spoke|talked|speaking|chatted) (?:to|with)|ran into|bumped into|heard from|(?:word|message"
    r"|note|letter|request) (?:in )?from|joined by|joining (?:me|us)(?: \w+)? is|go (?:and )?see"
    r"|visit|say hello to|say hello,|stop by|head (?:over |down )?to) (?:the |old )?$",
    re.IGNORECASE,
)
_DIES = re.compile(
    rf"{_APPOSITION} (?:(?:is|was found|has been found) dead|(?:has |just )?(?:died|passed away)|(?:was"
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
_CLAUSE_BREAK = re.compile(r"[:;]|, (?:and|but|so) ")
# A word of memory further from the name than this is about something else.
NEAR_LETTERS = 50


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
                is_unprompted = not is_given and not _is_remembered(name)
                if is_unprompted or (_is_about(name) and not self._is_so_told(name[0], told)):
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
        yield from (name[0] for name in self._uncast.found(line) if _is_about(name))
        visitors = _VISITS.findall(line.text) if line.keys & _OF_A_VISIT else ()
        yield from (name for name in visitors if not self._living.found(line_of(name)))

    def _is_given(self, name: str, told: str) -> bool:
        return mentions(f"{told} . {self._standing}", name, exactly=True)

    def _is_so_told(self, name: str, told: str) -> bool:
        """A brief or its lore may itself speak of them in the present."""
        found = (each for line in lines_of(told) for each in self._gone.found(line))
        return any(each[0] == name and _is_about(each) for each in found)


def _revivals(text: str, notes: str) -> Iterator[str]:
    """The sentences that undo a death in the notes."""
    unnamed = "|".join([_A_VICTIM, *unnamed_dead_in(notes)])
    the_dead = re.compile(rf"\b(?:[Tt]he|[Tt]hat|[Hh]is|[Hh]er|\w+'s) (?:old |same |poor )?(?:{unnamed})\b")
    for line in lines_of(text):
        if any(_is_here_now(each) for each in the_dead.finditer(line.text)):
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
            if any(each.match(line.text, name.end()) for each in (_ALIVE, _CALLS)) and _is_about(name):
                yield line.text


def _has_died(name: str, notes: str, told: str) -> bool:
    return any(name in each and mood_of(each) == "loss" for each in (notes, *sentences(told)))


def _is_remembered(name: re.Match[str]) -> bool:
    """Or no more than part of a longer name, or a comparison."""
    sentence, before, after = name.string, name.string[: name.start()], name.string[name.end() :]
    if re.match(r" [A-Z]", after) or re.search(r"\b(?:like|than|as) $", before):
        return True
    return bool(_MOURNED.search(sentence) or re.match(rf"{_APPOSITION} was an?\b", after))


def _is_here_now(name: re.Match[str]) -> bool:
    rest = f"{name.string[: name.start()]} {name.string[name.end() :]}"
    is_tied = _HERE_AND_NOW.search(rest) or " dead " in name[0]
    is_mourned = any(each.search(rest) for each in (_SUPPOSED, _MOURNED, _AT_REST))
    return bool(is_tied and not is_mourned and _IN_THE_PRESENT.match(name.string, name.end()))


def _is_about(name: re.Match[str]) -> bool:
    """Whether the sentence has them up and about."""
    sentence, before, after = name.string, name.string[: name.start()], name.string[name.end() :]
    if _is_here_now(name):
        return True
    if _ALIVE.match(after):
        return not re.search(r"(?i)\b(?:if|wish|think|pretend)\b", before)
    if _IS_DOING.match(after) or (not before and _ADDRESSED.match(after)):
        return not _SUPPOSED.search(sentence)
    if re.search(r"\bcan (?:hear|see) $", before) and re.match(
        r" \w+ing (?:in the|out|upstairs|downstairs)\b", after
    ):
        return not _REMEMBERED.search(sentence)
    has_been_sent = re.search(r"\b(?:I've|have) (?:\w+ed|sent) $", before) and not after.startswith("'s")
    if has_been_sent or re.match(r" and I (?:are \w+ing|will|have just)\b", after):
        return not _REMEMBERED.search(sentence) and not re.search(r"(?:missed|loved|mourned) $", before)
    is_only_named = re.match(r"'s| [A-Z]", after) or re.search(
        r"\b(?:of|about|like|since|than|after) (?:the )?$", before
    )
    # A word of memory does not excuse "Ada stopped by this morning with a story".
    is_news = _LATELY.search(sentence) and _ACTS_NOW.match(after) and not _SUPPOSED.search(sentence)
    near = sentence[max(0, name.start() - NEAR_LETTERS) : name.end() + NEAR_LETTERS]
    if is_only_named or (_REMEMBERED.search(_LATELY.sub("", near)) and not is_news):
        return False
    if re.match(r",? who(?:'s| is) (?:\w+ing|in|at|out|here)\b", after):
        return True
    acts = _ACTS_NOW.match(after)
    if acts and (verb := acts["verb"]):
        is_a_verb = not _TIMELESS.fullmatch(verb) and len(noun_forms(verb)) > 1
        acts = (
            acts
            if is_a_verb and not re.search(r"\b(?:an?|some|old|those|for|from|with|to|in) $", before)
            else None
        )
    is_past = re.match(rf"{_APPOSITION} (?:was|were) (?:an?|the)\b", after)
    # Not "Ada taught me to whistle, and I did it this morning".
    lately = (
        _LATELY.search(_CLAUSE_BREAK.split(before)[-1] + " " + _CLAUSE_BREAK.split(after)[0]) and not is_past
    )
    return bool(
        acts or lately or (_MET.search(before) and not re.search(r"(?i)\b(?:never|who|when)\b", before))
    )
