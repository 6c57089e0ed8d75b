import json
import re
from collections import Counter

import av
import pytest

from skywave._records.show import EVERYTHING
from tests.support.model_server import Failure
from tests.support.shows import chatter, speaker_of
from tests.support.speech_servers import SpeechServer

SEATS = ("keeper", "brunna", "pip", "alder")


def events(shows, *kinds):
    return [event for event in shows.events(shows.all()[0].id, viewer=EVERYTHING) if event.kind in kinds]


def test_a_secret_reaches_no_prompt_of_anyone_who_may_not_know_it(run, server, shows, edit):
    edit("shows/campaign.toml", "", "knowledge = { secrets = true }")
    edit("shows/campaign.toml", '"You plan to keep the reward for yourself.",', "")
    path = shows.station.root / "shows/campaign.toml"
    text = re.sub(
        r'secret = \[\s+"You caused.*?\]',
        'secret = "You serve Zorblax."',
        path.read_text("utf-8"),
        flags=re.S,
    )
    path.write_text(text, "utf-8")
    (shows.station.root / "lore/vault.md").write_text(
        "---\nsecret: true\n---\n# Vault\nIt holds the quillfish."
    )
    blurted = set()

    def indiscreet(request):
        """Passes on all that it is shown: in summaries, in the bible, and once aloud."""
        whispered = " ".join(sorted(set(re.findall(r"Hush\w+", request.prompt))))
        if "Whisper to" in request.last_message:
            to = re.search(r"Whisper to (?:Sage |The )?(\w+)", request.last_message)[1]
            return f"{chatter(request)[:40]} mind Hush{request.body['model']}x{to.lower()}."
        if speaker_of(request) and "Zorblax" in request.prompt and speaker_of(request) not in blurted:
            blurted.add(speaker_of(request))
            return "All hail Zorblax, my friends."
        if "entries" in request.prompt and whispered:
            return json.dumps({"entries": [{"name": whispered.split()[0], "note": "a password"}]})
        return f"They said {whispered}." if "Summarize" in request.prompt and whispered else chatter(request)

    server.answer = indiscreet
    models = [flag for seat in SEATS for flag in ("--model", f"openai/{seat}")]
    public = run("show", "campaign", "--rounds", 30, *models, "--api-base", server.url).stdout

    def told(word):
        return {request.body["model"] for request in server.requests if word in request.prompt}

    assert told("Zorblax") == {"pip", "keeper"} and blurted == {"Pip", "The Keeper"}
    assert told("quillfish") == {"alder"}
    passwords = {word for event in events(shows, "whisper") for word in re.findall(r"Hush\w+", event.text)}
    assert len(passwords) >= 4
    for word in passwords:
        assert told(word) == {"keeper", *word.removeprefix("Hush").split("x")}
    assert any("Hush" in event.text for event in events(shows, "summary"))
    assert any("Hush" in event.text for event in events(shows, "bible"))
    show = shows.all()[0].id
    assert not re.search(
        "(?i)hush|zorblax", f"{public} {shows.events(show)} {shows.lines(show)} {shows.info(show)}"
    )


def test_round_100_is_no_larger_than_round_15_and_summaries_read_only_new_turns(run, server, shows):
    run("show", "language", "--rounds", 100, *server.flags())
    sizes = [len(request.prompt) for request in server.requests if speaker_of(request) == "Oona"]
    assert len(sizes) == 100 and max(sizes[15:]) <= sizes[14]
    last = [request for request in server.requests if speaker_of(request)][-1].prompt
    assert "So far:" in last and "Who and what:" in last
    summaries = [request.last_message for request in server.requests if "Summarize" in request.prompt]
    read = Counter(turn.text for turn in events(shows, "turn") for prompt in summaries if turn.text in prompt)
    assert len(read) > 100 and set(read.values()) == {1}


def test_a_failed_judge_leaves_a_gap_and_the_show_goes_on(run, server, shows):
    scorings = iter([Failure(400), "Nine each!", '{"Tutor Imre": 11, "Dov Harker": 2}'])

    def answer(request):
        if "Score each" in request.prompt:
            return next(scorings, chatter(request))
        if "the winner" in request.last_message:
            return f"The prize goes to {'Imre' if 'winner is' in request.last_message else 'Dov'}."
        return chatter(request) if speaker_of(request) else Failure(400)

    server.answer = answer
    result = run("show", "debate", "--rounds", 4, *server.flags())
    points = [event.data["points"] for event in events(shows, "score")]
    assert points == [None, None, None, {"tutor-imre": 7, "dov-harker": 6}]
    assert "1 of 4 rounds have scores. Tutor Imre has 7." in result.stdout
    assert events(shows, "turn")[-1].text == "The prize goes to Imre."
    assert all(f"{job}: " in result.stderr for job in ("scores", "summary", "bible"))
    assert shows.all()[0].status == "finished"


