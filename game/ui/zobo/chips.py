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
            return Chip(ability.kind, f"{ability.name} {sign}", sign, icon, tip=ability.text)
    return Chip("idle", "Delay", "", "delay")


def tell_chip(monster: Piece, tell: Tell) -> Chip:
    times = f" ×{tell.action.hits}" if tell.action.hits > 1 else ""
    text = ability_of(monster.sheet, tell.action).text if tell.action.kind == "use" else ""
    tip = (
        f"{monster.name}: {tell.name}\n{tell.damage} {tell.color.title()}{times} at step {tell.step}. {text}"
    )
    damage = f"{tell.damage}{times}" if tell.damage else ""
    name = (tell.action.ability or tell.name).title() if " " in tell.name else tell.name
    return Chip(tell.color, f"{name} {damage}", damage, tell.color, tip=tip)
