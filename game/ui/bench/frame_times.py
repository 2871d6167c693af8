"""Times every frame of a whole fight, played through the window at a brisk human pace."""

import gc
import math
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

import pygame
from PIL import Image, ImageOps

from game.battle import Battle
from game.load.scenario import load_scenario
from game.load.shipped import shipped_files
from game.scenario.scenario import Scenario
from game.ui.app import FPS, App
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight
from game.ui.kit import tasks

FRAMES_BETWEEN_KEYS, FRAMES_OF_A_DRAG = 30, 60
PICTURE = 4200, 2800
MOST_TURNS = 8


def _press(key: str) -> None:
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key), mod=0, unicode=""))


def _mouse(kind: int, at: tuple[float, float], **more: object) -> None:
    pygame.event.post(pygame.Event(kind, {"pos": at, **more}))


def _wander(frame: int, size: tuple[int, int]) -> None:
    """The pointer never rests, and goes over the board, the cards and the timeline."""
    at = size[0] * (0.5 + 0.45 * math.sin(frame / 130)), size[1] * (0.5 + 0.42 * math.sin(frame / 83))
    _mouse(pygame.MOUSEMOTION, at, rel=(0, 0), buttons=(0, 0, 0))


def _drag(size: tuple[int, int]) -> Iterator[bool]:
    """Pans the board there and back, with the middle button."""
    x, y = size[0] / 2, size[1] / 3
    _mouse(pygame.MOUSEBUTTONDOWN, (x, y), button=pygame.BUTTON_MIDDLE)
    for frame in range(FRAMES_OF_A_DRAG):
        far = math.sin(frame / FRAMES_OF_A_DRAG * math.tau) / 6
        _mouse(pygame.MOUSEMOTION, (x + far * size[0], y + far * size[1]), rel=(0, 0), buttons=(0, 1, 0))
        yield False
    _mouse(pygame.MOUSEBUTTONUP, (x, y), button=pygame.BUTTON_MIDDLE)


def _player(app: App, scene: BattleScene, size: tuple[int, int]) -> Iterator[bool]:
    """Yields once a frame, whether the pointer is free to wander."""
    while app.scene is scene and scene.view.turn <= MOST_TURNS:
        for key in scene.view.benchmark_keys() if scene.asking else ():
            if scene.asking and key == "drag":
                yield from _drag(size)
            elif scene.asking and key:
                _press(key)
            yield from [True] * (FRAMES_BETWEEN_KEYS if scene.asking else 0)
            # No time passes between these frames, so all that a key sets off is done, and counted, in them.
            while tasks.are_pending("holding"):
                yield True
        yield True


def frame_times(fight: Fight, size: tuple[int, int]) -> list[float]:
    """Seconds of work in each frame but the first: input, rules, AI, tasks and drawing, without the flip."""
    app = App(size, headless=True)
    # As the window does, before any fight is open.
    gc.collect()
    gc.freeze()
    app.show(scene := BattleScene(app, fight))
    app.frame(0)
    times = []
    for frame, is_free in enumerate(_player(app, scene, size)):
        if is_free:
            _wander(frame, size)
        started = time.perf_counter()
        app.frame(1 / FPS)
        times.append(time.perf_counter() - started)
    app.shut()
    return times


def with_picture(name: str, folder: Path) -> Scenario:
    """A shipped grid fight on a battle map as large as people use, which is made in `folder`."""
    grain = Image.effect_noise((PICTURE[0] // 4, PICTURE[1] // 4), 40).resize(PICTURE)
    ImageOps.colorize(grain, "#1c2a18", "#b9a877").save(folder / "map.jpg")
    file = folder / f"{name}-on-a-picture.toml"
    file.write_text('background = "map.jpg"\n' + shipped_files()[name].read_text("utf-8"), "utf-8")
    return load_scenario(file)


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
