"""Looks for the worst that could happen to a unit, by playing the real rules in a sandbox.

Its foes gang up on it, every die falls their way, and its own side does nothing after the order in hand. So
whatever is found could really happen. Only a few lines of play are followed, so a rare one may be missed.
"""

from collections.abc import Generator, Iterator
from math import fsum
from typing import Any, NamedTuple

from components.flow import Decision, Dice
from game.ai.danger.threats import THREATS
from game.battle import Sandbox
from game.errors import ScenarioError
from game.mechanics.sanity.rows import insane_attacks
from game.registry import rule_set
from systems.core.events import Damaged, Restored, credited
from systems.core.orders import OrderRefused
from systems.core.snapshots import WorldState
from systems.core.units import NamedUnit
from systems.mechanics import drive
from systems.turn_order.markers import upcoming

# The most orders that one search tries, and the most answers that follow one of them.
MOST_TRIES, MOST_ANSWERS = 1500, 2000
_TURNS_AHEAD = 12
# The dice on which the lowest face is best for the roller.
_LOW_IS_GOOD = ("hit", "crit", "chance")


class Danger(NamedTuple):
    """The worst that was found."""

    # Its HP now, and each change to that, in order.
    hp: int
    changes: tuple[Damaged | Restored, ...]
    falls: bool
    # The foes who could each fell it with no other's blow.
    alone: tuple[str, ...] = ()

    @property
    def loss(self) -> int:
        return self.hp if self.falls else max(0, -sum(change.hp_change for change in self.changes))

    @property
    def culprits(self) -> tuple[str, ...]:
        """Whoever else is credited with a wound, most harm first."""
        wounds = sorted((c for c in self.changes if c.hp_change < 0), key=lambda change: change.hp_change)
        return tuple(dict.fromkeys(credited(wound) for wound in wounds if credited(wound) != wound.unit))


class _Line(NamedTuple):
    """A way that the fight could go, as far as a foe's next choice."""

    # None once it has ended: the victim's turn has come, it has fallen, or the fight is over.
    state: WorldState | None
    changes: tuple[Damaged | Restored, ...] = ()
    hp: int = 0
    opens_turn: bool = True
    # What may make it worse later: the foes' turns to come, what they have built up, and the side's HP.
    turns: int = 0
    build_up: float = 0
    side_hp: int = 0


def _build_up(unit: NamedUnit, is_foe: bool) -> float:
    statuses = sum(held.status.harmful != is_foe for held in unit.passives.statuses)
    if not is_foe:
        return statuses
    morale = abs(unit.morale.value) / 100 if unit.morale else 0
    return statuses + morale + (2 if drive.is_full(unit) else 0)


def _most_promising(lines: list[_Line]) -> list[_Line]:
    """The one that has done the most harm, and those that have best prepared more."""
    ranks = (
        lambda line: (-line.hp, line.turns, line.build_up, -line.side_hp),
        lambda line: (line.turns, -line.hp, line.build_up),
        lambda line: (line.build_up, -line.hp, line.turns),
        lambda line: (-line.side_hp, -line.hp, line.build_up),
    )
    return list({id(best): best for rank in ranks if lines for best in [max(lines, key=rank)]}.values())


