"""People, groups and places: friendly or hostile, settled or ruined. What is in doubt has no role."""

import re

from skywave._language.names import bare
from skywave._lore.extract.kinds import kind_named_by
from skywave._lore.extract.roles import nouns
from skywave._lore.extract.roles.description import YES, Description, is_plural, words_of
from skywave._records.lore import ALOOF, MAY_BE_GONE, MAY_BE_HOSTILE, PLAYED, TOO_GRAND, LoreKind, Role

Finding = tuple[Role | None, str]
TOO_LARGE = "too large to be at"

_NAMELESS = re.compile(r"(?i)(?:unidentified|unnamed|unknown|anonymous|generic|nameless|untitled|misc\w*)\b")
_PARTICLES = re.compile(r"the|of|and|[dl][aeiou]|de[lnr]|v[ao]n|al|el|ibn|bin|ap|[dl]'.*")
_FAR_OFF = re.compile(r"(?i)mentioned[ -]only|historical (?:figure|character|person)|\bfictional char")
_LONG_AGO = re.compile(r"(?i)\b(?:pre-war|prewar|historical|mythical|mythological|legendary figure)\b")
_ATTITUDE = re.compile(
    r"alignment|disposition|attitude|stance|standing|(?:party )?relation(?:ship)?s?|status"
)
_ILL_WILL = re.compile(r"(?i)^\W*(?:(?:lawful|neutral|chaotic)[ -])?(?:evil|hostile|enemy|villain|[LNC]E)\b")
_GOOD_WILL = re.compile(r"(?i)^\W*(?:(?:lawful|neutral|chaotic)[ -])?(?:good|friend|ally|allied|[LNC]G\b)")
_HOSTILE_FIELD = re.compile(r"(?:is )?(?:hostile|enemy|villain|dangerous)")
_DANGER_FIELD = re.compile(r"(?:danger|threat)(?: level)?")
_HIGH = re.compile(r"(?i)^(?:very )?(?:high|extreme|deadly|severe)")
_PEOPLE_FIELD = re.compile(r"population|inhabitants|residents|mayor|owner|proprietor|merchants|innkeeper")
_SOME = re.compile(r"(?i)^(?!(?:0|no|none|n/?a|unknown|uninhabited|abandoned)\b)\w")
_DOES_HARM = re.compile(
    r"(?:@|\b(?:[Tt]hey|[Ii]t|[Hh]e|[Ss]he)\b|^[^.]*?\b(?:who|that|which|known for))"
    r"(?: (?:\w+ly|often|also|have|has|will))* (?:prey(?:s|ed|ing)? (?:up)?on|pillag|plunder|enslav|"
    r"terrori[sz]|ravag|raid(?:s|ed|ing)? |(?:attack|kill)s? (?:\w+ ){0,3}on sight|"
    r"(?:seeks?|aims?) to (?:exterminate|enslave|conquer|destroy all)|"
    r"(?:is|are) hostile to(?:wards?)? (?:all|any))"
)
_MAY_DO_HARM = re.compile(
    # Not of the one to whom it was done.
    r"(?i)\b(?!\w+ed by\b|(?:(?<=was )|(?<=were )|(?<=been ))\w+ed\b)"
    r"(?:slavery|enslav\w+|genocid\w+|extermina\w+|conquests?|abduct\w+|kidnap\w+|tortur\w+|extort\w+|"
    r"murdered|assassinat\w+|massacred|ruthless\w*|brutal\w*|piracy|necroman\w+|criminal|"
    r"steals|imprisons|betray\w+|coup|coerc\w+)\b"
)
_GRAVE_HARM = re.compile(
    r"(?i)\b(?:slave(?:ry|s)|enslav\w+|genocid\w+|extermina\w+|piracy|raids|raiding|conquered)\b"
)
_KEEPS_APART = re.compile(
    r"(?i)\b(?:secretive|isolationis\w+|reclus(?:e|ive)|xenophobic|clandestine|secret (?:society|order)|"
    r"(?:in|into) (?:hiding|seclusion)|lockdown|(?:its|their|\w+'s) isolation)\b"
)
_IS_PLAYED = re.compile(
    r"(?i)(?:@|\b(?:he|she))(?:,[^.]{0,80},)? (?:is|was) (?:an?|the) (?:[\w-]+ ){0,2}"
    r"(?:player[ -](?:character|controlled|defined|created)|playable protagonist)"
)
_LAID_WASTE = re.compile(r"(?:destroyed|razed|abandoned|overrun|infested|haunted|ruined|devastated) ")
_HE_OR_SHE = re.compile(r"(?i)\b(?:he|she|his|her|him)\b")
_OPENS_IN_THE_PAST = re.compile(r"[^.]{0,60}? was an? ")
_IS_DANGEROUS = re.compile(
    r"(?:@|\b(?:[Ii]t|[Tt]he (?:area|place|site|building|town|city|forest|region))\b)"
    r" (?:is|are|has been|has become|lies|stands|remains)(?: (?:now|long|since|\w+ly|an?|one of the most))* "
    r"(?:overrun|infested|haunted|cursed|abandoned|deserted|in ruins|dangerous|deadly|irradiated|"
    r"uninhabit\w+|(?:inhabited|occupied|controlled|held) by (?:\w+ )?"
    r"(?:raiders|bandits|pirates|slavers|monsters|mutants))"
)
_IS_LIVED_IN = re.compile(
    r"(?i)\b(?:homeworld|home (?:world|planet)|inhabited|populous|populated|colony|colonies|capital|cities)\b"
)
_IS_CLOSED = re.compile(
    r"(?i)\b(?:no (?:permanent )?(?:settlement|inhabitants|residents)|(?:nobody|no one) lives|unpopulated|"
    r"(?:hidden|secret|guarded) (?:\w+ )?(?:sanctuary|refuge|enclave|village|city|settlement|base))\b"
)
_BUILT_ON = re.compile(r"(?i)\b(?:built|founded|grew|settled|rebuilt|resettled)\b")


