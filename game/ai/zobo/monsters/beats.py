"""A monster's beat as orders, and which of them the heroes get to see."""

from collections.abc import Iterable, Sequence

from components.grid import Ability, Action, Direction, GridSheet
from systems.zobo.notation import WIND_UP
from systems.zobo.swings import attack_of, charges_needed

Beat = Sequence[Ability | None]


def order_for(ability: Ability | None, direction: Direction | None = None) -> Action:
    """None stands for the plain attack."""
    return Action("use", direction, ability=ability.id) if ability else Action("attack", direction)


def is_told(sheet: GridSheet, action: Action) -> bool:
    attack = attack_of(sheet, action)
    return attack is not None and attack.tell


def between(sheet: GridSheet, beat: Beat, made: Iterable[Action]) -> tuple[list[list[Action]], int]:
    """The beat's untold attacks, unaimed, in the gaps before, between and after the attacks `made`.

    With them comes the number of those attacks that the beat has no place for.
    """
    rest = [order_for(ability) for ability in beat]
    gaps, strays = [], 0
    for action in made:
        place = next((n for n, other in enumerate(rest) if other.ability == action.ability), None)
        if place is None:
            strays += 1
        gaps.append(rest[: place or 0])
        rest = rest if place is None else rest[place + action.hits :]
    return [_wound_up(sheet, gap) for gap in (*gaps, rest)], strays


def _wound_up(sheet: GridSheet, actions: list[Action]) -> list[Action]:
    untold = (action for action in actions if not is_told(sheet, action))
    return [step for action in untold for step in (*[WIND_UP] * charges_needed(sheet, action), action)]
