"""The view of any bout."""

from collections.abc import Iterable, Mapping
from functools import partial

from pygame import FRect

from components.flow import Decision
from game.battle import View
from game.ui.battle.bouts import words
from game.ui.battle.bouts.screen import C, S
from game.ui.battle.bouts.stage import R
from game.ui.battle.shared.sheet import SheetPage
from game.ui.battle.stage.overlays import Prospect
from game.ui.battle.stage.view import StageView
from game.ui.kit.canvas import Point
from game.ui.kit.page import Passage, heading
from game.ui.kit.widgets import Command
from systems.bouts.overdrives import is_due
from systems.bouts.state import BoutUnit

_CONTROLS = (
    (
        "Click, or ↑ ↓ and Enter",
        "Choose a line, then its target. A click on a target uses the highlighted line.",
    ),
    ("1–9", "Choose that line of the menu"),
    ("Esc or right-click", "Stop aiming"),
    ("S", "Do nothing this turn"),
    ("G · T", "Let the AI give this order · type it"),
    ("I, or right-click", "A unit's sheet"),
)


def bout_controls(title: str, *own: tuple[str, str]) -> list[Passage]:
    lines = (_CONTROLS[0], *own, *_CONTROLS[1:])
    return [heading(f"A turn of {title}"), *(Passage(text, lead=keys) for keys, text in lines)]


class BoutView(StageView[R, S, C]):
    chooser_type: type[C]

    def make_chooser(self, view: View) -> C | None:
        assert view.decision
        return self.chooser_type(
            self.stage.state, view.decision, partial(self.commit_for, view), self._last_target
        )

    def inspect(self, unit: str) -> None:
        scene, stage = self.scene, self.stage

        def describe(unit: BoutUnit) -> Iterable[Passage]:
            return words.passages(
                stage.state, unit, stage.stats(unit), stage.facts(unit), stage.abilities(unit)
            )

        scene.app.open(SheetPage(scene.app, stage.placed, unit, describe))

    def prospects(self, unit: str) -> Mapping[str, Prospect]:
        state = self.stage.state.copy()
        state.bout.overdriven &= state.markers.acting == unit
        state.markers.acting = unit
        decision = Decision("turn", unit, state.actor.side)
        found = self.chooser_type(state, decision, dict, "").prospects()
        if is_due(state):
            state.bout.overdriven = True
            for name, then in self.chooser_type(state, decision, dict, "").prospects().items():
                first = found.get(name)
                found[name] = (
                    Prospect(first.damage + then.damage, f"{first.means} + {then.means}") if first else then
                )
        return found

    def helpers(self) -> list[Command]:
        skip = [self.chooser.skip()] if self.chooser and self.chooser.is_turn else []
        return [*skip, *super().helpers()]

    def spots(self) -> Mapping[str, FRect]:
        layout = self.screen.layout
        below = FRect(layout.caption.x - 30, layout.signature.bottom + 10, layout.caption.width + 60, 0)
        return {**super().spots(), "signature": layout.signature, "guide": below}

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        super().on_motion(point, buttons)
        kind, *numbers = (self.scene.attended or "").split(":")
        if (chooser := self.chooser) is None or chooser.aiming or kind not in ("entry", "way"):
            return
        # The panel may be a few frames behind the chooser, and so list other entries.
        entries, index = chooser.tabs[chooser.tab], int(numbers[0])
        if index < len(entries):
            way = int(numbers[1]) if kind == "way" else entries[index].usual
            if way < len(entries[index].ways) and (index, way) != (chooser.index, chooser.way_number):
                chooser.point_at(index, way)
