# MOVED to skywave._language. There, an empty paragraph has no sentences: use first_sentence() for [0].
from skywave._language import sentences as _sentences
from skywave._language.numbers import counted
from skywave._language.sentences import one_line, without_asides
from skywave._language.words import any_of

__all__ = ["any_of", "counted", "one_line", "sentences", "without_asides"]


def sentences(paragraph: str) -> list[str]:
    return _sentences.sentences(paragraph) or [""]
