"""The preview's buttons, and the question before a doubtful turn is run."""

from collections.abc import Callable

from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.edits import Editor
from game.ui.battle.zobo.prediction.fates import shown_fates
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM
from game.ui.kit.widgets import Command
from systems.core.text import listed


def scrub_commands(playback: EventPlayer) -> list[Command]:
    label = "Play" if playback.paused else "Pause"
    return [
        Command("back", "Back", playback.step_back, ("left", "a", ","), "back"),
        Command("step", "Forward", playback.step, ("right", "d", "."), "step"),
        Command("play", label, playback.toggle, ("p",), label.lower()),
    ]


def execute(scene: BattleHost, drafts: Drafts, verb: str, commit: Callable[[], object]) -> None:
    """Asks first if a unit has no orders, or is shown to die or go mad. Enter then goes back to its plan."""
    idle, units = drafts.unplanned, drafts.observation.units
    fates = shown_fates(drafts.observation, drafts.preview) if drafts.side == "player" else []
    # A puzzle is retried at no cost, and its answer may well be to idle or to go mad.
    if not (idle or fates) or (scene.fight.scenario.is_puzzle and idle != drafts.units):
        commit()
        return
    first = next((fate.unit for fate in fates if fate.unit in drafts.units), (*idle, drafts.selected)[0])

    def select() -> None:
        drafts.selected = first

    answers = [Command("plan", f"Plan {units[first].name}", select, ("e", "escape"), "back", hint="Enter")]
    lines = [Passage(fate.text, color=ALARM) for fate in fates]
    title = "This plan loses a hero"
    if idle:
        names = listed([units[unit].name for unit in idle])
        lines.append(Passage(f"{names} {'has' if len(idle) == 1 else 'have'} no orders."))
        answers.append(
            Command("rest", "Let the AI plan", Editor(scene, drafts).plan_the_rest, ("g",), "auto")
        )
        title = title if fates else "Not everyone has orders"
    answers.append(Command("anyway", f"{verb} anyway", commit, ("y",), "play"))
    scene.app.open(Notice(scene.app, title, lines, scene.offered(answers)))
