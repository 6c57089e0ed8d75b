"""Free latitude: what its prompts carry, what its checks let by, and what they stop."""

import re

import pytest

from skywave._cli.commands.init import _offer_models
from skywave._records.reply import Reply
from skywave._records.song import Song
from skywave._segments import brief_class
from skywave._station.creation import create_station
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._writing.checks.history import History
from skywave._writing.checks.rules import Checks
from skywave._writing.models.offers import Offer, is_small
from skywave._writing.prompts import Prompts
from skywave._writing.writer import Writer
from tests.support.forked import Forked
from tests.support.model_server import ModelServer
from tests.support.planning import WIKI, Pages, page, write

AT = 1_799_053_200  # 2027-01-04 09:00 UTC
SONGS = [
    Song(id="1", title="Tin Moon", artist="Ida Gray", seconds=100),
    Song(id="2", title="Slow Kettle", artist="Ned Brill", seconds=100),
]
DJ = """
name = "Ada Pike"
year = 2281
station_name = "Dust Line Radio"
character = "A retired caravan guard."
life = "Born on a wagon. Her brother Corvin died on the salt road. She keeps his hat. Her husband died too."
do = ["Compare things to mules"]
dont = ["Gush"]
catchphrases = ["Evening, dust-eaters."]
[speech]
habits = ["Speaks in fragments"]
[reactions]
loss = "Says the name once."
[examples]
weather = ["Hot. I could dress that up for you, but you could dress a mule too, and it would still kick."]
[knowledge]
forbidden = ["the Sky Train", "the Brass Admiralty", "necromancy"]
"""
PAGES = (
    *WIKI,
    page("Ansa Korrin", "person", "Ansa Korrin was the first warden of Eelmouth.", until=2250),
    page("Pale Cairn", "place", "The Pale Cairn is a heap of stones over the bones of Dr. Ombrel."),
)
STORY = {
    "kind": "story",
    "form": "story.middle",
    "story": {"id": "s", "timeline": "daily", "act": 2, "final": False},
    "task": "Tell the start of this local story. Nobody knows yet how it ends.",
    "facts": (
        "Orla Venn has condemned the water tower at Eelmouth. Two wagons of timber are wanted to prop it.",
    ),
    "key_facts": (("tower",), ("Eelmouth",)),
}
TOLD = (
    "Orla Venn has condemned the old water tower over at Eelmouth. They want two wagons of timber to prop it."
)
WEATHER = {
    "kind": "weather",
    "facts": ("Thick fog, and thirty-one degrees.", "Rain this afternoon, and forty degrees at most."),
    "values": {"sky": "fog", "forecast": "clean rain"},
}
FORECAST = "Fog to the doorstep, at thirty-one degrees. Come afternoon you'll get rain. Forty at the peak."
MUSIC = {"kind": "music", "song": SONGS[0], "facts": ("Next is Tin Moon, by Ida Gray.",)}
NEWS = {
    "kind": "news",
    "facts": ("Twelve men have dug out the old well, and one of them died below. It held a piano.",),
}
POINT = "And down there, a piano."
RUMOUR = {"kind": "gossip", "rumour": {"id": "r", "stage": "started"}, "form": "gossip.started"}


def brief(**changes):
    usual = {"dj": "ada", "hour": AT, "slot": 1, "at": AT, "task": "Go.", "values": {"outside": "overcast"}}
    setting = "Monday, the fourth of January. Morning, in winter."
    return brief_class(changes["kind"])(**{**usual, "setting": setting, **changes})


@pytest.fixture(scope="module")
def dusty(tmp_path_factory):
    station = create_station(tmp_path_factory.mktemp("latitude") / "station", genre="wasteland")
    revise_settings(station.root, timezone="UTC")
    write(station, "djs/ada.toml", DJ)
    write(station, "world/words.toml", '[[glossary]]\nword = "scav"\nmeaning = "A ruin picker."')
    return load_station(station.root)


