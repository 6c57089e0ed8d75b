"""What the Station page does to the owner's files."""

import asyncio
import socket
import tomllib

import pytest

from skywave._station.creation import create_station
from skywave._station.revising import revised, without_entry
from skywave._station.station import load_station
from skywave._studio.making import uploads
from skywave._studio.making.sheets import Change, ChangedMeanwhile, dj_sheet, give_role, station_sheet
from skywave._writing.room.drafted import change_item, discard_item, drafted_items
from skywave.errors import InputError

NEWS = """format = 1
replaces = []

# Read these first.
[[news]]
lines = ["The ferry is late."]

# Ask Mara about this one.
[[news]]
lines = [
    "The steps are shut.",  # or closed?
    "The steps are open.",
]
# The end.
"""


@pytest.fixture
def blank(tmp_path):
    return create_station(tmp_path / "blank", empty=True)


def comments(text):
    return [line[line.index("#") :] for line in text.splitlines() if "#" in line]


def test_new_keys_go_where_a_person_would_put_them(blank):
    sheet = station_sheet(blank)
    before, shown = sheet.path.read_text(), sheet.values()
    wanted = {"tone": 'Dry, "very"', "writer.api_base": "http://localhost:1", "world": "Wet.\nCold \\ dark."}
    sheet.save({name: Change(was=shown[name], value=value) for name, value in wanted.items()})
    give_role(blank, 'Tam "the" Smith (ghost)', None, "gone")
    after = sheet.path.read_text()
    assert sheet.values() == shown | wanted
    assert comments(after) == comments(before)
    assert 'with some hope."\ntone = "Dry' in after
    assert 'fallbacks = []\napi_base = "http://localhost:1"\n' in after
    assert after.endswith('[lore.pages]\n"Tam \\"the\\" Smith (ghost)" = {role = "gone"}\n')
    give_role(blank, 'Tam "the" Smith (ghost)', "gone", None)
    assert load_station(blank.root).settings.lore.pages == {}


@pytest.mark.parametrize(
    "text",
    [
        'NAME = "A"  # mine\n[Writer]\nModel = "x"',
        'name = "A"  # mine\nwriter.model = "x"\n',
        'name = "A"  # mine\nwriter = { model = "x" }\n',
        'name = "A"  # mine\n[writer.prices]\n[sound]\n[writer]\nmodel = "x"\n',
        'name = "A"  # mine\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_changed_however_it_was_written(blank, text, encoding):
    sheet = station_sheet(blank)
    sheet.path.write_text(text, encoding=encoding, newline="\r\n")
    shown, wanted = sheet.values(), {"name": "Zoë", "writer.model": "y", "writer.latitude": "free"}
    sheet.save({name: Change(was=shown[name], value=value) for name, value in wanted.items()})
    assert sheet.values() == shown | wanted
    assert comments(sheet.path.read_text(encoding="utf-8")) == ["# mine"]


def test_nothing_is_written_that_was_changed_meanwhile_or_could_not_be_read(blank):
    sheet = dj_sheet(blank, "host")
    before = sheet.path.read_bytes()
    with pytest.raises(ChangedMeanwhile):
        sheet.save({"year": Change(was=None, value=1200), "name": Change(was="Sam", value="Al")})
    for name, value in (("year", "soon"), ("voice.pace", 9), ("id", "other"), ("region", "\ud800")):
        with pytest.raises(InputError):
            sheet.save({name: Change(was=sheet.values().get(name), value=value)})
    assert sheet.path.read_bytes() == before


def test_a_list_and_its_neighbours_keep_their_comments():
    lines = ["The steps are shut.", "Mind them.", "They are wet."]
    changed = revised(NEWS, {("news", 1, "lines"): lines})
    assert tomllib.loads(changed)["news"][1]["lines"] == lines
    assert comments(changed) == comments(NEWS)
    assert '# Ask Mara about this one.\n[[news]]\nlines = [\n    "The' in without_entry(NEWS, "news", 0)
    emptied = without_entry(without_entry(NEWS, "news", 1), "news", 0)
    assert "news" not in tomllib.loads(emptied)
    assert "# The end." in emptied


def test_a_drafted_item_is_found_by_what_it_says(blank):
    path = blank.root / "world" / "drafted-news.toml"
    path.parent.mkdir()
    path.write_text(NEWS)
    ferry, steps = drafted_items(blank)
    discard_item(blank, ferry.id)
    with pytest.raises(InputError, match="nonesuch"):
        change_item(blank, steps.id, {"lines": ["A {nonesuch} came."]})
    change_item(blank, steps.id, {"lines": ["The steps are mended."]})
    with pytest.raises(InputError, match="meanwhile"):
        discard_item(blank, steps.id)
    assert tomllib.loads(path.read_text())["news"] == [{"lines": ["The steps are mended."]}]


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("Vault/People/Zoë <3.md", "Vault/People/Zoë _3.md"),
        ("../up.md", "._/up.md"),
        ("C:\\notes\\a.md", "C__notes_a.md"),
        ("aux.md", "_aux.md"),
    ],
)
def test_an_uploads_name_stays_a_name(blank, name, kept):
    async def body():
        yield b"words"

    path = asyncio.run(uploads.receive(blank, "lore", name, 5, body()))
    assert path == uploads.shelf_folder(blank, "lore") / kept
    assert path.read_bytes() == b"words"


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(studio):
    with socket.create_connection(("127.0.0.1", studio.port)) as line:
        line.sendall(
            b"PUT /api/making/uploads/lore?name=big.md HTTP/1.1\r\nHost: localhost\r\n"
            b"Authorization: Bearer %s\r\nContent-Length: 4000001\r\n\r\n" % studio.tokens[0].encode()
        )
        assert line.recv(1000).startswith(b"HTTP/1.1 413")


def test_none_of_it_is_open_to_friends(studio):
    reads = "progress settings writers stock/lore stock/music djs/host djs/host/cast drafted auditions/a.wav"
    with studio.client(studio.tokens[1]) as guest:
        for path in (*(f"making/{each}" for each in reads.split()), "djs/host/review"):
            assert guest.get(path).status_code == 403
        assert guest.put("making/uploads/lore?name=a.md", content=b"words").status_code == 403
        assert guest.patch("making/settings", json={}).status_code == 403
