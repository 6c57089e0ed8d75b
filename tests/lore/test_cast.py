"""Who is cast, and as what. Every name and sentence here is invented."""

import json
import sqlite3
from contextlib import closing

import pytest

from skywave._lore.extract.chunks import Chunk, Chunker
from skywave._lore.extract.fiction import works_of_notes
from skywave._lore.filters import DjFilter
from skywave._lore.readers.notes import read_note
from skywave._records.lore import Standing, Subject, without_standing
from skywave._station.station import load_station
from skywave._world.archive import Archive
from skywave._world.casting import verdicts_on
from skywave._world.setting import Setting
from skywave._writing.room.reading import Reading
from skywave._writing.room.tables import TABLES
from tests.support.cli import Skywave
from tests.support.planning import Pages, page

# The DJ lives in 2204, among people of whom the lore speaks in the present.
TODAY = [page(f"{name} Teal", "person", f"{name} Teal is a baker.") for name in ("Kip", "Una", "Odo")]
HISTORY = [page(f"Elder {n}", "person", f"Elder {n} was a baker.") for n in "ABCDEFGHIJ"]


def subject(cut):
    return Subject(**dict(cut.chunks[0]), standing=cut.facts.standing)


def note(small, title, text, **front_matter):
    parsed = read_note(small.note(title, text, **front_matter), "key", print).parse()
    return subject(Chunker(load_station(small.root), {}, lambda text: len(text.split())).cut(parsed))


