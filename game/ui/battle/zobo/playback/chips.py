"""One step of one unit on the timeline."""

from typing import NamedTuple

from pygame import FRect

from components.grid import Ability, Action, Direction, Tell
from game.ui.battle.mechanics.momentum import paint_token
from game.ui.battle.shared.numbers import span
from game.ui.battle.zobo.sides import GUESS
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DAMAGE, DIM, EDGE, GOLD, INK, PANEL, RAISED, TEXT, WOUND, mix
from systems.zobo.board import GridUnit
from systems.zobo.bounds.state import Span
from systems.zobo.legality import ability_of

ARROW_TURNS: dict[Direction, int] = {"right": 0, "up": 90, "left": 180, "down": 270}
ARROW_SIGNS: dict[Direction | None, str] = {"right": "→", "up": "↑", "left": "←", "down": "↓", None: ""}
_STYLES = {
    "move": ("#24465a", "#3b6f86", TEXT),
    "attack": ("#1d6a60", ALLY, TEXT),
    "finisher": (mix(GOLD, INK, 0.6), GOLD, TEXT),
    "idle": (RAISED, EDGE, DIM),
    "hidden": (PANEL, "#4a3640", DIM),
    **{name: (mix(color, INK, 0.72), color, TEXT) for name, color in DAMAGE.items()},
}


class Chip(NamedTuple):
    # "move", "attack", "finisher", "idle", "hidden", or a damage colour for a monster's attack.
    kind: str
    label: str
    # For narrow columns.
    short: str = ""
    icon: str = ""
    turn: int = 0
    tip: str = ""
    # It does not do what was ordered: blocked, fizzled, or hitting nothing.
    fails: bool = False
    # The kind of momentum that it spends.
    combo: str = ""
    # In a review: the viewer was not told of it.
    was_hidden: bool = False


HIDDEN = Chip("hidden", "?", "?", tip="A hidden order: it may move, attack, or do nothing.")
WINDING = Chip("idle", "Wind up", "", "wind-up")


def move_chip(direction: Direction) -> Chip:
    return Chip("move", direction.title(), "", "arrow", ARROW_TURNS[direction])


def ability_icon(ability: Ability) -> str:
    if ability.tier:
        return "drive" if ability.tier == "overdrive" else "finisher"
    return "boot" if ability.kind == "move" else "skill"


def _brief(name: str, action: Action) -> str:
    """A name of several words gives way to the ability's id, which fits a step."""
    return (action.ability or name).replace("-", " ").title() if " " in name else name


def action_chip(unit: GridUnit, action: Action) -> Chip:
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
            ability = ability_of(unit.sheet, action)
            icon = ability_icon(ability)
            tip = f"{ability.name}\n{ability.text}".strip()
            return Chip(
                ability.tier or ability.kind, f"{_brief(ability.name, action)} {sign}", sign, icon, tip=tip
            )
    return Chip("idle", "Delay", "", "delay")


def tell_chip(monster: GridUnit, tell: Tell, taken: tuple[str, Span] | None = None) -> Chip:
    """`taken` is its victims' names and what each would take from it. Without it, the plain damage."""
    times = f" ×{tell.action.hits}" if tell.action.hits > 1 else ""
    ability = ability_of(monster.sheet, tell.action) if tell.action.kind == "use" else None
    text, icon = ability.text if ability else "", "finisher" if ability and ability.tier else tell.color
    facts = f"{tell.damage} {tell.color.title()}{times} at step {tell.step}, before suits and levels."
    damage = f"{tell.damage}{times}" if tell.damage else ""
    if taken:
        name, (least, most) = taken
        if most < 0:
            damage, fact = f"+{span(-most, -least)}", f"It would heal {name} by {span(-most, -least)}."
        else:
            damage = span(least, most) if most or tell.damage else ""
            fact = f"{name} would take {span(least, most)}."
        facts = f"{fact} It is {facts}" if damage else f"At step {tell.step}."
    tip = f"{monster.name}: {tell.name}\n{facts} {text}"
    return Chip(tell.color, f"{_brief(tell.name, tell.action)} {damage}", damage, icon, tip=tip)


def told_chip(chip: Chip, tell: Tell) -> Chip:
    """For the Mastermind: an attack of theirs that the players will see."""
    tip = f"{tell.name}: {tell.damage} {tell.color.title()}\nThe players will see its step and its squares."
    return chip._replace(kind=tell.color, icon="eye", tip=tip)


def paint_chip(
    canvas: Canvas, rect: FRect, chip: Chip, loss: tuple[str, bool] | None, doubtful: bool, guessed: bool
) -> None:
    fill, edge, color = _STYLES[chip.kind]
    if guessed:
        fill, edge = mix(GUESS, PANEL, 0.8), GUESS
    if chip.fails:
        fill, edge, color = RAISED, GOLD, GOLD
    if loss:
        fill, edge, color = (WOUND, TEXT, TEXT) if loss[1] else (mix(WOUND, PANEL, 0.5), ALARM, TEXT)
    canvas.box(rect, fill, edge, 4, 1.5 if loss else 1, dashed=doubtful or bool(loss and not loss[1]))
    size = 14 if rect.height > 19 else 12
    if not (chip.icon or loss):
        canvas.text(chip.label, *rect.center, size, color, "display", 0.5)
        return
    right = rect.right - 4
    if loss:
        right -= canvas.text(loss[0], right, rect.centery, size, TEXT, "display", 1) + 2
    elif chip.fails:
        canvas.icon("blocked", right - 6, rect.centery, 12, GOLD)
        right -= 14
    if chip.was_hidden:
        canvas.icon("eye", right - 7, rect.centery, 13, GOLD)
        right -= 16
    if chip.combo:
        paint_token(canvas, chip.combo, right - 6, rect.centery, min(8, rect.height / 2 - 1))
        right -= 16
    if chip.icon:
        canvas.icon(chip.icon, rect.x + 12, rect.centery, size, DAMAGE.get(chip.kind, color), chip.turn)
    room = right - rect.x - 23
    label = canvas.fitting((chip.label, chip.short, chip.short.partition(" ")[0]), room, size, "medium")
    if label and chip.kind != "hidden":
        canvas.text(label, rect.x + 23, rect.centery, size, color, "medium", room=room)
