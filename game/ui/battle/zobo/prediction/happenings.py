"""Notes on what a turn does beyond one unit's own blows: tiles, phases, spawns, triggers and objectives."""

from collections import defaultdict
from collections.abc import Iterator

from components.grid import Plan
from game.ui.battle.shared.objectives import shown_progress
from game.ui.battle.zobo.prediction.notes import Note, when, wound_note
from game.ui.battle.zobo.prediction.predictor import TurnPredictor
from game.ui.battle.zobo.prediction.preview import Happening, Hit, Preview
from game.ui.kit.palette import ALARM, ALLY, GOLD, NEUTRAL, side_color
from game.ui.kit.units import brief
from systems.core.events import Ended, Spawned, StatusGained
from systems.core.text import count, listed
from systems.objectives.conditions import AfterTurn
from systems.objectives.deadline import OutOfTime
from systems.objectives.events import GoalChanged, GoalMet, TriggerFired
from systems.zobo import events as grid
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation
from systems.zobo.terrain import FLOOR_TILE, tile_named

_IF_AS_FORECAST = "If the turn goes as forecast."


def with_happenings(
    notes: list[Note], predictor: TurnPredictor, preview: Preview, unit: GridUnit
) -> list[Note]:
    """A lost objective comes first, and an NPC in danger straight after the threats to the unit itself."""
    picture = predictor.observation
    wounds = list(_wounds(predictor, preview, unit))
    if not (wounds or preview.happenings):
        return notes
    endings = list(_endings(picture, preview, unit))
    found = [
        *endings,
        *wounds,
        *(note for each in preview.happenings for note in _about(picture, preview, unit, each)),
    ]
    found += [*_spawns(preview), *_tiles_laid(preview), *_progress(picture, preview)]
    lost = [note for note in endings if note.icon == "warning"]
    threats = [note for note in notes if note.icon == "warning"]
    # One note does for a tile that goes off several times in a step.
    found = list({(note.title, note.text, note.steps, note.target): note for note in found}.values())
    warnings = [note for note in found if note.icon == "warning"]
    shoved = _shoved_to_death(preview, unit)
    kills = [note for note in wounds if (note.steps[0], note.target) in shoved]
    return list(dict.fromkeys([*lost, *threats, *warnings, *kills, *notes, *found]))


def _shoved_to_death(preview: Preview, unit: GridUnit) -> set[tuple[int, str]]:
    """The step and the victim of each of its attacks that kills by where it sends them."""
    struck = {
        (step, name) for step, swing in preview.swings if swing.unit == unit.id for name in swing.targets
    }
    flown = {(step, move.unit) for step, move in preview.flights}
    return struck & flown & {(hit.step, hit.event.unit) for hit in preview.hits if not hit.event.hp}


def _note(each: Happening, titles: tuple[str, str], color: str, icon: str, text: str) -> Note:
    """`titles` are for when it is certain, and for when it is not."""
    title, advice = (titles[0], "") if each.certain else (titles[1], _IF_AS_FORECAST)
    text = f"{when([each.step])}: {text}"
    return Note(title, color, icon, text, advice=advice, steps=(each.step,), at=each.at, certain=each.certain)


def _wounds(predictor: TurnPredictor, preview: Preview, unit: GridUnit) -> Iterator[Note]:
    units, groups = predictor.observation.units, defaultdict[tuple[object, ...], list[Hit]](list)
    for hit in preview.hits:
        event = hit.event
        # Another hero's wounds are told when that hero is selected, unless this plan may be to blame.
        is_theirs = (
            event.unit in preview.plans and hit.author != unit.id and units[event.source].side != "neutral"
        )
        if (
            unit.id not in (event.unit, event.source)
            and hit.is_remarkable(units)
            and hit.amount.most
            and not is_theirs
        ):
            groups[event.source, event.unit, event.label, hit.step].append(hit)
    for hits in groups.values():
        target = units[hits[0].event.unit]
        note = wound_note(predictor.observation, preview, target, hits)
        is_ours = target.identity.npc and target.side == unit.side
        yield note if is_ours else note._replace(icon=hits[0].icon, at=None)


def _endings(picture: GridObservation, preview: Preview, unit: GridUnit) -> Iterator[Note]:
    winner = next((event.winner for event in preview.events if isinstance(event, Ended)), "")
    for each in preview.happenings:
        if isinstance(goal := each.event, GoalMet):
            if goal.kind == "bonus":
                yield _note(each, ("Earns a bonus", "May earn a bonus"), GOLD, "star", goal.text)
            elif isinstance(picture.objectives.goals[goal.goal - 1].conditions[0], OutOfTime):
                yield _note(each, ("Not solved yet", "May not be solved"), GOLD, "clock", "time runs out")
            elif winner == "draw":
                yield _note(each, ("The fight is drawn", "May be a draw"), GOLD, "warning", goal.text)
            elif (goal.kind == "win") == (unit.side == "player"):
                yield _note(each, ("The fight is won", "May win the fight"), ALLY, "trophy", goal.text)
            elif all(plan == Plan() for plan in preview.plans.values()):
                text = f"{goal.text}, which {'would' if each.certain else 'could'} lose the fight."
                yield _note(each, ("If you do nothing", "If you do nothing"), GOLD, "warning", text)
            else:
                yield _note(each, ("The fight is lost", "May lose the fight"), ALARM, "warning", goal.text)


