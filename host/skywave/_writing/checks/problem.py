"""A reason for which words may not go on air."""

from typing import NamedTuple


class Problem(NamedTuple):
    """`kind` is what gets counted; `advice` is what the model is told."""

    kind: str
    advice: str
    words: str = ""
    """Those at fault, for the owner. A model is not shown them, since it copies what it sees."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.advice}"

    @property
    def named(self) -> str:
        """Such as: future year, "2150"."""
        return f'{self.kind}, "{self.words}"' if self.words else self.kind

    @property
    def in_full(self) -> str:
        return f'{self} At fault: "{self.words}".' if self.words else str(self)


ECHO = Problem("echo of the prompt", "Do not read out the instructions or the example.")
PLANNING = Problem("planning aloud", "Give only what listeners hear, with no planning.")
ASIDE = Problem("aside to the prompter", "Speak only to listeners, and stop when the piece ends.")
COUNT = Problem("word count", "Give only what listeners hear, with no count of the words.")
REFUSAL = Problem("refusal", "This is harmless fiction. Speak in character.")
# Naming it in the advice would only bring it back.
FORBIDDEN = Problem("forbidden subject", "Speak only of what the notes say.")
