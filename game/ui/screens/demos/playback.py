"""Plays a list of demos: which one, at which knobs, and everything that can be done to it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.demos.demo import Demo
from game.demos.knobs import Setting
from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.scenario.scenario import Scenario
from game.ui.battle.scene.reloading import Reloader
from game.ui.battle.scene.replay_controller import ReplayController
from game.ui.host import AppHost
from game.ui.kit.scene import FrameScene
from game.ui.kit.widgets import Command
from game.ui.screens.demos.scene import DemoScene
from game.ui.screens.demos.trial import TrialScene
from game.ui.slides.sums import showing_time

# A shipped demo's name, a user's file, or one that is loaded already.
Source = str | Path | Demo
# A caption is left up for this many seconds, and one more for each so many characters.
GLANCE, READING_SPEED = 1.5, 18


class _DemoReloader(Reloader):
    def __init__(self, scenario: Scenario, load_again: Callable[[], object]) -> None:
        super().__init__(scenario)
        self._load_again = load_again

    def _reload(self, replay: ReplayController) -> None:
        try:
            self._load_again()
            self.mistakes = []
        except ScenarioError as error:
            self.mistakes = error.mistakes


class DemoPlayback:
    """Shows its first demo when it is made. Raises ScenarioError."""

    demo: Demo
    setting: Setting
    scene: DemoScene

    def __init__(
        self, app: AppHost, playlist: Sequence[Source], first: int = 0, presenting: bool = False,
        is_filmed: bool = False,
    ) -> None:  # fmt: skip
        self.app, self.playlist, self.place = app, playlist, first
        self.advances = self.loops = presenting and not is_filmed
        # For a picture: no buttons, and figures that hold still.
        self.is_filmed = is_filmed
        self._came_from = app.scenes[:]
        self.is_presenting = presenting
        self._frame_scene = self._new_frame()
        self._open(first)

    def _new_frame(self) -> FrameScene:
        raise NotImplementedError

    @property
    def scenario(self) -> Scenario:
        return self.demo.scenario

    @property
    def reading_time(self) -> float:
        step = self.scene.step
        return GLANCE + len(step.text) / READING_SPEED + showing_time(step)

    def _open(self, place: int) -> None:
        source = self.playlist[place]
        demo = source if isinstance(source, Demo) else Demo(load_scenario(source))
        scene = DemoScene(self, demo.take())
        self.demo, self.setting, self.place = demo, demo.knobs.defaults, place
        self._reloader = _DemoReloader(demo.scenario, self._load_again)
        self._show(scene, 0)

    def _load_again(self) -> None:
        demo = Demo(self._reloader.load(self.demo.scenario), self.demo.seed)
        scene = DemoScene(self, demo.take())
        self.demo, self.setting = demo, demo.knobs.defaults
        self.playlist = [
            *self.playlist[: self.place],
            next(iter(demo.scenario.files), demo),
            *self.playlist[self.place + 1 :],
        ]
        self._show(scene, min(self.scene.at, len(scene.steps) - 1))

    def _show(self, scene: DemoScene, step: int) -> None:
        self.scene, scene.frame_scene, scene.reloader = scene, self._frame_scene, self._reloader
        self.app.show(scene)
        scene.jump_to(step)

    def update(self) -> None:
        held = self.scene.held
        if self.advances and held is not None and held > self.reading_time:
            if self._is_at_the_end():
                self.advances = False
            else:
                self.go_on()

    def _is_at_the_end(self) -> bool:
        return self.scene.at == len(self.scene.steps) - 1 and not self._places(1)

    def _places(self, way: int) -> list[int]:
        """The places in the playlist that lie one way from here, nearest first."""
        count = len(self.playlist)
        places = [self.place + way * distance for distance in range(1, count + 1)]
        return [place % count for place in places if self.loops or 0 <= place < count]

    def change_demo(self, way: int) -> None:
        """A file that has been spoilt since it was listed is passed over."""
        for place in self._places(way):
            with suppress(ScenarioError):
                return self._open(place)
        self.advances = False
        return self.scene.toast(f"there is no demo {'after' if way > 0 else 'before'} this one")

    def go_on(self) -> None:
        if self.scene.at < len(self.scene.steps) - 1:
            self.scene.play_to_next()
        elif self.scene.held is None:
            self.scene.catch_up()
        else:
            self.change_demo(1)

    def go_back(self) -> None:
        self.go_to(max(0, self.scene.at - 1))

    def go_to(self, step: int) -> None:
        # A button may outlive its demo by a few frames.
        self.scene.jump_to(min(step, len(self.scene.steps) - 1))

    def replay(self) -> None:
        """The animation that led to this caption."""
        if self.scene.at:
            self.go_back()
            self.scene.play_to_next()

    def turn_knob(self, knob: int, place: int) -> None:
        """Run it again, and stay at this caption, or else at the same count of captions."""
        knobs, before = self.demo.knobs.all, self.scene
        setting = tuple(
            place % len(knobs[n].values) if n == knob else at for n, at in enumerate(self.setting)
        )
        try:
            scene = DemoScene(self, self.demo.take(setting))
        except ScenarioError as error:
            before.toast(error.mistakes[0].message)
            return
        same = (n for n, step in enumerate(scene.steps) if step.caption == before.step.caption)
        self.setting = setting
        self._show(scene, next(same, min(before.at, len(scene.steps) - 1)))

    def _try_it(self) -> None:
        self.advances = False
        self.scene.catch_up()
        self.app.show(TrialScene(self.scene, lambda: self._show(self.scene, self.scene.at)))

    def _toggle_presenting(self) -> None:
        self.is_presenting = not self.is_presenting
        self._frame_scene = self.scene.frame_scene = self._new_frame()
        self.advances = False

    def _toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        if self.scene.held:
            self.scene.held = min(self.scene.held, showing_time(self.scene.step))

    def leave(self) -> None:
        if not self._came_from:
            self.app.router.demos(self.scenario.rules)
            return
        bottom, *above = self._came_from
        self.app.show(bottom)
        self.app.scenes += above

    def transport(self) -> list[Command]:
        """The buttons that step through a demo. The last is the main one."""
        return [
            Command("back", "Back", self.go_back, ("left", "page up", "backspace"), "step", turn=180),
            Command("replay", "Again", self.replay, ("r",), "repeat", "Play this step again"),
            Command("next", "NEXT", self.go_on, ("right", "space", "return", "page down"), "step"),
        ]

    def switches(self) -> dict[str, Command]:
        take_over = "Take over from this turn, against the AI"
        present = "Small type" if self.is_presenting else "Large type"
        commands = (
            Command("try", "TRY IT", self._try_it, ("t",), "attack", take_over),
            Command("present", present, self._toggle_presenting, ("p",), "fit"),
            Command("auto", "Auto", partial(self._toggle, "advances"), ("a",), "play", "Move on by itself"),
            Command(
                "loop", "Loop", partial(self._toggle, "loops"), ("o",), "repeat", "Start again at the end"
            ),
            Command("earlier", "The demo before", partial(self.change_demo, -1), ("up",), "skip", turn=180),
            Command("later", "The next demo", partial(self.change_demo, 1), ("down",), "skip"),
            Command("leave", "Leave the demo", self.leave, ("escape",), "close"),
        )
        return {command.id: command for command in commands}

    def commands(self) -> list[Command]:
        knobs = (
            Command(f"knob:{n}", "", partial(self.turn_knob, n, place + 1), (str(n + 1),))
            for n, place in enumerate(self.setting)
        )
        start = Command("start", "", partial(self.go_to, 0), ("home",))
        return [*self.transport(), *self.switches().values(), *knobs, start]
