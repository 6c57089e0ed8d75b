"""Telling a sentence from a phrase, by whether it has a subject and a verb of its own."""

import re
from functools import lru_cache
from typing import Literal

from skywave._language.sentences import without_asides
from skywave._language.words import base_forms, is_ordinary, word_set

Certainty = Literal["no", "maybe", "yes"]

_HELPERS = word_set("""
    is are was were am has have had does do did can cannot could will would shall should may might must""")
_ONLY_PAST = word_set("""
    arose ate awoke became began bore blew broke came chose drank drew drove fell flew forbade forgave forgot
    froze gave grew hid knew lay overran overthrew ran rang rode rose sang sank saw shook slew spoke sprang
    stole swam swore threw took tore undertook underwent went withdrew woke wore wove wrote""")
_PAST_OR_PARTICIPLE = word_set("""
    beat bent bound bought brought built burnt burst cast caught cost cut dealt dug dwelt fed felt fled fought
    found got heard held hit hung hurt kept laid led left lent let lit lost made meant met paid put quit read
    rebuilt said sat sent set shed shone shot shut slept sold sought spent split spread stood struck stuck
    swept taught thought told understood wept won wound""")
_BEFORE_A_NOUN = word_set("a an the his her its their our your my no every him them")
_NO_SUBJECT = (_BEFORE_A_NOUN - {"him", "them"}) | word_set("""
    of in on at by for from to with into as and or but than about between among under over through against""")
_SUBORDINATES = word_set("""
    who whom whose which that where when while if because although though unless before after until since""")
_MANY = word_set("i we you they people men women children folk few many most some both all these those none")
_ADVERB = re.compile(r"\w{3,}(?<!mi)(?<!mb)ly|also|often|still|never|always|now|then|later|once|soon|seldom")
_CONTRACTED = re.compile(r"\w+(?:n't|'re|'ll|'ve|'d|'m)|(?:he|she|it|that|there|here|nobody)'s")
_TOKEN = re.compile(r"[\w'-]+|[,;:—]")


def has_main_clause(sentence: str) -> Certainty:
    """Without a grammar, "A town built on piles" and "A town stood on piles" are both "maybe"."""
    tokens = _TOKEN.findall(without_asides(sentence).replace("’", "'"))
    tokens = [each for each in tokens if not _ADVERB.fullmatch(each.lower())]
    found: Certainty = "no"
    is_subordinate, commas = False, 0
    for before, word, after in zip([";", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if word in ",;:—":
            is_subordinate, commas = False, commas + (word == ",")
        elif word.lower() in _SUBORDINATES and (word, before) != ("That", ";"):
            is_subordinate = True
        # A verb follows the comma that closes an aside. One that opens it leads to a participle.
        elif (verb := _as_verb(before.lower(), word, after)) == "no" or (before == "," and commas == 1):
            continue
        elif is_subordinate:
            is_subordinate = verb == "maybe"
            found = "maybe" if verb == "maybe" and before.lower() == "that" else found
        elif verb == "yes":
            return verb
        else:
            found = verb
    return found


def _as_verb(before: str, word: str, after: str) -> Certainty:
    if _CONTRACTED.fullmatch(word.lower()) and before != ";":
        return "yes"
    if before in ";:—" or before in _NO_SUBJECT or before.endswith("'s") or not word.islower():
        return "yes" if _CONTRACTED.fullmatch(word.lower()) and not word.endswith("t") else "no"
    if word in _HELPERS or word in _ONLY_PAST:
        return "yes"
    if word in _PAST_OR_PARTICIPLE or (word.endswith("ed") and word.isalpha()):
        fits = after != "by"
    elif word.endswith("s") and not word.endswith("ss"):
        fits = bool(after) and after != "of" and any(map(_is_verb, base_forms(word)[1:]))
        fits = fits or word in ("consists", "speaks", "tells", "smells", "knows")
    else:
        fits = (before in _MANY or before.endswith("s")) and word not in _NO_SUBJECT and _is_verb(word)
    if not fits:
        return "no"
    return "yes" if after in _BEFORE_A_NOUN or before in ("he", "she", "it", "they") else "maybe"


@lru_cache(4096)
def _is_verb(base: str) -> bool:
    stems = (base, base.removesuffix("e"), base + base[-1], base.replace("ie", "y"))
    return base.isalpha() and any(is_ordinary(f"{stem}ing") for stem in stems)
