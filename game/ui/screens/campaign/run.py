"""A run in the window: takes each choice, and saves after it."""

import sys
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.campaign.model import state
from game.campaign.run.journey import Journey
from game.campaign.run.situation import Option
from game.campaign.saves.slots import Slot
from game.errors import ScenarioError
from game.progress.model import Progress, Unfinished
from game.ui import sound
from game.ui.battle.scene.pause import PauseScene
from game.ui.host import AppHost
from game.ui.kit.canvas import Target
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import GOLD
from game.ui.kit.widgets import Command
from game.ui.screens.campaign import words
from game.ui.screens.campaign.past_runs import campaign_today, remember


def whereabouts(journey: Journey) -> str:
    if isinstance(journey.step, state.Ending):
        return "Won" if journey.step.won else f"Lost in {journey.act.title}"
    return f"{journey.act.title}, floor {max(1, len(journey.run.trail[-1]))}"


class OpenRun:
    def __init__(self, app: AppHost, journey: Journey, slot: Slot) -> None:
        self.app, self.journey, self.slot = app, journey, slot
        self.is_saved = True
        # The player has been told that saving fails, and has chosen to go on.
        self._risks_it = False

    def show(self) -> None:
        """The screen of the current step."""
        raise NotImplementedError

    def count_time(self, seconds: float) -> None:
        if not isinstance(self.app.scene, PauseScene):
            self.journey.run.totals.seconds += seconds

    def command(self, option: Option, *keys: str, icon: str = "", tip: str = "") -> Command:
        run = partial(self._choose, option, self.journey.step)
        return Command(option.id, option.label, run, keys, icon, tip, option.refusal)

    def target(self, option: Option, rect: FRect, tip: str = "") -> Target:
        return self.command(option, tip=tip).target(rect)

    def _choose(self, option: Option, step: state.Step) -> None:
        journey, gold = self.journey, self.journey.run.gold
        if journey.step is not step:
            return
        try:
            journey.choose(option)
        except ScenarioError as error:
            self.app.scene.toast(str(error))
            return
        if journey.run.gold != gold:
            sound.play("coin")
        if journey.step is step:
            for scene in self.app.scenes:
                scene.regions.clear()
        else:
            self.show()
        self.save()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """A failure stops the game until the player has seen it, so that no more is lost unawares."""
        old = self.slot
        try:
            self.slot = old.save(self.journey)
        except ScenarioError as error:
            self.is_saved = False
            if not self._risks_it:
                self._warn(error, then)
                return
        else:
            self.is_saved, self._risks_it = True, False
            self.offer_to_continue()
        if self.slot is old:
            then()
        else:
            onward = Command("close", "Go on", then, ("return", "escape"))
            told = [Passage(self._why_moved(old))]
            self.app.open(Notice(self.app, f"Saved in slot {self.slot.number}", told, [onward], "save"))

    def save_while_closing(self) -> None:
        """There is no screen left to say anything on."""
        old = self.slot
        try:
            self.slot = old.save(self.journey)
        except ScenarioError as error:
            print(f"The run was not saved: {error}", file=sys.stderr)
        else:
            self.offer_to_continue()
        if self.slot is not old:
            print(self._why_moved(old), file=sys.stderr)

    def offer_to_continue(self) -> None:
        """Tell the title of it, and the progress of what it has won."""
        journey, file = self.journey, self.slot.path.name
        left = Unfinished("run", file, journey.file.title, whereabouts(journey))

        def note(progress: Progress) -> None:
            remember(progress, journey, file)
            if isinstance(journey.step, state.Ending):
                progress.finish(file)
            else:
                progress.leave_unfinished(left)

        self.app.progress.change(note)

    def _why_moved(self, old: Slot) -> str:
        why = (
            f"Another window has saved in slot {old.number}"
            if old.is_stale
            else f"The file of slot {old.number} is read-only, or another program is using it"
        )
        return f"{why}, so that slot was left as it is. This run is in slot {self.slot.number} from now on."

    def _warn(self, error: ScenarioError, then: Callable[[], object]) -> None:
        def go_on() -> None:
            self._risks_it = True
            then()

        told = (
            Passage(str(error), GOLD, "medium"),
            Passage("The slot still holds the last save that worked. Make room on the disk, and try again."),
        )
        again = Command("again", "Try again", partial(self.save, then), ("return",), "save")
        onward = Command("unsaved", "Go on unsaved", go_on, ("escape",), "warning")
        self.app.open(Notice(self.app, "The run was not saved", told, (again, onward)))

    def ways_out(self) -> list[Command]:
        def leave(go_on: Callable[[], object]) -> Callable[[], None]:
            def run() -> None:
                self._risks_it = False
                self.save(go_on)

            return run

        app, campaign = self.app, campaign_today(self.journey)
        return [
            Command("slots", "Save slots", leave(partial(app.router.campaign, campaign)), icon="save"),
            Command("title", "Title screen", leave(app.router.title), icon="back"),
            Command("quit", "Quit", leave(app.quit), icon="escape"),
        ]

    @property
    def facts(self) -> tuple[str, str]:
        """For the pause menu."""
        journey = self.journey
        saved = f"Saved in slot {self.slot.number} after every choice" if self.is_saved else "Not saved"
        return saved, f"{words.terms(journey)} · Seed {journey.run.seed}"
