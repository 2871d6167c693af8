"""A grid fight on a slide: the game's own board, close up, with the caption's causes drawn on it."""

from collections.abc import Hashable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.ui.battle.shared.motion import FLOAT_TIME
from game.ui.battle.zobo.board import announcements, flourishes, marks, tells
from game.ui.battle.zobo.board.actors import Actors, Emphasis, Ghost, cast
from game.ui.battle.zobo.board.facing import has_sides
from game.ui.battle.zobo.board.ground import Ground
from game.ui.battle.zobo.board.poses import Actor, posed
from game.ui.battle.zobo.board.scenery import paint_room, room_key
from game.ui.battle.zobo.playback.floaters import Floater
from game.ui.battle.zobo.screen import theme_of
from game.ui.battle.zobo.view import GridView
from game.ui.kit.canvas import Baked, Canvas
from game.ui.kit.palette import ALARM, ALLY, BACKGROUND, GOLD
from game.ui.kit.writing import noting
from game.ui.slides.grid import causes
from game.ui.slides.grid.lens import GridShot, Lens, shot_of
from game.ui.slides.grid.notes import Notes, bars_text
from game.ui.slides.grid.panels import panels_for
from game.ui.slides.grid.subject import GridSubject
from game.ui.slides.pacing import AT_REST, eased
from game.ui.slides.slide import Panel
from game.ui.slides.take_scene import TakeScene
from systems.core.events import BarsChanged, Damaged, Event, StatusLost
from systems.objectives.base import Words
from systems.zobo.events import Moved, StepBegan
from systems.zobo.readiness import is_due

# Of a figure in a crowd that the caption is not about.
_FADED = 0.55
# Numbers that rose within this long of each other belong together.
_TOGETHER = 0.45
_MOST_NAMES = 6


