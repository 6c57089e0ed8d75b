"""Whether a judge's words give the debate to the speaker whom the scores give it to."""

import re
from collections.abc import Sequence

from skywave._language.sentences import one_line, sentences
from skywave._language.words import plain_words
from skywave._station.presets import Seat

# Names become WINNER and RIVAL, and all else is lower case. A gap has no name, denial or change of subject.
_BREAKS = r"not|never|no|\w+n't|cannot|nearly|almost|would|could|but|though|although|over|against|despite"
_GAP = rf"(?:(?!(?:{_BREAKS})\b)[a-z']+ )"
_BEFORE_A_WINNER = (
    rf"(?:winner|victor|champion)s? {_GAP}{{0,6}}?",
    r"(?:goes|go|belongs|awarded|victory|prize|win|debate|verdict) to ",
    rf"(?:awards?|gives?|hand) {_GAP}{{1,4}}?to ",
    r"(?:declares?|crown|pronounce|choose|pick|congratulations(?: to)?|side with|favou?r(?: of)?) ",
    r"(?:(?:find|rule|vote|decide) for|won by|verdict(?: is)?) ",
)
_AFTER_A_WINNER = (
    r"wins?|won|winner|victor|victorious|champion|prevails|triumphs|beats|defeats|edges|has it",
    r"(?:takes?|took|carries|carried|gets|claims) (?:it|the|this|tonight)",
)
_CROWNS = re.compile(
    rf"\b(?:{'|'.join(_BEFORE_A_WINNER)})(?:the )?(WINNER|RIVAL)\b"
    rf"|\b(WINNER|RIVAL) (?={_GAP}{{0,4}}?(?:{'|'.join(_AFTER_A_WINNER)})\b)"
)
_LOSES = re.compile(
    r"\bWINNER " + _GAP + r"{0,2}?(?:loses?|lost|loser|falls short|runner|second|(?:beaten|defeated) by"
    r"|(?:not|\w+n't|cannot) (?:win|the winner))\b"
    r"|\b(?:loser is|not|beats|defeats|over|than) (?:the )?WINNER\b"
)
_TURNS_AWAY = re.compile(r"\b(?:but|yet|however|still|overall)\b.*\bRIVAL\b")


def goes_to(text: str, winner: Seat, contestants: Sequence[Seat]) -> bool:
    """Words that name a rival pass only if they plainly crown the winner. Doubt costs one more attempt."""
    marked = re.sub(r"\bnot +RIVAL", "", _with_roles(text, winner, contestants))
    clauses = [" ".join(part.split()) for part in marked.split("|")]
    if any(map(_LOSES.search, clauses)):
        return False
    crownings = [(clause, found) for clause in clauses for found in _CROWNS.finditer(clause)]
    if not crownings:
        return "RIVAL" not in marked
    return all(
        (found[1] or found[2]) == "WINNER" and not _TURNS_AWAY.search(clause, found.end())
        for clause, found in crownings
    )


def _with_roles(text: str, winner: Seat, contestants: Sequence[Seat]) -> str:
    """Sentences are parted by a bar. A word that two names share, such as a title, stands for neither."""
    roles: dict[str, str] = {}
    for seat in contestants:
        for part in set(plain_words(seat.name)) - {"the", "of"}:
            roles[part] = "" if part in roles else "WINNER" if seat == winner else "RIVAL"
    # In "The winner is... Ada", the pause ends nothing.
    unpaused = one_line(re.sub(r"\.{2,}|…", " ", text))
    clauses = (
        " ".join(roles.get(word.removesuffix("'s"), word) for word in plain_words(clause))
        for sentence in sentences(unpaused)
        for clause in sentence.split(";")
    )
    return re.sub(r"\b(WINNER|RIVAL)(?: +\1)+", r"\1", " | ".join(clauses))