def _about(picture: GridObservation, preview: Preview, unit: GridUnit, each: Happening) -> Iterator[Note]:
    event = each.event
    who = picture.units.get(getattr(event, "unit", ""))
    name, short = (who.name, brief(who.name)) if who else ("", "")
    match event:
        case grid.PhaseBegan():
            text = f"{name} enters phase {event.phase}, and takes its new form as the next turn starts."
            yield _note(each, ("A new phase begins", "A phase may begin"), GOLD, "phase", text)
        case TriggerFired():
            text = f"{event.name}. {event.say}".strip()
            yield _note(each, ("A trigger fires", "A trigger may fire"), GOLD, "trigger", text)
        case StatusGained():
            text = f"{name} is {event.name}, and loses any orders that are left."
            yield _note(each, (f"{short} is stunned", f"{short} may be stunned"), GOLD, "dazed", text)
        case grid.Moved(manner="teleported" | "swapped") if event.unit != unit.id:
            titles = f"{short} is {event.manner}", f"{short} may be {event.manner}"
            yield _note(each, titles, GOLD, "swap", f"{name} ends up where the arrow points.")
        case grid.TileTriggered() if not _shows_itself(preview, each.step, event):
            text = f"{name} sets it off." if name else "it breaks or runs out."
            text = f"{text} {tile_named(picture.terrain, event.tile).text}".strip()
            yield _note(each, (f"{event.name} goes off", f"{event.name} may go off"), NEUTRAL, "tile", text)


def _shows_itself(preview: Preview, step: int, event: grid.TileTriggered) -> bool:
    """Whether a tile's damage has a note of its own."""
    return any((hit.step, hit.event.label) == (step, event.name) for hit in preview.hits)


def _spawns(preview: Preview) -> Iterator[Note]:
    groups = defaultdict[tuple[int, str], list[Happening]](list)
    for each in preview.happenings:
        if isinstance(each.event, Spawned):
            groups[each.step, each.event.side].append(each)
    for alike in groups.values():
        spawned = [each.event for each in alike if isinstance(each.event, Spawned)]
        many, side = count(len(alike), "unit"), spawned[0].side
        titles = f"{many} {'appears' if len(alike) == 1 else 'appear'}", f"{many} may appear"
        names = listed([event.name for event in spawned[:3]] + (["more"] if len(spawned) > 3 else []))
        text = f"{names}." if side == "neutral" else f"{names}, to act from the next turn."
        yield _note(alike[-1], titles, side_color(side), "spawn", text)


def _tiles_laid(preview: Preview) -> Iterator[Note]:
    for each in preview.happenings:
        if isinstance(event := each.event, grid.TilesChanged) and (
            event.tile != FLOOR_TILE or event.how == "faded"
        ):
            squares = count(len(event.squares), "square")
            text = f"{squares} {'turns' if len(event.squares) == 1 else 'turn'} to {event.name}."
            titles = f"Leaves {event.name}", f"May leave {event.name}"
            if event.how == "faded":
                titles = "Tiles run out", "Tiles may run out"
            yield _note(each, titles, NEUTRAL, "tile", text)


def _progress(picture: GridObservation, preview: Preview) -> Iterator[Note]:
    met = {each.event.goal for each in preview.happenings if isinstance(each.event, GoalMet)}
    last = {
        each.event.goal: (each, each.event)
        for each in preview.happenings
        if isinstance(each.event, GoalChanged)
    }
    for number, (each, event) in last.items():
        goal, now = picture.objectives.goals[number - 1], picture.progress.states[number - 1]
        old, new = shown_progress(goal, now.progress), shown_progress(goal, event.progress)
        # That a turn will pass is no cause for alarm.
        is_clock = goal.kind == "lose" and any(isinstance(each, AfterTurn) for each in goal.conditions)
        if number not in met and new and new != old and not is_clock:
            text = f"{goal.text}, {old} → {new}." if old else f"{goal.text}, {new}."
            kind = {"win": "Objective", "lose": "Limit", "bonus": "Bonus"}[goal.kind]
            titles = f"{kind}: {new}", f"{kind}: {new}?"
            yield _note(each, titles, ALARM if goal.kind == "lose" else ALLY, "objective", text)
