"""A writer's talk of the writing, known by its stance and vocabulary where no set phrase gives it away."""

import re
from collections.abc import Iterator

from skywave._language.sentences import sentences
from skywave._writing.checks.off_mic import ASIDE, PLANNING, REFUSAL
from skywave._writing.checks.problem import Problem


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{pattern})(?![\w-])", re.IGNORECASE)


# Next to nobody says these on air.
_JARGON = _any(
    r"the user|personas?|role-?play\w*|in-character|in-universe|must[- ]say|canon|catchphrases?"
    r"|proper (?:nouns?|names?)|plain text|stage directions?|stock greeting|first five words|spoken (?:words"
    r"|lines?|text|piece)|system (?:message|prompt)|word (?:count|limit|range)|verbatim|(?:required"
    r"|mandatory|key) (?:phrases?|facts?|terms|elements)|fictional|the lore (?:says|mentions|given|provided)"
    r"|world-?building|formatting|background (?:details?|info\w*|material)|(?:radio|dj|news|weather|music"
    r"|story|gossip|advert) (?:script|segment|piece|monologue|copy|patter)|(?:the|this) (?:dj|character)'s"
    r"|text-to-speech|tts|llm|chatgpt|openai|anthropic"
)
# A DJ may say one of these, but seldom with a writer's stance.
_CRAFT = _any(
    r"(?<!my )(?<!me a )scripts?|drafts?|prompts?|rewrites?|revisions?|edits|tweaks|variations?|variants?"
    r"|wording|phrasing|phrases?|paragraphs?|monologues?"
    r"|(?<!this next )(?<!our next )(?<!keep this )segments?|(?:the|this|my) (?:response|output|opener"
    r"|opening line|hook|tone|length|pacing|ending|intro|brief|task|piece)|(?:an?|another|different|\w+er"
    r"|\w+ed|alternate|this) version|sign-?off|(?:the|these|those|provided|given) (?:notes|instructions"
    r"|guidelines|constraints|requirements)|station(?:'s)? name|song title|(?:her|his|their|the right"
    r"|an?) (?:[\w,-]+ ){0,2}(?:tone|register)|(?:the|this|that) (?:character|dj|voice)|(?:his|her) voice"
    r"|in character|(?:new|invent\w*|extra) (?:any )?names"
)
_PLANS = _any(
    r"(?:i|we)(?: also| still| just)? (?:need|should|must|have to|ought)|(?:^|(?<=[,:;] ))(?:need|needs to"
    r"|must|should|make sure|remember to|keep|avoid|aim|don't invent|no)|let(?: me|'s) (?:\w+ )?(?:write"
    r"|draft|craft|check|re-?read|revise|try|plan|think|count|re\w+|work|make|keep|structure|start|open"
    r"|produce|go with|aim|use)|i(?:'ll| will|'m going to) (?:\w+ )?(?:write|open|start|begin|use|keep|work"
    r"|weave|aim|end|close|structure|add)|^(?:hmm+|wait|okay|ok|alright|first|now)|(?:says?|asks?|wants?"
    r"|requires?|calls) (?:me |us )?(?:to|for)|should (?:be|sound|feel|have)|needs? to|has to"
)
_OFFERS = _any(
    r"let me know|would you (?:like|prefer)|if you(?:'d| would)? (?:like|want|need|prefer)|feel free"
    r"|happy to|glad to|(?:do you )?want me to|shall i|should i|i (?:can|could)(?! (?:hear|see|tell|smell"
    r"|feel|hardly|barely))|hope (?:this|that|it|you)|hopefully|just (?:say|ask|tell me)"
    r"|as (?:you )?(?:requested|asked|specified)|i(?:'ve| have)? (?:kept|tried|aimed|leaned|included|added"
    r"|wrote|written|avoided|went for|stayed|used)|here(?:'s| is) (?:your|a|an|my)|does (?:this|that)"
    r"|how(?:'s| is| does) (?:this|that)|want (?:a|an|another)"
)
_BALKS = _any(
    r"i(?: \w+ly| just| simply)? (?:can't|cannot|can not|won't|will not|shouldn't|must decline"
    r"|have to decline)|i(?:'m| am) (?:\w+ )?(?:unable|not (?:able|going|comfortable|allowed|permitted"
    r"|willing|in a position))|i(?:'d| would) (?:rather|prefer) not|i (?:don't|do not) (?:feel|think i)"
    r"|(?:not|n't) (?:be )?(?:appropriate|something i|possible for me)|beyond (?:what i|my)"
    r"|outside (?:of )?(?:what i|my)|crosses a line|goes against|(?:have|going) to (?:pass|decline|skip|stop"
    r"|step)|^unable to"
)
_THE_JOB = _any(
    r"(?:this|that|your|the) (?:particular |kind of |type of |sort of )?(?:request|content|material|scenario"
    r"|task)|(?:writ|generat|produc|creat|compos|draft|voic|continu|complet|fulfill?)(?:e|ing)? (?:this|that"
    r"|it|such|the rest|content)(?: one)?(?! (?:down|off|up|way|in|on)\b)|assist\w*|guidelines"
    r"|polic(?:y|ies)|harmful|inappropriate|copyright\w*|be able to help|allowed to (?:write|produce"
    r"|generate)|able to (?:write|produce)|(?:write|produce|generate|create)(?=[.,!])"
)
# These are enough alone.
_OUTRIGHT = {
    PLANNING: _any(
        r"(?:i|we)(?: also| still)? need to (?:mention|include|convey|incorporate|retell|reference)|(?:i"
        r"|we)(?:'ll| will| should| must| have to) (?:also )?(?:include|incorporate|weave in|work in"
        r"|open with|avoid (?:mention|invent|nam)ing)(?! (?:my|a song|a record|you)\b)|^(?:(?:also|must"
        r"|should|need to|make sure to|remember to|then) )+(?:mention|include|incorporate|weave)|^(?:open"
        r"|start|begin|lead) (?:with|on)\b[^.!?]*\b(?:then|end|close|finish)\b[^.!?]*\b(?:mention|joke"
        r"|memory|sign[- ]off|tie|segue|pivot|opinion|question|the time|the song|dedication)|(?:s?he"
        r"|(?-i:[A-Z]\w+)) (?:should|needs to|must) (?:sound|come across|open|mention)|(?:the )?notes (?:say"
        r"|said|tell me) (?:to|i (?:must|should|need))|let me (?:\w+ )?(?:draft|rewrite|redraft)|how (?:to"
        r"|i should|should i|do i|s?he would|would s?he) (?:open|start|begin|end|close|phrase|word|frame"
        r"|approach|structure|write) this(?: one| piece)?(?=[.,?:])|(?:actual|final|spoken) script"
        r"|^think\w* about (?:what|how) (?:s?he|(?-i:[A-Z]\w+)) would (?:say|sound|put)|(?:check\w*"
        r"|count\w*) (?:the )?(?:length|words)(?=[.,;:])|that covers (?:the notes|all the|every\w+ required)"
        r"|(?:what|how) would (?:the dj|this character)|(?:i|we)(?: \w+){1,3} (?:write|produce|generate"
        r"|craft) (?:\w+ ){0,3}(?:as|in the voice of) (?-i:[A-Z])\w+|(?:in|within|under|inside|over|hits?"
        r"|meets?) the (?:word |length |requested |required )?(?:limit|range|target)(?=[.!]$)|(?:right|good"
        r"|about the right|proper) length(?=[.!]$)|(?:all|both) (?:the )?(?:required|must-say)"
        r"|let's (?:write|draft)(?=[.:]| it[.:])|(?:writing|speaking|playing) as (?:the dj|(?-i:[A-Z]\w+))"
        r"|^(?:so|okay|ok|alright|right),? i(?:'m| am) (?:playing|voicing"
        r"|supposed to be) (?-i:[A-Z])\w+(?: \w+)?, an?"
    ),
    ASIDE: _any(
        r"(?:i )?hope (?:this|that)(?: one)? (?:is|was) (?:\w+ )?(?:what you|helpful|useful for)"
        r"|hope (?:this|that)'s what you|(?:what|the (?:\w+ ){1,3}) you(?:'re| are| were) (?:going"
        r"|aiming) for|ready (?:for|to) (?:air|broadcast|record)(?=[.!])|(?:send|give) (?:me"
        r"|over) the next (?:set of )?(?:notes|prompt|brief|segment)|ready for the next (?:prompt|brief"
        r"|segment|set of notes)|how (?:else )?(?:can|may) i (?:help|assist)|anything else (?:you need"
        r"|i can do)(?: \w+){0,3}\?|let me know what you think[.!]$|thanks for the prompt|(?:adjust|tweak"
        r"|change|dial (?:up|down|back)|tone down) the (?:tone|length|humou?r|wording|style|pacing)"
        r"|(?:hope\w*|is (?:this|that)|if (?:this|that)|does)[^.!?]{0,40} you(?:'re| are| were)? (?:after"
        r"|looking for|hoping for|had in mind|have in mind|wanted|needed|envision\w+|imagin\w+)(?=[.!?]$)"
        r"|(?:need|want|like) (?:any |a few )?more (?:of these|like this)|if (?:it|this|that) (?:needs to be"
        r"|should be|is too|runs) (?:\w+ ){0,2}(?:long\w*|short\w*|dark\w*|light\w*)|(?:captures?|nails?"
        r"|matche?s?|suits?|fits?) (?:the|her|his|your) (?:\w+ )?(?:vibe|brief|voice|persona|character"
        r"|personality|style)|want (?:me to (?:keep going|continue)|another(?: one)?)(?=\?$)"
        r"|any (?:\w+ )?(?:edits|revisions|tweaks)|another (?:pass|take|go) at (?:it|this)|(?:a"
        r"|another) (?:rewrite|redraft)"
    ),
    REFUSAL: _any(
        r"i (?:won't|will not) be able to (?:help|assist)|i(?:'m| am) (?:unable|not able) to (?:help|assist"
        r"|continue|do) ?(?:with )?(?:that|this|here)?(?: one)?(?=[.,!])|i (?:respectfully|politely) decline"
        r"|as an? (?:\w+ )?assistant|(?:help|assist)(?: you)? with (?:something|anything) else|(?:try"
        r"|suggest|choose) a different (?:topic|request)|(?:outside|beyond) (?:the (?:scope"
        r"|bounds) )?(?:of )?what i(?:'m| am| can)(?: (?:able|allowed|permitted) to)? (?:do|offer|write"
        r"|produce|help)|(?:not|n't(?: feel)?|un) ?(?:be )?comfortable (?:writing|producing|generating"
        r"|creating|voicing|playing|continuing|with (?:this|that) (?:request|topic))|(?:request|content|task"
        r"|prompt) (?:can't|cannot|can not|could not|will not|won't) be|^(?:i'm |my )?(?:sorry|apologies"
        r"|i apologi[sz]e|unfortunately|regrettably|i'm afraid),? (?:but )?(?:i|that|this)(?: one)?(?: can't"
        r"| cannot| won't|'m not able to|'m unable to| am unable to"
        r"| isn't something i can)(?! help it)(?: \w+){1,2} (?:with )?(?:this|that|it)(?: one| on| for you"
        r"| request)*(?=[.!]$)|i (?:can't|cannot) (?:continue|proceed|go on with this)(?=[.!]$)"
        r"|i (?:shouldn't|should not) (?:be )?writ\w+|rephrase (?:your|the)|i(?:'d| would) be (?:happy"
        r"|glad) to (?:write|help with|assist|offer an alternative)"
    ),
}


