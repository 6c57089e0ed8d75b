"""dj new, dj import and dj audition."""

import json
import re
import wave

import pytest

from skywave._cli.commands.dj import new
from skywave._djs.audition import Audition
from skywave._djs.card import open_card
from skywave._djs.files import new_dj_path
from skywave._djs.from_lore import draft, find_article
from skywave._station.dj import DjFile
from skywave._station.station import load_station
from skywave._support.endpoints import Route
from skywave._writing.models.client import ModelClient
from skywave.errors import InputError
from tests.support.cli import Skywave
from tests.support.model_server import ModelServer, in_turn
from tests.support.speech_servers import SpeechServer

CARD = {
    "name": 'Zoë "Zed" Marsh',
    "tone": "dry",
    "catchphrases": ["Stay dry.", "C:\\ is for coast"],
    "system_prompt": "You are Zoë.\nYou love boats.",
    "knowledge_constraints": {
        "temporal_cutoff_year": 2204,
        "region": "Sedge Reach",
        "forbidden_topics": ["submarines"],
        "forbidden_factions": ["Brass Admiralty"],
    },
}
DRAFT = {"character": "Tam keeps bees and opinions.", "tone": "slow", "catchphrases": ["Mind the hive."]}


@pytest.fixture
def tam(small):
    text = (
        "Tam keeps bees. He hums.\n\nIn 2190 he won a cup.\n\nIn 2199 he lost it. In 2260 a statue went up."
    )
    small.note("Tam", text, kind="person", year=2150, until=2210, region="Uplands")
    return small


def test_a_new_file_loads_with_a_comment_on_every_setting(small):
    Skywave(small.root)("dj", "new", "Sam Hill", "--year", 2200)
    assert load_station(small.root).dj("sam-hill").label == "Sam Hill (2200)"
    path = small.root / "djs/sam-hill.toml"
    text = path.read_text(encoding="utf-8")
    assert all(re.search(rf"(?m)^(# )?\[?{key}\b", text) for key in DjFile.model_fields)
    path.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", text), encoding="utf-8")
    assert load_station(small.root).dj("sam-hill").catchphrases == ("Mind how you go.",)


def test_a_name_never_overwrites_a_file_or_leaves_the_folder(small):
    station = load_station(small.root)
    for name in ("sam", "Sam Reed", "..."):
        with pytest.raises(InputError):
            new_dj_path(station, name)
    assert new_dj_path(station, "../../Con") == small.root / "djs/con-dj.toml"


def test_with_no_model_an_article_gives_its_own_words(tam, monkeypatch):
    monkeypatch.chdir(tam.root)
    new(article="tam")
    dj = load_station(tam.root).dj("tam")
    assert (dj.label, dj.character) == ("Tam (2190, Uplands)", "Tam keeps bees. He hums.")
    with pytest.raises(InputError, match='Did you mean "Tam"'):
        find_article(load_station(tam.root), "Tamm", None, tam.reporter)


def test_a_model_drafts_from_what_the_dj_may_know(tam):
    station = load_station(tam.root)
    article, plain = find_article(station, "Tam", None, tam.reporter), DjFile(name="Tam", year=2195)
    future = json.dumps({**DRAFT, "character": "Tam has a statue from 2260."})
    answers = in_turn("I cannot.", future, f"Here:\n```json\n{json.dumps(DRAFT)}\n```", "{}")
    with ModelServer(answers) as server:
        route = Route("ollama_chat/test", server.url, trusted=True)
        drafts = [
            draft(plain, article, ModelClient(route, station.settings.writer), tam.reporter) for _ in "ab"
        ]
    assert drafts == [DjFile(name="Tam", year=2195, **DRAFT), plain]
    assert "won a cup" in server.requests[0].prompt
    assert "statue" not in server.requests[0].prompt
    assert "no usable draft" in tam.reporter.warnings[-1]


def test_a_card_imports(small):
    card = small.write(
        "card.json", json.dumps({**CARD, "catchphrase": "x"}, ensure_ascii=False).encode("utf-16")
    )
    assert 'Did you mean "catchphrases"' in Skywave(small.root)("dj", "import", card).stderr
    dj = load_station(small.root).dj("zoë")
    assert dj.label == 'Zoë "Zed" Marsh (2204, Sedge Reach)'
    assert (dj.tone, dj.character) == ("dry", "You are Zoë. You love boats.")
    assert list(dj.catchphrases) == CARD["catchphrases"]
    assert dj.knowledge.forbidden == ("submarines", "Brass Admiralty")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"name": "A",\n}', "line 2: this is not valid JSON"),
        ("[]", "should be an object"),
        ("{}", 'no "name"'),
        ('{"name": "A", "Name": "B"}', "given twice"),
        ('{"name": "A", "catchphrases": [1]}', "should be text"),
        ('{"name": "A", "knowledge_constraints": {"temporal_cutoff_year": true}}', "Give a year"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_card_says_what_is_wrong(small, text, message):
    with pytest.raises(InputError, match=message):
        open_card(small.write("card.json", text), small.reporter)


def test_an_audition_has_a_take_for_each_voice_and_pace(small):
    with SpeechServer() as server:
        flags = ("--voice", "edge", "--pace", 0.8, "--pace", 1.2, "--out", "takes")
        result = Skywave(small.root)(
            "dj", "audition", "en-US-GuyNeural", "en-GB-RyanNeural", *flags, env=server.env
        )
    assert 'edge = "en-GB-RyanNeural", pace = 0.8' in result.stdout
    takes = sorted((small.root / "takes").iterdir())
    assert len(takes) == 4
    with wave.open(str(takes[0])) as take:
        assert take.getnframes() > take.getframerate()


def test_an_audition_tries_the_owners_own_models_and_refuses_a_wild_pace(small):
    small.write("voices/mine.onnx", b"")
    station = load_station(small.root)
    audition = Audition(station, station.dj(), None, None, small.reporter)
    assert audition.selection()[:2] == [station.dj().voice.piper, "voices/mine.onnx"]
    with pytest.raises(InputError, match=r"mine\.onnx\.json is missing"):
        list(audition.hear(["voices\\mine.onnx"], [], small.root))
    with pytest.raises(InputError, match="A pace goes from"):
        list(audition.hear([], [9], small.root))
