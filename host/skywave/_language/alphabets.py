"""Words in other scripts, for a voice that reads only Latin letters."""

import re
import unicodedata

from anyascii import anyascii

# Letter by letter, these come out much as they sound. The rest would be wrong: Chinese characters have
# other readings in Japanese, and Arabic, Hebrew, Thai and the scripts of India do not write every vowel.
_SOUNDED = ("CYRILLIC", "GREEK", "ARMENIAN", "GEORGIAN", "HANGUL", "HIRAGANA", "KATAKANA")
_LETTERS = re.compile(r"[^\x00-\u02ff]+")
_KANA_GLIDE = re.compile(r"(.)([ゃゅょャュョぁぃぅぇぉァィゥェォ])")
GAP = "\ufffc"
"""Stands where words were left out."""


def foreign_words(text: str) -> list[str]:
    """Each run of letters in another script. A lone Greek letter is a symbol, which voices know by name."""
    words = ("".join(c if _is_foreign(c) else " " for c in run).split() for run in _LETTERS.findall(text))
    found = (word for some in words for word in some if any(map(str.isalpha, word)))
    return [word for word in found if not (len(word) == 1 and "α" <= word.lower() <= "ω")]


def with_gaps(text: str) -> str:
    """Romanised, with a GAP for each word that cannot be."""
    text = unicodedata.normalize("NFC", text)
    words = sorted(set(foreign_words(text)), key=len, reverse=True)
    return re.sub("|".join(words), lambda word: _romanised(word[0]), text) if words else text


def romanised(name: str) -> str:
    """A title or a name in Latin letters, without the words that have none. It may be empty."""
    text = with_gaps(name)
    if GAP not in text:
        return text
    text = re.sub(rf"[(\[（「『【][\W_]*{GAP}[\W_]*?[)\]）」』】]|{GAP}", " ", text)
    text = " ".join(text.split()).strip(" -–—/|:,&・、。")
    return text if any(map(str.isalpha, text)) else ""


def _is_foreign(character: str) -> bool:
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "")
    is_letter = unicodedata.category(character)[0] in "LM"
    return is_letter and not name.startswith(("LATIN", "COMBINING", "MODIFIER", "VARIATION"))


def _romanised(word: str) -> str:
    word = unicodedata.normalize("NFKC", word)
    if not all(unicodedata.name(letter, "").startswith(_SOUNDED) for letter in word):
        return GAP
    plain = _KANA_GLIDE.sub(lambda pair: anyascii(pair[1])[:-1] + pair[2], re.sub("[っッー]", "", word))
    latin = re.sub(r"[^a-z]|(?<=[sc]h)y(?=[aou])", "", anyascii(plain).lower())
    if "가" <= word[0] <= "힣":
        latin = re.sub(r"(?<!l)l(?=[aeiouy])", "r", latin)
    return latin if word[0].islower() else latin.capitalize()
