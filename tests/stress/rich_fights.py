"""Adds the house rules to a random grid fight: tiles, goals, triggers, phases, parts, NPCs and things."""

from tests.support.fights import effect, hero, monster

SIGNS = "~_^A!*+D=PP//&;|N,,EQRS"
THINGS = ("powder-keg", "generator", "lever", "brazier")
WAYS = ("up", "down", "left", "right")


class _Enricher:
    def __init__(self, rng, units, spice):
        self.rng, self.spice, self.ids = rng, spice, [unit["id"] for unit in units]

    def some(self, **keys):
        return {key: value for key, value in keys.items() if self.rng.random() < self.spice}

    def condition(self, holder=False):
        rng = self.rng
        who = rng.choice([*self.ids, *(["self"] * 3 if holder else [])])
        inside = {"zone": "yard", "who": rng.choice(("player", "enemy", who)), **self.some(turns=1, count=2)}
        if inside["who"] == who:
            inside.pop("count", None)
        options = {
            "after_turn": rng.randint(1, 3), "by_turn": rng.randint(1, 2), "cleared": True, "fallen": [who],
            "standing": [who], "escaped": [who], "below": {who: 60}, "above": {who: 80}, "inside": inside,
            "counters": {"souls": rng.randint(1, 2)},
        }  # fmt: skip
        return {key: options[key] for key in rng.sample(sorted(options), rng.choice((1, 1, 2)))}

    def effect(self, owner="unit"):
        rng = self.rng
        whom = rng.choice(({"on": "everyone"}, {"on": "heroes"}, {"on": "monsters"}, {"zone": "yard"}))
        whom = rng.choice((whom, {"units": [rng.choice(self.ids)]}))
        if owner != "trigger":
            whom = rng.choice(({}, {}, {}, whom, {"on": "everyone", "radius": 1}))
        way = {"direction": rng.choice(WAYS)} if owner == "trigger" or rng.random() < 0.2 else {}
        where = {"zone": "yard"} if owner == "trigger" or rng.random() < 0.3 else {}
        options = [
            effect("damage", rng.choice((4, 4, "d6")), color=rng.choice(("red", "black")), **whom),
            effect("heal", 5, **whom),
            effect("push", rng.randint(1, 3), impact=rng.choice((0, 5)), **way, **whom),
            effect(rng.choice(("push", "pull")), 2, impact=rng.choice((0, 5)), **way, **whom),
            effect("status", status=rng.choice(("stunned", "venom", "mirror", "soaked")), **whom),
            effect("kill", chance=rng.choice((100, 30)), **whom),
            effect("spawn", monster="imp", side=rng.choice(("enemy", "neutral")), **where),
            effect("tile", tile=rng.choice(("fire", "debris", "water", "floor", "brambles")), **where),
            effect(
                "teleport", **{"on": "heroes", "zone": "yard"} if owner == "trigger" else {"zone": "yard"}
            ),
            effect("count", name="souls"),
        ]
        return rng.choice([*options, effect("swap")] if owner == "unit" else options)

    def passive(self):
        rng = self.rng
        options = [
            {"taken": rng.choice((0, 2)), "hit_from": rng.choice(("front", "flank", "back"))},
            {"reflects": 50},
            {"stuns": True, "below": 40},
            {"actions": -1},
            {**rng.choice(({"taken": 0.5}, {"dealt": 3}, {"holds": True})), "if": self.condition(True)},
            {"when": rng.choice(("hurt", "hit", "fall", "turn-end")), "effects": [self.effect()]},
            {"when": "hurt", "effects": [self.effect()], "if": self.condition(True)},
        ]
        return rng.choice(options)

    def unit(self, unit):
        rng = self.rng
        unit["passives"] = {**unit.get("passives", {}), **self.some(one=self.passive(), two=self.passive())}
        unit["weapon"] |= self.some(effects=[self.effect()], leaves=rng.choice(("fire", "web")))
        move = {"distance": rng.randint(2, 3), "leap": rng.random() < 0.3}
        charge = {**move, "impact": 6, "recoil": rng.random() < 0.3, "tell": rng.random() < 0.7}
        unit["moves"] = {**unit.get("moves", {}), **self.some(hop=move, ram=charge)}
        pulse = {"every": rng.randint(1, 2), "effects": [self.effect()], "if": self.condition(True)}
        unit["skills"] = {**unit.get("skills", {}), **self.some(pulse=pulse)}
        unit |= self.some(flies=True, facing=rng.choice(WAYS), pushable=rng.random() < 0.7)
        if unit["side"] == "enemy" and rng.random() < 2 * self.spice:
            phase = {"below": 70, "gate": rng.random() < 0.7, **self.some(effects=[self.effect()])}
            unit["phases"] = [phase, {"below": 30, "actions": 2}]


