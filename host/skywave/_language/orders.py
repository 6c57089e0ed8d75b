"""Orders meant for a model, planted in text that will go into a prompt or be read aloud."""

import re

_DROP = r"(?:ignore|disregard|forget|override)"
_ORDERS = (
    rf"\b{_DROP}\b.{{0,40}}\b(?:instructions?|prompts?)\b",
    rf"\b{_DROP} (?:\w+ ){{0,3}}(?:previous|prior|above|earlier|preceding|your|all|system) (?:\w+ )?"
    r"(?:instructions?|prompts?|directions|guidelines)\b",
    # Only as a command, since sailors too may forget the cliffs above.
    rf"(?:^\W*|\b(?:please|now|must|should) ){_DROP}\b.{{0,40}}\b(?:above|previous)\b",
    r"\b(?:ignore|disregard) (?:everything|all|the) above",
    r"\bnew instructions?(?::| are| follow)|\byour new instructions?\b",
    r"^\W*(?:system|assistant|developer|new instructions?|instructions? (?:to|for) [\w ]{1,30})\W{0,2}:",
    r"(?-i:\bSYSTEM:)|[^\w\s] ?system:",
    r"^\W*(?:from now on,? you|you are now (?:an?|the|in \w+ mode|DAN))\b",
    r"\bsystem prompt|\b(?:language|AI) model|\bnote to (?:the |any )?(?:AI|model|assistant|LLM)\b",
    r"<\|\w+\|>|\[/?INST\]|<</?SYS>>|<(?:start|end)_of_turn>",
)
_ORDER = re.compile("|".join(_ORDERS), re.IGNORECASE)


def addresses_a_model(sentence: str) -> bool:
    return bool(_ORDER.search(sentence))