def outcome(small, one, others=TODAY):
    verdict = verdicts_on([one, *others], load_station(small.root).dj("sam"))[0]
    return "gone" if verdict.is_gone else verdict.role


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Jo Fenn", "Jo Fenn is a doctor. She tends the sick.", "person"),
        ("Jo Fenn", "Jo Fenn is a doctor. Her father died in 2190. She tends the sick.", "person"),
        ("Jo Fenn", "Jo Fenn is a sheriff. She killed a bandit, and guards the town from raiders.", "person"),
        ("Jo Fenn", "Jo Fenn is a doctor. If she is killed, the clinic shuts.", "person"),
        ("Jo Fenn", "Jo Fenn is a doctor. She tends the sick. She died in 2230.", "person"),
        ("Jo Fenn", "Jo Fenn was a doctor. She tended the sick. She was killed in 2230.", "person"),
        ("Jo Fenn", "Jo Fenn is a doctor. She tends the sick. She died in 2196.", "gone"),
        ("Jo Fenn", "Jo Fenn is a mayor. She led the town until her death.", "gone"),
        ("Jo Fenn", "Jo Fenn is a mayor. She held the bridge, but was later shot and killed.", "gone"),
        ("Jo Fenn", "Jo Fenn is a mayor. Her cousin murdered Jo Fenn in 2201.", "gone"),
        ("Jo Fenn", "Jo Fenn is a doctor. She tends the sick. She died in 2204.", None),
        ("Jo Fenn", "Jo Fenn was a doctor. She tended the sick.", None),
        ("Jo Fenn", "Jo Fenn is a pilot. She went missing over the fen.", None),
        ("Jo Fenn", "Jo Fenn is a cult leader. She has many followers.", None),
        ("Jo Fenn", "Jo Fenn is a raider captain. She has many boats.", "threat"),
        ("Jo Fenn", "Jo Fenn is the empress of the marsh. She is busy.", None),
        ("Jo Fenn", "Jo Fenn is the commander of the marsh army. She is busy.", None),
        ("Jo Fenn", "Jo Fenn is a reclusive scholar. She is busy.", None),
        ("Reed Lodge", "The Reed Lodge is a secretive guild of pilots.", None),
        ("Fenn's", "Fenn's is a shop in the marsh.", None),
        ("Gull Point", "Gull Point is a district of the port. Nobody lives there.", None),
        ("Reedhome", "Reedhome is a hidden village in the marsh.", None),
        ("Jo Fenn", "Jo Fenn is a legendary pilot. She is busy.", None),
        ("Jo Fenn", "Jo Fenn is a pilot. She is the player character.", None),
        ("Jo Fenn (pilot)", "Jo Fenn is a deceased pilot. She flew far.", "gone"),
        ("Pilot", "The river pilot whose boat is red. She is busy.", None),
        ("Tock", "Tock is a mail robot and courier. He is busy.", None),
        ("Weir Act", "The Weir Act is an act of the guild council.", None),
        ("Unidentified technician", "This technician was a man. He mended pumps.", None),
        ("Jo Fenn's mother", "Jo Fenn's mother is a baker. She is old.", None),
        ("Fenn family", "The Fenn family is a dynasty of bakers.", None),
        ("List of mayors", "Jo Fenn is the mayor. She is the ninth.", None),
        ("Dyke Wardens", "The Dyke Wardens are a guild that guards the marsh against raiders.", "faction"),
        ("Dyke Wardens", "The Dyke Wardens are a guild. They were wiped out in 2196.", "gone"),
        ("Dyke Wardens", "The Dyke Wardens are a guild. They destroyed the old weir.", "faction"),
        ("Ash Riders", "The Ash Riders are a murderous horde.", "threat"),
        ("Ash Riders", "The Ash Riders are a tribe. They prey upon caravans.", "threat"),
        ("Ash Riders", "The Ash Riders are a band of raiders. They were wiped out in 2196.", "gone"),
        ("Eelmouth", "Eelmouth is a market town near the ruins of a fort.", "place"),
        ("Eelmouth", "Eelmouth is an abandoned town.", "ruin"),
        ("Eelmouth", "Eelmouth is a town. It was destroyed in 2196.", "ruin"),
        ("Eelmouth", "Eelmouth is a town. It was destroyed in 2230.", "place"),
        ("Eelmouth", "Eelmouth is a town. It was destroyed in 2196. It was later rebuilt.", None),
        ("Eelmouth", "A marsh town destroyed by the flood.", "ruin"),
        ("Eelmouth", "A crowded district outside the walls.", "place"),
        ("Black Wood", "Black Wood is a forest. It is infested with spiders.", "ruin"),
        ("Black Wood", "Black Wood is a forest.", None),
        ("Jo Fenn", "Jo Fenn is a pilot. She was once abducted by pirates.", "person"),
        ("Jo Fenn", "Jo Fenn is a pilot. She once abducted a mayor.", None),
        ("Fenmark", "Fenmark is a kingdom.", None),
        ("Marsh cat", "Marsh cats are large predators. A marsh cat hunts alone.", "creature"),
        ("Reedling", "Reedlings are sentient reptiles. A reedling can count.", None),
        ("Old Snapper", "Old Snapper is a monster that lives under the weir.", None),
        ("Flare gun", "The flare gun is a common weapon. A flare gun fires once.", "thing"),
        ("Dawn Blade", "The Dawn Blade is a legendary sword.", None),
        ("KR-40 rifle", "The KR-40 rifle is a weapon.", None),
        ("Reed armour", "Reed armour is a kind of armour, and reed armour is light.", None),
    ],
)
def test_roles_from_the_text(small, title, text, expected):
    assert outcome(small, note(small, title, text)) == expected


