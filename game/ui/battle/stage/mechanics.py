"""How a stage follows the events of the lendable mechanics, whichever rule set has them."""

from typing import Any

from components.momentum import Momentum
from game.ui.battle.mechanics.momentum import COMBO_TIME
from game.ui.battle.mechanics.morale import DESPERATION, TRIUMPH
from game.ui.battle.shared.motion import LUNGE_TIME
from game.ui.battle.stage.animator import CutIn, StageAnimator
from game.ui.battle.stage.words import signed
from game.ui.kit.palette import GOLD, HP, MADNESS
from systems.core.events import BarsChanged, Event
from systems.core.units import NamedUnit
from systems.mechanics import drive, momentum, morale, sanity

FINISHER_TIME = 1.7


def lasts(event: Event) -> float | None:
    match event:
        case morale.FinisherCalled():
            return FINISHER_TIME
        case momentum.MomentumSpent():
            return COMBO_TIME
        case sanity.WentInsane() | sanity.Cured():
            return 0.65
        case morale.AnswerEarned():
            return 0.55
        case drive.DriveChanged(full=True):
            return 0.45
        case momentum.MomentumMade():
            return LUNGE_TIME
        case morale.MoraleChanged():
            return 0.22
    return None


def follow_momentum(animator: StageAnimator[Any], time: float, pools: Momentum, event: Event) -> None:
    match event:
        case momentum.MomentumMade():
            pools.tokens += (event.token,)
        case momentum.MomentumSpent():
            pools.tokens, animator.combo = momentum.without(pools.tokens, event.token), (time, event)
        case momentum.MomentumCleared():
            pools.tokens = ()


def follow_bars(animator: StageAnimator[Any], time: float, unit: NamedUnit, event: Event) -> None:
    """`unit` is the one that the event is about."""
    match event:
        case drive.DriveChanged() if unit.drive:
            unit.drive.value = event.drive
            own = event.label == "End of turn" or (
                animator.markers.acting == unit.id and event.label != "Forfeit"
            )
            if event.full or not own:
                animator.say(
                    time, unit.id, f"Drive {'full' if event.full else signed(event.change)}", GOLD, "drive"
                )
        case morale.FinisherCalled():
            heading = f"Finisher, {morale.WAYS[event.way]}"
            animator.cut_in = CutIn(time, unit.id, heading, event.name, FINISHER_TIME)
        case morale.MoraleChanged() if unit.morale:
            unit.morale.value = event.morale
            color = TRIUMPH if event.change > 0 else DESPERATION
            animator.say(time, unit.id, f"{signed(event.change)} {event.label}", color, "morale")
        case morale.AnswerEarned() if unit.morale:
            unit.morale.may_answer = True
            animator.say(time, unit.id, "May answer", GOLD, "finisher")
        case BarsChanged() if unit.sanity and event.sp is not None:
            unit.sanity.sp = event.sp
        case sanity.WentInsane():
            unit.presence.state = "insane"
            animator.say(time, unit.id, "INSANE", MADNESS, "madness", big=True)
        case sanity.Cured():
            unit.presence.state = "ok"
            animator.say(time, unit.id, "CURED", HP, "mind", big=True)
