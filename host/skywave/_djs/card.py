"""A character card, as a DJ."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from skywave._djs.card_file import card_in
from skywave._djs.files import checked, read_year
from skywave._djs.tavern import as_own_card, is_tavern, name_in, without_macros
from skywave._language.calendar import REAL, Calendar
from skywave._language.sentences import capitalised, clipped, full_stop
from skywave._station.dj import DjFile
from skywave._station.persona import ANY_KIND, EXAMPLE_KINDS, LONGEST_LINE, MOST_LINES
from skywave._support.progress import Reporter
from skywave._support.suggest import suggest
from skywave.errors import InputError

_KEYS = (
    *("name", "nickname", "role", "station_name", "tone", "catchphrases", "system_prompt", "life"),
    *("backstory", "description", "personality", "examples", "do", "dont", "don't", "speech_patterns"),
    *("emotional_range", "voice", "knowledge_constraints", "character_book"),
)
_CONSTRAINTS = ("temporal_cutoff_year", "region", "forbidden_topics", "forbidden_factions", "known_factions")
_LONGEST_PROSE = 4000
_LONGEST_LABEL = 200
_DEEPEST = 6
# What cards call things, by the key of a DJ's file.
_EXAMPLE_TYPES = {
    "music": "song|music|track|record|dedication",
    "gossip": "gossip|rumou?r",
    "weather": "weather|forecast",
    "alert": "alert|emergency|warning|danger",
    "news": "news|bulletin|report",
    "advert": r"advert|commercial|sponsor|\bads?\b",
    "time": r"\btime\b|\bintro\b|opening|greeting|\bident|station id|sign on",
    "lore": "lore|histor",
    "story": r"\bstory",
}
_SPEECH = {
    "fillers": "filler",
    "openers": "start|open|greet|intro",
    "sign_offs": "sign ?off|clos|ending|outro",
}
_REACTIONS = {
    "danger": "danger|threat|fear|crisis|emergenc|stress",
    "good_news": "good|joy|happ|success|victor|triumph",
    "loss": "loss|grief|sad|death|traged|bad news",
}
_STATION = re.compile(
    r"\b(?:of|at|on|for|from|hosts?|runs?) (?:the )?"
    r"((?:[A-Z][\w'-]* ){1,3}(?:Radio|FM)\b|Radio(?: [A-Z][\w'-]*){1,3})"
)


@dataclass(frozen=True)
class Card:
    dj: DjFile
    label: str
    """The name as the card has it, such as "Ada (2281, Dust Coast)"."""
    lorebook: dict[str, Any] | None


def open_card(path: Path, reporter: Reporter, calendar: Calendar = REAL) -> Card:
    content = card_in(path)
    if isinstance(content, dict) and is_tavern(content):
        content = as_own_card(content, lambda message: reporter.warn(f"{path}: {message}"))
    card = _Table(path, content, "the card", _KEYS, reporter)
    limits = _Table(
        path, card.get("knowledge_constraints") or {}, '"knowledge_constraints"', _CONSTRAINTS, reporter
    )
    if not (label := name_in(card.text("name"))):
        raise InputError(f'{path}: the card has no "name".', 'Add one, such as "name": "Sam".')
    name, labelled_year, labelled_region = _read_label(label, calendar)
    card.name = name_in(card.text("nickname")) or name
    year = limits.get("temporal_cutoff_year")
    if year not in (None, ""):
        year = read_year(year, calendar, f'{path}: "temporal_cutoff_year"')
    forbidden = [*limits.texts("forbidden_topics"), *limits.texts("forbidden_factions")]
    role, known = card.text("role"), limits.text("known_factions")
    character, overflow = _split(
        [*card.texts("system_prompt"), *card.texts("description"), full_stop(role and f"Role: {role}")]
    )
    life = [overflow, *card.texts("life"), *card.texts("backstory"), known and f"Knows of: {known}."]
    region = limits.text("region") or labelled_region
    station = _STATION.search(f"{card.text('system_prompt')} . {role}")
    # "Dust Coast Radio Host" names a station, and "Anxious Radio Host" does not.
    in_role = region and re.search(rf"{re.escape(region)} Radio\b", role)
    settings = {
        "name": name,
        "year": labelled_year if year in (None, "") else year,
        "region": region,
        "station_name": card.text("station_name") or (station and station[1]) or (in_role and in_role[0]),
        "character": character,
        "life": card.cut("life", " ".join(filter(None, life)), _LONGEST_PROSE),
        "tone": card.cut("tone", card.text("tone") or card.text("personality"), 300),
        "catchphrases": card.texts("catchphrases", is_spoken=True),
        "do": card.lines("do"),
        "dont": [*card.lines("dont"), *card.lines("don't")][:MOST_LINES],
        "examples": _examples(card),
        **_manner(card),
        "voice": {"pace": _pace(card)},
        "knowledge": {"forbidden": list(dict.fromkeys(each.replace("_", " ") for each in forbidden))},
    }
    book = card.get("character_book")
    return Card(
        checked(settings, str(path)), label, book if isinstance(book, dict) and book.get("entries") else None
    )


def _read_label(label: str, calendar: Calendar) -> tuple[str, int | None, str | None]:
    """A place is taken from the brackets only after a year, since "(Nervous)" is none."""
    if not (found := re.fullmatch(r"([^()]+?)(?: *\(([^()]*)\))+", label[:_LONGEST_LABEL])):
        return label, None, None
    when, _, where = found[2].partition(",")
    try:
        return found[1], calendar.read_year(when), where.strip() or None
    except ValueError:
        return found[1], None, None


def _split(texts: list[str]) -> tuple[str, str]:
    """As many whole sentences as a character holds, and the rest."""
    text = " ".join(filter(None, texts))
    kept = clipped(text, _LONGEST_PROSE)
    return kept, text[len(kept) :].strip()


def _key_for(heading: str, keys: dict[str, str]) -> str | None:
    return next((key for key, pattern in keys.items() if re.search(pattern, heading, re.IGNORECASE)), None)


def _examples(card: "_Table") -> dict[str, list[str]]:
    """From texts, texts under their types, or objects with a "type" and a "text"."""
    given, found = card.get("examples"), dict[str, list[str]]()
    for item in given if isinstance(given, list) else [given]:
        for heading, text in card.leaves("examples", _under_its_type(item), is_spoken=True):
            kind = heading if heading in EXAMPLE_KINDS else _key_for(heading, _EXAMPLE_TYPES) or ANY_KIND
            found.setdefault(kind, []).append(card.cut("examples", text, LONGEST_LINE))
    return {kind: texts[:MOST_LINES] for kind, texts in found.items()}


def _under_its_type(item: object) -> object:
    if isinstance(item, dict):
        for key in ("text", "content", "script", "line", "output"):
            if key in item:
                return {str(item.get("type") or item.get("kind") or item.get("context") or ""): item[key]}
    return item


def _manner(card: "_Table") -> dict[str, Any]:
    """What has no key of its own in a DJ's file is kept as a habit, under the card's heading."""
    speech: dict[str, list[str]] = {}
    reactions: dict[str, str] = {}
    habits: dict[str, list[str]] = {}
    for key in ("speech_patterns", "voice", "emotional_range"):
        for heading, text in card.leaves(key, card.get(key)):
            if key == "speech_patterns" and (part := _key_for(heading, _SPEECH)) and len(text.split()) < 12:
                speech.setdefault(part, []).append(text)
            elif key == "emotional_range" and (mood := _key_for(heading, _REACTIONS)):
                reactions[mood] = card.cut(
                    key, f"{reactions[mood]}; {text}" if mood in reactions else text, 500
                )
            else:
                is_a_mood = key == "emotional_range"
                label = f"mood ({heading})" if is_a_mood and heading else "mood" if is_a_mood else heading
                habits.setdefault(label, []).append(text)
    speech["habits"] = [
        *habits.pop("", ()),
        *(f"{capitalised(heading)}: {'; '.join(texts)}" for heading, texts in habits.items()),
    ]
    fitted = {
        part: [card.cut("speech_patterns", text, LONGEST_LINE) for text in texts[:MOST_LINES]]
        for part, texts in speech.items()
    }
    return {"speech": fitted, "reactions": reactions}


def _pace(card: "_Table") -> float:
    said = " ".join(
        text for key, text in card.leaves("voice", card.get("voice")) if re.match("pac|speed|tempo|$", key)
    )
    is_fast = bool(re.search(r"(?i)\b(?:fast|quick|rapid|brisk|rushed|hurried)", said))
    is_slow = bool(re.search(r"(?i)\b(?:slow|deliberate|unhurried|languid|measured)", said))
    return round(1 + 0.08 * (is_fast - is_slow), 2)


class _Table:
    def __init__(
        self, path: Path, content: object, label: str, keys: tuple[str, ...], reporter: Reporter
    ) -> None:
        if not isinstance(content, dict):
            raise InputError(
                f"{path}: {label} should be an object in {{ }}.", f"Its keys are: {', '.join(keys)}."
            )
        self._path, self._reporter = path, reporter
        self.get = content.get
        self.name = ""
        """Who the macro {{char}} stands for."""
        # Other programs keep their own keys in a card, so these do not stop the import.
        for key in (key for key in content if key not in keys):
            reporter.warn(f'{path}: "{key}" is not imported. {suggest(key, keys, "")}'.strip())

    def texts(self, key: str, is_spoken: bool = False) -> list[str]:
        """From one text, a list, or lists under headings such as "opening" and "closing"."""
        value = self.get(key)
        groups = value.values() if isinstance(value, dict) else [] if value is None else [value]
        items = [item for group in groups for item in (group if isinstance(group, list) else [group])]
        if not all(isinstance(item, str) for item in items):
            raise InputError(
                f'{self._path}: "{key}" should be text, or a list of texts.', 'Put it in "quotes".'
            )
        return list(filter(None, (without_macros(item, self.name, is_spoken) for item in items)))

    def text(self, key: str) -> str:
        return ", ".join(self.texts(key))

    def lines(self, key: str) -> list[str]:
        return [self.cut(key, text, LONGEST_LINE) for _, text in self.leaves(key, self.get(key))][:MOST_LINES]

    def leaves(
        self, key: str, value: object, heading: str = "", depth: int = 0, is_spoken: bool = False
    ) -> Iterator[tuple[str, str]]:
        """Every text in a value of any shape, after its nearest heading. Numbers say nothing to a model."""
        if depth > _DEEPEST:
            raise InputError(f'{self._path}: "{key}" is nested too deeply.', "Make it a list of texts.")
        if isinstance(value, str) and (text := without_macros(value, self.name, is_spoken)):
            yield heading.replace("_", " "), text
        elif isinstance(value, dict | list):
            for name, each in (
                value.items() if isinstance(value, dict) else ((heading, item) for item in value)
            ):
                yield from self.leaves(key, each, name, depth + 1, is_spoken)

    def cut(self, key: str, text: str, longest: int) -> str:
        if len(text) <= longest:
            return text
        self._reporter.warn(f'{self._path}: "{key}" is cut to {longest:,} characters.')
        return textwrap.shorten(text[: 2 * longest], longest, placeholder="")
