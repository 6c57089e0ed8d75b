"""The Radio page, with a folder and with the simulator."""

from playwright.sync_api import expect

from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.virtual_radio import VirtualRadio
from tests.support.browser import notice, press, press_slowly, type_in, visit

KEY = "0123456789abcdef0123456789abcdef"


def test_a_slip_makes_no_folder_and_a_folders_name_is_not_looked_up(page, live, live_station):
    target, sent = page.get_by_label("Radio, port or card"), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    visit(page, live, "radio")
    type_in(target, "lore")
    press(page, "Connect")
    expect(notice(page)).to_contain_text("lore is a folder.")
    for name in ("crad", "no/such", "card.new"):
        type_in(target, name)
        press(page, "Sync")
        expect(page.get_by_role("dialog")).to_contain_text(f"There is no folder {live_station.root / name}.")
        press(page, "Cancel")
    assert sent == []
    assert "is a folder" in live.owner.post("radio/control", json={"target": "lore"}).text

    press(page, "Sync")
    press(page, "Make the folder")
    expect(page.locator("pre")).to_contain_text("host is stocked until")
    assert any((live_station.root / "card.new").iterdir())


def test_a_radio_is_paired_steered_stopped_in_mid_sync_and_missed(page, live, tmp_path):
    (tmp_path / "card").mkdir()
    visit(page, live, "radio")
    with VirtualRadio(Hardware(folder=tmp_path / "card"), KEY) as radio:
        type_in(page.get_by_label("Radio, port or card"), radio.address)
        press(page, "Connect")
        expect(notice(page)).to_contain_text("Type it in “Pairing key”.")
        type_in(page.get_by_label("Pairing key"), f"{KEY}\n")
        volume = page.get_by_label("Volume")
        volume.press("Home")
        for _ in range(7):
            page.keyboard.press("ArrowRight")
        expect(page.get_by_text("35 (maximum")).to_be_visible()

        press(page, "Sync")
        progress = page.get_by_text(" MB", exact=False).and_(page.locator("span"))
        expect(progress).to_be_visible()
        press_slowly(page, "Stop", progress)
        expect(page.get_by_text("Stopped. All finished work is saved.")).to_be_visible()
    expect(page.get_by_text(f"Not connected to {radio.address}.")).to_be_visible()
    expect(volume).to_have_count(0)
    assert KEY not in page.evaluate("JSON.stringify([sessionStorage, localStorage])") + str(
        live.get("activity")
    )
