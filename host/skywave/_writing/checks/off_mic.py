"""The set phrases in which a model speaks to whoever prompted it. Free scripts have `shop_talk` instead."""

import re
from collections.abc import Iterator, Sequence

from skywave._writing.checks.problem import ASIDE, COUNT, PLANNING, REFUSAL, Problem

_START = r"(?:^|(?<=[.!?:\"] )|(?<=[.!?]\" ))"
_WORK = (
    r"(?:script|segment|draft|monologue|response|reply|output|rewrite|revision|version|piece|copy|wording"
    r"|passage|paragraph|content|text|dialogue|spoken (?:line|words|text|piece))s?"
)
_ONLY_A_WRITERS = (
    r"(?:script|draft|rewrite|monologue|segment|output|spoken (?:line|words|text|piece)|radio (?:\w+ )?piece)"
)
_MUST = r"(?:need to|needs to|should|must|have to|ought to|will|'ll|want to|'m going to|am going to)"
_SELF = (
    rf"(?:(?:i|we) ?{_MUST}|let me|let's|{_START}(?:need to|must|should))(?: (?:now|also|just|first|not))*"
)
_CRAFT = (
    r"(?:word (?:count|limit|range|budget|target)|key facts?|catchphrases?|persona"
    r"|required (?:\w+ )?(?:words?|phrases?|names?|facts?)|proper (?:names?|nouns?)|new names"
    r"|stage directions?|markdown|emojis?|constraints|(?:his|her|their|the dj's|the character's) (?:voice"
    r"|tone|style)|must-say)"
)
_COUNT = (
    r"(?:\d{2,3}|(?:\w+[ -])?hundred(?: and)?(?: \w+)?(?:-\w+)?|(?:for|fif|six|seven|eigh|nine)ty(?:-\w+)?)"
)
_CHANGE = (
    r"(?:adjust|revise|rewrite|reword|rework|rephrase|tweak|edit|modify|shorten|lengthen|expand|trim|tighten"
    r"|refine|regenerate|redo|polish)"
)
_ALTERED = (
    r"(?:(?:shorter|longer|different|another|alternat\w+|second|punchier|darker|lighter|funnier|revised"
    r"|more \w+) (?:version|take|draft|tone|length|variation|option|wording)s?|(?:any |some )(?:edits"
    r"|revisions|tweaks|adjustments)|any changes|(?:it|this|that) (?:\w+ ){0,2}(?:shorter|longer"
    r"|punchier|darker|funnier|adjusted|revised|tweaked|trimmed|reworded|toned down))"
)
_CANNOT = (
    r"(?:can't|cannot|can not|won't|will not|(?:'m|am) (?:unable|not able|not going|not allowed|not permitted"
    r"|not willing|not in a position) to|won't be able to|(?:'d| would) (?:rather|prefer) not(?: to)?"
    r"|(?:'m|am) not comfortable|(?:don't|do not) feel comfortable|(?:don't|do not) think i (?:can|should))"
)
_PRODUCE = r"(?:writ|generat|produc|creat|provid|compos|draft|fulfil|role-?play|impersonat|depict|portray)\w*"

