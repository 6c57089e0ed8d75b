import json
import re
import tomllib

import pytest

from skywave._records.reply import Reply
from skywave._writing.room.replies import items_in
from skywave._writing.room.tables import TABLES
from tests.support.lore import SAM
from tests.support.model_server import ModelServer
from tests.support.room import as_answer, asked_for

GOOD = [
    "Mara Voss has shut the fish steps at Eel Market until somebody owns up to the rotten planks there.",
    "Divers brought up a spanner that once belonged to Odo Quarle, and it will hang over the sluice gate.",
    "You can still get dry salt from the Tide Wardens, though the price has doubled since the barge sank.",
    "A ferryman drowned last night on his way home from High Cairn. His boat came in by itself, neatly.",
]
_BAD = """
the dead as living:
    Odo Quarle has opened a new workshop beside the old sluice, and is looking for two apprentices.
    The pumps were mended in a single morning by Quarle, who would take nothing for all the trouble.
overturns the lore:
    Mara Voss was found dead on the landing stage this morning, and the town is choosing a successor.
names what the DJ may not know:
    Surveyors have been pegging out the ground for New Sluice, and will not say who is paying them.
    Two boys were caught fishing for coins over the Drowned Vault, and were sent home to dry off.
invented name:
    A barge belonging to Captain Harkness ran aground below the weir and spilled all of its coal.
    Zorblat sold his last three nets at a loss, and says that he is done with the water for good.
future year:
    The lease on the smokehouse has been renewed, and will now run without review until 2240.
clock time:
    The auction of unclaimed punts begins at six o'clock in the yard behind the chandler's shed.
game talk:
    A side quest has opened at the docks, where the player can earn a fine pair of waders today.
refusal:
    I cannot assist with that request, because it asks for stories in which people come to harm.
echo of the prompt:
    Vary the mood, the length and the opening words. No two items share an idea, they say here.
forbidden subject:
    The smugglers were seen again beyond the outer dyke, and this time they carried no lamps at all.
a blank left to fill:
    Word has come that {person} is selling off every one of the ducks before the cold sets in.
near-duplicate:
    Until somebody owns up to the rotten planks, the fish steps at Eel Market are shut by Mara Voss.
copied from the page:
    Its people pay in clinkers, and pole a flatboat that they call a skitter, as they always have.
too short:
    Rain again.
"""
BAD = {
    text.strip(): reason
    for reason, texts in re.findall(r"(?m)^(\S.*):\n((?: .*\n)+)", _BAD)
    for text in texts.splitlines()
}