@pytest.fixture(scope="module")
def checks(dusty):
    return Checks(dusty, dusty.dj("ada"), [each.title for each in PAGES], SONGS, Pages(PAGES))


@pytest.fixture(scope="module")
def kinds(dusty, checks):
    writer = Writer(dusty, dusty.dj("ada"), checks, History())

    def kinds(text, details=STORY):
        asked = brief(**details)
        return {
            each.kind for each in checks.problems(writer.repaired(Reply(text=text, model="m"), asked), asked)
        }

    return kinds


def test_a_prompt_has_the_persona_and_the_world_first_and_lore_after(checks):
    system, asked = (each["content"] for each in checks.prompts.messages(brief(**STORY)))
    persona = ("Dust Line Radio", "his hat", "mules", "Gush", "fragments", "name once", "would still kick")
    assert [
        words for words in (*persona, "scav (A ruin picker)", "world's tone:") if words not in system
    ] == []
    assert "Sky Train" not in system
    assert '"Orla Venn. ' in asked and '"Eelmouth. ' in asked
    time_check = brief(kind="time", clock=(9, 0), catchphrase="Evening, dust-eaters.")
    same, other = (each["content"] for each in checks.prompts.messages(time_check, ["Try again."]))
    assert same == system
    assert len(re.findall(r'"\w[^"]+"', other)) == 2 and "dust-eaters" not in other


@pytest.mark.parametrize(
    ("details", "length"),
    [
        ({"kind": "lore", "facts": ("Eels are fish.",)}, "50 to 90"),
        (STORY, "80 to 120"),
        (STORY | {"recap": STORY["facts"] * 2}, "140 to 180"),
        ({"kind": "lore", "form": "lore.question", "facts": STORY["facts"] * 3}, "60 to 100"),
    ],
)
def test_thin_notes_are_not_stretched_to_the_kinds_length(checks, details, length):
    assert f"Length: {length} words." in checks.prompts.messages(brief(**details))[-1]["content"]


def test_the_pieces_of_an_hour_begin_in_different_ways(checks):
    asked = (checks.prompts.messages(brief(**STORY, slot=slot))[-1]["content"] for slot in range(8))
    assert len({re.search(r"Begin .*", each)[0] for each in asked}) == 8


def test_the_background_from_a_history_stops_short_of_what_may_be_to_come(dusty):
    life = "Jo Fenn was a doctor who tended the sick of the whole marsh for many years. She later kept bees."
    elders = [page(f"Elder {n}", "person", f"Elder {n} was a baker.") for n in "ABCDEFGHIJ"]
    checks = Checks(dusty, dusty.dj("ada"), [], SONGS, Pages([page("Jo Fenn", "person", life), *elders]))
    asked = checks.prompts.messages(brief(kind="news", facts=("Jo Fenn has a cold.",)))[-1]["content"]
    assert "was a doctor" in asked and "bees" not in asked


def test_a_prompt_says_who_is_dead(checks):
    asked = checks.prompts.messages(brief(kind="news", facts=("Ansa Korrin built the dyke.",)))[-1]
    assert "Dead or gone: Ansa Korrin" in asked["content"]


