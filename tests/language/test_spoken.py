from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skywave._language.spoken import as_spoken, other_script_warning
from skywave._speech.phrasing import pieces_of

# A line that stands alone must be left as it is.
LINES = [
    line.split("\t")
    for line in Path(__file__).with_name("spoken.tsv").read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("In 2140, 2005 and 2100.", "In twenty-one forty, two thousand and five and twenty-one hundred."),
        ("the 2130s and the '90s", "the twenty-one thirties and the nineties"),
        ("2140 was dry", "twenty-one forty was dry"),
        ("the 2138 floods", "the twenty-one thirty-eight floods"),
        ("1250 sacks", "one thousand two hundred and fifty sacks"),
        ("2,140", "two thousand one hundred and forty"),
        ("It's 8:00.", "It's eight o'clock."),
        ("8:00 o'clock, 0:00, 14:30", "eight o'clock, midnight, fourteen thirty"),
        (
            "7:05 a.m. today, 5pm or 9 p.m. Sleep well.",
            "seven oh five AM today, five PM or nine PM. Sleep well.",
        ),
        ("January 4, 2140", "January fourth, twenty-one forty"),
        ("4 January or the 21st", "the fourth of January or the twenty-first"),
        (
            "-4°C, 1 km, 12-15 mph",
            "minus four degrees Celsius, one kilometre, twelve to fifteen miles an hour",
        ),
        ("40% of 98.6", "forty percent of ninety-eight point six"),
        ("$3.50, £1, $2 million", "three dollars and fifty cents, one pound, two million dollars"),
        ("1½ cups", "one and a half cups"),
        ("Dr. Vale of St. Anne's", "Doctor Vale of Saint Anne's"),
        ("down Main St. Then up Mill Dr. again", "down Main Street. Then up Mill Drive again"),
        ("Finch & Co. vs. No. 5", "Finch and Company versus number five"),
        ("*Well* [[now]] 🙂 (truly) — yes", "Well now, truly, yes"),
        ("Plan B. Go.", "Plan B. Go."),
        ("... ?!", ""),
        ("Hollis Vane III says so.", "Hollis Vane the Third says so."),
        ("Night Bus, by Tom Pike III.", "Night Bus, by Tom Pike the Third."),
        ("Mr. Pike II met Jo R. Vale IV.", "Mister Pike the Second met Jo R Vale the Fourth."),
        ("Here is Howard Pike III.", "Here is Howard Pike the Third."),
        ("Iron Harvest III and Saltmarch Tales II", "Iron Harvest Three and Saltmarch Tales Two"),
        ("on 180g vinyl", "on one hundred and eighty gram vinyl"),
        ("two 60W bulbs, 5 kg of tin", "two sixty watt bulbs, five kilos of tin"),
        ("five (5) caps, or $2 (two dollars)", "five caps, or two dollars"),
        ("Ольга (Olga) sang for 10 km (6 mi).", "Olga sang for ten kilometres, six miles."),
    ],
)
def test_text_is_said_as_a_person_would(written, said):
    assert as_spoken(written, {}) == said


@pytest.mark.parametrize("line", LINES, ids=range(1, len(LINES) + 1))
def test_an_awkward_line_is_said_right_and_an_ordinary_one_is_left_alone(line):
    assert as_spoken(line[0], {}) == line[-1]


def test_the_phonemiser_names_no_numeral_or_script_and_stops_only_at_a_sentences_end():
    from piper.phonemize_espeak import EspeakPhonemizer

    espeak = EspeakPhonemizer()

    def heard(text):
        found = (
            each for piece in pieces_of(as_spoken(text, {})) for each in espeak.phonemize("en-us", piece)
        )
        return ["".join(each).replace("ˈ", "").replace("ˌ", "") for each in found]

    for line in LINES:
        assert not any(slip in " ".join(heard(line[0])) for slip in ("ɹoʊmən", "lɛɾɚ"))
    assert heard("John A. Pike feat. J. R. Vale left Jan. 5.") == [
        "dʒɑːn eɪ paɪk fiːtʃɚɹɪŋ dʒeɪ ɑːɹ veɪl lɛft dʒænjuːɛɹi fɪfθ."
    ]
    for line in ("coming to you LIVE from the fen", "recorded live in Ys", "Now LIVE", "Ada live in concert"):
        assert "laɪv" in heard(line)[0]
    assert "lɪv" in heard("Where do you live now?")[0]
    assert heard("Well... no.") == ["wɛl, noʊ."]


def test_the_warning_tells_what_becomes_of_each_word_that_has_no_pronunciation():
    warning = other_script_warning("Ольга, 夜の川, 東京 and Zoë", {"東京": "Tokyo"})
    assert '"Ольга" will be said as "Olga", "夜の川" will be left out.' in warning
    assert other_script_warning("Zoë ❤️ α", {}) == ""


def test_the_pronunciation_list_fixes_whole_names():
    names = {"Ys": "Eess", "Ys Hollow": "Iss Holler", "US": "you ess", "K-9": r"canine \1"}
    said = as_spoken("YS's days in ys hollow, with us, the US and K-9", names)
    assert said == "Eess's days in Iss Holler, with us, the you ess and canine one"


@given(st.text(st.sampled_from("0123456789:.,-/$%°' apmsth½٣²") | st.characters(), max_size=40))
def test_no_digit_or_bracket_reaches_an_engine(text):
    assert not any(c.isdecimal() or c in "[]<>" for c in as_spoken(text, {}))


@pytest.mark.parametrize("piece", ["1,", "A.", "I ", "a.", "1-", "$1", "OH ", "夜 ", "1/", "St. "])
def test_the_longest_run_of_any_one_sign_is_still_read(piece):
    assert not any(map(str.isdecimal, as_spoken(piece * (2000 // len(piece)), {})))


def test_an_endless_number_is_read_digit_by_digit():
    assert as_spoken("9" * 5000, {}) == " ".join(["nine"] * 5000)
