"""Drafts, the dial of strength, and the search that sets it."""

import tomllib
from functools import partial
from itertools import product
from random import Random

import pytest

from game.errors import ScenarioError
from game.generate import fights, trials, tuning
from game.generate.estimate import Estimate, RateBand
from game.generate.fights import Request, draft, generate
from game.generate.file_text import as_text
from game.generate.grades import GRADES, Rates
from game.generate.grid_fights import _with_tells
from game.generate.strength import at_strength, foe_entries, strengths
from game.generate.trials import TrialTally, load_text, try_out
from game.platform.executor import InProcess
from tests.support.files import duel
from tests.support.screens import RULES


def foes(keys):
    return [unit for unit in keys["unit"] if unit["side"] == "enemy"]


@pytest.mark.parametrize("rules", RULES)
def test_a_draft_is_a_sound_scenario_at_every_grade_and_either_end_of_the_dial(rules):
    for grade, end in product(GRADES, (0, -1)):
        keys = at_strength(draft(Request(rules, grade, 7 * grade + end)), strengths(rules)[end])
        scenario = load_text(as_text(keys))
        assert (scenario.rules, scenario.header.difficulty) == (rules, grade)
        assert scenario.header.text and scenario.header.objective and "{" not in scenario.header.text
        assert tomllib.loads(as_text(keys)).keys() == keys.keys()


@pytest.mark.parametrize("rules", RULES[1:])
def test_every_line_up_is_sound_and_has_the_hero_that_its_text_names(rules):
    catalog = foe_entries(rules)
    for seed in range(60):
        keys = draft(Request(rules, GRADES[seed % 5], seed))
        ids = [unit["id"] for unit in keys["unit"]]
        assert len(set(ids)) == len(ids) and (seed % 6 or load_text(as_text(keys)))
        assert any(unit["id"].title() in keys["text"] for unit in keys["unit"] if unit["side"] == "player")
        assert keys["difficulty"] >= 4 or not any(catalog[foe["from"]].get("boss") for foe in foes(keys))


def test_a_grid_fight_has_a_bonus_and_above_grade_1_a_deadline_that_it_states():
    for seed in range(12):
        keys = draft(Request("zobo", 2 + seed % 4, seed))
        (turns,) = (loss["after_turn"] for loss in keys["lose"] if "after_turn" in loss)
        assert keys["bonus"] and turns < trials.MOST_TURNS and " turns" in keys["objective"]
    assert len({draft(Request("zobo", 2, seed))["map"] for seed in range(12)}) == 12


def test_the_easy_grades_tell_every_attack_and_keep_a_rooms_own_numbers():
    keys = {"id": "usher", "side": "enemy", "from": "usher", "attacks": {"thrash": {"damage": 14}}}
    assert _with_tells(keys, 1)["attacks"]["thrash"]["damage"] == 14
    for seed in range(12):
        for foe in foes(load_text(as_text(draft(Request("zobo", 2, seed)))).document):
            assert foe["weapon"]["tell"] and all(a.get("tell", True) for a in foe.get("attacks", {}).values())


def test_strength_changes_the_foes_and_leaves_the_heroes_and_the_draft_alone():
    keys = draft(Request("rows", 2, 1))
    weak, strong = at_strength(keys, -10), at_strength(keys, 10)
    assert at_strength(keys, 0) == keys == draft(Request("rows", 2, 1))
    assert all(less["hp"] < more["hp"] for less, more in zip(foes(weak), foes(strong), strict=True))
    assert (
        foes(strong)[0]["passives"]["fierce"]["potency"]
        == 4
        == -foes(weak)[0]["passives"]["weary"]["potency"]
    )
    assert strong["unit"][0] == keys["unit"][0]


def test_any_text_comes_back_from_the_file_as_it_went_in():
    keys = {"title": 'A "b" \\ é\n', "map": '.\\"\n..\n', "zone": {"a b": {"squares": [[1, 2]]}}}
    keys["unit"] = [{"id": "x", "weapon": {"tell": False}, "passives": {"p": {}}}]
    assert tomllib.loads(as_text(keys, ["A remark"])) == keys


def test_a_trial_gives_the_seed_of_its_first_win_and_a_fight_that_drags_is_lost(monkeypatch):
    text = duel(hero='weapon = { color = "red", damage = 50 }', monster="hp = 1")
    tally = try_out(text, "normal", [4, 5])
    assert (tally.wins, tally.fights, tally.won_on) == (2, 2, 4)
    monkeypatch.setattr(trials, "MOST_TURNS", 0)
    tally = try_out(text, "normal", [4])
    assert (tally.wins, tally.fights, tally.won_on) == (0, 1, None)


def test_wins_and_losses_move_the_estimate():
    estimate = Estimate(0, 10)
    estimate.learn(20, TrialTally(wins=20, fights=40))
    assert 17 < estimate.middle < 22 and estimate.rate(0) > 80 > 20 > estimate.rate(40)
    assert (
        estimate.chance_within(20, RateBand(30, 70))
        > 0.9
        > 0.1
        > estimate.chance_within(35, RateBand(30, 70))
    )


class Model(InProcess):
    """Plays no fight: a win comes by a known curve of the strength, which stands in for the file's text."""

    def __init__(self, middles, is_eager=False):
        super().__init__()
        self._middles, self._is_eager, self.work = middles, is_eager, 0

    def rate(self, level, strength):
        return 100 / (1 + 1.2 ** (strength - self._middles[level]))

    def _try_out(self, strength, level, seeds):
        won = [seed for seed in seeds if 100 * Random(seed).random() < self.rate(level, strength)]
        self.work += 250
        return TrialTally(len(won), len(seeds), 250, won[0] if won else None)

    def submit(self, call, doing):
        job = super().submit(partial(self._try_out, *call.args), doing)
        if self._is_eager:
            self.poll()
        return job


def tuned(monkeypatch, grade, model):
    monkeypatch.setattr(tuning, "at_strength", lambda keys, strength: strength)
    monkeypatch.setattr(tuning, "as_text", lambda strength: strength)
    search = tuning.GradeTuning(draft(Request("tempo", grade, 0)), grade, model, lambda work: None)
    search.run(fights.LINEUP_BUDGET)
    return search


def test_the_search_nearly_always_finds_a_strength_that_fits_from_a_poor_first_guess(monkeypatch):
    fitting = 0
    for grade, middle in product(GRADES, (-18, 12)):
        model = Model({"casual": middle, "normal": middle + 14})
        search = tuned(monkeypatch, grade, model)
        rates = Rates(model.rate("casual", search.strength), model.rate("normal", search.strength))
        fitting += rates.fits(grade) and not (grade in (2, 3) and rates.fits(grade - 1))
        assert search.strength in search.wins and model.work < 1.4 * fights.LINEUP_BUDGET
    assert fitting >= 9


def test_the_search_is_the_same_however_soon_its_trials_end(monkeypatch):
    middles = {"casual": 3, "normal": 15}
    late, soon = (tuned(monkeypatch, 4, Model(middles, is_eager)) for is_eager in (False, True))
    assert (late.strength, late.tallies, late.wins) == (soon.strength, soon.tallies, soon.wins)


def test_a_fight_that_was_never_won_is_not_given_out(monkeypatch):
    monkeypatch.setattr(tuning, "try_out", lambda text, level, seeds: TrialTally(0, len(seeds), 2000))
    with pytest.raises(ScenarioError, match="no fight that the AI could win"):
        generate(Request("tempo", 2, 0))