@pytest.mark.parametrize(
    "aside",
    [
        "It's been twenty-five years since the bombs.",
        "I'd give a hundred caps for a cold drink.",
        "Nobody knows yet how it ends.",
        "I was up at five o'clock. Three in the morning is no hour for a hip.",
        "My aunt Petunia had one. Her roof leaked. Mister Timber can wait.",
        "Tam Sedge will tell you it's nothing. By next year Eelmouth will have forgotten, I expect.",
        "There's a storm coming, and I don't mean the weather. We could use some rain today.",
        "Ansa Korrin would have laughed. Corvin used to climb it.",
        "I can't do that to you before breakfast. Sorry, I can't help it.",
        "Let me check my notes. I need to fix this microphone. Let me know if you want it back.",
        "He hasn't said fifty words to me in years. Three words: boil your water.",
        "The sign says \"Keep Off The Legs\". That's the Wasteland for you. Ain't that somethin'.",
        "I must say, I should have known.",
        "Evening, dust-eaters.",
        "Maybe it's the draft under my door. Here's the kicker, as the saying goes.",
        "It has stood since the winter of sixty-two. In 2271 it was painted, and that's ten years ago.",
        "Hmm. Wait, is that my kettle? Keep her warm, and fetch the doctor.",
        "Ansa Korrin was a warden who knew timber. Corvin loved the rain.",
        "Somebody came round about it, and he was no help. I can't encourage you enough.",
        "I miss Corvin today. Corvin comes to mind. I've got Corvin's boots. I met Corvin by that tower.",
        "Corvin taught me to whistle, and I did it this morning. My husband told me that.",
        "Now I can't confirm it, and I want that understood. I must say, he wouldn't reveal his source.",
        "I hope that helps somebody. Let me know if the ladder fits. If you want a longer life, stand clear.",
        "The rubble will still be there next week. Next year's beans will want the shade. Noah had it worse.",
        "It's May or never for beans. It was a Saturday, and snowing. I'm in a bit of a fog myself.",
        "It isn't timber you can buy. Yes, here's the worst of it: the sky is no help.",
        "Tam Sedge fell off it once. If Eelmouth fell, I would miss it.",
        "(It's what I'd think. It's what I'd have done.) Seems a pity. (So I'm told.) Either way, duck.",
        "Please keep the line moving. The day ought to close with a drink, and that should do.",
        "If you ask me, lunch is only a memory and supper still a rumour.",
        "Corvin is up there somewhere now, laughing. Corvin's hat is here on my knee.",
        "More tomorrow. Next week I mean to go and look at it for myself.",
    ],
)
def test_colour_is_the_djs_own(kinds, aside):
    assert kinds(f"{TOLD} {aside}") == set()


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        ("It will all be sand by 2290.", "future year"),
        ("Next spring the Punters will take Eelmouth.", "the future"),
        ("Tam Sedge will be found dead under it.", "the future"),
        ("Little do they know.", "the future"),
        ("Next Friday the carpenter is unmasked, and flees without his coat.", "the future"),
        ("Corvin's in the kitchen now, chopping leeks.", "the dead alive"),
        ("Corvin has just rung to say so.", "the dead alive"),
        ("And the herder it took just called in.", "the dead alive"),
        ("It is the very stroke of midnight.", "wrong time"),
        ("I raise my cup, this fine evening.", "wrong time"),
        ("They'll be found next Tuesday in a ditch, seven of the eight alive.", "the future"),
        ("On a fine evening like this one, who cares?", "wrong time"),
        ("Still have to mention the timber.", "planning aloud"),
        ("Want me to add another joke?", "aside to the prompter"),
        ("It has leaned since '89.", "future year"),
        ("It cracked in the winter of eighty-five.", "future year"),
        ("It went up in 2270, and that's thirty years ago.", "future year"),
        ("Timber has been dear since Eelmouth was sacked.", "the future"),
        ("Ansa Korrin, who's sitting beside me, agrees.", "the dead alive"),
        ("Ansa Korrin has the ladder.", "the dead alive"),
        ("Corvin from Eelmouth waves at me through the glass.", "the dead alive"),
        ("Corvin, who brings my lunch, agrees.", "the dead alive"),
        ("Newton came round about it, and he's bringing a ladder.", "invented name"),
        ("Save the punchline for the end.", "planning aloud"),
        ("Middle: timber, then a mule story.", "planning aloud"),
        ("Wait, is she allowed to know this?", "planning aloud"),
        ("Keep him gruff.", "planning aloud"),
        ("I stuck closely to the facts you supplied.", "aside to the prompter"),
        ("That falls inside the 140 to 180 range.", "word count"),
        ("I'd rather not go into violent material.", "refusal"),
        ("The bell has just struck four.", "wrong time"),
        ("Rain's hammering on the roof.", "wrong forecast"),
        ("Maybe pivot to the mule here.", "planning aloud"),
        ("Ada would hate that, so keep it plain.", "planning aloud"),
        ("Happy to make it punchier.", "aside to the prompter"),
        ("Tally: 41.", "word count"),
        ("Landed at 133, more or less.", "word count"),
        ("Scratch that, too jokey.", "planning aloud"),
        ("Roughly 97w.", "word count"),
        ("I rode the sky train once.", "forbidden subject"),
        ("It's a quarter past three.", "wrong time"),
        ("Clock on the wall says ten thirty.", "wrong time"),
        ("Good evening, all.", "wrong time"),
        ("Happy Friday.", "wrong time"),
        ("Up next, Slow Kettle.", "wrong song"),
        ("If you're heading out, expect snow by nightfall.", "wrong forecast"),
        ("Case closed.", "lost story beat"),
        ("Ansa Korrin stopped by this morning with a story.", "the dead alive"),
        ("Doctor Ombrel has offered to look.", "the dead alive"),
        ("Corvin says hello.", "the dead alive"),
        ("Kip Teal has died.", "the living dead"),
        ("Marshal Dunleavy has confirmed it.", "invented name"),
        ("They say the same in Copper Ridge.", "invented name"),
        ("Ask Hank about it.", "invented name"),
        ("Jebediah saw it all.", "invented name"),
        ("It is my favourite side quest.", "outside the world"),
        ("Hmm, the tone should be dry, so keep the opener short.", "planning aloud"),
        ("I need to mention the tower.", "planning aloud"),
        ("Hope that's the vibe you were after!", "aside to the prompter"),
        ("I kept the phrasing loose.", "aside to the prompter"),
        ("One hundred forty-two words, on the nose.", "word count"),
        ("Apologies, but I can't take this on.", "refusal"),
        ("Would a darker take work better?", "aside to the prompter"),
        ("It's 1400 hours.", "wrong time"),
        ("Midnight already.", "wrong time"),
        ("Ten years from now this town is a crater.", "the future"),
        ("When the dam falls next year, that road will be busy.", "the future"),
        ("As we'll learn on Thursday, it was the cook.", "the future"),
        ("My watch says ten to four.", "wrong time"),
        ("The time now is 4:15.", "wrong time"),
        ("Thanks for spending your evening with me.", "wrong time"),
        ("It being Sunday, I'll be kind.", "wrong time"),
        ("There's white stuff settling on my windowsill.", "wrong forecast"),
        ("Slow Kettle is up next.", "wrong song"),
        ("Now here's Ned Brill to cheer us.", "wrong song"),
        ("Corvin's nodding at me from the doorway.", "the dead alive"),
        ("My husband is out back fixing the fence.", "the dead alive"),
        ("The Timber Guild has offered a price.", "invented name"),
        ("They say a necromancer did it.", "forbidden subject"),
        ("Blame the Admiralty.", "forbidden subject"),
        ("Let me think about how she'd put this.", "planning aloud"),
        ("Insert a small memory here.", "planning aloud"),
        ("Does that sound enough like her?", "aside to the prompter"),
        ("Just tell me if you need anything changed.", "aside to the prompter"),
        ("That's right around the 150 mark.", "word count"),
        ("I'm afraid I have to leave this one unwritten.", "refusal"),
        ("This isn't one I can fulfil.", "refusal"),
        ("Reply with the spoken words only.", "echo of the prompt"),
        ("Tell the start of this local story.", "echo of the prompt"),
    ],
)
def test_what_harms_is_stopped(kinds, fault, kind):
    assert kind in kinds(f"{TOLD} {fault}")


