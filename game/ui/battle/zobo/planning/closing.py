"""The preview's buttons, and the question about units that have no orders."""

from collections.abc import Callable

from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.edits import Editor
from game.ui.battle.zobo.sides import MANY
from game.ui.kit.canvas import Point
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Command


def scrub_commands(playback: EventPlayer) -> list[Command]:
    label = "Play" if playback.paused else "Pause"
    return [
        Command("back", "Back", playback.step_back, ("left", "a", ","), "back"),
        Command("step", "Forward", playback.step, ("right", "d", "."), "step"),
        Command("play", label, playback.toggle, ("p",), label.lower()),
    ]


def ask_about_the_idle(
    scene: BattleHost, drafts: Drafts, verb: str, commit: Callable[[], object], corner: Point
) -> None:
    idle = drafts.unplanned
    first = drafts.observation.units[idle[0]].name

    def select() -> None:
        drafts.selected = idle[0]

    rows = (
        Command("anyway", f"{verb} anyway", commit, icon="play", hint="Enter"),
        Command("rest", "Let the AI plan them", Editor(scene, drafts).plan_the_rest, ("g",), "auto"),
        Command("plan", f"Plan {first}", select, ("e",), "back"),
    )
    title = f"{first} has no orders" if len(idle) == 1 else f"{len(idle)} {MANY[drafts.side]} have no orders"
    scene.app.open(Menu(scene.app, title, lambda: rows, corner))