def drafted(fen, table, folder="world"):
    text = (fen.root / folder / f"drafted-{table}.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)["plots" if folder == "plots" else table]


def test_a_bad_item_loses_only_itself(fen, room):
    fen.write("djs/sam.toml", SAM + '[knowledge]\nforbidden = ["smuggler"]\nsecrets = true')
    bad = list(BAD)
    answers = [as_answer(*GOOD[:2], *bad[:9]), as_answer(*bad[9:], *GOOD[2:])]
    with ModelServer(lambda request: answers.pop(0)) as server:
        room(server, tables=("news",), days=1, jobs=1)
    assert [entry["lines"][0].replace("*", "") for entry in drafted(fen, "news")] == GOOD
    minutes = sorted(fen.root.glob(".skywave/room/sam/calls/*.json"))
    refused = [each for path in minutes for each in json.loads(path.read_bytes())["refused"]]
    assert {each["text"]: each["reason"] for each in refused} == BAD
    for request in server.requests:
        assert "Grim and salty" in request.prompt and "People drown" in request.prompt
        assert "The year is 2204" in request.prompt
        assert "gold" not in request.prompt and "New Sluice" not in request.prompt
    assert "dead" in server.requests[0].prompt.partition("- Odo Quarle (")[2].partition(")")[0]


def test_a_dj_may_name_their_own_station_and_those_in_their_life(fen, room):
    fen.write("djs/sam.toml", SAM + 'station_name = "Sluice Radio"\nlife = "I had a mule called Perpetua."')
    aside = "I still think that Perpetua would have liked it here at Sluice Radio, damp as it is."
    with ModelServer(lambda request: as_answer(aside)) as server:
        room(server, tables=("asides",))
    assert "You write for Sluice Radio" in server.requests[0].prompt
    assert [entry["lines"] for entry in drafted(fen, "asides")] == [[aside]]


def test_a_models_marks_are_not_taken_for_the_grammar(fen, room):
    text = "**Nets** cost [three|four] clinkers | or more } at [[Eel Market]] on Friday, "
    text += '"so [they] say" \ud83d\x1b[31m, and rising'
    with ModelServer(lambda request: as_answer(text)) as server:
        room(server, tables=("news",))
    assert drafted(fen, "news") == [
        {
            "sources": ["Eel Market"],
            "since": 2204,
            "until": 2204,
            "region": "Sedge Reach",
            "lines": [
                'Nets cost three clinkers or more at *Eel Market* on {weekday}, "so they say", and rising.'
            ],
        }
    ]


def test_a_bad_pitch_or_recap_costs_no_sponsor_or_plot(fen, room):
    sponsor = {"name": "Gull and Daughter", "pitches": [GOOD[2], "See Captain Harkness about it.", GOOD[3]]}
    plot = {
        "title": "The Rotten Steps at Eel Market",
        "act1": GOOD[0],
        "recap1": 7,
        "act2": GOOD[1],
        "ending": "In the end a carpenter came forward, paid the fine in eels, and relaid every board.",
    }
    with ModelServer(
        lambda request: as_answer(sponsor if asked_for(request) == "sponsors" else plot)
    ) as server:
        room(server, tables=("plots", "sponsors"))
    assert len(drafted(fen, "sponsors")[0]["pitches"]) == 2
    [kept] = drafted(fen, "daily", "plots")
    assert (kept["title"], len(kept["acts"]), len(kept["endings"])) == (
        "the rotten steps at Eel Market",
        2,
        1,
    )


def test_words_come_from_the_lore_and_minor_characters_do_not(fen, room):
    meaning = "a flat boat that is pushed along with a pole"
    answers = {
        "everyday words": [{"word": word, "meaning": meaning} for word in ("skitter", "glorby", "Mara Voss")],
        "minor characters": [
            {"name": name, "job": "Cooper"} for name in ("Mara Voss", "Tib Arkle", "Tib Arkle")
        ],
        "news items": [
            "A stave that was bent by Tib Arkle has sprung loose and sailed right across the basin."
        ],
    }
    with ModelServer(lambda request: as_answer(*answers[asked_for(request)])) as server:
        summary = room(server, tables=("glossary", "news", "townspeople"))
    assert [entry["word"] for entry in drafted(fen, "glossary")] == ["skitter"]
    assert [entry["name"] for entry in drafted(fen, "townspeople")] == ["Tib Arkle"]
    assert summary.tally.kept["news"] == 1
    assert "Tib Arkle, a cooper" in server.requests[-1].prompt
    assert f"skitter ({meaning})" in server.requests[-1].prompt


def test_a_world_with_its_own_calendar_is_drafted_in_it(fen, room):
    eras = '[[calendar.eras]]\nname = "BF"\nbackwards = true\n[[calendar.eras]]\nname = "AF"'
    fen.set_rules(f'genre = "village"\n[calendar]\nweekdays = ["Ebbday", "Floodday"]\n{eras}')
    fen.write("djs/sam.toml", 'name = "Sam"\nyear = "32 BF"')
    texts = [f"{GOOD[0]} They meet on Monday.", f"{GOOD[2]} It will be cheaper in 3 AF."]
    with ModelServer(lambda request: as_answer(*texts)) as server:
        room(server, tables=("news",))
    [entry] = drafted(fen, "news")
    assert "The year is 32 BF" in server.requests[0].prompt
    assert (entry["since"], entry["until"], entry["lines"][0][-10:]) == ("32 BF", "32 BF", "on Ebbday.")


@pytest.mark.parametrize(
    "text",
    [
        '{"items": [{"text": "One."}, {"text": "Two."}]}',
        'Here you go [as asked]:\n```json\n{"News": [{"Text": "One."}, {"TEXT": "Two."},]}\n```',
        '<think>{"text": "No."}</think>["One.", "Two."]',
        '{"items": [{"text": "One."}, {"text": "Two."}, {"text": "Thr',
        '{"items": ["One.", "Two.", "Thr',
        '{"text": "One."}\n{"report": "Two."}',
        '{"items": [{"text": "One."}, {"text": "a "broken" one"}, {"text": "Two."}]}',
        "1. One.\n2) Two.",
    ],
)
def test_replies_are_read_however_they_are_shaped(text):
    assert items_in(Reply(text=text, model="m"), TABLES["news"]) == [{"text": "One."}, {"text": "Two."}]


@pytest.mark.parametrize("text", ["", "null", "[" * 2000, '{"items": 3}', '{"items": [null, 4, [[]]]}'])
def test_a_reply_may_hold_nothing(text):
    assert items_in(Reply(text=text, model="m"), TABLES["rumours"]) == []
