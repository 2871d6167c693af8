"""High Roll on the stage: each die tumbles and lands before the blow does."""

from collections.abc import Iterator, Sequence
from typing import cast

from components.bouts import BoutAbility
from components.highroll import Ability
from game.ui.battle.bouts.stage import BoutStage
from game.ui.battle.bouts.words import Fact
from game.ui.battle.highroll import tray
from game.ui.battle.highroll.tray import Throw
from game.ui.battle.shared.dice import TUMBLE_TIME
from game.ui.battle.shared.event_player import Score
from game.ui.battle.shared.motion import LUNGE_TIME
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.palette import DIM, ELEMENT
from systems.bouts.events import Aimed, Used
from systems.core.events import Event, Rolled
from systems.highroll.calculations import Blow, HighRollState, HighRollUnit
from systems.highroll.orders import ATTACK, spell
from systems.highroll.rules import DamageRead, blow_under_way
from systems.turn_order.events import TurnOpened

AFFINITIES = {"weak": "Weak to", "half": "Halves", "immune": "Immune to", "absorb": "Absorbs"}
SKILLS = {
    "accuracy-1": ("target", "Accuracy Lv1"),
    "agility-1": ("agile", "Agility Lv1"),
    "hype-p": ("sword", "Hype P"),
    "hype-m": ("spell", "Hype M"),
}


def numbers(ability: Ability) -> list[str]:
    """How it differs from a plain blow."""
    stat = "PA" if ability.kind == "physical" else "MA"
    found = (
        (f"{ability.percent}% {stat}" if ability.kind != "other" else "")
        + (f" ×{ability.strikes}" if ability.strikes > 1 else ""),
        "no dice" if not ability.dice and ability.kind != "other" else "",
        f"{ability.accuracy:+} to hit".replace("-", "−") if ability.accuracy else "",
        f"{ability.critical:+} critical".replace("-", "−") if ability.critical else "",
        "drains" if ability.drain else "",
    )
    return [fact for fact in found if fact]


def _overdrives(unit: HighRollUnit) -> tuple[Ability, ...]:
    return cast("tuple[Ability, ...]", unit.overdrives.abilities) if unit.overdrives else ()


class HighRollStage(BoutStage[HighRollState]):
    def __init__(self, state: HighRollState) -> None:
        super().__init__(state)
        self.dice: tuple[Throw, Throw] = tray.IDLE
        self._used: tuple[Ability, bool] = ATTACK, False
        # Whom each d20 of the playback is thrown at, by the identity of its event.
        self._thrown_at: dict[int, str] = {}
        self._target = ""

    def stats(self, unit: HighRollUnit) -> str:
        sheet = unit.sheet
        held = sheet.weapon.name if sheet.weapon else ""
        return " · ".join(filter(None, (sheet.race.title(), f"PA {sheet.pa}", f"MA {sheet.ma}", held)))

    def facts(self, unit: HighRollUnit) -> list[Fact]:
        sheet = unit.sheet
        return [
            *(Fact(DAMAGE_ICONS[e], f"{AFFINITIES[how]} {e}", ELEMENT[e]) for e, how in sheet.affinities),
            *(Fact(*SKILLS[skill], DIM) for skill in sheet.skills),
            *([Fact("fang", "Drains with blows", DIM)] if sheet.drain else []),
        ]

    def abilities(self, unit: HighRollUnit) -> Iterator[tuple[BoutAbility, str]]:
        sheet = unit.sheet
        for ability in (ATTACK, *map(spell, sheet.spells), *sheet.abilities):
            yield ability, ", ".join(numbers(ability))
        for ability in _overdrives(unit):
            yield ability, ", ".join(("an Overdrive", *numbers(ability)))
        for ability, level in sheet.locked:
            yield ability, ", ".join((f"from level {level}", *numbers(ability)))

    def forget(self) -> None:
        super().forget()
        self.dice = tray.IDLE

    def show(self, picture: HighRollState) -> None:
        super().show(picture)
        if self.dice is tray.IDLE and picture.bout.ability and picture.bout.queue:
            blow = blow_under_way(picture)
            self._used = (blow.ability, blow.unarmed)
            self._target = blow.target.id
            self.dice = tray.throws(blow)

    def choreograph(self, events: Sequence[Event]) -> Score:
        self._thrown_at, thrown = {}, 0
        for event in events:
            if isinstance(event, Rolled) and event.purpose == "hit":
                thrown = id(event)
            elif isinstance(event, Aimed) and event.sides:
                self._thrown_at[thrown] = event.target
        return super().choreograph(events)

    def lasts(self, event: Event) -> float:
        match event:
            case Rolled(purpose="hit" | "damage"):
                return TUMBLE_TIME + 0.12
            case DamageRead():
                return LUNGE_TIME
        return super().lasts(event)

    def _blow(self, target: str) -> Blow:
        return Blow(self.state.actor, *self._used, self.state.units[target])

    def apply(self, time: float, event: Event) -> None:
        super().apply(time, event)
        match event:
            case TurnOpened():
                self.dice = tray.IDLE
            case Used():
                sheet = self.state.actor.sheet
                known = (*sheet.abilities, *_overdrives(self.state.actor), ATTACK, *map(spell, sheet.spells))
                self._used = (
                    next(a for a in known if (a.id, a.name) == (event.id, event.name)),
                    bool(event.manner),
                )
                self.dice = tray.throws(self._blow(event.targets[0]))
            case Rolled(purpose="hit"):
                accuracy, damage = tray.throws(self._blow(self._thrown_at[id(event)]))
                self.dice = accuracy._replace(face=event.value, time=time), damage
            case Rolled(purpose="damage"):
                self.dice = self.dice[0], self.dice[1]._replace(face=event.value, time=time)
            case DamageRead():
                self.strike(time, (self._target,), True)
                if event.grades[event.face - 1] == "critical":
                    self.critical(time + LUNGE_TIME, (self._target,))

    def weapon_of(self, event: Used, held: str = "") -> str:
        weapon = self.state.units[event.unit].sheet.weapon
        return super().weapon_of(event, weapon.name if weapon and event.melee else held)

    def aim(self, time: float, event: Aimed) -> None:
        """The tray gives the verdict, and a hit waits for its d10."""
        self.verdict, self._target = " ", event.target
        if not (event.hit and self.dice[1].reading):
            self.strike(time, (event.target,), event.hit)
