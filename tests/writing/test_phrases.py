import importlib
import pkgutil
import re

import pytest

from skywave._writing.checks import free
from skywave._writing.checks.free.name_index import NameIndex
from skywave._writing.checks.free.phrases import KEY_LETTERS, Phrases, line_of
from skywave._writing.checks.free.sky_words import WEATHER


@pytest.mark.parametrize(
    ("notation", "has_it", "lacks_it"),
    [
        ("fog|sea_mist", "A Sea-Mist, they say.", "The sea is foggy."),
        ("i can't go", "I cannot go.", "I can go."),
        ("it's [very] late", "It is very late.", "It's not late."),
        ("writ* it", "Writing it down.", "Wrap it."),
        ("rain ~2 today", "Rain is due today.", "Rain is not due today."),
        ("rain ... today", "Rain, they say, is not due today.", "Today, rain."),
        ("storm !of", "A storm off the hills.", "A storm of paper."),
        ("<my|our notes", "The notes.", "My notes."),
        ("^ next", "Well, next.", "The next."),
        ("alive $", "He's alive, I think.", "Alive and well."),
        ("alive .", "He's alive!", "He's alive, I think."),
        ("^ # words", "A hundred and forty-two words.", "Empty words."),
    ],
)
def test_the_notation(notation, has_it, lacks_it):
    assert [bool(Phrases(notation).found(line_of(each))) for each in (has_it, lacks_it)] == [True, False]


def test_of_two_that_overlap_the_longer_is_found():
    (found,) = Phrases("song; song title").found(line_of("The song title goes last."))
    assert (found.before.text, found.words, found.after.text) == ("the ", "song title", "goes last . ")


def test_every_phrase_in_the_checks_is_well_formed():
    names = (each.name for each in pkgutil.iter_modules(free.__path__, f"{free.__name__}."))
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    lists = [each for each in (*values, *(weather.phrases for weather in WEATHER)) if type(each) is Phrases]
    assert len(lists) > 50
    for phrases in lists:
        assert not re.search(rf"(?<![a-z])[a-z]{{0,{KEY_LETTERS - 1}}}\*", phrases._notation)
        assert all(phrase.pattern for each in phrases._by_key.values() for phrase in each)


def test_a_name_is_found_whole_and_as_spelled():
    names = NameIndex(["Reed", "Reed Mill", "Zoë O'Neil"])
    said = line_of("Zoë O'Neil's reed grows by Reed Mill, says Reed to the Reeds.")
    assert [each[0] for each in names.found(said)] == ["Zoë O'Neil", "Reed Mill", "Reed"]
