"""The player: one slide, with buttons only when they are wanted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pygame import BUTTON_LEFT, FRect

from game.demos.knobs import Setting
from game.demos.talk import Talk
from game.demos.talk_file import TalkFile
from game.errors import Mistake, ScenarioError
from game.load.shipped import BETWEEN
from game.scenario.read.access import folder_wanted
from game.ui.battle.scene.reloading import EVERY, paint_mistakes
from game.ui.fight import Fight
from game.ui.host import AppHost, AppScene
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.disk import legible
from game.ui.kit.page import Page, Passage
from game.ui.kit.palette import ALLY
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command
from game.ui.screens.demos import bar, knobs
from game.ui.screens.demos.cards import TALKS
from game.ui.screens.demos.playback import Playback
from game.ui.screens.demos.sharing import open_share
from game.ui.screens.demos.talk_editor import TalkEditor
from game.ui.screens.demos.trial import LabScene, TrialScene
from game.ui.slides.fight_slides import FightDemo, FightSlides
from game.ui.slides.pacing import is_settled, reading_time, settling_time
from game.ui.slides.talk_pages import Section
from game.ui.window.frame_rate import FPS

# Seconds for which a moved pointer calls up the buttons.
BUTTONS_STAY = 2.5


class PlayerScene(AppScene):
    """Leaving it comes back to the screens that were open when it was made. Raises ScenarioError."""

    def __init__(
        self, app: AppHost, talk: Talk, first: int = 0, presenting: bool = False, seed: int | None = None
    ) -> None:
        super().__init__(app)
        self.playback, self.is_presenting = Playback(app, talk, first, seed), presenting
        self.tune = "" if presenting else AppScene.tune
        self.shows_notes, self.mistakes = False, list[Mistake]()
        self._came_from = app.scenes[:]
        # The part whose knob was last turned, and its setting until then.
        self._before: tuple[int, Setting] | None = None
        self._buttons_until = self._looked_at = 0.0
        self._tell_of_passing()

    @property
    def frame_rate(self) -> int:
        return FPS if self.playback.advances or not is_settled(self.playback.slides) else 0

    @property
    def shows_buttons(self) -> bool:
        is_pointed_at = self._pointing and self.hovered is not None
        return not self.is_presenting or bool(self.focus) or is_pointed_at or self.age < self._buttons_until

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.playback.update(seconds)
        self._tell_of_passing()
        if self.age - self._looked_at >= EVERY:
            self._looked_at = self.age
            if self.playback.files_changed():
                self.reload()

    def reload(self, talk: Talk | None = None) -> None:
        try:
            self.playback.reload(talk)
            self.mistakes, self._before = [], None
        except ScenarioError as error:
            is_asked = folder_wanted(error.mistakes) == folder_wanted(self.mistakes)
            self.mistakes = error.mistakes
            if not is_asked:
                offer_folder(self.app, error.mistakes, partial(self.reload, talk))

    def _tell_of_passing(self) -> None:
        if error := self.playback.passed_over:
            self.playback.passed_over = None
            self.toast(legible(f"a demo was passed over: {error.mistakes[0].message}"))

    def resized(self) -> None:
        super().resized()
        self.playback.redraw(self.playback.section)

    def paint(self, canvas: Canvas) -> None:
        playback, rect = self.playback, canvas.rect.copy()
        # Over a presentation they cover its heading, so that the slide keeps its size.
        buttons = rect.move_to(h=bar.HEIGHT)
        if not self.is_presenting:
            buttons.bottom, rect.height = rect.bottom, rect.height - bar.HEIGHT
        if self.shows_notes:
            room = rect.move_to(h=rect.height * 0.35).move_to(bottom=rect.bottom)
            rect.height -= bar.paint_notes(canvas, room, playback.section.notes)
        playback.page.paint(canvas, rect)
        canvas.targets.clear()
        if playback.advances:
            share = min(1, (playback.slides.held or 0) / reading_time(playback.step))
            canvas.fill(FRect(0, rect.bottom - 3, rect.width * share, 3), ALLY)
        if self.shows_buttons:
            commands, lit = {each.id: each for each in self.key_commands()}, self._lit()
            paint = partial(
                bar.paint_bar, rect=buttons, playback=playback, commands=commands, lit=lit, turn=self._choose
            )
            key = playback.page, playback.slides.at, lit, tuple(commands)
            canvas.baked(self.regions, "bar", buttons, key, paint, floating=True, at_once=True)
        if self.mistakes:
            hide = partial(setattr, self, "mistakes", [])
            paint_mistakes(canvas, self.mistakes, "The last good one stays until it is mended.", hide=hide)

    def _lit(self) -> frozenset[str]:
        playback, is_table = self.playback, self.playback.section.outcomes is not None
        states = {
            "compare": playback.section.against and not is_table, "outcomes": is_table,
            "auto": playback.advances, "loop": playback.loops, "notes": self.shows_notes,
            "present": self.is_presenting,
        }  # fmt: skip
        return frozenset(name for name, is_on in states.items() if is_on)

    def key_commands(self) -> Sequence[Command]:
        playback, section = self.playback, self.playback.section
        no_knob = "" if section.demo.knobs else "this has no knobs"
        no_fight = "" if self._fight() else "there is no fight on this slide"
        no_file = "" if isinstance(section.demo, FightDemo) else "only a fight opens in the editor"
        loop = partial(_toggle, playback, "loops")
        commands = [
            Command("next", "NEXT", self._go_on, ("right", "space", "return", "page down"), "step"),
            Command("back", "Back", playback.go_back, ("left", "page up", "backspace"), "step", turn=180),
            Command("replay", "Play this step again", playback.replay, ("r",), "repeat"),
            Command("start", "The first caption", partial(playback.go_to, 0), ("home",)),
            Command("end", "The last caption", partial(playback.go_to, playback.captions[-1]), ("end",)),
            Command("compare", "Compare", self._compare, ("c",), "swap", "Two settings at once", no_knob),
            Command("outcomes", "Outcomes", self._table, ("v",), "rows", "The end at every value", no_knob),
            Command("try", "Try it", partial(self._visit, TrialScene), ("t",), "attack", "", no_fight),
            Command("share", "Share", partial(open_share, self.app, playback), ("s",), "save"),
            Command("auto", "Auto", self._toggle_auto, ("a",), "play", "Move on by itself, until any key"),
            Command("loop", "Loop", loop, ("o",), "repeat", "Start again at the end"),
            Command("present", "Present", self._toggle_presenting, ("p",), "fit", "Nothing but the slide"),
            Command("log", "The log", self._open_log, ("l",), "log"),
            Command("codex", "The codex", self._open_codex, ("k",), "question"),
            Command("lab", "The lab", partial(self._visit, LabScene), ("f3",), "sliders", refusal=no_fight),
            Command("editor", "Edit the fight", self._edit_fight, ("f5",), "pencil", refusal=no_file),
            Command("leave", "Leave", self._leave, ("escape",), "close"),
        ]  # fmt: skip
        if playback.talk.source:
            commands += [
                Command("notes", "Notes", partial(_toggle, self, "shows_notes"), ("n",), "speech"),
                Command("talk", "Edit the talk", self._edit_talk, ("e",), "scroll"),
            ]
        if len(playback.talk.parts) > 1:
            commands += [
                Command(
                    "earlier", "The part before", partial(self._change_part, -1), ("up",), "skip", turn=180
                ),
                Command("later", "The next part", partial(self._change_part, 1), ("down",), "skip"),
            ]
        for number, knob in enumerate(section.demo.knobs):
            key, step = str(number + 1), partial(self._step, number)
            commands.append(Command(f"knob:{number}", f"Turn the knob: {knob.label}", step, (key,)))
            if section.against:
                commands.append(
                    Command(
                        f"left:{number}",
                        f"Turn it on the left: {knob.label}",
                        partial(step, False),
                        (f"ctrl+{key}",),
                    )
                )
        return commands

    @contextmanager
    def pressing(self, key: str) -> Iterator[None]:
        switches = ("auto", "loop", "present")
        if key != "a" and not (self.attended in switches and key in ("", "return", "space")):
            self.playback.advances = False
        yield

    def on_shortcut(self, key: str) -> bool:
        if self.focused and key in ARROWS:
            return False
        had_focus, self.focus, self._buttons_until = self.focus, None, 0
        command = next((each for each in self.key_commands() if key in each.keys), None)
        if command and not (had_focus and key == "escape"):
            self.press(command.target(FRect()))
        return True

    def on_key(self, key: str) -> None:
        if key in ("tab", "shift+tab") and not self.shows_buttons:
            self.focus = "next"
        else:
            super().on_key(key)

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        super().on_motion(point, buttons)
        self._buttons_until = self.age + BUTTONS_STAY

    def on_press(self, point: Point, button: int) -> None:
        self.focus = None
        super().on_press(point, button)
        if button == BUTTON_LEFT and self.hovered is None:
            self._go_on()

    def on_wheel(self, across: int, down: int) -> None:
        if down:
            self.playback.advances = False
            self.playback.go_to(self.playback.slides.at + (1 if down > 0 else -1))

    def _go_on(self) -> None:
        if not self.playback.go_on():
            self.toast("that was the last slide. Esc leaves", good=True)

    def _change_part(self, way: int) -> None:
        if not self.playback.change_part(way):
            self.toast(f"there is no demo {'after' if way > 0 else 'before'} this one")

    def _turn(self, section: Section) -> None:
        setting = self.playback.section.setting
        try:
            self.playback.turn(section)
        except ScenarioError as error:
            self.toast(legible(error.mistakes[0].message))
            return
        if section.setting != setting:
            self._before = self.playback.place, setting

    def _choose(self, knob: int, place: int) -> None:
        section = self.playback.section
        self._turn(knobs.turned(section, knob, place, section.outcomes is None))

    def _step(self, knob: int, beside: bool = True) -> None:
        section = self.playback.section
        self._turn(knobs.stepped(section, knob, beside and section.outcomes is None))

    def _compare(self) -> None:
        place, before = self._before or (None, None)
        self._turn(knobs.compared(self.playback.section, before if place == self.playback.place else None))

    def _table(self) -> None:
        self._turn(knobs.tabled(self.playback.section))

    def _toggle_auto(self) -> None:
        playback = self.playback
        playback.advances = not playback.advances
        if held := playback.slides.held:
            playback.slides.held = min(held, settling_time(playback.step))

    def _toggle_presenting(self) -> None:
        self.is_presenting, self._buttons_until = not self.is_presenting, 0
        self.tune = "" if self.is_presenting else AppScene.tune

    def _keep_silence(self) -> None:
        """A screen that is visited in mid-talk is still part of the talk."""
        if self.is_presenting:
            self.app.scenes[0].tune = ""

    def _fight(self) -> FightSlides | None:
        shown = self.playback.run
        return shown if isinstance(shown, FightSlides) else None

    def _come_back(self) -> None:
        self.app.unless_unsaved(partial(self.app.show, self))

    def _visit(self, kind: Callable[[FightSlides, Callable[[], object]], AppScene]) -> None:
        if fight := self._fight():
            self.playback.slides.catch_up()
            self.app.show(kind(fight, self._come_back))
            self._keep_silence()

    def _edit_fight(self) -> None:
        if isinstance(shown := self.playback.section.demo, FightDemo):
            demo = shown.demo
            self.app.router.editor(Fight(demo.scenario, demo.seed, kept=False, back_to_demo=self._come_back))
            self._keep_silence()

    def _edit_talk(self) -> None:
        def come_back(talk: Talk) -> None:
            self.app.show(self)
            self.reload(talk)

        edit_talk(self.app, TalkFile(self.playback.talk), self.playback.place, come_back)
        self._keep_silence()

    def _open_log(self) -> None:
        lines = self.playback.slides.log() or ["Nothing has happened yet."]
        self.app.open(Page(self.app, "Log", [Passage(line) for line in lines], at_end=True))

    def _rules(self) -> str:
        demo = self.playback.section.demo
        return demo.demo.scenario.rules if isinstance(demo, FightDemo) else ""

    def _open_codex(self) -> None:
        self.app.router.codex("", self._rules())

    def _leave(self) -> None:
        self.playback.slides.close()
        if self._came_from:
            self.app.show(self._came_from[0])
            self.app.scenes += self._came_from[1:]
        else:
            self.app.router.demos(TALKS if self.playback.talk.source else self._rules() or BETWEEN)


def edit_talk(app: AppHost, file: TalkFile, place: int, go_back: Callable[[Talk], object]) -> None:
    def present(talk: Talk, first: int) -> None:
        try:
            app.show(PlayerScene(app, talk, first, presenting=True))
        except ScenarioError as error:
            app.scene.toast(legible(error.mistakes[0].message))

    app.show(TalkEditor(app, file, place, go_back, present))


def _toggle(holder: object, name: str) -> None:
    setattr(holder, name, not getattr(holder, name))