def why_not_a_name(about: Description, kind: LoreKind) -> str:
    name = bare(about.name)
    if _NAMELESS.match(name):
        return "has no name"
    if about.page.stated.kind:
        return ""
    is_lower = [word[0].islower() and not _PARTICLES.fullmatch(word) for word in name.split()]
    opens_in_lower_case = f" {name[:1].lower()}{name[1:]}" in about.opening[: len(name) + 6]
    if opens_in_lower_case or about.opening.startswith((f"This {name}", f"A {name} ", f"An {name} ")):
        return "a description, not a name"
    if kind == "person" and (any(is_lower) or re.search(r"['’]s |\band\b|&|,", name)):
        return "not one person's name"
    head = words_of(name.partition(" of ")[0])
    if kind == "person" and (re.search(r" \d", name) or (head and nouns.OFFICE.issuperset(head))):
        return "an office or a number, not a name"
    is_a_calling = head[-1:] == about.definition.heads[:1] or (len(head) == 1 and kind_named_by(name))
    if kind == "person" and name == about.name and (is_a_calling or about.opening.startswith(f"The {name}")):
        return "a calling, not a name"
    if kind == "person" and name.isupper():
        return "a code, not a name"
    if kind == "faction" and " " not in name and nouns.GROUP.issuperset(head) and not about.definition.phrase:
        return "a description, not a name"
    if kind == "person" and name != about.name and kind_named_by(" ".join(head)) not in (None, "person"):
        return "not one person's name"
    if kind == "faction" and is_lower[-1:] == [True] and nouns.GROUP.isdisjoint(head[-1:]):
        return "a description, not a name"
    if kind == "place" and len(words_of(about.name)) == 1 and nouns.SETTLED.issuperset(head):
        return "a description, not a name"
    return ""


def why_played(about: Description) -> str:
    texts = (text for section in about.page.sections[:3] for text in section.paragraphs[:2])
    is_played = any("play" in text and _IS_PLAYED.search(about.with_subject_marked(text)) for text in texts)
    return PLAYED if is_played else ""


def as_person(about: Description) -> Finding:
    last_word = words_of(about.name)[-1:]
    if about.definition.verb in ("are", "were") or not nouns.FAMILY.isdisjoint(last_word):
        return None, "more than one person"
    if reason := _is_distant(about):
        return None, reason
    if about.tense == "past" and (ancient := about.defined_as({"ancient", "ancestor", "prehistoric"})):
        return None, f"{MAY_BE_GONE}: {ancient}"
    role, reason = _by_temper(about, "person")
    if role == "person" and (rank := _is_grand(about)):
        return None, f"{TOO_GRAND}: {rank}"
    if about.page.stated.kind and not about.tense and _OPENS_IN_THE_PAST.match(about.opening):
        return None, f"{MAY_BE_GONE}: its page opens in the past"
    if role != "person" or about.page.stated.kind:
        return role, reason
    is_filed = "gender" in about.fields or about.filed_as({"person", "character", "npc", "individual", "pc"})
    if not is_filed and not _HE_OR_SHE.search(about.lead):
        return None, "may not be a person"
    unlike = nouns.NO_NEIGHBOUR | (nouns.BEAST - {"scavenger"})
    unlike |= {word for word in about.definition.heads if word.endswith("bot") and word != "abbot"}
    unfit = about.defined_as(unlike, noun=True) or about.filed_as(nouns.NO_NEIGHBOUR, noun=True)
    if unfit := unfit or _is_another_kind(about, "person"):
        return None, f"not a neighbour: {unfit}"
    return role, reason


