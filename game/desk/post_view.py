"""One turn as the players may know it. A post's text and pictures are made from this and nothing else."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from hashlib import sha256
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from components.effects import ONE, Passives
from components.grid import COLORS, GridSheet, Habit, Phases, Queue, Readiness, Tile
from components.objectives import Objectives, Progress
from components.sanity import Sanity
from components.units import Health, Presence
from game.battle import Battle
from game.errors import refuse
from game.history.branch import Branch
from systems.core import events as core
from systems.core.events import Event
from systems.core.snapshots import detached
from systems.mechanics.drive import DriveChanged
from systems.mechanics.morale import MoraleChanged
from systems.objectives.events import Counted, GoalChanged, TriggerFired
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import FLOOR_TILE

# What does the deeds of a trigger that says nothing.
UNSEEN = "something unseen"
# Of a monster whose numbers are secret, these would tell how it stands.
_TELLTALE = (core.GaugeChanged, core.Edited, grid.Endured, DriveChanged, MoraleChanged)
T = TypeVar("T")


class PlayersView(NamedTuple):
    title: str
    theme: str
    # 0 before the first.
    turn: int
    # With them off, every monster has 1 HP and no resistance, and every blow on one is of 0.
    has_numbers: bool
    # As the turn's orders are given, and as the next turn's are.
    start: GridObservation
    board: GridObservation
    # All between those, with the rulings made at each end. `played` is what follows the first rulings.
    events: tuple[Event, ...]
    played: tuple[Event, ...]
    # The monsters have yet to be given their next orders, so their tells are missing.
    awaits_monsters: bool
    is_over: bool
    # A fingerprint of the rulings that it ends with, if any.
    closing: str = ""


class _Pause(NamedTuple):
    """Where a fight waits for a turn's orders, or ends."""

    picture: GridObservation
    # The counts of events as it began, and after its rulings.
    began: int
    ended: int
    awaits_monsters: bool


def last_turn(branch: Branch) -> int:
    """The latest that has been played to its end."""
    begun = sum(isinstance(event, grid.TurnBegan) for event in branch.events[: branch.marks[-1].events])
    return begun if branch.winner else max(0, begun - 1)


def players_view(branch: Branch, turn: int | None = None, numbers: bool = False) -> PlayersView:
    """Of the last turn played, unless one is given. Raises ScenarioError."""
    scenario, last = branch.scenario, last_turn(branch)
    if scenario.rules != "zobo":
        raise refuse(scenario.name, f"a post needs a board, and {scenario.rules} fights have none")
    if branch.is_only_recorded:
        raise refuse(scenario.name, "today's rules cannot play this recording, so it has no board to post")
    turn = last if turn is None else turn
    if not 0 <= turn <= last:
        so_far = f"the last turn played is {last}" if last else "no turn has been played"
        raise refuse(scenario.name, f"there is no turn {turn} to post: {so_far}, and 0 is the opening")
    with branch.new_battle() as battle:
        before = _pause(branch, battle, turn) if turn else None
        after = _pause(branch, battle, turn + 1)
        happened = list(battle.events)
    first = before or after
    start, board = first.picture.copy(), after.picture
    recent = happened[before.began if before else 0 :]
    came = {event.unit for event in recent if isinstance(event, grid.Arrived)}
    came |= {unit.id for each in (start, board) for unit in each.units.values() if unit.state != "waiting"}
    unseen = board.units.keys() - came
    veiled = set() if numbers else {unit.id for unit in board.units.values() if unit.side == "enemy"}
    silent = {trigger.name for trigger in board.objectives.triggers if not trigger.say}
    counted = set(_words(board.objectives.goals))

    def told(events: Iterable[Event]) -> tuple[Event, ...]:
        public = (e for e in events if _is_public(e, unseen, veiled, counted))
        return tuple(_worded(event, board, veiled, silent) for event in public)

    # What the last post ended with is not told again.
    opening = _fingerprints(happened, before) if before else []
    known = max((n for n, each in enumerate(opening, 1) if each in branch.posted), default=0)
    closing = "".join(_fingerprints(happened, after)[-1:])
    events, played = told(recent[known:]), told(happened[first.ended : after.began])
    forms = {unit.id: unit.phases.begun for unit in board.units.values() if unit.phases}
    start.units = {
        name: start.units.get(name) or _unborn(unit) for name, unit in board.units.items() if name in came
    }
    board.units = {name: replace(unit, phases=None) for name, unit in board.units.items() if name in came}
    for picture in (start, board):
        picture.units = {
            name: _public_unit(unit, name in veiled, forms.get(name, 0))
            for name, unit in picture.units.items()
        }
    start, board = _public_fields(start, board, events)
    is_over = any(isinstance(event, core.Ended) for event in events)
    theme = str(dict(scenario.header)["theme"])
    return PlayersView(
        scenario.title,
        theme,
        turn,
        numbers,
        start,
        board,
        events,
        played,
        after.awaits_monsters,
        is_over,
        closing,
    )


def _fingerprints(happened: list[Event], pause: _Pause) -> list[str]:
    """Of a pause's rulings, up to each of their events."""
    so_far, each = sha256(b"%d" % pause.began), []
    for event in happened[pause.began : pause.ended]:
        so_far.update(repr(event).encode(errors="replace"))
        each.append(so_far.hexdigest()[:16])
    return each


def note_posted(branch: Branch, view: PlayersView) -> bool:
    """Returns whether that is news. Posting an old turn again changes no later post."""
    is_news = bool(view.closing) and view.closing not in branch.posted and view.turn == last_turn(branch)
    if is_news:
        branch.posted.add(view.closing)
    return is_news


