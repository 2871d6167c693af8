"""The stage knows a turn only by its events, and must end it with the fight's own picture."""

import random

from game.battle import Battle
from game.match import answer_with, bots_for
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.playback.stage import Stage
from tests.support.fights import effect, hero, monster, scenario, weapon

EFFECTS = (
    effect("push", 2, impact=3),
    effect("pull", 2, impact=2),
    effect("swap"),
    effect("teleport", zone="altar"),
    effect("status", status="sore", duration=2),
    effect("status", status="stunned"),
    effect("tile", tile="fire", radius=1),
    effect("spawn", monster="droplet"),
    effect("count", name="souls"),
)


def random_fight(seed):
    rng = random.Random(seed)
    cells = [[rng.choice("........~_^!*P/&;N%=D") for _ in range(7)] for _ in range(5)]
    boss, arm, *others = [(5, 2), (4, 2), (1, 2), (2, 1), (2, 3), (3, 1), (3, 3), (4, 4), (3, 2)]
    for x, y in (boss, arm, *others):
        cells[y][x] = "."

    def armed():
        leaves = rng.choice(({}, {}, {"leaves": "fire"}))
        return weapon(damage=rng.randint(2, 12), range=2, effects=rng.sample(EFFECTS, 2), **leaves)

    charge = {"ram": {"distance": 3, "impact": 3}}
    later = {"below": 80, "name": "Worse", "hp": 90, "weapon": armed(), "effects": [rng.choice(EFFECTS[-3:])]}
    spin = {"spin": {"color": "red", "damage": 1, "shape": "burst", "range": 1}}
    units = [
        *(hero(f"hero-{n}", others[n], weapon=armed(), moves=charge, fortitude=90) for n in range(3)),
        monster("boss", boss, hp=60, weapon=armed(), phases=[later], passives={"thorns": {"reflects": 30}}),
        monster("arm", arm, hp=15, part_of="boss", shares=50),
        monster("ram", others[3], hp=20, moves=charge, attacks=spin, flies=rng.random() < 0.5),
        *({"id": name, "side": side, "from": name, "at": list(at)} for name, side, at in (
            ("slime", "enemy", others[4]), ("bomb", "enemy", others[5]), ("powder-keg", "neutral", others[6]),
        )),
    ]  # fmt: skip
    sore = {"harmful": True, "stacks": 3, "when": "turn-end", "effects": [effect("damage", 1, color="red")]}
    return scenario(
        " ".join(map("".join, cells)),
        *units,
        status={"sore": sore},
        zone={"altar": {"at": [0, 0], "size": [2, 2]}},
        win=[{"after_turn": 5}, {"fallen": ["boss"], "counters": {"souls": 2}}],
        bonus=[{"id": "quick", "by_turn": 9}],
        trigger=[
            {"say": "Begin.", "effects": [effect("count", name="souls")]},
            {"every": 2, "effects": [effect("spawn", monster="imp", zone="altar")]},
            {"if": {"after_turn": 1}, "effects": [effect("tile", tile="oil", zone="altar")]},
        ],
    )


def unit_facts(unit):
    if not unit.present:
        return unit.state, unit.hp
    statuses = [(applied.status, applied.turns) for applied in unit.statuses]
    body = unit.at, unit.pos.facing, unit.name, unit.figure, unit.sheet.size, unit.sheet.weapon, unit.phases
    return unit.state, unit.hp, unit.max_hp, unit.sp, unit.charges, statuses, dict(unit.passives.counts), body


def facts(picture):
    terrain, progress = picture.terrain, picture.progress
    return {
        "turn": picture.turn,
        "terrain": (terrain.rows, terrain.signs, dict(terrain.worn), dict(terrain.fading)),
        "progress": (progress.states, dict(progress.counters), progress.bonus),
        **{name: unit_facts(unit) for name, unit in picture.units.items()},
    }


def follow_to_the_end(fight, seed, level):
    battle = Battle(fight, seed, advance=False)
    bots, shown = bots_for(battle, level, "easy"), 0
    while not battle.winner:
        stage = Stage(battle.observe("player"), fight)
        battle.advance()
        player = EventPlayer(choreograph(battle.events[shown:]), stage.rewind, stage.apply)
        # Forward, back to the start, and forward again.
        for stop in (99, 0, 999):
            player.seek(stop)
        assert facts(stage.observation) == facts(battle.observe("player"))
        shown = len(battle.events)
        while battle.pending:
            answer_with(battle, bots, advance=False)
    return battle.events


def test_the_stage_ends_each_turn_of_a_random_rich_fight_with_the_fights_own_picture():
    seen = set()
    for seed in range(14):
        events = follow_to_the_end(random_fight(seed), seed, "random" if seed % 2 else "easy")
        seen |= {getattr(event, "manner", type(event).__name__) for event in events}
    wanted = (
        "TilesChanged TileTriggered Collided FormChanged Spawned Counted GoalMet teleported swapped carried"
    )
    assert set(wanted.split()) <= seen
