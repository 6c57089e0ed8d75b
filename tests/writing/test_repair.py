import pytest
from hypothesis import given
from hypothesis import strategies as st

from skywave._writing.checks.repair import MAX_WORDS, repair

CLEAN = "The bridge is open again. Mind the goat."


@pytest.mark.parametrize(
    "reply",
    [
        CLEAN,
        f"<think>I should mention the goat.</think>\n{CLEAN}",
        f"The user wants radio.</think>{CLEAN}",
        f"{CLEAN} <think>Was that good? Maybe I",
        f"[Upbeat jingle]\n{CLEAN} [static",
        "(clears throat) The bridge is open again. *chuckles* Mind the goat. (Music fades out)",
        "The bridge is open again. *taps the microphone* Mind the goat.",
        "## Morning news\n\n**The bridge** is *open* again.\n\n- Mind the `goat`.",
        f"```text\n{CLEAN}\n```",
        "The bridge is open again. 🌉 Mind the goat 🐐👍🏽. #goats",
        f"Mabel Finch: {CLEAN}",
        "**DJ Mabel:** The bridge is open again.\nMABEL (warmly): Mind the goat.",
        f'"{CLEAN}"',
        f"“{CLEAN}”",
        f"Here is your script: {CLEAN}",
        f"Sure! Here's a short radio segment for you:\n\n\"{CLEAN}\"\n\nLet me know if you'd like changes!",
        f"{CLEAN} And another thing, the",
        f"{CLEAN}\n\n(Word count: 8)",
    ],
)
def test_only_the_spoken_words_are_left(reply):
    assert repair(reply, ["Mabel Finch"]) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "Here is the news: the bridge is open.",
        "Here's a song for you. It has a goat in it.",
        '"Mind the goat," she said. "It bites."',
        "Mr. Plum (who ought to know better) is back. It is 8:00, and 12°C.",
        "Beyoncé sings next. Of course she does.",
    ],
)
def test_good_copy_is_left_alone(text):
    assert repair(text, ["Mabel Finch"]) == text


def test_a_number_keeps_its_sign():
    assert repair("Pump #7 is our #1 worry. #pumps") == "Pump #7 is our #1 worry."


def test_a_free_dj_may_say_let_me_know_but_an_afterword_goes():
    text = f"{CLEAN} {CLEAN} {CLEAN} Let me know if you want it back. I'll be here."
    assert repair(text, is_free=True) == text
    assert repair(f"I hope that helps somebody. {text}", is_free=True).endswith(text)
    for afterword in ("---\n\nWarm and brisk.", "Happy to change the style."):
        assert repair(f"{text}\n\n{afterword}", is_free=True) == text


def test_one_unfinished_sentence_is_kept_only_if_the_model_chose_to_stop():
    assert repair("Mind the goat") == "Mind the goat."
    assert repair("Mind the", cut_off=True) == ""


@pytest.mark.parametrize(
    "rest", ["We spoke to Capt.", "We spoke to Sgt. Reyes and", "Ask J.", "It is No. 4 on"]
)
def test_a_cut_off_reply_does_not_end_at_a_short_form(rest):
    assert repair(f"{CLEAN} {rest}", cut_off=True) == CLEAN
    assert repair(rest, cut_off=True) == ""


def test_a_ramble_ends_at_a_sentence():
    text = repair("The goat is back again today. " * 100)
    assert text.endswith("today.")
    assert MAX_WORDS - 6 < len(text.split()) <= MAX_WORDS


@given(st.text(st.sampled_from(list("ab .\n\"'*[]()<>#:_`🐐\x00")) | st.characters(), max_size=80))
def test_any_reply_becomes_one_printable_line(reply):
    text = repair(reply, ["Mabel"])
    assert text.isprintable()
    assert not set(text) & set("*`#[")
