"""A fight as a race of attrition: the measures that every turn-based evaluator starts from."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum, sqrt

from components.turn_order import Markers
from components.units import Side
from game.ai.amounts import clamp
from systems.core.units import NamedUnit
from systems.turn_order.clock import ROUND

MEASURES = ("hp", "threat", "focused", "spread", "head start", "focused soon", "spread soon", "threat soon")
# How many rounds the sketch of the coming blows covers.
_SOON = 1.0
# A unit is seldom felled to the point, so it soaks up this share of a blow beyond its HP.
_OVERKILL = 0.5


class Force:
    """A unit that is standing, reduced to how hard it hits, how soon, and how much it can take."""

    __slots__ = "acts alive blow blows hp id left pace side soft turns wait".split()  # noqa: SIM905

    def __init__(self, name: str, side: Side, hp: float, blows: Mapping[str, float]) -> None:
        """`blows` is the mean damage of its turn to each foe."""
        self.id, self.side, self.hp, self.blows = name, side, hp, blows
        # Its turns a round, and the rounds until its next.
        self.pace, self.wait = 1.0, 1.0
        # Its usual blow, how much more than the usual one it takes, and the turns that it may expect.
        self.blow = self.soft = self.turns = 1.0
        # In the sketch: its HP, the chance that it is standing, and that it was for its next turn.
        self.left, self.alive, self.acts = hp, 1.0, 1.0


def for_all(foes: Iterable[NamedUnit], blows: Mapping[str, float]) -> dict[str, float]:
    """From a unit's blows at some of its foes. The rest take their mean."""
    usual = fsum(blows.values()) / max(1, len(blows))
    return {foe.id: blows.get(foe.id, usual) for foe in foes}


def _time(forces: Mapping[str, Force], markers: Markers) -> None:
    for wait in markers.waits:
        if force := forces.get(wait.unit):
            force.pace, force.wait = ROUND / wait.base_av, max(0, wait.due - markers.now) / ROUND
    if not markers.waits:
        queue = sorted((name for name in markers.order if name in forces), key=markers.done.__contains__)
        for place, name in enumerate(queue):
            forces[name].wait = place / len(queue)


def _size_up(team: Sequence[Force], foes: Sequence[Force]) -> None:
    for force in team:
        blows = [force.blows[foe.id] for foe in foes]
        force.blow = max(1.0, (max(blows) + fsum(blows) / len(blows)) / 2)
    usual = fsum([force.blow * force.pace for force in team])
    for foe in foes:
        # Even one that nobody can reach now will be reached in the end.
        foe.soft = 0.4 + 0.6 * fsum([force.blows[foe.id] * force.pace for force in team]) / usual


def _strengths(units: Iterable[tuple[float, float]]) -> tuple[float, float, float]:
    """From each unit's threat and toughness: Lanchester's strength under focused and under spread fire."""
    focused = threats = soaked = 0.0
    for threat, toughness in sorted(units, key=lambda unit: unit[1] / unit[0]):
        focused += threat * (2 * soaked + toughness)
        threats, soaked = threats + threat, soaked + toughness
    return sqrt(focused), sqrt(threats * soaked), threats


class Race:
    def __init__(self, forces: Sequence[Force], markers: Markers, scatter: float) -> None:
        """Each side needs a force. `scatter` is how far a blow strays from its mean, as a share of it."""
        self.forces, self._scatter = forces, scatter
        _time({force.id: force for force in forces}, markers)
        players, enemies = ([f for f in forces if f.side == side] for side in ("player", "enemy"))
        self._teams = players, enemies
        _size_up(players, enemies)
        _size_up(enemies, players)
        self.blow = fsum([force.blow for force in forces]) / len(forces)
        self._pace = fsum([force.pace for force in forces]) / len(forces)
        threats = [fsum([force.blow * force.pace for force in team]) for team in self._teams]
        hp = [fsum([force.hp for force in team]) for team in self._teams]
        self.rounds = min(hp[0] / threats[1], hp[1] / threats[0])
        for team, pressure in zip(self._teams, reversed(threats), strict=True):
            soaked = 0.0
            for force in sorted(team, key=lambda force: force.hp / (force.soft * force.blow * force.pace)):
                soaked += force.hp / force.soft
                lasts = min(1.3 * self.rounds, (0.7 * soaked + 0.3 * force.hp * len(team)) / pressure)
                force.turns = max(0.2, (lasts - force.wait) * force.pace + 0.5)
        # A lead counts for more the less of the fight there is left to undo it.
        self.doubt = sqrt(self.blow * (2 * sqrt(hp[0] * hp[1]) + 2 * self.blow))
        self._sketch()

    def measures(self) -> list[float]:
        """The player side's lead in each of MEASURES, in points of HP."""
        ours, theirs = map(self._measure, self._teams)
        return [a - b for a, b in zip(ours, theirs, strict=True)]

    def _measure(self, team: Sequence[Force]) -> tuple[float, ...]:
        spare = _OVERKILL * self.blow
        now = _strengths([(f.blow * f.pace, (f.hp + spare) / f.soft) for f in team])
        soon = _strengths(
            [
                (f.blow * f.pace * f.alive, (max(0.0, f.left) + spare * f.alive) / f.soft)
                for f in team
                if f.alive
            ]
        )
        # A strength is the root of HP times damage a round, and this brings it back to HP.
        to_hp = sqrt((self.rounds * self._pace + 1) / self._pace)
        return (
            fsum([force.hp for force in team]),
            now[2] / self._pace,
            now[0] * to_hp,
            now[1] * to_hp,
            fsum([force.blow * (0.5 - force.wait * force.pace) for force in team]),
            soon[0] * to_hp,
            soon[1] * to_hp,
            soon[2] / self._pace,
        )

    def _sketch(self) -> None:
        """Deal the coming blows at their means, in order, each at the foe whose fall it hastens most."""
        turns, end = [], _SOON / self._pace
        for rank, force in enumerate(self.forces):
            at = force.wait
            while at < end + 0.5 / force.pace:
                # A turn near the end counts in part, so that a small delay makes a small difference.
                turns.append((at, rank, min(1.0, (end - at) * force.pace + 0.5)))
                at += 1 / force.pace
        for at, rank, share in sorted(turns):
            force = self.forces[rank]
            if at == force.wait:
                force.acts = force.alive
            target, most = None, 0.0
            for foe in self._teams[force.side == "player"] if force.alive else ():
                blow = force.blows[foe.id]
                worth = foe.alive * foe.blow * foe.pace * blow / (max(foe.left, blow) + self.blow / 2)
                if worth > most and (foe.left > 0 or foe.alive > 0.3):
                    target, most = foe, worth
            if target and (dealt := force.blows[target.id] * force.alive * share):
                target.left -= dealt
                margin = self._scatter * sqrt((target.hp - target.left) * self.blow)
                target.alive = clamp(0.5 + target.left / (3 * margin))
