"""A script in two voices: reading one out of a model's reply, and framing one for the house writer."""

from collections.abc import Sequence

from skywave._language.turns import Turn, turns_in, written_out
from skywave._records.brief import Brief
from skywave._records.reply import Reply
from skywave._writing.checks.problem import Problem
from skywave._writing.checks.repair import drop_reasoning, repair

_ROLES = (("DJ", "Host", "Presenter", "Me"), ("Caller", "Guest"))


def repaired_exchange(reply: Reply, brief: Brief, most_words: int) -> str:
    """Each turn is mended alone, and those that would run over are left out."""
    turns = turns_in(drop_reasoning(reply.text), brief.names, _other_labels(brief.names))
    kept: list[Turn] = []
    for number, (speaker, words) in enumerate(turns, 1):
        text = repair(words, (), reply.cut_off and number == len(turns), most_words)
        if (most_words := most_words - len(text.split())) < 0:
            break
        kept.append(Turn(speaker, text))
    return written_out(kept)


def one_sided(text: str, brief: Brief) -> list[Problem]:
    if not brief.names or {turn.speaker for turn in turns_in(text, brief.names)} == set(brief.names):
        return []
    labels = " or ".join(f'"{name}:"' for name in brief.names)
    return [Problem("one voice", f"Two people speak, so every line starts: {labels}")]


def framed(brief: Brief, opening: str, closing: str) -> str:
    """The presenter has the first word and, unless the last turn is theirs already, the last."""
    host, turns = brief.names[0], turns_in("\n".join(brief.facts), brief.names)
    has_closed = bool(turns) and turns[-1].speaker == host
    return written_out([Turn(host, opening), *turns, Turn(host, "" if has_closed else closing)])


def _other_labels(names: Sequence[str]) -> dict[str, str]:
    """Models shorten a name, or give the part in its place."""
    labels = {role: name for name, roles in zip(names, _ROLES, strict=True) for role in roles}
    for name, other in (names, names[::-1]):
        words = name.split()
        forms = {*words, " ".join(words[1:]), f"{words[0]} {words[-1]}", f"DJ {name}"}
        labels |= {form: name for form in forms if form and form not in other.split()}
    return labels
