"""Holds the grid's forecast against what then happens, with real hidden orders and real dice.

`python -m tests.stress.forecasts [SEEDS]` is the long run, and prints the counts.
"""

import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from components.grid import Action, Plan
from game.battle import Battle
from game.load.scenario import load_scenario
from game.match import answer_with, bots_for
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.prediction.happenings import with_happenings
from game.ui.battle.zobo.prediction.notes import notes_for
from systems.core.events import BarsChanged, Damaged, Ended, Fell, Restored, Spawned
from systems.core.world import EndlessFight
from systems.mechanics.sanity import WentInsane
from systems.zobo import events as grid
from systems.zobo.bounds.danger import END_OF_TURN
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.notation import parse, write
from tests.stress import danger
from tests.stress.rich_fights import enrich
from tests.support.fights import effect, hero, monster, scenario

SHIPPED = (
    "first-steps", "candle-stair", "kennels", "drowned-belfry", "moth-gallery",
    "closing-time", "long-stacks", "stopped-clock", "even-zobo", "firing-day",
    "powder-room", "pilgrims-way", "high-water", "the-colossus", "fivefold",
)  # fmt: skip
COLORS = ("red", "red", "white", "black", "pale")
STATUSES = ("held", "burning", "exposed", "guarded", "roused")


def _effects(rng, most=2):
    def one():
        keys = {"on": rng.choice(("target",) * 5 + ("self", "allies", "others", "foes"))}
        if keys["on"] in ("allies", "others", "foes") and rng.random() < 0.6:
            keys["radius"] = rng.randint(1, 2)
        if rng.random() < 0.25:
            keys["chance"] = rng.choice((30, 80))
        do = rng.choice(
            ("damage", "status") * 3
            + ("heal", "soothe", "drain", "push", "pull", "charge", "cleanse", "dispel")
        )
        if do == "status":
            return effect(do, status=rng.choice(STATUSES), **keys)
        if do in ("cleanse", "dispel"):
            return effect(do, **keys)
        if do in ("push", "pull", "charge"):
            return effect(do, rng.choice((1, 2, "d2")), **keys)
        color = {"color": rng.choice(COLORS)} if do == "damage" else {}
        return effect(do, rng.choice((3, 9, "d6", "2d4+1", "d4-2")), **color, **keys)

    return [one() for _ in range(rng.randint(1, most))]


def _some(rng, chance, **keys):
    return {key: value for key, value in keys.items() if rng.random() < chance}


def _attack(rng, spice):
    shape = rng.choice(("line", "line", "line", "pierce", "cleave", "cone", "burst", "cross", "blast"))
    extras = _some(
        rng, spice, effects=_effects(rng), targets=rng.randint(1, 2), friendly_fire=True, extreme=True
    )
    return {
        "color": rng.choice(COLORS),
        "damage": rng.randint(2, 14),
        "shape": shape,
        "range": rng.randint(1, 3),
        **extras,
    }


def _gear(rng, spice):
    speed = rng.choice(
        ({}, {}, {"speed": "fast", "flurry": 3}, {"speed": "slow", "wind_up": [1, 2], "per_charge": 4})
    )
    specials = {"arc": {**_attack(rng, spice), "every": 2}}
    moment = rng.choice(("declare", "hit", "hurt", "hurt", "fall", "turn-end"))
    trigger = {"when": moment, "effects": _effects(rng), **_some(rng, 0.3, every=2, once=True, below=60)}
    edge = {"below": 50, **rng.choice(({"dealt": 3}, {"taken": 0.5}, {"taken": 2}, {"holds": True}))}
    skill = {
        "at": rng.choice(("start", "end")),
        **rng.choice((_attack(rng, spice), {"effects": _effects(rng)})),
    }
    return {
        "weapon": {**_attack(rng, spice), **speed, **_some(rng, spice, specials=specials)},
        "passives": _some(rng, spice, trigger=trigger, edge=edge),
        "skills": _some(rng, spice, knack=skill),
    }


