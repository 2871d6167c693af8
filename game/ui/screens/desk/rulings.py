"""The desk's tab of rulings. Each asks for its parts one at a time, and offers what the rules allow."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

from pygame import FRect

from components.grid import Square
from game.load.spare_entries import CatalogChoice
from game.rulings.making import MOST_TURNS
from game.scenario.scenario import Scenario
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM, GOLD, TEXT, side_color
from game.ui.kit.toggles import chip
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.desk.cards import Take, status_card, tile_card, unit_card
from game.ui.screens.desk.entries import Entries
from game.ui.screens.desk.pointing import Ask, RulingMode
from game.ui.screens.lab.tabs import Lab, Tab, paint_heading
from game.ui.screens.shared.gallery import Card, Gallery
from systems.core.events import Ruled
from systems.core.orders import OrderRefused
from systems.core.text import capitalized, count
from systems.zobo.board import GridUnit
from systems.zobo.squares import square_name

_MakeCard = Callable[[Scenario, CatalogChoice, Take], Card]
_SIDES = {"enemy": "Monster", "player": "Hero", "neutral": "Neutral"}


class RulingsTab(Tab):
    name, icon = "Rulings", "crown"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        # How long a status is given for, and the side that a new unit joins.
        self._turns, self._side = 2, "enemy"

    @property
    def _why_not_now(self) -> str:
        scene = self.lab.fight
        return "" if scene.battle.pending and not scene.playback else Entries(scene).why_not_now

    def _why_not(self, ruling: str) -> str | None:
        return self.lab.fight.battle.why_not_edit("", ruling)

    def _rule(self, ruling: str) -> None:
        scene = self.lab.fight
        if refusal := self._why_not_now or self._why_not(ruling):
            scene.toast(refusal)
            return
        plans = scene.tree.branch.plans
        try:
            scene.replay.edit("", ruling)
        except OrderRefused as error:
            scene.toast(str(error))
            return
        # A unit that is removed keeps its orders, in case that is undone.
        scene.tree.branch.plans = plans if scene.battle.pending else {}
        scene.seek(len(scene.tree.branch.events), paused=False)
        scene.toast(self._made()[-1], good=True)

    def _point(self, ask: Ask) -> None:
        scene, view = self.lab.fight, Entries(self.lab.fight).view
        scene.note_plans()
        del self.lab.app.scenes[1:]
        # While a die is asked for, this keeps its table from opening again.
        scene.asking, scene.focus, self.lab.focus = True, None, None
        view.mode = RulingMode(scene, ask, lambda: view.board.camera)

    def _ask_unit(self, words: str, units: Iterable[str], take: Callable[[GridUnit], object]) -> None:
        self._point(Ask(words, units=tuple(units), take_unit=take))

    def _square_for(self, words: str, before: str, after: str = "") -> Ask:
        """The ruling is `before` and `after` the square's name."""

        def whole(square: Square) -> str:
            return f"{before} {square_name(square)}{after}"

        return Ask(words, lambda at: self._why_not(whole(at)), lambda at: self._rule(whole(at)))

    def _choose(
        self,
        title: str,
        card: _MakeCard,
        choices: Iterable[CatalogChoice],
        take: Callable[[CatalogChoice], object],
    ) -> None:
        cards = [card(self.lab.fight.fight.scenario, choice, partial(take, choice)) for choice in choices]
        cards = [each._replace(id=f"pick:{each.id}") for each in cards]
        del self.lab.app.scenes[1:]
        self.lab.app.open(Gallery(self.lab.app, title, lambda: cards))

    def _move(self) -> None:
        def where(unit: GridUnit) -> None:
            ask = self._square_for(f"Click where {unit.name} goes", f"Move {unit.id} to")
            self._point(ask._replace(units=(unit.id,)))

        units = self.lab.fight.battle.observe("player").units
        held = self.lab.fight.battle.ruling_choices().held
        self._ask_unit("Click the unit to move", (u for u in held if not units[u].sheet.part_of), where)

    def _give(self) -> None:
        choices = self.lab.fight.battle.ruling_choices()

        def ruling(unit: str, status: CatalogChoice) -> str:
            return f"Give {status.id} to {unit} for {self._turns} turns"

        def whom(status: CatalogChoice) -> None:
            units = (unit for unit in choices.held if not self._why_not(ruling(unit, status)))
            self._ask_unit(f"Click who gets {status.name}", units, lambda u: self._rule(ruling(u.id, status)))

        self._choose("Give a status", status_card, choices.statuses, whom)

    def _lift(self) -> None:
        held = self.lab.fight.battle.ruling_choices().held

        def which(unit: GridUnit) -> None:
            title = f"Lift from {unit.name}"
            self._choose(
                title,
                status_card,
                held[unit.id],
                lambda status: self._rule(f"Lift {status.id} from {unit.id}"),
            )

        self._ask_unit("Click who loses a status", filter(held.__getitem__, held), which)

    def _add(self) -> None:
        def where(entry: CatalogChoice) -> None:
            words = f"Click where {entry.name} appears"
            self._point(self._square_for(words, f"Add {entry.id} at", f" as {self._side}"))

        units = self.lab.fight.battle.ruling_choices().units
        in_order = sorted(
            units, key=lambda unit: ((unit.side == "player") != (self._side == "player"), unit.name)
        )
        self._choose("Add a unit", unit_card, in_order, where)

    def _remove(self) -> None:
        held = self.lab.fight.battle.ruling_choices().held
        units = (unit for unit in held if not self._why_not(f"Remove {unit}"))
        self._ask_unit("Click the unit to remove", units, lambda unit: self._rule(f"Remove {unit.id}"))

    def _paint_tiles(self) -> None:
        def where(tile: CatalogChoice) -> None:
            def far_corner(square: Square) -> None:
                start = f"Paint {tile.id} at {square_name(square)} to"
                ask = self._square_for("Click it again, or the far corner of a box", start)
                self._point(ask._replace(corner=square))

            ask = self._square_for(f"Click a square for {tile.name}", f"Paint {tile.id} at")
            self._point(ask._replace(take_square=far_corner))

        self._choose("Paint a tile", tile_card, self.lab.fight.battle.ruling_choices().tiles, where)

    def _made(self) -> list[str]:
        branch = self.lab.fight.tree.branch
        told = zip(branch.lines, branch.line_positions, strict=True)
        return [line.text for line, position in told if isinstance(branch.events[position - 1], Ruled)]

    def key(self) -> Hashable:
        branch = self.lab.fight.tree.branch
        shown = len(self.lab.fight.battle.events)
        return branch, len(branch.events), shown, self._why_not_now, self._turns, self._side

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        now, row = self._why_not_now, FRect(rect.x, rect.y + 2, rect.width, 32)
        choices = self.lab.fight.battle.ruling_choices()
        lacking = {
            "give": "" if choices.statuses else "this fight has no statuses",
            "lift": "" if any(choices.held.values()) else "nobody has a status",
        }
        kinds = (
            ("move", "Move a unit", self._move, "boot", None),
            ("give", "Give a status", self._give, "toxin", self._paint_turns),
            ("lift", "Lift a status", self._lift, "purify", None),
            ("add", "Add a unit", self._add, "spawn", self._paint_sides),
            ("remove", "Remove a unit", self._remove, "trash", None),
            ("paint", "Paint a tile", self._paint_tiles, "tile", None),
        )
        for name, label, run, icon, paint_more in kinds:
            refusal = now or lacking.get(name, "")
            button(canvas, row.copy(), Command(f"rule:{name}", label, run, (), icon, "", refusal))
            if paint_more:
                paint_more(canvas, FRect(row.x + 14, row.bottom + 4, row.width - 14, 26))
            row.y += 72 if paint_more else 38
        paint_heading(canvas, "Made so far", rect, row.y + 14)
        area, made = FRect(rect.x, row.y + 28, rect.width, rect.bottom - row.y - 28), self._made()[::-1]
        for number, place in self.scroll.rows(area, 42, len(made)):
            words = capitalized(made[number].removeprefix("Ruling: "))
            canvas.paragraph(words, place.x, place.y, place.width, 14, DIM if number else TEXT, 2)
        if not made:
            words = "A ruling goes into the log, the recording and the post. Undo takes the last one back."
            canvas.paragraph(words, area.x, area.y, area.width, 14, DIM)
        self.paint_scroll(canvas, area)

    def _paint_turns(self, canvas: Canvas, row: FRect) -> None:
        words = f"For {count(self._turns, 'turn')}"
        canvas.text(words, row.x, row.centery, 14, GOLD, "medium")
        for way, label, icon, inset in ((-1, "Shorter", "minus", 58), (1, "Longer", "plus", 26)):
            change = partial(setattr, self, "_turns", (self._turns + way - 1) % MOST_TURNS + 1)
            step = Command(f"turns{way:+}", label, change, icon=icon)
            icon_button(canvas, FRect(row.right - inset, row.y, 26, 26), step)

    def _paint_sides(self, canvas: Canvas, row: FRect) -> None:
        pitch = (row.width + 3) / len(_SIDES)
        for number, (side, label) in enumerate(_SIDES.items()):
            cell = FRect(row.x + number * pitch, row.y, pitch - 3, row.height)
            choose = partial(setattr, self, "_side", side)
            target = Target(f"as:{side}", cell, choose, tip="The side that a new unit joins")
            chip(canvas, target, label, side == self._side, side_color(side), 13)
