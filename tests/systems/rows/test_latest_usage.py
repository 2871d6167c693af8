import pytest

from components.effects import Applied, Passive, Status
from components.rows import SHORT, Order
from systems.rows.state import rows_state
from systems.rows.usage import LatestUsage
from tests.support.rows import hero, monster, start

ATTACK = Order("attack", targets=("m",))
KEEN = Passive("keen", "Keen", bonuses=(("cos", 10),))
DESPERATE = Passive("desperate", "Desperate", below=50, bonuses=(("cos", 5),))


@pytest.mark.parametrize(
    ("component", "field", "value", "cos"),
    [
        ("health", "hp", 10, 85),
        ("health", "maximum", 40, 85),
        ("passives", "own", (KEEN,), 90),
        ("passives", "statuses", (Applied(Status("keen", False, KEEN), SHORT),), 90),
    ],
)
def test_a_usage_is_kept_only_until_its_user_changes(component, field, value, cos):
    with start(hero("a", hp=20), monster("m")).view("player").sandbox() as sandbox:
        user, latest = sandbox.world.index(rows_state).units["a"], sandbox.world.index(LatestUsage)
        user.passives.own = (DESPERATE,)
        before = latest.of(user, ATTACK)
        assert latest.of(user, ATTACK) is before
        setattr(getattr(user, component), field, value)
        assert (before.cos(), latest.of(user, ATTACK).cos()) == (80, cos)
