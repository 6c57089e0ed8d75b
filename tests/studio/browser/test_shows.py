"""Playing, resuming and downloading shows. Most run in this process, as if from a terminal."""

import asyncio
import threading
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from skywave._records.show import EVERYTHING
from skywave._shows.setup import ShowRequest
from skywave._shows.shows import Shows
from skywave._station.revising import revise_settings
from skywave._store.journal import Journal
from skywave.errors import SkywaveError
from tests.support.browser import button, lose_reply, notice, press, turn_to, type_in, visit
from tests.support.cli import Skywave
from tests.support.model_server import ModelServer
from tests.support.providers import Failure
from tests.support.shows import chatter, speaker_of, until

TASK = "where the key is buried"
PRESET = f"""
title = "Two Friends"
premise = "Two friends talk. Today: {{topic}}"
topics = ["Gardens."]
rounds = 2
whisper_every = 1
speakers = [
    {{ name = "Bob", character = "You are slow." }},
    {{ name = "Ann", character = "You are sly.", whispers = ["Tell {{other}} {TASK}."] }},
]
"""
BOTH = ("ann", "bob")


@pytest.fixture
def shows(terminal):
    (terminal.child("shows") / "friends.toml").write_text(PRESET, encoding="utf-8")
    with Journal.of(terminal) as journal:
        yield Shows(terminal, journal)


@contextmanager
def running(shows, show):
    async def run():
        task = asyncio.create_task(shows.run(show))
        while not (stop.is_set() or task.done()):
            await asyncio.sleep(0.02)
        task.cancel()
        with suppress(asyncio.CancelledError, SkywaveError):
            await task

    stop = threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


@pytest.fixture
def show(shows):
    """People have both seats, so it moves only when the test says."""
    created = shows.create(ShowRequest("friends", humans=BOTH, wait_seconds=3600))
    yield created
    shows.end(created)  # Or every later page would offer to resume it.


def answer(shows, show, seat, text):
    until(lambda: shows.info(show).waiting_for == seat)
    shows.answer(show, seat, text)


def audiences(shows, show, text):
    return [event.audience for event in shows.events(show, viewer=EVERYTHING) if event.text == text]


def test_a_half_typed_whisper_keeps_its_audience_through_a_reload_and_the_next_turn(page, live, shows, show):
    line = page.get_by_label("Add a line")
    with running(shows, show):
        shows.pause(show)
        visit(page, live, "shows", show=show)
        page.get_by_label("To", exact=False).and_(page.locator("select")).press("End")
        type_in(line, "Only")
        page.reload()
        line.press("End")
        shows.unpause(show)
        expect(page.get_by_label("Your turn, as Bob")).to_be_visible()
        lose_reply(page, "**/lines")
        page.keyboard.type(" for you\n")
        expect(notice(page)).to_contain_text("does not answer")
        page.keyboard.press("Enter")
        expect(line).to_have_value("")
        answer(shows, show, "bob", "Good day.")
        expect(page.get_by_role("log")).to_contain_text("Good day.")
    assert audiences(shows, show, "Only for you") == [("ann",)]


def test_a_turn_is_said_once_and_a_whisper_that_is_too_late_stays_private(page, live, shows, show):
    with running(shows, show):
        answer(shows, show, "bob", "Good day.")
        visit(page, live, "shows", show=show, viewer="ann")
        lose_reply(page, "**/answer")
        type_in(page.get_by_label("Your turn, as Ann"), "Fine weather.\n")
        whisper = page.get_by_label("as Ann, whispering to Bob")
        expect(page.locator(".your-turn")).to_contain_text(TASK)
        page.get_by_label("A late line").press("Enter")
        expect(page.get_by_label("A late line")).to_have_count(0)
        type_in(whisper, "Under the")

    hasty = shows.setup(show).model_copy(update={"wait_seconds": 0.01, "rounds": 500})
    shows.store.set_setup(show, hasty.model_dump_json()).result()
    with running(shows, show):
        until(lambda: shows.info(show).round > 1)
        shows.pause(show)
        until(lambda: shows.info(show).status == "paused")
        page.reload()
        page.get_by_label("A late line, as Ann, whispering to Bob").press("End")
        page.keyboard.type(" rose\n")
        expect(page.get_by_role("log")).to_contain_text("Under the rose")
    assert audiences(shows, show, "Fine weather.") == [None]
    assert audiences(shows, show, "Under the rose") == [BOTH]

    page.context.clear_cookies()
    page.goto(f"{live.url}/?token={live.tokens[1]}#/shows?show={show}")
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON").click()
    shared = download.value.path().read_text(encoding="utf-8")
    assert ["Fine weather." in shared, TASK in shared, "rose" in shared] == [True, False, False]


