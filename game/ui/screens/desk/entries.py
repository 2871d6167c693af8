"""What the desk does with orders: takes them, says whose are in, and resolves the turn."""

from dataclasses import dataclass, field
from typing import NamedTuple, cast
from weakref import WeakKeyDictionary

import pygame

from components.units import Side
from game.desk.inbox import Inbox
from game.desk.post import PostOptions
from game.history.branch_tree import BranchTree
from game.history.receipts import Receipt
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.zobo.view import GridView
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import DIM
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command
from systems.core.orders import OrderRefused
from systems.core.text import count
from systems.zobo.notation import parse_place
from systems.zobo.squares import square_name

_MOST_TALK = 5


@dataclass
class DeskNotes:
    """What lasts while the lab has the desk's place."""

    options: PostOptions = field(default_factory=PostOptions)
    shows_monsters: bool = True


_NOTES: WeakKeyDictionary[BranchTree, DeskNotes] = WeakKeyDictionary()


def desk_notes(tree: BranchTree) -> DeskNotes:
    return _NOTES.setdefault(tree, DeskNotes())


class Entry(NamedTuple):
    unit: str
    name: str
    # Empty while it is still to send.
    order: str
    refused: Receipt | None = None


def copy(scene: Scene, text: str, what: str) -> bool:
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        scene.toast(f"The clipboard did not take it: {error}")
        return False
    scene.toast(f"Copied {what}", good=True)
    return True


class Entries:
    def __init__(self, scene: BattleScene) -> None:
        self._scene = scene
        self.view = cast(GridView, scene.view)

    @property
    def asked(self) -> tuple[Side | None, str] | None:
        """The side that is to answer, and the kind of question."""
        pending = self._scene.battle.pending
        return (pending.side, pending.kind) if pending and self._scene.asking else None

    @property
    def why_not_now(self) -> str:
        scene = self._scene
        if self.asked:
            return ""
        if scene.is_over:
            return "the fight is over"
        return "the turn is playing; Enter skips it" if scene.playback else "the fight waits for a die"

    @property
    def refused(self) -> list[Receipt]:
        return self._scene.tree.refused

    def _inbox(self, side: Side) -> Inbox:
        self._scene.note_plans()
        return Inbox(self._scene.battle, self._scene.tree.branch.plans, side)

    def of(self, side: Side) -> list[Entry]:
        if not self.asked:
            return []
        inbox, refused = self._inbox(side), {receipt.unit: receipt for receipt in self.refused}
        # A ruling may have made an order illegal. It is kept, for the ruling may be undone.
        for unit, cause in inbox.lapsed.items():
            name, order = inbox.names[unit], self._scene.tree.branch.plans[unit]
            answer = f"{name}, after a ruling your orders no longer stand: {cause}. Please send new ones."
            refused.setdefault(
                unit, Receipt(0, name, unit, order, "refused", cause, answer * (side == "player"))
            )
        units, entered = (decision.unit for decision in inbox.asked), inbox.entered
        if inbox.kind == "place":
            entered = {unit: f"Place {square_name(parse_place(order))}" for unit, order in entered.items()}
        return [Entry(u, inbox.names[u], entered.get(u, ""), refused.get(u)) for u in units]

    def why_not(self, side: Side, unit: str, order: str) -> str:
        inbox = self._inbox(side)
        if not self.asked or all(decision.unit != unit for decision in inbox.asked):
            return "it is no longer asked"
        return (inbox.why_not(unit, order) or "") if order.strip() else "type orders, or Pass"

    def enter(self, side: Side, unit: str, order: str) -> None:
        self._inbox(side).enter(unit, order)
        self.refused[:] = [receipt for receipt in self.refused if receipt.unit != unit]
        self.view.take_plans()

    def take(self, text: str) -> None:
        if refusal := self.why_not_now or ("" if text.strip() else "there is no text to take"):
            self._scene.toast(refusal)
            return
        try:
            inbox = self._inbox("player")
            receipts, asked = inbox.take(text), {decision.unit for decision in inbox.asked}
            # Only a block with no word from a hero is the Mastermind's own, for the monsters.
            if not any(each.unit in asked for each in receipts) and self.asked == ("enemy", "turn"):
                receipts = self._inbox("enemy").take(text)
        except OrderRefused as error:
            self._scene.toast(str(error))
            return
        self.view.take_plans()
        self._note(receipts)

    def _note(self, receipts: list[Receipt]) -> None:
        self._scene.tree.note_receipts(receipts)
        statuses = [receipt.status for receipt in receipts]
        taken, wrong = statuses.count("entered"), statuses.count("refused")
        told = [f"{count(taken, 'message')} accepted", *([f"{wrong} refused"] if wrong else [])]
        if chatter := statuses.count("chatter"):
            told.append(f"{chatter} passed over as talk")
        if taken or wrong:
            # One of them may have been meant as an order.
            talk = [receipt.summary for receipt in receipts if receipt.status == "chatter"][:_MOST_TALK]
            self._scene.toast("\n".join((", ".join(told), *talk)), good=not wrong)
        else:
            self._scene.toast(
                "No orders there. A message is a name, a colon and orders, as in Ann: Move to C4"
            )

    def withdraw(self, unit: str) -> None:
        self._scene.note_plans()
        self._scene.tree.branch.plans.pop(unit, None)
        self.view.take_plans()

    def dismiss(self, refused: Receipt) -> None:
        """An order that has lapsed is not among them, and is withdrawn."""
        if refused in self.refused:
            self.refused.remove(refused)
        else:
            self.withdraw(refused.unit)

    def resolve(self) -> None:
        """The heroes' answers, whatever the question."""
        entries, app = self.of("player"), self._scene.app
        if not (self.asked and self.asked[0] == "player"):
            return
        lines = []
        if waiting := [entry.name for entry in entries if not entry.order]:
            lines.append(Passage(f"Still to send: {', '.join(waiting)}."))
            lines.append(Passage("Whoever has not sent stays put, and does nothing.", DIM))
        if stale := [entry.name for entry in entries if entry.order and entry.refused]:
            lines.append(
                Passage(f"The latest message was refused, so an earlier one stands: {', '.join(stale)}.")
            )
        if not lines:
            self._commit()
            return
        wait = Command("wait", "Wait for them", lambda: None, ("escape",), "hourglass", hint="Enter")
        go_on = Command("anyway", "Resolve anyway", self._commit, ("y",), "play")
        app.open(Notice(app, "Not everyone's orders are in", lines, (wait, go_on)))

    def _commit(self) -> None:
        if self.asked and self.asked[0] == "player":
            self._scene.commit(self._inbox("player").orders())

    def show(self, unit: str) -> None:
        """Its orders go on the board, where they can be planned."""
        mode = self.view.mode
        if (found := mode.stage.observation.units.get(unit)) and found.side == mode.picking:
            mode.pick(found)
        elif self.asked == ("enemy", "turn"):
            self._scene.toast("The heroes' orders go on the board once the monsters' are committed")
