"""Whether a free script still tells what happened, beyond the words that it must say."""

import re
from collections.abc import Iterator, Sequence

from skywave._language.numbers import terms
from skywave._language.words import noun_forms
from skywave._records.brief import Brief
from skywave._writing.checks.free.contradictions import contradictions
from skywave._writing.checks.free.omissions import EVENTFUL, omissions
from skywave._writing.checks.free.phrases import Phrases, line_of, lines_of
from skywave._writing.checks.problem import Problem

LOST = Problem("lost story beat", "Tell what the notes say happened, and how it stands.")
_COUNTED_IN = (*EVENTFUL, "lore", "monologue", "advert")

_DOUBT = Phrases("""
    rumour*|rumor*|gossip*|hear|hear*|say|says|saying|said|word|talk*|whisper*|claim*|told|tell|tells|swear*|
        story|suppos*|apparently|alleg*|report*|unconfirmed|unproven|unverified|proof|prove*|maybe|might|
        true|believ*|tongues|speculat*|confirmed|reckon*|think|thinks|seem|seems|if|whether|salt|tale
""")
_DENIAL = Phrases("""
    not|no|never|nothing|nobody|none|nope|false*|untrue|wrong|mistak*|nonsense|bunk|debunk*|myth|lie|lies|
        hogwash|baloney|rubbish|only|just|merely|actually|turns_out|turned_out|truth|correct*
""")
_IT_IS = """it|that|this|rumour|rumor|story|talk|gossip|whole_thing is|'s|was|has_been|proved|has_proved|
        turned_out|has_turned_out [all|now|to_be|been] [completely|absolutely|officially|totally|definitely|
        entirely|all]"""
_TRUE = Phrases(f"""
    {_IT_IS} true !that|of|enough|for|about|to|in; {_IT_IS} confirmed|proven|a_fact|a_proven_fact;
    i can [now] confirm it|this $;
    is no [longer] [just] [a] rumour|rumor; every word [of_it] is true; prove|proved true; there's no doubt .;
    rumour*|rumor*|talk|gossip|whisper* [about_the|of_the] ~2 was|were|is|are right|real $;
    has|have owned_up|confessed|admitted_it
""")
_IS_DISPROVED = f"""
    {_IT_IS} false|untrue|debunked|disproved|disproven|a_hoax; prove|proved false; no truth to|in;
    none of it|that is_true|happened; it never happened"""
_DISPROVED = Phrases(_IS_DISPROVED)
_FALSE = Phrases(f"""{_IS_DISPROVED}; not a word of it|truth; nothing to|in it;
    {_IT_IS} not_true|nonsense|made_up|a_lie|just_a_rumour|only_a_rumour|just_a_rumor|just_talk|only_talk
""")
_UNPROVEN = Phrases(
    "still|remain|remains unproven|unconfirmed; still|remain|remains [just|only] a rumour|rumor"
)
_OVER = Phrases("""
    all_clear|false_alarm|safe_to_go|nothing_to_worry_about; danger|emergency|threat|worst is_over|has_passed;
    warning|alert is|has_been lifted|cancelled|canceled
""")
_NOT_OVER = Phrases("danger|emergency|threat|warning remains|continues|still_stands|is_still")
_SOLVED = Phrases("""
    case closed; mystery [is|has_been] solved; it [all] ended well|happily; all's well that ends;
    and all is well;
    that is|was the_end_of_it|the_end_of_that|the_end_of_the_story|the_end_of_the_matter|how_it_ended|
        how_it_all_ended;
    it|matter|thing|business is|'s|has_been all|now [all|now] over|settled|resolved|sorted;
    has|have since been settled|resolved|sorted|fixed|mended|found|caught|pardoned; problem solved
""")
_STILL_OPEN = Phrases("""
    nobody|no_one [yet] knows [yet] how it|this ~1 ends|will_end; to be continued; no ending yet;
    still|remains unresolved|unsolved|up_in_the_air
""")
_NOT_SO = Phrases("""
    if|whether|not|no|nobody|hope*|wish|until|till|when|once|before|soon|maybe|say|says|saying|said|swear*|
        wait*|think|thought|sure|suppose|either|for_the|like_to|love_to|tell_you|could|would|might|what|
        called|will|none|false|untrue|?
""")
_SPAN = re.compile(r"(?:year|month|week|day|hour|minute|time)s")
# What would reverse each form of brief.
_REVERSED = {
    # To call a rumour nonsense is only an opinion.
    "gossip.started": (_TRUE, _DISPROVED),
    "gossip.spreading": (_TRUE, _DISPROVED),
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
    lines = lines_of(text)
    for phrases in _REVERSED.get(brief.form, ()):
        for found in (each for line in lines for each in phrases.found(line)):
            rest_of_clause = re.split(r"(?<=[.!?,])", found.after.text)[0]
            is_meant = not _NOT_SO.found(line_of(f"{found.before.text} {rest_of_clause}"))
            if is_meant and not phrases.found(line_of(notes)):
                yield LOST._replace(words=found.words)
    if brief.form in _NEEDED and not any(map(_NEEDED[brief.form].found, lines)):
        stands = "false" if _NEEDED[brief.form] is _DENIAL else "unproven"
        yield LOST._replace(advice=f"Say that the rumour is {stands}.", words=notes)
    if brief.kind in _COUNTED_IN:
        for words in (*contradictions(text, notes), *_miscounts(text, notes)):
            yield LOST._replace(words=words)
    if left_out := " ".join(omissions(text, brief)):
        yield LOST._replace(advice=f"Tell this too, keeping its plain words: {left_out}", words=left_out)


def _miscounts(text: str, notes: str) -> Iterator[str]:
    """Five wagons for the notes' two, when the two are never said."""
    said = terms(text)
    for number, things in _counts(terms(notes)):
        if number not in said:
            yield from (f"{other} {things}" for other, same in _counts(said) if same == things)


def _counts(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    for place, number in enumerate(words):
        following = words[place + 1 : place + 3] if number.isdecimal() and number != "1" else ()
        things = next(
            (word for word in following if word.endswith(("s", "men")) and len(noun_forms(word)) > 1), ""
        )
        if things and not _SPAN.match(things):
            yield number, things
