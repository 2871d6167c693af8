"""Works the real window through posted pygame events."""

import time

import pygame

from game.generate.stock import Stock
from game.ui.app import App
from game.ui.battle.scene.battle import BattleScene
from game.ui.capture import export
from game.ui.fight import Fight
from game.ui.kit import fonts, raster
from game.ui.kit.store import BUDGET, Store
from systems.zobo.notation import write
from tests.support.skirmishes import Drafter

_MODIFIERS = {"shift": pygame.KMOD_SHIFT, "ctrl": pygame.KMOD_CTRL, "alt": pygame.KMOD_LALT}

# A window forgets its pictures as it shuts, and the next test's would draw the same ones again.
raster._rasterised = Store(2 * BUDGET).kept(raster._rasterised)
# So would it open and measure the same fonts.
for _cached in (fonts._load, fonts.width, fonts.fitted, fonts.wrapped):
    raster._caches.remove(_cached)


class Window:
    def __init__(self, size=(1280, 720)):
        self.app = App(size, headless=True, paced=False)
        self.app.start_export = export.ExportJob
        self.drafter = Drafter()
        self.app.router.new_stock = lambda: Stock(self.drafter)
        self.inputs = 0

    @property
    def scene(self):
        return self.app.scene

    @property
    def battle_scene(self):
        return self.app.scenes[0]

    @property
    def view(self):
        return self.battle_scene.view

    @property
    def drafts(self):
        return self.view.mode.drafts

    @property
    def phase(self):
        return self.view.banner[1]

    def orders(self, hero=None):
        return write(self.drafts.plans[hero or self.drafts.selected])

    def show(self, scene):
        self.app.show(scene)
        self.frames()
        return self

    def fight(self, scenario, seed=0, **options):
        self.show(BattleScene(self.app, Fight(scenario, seed, **options)))
        return self.wait()

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.app.frame(seconds)

    def wait(self):
        """Let everything play until the player is asked or the fight is over."""
        for _ in range(2000):
            if self.scene is not self.battle_scene or self.battle_scene.asking:
                self.frames(seconds=0.3)
                return self
            self.frames(seconds=0.5)
        raise AssertionError("the fight never came back to the player")

    def until(self, is_done):
        """For what a worker process does."""
        for _ in range(6000):
            if is_done():
                return
            self.frames(seconds=0.5)
            time.sleep(0.04)
        raise AssertionError("the worker never answered")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self._take_input()

    def _take_input(self):
        self.frames()
        # A press that waited for a panel to be painted is taken in the next frame.
        self.frames(not self.app.canvas.may_lag)

    def press(self, *keys):
        for key in keys:
            *held, name = key.split("+")
            fields = {"key": pygame.key.key_code(name), "mod": sum(_MODIFIERS[m] for m in held)}
            pygame.event.post(pygame.Event(pygame.KEYDOWN, unicode=name if len(name) == 1 else "", **fields))
            if len(name) == 1:
                pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=name))
            self._take_input()
            self.post(pygame.KEYUP, **fields)
            self.inputs += 1

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def enter(self, text):
        self.type(text)
        self.press("return")

    def _pixel(self, point):
        return tuple(round(value * self.app.canvas.scale) for value in point)

    def point_at(self, point, held=False):
        self.post(pygame.MOUSEMOTION, pos=self._pixel(point), rel=(0, 0), buttons=(held, 0, 0))

    def click_at(self, point, button=1):
        self.drag(point, point, button)

    def drag(self, start, end, button=1):
        self.point_at(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._pixel(start), button=button)
        if end != start:
            self.point_at(end, held=True)
        self.post(pygame.MOUSEBUTTONUP, pos=self._pixel(end), button=button)
        self.inputs += 1

    def wheel(self, point, down):
        self.point_at(point)
        self.post(pygame.MOUSEWHEEL, x=0, y=-down)

    def target(self, name):
        found = [target for target in self.scene.targets if target.id == name]
        assert found, f"no '{name}' among {[target.id for target in self.scene.targets]}"
        return found[-1]

    def has(self, name):
        return any(target.id == name for target in self.scene.targets)

    def click(self, *names):
        for name in names:
            frame_scene = self.battle_scene.frame_scene
            if frame_scene and not self.has(name):
                self.click_dock_at(self.docked(name).rect.center)
            else:
                self.click_at(self.target(name).rect.center)

    def pick(self, name):
        """Click a card of the open gallery, however far down it lies."""
        for _ in range(20):
            if not self.has(f"pick:{name}"):
                self.wheel(self.scene.rect.center, 3)
        self.click(f"pick:{name}")

    def docked(self, name):
        targets = self.battle_scene.frame_scene.targets
        found = [target for target in targets if target.id == name]
        assert found, f"no '{name}' among {[target.id for target in targets]}"
        return found[-1]

    def click_dock_at(self, point):
        self.click_at([value * self.app.window_canvas.scale / self.app.canvas.scale for value in point])

    def click_square(self, square, button=1):
        self.click_at(self.view.board.camera.middle(square), button)

    def resize(self, size):
        self.app.window.size = size
        self.frames(3, seconds=0.1)

    def pixels(self):
        return pygame.image.tobytes(self.app.canvas.surface, "RGB")
