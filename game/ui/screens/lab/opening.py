"""From a recording's file to a fight on screen."""

import os
from dataclasses import replace
from pathlib import Path

from game.ai import LEVELS
from game.errors import ScenarioError
from game.history.opening import Opened, load_branches
from game.history.saved_fights import AT_DESK
from game.platform.tracked import TrackedFile, contents
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import HUMAN, Fight, has_desk
from game.ui.host import AppHost
from game.ui.kit.page import Page, Passage
from systems.core.events import Ended


def fight_in(opened: Opened) -> Fight:
    branch, known = opened.tree.branch, (HUMAN, *LEVELS)
    player, enemy = (opened.players.get(side, "") for side in ("player", "enemy"))
    return Fight(
        branch.scenario,
        branch.seed,
        enemy if enemy in known else "normal",
        player if player in known else HUMAN,
        recorded=tuple(branch.answers),
        typed_dice=branch.typed_dice,
    )


def show_recording(
    app: AppHost, opened: Opened, resume: bool = False, at_desk: bool = False, file: Path | None = None
) -> None:
    """A game that was run from the desk resumes there, and goes on in its own `file`."""
    was_at_desk = AT_DESK.items() <= opened.players.items()
    at_desk = resume and (at_desk or was_at_desk) and has_desk(opened.tree.branch.scenario)
    if file and was_at_desk and not opened.problem:
        opened.tree.desk_file = TrackedFile(file.absolute(), contents(file))
    branch, fight = opened.tree.branch, fight_in(opened)
    problem = opened.problem
    if resume and branch.has_recorded_tail and not any(isinstance(event, Ended) for event in branch.events):
        opened.tree.fork(len(branch.marks) - 1, "By today's rules")
        branch = opened.tree.branch
        problem += " You play on from just before that, on a new branch."
    if resume := resume and not (branch.winner or branch.has_recorded_tail):
        fight = replace(fight, recorded=None)
    scene = BattleScene(app, replace(fight, in_lab=not resume), opened.tree)
    scene.attempt.take_up()
    app.show(scene)
    if resume:
        scene.seek(len(branch.events), paused=False)
    if at_desk:
        scene.toggle_desk()
    if problem:
        app.open(Page(app, "About this recording", [Passage(problem)]))


def open_recording(
    app: AppHost, path: str | os.PathLike[str], resume: bool = False, at_desk: bool = False
) -> None:
    try:
        show_recording(app, load_branches(path), resume, at_desk, Path(path))
    except ScenarioError as error:
        lines = [Passage(line) for line in str(error).splitlines()]
        app.open(Page(app, "This recording cannot be opened", lines))


def continue_fight(app: AppHost, path: Path) -> None:
    """The title stops offering a file that no longer holds an unfinished fight."""
    seen = contents(path)
    open_recording(app, path, resume=True)
    scene = app.scenes[0]
    if not isinstance(scene, BattleScene) or scene.fight.recorded is not None:
        app.progress.change(lambda progress: progress.finish(path.name))
    elif app.scene is scene and not scene.fight.at_desk:
        # It opened whole, so it goes on in the same file.
        scene.tree.file = TrackedFile(path.absolute(), seen)