def random_fight(rng, rich=False):
    """A small, crowded room. Some fights are plain, so that much is certain, and some have everything."""
    width, height, spice = rng.randint(4, 7), rng.randint(3, 5), rng.choice((0.05, 0.2, 0.4))
    free = [(x, y) for x in range(width) for y in range(height)]
    rng.shuffle(free)
    units = []
    for number in range(rng.randint(1, 3)):
        (x, y), size = free.pop(), {}
        block = [(x + 1, y), (x, y + 1), (x + 1, y + 1)]
        if rng.random() < 0.25 and all(square in free for square in block):
            free, size = [square for square in free if square not in block], {"size": [2, 2]}
        gear = _gear(rng, spice)
        gear["weapon"]["tell"] = rng.random() < 0.6
        named = {**_attack(rng, spice), "wind_up": rng.randint(0, 1), "tell": rng.random() < 0.8}
        mind = _some(rng, 0.3, sp=rng.randint(8, 30))
        keys = {
            "hp": rng.randint(8, 70),
            "actions": rng.randint(1, 6),
            "max_moves": rng.choice((0, 0, 1, 2, 3)),
        }
        keys |= {"level": rng.randint(1, 2), **size, **mind, **_some(rng, 0.5 if mind else 0, sentient=True)}
        keys |= _some(rng, spice, yields=True, resist={rng.choice(COLORS): rng.choice((-0.5, 0, 0.5, 2))})
        units.append(monster(f"m{number}", (x, y), attacks={"smash": named}, **gear, **keys))
        if len(free) < 8:
            break
    stands = [free.pop() for _ in range(min(3, len(free)))]
    for number in range(rng.choice((1, 2, 2, 3, 5))):
        dash = {
            "distance": rng.randint(2, 3),
            "leap": rng.random() < 0.5,
            **_some(rng, 0.4, effects=_effects(rng)),
        }
        stats = {"fortitude": rng.choice((15, 40, 115)), "prudence": rng.choice((10, 40, 70))}
        stats |= {"temperance": rng.choice((20, 80)), "justice": rng.choice((30, 60, 90))}
        at = stands[-1] if number == 4 else rng.choice(stands[:-1] or stands)
        units.append(hero(f"h{number}", at, moves=_some(rng, spice, dash=dash), **_gear(rng, spice), **stats))
    walls = {square: rng.choice("#%%") for square in free[: rng.randint(0, 3)]}
    keys = enrich(rng, units, free, walls) if rich else {}
    rows = " ".join("".join(walls.get((x, y), ".") for x in range(width)) for y in range(height))
    rng.shuffle(units)
    mix = list(_some(rng, spice, drive=1, momentum=1, morale=1))
    return scenario(rows, *units, max_rounds=4, mix=mix, **keys)


def random_order(battle, rng):
    """Any legal queue, however foolish: the bots never walk into a wall or wait for long."""
    sheet = battle.observe(None).units[battle.pending.unit].sheet
    kinds = [Action("move"), Action("move"), Action("attack"), Action("attack"), Action("flurry", hits=2)]
    kinds += [Action("use", ability=ability.id) for ability in sheet.abilities] * 2
    steps = []
    for _ in range(rng.randint(0, 9)):
        action = replace(rng.choice(kinds), direction=rng.choice(DIRECTIONS))
        action = rng.choice((action, action, action, action, Action("wind"), Action("delay")))
        if battle.why_not(write(Plan((*steps, action)))) is None:
            steps.append(action)
    return write(Plan(tuple(steps)))


def _by_step(events):
    step = 0
    for event in events:
        if isinstance(event, grid.TurnBegan):
            return
        if isinstance(event, grid.StepBegan | grid.StepsEnded):
            step = event.step if isinstance(event, grid.StepBegan) else END_OF_TURN
        yield step, event


def _holds(text, value):
    """Whether a figure such as 16, 6–25, ≤16 or 16? is true of a value."""
    if text.endswith("?"):
        return True
    low, high = re.fullmatch(r"(?:≤|(-?\d+)–)?(-?\d+)", text).groups()
    return (text.startswith("≤") or int(low or high) <= value) and value <= int(high)


