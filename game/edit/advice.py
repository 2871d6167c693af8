"""What the loader accepts, but a designer can hardly have meant."""

from game.edit import shapes
from game.edit.nodes import Node, below, node_at
from game.edit.revision import Revision
from game.edit.toml_text import dig
from game.edit.words import label_of, shown
from game.load.catalog import PHASES
from game.scenario.highroll import models as highroll
from game.scenario.read.lines import Path
from game.scenario.rows import models as rows
from game.scenario.tempo import models as tempo
from game.scenario.zobo.models import gear as zobo
from systems.core.text import fold

_IDLE = "It does nothing yet: give it {} or an effect."


def warning_at(fight: Revision, path: Path) -> str:
    return warning(fight, node_at(fight, path))


def warning_within(fight: Revision, node: Node) -> str:
    """For a group that is folded away."""
    # What a phase only keeps is pointed out where it comes from.
    tables = (each for each in below(fight, node) if PHASES not in each.path or dig(fight.written, each.path))
    inner = next((each for each in tables if each.kind.model and warning(fight, each)), None)
    return (
        f"{shown(inner.table.get('name')) or label_of(str(inner.path[-1]))} does nothing yet."
        if inner
        else ""
    )


def warning(fight: Revision, node: Node) -> str:
    """For an attack or an ability."""
    table = node.table
    if not isinstance(node.value, dict):
        return ""
    is_drawn = node.is_a(zobo.Shaped) and "@" in str(table.get("shape"))
    if is_drawn and not shapes.shaped(fight, node.path).offsets:
        return "Its shape has no squares, so it hits nobody."
    return "" if table.get("effects") or not (lack := _lack(node)) else _IDLE.format(lack)


def _lack(node: Node) -> str:
    """What it would need to do harm by itself. Empty if it has that, or is no ability."""

    def has(*keys: str) -> bool:
        return any(node.table.get(key) for key in keys)

    def kind() -> str:
        return fold(str(node.table.get("kind", node.kinds["kind"].default if "kind" in node.kinds else "")))

    if node.is_a(zobo.Overdrive):
        # With no damage of its own, it has the weapon's.
        return "damage" if node.table.get("damage") == 0 and not has("leaves") else ""
    if node.is_a(zobo.Shaped):
        return "" if has("damage", "per_charge", "leaves") else "damage, a tile to leave"
    if node.is_a(rows.Item):
        return "" if has("potency", "momentum", "combo") or kind() == "technique" else "potency"
    if node.is_a(tempo.Move):
        return "" if has("power", "momentum", "combo") else "power"
    return "a kind that deals damage" if node.is_a(highroll.Ability) and kind() == "other" else ""
