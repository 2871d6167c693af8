"""Opens each screen for whoever asks, so that screens need not import one another.

It imports inside functions, so that the title opens before the rules and the other screens load.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.platform.files import user_folder
from game.platform.importing import import_in_pieces
from game.progress.model import Unfinished
from game.progress.onward import NextFight
from game.ui.host import AppHost
from game.ui.kit import figures
from game.ui.kit.scene import FrameScene
from game.ui.screens.title.screen import TitleScene
from game.ui.window.attract import AttractStage

if TYPE_CHECKING:
    from game.background_search import BackgroundSearch
    from game.campaign.model.campaign import Campaign
    from game.campaign.run.journey import Journey
    from game.campaign.saves.slots import Slot
    from game.edit.drafts import Draft, DraftFile
    from game.generate.stock import Stock
    from game.history.branch_tree import BranchTree
    from game.ui.fight import Fight

_SCREENS = (
    "campaign.slots",
    "skirmish.screen",
    "setup.screen",
    "demos.screen",
    "editor.screen",
    "lab.frame",
    "lab.saved_fights",
    "settings.screen",
    "fight_controls",
    "codex.screen",
    "desk.frame",
)


class Router:
    """Provides `Routes`, and what the app itself loads late."""

    def __init__(self, app: AppHost) -> None:
        self._app = app
        figures.find_own = _own_figure

    def title(self) -> None:
        self._app.show(TitleScene(self._app))

    def fight(self, fight: Fight, tree: BranchTree | None = None) -> None:
        from game.ui.battle.scene.battle import BattleScene

        self._app.show(BattleScene(self._app, fight, tree))

    def first_fight(self) -> None:
        from game.ui.screens.picker.learning import open_first_fight

        open_first_fight(self._app)

    def go_on(self, onward: Unfinished | NextFight) -> None:
        if isinstance(onward, NextFight):
            from game.load.shelf import shipped_fight
            from game.progress.keys import fight_number
            from game.ui.fight import Fight

            self.fight(Fight(shipped_fight(fight_number(onward.name) or 0)))
        elif onward.kind == "run":
            from game.ui.screens.campaign.slots import resume_run

            resume_run(self._app, onward.file)
        else:
            from game.ui.screens.lab.opening import continue_fight

            continue_fight(self._app, user_folder() / onward.folder / onward.file)

    def picker(self, chosen: int | None = None, enemy: str = "normal") -> None:
        from game.ui.screens.picker.screen import PickerScene

        self._app.show(PickerScene(self._app, chosen, enemy))

    def puzzles(self, chosen: int | None = None) -> None:
        from game.ui.screens.picker.screen import PickerScene

        self._app.show(PickerScene(self._app, chosen, puzzles=True))

    def skirmish(self, after: Fight | None = None, play: bool = False) -> None:
        from game.ui.screens.skirmish.screen import open_skirmish

        open_skirmish(self._app, after, play)

    def setup(self, fight: Fight | None = None, from_picker: bool = False) -> None:
        from game.ui.screens.setup.screen import SetupScene

        self._app.show(SetupScene(self._app, fight, from_picker))

    def editor(self, fight: Fight | None = None) -> None:
        from game.ui.screens.editor.screen import open_editor

        open_editor(self._app, fight)

    def edit_file(self, file: Path) -> None:
        from game.ui.screens.editor.screen import EditorScene
        from game.ui.screens.editor.workfile import Workfile

        self._app.show(EditorScene(self._app, Workfile.read(file)))

    def edit_on_picture(self, file: Path) -> None:
        from game.ui.screens.editor.screen import open_on_picture

        open_on_picture(self._app, file)

    def offer_drafts(self, drafts: Sequence[tuple[DraftFile, Draft]]) -> None:
        from game.ui.screens.editor.recovery import offer_drafts

        offer_drafts(self._app, drafts)

    def campaign(self, campaign: Campaign | None = None) -> None:
        from game.ui.screens.campaign.slots import open_campaign

        open_campaign(self._app, campaign)

    def next_run(self, ended: Journey, slot: Slot) -> None:
        from game.ui.screens.campaign.slots import begin_anew

        begin_anew(self._app, ended, slot)

    def demos(self, rules: str = "") -> None:
        from game.ui.screens.demos.screen import DemosScene

        self._app.show(DemosScene(self._app, rules))

    def demo(self, name: str) -> None:
        from game.ui.screens.demos.player import open_demo

        open_demo(self._app, name)

    def recordings(self) -> None:
        from game.ui.screens.lab.saved_fights import RecordingsScene

        self._app.show(RecordingsScene(self._app))

    def open_file(self, file: Path) -> None:
        from game.ui.screens.dropped_file import open_file

        open_file(self._app, file)

    def settings(self) -> None:
        from game.ui.screens.settings.screen import SettingsScene

        self._app.open(SettingsScene(self._app))

    def key_bindings(self) -> None:
        from game.ui.screens.settings.rebinding import KeysScene

        self._app.open(KeysScene(self._app))

    def fight_controls(self, rules: str = "", tools: bool = True) -> None:
        from game.ui.screens.fight_controls import open_controls

        open_controls(self._app, rules, tools)

    def screen_controls(self) -> None:
        from game.ui.screens.shared.controls import show_controls

        show_controls(self._app)

    def codex(self, entry: str = "", rules: str = "") -> None:
        from game.ui.screens.codex.screen import CodexScene

        self._app.open(CodexScene(self._app, entry, rules))

    def codex_entry(self, rules: str, tip: str, target: str) -> str:
        from game.ui.screens.codex.names import entry_for

        return entry_for(rules, tip, target)

    def lab_frame(self) -> FrameScene:
        from game.ui.screens.lab.frame import LabFrame

        return LabFrame(self._app)

    def desk_frame(self) -> FrameScene:
        from game.ui.screens.desk.frame import DeskFrame

        return DeskFrame(self._app)

    def attract_fights(self, stage: AttractStage, seed: int | None) -> Generator[None, None, None]:
        yield from import_in_pieces("game.ui.screens.title.attract_fights")
        from game.ui.screens.title.attract_fights import play_fights

        yield from play_fights(stage, seed)

    def load_ahead(self) -> Iterator[object]:
        """Yields between pieces. What a new player opens first comes first."""
        for name in ("pydantic_core", "pydantic", "annotated_types", "pydantic.types", "pydantic.fields"):
            yield from import_in_pieces(name)
        for name in ("battle.scene.battle", "screens.picker.screen", "screens.picker.learning"):
            yield from import_in_pieces(f"game.ui.{name}")
        from game.load import shelf, shipped

        yield from map(shelf.shipped_fight, shelf.numbers_under(shelf.rules_in_order()[0]))
        for name in _SCREENS:
            yield from import_in_pieces(f"game.ui.screens.{name}")
        from game.campaign.file.load import shipped_campaign
        from game.campaign.model.models import CampaignFile
        from game.scenario.validate.fields import keys_of
        from game.scenario.validate.validation import models_in
        from game.ui.screens.codex.entries import shipped_entries

        # Its schema would be too long a piece, unless those of its parts are there already.
        yield from (
            part.model_rebuild() for kind in keys_of(CampaignFile).values() for part in models_in(kind)
        )
        yield shipped_campaign()
        yield shipped.every_demo()
        yield from map(shelf.shipped_fight, range(len(shelf.fights())))
        yield from map(shelf.shipped_puzzle, range(len(shipped.puzzle_listings())))
        yield from (entry.words for entry in shipped_entries().values())

    def recover(self, error: Exception) -> None:
        from game.ui.screens.crash import recover

        recover(self._app, error)

    def save_crash_report(self, error: Exception) -> None:
        from game.ui.screens.crash import save_crash_report

        save_crash_report(self._app, error)

    def screenshot_path(self) -> Path:
        from game.history.saved_fights import new_file

        return new_file("exports", "screenshot", ".png")

    def new_stock(self) -> Stock:
        from game.generate.stock import Stock

        return Stock()

    def new_search(self) -> BackgroundSearch:
        from game.background_search import BackgroundSearch

        return BackgroundSearch()


def _own_figure(name: str) -> figures.OwnFigure | None:
    from game.ui.kit.own_figures import own_figure

    return own_figure(name)
