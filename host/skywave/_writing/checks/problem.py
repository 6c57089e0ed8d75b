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
