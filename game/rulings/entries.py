"""What a ruling can name, and bringing a catalog's entry into a fight that started without it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple, TypeVar

from components.effects import Watched
from components.flow import Dice
from components.grid import LiveTiles, Terrain
from components.objectives import Objectives, Progress
from components.units import ON_FIELD, Templates
from game.errors import ScenarioError
from game.load.spare_entries import CatalogChoice, brought_by, on_offer, with_entry
from game.rulings.sentences import read_sentence
from game.scenario.art.pictures import with_figures
from game.scenario.scenario import Scenario
from systems.core.naming import id_of
from systems.core.orders import OrderRefused
from systems.core.text import shorten, suggest
from systems.core.units import Unit
from systems.core.world import World
from systems.effects.resolver import statuses_by_id
from systems.zobo.terrain import add_tiles

T = TypeVar("T")


class Choices(NamedTuple):
    statuses: Sequence[CatalogChoice]
    units: Sequence[CatalogChoice]
    tiles: Sequence[CatalogChoice]
    # For each unit that can be ruled on, the statuses that can be lifted from it.
    held: dict[str, list[CatalogChoice]]


def statuses(world: World) -> list[CatalogChoice]:
    return [CatalogChoice(key, status.passive.name) for key, status in world.index(statuses_by_id).items()]


def held_by(unit: Unit) -> list[CatalogChoice]:
    return [*dict.fromkeys(CatalogChoice(a.status.id, a.status.passive.name) for a in unit.passives.statuses)]


def choices(world: World, scenario: Scenario) -> Choices:
    held = {u.identity.id: held_by(u) for u in world.select(Unit) if u.presence.state in ON_FIELD}
    return Choices(statuses(world), *on_offer(scenario), held)


def chosen(typed: str, among: Sequence[CatalogChoice], what: str) -> CatalogChoice:
    by_id = {each.id: each for each in among}
    for words in (typed, typed.removeprefix("a ").removeprefix("an ")):
        if found := by_id.get(id_of(words, among)):
            return found
    raise OrderRefused(f"'{shorten(typed)}' is not {what}{suggest(typed, by_id)}")


def loaded(scenario: Scenario, kind: str, entry: CatalogChoice) -> Scenario:
    try:
        return with_entry(scenario, kind, entry.id)
    except ScenarioError as error:
        raise OrderRefused(f"{entry.name} does not fit this fight: {error.mistakes[0].message}") from None


def ruled_in(scenario: Scenario, rulings: Iterable[str], with_the_rest: bool) -> dict[str, Any]:
    """The entries that a recording must carry for its rulings, whatever becomes of the catalogs."""
    spare = {kind: dict(group) for kind, group in scenario.spare.items()} if with_the_rest else {}
    for ruling in dict.fromkeys(rulings):
        # One of another branch's may not fit this scenario.
        with suppress(OrderRefused, ScenarioError):
            said = read_sentence(ruling)
            if kind := {"add": "template", "paint": "tile"}.get(said.verb):
                for group, key, entry in brought_by(scenario, kind, said.what):
                    spare.setdefault(group, {})[key] = entry
    return with_figures(spare)


def part_of(wider: Scenario, kind: type[T]) -> T | None:
    return next((part for parts in wider.entities for part in parts if isinstance(part, kind)), None)


def bring_in(world: World, wider: Scenario) -> None:
    """Give the fight all that it would have started with, had it named the entry."""
    home = world.get_component(Dice)[0][0]
    if terrain := part_of(wider, Terrain):
        add_tiles(world.only(Terrain), terrain.tiles)
    kinds: tuple[Any, ...] = (Templates, Watched, LiveTiles, Objectives, Progress)
    for kind in kinds:
        if (new := part_of(wider, kind)) is None:
            continue
        entity, old = next(iter(world.get_component(kind)), (home, None))
        if isinstance(old, Templates):
            new = Templates(tuple((dict(new.entries) | dict(old.entries)).items()))
        elif isinstance(old, Watched):
            new = Watched(tuple(dict.fromkeys(old.conditions + new.conditions)))
        elif old is not None:
            continue
        world.add_component(entity, copy(new))
    world.widen(home, wider.fight_rules.kinds)
