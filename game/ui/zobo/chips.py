"""One step of one unit on the timeline."""

from typing import NamedTuple

from components.grid import Action, Direction, Tell
from systems.zobo.legality import ability_of
from systems.zobo.picture import Piece

ARROW_TURNS: dict[Direction, int] = {"right": 0, "up": 90, "left": 180, "down": 270}
ARROW_SIGNS: dict[Direction | None, str] = {"right": "→", "up": "↑", "left": "←", "down": "↓", None: ""}


class Chip(NamedTuple):
    # "move", "attack", "idle", "hidden", or a damage colour for a monster's attack.
    kind: str
    label: str
    # For narrow columns.
    short: str = ""
    icon: str = ""
    turn: int = 0
    tip: str = ""
    # It does not do what was ordered: blocked, fizzled, or hitting nothing.
    fails: bool = False


HIDDEN = Chip("hidden", "?", "?", tip="A hidden order: it may move, attack, or do nothing.")
WINDING = Chip("idle", "Wind up", "", "wind-up")


def move_chip(direction: Direction) -> Chip:
    return Chip("move", direction.title(), "", "arrow", ARROW_TURNS[direction])


def _brief(name: str, action: Action) -> str:
    """A name of several words gives way to the ability's id, which fits a step."""
    return (action.ability or name).replace("-", " ").title() if " " in name else name


def action_chip(piece: Piece, action: Action) -> Chip:
    sign = ARROW_SIGNS[action.direction]
    match action.kind:
        case "move":
            return move_chip(action.direction or "up")
        case "attack":
            return Chip("attack", f"Attack {sign}", sign, "attack")
        case "flurry":
            return Chip("attack", f"Flurry ×{action.hits} {sign}", f"×{action.hits} {sign}", "flurry")
        case "wind":
            return WINDING
        case "use":
            ability = ability_of(piece.sheet, action)
            icon = "boot" if ability.kind == "move" else "skill"
            tip = f"{ability.name}\n{ability.text}".strip()
            return Chip(ability.kind, f"{_brief(ability.name, action)} {sign}", sign, icon, tip=tip)
    return Chip("idle", "Delay", "", "delay")


def tell_chip(monster: Piece, tell: Tell) -> Chip:
    times = f" ×{tell.action.hits}" if tell.action.hits > 1 else ""
    text = ability_of(monster.sheet, tell.action).text if tell.action.kind == "use" else ""
    tip = (
        f"{monster.name}: {tell.name}\n{tell.damage} {tell.color.title()}{times} at step {tell.step}. {text}"
    )
    damage = f"{tell.damage}{times}" if tell.damage else ""
    return Chip(tell.color, f"{_brief(tell.name, tell.action)} {damage}", damage, tell.color, tip=tip)


def told_chip(chip: Chip, tell: Tell) -> Chip:
    """For the Mastermind: an attack of theirs that the players will see."""
    tip = f"{tell.name}: {tell.damage} {tell.color.title()}\nThe players will see its step and its squares."
    return chip._replace(kind=tell.color, icon="eye", tip=tip)
