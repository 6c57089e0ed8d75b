"""A writer's workings in words that no phrase foresees: each sign counts, and enough give it away."""

import re
from collections.abc import Iterator

from skywave._language.numbers import numbers_in
from skywave._language.sentences import sentences
from skywave._language.words import any_of
from skywave._writing.checks.off_mic import ASIDE, COUNT, PLANNING
from skywave._writing.checks.problem import Problem

ENOUGH = 3
LONGEST_APART_WORDS = 60
LONGEST_TALLY_WORDS = 12
LONGEST_HANDOVER_WORDS = 22
EDGE_SENTENCES = 2


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{pattern})(?![\w-])", re.IGNORECASE)


# The trade's words, and the prompt's. Each counts two.
_TRADE = _any(
    r"(?<!at the )(?<!test )(?<!dial )(?<!that )(?<!my )tone(?! of)|pivot|segue|hedged|hedging|callback"
    r"|(?:the|this|your|time|\w+-second) slot(?! machine)|(?:the|her|his) (?:saying(?! goes| is| has)"
    r"|brief(?! \w+(?<!says)(?<!asks)(?<!wants)\b)|prompt|ask)|my (?:task|instructions)"
    r"|station(?:'s)? (?:name|id)|catchphrase|persona|redraft|(?:first|this|final|rough) draft|(?:the|this"
    r"|your) script|rewrite|reword\w*|rework|revis(?:e|ions?)|tweaks?|phrasing|paragraphs?|cadence|pacing"
    r"|imagery|motif|canon|user|in[- ](?:character|voice|world)|on[- ]brand|must-says?|striking detail"
    r"|running gag|memory prompt|(?:^|(?<=[,;:(] )|(?<=\()|(?<=so )|(?<=then )|(?<=to )|(?<=and )"
    r"|(?<=maybe ))(?:open|lead|close|end|land) (?:with|on)(?! (?:your|my|\w+days?|time)\b)(?! the (?:ground"
    r"|floor|roof|left|right))|(?:work|weave|fold|slip|get|fit)(?:ed|ing)? (?:in )?(?:the|an?|her"
    r"|his) (?:\w+ )?(?:name|detail|phrase|joke|mention|bit|fact)s?(?: in\b)|(?:work|weave) (?:it "
    r"|that )?in(?= (?:the|an?|her|his|some\w+|naturally)\b(?! \w*(?:morning|dark|sun|field|heat"
    r"|mine)))(?<!to work in)|tie (?:it )?back|circle back|punch (?:it |this |that )?up|punchier|snappier"
    r"|dial (?:it|that|this) (?:down|back|up)|as (?:specified|instructed)|per (?:the|your) \w+"
    r"|ready to (?:read|air|record)|runs? long|(?:proper|new|invented) names?|(?:another|alternate"
    r"|second) (?:take|version)|\w{3,}er (?:take|version)(?=[.,?!]| if| of)|word (?:count|limit)|(?:notes"
    r"|directions?|instructions?) (?:says?|asks?|wants?|gives?) (?:to|me to|for|us)|(?:in|is|got|captur\w+"
    r"|nail\w*) (?:her|his|the right) (?:\w+ )?(?:voice|register|patter|style)|as directed|scratch that"
    r"|mid-thought|fewer words|(?:for|any|your) edits|available on request|sentence (?:one|two|three)"
    r"|^must say(?! i\b)(?= \w)|^(?:thinking|notes? to self|idea|angle|structure|opening|checklist|plan)(?=:)"
    r"|(?:another|different|new|that) angle|(?:how|if|hope) (?:it|this|that) (?:reads|lands|scans)|(?:one|fun"
    r"|tricky|hard|tough) to write|(?:at|for|of) the character|song title|next (?:brief|set)"
    r"|kind of thing you|what you (?:meant|had in mind|were after)|(?:cut|drop|trim|lose|keep"
    r"|swap) the (?:\w+ ){1,2}(?:line|bit|joke|gag)|(?:get|bring|tie) (?:it )?(?:back )?to the (?:song"
    r"|forecast|notes|news|time)|the (?:\w+ )?(?:part|bit|section)(?= (?:now|next)\b)|(?:too|more"
    r"|less) (?:wordy|jokey|flippant|cheerful|on the nose|generic)"
)
# These are heard on air too. Each counts one.
_PARTS = _any(
    r"mention\w*|includ\w+|jokes?|gags?|punch ?line|details?|titles?|artist|dedication|opening|opener|closer"
    r"|ending|intro|outro|sign[- ]?off|hook|beats?|facts|sentences?|length|words|wording|phrases?|piece"
    r"|segment|version|drafts?|scripts?|take(?=[.,?!])|(?<!a )bit(?! of)|lines?|voice|style|mood|humou?r"
    r"|listeners?|memory|anecdote|question|riff|metaphors?|analog(?:y|ies)|register|background|lore|task"
    r"|setting|weather|time check|temperature|advert|ad|public notice|bulletin|notes|trim\w*|tighten\w*"
    r"|shorten\w*|expand|adjust\w*|swap\w*|resolv\w+|invent(?:ing)?|contradict\w*|imply|reveal|teased?"
    r"|wrap (?:it )?up|build up to|supposed to happen|nothing new|as (?:you )?(?:asked|requested)"
    r"|read[- ]aloud|wry|wistful|deadpan|clinical|sombre|somber|playful|folksy|upbeat|understated|clipped"
    r"|breezy|shorter|longer|darker|lighter|funnier|station|the time(?=[.,]| first| check)|the song(?! is)"
    r"|the name(?! of)|gossip|unproven|rumou?r|hedge|confirm|scene|list|image|comparison|compare|aside"
    r"|listener|alternatives?|options?|changes|changing|character|brief|drier|\w{3,}ier(?= if\b|[.?!])"
    r"|slogan|sponsor|moral|rhythm|topic|content|dialogue|transition|clich[eé]s?|repetition"
    r"|a (?:bit|little|touch) (?:long|short|over|under)"
)
_DELIBERATING = _any(
    r"^\W*(?:hm+|okay|ok|alright|wait|actually|good|yes|right|so|also|then|first|next|note|check)(?=[,.:]"
    r"| so)|(?:need|needs|have|has|got|ought|supposed|meant|best|better|remember|careful(?: not)?|sure) to"
    r"|should(?:n't)?|must(?:n't)?|let(?: me|'s)|i'll|i (?:could|can|want)|keep (?:it|this|the|her|him)|maybe"
    r"|probably|(?:^|(?<=[,;:(] )|(?<=\()|(?<=so )|(?<=then ))(?:need|open|start|begin|lead|end|close|add|use"
    r"|skip|stay|avoid|mention|drop|don't|no|go with)"
    r"|needs?|still|now|time to|try|(?:she|he)(?:'d| would)|haven't|step (?:one|two)|done|covered|too"
)
_HANDING_OVER = _any(
    r"hope(?:fully)?(?: (?:this|that|it))?|happy to|glad to|let me know|feel free|just say|say the word"
    r"|tell me|if (?:you|it|that|this|needed)(?:'d|'s)?|(?:would|do) you|want|shall i|should i|i can"
    r"|can (?:also|do)|i(?:'ve| have)? (?:kept|left|went|leaned|added|used|made|tried|wrote|worked|skipped"
    r"|took|gave|played)|^(?:kept|went|leaned|left)|here(?:'s| is| you go)|there you go|sure thing|certainly"
    r"|fits?|works|suits|(?:is|does) (?:this|that)|too (?:much|dark|long)|prefer"
    r"|shout|over to you|available|ready when|thanks|how(?:'s| is)|needs?|that's (?:my|the)|i got|sorry"
)
_OFFERING = _any(
    r"hope(?:fully| this| that)|happy to|let me know|feel free|just say|shall i|should i|if you'd|prefer"
    r"|i(?:'ve| have)? (?:kept|leaned|added|used|wrote|skipped)"
)
_ON_AIR = _any(r"you|your|you're|my|folks|friends?|everybody|darlings?")
_OF_THEMSELVES = _any(r"i (?:\w+ )?(?:never|was|had|think|don't|have been)")
# "Station name, yes. Hour, yes."
_TICKED = re.compile(r"(?i)[\w\"'](?:[,:?]| -) (?:yes|check|done|covered|included|tick|ok|in)[.,;]")
_BRACKETED = re.compile(r"(?:^|[.!?] )\(|[.!?]\)")
_UNITS = r"(?:w|wds?|words?|chars?|characters|sentences|tokens|syllables|paragraphs?)"
_TALLY = re.compile(
    rf"(?i)\b\d+ ?{_UNITS}\b|\b(?:wc|length|count|total|tally|duration|run ?time|timing|{_UNITS}) ?[:=~]"
    r" ?\D{0,16}\d|\b\d{2,3} ?/ ?\d{2,3}\b"
)
# It counts nothing, and is no time, year or name such as "Pier 13".
_BARE_FIGURE = re.compile(
    r"(?:^\W*|\b[a-z]+,? |^(?:About|Around|Roughly|WC) )~?(\d{2,3})(?=[,.!)]?$|[,;] | (?:or so|in all|total"
    r"|exactly|by my|give or)\b)"
)
_COUNTED = _any(
    r"\w+ (?:sentences|paragraphs)(?=[.,])|^(?:\w+ty(?:-\w+)?|\d+),? by my count|(?:natural|normal|reading"
    r"|speaking|radio) (?:pace|speed)|(?:under|within|inside) (?:the )?(?:cap|range|length)(?=\.)|^(?:reads?"
    r"|runs?|clocks?) (?:in |at |to |for )*(?:about|roughly|around|just|under)(?: \w+){1,3} (?:minute"
    r"|seconds)"
)
_MEASURED = _any(rf"{_UNITS}|seconds|secs?|length|range|limit|target|count|total|airtime|budget")
_MEASURING = _any(
    r"\d+|\w+ty(?:-\w+)?|hundred|about|around|roughly|approx\w*|within|under|inside|(?:comes?|came"
    r"|runs?) (?:to|in)"
)


