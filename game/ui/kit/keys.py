"""Rebinding. Screens know only the standard keys: a press is translated on its way in, a name as it is drawn.

A rebinding swaps two keys everywhere, so no screen can lose a command or have two on one key.
Shift goes along with its key. A chord with Ctrl is a key of its own, so that moving S leaves Ctrl+S alone.
"""

import re

from game import settings

# These work every menu, and so can always lead back to the settings. The last two work text fields.
FIXED = ("escape", "return", "tab", "up", "down", "left", "right", "f1", "ctrl+a", "ctrl+v")
_EDITING = ("space", "backspace", "delete", "home", "end", "ctrl+backspace")
_MOVABLE = re.compile(
    r"(ctrl\+)?([!-*,-@\[-~]|\[[*/.]\]|f[2-9]|f1[0-5]|space|backspace|delete|insert|home|end|page (up|down))"
)
_LABELS = {
    "return": "Enter", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓", "delete": "Del",
    "page up": "PgUp", "page down": "PgDn", "[*]": "Num *", "[/]": "Num /", "[.]": "Num .",
}  # fmt: skip
_BY_LABEL = {"del": "delete", "pgup": "page up", "pgdn": "page down", "+": "=", "−": "-", "?": "/"}
_RUNS = r"WASD|[0-9]–[0-9]"
_WORDS = r"F1?[0-9]|Space|Backspace|Del|Home|End|PgUp|PgDn|Page Up|Page Down"
_CHORD = r"(?:Ctrl\+)?(?:Shift\+)?"
# On a key cap or in a list of keys, any lone letter, digit or sign is one.
_IN_A_LIST = re.compile(rf"(?<![\w+])(?:{_RUNS}|{_CHORD}(?:{_WORDS}|[A-Z0-9+−?=/.\[\]-]))(?![\w+])")
# In a sentence, a lone letter is a key only beside certain words.
_IN_A_SENTENCE = re.compile(
    r"(?<![\w+])(?:WASD|F1?[0-9]|(?:Ctrl\+Shift\+|Ctrl\+|Shift\+)[A-Z]"
    rf"|(?<=[Pp]ress )(?:{_WORDS}|[A-Z])|(?<=\()(?:{_WORDS}|[A-Z+?=\[\]-])(?=\))"
    r"|[A-Z](?= again| or middle-click| lets the AI))(?![\w+])"
)


def unshifted(key: str) -> str:
    return key.replace("shift+", "")


def _with_shift_of(old: str, new: str) -> str:
    name = new.removeprefix("ctrl+")
    return f"{new.removesuffix(name)}shift+{name}" if "shift+" in old else new


def is_movable(key: str) -> bool:
    return bool(_MOVABLE.fullmatch(key)) and key not in FIXED


def label(key: str) -> str:
    return "+".join(_LABELS.get(part, part.title()) for part in key.split("+"))


def bound(standard: str) -> str:
    """The key that does this one's work."""
    key = unshifted(standard)
    moved = settings.current.keys.get(key, key)
    return standard if moved == key else _with_shift_of(standard, moved)


def meant(pressed: str, typing: bool = False) -> str:
    """The standard key whose work this one does. In a text field, the keys that edit stay where they are."""
    key = unshifted(pressed)
    standard = next((old for old, new in settings.current.keys.items() if new == key), key)
    if typing and _edits(key):
        standard = key
    elif typing and _edits(standard):
        return ""
    # Some layouts need Shift to type a digit or a sign, so it counts only with a letter or a named key.
    return _with_shift_of(pressed, standard) if standard.removeprefix("ctrl+")[:1].isalpha() else standard


def _edits(key: str) -> bool:
    return len(key) == 1 or key.startswith("[") or key in _EDITING


def rebound(keys: dict[str, str], standard: str, pressed: str) -> dict[str, str]:
    """`pressed` takes over from `standard`, and whatever it did goes to the key that is left free."""
    displaced = next((old for old, new in keys.items() if new == pressed), pressed)
    swapped = keys | {displaced: keys.get(standard, standard), standard: pressed}
    return {old: new for old, new in swapped.items() if old != new}


def _keys_in(name: str) -> list[str]:
    if name == "WASD":
        return list("wasd")
    if "–" in name:
        return [str(digit) for digit in range(int(name[0]), int(name[2]) + 1)]
    last = name.lower().removeprefix("ctrl+").removeprefix("shift+")
    return [name.lower().removesuffix(last) + _BY_LABEL.get(last, last)]


def named_in(listed: str) -> list[str]:
    """The standard keys that a list such as "1–9, Q or Ctrl+Z" names, other than the fixed ones."""
    found = (key for name in _IN_A_LIST.findall(listed) for key in _keys_in(name))
    return [key for key in found if is_movable(unshifted(key))]


def _as_bound(found: re.Match[str]) -> str:
    keys = _keys_in(found[0])
    labels = [label(bound(key)) for key in keys]
    if all(bound(key) == key for key in keys):
        return found[0]
    return ("" if all(len(each) == 1 and each.isalpha() for each in labels) else " ").join(labels)


def relabelled(listed: str) -> str:
    """A key cap or a list of standard keys, as they are bound."""
    return _IN_A_LIST.sub(_as_bound, listed) if settings.current.keys else listed


def reworded(sentence: str) -> str:
    """A sentence that names standard keys, as they are bound."""
    return _IN_A_SENTENCE.sub(_as_bound, sentence) if settings.current.keys else sentence