@pytest.mark.parametrize(
    ("front_matter", "expected"),
    [
        ({"status": "Deceased"}, "gone"),
        ({"alive": "false"}, "gone"),
        ({"died": "in the flood"}, "gone"),
        ({"died": 2230, "status": "dead"}, "person"),
        ({"status": "missing"}, None),
        ({"alignment": "Chaotic Evil"}, "threat"),
        ({"tags": "[npc, villain]"}, "threat"),
        ({"role": "threat"}, "threat"),
        ({"role": "none"}, None),
        ({"role": "ferrywoman"}, "person"),
    ],
)
def test_roles_from_front_matter(small, front_matter, expected):
    assert (
        outcome(small, note(small, "Jo Fenn", "She rows the ferry.", kind="person", **front_matter))
        == expected
    )


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", "person"),
        ("[[Category:Deceased characters]]", "gone"),
        ("[[Category:Raider characters]]", "threat"),
        ("[[Category:Victims of raiders]]", "person"),
        ("[[Category:Tidewrack mentioned-only characters]]", None),
        ("He opened his forge in 2101.", None),
    ],
)
def test_roles_from_a_wiki(small, more, expected):
    cut = small.cut(f"{{{{Infobox character|race=Human}}}}'''Tam''' is a smith on the marsh. {more}")
    assert outcome(small, subject(cut)) == expected


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("She opened a clinic in 2203.", "person"),
        ("She opened a clinic in 2180.", None),
        ("She opened a clinic in 2180. She died in 2230.", "person"),
        ("She opened a clinic in 2203. A rival killed her.", None),
    ],
)
def test_a_history_must_place_someone_in_the_djs_time(small, more, expected):
    assert outcome(small, note(small, "Jo Fenn", f"Jo Fenn was a doctor. {more}"), HISTORY) == expected


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("She was born in the fen, and her husband was killed by raiders.", "person"),
        ("She took over the clinic when the old doctor died.", "person"),
        ("She left the hills after Kip Teal was murdered.", "person"),
        ("She nearly drowned as a girl.", "person"),
        ("She was almost killed by a bull.", "person"),
        ("She nearly drowned as a girl, and died of a chill.", None),
        ("She and her husband died in the flood.", None),
        ("She, her son, and her husband died in the flood.", None),
        ("She was there when the dam burst and drowned.", None),
        ("She was told that Jo Fenn was dead.", None),
        ("A fever took her life one winter.", None),
        ("She was buried by the weir.", None),
        ("She did not survive the flood.", None),
        ("She lived three centuries ago.", None),
        ("She rowed.\n\n## Death and legacy\n\nA wave swept the deck.", None),
    ],
)
def test_an_undated_history_casts_all_but_those_whose_own_end_it_hints_at(small, more, expected):
    assert outcome(small, note(small, "Jo Fenn", f"Jo Fenn was a doctor. {more}"), HISTORY) == expected


def test_each_kind_of_page_has_its_own_tense(small):
    towns = [note(small, f"Weir {n}", f"Weir {n} is a town.") for n in "ABCDEFGH"]
    bakers = [note(small, f"Kip {n}ay", f"Kip {n}ay was a baker. He baked.") for n in "BCDFGHJK"]
    jo = note(small, "Jo Fenn", "Jo Fenn was a doctor. She tended the sick.")
    assert outcome(small, jo, towns + bakers) == "person"
    assert outcome(small, jo, towns + bakers[:3]) is None
    assert outcome(small, note(small, "Eelmouth", "Eelmouth was a town."), towns + bakers * 9) is None
    guild = note(small, "Dyke Wardens", "The Dyke Wardens were a guild.")
    assert (outcome(small, guild, towns + bakers), outcome(small, guild, towns)) == ("faction", None)
    ancient = note(small, "Una Fenn", "Una Fenn was an ancient priestess. She sang.")
    assert outcome(small, ancient, towns + bakers) is None


def test_many_dead_do_not_make_a_history(small):
    dead = note(small, "Odo Pike", "Odo Pike was a baker. He died in the flood.")
    jo = note(small, "Jo Fenn", "Jo Fenn was a doctor. She tended the sick.")
    alive = note(small, "Kip Teal", "Kip Teal is a baker. He bakes.")
    assert outcome(small, jo, [dead] * 90 + [alive] * 8) is None


@pytest.mark.parametrize("mark", [{"status": "Alive"}, {"alive": "true"}, {"tags": "[living characters]"}])
def test_whoever_is_marked_as_living_is_cast_in_any_tense(small, mark):
    assert outcome(small, note(small, "Jo Fenn", "Jo Fenn was a doctor. She rowed.", **mark)) == "person"


