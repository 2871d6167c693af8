"""Finisher on the stage: Mana, Morale, reactions, and the cut-in."""

from collections.abc import Iterator

from components.bouts import Deed
from game.ui.bouts.stage import BoutStage
from game.ui.bouts.words import Fact
from game.ui.finisher.meter import Standing, standing_of
from game.ui.finisher.words import REACTION_ICONS, attack_text
from game.ui.kit.canvas import Point
from game.ui.kit.palette import DIM, ELEMENT, GOLD, SP, TEXT
from game.ui.mechanics.morale import DESPERATION, TRIUMPH, paint_track
from game.ui.motion import LUNGE_TIME, ease
from game.ui.stage.actors import Actor, Gauge
from game.ui.stage.show import Action, CutIn, Swing
from game.ui.stage.words import signed
from systems.core.events import Damaged, Event
from systems.finisher.duel import Contender, Duel, strength_of
from systems.finisher.events import ManaChanged, Reacted
from systems.mechanics.morale import WAYS, AnswerEarned, FinisherCalled, MoraleChanged
from systems.turn_order.events import TurnClosed

CUT_IN_TIME, SWING_TIME = 1.7, 0.4


class FinisherStage(BoutStage[Duel]):
    def __init__(self, ring: Duel) -> None:
        super().__init__(ring)
        # When each unit's Morale last changed, and from what.
        self._swings: dict[str, tuple[float, int]] = {}
        self._is_finishing = False

    def show(self, picture: Duel) -> None:
        super().show(picture)
        self._is_finishing = getattr(picture.bout.deed, "tier", "") == "finisher"

    def stats(self, unit: Contender) -> str:
        sheet = unit.sheet
        return f"Power {sheet.power} · Magic {sheet.magic} · Vigor {sheet.vigor} · Spirit {sheet.spirit}"

    def facts(self, unit: Contender) -> list[Fact]:
        facts = [Fact("mana", f"{unit.mana.value} of {unit.mana.maximum} Mana", SP)]
        if last := unit.guard.last:
            facts.append(
                Fact(REACTION_ICONS[last], f"Another {last.title()} is worth {strength_of(unit, last)}%", DIM)
            )
        return facts + [Fact("moon", "Of the Darkness", ELEMENT["dark"])] * unit.sheet.darkness

    def deeds(self, unit: Contender) -> Iterator[tuple[Deed, str]]:
        return ((attack, attack_text(attack, unit.house)) for attack in unit.sheet.attacks)

    def standing(self, unit: Contender) -> Standing:
        found = standing_of(unit, self.markers.round)
        if self._is_finishing and unit.id == self.markers.acting:
            return Standing(found.thresholds, "FINISHER!", GOLD, True)
        return found

    def actor(self, unit: Contender, feet: Point) -> Actor:
        standing = self.standing(unit)
        gauge = Gauge(paint_track, (unit.morale.value, standing.thresholds))
        return super().actor(unit, feet)._replace(gauge=gauge, glows=standing.ready and unit.standing)

    def morale_shown(self, unit: Contender, time: float) -> int:
        start, before = self._swings.get(unit.id, (-9.0, 0))
        return round(before + (unit.morale.value - before) * ease((time - start) / SWING_TIME))

    def lasts(self, event: Event) -> float:
        match event:
            case FinisherCalled():
                return CUT_IN_TIME
            case Reacted() | AnswerEarned():
                return 0.55
            case MoraleChanged():
                return 0.22
        return super().lasts(event)

    def apply(self, time: float, event: Event) -> None:
        super().apply(time, event)
        if (unit := self.ring.units.get(getattr(event, "unit", ""))) is None:
            return
        match event:
            case FinisherCalled():
                self.cut_in = CutIn(time, unit.id, f"Finisher, {WAYS[event.way]}", event.name, CUT_IN_TIME)
                self._is_finishing = True
            case ManaChanged():
                unit.mana.value = event.mana
                if event.label == "Accept":
                    self.say(time, unit.id, f"{signed(event.change)} Mana", SP, "mana")
            case MoraleChanged():
                self._swings[unit.id], unit.morale.value = (time, self.morale_shown(unit, time)), event.morale
                color = TRIUMPH if event.change > 0 else DESPERATION
                self.say(time, unit.id, f"{signed(event.change)} {event.label}", color, "morale")
            case AnswerEarned():
                unit.morale.may_answer = True
                self.say(time, unit.id, "May answer", GOLD, "finisher")
            case Reacted():
                guard, weaker = unit.guard, f" {event.strength}%" * (event.strength < 100)
                guard.repeats, guard.last = (
                    (guard.repeats + 1) * (guard.last == event.reaction),
                    event.reaction,
                )
                self.say(
                    time,
                    event.by,
                    event.reaction.upper() + weaker,
                    TEXT,
                    REACTION_ICONS[event.reaction],
                    True,
                )
            case Damaged(label="Counter"):
                back = Action(event.source, event.label, (unit.id,), TEXT, True, 0)
                self.swing = Swing(time - LUNGE_TIME, back, back.targets)
            case TurnClosed():
                unit.morale.may_answer = False
                if self._is_finishing:
                    unit.morale.fired_in, self._is_finishing = self.markers.round, False
