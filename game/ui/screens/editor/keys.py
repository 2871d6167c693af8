"""The page of the editor's keys."""

from game.ui.kit.page import Passage, heading

_ANYWHERE = (
    ("F5", "Play the fight, and come back from it"),
    ("Ctrl+S, Ctrl+Z, Ctrl+Y", "Save, undo, redo"),
    ("H, M", "Add a hero, add a monster"),
    ("[ and ], T", "Select a unit; select the fight, and turn its pages"),
    ("Ctrl+D, Del, Ctrl+U", "Copy the unit, delete it, move it up its team's list"),
    ("P, Shift+P", "Go to the first mistake, list them all"),
    ("Tab", "Reach any button"),
)
_FORM = (
    ("F, Esc", "Go to the form, leave it"),
    ("↑ ↓, Page Up and Down", "Choose a row"),
    ("← →", "Change a number, or fold a group"),
    ("Enter", "Type or choose a value"),
    ("A", "Add to a list, or choose other gear"),
    ("N", "Rename"),
    ("Del", "Reset a value that the file sets, or remove an item"),
)
_BOARD = (
    ("1–8, R", "Choose a tool, resize the map"),
    ("9", "Put a picture under the grid, or line it up"),
    ("D, X, G", "Paint with the pen, in boxes, or by filling"),
    ("I, right-click", "Take up the tile or the zone that is there"),
    ("E, N, Del", "Edit the tile in hand, rename the zone, delete it"),
    ("U, O, J", "Add an NPC, a thing, a part of the selected monster"),
    ("B, arrows, Enter", "Go to the board, move the cursor, use the tool there"),
    ("Drag, Shift+arrows", "Move the selected unit"),
    ("V", "Turn it"),
    ("A", "Draw its attacks, and set their tells"),
    ("Wheel, + − 0", "Zoom, or show the whole room"),
    ("Ctrl+G", "Show or hide the coordinates"),
    ("Right-drag, Ctrl+arrows", "Pan"),
)


def key_passages(has_map: bool) -> list[Passage]:
    groups = {"Anywhere": _ANYWHERE, "In the form": _FORM} | ({"On the board": _BOARD} if has_map else {})
    return [
        passage
        for title, rows in groups.items()
        for passage in (heading(title), *(Passage(text, lead=keys) for keys, text in rows), Passage(""))
    ]
