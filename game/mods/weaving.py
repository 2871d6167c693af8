"""Puts mods' Processors into a rule set's list, and gathers their hooks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, lru_cache, partial, wraps
from math import isfinite
from typing import Any, NamedTuple

from components.effects import Watched
from game.mods.checks import check_units
from game.mods.errors import blaming
from game.mods.gauges import update_gauges
from game.mods.mod import Mod, Placement
from systems.core.events import ValuesChanged
from systems.core.ruleset import RuleSet
from systems.core.text import shorten, suggest
from systems.core.units import Unit
from systems.core.world import Hook, Hooks, Processor, World
from systems.effects.base import Effect
from systems.effects.passives import schedule
from systems.objectives.judging import Recheck


class FightRules(NamedTuple):
    """A rule set with a fight's mechanics and mods."""

    rule_set: RuleSet[Any]
    processors: tuple[Processor, ...]
    hooks: Hooks
    # What it was woven from.
    mods: tuple[Mod, ...]
    kinds: frozenset[type]


@lru_cache(maxsize=256)
def weave(rule_set: RuleSet[Any], mods: tuple[Mod, ...], kinds: frozenset[type] = frozenset()) -> FightRules:
    """Those that share a place run in the order of their mods. Raises ModError.

    `kinds` is the classes of the fight's components, which a Processor may need.
    """
    own = rule_set.processors
    added: dict[tuple[int, bool], list[Processor]] = defaultdict(list)
    hooks: dict[type, list[Hook]] = defaultdict(list)
    for mod in mods:
        for placement in mod.placements:
            if not placement.rules or rule_set.name in placement.rules:
                with blaming(mod.file):
                    index = _index_of(rule_set, placement)
                    placed = _placed(mod, placement.processor, own[index])
                    _check_phase(rule_set, placed)
                added[index, placement.is_before].append(placed)
        for kind, found in mod.hooks.items():
            hooks[kind] += found
        for kind, found in mod.listeners.items():
            hooks[kind] += [partial(_call_later, mod.id, _guarded(mod, listener)) for listener in found]
    if any(mod.gauges for mod in mods):
        hooks[ValuesChanged].append(partial(update_gauges, mods))
    listed = (each for n, one in enumerate(own) for each in (*added[n, True], one, *added[n, False]))
    processors = [each for each in listed if each.needs is None or each.needs in kinds]
    if Watched in kinds:
        processors = [each for one in processors for each in (Recheck(one.phase), one)]
    return FightRules(rule_set, tuple(processors), dict(hooks), mods, kinds)


def _index_of(rule_set: RuleSet[Any], placement: Placement) -> int:
    names = [type(processor).__name__ for processor in rule_set.processors]
    wanted = rule_set.places.get(placement.anchor, placement.anchor)
    if wanted not in names:
        hint = suggest(wanted, dict.fromkeys((*rule_set.places, *names)))
        name = type(placement.processor).__name__
        raise ValueError(f"{name} asks for the place '{wanted}', which {rule_set.name} does not have{hint}")
    found = [index for index, name in enumerate(names) if name == wanted]
    return found[0] if placement.is_before else found[-1]


def _check_phase(rule_set: RuleSet[Any], processor: Processor) -> None:
    phases = dict.fromkeys(each.phase for each in rule_set.processors if each.phase)
    if processor.phase is not None and processor.phase not in phases:
        name, hint = type(processor).__name__, suggest(str(processor.phase), phases)
        raise ValueError(f"{name} has the phase {processor.phase!r}, which {rule_set.name} lacks{hint}")


def _placed(mod: Mod, processor: Processor, anchor: Processor) -> Processor:
    placed = copy(processor)
    if not any(
        "phase" in vars(owner) for owner in (processor, *type(processor).__mro__) if owner is not Processor
    ):
        placed.phase = anchor.phase
    if mod.file:
        vars(placed)["process"] = _guarded(mod, placed.process)
    return placed


def _guarded(mod: Mod, act: Callable[..., object], world_at: int = 0) -> Callable[..., None]:
    """A mod's code may change anything, so whatever is derived from components catches up after it."""
    first_line = _first_line(mod, act)

    @wraps(act)
    def guarded(*arguments: Any) -> None:
        world: World = arguments[world_at]
        with blaming(mod.file, first_line):
            act(*arguments)
            world.sync()
            check_units(world)
            world.refresh_indexes()
        world.notify(ValuesChanged())

    return guarded


@cache
def guard_classes(mod: Mod) -> None:
    """Goals are worded and tiles are judged as a file loads, so this cannot wait for `weave`."""
    for effect in mod.effects if mod.file else ():
        setattr(effect, "apply", _guarded(mod, effect.apply, world_at=1))  # noqa: B010
        _blame_methods(mod, effect, describe=str, worth=_as_worth)
    for kind in mod.conditions:
        _blame_methods(mod, kind, holds=bool, describe=str, demand=str, progress=_as_text)
        setattr(kind, "end_turn", _guarded(mod, kind.end_turn, world_at=1))  # noqa: B010


def _blame_methods(mod: Mod, kind: type, **results: Callable[[Any], object]) -> None:
    for name, result in results.items():
        setattr(kind, name, _blamed(mod, getattr(kind, name), result))


def _as_text(progress: object) -> str:
    return "" if progress is None else shorten(str(progress), 40)


def _as_worth(worth: object) -> float:
    if not (isinstance(worth, int | float) and isfinite(worth)):
        raise TypeError(f"`worth` must return a number of HP, not {worth!r}")
    return worth


def _first_line(mod: Mod, function: Callable[..., object]) -> int | None:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code and code.co_filename == str(mod.file) else None


def _blamed(
    mod: Mod, method: Callable[..., object], result: Callable[[Any], object]
) -> Callable[..., object]:
    first_line = _first_line(mod, method)

    def blamed(*arguments: Any) -> object:
        with blaming(mod.file, first_line):
            return result(method(*arguments))

    return blamed


class _Listening(Effect, frozen=True):
    """A listener's call. On the agenda it waits for a safe moment, and is part of any snapshot."""

    reaches_fallen = True

    listener: Hook
    event: Any

    def apply(self, world: World, cast: object) -> None:
        self.listener(world, self.event)


def _call_later(label: str, listener: Hook, world: World, event: object) -> None:
    anyone: Sequence[Unit] = world.select(Unit)
    schedule(world, [_Listening(listener, event, on="self")], f"the mod '{label}'", anyone[0], None)
