"""A boss fight is built in the editor and played, through posted events alone."""

import pytest

from game.ui.app import SMALLEST
from game.ui.screens.title.screen import TitleScene
from systems.core.events import Ended, Fell, Spawned
from systems.objectives.events import GoalMet
from systems.zobo.events import Attacked, PhaseBegan, TilesChanged
from tests.support.window import Window


class Designer(Window):
    def square(self, at):
        return self.scene.floor.board.camera.middle(at)

    def place(self, key, card, at):
        self.press(key)
        self.click(card)
        self.click_at(self.square(at))

    def use(self, name):
        """Turn the wheel over the form until a row shows, and click it."""
        sheet = self.scene.sheet
        rows = [".".join(map(str, row.path[2:] if row.path[0] == "unit" else row.path)) for row in sheet.rows]
        while not self.has(name):
            self.wheel(
                sheet.rect.center, 3 if rows.index(name.partition(":")[2]) > sheet.scroll.first else -3
            )
            self.inputs += 1
        self.click(name)

    def fill(self, field, text):
        self.use(f"field:{field}")
        self.enter(text)


def build(ui):
    ui.click("editor", "tool:tiles", "pick:water")
    ui.drag(ui.square((1, 0)), ui.square((1, 6)))
    ui.place("u", "pick:pilgrim", (0, 3))
    ui.place("h", "pick:tamsin", (6, 4))
    ui.place("m", "blank", (7, 2))
    for field, text in (("name", "Ogre king"), ("hp", "60"), ("max_moves", "0"), ("size", "2x3")):
        ui.fill(field, text)
    ui.use("add:phases")
    ui.use("add:phases.0.effects")
    ui.click("pick:spawn")
    ui.pick("imp")
    ui.use("more:phases.0.effects.0.amount")
    ui.use("add:phases.0.attacks")
    ui.enter("breath")
    ui.fill("phases.0.attacks.breath.damage", "4")
    ui.use("field:phases.0.attacks.breath.leaves")
    ui.click("pick:fire")
    ui.use("add:phases.0.pattern")
    ui.enter("breath")
    ui.place("j", "pick:arm", (6, 3))
    ui.fill("hp", "8")
    ui.click("fight", "page:rules", "add:win", "pick:after_turn")
    ui.enter("6")
    ui.use("add:lose")
    ui.click("pick:fallen", "pick:pilgrim", "close")


def play(ui, *orders):
    """A line of orders for each turn, and then Delay until the fight is over. Gives its events."""
    ui.press("f5")
    scene, lines = ui.battle_scene, iter(orders)
    for _ in range(500):
        if of(scene.tree.branch.events, Ended):
            return scene.tree.branch.events
        ui.frames(seconds=2)
        if scene.asking:
            ui.frames(seconds=0.3)
            ui.press("t")
            ui.enter(next(lines, "Delay"))
            ui.press("return", "y")
    raise AssertionError("the fight never ended")


def of(events, kind):
    return [event for event in events if isinstance(event, kind)]


@pytest.fixture
def ui():
    window = Designer(SMALLEST)
    yield window.show(TitleScene(window.app))
    window.app.shut()


def test_a_boss_with_an_arm_and_a_second_phase_is_built_and_its_objectives_decide_the_fight(ui):
    build(ui)
    editor = ui.scene
    assert editor.now.problems == [] and ui.inputs <= 49

    # She is to stand idle among the imps, whatever they do.
    ui.click("unit:1")
    ui.fill("fortitude", "500")
    events = play(
        ui, "Attack Up, Attack Right, Attack Right, Attack Right, Attack Right", "Move Left, Move Left"
    )
    battle = ui.battle_scene.battle
    units = battle.observe("player").units
    assert units["monster"].sheet.size == (2, 3) and units["arm"].sheet.part_of == "monster"
    assert (units["arm"].state, units["monster"].state, units["pilgrim"].state) == ("dead", "ok", "ok")
    (phase,) = of(events, PhaseBegan)
    before, after = events[: events.index(phase)], events[events.index(phase) :]
    assert [event.unit for event in of(before, Fell)] == ["arm"] and units["monster"].hp <= 30
    assert [event.unit for event in of(after, Spawned)] == ["imp-1", "imp-2"]
    assert "Breath" in {e.name for e in of(after, Attacked)} - {e.name for e in of(before, Attacked)}
    assert "fire" in [event.tile for event in of(after, TilesChanged)]
    assert [event.kind for event in of(events, GoalMet)] == ["win"]
    assert (battle.result()["winner"], len(battle.result()["steps"])) == ("player", 6)

    # With the pilgrim's bank on fire, the same fight is lost while the hero still stands.
    ui.press("f5")
    assert ui.scene is editor
    ui.click("tool:tiles", "pick:blaze", "brush:fill")
    ui.click_at(ui.square((0, 0)))
    ui.click("unit:0")
    ui.fill("fortitude", "10")
    events = play(ui)
    battle = ui.battle_scene.battle
    assert [event.kind for event in of(events, GoalMet)] == ["lose"] and battle.result()["winner"] == "enemy"
    assert battle.states()["pilgrim"] == "dead" and battle.states()["tamsin"] == "ok"
