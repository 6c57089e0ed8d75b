"""Mends what needs no second call: everything in a reply that is not meant to be spoken."""

import re
import unicodedata
from collections.abc import Iterable

from skywave._language.sentences import is_finished, sentences
from skywave._writing.checks.free.shop_talk import without_wrapping

MAX_WORDS = 170

_THOUGHT_TAG = r"(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)"
_CUE = re.compile(
    r"\b(?:music|jingle|static|sounds?|sfx|fx|cue|fade[sd]?|fading|pause[sd]?|beat|silence|intro|outro|theme|"
    r"laugh\w*|chuckl\w*|giggl\w*|sigh\w*|cough\w*|smil\w*|grin\w*|wink\w*|nod\w*|whisper\w*|gasp\w*|hum|hums|"
    r"clear\w* .*throat|lean\w*|sip\w*|voice|tone|applause|crackl\w*|background|word count|\d+ words)\b",
    re.IGNORECASE,
)
_PREAMBLE = re.compile(
    r"^(?:(?:sure|certainly|of course|absolutely|okay|ok|alright)\b[^\w\n]*)?"
    r"(?:here(?:'s| is| are| you go)|below is|this is (?:the|your|a|my))\b[^\n:.!?]{0,80}"
    r"\b(?:script|segment|version|draft|rewrite|response|attempt|wording)\b[^\n:.!?]{0,80}(?:[:.!]|$)"
    r"|^(?:sure|certainly|of course|absolutely)(?: thing)?[!.]\s*$"
    r"|^(?:sure|certainly|of course|okay)[!.,] here you go[:.!]",
    re.IGNORECASE | re.MULTILINE,
)
_SIGN_OFF = re.compile(
    r"(?:^|(?<=[.!?\"] ))(?:let me know if you(?:'d| would| need| want)|i hope (?:this|"
    r"that) (?:helps|works|meets)|"
    r"feel free to (?:adjust|edit|modify)|(?:note|word count):|(?:this|the) script\b).*",
    re.IGNORECASE | re.MULTILINE,
)
_MAY_BE_MARKUP = re.compile(r"[*_=#`~•<>\[{(\d]|-[- ]")
_ROLES = (
    "dj",
    "host",
    "radio host",
    "announcer",
    "narrator",
    "presenter",
    "speaker",
    "assistant",
    "script",
    "on air",
    "my turn",
    "answer",
    "q",
)


def repair(
    reply: str,
    said_by: Iterable[str] = (),
    cut_off: bool = False,
    max_words: int = MAX_WORDS,
    *,
    is_free: bool = False,
) -> str:
    text = re.sub("[‘’]", "'", re.sub("[“”]", '"', unicodedata.normalize("NFC", reply)))
    text = drop_reasoning(text)[: 40 * max_words]
    text = without_wrapping(text) if is_free else text
    text = _drop_markup(_drop_symbols(text))
    text = _SIGN_OFF.sub(_unless_mid_flow if is_free else "", _PREAMBLE.sub("", text.strip()))
    text = _drop_labels(text, said_by) if ":" in text else text
    lines = [_unwrap(line.strip()) for line in text.splitlines() if re.search(r"\w", line)]
    text = " ".join([*map(_with_full_stop, lines[:-1]), *lines[-1:]])
    text = re.sub(r"\s+([,.;:!?])(?!\w)", r"\1", " ".join(text.split()))
    text = _whole_sentences(_unwrap(text), cut_off, max_words).lstrip(",.;:!?- ")
    return text.replace('"', "") if text.count('"') % 2 else text


def drop_reasoning(text: str) -> str:
    """Also where the block never closes, or where the server kept back its opening tag."""
    text = re.sub(rf"(?is)[<\[]({_THOUGHT_TAG})[>\]].*?(?:[<\[]/\1[>\]]|\Z)", " ", text)
    return re.split(rf"(?i)[<\[]/{_THOUGHT_TAG}[>\]]", text)[-1]