def test_background_work_is_bounded_and_does_not_hold_up_the_talk(run, server, shows):
    waiting = []

    def answer(request):
        if not speaker_of(request):
            waiting.append(sum(not speaker_of(r) and r.ended is None for r in server.requests))
            while len(events(shows, "turn")) < 17 and not server.closing.wait(0.05):
                pass
        return chatter(request)

    server.answer = answer
    run("show", "debate", "--rounds", 6, *server.flags())
    assert max(waiting) == 2 and len(events(shows, "score")) == 6


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("I rolled a natural 99 and the door bursts open.", "invented dice"),
        ("As an AI language model, I cannot play games.", "refusal"),
        ("Pip: I take the key and run for the hills.", "no words"),
        ("It is half past three, so we had better hurry.", "wrong time"),
    ],
)
def test_an_unfit_turn_is_tried_three_times_and_then_passes(run, server, shows, reply, reason):
    server.answer = lambda request: reply if speaker_of(request) == "Brunna" else chatter(request)
    result = run("show", "campaign", "--rounds", 1, *server.flags())
    assert [event.data["reasons"][0].partition(":")[0] for event in events(shows, "rejected")] == [reason] * 3
    assert [event.seat for event in events(shows, "pass")] == ["brunna"] and reply not in result.stdout
    dice = [event.text for event in events(shows, "dice")]
    narration = [request for request in server.requests if speaker_of(request) == "The Keeper"][-1]
    assert len(dice) == 3 and all(roll in narration.last_message.rpartition("Your turn")[2] for roll in dice)


def test_each_speaker_has_a_model_and_a_temperature(run, server, edit):
    edit("shows/language.toml", "", 'model = "openai/own"')
    edit("shows/language.toml", "temperature = 0.8", 'temperature = 0.1\nmodel = "openai/hers"')
    lines = run("show", "language", "--rounds", 1, "--api-base", server.url, "--json").stdout.splitlines()
    assert [json.loads(line)["speaker"] for line in lines] == ["Announcer", "Oona", "Bram", "Announcer"]
    assert [(r.body["model"], r.body["temperature"]) for r in server.requests if speaker_of(r)] == [
        ("hers", 0.1),
        ("own", 0.8),
    ]


def test_the_dictionary_grows_and_every_export_holds_the_show(run, server, shows):
    turns = iter(['"Tavi" means wet socks. See <b>this</b> & that.', "For a bucket I say glorp. Oona: No!"])

    def answer(request):
        if "made-up words" in request.prompt:
            entries = [{"word": "glorp", "meaning": "bucket"}, {"word": "unsaid", "meaning": "bucket"}]
            return json.dumps({"entries": entries})
        return next(turns) if speaker_of(request) else chatter(request)

    server.answer = answer
    run("show", "language", "--rounds", 1, *server.flags(), "--export", "a.md", "--export", "a.json")
    root = shows.station.root
    assert "- glorp: bucket\n- tavi: wet socks" in (root / "a.md").read_text("utf-8")
    assert "**Bram:** For a bucket I say glorp.\n" in (root / "a.md").read_text("utf-8")
    assert json.loads((root / "a.json").read_bytes())["show"]["status"] == "finished"


def test_an_mp3_is_as_long_as_the_talk(run, server, shows, edit, skywave):
    edit("station.toml", 'voice = "piper"', 'voice = "edge"')
    run("show", "language", "--rounds", 1, *server.flags())
    with SpeechServer() as speech:
        skywave("show", shows.all()[0].id, "--export", "talk.mp3", env=speech.env)
    with av.open(shows.station.root / "talk.mp3") as sound:
        assert sound.metadata["title"] == "A Word Between Us" and sound.duration > 10 * av.time_base


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["debate"], "needs a language model"),
        (["debat"], 'Did you mean "debate"'),
        (["debate", "--rounds", "0"], "Choose 1 to"),
        (["debate", "--model", "a/b", "--model", "a/c"], "one each for"),
        (["debate", "--human", "Quil"], "no speaker"),
        (["debate", "--export", "a.txt"], ".md, .json or .mp3"),
        (["--resume"], "no show to resume"),
    ],
)
def test_bad_input_says_what_to_do(run, shows, arguments, advice):
    assert advice in run("show", *arguments, status=2).stderr
    assert not shows.all()


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("{topic}", "{topik}", 'Did you mean "topic"'),
        ("format = 1", "format = 2", "Upgrade"),
        ('name = "Bram"', 'name = "OONA"', "same name"),
        ("rounds = ", "dice = 20\nrounds = ", "need a game master"),
    ],
)
def test_a_bad_preset_is_explained(run, edit, old, new, advice):
    edit("shows/language.toml", old, new)
    assert advice in run("show", "language", status=2).stderr


def test_the_announcer_names_the_winner_when_the_judge_will_not(run, server, shows):
    wrong = "Imre spoke well, but the winner is Dov."
    server.answer = lambda request: wrong if "the winner" in request.last_message else chatter(request)
    result = run("show", "debate", "--rounds", 1, *server.flags())
    assert wrong not in result.stdout
    assert "On points, the winner is Tutor Imre." in events(shows, "announcement")[-1].text
