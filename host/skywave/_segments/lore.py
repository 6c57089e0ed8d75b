"""A reading from a page of the lore."""

from typing import Literal

from skywave._language.names import bare, name_forms
from skywave._language.sentences import first_sentence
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
# A small wiki is read slowly enough that a page seldom returns within this time.
_PAGE_REST_HOURS = 10 * 24
_LONGEST_WAIT_HOURS = 48
_LONGEST_READING_WORDS = 96


class LoreBrief(Brief):
    kind: Literal["lore"]


def plan(hour: Hour, sources: Sources) -> LoreBrief | None:
    pages = sources.archive.subjects
    if not pages or hour.since("lore") < min(_PAGE_REST_HOURS / len(pages), _LONGEST_WAIT_HOURS):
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
        texts, keys, task = (
            [excerpt.text],
            [name_forms(subject)],
            f"Tell listeners what is known. The subject is {subject}.",
        )
        names_itself = bare(subject).casefold() in " ".join(excerpt.text.split()[:12]).casefold()
        if excerpt.hearsay:
            source = FactWriter(
                hour, subject=subject, elsewhere=hour.setting.spoken(excerpt.region or "far away")
            ).say("lore.source" if names_itself else "lore.hearsay")
            if not source.text:
                continue
            texts, keys = [source.text, *texts], [*keys, HEARSAY_WORDS]
            task = f"Pass this on as hearsay. The subject is {subject}."
        form = "lore.hearsay" if excerpt.hearsay else f"lore.{page.kind}" if names_itself else "lore.more"
        return LoreBrief(
            **basics(hour, form, task, texts, subject=subject),
            kind="lore",
            key_facts=tuple(keys),
            lore=(excerpt,),
        )
    return None


def _with_introduction(excerpt: Passage, opening: Passage) -> Passage:
    """A later part of a page follows its first sentence, which says what the subject is."""
    text = f"{first_sentence(opening.text)} {excerpt.text}"
    if excerpt is opening or len(text.split()) > _LONGEST_READING_WORDS:
        return excerpt
    return excerpt.model_copy(update={"text": text})