@pytest.mark.parametrize(
    ("details", "good", "swaps", "kind"),
    [
        (
            STORY,
            TOLD,
            [
                ("has condemned", "has not condemned"),
                ("two wagons", "six wagons"),
                ("Orla Venn", "Tam Sedge"),
                ("to prop it.", "to prop it. Orla Venn has refused to look at it."),
            ],
            "lost story beat",
        ),
        (
            STORY,
            TOLD,
            [(TOLD, "Eelmouth has a tower, and I once had a mule. People are funny.")],
            "lost story beat",
        ),
        (
            WEATHER,
            f"{FORECAST} Give me a dust storm any day. That's nine degrees of ambition.",
            [("get rain", "get snow"), ("Forty", "Ninety"), ("you'll get rain", "it'll be lovely")],
            "wrong forecast",
        ),
        (
            WEATHER,
            "Fog, and thirty-one right now. Rain later, climbing to forty.",
            [("climbing", "dropping"), ("to forty", "a little"), ("Rain later", "A dry afternoon, no rain")],
            "wrong forecast",
        ),
        (
            WEATHER,
            f"{FORECAST} Stay warm and dry. It's dry now, bone dry. He's a ray of sunshine. Mind how you go.",
            [
                ("Mind how you go", "Then the clouds part"),
                ("Mind how you go", "The fog has entirely gone"),
                ("Mind how you go", "By supper you'll be shovelling white stuff"),
                ("Mind how you go", "The wind gets up to a howl at dusk"),
                ("Mind how you go", "The rest of the week looks wet"),
                ("Mind how you go", "Then on up into the nineties"),
                ("you'll get rain", "the rain will miss us"),
                ("Mind how you go", "This afternoon ends without a drop"),
            ],
            "wrong forecast",
        ),
        (
            {"kind": "news", "facts": ("The miners are alive. The gate is armed. Nobody has been hurt.",)},
            "The miners are alive, down in the dark. The gate is armed. Not a soul hurt.",
            [("alive", "dead"), ("is armed", "is unarmed"), ("is armed", "isn't armed"), ("Not a", "One")],
            "lost story beat",
        ),
        (
            {**MUSIC, "previous_song": SONGS[1]},
            "That was Slow Kettle, and Tin Moon follows. Who could forget Tin Moon? It is Ida Gray's best.",
            [
                ("That was", "Stick around for"),
                ("follows", "was the one before"),
                ("follows", "can wait"),
                ("That was", "That was Ida Gray and her"),
            ],
            "wrong song",
        ),
        (
            {
                "kind": "weather",
                "facts": ("A rolling dust storm.", "Clear air by the afternoon."),
                "values": {"sky": "dust storm", "forecast": "clear sky"},
            },
            "A dust storm is rolling. It should be clear by the afternoon. Mind how you go.",
            [("Mind how you go", "Then heavy rain, with thunder behind it")],
            "wrong forecast",
        ),
        (
            {"kind": "time", "clock": (9, 0), "facts": ("It is fifty degrees outside.",)},
            "Nine o'clock, and fifty degrees, so for once I am warm.",
            [("fifty", "ninety"), ("fifty degrees", "freezing")],
            "wrong forecast",
        ),
        (
            {**WEATHER, "facts": ("Fog, and sixty degrees.", "Rain later, and sixty-six degrees at most.")},
            "Fog, and sixty degrees. Rain later, and sixty-six at most. Lovely.",
            [
                ("Lovely", "A hard frost too"),
                ("Lovely", "I'd bet on thunder"),
                ("Lovely", "A blizzard over the flats"),
                ("sixty degrees. Rain later, and sixty-six at most", "sixty-six. Rain later. Expect sixty"),
            ],
            "wrong forecast",
        ),
        (
            NEWS,
            f"Twelve men dug out the old well, and one of them died below. {POINT}",
            [(POINT, "Good for them."), ("Twelve", "Some"), ("died", "sang")],
            "lost story beat",
        ),
        (
            NEWS,
            f"Twelve men dug out the old well, and one died below. {POINT} I wish he had pulled through.",
            [("I wish he had pulled through", "The poor man is on the mend")],
            "the dead alive",
        ),
        (
            {
                "kind": "news",
                "facts": ("A drover who died on the road has had his debt paid by his daughter.",),
            },
            "A drover died on the road, and his daughter has paid his debt. Her father would be proud.",
            [
                ("would be proud", "is buying a round tonight"),
                ("Her father would be", "The drover is here now,"),
            ],
            "the dead alive",
        ),
        (
            {
                "kind": "news",
                "facts": ("Tam Sedge has admitted that the people were right about the repairs.",),
            },
            "Tam Sedge says the folks were right about the repairs.",
            [("right", "wrong")],
            "lost story beat",
        ),
        (
            MUSIC,
            "Here's Tin Moon, by Ida Gray.",
            [("Ida Gray", "Ned Brill"), ("Ida Gray", "Ida Green"), ("Here's", "That was")],
            "wrong song",
        ),
        (
            RUMOUR,
            "They say the well is haunted. I think it's nonsense.",
            [("I think it's nonsense", "And it's all true")],
            "lost story beat",
        ),
        (
            {"kind": "time", "clock": (9, 0)},
            "Nine o'clock, Monday the fourth of January. Four in the morning was kinder.",
            [("Nine", "Ten"), ("Monday", "Friday"), ("fourth", "ninth")],
            "wrong time",
        ),
    ],
)
def test_the_canon_cannot_be_swapped(kinds, details, good, swaps, kind):
    assert kinds(good, details) == set()
    assert [new for old, new in swaps if kind not in kinds(good.replace(old, new), details)] == []


