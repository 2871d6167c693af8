"""The page of controls for grid fights."""

from game.ui.kit.page import Passage, heading

_PLANNING = (
    ("Click a square", "Walk there. If no action is left, the plan's last attacks make room."),
    ("Click a foe", "Hit it, and stay out of the tells. Debris and insane allies work the same way."),
    ("Shift+click, Shift+F", "Attack, then get clear"),
    ("Wheel, or , and .", "Move the cursor: the board shows that step, and an order goes in there"),
    ("Right-click", "A square's menu, to stack on an ally or to read about a unit"),
    ("1–9, Q, E", "Pick one of your units"),
    ("WASD or arrows", "Move one square; with Shift, attack once that way"),
    ("F", "The attack menu; F again goes for the nearest foe"),
    ("X · C · B", "Delay · Wind Up · Escape as the turn ends"),
    ("M · T", "Skills and special moves · type the orders"),
    ("U", "In a mix: aim an Overdrive with WASD, or order a Finisher by its target's number"),
    ("R · G · Shift+G", "Repeat the last plan · let the AI plan this unit · all who have no orders"),
    ("Z · Y · Backspace · Del", "Undo · redo · drop the step before the cursor · clear the plan"),
    ("Click a step, or V", "Edit that step on the timeline"),
    ("Space · N · I", "Preview (← → scrub) · the forecast's next note · a unit's sheet"),
    ("O · Shift+O", "Guess the foes' orders for the preview, with these same controls · clear every guess"),
    ("J", "The objectives, the triggers still to come, and the house rules"),
    ("Y · N", "When asked on an ESCAPE square: escape · stay"),
    ("R · ? or G", "In a puzzle: retry, keeping your plans · a written hint"),
    ("P", "Watch the last turn again, with the orders that were hidden"),
    ("Enter", "Execute the turn, or stop guessing. If it asks first, Y goes on."),
    ("Ctrl+wheel, + − 0", "Zoom the board; drag it, or press Ctrl and an arrow, to pan"),
    ("Ctrl+G", "Show or hide the coordinates"),
    ("[ ] PgUp PgDn", "Scroll the timeline, as the wheel does over it (Shift for sideways)"),
)
_MASTERMIND = (
    ("Right-click a hero", "Each named attack on that hero, with the walk and the Wind Ups that it needs"),
    ("An eye on a step", "That attack has a tell: the players will see its step and its hatched squares"),
    ("Enter", "With people on both sides, hide the monsters' orders and hand over to the players"),
    ("Ctrl+M", "Open or close the desk, to run both sides of a game by post"),
)
_DESK = (
    ("Ctrl+V, or drop a text file", "Take a block of Name: orders messages"),
    ("Enter", "Commit the monsters' orders, or resolve the turn"),
    ("Ctrl+P", "Make the turn's post"),
    ("Ctrl+U", "Undo the last ruling, the monsters' orders or the turn"),
    ("F6", "Give the keyboard to the desk's own buttons, until Esc"),
)


def controls() -> list[Passage]:
    def rows(table: tuple[tuple[str, str], ...]) -> list[Passage]:
        return [Passage(text, lead=keys) for keys, text in table]

    planning = [heading("Planning a grid fight"), *rows(_PLANNING)]
    mastermind = [heading("As the Mastermind"), *rows(_MASTERMIND)]
    return [*planning, Passage(""), *mastermind, Passage(""), heading("At the desk"), *rows(_DESK)]
