import pytest

from skywave._language.sentences import first_sentence, sentences


@pytest.mark.parametrize(
    "marked",
    [
        "We spoke to Capt. Reyes.|She was out.",
        "Cmdr. Vale and Prof. J. R. Oake met at St. Anne's.|Nobody came!|Why?",
        'He said "Go."|"Where?" she asked.',
        "Did it work?|No.|It is at No. 4 now.",
        "Here is Songs, Pt. 1 by Ada Vale feat. Tom Reed.|It came out on Jan. 5.|What a feat.|Tom agrees.",
        "So do I.|The A.I. Core agrees.",
        "It weighs 3.5 lbs. at most, e.g. when wet.|12 were sold.",
        "It opened (in 2140. Or so) at last.|Well…|Perhaps.",
        "the bridge is open.|mind the goat.|and the",
    ],
)
def test_sentences_end_where_a_reader_would_stop(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


def test_wide_stops_need_no_space():
    assert sentences("雨です。晴れです。") == ["雨です。", "晴れです。"]


def test_an_empty_paragraph_has_no_sentence():
    assert (sentences(""), first_sentence("")) == ([], "")