def workings(text: str, sources: str, presenter: str) -> Iterator[Problem]:
    """A word that `sources` have is the world's own, or the DJ's."""
    said, sources = sentences(text), sources.casefold()
    # A DJ says "I". Whoever is writing them says "Ada would".
    written_about = re.compile(
        rf"\b{any_of([presenter, *presenter.split()[:1]])}(?:'d| would| should| needs|'s (?:voice|style|take"
        rf"|patter|tone))\b"
    )
    for place, sentence in enumerate(said):
        is_last = place >= len(said) - EDGE_SENTENCES
        # An offer at the very end takes less proof.
        offers = is_last and bool(_OFFERING.search(sentence))
        signs = ENOUGH * bool(written_about.search(sentence)) + 2 * bool(_BRACKETED.search(sentence))
        if _planning(sentence, sources, signs) >= ENOUGH:
            yield PLANNING._replace(words=sentence)
        elif (place == 0 or is_last) and _handing_over(sentence, sources) + offers >= ENOUGH:
            yield ASIDE._replace(words=sentence)
        elif _TALLY.search(sentence) or (sentence in (said[0], said[-1]) and _is_a_tally(sentence, sources)):
            yield COUNT._replace(words=sentence)
    if len(ticks := [each for each in said if _TICKED.search(each)]) > 1 and _TRADE.search(" ".join(ticks)):
        yield PLANNING._replace(words=" ".join(ticks))


