"""What dj import keeps of a persona, from Skywave's cards and SillyTavern's."""

import base64
import json
import struct
import zlib

import pytest

from skywave._cli.commands.dj import import_card
from skywave._lore.knowledge import open_knowledge
from skywave._station.station import load_station
from skywave.errors import InputError

OWN = {
    "name": "Ada (2281, Dust Coast)",
    "role": "Host of Dust Line Radio",
    "voice": {"pace": "slow", "pitch": "low alto"},
    "speech_patterns": {"filler_words": ["mind you"], "sentence_starters": ["Listen,"], "rhythm": "clipped"},
    "emotional_range": {"baseline": "weary", "responding_to_tragedy": "says the name once"},
    "do": ["Mention mules"],
    "dont": ["Gush"],
    "examples": [{"type": "song_intro", "text": "Put your feet up."}, "I walked that road."],
}
TAVERN = {
    "name": "Bram Holt",
    "description": "{{char}} keeps the lock. He likes {{user}}.",
    "personality": "dry, patient",
    "first_mes": '*He looks up.* "Mind the wet step, {{user}}, it bites."',
    "mes_example": "<START>\n{{user}}: Hello?\n{{char}}: *nods* The river is up again tonight.",
    "character_book": {
        "entries": [{"keys": ["Tern Lock"], "content": "Tern Lock is where {{char}} has lived for years."}]
    },
}


def png(**texts):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    cards = (f"{key}\0".encode() + base64.b64encode(json.dumps(card).encode()) for key, card in texts.items())
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(b"tEXt", each) for each in cards) + chunk(b"IEND", b"")


@pytest.fixture
def imported(small, monkeypatch):
    monkeypatch.chdir(small.root)

    def imported(content, name="card.json"):
        (small.root / name).write_bytes(
            content if isinstance(content, bytes) else json.dumps(content).encode()
        )
        before = {dj.id for dj in load_station(small.root).djs}
        import_card(small.root / name)
        return next(dj for dj in load_station(small.root).djs if dj.id not in before)

    return imported


def test_the_whole_persona_is_kept_and_the_label_is_not_said(imported):
    dj = imported(OWN)
    assert (dj.name, dj.year, dj.region, dj.station) == ("Ada", 2281, "Dust Coast", "Dust Line Radio")
    assert (dj.do, dj.dont, dj.reactions.loss) == (("Mention mules",), ("Gush",), "says the name once")
    assert (dj.speech.fillers, dj.speech.openers) == (("mind you",), ("Listen,",))
    assert all(words in " ".join(dj.speech.habits) for words in ("clipped", "low alto", "weary"))
    assert dj.examples == {"music": ("Put your feet up.",), "any": ("I walked that road.",)}
    assert dj.voice.pace < 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v2.json", {"spec": "chara_card_v2", "data": TAVERN}),
        ("v3.json", {"name": "Old", "description": "Stale.", "spec": "chara_card_v3", "data": TAVERN}),
        ("v3.png", png(chara={"data": {"name": "Old"}}, ccv3={"data": TAVERN})),
    ],
    ids=["v2", "v3", "png"],
)
def test_a_sillytavern_card_is_made_fit_for_a_microphone(imported, name, content):
    dj = imported(content, name)
    assert (dj.name, dj.tone) == ("Bram Holt", "dry, patient")
    assert dj.character == "Bram Holt keeps the lock. He likes the listener."
    assert dj.examples == {
        "any": ("The river is up again tonight.",),
        "caller": ("Mind the wet step, it bites.",),
    }


