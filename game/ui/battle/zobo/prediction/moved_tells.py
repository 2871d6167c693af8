"""The tells where they will fall, once a plan has moved a monster out of its way."""

from msgspec.structs import replace

from components.grid import Square, Tell
from game.ui.battle.zobo.prediction.preview import FORCED, Preview
from systems.zobo.geometry import covered
from systems.zobo.legality import is_move
from systems.zobo.observation import GridObservation
from systems.zobo.swings import attack_of
from systems.zobo.tells import charge_lane, stands_after


def courses(seen: GridObservation, preview: Preview) -> dict[str, list[Square]]:
    """The tracks of the monsters that are moved by force, or that are blocked on a way that is shown."""
    moved = {move.unit for _, move in preview.flights if move.manner in FORCED}
    moved |= {block.unit for _, block in preview.blocks if seen.units[block.unit].plan}
    monsters = (unit for unit in seen.on_field("enemy") if unit.id in preview.tracks)
    return {unit.id: preview.tracks[unit.id] for unit in monsters if moved & {unit.id, unit.sheet.part_of}}


def tells_as_moved(seen: GridObservation, preview: Preview) -> list[Tell]:
    moved = courses(seen, preview)
    return [_as_moved(seen, preview, tell) if tell.unit in moved else tell for tell in preview.tells]


def _as_moved(seen: GridObservation, preview: Preview, tell: Tell) -> Tell:
    sheet, action = seen.units[tell.unit].sheet, tell.action
    if is_move(sheet, action):
        tell = replace(tell, origin=preview.square(tell.unit, tell.step - 1))
        end = stands_after(seen.rows, sheet, tell)
        return replace(tell, squares=charge_lane(sheet, tell.origin, end, action))
    # A shove in the tell's own step comes after the attack has been aimed.
    shoves = (move for step, move in preview.flights if (step, move.unit) == (tell.step, tell.unit))
    origin = next((move.start for move in shoves), preview.square(tell.unit, tell.step))
    swings = (s for step, s in preview.swings if (step, s.unit, s.name) == (tell.step, tell.unit, tell.name))
    if swing := next(swings, None):
        return replace(tell, origin=origin, squares=tuple(swing.squares))
    attack = attack_of(sheet, action)
    assert attack
    return replace(
        tell,
        origin=origin,
        squares=covered(seen.rows, origin, sheet.size, action.direction or "up", attack.reach),
    )
