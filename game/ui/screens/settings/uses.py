"""What each key does, read from the pages of controls."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.load.shelf import rules_in_order
from game.ui.battle.views import view_module
from game.ui.kit.keys import named_in, unshifted
from game.ui.kit.page import Passage
from game.ui.kit.scene import Scene
from game.ui.screens.editor.keys import key_passages
from game.ui.screens.shared.controls import IN_ANY_FIGHT, ON_ANY_SCREEN, ControlsPage, controls_of
from systems.core.text import capitalized

HERE = "This screen"


class Use(NamedTuple):
    text: str
    # The standard keys, with Shift if it needs that.
    keys: tuple[str, ...]


def _uses(passages: Iterable[Passage]) -> Iterator[Use]:
    for passage in passages:
        pairs = [(passage.text, passage.lead)]
        for between in (", ", " · "):
            texts, leads = passage.text.split(between), passage.lead.split(between)
            if len(texts) == len(leads) > 1:
                pairs = list(zip(texts, leads, strict=True))
        yield from (Use(capitalized(text), tuple(found)) for text, lead in pairs if (found := named_in(lead)))


def uses_by_place(open_scenes: Iterable[Scene]) -> dict[str, list[Use]]:
    here = [
        each for scene in open_scenes if not isinstance(scene, ControlsPage) for each in controls_of(scene)
    ]
    views = map(view_module, rules_in_order())
    places: dict[str, Iterable[Passage]] = {
        HERE: {each.lead: each for each in here}.values(),
        **{view.TITLE: view.controls() for view in views},
        "Any fight": IN_ANY_FIGHT,
        "The editor": key_passages(has_map=True),
        "Any screen": ON_ANY_SCREEN,
    }
    return {place: found for place, passages in places.items() if (found := list(_uses(passages)))}


def work_of(key: str, places: dict[str, list[Use]]) -> list[str]:
    """A line for each thing that a standard key does, with where."""
    found: dict[str, list[str]] = {}
    for place, uses in places.items():
        for use in uses:
            if key in map(unshifted, use.keys):
                found.setdefault(use.text + (" (with Shift)" if key not in use.keys else ""), []).append(
                    place
                )
    return [f"{', '.join(dict.fromkeys(where))}: {text}" for text, where in found.items()]
