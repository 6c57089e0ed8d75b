"""Whether a person has died, a group has broken up or a place has fallen, and when."""

import re
from collections.abc import Iterator

from skywave._lore.extract.roles.description import YES, Description
from skywave._records.lore import Ending, LoreKind

_STATUS = re.compile(r"(?:current |life |vital )?status|state|condition|fate|vitality")
_ENDED = re.compile(
    r"(?i)^\W*(?:dead|deceased|killed|died|slain|executed|murdered|destroyed|defunct|disbanded|dissolved|"
    r"extinct|wiped out|fallen|abandoned|ruined)\b"
)
_UNSURE = re.compile(r"(?i)^\W*(?:missing|presumed|unknown|inactive|defeated|lost|imprisoned|captured)\b")
_GOING = re.compile(r"(?i)^\W*(?:alive|living|active)\b")
_END_FIELD = re.compile(
    r"(?:is |(?:date|year|cause|place) (?:of )?)?(?:dead|deceased|died|death|dissolved|disbanded|destroyed|"
    r"defunct)(?: ?(?:date|year|place|cause))?|killed by"
)
_FILLED = re.compile(r"(?i)^(?!(?:no|false|n/?a|none|null|unknown|alive|never|not|still)\b)\W*\w")
_ALIVE_FIELD = re.compile(r"(?:is )?(?:alive|living|active)")
_NO = re.compile(r"(?i)^(?:no|false)\b")
_LIVING_LABEL = re.compile(r"(?i)(?:^|/)(?:alive|living (?:character|people|individual|npc)s?)$")
_DEATH_HEADING = re.compile(r"(?i)(?:.* and )?(?:death|demise|execution|burial|funeral)(?: and .*)?")
_ENDED_WORDS = frozenset(
    ("dead", "deceased", "late", "corpse", "defunct", "disbanded", "dissolved", "extinct", "destroyed")
)
_ENDED_LABELS = _ENDED_WORDS - {"late", "dead"}
_DEAD_LABEL = re.compile(r"(?i)(?:^|/)dead(?: (?:character|people|npc)s?)?$|\bdeaths$")

