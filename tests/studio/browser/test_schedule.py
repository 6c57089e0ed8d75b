"""Scripts, messages and the world: no words are lost, and nothing stale is shown."""

from playwright.sync_api import expect

from tests.support.browser import button, lose_reply, notice, press, turn_to, type_in, visit
from tests.support.studio import SECRET_LORE


def test_a_script_being_edited_outlasts_whatever_happens_around_it(page, live, hour_at):
    path = f"djs/host/hours/{hour_at('2027-01-06T02:00')}/segments/0"
    chip, script = page.get_by_role("button", name="02:00"), page.get_by_label("Script")
    visit(page, live, "schedule", day="2027-01-06")
    chip.click()
    type_in(script, "Half a")
    for leave in (lambda: page.keyboard.press("Escape"), lambda: press(page, "Close"), page.reload):
        leave()
        chip.click()
        expect(script).to_have_value("Half a")

    script.press("End")
    live.send("PUT", path, text="From the phone.")
    expect(page.get_by_role("dialog")).to_contain_text("still saysFrom the phone.")
    page.keyboard.type(" thought")
    expect(script).to_have_value("Half a thought")

    press(page, "Discard my changes")
    expect(script).to_have_value("From the phone.")

    type_in(script, " ")
    press(page, "Save")
    expect(notice(page)).to_have_text("“Script” is empty. Fill it in.")
    type_in(script, "Mine.")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("by owner")
    live.send("PUT", path, text="Theirs.")
    expect(script).to_have_value("Theirs.")

    type_in(script, "One more")
    press(page, "Voice this hour")
    expect(page.get_by_label("This segment")).to_be_visible()
    expect(script).to_have_value("One more")


def test_a_message_is_kept_as_a_draft_added_once_and_shown_on_its_chip(page, live):
    visit(page, live, "schedule", day="2027-01-06")
    page.get_by_text("Add a message").click()
    type_in(page.get_by_label("to read"), "Hello Sam")
    turn_to(page, "World")
    page.go_back()
    expect(page.get_by_label("to read")).to_have_value("Hello Sam")
    lose_reply(page, "**/messages")
    press(page, "Put it on air")
    expect(notice(page)).to_contain_text("does not answer")
    press(page, "Put it on air")
    expect(notice(page)).to_contain_text("open it and press “Voice this hour”.")
    expect(page.get_by_label("to read")).to_have_value("")
    expect(page.locator('.segment[data-kind="message"] > :last-child')).to_have_text(["Hello Sam"])
    hour = live.get("djs/host/days/2027-01-06")["hours"][8]
    assert [each["subject"] for each in hour["segments"] if each["kind"] == "message"] == ["Hello Sam"]


def test_a_waiting_message_is_edited_and_another_years_date_says_so(page, live):
    added = live.send("POST", "djs/host/messages", text="Helo", at="2039-05-01T09:00")
    visit(page, live, "schedule", day="2039-05-01")
    expect(page.get_by_role("heading", name="1 May 2039")).to_be_visible()
    expect(page.get_by_text("Waiting for a break")).to_contain_text("1 May 2039, 09:00")
    press(page, "Edit")
    type_in(page.get_by_role("textbox", name="Message"), "Hello")
    page.keyboard.press("Escape")
    press(page, "Edit")
    press(page, "Save")
    expect(page.locator("li.heading p").first).to_have_text("Hello")
    assert live.get("djs/host/messages") == [{**added, "text": "Hello"}]
    press(page, "Remove")
    expect(button(page, "Edit")).to_have_count(0)


def test_a_message_that_could_not_be_voiced_says_so_until_it_is(page, live, speech, monkeypatch):
    monkeypatch.setattr(speech, "fault", "junk")
    visit(page, live, "schedule", day="2027-01-04")
    page.get_by_text("Add a message").click()
    type_in(page.get_by_label("to read"), "Tea is ready")
    page.keyboard.press("Enter")
    expect(page.get_by_text("08:00 could not be voiced")).to_be_visible()
    expect(page.get_by_text("does not have this hour's changes")).to_be_visible()
    expect(page.get_by_role("alert")).not_to_contain_text("skywave")
    speech.fault = None
    press(page, "Try again")
    expect(page.get_by_text("does not have this hour's changes")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_lore_results_follow_the_name_above_them(page, live):
    lose_reply(page, "**/djs/*/world/*", "GET")  # The page tries again by itself.
    visit(page, live, "world")
    page.get_by_label("As known to").press("End")
    type_in(page.get_by_label("Search for"), "spoons")
    page.keyboard.press("Enter")
    expect(page.get_by_text(SECRET_LORE)).to_be_visible()
    page.get_by_label("As known to").press("Home")
    expect(page.locator('[data-kind="lore"] b')).to_have_text(["Gull Harbour"])