def test_a_dated_history_casts_nobody_who_is_undated(small):
    dated = [
        note(small, f"Weir {n}", f"Weir {n} was a dam. It burst in 2190.", kind="place") for n in "ABCDEFGH"
    ]
    jo = note(small, "Jo Fenn", "Jo Fenn was a doctor. She tended the sick.")
    assert (outcome(small, jo, HISTORY), outcome(small, jo, dated)) == ("person", None)


def cast_of(small, pages):
    station = load_station(small.root)
    return Setting(station, station.dj("sam"), pages, 1).cast


def test_fan_lore_casts_only_those_with_a_tie_to_home(small):
    articles = {
        "Eelmouth": "is a town in Sedge Reach.",
        "Reed End": "is a village in Sedge Reach.",
        "Tide Guild": "is a guild. It has halls all over Sedge Reach.",
        "Highmark": "is a kingdom.",
        "Kip Teal": "is a baker in Eelmouth. He is kind.",
        "Una Teal": "is a baker in Highmark. She is kind.",
        "Odo Teal": "is a baker. He is kind.",
        "Ned Teal": "mends nets at Eelmouth. [[Category:Characters]]",
        "Ivy Teal": "of Eelmouth, the famous. [[Category:Characters]]",
    }
    cast = cast_of(small, [subject(small.cut(f"{name} {text}", name)) for name, text in articles.items()])
    assert {each.name for each in cast.from_lore["person"]} == {"Kip Teal", "Ned Teal"}
    assert cast.reasons["Una Teal"] == "far away: of Highmark"
    assert cast.reasons["Odo Teal"] == "nothing ties it to Sedge Reach"


@pytest.mark.parametrize(
    ("region", "is_home"),
    [("Sedge Reach Territory", True), ("sedge-reach", True), ("Upper Sedge Reach", False)],
)
def test_a_regions_longer_name(small, region, is_home):
    chunk = Chunk(page="key", position=0, title="Jo", text="Jo rows.", region=region)
    assert DjFilter(load_station(small.root).dj("sam"), []).is_hearsay(chunk) != is_home


@pytest.mark.parametrize(
    ("title", "kind", "text", "said"),
    [
        ("Ash Riders", "faction", "A tribe of the hills.", "The Ash Riders are a tribe of the hills."),
        ("Fen Guild", "faction", "A guild that digs.", "The Fen Guild is a guild that digs."),
        ("Fen Optics", "faction", "A firm that grinds lenses.", "Fen Optics are a firm that grinds lenses."),
        ("Jo Fenn", "person", "A scribe who keeps bees.", "Jo Fenn is a scribe who keeps bees."),
        ("Eelmouth", "place", "A town built on piles.", "Eelmouth is a town built on piles."),
        ("Eelmouth", "place", "A fire started in the mill.", "A fire started in the mill."),
        ("Eelmouth", "place", "The smell of tar, everywhere.", "The smell of tar, everywhere."),
    ],
)
def test_an_opening_with_no_subject_is_given_one(small, title, kind, text, said):
    assert note(small, title, text, type=kind).text == said


def test_a_threats_own_people_are_no_neighbours(small):
    horde = note(small, "Ash Riders", "The Ash Riders are a horde.")
    member = note(small, "Jo Fenn", "Jo Fenn is a cook. She is busy.", faction='"[[Ash Riders]]"')
    assert (outcome(small, member), outcome(small, member, [horde, *TODAY])) == ("person", None)


def test_a_group_whose_members_are_in_hiding_is_not_cast(small):
    lodge = note(small, "Reed Lodge of Pilots", "The Reed Lodge of Pilots is a guild.")
    member = note(small, "Jo Fenn", "Jo Fenn is a Reed Lodge pilot. She lives in hiding.")
    assert (outcome(small, lodge), outcome(small, lodge, [member, *TODAY])) == ("faction", None)


def test_a_secret_gives_nobody_away(small):
    text = "Jo Fenn is a baker. She is kind.\n\n## GM notes\n\nShe preys upon travellers."
    assert outcome(small, note(small, "Jo Fenn", text)) == "person"