class DangerSearch:
    def __init__(self, sandbox: Sandbox, start: WorldState, victim: str) -> None:
        self._sandbox, self._start, self._victim = sandbox, start, victim
        sandbox.world.restore(start)
        self._rules = rule_set(sandbox.scenario.rules)
        unit = sandbox.observe(None).units[victim]
        self._side, self._hp = unit.side, unit.health.hp
        self._ended: list[_Line] = []
        self._tries = 0

    def run(self, order: str = "") -> Generator[None, None, Danger]:
        """Yields after each order that it tries. `order` answers a pending decision of the victim's side."""
        start = _Line(self._start, hp=self._hp)
        self._sandbox.world.restore(self._start)
        asked = self._sandbox.pending
        if asked is None or self._is_foes_choice(asked):
            lines = self._play(start, None)
        else:
            # A miss leaves a foe standing, but a hit may provoke it.
            lines = self._play(start, order)
            lines += self._play(start, order, hits=True) if order else ()
        # In this one the foes pass, so that each can be tried alone.
        quiet = lines[:1]
        while (lines or quiet) and self._tries < MOST_TRIES:
            yield
            after: list[_Line] = []
            for line in {line.state: line for line in (*quiet, *lines)}.values():
                after += yield from self._turn(line)
            lines = [] if any(line.hp == 0 for line in self._ended) else _most_promising(after)
            quiet = self._play(quiet[0], "")[:1] if quiet else []
        return self._worst([*self._ended, *lines])

    def _worst(self, lines: list[_Line]) -> Danger:
        found = [Danger(self._hp, line.changes, line.hp == 0) for line in lines]
        alone = dict.fromkeys(each.culprits[0] for each in found if each.falls and len(each.culprits) == 1)
        worst = max(
            found,
            key=lambda each: (each.falls, each.loss, -len(each.culprits), -len(each.changes)),
            default=Danger(self._hp, (), False),
        )
        return worst._replace(alone=tuple(alone))

    def _turn(self, line: _Line) -> Generator[None, None, list[_Line]]:
        """Every way for a foe to finish its turn that does not end the line."""
        assert line.state
        sandbox, finished, under_way = self._sandbox, [], [line]
        while under_way:
            after = []
            for each in under_way:
                assert each.state
                sandbox.world.restore(each.state)
                assert sandbox.pending
                threats = THREATS[sandbox.scenario.rules](self._live(), sandbox.pending, self._victim)
                for order in [*threats] or [""]:
                    after += self._play(each, order)
                    yield
            finished += [each for each in after if each.opens_turn]
            under_way = [each for each in after if not each.opens_turn and self._tries < MOST_TRIES]
            under_way = _most_promising(under_way)
        return finished

    def _live(self) -> Any:
        """The sandbox's state, not copied."""
        return self._rules.glance(self._sandbox.world, self._side, True)

    def _is_foes_choice(self, asked: Decision) -> bool:
        return asked.kind != "roll" and asked.side not in (None, self._side)

    def _play(self, line: _Line, order: str | None, hits: bool = False) -> list[_Line]:
        """Give an order, and play on to a foe's next choice. With `hits`, the victim's side rolls well."""
        assert line.state
        sandbox, self._tries = self._sandbox, self._tries + 1
        sandbox.world.restore(line.state)
        sandbox.world.only(Dice).typed = True
        sandbox.events.clear()
        sandbox.answers.clear()
        try:
            if order is None:
                sandbox.advance()
            else:
                sandbox.submit(order)
            for _ in range(MOST_ANSWERS):
                asked = sandbox.pending
                if asked is None or self._is_over(asked) or self._is_foes_choice(asked):
                    break
                sandbox.submit(str(self._face(asked, hits)) if asked.kind == "roll" else "")
        except (OrderRefused, ScenarioError):
            # The fight itself reports a mod's error or an endless chain, if it ever comes to that.
            return []
        return list(self._line_after(line))

    def _is_over(self, asked: Decision) -> bool:
        if asked.opens_turn and asked.unit == self._victim:
            return True
        return bool(self._live().units[self._victim].health.hp == 0)

    def _face(self, die: Decision, hits: bool) -> int:
        state = self._live()
        roller = state.units[die.unit]
        if die.purpose == "madness":
            aims = [order.targets[0] for order in insane_attacks(state)]
            return aims.index(self._victim) + 1 if self._victim in aims else 1
        is_good = hits or roller.side != self._side or roller.presence.state == "insane"
        if die.purpose in ("chance", "amount"):
            # Its holder rolls for a poison, and a trigger's dice are anyone's.
            task = self._sandbox.world.flow.agenda[0]
            at_foe = task.effect.on in ("foes", "another", "monsters") or any(
                unit.entity == task.target and unit.side != self._side for unit in state.units.values()
            )
            harmful = {status.id for status in state.book.statuses if status.harmful}
            is_good |= task.effect.is_hostile(harmful) and not at_foe
        return die.least if is_good == (die.purpose in _LOW_IS_GOOD) else die.sides

    def _line_after(self, before: _Line) -> Iterator[_Line]:
        sandbox, victim = self._sandbox, self._victim
        state, asked = self._live(), sandbox.pending
        bars = (event for event in sandbox.events if isinstance(event, Damaged | Restored))
        new = [change for change in bars if change.unit == victim and change.hp_change]
        changes, unit = (*before.changes, *new), state.units[victim]
        has_fallen = unit.presence.state == "dead" or any(change.hp == 0 for change in new)
        hp = 0 if has_fallen else unit.health.hp
        if hp == 0 or asked is None or self._is_over(asked) or not self._is_foes_choice(asked):
            self._ended.append(_Line(None, changes, hp))
            return
        ahead = [slot.unit for slot in upcoming(state.markers, _TURNS_AHEAD) if slot.unit]
        ahead = ahead[: ahead.index(victim, 1)] if victim in ahead[1:] else ahead
        units = state.units.values()
        yield _Line(
            sandbox.state(),
            changes,
            hp,
            asked.opens_turn,
            sum(state.units[name].side != self._side for name in ahead),
            fsum(_build_up(u, u.side != self._side) for u in units if u.side != self._side or u is unit),
            sum(u.health.hp for u in units if u.side == self._side),
        )
