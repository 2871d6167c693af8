"""The lab's list of a fight's branches, each with its outcome."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect

from game.history.branch import Branch
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM, GOLD, TEXT
from game.ui.kit.toggles import card_panel
from game.ui.kit.widgets import button, icon_button
from game.ui.screens.lab.side_by_side import compare_command
from game.ui.screens.lab.tabs import Tab
from game.ui.screens.lab.words import outcome


class BranchesTab(Tab):
    name, icon = "Branch", "swap"

    def key(self) -> Hashable:
        tree = self.lab.fight.tree
        return tree.branch, len(tree.branches), len(tree.branch.marks), self._is_told()

    def _is_told(self) -> bool:
        """A live fight's end is not given away while it plays."""
        scene = self.lab.fight
        return scene.replay.is_replaying or scene.furthest >= len(scene.tree.branch.events)

    def _switch_to(self, branch: Branch) -> None:
        self.lab.fight.replay.switch_to(branch)

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        scene = self.lab.fight
        tree, lab_notes = scene.tree, self.lab.lab_notes
        has_versions = len(lab_notes.versions) > 1
        pitch = 80 if has_versions else 60
        area = FRect(rect.x, rect.y, rect.width, rect.height - 98)
        for number, row in self.scroll.rows(area, pitch, len(tree.branches), 6):
            branch = tree.branches[number]
            lit = branch is tree.branch
            card_panel(canvas, row, lit, 7)
            room = row.width - (18 if lit else 44)
            canvas.text(branch.name, row.x + 10, row.y + 16, 15, GOLD if lit else TEXT, "medium", room=room)
            words, color = outcome(branch.winner if self._is_told() or not lit else None)
            used = canvas.text(words, row.x + 10, row.y + 37, 14, color, "medium")
            last = stop.heading if (stop := branch.last_turn) else ""
            _, ours, theirs = branch.strengths[-1]
            facts = f"{last} · HP {ours} to {theirs}".strip(" ·")
            canvas.text(facts, row.right - 8, row.y + 37, 13, DIM, align=1, room=row.width - used - 24)
            version, tip = lab_notes.version_of(branch.scenario), branch.name if len(branch.name) > 30 else ""
            if has_versions:
                about = canvas.fitting(version.summaries(), row.width - 18, 13)
                canvas.text(about, row.x + 10, row.y + 57, 13, DIM, room=row.width - 18)
                tip = "\n".join((version.name, *(version.changes or [version.about])))
            canvas.targets.append(Target(f"branch:{number}", row, partial(self._switch_to, branch), tip=tip))
            if not lit:
                compare = compare_command(self.lab.app, tree, branch)
                icon_button(canvas, FRect(row.right - 30, row.y + 4, 24, 22), compare)
        button(canvas, FRect(rect.x, area.bottom + 2, rect.width, 32), compare_command(self.lab.app, tree))
        note = (
            "Go back to any moment and press Play from here. Every branch is kept, and saved with the fight."
        )
        canvas.paragraph(note, rect.x, rect.bottom - 56, rect.width, 14, DIM)
        self.paint_scroll(canvas, area)
