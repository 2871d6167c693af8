"""Every way to play a puzzle by clicking on targets, through the window's own drafts."""

from contextlib import suppress
from itertools import permutations

from components.grid import BREAKABLE, STRUCTURE
from game.battle import Battle
from game.match import Scripts
from game.ui.battle.zobo.planning.drafts import Drafts
from systems.core.orders import OrderRefused
from systems.zobo.geometry import tile

MANNERS = ("careful", "clear", "reckless")


def play_turn(battle, orders=None):
    """Give the heroes' orders, if any, and play on until they are asked again."""
    scripts, heroes = Scripts(battle), battle.scenario.heroes
    turn = battle.observe("player").turn
    while asked := battle.pending:
        if asked.unit not in heroes or asked.side is None:
            scripts.answer(asked)
        elif orders is None or battle.observe("player").turn != turn:
            break
        else:
            battle.submit(orders.get(asked.unit, ""))
    return battle


def _targets(drafts):
    """Whatever a click could be on, and more: every other unit, and every tile that can be broken."""
    seen, rows = drafts.observation, drafts.observation.rows
    breaks = BREAKABLE + (STRUCTURE if drafts.unit.sheet.weapon.attack.reach.extreme else "")
    units = [unit.id for unit in seen.on_field() if unit.side != "player" or unit.state == "insane"]
    squares = [(x, y) for y, row in enumerate(rows) for x in range(len(row))]
    return [*units, *(at for at in squares if tile(rows, at) in breaks)]


def _clicked(drafts, heroes, manners):
    """The orders that come of each of these heroes in turn clicking once, or not at all."""
    if not heroes:
        yield drafts.orders()
        return
    drafts.selected, plans = heroes[0], {drafts.plans[heroes[0]]: None}
    for target in _targets(drafts):
        for manner in manners:
            with suppress(OrderRefused):
                plans[drafts.attacking(target, manner=manner)] = None
    empty = next(iter(plans))
    for plan in [*list(plans)[1:], empty]:
        drafts.selected = heroes[0]
        drafts.set(plan)
        yield from _clicked(drafts, heroes[1:], manners)


def click_outcomes(scenario, manners=MANNERS):
    """The winner of every line of one-click turns, with the orders of each turn."""
    battle = play_turn(Battle(scenario))

    def onward(turns):
        if battle.winner:
            yield battle.winner, turns
            return
        drafts, start = Drafts(battle.view("player"), {}), battle.snapshot()
        found = (each for order in permutations(drafts.units) for each in _clicked(drafts, order, manners))
        for orders in {str(each): each for each in found}.values():
            battle.restore(start)
            play_turn(battle, orders)
            yield from onward([*turns, orders])

    return list(onward([]))
