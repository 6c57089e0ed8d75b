"""Making a sentence of an opening such as "A ferryman who keeps bees."."""

from skywave._language.clauses import has_main_clause
from skywave._language.sentences import capitalised, mid_sentence
from skywave._lore.extract.kinds import kind_named_by
from skywave._lore.extract.roles import nouns
from skywave._lore.extract.roles.description import Description, is_plural
from skywave._lore.page import Facts, Section


def with_subject(opening: Section, about: Description, facts: Facts) -> Section:
    """Unchanged if it has a subject, or may be about something else."""
    first, definition, standing = about.first_sentence, about.definition, facts.standing
    if definition.verb or not opening.paragraphs[0].startswith(first) or not about.opens_with_a_phrase:
        return opening
    if first[0].islower():  # An item of a list.
        return opening
    is_named = facts.kind in map(kind_named_by, definition.heads) or bool(
        about.defined_as(nouns.GROUP | nouns.SETTLED, noun=True) and facts.kind != "person"
    )
    if not is_named and (first.startswith("The ") or has_main_clause(first) != "no"):
        return opening
    is_over = facts.kind == "event" or (
        facts.kind != "place" and bool(standing.ending or facts.until is not None or about.tense == "past")
    )
    is_many = facts.kind in ("faction", "other") and is_plural(about.name)
    verb = (("is", "are"), ("was", "were"))[is_over][is_many]
    text = f"{capitalised(standing.spoken or about.name)} {verb} {mid_sentence(opening.paragraphs[0])}"
    return opening.model_copy(update={"paragraphs": (text, *opening.paragraphs[1:])})
