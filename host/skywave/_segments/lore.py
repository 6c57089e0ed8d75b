"""A page of the lore: read out, marked as an anniversary, given as a guide, or set as a question."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from skywave._language.mentions import mentions
from skywave._language.names import bare, name_forms
from skywave._language.numbers import in_words
from skywave._language.sentences import first_sentence, mid_sentence, sentences
from skywave._language.words import fold
from skywave._language.years import years_in
from skywave._records.brief import Brief
from skywave._records.lore import Passage
from skywave._segments.common import Sources, basics
from skywave._world.cast import spoken_title
from skywave._world.fact_writer import TRIES, FactWriter
from skywave._world.hour import Hour

HEARSAY_WORDS = (
    "say",
    "says",
    "said",
    "hear",
    "heard",
    "hearsay",
    "word",
    "tell",
    "told",
    "travellers",
    "travelers",
)
_LONGEST_WAIT_HOURS = 48
_LONGEST_READING_WORDS = 96
_QUESTION_REST_HOURS = 7
_GUIDE_REST_HOURS = 5
_TERM_REST_HOURS = 9
_TERM_RETURN_HOURS = 21 * 24
_CLUE_WORDS = range(7, 36)
_UNNAMED = {"person": ("who", "This one"), "place": ("where", "This place"), "faction": ("who", "This group")}
_SINGULAR = {"are": "is", "were": "was"}


class LoreBrief(Brief):
    kind: Literal["lore"]
    answer: "LoreBrief | None" = Field(None, exclude=True)
    """A question's, until the planner gives it a place of its own."""

    @property
    def after_one_song(self) -> bool:
        return self.form == "lore.answer"

    def with_sequel(self) -> tuple[Brief, ...]:
        return (self.model_copy(update={"answer": None}), self.answer) if self.answer else (self,)


def plan(hour: Hour, sources: Sources) -> LoreBrief | None:
    if term := _term(hour):
        return term
    pages = sources.archive.subjects
    # A small wiki is read slowly enough that a page seldom returns within its rest.
    rest_hours = 24 * hour.setting.station.settings.lore_rest_days
    if not pages or hour.since("lore") < min(rest_hours / len(pages), _LONGEST_WAIT_HOURS):
        return None
    for _ in range(TRIES):
        page, _ = hour.draw("lore", pages)
        reading = (hour.world.session_memory.turns["lore"] - 1) // len(pages)
        subject = spoken_title(page)
        excerpts = [
            each
            for each in sources.archive.excerpts(page.title)
            if hour.allows_in_break(f"{page.title}. {each.text}")
        ]
        if not excerpts or subject in hour.absent():
            continue
        hour.ration("lore", 0)
        # Deep in a long page, a passage that never names its subject is seldom about it alone.
        excerpts[2:] = [
            each for each in excerpts[2:] if any(word in each.text for word in name_forms(subject))
        ]
        excerpt = _with_introduction(excerpts[reading % len(excerpts)], excerpts[0])
        if excerpt.hearsay:
            brief = _hearsay(hour, subject, excerpt)
        else:
            brief = (
                _anniversary(hour, subject, excerpt)
                or (_question(hour, subject, excerpts) if sources.breaks_left > 1 and not reading else None)
                or _guide(hour, subject, excerpt)
                or _reading(hour, subject, page, excerpt)
            )
        if brief:
            return brief
    return None


def _brief(
    hour: Hour,
    form: str,
    task: str,
    texts: Sequence[str],
    subject: str,
    excerpt: Passage,
    *keys: tuple[str, ...],
) -> LoreBrief:
    return LoreBrief(
        **basics(hour, f"lore.{form}", f"{task} The subject is {subject}.", texts, subject=subject),
        kind="lore",
        key_facts=(name_forms(subject), *keys),
        lore=(excerpt,),
    )


def _reading(hour: Hour, subject: str, page: Passage, excerpt: Passage) -> LoreBrief:
    form = page.kind if _names_itself(subject, excerpt) else "more"
    return _brief(hour, form, "Tell listeners what is known.", [excerpt.text], subject, excerpt)


def _hearsay(hour: Hour, subject: str, excerpt: Passage) -> LoreBrief | None:
    writer = FactWriter(hour, subject=subject, elsewhere=hour.setting.spoken(excerpt.region or "far away"))
    if not (source := writer.say("lore.source" if _names_itself(subject, excerpt) else "lore.hearsay").text):
        return None
    texts = [source, excerpt.text]
    return _brief(hour, "hearsay", "Pass this on as hearsay.", texts, subject, excerpt, HEARSAY_WORDS)