def _false_hits(preview, happened, counts):
    amounts = defaultdict(list)
    for step, event in happened:
        if isinstance(event, Damaged | Restored):
            amounts[step, type(event), event.source, event.unit, event.label].append(event.amount)
    for hit in preview.hits:
        counts["hits"] += 1
        if hit.certain:
            counts["certain"] += 1
            left = amounts[hit.step, type(hit.event), hit.event.source, hit.event.unit, hit.event.label]
            fitting = [n for n, amount in enumerate(left) if hit.amount.least <= amount <= hit.amount.most]
            if fitting:
                del left[: fitting[0] + 1]
            else:
                counts["missed"] += 1
                yield f"certain, and did not land: {hit[:4]}"


def _false_happenings(preview, happened, counts):
    for each in preview.happenings:
        counts["happenings"] += 1
        counts["certain happenings"] += each.certain
        if each.certain and (each.step, each.event) not in happened:
            yield f"certain, and did not happen: {each}"


def _false_bounds(picture, preview, happened):
    """The bounds hold every unit's real bars and square after every step, and so do the cards."""
    pieces = picture.on_field()
    bars, squares = {p.id: (p.hp, p.sp or 0) for p in pieces}, {p.id: p.at for p in pieces}
    dead, events = set(), defaultdict(list)
    for step, event in happened:
        events[step].append(event)
    # The cards speak of the turn's end, wherever the bounds stop.
    for step, outlooks in sorted(({END_OF_TURN: {}} | preview.bounds.units).items()):
        for event in (e for at in sorted(events) if at <= step for e in events.pop(at)):
            if isinstance(event, Spawned):
                bars[event.unit] = event.hp, 0
            elif isinstance(event, grid.Arrived):
                squares[event.unit] = event.at
            elif isinstance(event, BarsChanged):
                bars[event.unit] = event.hp, event.sp or 0
            elif isinstance(event, grid.Endured):
                bars[event.unit] = 1, bars[event.unit][1]
            elif isinstance(event, grid.Moved):
                squares[event.unit] = event.to
            elif isinstance(event, Fell):
                dead.add(event.unit)
        is_over = any(isinstance(event, Ended) for at, event in happened if at < step)
        for unit, outlook in outlooks.items():
            if unit not in bars:
                continue
            hp, sp = bars[unit]
            if unit in dead:
                is_within = outlook.may_be_dead
            else:
                is_within = outlook.hp.least <= hp <= outlook.hp.most and not outlook.dead
                is_within &= outlook.sp.least <= sp <= outlook.sp.most
                is_within &= is_over or squares[unit] in outlook.places
            if not is_within:
                yield f"step {step}: {unit} has {bars[unit]} at {squares[unit]}, outside {outlook}"
    for unit, texts in preview.endings().items():
        for text, value, loss in zip(texts, bars.get(unit, (-1, -1)), preview.losses()[unit], strict=True):
            if loss and not _holds(text, value):
                yield f"{unit}'s card says {text}, and it has {value}"


def _false_note(picture, preview, unit, note, happened):
    def during(kind, **fields):
        found = (e for step, e in happened if step in note.steps and isinstance(e, kind))
        return [e for e in found if all(getattr(e, key) == value for key, value in fields.items())]

    verb = note.title.partition(" ")[0]
    if note.title.endswith("move blocked"):
        return not during(grid.Blocked, unit=unit.id)
    if note.title.endswith("swing fizzles"):
        return not during(grid.Fizzled, unit=unit.id)
    if note.title == "Swings at nothing":
        return any(swing.targets for swing in during(grid.Attacked, unit=unit.id))
    if note.title.startswith("Hits the "):
        return not any(isinstance(e, grid.TerrainHit) and e.at == note.at for _, e in happened)
    if note.title == "Clear of the tells":
        told = {(tell.step, tell.unit) for tell in picture.tells}
        return any(
            isinstance(e, Damaged) and e.unit == unit.id and (at, e.giver or e.source) in told
            for at, e in happened
        )
    if not (note.certain and note.total):
        return False
    target = note.target
    fate = Fell if verb == "Kills" or note.title.endswith("falls") else None
    fate = WentInsane if verb == "Drives" or note.title.endswith("goes insane") else fate
    if fate and not any(isinstance(e, fate) and e.unit == target for _, e in happened):
        return True
    if verb in ("Hits", "Kills", "Drives"):
        # What a hidden attack sets off, such as thorns, is not among the hits that a note sums.
        labels = {one.event.label for one in preview.bounds.landings if one.step in note.steps}
        hits = [hit for hit in during(Damaged, source=unit.id, unit=target) if hit.label in labels]
        ends = dict(re.findall(r"(HP|SP) (?:\d+ )?→ (\S+)", note.bars))
        # With dice, someone else may fell the target before the last of these hits.
        wounds = (e for at, e in happened if at <= max(note.steps) and isinstance(e, Damaged))
        lasts = [*hits[-1:], *(e for e in wounds if preview.rolled and (e.unit, e.hp) == (target, 0))]
        if not any(
            all(_holds(text, getattr(last, bar.lower())) for bar, text in ends.items()) for last in lasts
        ):
            return True
        sign, text, total = *note.total.split(), sum(hit.amount for hit in hits)
        return total < int(text) if sign == "≥" else not _holds(text, total)
    return False


