"""A named way to every screen and every state that looks different, for the tests that visit them all.

An opener takes a `Window` and leaves its screen on top. A file `tests/screens_*.py` adds its own `SCREENS`.
"""

import tomllib
from functools import cache, partial
from importlib import import_module
from itertools import cycle
from pathlib import Path

from PIL import Image

from game.ai.bots import search_decision
from game.api import Battle, play
from game.load.scenario import load_document, load_scenario
from game.load.shelf import rules_in_order, shipped_fight
from game.load.shipped import demo_listings, puzzle_files, shipped_files
from game.platform.files import user_folder
from game.progress.keys import lesson_keys
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight
from game.ui.screens.codex.screen import CodexScene
from game.ui.screens.demos.player import give_talk, play_demos
from game.ui.screens.dropped_file import open_file
from game.ui.screens.editor.screen import open_editor
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.setup.screen import SetupScene
from game.ui.screens.title.screen import TitleScene

RULES = rules_in_order()
MIXES = ("fivefold", "stage-fright", "double-or-nothing", "relay")
BOSSES = ("stopped-clock", "last-firing", "last-table", "grand-finale", "grand-orrery")
GUIDED = ("first-steps", "vesper-bridge", "first-throw", "curtain-up", "hare-and-dial")
SEED = 1


@cache
def _fight(name, names, size):
    if not (names or size):
        return load_scenario(name)
    document = tomllib.loads(shipped_files()[name].read_text("utf-8"))
    for side in ("player", "enemy") if size else ():
        team = [unit for unit in document["unit"] if unit["side"] == side]
        for number, unit in zip(range(len(team), size), cycle(team)):
            # On the grid, heroes may share a square, but a monster needs its own.
            place = {"at": _free_square(document)} if "at" in unit else {}
            document["unit"].append({**unit, "id": f"{unit['id']}-{number // len(team) + 1}", **place})
    for unit, new in zip(document["unit"], cycle(names)):
        unit["name"] = new
    return load_document(document, name, f"{name}.toml")


def _free_square(document):
    taken = [unit.get("at") for unit in document["unit"]]
    rows = document["map"].split()
    return next(
        [x, y] for y, row in enumerate(rows) for x, c in enumerate(row) if c == "." and [x, y] not in taken
    )


def shipped(window, name, size=0):
    """A shipped fight, with `size` units a side. They take their names from `window.names`, if it is set."""
    window.shows_names = True
    return _fight(name, getattr(window, "names", ()), size)


def then(opener, *steps):
    """After an opener: a key as `"key:f3"`, a click as the target's id, or a function of the window."""

    def run(window):
        opener(window)
        for step in steps:
            if callable(step):
                step(window)
            elif step.startswith("key:"):
                window.press(step.removeprefix("key:"))
            else:
                window.click(step)

    return run


def title(window):
    window.show(TitleScene(window.app))


def _has_played(window):
    """Clean wins, helped ones and a finished lesson."""
    progress = window.app.progress.now
    for number, name in enumerate([*shipped_files(), *puzzle_files()]):
        if number % 3 < 2:
            progress.add_win(name, 12, (), is_helped=number % 3 == 1)
    progress.learn(lesson_keys(shipped_fight(0))[0])


def picker(window):
    window.show(PickerScene(window.app))


def fight(name, size=0, **options):
    return lambda window: window.fight(shipped(window, name, size), SEED, **options)


def planned(name, size=0, **options):
    """Past any placing, with the AI's plans drafted on the grid."""

    def plan(window):
        if window.has("begin"):
            window.press("return")
            window.wait()
        window.view.suggest()
        window.frames(2)

    return then(fight(name, size, **options), plan)


def played(name, share, size=0, **options):
    """A fight between two AIs, paused at the first blow after a share of its events."""

    def run(window):
        scenario = shipped(window, name, size)
        recorded = _answers(scenario)
        scene = BattleScene(window.app, Fight(scenario, SEED, player="easy", recorded=recorded, **options))
        window.app.show(scene)
        events = scene.tree.branch.events
        blows = (
            n + 1 for n in range(int(len(events) * share), len(events)) if hasattr(events[n], "hp_change")
        )
        scene.seek(next(blows, len(events)))
        window.frames(3)

    return run


