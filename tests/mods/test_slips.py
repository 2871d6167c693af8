"""What a mod's author gets wrong on the first day, and what they do that nobody expected."""

import pytest

from game.api import Battle, ScenarioError, add_mod_files, load_scenario, make_bot, play
from tests.mods.test_public_door import KINDS, fight
from tests.support.files import write

EACH_TURN = """from dataclasses import dataclass
from typing import NamedTuple
from game.api import *
mod = Mod()
@mod.component
class Count:
    turns: int = 0
mod.badge(Count, "turns")
@dataclass(frozen=True)
class Diary:
    pages: list
class Pair(NamedTuple):
    pages: list
class Unlisted(Effect):
    def apply(self, world, cast):
        1 // 0
@mod.processor(after="turn-end")
class EachTurn(Processor):
    def process(self, world):
        ada, queen = entity_of(world, "ada"), entity_of(world, "queen")
"""


def modded(tmp_path, rules, *lines, **keys):
    add_mod_files([write(tmp_path / "own.py", EACH_TURN + "".join(f"        {line}\n" for line in lines))])
    return load_scenario(fight(tmp_path, rules, "own", **{"foe": "", **keys}))


@pytest.mark.parametrize("rules", ["zobo", "rows", "tempo"])
@pytest.mark.parametrize(
    ("slip", "mistake"),
    [
        ('apply(world, GiveStatus(status="poisn"), ada)', "21: .*'poisn' is not a status"),
        ("apply(world, Damage, ada)", r"21: .*as in Damage\(5\)"),
        ("apply(world, Unlisted(), ada)", "16: ZeroDivisionError"),
        ("apply(world, Damage(5), world.create_entity(Count()), ada)", "21: .*is not the entity of a unit"),
        ("roll(world, world.create_entity(Count()), 6)", "21: .*is not the entity of a unit"),
        ("world.component_for_entity(ada, Count)", "21: .*this entity has no Count"),
        ("world.component_for_entity(ada, Health).hp -= 9000", "19: .*'ada' now has -.* HP"),
        ("world.component_for_entity(ada, Health).hp /= 7", "19: .*the Health of 'ada' is now wrong"),
        ('world.component_for_entity("ada", Health)', "21: .*'ada' is not an entity; `entity_of"),
        ('entity_of(world, "Ada")', "21: .*'Ada' is not the id of a unit"),
        ('roll(world, ada, "1d6")', "21: .*number of sides"),
        ("world.only(Count)", "21: .*nothing in this fight has a Count"),
        ("self.world", "21: .*the `world` that `process` is given"),
        ("world.component_for_entity(ada, Health).maximun", "21: .*did you mean 'maximum'"),
        ("world.add_component(ada, Pair([]))", "21: .*a Pair could not be rewound"),
    ],
)
def test_a_slip_names_its_line_and_the_fight_stays_as_it_was(rules, slip, mistake, tmp_path):
    battle = Battle(modded(tmp_path, rules, slip))
    with pytest.raises(ScenarioError, match=f"own.py:{mistake}"):
        for _ in range(20):
            before = battle.result(), battle.pending
            battle.submit("")
    assert (battle.result(), battle.pending) == before


@pytest.mark.parametrize(
    ("slip", "mistake"),
    [
        ("move(world, ada, (0, 0))", "21: .*only on the grid"),
        ('world.component_for_entity(ada, Row).name = "Back"', "19: .*the Row of 'ada' is now wrong"),
        ('apply(world, Heal("lots"), ada, label=1)', ""),
    ],
)
def test_a_slip_in_rows_is_explained(slip, mistake, tmp_path):
    with pytest.raises(ScenarioError, match=f"own.py:{mistake}"):
        play(Battle(modded(tmp_path, "rows", slip)))


def test_a_listener_must_name_its_events(tmp_path):
    add_mod_files([write(tmp_path / "own.py", EACH_TURN + "@mod.on\ndef listen(world, event): ...\n")])
    with pytest.raises(ScenarioError, match=r"own.py:21: .*name the events"):
        load_scenario(fight(tmp_path, mods="own", foe=""))


def test_a_list_in_a_frozen_component_is_rewound(tmp_path):
    scenario = modded(
        tmp_path,
        "zobo",
        "world.has_component(ada, Diary) or world.add_component(ada, Diary([]))",
        "(pages := world.component_for_entity(ada, Diary).pages).append(1)",
        "world.add_component(ada, Count(len(pages)))",
    )
    battle = Battle(scenario)
    while "turns" not in battle.result()["units"]["ada"]:
        battle.submit("")
    saved, ends = battle.snapshot(), []
    for _ in range(2):
        battle.restore(saved)
        ends.append(play(battle, "random", "random").result()["units"]["ada"]["turns"])
    assert ends == [5, 5]


def test_a_deleted_hero_cannot_be_brought_back_in_rows(tmp_path):
    medic = '[[unit]]\nid = "bo"\nside = "player"\nfrom = "brannoc"\nitems = ["smelling-salts"]'
    battle = Battle(modded(tmp_path, "rows", "world.delete_entity(ada)", hero=medic))
    while battle.result()["units"]["ada"]["state"] == "ok" or battle.pending.unit != "bo":
        battle.submit("")
    assert "has left" in battle.why_not("Item smelling-salts at ada")
    assert play(battle).result()["units"]["ada"]["state"] == "dead"


@pytest.mark.parametrize("rules", KINDS)
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_ai_copes_when_one_id_may_be_spawned_on_either_side(rules, level, tmp_path):
    scenario = modded(
        tmp_path,
        rules,
        "if len(world.get_component(Identity)) < 4 and ada in acting(world):",
        '    spawn(world, "drone", side="player" if roll(world, ada, 2) == 1 else "enemy")',
        top='spawns = ["drone"]',
        hero='from = "brannoc"' if rules == "rows" else "",
    )
    bots = [make_bot(rules, level, 1, nodes=30) for _ in range(2)]
    assert "drone-1" in play(Battle(scenario, 1), *bots).result()["units"]


@pytest.mark.parametrize("rules", KINDS)
@pytest.mark.parametrize("victim", ["ada", "queen"])
def test_a_unit_that_is_deleted_as_its_turn_begins_is_asked_nothing(rules, victim, tmp_path):
    source = f"""
        from game.api import *
        mod = Mod()
        @mod.on("turn-opened", "turn-began")
        def banish(world, event):
            if (victim := entity_of(world, "{victim}")) in acting(world):
                world.delete_entity(victim)
    """
    add_mod_files([write(tmp_path / "own.py", source)])
    hero = "" if rules == "zobo" else "hp = 90"
    others = f'[[unit]]\nid = "bo"\nside = "player"\n{hero}\n[[unit]]\nid = "king"\nside = "enemy"\nhp = 90'
    battle = Battle(load_scenario(fight(tmp_path, rules, "own", foe=others)))
    result = play(battle, "random", "normal").result()
    assert result["units"][victim]["state"] == "dead"
    assert victim not in {answer.unit for answer in battle.answers}
