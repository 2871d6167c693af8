"""The ways from one screen to another. `game.ui.router` provides them."""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.ui.kit.scene import FrameScene

# The title opens sooner without these.
if TYPE_CHECKING:
    from game.campaign.model.campaign import Campaign
    from game.campaign.run.journey import Journey
    from game.campaign.saves.slots import Slot
    from game.history.branch_tree import BranchTree
    from game.progress.model import Unfinished
    from game.progress.onward import NextFight
    from game.ui.fight import Fight
    from game.ui.window.attract import AttractStage


class Routes(Protocol):
    def title(self) -> None: ...

    def fight(self, fight: Fight, tree: BranchTree | None = None) -> None: ...

    def first_fight(self) -> None: ...

    def go_on(self, onward: Unfinished | NextFight) -> None:
        """The title's Continue."""

    def picker(self, chosen: int | None = None, enemy: str = "normal") -> None:
        """Without `chosen`, on the first fight not yet won."""

    def puzzles(self, chosen: int | None = None) -> None: ...

    def skirmish(self, after: Fight | None = None, play: bool = False) -> None:
        """With the rules and grade of the one that it is `after`. With `play`, straight into the next."""

    def setup(self, fight: Fight | None = None, from_picker: bool = False) -> None: ...

    def editor(self, fight: Fight | None = None) -> None: ...

    def edit_file(self, file: Path) -> None:
        """Raises ScenarioError."""

    def edit_on_picture(self, file: Path) -> None:
        """A new fight on a battle map. Raises ScenarioError."""

    def campaign(self, campaign: Campaign | None = None) -> None: ...

    def next_run(self, ended: Journey, slot: Slot) -> None: ...

    def demos(self, rules: str = "") -> None: ...

    def demo(self, name: str) -> None: ...

    def recordings(self) -> None: ...

    def open_file(self, file: Path) -> None:
        """A scenario, a demo, a campaign or a recording."""

    def settings(self) -> None: ...

    def key_bindings(self) -> None: ...

    def fight_controls(self, rules: str = "", tools: bool = True) -> None:
        """Without `rules`, every rule set has a tab. `tools` are the lab and the editor."""

    def screen_controls(self) -> None: ...

    def codex(self, entry: str = "", rules: str = "") -> None: ...

    def codex_entry(self, rules: str, tip: str, target: str) -> str:
        """The address of the entry that a tooltip is about, if there is one."""

    def lab_frame(self) -> FrameScene: ...

    def desk_frame(self) -> FrameScene: ...

    def attract_fights(self, stage: AttractStage, seed: int | None) -> Generator[None, None, None]:
        """Loads and plays fights on the title, a small piece at each step."""