@cache
def _answers(scenario):
    with Battle(scenario, SEED) as battle:
        return tuple(play(battle, "easy", "easy").answers)


def set_up(name, size=0):
    return lambda window: window.show(SetupScene(window.app, Fight(shipped(window, name, size))))


def _lining_up(window):
    user_folder().mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (240, 160), "tan").save(file := user_folder() / "yard.png")
    open_file(window.app, file)
    window.frames()


def editor(name):
    def run(window):
        open_editor(window.app, name and Fight(shipped(window, name)))
        window.frames()

    return run


def _at_script(window):
    window.scene.sheet.show(("unit", 0, "script"))
    window.frames()


def demo(rules, **options):
    def run(window):
        play_demos(window.app, [each.name for each in demo_listings() if each.rules == rules], **options)
        window.frames(2, seconds=0.5)

    return run


def codex(entry=""):
    def run(window):
        window.app.show(TitleScene(window.app))
        window.app.open(CodexScene(window.app, entry))
        window.frames()

    return run


def first(prefix):
    """Clicks the first target whose id starts so."""
    return lambda window: window.click(next(t.id for t in window.scene.targets if t.id.startswith(prefix)))


def _broken_file(window):
    path = user_folder() / "scenarios" / "broken.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('rules = "zobo"\nmap = "..."\ntitel = "Oops"\n[[unit]]\nid = "ann"\nside = "left"\n')
    return path


def _drop_broken(window):
    open_file(window.app, _broken_file(window))
    window.frames()


def _until_a_die(window):
    for _ in range(12):
        if window.wait().scene is not window.battle_scene:
            return
        window.press("g")
    raise AssertionError("no die was asked for")


class _InlineSearch:
    """Thinks briefly in this process, as starting the worker would take longer than all the rest."""

    def thoughts(self, battle, nodes=None, whole_side=False):
        return {battle.pending.unit: search_decision(battle.view(battle.pending.side), battle.seed, 30)}

    def stop(self):
        pass


def _think_here(window):
    if "search" not in vars(window.app):
        window.app.search = _InlineSearch()


def _leave_a_recording(window):
    window.press("ctrl+s")
    title(window)


def _overlays(*names):
    def switch_on(window):
        window.battle_scene.overlays = frozenset(names)
        window.frames(2)

    return switch_on


def _tooltip(prefix):
    def point(window):
        window.point_at(next(t for t in window.scene.targets if t.id.startswith(prefix)).rect.center)
        window.frames(2, seconds=0.4)

    return point


_grid, _rows, _lab = planned("even-zobo"), fight("even-rows"), partial(played, in_lab=True)

