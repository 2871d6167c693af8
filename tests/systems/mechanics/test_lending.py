"""Drive and Momentum lent to a real grid fight: zobo's own Processors, with the mechanics' among them."""

from dataclasses import replace
from itertools import takewhile

import pytest

from components.drive import Drive
from components.effects import Amount, Effect, Passive, Passives
from components.momentum import Momentum
from components.units import Identity
from game.api import Battle, play
from systems.core.world import Rule
from systems.effects.passives import schedule
from systems.effects.vocabulary import Vocabulary
from systems.mechanics import drive, momentum
from systems.zobo import attacks, rules, turn, verbs
from systems.zobo.board import Board
from systems.zobo.events import Attacked, StepBegan
from tests.fights import Outcome, hero, monster, scenario

BLAST = Effect("damage", Amount(20), "foes", damage="red")


def on_grid(world):
    return world.index(Board).present()


class Overdrives(Rule):
    """The host's part: what a full gauge does."""

    phase = "turn-start"

    def process(self, world):
        for fighter in filter(drive.is_full, on_grid(world)):
            drive.empty(world, fighter, "Overdrive")
            schedule(world, [BLAST], "Overdrive", fighter, None)


class Combos(Rule):
    """The host's part: a hit spends an ally's momentum for a blast, or else leaves some."""

    phase = "step"

    def process(self, world):
        fighters = world.index(Board).by_id
        step = takewhile(lambda event: not isinstance(event, StepBegan), reversed(world.events))
        for user in [fighters[event.unit] for event in step if isinstance(event, Attacked)]:
            if token := momentum.on_offer(world.only(Momentum), user.identity, "rush"):
                momentum.spend(world, user.identity, token)
                schedule(world, [BLAST], "Combo", user, None)
            else:
                momentum.make(world, user.identity, "rush", 0)


@pytest.fixture(autouse=True)
def lend(monkeypatch):
    processors = list(rules.RULES.processors)

    def after(kind, *lent):
        place = 1 + next(n for n, rule in enumerate(processors) if isinstance(rule, kind))
        processors[place:place] = lent

    after(turn.NewTurn, Overdrives(), momentum.ClearMomentum("turn-start"))
    after(turn.EndOfTurnAbilities, drive.GainDrive("turn-end", on_grid))
    monkeypatch.setattr(rules.RULES, "processors", processors)
    monkeypatch.setattr(rules.RULES, "resolve", Vocabulary({**verbs.VERBS, **drive.VERBS}).resolve)
    return after


def start(*units, gauges=(), passives=()):
    """`gauges` and `passives` are by id: files have no keys for them on the grid."""
    plain = scenario("....", *units)
    entities = [(Momentum(),)]
    for parts in plain.entities:
        name = next((part.id for part in parts if isinstance(part, Identity)), None)
        if name in passives:
            parts = (*(part for part in parts if not isinstance(part, Passives)), Passives((passives[name],)))
        entities.append((*parts, Drive(0, gauges[name])) if name in gauges else parts)
    return Battle(replace(plain, entities=tuple(entities)))


def test_drive_fills_as_grid_turns_end_and_a_full_gauge_is_emptied_for_an_overdrive():
    out = Outcome(
        play(start(hero("a", (0, 0), "Attack Right", "", ""), monster("m", (1, 0)), gauges={"a": 4}))
    )
    assert out.events("drive-changed", "drive") == [2, 4, 0, 2]
    assert out.m.hp == 100 - 5 - 20


def test_its_verbs_and_bonuses_work_from_the_grids_own_triggers():
    passives = {
        "a": Passive(
            "zeal", "Zeal", when="hit", effects=(Effect("drive", Amount(3), "self"),), bonuses=(("drive", 1),)
        ),
        "m": Passive("sap", "Sap", when="hit", effects=(Effect("suppress", Amount(2)),)),
    }
    units = hero("a", (0, 0), "Attack Right"), monster("m", (1, 0), "Delay 1, Attack Left")
    out = Outcome(play(start(*units, gauges={"a": 9}, passives=passives)))
    assert out.events("drive-changed", "change") == [3, -2, 3]


def test_the_dead_gain_none_and_a_restore_rewinds_the_gauge():
    battle = start(
        hero("a", (0, 0)), monster("m", (1, 0), hp=5), monster("n", (3, 0)), gauges={"a": 9, "m": 9}
    )
    beginning = battle.snapshot()
    for _ in range(2):
        battle.restore(beginning)
        for order in ("", "", "Attack Right"):
            battle.submit(order)
        assert [(event["unit"], event["drive"]) for event in Outcome(battle).events("drive-changed")] == [
            ("a", 2)
        ]


def test_momentum_passes_between_allies_on_the_grid_until_the_turn_ends(lend):
    lend(attacks.AttacksLand, Combos())
    heroes = (
        hero("a", (0, 0), "Attack Right * 2", ""),
        hero("b", (2, 0), "Delay 2, Attack Left", "Attack Left"),
    )
    out = Outcome(play(start(*heroes, monster("m", (1, 0)))))
    kinds = [
        event["type"].removeprefix("momentum-")
        for event in out.result["events"]
        if "momentum" in event["type"]
    ]
    assert kinds == ["made", "made", "spent", "cleared", "made", "cleared"]
    assert out.m.hp == 100 - 4 * 5 - 20
