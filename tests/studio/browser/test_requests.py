from playwright.sync_api import expect

from tests.support.browser import notice, press, type_in, visit


def test_a_song_in_doubt_is_chosen_requested_and_taken_back(page, live):
    chip = page.locator('.segment[data-kind="request"]')
    visit(page, live, "schedule", day="2027-01-05")
    page.get_by_text("Request a song").click()
    type_in(page.get_by_label("Song", exact=True), "mara ellis")
    type_in(page.get_by_label("Dedicated to"), "<b>Sam</b>")
    press(page, "Play it")
    press(page, "Mara Ellis - Close Your Eyes")
    expect(notice(page)).to_contain_text(
        "Close Your Eyes, for <b>Sam</b>. host has it for the 2027-01-05 08:00"
    )
    expect(page.get_by_label("Song", exact=True)).to_have_value("")
    chip.click()
    assert "<b>Sam</b>" in page.get_by_label("Script").input_value()
    press(page, "Drop")
    press(page, "Remove")
    expect(chip).to_have_count(0)

    visit(page, live, "schedule", day="2038-05-01")
    page.get_by_text("Request a song").click()
    type_in(page.get_by_label("Song", exact=True), "slow watr")
    page.keyboard.press("Enter")
    waiting = page.get_by_role("listitem").filter(has_text="Slow Water")
    expect(waiting).to_contain_text("1 May 2038, 08:00")
    assert all(each["text"] for each in live.get("djs/host/messages"))
    waiting.get_by_role("button", name="Remove").click()
    expect(waiting).to_have_count(0)