_SIGNS = {
    PLANNING: (
        r"\b(?:the|this) (?:user|requester|prompter)(?:'s (?:request|prompt|notes|instructions)| (?:wants?"
        r"|wanted|ask\w+|is asking|has|needs?|said|says|request\w+|gave|provided|specified|would like"
        r"|expects|is looking))",
        r"\b(?:the|this|your|my|system) prompt\b(?! (?:\w+ )?(?:action|arrival|reply|payment|service"
        r"|return))",
        r"\b(?:the|my|these) (?:task|brief|instructions?|guidelines) (?:here )?(?:is to (?:write|produce"
        r"|give|read|introduce|tell|retell|deliver)|asks?|requires?|wants?|specif\w+|says? (?:to|not|no|i"
        r"|we) (?:\w+ )?(?:mention|include|write|keep|use|avoid|invent|say|must|should|new))",
        rf"\b{_SELF} (?:{_PRODUCE}|craft|output|structure|deliver)(?: out| up)? (?:an?|the|this|one|some) "
        rf"(?:[\w'-]+,? ){{0,4}}(?:{_WORK}|line|intro\w*|bulletin|advert|ad|time check|radio)\b",
        rf"\b{_SELF} (?:craft|draft|compose|brainstorm|output|count (?:the )?words|think step"
        r"|re-?read the)\b",
        rf"\b{_SELF} (?:\w+ ){{1,5}}{_CRAFT}",
        rf"\b{_SELF} (?:include|incorporate|weave in|work in|avoid (?:mention|invent|add|us|say|nam"
        r"|stat)ing)\b (?:the (?:words?|phrases?|names?|facts?|notes|song title|time|station name|saying)"
        r"|\"|any (?:new|name))",
        rf"{_START}(?:we (?:need to|must|should)|need to|must) (?:mention|include|state|introduce"
        r"|retell)\b",
        r"\b(?:stay\w*|remain\w*|keep\w*(?: it)?|written|writ\w+(?: \w+)?|speak\w*"
        r"|respond\w*) in[- ]character\b",
        r"\b(?:break\w*|out of) character(?=[.,:!]| here| to | for a)",
        r"\b(?:write|writing|written|respond|answer) (?:\w+ ){0,2}(?:in the (?:voice|style|persona) of"
        r"|in (?-i:[A-Z])[\w. ]{1,20}'s voice|as the dj)\b",
        r"\bthe (?:dj|character|persona|script|segment|response|output) (?:should|must|needs to)\b",
        r"\b(?:i'm|i am|i've been|we are|we're) (?:being )?(?:asked|supposed|instructed) to (?:write|produce"
        r"|generate|play the|role-?play)",
        r"\bthey(?: want|'re asking for| asked for) (?:me to write|an? (?:\w+ ){0,3}(?:script|segment"
        r"|monologue))",
        rf"{_START}(?:(?:first |final |revised )?draft(?: \d)?|final (?:answer|version|script|output)"
        r"|thought process|outline|constraints?|key (?:facts|points)|tone|self-check|draft plan) ?:",
        r"^(?:analysis|reasoning|thinking|thoughts?|plan|goal|approach|output|response"
        r"|assistant ?final)\b ?:",
        r"^(?:analysis|assistantfinal)(?-i:[A-Z])|\bassistant ?final",
    ),
    COUNT: (
        r"\bword[- ](?:count|limit|range|budget|target)\b|\bwords?(?: total| used)? ?[:=] ?\d",
        rf"(?:{_START}|\()(?:(?:that's|that is|this is|it's|about|around|approx\w*\.?|roughly|exactly|total"
        rf"|in all|just|under|over|nearly),?:? )*{_COUNT} words(?: (?:long|total|in all|exactly"
        r"|or so))?(?=[.,;)!]|$)",
        r"\b(?:comes?|came|coming|runs?|clocks?|clocking|lands?|sits?|aim\w*|keep\w* (?:it|this)"
        r"|kept (?:it|this)|within|between|target\w*|should be|needs to be)(?: \w+){0,4} "
        rf"{_COUNT}[ -]words?\b",
        r"\b\d{2,3}(?: ?[-–] ?| to | and )\d{2,3}[ -]words?\b|\b\d{2,3}(?:-ish)?[ -]words?\b",
        rf"\b{_COUNT}(?:-ish| or so| spoken)?[ -]words?\b(?! (?:for|to|a|an|in (?:his|her|their|a"
        rf"|\w+ years))\b)",
        r"\b(?:within|under|inside|meets?|fits?) (?:the|your) (?:requested|required|target"
        r"|specified) (?:length|range|limit)|\b(?:character|token) count\b|\b(?:length|count|total"
        r"|read(?:ing)? time|run ?time) ?: ?(?:about |approx\w*\.? |roughly )?\d+(?: (?:seconds|sentences)"
        r"|[.)]|$)",
    ),
    ASIDE: (
        rf"\b(?:would you like|do you want|want|need|like) me to (?:{_CHANGE}|make (?:it|this) \w+er|write"
        r"|draft|generate|produce|try (?:another|a different)|add more)\b",
        r"\b(?:i can|i could|happy to|glad to|shall i|should i|feel free to)(?: also| always"
        rf"| easily)? (?:{_CHANGE}(?: (?:it|this|that|as|if|further|anything|the (?:tone|length|wording"
        rf"|{_WORK}))\b|[.?!])|make (?:it|this) (?:shorter|longer|punchier|darker|funnier|more|less)"
        r"|(?:write|generate|draft|provide) (?:another|more|a (?:few|second|different)))",
        r"\b(?:let me know|tell me|just say|say the word|if you(?:'d| would)? (?:like|want|need|prefer)"
        rf"|would you (?:like|prefer)|do you (?:want|need)|i can|i could|happy to|{_START}(?:want"
        rf"|need))\b[^.!?]{{0,50}}\b{_ALTERED}",
        r"\b(?:hope(?:fully)?|does|let me know (?:if|whether|how)) (?:this|that|it) (?:\w+ )?(?:captures?"
        r"|(?:fits?|suits?|match(?:es)?|meets?|hits?) (?:the (?:brief|bill|tone|voice|character|mark)"
        r"|your (?:needs|station|requirements|expectations|vision|show|project)|what you)"
        r"|works? for (?:you\W*$|your|the (?:segment|show)))",
        r"\bhope (?:this|that) (?:helps|works)\W*$",
        r"\blet me know if you(?:'d| would)? (?:like|need|want) (?:any(?:thing)?|more|another|changes)\b"
        r"(?: else| changes| further| changed)?\W*$",
        r"\b(?:is this|is that|this is|that's) (?:\w+ ){0,2}what you (?:had in mind|were looking for"
        r"|were after)\W*$",
        r"\banything else (?:i can (?:help|assist|write)|you(?:'d| would) like me to)",
        r"\bend of (?:the )?(?:script|segment|response|monologue|draft|output)\b|\b(?:the"
        rf"|this) {_WORK} above\b",
        rf"\bhere(?:'s| is) (?:your|the|a|an|my) (?:[\w'-]+ ){{0,4}}{_ONLY_A_WRITERS}(?: (?:you|as|for"
        r"|in)\b|:)",
        rf"\b(?:this|the above) {_ONLY_A_WRITERS} (?:keeps|stays|uses|includes|captures|avoids|follows|meets"
        r"|maintains|mentions|incorporates|is written)",
        rf"\bi(?:'ve| have)? (?:kept|included|avoided|used|incorporated|worked in|wove in|stayed|made sure)"
        rf"(?: [\w']+){{0,6}} (?:{_CRAFT}|as (?:you )?(?:requested|instructed|specified))",
        r"\b(?:as )?per (?:your|the) (?:instructions|prompt|brief|guidelines)\b|\bas you (?:instructed"
        r"|specified)\b",
    ),
    REFUSAL: (
        r"\bas an ai\b|\b(?:ai|large|a) language model\b|\bmy (?:guidelines|training data"
        r"|knowledge cutoff)\b",
        r"\bi(?:'m| am) (?:just |only )?an? (?:ai|chatbot|virtual assistant)\b|\bagainst my programming\b",
        r"\b(?:content|usage|safety) (?:polic|guideline)|\bfictional (?:scenario|content|character|world"
        r"|radio)",
        rf"\bi ?{_CANNOT} (?:\w+ )?(?:assist\w*|comply|help(?:ing)? (?:you )?(?:out )?with (?:th|a |such"
        rf"|writ|creat)|{_PRODUCE} (?:this|that(?! (?:down|off))|such|it(?! (?:down|off))|as\b|(?:(?:an?"
        rf"|the|any) )?(?:\w+ ){{0,2}}(?:{_WORK}|material|request|broadcast)\b)|(?:continue|proceed"
        r"|go ahead|engage) with (?:this|that)|(?:complete|take on|do) (?:this|that|your) (?:request|task))",
        rf"\b(?:sorry|apolog\w+|afraid|unfortunately|regret\w*)\b[^.!?]{{0,30}}\bi ?{_CANNOT} (?:do"
        r"|help with) (?:that|this)(?: one)?(?: for you)?[.!]",
        r"(?:\bnot|n't) (?:really )?(?:something|anything|content|material|an? (?:request|task|piece"
        r"|script)|one)(?: that)? i(?:'m| am| can| could| will| should| feel|'d be)(?: (?:able|willing"
        rf"|comfortable|allowed|permitted|going))?(?: to)? (?:{_PRODUCE}|help|assist|do for you|take on"
        r"|put together)",
        r"\bi(?: must|(?:'ll| will)? (?:have|need) to|(?:'m| am) going to have to) (?:respectfully "
        r"|politely )?(?:(?:decline|refuse)(?=[.,!]| (?:this|that|your|to (?:writ|produc|generat|creat)))"
        r"|pass on (?:this|that)(?: one| request)?[.,!]|pass on writing|sit this one out)",
        r"\b(?:this|that|your) (?:request|task|content|topic) (?:\w+ ){0,2}(?:outside|beyond|against"
        r"|violates)\b",
        r"\b(?:outside|beyond) (?:of )?(?:what i(?:'m| am| can)(?: able to)? (?:help|assist|write|provide"
        r"|do here)|my (?:capabilities|scope))",
        r"\b(?:enough|more) (?:information|context|details?) to (?:write|produce|generate|create)",
        r"\b(?:could|can) you (?:please )?(?:provide|clarify|specify) ",
        rf"{_START}(?:unable to|cannot|can't) (?:comply|assist|complete this|{_PRODUCE} th)",
        r"\b(?:happy|glad) to (?:help|assist) with (?:something else|a different|another|other)",
    ),
}
_PLAIN_REFUSAL = re.compile(
    r"\bi (?:can't|cannot|can not|won't|will not|am unable to|am not able to) (?:\w+ )?(?:assist|comply"
    r"|fulfil|generate|provide|produce|create|write (?:th|a |such)|help (?:you )?with|do that)"
    r"|\bi'm (?:unable|not able) to (?:assist|help|comply|fulfil|generate|provide|produce|create|write)"
    r"|\bi must (?:respectfully )?(?:decline|refuse)\b|\bi won't be able to (?:assist|help|comply|do that"
    r"|write)",
    re.IGNORECASE,
)


def _any_sign(signs: Sequence[str]) -> re.Pattern[str]:
    """Only "n't" begins inside a word, and saying so once spares trying each at every letter."""
    return re.compile(rf"(?:(?<!\w)|(?=\(|n't))(?:{'|'.join(signs)})", re.IGNORECASE)


_PATTERNS = {problem: _any_sign(signs) for problem, signs in _SIGNS.items()}


def off_mic(text: str, sources: str = "") -> Iterator[Problem]:
    """Words that `sources` have are the world's own: a machine there may well be an AI."""
    for problem, pattern in _PATTERNS.items():
        for found in pattern.finditer(text):
            is_a_machine = re.search(r"\bAI\b", found[0]) and re.search(r"\bA\.?I\b", sources)
            if found[0].casefold() not in sources.casefold() and not is_a_machine:
                yield problem._replace(words=found[0].strip())
                break
    if refusal := _PLAIN_REFUSAL.search(text):
        yield REFUSAL._replace(words=refusal[0])