_SLAIN = r"killed|slain|murdered|executed|assassinated|hanged|beheaded|shot dead|gunned down|put to death"
_DIES = (
    rf"died|dies|perish(?:ed|es)|passed away|drowned|succumb(?:ed|s)|committed suicide|fell in battle|"
    rf"(?:took|takes|lost|gave|sacrificed) (?:his|her) (?:own )?life|(?:killed|sacrificed) (?:him|her)self|"
    rf"met (?:his|her) (?:end|demise|death)|(?:is|was|been|being) (?:\w+ ){{0,3}}?(?:{_SLAIN}|dead|deceased)"
)
_FALLEN = (
    r"wiped out|destroyed|annihilated|eradicated|exterminated|disbanded|dissolved|massacred|slaughtered|"
    r"overrun|overwhelmed|razed|abandoned|obliterated|blown up|defunct|extinct|no more"
)
_FALLS = (
    rf"(?:is|are|was|were|been|being) (?:\w+ ){{0,3}}?(?:{_FALLEN})|disbanded|dissolved|collapsed|died out|"
    r"fell (?:apart|to|in)|ceased to exist|no longer exists?|broke up|lies? in ruins"
)
_WHOLE = (
    r"[Tt]he (?:\w+ )?(?:group|faction|organi[sz]ation|order|gang|guild|tribe|clan|company|army|chapter|"
    r"town|city|village|settlement|colony|planet|outpost)"
)
# Between the subject and its verb there may be an aside, or other things that it did, but nobody else.
_BETWEEN = (
    r"(?:, [^,]{1,80},)?(?: (?:is|was|are|were) (?:an?|the) [^,.;]{1,80}?,? (?:who|that|which|until \w+))?"
    r"(?: (?:(?!\b(?:who|whose|that|which|when|after|he|she|they)\b)[^.;]){1,100}?,? (?:and|but|before))?"
    r"(?: (?:\w+ly|later|then|soon|also|had|has|have|himself|herself|all|too))* "
)
_PERSON_ENDS = re.compile(
    rf"(?:@|\b(?:[Hh]e|[Ss]he)\b){_BETWEEN}(?:{_DIES})\b|^(?:Died|Killed|Slain|Murdered|Deceased|Dead)\b"
    rf"|\b(?:{_SLAIN}|slew|kills|the (?:death|murder|execution|assassination) of|the late) @(?!['’]| [A-Z])"
    r"|(?:@['’]s?|\b(?:[Uu]ntil|[Bb]efore|[Aa]fter|[Uu]pon|[Ff]ollowing|[Ss]ince|of|to) (?:his|her)) "
    r"(?:\w+ )?(?:death|demise|murder|execution|assassination|funeral|corpse)\b"
)
_PERSON_MAY_END = re.compile(
    rf"\b(?:{_SLAIN}|killing|kills|slew) (?:him|her|them both)\b(?! [a-z]+(?:er|band|ife)\b)|\b(?:his|her) "
    rf"(?:\w+ )?(?:death|demise|corpse|remains|grave)\b|(?:@(?!['’])|\b(?:[Hh]e|[Ss]he|[Bb]oth)\b)[^.;]*"
    rf"\b(?:{_DIES}|dying|went missing|disappeared|vanished|(?:is|was|lies) (?:buried|cremated|entombed)"
    r"|laid to rest|did(?: not|n['’]t) (?:survive|live to))\b"
    r"|\b(?:took|claimed|ended|cost (?:him|her)) (?:his|her) life\b"
    r"|(?:@|\b(?:[Hh]e|[Ss]he|who)) lived [^.;]{0,60}\b(?:centuries|millennia|generations|long|of years) ago"
)
# A life story is full of other people's deaths, and of narrow escapes.
_KIN = r"wife|husband|\w*father|\w*mother|parents|son|daughter|child|brother|sister|uncle|aunt|friend|master"
_SOMEONE_ELSE = r"(?:(?:his|her|the|an?|@['’]s) (?:\w+ )?(?!s?he )\w+|[A-Z]\w+(?: [A-Z]\w+)?)"
_NOT_THEIR_END = re.compile(
    rf"(?:\b(?:when|after|because|since|until|before|that) {_SOMEONE_ELSE} (?:had )?"
    rf"|, (?:and|but) (?:his|her) (?:\w+ )?(?:{_KIN}) (?=was)|\bwhose (?:\w+ )?(?:{_KIN}) (?:had )?"
    rf"|\b(?:was )?(?:nearly|almost) )(?:{_DIES}|{_SLAIN}|went missing|disappeared|vanished)\b"
)
_GROUP_ENDS = re.compile(
    rf"(?:@|(?:^|, |\b(?:but|and|until|when|before) )(?:[Ii]t|[Tt]hey|{_WHOLE})\b)"
    rf"{_BETWEEN}(?:{_FALLS})\b(?! (?:the|an?|its|their)\b)"
    rf"|^(?:Wiped out|Destroyed|Disbanded)\b|(?:\b(?:wiped out|destroyed|annihilated|razed|"
    r"the (?:fall|destruction|collapse|dissolution) of) (?:the )?@(?!['’]| \w+s\b| [A-Z]))"
    r"|\b(?:wiped them out|(?:[Uu]ntil|[Bb]efore|[Aa]fter) (?:its|their) (?:destruction|collapse|fall))\b"
)
_CUE = re.compile(
    r"(?i)\b(?:die[ds]|dying|dea[dt]|deceas|kill|sl[ae][iwu]|murder|execut|assassin|hanged|behead|gunned|"
    r"perish|passed away|drown|succumb|suicide|life\b|sacrific|demise|met h|funeral|corpse|remains|grave|"
    r"late\b|missing|disappear|vanish|wiped|destr|annihil|eradic|extermin|disband|dissol|massacr|overr|"
    r"overwh|razed|abandon|obliter|blown|defunct|extinct|no more|collaps|fell|fall|ceased|no longer|"
    r"broke|ruins|buried|cremated|entombed|to rest|ago\b|survive|live to)"
)
# A game's wiki tells of all that might happen.
_NEED_NOT_HAPPEN = re.compile(
    r"(?i)\b(?:if|unless|can|could|may|might|should|would have|never|not(?! survive| live to))\b"
)
_HEDGED = re.compile(r"(?i)\b(?:nearly|almost|presumed|believed|thought|rumou?red|faked?|seemingly|partly)\b")
_CAME_BACK = re.compile(
    r"(?i)\b(?:rebuil[td]|resettled|refounded|re-?established|re-?formed|revived|resurrected|reopened)\b"
)


