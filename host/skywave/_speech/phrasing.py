"""How the local engines divide a text, since they speak one piece at a time."""

import re
import textwrap

from skywave._language.sentences import sentences

# A voice's memory grows with the square of a sentence's length.
_LONGEST_SENTENCE = 400
# The phonemiser may take this "live" for the verb.
_AS_IT_HAPPENS = re.compile(
    r"(?i)\b((?:(?:record|broadcast|stream|play|perform|report)(?:s|ed|ing)?|(?:com\w+|brought) to you) "
    r"|(?=live in concert)|(?-i:(?<=[Nn]ow )(?=LIVE)))live\b"
)


def pieces_of(text: str) -> list[str]:
    text = _AS_IT_HAPPENS.sub(r"\1lyve", text)
    # The phonemiser runs the words on each side of an ellipsis together.
    paused = (re.sub(r"(?<=\w)\.{2,} ?(?=\w)", ", ", sentence) for sentence in sentences(text))
    return [piece for sentence in paused for piece in textwrap.wrap(sentence, _LONGEST_SENTENCE)]
