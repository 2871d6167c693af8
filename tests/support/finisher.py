"""Tiny Finisher fights for tests, in listed order, with round house numbers that retuning leaves alone.

Everyone has 200 HP and 100 Mana, and a level deals 10. Unless a test forces others, every d100 to hit is 1.
"""

from functools import partial
from types import SimpleNamespace

from game.api import Battle, play
from game.load.scenario import load_document
from tests.support import turns

HOUSE = {
    "damage_a_level": 10, "threshold_base": 20, "threshold_a_level": 5, "base_chance": 70, "speed_share": 50,
    "morale_share": 20, "open_chance": 10, "dodge_chance": 40, "brace_damage": 40, "cover_damage": 20,
    "counter_mana": 12, "counter_level": 4, "repeat_strength": [100, 50, 25], "broken_strength": 25,
    "banish_damage": 150, "purify_damage": 120, "splash_damage": 50, "splash_targets": 3, "barrage_least": 55,
    "barrage_a_pip": 5, "exhausted_turns": 3, "cripple_turns": 2, "cripple_chance": 40, "hit_morale": 10,
    "hit_morale_a_level": 2, "hurt_morale": 40, "desperate_below": 30, "desperate_morale": 20,
    "miss_morale": 5, "fall_morale": 25, "psych_morale": 15, "quip_morale": 20,
    "demoted_mana_a_level": 6,
}  # fmt: skip
STATUSES = {"exhausted": {"force": -20}, "crippled": {"force": -50}}


def special(name, level=5, flags="", **keys):
    return {"id": name, "tier": "special", "level": level, "flags": flags.split(), **keys}


def free(name, level=3, flags="", **keys):
    return special(name, level, flags, tier="free", **keys)


def finisher(name, level=8, flags="", **keys):
    return special(name, level, flags, tier="finisher", **keys)


# `nova` has a threshold of 60, and costs 30 Mana.
KNOWN = [special("jab"), finisher("nova")]


def _unit(side, name, script, keys):
    start = {bar: keys.pop(f"{bar}_now") for bar in ("hp", "mana", "morale") if f"{bar}_now" in keys}
    lines = {"script": list(script)} if script else {}
    return {"id": name, "side": side, "hp": 200, "attacks": KNOWN, "start": start, **lines, **keys}


def hero(name, *script, **keys):
    """`hp_now`, `mana_now` and `morale_now` are how it starts."""
    return _unit("player", name, script, keys)


def foe(name, *script, **keys):
    return _unit("enemy", name, script, keys)


def start(*units, hit=(), rolls=None, house=None, status=None, typed_dice=False, seed=0, **keys):
    document = {
        "rules": "finisher",
        "initiative": "listed",
        "unit": list(units),
        "rolls": {"hit": [*hit, *[1] * 20], **(rolls or {})} if rolls != {} else {},
        "house": HOUSE if house is None else house,
        "status": {**STATUSES, **(status or {})},
        **keys,
    }
    return Battle(load_document(document, "test", "test"), seed, typed_dice=typed_dice)


def run(*units, **keys):
    return Outcome(play(start(*units, **keys)))


def strike(attack, react="accept", user=None, target=None, **keys):
    """`a` uses one attack on `z`. `user` and `target` are more keys for them."""
    line = f"Use {attack['id']} at z react {react}"
    return run(hero("a", line, attacks=[attack], **user or {}), foe("z", **target or {}), **keys)


def sheets(*attacks, **keys):
    """What the result says of each attack."""
    known = start(hero("a", attacks=list(attacks)), foe("z"), **keys).result()["units"]["a"]["attacks"]
    return [SimpleNamespace(**numbers) for numbers in known.values()]


refused = partial(turns.refusal_of, run)


class Outcome(turns.Outcome):
    def __init__(self, battle):
        super().__init__(battle)
        self.blows, self.chances = self.events("damaged", "amount"), self.events("aimed", "chance")
        self.ways = self.events("finisher-called", "way")
