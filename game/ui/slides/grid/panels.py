"""Chooses the panels that go with a caption on the grid."""

from collections.abc import Iterator

from game.ui.battle.shared.dice import Band
from game.ui.battle.shared.objectives import strip_items
from game.ui.battle.zobo.panels.lanes import Lane, blank_lanes, lane_units, revealed
from game.ui.battle.zobo.playback.banners import banner_for
from game.ui.battle.zobo.view import GridView
from game.ui.kit.palette import GOLD
from game.ui.slides.bouts.dice import Throw, die_panel
from game.ui.slides.grid.cards import banner_panel, card_panel, charges_panel, goals_panel
from game.ui.slides.grid.queues import MOST_LANES, queues_panel
from game.ui.slides.grid.subject import GridSubject
from game.ui.slides.slide import Panel
from game.ui.slides.sums import rows_of
from systems.core.events import Damaged, Rolled
from systems.core.text import capitalized
from systems.objectives.base import Words
from systems.objectives.events import Counted, GoalChanged, GoalMet
from systems.zobo.events import Fizzled, PhaseBegan, WoundUp

_MOST_CARDS = 3


def lanes_for(view: GridView, subject: GridSubject, names: list[str]) -> list[Lane]:
    """As a fight starts, the monsters' orders are face down, as they are for the players."""
    mode = view.mode
    start = mode.stage.start
    plans = view.overlays.queued(mode) if start.turn else {}
    if not subject.step.position:
        plans = {name: plan for name, plan in plans.items() if start.units[name].side == "player"}
    lanes = {lane.unit.id: lane for lane in mode.lanes() or blank_lanes(start, "player")}
    face_up = revealed([lanes[name] for name in names if name in lanes], plans, 0, start.turn)
    cut_short = getattr(subject.step.event, "cut_short", ())
    for lane in face_up:
        name, stage = lane.unit.id, mode.stage
        is_lost = name in cut_short or not stage.observation.units[name].present
        for step, chip in list(lane.chips.items()):
            if (name, step) in stage.done:
                # What has been played has its own chip, which says whether it failed.
                lane.chips[step] = lanes[name].chips.get(step, chip)
            elif is_lost and chip.kind != "idle":
                lane.chips[step] = chip._replace(fails=True)
    return face_up


def _queues(view: GridView, subject: GridSubject) -> Panel:
    everyone = (unit for picture in (subject.before, subject.after) for unit in lane_units(picture, "player"))
    names = list(dict.fromkeys(unit.id for unit in everyone))
    ranked = sorted(names, key=lambda name: (name not in subject.pointed, name not in subject.involved))
    names = [name for name in names if name in ranked[:MOST_LANES]]
    rows = subject.after.rows
    is_upright = len(rows) > len(rows[0]) and len(names) < MOST_LANES
    stage = view.mode.stage
    # Once the steps are over, the one in which they ended.
    step = stage.step or getattr(subject.step.event, "steps", -1) + 1
    return queues_panel(lanes_for(view, subject, names), max(1, len(names)), step, is_upright)


def panels_for(view: GridView, subject: GridSubject, words: Words, held: float | None) -> Iterator[Panel]:
    step, now, after = subject.step, view.mode.stage.observation, subject.after
    if step.is_summary:
        return
    event, points = step.event, step.points
    if isinstance(event, Rolled):
        faces = (Band(event.least, event.sides, "", GOLD),)
        yield die_panel(Throw(capitalized(event.purpose), event.sides, event.value, faces), held)
    if "objectives" in points or isinstance(event, GoalMet | GoalChanged | Counted):
        shown, planned = (
            strip_items(each.objectives, each.progress, each.turn, words) for each in (now, after)
        )
        yield goals_panel(shown, len(planned))
    elif event:
        phases = (e for n, e in subject.causes.items() if isinstance(e, PhaseBegan) and n < step.position)
        said = next((phase for phase in phases if phase.unit in points), event)
        if banner := banner_for(said, after.units.get(getattr(said, "unit", ""))):
            yield banner_panel(banner, held is not None)
    if "order" in points or "phases" in points:
        yield _queues(view, subject)
    units = {name: now.units.get(name, after.units[name]) for name in subject.pointed}
    winding = {getattr(event, "unit", "")} if isinstance(event, WoundUp | Fizzled) else set()
    slow = (event.source,) if isinstance(event, Damaged) and len(event.terms) > 1 else points
    winding |= {name for name in slow if name in after.units and after.units[name].sheet.weapon.wind_up[1]}
    for name in sorted(winding)[:2]:
        # The rules spend the charges as the swing starts, but they are its cause until it lands.
        swing = view.mode.stage.gestures.get(name)
        is_swinging = held is None and swing and swing.attack in subject.causes.values()
        yield charges_panel((subject.before if is_swinging else now).units.get(name, after.units[name]))
    is_listed = not {"party", "enemies", "momentum", "signature"}.isdisjoint(points)
    is_crowded = (
        winding or len(rows_of(step)) > 2 or "order" in points or ("objectives" in points and not is_listed)
    )
    if not is_crowded and (is_listed or not (event or subject.is_whole)):
        is_full = not step.position and len(units) == 1
        for name in list(units)[:_MOST_CARDS]:
            yield card_panel(units[name], after.units[name], now.turn, is_full)
