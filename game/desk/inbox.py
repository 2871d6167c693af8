"""The orders that have come in for the open question, each checked by the rules, and who is still to send."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from components.flow import Decision
from components.units import Side
from game.battle import Battle, Sandbox
from game.desk.everyday_orders import in_notation
from game.desk.messages import Message, split_messages
from game.desk.senders import SenderNames
from game.history.receipts import Receipt
from systems.core.dice import die_name, read_roll
from systems.core.orders import OrderRefused
from systems.core.text import closest, fold, shorten
from systems.zobo.notation import NeedsBoard, parse
from systems.zobo.observation import GridObservation
from systems.zobo.squares import square_name

# What the rules write as nothing at all.
_NOTHING = {"turn": "Pass", "escape": "Stay"}
_ESCAPE_ANSWERS = ("escape", "stay", "yes", "y", "leave", "flee", "no", "n")
_ADDITION = re.compile(r"\W*(?:and|then)\b|\W*(?:step ?)?[2-9][.):]", re.IGNORECASE)
_WHY_NOT_ASKED = {"dead": "has fallen", "escaped": "has escaped", "insane": "is insane, and takes no orders"}


def _names_a_square(order: str) -> bool:
    try:
        parse(order)
    except NeedsBoard:
        return True
    return False


class Inbox:
    """Of a grid fight, at the decision where it stands. Entered orders go into `plans`, by unit.

    A turn's orders are taken for both sides while both are still to be asked, unless `side` names one.
    """

    def __init__(self, battle: Battle, plans: dict[str, str], side: Side | None = None) -> None:
        self._battle, self._plans = battle, plans
        self._seen: GridObservation = battle.observe("player")
        units = self._seen.units.values()
        self.names = {unit.id: unit.identity.name for unit in units if unit.state != "waiting"}
        questions = battle.questions
        self.kind = questions[0].kind if questions else ""
        self.asked = [
            each for each in questions if each.kind == self.kind and each.side and side in (None, each.side)
        ]
        self._asked = {each.unit: each for each in self.asked}
        self._sandboxes: dict[Side, Sandbox] = {}
        self.entered: dict[str, str] = {}
        # Why each order that was entered is no longer allowed, as after a ruling.
        self.lapsed: dict[str, str] = {}
        with self._trying():
            for unit in filter(plans.__contains__, self._asked):
                try:
                    self.entered[unit] = self._checked(unit, plans[unit])
                except OrderRefused as refusal:
                    self.lapsed[unit] = str(refusal)

    @property
    def waiting(self) -> list[str]:
        return [unit for unit in self._asked if unit not in self.entered]

    @property
    def question(self) -> str:
        if not self.asked:
            return "The fight is over." if self._battle.winner else "Nobody is asked for orders."
        first, turn = self.asked[0], self._seen.turn
        if self.kind == "roll":
            die = die_name(first.sides, first.least)
            return f"Turn {turn} waits for a {die} ({first.purpose}) from {self.names[first.unit]}."
        if self.kind == "escape":
            return f"Turn {turn} waits to hear who leaves by an ESCAPE square: Escape or Stay."
        if self.kind == "place":
            return "The heroes choose their starting squares, as in 'Place C2'."
        return f"Turn {turn} waits for the {'monsters' if first.side == 'enemy' else 'heroes'}' orders."

    def why_not(self, unit: str, order: str) -> str | None:
        """The reason why `enter` would refuse an order, or None."""
        try:
            with self._trying():
                self._checked(unit, order)
        except OrderRefused as refusal:
            return str(refusal)
        return None

    def enter(self, unit: str, order: str) -> None:
        """For a unit that is asked, by its id. Raises OrderRefused."""
        with self._trying():
            self._keep(unit, order, self._checked(unit, order))

    def _keep(self, unit: str, sent: str, standard: str) -> None:
        # A ruling may yet move the unit or block its way, so a square stays a square.
        sent = self._in_notation(unit, sent)
        self._plans[unit] = sent if self.kind == "turn" and _names_a_square(sent) else standard
        self.entered[unit] = standard
        self.lapsed.pop(unit, None)

    def withdraw(self, unit: str) -> None:
        for kept in (self._plans, self.entered, self.lapsed):
            kept.pop(unit, None)

    def take(self, block: str) -> list[Receipt]:
        """Enter every message that is sound. Raises OrderRefused only for a block that is too long."""
        sheets = (self._seen.units[unit].sheet for unit in self._asked)
        abilities = [ability.name for sheet in sheets for ability in sheet.abilities]
        messages = split_messages(block, SenderNames(self.names, self._asked), abilities)
        # Otherwise a player could slip a monster's orders in under their own.
        if self.kind == "turn" and any(self._is_hero(unit) for each in messages for unit in each.units):
            for each in messages:
                if not any(map(self._is_hero, each.units)):
                    each.doubt = "it is among the heroes' messages; give the monsters' orders by themselves"
        receipts: list[Receipt] = []
        with self._trying():
            for message in messages:
                receipts += self._receive(message)
        last = {each.unit: number for number, each in enumerate(receipts) if each.status == "entered"}
        receipts = [
            each._replace(status="replaced", answer="")
            if each.status != "chatter" and number < last.get(each.unit, 0)
            else each
            for number, each in enumerate(receipts)
        ]
        return sorted(receipts, key=lambda each: each.line)

    def orders(self) -> dict[str, str]:
        """For everyone who is asked, in turn. Whoever has not sent passes, or keeps a square that is free."""
        orders = dict(self.entered)
        with self._trying():
            for unit in self.waiting:
                orders[unit] = self._standard(self._asked[unit], "", orders) if self.kind == "place" else ""
        return {unit: orders[unit] for unit in self._asked}

    def _receive(self, message: Message) -> list[Receipt]:
        unit = message.units[0] if len(message.units) == 1 else ""
        name, chatter = self.names.get(unit, message.sender), message.chatter
        text = "\n".join(message.orders)
        # "17" or "yes" looks like no order. Nor does a wild one, which from a silent hero needs a reply.
        may_answer = unit in self._asked and (unit not in self.entered or self.kind != "turn")
        if not text and may_answer and chatter:
            text, chatter = chatter[0][1], chatter[1:]
        asides = [Receipt(line, name * (line == message.line), "", said, "chatter") for line, said in chatter]
        receipt = partial(Receipt, message.line, name, unit, text)
        if not (text or may_answer):
            return asides or [receipt("chatter")]
        try:
            self._check_sender(message, unit)
            order = self._checked(unit, text or self._refuse_a_blank())
            if message.is_quoted and self.entered.get(unit, order) != order:
                raise OrderRefused("it is a quotation, which may be of an older message; send it unquoted")
        except OrderRefused as refusal:
            return [
                receipt("refused", str(refusal), self._answer(message, name, unit, str(refusal))),
                *asides,
            ]
        self._keep(unit, text, order)
        return [receipt("entered", order), *asides]

    def _refuse_a_blank(self) -> str:
        raise OrderRefused("the message is empty" + "; to do nothing, write Pass" * (self.kind == "turn"))

    def _check_sender(self, message: Message, unit: str) -> None:
        typed = shorten(message.sender)
        if not typed:
            raise OrderRefused("it has no name; write 'Name: orders'")
        if not message.units:
            heroes = {fold(name): name for each, name in self.names.items() if self._is_hero(each)}
            firsts = {folded.partition(" ")[0]: name for folded, name in heroes.items()}
            close = closest(typed, known := firsts | heroes)
            hint = f"did you mean '{shorten(known[close])}'?" if close else "write 'Name: orders'"
            raise OrderRefused(f"no hero is called '{typed}'; {hint}")
        if not unit:
            choices = shorten(" or ".join(f"'{self.names[each]}'" for each in message.units), 200)
            raise OrderRefused(f"'{typed}' could be {choices}; say which")
        if unit not in self._asked:
            raise OrderRefused(f"{shorten(self.names[unit])} {self._why_not_asked(unit)}")
        if message.doubt:
            raise OrderRefused(message.doubt)
        if unit in self.entered and message.orders and _ADDITION.match(message.orders[0]):
            raise OrderRefused("it may add to the earlier orders or replace them; send them all together")
        if self.kind == "turn" and message.turn not in (None, self._seen.turn):
            raise OrderRefused(f"it is for turn {message.turn}, and this is turn {self._seen.turn}")

    def _is_hero(self, unit: str) -> bool:
        return self._seen.units[unit].side == "player"

    def _why_not_asked(self, unit: str) -> str:
        who = self._seen.units[unit]
        if who.state != "ok":
            return _WHY_NOT_ASKED.get(who.state, "is not on the board")
        if who.side == "neutral" or who.identity.npc:
            return "takes no orders"
        if self.kind != "turn":
            return f"is not asked just now. {self.question.rstrip('.')}"
        if any(each.unit == unit for each in self._battle.questions):
            return f"is not asked yet. {self.question.rstrip('.')}"
        return "is stunned this turn" if who.stunned else "has no more orders to give this turn"

    def _answer(self, message: Message, name: str, unit: str, cause: str) -> str:
        """A monster's orders are the Mastermind's own, so no reply is made of them."""
        if not name or (message.units and not any(map(self._is_hero, message.units))):
            return ""
        stop = "" if cause.endswith("?") else "."
        then = "Your earlier orders stand." if unit in self.entered else "Please send it again."
        then = "" if unit and unit not in self._asked else then
        return f"{shorten(name)}, your message was not entered: {cause}{stop} {then}".rstrip()

    def _checked(self, unit: str, order: str) -> str:
        decision = self._asked[unit]
        if self.kind == "roll":
            return str(read_roll(decision, order.rstrip(".!")))
        # The rules would take a turn's orders for Stay.
        if self.kind == "escape" and order and fold(order).rstrip(".!") not in _ESCAPE_ANSWERS:
            raise OrderRefused("it stands on an ESCAPE square: answer Escape or Stay")
        return self._standard(decision, self._in_notation(unit, order), self.entered) or _NOTHING[self.kind]

    def _in_notation(self, unit: str, order: str) -> str:
        if self.kind != "turn":
            return order
        who = self._seen.units[unit]
        abilities = [ability.name for ability in who.sheet.abilities]
        return in_notation(order, square_name(who.at), abilities, self.names.values())

    def _standard(self, decision: Decision, order: str, others: dict[str, str]) -> str:
        """Tried in a copy that holds only what its side knows, so no refusal can give a secret away."""
        assert decision.side
        if decision.side not in self._sandboxes:
            self._sandboxes[decision.side] = self._battle.view(decision.side).sandbox()
        sandbox = self._sandboxes[decision.side]
        # Only the choice of a square depends on the others' answers.
        rest = [each for each in self.asked if each is not decision] if self.kind == "place" else []
        placed = [each for each in rest if each.unit in others]
        before = sandbox.snapshot()
        try:
            sandbox.world.flow.pending = (*placed, decision, *(each for each in rest if each not in placed))
            for answer in (*(others[each.unit] for each in placed), order):
                sandbox.submit(answer, advance=False)
            return sandbox.answers[-1].order
        finally:
            sandbox.restore(before)

    @contextmanager
    def _trying(self) -> Iterator[None]:
        try:
            yield
        finally:
            while self._sandboxes:
                self._sandboxes.popitem()[1].close()
