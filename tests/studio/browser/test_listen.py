"""The Listen page."""

import re

from playwright.sync_api import expect

from tests.support.air import eventually
from tests.support.browser import button, press, turn_to, visit

PLAYING = "audio => !audio.paused && audio.currentTime > 0 && audio.webkitAudioDecodedByteCount > 0"
LOCK_SCREEN = "[navigator.mediaSession.playbackState, navigator.mediaSession.metadata.title]"


def wait_for_sound(page):
    eventually(lambda: page.locator("#speaker").evaluate(PLAYING))


def tune_in(page, time):
    page.get_by_label("Another time").fill(time)
    press(page, "Tune in")
    wait_for_sound(page)


def test_now_is_the_stream_whose_addresses_are_shown(page, live):
    def listeners():
        return live.get("djs/host/stream")["listeners"]

    visit(page, live, "listen")
    expect(page.get_by_role("textbox", name="This channel")).to_have_value(
        f"{live.url}/stream/host.mp3?token={live.tokens[1]}"
    )
    eventually(lambda: page.get_by_alt_text("QR code").evaluate("code => code.naturalWidth"))
    press(page, "Play")
    wait_for_sound(page)
    assert listeners() == 1
    press(page, "Pause")
    eventually(lambda: listeners() == 0)


def test_it_plays_on_past_the_last_hour_says_so_and_tells_the_lock_screen(page, live, hour_at):
    visit(page, live, "listen")
    tune_in(page, "2027-01-04T08:59")
    page.goto(f"{live.url}/#/listen?at={hour_at('2027-01-04T09:00') - 2}")
    expect(page.get_by_text("Nothing is scheduled at this time, so music fills in.")).to_be_visible()
    expect(page.locator(".dial time")).to_contain_text("09:00:")
    wait_for_sound(page)
    title = page.locator(".dial .now-playing").text_content()
    assert title.endswith(" (filler music)")
    assert page.evaluate(LOCK_SCREEN) == ["playing", title]

    tune_in(page, "2027-03-01T08:20")
    expect(page.get_by_text(re.compile("this is a rerun from Mon,? 4 Jan.*08:00"))).to_be_visible()
    expect(page.locator(".dial .now-playing")).to_contain_text("(rerun)")
    expect(page.locator('.transcript [data-kind="time"]')).to_have_count(0)


def test_a_link_opens_playing_and_the_volume_takes_every_key_during_events(page, live, hour_at):
    visit(page, live, "schedule", day="2027-01-04")
    page.get_by_role("link", name="Listen from 08:00").click()
    expect(button(page, "Pause")).to_be_visible()
    wait_for_sound(page)
    expect(page.locator(".transcript .spoken")).to_be_visible()

    volume = page.get_by_role("slider", name="Volume")
    volume.click()
    live.send("POST", f"djs/host/hours/{hour_at('2027-01-04T08:00')}/voice")
    for _ in range(12):
        page.keyboard.press("ArrowDown", delay=100)
    expect(volume).to_have_attribute("aria-valuenow", "40")
    assert page.locator("#speaker").evaluate("audio => audio.volume") == 0.4


def test_the_transcript_and_the_stream_come_back_after_a_network_blip(page, live):
    visit(page, live, "listen")
    expect(page.get_by_label("Transcript")).to_be_visible()
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: ".mp3" in request.url):
        press(page, "Play")
    page.context.set_offline(False)
    wait_for_sound(page)

    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/air")):
        page.get_by_label("Another time").fill("2027-01-04T08:20")
        page.keyboard.press("Enter")
    expect(page.get_by_label("Transcript")).to_have_count(0)
    page.context.set_offline(False)
    expect(page.locator('.transcript button[data-kind="time"]')).to_contain_text("08:00")


def test_the_friends_link_leaves_the_owner_the_owner(page, live):
    friends = f"{live.url}/?token={live.tokens[1]}"
    page.goto(friends)
    expect(page.locator("#connection")).to_have_text("Studio · guest")
    page.goto(live.link)
    page.goto(friends)
    turn_to(page, "Generate")
    expect(page.locator("#connection")).to_have_text("Studio")