def _unless_mid_flow(sign_off: re.Match[str]) -> str:
    """A DJ with free latitude may well say "Let me know if you want it back". The checks can tell."""
    return "" if sign_off.string[: sign_off.start()].endswith("\n") else sign_off[0]


def _drop_symbols(text: str) -> str:
    def if_speakable(found: re.Match[str]) -> str:
        character, category = found[0], unicodedata.category(found[0])
        unwanted = category in ("So", "Me") or category[0] == "C" or "\ufe00" <= character <= "\ufe0f"
        return "" if unwanted or "\U0001f3fb" <= character <= "\U0001f3ff" else character

    return re.sub(r"[^ -~\n\t°]", if_speakable, text)


def _drop_markup(text: str) -> str:
    if not _MAY_BE_MARKUP.search(text):
        return text
    text = re.sub(r"(?m)^\s*(?:```.*|#{1,6} .*|[-*_=]{3,}\s*|\*\*[^*\n.!?]+\*\*\s*)$", "", text)
    text = re.sub(r"(?m)^\s*(?:[-*•>]|\d{1,2}[.)]) +", "", text)
    text = re.sub(r"\[([^\]\n]+)\]\([^)\s]*\)", r"\1", text)
    text = re.sub(r"\[[^\]]*(?:\]|\Z)|\{[^}]*\}|</?[a-zA-Z|][^<>\n]*>", " ", text)
    text = re.sub(r"(?m)^\s*[*_]*\([^)]*\)[*_]*", "", text)
    text = re.sub(r"\(([^)]*)\)", lambda m: " " if _is_direction(m) or len(m[1].split()) < 3 else m[0], text)
    text = re.sub(r"(?<!\*)\*([^*\n]+)\*(?!\*)", lambda m: " " if _is_direction(m) else m[1], text)
    return re.sub(r"#(?!\d+\b)\w*|[*`~]|(?<!\w)_+|(?<![^\W_])_+|_+(?!\w)", "", text)


def _is_direction(match: re.Match[str]) -> bool:
    """A cue word, or a lower-case phrase that stands between sentences."""
    before, after = match.string[: match.start()].rstrip(" "), match.string[match.end() :].lstrip(" ")
    begins = before[-1:] in '.!?\n":'
    stands_alone = begins and match[1][:1].islower() and not after[:1].islower()
    return stands_alone or bool(
        _CUE.search(match[1]) and (begins or match[0][0] == "(" or after[:1] in ".!?\n")
    )


def _drop_labels(text: str, said_by: Iterable[str]) -> str:
    names = [part for name in said_by for part in (name, *name.split())]
    label = "|".join(map(re.escape, sorted({*names, *_ROLES}, key=len, reverse=True)))
    text = re.sub(rf"(?im)(?:^|(?<=[.!?] ))[ \"]*(?:(?:{label}) *){{1,3}}: *", "", text)
    return re.sub(r"(?m)^ *[A-Z][A-Z .]{1,30}: +", "", text)


def _unwrap(text: str) -> str:
    for quote in "\"'":
        if (
            len(text) > 2
            and text[0] == text[-1] == quote
            and not re.search(rf"^[^{quote}]*[,.!?]{quote} ", text[1:])
        ):
            return text[1:-1].strip()
    return text


def _with_full_stop(line: str) -> str:
    return f"{line}." if line[-1:].isalnum() else line


def _whole_sentences(text: str, cut_off: bool, max_words: int) -> str:
    found = sentences(text)
    if found and not is_finished(found[-1], cut_off=cut_off):
        found.pop()
    end = words = 0
    for sentence in found:
        further = text.index(sentence, end) + len(sentence)
        words += text.count(" ", end, further)
        if words >= max_words:
            break
        end = further
    return text[:end] or ("" if cut_off or len(text.split()) > max_words else _with_full_stop(text))
