"""Suggestions for mistyped names."""

import difflib
from collections.abc import Iterable


def suggest(word: str, choices: Iterable[str], otherwise: str | None = None) -> str:
    """A sentence naming the nearest choice. When none is near it is `otherwise`, or names them all."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    if near := difflib.get_close_matches(word.lower(), by_lower_case, n=1):
        return f'Did you mean "{by_lower_case[near[0]]}"?'
    if otherwise is not None:
        return otherwise
    return f"Choose from: {', '.join(by_lower_case.values())}." if by_lower_case else "Remove it."
