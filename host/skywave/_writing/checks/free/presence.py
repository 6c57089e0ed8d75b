"""Whether a sentence has somebody up and about, or only remembers them."""

import re

from skywave._language.words import noun_forms

APPOSITION = (
    r"(?: (?:himself|herself|themselves))?(?: (?:of|from) (?:the )?[A-Z]\w*(?: [A-Z\d]\w*)*)?"
    r"(?:,[^,.]{1,60},|,? who)?"
)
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
ALIVE = re.compile(
    r"(?i)(?:,[^,.]{1,60},)?(?: (?:is|are|was found|(?:has )?turned up)|'s)(?: still| very much"
    r"| now)? (?:alive|back\b(?! (?:in the day|then|was))|not dead|up and about|in (?:good|fine) health"
    r"|doing (?:fine|well))| (?:lives|survived after all)[.,!]| (?:isn't dead|didn't die|never died)"
)
_MOURNED = re.compile(
    r"(?i)\b(?:the late|died|dead|death|killed|ghost|grave|tomb|statue|bones|skeleton|remains|memory|buried"
    r"|remember\w*|rest (?:his|her|their|in)|used to|(?:years|centuries|long) (?:ago|gone)|once|back (?:when"
    r"|in|then)|in (?:his|her|their) (?:day|time)|named (?:after|for)|would(?:'ve| have))\b"
)
_ACTS_NOW = re.compile(
    rf"{APPOSITION} (?:(?:will|just \w+|(?:has|have) (?:just |now )?(?!been|had|no\b|an?\b)\w+(?:ed|en|nt)"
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
    rf"{APPOSITION}(?:(?: is| has|'s) (?:just |now |still )?(?:been )?(?:in|at|up|out|down|over|here"
    r"|back|come|(?:up|down)stairs|tied|"
    r"(?!\w*thing|lying|resting|missing|being)\w+ing (?:an?|the|his|her|it\w*|in|on|up|at|along))"
    r"| has just \w+| (?:just )?(?:called|rang|visited|dropped by|came by)"
    r"| is (?!lying|resting|missing|being)\w+ing)\b"
)
_HERE_AND_NOW = re.compile(
    r"(?i)\b(?:now|today|tonight|yesterday|this (?:morning|afternoon|evening|minute)|just|here)\b"
)
_AT_REST = re.compile(
    r"(?i)\b(?:up there|out there|somewhere|heaven|above|at (?:rest|peace)|in (?:the ground|spirit|my|every)"
    r"|under the (?:ground|grass|stones)|no longer|not|like to|think|hope|maybe|suppose|reckon"
    r"|in a (?:way|better))\b|n't"
)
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
_CLAUSE_BREAK = re.compile(r"[:;]|, (?:and|but|so) ")
# A word of memory further from the name than this is about something else.
NEAR_LETTERS = 50


def is_remembered(name: re.Match[str]) -> bool:
    """Or no more than part of a longer name, or a comparison."""
    sentence, before, after = name.string, name.string[: name.start()], name.string[name.end() :]
    if re.match(r" [A-Z]", after) or re.search(r"\b(?:like|than|as) $", before):
        return True
    return bool(_MOURNED.search(sentence) or re.match(rf"{APPOSITION} was an?\b", after))


def is_here_now(name: re.Match[str]) -> bool:
    rest = f"{name.string[: name.start()]} {name.string[name.end() :]}"
    is_tied = _HERE_AND_NOW.search(rest) or " dead " in name[0]
    is_mourned = any(each.search(rest) for each in (_SUPPOSED, _MOURNED, _AT_REST))
    return bool(is_tied and not is_mourned and _IN_THE_PRESENT.match(name.string, name.end()))


def is_about(name: re.Match[str]) -> bool:
    """Whether the sentence has them up and about."""
    sentence, before, after = name.string, name.string[: name.start()], name.string[name.end() :]
    if is_here_now(name):
        return True
    if ALIVE.match(after):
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
    is_past = re.match(rf"{APPOSITION} (?:was|were) (?:an?|the)\b", after)
    # Not "Ada taught me to whistle, and I did it this morning".
    lately = (
        _LATELY.search(_CLAUSE_BREAK.split(before)[-1] + " " + _CLAUSE_BREAK.split(after)[0]) and not is_past
    )
    return bool(
        acts or lately or (_MET.search(before) and not re.search(r"(?i)\b(?:never|who|when)\b", before))
    )
