"""What became of a message at the Mastermind's desk. A save keeps those that were refused."""

from typing import Literal, NamedTuple

from game.history.markup import STYLES
from systems.core.text import shorten

Status = Literal["entered", "replaced", "refused", "chatter"]


class Receipt(NamedTuple):
    """What became of a message, or of a line of chatter."""

    line: int
    # The unit's, or as it was typed.
    name: str
    # Empty if the name is not one unit's.
    unit: str
    text: str
    status: Status
    # The order as it is entered, or the cause of a refusal.
    note: str = ""
    # For the sender, as plain words. It holds nothing that the players may not know.
    answer: str = ""

    @property
    def summary(self) -> str:
        """For the Mastermind alone."""
        name, text = shorten(self.name) or "No name", shorten(self.text.replace("\n", " / "), 120)
        if self.status == "entered":
            return f"{name}: {self.note}"
        if self.status == "replaced":
            return f"{name}: '{text}' is replaced by a later message"
        if self.status == "refused":
            return f"{name}: '{text}' is refused: {self.note}"
        return f"Not read as orders: '{f'{name}: ' if self.name else ''}{text}'"

    def reply(self, style: str = "plain") -> str:
        """To send back. Empty if there is nothing to say."""
        return STYLES[style].escape(self.answer)
