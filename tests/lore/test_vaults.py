"""Obsidian vaults, and notes about games."""

import pytest

from skywave._lore.extract.chunks import Chunker
from skywave._lore.extract.fiction import works_of_notes
from skywave._lore.proposals import MappingAdvice
from skywave._lore.readers.notes import read_note
from skywave._lore.readers.sources import sources_at
from skywave._records.lore import Passage
from skywave._station.station import load_station
from skywave._world.archive import Archive
from tests.support.cli import Skywave
from tests.support.lore import SAM

OPENING = "Jo Fenn rows the ferry."


def cut(small, files):
    for name, text in files.items():
        small.write(f"vault/{name}", text)
    station = load_station(small.root)
    sources = sources_at(station, small.root / "vault", small.reporter)
    pages = [read_note(each.path, each.name, small.reporter.warn, each.folders).parse() for each in sources]
    chunker = Chunker(station, {}, lambda text: len(text.split()), works_of_notes(pages))
    return {page.title: chunker.cut(page) for page in pages}


def note(small, text):
    return cut(small, {"Jo Fenn.md": text})["Jo Fenn"]


def prose(page):
    return " ".join(chunk.text for chunk in page.chunks if not chunk.secret)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("She knows [[People/Ada Roe#Youth]] and [[old-mill]].", "She knows Ada Roe and Old Mill."),
        ("| Who | Job |\n|-|-|\n| [[Ada Roe\\|Ada]] | cook |", "Who: Ada; Job: cook."),
        ("![[Ada Roe#Secrets]]\n![[jo.png|200]]", ""),
        ("She ==sings==%%badly\n\nvery%% ~~well~~ at dusk.^[So I hear.] ^a1b2", "She sings at dusk."),
        ("%% never closed\n\nShe is a spy.", ""),
        ("```\n%% code\n```\nShe sings.", "She sings."),
        ("> [!tip]- Gear\n> She owns a pole.\n\nShe sings.", "She sings. She owns a pole."),
        ("```ad-note\ntitle: Gear\nShe owns a pole.\n```", "She owns a pole."),
        ("> [!infobox]\n> # Jo\n>\n> | A | B |\n> |-|-|\n> | Age | 40 |", ""),
        ("```dataviewjs\ndv.list([])\n```\nShe has `$= dv.pages().length` oars. She sings.", "She sings."),
        ("home:: [[Mill]]\n\n**Home:** `= this.home`\n\nShe lives at `=this.home`.", "She lives at Mill."),
        ("She is [age:: 40] and (mood:: glad). [rank:: 2]", "She is 40 and glad."),
        ("#npc #todo\n\nShe is a #smuggler by night. #draft", "She is a smuggler by night."),
        ("- [ ] Name her boat\n\n<% tp.date.now() %>\n\nShe owns {{boat}}.", ""),
        ("Warning: the far bank\nis steep.", "Warning: the far bank is steep."),
        ("<table><tr>\n<th><b>Age</b></th>\n<td>40</td></tr></table>", "Age: 40."),
        ("She sings.[[1]](https://example.org/a)", "She sings."),
        ("Previous | [[Index]] | Next\n\nLast updated: 2024-03-01", ""),
        ("{% include top.md %}\n{% comment %}\nOld.\n{% endcomment %}\nShe sings.\n{: .big}", "She sings."),
        ("She left [index](../Eel%20Town/index.md).\n\nShe loves [index](index.md).", "She left Eel Town."),
    ],
)
def test_only_prose_is_left(small, typed, read):
    assert prose(note(small, f"{OPENING}\n\n{typed}\n")) == f"{OPENING} {read}".strip()


def test_prose_opens_the_page_whatever_stands_above_it(small):
    page = note(small, f"> [!quote]\n> Mind the step.\n\nBorn: 2150\nDied:: 2199\n\n## Life\n{OPENING}")
    assert (page.chunks[0].text, page.facts.year, page.facts.until) == (OPENING, 2150, 2199)


def test_the_day_a_note_was_written_dates_nothing(small):
    assert note(small, f"---\ncreated: 2024-03-01\ndate: 2024-03-01\n---\n{OPENING}").facts.year is None


def test_kinds_come_from_types_tags_and_folders(small):
    files = {
        "02 NPCs/Ada.md": "Tall.",
        "02 NPCs/NPCs.md": "All of them.",
        "Places/Uplands/Crag.md": "Windy.",
        "Places/Uplands/Bo.md": "Bo is a baker.",
        "Items/Pike.md": "---\ntags: [war]\n---\nSharp.",
        "Eel Town/Song.md": "Long.",
        "Cy.md": '---\ntags: [location/marsh, "#NPC"]\n---\nShort.',
        "Oars.md": "---\ntype: Guild\n---\nMany.",
        "Fair.md": "Loud. #type/event",
    }
    assert {title: page.facts.kind for title, page in cut(small, files).items()} == {
        **dict.fromkeys(("Ada", "Bo", "Cy"), "person"),
        **dict.fromkeys(("NPCs", "Pike", "Song"), "other"),
        **{"Crag": "place", "Oars": "faction", "Fair": "event"},
    }


def test_clutter_is_not_lore(small):
    clutter = (".trash/A.md", "z_Templates/B.md", "Forms/C.md", "Map.excalidraw.md", "LICENSE.md")
    clutter += ("_includes/top.md",)
    files = {**dict.fromkeys(clutter, "Words."), ".obsidian/templates.json": '{"folder": "Forms"}'}
    assert list(cut(small, {**files, "Templars/Jo.md": OPENING})) == ["Jo"]


