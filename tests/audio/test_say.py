import wave

from skywave._records.script import Line
from skywave._records.voice import Voice
from skywave._rendering.speech import Speech
from tests.support.reporter import Notes
from tests.support.sound import with_sound


def test_say_shows_and_records_a_line_with_the_owners_pronunciations(skywave, station):
    with_sound(station, 'pronunciations = { Ys = "Eess" }')
    said = skywave("say", "Ys II, by Ольга.", "--out", "line.wav")
    assert "Eess Two, by Olga." in said.stdout
    assert "tˈuː" in said.stdout
    assert 'said as "Olga"' in said.stderr
    with wave.open(str(station.root / "line.wav")) as file:
        assert 0.8 < file.getnframes() / file.getframerate() < 5


def test_a_message_in_another_script_is_kept_with_a_warning(skywave):
    saved = skywave("message", "Hello, 美咲!")
    assert saved.stderr.count('"美咲" will be left out') == 1
    assert "reads it" in saved.stdout


def test_a_voice_for_another_language_is_given_its_own_script(station):
    line = Line(speaker="", text="Тихая река", voice=Voice(piper="ru_RU-irina-medium"))
    russian, english = (Speech(station, engine, Notes()) for engine in ("piper", "edge"))
    assert (russian.spoken(line), russian.warning(line)) == ("Тихая река", "")
    assert english.spoken(line) == "Tikhaya reka"
