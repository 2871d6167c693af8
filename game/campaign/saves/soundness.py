"""Whether a saved run fits its campaign, so that one which does not is refused before it is played."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from components.grid import COLORS
from game.campaign.heroes.sheets import bars_of
from game.campaign.heroes.staging import hero_id
from game.campaign.model import models, state
from game.campaign.model.common import MOST_HEROES
from game.campaign.model.state import BARS, NOBODY, WHOLE
from game.campaign.model.stops import Encounter, Fight, Shop
from game.campaign.run.journey import Journey
from game.errors import ScenarioError
from systems.core.text import shorten
from systems.zobo.stats import STATS

_LAST_STEPS = state.Arrival, state.Crossroads, state.Ending


def first_flaw(journey: Journey) -> str | None:
    """Each check may assume that those before it passed."""
    return next(_flaws(journey), None)


def _flaws(now: Journey) -> Iterator[str]:
    run = now.run
    yield from _unknown("difficulty", [run.difficulty], now.file.difficulty)
    yield from _unknown("path", [run.path], now.file.path or [""])
    yield from _unknown("ordeal", run.ordeals, now.file.ordeal)
    if not 1 <= len(run.heroes) <= MOST_HEROES:
        yield f"it has {len(run.heroes)} heroes"
    for hero in run.heroes:
        yield from _hero_flaws(now.file, hero)
    yield from _map_flaws(now)
    if [isinstance(step, _LAST_STEPS) for step in run.steps] != [False] * (len(run.steps) - 1) + [True]:
        yield "its steps lead nowhere"
    if run.gold < 0 or run.lanterns < (not isinstance(run.steps[-1], state.Ending)):
        yield "its gold or its lanterns have run below the least"
    for step in run.steps:
        yield from _step_flaws(now, step)


def _unknown(kind: str, names: Collection[str], known: Collection[str]) -> Iterator[str]:
    return (f"its campaign has no {kind} '{shorten(name)}'" for name in names if name not in known)


def _hero_flaws(file: models.CampaignFile, hero: state.Hero) -> Iterator[str]:
    yield from _unknown("class", [hero.calling], file.calling)
    for kind in ("race", "origin", "weapon", "suit"):
        yield from _unknown(kind, [getattr(hero, kind)], getattr(file, kind))
    for kind in ("item", "toll", "condition"):
        yield from _unknown(kind, getattr(hero, f"{kind}s"), getattr(file, kind))
    yield from _unknown("gift", hero.gifts, file.gift)
    finishers = range(len(file.calling[hero.calling].finishers))
    talents = dict(enumerate(len(each.options) for each in file.calling[hero.calling].talents))
    if not (
        (set(hero.stats), set(hero.resist), set(hero.shares)) == (set(STATS), set(COLORS), set(BARS))
        and all(0 <= share <= WHOLE for share in hero.shares.values())
        and all(-1 <= resist <= 2 for resist in hero.resist.values())
        and all(0 < stat < 1000 for stat in hero.stats.values())
        and all(file.gift[key].slot == slot for slot, key in hero.worn.items())
        and all(len(set(held)) == len(held) for held in (hero.tolls, hero.conditions))
        and hero.finisher in (finishers or [0])
        and all(number in finishers for number, _ in hero.demoted)
        and all(option in range(talents.get(number, 0)) for number, option in hero.talents.items())
        and 1 <= hero.suit_level <= 5
        and hero.exp >= 0
    ):
        yield f"the record of {shorten(hero.name)} is impossible"


def _map_flaws(now: Journey) -> Iterator[str]:
    run = now.run
    if [len(floors) for floors in run.map] != [len(act.floors) for act in now.acts]:
        yield "its map is of another campaign"
    for floors, act in zip(run.map, now.acts, strict=True):
        lanes = [wanted for floor in act.floors for wanted in floor]
        lanes += [fight.instead for key in lanes if (fight := now.file.fight.get(key)) and fight.instead]
        stops = {key for wanted in lanes for key in now.campaign.pool(act, wanted)}
        stops |= {key for key, fight in now.file.fight.items() if fight.made_from in stops}
        for floor, below in pairwise([*floors, []]):
            yield from _unknown("stop", [stop.id for stop in floor], stops)
            ways = set(range(len(below)))
            if not floor or any(set(s.onward) - ways or bool(s.onward) != bool(below) for s in floor):
                yield "its map has a stair that leads nowhere"
    if not 1 <= len(run.trail) <= len(run.map) or any(
        len(lanes) > len(floors) or any(n not in range(len(f)) for n, f in zip(lanes, floors, strict=False))
        for lanes, floors in zip(run.trail, run.map, strict=False)
    ):
        yield "its trail leaves the map"


def _step_flaws(now: Journey, step: state.AnyStep) -> Iterator[str]:
    stop: str | None = getattr(step, "stop", None)
    if stop is not None and not now.campaign.kind_of_stop(stop):
        yield f"its campaign has no stop '{shorten(stop)}'"
    things = [step.thing] if isinstance(step, state.Find) else getattr(step, "stock", [])
    things = step.things if isinstance(step, state.Pick) else things
    yield from _unknown("thing", things, [key for key in things if now.campaign.kind_of_thing(key)])
    may_be_nobody = isinstance(step, state.Told | state.Find | state.Pick)
    heroes = [
        getattr(step, "hero", 0),
        *getattr(step, "chosen", ()),
        *(n.hero for n in getattr(step, "notes", ())),
    ]
    if any(hero not in now.party and not (hero == NOBODY and may_be_nobody) for hero in heroes):
        yield "it names a hero who is not in the party"
    if not _is_possible(now, step):
        yield f"its step '{type(step).__name__}' is impossible"


def _is_possible(now: Journey, step: state.AnyStep) -> bool:
    run, place = now.run, now.campaign.stop(stop) if (stop := getattr(step, "stop", None)) else None
    match step:
        case state.Arrival():
            is_first = step.act == 0 and run.trail == [[]]
            return is_first or len(run.trail) == step.act < len(run.map)
        case state.Crossroads():
            return len(run.trail[-1]) < len(run.map[now.act_number])
        case state.Visit():
            return isinstance(place, Encounter)
        case state.Rolled():
            choices = place.choices if isinstance(place, Encounter) else []
            return step.choice in range(len(choices)) and choices[step.choice].check is not None
        case state.Shopping():
            return isinstance(place, Shop)
        case state.Find() if step.is_offered:
            return any(isinstance(each, state.Pick) for each in run.steps)
        case state.NewTalent():
            return step.number in range(len(now.profile(step.hero).calling.talents))
        case state.Find():
            shops = [each for each in run.steps if isinstance(each, state.Shopping)]
            return step.price is None or bool(shops and step.thing in shops[0].stock)
        case state.NewFinisher():
            return step.finisher in range(len(now.profile(step.hero).calling.finishers))
        case state.Muster() | state.Fighting():
            return (
                isinstance(place, Fight)
                and 1 <= len(set(step.chosen)) == len(step.chosen) <= place.heroes
                and (isinstance(step, state.Muster) or (step is now.step and _can_go_on(now, step, place)))
            )
    return True


def _can_go_on(now: Journey, step: state.Fighting, fight: Fight) -> bool:
    try:
        scenario = now.scenario()
    except ScenarioError:
        return False
    units = step.scenario.get("unit", [])[: len(step.chosen)]
    return (
        scenario.rules == fight.rules
        and [unit.get("id") for unit in units] == [hero_id(hero) for hero in step.chosen]
        and all(set(bars_of(fight.rules).values()) <= set(unit.get("start", ())) for unit in units)
    )
