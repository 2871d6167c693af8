"""The fight to start from, and a picture of it as it now stands."""

from functools import partial

from pygame import FRect

from game.load.shelf import numbers_under, shipped_fight
from game.scenario.scenario import Scenario
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, BACKGROUND, DIM, GOLD, TEXT
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button
from game.ui.screens.setup.draft import Draft
from game.ui.screens.setup.saving import saved_fights
from game.ui.screens.shared.gallery import Card, Gallery
from game.ui.screens.shared.poster import chief_foe, facts

TOP = 52


class Preview:
    def __init__(self, scene: Scene, draft: Draft) -> None:
        self._scene, self._draft = scene, draft

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        key = self._draft.lineup
        canvas.baked(self._scene.regions, "preview", rect, key, partial(self._paint, rect), floating=True)

    def _paint(self, rect: FRect, canvas: Canvas) -> None:
        lineup = self._draft.lineup
        canvas.panel(rect, cut=0)
        x = rect.x + 14
        label = "CHANGED FROM" if lineup.changed else "STARTING FIGHT"
        canvas.text(label, x, rect.y + 15, 13, GOLD if lineup.changed else DIM, "medium")
        canvas.text(lineup.base.title.upper(), x, rect.y + 34, 20, TEXT, "display", room=rect.width - 230)
        another = Command("base", "Start from another", self._open_fights, ("c",))
        button(canvas, FRect(rect.right - 192, rect.y + 10, 180, 32), another)
        picture = FRect(rect.x + 1, rect.y + TOP, rect.width - 2, rect.height - TOP - 1)
        if lineup.scenario:
            # A board will only zoom out so far, so a large one needs a finer canvas to fit in.
            fine = Canvas(canvas.surface.subsurface(canvas.pixels(picture)), canvas.scale * 0.7)
            view_module(lineup.base.rules).paint_thumbnail(fine, fine.rect, lineup.scenario)
        else:
            canvas.fill(picture, BACKGROUND)
            canvas.icon("warning", picture.centerx, picture.centery - 22, 40, ALARM)
            words = "This fight cannot be played yet. The reason is below."
            if not (lineup.team("player") and lineup.team("enemy")):
                words = "Each side needs someone. Add from the roster."
            canvas.text(words, picture.centerx, picture.centery + 24, 16, DIM, align=0.5)

    def _open_fights(self) -> None:
        draft, app = self._draft, self._scene.app
        own = [draft.own_file] if draft.own_file and draft.own_file.rules == draft.rules else []
        files = {_file(fight): fight for fight in (*saved_fights(draft.rules), *own)}
        offered = [(fight, facts(fight)) for fight in map(shipped_fight, numbers_under(draft.rules))]
        offered += [(fight, f"Your file: {fight.name}") for fight in files.values()]
        cards = [
            Card(
                f"fight:{number}",
                fight.title,
                text,
                partial(draft.start_from, fight),
                chief_foe(fight),
                badge="check" if _file(fight) == _file(draft.lineup.base) else "",
            )
            for number, (fight, text) in enumerate(offered)
        ]
        app.open(Gallery(app, "Start from", lambda: cards, "It brings its own place, teams and options."))


def _file(fight: Scenario) -> str:
    return fight.document.origin.source.name
