"""Random rulings at random decisions, against the contract's invariants."""

import random
from collections import Counter

import pytest

from game.api import Battle, make_bot
from game.history.branch import Branch
from game.history.recording import save_recording
from game.history.verifying import replay
from systems.core.orders import OrderRefused
from systems.zobo.squares import square_name
from tests.contract.fights import RICH, TURN_BASED, Fight
from tests.stress import forecasts


def random_ruling(battle, rng, few):
    choices = battle.ruling_choices()
    unit, square = rng.choice(list(choices.held)), square_name((rng.randrange(9), rng.randrange(7)))
    status = rng.choice(choices.statuses).id if choices.statuses else "none"
    holders = [(key, each.id) for key, held in choices.held.items() for each in held] or [(unit, status)]
    entry = few.choice(choices.units).id if choices.units else "none"
    return rng.choice(
        [
            f"Move {unit} to {square}",
            f"Give {status} to {unit} for {rng.randint(1, 3)} turns",
            "Lift {1} from {0}".format(*rng.choice(holders)),
            f"Add {entry}{f' at {square}' if choices.tiles else ''}{rng.choice(['', '', ' as player'])}",
            f"Paint {few.choice(choices.tiles).id if choices.tiles else 'floor'} at {square}",
            f"Remove {unit}" if rng.random() < 0.4 else f"Move {unit} to {square}",
        ]
    )


def play(fight, seed, ai, decisions=30):
    rng, made = random.Random(seed), Counter()
    battle = Battle(fight.scenario, seed, typed_dice=seed % 3 == 0)
    bot = make_bot(fight.rules, ai, seed, nodes=40)
    for _ in range(decisions):
        if not (asked := battle.pending):
            break
        before, state = battle.observe(None), battle.snapshot()
        if rng.random() < 0.5:
            # Few entries a fight, since each costs a load.
            text = random_ruling(battle, rng, random.Random(seed * 2 + rng.randrange(2)))
            reason = battle.why_not_edit("", text)
            assert battle.snapshot() == state
            if reason:
                with pytest.raises(OrderRefused):
                    battle.edit("", text)
                assert battle.snapshot() == state
                continue
            battle.edit("", text)
            made[text.split()[0]] += 1
            assert battle.lines(len(state.events))[0].text.startswith("Ruling: ")
        elif asked.side is None or asked.kind == "roll":
            battle.submit(asked.default)
        else:
            battle.submit(bot(battle.view(asked.side)))
        now = battle.observe(None)
        if fight.rules != "zobo":
            # Off the grid, the contract expects every unit to have had a turn in each past round.
            now.markers.history = now.markers.history[-1:]
        fight.own.check_invariants(battle, before if before.units.keys() == now.units.keys() else now, now)
        assert bool(battle.pending) != bool(battle.winner)
        if battle.pending and battle.pending.kind in ("turn", "place", "escape"):
            assert battle.states()[battle.pending.unit] not in ("dead", "escaped", "waiting")
    return battle, made


@pytest.mark.parametrize(
    "fight", [Fight("zobo"), *RICH, *map(Fight, TURN_BASED)], ids=lambda fight: fight.name
)
def test_a_fight_goes_on_soundly_from_random_rulings_and_plays_again(fight, tmp_path, seeds=(3, 4)):
    made = Counter()
    for seed in seeds:
        battle, kinds = play(fight, seed, "normal" if seed % 2 else "random")
        made += kinds
        assert replay(save_recording(battle, tmp_path / f"{seed}.json")).events == battle.events
        branch = Branch(fight.scenario, seed, battle.typed_dice)
        assert branch.play_these(battle.answers) == ""
        assert (branch.events, branch.winner) == (battle.events, battle.winner)
        rewound = branch.at_end()
        # A typed die that is left to the game is recorded as its number, and not drawn again.
        assert set(rewound.state().changed_since(battle.state())) <= (
            {"Dice"} if battle.typed_dice else set()
        )
        assert rewound.result() == battle.result()
    assert len(made) >= 2


class Overruled(Battle):
    """Makes rulings between the monsters' orders and the heroes'."""

    def submit(self, order, *, advance=True):
        was, rng = self.pending, random.Random(self.seed * 1000 + len(self.answers))
        super().submit(order, advance=advance)
        for _ in range(3 if (was.kind, was.side) == ("turn", "enemy") else 0):
            if self.pending and self.pending.kind == "turn":
                text = random_ruling(self, rng, rng)
                if not self.why_not_edit("", text):
                    self.edit("", text)


@pytest.mark.parametrize("seed", [4, 5, 6])
def test_what_the_forecast_calls_certain_happens_after_rulings(seed):
    rng, counts = random.Random(seed), Counter()
    battle = Overruled(forecasts.random_fight(rng, rich=seed % 2 == 1), seed)
    assert list(forecasts.check_fight(battle, "player", "any", rng, counts)) == []
    assert counts["turns"] and any(answer.kind == "edit" for answer in battle.answers)
