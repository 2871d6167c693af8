"""When the player is asked about LP. With a full store nearly every roll could be changed, at a price."""

from systems.rows.acts import in_progress, rolled_for
from systems.rows.field import Combatant, Field
from systems.rows.forecast import forecast, luck_options

CHEAP = 3
# Each policy, and what it is called. The first is the default.
POLICIES = {
    "worthwhile": f"after a miss, when {CHEAP} LP or less would change a roll, and when LP decides a Dazing",
    "always": "whenever LP could change a roll",
    "never": "never",
}


def is_worth_asking(field: Field, asker: Combatant, policy: str) -> bool:
    options = luck_options(field, asker)
    if policy == "never" or not options:
        return False
    if policy == "always" or abs(options[0][0]) <= CHEAP:
        return True
    usage, act = in_progress(field), field.act
    rolled = usage.outcome(act.roll, act.luck)
    for name in rolled_for(usage, act):
        chances = [
            forecast(usage, field.units[name], {each: 100}).daze for each in (rolled, *dict(options).values())
        ]
        if max(chances) - min(chances) >= 0.5:
            return True
    # A miss is always worth a look: it costs the whole action.
    return rolled == "miss"
