"""Tempo's creatures in words, and its borrowed momentum."""

from collections.abc import Iterator
from typing import cast

from components.bouts import BoutAbility
from components.momentum import Momentum, Token
from components.tempo import Move
from components.turn_order import Wait
from game.ui.battle.bouts.stage import BoutStage
from game.ui.battle.bouts.words import Fact
from game.ui.battle.mechanics.widget import Badge
from game.ui.battle.stage.actors import Actor
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.canvas import Point
from game.ui.kit.palette import ELEMENT
from systems.core.arithmetic import number_text, plain
from systems.tempo.calculations import TempoState, TempoUnit, stat_of
from systems.tempo.combos import is_still_to_act


class TempoStage(BoutStage[TempoState]):
    def wait_of(self, unit: TempoUnit) -> Wait | None:
        return next((wait for wait in self.markers.waits if wait.unit == unit.id), None)

    def stats(self, unit: TempoUnit) -> str:
        wait = self.wait_of(unit)
        pace = f"Speed {wait.speed} · Base AV {wait.base_av}" if wait else f"Speed {unit.initiative.speed}"
        return f"Attack {stat_of(unit, 'attack')} · Defense {stat_of(unit, 'defense')} · {pace}"

    def facts(self, unit: TempoUnit) -> list[Fact]:
        own = (Fact(DAMAGE_ICONS[kind], f"{kind.title()} type", ELEMENT[kind]) for kind in unit.sheet.types)
        takes = (
            Fact(DAMAGE_ICONS[kind], f"takes ×{number_text(plain(factor))} from {kind}", ELEMENT[kind])
            for kind, factor in unit.sheet.takes
        )
        return [*own, *takes]

    def actor(self, unit: TempoUnit, feet: Point) -> Actor:
        actor, tip = super().actor(unit, feet), " · ".join(fact.text for fact in self.facts(unit))
        types = (
            Badge(DAMAGE_ICONS[kind], "", ELEMENT[kind], f"{kind.title()} type\n{tip}")
            for kind in unit.sheet.types
        )
        return actor._replace(badges=(*types, *actor.badges))

    def abilities(self, unit: TempoUnit) -> Iterator[tuple[BoutAbility, str]]:
        overdrives = cast("tuple[Move, ...]", unit.overdrives.abilities) if unit.overdrives else ()
        for move in (*unit.sheet.moves, *overdrives):
            facts = (
                "an Overdrive" if move in overdrives else "",
                move.type,
                f"power {move.power}" if move.power else "",
                f"accuracy {move.accuracy}" if move.aim in ("foe", "foes") else "",
                move.momentum and f"leaves {move.momentum.title()}",
                *(f"+{combo.power}% with {combo.kind.title()}" for combo in move.combos),
            )
            yield move, ", ".join(filter(None, facts))

    @property
    def momentum(self) -> Momentum | None:
        return self.state.momentum

    def could_use(self, token: Token) -> list[TempoUnit]:
        """The allies with a turn to come before the Round, and a combo for this momentum."""
        return [
            unit
            for unit in self.state.standing(token.side)
            if unit.id != token.maker
            and is_still_to_act(self.markers, unit.id)
            and any(combo.kind == token.kind for move in unit.sheet.moves for combo in move.combos)
        ]
