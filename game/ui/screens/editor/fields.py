"""What pressing a row of the form, or one of its buttons, does."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from components.units import Side
from game.edit import changes, grid
from game.edit.form import UNKNOWN, Row, label_of, shown
from game.edit.kinds import Kind
from game.edit.revision import Revision
from game.edit.text import dig
from game.errors import ScenarioError
from game.load.catalog import BASE
from game.load.entries import TEMPLATE
from game.mods.errors import ModError
from game.mods.files import find_mod
from game.scenario.read.lines import Path
from game.scenario.validate.validation import plain
from game.ui.battle.shared.view import UnitEditor
from game.ui.kit.disk import legible
from game.ui.kit.prompt import MOST, Prompt
from game.ui.kit.widgets import Command
from game.ui.screens.editor.shape import ShapeScene
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.teams import entry_card
from game.ui.screens.shared.gallery import Card, Gallery
from systems.core.orders import fold

# Gives the fight with a value written in.
Write = Callable[[Revision, Any], Revision]


def name_of(path: Path) -> str:
    """A key within its unit, as in `weapon.damage`."""
    return ".".join(map(str, path[2:] if path[0] == "unit" else path))


def _mod_summary(name: str, rules: str) -> str:
    try:
        mod = find_mod(name)
    except ModError as error:
        return f"It is broken. {legible(error.mistakes[0].message)}"
    if mod and not mod.is_for(rules):
        return f"It is only for {' and '.join(mod.rules)}."
    return mod.description if mod else ""


class Fields:
    def __init__(self, scene: EditorState, show: Callable[[Path], object]) -> None:
        self._scene, self._show = scene, show

    def buttons(self, row: Row) -> list[Command]:
        """Each one's `hint` is the key that presses it while its row has the focus."""
        name, kind = name_of(row.path), row.kind
        if kind.sort == "number":
            return [
                Command(f"less:{name}", "Less", partial(self._step, row, -1), icon="minus", hint="←"),
                Command(f"more:{name}", "More", partial(self._step, row, 1), icon="plus", hint="→"),
            ]
        if kind.item and (row.folds or row.value is None):
            return [Command(f"add:{name}", "Add one", partial(self._add, row), icon="plus", hint="A")]
        if row.entry and row.folds:
            return [Command(f"swap:{name}", "Choose another", partial(self.edit, row), icon="swap", hint="A")]
        return []

    def clearer(self, row: Row) -> Command | None:
        name, path = name_of(row.path), row.path
        if row.is_item or row.kind is UNKNOWN:
            return Command(f"remove:{name}", "Remove", partial(self._remove, path), icon="close", hint="Del")
        if row.own and not (row.kind.required and len(path) == 3) and path[-1] != BASE:
            reset = partial(self._scene.change, lambda fight: changes.resetting(fight, path))
            return Command(
                f"reset:{name}", "Back to the catalog's, or the default", reset, icon="undo", hint="Del"
            )
        return None

    def _remove(self, path: Path) -> None:
        scene, base = self._scene, (*path[:2], BASE)
        before = dig(scene.now.written, base)
        scene.change(lambda fight: changes.removing(fight, path))
        if before and path != base and not dig(scene.now.written, base):
            scene.tell(
                f"That came from the catalog's '{shown(before)}', so the rest is now written out in full."
            )
        if scene.focus:
            self._show(path[:-1])

    def _step(self, row: Row, steps: int) -> None:
        if type(row.value) not in (int, float):
            # There is nothing to count from.
            self.edit(row)
        elif (value := row.kind.stepped(row.value, steps)) == row.value:
            self._scene.toast(f"{row.label} cannot be {'more' if steps > 0 else 'less'} than {shown(value)}")
        else:
            self._scene.change(lambda fight: changes.setting(fight, row.path, value))

    def edit(self, row: Row) -> None:
        def write(fight: Revision, value: Any) -> Revision:
            return changes.setting(fight, row.path, value)

        if row.path[-1] == "shape" and row.kind.sort == "text" and grid.has_map(self._scene.now):
            self._scene.app.open(ShapeScene(self._scene, row.path[:-1]))
        elif row.kind.sort == "switch":
            self._scene.change(lambda fight: write(fight, row.value is not True))
        else:
            self._ask(row, row.kind, row.path, write, row.value)

    def _add(self, row: Row) -> None:
        item, path = row.kind.item, row.path
        assert item
        if row.kind.sort == "list":
            place = (*path, len(row.value or ()))
            self._ask(row, item, place, lambda fight, value: changes.appending(fight, path, value), None)
            return

        def add(name: str) -> None:
            place = (*path, fold(name))
            self._take(lambda fight, value: changes.setting(fight, place, value), place, item.starter())

        def why_not(name: str) -> str:
            return (
                "type a name" if not fold(name) else "it has one of this name" if fold(name) in taken else ""
            )

        taken, app = row.value or {}, self._scene.app
        if row.kind.choices:
            names = [name for name in row.kind.choices if name not in taken]
            self._pick(row, [Card(f"pick:{name}", label_of(name), "", partial(add, name)) for name in names])
        else:
            app.open(Prompt(app, f"Add to {row.label}", "A name for it, as in tail-sweep", "", why_not, add))

    def _take(self, write: Write, path: Path, value: Any) -> None:
        self._scene.change(lambda fight: write(fight, value))
        if isinstance(value, dict | list) or isinstance(path[-1], int):
            self._show(path)

    def _ask(self, row: Row, kind: Kind, path: Path, write: Write, old: Any) -> None:
        take = partial(self._take, write, path)
        if row.entry or kind.sort == "choice":
            cards = self._entries(row, kind, take) if row.entry else self._choices(row, kind, take, old)
            if path[-1] == "figure":
                typed = partial(self._type, row, Kind("text"), path, write, None)
                words = "A PNG or SVG beside the file." + (
                    "" if self._scene.now.path else " Save the fight first."
                )
                cards.insert(0, Card("typed", "Your own picture", words, typed))
            if kind.optional and old is not None:
                cards.append(Card("none", "None", "", partial(self._remove, path)))
            self._pick(row, cards)
        elif kind.sort in ("table", "list", "named"):
            take(kind.starter())
        else:
            self._type(row, kind, path, write, old)

    def _pick(self, row: Row, cards: list[Card]) -> None:
        if not cards:
            self._scene.toast("there is nothing more to choose from")
            return
        self._scene.app.open(Gallery(self._scene.app, row.label, lambda: cards, row.kind.about))

    def _entries(self, row: Row, kind: Kind, take: Callable[[Any], None]) -> list[Card]:
        fight = self._scene.now
        cards = [
            entry_card(fight, row.entry, key, None, partial(take, key))
            for key in fight.catalog.ids(row.entry)
        ]
        if not (row.folds and row.kind is kind):
            own = partial(take, kind.starter(f"new-{row.entry}"))
            cards.append(Card("blank", "From nothing", f"A new {row.entry}, for this unit alone.", own))
        return cards

    def _choices(self, row: Row, kind: Kind, take: Callable[[Any], None], old: Any) -> list[Card]:
        fight, member = self._scene.now, self._scene.member
        side = member.side if member else "enemy"

        def card(choice: str) -> Card:
            choose = partial(take, choice)
            if row.path[-1] == BASE:
                return entry_card(fight, fight.format.units[side][0], choice, side, choose)
            if kind.names == TEMPLATE:
                its: Side = (
                    "enemy" if choice in fight.catalog.ids(fight.format.units["enemy"][0]) else "player"
                )
                return entry_card(fight, fight.format.units[its][0], choice, its, choose)
            figure = choice if row.path[-1] == "figure" else ""
            text = (
                _mod_summary(choice, fight.rules)
                if row.path[0] == "mods"
                else dict(kind.meanings).get(choice)
            )
            return Card(
                f"pick:{choice}", label_of(str(choice)) or "Nothing", text or "", choose, figure, side
            )

        chosen = fold(str(old))
        return [
            card(each)._replace(badge="check" if fold(str(each)) == chosen else "") for each in kind.choices
        ]

    def _type(self, row: Row, kind: Kind, path: Path, write: Write, old: Any) -> None:
        scene = self._scene
        if len(shown(old)) > MOST:
            scene.toast(
                f"text of over {MOST} characters does not fit here; change it in the file, or reset it"
            )
            return

        def written(fight: Revision, typed: str) -> Revision:
            if not typed.strip() and kind.optional:
                return changes.removing(fight, path)
            return write(fight, kind.read(typed))

        @cache
        def why_not(typed: str) -> str:
            try:
                return written(scene.now, typed).problem_at(path).split("': ", 1)[-1]
            except (ScenarioError, ValueError):
                # Using it says why.
                return ""

        def accept(typed: str) -> None:
            if typed != shown(old) or old is None:
                scene.change(lambda fight: written(fight, typed))
            if isinstance(path[-1], int):
                self._show(path)

        scene.app.open(Prompt(scene.app, row.label, kind.hint, shown(old), why_not, accept))

    def outfit(self, unit_editor: UnitEditor) -> None:
        scene = self._scene
        member, scenario = scene.member, scene.now.scenario
        assert member and scenario

        def done(table: dict[str, Any]) -> None:
            scene.change(lambda fight: changes.outfitting(fight, member.path, table))

        table = plain(scene.now.value(member.path)) | {"name": member.name, "figure": member.figure}
        unit_editor.open(scene.app, scenario, table, done)
