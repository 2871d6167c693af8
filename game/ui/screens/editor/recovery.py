"""Offers the unsaved work that an editor left when it was killed or lost its display."""

import os
from collections.abc import Sequence

from game.edit.drafts import Draft, DraftFile
from game.errors import ScenarioError
from game.ui.host import AppHost
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM
from game.ui.kit.widgets import Command
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.editor.workfile import Workfile


def offer_drafts(app: AppHost, drafts: Sequence[tuple[DraftFile, Draft]]) -> None:
    """One at a time, until one is restored. The rest then wait for the next start."""
    if not drafts:
        return
    (file, draft), *others = drafts

    def restore() -> None:
        try:
            editor = EditorScene(app, Workfile.restored(draft), draft_file=file)
        except ScenarioError as error:
            later()
            told = [Passage(str(error)), Passage(f"Its text is still in {file.path}", DIM)]
            app.open(Notice(app, "This work cannot be opened", told))
            return
        for other, _ in others:
            other.release()
        app.show(editor)
        editor.saver.guard_unsaved()
        editor.tell("Your unsaved work is back. Save it to keep it.")

    def discard() -> None:
        file.discard()
        offer_drafts(app, others)

    def later() -> None:
        file.release()
        offer_drafts(app, others)

    told = [
        Passage(f"The editor closed with unsaved changes to {draft.title}."),
        Passage(f"Last changed on {file.written_at:%d %b %Y, at %H:%M}.", DIM),
    ]
    if draft.path:
        told.append(Passage(f"Its file is {os.fsdecode(draft.path)}", DIM))
    answers = (
        Command("restore", "Restore them", restore, ("r",), "pencil"),
        Command("discard", "Drop them", discard, icon="trash"),
        Command("later", "Ask me next time", later, ("escape",)),
    )
    app.open(Notice(app, "Unsaved work", told, answers, "pencil"))
