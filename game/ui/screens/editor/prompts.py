"""The form's questions whose answer is typed: a value, or an id."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from game.edit import changes, renaming, tile_signs
from game.edit.nodes import Node
from game.edit.revision import Revision
from game.edit.roles import condition_keys
from game.edit.words import label_of, shown
from game.errors import ScenarioError
from game.scenario.read.lines import Path
from game.ui.kit.prompt import MOST, Prompt
from game.ui.screens.editor import cards
from game.ui.screens.editor.line_prompt import LinePrompt
from game.ui.screens.editor.lines import helper_for
from game.ui.screens.editor.state import EditorState
from systems.core.orders import OrderRefused
from systems.core.text import fold

Edit = Callable[[], Revision]
# Takes the draft once a question is answered, and the path of what was set or added.
Then = Callable[[Revision, Path], object]


class Prompts:
    def __init__(self, scene: EditorState) -> None:
        self._scene, self._app = scene, scene.app

    def _step(self, edit: Edit, path: Path, then: Then) -> None:
        if draft := self._scene.attempt(edit):
            then(draft, path)

    def _set(self, fight: Revision, path: Path, then: Then, value: Any) -> None:
        self._step(partial(changes.placing, fight, path, value), path, then)

    def _name(self, fight: Revision, group: Path, title: str, take: Callable[[str], object]) -> None:
        why_not = partial(renaming.why_not_id, fight, group)
        example = "A name for it, as in tail-sweep" if len(group) > 1 else "A short name for it"
        self._app.open(Prompt(self._app, title, example, "", why_not, lambda typed: take(fold(typed))))

    def rename(self, fight: Revision, path: Path, old: str, then: Then) -> None:
        @cache
        def why_not(typed: str) -> str:
            try:
                return renaming.why_not_renamed(fight, path, typed)
            except (ScenarioError, ValueError):
                # Using it says why.
                return ""

        def accept(typed: str) -> None:
            new = path if path[-1] != old else (*path[:-1], fold(typed))
            self._step(partial(renaming.renaming, fight, path, typed), new, then)

        self._app.open(Prompt(self._app, "Rename", "Whatever names it will follow", old, why_not, accept))

    def _type(self, fight: Revision, node: Node, then: Then) -> None:
        if node.path[-1] in condition_keys(node.parent):
            node = node._replace(kind=replace(node.kind, optional=False))
        path, kind = node.path, node.kind
        old = shown(kind.default if node.value is None else node.value)
        if len(old) > MOST:
            self._scene.toast(
                f"text of over {MOST} characters does not fit here; change it in the file, or reset it"
            )
            return

        helper = helper_for(fight, node)

        @cache
        def written(typed: str) -> Revision:
            typed = helper.tidied(typed) if helper else typed
            if not typed.strip() and kind.optional:
                return changes.removing(fight, path)
            if path[::2] == ("tile", "sign"):
                return tile_signs.resigning(fight, str(path[1]), typed.strip())
            return changes.placing(fight, path, kind.read(typed))

        # The loader may fault a whole list for one of its items.
        watched = path[:-1] if isinstance(path[-1], int) and not fight.problem_at(path[:-1]) else path
        # A mistake in the id that it stands under is no fault of the number.
        is_by_id = node.parent and node.parent.kind.names and kind.sort == "number"
        anyway = written(str(kind.starter())).problem_at(path) if is_by_id else ""

        @cache
        def why_not(typed: str) -> str:
            if not (typed.strip() or kind.optional or kind.sort == "text"):
                return "type two numbers" if kind.sort == "pair" else "type a number"
            try:
                problem = written(typed).problem_at(watched)
                return "" if problem == anyway else problem.split("': ", 1)[-1]
            except ScenarioError as error:
                return error.mistakes[0].message
            except OrderRefused as refusal:
                return str(refusal)
            except ValueError:
                # Using it says why.
                return ""

        def accept(typed: str) -> None:
            is_same = typed == old and (node.value is not None or kind.default is not None)
            self._step(lambda: fight if is_same else written(typed), path, then)

        if helper:
            self._app.open(LinePrompt(self._app, helper, old, written, why_not, accept))
        else:
            self._app.open(Prompt(self._app, title_of(node), cards.hint(node), old, why_not, accept))


def title_of(node: Node) -> str:
    return label_of(next(key for key in reversed(node.path) if isinstance(key, str)))
