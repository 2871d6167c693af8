"""The script that fits the turn-based evaluators' weights."""

import tomllib
from random import Random

import pytest

from assets import asset
from game.ai.bots import GUIDES
from game.ai.search.trials import chance
from game.ai.search.weights import FILE, read_weights, shipped_weights
from game.lab.fitting import Game, fit, log_loss
from tools.fit_weights import main, written


def test_the_shipped_file_is_as_the_script_writes_it_with_a_weight_for_every_feature():
    text = asset(FILE).read_text("utf-8")
    assert written(tomllib.loads(text)) == text
    assert {rules: tuple(table) for rules, table in shipped_weights().items()} == {
        rules: guide.feature_names() for rules, guide in GUIDES.items()
    }


def test_it_finds_the_weights_that_decided_the_games_whatever_else_tilts_a_fight():
    rng, games = Random(1), []
    for number in range(3000):
        features, tilted = [rng.gauss(number % 2, 1), rng.gauss(0, 1), 0.0], number % 2
        won = rng.random() < chance(1.5 * features[0] - 0.5 * features[1] - 2 * tilted)
        games.append(Game([(features, tilted)], float(won)))
    weights = fit(games, [0.0, 1.0, 0.7])
    # Nothing is known of the last, so it stays as it was guessed.
    assert weights == pytest.approx([1.5, -0.5, 0.7], abs=0.15)
    assert log_loss(games, weights) < log_loss(games, [0.0, 1.0, 0.7])


def test_a_tiny_run_depends_only_on_its_seed_and_leaves_the_other_rule_sets_alone(tmp_path, capsys):
    texts = []
    for seed in "1", "1", "2":
        main(["--rules", "highroll", "--fights", "3", "--seed", seed, "--out", str(tmp_path / "w.toml")])
        texts.append((tmp_path / "w.toml").read_text("utf-8"))
    first, _, other = map(read_weights, texts)
    assert texts[0] == texts[1]
    assert shipped_weights()["highroll"] != first["highroll"] != other["highroll"]
    assert first["rows"] == shipped_weights()["rows"]
    assert "highroll: log loss" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [("--fights 0", "above 0"), ("--rules zobo", "invalid choice"), ("--out no/such/w.toml", "folder")],
)
def test_a_bad_argument_is_refused_before_any_fight(arguments, words, capsys):
    with pytest.raises(SystemExit):
        main(arguments.split())
    assert words in capsys.readouterr().err