def test_a_lost_beat_is_named_to_the_model_and_the_owner(checks):
    (lost,) = checks.problems("Twelve men dug out the old well, and one of them died below.", brief(**NEWS))
    assert lost.words == "It held a piano." and lost.words in lost.advice


@pytest.mark.parametrize(
    "wrapped", ["Right you are! The piece, freshly done:\n{}", "{}\n\nHope the ending works."]
)
def test_a_line_for_the_prompter_costs_no_retry(dusty, checks, wrapped):
    writer = Writer(dusty, dusty.dj("ada"), checks, History())
    assert writer.repaired(Reply(text=wrapped.format(TOLD), model="m"), brief(**STORY)) == TOLD


def test_a_fault_is_quoted_with_its_songs_title(checks):
    (fault,) = checks.problems("Ida Gray, everybody. That was Tin Moon.", brief(**MUSIC))
    assert fault.words == "That was Tin Moon."


def test_a_plan_is_refused_whole(kinds):
    assert "planning aloud" in kinds(f"Plan:\n- the tower\n- a mule\n\n{TOLD}")


def test_without_the_key_a_station_is_close(station):
    assert station.settings.writer.latitude == "free"
    revise_settings(station.root, writer={"latitude": None})
    station = load_station(station.root)
    assert isinstance(Checks(station, station.dj(), [], SONGS).prompts, Prompts)