def _anniversary(hour: Hour, subject: str, excerpt: Passage) -> LoreBrief | None:
    now, then = hour.setting.dj.year, excerpt.year
    if excerpt.kind != "event" or now is None or then is None or then >= now:
        return None
    # A page's year may only be the first in which it can be known, so the words must bear it out.
    calendar = hour.setting.dj.calendar
    if then in years_in(excerpt.text, calendar) or str(abs(then)) in re.findall(
        r"\d+", calendar.without_years(excerpt.text)
    ):
        years = "a year" if now - then == 1 else f"{in_words(now - then)} years"
        if lead := FactWriter(hour, subject=subject, years=years).say("lore.anniversary").text:
            return _brief(
                hour, "anniversary", "Mark this anniversary.", [lead, excerpt.text], subject, excerpt
            )
    return None


def _guide(hour: Hour, subject: str, excerpt: Passage) -> LoreBrief | None:
    for role, form, task in (
        ("place", "guide", "Give travellers a guide to this place."),
        ("ruin", "warning", "Warn travellers about this place."),
    ):
        titles = (member.page.title for member in hour.setting.cast.from_lore[role] if member.page)
        is_wanted = hour.setting.phrases.get(f"lore.{form}") and excerpt.title in titles
        if is_wanted and hour.ration(f"lore {form}", _GUIDE_REST_HOURS):
            writer = FactWriter.apart_from(hour, [subject], subject=subject)
            texts = [writer.say(f"lore.{form}").text, excerpt.text, writer.say(f"lore.{form}_tip").text]
            return _brief(hour, form, task, texts, subject, excerpt)
    return None


def _question(hour: Hour, subject: str, excerpts: Sequence[Passage]) -> LoreBrief | None:
    """The page's first sentence, with the name left out, is the clue."""
    opening, phrases = excerpts[0], hour.setting.phrases
    if opening.kind not in _UNNAMED or hour.in_danger or not phrases.get("lore.question"):
        return None
    first, *rest = sentences(opening.text)
    said = re.match(rf"(?:The )?{re.escape(bare(subject))} (is|was|are|were) ((?:an?|the) .+)", first)
    more = " ".join(rest) or next((each.text for each in excerpts[1:]), "")
    if not said or len(said[2].split()) not in _CLUE_WORDS or not more or not phrases.get("lore.answer"):
        return None
    gives_it_away = any(mentions(said[2], word) for word in name_forms(subject))
    if gives_it_away or not hour.ration("lore question", _QUESTION_REST_HOURS):
        return None
    asking, unnamed = _UNNAMED[opening.kind]
    writer = FactWriter.apart_from(hour, [subject], subject=subject, asking=asking)
    clue = f"{unnamed} {_SINGULAR.get(said[1], said[1])} {said[2]}"
    texts = [writer.say("lore.question").text, clue, writer.say("lore.question_end").text]
    task = "Put this question to listeners. Do not answer it: the answer comes after the next song."
    told = [writer.say("lore.answer").text, more]
    return LoreBrief(
        **basics(hour, "lore.question", task, texts, subject="a question for listeners"),
        kind="lore",
        answer=_brief(
            hour, "answer", "Answer the question that you asked before the song.", told, subject, opening
        ),
    )


def _term(hour: Hour) -> LoreBrief | None:
    """One of the world's everyday words, explained."""
    terms = hour.setting.material.world.glossary
    if not terms or not hour.ration("lore word", max(_TERM_REST_HOURS, _TERM_RETURN_HOURS / len(terms))):
        return None
    term, _ = hour.draw("glossary", terms)
    meaning = mid_sentence(term.meaning.rstrip("."))
    if not (text := FactWriter(hour, word=term.word, meaning=meaning).say("lore.word").text):
        return None
    return LoreBrief(
        **basics(
            hour, "lore.word", "Explain this word to a newcomer.", [text], subject=f"the word {term.word}"
        ),
        kind="lore",
        key_facts=((term.word,),),
    )


def _names_itself(subject: str, excerpt: Passage) -> bool:
    return fold(bare(subject)) in fold(" ".join(excerpt.text.split()[:12]))


def _with_introduction(excerpt: Passage, opening: Passage) -> Passage:
    """A later part of a page follows its first sentence, which says what the subject is."""
    text = f"{first_sentence(opening.text)} {excerpt.text}"
    if excerpt is opening or len(text.split()) > _LONGEST_READING_WORDS:
        return excerpt
    return excerpt.model_copy(update={"text": text})
