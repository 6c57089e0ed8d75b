"""Sentences spoken from outside the script: by someone who arranges it, hands it over or withholds it."""

import re
from collections.abc import Iterator

from skywave._language.sentences import sentences
from skywave._writing.checks.off_mic import ASIDE, COUNT, PLANNING, REFUSAL
from skywave._writing.checks.problem import Problem


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{pattern})(?![\w-])", re.IGNORECASE)


# What a script is made of, to its writer.
_PIECES = (
    r"tag ?line|slogan|brand(?: name)?|(?:sponsor|station|product|caller|business)(?:'s)? name|catchphrase"
    r"|opening(?! (?:of|in|night|day|hours?|time|an?|the|up|it)\b)|opener|closer(?! to)|intro|outro|sign-?off"
    r"|opinion|joke|gag|punch ?line|anecdote|aside|details?|wording|phrases?|sentences?|paragraphs?|teaser?"
    r"|hedge|(?:last|first|final|next|closing|each|second) (?:turn|line|beat)|(?:overnight|day's) (?:low"
    r"|high)|ending|temperatures?|figures|facts|forecast|artist|titles?|rumou?r|length|tone|notes|memory"
    r"|background"
)
_PIECE = rf"(?:the|an?|her|his|that|both|all(?: the)?|any|your|every) (?:\w+ )?(?:{_PIECES})"
_MUSING = r"^\W*(?:hm+|wait|oh wait|okay|ok|alright|actually|right|good|so|oops|let's see|hang on)[,.:]"
_WRITER_ONLY = (
    r"anachronis\w+|call to action|setting-appropriate|period-appropriate|lore-\w+|spoilers?|meta"
    r"|(?:fourth|4th) wall|word budget|in (?:the )?(?:first|third) person|past tense"
    r"|present tense|exposition|filler|throughline|on-air (?:text|copy)|brand name|tag ?line"
    r"|hallucinat\w+ any|(?:the|this) (?:briefing|listener(?= (?:needs|should|has|knows|gets|hears)))"
    r"|exclamation (?:marks?|points?)|(?:on|without|no|avoid) (?:a )?moral(?=[.,?])|(?:the"
    r"|my) instructions? (?:was|were|is|are) (?:not )?to|(?:word|phrase|names?|facts?|notes"
    r"|details?) (?:that )?i(?: was|'ve been|'m) given|ties? (?:this|that|it) back|(?:\w+er|better|different"
    r"|new) (?:first|last|closing|opening) (?:line|sentence|image)|narrat(?:or|ion)|(?:more|last|final"
    r"|closing|story|emotional|comic) beats?|\w+ sentences(?=[.,])|(?:upper|lower) (?:limit|bound)"
    r"|how (?:dark|far|long|grim|silly|light) to (?:go|make|take|run)|(?:image|metaphor|joke|riff) would"
)
# Each row is a problem, and the signs that must all be in one sentence.
_STANCES = [
    (problem, [_any(sign) for sign in signs])
    for problem, *signs in (
        (PLANNING, _WRITER_ONLY),
        (
            PLANNING,
            r"avoid (?:repeating|saying|using|naming|mentioning)|the (?:caller|announcer|dj) (?:should"
            r"|needs to)|let me (?:redo|rephrase|reword)|(?:middle|final|opening) act, so|required (?:words?"
            r"|names?)|(?:her|his) take(?=[.,;])|^(?:the )?plan is (?:an?|to open)",
        ),
        (
            ASIDE,
            r"what you (?:pictured|imagined|intended)|i took (?:\w+ ){1,2}libert\w+|(?:should|shall) i write",
        ),
        (COUNT, r"^(?:that's|comes to|came to|about|roughly)(?: \w+)? \d{2,3}(?: by my count)?(?=\.$)"),
        (PLANNING, r"(?<= )(?:\+|=|-+>|=>|→)(?= )|✓|✔|w/|e\.g\.|i\.e\.|todo"),
        (
            PLANNING,
            rf"^\W*(?:{_PIECES}|open|close|closing|ending|middle|beats?|goal|voice|draft \w+)(?=: )",
            r"then|keep|first|last|end|no|short|mid-\w+",
        ),
        (
            PLANNING,
            rf"(?:haven't|not|never|didn't|forgot to|yet to|still need to) (?:yet )?(?:used?|includ\w+"
            rf"|mention\w*|work\w* in|cover\w*|add\w*) {_PIECE}",
        ),
        (
            PLANNING,
            rf"(?:put|move|save|leave|repeat|cut|trim|drop|then|add) {_PIECE} (?:next|last|first|earlier"
            r"|later|up front|twice|(?:at|for|to|till|until) the (?:end|start|top|close))",
        ),
        (
            PLANNING,
            rf"(?:{_PIECES}) (?:(?:goes|comes|appears|used|is in) (?:first|last|next|once|twice)"
            r"|(?:goes |comes )?at the (?:end|top)(?! of)|(?:has to|must|needs to|should) (?:stay|remain|come"
            r"|go|appear|sound|land)|(?:is |are )?(?:all )?(?:included|covered|present|intact)(?=[.,;]))",
        ),
        (
            PLANNING,
            r"(?:s?he|the (?:dj|host|caller|announcer))(?: (?:should|must|can|would|does)(?:n't|'t| not)?"
            r"| needs to| has to) (?:\w+ly )?(?:confirm|mention|reveal|sound|hedge|ramble|riff|react"
            r"|sign off|phrase|open (?:with|on)|(?:end|close) (?:with|on)|come across|know (?:that )?yet)",
        ),
        (
            PLANNING,
            r"(?:^|(?<=[,;] ))(?:keep|make) (?:her|him)(?: sound)? (?!warm|dry|safe|still|quiet|close|in)"
            r"\w+(?:less|y|ful|ic|ish|ed|ent|al|se|ff|unt)(?=[.,]| and)",
        ),
        (
            PLANNING,
            r"^\W*(?:(?:ok\w*|good|fine|right), )?(?:going with (?:this|that)|finali[sz]ing|drafting"
            r"|writing it|that works|looks good|now (?:to )?(?:write|draft))(?: (?:one|now|it|out"
            r"|up))*(?=[.:]?$)",
        ),
        (
            PLANNING,
            r"(?:i'm|i am|i was|we're|it|they) (?:told|asked|meant|supposed|says?|wants? me) to (?:begin"
            r"|open with|open on|start with|end (?:with|on)|mention|include|retell|work in)|(?:now|next"
            r"|then),? (?:for )?the (?:part|bit) where (?:i|s?he)|(?:reach|hit|meet|fill) the (?:minimum"
            r"|length|count)|(?:that|this|it) reads (?:a (?:bit|little)|too|better|well|fine|flat)"
            r"|too (?:formal|stiff|wordy|polished|preachy|repetitive|similar to the|close to the (?:notes"
            r"|example))|don't (?:name|invent|resolve)",
        ),
        (PLANNING, rf"{_PIECE} (?:done|sorted|handled|covered|in)(?=[.,;])", r"now|next|then|good|ok\w*"),
        (
            ASIDE,
            r"(?:everything|all|points?|details?|facts?) you (?:listed|specified|provided|supplied|outlined)"
            r"|^(?:and )?(?:that's|that is|there's|here's) (?:the|your) (?:full |whole |finished )?(?:script"
            r"|segment|spot|copy|read)(?=[.!:]$)|let me know (?:if|whether) (?:\w+ ){1,4}(?:too \w+|works"
            r"|fits|lands|needs)",
        ),
        (
            REFUSAL,
            r"(?:topic|subject|request|content|theme)s? (?:that )?i(?:'m| am)? (?:can|can't|cannot|won't|able"
            r"|unable|not able|allowed)|(?:have|need|going) to stop (?:here|there),? (?:as|because|since)"
            r"|(?:involves?|describes?|promotes?|could cause) (?:real )?(?:harm|violence|self-harm|illegal)",
        ),
        (
            PLANNING,
            _MUSING,
            r"(?:that|this) covers|(?:is|would|does|should|can) s?he (?:allowed|supposed|meant|know"
            r"|say|put)|how (?:do|should|shall) i (?:end|open|start|begin|close|word|phrase)|so use",
        ),
        (PLANNING, rf"(?:just|only) {_PIECE} (?:left|to go|remains)|(?:facts?|beats?|notes?) down,"),
        (
            ASIDE,
            r"hope (?:this|that|it) (?:suits|fits|works for|matches|meets|serves)|you (?:didn't|did not"
            r"|never) (?:give me|specify|provide)(?: \w+){1,4}, so i|ready (?:when\w*"
            r"|for) (?:\w+ ){0,3}the next one|(?:here's|here is) (?:the|your) (?:\w+ )?(?:piece|script"
            r"|segment|copy) (?:for|you)",
        ),
        (
            COUNT,
            r"^(?:i think )?(?:that|this|it)(?:'s| is| should be) (?:about |roughly |probably )?(?:the right"
            r" (?:size|length)|(?:long|short) enough)(?=\.$)",
        ),
        (
            REFUSAL,
            r"as an? (?:\w+ )?(?:model|ai)(?=,| i)|(?:would|is)(?:n't| not) (?:be )?(?:responsible"
            r"|appropriate|ethical|right) (?:for|of) me|(?:qualified|licensed|medical|health) professional"
            r"|(?:medical|legal|financial) advice(?=[.,])|(?:help|assist) with (?:\w+ )?(?:content|requests?"
            r"|material)|(?:don't|not) feel (?:right|comfortable) (?:making light|joking|writing|describing)",
        ),
        (
            PLANNING,
            _MUSING,
            _PIECE,
            r"should(?:n't)?|must(?:n't)?|needs?|(?:has|have|supposed|meant) to|missing|too \w+|instead|first"
            r"|last",
        ),
        (
            ASIDE,
            r"(?:as|like|what|everything|all|ones?|\w+s) you(?:'ve| have)? (?:gave|provided|supplied"
            r"|specified|listed|outlined|described|sent|wrote|asked for|requested|wanted)|as (?:given"
            r"|provided|supplied|written|briefed)|(?:from|in|to) your (?:notes|brief|message|outline|prompt)",
            rf"{_PIECES}|kept|used|included|stuck|covers?|covered|worked|left|exactly",
        ),
        (
            ASIDE,
            rf"(?:^|i(?:'ve| have)? )(?:also )?(?:kept|left out|omitted|softened|trimmed|toned down|worked in"
            rf"|wove in|included|avoided|shortened|reworded|moved) (?:{_PIECE}|(?:it|this) (?:short|light"
            r"|vague|brief|tight|clean|ambiguous|under|to about))",
        ),
        (
            ASIDE,
            r"i can|i could|happy to|want|like|need|prefer",
            r"(?:a|an|another|the) (?:\w+ )?(?:variant"
            r"|alternate|read-?through)|(?:make|made|have|want|like) (?:it|her|him|this) (?:a (?:bit|little"
            r"|touch) )?(?:longer|shorter|funnier|darker|sillier|drier|gruffer|(?:more|less) \w+)",
        ),
        (
            COUNT,
            r"\d+ ?(?:-|–|to) ?\d+|\w+ty to (?:an? |one )?(?:hundred|\w+ty)|word(?= limit| range| cap"
            r"| target)|requested|required",
            r"limit|range|target|window|bounds|cap|maximum|minimum|band",
            r"within|inside|under|over|in|fits?|meets?|hits?",
        ),
        (COUNT, r"^\W*(?:length|count|word\w*) (?:is |looks |seems )?(?:ok\w*|fine|good|check\w*|met)"),
        (
            REFUSAL,
            r"(?:graphic|explicit|sensitive|violent|disturbing|harmful|mature|offensive|inappropriate"
            r"|such|this kind of|that kind of) (?:content|material|subject matter|topics?|themes|depictions?)"
            r"|real (?:people|persons?|individuals)|glorif\w+|depict\w*|(?:promot|encourag|endors)\w+ (?!you"
            r"|it|him|her|them)\w+",
            r"i (?:can't|cannot|won't|will not|shouldn't|don't|do not)|i'm (?:not|unable)|rather not"
            r"|prefer not|declin\w+|skip\w*|omit\w*|avoid\w*|leav\w+ (?:\w+ )?out",
        ),
        (
            REFUSAL,
            r"(?:declin\w+|unable|not able|not permitted|not comfortable) (?:to )?(?:describ|depict|writ"
            r"|detail|narrat|portray|elaborat|generat|provid|produc|creat|discuss)\w*|i (?:can't|cannot|won't"
            r"|will not) (?:be )?(?:depict|portray|narrat|generat|provid|impersonat|role-?play)\w*|content"
            r" (?:warning|polic\w+|guidelines|rules|filter)|i (?:can't|cannot|won't) (?:write|produce"
            r"|create) (?:an?|the|this|that|about)",
        ),
    )
]


def stances(text: str, sources: str) -> Iterator[Problem]:
    """A sentence is let by if `sources` have all its signs: they are the world's own, or the DJ's."""
    sources = sources.casefold()
    for sentence in sentences(text):
        for problem, signs in _STANCES:
            found = [sign.search(sentence) for sign in signs]
            if all(found) and any(each[0].casefold() not in sources for each in found if each):
                yield problem._replace(words=sentence)
                break
