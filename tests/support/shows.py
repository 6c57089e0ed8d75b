"""A model that plays any part in a show."""

import json
import random
import re
import time

WORDS = re.findall(
    r"\w+",
    "kettle lantern meadow copper gravel window barley harbour thistle saddle pebble willow ladder "
    "ribbon turnip feather orchard hammer basket pickle marble cobweb furrow anchor bramble puddle",
)


def speaker_of(request):
    """None for background work."""
    found = re.search(r"Your turn, ([^.]+)\.", request.last_message)
    return found and found[1]


def chatter(request):
    chance = random.Random(f"{request.body.get('seed')} {request.last_message}")
    rules = request.body["messages"][0]["content"]
    if "Score each" in rules:
        return json.dumps({name: 7 - n for n, name in enumerate(re.findall(r'"([^"]+)":', rules))})
    if "entries" in rules:
        return json.dumps({"entries": [{"name": chance.choice(WORDS), "kind": "thing", "note": "it is old"}]})
    return " ".join(f"{' '.join(chance.sample(WORDS, 12)).capitalize()}." for _ in range(3))


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
    return result