def without_wrapping(reply: str) -> str:
    """A first or last line that stands apart, and is for whoever prompted it."""
    first, _, rest = reply.strip().partition("\n")
    leads_in = first.rstrip("* ").endswith(":") and (_TRADE.search(first) or _PARTS.search(first))
    # A plan may run on, and is best refused while its heading still gives it away.
    is_a_plan = _planning(first, "", 0) >= ENOUGH or re.match(r"\s*(?:[-*•]|\d[.)]) ", rest)
    if _is_slight(first, rest) and (leads_in or _is_wrapping(first)) and not is_a_plan:
        reply = rest
    rest, _, last = reply.strip().rpartition("\n")
    return rest if _is_slight(last, rest) and _is_wrapping(last) else reply


def _is_slight(line: str, rest: str) -> bool:
    return len(line.split()) <= min(LONGEST_APART_WORDS, len(rest.split()) / 2)


def _is_wrapping(line: str) -> bool:
    """Little is lost with a short line, so that takes less proof."""
    is_short = len(line.split()) <= LONGEST_TALLY_WORDS
    if is_short and _HANDING_OVER.search(line) and (_TRADE.search(line) or _PARTS.search(line)):
        return True
    return all(max(_planning(each, "", 0), _handing_over(each, "")) >= ENOUGH for each in sentences(line))


def _planning(sentence: str, sources: str, signs: int) -> int:
    """Deliberating is a DJ's habit too, so alone it counts for nothing. Nor does a plan address anybody."""
    trade, parts = signs + 2 * _count(_TRADE, sentence, sources), _count(_PARTS, sentence, sources)
    stance = min(_count(_DELIBERATING, sentence), 2)
    if not trade and (not parts or (parts == 1 and _OF_THEMSELVES.search(sentence))):
        return 0
    return trade + (parts if stance else parts // 2) + stance - bool(_ON_AIR.search(sentence))


def _handing_over(sentence: str, sources: str) -> int:
    trade, parts = 2 * _count(_TRADE, sentence, sources), _count(_PARTS, sentence, sources)
    stance = min(_count(_HANDING_OVER, sentence), 2)
    is_brief = len(sentence.split()) <= LONGEST_HANDOVER_WORDS
    return trade + parts + stance if stance and is_brief and (trade or parts) else 0


def _is_a_tally(sentence: str, sources: str) -> bool:
    """A figure by itself, or a fragment that only measures."""
    if len(sentence.split()) > LONGEST_TALLY_WORDS or _ON_AIR.search(sentence):
        return False
    if figure := _BARE_FIGURE.search(sentence):
        return int(figure[1]) not in numbers_in(sources)
    signs = _count(_MEASURED, sentence), _count(_MEASURING, sentence)
    return bool(_COUNTED.search(sentence)) or (all(signs) and sum(signs) >= ENOUGH)


def _count(signs: re.Pattern[str], sentence: str, sources: str = "") -> int:
    found = {each.casefold() for each in signs.findall(sentence)}
    return sum(not re.search(rf"\b{re.escape(each)}\b", sources) for each in found)
