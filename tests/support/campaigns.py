"""A tiny campaign of the tests' own, and short ways to play it."""

import tomllib
from functools import cache

from game.battle import Battle
from game.campaign.file.load import load_embedded
from game.campaign.heroes.wounds import share_of
from game.campaign.model import state
from game.campaign.run.fight_start import muster
from game.campaign.run.journey import start
from game.campaign.run.rewards import Payout
from game.match import play

RULES = ("zobo", "rows", "highroll", "finisher", "tempo")
# Each hero starts with 50 in each stat but Justice, and with 100 HP in each rule set but zobo.
TINY = """\
kind = "campaign"
title = "Tiny"
party = [
    { name = "Ann", figure = "tamsin", class = "knight", race = "folk", origin = "fall" },
    { name = "Bo", figure = "brannoc", class = "knight", race = "folk", origin = "fall" },
]
house = { exp_a_level = 10 }
difficulty.soft = { name = "Soft", lanterns = 5, strength = 50, enemy = "easy" }
difficulty.fair = { name = "Fair", lanterns = 3 }
difficulty.hard = { name = "Hard", lanterns = 1, strength = 200 }

[sheet.zobo]
scaled = ["hp", "weapon.damage"]
hero."passives.seasoned.dealt" = { might = 1, level = 0.1 }
guide = [{ text = "The grid." }]

[sheet.rows]
scaled = ["hp"]
raised."passives.depth.potency" = 0.1
hero.hp = { base = 48, fortitude = 1, level = 1, guard = 1 }
hero."passives.seasoned.potency" = { might = 1 }
hero.recover_hp = { base = 7 }
hero.recover_mp = { base = 3 }
guide = [{ text = "The rows." }]

[sheet.highroll.hero]
hp = { base = 48, fortitude = 1, level = 1, guard = 1 }
pa = { base = 20, might = 1 }
level = { level = 1 }

[sheet.finisher.hero]
hp = { base = 48, fortitude = 1, level = 1, guard = 1 }
power = { base = 20, might = 1 }

[sheet.tempo.hero]
hp = { base = 48, fortitude = 1, level = 1, guard = 1 }
attack = { base = 20, might = 1 }
speed = { base = 30, weight = -1.5, least = 10 }

[class.knight]
name = "Knight"
stats = { fortitude = 50, prudence = 50, temperance = 50, justice = 50 }
weapon = "stick"
suit = "coat"
endurance = 8
field = [
    { name = "Mend", mp = 5, heal = 12 },
    { name = "Rain", level = 3, mp = 9, heal = 6, everyone = true },
]
learn = [{ level = 2, name = "Accuracy", sheet.highroll.skills = ["accuracy-1"] }]
finishers = [
    { level = 1, name = "First", attack = { level = 12 } },
    { level = 5, name = "Second", attack = { level = 13 } },
]

[race.folk]
name = "Folk"
sheet.highroll.race = "karada"
learn = [
    { level = 1, name = "One", sheet.highroll.abilities = ["haymaker"] },
    { level = 25, name = "Two", sheet.highroll.abilities = ["second-wind"] },
    { level = 50, name = "Three", sheet.highroll.abilities = ["triple-time"] },
    { level = 75, name = "Four", sheet.highroll.abilities = ["groundbreaker"] },
]

[origin.fall]
name = "The Fall"
truth = "It was a ladder."
toll = { name = "Light", justice = 5 }
upgraded = { name = "Lighter", justice = 15, fortitude = 4 }

[weapon.stick]
name = "Stick"
price = 20
sheet.zobo.weapon = { color = "red", damage = 10 }
sheet.rows.weapons = [{ id = "stick", potency = 10 }]

[weapon.anvil]
name = "Anvil"
price = 40
might = 2
weight = 6
sheet.zobo.weapon = { color = "red", damage = 20 }
sheet.rows.weapons = [{ id = "anvil", potency = 20, weight = 9 }]

[suit]
coat = { name = "Coat", level = 1, price = 8 }
mail = { name = "Mail", level = 3, price = 30, resist = { red = 0.5, white = 2.0, pale = 0.95 } }

[gift]
hat = { name = "Hat", slot = "head-1", fortitude = 10, price = 12 }
cap = { name = "Cap", slot = "head-1", might = 3 }
bag = { name = "Bag", slot = "torso", sheet.rows.gear = [{ slot = "accessory", item_slots = 1 }] }

[item]
tonic = { name = "Tonic", price = 5, field = { hp = 20 }, rows = { potency = 20, damage = "heal" } }
salts = { name = "Salts", field = { sp = 10, cures = true } }

[toll]
scar = { name = "Scar", kind = "body", causes = ["red"], fortitude = 10 }
callus = { name = "Callus", kind = "resist", causes = ["red"], color = "red", taken = 0.5 }
houndproof = { name = "Houndproof", kind = "resist", sources = ["hound"], taken = 0.2 }
calm = { name = "Calm", kind = "body", causes = ["madness"], prudence = 10 }

[toll.shove]
name = "Shove"
kind = "skill"
causes = ["heavy"]
sheet.zobo.attacks.shove = { damage = 7 }
sheet.rows.abilities = [{ id = "shove", potency = 7 }]

[condition.limp]
name = "Limp"
fortitude = -10

[fight.grid]
rules = "zobo"
title = "Grid"
map = "E..\\nE.."
at = [[0, 0], [0, 1]]
then = { exp = 5, gold = 7, drops = { hat = 30 } }
unit = [{ id = "foe", figure = "hound", at = [1, 0], hp = 10, weapon = { color = "red", damage = 10 } }]

[fight.line]
rules = "rows"
title = "Line"
initiative = "listed"
then = { exp = 1, gold = 2 }
unit = [{ id = "foe", hp = 10, exp = 3, gold = 4, weapons = [{ id = "claw", potency = 10 }] }]

[fight.dice]
rules = "highroll"
title = "Dice"
heroes = 1
unit = [{ id = "foe", hp = 10 }]

[fight.show]
rules = "finisher"
title = "Show"
heroes = 1
initiative = "listed"
unit = [{ id = "foe", hp = 10 }]

[fight.race]
rules = "tempo"
title = "Race"
heroes = 1
unit = [{ id = "foe", hp = 10 }]

[fight.king]
rules = "zobo"
title = "King"
boss = true
map = "E..\\nE.."
at = [[0, 0], [0, 1]]
unit = [{ id = "foe", at = [1, 0], hp = 10, weapon = { color = "red", damage = 10 } }]

[work.cell]
title = "Cell"
figure = "moth"
danger = { color = "red", damage = 10 }
then = { finds = ["hat"] }
otherwise = { gold = 1 }
choices = [
    { label = "Lift", check = { kind = "physical", difficulty = 9, successes = 2, failures = 3 } },
    { label = "Think", check = { kind = "mental", difficulty = 9 } },
    { label = "Talk", check = { kind = "social", difficulty = 9 } },
]

[event.well]
title = "Well"
choices = [
    { label = "Look", then = { uncovers = true, exp = 45, finds = ["gift", "suit"] } },
    { label = "Pay", cost = 10, then = { lanterns = 1 } },
    { label = "Jump", then = { hurt = 100, condition = "limp", finds = ["bag", "tonic", "item"] } },
]

[rest.camp]
title = "Camp"
choices = [{ label = "Sleep", then = { heal = 50, cures = true } }]

[shop.stall]
title = "Stall"
stock = ["anvil", "item"]

[[act]]
title = "Above"
strength = [100, 100]
floors = [["grid"], ["work", "event", "shop"], ["rows", "rest"]]
stops = ["cell", "well", "camp", "stall", "line"]
wares = ["hat", "cap", "mail", "tonic", "salts"]

[[act]]
title = "Below"
floors = [["dice", "show", "race"], ["king"]]
"""
FIGHTS = dict(zip(RULES, ("grid", "line", "dice", "show", "race"), strict=True))