def as_group(about: Description) -> Finding:
    if reason := _is_distant(about):
        return None, reason
    role, reason = _by_temper(about, "faction")
    if about.page.stated.kind:
        return role, reason
    last_word = words_of(about.name)[-1:]
    if role != "threat" and (about.defined_as(nouns.FAMILY, noun=True) or nouns.FAMILY & {*last_word}):
        return None, "a family"
    if office := about.defined_as(nouns.OF_THE_STATE, noun=True):
        return None, f"{TOO_GRAND}: {office}"
    is_many = about.definition.verb in ("are", "were") and not _is_another_kind(about, "faction", "person")
    by_name = nouns.GROUP.intersection(words_of(about.name.partition(" of ")[0])[-1:])
    if about.defined_as(nouns.GROUP, noun=True) or is_many:
        return role, reason
    if _is_another_kind(about, "faction") or (about.definition.heads and not by_name):
        return None, f'may not be a group: described as "{about.definition.phrase[:80]}"'
    is_filed = about.filed_as(nouns.GROUP, noun=True) and kind_named_by(about.name) in (None, "person")
    if not by_name and not is_filed:
        return None, "may not be a group"
    return role, reason


def as_place(about: Description) -> Finding:
    title_words = words_of(re.split(r" (?:of|at|in|on) ", about.name)[0])
    by_name = set(title_words[-1:])
    is_stated = about.page.stated.kind == "place"
    vast = about.defined_as(nouns.VAST, noun=True) or about.filed_as(nouns.VAST - {"region"}, noun=True)
    if vast and not about.defined_as(nouns.SETTLED | nouns.RUINED):
        return None, f"{TOO_LARGE}: {vast}"
    if not is_stated:
        if reason := _is_distant(about) or _is_another_kind(about, "place", "faction"):
            return None, reason
        if by_name & nouns.PART_OF_A_PLACE or about.defined_as(nouns.PART_OF_A_PLACE, noun=True):
            return None, "only a part of a place"
    danger = (
        about.field_says(_HOSTILE_FIELD, YES)
        or about.field_says(_DANGER_FIELD, _HIGH)
        or about.defined_as(nouns.RUINED | (nouns.HOSTILE - {"enemy"}))
        or about.filed_as(nouns.RUINED | {"raider", "bandit"})
        or _quoted(_IS_DANGEROUS, about)
        or (f'said to be "{sequel} ..."' if _LAID_WASTE.match(sequel := about.definition.sequel) else "")
        or ("by its name" if not is_stated and nouns.RUINED.intersection(title_words) else "")
    )
    settled = about.defined_as(nouns.SETTLED, noun=True) or about.filed_as(nouns.SETTLED, noun=True)
    if danger:
        lives_again = (
            settled and _BUILT_ON.search(about.first_sentence) and not about.defined_as(nouns.RUINED)
        )
        return (None, f"may be settled or ruined: {danger}") if lives_again else ("ruin", danger)
    people = about.field_says(_PEOPLE_FIELD, _SOME)
    if about.defined_as(nouns.WORLD, noun=True):
        lived_in = people or _quoted(_IS_LIVED_IN, about)
        return ("place", f"a settled world: {lived_in}") if lived_in else (None, "a world that may be empty")
    if is_stated:
        return "place", settled or "kind: place"
    if closed := _quoted(_IS_CLOSED, about):
        return None, f"empty or hidden: {closed}"
    if _LONG_AGO.search(about.definition.phrase) or "former" in about.definition.words:
        return None, f'may be empty now: described as "{about.definition.phrase[:80]}"'
    if by_name & nouns.SETTLED and not about.definition.heads and not about.page.works:
        settled = settled or "by its name"
    # Stories give a place a gate, a well and a meeting, which a shop or a barracks does not have.
    is_a_community = about.defined_as(nouns.COMMUNITY) or about.filed_as(nouns.COMMUNITY, noun=True)
    if settled and not (is_a_community or by_name & nouns.COMMUNITY or "population" in about.fields):
        return None, f"one building or post, not a community: {settled}"
    if reason := settled or people:
        return "place", reason
    return None, "nothing says that it is settled, or that it is dangerous"


