"""What a free script foretells. A guess, a hope or a plan is colour; knowing what is to come is not."""

import re
from collections.abc import Iterator

from skywave._language.times import MONTHS
from skywave._language.words import fold, is_common
from skywave._records.brief import Brief
from skywave._writing.checks.free.phrases import Line, Phrases, line_of, lines_of
from skywave._writing.checks.problem import Problem

PROPHECY = Problem(
    "the future", "Nobody knows what is to come. Guess if you like, and say that it is a guess."
)

# What is foretold is the notes' own if it begins with so many of their words.
QUOTED_WORDS = 5
# "More tomorrow" and "Tomorrow is market day" tell no story.
FEWEST_NARRATED_WORDS = 8

_SUBJECT_END = re.compile(r" will|'ll| won't| shall| going to")
_SPAN = """year|years|month|months|week|weeks|decade|decades|century|centuries|generation|generations|winter|
    winters|summer|summers"""
_SEASON = "spring|summer|autumn|fall|winter|harvest|thaw"
_DAY = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
_MONTH = "|".join(MONTHS).lower()
# These date a thing in the future, whatever its tense.
_DATED = f"next {_SPAN}|{_SEASON}; {_SPAN}|days from_now|from_today|hence; in the future; day after tomorrow"
_IS_DATED = Phrases(f"{_DATED}; not long after this; ^ in a few days|weeks|months; ^ tomorrow they|he|she")
_COUNTED_AHEAD = Phrases(f"^ [in] # {_SPAN}|days from_now|from_today|hence")
_FAR_OFF = Phrases(f"""
    {_DATED}; {_SPAN} to_come|ahead|on|later|down_the_road|down_the_line; the coming {_SPAN}|{_SEASON};
    in|within|inside ~3 {_SPAN}; come|by|before|this_coming [the] [end_of|end_of_the|end_of_this] {_SPAN}|
        {_SEASON};
    history [books] will; one_day|some_day|someday|before_long|in_the_end|eventually
""")
_SOON = Phrases(
    f"tomorrow; on|by|come|this|next|until {_DAY}; in|within ~2 days; by morning|nightfall|sundown"
)
_WILL = Phrases("will|shall|gonna; is|are|'s going|destined|fated|doomed to")
_BEFALLS = Phrases("""
    won't make it $|out|through;
    will|shall|gonna|to [not] [all|soon|then|later|one_day|finally|surely|certainly|eventually] [have] die|
        died|perish|fall_$|fall_to|fall_by|fall_within|fall_next|fallen|burn_down|burned_down|burn_to_the|
        collapse|conquer|invade|overrun|overthrow|seize|capture|annex|surrender|betray|assassinate|destroy|
        wipe_out|win_the_war|win_the_battle|win_the_election|lose_the_war|lose_the_battle|turn_out_to|confess|
        pull_through|be_dead|be_scrap|go_free|walk_free;
    will|shall|gonna|to [not] [all|soon|then|later|one_day|finally|surely|certainly|eventually] be|have_been
        killed|murdered|shot|hanged|executed|assassinated|destroyed|razed|wiped|conquered|overrun|overthrown|
        defeated|abandoned|elected|crowned|arrested|unmasked|exposed|revealed|pardoned|acquitted|banished|
        saved|rescued|found_dead|found_alive|found_guilty|a_crater|a_ruin|ashes|rubble
""")
# How a thing ends. They tell only where the sentence says when.
_OUTCOME = Phrases("""
    die|dies|dead|falls|burns|burn|collapses|invades|invade|conquers|wins|loses|takes|seizes|killed|destroyed|
        confesses|surrenders|pardoned|acquitted|crater|ruin|ruins|rubble|ashes|famine|plague|war|battle|
        invasion|massacre|fail|fails|ends|end_badly|changes_hands|change_hands|pulls_through|blows_up|
        explodes|changes_everything|let_her_go|let_him_go|go_her_way|go_his_way|gone_for_good|they_find|
        they_catch|starves|marches|march_in
""")
_FOREKNOWS = Phrases("""
    spoiler|spoilers [alert] :|,; little do they|we|you know; it is foretold|written that; from the future;
    <if|wish i [already|happen_to] know [exactly] how it|this|that ~1 [all] ends|will_end|turns_out|comes_out
        !usually|always;
    i_can|let_me|i'll tell you [now|right_now] how it|this ~1 ends; here's how it|this ends|will_end;
    i have seen|read the_future|how_it_ends|how_this_ends|tomorrow|next_week's|next_year's;
    we|they will later learn|find|discover; as we will learn|discover; don't|doesn't know it yet;
    history remembers|records it|this|today as;
    history|historians [books] will record|show|call|look_back|mark|write|date;
    here's what happens|will_happen next; ^ that's how it ends .;
    tomorrow's|week's|year's headline*|news|bulletin|paper :|will|says|reads;
    not know it [,] but ~8 to_live|will|going_to; hasn't happened yet , but; what would later be|become;
    we [all] know what happens|happened to ~3 in_the_end|later|next;
    has|have only # years|months left|to_live;
    as it turns out later; ^ this|it [all] ends with ... by the way; will [later] be known|remembered as the;
    tell you for certain|sure|a_fact ... tomorrow|will|next
""")
# A later day, and then somebody else's doing, told as flatly as a plot is.
_ON_A_LATER_DAY = Phrases(f"""
    next|this_coming {_SPAN}|{_SEASON}|{_DAY}|{_MONTH}; the following {_SEASON}|year;
    tomorrow !'s; {_SPAN}|days|nights from_now; comes|happens this {_DAY}
""")
_IS_NOT_NARRATED = Phrases("""
    i|we|you|it_will|that_will|there_will|somebody|nobody|everybody|my|our|your|me|us|would|could|should|can|
        may|must|due|expected|meant|supposed|not|still|same|another|until|till|always|every|want*|need*|asks|
        asked;
    is|are to|for; like|than|about|for|by tomorrow|next; of tomorrow
""")
_NARRATED_IN = ("story", "gossip", "news")
_WONDERING = Phrases("""
    ?|maybe|perhaps|hope*|hoping|bet|wager|reckon*|wonder*|if|unless|whether|might|think*|guess|suppose|
        probably|likely|doubt|expect|suspect|figure|imagine|fear*|worr*|afraid|pray|say|says|said|swear*|
        claim*|rumour*|rumor*|plan|plans|promis*|my_money|odds|at_this_rate|knowing|knows|like_to|hunch|
        feeling|either|daresay|i'm_sure
""")
_ANYBODY = Phrases(
    "i|we|you|somebody|someone|nobody|everybody|everyone|that|this|it|there [all|still|surely|certainly] ."
)


