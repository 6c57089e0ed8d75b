"""Whether a free script still tells what happened, beyond the words that it must say."""

import re
from collections.abc import Iterator, Sequence

from skywave._language.numbers import terms
from skywave._language.words import noun_forms
from skywave._records.brief import Brief
from skywave._writing.checks.omissions import EVENTFUL, omissions
from skywave._writing.checks.problem import Problem

LOST = Problem("lost story beat", "Tell what the notes say happened, and how it stands.")
_COUNTED_IN = (*EVENTFUL, "lore", "monologue", "advert")

_DOUBT = re.compile(
    r"\b(?:rumou?r\w*|gossip\w*|hear\w*|say\w*|said|word|talk\w*|whisper\w*|claim\w*|told|tells?|swears?"
    r"|story|suppos\w+|apparently|alleg\w+|report\w+|un(?:confirmed|proven|verified)|proof|prove\w*|maybe"
    r"|might|true|believ\w+|tongues|speculat\w+|confirmed|reckon\w*|thinks?|seems?|if|whether|salt|tale)\b",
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
    rf"(?i){_IT}{_SURELY} (?:true(?! (?:that|of|enough|for|about|to|in)\b)|confirmed|proven"
    rf"|a (?:\w+ )?fact\b)"
    r"|\bi can (?:now )?confirm\b|\b(?:is|'s) no (?:longer (?:just )?a )?rumou?r\b"
    r"|\bevery word(?: of it)? is true|\b(?:rumou?rs?|talk|gossip|whispers?) (?:was|were|is|are) (?:right"
    r"|real)|\bproved? true"
)
_DISPROVED = (
    rf"{_IT}{_SURELY} (?:false|untrue|debunked|disproved|disproven|a hoax)\b|\bproved? false"
    r"|\b(?:no truth (?:to|in)|none of (?:it|that) (?:is true|happened)|it never happened)"
)
_FALSE = re.compile(
    rf"(?i){_DISPROVED}|{_IT}{_SURELY} (?:not true|nonsense|made up|a lie|(?:just|only) (?:a rumou?r|talk))\b"
    r"|\bnot a word of (?:it|truth)|\bnothing (?:to|in) it\b"
)
_UNPROVEN = re.compile(r"(?i)\b(?:still|remains?) (?:unproven|unconfirmed|(?:just |only )?a rumou?r)")
_OVER = re.compile(
    r"(?i)\b(?:all[- ]clear|(?:danger|emergency|threat|worst) (?:is over|has passed)|false alarm|safe to go"
    r"|(?:warning|alert) (?:is|has been) (?:lifted|cancell?ed)|nothing to worry about)"
)
_NOT_OVER = re.compile(
    r"(?i)\b(?:danger|emergency|threat|warning) (?:remains|continues|still stands|is still)"
)
_SOLVED = re.compile(
    r"(?i)\b(?:case closed|mystery (?:is |has been )?solved|(?:that's|that is|that was) (?:the end of (?:it"
    r"|that|the (?:story|matter))|how it (?:all )?ended)|(?:it|matter|thing|business)(?:'s| is"
    r"| has been) (?:all |now )+(?:over|settled|resolved|sorted)|it (?:all )?ended (?:well|happily)"
    r"|all's well that ends)\b"
)
_STILL_OPEN = re.compile(
    r"(?i)\b(?:(?:nobody|no one) (?:yet )?knows (?:yet )?how (?:it|this)(?: \w+)? (?:ends|will end)"
    r"|to be continued|(?:still|remains) (?:unresolved|unsolved|up in the air)|no ending yet)"
)
_NOT_SO = re.compile(
    r"(?i)n't\b|\b(?:if|whether|not|no|nobody|hope\w*|wish|until|till|when|once|before|soon|maybe|say\w*"
    r"|said|swear\w*|wait\w*|think|thought|sure|suppose|either|for the|like to|love to|tell you|could|would"
    r"|might|what|called)\b|'ll\b|\?"
)
_NEGATED = r"(?:n't|\bnot|\bnever|\bno(?:body|thing| one) (?:has|was)) (?:been |actually |even )?"
_SPAN = re.compile(r"(?:year|month|week|day|hour|minute|time)s")
# What would reverse each form of brief.
_REVERSED = {
    # To call a rumour nonsense is only an opinion.
    "gossip.started": (_TRUE, re.compile(f"(?i){_DISPROVED}")),
    "gossip.spreading": (_TRUE, re.compile(f"(?i){_DISPROVED}")),
    "gossip.confirmed": (_FALSE, _UNPROVEN),
    "gossip.debunked": (_TRUE, _UNPROVEN),
    "alert.clear": (_NOT_OVER,),
    "story.ending": (_STILL_OPEN,),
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
        stands = "false" if _NEEDED[brief.form] is _DENIAL else "unproven"
        yield LOST._replace(advice=f"Say that the rumour is {stands}.", words=notes)
    if brief.kind in _COUNTED_IN:
        for words in (*_denials(text, notes), *_miscounts(text, notes)):
            yield LOST._replace(words=words)
    if left_out := " ".join(omissions(text, brief)):
        yield LOST._replace(advice=f"Tell this too, keeping its plain words: {left_out}", words=left_out)


def _denials(text: str, notes: str) -> Iterator[str]:
    """What the notes say was done, and the script says only was not."""
    for done in set(
        re.findall(r"\b(?:has|have|was|were) (?:been |now )?(\w{3,}ed|found|won|caught|sold)\b", notes)
    ):
        if done not in text or re.search(rf"{_NEGATED}{done}\b", notes):
            continue
        denied = re.findall(rf"(?i)[\w']*{_NEGATED}{done}\b(?! (?:me|us|yet)\b)", text)
        if denied and len(denied) == text.count(done):
            yield denied[0]


def _miscounts(text: str, notes: str) -> Iterator[str]:
    """Five wagons for the notes' two, when the two are never said."""
    said = terms(text)
    counts = list(_counts(said))
    for number, things in _counts(terms(notes)):
        if number not in said:
            yield from (f"{other} {things}" for other, same in counts if same == things)


def _counts(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    for place, number in enumerate(words):
        following = words[place + 1 : place + 3] if number.isdecimal() and number != "1" else ()
        things = next(
            (word for word in following if word.endswith(("s", "men")) and len(noun_forms(word)) > 1), ""
        )
        if things and not _SPAN.match(things):
            yield number, things
