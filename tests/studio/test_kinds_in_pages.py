from skywave._records.kinds import KINDS
from skywave._station.times import parse_time

BRIEF_KEYS = """
    dj hour slot at kind task facts key_facts recap lore setting past recent catchphrase clock song
    previous_song announcer story rumour show form values framed turn aside
"""


def test_every_kind_has_its_colour(studio):
    sheet = studio.owner.get("kinds.css")
    assert sheet.headers["content-type"].startswith("text/css")
    for name in (kind["name"] for kind in studio.get("station")["kinds"]):
        assert f'[data-kind="{name}"] {{ --kind: {KINDS[name].colour}; }}' in sheet.text
    assert len(sheet.text.splitlines()) == len(KINDS)


def test_a_brief_of_any_kind_has_every_key(studio, recorded):
    hour = parse_time("2027-01-04T08:00", recorded.zone)
    briefs = [studio.get(f"djs/host/hours/{hour}/segments/{slot}")["brief"] for slot in range(4)]
    assert all(set(brief) >= set(BRIEF_KEYS.split()) for brief in briefs)
    assert [brief["clock"] for brief in briefs] == [[8, 0], None, None, None]
