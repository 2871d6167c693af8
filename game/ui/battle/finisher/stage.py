"""Finisher on the stage: Mana, Morale, reactions, and the cut-in."""

from collections.abc import Iterator

from components.bouts import BoutAbility
from game.ui.battle.bouts.stage import BoutStage
from game.ui.battle.bouts.words import Fact
from game.ui.battle.finisher.meter import Standing, standing_of
from game.ui.battle.finisher.words import REACTION_ICONS, attack_text
from game.ui.battle.mechanics.morale import paint_track
from game.ui.battle.mechanics.widget import Meter
from game.ui.battle.shared.motion import LUNGE_TIME
from game.ui.battle.shared.numbers import signed
from game.ui.battle.stage.actors import Actor
from game.ui.battle.stage.animator import Action, Swing
from game.ui.kit.canvas import Point
from game.ui.kit.easing import ease
from game.ui.kit.palette import DIM, ELEMENT, GOLD, SP, TEXT
from systems.core.events import Damaged, Event
from systems.finisher.events import ManaChanged, Reacted
from systems.finisher.state import FinisherState, FinisherUnit, strength_of
from systems.mechanics.morale import FinisherCalled, MoraleChanged
from systems.turn_order.events import TurnClosed

SWING_TIME = 0.4


class FinisherStage(BoutStage[FinisherState]):
    def __init__(self, state: FinisherState) -> None:
        super().__init__(state)
        # When each unit's Morale last changed, and from what.
        self._swings: dict[str, tuple[float, int]] = {}
        self._is_finishing = self._has_counted = False

    def show(self, picture: FinisherState) -> None:
        super().show(picture)
        self._is_finishing = getattr(picture.bout.ability, "tier", "") == "finisher"
        # The rules count a reaction as it is given, so a picture in mid-strike has it already.
        self._has_counted = bool(picture.bout.queue)

    def stats(self, unit: FinisherUnit) -> str:
        sheet = unit.sheet
        return f"Power {sheet.power} · Magic {sheet.magic} · Vigor {sheet.vigor} · Spirit {sheet.spirit}"

    def facts(self, unit: FinisherUnit) -> list[Fact]:
        facts = [Fact("mana", f"{unit.mana.value} of {unit.mana.maximum} Mana", SP)]
        if last := unit.guard.last:
            facts.append(
                Fact(REACTION_ICONS[last], f"Another {last.title()} is worth {strength_of(unit, last)}%", DIM)
            )
        return facts + ([Fact("moon", "Of the Darkness", ELEMENT["dark"])] if unit.sheet.darkness else [])

    def abilities(self, unit: FinisherUnit) -> Iterator[tuple[BoutAbility, str]]:
        return ((attack, attack_text(attack, unit.house)) for attack in unit.sheet.attacks)

    def standing(self, unit: FinisherUnit) -> Standing:
        found = standing_of(unit, self.markers.round)
        if not unit.standing:
            return Standing(found.thresholds, "", DIM)
        if self._is_finishing and unit.id == self.markers.acting:
            return Standing(found.thresholds, "FINISHER!", GOLD, True)
        return found

    def actor(self, unit: FinisherUnit, feet: Point) -> Actor:
        standing = self.standing(unit)
        actor, value = super().actor(unit, feet), unit.morale.value
        track = Meter("Morale", signed(value), None, DIM, paint_track, (value, standing.thresholds))
        return actor._replace(meters=(track, *actor.meters), glows=standing.ready and unit.standing)

    def morale_shown(self, unit: FinisherUnit, time: float) -> int:
        start, before = self._swings.get(unit.id, (-9.0, 0))
        return round(before + (unit.morale.value - before) * ease((time - start) / SWING_TIME))

    def lasts(self, event: Event) -> float:
        return 0.55 if isinstance(event, Reacted) else super().lasts(event)

    def apply(self, time: float, event: Event) -> None:
        if isinstance(event, MoraleChanged):
            self._swings[event.unit] = time, self.morale_shown(self.state.units[event.unit], time)
        super().apply(time, event)
        if (unit := self.state.units.get(getattr(event, "unit", ""))) is None:
            return
        match event:
            case FinisherCalled():
                self._is_finishing = True
            case ManaChanged():
                unit.mana.value = event.mana
                if event.label == "Accept":
                    self.say(time, unit.id, f"{signed(event.change)} Mana", SP, "mana")
            case Reacted():
                self._react(time, unit, event)
            case Damaged(label="Counter"):
                back = Action(event.source, event.label, (unit.id,), TEXT, True, "fist")
                self.swing = Swing(time - LUNGE_TIME, back, back.targets)
            case TurnClosed():
                self._has_counted = False
                if self._is_finishing:
                    unit.morale.fired_in, self._is_finishing = self.markers.round, False

    def _react(self, time: float, unit: FinisherUnit, event: Reacted) -> None:
        guard, weaker = unit.guard, f" {event.strength}%" if event.strength < 100 else ""
        if not self._has_counted:
            guard.repeats = guard.repeats + 1 if guard.last == event.reaction else 0
            guard.last = event.reaction
        self._has_counted = False
        if self.action:
            targets = tuple(event.by if name == unit.id else name for name in self.action.targets)
            self.action = self.action._replace(targets=targets)
        self.say(time, event.by, event.reaction.upper() + weaker, TEXT, REACTION_ICONS[event.reaction], True)