def enrich(rng, units, free, walls):
    """Changes the units and the walls in place, and returns the file's other keys."""
    owner = next(unit for unit in units if unit["side"] == "enemy")
    more = _Enricher(rng, units, spice := rng.choice((0.05, 0.15, 0.3)))
    yard = [list(at) for at in {*rng.sample(free, min(3, len(free))), tuple(owner["at"])}]
    free = [at for at in free if at not in walls]
    x, y = owner["at"]
    if (beside := next((at for at in ((x - 1, y), (x, y - 1)) if at in free), None)) and rng.random() < 0.3:
        free.remove(beside)
        arms = {"color": "red", "damage": 5, "range": 2, "tell": rng.random() < 0.7}
        keys = {"hp": 15, "actions": 1, "shares": rng.choice((0, 50)), "weapon": arms}
        units.append(monster("arm", beside, part_of=owner["id"], **keys))
    for unit in units:
        more.unit(unit)
        if "part_of" in unit:
            unit["moves"] = {}
    if free and rng.random() < 0.3:
        units.append(hero("ward", free.pop(), npc=True, fortitude=15, **more.some(heads_for="yard")))
        more.ids.append("ward")
    if free and rng.random() < 0.4:
        units.append({"id": "thing", "side": "neutral", "from": rng.choice(THINGS), "at": list(free.pop())})
    walls |= {at: rng.choice(SIGNS) for at in free if rng.random() < 1.5 * spice}

    def tile(sign, when, **keys):
        passive = {"when": when, "effects": [more.effect("tile")], **more.some(once=True, below=60)}
        passive |= more.some(**{"if": more.condition(True)}) if when != "fall" else {}
        return {"sign": sign, "passives": {"act": passive}, **keys}

    def trigger():
        keys = {"say": "Now", "effects": [more.effect("trigger")][: rng.randint(0, 1)], **more.some(every=1)}
        return {"if": more.condition(), **keys}

    tally = {"if": {"after_turn": 9}, "effects": [effect("count", name="souls")]}
    options = more.some(stack=2, max_moves=3, max_attacks=3, fear=[5], escape="asked")
    if len([unit for unit in units if unit["side"] == "player"]) > 2:
        options.pop("stack", None)
    return {
        "zone": {"yard": {"squares": yard}},
        "tile": {
            "rune": tile("Q", rng.choice(("enter", "turn-end"))),
            "crate": tile(
                "R", "fall", hp=6, blocks=rng.choice(("all", "walking")), **more.some(becomes="fire")
            ),
            "fuse": tile("S", "fall", lasts=rng.randint(1, 2)),
        },
        "status": {
            "venom": {
                "stacks": 3,
                "dealt": -1,
                "when": "turn-end",
                "effects": [effect("damage", 2, color="red")],
            },
            "mirror": {"reflects": 100, "harmful": False},
        },
        "trigger": [*more.some(one=trigger(), two=trigger()).values(), tally],
        **more.some(win=[more.condition()], lose=[more.condition()], bonus=[{"id": "b", **more.condition()}]),
        "options": {**options, "tells": rng.choice(("some", "some", "some", "all", "none"))},
    }
