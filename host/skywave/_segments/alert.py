"""An emergency's warning, reminders and all-clear."""

from typing import Literal

from skywave._language.names import name_forms
from skywave._records.brief import Brief
from skywave._segments.common import Sources, basics
from skywave._world.emergencies import next_alert
from skywave._world.fact_writer import FactWriter
from skywave._world.hour import Hour


class AlertBrief(Brief):
    kind: Literal["alert"]


def plan(hour: Hour, sources: Sources) -> AlertBrief | None:
    if not (news := next_alert(hour)):
        return None
    writer = FactWriter(hour, danger=news.name)
    texts = [news.telling.text, *news.advice]
    if news.stage != "reminder":
        texts.insert(0, writer.say(f"alert.{news.stage}").text)
    over = (("all-clear", "all clear", "over", "passed", "lifted", "safe"),) if news.stage == "clear" else ()
    return AlertBrief(
        **basics(
            hour,
            f"alert.{news.stage}",
            f"Give the all-clear after the {news.name}."
            if over
            else f"Warn listeners of the {news.name}, calmly and with no jokes.",
            texts,
            subject=f"the {news.name}",
        ),
        kind="alert",
        key_facts=((*name_forms(news.name), news.name.split()[-1]), *over),
    )