def prophecies(text: str, brief: Brief, told: str) -> Iterator[Problem]:
    """Saying flatly what will befall somebody or somewhere, beyond what `told` has."""
    notes = " ".join(brief.facts)
    is_open = brief.kind in ("story", "gossip") and not re.search(r"\bwill\b", notes)
    for line in lines_of(text):
        if (
            any(not known.is_in(told) for known in _FOREKNOWS.found(line))
            or _is_flat(line, told, is_open)
            or (brief.kind in _NARRATED_IN and _is_narrated(line, notes))
        ):
            yield PROPHECY._replace(words=line.text)


def _is_narrated(line: Line, notes: str) -> bool:
    """As in "Next week she closes the road", where the notes look to no later day."""
    days = _ON_A_LATER_DAY.found(line)
    if not days or _ON_A_LATER_DAY.found(line_of(notes)) or len(line.text.split()) < FEWEST_NARRATED_WORDS:
        return False
    return not (_IS_NOT_NARRATED.found(line) or _WONDERING.found(line))


def _is_flat(line: Line, told: str, is_open: bool) -> bool:
    """In a story that `is_open`, it takes less to give away the end."""

    def has_new(phrases: Phrases) -> bool:
        return any(not each.is_in(told) for each in phrases.found(line))

    wills = _WILL.found(line)
    if not (wills or _IS_DATED.found(line)) or _WONDERING.found(line):
        return False
    if not wills:
        # "Ten years from now the well is dry" is told as if it had been seen.
        is_seen = has_new(_COUNTED_AHEAD) and line.keys.isdisjoint(("i", "we", "you", "would", "could"))
        return is_seen or (has_new(_IS_DATED) and bool(_OUTCOME.found(line)))
    will = wills[0]
    befalls = any(will.start <= each.start < wills[-1].end for each in _BEFALLS.found(line))
    is_far, is_soon = has_new(_FAR_OFF), has_new(_SOON)
    foretold = " ".join(line.spaced[will.start :].split()[:QUOTED_WORDS])
    if not (befalls or is_far or is_soon) or foretold in line_of(told).spaced:
        return False
    is_anybody = bool(_ANYBODY.found(will.before))
    is_named = not is_anybody and _names_somebody(_SUBJECT_END.split(line.text)[0])
    if befalls:
        is_dated = (is_far or is_soon) and (not is_anybody or _names_somebody(line.text))
        return is_named or (is_open and not is_anybody) or is_dated
    is_own_affair = will.before.spaced.endswith((" i ", " we ", " you "))
    has_an_outcome = _OUTCOME.found(line if has_new(_IS_DATED) and "still" not in line.keys else will.after)
    return (
        bool(has_an_outcome and not is_own_affair)
        or (is_far and not is_anybody and _names_somebody(line.text))
        or (is_soon and is_open and is_named)
    )


def _names_somebody(words: str) -> bool:
    opener, *others = re.findall(r"[^\W\d_]+", words) or [""]
    if any(word[0].isupper() and len(word) > 1 and not word.endswith("day") for word in others):
        return True
    return len(opener) > 2 and not is_common(fold(opener))
