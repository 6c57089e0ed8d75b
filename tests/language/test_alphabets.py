import pytest

from skywave._language.alphabets import foreign_words, romanised


@pytest.mark.parametrize(
    ("written", "latin"),
    [
        ("Тихая река", "Tikhaya reka"),
        ("Ольга Ветрова", "Olga Vetrova"),
        ("Καλημέρα", "Kalimera"),
        ("아리랑", "Arirang"),
        ("きょうしゃ", "Kyousha"),
        ("夜の川", ""),
        ("نهر الليل", ""),
        ("नदी", ""),
        ("Night River (夜の川)", "Night River"),
        ("夜の川 - Night River", "Night River"),
        ("Zoë's Café, α Centauri ❤️ 1999", "Zoë's Café, α Centauri ❤️ 1999"),
    ],
)
def test_a_name_is_romanised_or_left_out(written, latin):
    assert romanised(written) == latin
    assert bool(foreign_words(written)) == (written != latin)