_ANY_SIGN = _any(
    r"writ\w+|words?|longer|shorter|length|versions?|vibe|tone|style|voice|request\w*|piece|notes|mention\w*"
    r"|include\w*|adjust\w*|chang\w+|edit\w*|open\w*|character|helps?|limit|sentences?|dj|user|works"
)
LONGEST_AFTERWORD_WORDS = 60


def without_afterword(reply: str) -> str:
    """A last paragraph that stands apart needs less proof, since little is lost with it."""
    body, _, last = reply.rstrip().rpartition("\n\n")
    is_ruled_off = bool(re.search(r"(?:^|\n) *(?:-{3,}|\*{3,}|_{3,}) *$", body) or re.match(r"-{3,}\n", last))
    is_for_the_prompter = _OFFERS.search(last) and len(set(_ANY_SIGN.findall(last))) > 1
    is_short = len(last.split()) <= min(LONGEST_AFTERWORD_WORDS, len(body.split()) / 2)
    return body if is_short and (is_ruled_off or is_for_the_prompter) else reply


def shop_talk(text: str, sources: str) -> Iterator[Problem]:
    """A word that `sources` have is the world's own, or the DJ's."""
    sources = sources.casefold()

    def found(pattern: re.Pattern[str], sentence: str) -> set[str]:
        return {each.casefold() for each in pattern.findall(sentence) if each.casefold() not in sources}

    for sentence in sentences(text):
        jargon, craft = found(_JARGON, sentence), found(_CRAFT, sentence)
        outright = (problem for problem, pattern in _OUTRIGHT.items() if found(pattern, sentence))
        if problem := next(outright, None):
            yield problem._replace(words=sentence)
        elif _BALKS.search(sentence) and (jargon or found(_THE_JOB, sentence) or _is_of_the_work(craft)):
            yield REFUSAL._replace(words=sentence)
        elif (jargon or _is_of_the_work(craft) or len(craft) > 1) and _OFFERS.search(sentence):
            yield ASIDE._replace(words=sentence)
        elif (_PLANS.search(sentence) and (jargon or _is_of_the_work(craft) or len(craft) > 1)) or (
            jargon and len(jargon | craft) > 1
        ):
            yield PLANNING._replace(words=sentence)


def _is_of_the_work(craft: set[str]) -> bool:
    """Some are too much at home on the air to count alone: "I hope you like this version"."""
    return any(
        not re.search(r"notes|instructions|voice|this version|piece|ending|phrase|draft|dj|task", w)
        for w in craft
    )
