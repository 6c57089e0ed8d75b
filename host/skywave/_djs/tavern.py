"""SillyTavern's cards, V1 to V3: written for a chat, and here made fit for a microphone."""

import re
from collections.abc import Iterator
from typing import Any

from skywave._language.sentences import capitalised, full_stop, one_line

LONGEST_TONE = 300
LONGEST_EXAMPLE_WORDS = 180
FEWEST_EXAMPLE_WORDS = 5
_FIELDS = ("first_mes", "mes_example", "personality", "description")
_CHARACTER = re.compile(r"\{\{\s*char\s*\}\}|<(?:bot|char)>", re.IGNORECASE)
_USER = r"(?:\{\{\s*user\s*\}\}|<user>)"
_TRAITS = re.compile(r'(?<=\w)\( *("[^()]*") *\)')
_CHOICE = re.compile(r"\{\{(?:random|pick) ?::?([^{}]*)\}\}", re.IGNORECASE)
# One with an era, such as "1200 BE", is left to the owner.
_YEAR = re.compile(
    r"\b(?i:the year is(?: now)?|(?:it is|it's|set in) the year|current year:) (\d{3,4})\b(?! ?[A-Z]{2})"
)
_FOR_THE_MODEL = re.compile(
    r"\{\{//.*?\}\}|[\[(](?:system(?: note)?|OOC|author's note) ?:[^\])]*[\])]|!\[[^\]]*\]\([^)]*\)",
    re.IGNORECASE | re.DOTALL,
)


def is_tavern(card: dict[str, Any]) -> bool:
    return isinstance(card.get("data"), dict) or (
        any(key in card for key in _FIELDS) and not {"knowledge_constraints", "tone"} & card.keys()
    )


def as_own_card(card: dict[str, Any]) -> dict[str, Any]:
    """With the keys of Skywave's own cards. V2 and V3 repeat V1's fields under "data", which goes first."""
    data = card["data"] if isinstance(card.get("data"), dict) else {}
    fields = {**card, **{key: value for key, value in data.items() if value}}

    def text(key: str) -> str:
        return value if isinstance(value := fields.get(key), str) else ""

    greetings = fields.get("alternate_greetings")
    talk = [
        *_replies(text("mes_example"), text("name")),
        text("first_mes"),
        *(each for each in (greetings if isinstance(greetings, list) else ()) if isinstance(each, str)),
    ]
    personality = _prose(text("personality"))
    is_a_tone = len(personality) <= LONGEST_TONE
    # A card's system prompt mostly tells a chat how to behave, and is a last resort.
    about = [_prose(text("description")), "" if is_a_tone else personality]
    speeches = (speech for speech in map(_speech, talk) if len(speech.split()) >= FEWEST_EXAMPLE_WORDS)
    year = _YEAR.search(f"{text('scenario')}\n{text('description')}")
    return {
        "name": fields.get("name"),
        "knowledge_constraints": {"temporal_cutoff_year": year[1]} if year else {},
        "nickname": text("nickname"),
        "tone": personality if is_a_tone else "",
        "system_prompt": " ".join(map(full_stop, filter(None, about))) or text("system_prompt"),
        "life": _prose(text("scenario")),
        "examples": [each for each in speeches if len(each.split()) <= LONGEST_EXAMPLE_WORDS],
        "character_book": fields.get("character_book"),
    }


def without_macros(text: str, name: str, is_spoken: bool = False) -> str:
    """The user becomes the listener. Macros that only a chat can fill are dropped."""
    text = _CHARACTER.sub(lambda _: name, _FOR_THE_MODEL.sub("", text))
    text = _CHOICE.sub(lambda choice: re.split("::|,", choice[1])[0].strip(), text)
    if is_spoken:
        text = re.sub(rf"(?i),\s*{_USER}(?=[.,!?])", "", text)
        text = re.sub(rf"(?i){_USER}'s", "your", text)
    listener = "friend" if is_spoken else "the listener"
    text = re.sub(rf"(?i)(^|[.!?] ){_USER}", lambda match: match[1] + capitalised(listener), text)
    text = re.sub(r"\{\{[^{}]*\}\}", "", re.sub(f"(?i){_USER}", listener, text))
    return one_line(text.encode(errors="ignore").decode())


def _prose(text: str) -> str:
    """Some are lists of traits, as in: Likes("tea" + "boats")."""
    text = _TRAITS.sub(_listed, _FOR_THE_MODEL.sub("", text))
    lines = [
        re.sub(r"^[\s#>\[-]+|^\{(?!\{)|[\]\s]+$|(?<!\})\}$|\*+|<START>", "", each)
        for each in text.splitlines()
    ]
    lines = [line for line in lines if re.search(r"\w", line)]
    return " ".join([*(line if line[-1] in ":;," else full_stop(line) for line in lines[:-1]), *lines[-1:]])


def _listed(traits: re.Match[str]) -> str:
    return ": " + ", ".join(traits[1].split('"')[1::2]) + "."


def _replies(dialogue: str, name: str) -> Iterator[str]:
    own = rf"{_CHARACTER.pattern}|{re.escape(name)}"
    _, *turns = re.split(rf"(?im)^\s*(<START>|(?:{own}|{_USER}|You|User) ?:)", dialogue)
    for label, words in zip(turns[::2], turns[1::2], strict=True):
        if re.match(f"(?i){own}", label):
            yield words


def _speech(message: str) -> str:
    """What is said aloud: the quotations where it is narrated, and else all but the *actions*."""
    quoted = re.findall(r'["“]([^"“”]+)["”]', message)
    outside = re.sub(r'["“][^"“”]+["”]|\*[^*]+\*', "", message)
    if quoted and not re.search(r"\b(?:I|I'm|I've|my)\b", outside):
        return " ".join(full_stop(each.strip().rstrip(",")).replace("*", "") for each in quoted)
    return one_line(re.sub(r"\*[^*]+\*", " ", message))