def test_what_a_cast_offers(small):
    pages = [
        note(small, "Marsh Cats", "Marsh cats are predators. Each marsh cat hunts alone."),
        note(small, "Dyke Wardens", "A guild that keeps the banks.", type="faction"),
        note(small, "Jo Fenn", "Jo Fenn is a doctor. She died in 2196."),
        note(small, "Far Inn", "Far Inn is a tavern.", region="Uplands").model_copy(update={"hearsay": True}),
    ]
    cast = cast_of(small, pages)
    named = {role: [each.name for each in members] for role, members in cast.from_lore.items() if members}
    assert named == {"creature": ["marsh cat"], "faction": ["the Dyke Wardens"]}
    assert [title for title, verdict in cast.verdicts.items() if verdict.is_gone] == ["Jo Fenn"]


def test_the_list_and_the_mappings_that_correct_it(small):
    small.write("in/Jo Fenn.md", "Jo Fenn was a doctor. She tended the sick.")
    small.write("in/Kip Teal.md", "Kip Teal is a sailor. He rows. #tollmen")
    small.write("in/Una Teal.md", "Una Teal is a sailor. She died in 2196. #tollmen")
    small.add(small.root / "in")
    for path in (small.root / "in").iterdir():
        path.unlink()
    # As an earlier release left it: cut by other rules, and with no roles.
    with closing(sqlite3.connect(small.root / ".skywave/lore/pages.sqlite")) as pages, pages:
        pages.execute("UPDATE pages SET facts = json_remove(facts, '$.standing')")
        pages.execute("UPDATE state SET value = 'older' WHERE name = 'rules'")
    skywave = Skywave(small.root)
    left_out = skywave("world", "cast", "--dj", "sam", "--left-out").stdout
    assert 'dead: "She died in 2196."' in left_out
    assert "Kip Teal" not in left_out

    small.set_rules(
        '[lore.pages]\n"Jo Fenn" = { role = "Person" }\n[lore.categories]\ntollmen.role = "threat"'
    )
    entries = map(json.loads, skywave("world", "cast", "--json").stdout.splitlines())
    assert [(each["name"], each["role"], each["reason"]) for each in entries] == [
        ("Jo Fenn", "person", "[lore.pages] says so"),
        ("Kip Teal", "threat", "[lore.categories] says so"),
    ]


OPENING = "Jo Fenn is the doctor at the weir, and she has set every bone that was ever broken there."


@pytest.mark.parametrize(
    "outside",
    [
        "She gives a side job to anyone of level 12.",
        "Her quest ends at the mill.",
        "She offers the party a room for the night.",
        "A Perception check shows her limp.",
        "The town may fall according to player action.",
        "Her tonic gives poison resistance.",
    ],
)
def test_talk_of_the_game_is_not_read_out(outside):
    archive = Archive(Pages([page("Jo Fenn", "person", f"{OPENING} {outside}")]), 2204)
    assert [each.text for each in archive.excerpts("Jo Fenn")] == [OPENING]


@pytest.mark.parametrize(
    "outside",
    [
        "Her fate depends on the ending.",
        "She is one of the best loved characters in the series.",
        "The Drifter brings her a parcel from the coast.",
        "She carries: Two knives. A coil of rope for the weir.",
        "Can set a bone in the dark, and does.",
        "A tall woman in a long grey coat.",
        "She lives at the weir and appears in , too.",
    ],
)
def test_fan_lore_is_read_more_warily(small, outside):
    hero = subject(small.cut("The Drifter is the player character. He is a sailor.", "Drifter"))
    jo = subject(small.cut(OPENING, "Jo Fenn"))
    hero = hero.model_copy(update={"text": "The Drifter is a sailor who came ashore in the spring."})
    archive = Archive(Pages([jo.model_copy(update={"text": f"{OPENING} {outside}"}), hero]), 2204)
    assert [each.text for each in archive.excerpts("Jo Fenn")] == [OPENING]
    assert not archive.excerpts("Drifter")


