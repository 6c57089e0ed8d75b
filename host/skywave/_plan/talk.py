"""Stories, gossip, lore, adverts and shows, as briefs. Each gives None when it has nothing to tell."""

from skywave._language.mentions import mentions
from skywave._language.names import bare, name_forms
from skywave._language.sentences import first_sentence, sentences
from skywave._plan.archive import Archive
from skywave._plan.drafts import draft, key_facts, second_beat
from skywave._records.brief import Brief
from skywave._records.lore import Passage
from skywave._station.entries import suits
from skywave._support.seeded import deal, salt_of
from skywave._world.cast import spoken_title
from skywave._world.gossip import next_whisper
from skywave._world.hour import Hour
from skywave._world.stories import next_instalment
from skywave._world.teller import TRIES, Teller, tell_line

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
_NOTICE_TURNS = (1, 3)
_GOSSIP_TASKS = {
    "started": "Pass on this new rumour, as a rumour.",
    "spreading": "Tell how this rumour is spreading. It is still unproven.",
    "confirmed": "Tell listeners that this rumour has proved true.",
    "debunked": "Tell listeners that this rumour has proved false.",
}


def story(hour: Hour, archive: Archive) -> Brief | None:
    if not (told := next_instalment(hour)):
        return None
    if told.mark.act == 1:
        form, task = "opening", "Tell the start of this local story. Nobody knows yet how it ends."
    elif told.mark.final:
        form, task = "ending", "Tell how this local story ended."
    else:
        form, task = "escalation" if told.escalates else "middle", "Tell the latest in this local story."
    return draft(
        hour,
        "story",
        f"story.{form}",
        task,
        [told.telling.text],
        subject=told.title,
        key_facts=key_facts(told.telling),
        recap=tuple(sentences(told.recap)),
        lore=archive.bearing_on(hour, told.telling.names, most=2),
        story=told.mark,
    )


def gossip(hour: Hour, archive: Archive) -> Brief | None:
    if not (told := next_whisper(hour)):
        return None
    stage = told.mark.stage
    recap = "" if stage == "started" else Teller(hour, topic=told.topic).say(f"gossip.{stage}").text
    return draft(
        hour,
        "gossip",
        f"gossip.{stage}",
        _GOSSIP_TASKS[stage],
        [told.telling.text, second_beat(hour, stage, told.telling, recap)],
        subject=told.topic,
        key_facts=key_facts(told.telling),
        recap=tuple(sentences(recap)),
        lore=archive.bearing_on(hour, told.telling.names),
        rumour=told.mark,
    )


def lore(hour: Hour, archive: Archive) -> Brief | None:
    pages = archive.subjects
    if not pages or hour.since("lore") < min(_PAGE_REST_HOURS / len(pages), _LONGEST_WAIT_HOURS):
        return None
    for _ in range(TRIES):
        page, _ = hour.draw("lore", pages)
        reading = (hour.world.session_memory.turns["lore"] - 1) // len(pages)
        subject = spoken_title(page)
        excerpts = [
            each
            for each in archive.excerpts(page.title)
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
            source = Teller(
                hour, subject=subject, elsewhere=hour.setting.spoken(excerpt.region or "far away")
            ).say("lore.source" if names_itself else "lore.hearsay")
            if not source.text:
                continue
            texts, keys = [source.text, *texts], [*keys, HEARSAY_WORDS]
            task = f"Pass this on as hearsay. The subject is {subject}."
        form = "lore.hearsay" if excerpt.hearsay else f"lore.{page.kind}" if names_itself else "lore.more"
        return draft(hour, "lore", form, task, texts, subject, key_facts=tuple(keys), lore=(excerpt,))
    return None


def advert(hour: Hour, archive: Archive) -> Brief | None:
    if hour.turn("adverts") % 5 in _NOTICE_TURNS:
        return _notice(hour, archive) or _sponsor(hour, archive)
    return _sponsor(hour, archive) or _notice(hour, archive)


def show(hour: Hour, preset: str) -> Brief:
    stories = hour.world.story_state.active
    return draft(
        hour,
        "show",
        "show",
        "Open the talk show.",
        [story.recap for story in stories[-2:]],
        subject="the talk show",
        show=preset,
    )


def _with_introduction(excerpt: Passage, opening: Passage) -> Passage:
    """A later part of a page follows its first sentence, which says what the subject is."""
    text = f"{first_sentence(opening.text)} {excerpt.text}"
    if excerpt is opening or len(text.split()) > _LONGEST_READING_WORDS:
        return excerpt
    return excerpt.model_copy(update={"text": text})


def _notice(hour: Hour, archive: Archive) -> Brief | None:
    if not (notice := tell_line(hour, "notices")):
        return None
    return draft(
        hour,
        "advert",
        "advert.notice",
        "Read this public notice.",
        [notice.text, second_beat(hour, "notice", notice)],
        subject="a public notice",
        key_facts=key_facts(notice),
        lore=archive.bearing_on(hour, notice.names),
        announcer=True,
    )


def _sponsor(hour: Hour, archive: Archive) -> Brief | None:
    sponsors = hour.setting.material.world.sponsors
    for _ in range(TRIES):
        drawn = hour.draw_if("sponsors", sponsors, lambda each: suits(each.when, hour.tags))
        if not drawn:
            break
        sponsor, turn = drawn
        teller = Teller(hour, sponsor=sponsor.name)
        pitch, *slogan = (
            teller.tell(texts[deal(len(texts), turn, salt_of(sponsor.name))], turn // len(texts))
            for texts in (sponsor.pitches, sponsor.slogans)
            if texts
        )
        if hour.allows_today(" ".join(each.text for each in (pitch, *slogan)) + f" {sponsor.name}"):
            signed = slogan[0].text if slogan else ""
            beat = second_beat(hour, "advert", pitch, signed)
            if not mentions(
                " ".join([*sentences(f"{pitch.text} {beat}".strip())[-1:], signed]),
                sponsor.name,
                exactly=True,
            ):
                signed = f"{teller.tell('{sponsor}', 0).text} {signed}"
            return draft(
                hour,
                "advert",
                "advert.sponsor",
                f"Read an advert for {sponsor.name}.",
                [pitch.text, beat, signed],
                subject=f"an advert for {sponsor.name}",
                key_facts=(name_forms(sponsor.name),),
                lore=archive.bearing_on(hour, [sponsor.name]),
                announcer=True,
            )
    return None
