from skywave._shows.setup import ShowRequest
from skywave._shows.starting import WITHOUT_A_CAST, cast_of, names_from
from skywave._station.creation import create_station
from skywave._station.station import load_station
from tests.support.planning import Pages, page


def names_in(station, pages, role):
    cast = cast_of(station, station.dj(), Pages(pages))
    return {names_from(cast, 1, number)[role] for number in range(12)}


def test_topics_name_nobody_who_is_dead_or_hostile(station):
    pages = [
        page("Orla Venn", "person", "Orla Venn is a net mender. She keeps a heron."),
        page("Tam Sedge", "person", "Tam Sedge was a ferryman. He was killed by raiders."),
        page("The Punters", "faction", "The Punters are a guild of boatmen."),
        page("The Gutters", "faction", "The Gutters are a gang of raiders who attack travellers."),
    ]
    assert names_in(station, pages, "person") == {"Orla Venn"}
    assert names_in(station, pages, "faction") == {"the Punters"}


def test_without_lore_topics_keep_to_the_genre(tmp_path):
    station = create_station(tmp_path / "ship", genre="starship")
    places = names_in(station, [], "place")
    assert len(places) > 3 and WITHOUT_A_CAST["place"] not in places


def test_a_show_keeps_the_djs_limits_and_not_the_persona(shows, edit):
    edit("djs/host.toml", "name =", 'life = "Raised by herons."\nname =')
    shows.station = load_station(shows.station.root)
    setup = shows.setup(shows.create(ShowRequest("debate", models=("openai/test",))))
    assert "herons" not in setup.model_dump_json()
    assert (setup.dj.label, setup.dj.knowledge) == (shows.station.dj().label, shows.station.dj().knowledge)
