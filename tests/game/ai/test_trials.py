"""What `normal` makes of its trials on the grid, in whole fights."""

import pytest

from components.grid import Action, Plan
from game.ai.zobo.trials.depth import Depth, depth_of
from game.ai.zobo.trials.expectations import as_told
from game.ai.zobo.trials.trial import PlanTrials
from game.api import Battle, load_scenario, make_bot
from systems.zobo.geometry import routes
from systems.zobo.legality import left, legal
from systems.zobo.notation import parse
from tests.support.fights import effect, hero, monster, start, weapon


def _fatal_though_a_walk_is_safe(view, order):
    unit = view.observation.units[view.decision.unit]
    with view.sandbox() as sandbox:
        trials = PlanTrials(sandbox, unit.id)
        told = as_told(trials.board)
        ways = [*routes(unit.at, lambda at: trials.board.has_room(unit, at), left(unit.sheet, ())[1])]
        chosen = trials.play(legal(unit.sheet, parse(order), {}), told)
        if chosen.state in ("ok", "escaped") or chosen.standing.ending > 0:
            return False
        walks = (Plan(tuple(Action("move", way) for way in route)) for _, route in ways)
        return any(trials.play(walk, told).state == "ok" for walk in walks)


@pytest.mark.parametrize(
    ("name", "seeds"), [("even-zobo", 4), ("firing-day", 1), ("candle-stair", 2), ("powder-room", 1)]
)
def test_normal_never_picks_a_plan_that_it_can_see_is_fatal_while_a_walk_is_safe(name, seeds):
    fight = load_scenario(name)
    for seed in range(seeds):
        battle, bot = Battle(fight, seed), make_bot("zobo", "normal", seed)
        while asked := battle.pending:
            order = bot(battle.view(asked.side)) if asked.side else asked.default
            if (asked.kind, asked.side) == ("turn", "player"):
                assert not _fatal_though_a_walk_is_safe(battle.view("player"), order), (
                    seed,
                    asked.unit,
                    order,
                )
            battle.submit(order)


@pytest.mark.parametrize(
    ("keys", "depth"),
    [
        ({}, Depth.DRAFT),
        (
            {"passives": {"p": {"when": "fall", "effects": [effect("damage", 1, color="red", on="foes")]}}},
            Depth.CHECK,
        ),
        ({"passives": {"p": {"reflects": 5}}}, Depth.SEARCH),
        ({"weapon": weapon(effects=[effect("swap")])}, Depth.SEARCH),
        ({"weapon": weapon(effects=[effect("status", status="stunned")])}, Depth.SEARCH),
    ],
)
def test_whatever_a_draft_does_not_know_calls_for_trials(keys, depth):
    assert depth_of(start("...", hero("a", (0, 0)), monster("m", (2, 0), **keys)).observe("player")) == depth