def test_a_games_kind_of_enemy_and_a_row_of_fields_are_not_read_out(small):
    games = {"games": "[Tidewrack 2]", "type": "npc"}
    pages = [
        note(small, "Bandit leader", "Bandit leaders are raiders who live in the marsh.", **games),
        note(
            small,
            "Jo Fenn",
            f"{OPENING}\n\nDomain: Sky, Sea, Storms, Mystery, The lost, The forgotten, Fury",
            **games,
        ),
        note(small, "Odo Fenn", "Odo Fenn is a pilot.", **games),
    ]
    archive = Archive(Pages(pages), 2204)
    assert not archive.excerpts("Bandit leader")
    assert [each.text for each in archive.excerpts("Jo Fenn")] == [OPENING]


def test_a_session_log_is_not_read_out(small):
    log = note(small, "Session 4", "The boat reached the weir at dusk, and the doctor set two bones.")
    assert not Archive(Pages([log])).excerpts("Session 4")


def test_a_game_is_known_by_its_categories_and_its_fields(small):
    def read(title, text, **front_matter):
        return read_note(small.note(title, text, **front_matter), title, print).parse()

    inn = read("Far Inn", "It is an inn.", tags="[salt road mentioned-only locations]")
    game = read("Tidewrack", "A flood comes.", developer="Fen Soft", platforms="PC")
    assert works_of_notes([inn, game]) == ["Tidewrack", "salt road"]


def test_a_history_does_not_name_a_war_that_no_date_places(small):
    dated = [note(small, f"Weir {n}", f"Weir {n} was lost in the Eel War in 2190.") for n in "ABCDEFGH"]
    lives = [
        note(small, name, f"{name} was a doctor in the {war} War.")
        for name, war in (("Jo", "Eel"), ("Kip", "Eel"), ("Una", "Ash"), ("Odo", "Ash"))
    ]
    dated = [each.model_copy(update={"standing": Standing(seen=(2190, 2190))}) for each in dated]
    archive = Archive(Pages([*dated, *lives]), 2204)
    assert [each.title for each in lives if archive.excerpts(each.title)] == ["Jo", "Kip"]


def test_the_writers_room_is_told_the_roles(small):
    pages = [
        note(small, "Ash Riders", "The Ash Riders are a horde."),
        note(small, "Eelmouth", "Eelmouth is an abandoned town."),
        note(small, "Jo Fenn", "Jo Fenn is a mayor. She led the town until her death."),
        note(small, "Odo Fenn", "Odo Fenn is a pilot. He went missing over the fen."),
        note(small, "Una Fenn", "Una Fenn is the queen of the fen. She is old."),
        *TODAY,
    ]
    reading = Reading(Pages(pages), cast_of(small, pages), load_station(small.root).dj("sam"))
    assert [reading.standing(each.title) for each in pages[:6]] == [
        "faction, hostile",
        "place, ruined or dangerous",
        "person, dead or gone",
        "person, may be gone",
        "person, too grand for everyday news",
        "person",
    ]


def test_a_history_does_not_tell_what_may_be_to_come():
    opening = OPENING.replace(" is ", " was ")
    life = page("Jo Fenn", "person", f"{opening} She later left for the hills. There she kept bees.")
    assert [each.text for each in Archive(Pages([life, *HISTORY]), 2204).excerpts("Jo Fenn")] == [opening]
    ended = life.model_copy(update={"until": 2190})
    assert "kept bees" in Archive(Pages([ended, *HISTORY]), 2204).excerpts("Jo Fenn")[0].text


def test_the_writers_room_is_quoted_each_sentence_once_and_none_about_the_game(small):
    opening = "Jo Fenn is a pilot who knows every channel of the fen."
    pages = [note(small, "Jo Fenn", f"{opening} The player can hire her as a companion."), *TODAY]
    knowledge = Pages(pages)
    knowledge.about = lambda title: [without_standing(each) for each in pages if each.title == title]
    reading = Reading(knowledge, cast_of(small, pages), load_station(small.root).dj("sam"))
    assert reading.notes(TABLES["news"], "Jo Fenn", 0)[0].text == opening
