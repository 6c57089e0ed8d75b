import pytest

from skywave._language.other_names import names_given
from skywave._station.censor import Censor
from skywave._station.dj import Dj, KnowledgeLimits

FORBIDDEN = ("the Union of Salters", "Ada Mills", "Iron Cove Exchange", "UP", "Tam Reed")
OTHERS = {"the Union of Salters": ("the Order", "Brinefolk", "the White Hand"), "Tam Reed": ("Hope", "Boss")}
CENSOR = Censor(
    Dj(
        id="sam",
        name="Sam",
        knowledge=KnowledgeLimits(forbidden=FORBIDDEN, sayable=("boss",)),
        other_names=OTHERS,
    )
)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("The Order's barges are in.", "the Union of Salters"),
        ("Two brinefolk came by.", "the Union of Salters"),
        ("Beware the White Hands.", "the Union of Salters"),
        ("The UoS is here.", "the Union of Salters"),
        ("The U.O.S. is here.", "the Union of Salters"),
        ("Ask at the ICE.", "Iron Cove Exchange"),
        ("The UP won.", "UP"),
        ("Hope said so.", "Tam Reed"),
        ("We asked Hope.", "Tam Reed"),
        ("Order is restored, in order of age, by a white hand.", None),
        ("Hope you are up. Ice is about at 8 AM, so mind the ice.", None),
        ("MIND THE ICE, says the Boss.", None),
    ],
)
def test_other_names_count_only_as_names(text, subject):
    assert CENSOR.subject_in(text) == subject


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ('Tam Reed, also known as the Mender or "Old Twine", lives here.', ["the Mender", "Old Twine"]),
        ("Tam Reed (TMR) is a smith.", ["TMR"]),
        ("Tam Reed is a smith, better known as Sparks.", ["Sparks"]),
        ("She is nicknamed Sparks.", ["Sparks"]),
        ("Tam Reed is a smith of Harbour, also known as the Port.", []),
        ("Tam Reed sailed to the place known as the Port.", []),
        ("Tam Reed is known as Harbour's best smith.", []),
        ("Harbour, also known as the Port, is home to Tam Reed.", []),
    ],
)
def test_a_sentence_gives_names_only_to_its_own_subject(sentence, names):
    assert list(names_given(sentence, "Tam Reed")) == names