def test_windows_share_one_connection_and_take_it_over(page, live, shows, show):
    windows, streams = [page, page.context.new_page(), page.context.new_page()], set()
    page.context.on("request", lambda request: "/events" in request.url and streams.add(request))
    page.context.on("requestfailed", lambda request: streams.discard(request))
    with running(shows, show):
        for window in windows:
            visit(window, live, "shows", show=show)
        press(page, "Pause")
        for window in windows:
            expect(button(window, "Resume")).to_be_visible()
        assert len(streams) == 1
        holder = streams.pop().frame.page
        holder.goto("about:blank")
        first, second = (window for window in windows if window != holder)
        press(first, "Resume")
        expect(button(second, "Pause")).to_be_visible()


def test_a_show_keeps_to_its_budget_wherever_it_is_resumed(page, live, shows, terminal):
    revise_settings(terminal.root, writer={"prices": {"openai/dear": {"input": 1000, "output": 1000}}})
    with ModelServer(chatter) as server:
        visit(page, live, "shows")
        page.get_by_text("Two Friends").first.click()
        typed = {"The show's model": "openai/dear", "Model server": server.url, "Budget": "0.01"}
        for label, text in typed.items():
            type_in(page.get_by_label(label), text)
        press(page, "Start the show")
        expect(page.get_by_role("alert")).to_contain_text("of $0.01 is spent")

        show = page.url.partition("show=")[2]
        Skywave(terminal.root)("show", show, "--resume", "--budget", 0.02)
        turn_to(page, "World")
        press(page, "Resume")
        expect(page.get_by_role("alert")).to_contain_text("of $0.02 is spent")
        expect(page.get_by_label("Budget")).to_have_value("0.02")
        assert server.requests == []

        type_in(page.get_by_label("Budget"), "")
        press(page, "Resume")
        expect(button(page, "Replay")).to_be_visible()


def test_a_debate_with_a_mistyped_judge_is_resumed_scored_and_credited(page, live, shows):
    verdicts = iter(["Tutor Imre spoke well, but the winner is Dov Harker.", "Dov was loud, but Imre wins."])

    def model(request):
        if request.body["model"] == "tset":
            if speaker_of(request):  # The scores must fail first.
                until(lambda: any(event.kind == "score" for event in shows.events(show)))
            return Failure(404, "There is no such model.")
        return next(verdicts) if "Give your verdict" in request.last_message else chatter(request)

    with ModelServer(model) as server:
        models = ("openai/test", "openai/test", "openai/tset")
        show = shows.create(
            ShowRequest("debate", 2, models=models, api_base=server.url, humans=("tutor-imre",))
        )
        with running(shows, show):
            answer(shows, show, "tutor-imre", "I am for it.")
            until(lambda: shows.info(show).status == "stopped")
        shows.leave_seat(show, "tutor-imre")

        visit(page, live, "shows", show=show)
        expect(page.locator(".scores tbody tr")).to_have_text(["1––"])
        page.get_by_text("Resume with another model").click()
        expect(page.get_by_label("Model server")).to_have_value(server.url)
        type_in(page.get_by_label("Model for Arbiter Sela"), "openai/judge")
        press(page, "Resume")
        expect(button(page, "Replay")).to_be_visible()
    expect(page.locator(".scores tbody tr")).to_have_text(["176", "276"])
    expect(page.locator(".turn", has_text="verdict").locator("p")).to_have_text(
        "Dov was loud, but Imre wins."
    )

    with page.expect_download() as markdown:
        page.get_by_role("link", name="Markdown").click()
    text = markdown.value.path().read_text(encoding="utf-8")
    assert "**Tutor Imre (a person):** I am for it." in text
    assert "Round 1: Tutor Imre 7, Dov Harker 6." in text and "has no scores" not in text
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a page").click()
    download.value.save_as(saved := shows.station.root.with_name("debate.html"))
    page.goto(saved.as_uri())
    expect(page.locator(".seat p")).to_have_text(["a person and openai/test", "openai/test", "openai/judge"])
    expect(page.locator(".scores tr")).to_contain_text(["Round", "176", "276", "Total1412"])