SCREENS = {
    "title": title,
    "title-continue": then(_has_played, title),
    "learn-again": then(_has_played, title, "first"),
    "picker-won": then(_has_played, picker, "fight:1"),
    "picker-puzzles": then(_has_played, title, "puzzles"),
    "controls": then(title, "controls"),
    "recordings-none": then(title, "recordings"),
    "recordings": then(_rows, _leave_a_recording, "recordings"),
    "dropped-mistakes": then(title, _drop_broken),
    "picker-broken": then(_broken_file, picker, "yours"),
    **{f"picker-{rules}": then(picker, f"rules:{rules}") for rules in RULES},
    **{f"setup-{rules}": set_up(f"even-{rules}") for rules in RULES},
    "setup-roster": then(set_up("even-zobo"), "add:enemy"),
    "setup-bases": then(set_up("even-rows"), "base"),
    "setup-option": then(set_up("even-rows"), "set:initiative"),
    "setup-seed": then(set_up("even-rows"), "set:seed"),
    "workshop": then(set_up("even-finisher"), first("outfit:")),
    **{f"choosing-{rules}": planned(f"even-{rules}") for rules in RULES},
    **{f"playing-{rules}": played(f"even-{rules}", 0.4) for rules in RULES},
    **{f"crowd-{rules}": planned(f"even-{rules}", 8) for rules in RULES},
    **{f"sheet-{rules}": then(fight(f"even-{rules}"), "key:i") for rules in RULES},
    **{f"mix-{name}": planned(name) for name in MIXES},
    **{f"boss-{name}": planned(name) for name in BOSSES},
    **{f"guide-{name}": fight(name) for name in GUIDED},
    "grid-placing": fight("stopped-clock"),
    "grid-preview": then(_grid, "key:space", "key:right"),
    "grid-attack-menu": then(_grid, "attack"),
    "grid-more-menu": then(_grid, "more"),
    "grid-step-menu": then(_grid, first("step:")),
    "grid-idle-question": then(fight("even-zobo"), "execute"),
    "grid-prompt": then(_grid, "key:t"),
    "grid-tooltip": then(_grid, _tooltip("unit:")),
    "grid-mastermind": planned("even-zobo", player="easy", enemy="human"),
    "grid-handover": fight("even-zobo", enemy="human"),
    "grid-reach": then(played("even-zobo", 0.3, in_lab=True), _overlays("reach")),
    "rows-aiming": then(_rows, "key:right", "key:return"),
    "rows-prompt": then(_rows, "key:t"),
    "rows-tooltip": then(_rows, _tooltip("plate:")),
    "improvise": then(fight("even-finisher", enemy="human"), "key:b"),
    "reaction": then(fight("even-finisher", enemy="human"), "key:g", lambda window: window.wait()),
    "hint": then(_rows, _think_here, "key:f2"),
    "puzzle": lambda window: window.fight(load_scenario("stained-glass")),
    "puzzle-hints": then(lambda window: window.fight(load_scenario("stained-glass")), "key:f2", "key:f2"),
    "log": then(played("even-rows", 0.4), "key:l"),
    "pause": then(_rows, "key:escape"),
    "battle-controls": then(_grid, "key:f1"),
    "dice-table": then(fight("even-rows", typed_dice=True), _until_a_die),
    "result-zobo": played("even-zobo", 1),
    "result-rows": played("even-rows", 1),
    **{
        f"lab-{tab.lower()}": then(_lab("even-rows", 0.4), _think_here, f"tab:{tab}")
        for tab in ("Log", "Branch", "Inspect", "AI", "Odds", "Share")
    },
    "lab-grid": then(planned("even-zobo", in_lab=True), _overlays("threat", "orders")),
    "lab-stage": then(fight("even-rows", in_lab=True), _overlays("reach", "threat")),
    "editor-blank": editor(None),
    "editor-grid": then(editor("even-zobo"), "unit:1"),
    "editor-rows": then(editor("even-rows"), "unit:1"),
    "editor-shape": then(editor("even-zobo"), "unit:0", first("draw:")),
    "editor-script": then(editor("even-zobo"), "unit:0", _at_script, "add:script", "word:Move Right"),
    "editor-script-rows": then(editor("even-rows"), "unit:0", _at_script, "add:script"),
    "editor-resize": then(editor(None), "resize"),
    "editor-picture": then(editor(None), "tool:picture"),
    "editor-lining-up": _lining_up,
    "editor-keys": then(editor(None), "keys"),
    "editor-unsaved": then(editor(None), "resize", "shrink:bottom", "close", "back"),
    "demos": then(title, "demos"),
    **{f"demo-{rules}": demo(rules) for rules in RULES},
    "demo-presenting": demo("zobo", presenting=True),
    "demo-compared": then(demo("rows"), "compare"),
    "demo-outcomes": then(demo("rows"), "outcomes"),
    "talks": then(title, "demos", "rules:talks"),
    "talk": lambda window: (give_talk(window.app, "five-systems"), window.frames()),
    "talk-editor": then(title, "demos", "rules:talks", "edit", "part:3"),
    "talk-chooser": then(title, "demos", "rules:talks", "edit", "add"),
    "demo-lab": then(demo("rows"), "lab"),
    "demo-share": then(demo("rows"), "share"),
    "demo-trial": then(demo("rows"), "try", lambda window: window.wait()),
    "codex": codex(),
    "codex-hero": codex("zobo/hero/tamsin"),
}
for _file in sorted(Path(__file__).parent.glob("screens_*.py")):
    SCREENS |= import_module(f"tests.support.{_file.stem}").SCREENS
