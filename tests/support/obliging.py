"""Stands in for a good model: its answers pass the checks, and depend only on the prompt and seed."""

import random
import re

from skywave._language.numbers import numbers_in

FILLER = "well so jam mud kettle goat gently surely friends barrel tea boots slowly green warm hat odd fine"


def obliging(request):
    message = request.last_message
    chance = random.Random(
        f"{message} {request.body.get('seed') or request.body.get('options', {}).get('seed')}"
    )

    def filler(count):
        return " ".join(chance.choices(FILLER.split(), k=count))

    def part(label):
        found = re.search(rf"(?m)^{label}: (.*)", message)
        return found[1] if found else ""

    if outline := re.search(r"story about (.*) in exactly (\d) acts", message):
        acts = range(1, int(outline[2]) + 1)
        return "\n".join(
            f"{act}. There is a marmalade mystery for {outline[1]}, {filler(4)}." for act in acts
        )
    if "the time" in part("Task"):
        return f"{part('Notes')} {part('Must say')}."
    # With free latitude the notes must be retold, and not only their marked words kept.
    notes = re.findall(r"[A-Z]\w+(?: [A-Z]\w+)+|(?<![\w'])[a-z]{3,}", part("Notes")) if part("Length") else []
    notes = [*dict.fromkeys(notes), *sorted(numbers_in(part("Notes")))] if notes else []
    kept = [f"{word} {filler(1)}" for word in chance.sample(notes, len(notes))]
    hedge = ["only they say"] if part("Length") and re.search("rumour|hearsay", part("Task")) else []
    phrases = [*hedge, *kept] + [f"{phrase} {filler(4)}" for phrase in part("Must say").split(", ")]
    script = f"{filler(12).capitalize()} {' '.join(phrases)} {filler(20)}."
    if labels := re.search(r'each starting "(.+?)" or "(.+?)"', part("Task")):
        return f"{labels[1]} {script}\n{labels[2]} {filler(12).capitalize()}."
    return script
