"""Finds the proper names in a script."""

import re
from collections.abc import Container

from skywave._support.prose import stem
from skywave._writing.checks.words import fold, terms

# Capitalised in the middle of a sentence, or able to stand before "says", without naming anyone.
_ORDINARY_WORDS = """
    i i'm i'll i've i'd ok okay dj fm am pm tv mr mrs ms miss dr sir madam god lord mother nature earth
    sun moon a an the and or but of in on at to for with from by good morning afternoon evening night
    day today tonight tomorrow hello welcome happy radio station news weather time music song folks
    friends listeners everyone everybody someone somebody anyone anybody nobody none one he she they we
    you it this that there here who what which some others another people neighbours neighbors locals
    word rumour rumor gossip talk legend history story tradition sources reports witnesses officials
    experts north south east west spring summer autumn fall winter let where how when why so also then
    now many most all each both well nothing something everything that'll whoever enough having being
    science experience
"""
_NOT_NAMES = frozenset(map(stem, _ORDINARY_WORDS.split()))
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_REPORTING = re.compile(
    r" (?:says|said|told|tells|claims|swears|swore|reckons|insists|announced|reported|admits)\b"
)


def unknown_names(text: str, known_stems: Container[str]) -> list[str]:
    """Capitalised words outside `known_stems`. One that opens a sentence counts only if it speaks."""
    found = []
    is_shouted = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    for word in _WORD.finditer(text):
        name = word[0].removesuffix("'s")
        if not name[0].isupper() or len(name) == 1 or terms(name)[0].isdecimal():
            continue
        if any(
            stem(part) in _NOT_NAMES or stem(part) in known_stems for part in (fold(name), *terms(name)[:1])
        ):
            continue
        if name.isupper() and is_shouted:
            continue
        before = text[: word.start()].rstrip(" ")
        opens = before[-1:] in "\"'.!?:;…—(-" and not re.search(r"\b(?:Mr|Mrs|Ms|Dr)\.$", before)
        if not opens or _REPORTING.match(text, word.end()):
            found.append(name)
    return list(dict.fromkeys(found))
