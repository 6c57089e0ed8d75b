"""From `skywave init --empty` to an hour on air, with no more terminal."""

import json
import re

import pytest
from playwright.sync_api import expect

from skywave._station.creation import create_station
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from tests.support.browser import PHONE, button, notice, press, turn_to, type_in, visit
from tests.support.model_server import ModelServer
from tests.support.room import filling
from tests.support.sound import melody, write_audio
from tests.support.studio import MARKUP, RunningStudio

NOTES = {
    "Places/Eel Market.md": "Eel Market is a town on stilts. Mara Voss is its reeve.",
    "People/Mara Voss.md": "Mara Voss is the reeve of Eel Market.",
    "Ideas.md": "# Ideas\n\n## Soon\n\n## Later\n",  # Kept, but left out: it has no prose.
    "map.png": "Not lore.",
    "diary.txt": "x" * 4_000_001,
}
PLOT = """
[[plots]]
id = "pump-{}"
timeline = "daily"
title = "the dry pump"
[[plots.acts]]
text = "The pump is dry."
[[plots.acts]]
text = "It gets worse."  # Too vague?
[[plots.endings]]
text = "There is water."
"""


def go_to(page, step):
    link = page.get_by_role("navigation", name="Steps").get_by_role("link", name=re.compile(f"^{step}"))
    link.click()
    expect(link).to_have_attribute("aria-current", "step")


def choose_files(page, label, paths):
    with page.expect_file_chooser() as chooser:
        press(page, label)
    chooser.value.set_files(paths)


def field(page, label):
    return page.get_by_role("main").get_by_label(label, exact=True)


