"""SillyTavern's world info, and the books in character cards."""

import json

import pytest

from skywave._lore.readers.lorebook import book_pages
from skywave.errors import InputError

MILL = "The mill grinds barley."
WORLD = {
    "entries": {
        "0": {"uid": 0, "key": ["quern", "/mill(er)?/i"], "comment": "**Place: Old Mill**", "content": MILL},
        "1": {"uid": 1, "key": ["well"], "comment": "", "content": "The well is dry.", "disable": True},
    }
}


def read(*entries, character=""):
    pages = (each.parse() for each in book_pages({"entries": list(entries)}, "book", character))
    return [
        (page.title, " ".join(text for each in page.sections for text in each.paragraphs)) for page in pages
    ]


@pytest.mark.parametrize(
    ("content", "prose"),
    [
        ("{{char}} owns it. {{user}} owes her. It is {{random:a,b}}. It leaks.", "Jo owns it. It leaks."),
        ('{{user}}: "What is it?"\n{{char}}: *She nods.* "It is a mill."', "It is a mill."),
        ("@@depth 4\n[System note: write tersely.]\n{{// to do}}<mill>It leaks.</mill>", "It leaks."),
        ('[Walls("stone" + "moss")]', "Walls: stone, moss."),
        ("[It leaks]", "It leaks."),
    ],
)
def test_a_prompt_becomes_prose(content, prose):
    assert read({"keys": ["old mill"], "content": content}, character="Jo") == [("Old Mill", prose)]


def test_odd_entries_cost_no_others():
    entries = [None, {"content": 3}, {"content": "Off.", "enabled": False}, {"content": MILL, "keys": 7}]
    assert read(*entries) == [("Entry 2", MILL)]


def test_a_book_is_followed_like_a_note(small):
    book = small.write("lore/world.json", json.dumps(WORLD))
    small.write("lore/settings.json", "[1, 2]")
    assert [(each.title, each.kind, each.text) for each in small.passages()] == [("Old Mill", "place", MILL)]
    entries = [{"keys": ["mill"], "content": f"{{{{char}}}} {verb} there."} for verb in ("works", "sleeps")]
    card = {"spec": "chara_card_v2", "data": {"name": "Jo", "character_book": {"entries": entries}}}
    book.write_text(json.dumps(card), encoding="utf-16")
    assert small.texts() == ["Jo sleeps there.", "Jo works there."]
    book.unlink()
    assert small.texts() == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(WORLD)[:-9], "line 1: this is not valid JSON"),
        ("{}", "not a lorebook"),
        ("[" * 9999, "JSON"),
    ],
    ids=["cut short", "empty", "deep"],
)
def test_what_is_no_lorebook_says_so(small, text, cause):
    with pytest.raises(InputError, match=cause):
        small.add(small.write("world.json", text))
