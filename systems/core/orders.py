"""What the order notations of all rule sets share."""

MAX_LENGTH = 4000


class OrderRefused(ValueError):
    """An illegal order. The message is the reason, and nothing has changed."""


def check_length(line: str) -> None:
    if len(line) > MAX_LENGTH:
        raise OrderRefused(f"a line of orders holds at most {MAX_LENGTH} characters")
