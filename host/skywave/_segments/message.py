"""The owner's message. It is never planned: it joins a break as the hour airs."""

from typing import Literal

from skywave._records.brief import Brief


class MessageBrief(Brief):
    kind: Literal["message"]


def beside(other: Brief, slot: int, text: str) -> MessageBrief:
    task = "Read the owner's message."
    return MessageBrief(
        dj=other.dj,
        hour=other.hour,
        slot=slot,
        at=other.at,
        kind="message",
        task=task,
        facts=(text,),
        presenter=other.presenter,
    )