def _by_temper(about: Description, friendly: Role) -> Finding:
    if reason := about.field_says(_HOSTILE_FIELD, YES) or about.field_says(_ATTITUDE, _ILL_WILL):
        return "threat", reason
    if reason := about.field_says(_ATTITUDE, _GOOD_WILL):
        return friendly, reason
    is_stated = bool(about.page.stated.kind)
    # "A bandit hunter" is none.
    hostile = about.defined_as(nouns.HOSTILE) if "hunter" not in about.definition.heads else ""
    in_name = set() if is_stated or friendly == "person" else set(words_of(about.name))
    hostile = hostile or ("by its name" if in_name & nouns.HOSTILE else "")
    if hostile := hostile or about.filed_as(nouns.HOSTILE) or _quoted(_DOES_HARM, about):
        mixed = about.defined_as(nouns.FRIENDLY | {"former", "retired", "reformed"})
        if mixed := mixed or about.filed_as(nouns.FRIENDLY - {"neutral"}, noun=True):
            return None, f"{MAY_BE_HOSTILE}: {hostile}" + ("" if mixed == hostile else f", yet {mixed}")
        return "threat", hostile
    shady = about.defined_as(nouns.SHADY) or about.filed_as(nouns.SHADY)
    if shady and friendly == "faction" and (harm := _quoted(_GRAVE_HARM, about)):
        return "threat", f"{shady}, and {harm}"
    shady = shady or ("by its name" if in_name & nouns.SHADY else "")
    # The outermost folder may be named for the whole world: "Pirate campaign", unlike "Pirates".
    folders = about.page.folders
    folders = folders[1:] if len(folders) > 1 and not is_plural(folders[0]) else folders
    if folder := next((each for each in folders if nouns.BAD_COMPANY & {*words_of(each)}), ""):
        shady = shady or f'in the folder "{folder}"'
    shady = shady or ("" if is_stated else _quoted(_MAY_DO_HARM, about))
    if shady and not about.filed_as(nouns.FRIENDLY, noun=True):
        return None, f"{MAY_BE_HOSTILE}: {shady}"
    if aloof := not is_stated and _quoted(_KEEPS_APART, about):
        return None, f"{ALOOF}: {aloof}"
    if about.definition.phrase:
        return friendly, f'described as "{about.definition.phrase[:80]}"'
    return friendly, f"kind: {friendly}" if is_stated else f"filed as a {friendly}"


def _is_grand(about: Description) -> str:
    if about.page.stated.kind:
        return about.defined_as(nouns.SOVEREIGN, noun=True)
    title, *rest = words_of(about.name) or [""]
    # An opening may be a bare title: "President of the League".
    opener = re.match(r"(\w+) of ", about.first_sentence)
    served = re.search(r"\b(?:as|became) (?:the |an? )?(?:[A-Z]\w+ )?([A-Z]\w+) of ", about.first_sentence)
    titles = [*([title] if rest else []), *(each[1].lower() for each in (opener, served) if each)]
    return (
        about.defined_as(nouns.GRAND, noun=True)
        or about.defined_as(nouns.EXALTED)
        or (about.defined_as(nouns.COMMAND) if nouns.HOST & {*words_of(about.first_sentence)} else "")
        or about.filed_as(nouns.GRAND | {"royalty"}, noun=True)
        or next((f"a {each}" for each in titles if each in nouns.GRAND), "")
    )


def _is_distant(about: Description) -> str:
    """A wiki has pages for many who are only spoken of, and most of them are dead or far away."""
    labels = [label for label, _ in about.labels]
    if label := next(filter(_FAR_OFF.search, labels), ""):
        return f'only heard of: filed under "{label[:80]}"'
    if _FAR_OFF.search(about.first_sentence):
        return "only heard of"
    if about.definition.verb not in ("is", "are") and _LONG_AGO.search(about.definition.phrase):
        return f'of the past: described as "{about.definition.phrase[:80]}"'
    return ""


def _is_another_kind(about: Description, *fitting: LoreKind) -> str:
    kinds = set(filter(None, map(kind_named_by, about.definition.heads)))
    return f'described as "{about.definition.phrase[:80]}"' if kinds and kinds.isdisjoint(fitting) else ""


def _quoted(pattern: re.Pattern[str], about: Description) -> str:
    match = pattern.search(marked := about.with_subject_marked(about.lead))
    if not match:
        return ""
    words = (match[0] + re.split(r"[.,;\n]", marked[match.end() :])[0][:30]).replace("@", bare(about.name))
    return f'its text says "{words[-80:].strip()}"'
