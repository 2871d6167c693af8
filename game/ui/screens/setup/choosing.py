"""How a setting is shown, and the dialogs that change it."""

from functools import cache, partial

from game.edit.settings import Setting, Value
from game.edit.words import label_of, shown
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import SceneStack
from game.ui.screens.setup.draft import Draft
from game.ui.screens.shared.gallery import Card, Gallery
from systems.core.text import titled

# A label and an icon, where the key's own name would say too little.
_LOOKS = {
    "initiative": ("Turn order", "hourglass"),
    "stage": ("Scenery", "eye"),
    "theme": ("Scenery", "eye"),
    "choose_rows": ("Choose rows", "swap"),
    "black_counts": ("Black counts", "black"),
    "weaker_monsters": ("Weak monsters", "suit"),
    "stack": ("Heroes a square", "team"),
    "max_moves": ("Most moves", "boot"),
    "max_attacks": ("Most attacks", "attack"),
    "fear": ("Fear", "fear"),
    "tells": ("Tells", "eye"),
    "escape": ("Escape", "escape"),
    "max_rounds": ("Round limit", "clock"),
}


def label_and_icon(setting: Setting) -> tuple[str, str]:
    return _LOOKS.get(setting.key[-1]) or (label_of(setting.key[-1]), "sliders")


def value_words(setting: Setting, value: Value) -> tuple[str, str]:
    """A value's name, and what it means."""
    if isinstance(value, bool):
        name = "On" if value else "Off"
    elif isinstance(value, str) and setting.choices:
        name = titled(None, value)
    else:
        name = shown(value) or "None"
    meaning = dict(setting.kind.meanings).get(str(value), setting.kind.about)
    return name, f"{meaning.removesuffix('.')}." if meaning else ""


def change(app: SceneStack, draft: Draft, setting: Setting) -> None:
    """Swap between two values, choose among more, or type one."""
    lineup, (key, kind), label = draft.lineup, setting, label_and_icon(setting)[0]
    current = lineup.value(key)

    def choose(value: Value) -> None:
        draft.take(draft.lineup.choosing(key, value))

    def card(value: Value) -> Card:
        name, meaning = value_words(setting, value)
        text, tick = meaning if kind.meanings else "", "check" if value == current else ""
        return Card(f"value:{value}", name, text, partial(choose, value), badge=tick)

    @cache
    def why_not(text: str) -> str:
        # A fight that is illegal for another reason must not block this.
        problems = lineup.choosing(key, setting.read(text)).problems
        return next((each.split("': ", 1)[-1] for each in problems if each not in lineup.problems), "")

    if len(setting.choices) == 2:
        choose(next(value for value in setting.choices if value != current))
    elif setting.choices:
        app.open(Gallery(app, label, lambda: [*map(card, setting.choices)], kind.about))
    else:
        app.open(
            Prompt(app, label, setting.hint, shown(current), why_not, lambda text: choose(setting.read(text)))
        )


def open_unit_keys(app: SceneStack, draft: Draft, name: str, settings: list[Setting]) -> None:
    def card(setting: Setting) -> Card:
        value, meaning = value_words(setting, draft.lineup.value(setting.key))
        limits = f" {setting.kind.limits}." if setting.kind.limits else ""
        press = partial(change, app, draft, setting)
        return Card(
            f"set:{setting.key[-1]}", f"{label_of(setting.key[-1])}: {value}", meaning + limits, press
        )

    app.open(Gallery(app, name, lambda: [*map(card, settings)], "The keys that this fight's mods add."))
