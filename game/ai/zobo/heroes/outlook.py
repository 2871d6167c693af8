"""What a hero expects of the coming turn: where everyone will stand, and which squares will hurt."""

from collections import defaultdict

from components.grid import Action, Attack, Square, Tell
from game.ai.zobo.paths import approach, nearby
from game.ai.zobo.worth import SIDE_EFFECT, hit_worth, weighted_harm
from systems.zobo.board import GridUnit, occupancy
from systems.zobo.damage import strike_loss
from systems.zobo.geometry import DIRECTIONS, covered
from systems.zobo.legality import left
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks
from systems.zobo.tells import guess_plan, hidden_actions
from systems.zobo.turn import IDLE
from systems.zobo.walking import at_step, track

# How much an attack that no tell shows is feared, against one that is told.
UNTOLD_WEIGHT = 0.2
# The chance that a monster is where it was guessed to be: with no tell to go by, after its last tell,
# and after its last tell if it is one that retreats.
GUESSED, STAYS, LINGERS = 0.65, 0.9, 0.25
# The most monsters that a hero keeps an eye on, beside a chosen target.
WATCHED = 12


class Outlook:
    """`reads_tells` follows the tells; `guesses` also predicts what the monsters keep hidden."""

    def __init__(
        self, seen: GridObservation, hero: GridUnit, reads_tells: bool, guesses: bool, target: str = ""
    ) -> None:
        self.observation, self.hero = seen, hero
        self.tracks: dict[str, list[Square]] = {}
        # The harm to expect, by step and square.
        self.danger: dict[int, dict[Square, float]] = defaultdict(lambda: defaultdict(float))
        # The steps in which somebody else is known to move or attack.
        self.open_steps: set[int] = set()
        # For a monster that may not be where its track says: from which step, and the chance that it is.
        self._doubts: dict[str, tuple[int, float]] = {}
        self._standing: dict[int, tuple[dict[Square, GridUnit], dict[Square, list[GridUnit]]]] = {}
        self.allies = [ally for ally in seen.on_field("player") if ally.id != hero.id]
        self._party = frozenset(unit.at for unit in (hero, *self.allies))
        monsters = seen.on_field("enemy")
        watched = {target, *(monster.id for monster in nearby(monsters, hero.at, WATCHED))}
        self.monsters = [monster for monster in monsters if monster.id in watched]
        for monster in self.monsters:
            self._follow(monster, monster.tells if reads_tells else (), guesses)
        self.things = seen.on_field("neutral")
        self.tracks |= {thing.id: [thing.at] for thing in self.things}
        for ally in self.allies:
            self._follow_ally(ally, guesses)
        # The last step in which anything is expected to happen, and in which anyone is expected to move.
        self.horizon = max((*self.open_steps, *self.danger), default=0)
        self.settled = max(
            (n for way in self.tracks.values() for n in range(1, len(way)) if way[n] != way[n - 1]), default=0
        )

    def _note(self, unit: GridUnit, steps: tuple[Action, ...]) -> None:
        self.tracks[unit.id] = track(self.observation.rows, unit, steps)
        self.open_steps.update(n for n, action in enumerate(steps, start=1) if action.kind not in IDLE)

    def _follow_ally(self, ally: GridUnit, guesses: bool) -> None:
        self._note(ally, ally.plan.steps if ally.plan else ())
        if guesses and ally.plan and ally.sheet.weapon.attack.reach.friendly_fire:
            self._keep_clear(ally, ally.plan.steps)
        if not guesses or ally.state != "insane":
            return
        if ally.sheet.madness == "frenzy":
            others = frozenset(
                s for other in self.observation.on_field() if other is not ally for s in other.squares
            )
            self.tracks[ally.id] = way = approach(
                self.observation.rows, ally, others, left(ally.sheet, ())[1]
            )
            self._suspect(ally, ally.sheet.weapon.attack, list(range(len(way), ally.sheet.actions + 1)))
        elif ally.sheet.madness != "despair":
            self._doubts[ally.id] = 1, LINGERS

    def _keep_clear(self, ally: GridUnit, steps: tuple[Action, ...]) -> None:
        rows, way = self.observation.rows, self.tracks[ally.id]
        for step, direction, attack, hits, _ in planned_attacks(ally, steps):
            if attack.reach.friendly_fire:
                harm = hits * hit_worth(self.observation.rules, ally, self.hero, attack)
                for square in covered(rows, way[step], (1, 1), direction, attack.reach):
                    self.danger[step][square] += harm

    def _follow(self, monster: GridUnit, tells: tuple[Tell, ...], guesses: bool) -> None:
        rows, sheet = self.observation.rows, monster.sheet
        steps = guess_plan(rows, monster.at, sheet, tells).steps
        self._note(monster, steps)
        for tell in tells:
            loss = tell.action.hits * strike_loss(
                self.observation.rules, monster, self.hero, tell.color, tell.damage
            )
            harm = weighted_harm(self.hero, tell.color, loss) + SIDE_EFFECT
            for square in tell.squares:
                self.danger[tell.step][square] += harm
        if not guesses:
            return
        spare_actions, spare_moves = hidden_actions(monster.at, sheet, tells)
        if not tells:
            self.tracks[monster.id] = way = approach(rows, monster, self._party, spare_moves)
            unexplained = list(range(len(way), sheet.actions + 1))[:3]
        else:
            winding = {tell.step - n for tell in tells for n in range(1, tell.charges - monster.charges + 1)}
            idle = [n for n, action in enumerate(steps, start=1) if action.kind in IDLE and n not in winding]
            unexplained = [*idle, len(steps) + 1, len(steps) + 2][: max(0, spare_actions - len(winding))]
        if spare_moves and not monster.held:
            chance = (LINGERS if sheet.habit.retreat else STAYS) if tells else GUESSED
            self._doubts[monster.id] = len(steps) + 1, chance
        attacks = (sheet.weapon.attack, *(a.attack for a in sheet.abilities if a.kind == "attack"))
        for attack in attacks:
            if attack and not attack.tell:
                self._suspect(monster, attack, unexplained)

    def _suspect(self, attacker: GridUnit, attack: Attack, steps: list[int]) -> None:
        harm = UNTOLD_WEIGHT * hit_worth(self.observation.rules, attacker, self.hero, attack)
        rows, at = self.observation.rows, self.tracks[attacker.id][-1]
        squares = [s for way in DIRECTIONS for s in covered(rows, at, attacker.sheet.size, way, attack.reach)]
        for step in steps:
            danger = self.danger[step]
            for square in squares:
                danger[square] += harm

    def certainty(self, unit: GridUnit, step: int) -> float:
        """The chance that a unit is where its track says."""
        since, chance = self._doubts.get(unit.id, (0, 1))
        return chance if step >= since else 1

    def standing(self, step: int) -> tuple[dict[Square, GridUnit], dict[Square, list[GridUnit]]]:
        """The monster and the allies expected on each square after a step."""
        step = min(step, self.settled)
        if step not in self._standing:
            others = (*self.monsters, *self.things, *self.allies)
            self._standing[step] = occupancy(
                (other, at_step(self.tracks[other.id], step)) for other in others
            )
        return self._standing[step]

    def gaps_in_allies_plans(self) -> set[int]:
        """The steps in which the turn would close on an ally who has orders left."""
        last = max((len(ally.plan.steps) for ally in self.allies if ally.plan), default=0)
        return set(range(1, last)) - self.open_steps
