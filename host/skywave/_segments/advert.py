"""Sponsors and public notices, read by the announcer."""

from typing import Literal

from skywave._language.mentions import mentions
from skywave._language.names import name_forms
from skywave._language.sentences import sentences
from skywave._records.brief import Brief
from skywave._segments.common import Sources, basics, key_facts, second_beat
from skywave._support.seeded import deal, salt_of
from skywave._world.archive import Archive
from skywave._world.fact_writer import TRIES, FactWriter, tell_line
from skywave._world.hour import Hour

_NOTICE_PLACES = (1, 3)


class AdvertBrief(Brief):
    kind: Literal["advert"]
    announcer: bool = False

    @property
    def by_announcer(self) -> bool:
        return self.announcer


def plan(hour: Hour, sources: Sources) -> AdvertBrief | None:
    archive = sources.archive
    if hour.count("adverts") % 5 in _NOTICE_PLACES:
        return _notice(hour, archive) or _sponsor(hour, archive)
    return _sponsor(hour, archive) or _notice(hour, archive)


def _notice(hour: Hour, archive: Archive) -> AdvertBrief | None:
    if not (notice := tell_line(hour, "notices")):
        return None
    return AdvertBrief(
        **basics(
            hour,
            "advert.notice",
            "Read this public notice.",
            [notice.text, second_beat(hour, "notice", notice)],
            subject="a public notice",
        ),
        kind="advert",
        key_facts=key_facts(notice),
        lore=archive.bearing_on(hour, notice.names),
        announcer=True,
    )


def _sponsor(hour: Hour, archive: Archive) -> AdvertBrief | None:
    for _ in range(TRIES):
        drawn = hour.draw_entry("sponsors")
        if not drawn:
            break
        sponsor, use = drawn
        writer = FactWriter(hour, sponsor=sponsor.name)
        pitch, *slogan = (
            writer.tell(texts[deal(len(texts), use, salt_of(sponsor.name))], use // len(texts))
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
                signed = f"{writer.tell('{sponsor}', 0).text} {signed}"
            return AdvertBrief(
                **basics(
                    hour,
                    "advert.sponsor",
                    f"Read an advert for {sponsor.name}.",
                    [pitch.text, beat, signed],
                    subject=f"an advert for {sponsor.name}",
                ),
                kind="advert",
                key_facts=(name_forms(sponsor.name),),
                lore=archive.bearing_on(hour, [sponsor.name]),
                announcer=True,
            )
    return None
