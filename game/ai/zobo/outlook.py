"""What a hero expects of the coming turn: where everyone will stand, and which squares will hurt."""

from collections import Counter, defaultdict

from components.grid import Attack, Square, Tell
from game.ai.zobo.ways import approach, at_step, track
from game.ai.zobo.worth import SIDE_EFFECT, potency
from systems.zobo.geometry import DIRECTIONS, body, covered
from systems.zobo.legality import left
from systems.zobo.picture import Picture, Piece
from systems.zobo.tells import guess_plan, hidden_actions
from systems.zobo.turn import IDLE

# How much an attack that no tell shows is feared, against one that is told.
HUNCH = 0.22
# Allies who have yet to plan are counted on to keep the turn open this long.
ALLIES_ACT_FOR = 4


class Outlook:
    """`reads_tells` follows the tells; `guesses` also predicts what the monsters keep hidden."""

    def __init__(self, picture: Picture, hero: Piece, reads_tells: bool, guesses: bool) -> None:
        self.picture, self.hero = picture, hero
        self.tracks: dict[str, list[Square]] = {}
        self.danger: dict[Square, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self.open_steps: set[int] = set()
        # The last step up to which each monster's track is better than a guess.
        self.known_until: dict[str, int] = {}
        self._standing: dict[int, dict[Square, Piece]] = {}
        self._crowds: dict[int, Counter[Square]] = {}
        self.monsters = picture.on_field("enemy")
        self.allies = [ally for ally in picture.on_field("player") if ally.id != hero.id]
        for monster in self.monsters:
            self._follow(monster, monster.tells if reads_tells else (), guesses)
        for ally in self.allies:
            steps = ally.plan.steps if ally.plan else ()
            self.tracks[ally.id] = track(picture.rows, ally, steps)
            self.open_steps.update(n for n, action in enumerate(steps, start=1) if action.kind not in IDLE)
            if ally.plan is None and ally.state == "ok" and ally.sheet.weapon.speed != "slow":
                self.open_steps.update(range(1, min(ally.sheet.actions, ALLIES_ACT_FOR) + 1))
        self.horizon = max((len(self.tracks[monster.id]) - 1 for monster in self.monsters), default=0)

    def _follow(self, monster: Piece, tells: tuple[Tell, ...], guesses: bool) -> None:
        rows, sheet = self.picture.rows, monster.sheet
        steps = guess_plan(rows, monster.at, sheet, tells).steps
        self.tracks[monster.id] = squares = track(rows, monster, steps)
        self.open_steps.update(n for n, action in enumerate(steps, start=1) if action.kind not in IDLE)
        spare_actions, spare_moves = hidden_actions(monster.at, sheet, tells)
        stays_put = monster.held or not spare_moves or (tells and not sheet.habit.retreat)
        self.known_until[monster.id] = 999 if stays_put else len(steps)
        for tell in tells:
            harm = tell.damage * tell.action.hits * potency(monster, self.hero, tell.color)
            for square in tell.squares:
                self.danger[square][tell.step] += harm + SIDE_EFFECT
        if not guesses:
            return
        if not tells:
            quarry = frozenset(hero.at for hero in self.picture.on_field("player"))
            self.tracks[monster.id] = squares = approach(rows, monster, quarry, left(sheet, ())[1])
            spare_actions -= len(squares) - 1
        if not sheet.weapon.attack.tell:
            first = max((n for n in range(1, len(squares)) if squares[n] != squares[n - 1]), default=0) + 1
            self._suspect(monster, sheet.weapon.attack, range(first, first + min(spare_actions, 2)))

    def _suspect(self, monster: Piece, attack: Attack, steps: range) -> None:
        harm = HUNCH * attack.damage * potency(monster, self.hero, attack.color)
        at = self.tracks[monster.id][-1]
        for direction in DIRECTIONS:
            for square in covered(self.picture.rows, at, monster.sheet.size, direction, attack.reach):
                for step in steps:
                    self.danger[square][step] += harm

    def monsters_at(self, step: int) -> dict[Square, Piece]:
        step = min(step, self.horizon)
        if step not in self._standing:
            self._standing[step] = {
                square: monster
                for monster in self.monsters
                for square in body(at_step(self.tracks[monster.id], step), monster.sheet.size)
            }
        return self._standing[step]

    def crowd_at(self, step: int) -> Counter[Square]:
        if step not in self._crowds:
            self._crowds[step] = Counter(at_step(self.tracks[ally.id], step) for ally in self.allies)
        return self._crowds[step]