def check_fight(battle, side, foes, rng, counts):
    """Plays a fight with `side` planning on the forecast. Yields whatever it said that was false."""
    bots = bots_for(battle, *["normal" if foes == "any" else foes] * 2)

    def answer():
        if foes == "any" and battle.pending.kind == "turn" and battle.pending.side:
            battle.submit(random_order(battle, rng))
        elif battle.pending.kind == "escape":
            battle.submit(rng.choice(("Escape", "")))
        else:
            answer_with(battle, bots)

    while decision := battle.pending:
        if (decision.kind, decision.side) != ("turn", side):
            answer()
            continue
        drafts, start, is_careful = Drafts(battle.view(side), {}), len(battle.events), rng.random() < 0.7
        while battle.pending and battle.pending.unit in drafts.units and len(battle.events) == start:
            drafts.selected = battle.pending.unit
            drafts.set(drafts.suggested() if is_careful else parse(random_order(battle, rng)))
            battle.submit(write(drafts.plan))
        while battle.pending and (len(battle.events) == start or battle.pending.kind == "escape"):
            answer()
        picture, preview, happened = drafts.observation, drafts.preview, list(_by_step(battle.events[start:]))
        wrong = [*_false_hits(preview, happened, counts), *_false_bounds(picture, preview, happened)]
        wrong += _false_happenings(preview, happened, counts)
        if side == "player":
            wrong += danger.false_safety(picture, preview, happened, counts)
        for unit in (picture.units[unit] for unit in drafts.units):
            notes = notes_for(drafts.predictor, preview, unit, drafts.plans[unit.id])
            notes = with_happenings(notes, drafts.predictor, preview, unit)
            counts["notes"] += len(notes)
            wrong += [
                f"{unit.id}: {note}" for note in notes if _false_note(picture, preview, unit, note, happened)
            ]
        counts["turns"] += 1
        counts["false"] += len(wrong)
        yield from (f"turn {picture.turn}: {text}" for text in wrong)


def check_shipped(name, seed, foes, counts):
    return list(check_fight(Battle(load_scenario(name), seed), "player", foes, Random(seed), counts))


def check_random(seed, counts, rich=False):
    rng = Random(seed)
    battle = Battle(random_fight(rng, rich), seed)
    side, foes = (
        rng.choice(("player", "player", "player", "enemy")),
        rng.choice(("any", "any", "random", "normal")),
    )
    wrong = []
    # Random tiles and triggers may set each other off for ever.
    with suppress(EndlessFight):
        wrong += check_fight(battle, side, foes, rng, counts)
    return wrong


def main(seeds):
    shipped, made_up, rich = Counter(), Counter(), Counter()
    for name in SHIPPED:
        for seed in range(seeds):
            for text in check_shipped(name, seed, ("normal", "random")[seed % 2], shipped):
                print(name, seed, text)
    for seed in range(seeds * 100):
        for text in check_random(seed, made_up):
            print("random", seed, text)
        for text in check_random(seed, rich, rich=True):
            print("rich", seed, text)
    for title, counts in (("Shipped", shipped), ("Random", made_up), ("Random house-rule", rich)):
        missed, certain, hits, turns = (counts[key] for key in ("missed", "certain", "hits", "turns"))
        print(f"{title} fights: {missed:,} of {certain:,} certain hits did not land as forecast.")
        print(f"  {hits:,} hits were forecast in {turns:,} turns; {counts['false']:,} statements were false.")
        print(f"  {danger.summary(counts)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