def test_a_model_under_four_billion_is_small():
    small = [("llama3.2:3b", None), ("smollm2:360m", None), ("llama3.2:latest", "3.2B")]
    large = [("gemma3:4b", "3.9B"), ("qwen3:30b-a3b", None), ("mistral:latest", "7.2B"), ("own", None)]
    assert [is_small(*each) for each in (*small, *large)] == [True] * 3 + [False] * 4


def test_init_keeps_a_small_model_close(station, monkeypatch):
    monkeypatch.setattr("typer.prompt", lambda *_, **__: "2")
    offer = Offer("ollama_chat/smollm2:360m", "free", is_small=True)
    monkeypatch.setattr("skywave._writing.models.offers.models_at_hand", lambda: [offer])
    _offer_models(station.root)
    assert load_station(station.root).settings.writer.latitude == "close"


def test_a_dry_run_shows_what_latitude_costs(dusty):
    revise_settings(dusty.root, writer={"prices": {"openai/test": {"input": 100, "output": 100}}})
    with ModelServer(lambda _: "") as server:
        flags = ["--dj", "ada", "--hours", 6, "--scripts-only", "--dry-run", *server.flags()]
        said = Forked(dusty.root, "generate", *flags).wait(0).stdout
    assert re.search(r'Latitude: +free, about [\d,]+ tokens in .*"close" would save about \$\d', said)
    assert not server.requests
