"""What is kept of many fights. It is all whole numbers, so tallies add up the same in any order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from hashlib import sha1
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import astuple

from components.units import Health, Side
from game.battle import Battle
from game.lab.estimates import Distinct, quantile
from game.lab.readers import Reader, events_of, part_of
from game.lab.why.damage import kind_of
from game.lab.why.endings import Ending, ending
from game.lab.why.happenings import Happening, happenings
from game.lab.why.watcher import Watcher
from systems.core.events import Damaged, Restored, Spawned, credited

WINNERS = ("player", "enemy", "draw", "escaped")
SURVIVING = ("ok", "escaped")
# Margins are in thousandths, and fights are alike if theirs fall in the same band.
WHOLE, BAND = 1000, 50


class Sample(NamedTuple):
    """One fight, by what it takes to play it again."""

    seed: int
    swapped: bool
    winner: str
    rounds: int
    # The gap between the shares of their HP that the two sides' survivors have left.
    margin: int
    fingerprint: int


@dataclass
class Tally:
    wins: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    # The first unit to be spawned of each row. Below, such a row stands for all its units.
    spawns: dict[str, Spawned] = field(default_factory=dict)
    # By unit.
    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    healed: Counter[str] = field(default_factory=Counter)
    # By unit and its last state.
    ends: Counter[tuple[str, str]] = field(default_factory=Counter)
    # By unit, and the ability's id and name: how often it was used, and in how many fights.
    uses: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    used_in: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    heat: Counter[tuple[str, str, tuple[int, int]]] = field(default_factory=Counter)
    endings: Counter[Ending] = field(default_factory=Counter)
    # How often each came about, and in how many fights.
    happened: Counter[Happening] = field(default_factory=Counter)
    happened_in: Counter[Happening] = field(default_factory=Counter)
    # By its kind, its name unless it is an attack's, and the side that took it.
    damage: Counter[tuple[str, str, Side]] = field(default_factory=Counter)
    # The fights that were not drawn, by the round in which they were decided.
    decided: Counter[int] = field(default_factory=Counter)
    # With both sides played: the seeds on which the first AI scored 0 to 4 quarters.
    quarters: Counter[int] = field(default_factory=Counter)
    # By winner, length and band of margin.
    shapes: Counter[tuple[str, int, int]] = field(default_factory=Counter)
    decisions: int = 0
    distinct: Distinct = field(default_factory=Distinct)
    # The first fight of each shape, and the two extremes.
    firsts: dict[tuple[str, int, int], Sample] = field(default_factory=dict)
    extremes: tuple[Sample, ...] = ()

    @property
    def battles(self) -> int:
        return self.wins.total()

    def __add__(self, other: "Tally") -> "Tally":
        names = (each.name for each in fields(self) if isinstance(getattr(self, each.name), Counter | int))
        total = Tally(**{name: getattr(self, name) + getattr(other, name) for name in names})
        total.distinct = self.distinct.including(other.distinct.smallest)
        for row, event in (*self.spawns.items(), *other.spawns.items()):
            total._add_row(row, event)
        total.firsts = dict(self.firsts)
        total._remember([*self.extremes, *other.extremes, *other.firsts.values()])
        return total

    def count(self, battle: Battle, watcher: Watcher, swapped: bool = False) -> Sample:
        """Add a finished fight, which the watcher has followed."""
        assert battle.winner
        reader, rows = watcher.reader, {}
        for event in events_of(battle, Spawned):
            reader.add_spawned(event)
            rows[event.unit] = f"{event.template or 'unit'}:{event.side}"
            self._add_row(rows[event.unit], event)
        reading, states = reader.read(battle), battle.states()
        margin = _margin(reader, states, self._count_damage(battle, reader, rows))
        uses: Counter[tuple[str, str, str]] = Counter()
        for (unit, ability, name), times in reading.uses.items():
            uses[rows.get(unit, unit), ability, name] += times
        sample = Sample(battle.seed, swapped, battle.winner, reading.rounds, margin, fingerprint(battle))
        self.wins[sample.winner] += 1
        self.lengths[sample.rounds] += 1
        self.shapes[_shape(sample)] += 1
        self.ends.update((rows.get(unit, unit), state) for unit, state in states.items())
        self.uses.update(uses)
        self.used_in.update(uses.keys())
        self.heat.update(reading.heat)
        self.endings[ending(battle, watcher, reading.rounds)] += 1
        happened = happenings(battle, watcher, rows)
        self.happened.update(happened)
        self.happened_in.update(happened.keys())
        if sample.winner != "draw":
            self.decided[
                watcher.race.decided("player" if sample.winner in reader.victories else "enemy")
            ] += 1
        self.decisions += [answer.kind for answer in battle.answers].count("turn")
        self.distinct = self.distinct.including([sample.fingerprint])
        self._remember([*self.extremes, sample])
        return sample

    def notable(self) -> dict[str, Sample]:
        """The typical fight has the commonest winner, its median length, and that length's median margin."""
        winner = max(WINNERS, key=lambda each: self.wins[each])
        lengths: Counter[int] = Counter()
        for (won, length, _), count in self.shapes.items():
            if won == winner:
                lengths[length] += count
        rounds = quantile(lengths, 0.5)
        bands = {shape[2]: count for shape, count in self.shapes.items() if shape[:2] == (winner, rounds)}
        typical = self.firsts[winner, rounds, quantile(bands, 0.5)]
        return {"typical": typical, "closest": self.extremes[0], "lopsided": self.extremes[1]}

    def _add_row(self, row: str, event: Spawned) -> None:
        self.spawns[row] = min(event, self.spawns.get(row, event), key=astuple)

    def _remember(self, samples: Sequence[Sample]) -> None:
        for sample in samples:
            self.firsts[_shape(sample)] = min(sample, self.firsts.get(_shape(sample), sample))
        if samples:
            # A stalemate is not a close fight, so any win comes before it.
            won = [sample for sample in samples if sample.winner in ("player", "enemy")] or samples
            self.extremes = (
                min(won, key=lambda sample: (sample.margin, -sample.rounds, sample)),
                min(won, key=lambda sample: (-sample.margin, sample.rounds, sample)),
            )

    def _count_damage(self, battle: Battle, reader: Reader, rows: dict[str, str]) -> dict[str, int]:
        """Returns the last HP of each unit whose bars changed."""
        sides, hp = reader.sides, {}
        changes: Iterator[Damaged | Restored] = events_of(battle, Damaged, Restored)
        for event in changes:
            hp[event.unit] = event.hp
            change, author = event.hp_change + event.sp_change, credited(event)
            side = sides.get(event.unit, "neutral")
            friendly = sides.get(author) == side
            if change < 0 and isinstance(event, Damaged):
                self.taken[rows.get(event.unit, event.unit)] -= change
                kind = kind_of(event, reader)
                self.damage[kind, "" if kind == "attack" else event.label, side] -= change
                if not friendly and side != "neutral":
                    self.dealt[rows.get(author, author)] -= change
            elif change > 0 and friendly and not event.cause:
                self.healed[rows.get(author, author)] += change
        return hp


def fingerprint(battle: Battle) -> int:
    return int.from_bytes(sha1(msgpack.encode(battle.events), usedforsecurity=False).digest()[:8])


def _shape(sample: Sample) -> tuple[str, int, int]:
    return sample.winner, sample.rounds, sample.margin // BAND


def _margin(reader: Reader, states: dict[str, str], hp: dict[str, int]) -> int:
    left: Counter[Side] = Counter()
    full: Counter[Side] = Counter()
    for unit, state in states.items():
        health, side = part_of(reader.parts[unit], Health), reader.sides[unit]
        if state != "waiting":
            full[side] += health.maximum
        if state in SURVIVING:
            left[side] += hp.get(unit, health.hp)
    player, enemy = (left[side] / max(1, full[side]) for side in ("player", "enemy"))
    return round(WHOLE * abs(player - enemy))
