"""What pressing a row of the form, or one of its buttons, does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.edit import building, changes, choices, grid
from game.edit.deleting import deleting, without_orphans
from game.edit.form import MORE, Row
from game.edit.nodes import UNKNOWN, node_at
from game.edit.revision import Revision
from game.edit.roles import role_of
from game.edit.toml_text import dig
from game.edit.uses import COUNTERS
from game.edit.words import shown
from game.load.catalog import BASE
from game.scenario.read.lines import Path
from game.scenario.validate.validation import plain
from game.ui.battle.shared.view import UnitEditor
from game.ui.kit.widgets import Command
from game.ui.screens.editor.asking import Asker
from game.ui.screens.editor.shape import ShapeScene
from game.ui.screens.editor.state import EditorState
from systems.core.text import fold, listed


def name_of(path: Path) -> str:
    """A key within its unit, as in `weapon.damage`."""
    return ".".join(map(str, path[2:] if path[0] == "unit" else path))


def _clearing(fight: Revision, path: Path) -> tuple[Revision, list[str]]:
    return without_orphans(fight, building.clearing(fight, path))


def delete(
    scene: EditorState, path: Path, how: Callable[[Revision, Path], tuple[Revision, list[str]]] = deleting
) -> None:
    """Something that has an id, such as a unit or a zone, and what cannot do without it."""
    owners: list[str] = []

    def edit(fight: Revision) -> Revision:
        left, found = how(fight, path)
        owners.extend(found)
        return left

    scene.change(edit)
    if path[0] == "unit" and len(path) == 2:
        scene.select(None)
    if owners:
        where = listed(owners if len(owners) <= 3 else [*owners[:2], f"{len(owners) - 2} more"])
        scene.tell(f"Also changed or removed, as they needed it: {where}. Undo brings it all back.")


class Fields:
    def __init__(self, scene: EditorState, show: Callable[[Path], object]) -> None:
        self._scene, self._show, self._asker = scene, show, Asker(scene)

    def buttons(self, row: Row) -> list[Command]:
        """Each one's `hint` is the key that presses it while its row has the focus."""
        name, kind = name_of(row.path), row.kind
        if row.path[-1] == MORE or row.is_ticked:
            return []
        if kind.sort == "number" or (
            kind.sort == "amount" and row.path[-1] == "amount" and type(row.value) is int
        ):
            return [
                Command(f"less:{name}", "Less", partial(self._step, row, -1), icon="minus", hint="←"),
                Command(f"more:{name}", "More", partial(self._step, row, 1), icon="plus", hint="→"),
            ]
        add = partial(self._add, row)
        if kind.item and isinstance(row.value, dict | list | None):
            return [*self._as_played(row), Command(f"add:{name}", "Add one", add, icon="plus", hint="A")]
        if role_of(kind) in ("condition", "objective") and row.folds:
            return [Command(f"add:{name}", "Add a condition that must hold too", add, icon="plus", hint="A")]
        if self._is_named(row):
            return [Command(f"rename:{name}", "Rename", partial(self._rename, row), icon="pencil", hint="N")]
        if row.entry and row.folds:
            return [Command(f"swap:{name}", "Choose another", partial(self.edit, row), icon="swap", hint="A")]
        if target := self._named_entry(row):
            words = f"Change this {target[0]}"
            return [Command(f"open:{name}", words, partial(self._open, *target), icon="sliders", hint="A")]
        return []

    def _as_played(self, row: Row) -> list[Command]:
        """Off the grid, a turn has answers that its order leaves out, such as reactions."""
        scene, member = self._scene, self._scene.member
        if not (member and row.path[2:] in (("script",), ("opening",)) and grid.has_map(scene.now)):
            return []
        lines = scene.as_played(member.id)
        take = partial(self._take_lines, row.path, lines)
        words = "Use its orders from the last fight"
        return [Command(f"played:{name_of(row.path)}", words, take, icon="log", hint="L")] if lines else []

    def _take_lines(self, path: Path, lines: list[str]) -> None:
        self._scene.change(lambda fight: changes.setting(fight, path, lines))
        self._show(path)

    def _is_named(self, row: Row) -> bool:
        """Whether it stands under an id of the designer's choosing."""
        if row.path[0] == COUNTERS:
            return len(row.path) == 2
        if not (row.is_item and row.kind.model and isinstance(row.path[-1], str)):
            return False
        group = node_at(self._scene.now, row.path[:-1]).kind
        return group.sort == "named" and not group.choices

    def _named_entry(self, row: Row) -> tuple[str, str] | None:
        fight, key = self._scene.now, fold(str(row.value))
        kind = choices.entry_kind(fight, row.kind.names, key)
        return (kind, key) if kind and row.path[-1] != BASE and key in fight.catalog.ids(kind) else None

    def _open(self, kind: str, key: str) -> None:
        self._scene.change(lambda fight: building.owning(fight, kind, key))
        self._show((kind, key))

    def clearer(self, row: Row) -> Command | None:
        name, path = name_of(row.path), row.path
        if row.is_item or row.kind is UNKNOWN or (role_of(row.kind) == "condition" and row.own):
            return Command(f"remove:{name}", "Remove", partial(self._remove, row), icon="close", hint="Del")
        if row.own and not self._is_essential(row):
            reset = partial(self._scene.change, lambda fight: building.resetting(fight, path))
            return Command(
                f"reset:{name}", "Back to the catalog's, or the default", reset, icon="undo", hint="Del"
            )
        return None

    def _is_essential(self, row: Row) -> bool:
        """Whether nothing would take its place. An entry can fall back on the catalog's."""
        fight, path = self._scene.now, row.path
        if len(path) == 1:
            return bool(row.entry or row.lists_sentences or path == ("zone",))
        holder = node_at(fight, path[:-1])
        is_based = len(holder.path) > 2 or (path[0] != "unit" and dig(fight.written, (*path[:2], BASE)))
        is_needed = row.kind.required or (path[0] == "zone" and path[-1] != "size")
        return path[-1] == BASE or (is_needed and not (holder.entry and is_based))

    def _remove(self, row: Row) -> None:
        scene, path, base = self._scene, row.path, (*row.path[:2], BASE)
        before = dig(scene.now.written, base)
        delete(scene, path, deleting if self._is_named(row) or dig(row.value, ("id",)) else _clearing)
        if before and len(path) > 2 and path != base and not dig(scene.now.written, base):
            scene.tell(
                f"That came from the catalog's '{shown(before)}', so the rest is now written out in full."
            )
        if scene.focus:
            self._show(path[:-1])

    def _step(self, row: Row, steps: int) -> None:
        if type(row.value) not in (int, float):
            # There is nothing to count from.
            self.edit(row)
            return
        value, fight = row.kind.stepped(row.value, steps), self._scene.now
        # An amount's limits are known only to the loader.
        is_amount = row.kind.sort == "amount" and not fight.problem_at(row.path)
        if value == row.value or (is_amount and changes.setting(fight, row.path, value).problem_at(row.path)):
            self._scene.toast(
                f"{row.label} cannot be {'more' if steps > 0 else 'less'} than {shown(row.value)}"
            )
        else:
            self._scene.change(lambda fight: changes.setting(fight, row.path, value))

    def edit(self, row: Row) -> None:
        fight, key = self._scene.now, row.path[-1]
        if key == "shape" and row.kind.sort == "text" and grid.has_map(fight):
            self._scene.app.open(ShapeScene(self._scene, row.path[:-1]))
        elif row.path[0] == COUNTERS or (key == "id" and row.kind.sort == "text" and row.value is not None):
            self._rename(row)
        else:
            self._asker.value(fight, row.path, self._take)

    def _add(self, row: Row) -> None:
        self._asker.item(self._scene.now, row.path, self._take)

    def _rename(self, row: Row) -> None:
        old = row.path[-1] if self._is_named(row) else row.value
        self._asker.rename(self._scene.now, row.path, shown(old), self._take)

    def _take(self, draft: Revision, path: Path) -> None:
        is_new, effect = self._scene.now.value(path) is None, (*path, "effects", 0)
        self._scene.change(lambda _: draft)
        if is_new and draft.value(effect):
            # Its numbers are what a designer sets next.
            self._show(effect)
        if isinstance(draft.value(path), dict | list) or isinstance(path[-1], int):
            self._show(path)

    def outfit(self, unit_editor: UnitEditor) -> None:
        scene = self._scene
        member, scenario = scene.member, scene.now.scenario
        assert member and scenario

        def done(table: dict[str, Any]) -> None:
            scene.change(lambda fight: changes.outfitting(fight, member.path, table))

        table = plain(scene.now.value(member.path)) | {"name": member.name, "figure": member.figure}
        unit_editor.open(scene.app, scenario, table, done)
