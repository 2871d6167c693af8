"""Fitting the weights of the turn-based evaluators to fights, by logistic TD(λ) with a ridge."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import cycle, islice
from math import fsum, log
from operator import mul
from random import Random
from typing import NamedTuple

from game.ai.bots import GUIDES
from game.ai.search.trials import chance
from game.battle import Battle
from game.load.shelf import even_fight, numbers_under, shipped_fight
from game.scenario.scenario import Scenario

# The share of turns on which one of `normal`'s best few ideas is picked by chance, to reach more positions.
_STRAYS, _FEW = 0.12, 7
# How much of a position's target is the next one's target, and not the next one's estimate.
_LAMBDA = 0.9
# The pull of each weight toward its guess, and of each throwaway term toward 0.
_RIDGE, _TERM_RIDGE = 2.0, 4.0
_PASSES = 8
_LAST_ROUND = 8


class Game(NamedTuple):
    # At the start of each turn: the features, and the fight and round, which get a throwaway term.
    positions: Sequence[tuple[list[float], Hashable]]
    # 1 if the players won, 0 if they lost, and otherwise a half.
    result: float


def _scenarios(rules: str) -> Iterator[Scenario]:
    """The shipped fights in turn. The even one and those with borrowed bars come up more often."""
    shipped = [shipped_fight(number) for number in numbers_under(rules)]
    return cycle([*shipped, *(fight for fight in shipped if fight.header.mix), *[even_fight(rules)] * 4])


def _play(scenario: Scenario, seed: int) -> Game:
    guide, rng, positions = GUIDES[scenario.rules](), Random(f"fit/{seed}"), []
    with Battle(scenario, seed) as battle:
        while decision := battle.pending:
            if decision.side is None:
                battle.submit(decision.default)
                continue
            view = battle.view(decision.side)
            seen = view.observation
            if decision.opens_turn and (race := guide.race(seen)):
                term = scenario.name, min(_LAST_ROUND, seen.markers.round)
                positions.append((guide.features(seen, race), term))
            if decision.opens_turn and rng.random() < _STRAYS:
                battle.submit(rng.choice(sorted(guide.ideas(view, seed), reverse=True)[:_FEW])[1])
            else:
                battle.submit(guide.usual(view, seed))
        return Game(positions, {"player": 1.0, "enemy": 0.0}.get(battle.winner or "", 0.5))


def play_games(rules: str, fights: int, seed: int) -> list[Game]:
    """On the seeds from `seed` up."""
    return [_play(scenario, seed + n) for n, scenario in enumerate(islice(_scenarios(rules), fights))]


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return fsum(map(mul, a, b))


def log_loss(games: Sequence[Game], weights: Sequence[float]) -> float:
    """Of the results, from every position. To guess a half each time would score 0.693."""
    losses = []
    for game in games:
        for features, _ in game.positions:
            won = min(0.999, max(0.001, chance(_dot(features, weights))))
            losses.append(-game.result * log(won) - (1 - game.result) * log(1 - won))
    return fsum(losses) / max(1, len(losses))


def _solve(rows: list[list[float]]) -> list[float]:
    """Equations whose last column is the right-hand side. The ridge keeps every pivot above 0."""
    for place in range(len(rows)):
        pivot = rows[place] = [cell / rows[place][place] for cell in rows[place]]
        for other, row in enumerate(rows):
            if other != place:
                rows[other] = [cell - row[place] * above for cell, above in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def _errors(game: Game, estimates: Sequence[float]) -> list[float]:
    """How far each estimate falls short of what came after it."""
    errors, target = [], game.result
    for estimate in reversed(estimates):
        errors.append(target - estimate)
        target = _LAMBDA * target + (1 - _LAMBDA) * estimate
    return errors[::-1]


def fit(games: Sequence[Game], guesses: Sequence[float]) -> list[float]:
    """By Newton's method. The throwaway terms take up whatever lopsidedness no feature sees."""
    positions = [position for game in games for position in game.positions]
    columns = [[features[place] for features, _ in positions] for place in range(len(guesses))]
    groups: dict[Hashable, list[int]] = {}
    for number, (_, term) in enumerate(positions):
        groups.setdefault(term, []).append(number)
    weights, terms = list(guesses), dict.fromkeys(groups, 0.0)

    def by_group(values: Sequence[float]) -> list[float]:
        return [fsum([values[number] for number in members]) for members in groups.values()]

    for _ in range(_PASSES):
        errors, slopes = [], []
        for game in games:
            estimates = [chance(_dot(features, weights) + terms[term]) for features, term in game.positions]
            errors += _errors(game, estimates)
            slopes += [estimate * (1 - estimate) for estimate in estimates]
        sloped = [list(map(mul, column, slopes)) for column in columns]
        # Each term's own equation is solved for it, and put into those of the weights.
        sums, sizes = [by_group(column) for column in sloped], [n + _TERM_RIDGE for n in by_group(slopes)]
        pulls = [n - _TERM_RIDGE * term for n, term in zip(by_group(errors), terms.values(), strict=True)]
        rows = []
        for place, column in enumerate(columns):
            means = [n / size for n, size in zip(sums[place], sizes, strict=True)]
            row = [_dot(column, each) - _dot(means, total) for each, total in zip(sloped, sums, strict=True)]
            row[place] += _RIDGE
            back = _RIDGE * (guesses[place] - weights[place])
            rows.append([*row, _dot(column, errors) - _dot(means, pulls) + back])
        steps = _solve(rows)
        weights = [weight + step for weight, step in zip(weights, steps, strict=True)]
        for place, term in enumerate(terms):
            terms[term] += (pulls[place] - _dot(steps, [total[place] for total in sums])) / sizes[place]
    return weights
