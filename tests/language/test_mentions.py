import subprocess
import sys

import pytest

from skywave._language.mentions import mentions
from skywave._language.names import unknown_names, vocabulary
from skywave._station.censor import Censor
from skywave._station.dj import Dj, KnowledgeLimits

FAMILIES = """
    spy spies spied spying, gun guns gunned gunning, war wars warred warring, thief thieves, wolf wolves,
    knife knives, leaf leaves, life lives, elf elves, dwarf dwarves dwarfs, mouse mice, goose geese,
    ox oxen, child children, woman women, cactus cacti, bomb bombs bombed bombing bombings,
    flood flooded flooding, mine mines mined mining, sing sings singing, rob robbed robbing,
    kidnap kidnapped kidnapping, tax taxes, witch witches, zombie zombies, army armies, die died dying,
    virus viruses, gas gases gassed, crisis crises, smuggle smuggled smuggling, hero heroes,
    torpedo torpedoes, raid raids raided raiding, synth synths, mech mechs, glorby glorbies, vrax vraxes,
    snarch snarches, zorp zorps zorped zorping, skarwolf skarwolves, grib gribs gribbed, mudman mudmen,
    quaze quazes quazed, thrass thrasses, xeno xenos
"""
STRANGERS = """
    war ward, war wares, war wary, plane plan, plane planned, plane planning, rob robed, hop hoping,
    car card, car cared, car caring, new news, tin tiny, bus busy, par party, king kin, ring red, arm army,
    sea seed, bee been, spy spice, gun gunk, rat rated, star stared, win wines, ban band, fun fund,
    cap capes, fair fairy, fallen fall, saw see, us we, jar jared, grib gribed, thrass thras, see seed,
    man many, hat hated
"""


def forbidding(*subjects):
    return Censor(Dj(id="dj", name="Sam", knowledge=KnowledgeLimits(forbidden=subjects)))


@pytest.mark.parametrize("family", [family.split() for family in FAMILIES.split(",")], ids=lambda f: f[0])
def test_a_subject_covers_its_forms(family):
    word, *forms = family
    assert [form for form in forms if forbidding(word).allows(f"Talk of {form.title()}, again.")] == []
    assert [form for form in forms if forbidding(form).allows(f"Talk of the {word}'s end.")] == []


@pytest.mark.parametrize(("subject", "word"), [pair.split() for pair in STRANGERS.split(",")])
def test_a_subject_hides_no_other_word(subject, word):
    assert forbidding(subject).allows(f"Talk of {word}, again.")


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("They took the SKY-TRAINS.", "the Sky Train", True),
        ("Down route sixty-six.", "Route 66", True),
        ("Zoe’s café", "Zoë's Cafe", True),
        ("The ship sank.", "sink", True),
        ("A train in the sky.", "Sky Train", False),
        ("The sky", "Sky Train", False),
        ("Anything at all.", "?!", False),
    ],
)
def test_phrases(text, phrase, expected):
    assert mentions(text, phrase) == expected


def test_an_exact_name_keeps_its_capitals_and_its_ending():
    found = [mentions(text, "the Rose", exactly=True) for text in ("At Rose's.", "A rose.", "Two Roses.")]
    assert found == [True, False, False]


def test_a_known_name_may_be_plural_and_a_lookalike_is_unknown():
    known = vocabulary("Lt. Glorby met a Thief at the War Office.")
    assert unknown_names("Ask the Glorbies, the Thieves or Lt. Ward.", known) == ["Ward"]


def test_the_dictionary_is_loaded_only_when_needed():
    code = "import sys, skywave._writing.checks.rules; sys.exit('simplemma' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
