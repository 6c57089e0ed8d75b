"""Whole visits to the studio."""

import re
import signal

from playwright.sync_api import expect

from skywave._broadcast.log import read_log
from skywave._music.importing import add_music
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.virtual_radio import VirtualRadio
from tests.support.browser import PHONE, press, turn_to
from tests.support.model_server import ModelServer
from tests.support.sound import melody, write_audio
from tests.support.studio import MARKUP, RunningStudio, chatty, small_station

KEY = "0123456789abcdef0123456789abcdef"
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll("body *")]
    .filter((each) => each.checkVisibility() && each.textContent.trim())
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def test_an_hour_is_generated_heard_edited_and_synced_to_the_simulator(page, tmp_path, speech):
    station = small_station(tmp_path / "station")
    (tmp_path / "card").mkdir()
    # The built-in tunes would take the simulated Wi-Fi minutes.
    write_audio(tmp_path / "The Gulls - Low Tide.wav", melody(40))
    add_music(station, [tmp_path / "The Gulls - Low Tide.wav"])
    with (
        RunningStudio(station.root, env={**speech.env, "SKYWAVE_KEY": KEY}) as studio,
        VirtualRadio(Hardware(folder=tmp_path / "card"), KEY) as radio,
    ):
        page.goto(studio.link)
        expect(page.get_by_role("heading", level=1)).to_have_text("Radio <b>Test</b>")
        turn_to(page, "Listen")
        page.get_by_role("link", name="Generate an hour or two.").click()
        page.get_by_label("How much").fill("1")
        press(page, "Start")
        expect(page.locator("pre")).to_contain_text("Segments: 4")

        page.get_by_role("link", name="Listen to it").click()
        expect(page.locator(".transcript .spoken")).to_be_visible()
        expect(page.locator(".dial time")).to_have_text(re.compile(r"\d\d:00:(?!00)"))
        assert page.locator("#speaker").evaluate("audio => audio.webkitAudioDecodedByteCount") > 0
        second = list(read_log(station))[1]
        page.locator(".transcript button", has_text=second.text).click()
        expect(page.locator(".transcript [aria-current]")).to_contain_text(second.text)
        press(page, "Pause")

        turn_to(page, "Radio")
        page.get_by_label("Radio, port or card").fill(radio.address)
        press(page, "Sync")
        expect(page.get_by_text("host is stocked until")).to_be_visible()

        spoken = len(speech.requests)
        turn_to(page, "Schedule")
        page.locator(".segment").first.click()
        page.get_by_label("Script").fill(f"Good day to the harbour. {MARKUP}")
        press(page, "Save")
        expect(page.get_by_role("dialog")).to_contain_text("by owner")
        expect(page.get_by_label("This segment")).to_be_visible()
        page.get_by_label("This segment").evaluate("audio => audio.play()")
        page.keyboard.press("Escape")
        expect(page.locator(".segment").first).to_contain_text(MARKUP)
        assert page.locator("main img").count() == 0

        turn_to(page, "Radio")
        press(page, "Sync")
        expect(page.get_by_text("Sent 1 clip,")).to_be_visible()
        assert len(speech.requests) == spoken + 1

        press(page, "Connect")
        page.get_by_label("Volume").fill("35")
        expect(page.get_by_text("35 (maximum")).to_be_visible()
        assert KEY not in page.content()


def test_a_campaign_is_played_through_a_reload_and_a_restart(page, station):
    with RunningStudio(station.root, "--allow-host", "radio.example") as studio, ModelServer(chatty) as model:
        page.goto(studio.link)
        turn_to(page, "Shows")
        page.get_by_text("Dice and Consequences").click()
        page.get_by_label("The show's model").fill("openai/test")
        page.get_by_label("Model for Brunna").fill("openai/other")
        page.get_by_label("Rounds").fill("3")
        page.get_by_label("I'll play Pip").check()
        page.get_by_label("Model server").fill(model.url)
        press(page, "Start the show")

        def play(words):
            page.get_by_label("Your turn, as Pip").fill(words)
            page.keyboard.press("Enter")
            expect(page.get_by_role("log")).to_contain_text(words)

        def story_at_my_turn(round_number):
            expect(page.locator(".die")).to_have_count(3 * round_number - 2)
            expect(page.locator(".your-turn")).to_contain_text("The show waits")
            return page.get_by_role("log").text_content()

        play(f"I pick the lock. {MARKUP}")
        story = story_at_my_turn(2)
        assert story.count("secret goal") == 1
        page.reload()
        assert story_at_my_turn(2) == story

        studio.stop(signal.SIGKILL)
        expect(page.locator("#connection")).to_have_text("Reconnecting")
        studio.start_again()
        newcomer = page.context.new_page()
        newcomer.goto(studio.url)
        expect(newcomer.get_by_text("Unfinished: Dice and Consequences, round 2")).to_be_visible()
        turn_to(newcomer, "Shows")
        expect(newcomer.get_by_label("The show's model")).to_have_value("openai/test")
        expect(newcomer.get_by_label("Model server")).to_have_value(model.url)
        newcomer.close()
        press(page, "Resume")
        assert story_at_my_turn(2) == story
        play("I hide behind the goat.")
        assert story_at_my_turn(3).startswith(story)
        assert {request.body["model"] for request in model.requests} == {"test", "other"}

        page.get_by_label("View as").select_option("*")
        expect(page.get_by_text("secret goal")).to_have_count(3)
        secrets = page.locator(".turn.private p").all_text_contents()
        press(page, "End the show")
        press(page, "Cancel")
        press(page, "End the show")
        press(page, "End it")
        press(page, "Replay")
        expect(page.locator(".die")).to_have_count(0)
        press(page, "Skip to the end")
        expect(page.locator(".die")).to_have_count(7)

        show = page.url.partition("#")[2]
        page.context.clear_cookies()
        page.goto(f"{studio.url}/?token={studio.tokens[1]}#{show}")
        expect(page.get_by_role("log")).to_contain_text("I hide behind the goat.")
        assert not any(secret in page.locator("body").text_content() for secret in secrets)
        with page.expect_download() as download:
            page.get_by_role("link", name="Download as a page").click()
        download.value.save_as(station.root / "show.html")
    page.goto((station.root / "show.html").as_uri())
    words = page.locator("main").text_content()
    assert MARKUP in words
    assert not any(secret in words for secret in secrets)
    assert page.locator("img, script, link").count() == 0


def test_every_page_fits_a_phone_and_the_set_works_by_keyboard(page, live):
    page.set_viewport_size(PHONE)
    page.goto(live.link)
    for name in ("Schedule", "World", "Generate", "Shows", "Radio", "Station", "Listen"):
        turn_to(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], name
        assert page.evaluate(SMALLEST_TYPE) >= 12, name
    expect(page.get_by_role("link", name="Radio")).to_be_in_viewport(ratio=1)
    page.get_by_label("Another time").fill("2027-01-04T08:20")
    page.keyboard.press("Enter")
    expect(page.locator(".dial time")).to_contain_text("08:20:")
    page.get_by_role("slider", name="Volume").press("ArrowDown")
    assert page.locator("#speaker").evaluate("audio => [audio.paused, audio.volume]") == [False, 0.95]
