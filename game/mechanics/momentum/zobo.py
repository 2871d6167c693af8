"""Momentum on the grid: a hit leaves it, and an ally's next hit spends it on a combo."""

from msgspec.structs import replace

from components.grid import Combo, GridSheet
from components.momentum import KINDS, Momentum, Token
from game.scenario.formats import UnitDraft
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler
from game.scenario.zobo.house import house
from game.scenario.zobo.lending import compiler_for
from systems.core.text import titled
from systems.core.world import Processor, World
from systems.mechanics import momentum
from systems.zobo.attacks import HitLanded, is_willed_at_foe, with_combo
from systems.zobo.board import Board, GridUnit


def equip(draft: UnitDraft) -> None:
    unit, sheet, is_lent = draft.unit.value, draft.parts[GridSheet], "momentum" in draft.mix
    if is_lent or "combo" in unit.model_fields_set:
        combo = _combo(sheet, unit.combo, compiler_for(draft))
        if is_lent:
            draft.add(replace(sheet, makes=unit.makes, combo=combo))


def _combo(sheet: GridSheet, written: models.Combo, compiler: Compiler) -> Combo:
    plain = max(1, sheet.weapon.attack.damage * house().mix.combo_damage // 100)
    damage = plain if written.damage is None else written.damage
    effects = compiler.effects(("combo",), written.effects)
    return Combo(titled(written.name, "combo"), written.text, written.needs, damage, effects)


class Combos(Processor):
    """Between aiming and landing, so that only momentum from earlier steps is there to spend."""

    phase = "step"

    def process(self, world: World) -> None:
        board = world.index(Board)
        strikes, done = list(board.strikes.waiting), set()
        for number, strike in enumerate(strikes):
            if strike.attacker in done or not isinstance(strike.target, int):
                continue
            user = board.by_entity[strike.attacker]
            if is_willed_at_foe(user, board.by_entity[strike.target]) and (combo := user.sheet.combo):
                done.add(user.entity)
                if token := _on_offer(world.only(Momentum), user, combo.needs):
                    momentum.spend(world, user.identity, token)
                    strikes[number] = with_combo(strike, combo)
        board.strikes.waiting = tuple(strikes)


def _on_offer(pools: Momentum, user: GridUnit, needs: str | None) -> Token | None:
    offers = (momentum.on_offer(pools, user.identity, kind) for kind in ((needs,) if needs else KINDS))
    return min(filter(None, offers), key=pools.tokens.index, default=None)


def leave_momentum(world: World, hit: HitLanded) -> None:
    """A unit has at most one token waiting."""
    user, target, _ = hit
    if is_willed_at_foe(user, target) and all(
        t.maker != user.identity.id for t in world.only(Momentum).tokens
    ):
        momentum.make(world, user.identity, user.sheet.makes, 0)
