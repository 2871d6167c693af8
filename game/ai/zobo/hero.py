"""A hero's turn: the AI's own choice, and the plain assault that a click on a target asks for."""

from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from components.grid import ESCAPE, Action, Plan, Square
from game.ai.zobo.beam import Beam, Style
from game.ai.zobo.marks import Marks
from game.ai.zobo.outlook import Outlook
from game.ai.zobo.ways import FAR, at_step, debris_in_the_way, distances, open_ground, track
from game.ai.zobo.worth import potency, useful_skills
from systems.zobo.geometry import DIRECTIONS, LINES, ahead, body, covered, squares_of, tile
from systems.zobo.picture import Picture, Piece

DIGGING_WORTH = 0.4


def _to_striking_distance(outlook: Outlook, targets: Iterable[Square]) -> Callable[[Square], float]:
    rows, reach = outlook.picture.rows, outlook.hero.sheet.weapon.attack.reach
    marked, ground = frozenset(targets), open_ground(rows, (1, 1))
    # A line is clear both ways, so the squares that hit a target are those it could hit.
    posts = frozenset(
        square
        for target in marked
        for direction in DIRECTIONS
        for square in (
            covered(rows, target, (1, 1), direction, reach)
            if reach.shape in LINES
            else (ahead(target, direction),)
        )
        if square in ground and square not in marked
    )
    field = distances(rows, (1, 1), posts or marked)
    return lambda square: field.get(square, FAR)


def _final_squares(outlook: Outlook, piece: Piece) -> tuple[Square, ...]:
    return body(outlook.tracks[piece.id][-1], piece.sheet.size)


def assault(
    picture: Picture, hero: Piece, target: str | Square, prefix: tuple[Action, ...]
) -> tuple[Action, ...]:
    """Go on from `prefix`: approach one target, and attack it with all that is left."""
    outlook = Outlook(picture, hero, reads_tells=True, guesses=False)
    outlook.known_until = dict.fromkeys(outlook.known_until, 999)
    plain = outlook.hero = _without_abilities(hero)
    weight = 1.0
    if isinstance(target, str):
        squares = _final_squares(outlook, picture.pieces[target])
        if picture.pieces[target].side == "enemy":
            # The player's choice stands, however badly the colour suits the target.
            weight = 1 / (potency(plain, picture.pieces[target], hero.sheet.weapon.attack.color) or 1)
    else:
        squares = (target,)
    style = Style(_to_striking_distance(outlook, squares), haste=0.5, caution=0.01, width=60)
    return Beam(outlook, Marks(outlook, {target: weight}), style, Random(0)).search(prefix)


def _without_abilities(hero: Piece) -> Piece:
    waiting = {ability.id: 1 for ability in hero.sheet.abilities}
    return replace(hero, waits=waiting)


def plan_hero(picture: Picture, hero: Piece, rng: Random, shrewd: bool) -> Plan:
    outlook = Outlook(picture, hero, reads_tells=shrewd, guesses=shrewd)
    wanted = list(outlook.monsters)
    if shrewd and hero.sheet.weapon.attack.color == "white":
        wanted = [ally for ally in outlook.allies if ally.state == "insane"] + wanted
    marks = Marks(outlook, {piece.id: 1.0 for piece in wanted})
    if shrewd:
        _share_out(outlook, marks)
    exits = frozenset(squares_of(picture.rows, ESCAPE))
    fleeing = bool(exits) and (picture.arena.goal == "escape" or (shrewd and _is_hopeless(outlook)))
    if fleeing:
        field = distances(picture.rows, (1, 1), exits)
        distance: Callable[[Square], float] = lambda square: field.get(square, FAR)  # noqa: E731
    else:
        quarry = [ally for ally in wanted if ally.side == "player"] or wanted
        squares = frozenset(square for piece in quarry for square in _final_squares(outlook, piece))
        field, distance = distances(picture.rows, (1, 1), squares), _to_striking_distance(outlook, squares)
    haste = 12.0 if fleeing else 1.5
    marks.weights.update(
        dict.fromkeys(debris_in_the_way(picture.rows, hero, field), DIGGING_WORTH * haste / 1.5)
    )
    frailty = 1 - min(hero.hp / hero.max_hp, (hero.sp or 0) / hero.max_sp)
    # Caution wears off, so that two careful sides cannot circle each other for ever.
    caution = (0.9 + frailty) / (1 + max(0, picture.turn - 8) / 4)
    style = Style(
        distance, haste, caution, width=14 if shrewd else 5, noise=2.5 if shrewd else 8, spreads_out=shrewd
    )
    steps = Beam(outlook, marks, style, rng).search()
    outlook.tracks[hero.id] = track(picture.rows, hero, steps)
    engaged = any(action.kind in ("attack", "flurry") for action in steps)
    skills = (
        useful_skills(picture, hero, lambda piece: outlook.tracks[piece.id][-1], engaged) if shrewd else ()
    )
    return Plan(steps, skills, fleeing and tile(picture.rows, outlook.tracks[hero.id][-1]) == ESCAPE)


def _share_out(outlook: Outlook, marks: Marks) -> None:
    """Favour monsters that are nearly dead, but not those that allies have already doomed."""
    health = {monster.id: float(monster.hp) for monster in outlook.monsters}
    for ally in outlook.allies:
        attack = ally.sheet.weapon.attack
        for step, action in enumerate(ally.plan.steps if ally.plan else (), start=1):
            if action.kind in ("attack", "flurry") and action.direction:
                at = at_step(outlook.tracks[ally.id], step)
                for target in marks.struck(at, step, attack, action.direction):
                    if isinstance(target, Piece) and target.id in health:
                        health[target.id] -= (
                            0.8 * action.hits * attack.damage * potency(ally, target, attack.color)
                        )
                        marks.sides_taken.add((target.id, action.direction))
    for monster, hp in health.items():
        marks.weights[monster] = 0.3 if hp <= 0 else 1 + 15 / (hp + 15)


def _is_hopeless(outlook: Outlook) -> bool:
    hero = outlook.hero
    alone = not any(ally.state == "ok" for ally in outlook.allies)
    a_turn = hero.sheet.weapon.attack.damage * hero.sheet.max_attacks / (1 + hero.sheet.weapon.wind_up[0])
    return (
        alone and hero.hp * 4 <= hero.max_hp and sum(monster.hp for monster in outlook.monsters) > 3 * a_turn
    )
