"""The role that each subject of the lore has in one DJ's year, and why."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from skywave._language.mentions import mentions
from skywave._language.names import bare, is_same_region
from skywave._language.sentences import first_sentence
from skywave._language.words import any_of
from skywave._records.lore import (
    ALOOF,
    FAR_AWAY,
    MAY_BE_GONE,
    MAY_BE_HOSTILE,
    PLAYED,
    TOO_GRAND,
    LoreKind,
    Passage,
    Role,
    Standing,
    standing_of,
)
from skywave._station.dj import Dj
from skywave._world.locality import strangers

# Lore with this share of its definitions in the past tense tells of everyone so, the living too.
HISTORY_SHARE = 0.85
# So many pages of one kind show a habit of their own: a wiki may say "was" of people, and "is" of towns.
FEWEST_OF_A_KIND = 8
# After so many years with no word of them, they may be gone. A history leaves out less of a life.
SILENT_YEARS = 50
SILENT_YEARS_IN_A_HISTORY = 5
# A history with so many dated pages covers many years, so that one with no date may be of any.
FEWEST_DATED = 8
# Whoever is first heard of so long after the DJ's year may not be born yet.
CHILDHOOD_YEARS = 20
# One page in so many that shows where the lore comes from speaks for the rest.
TELLING_ONE_IN = 10
_NOT_A_NAME = re.compile(r"[/:*\[\]{}|\"]|^lists? of\b|\d{3}", re.IGNORECASE)
_LONGEST_NAME = 48
_FALLEN = re.compile(r"(?i)destr|abandon|ruin|razed|overrun")
_CAVEATS = (MAY_BE_GONE, MAY_BE_HOSTILE, TOO_GRAND, FAR_AWAY, PLAYED, ALOOF)
_FRIENDLY = ("person", "place", "faction")


@dataclass(frozen=True)
class Verdict:
    page: Passage
    standing: Standing
    role: Role | None
    reason: str
    is_gone: bool = False
    is_near: bool = False
    """The lore ties it to the DJ's region."""
    objection: str = ""
    """Why it is not cast, though it has a role."""

    @property
    def caveat(self) -> str:
        """What a writer must know of it, beside its kind."""
        by_role = {"threat": "hostile", "ruin": "ruined or dangerous"}.get(self.role or "", "")
        return by_role or next(filter(self.reason.startswith, _CAVEATS), "")

    def left_out(self, reason: str, *, is_gone: bool = False) -> "Verdict":
        return replace(self, role=None, reason=reason, is_gone=is_gone)


def is_history(subjects: Sequence[Passage], kind: LoreKind = "person") -> bool:
    """Whether "was" says nothing of one of this kind. Any lore says it of those whose end it tells."""
    told = [(page, standing) for page in subjects if (standing := standing_of(page)).tense]
    own = [each.tense for page, each in told if each.kind == kind and not each.ending and page.until is None]
    if len(own) < FEWEST_OF_A_KIND and kind != "person" and "present" not in own and is_history(subjects):
        return True  # They are told of as the people are.
    tenses = own if len(own) >= FEWEST_OF_A_KIND else [each.tense for _, each in told]
    return bool(tenses) and tenses.count("past") >= HISTORY_SHARE * len(tenses)


def is_dated(subjects: Sequence[Passage]) -> bool:
    return sum(bool(standing_of(page).seen) for page in subjects) >= FEWEST_DATED


def is_common(marks: Sequence[bool]) -> bool:
    return sum(marks) >= max(3, len(marks) / TELLING_ONE_IN)


def verdicts_on(subjects: Sequence[Passage], dj: Dj) -> list[Verdict]:
    in_history = {kind: is_history(subjects, kind) for kind in get_args(LoreKind)}
    has_dates = dj.year is not None and is_dated(subjects)
    verdicts = [_in_time(page, dj, in_history[standing_of(page).kind], has_dates) for page in subjects]
    hostile = [each for each in verdicts if each.role == "threat"]
    shady = [each for each in verdicts if each.caveat == MAY_BE_HOSTILE and each.standing.kind == "faction"]
    ended = [each for each in verdicts if each.is_gone and each.standing.kind == "faction"]
    aloof = "; ".join(each.standing.ties for each in verdicts if each.caveat == ALOOF)
    company = _Company(_names(hostile), _short_names(hostile + shady, verdicts), _names(ended), aloof)
    by_fans = is_common([standing_of(page).is_by_fans for page in subjects])
    away = strangers(subjects, dj.region)
    return [_at_home(company.judge(each), dj, away, by_fans) for each in verdicts]


