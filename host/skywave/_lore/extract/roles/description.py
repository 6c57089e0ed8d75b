"""What a page says that its subject is: in its first sentence, and in the labels that it is filed under."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Literal

from skywave._language.calendar import Calendar
from skywave._language.clauses import has_main_clause
from skywave._language.names import bare, name_forms, without_qualifier
from skywave._language.sentences import first_sentence, sentences, without_asides
from skywave._language.years import years_in
from skywave._lore.extract.mappings import is_secret
from skywave._lore.page import Page, Section
from skywave._station.settings.lore_rules import LoreRules

# A very long page is read no further. Its infobox and its opening have told of any death by then.
MOST_CHARACTERS = 30_000
LEAD_CHARACTERS = 1200
YES = re.compile(r"(?i)^(?:yes|true)\b")
_COPULA = re.compile(r"\b(is|was|are|were) (?!(?:also|known|called|named|located|born|found)\b)")
_ARTICLE = re.compile(r"(?:an?|the|one of (?:the|many|several)) ", re.IGNORECASE)
_ANOTHER_CLAUSE = re.compile(r"\b(?:who|that|which|when|where|what|has|have|had|is|are)\b|['’]s \w+ $")
_DID = re.compile(r"^[^.]*?\bwho (?:[\w-]+ed|became|took|led|fought|built|made|ran|held|was)\b")
_SORT_OF = re.compile(r"\b(species|kind|type|breed|form|variety|class|group|band|tribe|clan|race) of\b")
_END_OF_PHRASE = re.compile(
    r"[.;:(—]| (?:of|in|on|at|by|for|from|to|with|within|who|whose|that|which|where|near|between|among|about|"
    r"as|over|under|outside|inside|beyond|beneath|above|across|around|along|during|after|before|against|"
    r"and (?:is|was|has|an?|the)|"
    r"built|led|run|known|found|held|made|born|native|responsible|capable|famous|able|"
    r"driven|composed|(?<!ly )(?:[a-z]{2,}ed|[a-z]{3,}ing)"
    r"(?= (?:[A-Z]|(?:an?|the|its|their|his|her|in|on|at|by|for|from|to|with|"
    r"within|near|as|of|out|under|around|along|after|before|between|primarily|mainly|largely)\b)))\b(?!-)"
)
_NOUNS_IN_ING = re.compile(r"\b(building|dwelling|clearing|crossing|landing|halfling|being)\b")
_TYPE_FIELD = re.compile(
    r"(?:sub|note ?|location |settlement ?)?type|note ?icon|class(?:ification)?|designation|role|occupation"
)
_IRREGULAR = {"people": "person", "wolves": "wolf", "knives": "knife", "men": "man"}
_UNCHANGING = ("ss", "us", "is", "species", "headquarters")


@lru_cache(8192)
def singular(word: str) -> str:
    """By spelling alone, which is enough to look a word up, and is quick."""
    if word in _IRREGULAR or not word.endswith("s") or word.endswith(_UNCHANGING):
        return _IRREGULAR.get(word, word)
    return re.sub(r"(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))


def is_plural(name: str) -> bool:
    """As "Dyke Wardens" and "Sons of the Fen" are."""
    last = name.partition(" of ")[0].lower().split()[-1:]
    return any(singular(word) != word and "'" not in word for word in last)


def words_of(text: str) -> list[str]:
    """Without those that are denied, as in "non-sentient"."""
    text = re.sub(r"\b(?:non|semi|anti|ex)[ -]\w+", "", text.lower()).replace("crime lord", "crimelord")
    return [singular(word) for word in re.findall(r"[^\W\d_]+", text)]


@dataclass(frozen=True)
class Definition:
    phrase: str = ""
    """The "retired ferryman" of "Tam is a retired ferryman who keeps bees"."""
    verb: str = ""
    sequel: str = ""
    """The next two words, such as "destroyed by"."""

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.phrase)

    @cached_property
    def heads(self) -> list[str]:
        """The nouns: "gang" and "raider" in "a small gang of raiders"."""
        parts = (words_of(part) for part in re.split(r" (?:and|or|of) |/", self.phrase))
        return [words[-1] for words in parts if words]


def _is_a_phrase(sentence: str, name: str) -> bool:
    if not _ARTICLE.match(sentence) or bare(name).lower() in sentence[: len(name) + 5].lower():
        return False
    return has_main_clause(sentence) != "yes"


def definition_in(sentence: str, name: str) -> Definition:
    sentence = without_asides(sentence)[:400]
    forms = [form.lower()[:-1] or form for form in name_forms(name)]
    verb, copula = "", _COPULA.search(sentence)
    subject = sentence[: copula.start()].lower() if copula else ""
    subject = subject.replace(bare(name).lower(), "@")
    is_about_it = any(form in subject for form in ("@", *forms)) or subject.strip() in (
        "he",
        "she",
        "it",
        "they",
    )
    # With its asides gone, the subject is little more than the name.
    subject = re.sub(r",.*,", "", subject)
    is_short = len(subject.split()) <= 7
    if copula and is_about_it and is_short and not _ANOTHER_CLAUSE.search(subject):
        verb, rest = copula[1], sentence[copula.end() :]
        if not _ARTICLE.match(rest) and verb in ("is", "was") and re.match(r"\w+(?:ed|ing|ly)\b", rest):
            return Definition()
    elif _is_a_phrase(sentence, name):
        rest = sentence  # A note may open "A ferryman who keeps bees."
    else:
        return Definition()
    rest = rest[article.end() :] if (article := _ARTICLE.match(rest)) else rest
    # Underscores keep these from ending the phrase.
    rest = _NOUNS_IN_ING.sub(r"\1_", _SORT_OF.sub(r"\1 of_", rest))
    phrase = _END_OF_PHRASE.split(rest, 1)[0]
    return Definition(phrase.replace("_", "").strip(' ,"'), verb, " ".join(rest[len(phrase) :].split()[:2]))


class Description:
    def __init__(
        self,
        page: Page,
        name: str,
        inside: Sequence[Section],
        rules: LoreRules,
        calendar: Calendar,
        is_sifted: bool = False,
    ) -> None:
        """`inside` is what is neither secret nor talk of the game."""
        # The opening is taken as it was written, since "a raider in Saltmarch II" still says what he is.
        public = (each for each in page.sections if not each.callouts and not is_secret(each, rules))
        opening = next((each.paragraphs[0] for each in public), "")
        self.years_in = partial(years_in, calendar=calendar)
        self.page = page
        self.name = without_qualifier(name)
        self.is_sifted = is_sifted
        self.opening = opening[:LEAD_CHARACTERS]
        self.fields = dict(page.infobox)
        self.text = "\n".join(text for section in inside for text in section.paragraphs)[:MOST_CHARACTERS]
        self.headings = [heading for section in inside for heading in section.headings]
        self.lead = self.text[:LEAD_CHARACTERS]

    @cached_property
    def first_sentence(self) -> str:
        return first_sentence(self.opening)

    @property
    def opens_with_a_phrase(self) -> bool:
        return _is_a_phrase(self.first_sentence, self.name)

    @cached_property
    def definition(self) -> Definition:
        texts = (self.first_sentence, self.fields.get("description", ""), self.fields.get("summary", ""))
        found = (definition_in(text, self.name) for text in texts if text)
        return next((each for each in found if each.phrase), Definition())

    @property
    def tense(self) -> Literal["past", "present"] | None:
        if verb := self.definition.verb:
            return "past" if verb in ("was", "were") else "present"
        if self.page.stated.kind:
            return None
        return "past" if self.definition.phrase and _DID.match(self.first_sentence) else None

    @cached_property
    def labels(self) -> list[tuple[str, list[str]]]:
        """Each with its words. Those of "Victims of raiders" stop at "victim"."""
        page = self.page
        types = (value for field, value in page.infobox if _TYPE_FIELD.fullmatch(field))
        box = re.sub(r"info ?box", "", page.infobox_name).strip()
        # The folder "Harbour towns" says what a note is, and "Eel Town" only where.
        folders = (each for each in page.folders[-1:] if each.endswith("s") or " " not in each)
        labels = filter(None, (*types, box, *page.categories, *folders))
        heads = ((each, re.split(r"(?i) (?:of|in|from|by|with|on) ", each)[0]) for each in labels)
        return [(label, words) for label, head in heads if (words := words_of(head))]

    def defined_as(self, words: Set[str], *, noun: bool = False) -> str:
        """The reason, if the definition has one of the words."""
        found = self.definition.heads if noun else self.definition.words
        return "" if words.isdisjoint(found) else f'described as "{self.definition.phrase[:80]}"'

    def filed_as(self, words: Set[str], *, noun: bool = False) -> str:
        found = (label for label, own in self.labels if not words.isdisjoint(own[-1:] if noun else own))
        return next((f'filed under "{label[:80]}"' for label in found), "")

    def field_says(self, fields: re.Pattern[str], values: re.Pattern[str]) -> str:
        found = (pair for pair in self.page.infobox if fields.fullmatch(pair[0]) and values.search(pair[1]))
        return next((f"{field}: {value[:60]}" for field, value in found), "")

    def sentences_with(self, cue: re.Pattern[str]) -> Iterator[tuple[str, str]]:
        """Each with what goes before it in its paragraph. Splitting is slow, so most paragraphs are not."""
        for paragraph in self.text.split("\n"):
            for sentence in sentences(paragraph) if cue.search(paragraph) else ():
                if cue.search(sentence):
                    yield sentence, paragraph[: max(0, paragraph.find(sentence))]

    def with_subject_marked(self, text: str) -> str:
        """With "@" for each of its names, so that one pattern serves every page."""
        short = name_forms(self.name)[1:]
        for form in sorted({bare(self.name), *short[:1], *short[-1:]}, key=len, reverse=True):
            text = text.replace(form, "@")
        return re.sub(r"@(?: @)+", "@", re.sub(r"(?<=\w)@|@(?=\w)", "x", text))
