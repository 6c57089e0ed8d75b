"""SillyTavern's cards, V1 to V3: written for a chat, and here made fit for a microphone."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from skywave._djs.profile import USER, Profile
from skywave._language.names import plain_name, without_qualifier
from skywave._language.sentences import capitalised, full_stop, one_line, sentences
from skywave._station.persona import ANY_KIND

LONGEST_FIELD = 50_000
LONGEST_TONE = 300
LONGEST_EXAMPLE_WORDS = 180
FEWEST_EXAMPLE_WORDS = 5
_FIELDS = ("first_mes", "mes_example", "personality", "description")
_CHARACTER = re.compile(r"\{\{\s*char\s*\}\}|<(?:bot|char)>", re.IGNORECASE)
_USER = r"(?:\{\{\s*user\s*\}\}|<user>)"
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_TO_ONE_PERSON = re.compile(
    rf"{USER}|\?|\byou(?:rs?)?\b|^\W*(?:yes|yeah|yep|no|nope|nah|oh|ah|sure|of course|because|since"
    r"|that|it|he|she|they|hello|hi|hey|come in|welcome|thanks)\b",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"\{\{(?:random|pick) ?::?([^{}]*)\}\}", re.IGNORECASE)
# One with an era, such as "1200 BE", is left to the owner.
_YEAR = re.compile(
    r"\b(?i:the year is(?: now)?|(?:it is|it's|set in) the year|current year:) (\d{3,4})\b(?! ?[A-Z]{2})"
)
_FOR_THE_MODEL = re.compile(
    r"\{\{//.{0,2000}?\}\}|<!--.{0,2000}?-->|!\[[^\]]{0,200}\]\([^)]{0,2000}\)"
    r"|[\[(](?:system(?: note)?|OOC|author's note) ?:[^\])]{0,4000}+[\])]",
    re.IGNORECASE | re.DOTALL,
)


def is_tavern(card: dict[str, Any]) -> bool:
    return isinstance(card.get("data"), dict) or (
        any(key in card for key in _FIELDS) and not {"knowledge_constraints", "tone"} & card.keys()
    )


def as_own_card(card: dict[str, Any], warn: Callable[[str], None]) -> dict[str, Any]:
    """With the keys of Skywave's own cards. V2 and V3 repeat V1's fields under "data", which goes first."""
    fields = {**card, **{key: value for key, value in _table(card, "data").items() if value}}
    name = name_in(_text(fields, "nickname")) or without_qualifier(name_in(_text(fields, "name")))

    def text(key: str, table: dict[str, Any] = fields) -> str:
        if len(whole := _text(table, key)) > LONGEST_FIELD:
            warn(f'"{key}" is cut to {LONGEST_FIELD:,} characters.')
        return _with_name(whole[:LONGEST_FIELD], name)

    profile = Profile(name)
    note = text("prompt", _table(_table(fields, "extensions"), "depth_prompt"))
    description, dialogue = _before_the_dialogue(text("description"))
    profile.read(description)
    profile.read(note)
    profile.read(text("personality"), "personality")
    profile.read(text("scenario"), "scenario")
    # A card's system prompt mostly tells a chat how to behave, and is a last resort.
    if not profile.texts("character", "personality"):
        profile.read(text("system_prompt"))
    if profile.left_out:
        warn(f"left out, as nothing to do with radio: {', '.join(dict.fromkeys(profile.left_out))}.")

    greetings = fields.get("alternate_greetings")
    talk = [
        *profile.texts("examples"),
        *_replies(f"{dialogue}\n{text('mes_example')}", (name, _text(fields, "name"))),
        text("first_mes"),
        *(each for each in (greetings if isinstance(greetings, list) else ()) if isinstance(each, str)),
    ]
    tone = _tone(profile.texts("personality"))
    about = ["character", *(() if tone else ["personality"]), "scenario"]
    year = _YEAR.search(f"{_text(fields, 'scenario')}\n{description}")
    return {
        "name": fields.get("name"),
        "knowledge_constraints": {"temporal_cutoff_year": year[1]} if year else {},
        "nickname": _text(fields, "nickname"),
        "tone": tone,
        "system_prompt": f"{profile.introduction()} {profile.prose(*about)}",
        "life": profile.prose("life"),
        "catchphrases": [
            each for text in profile.texts("catchphrases") for each in _QUOTED.findall(text) or [text]
        ],
        "speech_patterns": [capitalised(text) for text in profile.texts("habits")],
        "examples": _examples(talk, name),
        "character_book": fields.get("character_book"),
    }


def name_in(label: str) -> str:
    """Without the emoji and the markup that dress it up on a card site."""
    return plain_name(html.unescape(re.sub(r"</?\w+>|\*+", "", label)))


def without_macros(text: str, name: str, is_spoken: bool = False) -> str:
    """The user becomes the listener. Macros that only a chat can fill are dropped."""
    text = _with_name(text, name)
    if is_spoken:
        text = re.sub(rf",\s*{USER}(?=[.,!?])", "", text).replace(f"{USER}'s", "your")
    listener = "friend" if is_spoken else "the listener"
    text = re.sub(rf"(^|[.!?] ){USER}", lambda match: match[1] + capitalised(listener), text)
    return one_line(text.replace(USER, listener).encode(errors="ignore").decode())


def _table(parent: dict[str, Any], key: str) -> dict[str, Any]:
    return value if isinstance(value := parent.get(key), dict) else {}


def _text(parent: dict[str, Any], key: str) -> str:
    return value if isinstance(value := parent.get(key), str) else ""


def _with_name(text: str, name: str) -> str:
    """With no braces left but those of its layout. The user is `USER`."""
    text = _CHARACTER.sub(lambda _: name, _FOR_THE_MODEL.sub("", text))
    text = _CHOICE.sub(lambda choice: re.split("::|,", choice[1])[0].strip(), text)
    return re.sub(r"\{\{[^{}]*\}\}", "", re.sub(f"(?i){_USER}", USER, text))


def _before_the_dialogue(description: str) -> tuple[str, str]:
    """Some describe a character by interviewing them. A list of properties may follow the interview."""
    if not (start := re.search(rf"(?im)^[ \t]*(?:<START>|{USER} ?:)", description)):
        return description, ""
    dialogue, *lists = re.split(r"(?m)^(?=\[)", description[start.start() :], maxsplit=1)
    return "\n".join([description[: start.start()], *lists]), dialogue


def _tone(traits: list[str]) -> str:
    """Empty where they say too much for one. W++ gives each trait twice, as Mind and as Personality."""
    if all(len(sentences(text)) == 1 for text in traits):
        traits = list(dict.fromkeys(each for text in traits for each in text.rstrip(".").split(", ")))
        tone = ", ".join(traits)
    else:
        tone = " ".join(map(full_stop, traits))
    return tone if len(tone) <= LONGEST_TONE else ""


def _replies(dialogue: str, names: tuple[str, ...]) -> Iterator[str]:
    own = "|".join(re.escape(form) for name in names for form in (name, *name.split()[:1]))
    _, *turns = re.split(rf"(?im)^[ \t]*(<START>|END_OF_DIALOG|(?:{own}|{USER}|You|User) ?:)", dialogue)
    for label, words in zip(turns[::2], turns[1::2], strict=True):
        if re.fullmatch(f"(?i)(?:{own}) ?:", label):
            yield words


def _examples(talk: list[str], name: str) -> dict[str, list[str]]:
    """The house writer airs those for any kind as they are, so a line of conversation is a caller's."""
    found: dict[str, list[str]] = {}
    for message in talk:
        speech = _speech(_with_name(message, name))
        if FEWEST_EXAMPLE_WORDS <= len(speech.split()) <= LONGEST_EXAMPLE_WORDS:
            found.setdefault("caller" if _TO_ONE_PERSON.search(speech) else ANY_KIND, []).append(speech)
    return found


def _speech(message: str) -> str:
    """What is said aloud: the quotations where it is narrated, and else all but the *actions*."""
    quoted = _QUOTED.findall(message)
    outside = re.sub(r"\*[^*]+\*", "", _QUOTED.sub("", message))
    if quoted and not re.search(r"\b(?:I|I'm|I've|my)\b", outside):
        return " ".join(full_stop(each.strip().rstrip(",")).replace("*", "") for each in quoted)
    return one_line(re.sub(r"\*[^*]+\*", " ", message))
