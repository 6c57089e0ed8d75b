"""Puts a brief's facts in a frame. The world's frames are named form.part, else kind.part or any.part."""

from functools import cache

from skywave._language.grammar import Placeholder, expand, parse, placeholders_in
from skywave._language.sentences import capitalised, mid_sentence
from skywave._packs.material import load_material
from skywave._packs.wordings import usable
from skywave._records.brief import Brief
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.seeded import deal, mix, salt_of

# A shorter script always gets a closing line, and a longer one never does.
_SHORT_WORDS, _LONG_WORDS = 34, 62
_LONG_LINK_WORDS, _LONG_LINK_ROUNDS = 4, 6
_ENOUGH_LINKS = 7
_TRIES = 12


class HouseWriter:
    def __init__(self, station: Station, dj: Dj) -> None:
        self._censor = Censor(dj)
        self._frames = frames = load_material(station, dj).world.frames
        self._usable = cache(lambda values: usable(frames, values.__contains__))
        self._salt = salt_of(dj.id)
        self._values = {"station": station.settings.name, "dj": dj.name}

    def word(self, brief: Brief, attempt: int = 0) -> str:
        """The same brief and attempt always give the same script, and each attempt another."""
        scripts: list[str] = []
        for take in range((attempt + 1) * _TRIES):
            if (script := self._script(brief, take)) not in scripts:
                scripts.append(script)
            if len(scripts) > attempt:
                break
        return scripts[attempt % len(scripts)]

    def word_message(self, text: str, seed: int) -> str:
        """The owner's words exactly as they are, after a short lead-in."""
        return f"{self._line('message.open', {}, seed, self._salt)} {text}".strip()

    def _script(self, brief: Brief, take: int) -> str:
        salt = self._salt + salt_of(brief.form, take)

        def part(name: str) -> str:
            rules = (f"{brief.form}.{name}", f"{brief.kind}.{name}", f"any.{name}")
            rule = next((rule for rule in rules if rule in self._frames), None)
            return self._line(rule, brief.values, brief.turn, salt) if rule and brief.form else ""

        recap = " ".join(brief.told_before)
        if recap:
            # Only a recap that can lose its capital runs on from its lead-in.
            runs_on = mid_sentence(recap) != recap and part("run_on")
            recap = f"{runs_on} {mid_sentence(recap)}" if runs_on else f"{part('recap')} {recap}".strip()
        # Before a song, the DJ's own remark comes first, so as not to part a dedication from its record.
        aside, (song_before, song_after) = brief.aside or "", brief.songs
        body = [
            part("back") if song_before else "",
            aside if song_after else "",
            part("open"),
            recap,
            part("link") if recap else "",
            *brief.facts[brief.framed :],
            f"{part('pivot')} {aside}".strip() if aside and not song_after else "",
        ]
        ending = [brief.catchphrase or "", part("last")]
        words = len(" ".join(body + ending).split())
        wants_close = take or words < _SHORT_WORDS or (words < _LONG_WORDS and mix(salt, brief.turn) % 3 == 0)
        if wants_close and (take or not (brief.aside or brief.catchphrase)):
            body.append(part("close"))
        return " ".join(piece for piece in body + ending if piece)

    def _line(self, rule: str, values: dict[str, str], use: int, salt: int) -> str:
        known = {**self._values, **values}
        for extra in range(_TRIES):
            line = self._expand(rule, known, use + extra, salt)
            if self._censor.allows(line):
                return capitalised(line)
        return ""

    def _expand(self, rule: str, values: dict[str, str], use: int, salt: int) -> str:
        def fill(placeholder: Placeholder) -> str:
            return (
                values[placeholder.name]
                if placeholder.name in values
                else self._expand(placeholder.name, values, use, salt)
            )

        if not (options := self._usable(frozenset(values)).get(rule)):
            return ""
        salt += salt_of(rule)
        text, round_number = options[deal(len(options), use, salt)], use // len(options)
        if rule.endswith((".open", ".close")) and (round_number + salt_of(text, salt)) % _rounds_apart(text):
            brisk = [option for option in options if _rounds_apart(option) == 1]
            if len(brisk) >= _ENOUGH_LINKS:
                text = "" if rule.endswith(".open") else brisk[deal(len(brisk), use, salt)]
        return expand(text, round_number + salt % 720, fill)


@cache
def _rounds_apart(text: str) -> int:
    """A listener notices a long link coming round again, so it mostly sits its turn out."""
    plain = not any(
        placeholder not in ("region", "listeners") for placeholder in placeholders_in(parse(text))
    )
    return _LONG_LINK_ROUNDS if plain and len(text.replace("{", "a ").split()) >= _LONG_LINK_WORDS else 1