def _in_time(page: Passage, dj: Dj, in_history: bool, has_dates: bool) -> Verdict:
    standing, year, written = standing_of(page), dj.year, dj.calendar.year_in_words
    verdict, ending = Verdict(page, standing, standing.role, standing.reason), standing.ending
    # The index's `until` may come from the same words, and knows nothing of doubt.
    until = None if ending and ending.is_dated and ending.year == page.until else page.until
    if until is not None and (year is None or until < year):
        fell = ending.reason if ending and ending.is_sure else ""
        verdict = _ended(verdict, f"until {written(until)}" + (f", {fell}" if fell else ""))
    elif ending and until is None and (ending.year is None or year is None or ending.year <= year):
        # In a history, an ending with no date may be yet to come.
        is_past = ending.year != year if ending.is_dated else not in_history or standing.is_given
        if not (ending.is_sure and is_past):
            return verdict.left_out(f"{MAY_BE_GONE}: {ending.reason}")
        verdict = _ended(verdict, ending.reason)
    if standing.is_given or verdict.is_gone:
        return verdict
    if verdict.role and (_NOT_A_NAME.search(page.title) or len(page.title) > _LONGEST_NAME):
        return verdict.left_out("its title is not a name to say")
    # Whoever is left out for another reason may be gone as well, and that matters more to a writer.
    if verdict.role not in (*_FRIENDLY, "threat") and verdict.caveat not in _CAVEATS:
        return verdict
    if year is not None and (until is not None or (ending and ending.year is not None)):
        is_unborn = page.year is None and standing.seen and standing.seen[0] > year + CHILDHOOD_YEARS
        if in_history and is_unborn and standing.kind == "person":
            return verdict.left_out(f"{MAY_BE_GONE} or unborn: not heard of until long after")
        return verdict  # Its end is yet to come.
    if standing.tense == "past" and not in_history:
        return verdict.left_out(f"{MAY_BE_GONE}: its page speaks of it in the past")
    lasts = in_history and standing.kind == "place"
    if year is not None and standing.seen:
        first, last = standing.seen
        patience = SILENT_YEARS_IN_A_HISTORY if in_history and standing.kind == "person" else SILENT_YEARS
        if last < year - patience and not lasts:
            return verdict.left_out(f"{MAY_BE_GONE}: last heard of in {written(last)}")
        if in_history and first > year:
            return verdict.left_out(f"not heard of until {written(first)}")
    elif in_history and has_dates and not lasts and standing.tense != "present" and not standing.is_mapped:
        return verdict.left_out(f"{MAY_BE_GONE} or yet to come: nothing says when it lived")
    return verdict


def _at_home(verdict: Verdict, dj: Dj, away: dict[str, str], by_fans: bool) -> Verdict:
    """Fans write of a whole world. An owner's notes are about home, unless they say otherwise."""
    page, standing = verdict.page, verdict.standing
    if standing.is_given or verdict.role not in (*_FRIENDLY, "threat", "ruin"):
        return verdict
    if standing.kind != "person" and page.region and is_same_region(page.title, page.region):
        return verdict.left_out("a whole region")
    if standing.is_mapped or not standing.whereabouts:
        return verdict
    if by_fans and standing.is_vague:
        return verdict.left_out("its page does not say what it is")
    # A threat may come from abroad, and is still one to a writer if it does not.
    if (land := away.get(page.title)) and verdict.role != "threat":
        return verdict.left_out(f"{FAR_AWAY}: of {land}")
    if by_fans and page.title in away:
        return replace(verdict, objection=f"nothing ties it to {dj.region}")
    return replace(verdict, is_near=bool(away) and page.title not in away)


def _ended(verdict: Verdict, evidence: str) -> Verdict:
    standing = verdict.standing
    if standing.role == "ruin":
        return verdict
    if (
        standing.role == "place"
        and _FALLEN.search(evidence)
        and not standing.reason.startswith("a settled w")
    ):
        return replace(verdict, role="ruin", reason=evidence)
    return replace(
        verdict,
        role=None,
        reason=f"{'dead' if standing.kind == 'person' else 'gone'}: {evidence}",
        is_gone=True,
    )


def _names(verdicts: list[Verdict]) -> re.Pattern[str]:
    return re.compile(any_of(bare(each.page.title) for each in verdicts))


def _short_names(verdicts: list[Verdict], everyone: list[Verdict]) -> re.Pattern[str]:
    """Each group's name, and its last word if no other group has that: "Riders"."""
    groups = [each for each in everyone if each.standing.kind == "faction"]
    ends = Counter(word for each in groups for word in each.page.title.split())
    own = [bare(each.page.title) for each in verdicts if each.standing.kind == "faction"]
    short = [name.split()[-1] for name in own if " of " not in name]
    return re.compile(any_of([*own, *(word for word in short if ends[word] == 1)]))


@dataclass(frozen=True)
class _Company:
    hostile: re.Pattern[str]
    shady: re.Pattern[str]
    ended: re.Pattern[str]
    aloof: str
    """The ties of those who keep apart."""

    def judge(self, verdict: Verdict) -> Verdict:
        """Whoever is introduced by a threat's name may be its enemy, but is more often one of its own."""
        standing, name = verdict.standing, bare(verdict.page.title)
        if verdict.role not in _FRIENDLY or standing.is_mapped:
            return verdict
        ties = f"{standing.ties}; {first_sentence(verdict.page.text)}".replace(name, "")
        if found := self.hostile.search(ties) or self.shady.search(standing.ties.replace(name, "")):
            return verdict.left_out(f"{MAY_BE_HOSTILE}: tied to {found[0]}")
        if standing.tense != "present" and not standing.ending and (found := self.ended.search(ties)):
            return verdict.left_out(f"{MAY_BE_GONE}, with {found[0]}")
        short = name.partition(" of ")[0]
        if verdict.role == "faction" and mentions(self.aloof, short if " " in short else name, exactly=True):
            return verdict.left_out(f"{ALOOF}, as its members do")
        return verdict