class GridPicture:
    has_field = True

    def __init__(self, scene: TakeScene) -> None:
        assert isinstance(scene.view, GridView)
        self._scene, self._view = scene, scene.view
        self._opening = self._view.mode.stage.start.copy()
        self._theme = theme_of(scene.fight.scenario)
        self._actors, self._ground = Actors(self._theme), Ground(self._theme)
        self._subject: GridSubject | None = None
        # Where the camera is, where it set out from, and how long ago.
        self._shot: GridShot | None = None
        self._from: GridShot | None = None
        self._clock = 0.0
        self._room: dict[str, Baked] = {}
        self._frame: tuple[Hashable, pygame.Surface] = None, pygame.Surface((0, 0))
        # Those of the last frame.
        self.lens: Lens | None = None
        self.notes: Notes | None = None
        self.arrows: Sequence[causes.Arrow] = ()

    @property
    def subject(self) -> GridSubject:
        # A caption that is held before any time has passed was jumped to, and the camera cuts.
        return self._follow(eases=self._scene.held is None)

    def _follow(self, eases: bool) -> GridSubject:
        scene = self._scene
        if self._subject is None or self._subject.step is not scene.step:
            previous = min(scene.step.position, scene.steps[scene.at - 1].position) if scene.at else 0
            events = scene.tree.branch.events
            self._subject = GridSubject(self._opening, scene.fight.scenario, events, scene.step, previous)
            self._from, self._clock = self._shot if eases else None, 0
        return self._subject

    def update(self, seconds: float) -> None:
        self._follow(eases=True)
        self._clock += seconds

    def panels(self) -> Sequence[Panel]:
        scene = self._scene
        return list(panels_for(self._view, self.subject, Words(scene.tree.branch.names), scene.held))

    def paint_field(self, canvas: Canvas, rect: FRect) -> None:
        subject, scene, mode = self.subject, self._scene, self._view.mode
        # Tells are given with the orders, which no event says.
        told = [at for tell in mode.tells() if not subject.step.position for at in tell.squares]
        goal = shot_of([*subject.squares, *told], [*subject.wider, *told], rect)
        share = eased(max(self._clock, scene.held or 0))
        self._shot = self._from.toward(goal, share) if self._from else goal
        size = canvas.pixels(rect).size
        key = subject, self._shot, size, canvas.scale, mode, mode.time, scene.held is None
        if key != self._frame[0]:
            surface = self._frame[1] if self._frame[1].size == size else pygame.Surface(size)
            surface.fill(BACKGROUND)
            rows = subject.after.rows
            self.lens = Lens(canvas, rect, len(rows[0]), len(rows), self._shot)
            with noting(surface):
                self._paint(Canvas(surface, self.lens.scale), self.lens)
            self._frame = key, surface
        canvas.put(self._frame[1], *rect.topleft)

    def _played(self) -> list[Event]:
        """The causes so far. A turn that is still playing shows only those of the step in hand."""
        scene, subject = self._scene, self.subject
        found = [event for n, event in sorted(subject.causes.items()) if n < scene.position]
        if subject.step.is_summary and scene.held is None:
            return found[max((n for n, e in enumerate(found) if isinstance(e, StepBegan)), default=0) :]
        return found

    def _paint(self, canvas: Canvas, lens: Lens) -> None:
        subject, mode, is_held = self.subject, self._view.mode, self._scene.held is not None
        stage, time, played = mode.stage, mode.time, self._played()
        picture, is_summed = stage.observation, subject.step.is_summary and is_held
        if is_held:
            # Every figure is at rest. Held in mid-lunge or mid-fall, one would hide another.
            time += AT_REST
        emphasis = self._emphasis(is_held)
        actors = [actor for actor in cast(lens, stage, time, 0, emphasis) if actor.opacity > 0]
        actors += [posed(lens, stage, ghost.unit, [], time, 0, "") for ghost in emphasis.ghosts]
        taken = self._paint_floor(canvas, lens)
        if not is_summed:
            causes.paint_struck(canvas, lens, played)
        if not is_held:
            flourishes.paint_light(canvas, lens, stage, time)
            flourishes.paint_sweeps(canvas, lens, stage, time)
            announcements.paint_bursts(canvas, lens, stage, time, on_floor=True)
        else:
            marks.paint_outline(canvas, lens, subject.marked, GOLD, 2.5)
        for actor in actors:
            if actor.unit.id in subject.pointed:
                causes.paint_ring(canvas, lens, actor)
        self._actors.areas = self._ground.by_owner
        self._actors.paint(canvas, lens, stage, time, 0, emphasis)
        if not is_held:
            flourishes.paint_blows(canvas, lens, stage, time)
            announcements.paint_bursts(canvas, lens, stage, time, on_floor=False)
        if is_summed:
            # Of a whole turn, who hurt whom; or where they went, if nobody was hurt.
            blows: list[Event] = [event for event in played if isinstance(event, BarsChanged)]
            is_bloody = any(isinstance(event, Damaged) for event in blows)
            played = blows if is_bloody else [event for event in played if isinstance(event, Moved)]
        self.notes, self.arrows = Notes(canvas, lens, actors, taken), causes.arrows_of(picture, played)
        causes.add_arrows(self.notes.captions, lens, self.arrows)
        if not is_summed:
            self.notes.add_floaters(self._floaters(is_held))
        if is_held:
            self._name(self.notes, actors)
        self.notes.captions.paint(canvas)
        if not is_held:
            flourishes.paint_turn_card(canvas, lens, stage, time)
            flourishes.paint_cut_ins(canvas, lens, stage, time)

    def _emphasis(self, is_held: bool) -> Emphasis:
        """Whoever the caption is about stays as a ghost, if they have just left the field."""
        subject, stage = self.subject, self._view.mode.stage
        units = stage.observation.units
        was_there = {unit.id for unit in subject.before.on_field()} & subject.involved
        gone = [unit for unit in units.values() if unit.id in {*was_there, *subject.pointed} and is_held]
        is_crowd = len(stage.observation.on_field()) > _MOST_NAMES
        return Emphasis(
            makes_room=True,
            halos=dict.fromkeys(subject.pointed, GOLD),
            ghosts=[
                Ghost(unit, unit.at, ALARM if unit.state == "dead" else ALLY, 0.85)
                for unit in gone
                if unit.state in ("dead", "escaped")
            ],
            faded={
                name: _FADED
                for name in units
                if is_crowd and not subject.is_whole and name not in subject.involved
            },
        )

    def _floaters(self, is_held: bool) -> list[Floater]:
        mode = self._view.mode
        alive = [each for each in mode.stage.floaters if 0 <= mode.time - each.time < FLOAT_TIME]
        if not is_held:
            return alive
        subject = self.subject
        since = max(mode.stage.stepped, max((each.time for each in alive), default=0) - _TOGETHER)
        own = {*subject.marked, *subject.pointed, getattr(subject.step.event, "unit", "")}
        return [
            each
            for each in alive
            if subject.step.event
            and each.time >= since
            and (subject.is_whole or (each.unit or each.at) in own)
        ]

    def _name(self, notes: Notes, actors: Sequence[Actor]) -> None:
        """Those pointed at come first, and so get the best places."""
        subject = self.subject
        is_summary, before = subject.step.is_summary, subject.before.units
        changes = {a.unit.id: bars_text(a.unit, before.get(a.unit.id), is_summary) for a in actors}
        ranked = sorted(
            actors,
            key=lambda a: (
                a.unit.id not in subject.pointed,
                not changes[a.unit.id],
                -abs(a.unit.hp - before.get(a.unit.id, a.unit).hp),
            ),
        )
        is_few = len(actors) <= _MOST_NAMES
        if subject.is_whole and not subject.step.event and is_few:
            notes.add_tiles(self._view.mode.stage.observation)
        for actor in list({actor.unit.id: actor for actor in ranked}.values())[:_MOST_NAMES]:
            name = actor.unit.id
            is_pointed, is_told = name in subject.pointed, name in subject.involved
            change = changes[name] if is_pointed or (is_told and subject.is_whole) else ""
            if is_pointed or change or (is_few and (is_told or subject.is_whole or not subject.step.event)):
                notes.add_name(actor, change, is_pointed, is_summary or not (is_few and actor.unit.present))
            if isinstance(lost := subject.step.event, StatusLost) and lost.unit == name and is_pointed:
                notes.add_word(actor, f"{lost.name} ends")
            if is_pointed and not subject.step.event and has_sides(actor.unit):
                notes.add_sides(actor.unit)

    def _paint_floor(self, canvas: Canvas, lens: Lens) -> list[FRect]:
        """Returns the places of its labels."""
        mode, ground = self._view.mode, self._ground
        picture = mode.stage.observation
        room = partial(paint_room, camera=lens, theme=self._theme, terrain=picture.terrain)
        canvas.baked(
            self._room, "room", lens.viewport, (lens.key, lens.scale, room_key(picture.terrain)), room
        )
        tells.shade_tells(canvas, lens, mode.tells(), picture.terrain)
        ground.update(mode, None, None)
        ground.paint_under(canvas, lens, picture)
        now = mode.falling()
        later = [tell for tell in mode.tells() if tell not in now]
        steps = tells.step_labels(lens, picture, later, now, ())
        tells.paint_later_tells(canvas, lens, later, steps, "", tells.THIN if now else tells.PLAIN)
        tells.paint_tells(canvas, lens, now, picture.terrain, True)
        tells.paint_charges(canvas, lens, now, picture)
        for unit in picture.units.values():
            if is_due(unit, picture.turn):
                marks.paint_arrival(canvas, lens, unit)
        return ground.paint_labels(canvas, lens, picture, [label.rect for label in steps])
