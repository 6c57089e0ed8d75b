import pytest

from skywave._lore.index.chroma import where
from skywave._lore.index.embedding import Embedder
from skywave._lore.proposals import MappingAdvice
from skywave._station.station import load_station
from skywave.errors import InputError
from tests.support.wiki import export

ERAS = '[[calendar.eras]]\nname = "BE"\nbackwards = true\n[[calendar.eras]]\nname = "AE"\n'


def live_in(small, year, more=""):
    small.write("djs/sam.toml", f'name = "Sam"\nyear = {year}\n{more}')


def titles(small):
    return {passage.title for passage in small.passages("sam")}


def test_a_calendar_that_comes_after_the_lore_is_proposed_and_dates_it(small):
    small.note("Well", "The well is deep.")
    small.note("Mill", "The mill grinds.", year="40 BE", until="2 AE")
    small.note("Epoch", "The sky split.", year=0)
    small.note("Ferry", "The ferry crosses.", year="3 AE")
    pages = {"Ada": "'''Ada''' (50 BE–5 BE) was a smith. In 9 BE she lost her forge to the river."}
    small.add(small.write("w.xml", export(pages)))
    live_in(small, -32)
    assert "Mill" not in titles(small)
    assert '"40 BE" or "2 AE" has no era' in small.reporter.warnings[0]
    with small.index() as index:
        small.set_rules("\n".join(MappingAdvice(index).calendar_advice.proposals()))
    live_in(small, '"32 BE"')
    assert [(p.title, p.year, p.until) for p in small.passages("sam")] == [
        ("Ada", -50, -5),
        ("Mill", -40, 2),
        ("Well", None, None),
    ]
    live_in(small, 0)
    assert titles(small) == {"Ada", "Mill", "Well", "Epoch"}
    with small.index() as index:
        collection, vector = index.snapshot().collection(), Embedder(small.reporter).embed("anything")
        hits = [len(collection.nearest([vector], 6, where=where(year, True))[0]) for year in (-32, -1, 0, 3)]
    assert hits == [3, 4, 5, 6]


def test_ages_are_proposed_in_order_and_mappings_take_them(small):
    for number, year in enumerate(("4E 201", "3E 433", "4E 22", "4E 23")):
        small.note(f"Page {number}", f"The keep was built in {year}.")
    small.note("Tower", "The tower leans.", tags="late")
    small.knowledge()
    with small.index() as index:
        eras = "\n".join(MappingAdvice(index).calendar_advice.proposals())
    small.set_rules(f'[lore.categories]\nlate = {{ year = "4E 100" }}\n{eras}')
    live_in(small, '"4E 22"')
    assert titles(small) == {"Page 1", "Page 2"}
    assert load_station(small.root).dj().label == "Sam (4E 22)"


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('[calendar]\nmonths = ["Thaw", "thaw"]', "line 3.*listed twice"),
        ('[calendar]\neras = ["3E", "4E"]', 'start in the same year.*starts = "3E 434"'),
        ('[[calendar.eras]]\nname = "4E"\nstarts = "3E 434"', "listed before it"),
        ('[lore.pages]\nMill = { year = "32 BE" }', r"line 3.*under \[calendar\]"),
        (f'{ERAS}[lore.pages]\nMill = {{ year = "32 BF" }}', '"32 BE" or "32 AE"'),
    ],
)
def test_a_bad_calendar_or_year_names_its_fix(small, table, message):
    small.set_rules(table)
    with pytest.raises(InputError, match=f"(?s){message}"):
        load_station(small.root)


@pytest.mark.parametrize("subject", ["the Salt Union", "Brinefolk", "Pan Guild"])
def test_a_subject_is_hidden_under_every_name_that_the_lore_gives_it(small, subject):
    names = ("Pan Guild", "Brinefolk", "White Hand", "SU", "Old Weir", "order of the day")
    pages = {
        "Salt Union": "{{Infobox faction|aka=Brinefolk, the Order|seat=Weir}}"
        "The '''Salt Union''', also known as the White Hand, is a guild of salt makers.",
        "Pan Guild": "#REDIRECT [[Salt_Union]]",
        "Old Weir": "#REDIRECT [[Salt Union#Seat]]",
        **{f"Tale {n}": f"Somebody once spoke of the {name} at supper." for n, name in enumerate(names)},
    }
    small.add(small.write("w.xml", export(pages)))
    live_in(small, 2204, f'[knowledge]\nforbidden = ["{subject}"]')
    assert titles(small) == {"Tale 4", "Tale 5"}