@pytest.fixture
def belongings(tmp_path):
    for name, text in NOTES.items():
        (path := tmp_path / "Fen notes" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    write_audio(tmp_path / "Ada Vale - Low Water.wav", melody(40))
    (tmp_path / "odile.json").write_text(json.dumps({"name": "Odile Marsh", "tone": MARKUP}))
    return tmp_path


def test_a_station_is_made_and_goes_on_air(page, speech, belongings):
    root = create_station(belongings / "station", empty=True).root
    (plots := root / "plots" / "drafted-daily.toml").parent.mkdir()
    plots.write_text(PLOT.format(1) + PLOT.format(2))
    with (
        ModelServer(filling) as model,
        RunningStudio(root, env={**speech.env, "OLLAMA_HOST": model.url}) as studio,
    ):
        page.goto(studio.link)
        type_in(field(page, "Name"), "Fen Radio")
        type_in(field(page, "Time zone"), "europe/london")
        page.get_by_label("Genre").press("w")
        page.get_by_label("Speech engine").press("e")
        page.get_by_label("Talk between songs").press("q")
        press(page, "Save")
        expect(page.get_by_role("heading", level=1)).to_have_text("Fen Radio")

        page.get_by_role("link", name="Next: Lore").click()
        choose_files(page, "Add a folder", belongings / "Fen notes")
        expect(page.get_by_role("alert")).to_contain_text("diary.txt is too large: a note may have 4 MB.")
        expect(page.get_by_role("listitem").filter(has_text="Fen notes")).to_contain_text("2 pages")

        go_to(page, "Music")
        choose_files(page, "Add files", belongings / "Ada Vale - Low Water.wav")
        expect(button(page, "Remove Low Water")).to_be_visible()

        go_to(page, "DJs")
        choose_files(page, "Import a character card", belongings / "odile.json")
        expect(field(page, "Tone")).to_have_value(MARKUP)
        type_in(field(page, "Year"), "2204")
        press(page, "Save")
        press(page, "Make this the first channel")
        field(page, "Voices").fill("en-GB-SoniaNeural")
        press(page, "Audition")
        take = page.locator(".take audio")
        assert studio.owner.get(take.get_attribute("src").removeprefix("api/")).content.startswith(b"RIFF")
        press(page, "Use en-GB-SoniaNeural")
        expect(notice(page)).to_have_text("Saved. The voice is en-GB-SoniaNeural.")

        go_to(page, "Cast")
        page.get_by_label("Role of Mara Voss").focus()
        for _ in range(4):
            page.keyboard.press("ArrowDown")
        expect(page.locator(".part", has_text="Mara Voss").locator(".tag")).to_have_text("threat")
        page.get_by_label("Show").press("t")
        expect(page.locator(".part b")).to_have_text(["Mara Voss"])

        go_to(page, "Writer")
        press(page, "Choose ollama_chat/test:8b")
        expect(field(page, "Model server")).to_have_value(model.url)
        press(page, "Choose house")
        expect(field(page, "Model server")).to_have_value("")

        go_to(page, "Drafts")
        type_in(field(page, "Writer"), "any")
        type_in(field(page, "Days on air"), "5000")
        press(page, "Draft")
        expect(notice(page)).to_contain_text("“Days on air” cannot be 5000.")
        button(page, "Edit").first.click()
        type_in(page.get_by_role("dialog").get_by_label("Act 2", exact=True), "The pump is mended.")
        press(page, "Save")
        expect(page.locator(".part").first).to_contain_text("The pump is mended.")
        button(page, "Discard").last.click()
        page.get_by_role("dialog").get_by_role("button", name="Discard").click()
        expect(page.locator(".part")).to_have_count(1)
        for label, text in {"Writer": "openai/test", "Model server": model.url, "Days on air": "1"}.items():
            type_in(field(page, label), text)
        page.get_by_label("What to draft").press("n")
        press(page, "Draft")
        expect(page.locator(".part", has_text="Marmalade").first.locator(".tag")).to_have_text("news")

        go_to(page, "On air")
        press(page, "Run the checks")
        expect(page.locator("pre.slip")).to_have_text("Nothing is in the way.")
        expect(page.get_by_text("Odile Marsh speaks as en-GB-SoniaNeural.")).to_be_visible()
        press(page, "Make the first hour")
        page.get_by_role("link", name="Listen to it").click()
        expect(page.get_by_role("main")).to_contain_text("Low Water")
        assert studio.get("station")["djs"][0]["voiced"]

        press(page, "Pause")
        turn_to(page, "Station")
        go_to(page, "Lore")
        press(page, "Remove Fen notes")
        expect(page.get_by_role("dialog")).to_contain_text("Take 2 pages")
        press(page, "Remove")
        expect(page.locator("pre.slip")).to_have_text("Removed 2 pages.")

    station = load_station(root)
    settings, dj = station.settings, station.dj()
    assert (settings.timezone, settings.genre) == ("Europe/London", "wasteland")
    assert (dj.id, dj.year, dj.voice.edge) == ("odile", 2204, "en-GB-SoniaNeural")
    assert "# What the DJs call the station on air.\n" in (root / "station.toml").read_text()
    assert (
        plots.read_text().strip() == PLOT.format(1).replace("It gets worse.", "The pump is mended.").strip()
    )
    assert not [path for path in (root / ".skywave" / "uploads").rglob("*") if path.is_file()]


def test_a_save_keeps_what_was_changed_meanwhile(page, live, terminal):
    path = terminal.child("station.toml")
    before = path.read_bytes()
    page.set_viewport_size(PHONE)
    visit(page, live, "station")
    try:
        type_in(field(page, "Tone"), "Mine")
        field(page, "Time zone").fill("Asia/Kolkatta")
        revise_settings(terminal.root, tone="Theirs", stakes="High")
        expect(field(page, "Stakes")).to_have_value("High")
        expect(field(page, "Tone")).to_have_value("Mine")
        press(page, "Save")
        expect(page.get_by_role("dialog")).to_contain_text("“Tone” was changed meanwhile, to “Theirs”.")
        press(page, "Keep that")
        expect(notice(page)).to_contain_text(
            '“Time zone”: there is no time zone "Asia/Kolkatta". Did you mean'
        )
        field(page, "Time zone").fill("Asia/Kolkata")
        type_in(page.get_by_label("The world"), "Wet.")
        press(page, "Save")
        expect(notice(page)).to_have_text("Saved.")
        saved = load_station(terminal.root).settings
        assert (saved.tone, saved.stakes, saved.world) == ("Theirs", "High", "Wet.")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    finally:
        path.write_bytes(before)


def test_scripts_are_found_and_changed_in_bulk(page, live):
    day = {"first": "2027-01-06", "last": "2027-01-06"}
    visit(page, live, "review", **day)
    page.get_by_label("Kind").press_sequentially("mu")
    introductions = live.get("djs/host/review", kind="music", **day)["rows"]
    rows = page.locator(".script")
    expect(rows).to_have_count(len(introductions))
    page.get_by_label("Select all").click()
    press(page, "Drop")
    page.get_by_role("dialog").get_by_role("button", name="Drop").click()
    expect(page.locator(".script.dropped")).to_have_count(len(introductions))
    expect(page.locator("pre.slip")).to_have_text(f"Dropped {len(introductions)} scripts.")

    page.get_by_label("Words").fill(introductions[0]["text"].upper())
    expect(rows).to_have_count(1)
    expect(page.get_by_text("1 selected")).to_be_visible()
    page.get_by_label("Only fallbacks").click()
    expect(page.get_by_text("No script matches.")).to_be_visible()
    expect(button(page, "Rewrite")).to_be_disabled()

    page.get_by_label("First day").last.fill("2028-01-01")
    press(page, "Voice these days")
    expect(notice(page)).to_contain_text("Nothing is written for those days.")
    for each in introductions:
        live.send("POST", f"djs/host/hours/{each['hour']}/segments/{each['slot']}/restore")