def _pause(branch: Branch, battle: Battle, turn: int) -> _Pause:
    """Leaves the battle there, with every answer that it was given and none of them played."""
    begins = [n for n, event in enumerate(branch.events) if isinstance(event, grid.TurnBegan)]
    since, until = ([*begins, *[len(branch.events)] * 2])[turn - 1 : turn + 1]
    marks = []
    for mark in range(branch.mark_at(since), branch.mark_at(until) + 1):
        branch.rewind(battle, mark)
        if branch.marks[mark].events > since and battle.pending and battle.pending.kind == "turn":
            marks.append(mark)
    # Nobody is asked once the fight is over, or in a turn that all sit out.
    marks = marks or [min(branch.mark_at(since) + 1, len(branch.marks) - 1)]
    branch.rewind(battle, marks[-1])
    for answer in branch.answers_at(marks[-1]):
        battle.redo(answer, advance=False)
    asked = battle.pending
    is_early = asked is not None and (asked.kind, asked.side) == ("turn", "enemy")
    # An onlooker sees no hero's orders either, and one player is not to read another's.
    return _Pause(battle.observe(None), branch.marks[marks[0]].events, len(battle.events), is_early)


def _words(value: object) -> Iterator[str]:
    """Every id, name and text in some data."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from _words(part)


def _is_public(
    event: Event, unseen: Collection[str], veiled: Collection[str], counted: Collection[str]
) -> bool:
    unit = getattr(event, "unit", "")
    match event:
        case core.Spawned() | GoalChanged() | core.Edited(unit="") | core.Rolled(by=str()):
            return False
        case TriggerFired():
            return bool(event.say)
        case Counted():
            return event.name in counted
        case grid.Summoned():
            return False
        case core.Damaged(cause="part") if unit in veiled:
            return False
    return unit not in unseen and not (unit in veiled and isinstance(event, _TELLTALE))


def _worded(event: Event, board: GridObservation, veiled: Collection[str], silent: Collection[str]) -> Event:
    """A public event, less what is secret in it."""
    match event:
        case TriggerFired():
            return TriggerFired(0, "", event.say)
        case grid.StepsEnded():
            # That a monster had more to do is part of its hidden orders.
            heroes = (name for name in event.cut_short if board.units[name].side == "player")
            return replace(event, cut_short=tuple(heroes))
        case grid.Moved(by="") | core.Damaged(cause="trigger") | core.Restored(cause="trigger"):
            if event.label in silent or event.label.startswith("Trigger "):
                event = replace(event, label=UNSEEN)
    if isinstance(event, core.BarsChanged):
        if event.unit in veiled:
            return replace(event, terms=(), amount=0, hp=1, hp_change=0, sp=None, sp_change=0)
        if veiled or event.label == UNSEEN:
            return replace(event, terms=())
    return event


def _unborn(unit: GridUnit) -> GridUnit:
    """One that is spawned in the turn, as it waits to be."""
    return replace(
        detached(unit),
        presence=Presence("waiting"),
        health=Health(unit.max_hp, unit.max_hp),
        passives=Passives(unit.passives.own),
        queue=Queue(),
        ready=Readiness(),
    )


def _veiled(part: T) -> T:
    """A monster's component, less its numbers and whatever would show by hanging on them."""
    match part:
        case Health():
            return replace(part, hp=1, maximum=1)
        case Sanity():
            return replace(part, sp=1, maximum=1)
        case GridSheet():
            abilities = tuple(replace(each, every=0) if each.conditions else each for each in part.abilities)
            return replace(part, resist=(ONE,) * len(COLORS), abilities=abilities, habit=Habit(), stats=())
        case Passives():
            own = tuple(each for each in part.own if each.when and each.below == 100 and not each.conditions)
            return replace(part, own=own, unmet=())
    return part


def _public_unit(unit: GridUnit, is_veiled: bool, forms: int) -> GridUnit:
    """`forms` is how many of its later phases have begun. The others are secret."""
    unit = replace(unit, ready=replace(unit.ready, arrives=0), presence=Presence(unit.state))
    if unit.phases:
        known = (
            replace(phase, below=0, effects=(), components=tuple(map(_veiled, phase.components)))
            if is_veiled
            else replace(phase, effects=())
            for phase in unit.phases.later[:forms]
        )
        unit.phases = Phases(tuple(known), unit.phases.begun, unit.phases.taken) if forms else None
    if is_veiled:
        unit.health, unit.sheet, unit.passives = map(_veiled, (unit.health, unit.sheet, unit.passives))  # type: ignore[assignment]
        unit.sanity = unit.drive = unit.morale = unit.gauges = None
    return unit


def _public_fields(
    start: GridObservation, board: GridObservation, events: tuple[Event, ...]
) -> list[GridObservation]:
    """With no triggers, and only the tiles and zones that something in sight names."""
    goals, pictures = board.objectives.goals, (start, board)
    kits = [(unit.sheet, unit.passives, unit.phases) for each in pictures for unit in each.units.values()]
    laid = (event.tile for event in events if isinstance(event, grid.TilesChanged))
    named = {FLOOR_TILE, *laid, *_words((goals, *kits))}
    pictured = board.terrain.backdrop.signs if board.terrain.backdrop else ()
    marks = set("".join((*pictured, *start.terrain.signs, *board.terrain.signs)))
    tiles: Mapping[str, Tile] = {}
    while (more := {t.id: t for t in board.terrain.tiles if t.id in named or t.mark in marks}) != tiles:
        tiles = more
        named |= set(_words(tuple(tiles.values())))
    zones = tuple(zone for zone in board.rules.zones if zone.id in named)
    return [
        replace(
            each,
            rules=replace(each.rules, zones=zones),
            terrain=replace(each.terrain, tiles=tuple(tiles.values())),
            objectives=Objectives(goals),
            progress=Progress(),
            rolling=None,
        )
        for each in pictures
    ]