def ending_of(about: Description, kind: LoreKind) -> Ending | None:
    """The best evidence: what is sure before what is not, and then what has a date."""
    in_text = list(_in_text(about, kind))
    if is_said_to_last(about):
        in_text = [each for each in in_text if each.is_sure and each.is_dated]
    found = [*in_text, *_in_labels(about, kind)]
    return max(found, key=lambda each: (each.is_sure, each.is_dated, each.year is not None), default=None)


def is_said_to_last(about: Description) -> bool:
    fields = about.field_says(_STATUS, _GOING) or about.field_says(_ALIVE_FIELD, YES)
    return bool(fields) or any(_LIVING_LABEL.search(label) for label, _ in about.labels)


def _in_labels(about: Description, kind: LoreKind) -> Iterator[Ending]:
    dead_label = next((label for label, _ in about.labels if _DEAD_LABEL.search(label)), "")
    field = about.field_says(_STATUS, _ENDED) or about.field_says(_END_FIELD, _FILLED)
    if field:
        years = about.years_in(f"in {field.partition(': ')[2]}")
        yield Ending(reason=field, year=min(years, default=None), is_dated=bool(years))
    elif reason := (
        about.field_says(_ALIVE_FIELD, _NO)
        or about.defined_as(_ENDED_WORDS - ({"late"} if kind != "person" else set()))
        or about.filed_as(_ENDED_LABELS)
        or (dead_label and f'filed under "{dead_label}"')
    ):
        yield Ending(reason=reason)
    elif reason := about.field_says(_STATUS, _UNSURE):
        yield Ending(reason=reason, is_sure=False)
    elif kind == "person" and (heading := next(filter(_DEATH_HEADING.fullmatch, about.headings), "")):
        yield Ending(reason=f'it has a section "{heading}"', is_sure=False)


def _in_text(about: Description, kind: LoreKind) -> Iterator[Ending]:
    for sentence, before in about.sentences_with(_CUE):
        marked = about.with_subject_marked(sentence[:600])
        if kind == "person":
            marked = _NOT_THEIR_END.sub(lambda found: "_" * len(found[0]), marked)
        sure = (_PERSON_ENDS if kind == "person" else _GROUP_ENDS).search(marked)
        match = sure or (kind == "person" and _PERSON_MAY_END.search(marked))
        if not match or _NEED_NOT_HAPPEN.search(marked[max(0, match.start() - 12) : match.end()]):
            continue
        is_undone = _CAME_BACK.search(about.text, max(0, about.text.find(sentence)))
        # "Born in 2040, she died in 2096": the year after the words, or else the last before them.
        own = about.years_in(marked[match.start() :][len(match[0]) // 2 :])[:1] or about.years_in(marked)[-1:]
        yield Ending(
            reason=f'"{_around(sentence, match.end() + len(sentence) - len(marked))}"',
            year=own[0] if own else max(about.years_in(before), default=None),
            is_dated=bool(own),
            is_sure=bool(sure and not is_undone and not _HEDGED.search(marked[: match.end()])),
        )


def _around(sentence: str, end: int) -> str:
    if len(sentence) <= 100:
        return sentence
    start = max(0, end - 70)
    words = sentence[start : end + 30].split()
    return " ".join(["...", *words[1:-1], "..."] if start else [*words[:-1], "..."])
