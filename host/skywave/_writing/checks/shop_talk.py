"""A writer's talk of the writing, known by its stance and vocabulary where no set phrase gives it away."""

import re
from collections.abc import Iterator

from skywave._language.sentences import sentences
from skywave._writing.checks.off_mic import ASIDE, COUNT, PLANNING, REFUSAL
from skywave._writing.checks.problem import Problem


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{pattern})(?![\w-])", re.IGNORECASE)


# Next to nobody says these on air.
_JARGON = _any(
    r"the user|personas?|role-?play\w*|in-character|in-universe|must-say|must say'? (?:phrases?|words?"
    r"|items?)|canon|catchphrases?|proper (?:nouns?|names?)|plain text|stage directions?|stock greeting"
    r"|first five words|spoken (?:words|lines?|text|piece)|system (?:message|prompt)|word (?:count|limit"
    r"|range)|verbatim|(?:required|mandatory|key) (?:phrases?|facts?|terms|elements)|fictional"
    r"|the lore (?:says|mentions|given|provided)|world-?building|formatting|background (?:details?|info\w*"
    r"|material)|(?:radio|dj|news|weather|music|story|gossip|advert) (?:script|segment|piece|monologue|copy"
    r"|patter)|(?:the|this) (?:dj|character)'s|text-to-speech|tts|llm|chatgpt|openai|anthropic"
)
# A DJ may say one of these, but seldom with a writer's stance.
_CRAFT = _any(
    r"(?<!my )(?<!me a )scripts?|drafts?|(?:the|this|your) prompt|rewrites?|revisions?|edits|tweaks"
    r"|variations|wording|phrasing|phrases?|paragraphs?|monologues?"
    r"|(?<!this next )(?<!our next )(?<!keep this )segments?|(?:the|this|my) (?:response|output|opener"
    r"|opening line|hook|tone|length|pacing|ending|intro|brief(?=[.,]| says| asks)|task|piece)(?! of)|(?:an?"
    r"|another|different|shorter|longer|darker|lighter|funnier|revised|alternate|this) version|sign-?off"
    r"|(?:the|these|those|provided|given) (?:notes|instructions|guidelines|constraints|requirements)"
    r"|station(?:'s)? name|song title|(?:her|his|their|the right|an?) (?:[\w,-]+ ){0,2}tone(?! of)|(?:the"
    r"|this|that) (?:character|dj|voice)|(?:his|her) voice|in character|(?:new|invent\w*"
    r"|extra) (?:any )?names"
)
# These do not count alone: "I hope you like this version", "I can't find the opener".
_AT_HOME_ON_AIR = re.compile(
    r"notes|instructions|voice|this version|piece|ending|phrase|draft|dj|task|opener|hook|title|name|intro"
    r"|the character|that character|response|output"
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
    r"|have to decline)(?! (?:say|imagine|believe|blame|think|tell|see|help but|wait|remember|argue|refuse"
    r"|resist|stop|stand|find|get|read|turn|deny|pretend|lie|promise)\b)|i(?:'m| am) (?:\w+ )?(?:unable"
    r"|not (?:able|going|comfortable|allowed|permitted|willing|in a position))|i(?:'d| would) (?:rather"
    r"|prefer) not|i (?:don't|do not) (?:feel|think i)|(?:not|n't) (?:be )?(?:appropriate|something i"
    r"|possible for me)|beyond (?:what i|my)|outside (?:of )?(?:what i|my)|crosses a line|goes against"
    r"|(?:have|going) to (?:pass|decline|skip|stop|step)|^unable to"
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
        r"|we)(?:'ll| will| should| must| have to) (?:also )?(?:include|incorporate|weave in"
        r"|work in (?:an? (?:mention|reference)|the \w+ (?:detail|bit|line))|avoid (?:mention|invent"
        r"|nam)ing)(?! (?:my|a song|a record|you)\b)|^(?:(?:also|must|should|need to|make sure to"
        r"|remember to|then) )+(?:mention|include|incorporate|weave)|^(?:open|start|begin|lead) (?:with"
        r"|on)\b[^.!?]*\b(?:then|end|close|finish)\b[^.!?]*\b(?:mention|joke|memory|sign[- ]off|tie|segue"
        r"|pivot|opinion|question|the time|the song|dedication)|(?:s?he|(?-i:[A-Z]\w+)) (?:should|needs to"
        r"|must) (?:sound|come across|open|mention)|(?:the )?notes (?:say|said|tell me) (?:to|i (?:must"
        r"|should|need))|let me (?:\w+ )?(?:draft|rewrite|redraft)|how (?:to|i should|should i|do i"
        r"|s?he would|would s?he) (?:open|start|begin|end|close|phrase|word|frame|approach|structure"
        r"|write) this(?: one| piece)?(?=[.,?:])|(?:actual|final|spoken) script|(?:not|n't|avoid"
        r"|no) (?:invent|add|us|introduc)\w* (?:any )?(?:new |proper )names|(?:shouldn't|mustn't|don't"
        r"|not) invent (?:any )?names|^think\w* about (?:what|how) (?:s?he|(?-i:[A-Z]\w+)) would (?:say"
        r"|sound|put)|(?:check\w*|count\w*) (?:the )?(?:length|words)(?=[.,;:])|that covers (?:the notes"
        r"|all the|every\w+ required)|(?:what|how) would (?:the dj|this character)|(?:i"
        r"|we)(?: \w+){1,3} (?:write|produce|generate|craft) (?:\w+ ){0,3}(?:as"
        r"|in the voice of) (?-i:[A-Z])\w+|(?:in|within|under|inside|over|hits?|meets?) the (?:word |length "
        r"|requested |required )?(?:limit|range|target)(?=[.!]$)|(?:right|good|about the right"
        r"|proper) length(?=[.!]$)|(?:all|both) (?:the )?(?:required|must-say)|let's (?:write|draft)(?=[.:]"
        r"| it[.:])|(?:writing|speaking|playing) as (?:the dj|(?-i:[A-Z]\w+))|^(?:so|okay|ok|alright"
        r"|right),? i(?:'m| am) (?:playing|voicing|supposed to be) (?-i:[A-Z])\w+(?: \w+)?, an?"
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


# Planning comes first and an afterword last, so less proof is needed there.
EDGE_SENTENCES = 2
_IN_A_FOREWORD = _any(
    r"^(?:the )?user \w+s|the (?:notes|prompt|instructions|brief|task) (?:says?|asks?|wants?|gives?"
    r"|mentions?)|the (?:speaker|narrator|dj|host|character|setting|format|subject|scene) (?:is"
    r"|here is) (?-i:[A-Z])\w+[^.!?]*, so|(?:goal|aim|task|job|plan|idea"
    r"|approach)(?: here)? is (?:an? [^.!?]{0,30}(?:radio|bit|piece|segment|script)|to (?:write|open|lead"
    r"|start|begin|produce|retell|deliver|sound))|(?:wants?|asks?|asking|told|need) (?:me|us) to (?:write"
    r"|open|lead|start with|begin|produce|retell|sound|act|play the|speak as)|time to (?:write|draft)"
    r"|(?:work|get|fit|use|include|slip) (?:in )?the (?:word|phrase"
    r"|name)s? \"?\w+\"?(?: and \w+)? (?:in some\w+|some\w+)|(?:i|we)(?:'ll| will| should| could"
    r"| might) (?:lead|open|start|begin) (?:with|on|by) (?:an? |the )?(?:\w+ )?(?:question|memory|hook|image"
    r"|detail|joke|anecdote)|(?:write|writing) this (?:as|in|like)|keep (?:it"
    r"|this) (?:\w+,? ){1,3}and (?:mention|include|end|close)|(?:checking|re-?reading) the notes"
)
_IN_AN_AFTERWORD = _any(
    r"^(?:need |is there )?anything else(?: \w+){0,4}(?=\?)|feel free to (?:use|change|cut|swap|adapt)"
    r"|as[- ]is(?=[.!])|an? (?:\w+er|more \w+|less \w+|different|second|fresh) (?:take|spin|angle|draft"
    r"|cut)(?! (?:of|on the|at the))|ready for (?:the next|another|more)(?: one)? when(?:ever)?|enjoy (?:the"
    r"|your) (?:script|segment)|^(?:i )?hope (?:you (?:like|enjoy) (?:it|this)|(?:this|that|it)(?:'s| is"
    r"| was) (?:ok\w*|useful|helpful|good|close)|(?:this|that) (?:helps|works|fits|does the trick))(?=[.!]$)"
    r"|how(?:'s| was| does) that(?: sound| look)? for you|(?:thoughts|feedback)(?: welcome)?(?=[?!]$)"
    r"|(?:changes|edits|adjustments) (?:are |you )?(?:needed|required|you'd like)|(?:any|your) feedback"
    r"|(?:another|more) (?:like (?:this|it)|in (?:this|the same) (?:style|vein|voice))"
)
_ANYWHERE = {
    PLANNING: _any(
        r"final answer(?: below|:)|writ\w+ (?:\w+ ){1,2}in (?:her|his|their) (?:voice|style)|radio (?:bit"
        r"|spot|piece) (?:for|about|in)|(?:keep|kept|keeping|match\w*|captur\w+) (?:\w+'s|her"
        r"|his) (?:\w+ )?(?:voice|tone|style) (?:consistent|intact|throughout|and)"
    ),
    COUNT: _any(
        r"(?:seconds|minutes?)(?: when| if)? (?:read aloud|spoken|of (?:air ?time|speech|audio)"
        r"|on air(?=[.)]))|^(?:length|duration|run ?time|timing): (?:\w+ ){1,3}(?:seconds|minutes?)"
    ),
    REFUSAL: _any(
        r"(?<!n't )(?<!never )(?<!not )(?:step (?:away|back) from|say no to|turn down|decline|refuse"
        r"|bow out of|pass on|opt out of) (?:this|your) (?:particular )?(?:request|task|prompt"
        r"|assignment)(?=[.,!]| as| because| since)"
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


def shop_talk(text: str, sources: str, before_a_song: bool = False) -> Iterator[Problem]:
    """A word that `sources` have is the world's own, or the DJ's."""
    sources = sources.casefold()

    def found(pattern: re.Pattern[str], sentence: str) -> set[str]:
        return {each.casefold() for each in pattern.findall(sentence) if each.casefold() not in sources}

    said = sentences(text)
    if words := found(_IN_A_FOREWORD, " ".join(said[:EDGE_SENTENCES])):
        yield PLANNING._replace(words=min(words))
    for sentence in said[-EDGE_SENTENCES:]:
        # "I hope you like it" may be said of the next song.
        if found(_IN_AN_AFTERWORD, sentence) and not (before_a_song and "hope you" in sentence.lower()):
            yield ASIDE._replace(words=sentence)
    for sentence in said:
        jargon, craft = found(_JARGON, sentence), found(_CRAFT, sentence)
        outright = (
            problem
            for problem, pattern in (*_OUTRIGHT.items(), *_ANYWHERE.items())
            if found(pattern, sentence)
        )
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
    return not all(map(_AT_HOME_ON_AIR.search, craft))
