"""What will act on which squares, and when: auras, bombs, timed skills, tiles and triggers.

All of it is read from effects, so that whatever a designer puts together is shown in the same way.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from components.effects import Effect, Passive
from components.grid import Ability, Attack, Phase, Square, Tile
from components.objectives import Trigger
from systems.core.text import titled
from systems.effects.passives import active, comes_due, unmet
from systems.effects.resolver import audience
from systems.effects.shared import Kill
from systems.objectives.countdowns import coming, has_own_name
from systems.objectives.effects import Spawn
from systems.zobo.board import GridUnit
from systems.zobo.effects import LayTile
from systems.zobo.geometry import around, body, covered
from systems.zobo.moving_effects import Teleport
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import squares_with, tile_at, tile_named

Squares = tuple[Square, ...]
_EACH_TURN = ("turn-start", "turn-end")


class Area(NamedTuple):
    # The id of the unit that has it. A tile's or a trigger's has none.
    owner: str
    name: str
    squares: Squares
    # What reaches the squares, and the side of the unit that has it.
    deed: Effect | Attack
    side: str
    # In how many turns it acts: 0 is before the next orders are given. None if it waits for something.
    due: int | None
    # What it comes from.
    source: Passive | Ability | Phase | Trigger
    # It is on a timer, and so has a countdown.
    is_timed: bool = False
    # It goes off as its holder falls.
    is_bomb: bool = False

    def harms(self, unit: GridUnit) -> bool:
        deed = self.deed
        if isinstance(deed, Attack):
            return unit.id != self.owner and (unit.side != self.side or deed.reach.friendly_fire)
        is_for_it = deed.spreads_to(unit.side, self.side, unit.id == self.owner)
        return is_for_it and deed.worth() < 0 and not isinstance(deed, Spawn)


def _squares(picture: GridObservation, effect: Effect, own: Squares) -> Sequence[Square]:
    """Those that an effect reaches, for a holder on `own`. None if it is only for some units."""
    if isinstance(effect, LayTile):
        on_itself = effect.on == "self" and not effect.units
        if effect.zone or (on_itself and own) or (effect.replaces and not effect.radius):
            # It reads only the terrain and the zones.
            return effect.squares(picture.terrain, picture.rules, own)
        return ()
    if isinstance(effect, Teleport) and effect.tile:
        return [at for at in squares_with(picture.terrain, effect.tile) if at not in own]
    if isinstance(effect, Spawn | Teleport):
        return picture.rules.zone(effect.zone) if effect.zone else own
    named, zone, radius = audience(effect)
    is_for_a_group = named or zone or effect.on not in ("self", "target", "another")
    near = around(picture.rows, own, radius) if radius is not None and own and is_for_a_group else None
    if zone:
        return [at for at in picture.rules.zone(zone) if near is None or at in near]
    return near or ()


def _reach(
    picture: GridObservation, effects: Iterable[Effect], own: Squares, side: str = ""
) -> Iterator[tuple[Squares, Effect | Attack, str]]:
    """Each effect that reaches further than those before it, between its squares and `side`."""
    seen: set[Square] = set()
    for effect in effects:
        if not seen.issuperset(squares := _squares(picture, effect, own)):
            seen.update(squares)
            yield tuple(squares), effect, side


def _turns_until(unit: GridUnit, passive: Passive) -> int | None:
    if passive.when not in _EACH_TURN:
        return None
    return next((turns for turns in range(passive.every) if comes_due(unit, passive, turns + 1)), None)


def unit_areas(picture: GridObservation, unit: GridUnit, ends_at: Square | None = None) -> Iterator[Area]:
    """`ends_at` is where it is expected to be once the steps are over."""
    last = body(ends_at or unit.at, unit.sheet.size)
    passives = [passive for passive in active(unit) if passive.when and passive.when != "fight-start"]
    # A fuse is a timed passive that kills its holder.
    fuses = (p for p in passives if any(isinstance(e, Kill) and e.on == "self" for e in p.effects))
    fuse = min((turns for p in fuses if (turns := _turns_until(unit, p)) is not None), default=None)
    for passive in passives:
        is_bomb = passive.when == "fall"
        due = fuse if is_bomb else _turns_until(unit, passive)
        is_spent = passive.once and not comes_due(unit, passive, passive.every)
        is_timed = due is not None and (is_bomb or passive.every > 1)
        own = last if due == 0 else unit.squares
        for found in () if is_spent else _reach(picture, passive.effects, own, unit.side):
            yield Area(unit.id, passive.name, *found, due, passive, is_timed, is_bomb)
    for skill in unit.sheet.abilities:
        if skill.every:
            due = None if unmet(unit, skill.conditions) else -max(1, picture.turn) % skill.every
            own = last if due == 0 and skill.timing == "end" else unit.squares
            for found in _skill_reach(picture, unit, skill, own):
                yield Area(unit.id, skill.name, *found, due, skill, skill.every > 1)
    if unit.phases and unit.phases.begun < len(unit.phases.later):
        phase = unit.phases.later[unit.phases.begun]
        for found in _reach(picture, phase.effects, unit.squares, unit.side):
            yield Area(unit.id, f"Phase {unit.phases.begun + 2}", *found, None, phase)


def _skill_reach(
    picture: GridObservation, unit: GridUnit, skill: Ability, own: Squares
) -> Iterator[tuple[Squares, Effect | Attack, str]]:
    if attack := skill.attack:
        # One that fires by itself is the same in every direction.
        if squares := covered(picture.rows, own[0], unit.sheet.size, "up", attack.reach):
            yield squares, attack, unit.side
    else:
        yield from _reach(picture, skill.effects, own, unit.side)


def tile_areas(picture: GridObservation, tile: Tile, at: Square, turns_left: int = 0) -> Iterator[Area]:
    """What a tile reaches beyond its own square."""
    for passive in tile.passives:
        is_bomb = passive.when == "fall"
        due = turns_left - 1 if is_bomb and turns_left else None
        for found in _reach(picture, passive.effects, (at,)):
            if found[0] != (at,) or (isinstance(found[1], Spawn) and due == 0):
                yield Area("", tile.name, *found, due, passive, due is not None, is_bomb)


def _what(picture: GridObservation, effect: Effect) -> str:
    if isinstance(effect, LayTile):
        return tile_named(picture.terrain, effect.tile).name
    return titled(None, effect.monster) if isinstance(effect, Spawn) else effect.describe()


def trigger_areas(picture: GridObservation) -> Iterator[Area]:
    for number, trigger, due in coming(picture.objectives, picture.progress, picture.turn):
        seen: list[Squares] = []
        for effect in trigger.effects:
            name = trigger.name if has_own_name(trigger, number) else _what(picture, effect)
            for found in _reach(picture, (effect,), ()):
                if found[0] not in seen:
                    seen.append(found[0])
                    yield Area("", name, *found, due, trigger, due is not None)


def areas_in(picture: GridObservation, ends: Mapping[str, Square]) -> Iterator[Area]:
    """All but those of tiles that wait to be entered or broken."""
    for unit in picture.on_field():
        if unit.passives.own or unit.statuses or unit.sheet.abilities or unit.phases:
            yield from unit_areas(picture, unit, ends.get(unit.id))
    yield from trigger_areas(picture)
    for at, turns in picture.terrain.fading:
        if turns == 1 and (tile := tile_at(picture.terrain, at)):
            yield from (area for area in tile_areas(picture, tile, at, turns) if area.due == 0)


def areas_named(picture: GridObservation, unit: GridUnit | None, name: str) -> Iterator[Area]:
    """Of a unit's passive or skill that is firing, or with no unit, of a trigger."""
    sources: Sequence[Passive | Ability | Trigger] = picture.objectives.triggers
    if unit:
        sources = (*active(unit), *unit.sheet.abilities)
    for source in sources:
        if source.name == name:
            for found in _reach(
                picture, source.effects, unit.squares if unit else (), unit.side if unit else ""
            ):
                yield Area(unit.id if unit else "", name, *found, 0, source)
