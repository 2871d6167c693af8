"""Marks the places where long work may be set aside. That changes when it ends, and never its result."""

from collections.abc import Callable

# Set by whoever is spreading work out, for as long as that work runs.
handler: Callable[[], None] | None = None


def may_pause() -> None:
    if handler:
        handler()
