"""When the player is asked about LP. With a full store nearly every roll could be changed, at a price."""

from game.battle import Battle
from systems.effects.odds import Odds
from systems.rows.acts import in_progress, rolled_for
from systems.rows.forecast import luck_options
from systems.rows.odds import DAZED, odds_on
from systems.rows.state import RowsState, RowsUnit

CHEAP = 3
# Each policy, and what it is called. The first is the default.
POLICIES = {
    "worthwhile": f"after a miss, when {CHEAP} LP or less would change a roll, and when LP decides a Dazing",
    "always": "whenever LP could change a roll",
    "never": "never",
}


def odds_after(battle: Battle, answer: str, target: str) -> Odds:
    """How a unit may fare if the pending decision is answered so."""
    if battle.why_not(answer):
        return Odds({})
    with battle.view("player").sandbox() as sandbox:
        return odds_on(sandbox.world, answer, target)


def is_worth_asking(battle: Battle, field: RowsState, asker: RowsUnit, policy: str) -> bool:
    options = luck_options(field, asker)
    if policy == "never" or not options:
        return False
    if policy == "always" or abs(options[0][0]) <= CHEAP:
        return True
    usage, act = in_progress(field), field.act
    rolled = usage.outcome(act.roll, act.luck)
    for name in rolled_for(usage, act):
        chances = [odds_after(battle, f"luck {n:+}", name).of(DAZED) for n in (0, *dict(options))]
        if max(chances) - min(chances) >= 0.5:
            return True
    # A miss is always worth a look: it costs the whole action.
    return rolled == "miss"
