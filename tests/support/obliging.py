"""Stands in for a good model: its answers pass the checks, and depend only on the prompt and seed."""

import random
import re

FILLER = "well now rain mud kettle goat gently surely friends barrel tea boots slowly green warm hat odd fine"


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
    phrases = [f"{phrase} {filler(4)}" for phrase in part("Must say").split(", ")]
    return f"{filler(12).capitalize()} {' '.join(phrases)} {filler(20)}."
