"""Help with one line of a pattern or a script: the words that it may hold, and what it would do."""

from contextlib import suppress
from typing import NamedTuple

from components.grid import GridSheet
from game.ai.bots import GUIDES
from game.desk.everyday_orders import in_notation
from game.edit import grid
from game.edit.nodes import Node
from game.edit.revision import Member, Revision
from game.edit.toml_text import dig
from game.edit.words import shown
from game.errors import ScenarioError
from game.ui.screens.editor.rehearsal import Unreached, rehearsed
from systems.core.orders import OrderRefused
from systems.core.text import fold, titled
from systems.zobo.legality import max_charges
from systems.zobo.notation import parse, write
from systems.zobo.squares import square_name

_ICONS = {"attack": "attack", "move": "boot", "skill": "skill"}
MOST_IDEAS = 12


class Word(NamedTuple):
    label: str
    text: str
    icon: str = ""
    # It is followed by a direction.
    is_aimed: bool = False


class Verdict(NamedTuple):
    words: str
    # The line can be written, but may well go wrong.
    is_warning: bool = False


class LineHelper:
    example = ""

    def __init__(self, title: str, words: list[Word]) -> None:
        self.title, self.words = title, words

    def tidied(self, line: str) -> str:
        """As the file should have it. Raises OrderRefused."""
        return line

    def adding(self, line: str, text: str) -> str:
        return ", ".join(filter(None, (line.strip(" ,"), text)))

    def verdict(self, draft: Revision, line: str) -> Verdict:
        """On a line that the loader takes, and the file with that line in it."""
        return Verdict("Legal")


class Beat(LineHelper):
    """A turn of a monster's pattern."""

    example = "What it does, in order. The AI chooses where to stand, and which way"

    def __init__(self, form: Node, number: int) -> None:
        words = [Word("Plain attack", "attack", "sword")]
        for kind, icon in _ICONS.items():
            group = form.table.get(f"{kind}s")
            for key, ability in group.items() if isinstance(group, dict) else ():
                words.append(Word(titled(shown(dig(ability, ("name",))), key), key, icon))
        super().__init__(f"Pattern, turn {number + 1}", words)

    def verdict(self, draft: Revision, line: str) -> Verdict:
        labels = {fold(word.text): word.label for word in self.words}
        names = [labels.get(name, name) for name in map(fold, line.split(",")) if name]
        return Verdict(", then ".join(names) or "It makes no attack in this turn")


class Orders(LineHelper):
    """A line of a script, which is tried out."""

    def __init__(self, member: Member, line: Node, words: list[Word]) -> None:
        self._unit, self._key, self._number = member.id, str(line.path[2]), int(line.path[3])
        super().__init__(f"{self._key}, turn {self._number + 1}", words)

    def verdict(self, draft: Revision, line: str) -> Verdict:
        if draft.scenario is None or self._key != "script":
            return Verdict("Legal")
        try:
            with rehearsed(draft.scenario, self._unit, self._number + 1) as battle:
                unit = battle.observe(None).units[self._unit]
                end = f"it ends this turn on {square_name(unit.at)}" if grid.has_map(draft) else "it is legal"
                return Verdict(f"If all keep to their scripts or pass, {end}")
        except Unreached as reason:
            return Verdict(str(reason), True)
        except ScenarioError as error:
            return Verdict(f"If all keep to their scripts or pass: {error.mistakes[0].message}", True)


class GridOrders(Orders):
    example = "Click the steps, or type them, as in 'go to C4 and hit left'"

    def __init__(self, fight: Revision, member: Member, line: Node) -> None:
        entities = fight.scenario.entities if fight.scenario else ()
        parts = (part for each in entities if getattr(each[0], "id", "") == member.id for part in each)
        sheet = next((part for part in parts if isinstance(part, GridSheet)), None)
        abilities = [each for each in sheet.abilities if each.on_demand] if sheet else []
        words = [Word("Move", "Move", "boot", True), Word("Attack", "Attack", "sword", True)]
        words += [Word(each.name, f"Use {each.id}", _ICONS[each.kind], each.aimed) for each in abilities]
        words.append(Word("Delay", "Delay", "delay"))
        words += [Word("Wind Up", "Wind Up", "wind-up")] if sheet and max_charges(sheet) else []
        super().__init__(member, line, sorted(words, key=lambda word: not word.is_aimed))
        self._abilities, self._names = (
            [each.name for each in abilities],
            [each.name for each in fight.members],
        )

    def tidied(self, line: str) -> str:
        orders = in_notation(line, "", self._abilities, self._names)
        return line if orders == line else _standard(orders)

    def adding(self, line: str, text: str) -> str:
        return _standard(super().adding(line, text))


class StageOrders(Orders):
    """Off the grid a turn is one order, so the words are the AI's ideas for it."""

    example = "Click an order, or type any other"

    def __init__(self, fight: Revision, member: Member, line: Node) -> None:
        ideas = []
        if fight.scenario and (guide := GUIDES.get(fight.rules)):
            rehearsal = rehearsed(fight.scenario, member.id, int(line.path[3]), until_asked=True)
            with suppress(Unreached, ScenarioError), rehearsal as battle:
                ideas = sorted(guide().ideas(battle.view(member.side), 0), key=lambda idea: -idea[0])
        orders = dict.fromkeys(order for _, order in ideas if order)
        super().__init__(member, line, [Word(order, order) for order in orders][:MOST_IDEAS])

    def adding(self, line: str, text: str) -> str:
        return text


def _standard(line: str) -> str:
    """With its repeats counted. One that names a square stays as it is."""
    try:
        return write(parse(line))
    except OrderRefused:
        return line


def helper_for(fight: Revision, node: Node) -> LineHelper | None:
    """None for a value that is no such line."""
    path = node.path
    if not (isinstance(path[-1], int) and node.parent and node.parent.parent):
        return None
    if path[-2] == "pattern":
        return Beat(node.parent.parent, path[-1])
    if path[::2] in (("unit", "script"), ("unit", "opening")):
        return (GridOrders if grid.has_map(fight) else StageOrders)(fight, fight.members[int(path[1])], node)
    return None
