"""A small world for the writers' room, and a stand-in model that fills whatever shape it is asked for."""

import json
import random
import re

from tests.support.lore import SmallStation
from tests.support.obliging import obliging

WORDS = """
    anchor barrel candle ditch ember fence gravel hammer island jacket kettle ladder marsh needle orchard
    quarry ribbon saddle thimble umbrella valley wagon yarn basket copper drum feather garden harbour ivory
    jug lantern mirror nettle oyster pepper rope shovel timber velvet whistle apron bridge cellar donkey
    engine flour goose honey inkwell kitten lemon mallet onion pillow rabbit silver turnip walnut biscuit
    carpet dagger eagle furnace glove helmet ladle magnet otter parcel raven spindle tunnel wheat
""".split()  # noqa: SIM905


def fen_station(root):
    fen = SmallStation(root)
    fen.set_rules(
        'genre = "village"\nworld = "A drowned fen."\ntone = "Grim and salty."\nstakes = "People drown."'
    )
    home = {"region": "Sedge Reach"}
    fen.note("Eel Market", "Eel Market is a town on stilts. Its people pay in clinkers, and pole a "
             "flatboat that they call a skitter. Mara Voss is its reeve.", kind="place", **home)  # fmt: skip
    fen.note("Mara Voss", "Mara Voss is the reeve of Eel Market.", kind="person", **home)
    fen.note("Odo Quarle", "Odo Quarle built the sluice at Eel Market.", kind="person", until=2190, **home)
    fen.note("Tide Wardens", "The Tide Wardens keep the dykes near Eel Market.", kind="faction", **home)
    fen.note("High Cairn", "High Cairn is a mining town in the hills.", kind="place", region="The Uplands")
    fen.note("New Sluice", "New Sluice is a town that will replace the old.", kind="place", year=2250, **home)
    fen.note(
        "Drowned Vault", "The Drowned Vault hides the reeve's gold.", kind="place", secret="true", **home
    )
    return fen


def asked_for(request):
    found = re.search(r"(?m)^Write \d+ ([^.]+)\.", request.last_message)
    return found and found[1]


def as_answer(*items):
    return json.dumps({"items": [{"text": item} if isinstance(item, str) else item for item in items]})


def filling(request):
    """Its answers pass the checks, and depend only on the prompt and seed. It writes scripts too."""
    message = request.last_message
    if not asked_for(request):
        return obliging(request)
    chance = random.Random(f"{message} {request.body.get('seed')}")

    def words(count):
        return " ".join(chance.sample(WORDS, count))

    def fill(name, what):
        if isinstance(what, list):
            return [fill(name, what[0]) for _ in range(int(re.search(r"\d+", what[1])[0]))]
        fixed = {"money": "clinkers", "word": "skitter", "like": "fog", "date": "", "job": "a reed cutter"}
        fixed["about"] = "rumour"
        if name in fixed or name == "name":
            return fixed.get(name) or words(2).title() * (name == "name")
        least = int(re.search(r"(\d+) to \d+ words", what)[1])
        return words(least) if least < 10 else f"Marmalade {words(least - 4)} at Eel Market."

    shape = json.loads(re.search(r"in this shape: (.*)", message)[1])["items"][0]
    count = int(re.search(r"(?m)^Write (\d+)", message)[1])
    return as_answer(*({name: fill(name, what) for name, what in shape.items()} for _ in range(count)))
