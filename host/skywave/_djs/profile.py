"""A chat card's description, taken apart: prose, "Label: value" lines, headings, W++ and property lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from skywave._language.sentences import capitalised, full_stop, is_finished, one_line, sentences

USER = "<user>"
# By the label's words, and the first that fits. What fits none stays in the character, under its label.
_PLACES = {
    "name": r"^(?:full |first |last |character )?name$|^character$",
    "nowhere": r"appearance|looks$|physi|body|build$"
    r"|height|weight|hair|eyes?\b|skin|face$|features|measurements|cloth|outfit|attire|accessories|scent"
    r"|blood type|zodiac|sexual|sex \w|orientation|kink|fetish|nsfw|intimacy|tags?$|genre|creator|version"
    r"|rules|instructions|guidelines|(?:writing|response) style|format",
    "gender": r"gender$|sex$|pronouns$",
    "age": r"age$",
    "species": r"species$|race$",
    "catchphrases": r"catch ?phrase|sayings?$",
    "examples": r"examples?\b|quotes$|sample",
    "habits": r"speech|speaking|voice|accent|dialect|verbal|way of talking",
    "personality": r"persona|mind$|traits$|temperament",
    "life": r"back ?story|background|history|past$|bio\b|biography|origins?$|childhood",
    "scenario": r"scenario",
    "prose": r"description$|summary|overview|about$|(?:basic |general )?info|profile|details$",
}
_SAID_ALOUD = ("catchphrases", "examples")
# A label is a few words that are no sentence, as "She hides her face" is.
_WORD = r"(?!(?i:s?he|they|it|i|you|his|her|their|is|was|has|says|the|an?|this|at)\b)[\w'’/&-]{1,24}+"
_WORDS = rf"(?=[^\W\d_]){_WORD}(?: {_WORD}){{0,3}}"
_LABEL = rf"""["“]?({_WORDS})["”]? ?(?:=|:(?!//|(?<=\d:)\d))"""
_LABELLED = re.compile(rf"{_LABEL} ?(.*)")
_NEXT_LABEL = re.compile(rf"""(?:[;|]|[,.](?= ["“]?[A-Z])|(?<=["”\]\d]),) ?(?={_LABEL})""")
# As in: Likes("tea" + "boats"), or likes(tea, boats). "Her friend(s) left" is none.
_CALL = re.compile(
    rf"(?:^|(?<=[{{\[;,:)+]))[ \t]*({_WORDS})(?:\(| \((?=[\"“]))((?:[^()]|\([^()]*\)){{0,2000}})\)"
    rf"(?=[ \t]*(?:$|[;,.+\]{{}}]|{_WORDS}\())",
    re.MULTILINE,
)
_TAG = re.compile(r"<(?!user>)(/?)([\w '’-]{1,40})>")
_HEADING = re.compile(r"#+ ?(.*)|[-=]{2,}+([^=]{0,40}?)[-=]{2,}+|\*\*([^*:]{1,40})\*\*")
_EDGES = re.compile(r"^(?:[\s>\[\]{}•,;.+]|-+(?= ))+|[\s\[\]{},;+]{1,20}$|\*+")
_ABOUT_THE_CHAT = re.compile(
    rf"\b(?:role-?play\w*|RP|NSFW|OOC|in character|break character|(?:first|second|third)[- ]person"
    rf"|paragraphs?|asterisks|markdown|(?:replies|responses|messages) (?:will|should|must)"
    rf"|(?:speak|talk|act|write|reply|respond|decide)\w* (?:\w+ ){{0,3}}(?:for|as|on behalf of) {USER}"
    rf"|impersonat\w+ {USER})(?!\w)|{USER}['’]s (?:own )?(?:actions|dialogue|thoughts)",
    re.IGNORECASE,
)
_GENDERS = {
    ("woman", "female"): r"(?:cis\w*[ -])?(?:f|female|woman|she)\b",
    ("man", "male"): r"(?:cis\w*[ -])?(?:m|male|man|he)\b",
}
_AMONG_TRAITS = {
    "gender": re.compile(r"(?:^|, )((?:fe)?male|(?:wo)?man)(?=,|$)", re.IGNORECASE),
    "age": re.compile(r"(?:^|, )(\d+)[ -]years?[ -]old(?=,|$)", re.IGNORECASE),
}
_SHORTEST_PHRASE_WORDS = 4


class _Entry(NamedTuple):
    place: str
    label: str
    text: str
    goes_on: bool = False
    """It is a further item of a list."""


@dataclass
class Profile:
    name: str
    parts: dict[str, list[str]] = field(default_factory=dict)
    """By their place in a DJ's file."""
    left_out: list[str] = field(default_factory=list)
    """The labels of what a listener would never hear."""

    def read(self, text: str, place: str = "character") -> None:
        """`place` is for what has no label."""
        for entry in _entries(text, self.name, place):
            said = sentences(entry.text)
            kept = [each for each in said if not _ABOUT_THE_CHAT.search(each)]
            if entry.place == "nowhere":
                self.left_out.append(capitalised(entry.label))
                continue
            if len(kept) < len(said):
                self.left_out.append("directions for a chat")
            if entry.place == "scenario":
                # It is how one chat begins. Only where the DJ is still holds on the air.
                kept = [each for each in kept if not re.search(rf"(?i){USER}|\byour?\b", each)]
            if kept:
                self._add(entry._replace(text=" ".join(kept)))

    def texts(self, *places: str) -> list[str]:
        return [text for place in places for text in self.parts.get(place, ())]

    def prose(self, *places: str) -> str:
        return " ".join(full_stop(capitalised(text)) for text in self.texts(*places))

    def introduction(self) -> str:
        """Such as "Ada is a woman, aged 34.". The choice of a voice reads it."""
        gender, age, species = (
            "".join(self.texts(place)[:1]).lower().rstrip(".") for place in ("gender", "age", "species")
        )
        noun, adjective = next((each for each, said in _GENDERS.items() if re.match(said, gender)), ("", ""))
        who = f"{adjective} {species}".strip() if species and not species.startswith("human") else noun
        years = re.search(r"\d[\d,]*\d|\d", age)
        facts = [
            who and f"{'an' if who[0] in 'aeiou' else 'a'} {who}",
            "" if noun else f"spoken of as {gender}" if "/" in gender else gender,
            f"aged {years[0]}" if years else age and f"aged {age}",
        ]
        return f"{self.name} is {', '.join(filter(None, facts))}." if any(facts) else ""

    def _add(self, entry: _Entry) -> None:
        text = entry.text
        if entry.place == "personality":
            for place, fact in _AMONG_TRAITS.items():
                if found := fact.search(text):
                    self._add(_Entry(place, "", found[1]))
                    text = fact.sub("", text).strip(", ")
        known = self.parts.setdefault(entry.place, [])
        text = f"{capitalised(entry.label)}: {text}" if entry.label else text
        if entry.goes_on and known and not is_finished(known[-1]):
            known[-1] += f", {text}"
        elif text and text not in known:
            known.append(text)


def _entries(text: str, name: str, usual: str) -> Iterator[_Entry]:
    heading, is_open_ended, is_empty = "", False, True
    for line in _lines(text):
        if not line:
            # A label on a line of its own reaches to the next gap, and a true heading to the next heading.
            heading = heading if is_open_ended or is_empty else ""
            continue
        if line.startswith("#"):
            heading, is_open_ended, is_empty = _without_owner(line[1:], name), True, True
            continue
        found = _LABELLED.fullmatch(line)
        label, value = (_without_owner(found[1], name), found[2]) if found else ("", line)
        if found and not re.search(r"\w", value):
            heading, is_open_ended, is_empty = label, False, True
            continue
        above = _place_of(heading)
        own = _place_of(label) if label or not found else "personality"
        if own and own != above and not is_open_ended:
            heading, above = "", None
        place = own or above or ("character" if label or heading else usual)
        if place == "nowhere":
            label = label if own and not above else heading
        elif own:
            label = label if place == "habits" and not label.lower().startswith("spe") else ""
        elif not above and not label and is_empty:
            label = heading
        goes_on = bool(heading) and not (found or is_empty) and place not in _SAID_ALOUD
        is_empty = False
        first, *rest = sentences(value)
        if (
            own in ("name", "nowhere", "gender", "age", "species")
            and len(first.split()) < _SHORTEST_PHRASE_WORDS
        ):
            # "Age: 34. She keeps the lock." is a field, and then prose.
            yield _Entry(place, label, _as_words(first, place))
            if rest and not above:
                yield _Entry(usual, "", " ".join(rest))
        else:
            yield _Entry(usual if place == "prose" else place, label, _as_words(value, place), goes_on)


def _lines(text: str) -> Iterator[str]:
    """One field a line, without its brackets and bullets. A heading of any style starts with "#"."""
    text = _TAG.sub(lambda tag: "\n#\n" if tag[1] else f"\n#{tag[2]}\n", text)
    text = _CALL.sub(lambda call: f"\n{call[1]}: {one_line(call[2])}\n", text)
    for line in map(one_line, re.sub(r"\] ?\[", "\n", text).splitlines()):
        if heading := _HEADING.fullmatch(line):
            yield "#" + "".join(filter(None, heading.groups())).strip("*:[] ")
        elif re.search(r"\w", bare := _EDGES.sub("", line)):
            fields = _NEXT_LABEL.split(bare)[::2] if _LABELLED.fullmatch(bare) else [bare]
            yield from (_EDGES.sub("", each) for each in fields)
        elif not line:
            yield ""


def _without_owner(label: str, name: str) -> str:
    """The label "Ada's persona" is "persona", and "Ada" alone is none."""
    own = "|".join(map(re.escape, (name, *name.split()[:1])))
    return re.sub(rf"(?i)^(?:{own})(?:['’]s)?(?: |$)", "", label.replace("_", " ")).strip()


def _place_of(label: str) -> str | None:
    places = (place for place, words in _PLACES.items() if re.search(rf"(?i)\b(?:{words})", label))
    return next(places, None)


def _as_words(value: str, place: str) -> str:
    """A list such as "tea" + "boats" becomes: tea, boats. What is said aloud keeps its quotation marks."""
    if place in _SAID_ALOUD or not re.search(r'^\[?["“].*["”]$| \+ ', value):
        return value.lstrip("[")
    items = [each.strip(' "“”[]') for each in re.split(r'["”] ?[+,] ?["“]| \+ ', value)]
    are_sentences = any(len(each.split()) >= _SHORTEST_PHRASE_WORDS for each in items)
    return ("; " if are_sentences else ", ").join(each.rstrip(".") for each in items if each)
