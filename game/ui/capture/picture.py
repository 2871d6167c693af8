"""The real battle screen as a picture, without a display."""

from dataclasses import replace

from game.ai.bots import make_bot
from game.puzzles import solution
from game.ui.app import App
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.zobo.planning.mode import Planning
from game.ui.battle.zobo.view import GridView
from game.ui.capture.headless import headless_app
from game.ui.fight import Fight


def wait_for_the_player(app: App, scene: BattleScene) -> None:
    """Skip ahead until the player is asked, or the fight is over."""
    while not scene.asking and app.scene is scene:
        scene.skip()
        scene.update(0)


def take_picture(fight: Fight, size: tuple[int, int], turn: int = 0) -> bytes:
    """A PNG of the first decision, or of `turn` as the AI or a puzzle's solution would reach and plan it."""
    with headless_app(size) as app:
        scene = BattleScene(app, replace(fight, kept=False))
        scene.briefing.close()
        app.show(scene)
        battle, bot = scene.battle, make_bot(fight.scenario.rules, seed=scene.battle.seed)
        written = solution(fight.scenario) if fight.scenario.is_puzzle else {}
        wait_for_the_player(app, scene)
        while scene.asking and scene.view.turn < turn:
            lines = written.get(scene.view.turn, {})
            while (asked := battle.pending) and asked.side == "player":
                battle.submit(
                    lines.get(asked.unit, "") if written else bot(battle.view("player")), advance=False
                )
            scene.commit({})
            wait_for_the_player(app, scene)
        if turn and written and scene.asking:
            lines = written.get(turn, {})
            scene.view.take_hint({hero: line for hero, line in lines.items() if hero in battle.in_play()})
        elif turn:
            scene.view.suggest()
        if turn and isinstance(scene.view, GridView) and isinstance(scene.view.mode, Planning):
            scene.view.mode.show_busiest_step()
        # Whatever slides into place, such as Tempo's timeline, gets there.
        scene.view.update(0)
        scene.view.update(1)
        app.frame(0)
        return app.png()
