"""What goes to a model, and what comes back."""

from typing import Literal, TypedDict

from skywave._records.base import Record


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class Reply(Record):
    text: str
    model: str
    cut_off: bool = False
    """It ran into the token limit."""
    blocked: bool = False
    """The provider's content filter stopped the prompt or the answer."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars; None when the model has no known price."""
    seconds: float = 0

    @property
    def is_all_thought(self) -> bool:
        """The tokens ran out before the answer began, which only thinking does."""
        text = self.text.strip()
        return self.cut_off and (not text or (text.startswith("<think>") and "</think>" not in text))