@pytest.mark.parametrize(
    ("folder", "role"),
    [
        ("Pirate campaign/NPCs", "person"),
        ("Pirates/NPCs", None),
        ("NPCs/Hostile/North", None),
        ("Hostile", "threat"),
    ],
)
def test_a_folder_named_for_the_world_makes_no_villains(small, folder, role):
    small.write(f"lore/{folder}/Jo Fenn.md", "Jo Fenn is a doctor. She tends the sick.")
    assert [each.standing.role for each in small.knowledge().subjects()] == [role]


def test_stats_count_a_vault_as_one_source(small):
    for name in ("Jo", "Bo", "NPCs/Cy", "NPCs/Di", "Places/Crag"):
        small.write(f"vault/{name}.md", OPENING)
    skywave = Skywave(small.root)
    skywave("lore", "add", small.root / "vault")
    assert "From:     vault/ (5)\n" in skywave("lore", "stats").stdout


def test_secret_sections(small):
    small.set_rules('[lore.sections]\n"Truth*" = { secret = true }\n"GM notes" = { secret = false }')
    text = (
        f"## 🔒 Truths\nShe died in 2190.\n### More\nShe spies.\n## Life\n{OPENING}\n"
        "> [!secret]\n> ## Loot\n> She steals.\n\n> [!note] Truth\n> She lies.\n\n"
        "**Secret:** She is a queen.\n\nShe sings.\n## DM only\nShe is a ghost.\n## GM notes\nShe hums."
    )
    page = note(small, text)
    assert prose(page) == f"{OPENING} She sings. She hums."
    assert sum(chunk.secret for chunk in page.chunks) == 6
    assert (page.chunks[0].secret, page.facts.until) == (False, None)


def test_a_callout_is_as_late_as_its_section(small):
    page = note(small, f"{OPENING}\n## End\nShe drowned in 2250.\n> [!note]\n> She lies by the weir.")
    assert [chunk.year for chunk in page.chunks] == [None, 2250, 2250]


def test_a_game_that_one_note_names_is_left_out_of_all(small):
    pages = cut(
        small,
        {
            "Ada.md": "---\ngames: [tidewrack-2, tidewrack-salt-road]\n---\nAda is a cook in *Tidewrack II*.",
            "Bo.md": "Bo digs.\n\nIn Tidewrack: Salt Road he dies.\n\nHe is in Tidewrack 3.\n\nHe naps.",
            "Cy.md": "Cy sews. The player meets her. Roll 2d6 for her mood.\n## Stat block\nShe is quick.",
            "Tidewrack.md": "Tidewrack is a 2009 role-playing game.",
        },
    )
    read = {title: prose(page) for title, page in pages.items()}
    assert read == {"Ada": "Ada is a cook.", "Bo": "Bo digs. He naps.", "Cy": "Cy sews.", "Tidewrack": ""}


def test_a_world_keeps_its_own_games_books_and_bugs(small):
    text = "She cheats at the game of eels. You can read of it in *The Eel Gazette*. Frogs spawn there."
    page = note(small, f"---\nappearance: Red Hair\n---\n{text}\n## Bugs\nRed Hair draws midges.")
    assert prose(page) == f"{text.replace('*', '')} Red Hair draws midges."


def test_through_the_index(small):
    front = "---\naliases: [Jo, the Ferry Queen]\nmood: glad\ngames: [tidewrack-2]\n---\n"
    small.write("lore/NPCs/Jo Fenn.md", f"{front}{OPENING}\n## Secrets\nShe cannot swim.")
    small.write("lore/Sessions/One.md", "---\nmood: sad\n---\nIt rained all day.")
    opening, _ = small.knowledge().about("the ferry queen")
    assert (opening.kind, opening.text) == ("person", f"{OPENING} Jo Fenn is also called the Ferry Queen.")
    with small.index() as index:
        proposed = "\n".join(each.toml for each in MappingAdvice(index).proposals())
    small.set_rules(proposed.replace("# year =", "year = 2200"))
    small.write("lore/Sessions/One.md", "---\nmood: sadder\n---\nIt rained all day.")
    assert [(each.text, each.year) for each in small.passages("sam")] == [(opening.text, 2200)]
    assert sum("mood" in each for each in small.reporter.notes + small.reporter.warnings) == 1
    small.write("djs/sam.toml", f'{SAM}[knowledge]\nsecrets = true\nforbidden = ["Ferry Queen"]\n')
    assert small.texts("sam") == []


class OnePage:
    def __init__(self, text):
        self.passages = [Passage(title="Jo", text=text)]

    def subjects(self):
        return self.passages

    def about(self, title):
        return self.passages


@pytest.mark.parametrize(
    ("text", "aired"),
    [
        ("Log Entries. What is that noise?", ""),
        ("Who rows the ferry? Where does it go? Nobody has asked.", ""),
        ("Owner: Jo Fenn. Size: small.", ""),
        ("The ferry of the old weir, with a red sail and a long pole.", ""),
        ("However, the ferry sank that winter.", ""),
        ("Today I rowed across, and my arms ache.", ""),
        (f"The Early Years. {OPENING}", OPENING),
        (f"Occupation: {OPENING}", OPENING),
        ('Jo says "I row my own boat" to all comers.', 'Jo says "I row my own boat" to all comers.'),
    ],
)
def test_an_excerpt_airs_only_if_it_stands_alone(text, aired):
    assert " ".join(each.text for each in Archive(OnePage(text)).excerpts("Jo")) == aired
