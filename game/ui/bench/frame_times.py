"""Times every frame of a whole fight, played through the window at a brisk human pace."""

import gc
import math
import time
from collections.abc import Iterator
from random import Random

import pygame

from game.battle import Battle
from game.ui.app import FPS, App
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight

FRAMES_BETWEEN_KEYS = 30
MOST_TURNS = 8


def _press(key: str) -> None:
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key), mod=0, unicode=""))


def _player(app: App, scene: BattleScene) -> Iterator[None]:
    """Yields once a frame."""
    while app.scene is scene and scene.view.turn <= MOST_TURNS:
        for key in scene.view.benchmark_keys() if scene.asking else ():
            if scene.asking and key:
                _press(key)
            yield from ([None] * FRAMES_BETWEEN_KEYS if scene.asking else [])
        yield


def frame_times(fight: Fight, size: tuple[int, int]) -> list[float]:
    """Seconds of work in each frame: input, rules, AI and drawing, but not showing it on a screen."""
    app = App(size, headless=True)
    scene = BattleScene(app, fight)
    app.show(scene)
    gc.freeze()
    times = []
    for frame, _ in enumerate(_player(app, scene)):
        # The pointer never rests, and wanders over the board, the cards and the timeline.
        at = size[0] * (0.5 + 0.45 * math.sin(frame / 130)), size[1] * (0.5 + 0.42 * math.sin(frame / 83))
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0)))
        started = time.perf_counter()
        app.frame(1 / FPS)
        times.append(time.perf_counter() - started)
    app.shut()
    return times


def jump_times(battle: Battle, size: tuple[int, int], jumps: int = 80) -> list[float]:
    """Seconds to reach a moment of a fight in the lab and draw all of it, once its first turn has played."""
    app = App(size, headless=True, paced=False)
    fight = Fight(battle.scenario, battle.seed, recorded=tuple(battle.answers), kept=False, in_lab=True)
    app.show(scene := BattleScene(app, fight))
    # The art is rasterised as it is first shown, which is the opening's cost and not a jump's.
    while scene.view.turn < 2 and not scene.is_over:
        app.frame(0.25)
    gc.freeze()
    times = []
    for stop in Random(0).choices(scene.tree.branch.stops, k=jumps):
        started = time.perf_counter()
        scene.seek(stop.position)
        app.frame(0)
        times.append(time.perf_counter() - started)
    app.shut()
    return times
