"""Puts a brief's facts in a frame. The world's frames are named form.part, else kind.part or any.part."""

from functools import cache

from skywave._language.grammar import Placeholder, expand, parse, placeholders_in
from skywave._language.mood import Mood, mood_of
from skywave._language.sentences import capitalised, mid_sentence
from skywave._packs.material import load_material
from skywave._packs.wordings import usable
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.persona import suits_the_hour
from skywave._station.station import Station
from skywave._support.seeded import deal, mix, salt_of
from skywave._writing.exchanges import framed
from skywave._writing.house.manner import Manner, is_a_greeting, run_on

# A shorter script always gets a closing line, and a longer one never does.
_SHORT_WORDS, _LONG_WORDS = 34, 62
_LONG_LINK_WORDS, _LONG_LINK_ROUNDS = 4, 6
_ENOUGH_LINKS = 7
_TRIES = 12
_FIRST_MARK = 0xE000


class HouseWriter:
    def __init__(self, station: Station, dj: Dj) -> None:
        self._censor = Censor(dj)
        self._frames = frames = load_material(station, dj).world.frames
        self._usable = cache(lambda values: usable(frames, values.__contains__))
        self._manner = Manner(dj, self._censor)
        self._has_tact = dj.has_manner or not station.settings.keeps_old_wordings
        """It minds the mood and the hour."""
        self._salt = salt_of(dj.id)
        self._values = {"station": station.name_on_air(dj), "dj": dj.name}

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

    def word_request(self, values: dict[str, str], seed: int) -> str:
        """The owner chose the names, so marks stand in for them while the censor reads the lines."""
        marks = {name: chr(_FIRST_MARK + number) for number, name in enumerate(values)}
        naming = "unnamed" if "title" not in values else "song" if "artist" in values else "title"
        rules = ("dedicated" if "recipient" in values else "asked", naming)
        names = {ord(marks[name]): text for name, text in values.items()}
        lines = (self._line(f"request.{rule}", marks, seed, self._salt).translate(names) for rule in rules)
        return " ".join(map(capitalised, filter(None, lines))) or values["subject"]

    def _script(self, brief: Brief, take: int) -> str:
        salt = self._salt + salt_of(brief.form, take)

        mood = _mood(brief) if self._has_tact else None
        is_grave = mood in ("loss", "danger")

        def part(name: str) -> str:
            rules = (f"{brief.form}.{name}", f"{brief.kind}.{name}", f"any.{name}")
            rule = next((rule for rule in rules if rule in self._frames), None)
            line = self._line(rule, brief.values, brief.turn, salt) if rule and brief.form else ""
            # An alert's frames are grave already, and a lead-in may be what names the subject.
            is_kept = brief.kind == "alert" or not line or (name == "open" and _is_needed(line, brief))
            if is_grave and not is_kept and f"{mood}.{name}" in self._frames:
                return self._line(f"{mood}.{name}", brief.values, brief.turn + brief.at // HOUR_SECONDS, salt)
            return line

        if brief.speakers:
            return framed(brief, part("open"), part("close"))
        recap = " ".join(brief.told_before)
        if recap:
            # Only a recap that can lose its capital runs on from its lead-in.
            runs_on = mid_sentence(recap) != recap and part("run_on")
            recap = f"{runs_on} {mid_sentence(recap)}" if runs_on else f"{part('recap')} {recap}".strip()
        # Before a song, the DJ's own remark comes first, so as not to part a dedication from its record.
        aside, (song_before, song_after) = "" if is_grave else brief.aside or "", brief.songs
        catchphrase = "" if is_grave else brief.catchphrase or ""
        lead_in = part("open")
        is_own = not (brief.by_announcer or brief.kind == "alert" or brief.after_one_song or not brief.form)
        opener = self._manner.opener(brief, salt) if is_own and not is_grave else ""
        if self._has_tact and not suits_the_hour(catchphrase, brief.setting):
            catchphrase = ""
        elif self._has_tact and is_own and is_a_greeting(catchphrase):
            opener, catchphrase = catchphrase, ""
        body = [
            part("back") if song_before else "",
            aside if song_after else "",
            "" if opener and not _is_needed(lead_in, brief) else lead_in,
            recap,
            part("link") if recap else "",
            *brief.facts[brief.framed :],
            f"{part('pivot')} {aside}".strip() if aside and not song_after else "",
        ]
        ending = [catchphrase, part("last")]
        words = len(" ".join(body + ending).split())
        wants_close = take or words < _SHORT_WORDS or (words < _LONG_WORDS and mix(salt, brief.turn) % 3 == 0)
        if wants_close and (take or not (aside or catchphrase)) and (close := part("close")):
            has_last_word = not (brief.by_announcer or song_after)
            body.append((self._manner.sign_off(brief, mood, salt) if has_last_word else "") or close)
        # A fact may open on a name that is also a word, such as Rose.
        names = (*self._values.values(), *brief.values.values(), *brief.told_before, aside, *brief.facts)
        return run_on(opener, " ".join(piece for piece in body + ending if piece), names)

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


def _mood(brief: Brief) -> Mood | None:
    if brief.kind == "alert":
        return "good_news" if brief.form == "alert.clear" else "danger"
    mood = mood_of(" ".join((*brief.told_before, *brief.facts[brief.framed :])))
    # A trader's pitch or a song's notes may speak of raids, and nobody is the worse for it.
    return None if mood == "danger" and (brief.by_announcer or brief.framed) else mood


def _is_needed(lead_in: str, brief: Brief) -> bool:
    subject = brief.values.get("subject")
    return bool(
        brief.framed or brief.form == "gossip.started" or (subject and subject.lower() in lead_in.lower())
    )


@cache
def _rounds_apart(text: str) -> int:
    """A listener notices a long link coming round again, so it mostly sits its turn out."""
    plain = not any(
        placeholder not in ("region", "listeners") for placeholder in placeholders_in(parse(text))
    )
    return _LONG_LINK_ROUNDS if plain and len(text.replace("{", "a ").split()) >= _LONG_LINK_WORDS else 1