def _merged(base, changes):
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: _merged(base.get(key), value) for key, value in changes.items()}


@cache
def document(changes=""):
    return _merged(document(), tomllib.loads(changes)) if changes else tomllib.loads(TINY)


@cache
def tiny(changes=""):
    """With some TOML laid over it."""
    return load_embedded(document(changes), "tiny", "tiny.toml")


def begin(changes="", difficulty=None, seed=0, **first_hero):
    """A run at its first crossroads."""
    journey = start(tiny(changes), seed, difficulty)
    do(journey, "onward")
    for key, value in first_hero.items():
        setattr(journey.run.heroes[0], key, value)
    return journey


def offered(journey):
    """Each option's id, with its refusal."""
    return {option.id: option.refusal for option in journey.options()}


def do(journey, *ids, dice=()):
    journey.forced.extend(dice)
    for each in ids:
        journey.choose({option.id: option for option in journey.options()}[each])
    assert not journey.forced, "some dice were not rolled"


def aid(journey, hero):
    return {option.id: option for option in journey.field_options(hero)}


def visit(journey, stop):
    journey.run.steps.insert(0, state.Visit(stop))


def find(journey, thing):
    journey.run.steps.insert(0, state.Find(thing))


def gain(journey, exp):
    (payout := Payout(journey)).exp(exp)
    journey.run.steps[:0] = payout.steps
    return [note.text for note in payout.notes if note.hero < 1]


def wound(journey, hero=0, **values):
    for bar, value in values.items():
        journey.run.heroes[hero].shares[bar] = share_of(value, journey.bars(hero).maximum(bar))


def bars(journey, hero=0, names="hp sp"):
    return tuple(journey.bars(hero).value(bar) for bar in names.split())


def steps(journey):
    return [type(step).__name__ for step in journey.run.steps]


def enter(journey, stop=None):
    """Start a fight: one put in the party's way, or the one that it is mustering for."""
    if stop:
        journey.run.steps.insert(0, muster(journey, stop))
    do(journey, "fight")
    return journey.step.scenario


def fight(journey, stop=None, ann=(), bo=(), foe=(), rolls=None, dice=(), **foe_keys):
    """Play scripts and settle what they leave; a fight that is not over is given up. Returns its result."""
    scenario = enter(journey, stop)
    for unit in scenario["unit"]:
        script = {"hero-1": ann, "hero-2": bo, "foe": foe}[unit["id"]]
        unit |= {"script": [script] if isinstance(script, str) else [*script]} if script else {}
    scenario["unit"][-1] |= foe_keys
    scenario["rolls"] = rolls or {}
    with Battle(journey.scenario(), 0) as battle:
        if ann or bo or foe:
            play(battle)
        journey.forced.extend(dice)
        journey.finish_fight(battle)
        assert not journey.forced, "some dice were not rolled"
        return battle.result()


def weapon(color, damage):
    return {"color": color, "damage": damage}


def slay_ann(journey, color="red", damage=10, stop="grid", **foe_keys):
    """The foe fells Ann, on her last points, and Bo runs away."""
    wound(journey, hp=min(damage, 50))
    fight(journey, stop, bo="Escape", foe="Attack Left", weapon=weapon(color, damage), **foe_keys)
    do(journey, "onward")