LAYOUTS = {
    "w++": '[character("Ivy")\n{\nGender("Female")\nAge("34")\nMind("dry" + "loyal")\nBody("tall" + "wiry")\n'
    'Personality("dry" + "loyal")\nLikes("tea" + "boats")\nBackstory("Born on a barge")\n}]',
    "one line": '[Sex("F") Age(34) Traits("dry", "loyal")Likes(tea + boats) History("Born on a barge")]',
    "properties": "[{{char}}'s persona: female, 34 years old, dry, loyal, likes(tea, boats); "
    "{{char}}'s body: tall, hair(grey); Tags: radio; Past: Born on a barge]",
    "labels": "Name: Ivy Cole\nGender: female. Age: 34\n\nAppearance:\nTall.\n- Hair: grey\n\nLikes:\n- tea\n"
    "- boats\nPersonality: dry, loyal\nBackstory: Born on a barge.\n{{char}} will never speak for {{user}}.",
    "headings": "# {{char}}\n- **Pronouns:** she/her\n- **Age:** 34\n## Looks\nTall.\n\nGrey.\n"
    "## Personality\n- dry\n- loyal\n## Likes\ntea, boats\n## Background\nBorn on a barge.",
    "tags": "<{{char}}><gender>woman</gender><age>34</age><outfit>Oilskins</outfit><likes>tea, boats</likes>"
    "<personality>dry, loyal</personality><bio>Born on a barge</bio></{{char}}>",
    "json": json.dumps(
        {
            "sex": "f",
            "age": 34,
            "traits": ["dry", "loyal"],
            "likes": ["tea", "boats"],
            "bio": "Born on a barge",
        }
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_of_a_description_gives_the_same_person(imported, layout):
    dj = imported({"name": "Ivy", "description": LAYOUTS[layout]})
    assert dj.character == "Ivy is a woman, aged 34. Likes: tea, boats."
    assert (dj.tone, dj.life) == ("dry, loyal", "Born on a barge.")


def test_prose_is_kept_whole_and_the_chat_is_left_out(imported, capsys):
    prose = "She hides her face: a burn. Her friend(s) left. Ivy opens at 9:00; the rest is mud."
    dj = imported(
        {
            "name": "Ivy",
            "description": f"{prose} Write in third person.\nHeight: 170 cm\n"
            'Catchphrases: "Steady.", "Ahoy."\n'
            "Accent: broad\n<START>\n{{user}}: Long here?\n{{char}}: Since the floods, give or take.",
            "scenario": "{{user}} has just climbed the ladder. The studio is in a water tower.",
        }
    )
    assert (dj.character, dj.life) == (f"{prose} The studio is in a water tower.", "")
    assert (dj.catchphrases, dj.speech.habits) == (("Steady.", "Ahoy."), ("Accent: broad",))
    assert dj.examples == {"caller": ("Since the floods, give or take.",)}
    assert "radio: directions for a chat, Height." in capsys.readouterr().err


def test_a_lorebook_becomes_lore(imported, small):
    dj = imported({"data": TAVERN})
    (passage,) = open_knowledge(load_station(small.root), dj).about("Tern Lock")
    assert "where Bram Holt has lived" in passage.text


def test_imported_djs_get_different_voices(imported):
    voices = [imported({"name": name}).voice for name in ("Ivy", "Odile", "Bram")]
    assert len({each.piper for each in voices}) == len({each.edge for each in voices}) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [(png(), "no character card"), (png(chara=TAVERN)[:90], "damaged"), (b"GIF89a", "neither a PNG")],
    ids=["bare", "cut", "gif"],
)
def test_a_picture_without_a_sound_card_says_so(imported, content, message):
    with pytest.raises(InputError, match=message):
        imported(content, "card.png")


@pytest.mark.parametrize(
    ("scenario", "year"),
    [("The year is 2204.", 2204), ("It's the year 1200 BE.", None), ("He was born in the year 2150.", None)],
)
def test_a_tavern_card_gives_its_year_and_a_name_that_can_be_said(imported, capsys, scenario, year):
    dj = imported({**TAVERN, "name": "**Bram&nbsp;Holt** 📻", "scenario": scenario})
    assert (dj.name, dj.year) == ("Bram Holt", year)
    assert dj.character.startswith("Bram Holt keeps the lock.")
    advice = capsys.readouterr().out
    assert ("Give it a region," if year else "Give it a year and a region,") in advice
    assert 'djs = ["bram"]' in advice
