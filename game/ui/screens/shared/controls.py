"""The page of controls: a fight's is written out, and any other screen's is made from its commands."""

from collections.abc import Iterable, Sequence

from pygame import FRect

from game.ui.host import AppHost, AppScene
from game.ui.kit import keys
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.page import Page, Passage, heading
from game.ui.kit.palette import DIM
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, CommandTarget, button
from systems.core.text import capitalized

WITHOUT_TOOLS = (
    heading("While a turn plays"),
    Passage("Pause or go on · one step · change the speed · skip to the end", lead="Space · → · F · Enter"),
    Passage(""),
    heading("Everywhere"),
    Passage("A hint: the hard AI's best few options for your choice, with their scores", lead="? or F2"),
    Passage("Move the focus; the arrow keys and Enter then work it, and Esc lets go", lead="Tab, Shift+Tab"),
    Passage("The log · these controls · the menu", lead="L · H or F1 · Esc"),
    Passage("The codex; while a tooltip offers it, at that entry", lead="K or middle-click"),
    Passage("Full screen · a screenshot", lead="F11 or Alt+Enter · F12"),
)
IN_ANY_FIGHT = (
    *WITHOUT_TOOLS,
    Passage("The lab · edit the fight · save it", lead="F3 · F5 · Ctrl+S"),
    Passage(""),
    heading("In the lab"),
    Passage("A step back · a step on; with Shift, a turn", lead="F7 · F8"),
    Passage("Play or pause · play from here; with Shift, with new dice", lead="F4 · F9"),
    Passage("Give the keyboard to the lab's own buttons, until Esc", lead="F6"),
)
ON_ANY_SCREEN = (
    heading("On any screen"),
    Passage("Move the focus to the next button, or the one before", lead="Tab, Shift+Tab"),
    Passage("Move the focus that way", lead="Arrows"),
    Passage("Press the button that has the focus", lead="Enter or Space"),
    Passage("Read about something, or why it is greyed out", lead="Point at it, or focus it"),
    Passage("These controls · a screenshot", lead="F1 · F12"),
    Passage("Full screen", lead="F11 or Alt+Enter"),
)


class ControlsPage(Page, AppScene):
    """A page that shows each standard key in its passages as the user has bound it."""

    foot, lead_width, shrinks = 44, 200, True

    def _wrapped(self, canvas: Canvas, passage: Passage) -> list[Passage]:
        as_bound = passage._replace(text=keys.reworded(passage.text), lead=keys.relabelled(passage.lead))
        return super()._wrapped(canvas, as_bound)

    def paint_more(self, canvas: Canvas) -> None:
        rect = FRect(self.rect.right - 190, self.rect.bottom - 44, 170, 30)
        button(
            canvas, rect, Command("rebind", "Change the keys", self.app.router.key_bindings, icon="keyboard")
        )
        note = "F1 shows the controls of whichever screen you are on."
        canvas.text(note, self.rect.x + 24, rect.centery, 14, DIM)


def _passage(target: Target) -> Passage:
    command = target.command if isinstance(target, CommandTarget) else None
    text = (command and command.label) or target.tip.partition("\n")[0] or target.id.replace(":", " ")
    names = [keys.label(key) for key in target.keys]
    if command and command.hint:
        names[:1] = [command.hint]
    # Large buttons are in capitals, and so is one rule set's name.
    text = text.capitalize() if text.isupper() and text != "SEED" else capitalized(text)
    return Passage(text, lead=" or ".join(dict.fromkeys(names)))


def _targets(commands: Iterable[Command]) -> list[Target]:
    return [command.target(FRect()) for command in commands]


def controls_of(scene: Scene) -> Sequence[Passage]:
    """The keys of its buttons and commands, and whatever else it has to tell."""
    targets = [*scene.targets, *_targets(scene.key_commands()), *_targets(scene.global_commands())]
    if scene.frame_scene:
        targets += _targets(scene.frame_scene.commands())
    by_key = {each.lead: each for each in map(_passage, targets) if each.lead}
    return [*by_key.values(), *scene.controls()]


def show_controls(app: AppHost) -> None:
    """What F1 does. A screen with an F1 button of its own keeps that."""
    scene = app.scene
    if isinstance(scene, ControlsPage):
        scene.dismiss()
        return
    own = controls_of(scene)
    passages = [*([heading("On this screen"), *own, Passage("")] if own else []), *ON_ANY_SCREEN]
    derived = Command("controls", "", lambda: app.open(ControlsPage(app, "Controls", passages)), ("f1",))
    targets = [*scene.targets, *_targets([*scene.key_commands(), derived])]
    scene.press(next(target for target in targets if "f1" in target.keys))
