"""Runs: what a resume spends and whom it calls, and what stays true on the page while they go on."""

import shutil

import pytest
from playwright.sync_api import expect

from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.tasks import run_to_end
from skywave.errors import SkywaveError
from tests.support.browser import button, notice, press, turn_to, type_in, visit
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging
from tests.support.providers import Failure


@pytest.fixture
def dj(terminal, request):
    """A DJ of the test's own, with no broadcast."""
    name = f"dj{request.function.__code__.co_firstlineno}"
    settings = terminal.child("station.toml").read_bytes()
    path = shutil.copy(terminal.child("djs") / "host.toml", terminal.child("djs") / f"{name}.toml")
    yield name
    path.unlink()
    terminal.child("station.toml").write_bytes(settings)
    with Journal.of(terminal) as journal:  # Or every later page would warn of a DJ with no file.
        journal.write(
            *((f"DELETE FROM {table} WHERE dj = ?", (name,)) for table in ("hours", "broadcasts"))
        ).result()


def in_a_terminal(station, **flags):
    return run_to_end(generate(load_station(station.root), Request(**flags)))


def test_a_new_window_opens_on_a_dj_who_is_on_air(page, live, terminal, dj):
    revise_settings(terminal.root, djs=[dj, "host"])
    visit(page, live, "listen")
    expect(page.get_by_role("radio").last).to_be_checked()
    assert "/stream/host.mp3" in page.get_by_role("textbox", name="This channel").input_value()


def test_a_refusal_names_the_field(page, live):
    visit(page, live, "generate")
    type_in(page.get_by_label("How much"), "5000")
    page.get_by_label("Counted in").press("ArrowDown")
    press(page, "Start")
    expect(notice(page)).to_have_text("“How much” cannot be 5000. Give a number above 0, up to 1,100.")
    turn_to(page, "Shows")
    press(page, "Start the show")
    expect(notice(page)).to_contain_text("Name one as “The show's model”")


def test_a_resume_keeps_the_budget_and_takes_a_corrected_writer_and_server(page, live, terminal, dj):
    prices = {name: {"input": 100, "output": 100} for name in ("openai/old", "openai/new")}
    revise_settings(terminal.root, writer={"prices": prices})
    with ModelServer(lambda _: Failure(404, "No such model.")) as old, ModelServer(obliging) as new:
        with pytest.raises(SkywaveError, match="does not know this model"):
            writer = {"model": "openai/old", "api_base": old.url, "budget": 5}
            in_a_terminal(terminal, dj=dj, hours=9, scripts_only=True, **writer)
        calls = len(old.requests)
        visit(page, live, "generate", dj=dj)
        expect(page.get_by_label("Model server")).to_have_value(old.url)
        expect(page.get_by_text("written by openai/old, with a budget of $5.")).to_be_visible()
        for label, text in {"Writer": "openai/new", "Model server": new.url, "Budget": "0.9"}.items():
            type_in(page.get_by_label(label), text)
        page.reload()
        press(page, "Resume")
        expect(page.locator("pre")).to_contain_text("of $0.9 is spent")
        expect(page.locator("pre")).to_contain_text("To go on, press Resume.")
        assert (len(old.requests), {request.body["model"] for request in new.requests}) == (calls, {"new"})

    page.evaluate("sessionStorage.clear()")  # As on another device.
    page.reload()
    expect(page.get_by_text("written by openai/new, with a budget of $0.9.")).to_be_visible()
    expect(page.get_by_label("Budget")).to_have_value("0.9")
    in_a_terminal(terminal, dj=dj, resume=True, model="house")
    expect(page.locator(".tag")).to_have_text("finished")
    expect(page.locator(".slip")).to_have_count(0)


def test_voice_it_takes_the_menus_voice_for_every_silent_hour(page, live, terminal, dj):
    revise_settings(terminal.root, voice="piper")
    for start in ("2039-01-01T08:00", "2039-01-01T09:00"):
        in_a_terminal(terminal, dj=dj, start=start, hours=1, segments_per_hour=1, scripts_only=True)
    visit(page, live, "generate", dj=dj)
    page.get_by_role("combobox", name="Voice").press("e")
    press(page, "Voice it")
    expect(page.locator("pre")).to_have_text("Voiced 2 hours.")
    expect(button(page, "Voice it")).to_have_count(0)
    expect(page.get_by_role("link", name="Listen to it")).to_be_visible()
    with Journal.of(terminal) as journal:
        assert [hour.engine for hour in Ledger(journal, dj).voiced().values()] == ["edge", "edge"]


def test_a_selection_is_rewritten_and_a_day_voiced_in_bulk(page, live, terminal, dj):
    in_a_terminal(terminal, dj=dj, start="2039-01-01T23:00", hours=2, segments_per_hour=2, scripts_only=True)
    visit(page, live, "review", dj=dj)
    page.locator(".script input").nth(1).click()
    press(page, "Rewrite")
    expect(page.get_by_role("dialog")).to_contain_text("Rewrite 1 script, with no budget?")
    page.get_by_role("dialog").get_by_role("button", name="Rewrite").click()
    expect(page.locator("pre")).to_have_text("Rewrote 1 script.")
    expect(page.locator(".script").nth(1)).to_contain_text("edited")

    page.get_by_label("First day").last.fill("2039-01-02")
    press(page, "Voice these days")
    expect(page.locator("pre")).to_have_text("Voiced 1 hour.")


def test_an_open_story_stays_open_while_more_is_written(page, live, terminal, dj):
    in_a_terminal(terminal, dj=dj, start="2039-01-01T00:00", hours=12, scripts_only=True)
    visit(page, live, "world", dj=dj)
    page.locator("summary.arc:visible").first.click()
    told = page.locator(".tellings:visible button").first.text_content()
    acts = page.locator(".act").count()
    in_a_terminal(terminal, dj=dj, hours=24, scripts_only=True)
    expect(page.locator(".act")).not_to_have_count(acts)
    expect(page.locator(".tellings:visible button").first).to_have_text(told)


def test_a_failure_is_told_once_beside_a_finished_run(page, live, terminal, dj):
    in_a_terminal(terminal, dj=dj, start="2039-01-01T08:00", hours=1, scripts_only=True)
    visit(page, live, "generate", dj=dj)
    expect(page.locator(".tag")).to_have_text("finished")
    page.get_by_text("More settings").click()
    page.get_by_label("Start (").fill("2038-12-31T08:00")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text(
        "Clear “Start” to append, or replace all from there with skywave generate --redo-from "
        "2038-12-31T08:00 --hours 2."
    )
    page.reload()
    expect(page.locator(".tag")).to_have_text("finished")
    expect(page.get_by_role("alert")).to_have_count(0)
