"""Whether a free script still tells what happened, beyond the words that it must say."""

import re
from collections.abc import Iterator

from skywave._language.words import base_forms, plain_words
from skywave._records.brief import Brief
from skywave._writing.checks.problem import Problem

LOST = Problem("lost story beat", "Tell what the notes say happened, and how it stands.")
# Of the notes' own words, by kind. A retelling keeps about half, and talk of something else next to none.
LEAST_KEPT = {"story": 0.2, "gossip": 0.12, "news": 0.12, "alert": 0.12, "lore": 0.12}
FEWEST_WORDS = 6

_EMPTY = frozenset(
    plain_words("""
    about after again also another anybody anyone anything back been before being both came come could does
    done down each even ever every everybody everyone from gets give goes going gone good have here into
    just know last like little made make many more most much must never next nobody none nothing once only
    other over said same says should since some somebody someone something still such take tell than that
    their them then there these they thing this those though three through time told until very want well
    went were what when where which while will with without would your
    """)
)
_DOUBT = re.compile(
    r"\b(?:rumou?r\w*|gossip\w*|hear\w*|say\w*|said|word|talk\w*|whisper\w*|claim\w*|told|tells?|swears?"
    r"|story|suppos\w+|apparently|alleg\w+|report\w+|un(?:confirmed|proven|verified)|proof|prove\w*|maybe"
    r"|might|true)\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(
    r"n't\b|\b(?:not|no|never|nothing|nobody|none|nope|false\w*|untrue|wrong|mistak\w+|nonsense|bunk"
    r"|debunk\w+|myth|lies?|hogwash|baloney|rubbish|only|just|merely|actually|turn(?:s|ed) out|truth"
    r"|correct\w+)\b",
    re.IGNORECASE,
)
_IT = (
    r"\b(?:it|that|this|rumou?r|story|talk|gossip|whole thing)"
    r"(?:'s| is| was| has been| (?:has )?(?:proved|turned out))"
)
_SURELY = r"(?: (?:all|now|to be|been|completely|absolutely|officially|totally|definitely|entirely))*"
_TRUE = re.compile(
    rf"(?i){_IT}{_SURELY} (?:true|confirmed|proven)\b|\bi can (?:now )?confirm (?:it|that it's true)"
)
_FALSE = re.compile(
    rf"(?i){_IT}{_SURELY} (?:false|untrue|not true|debunked|nonsense|made up|a (?:lie|hoax))\b"
    r"|\b(?:no truth (?:to|in)|not a word of (?:it|truth)|none of (?:it|that) (?:is true|happened)"
    r"|it never happened)"
)
_OVER = re.compile(
    r"(?i)\b(?:all[- ]clear|(?:danger|emergency|threat) (?:is over|has passed)|false alarm|safe to go)"
)
_SOLVED = re.compile(
    r"(?i)\b(?:case closed|mystery (?:is )?solved|that's the end of (?:it|that|the story))\b"
)
_NOT_SO = re.compile(
    r"(?i)n't\b|\b(?:if|whether|not|no|nobody|hope\w*|wish|until|till|when|once|before|soon|maybe|say\w*"
    r"|said|swear\w*|wait\w*|think|thought|sure|suppose|either|for the)\b|'ll\b|\?"
)
# What would reverse each form of brief.
_REVERSED = {
    "gossip.started": (_TRUE, _FALSE),
    "gossip.spreading": (_TRUE, _FALSE),
    "gossip.confirmed": (_FALSE,),
    "gossip.debunked": (_TRUE,),
    "alert.warning": (_OVER,),
    "alert.reminder": (_OVER,),
    "story.opening": (_SOLVED,),
    "story.middle": (_SOLVED,),
    "story.escalation": (_SOLVED,),
}
_NEEDED = {"gossip.started": _DOUBT, "gossip.spreading": _DOUBT, "gossip.debunked": _DENIAL}


def lost_beats(text: str, brief: Brief) -> Iterator[Problem]:
    notes = " ".join(brief.facts)
    for pattern in _REVERSED.get(brief.form, ()):
        for found in pattern.finditer(text):
            before = re.split(r"[.!?]", text[: found.start()])[-1]
            after = re.split(r"(?<=[.!?,])", text[found.end() :])[0]
            if not _NOT_SO.search(f"{before} {after}") and not pattern.search(notes):
                yield LOST._replace(words=found[0])
    if brief.form in _NEEDED and not _NEEDED[brief.form].search(text):
        yield LOST
    asked_for = {word for group in brief.key_facts for phrase in group for word in plain_words(phrase)}
    # Names are left out: a script can drop them all in and tell nothing.
    wanted = set(re.findall(r"(?<![\w'])[a-z]{4,}", notes)) - _EMPTY - asked_for
    if brief.kind in LEAST_KEPT and len(wanted) >= FEWEST_WORDS:
        said = {word[:4] for word in plain_words(text)}
        kept = sum(word[:4] in said or any(form[:4] in said for form in base_forms(word)) for word in wanted)
        if kept < LEAST_KEPT[brief.kind] * len(wanted):
            yield LOST
