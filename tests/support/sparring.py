"""A campaign's hero trades blows with dummies for some rounds, and uses whatever its perks give it."""

from itertools import count
from typing import NamedTuple

from game.battle import Battle
from game.load.scenario import load_document

ROUNDS, HERO_HP, DUMMY_HP = 9, 130, 5000
# The near dummy has its back to a wall, and the far one is there for blasts.
_MAP = ["......", "..#...", "......"]
# The ally is hurt, and only stands by for whatever goes to the party.
_ALLY = {"id": "ally", "side": "player", "start": {"hp": 20}}
_IDLE = ("far", "ally")
_SWINGS = {"slow": ["Wind Up, Attack"] * 2, "normal": ["Attack"] * 4, "fast": ["Flurry 2"] * 2}


class Bout(NamedTuple):
    # The units and the field, as it ended.
    end: list[object]
    dealt: int
    events: list[dict]


def _bout(battle, order_for):
    for _ in range(500):
        if asked := battle.pending:
            battle.submit(order_for(asked))
    assert not battle.pending, "the fight does not end"
    result = battle.result()
    dealt = sum(DUMMY_HP - result["units"][name]["hp"] for name in ("near", "far"))
    return Bout([result.get(key) for key in ("units", "map", "order", "counters")], dealt, result["events"])


def _first_legal(battle, orders):
    return next((order for order in orders if battle.why_not(order) is None), "")


def on_the_grid(hero, gap=0, **dummy):
    """It has five attack actions a turn, and spends only the charges that it is given."""
    hero = hero | {"id": "hero", "at": [0, 1], "fortitude": HERO_HP, "prudence": 100, "justice": 50}
    hero["start"] = {"sp": 90}
    blow = {"color": "red", "damage": 7}
    foe = {"side": "enemy", "hp": DUMMY_HP, "level": hero["suit"]["level"], "weapon": blow, **dummy}
    # Pale takes a share of full HP, so it is brought back to its plain number.
    foe["resist"] = {"pale": 100 / DUMMY_HP}
    ally = _ALLY | {"at": [0, 0], "weapon": "maul"}
    units = [hero, ally, foe | {"id": "near", "at": [1 + gap, 1]}, foe | {"id": "far", "at": [3 + gap, 1]}]
    document = {
        "rules": "zobo",
        "map": ["." * gap + row for row in _MAP],
        "max_rounds": ROUNDS,
        "unit": units,
    }
    attacks, skills, moves = (hero.get(kind, {}) for kind in ("attacks", "skills", "moves"))

    def order_for(asked):
        if asked.unit in _IDLE:
            return ""
        now = battle.observe("player").units
        toward, back = ("Right", "Left") if now["hero"].at < now["near"].at else ("Left", "Right")
        if asked.unit == "near":
            return f"Attack {back} * 2"
        charges = now["hero"].charges
        charged = [key for key in attacks if 0 < attacks[key].get("wind_up", 0) <= charges]
        free = [key for key in attacks if "wind_up" not in attacks[key]] + [*moves]
        wanted = [f"Use {key}" for key in skills]
        wanted += [f"Use {key} {toward}" for key in (*charged[-1:], *free)]
        wanted += [f"{swing} {toward}" for swing in _SWINGS[speed]]
        plan = []
        for order in wanted:
            if battle.why_not(", ".join([*plan, order])) is None:
                plan.append(order)
        return ", ".join(plan)

    scenario = load_document(document, "test", "test")
    speed = scenario.document["unit"][0]["weapon"].get("speed", "normal")
    with Battle(scenario) as battle:
        return _bout(battle, order_for)


def in_rows(hero, **dummy):
    """Every d100 is 50 and every damage die is 1. The hero acts first, and so has someone to Slow."""
    hero = hero | {"id": "hero", "hp": HERO_HP, "mp": 200, "lp": 0}
    foe = {"side": "enemy", "hp": DUMMY_HP, "weapons": [{"id": "club", "potency": "1d4+11"}], **dummy}
    units = [hero, foe | {"id": "near"}, foe | {"id": "far"}, _ALLY | {"class": "guardian", "row": "back"}]
    rolls = {"hit": [50] * 200, "chance": [50] * 200, "damage": [1] * 400}
    document = {"rules": "rows", "initiative": "listed", "max_rounds": ROUNDS, "unit": units, "rolls": rolls}
    own = [each if isinstance(each, str) else each["id"] for each in hero.get("abilities", ())]
    usual, turns = hero["class"]["abilities"], count()

    def order_for(asked):
        if asked.kind != "turn" or asked.unit in _IDLE:
            return ""
        if asked.unit == "near":
            return _first_legal(battle, ["Attack at hero"])
        orders = [f"Overdrive {key} at {whom}" for key in usual for whom in ("near", "hero")]
        orders += [f"Quick {key} at near" for key in own]
        # It takes turns among what it has learnt, a Fire spell if it knows one, and a plain attack.
        if next(turns) % 2 == 0:
            orders += [f"Use {key} at far" for key in own]
        orders += [f"Use {key} at near" for key in ("flare", "rubric") if key in usual]
        return _first_legal(battle, [*orders, "Attack at near", "Use lunge at near", "Defend"])

    with Battle(load_document(document, "test", "test")) as battle:
        return _bout(battle, order_for)


SPAR = {"zobo": on_the_grid, "rows": in_rows}
