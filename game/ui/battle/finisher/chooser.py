"""A Finisher decision's choices: an attack, known or improvised, or a reaction to one."""

from collections.abc import Callable, Iterator, Mapping
from typing import cast

from msgspec.structs import asdict, replace

from components.bouts import Order
from components.finisher import Attack, Reaction
from game.ai.finisher.ideas import recipes
from game.ui.battle.bouts.chooser import WAITING, BoutChooser, Entry, Way
from game.ui.battle.finisher.words import REACTION_ICONS, attack_icon, attack_text, flags_text, reaction_text
from game.ui.battle.shared.numbers import span
from game.ui.kit.palette import TEXT
from game.ui.kit.widgets import Command
from systems.bouts.forecast import Forecast
from systems.core.units import rival
from systems.finisher import attacks, orders
from systems.finisher.state import Blow, FinisherState, FinisherUnit, strength_of
from systems.finisher.steps import morale_swings
from systems.mechanics.morale import is_banned, way_in

FIRST_RECIPE = "level 3"
_TIERS = {"free": "Free", "special": "Special", "finisher": "Finisher"}


class FinisherChooser(BoutChooser[FinisherState]):
    # Set by the view.
    open_builder: Callable[[], object]
    recipe = FIRST_RECIPE
    waiting = Attack(**asdict(WAITING), tier="free", level=0)

    @property
    def title(self) -> str:
        return super().title if self.is_turn else f"{self.state.target.name} reacts to {self.attack.name}"

    @property
    def attack(self) -> Attack:
        return cast(Attack, self.way.ability)

    @property
    def is_improvising(self) -> bool:
        return self.way.order.verb == "improvise"

    @property
    def cost(self) -> int:
        """In Mana, to whoever decides."""
        house = self.state.actor.house
        if self.entry.refusal:
            return 0
        if self.is_turn:
            return attacks.mana(self.attack, house)
        return house.counter_mana if self.entry.id == "counter" else 0

    def entries(self) -> Iterator[Entry]:
        if not self.is_turn:
            yield from map(self._reaction, orders.REACTIONS)
            return
        for attack in self.state.actor.sheet.attacks:
            yield self._attack(attack, Order("use", attack.id))
        attack = orders.improvised(self.recipe)
        entry = self._attack(attack, Order("improvise", self.recipe))
        way = entry.ways[0]._replace(text="Build a Free attack on the spot. It can never KO.")
        # It is never greyed out, as the builder can make it cheaper.
        yield entry._replace(label="Improvise…", icon="pencil", ways=(way,), refusal="")

    def _attack(self, attack: Attack, order: Order) -> Entry:
        actor = self.state.actor
        cost, remark = attacks.mana(attack, actor.house), f"{_TIERS[attack.tier]} {attack.level}"
        if attack.flags:
            remark += f" · {flags_text(attack)}"
        way = Way(attack, order, text=f"{attack.text} {attack_text(attack, actor.house)}.".strip())
        price, refusal = str(cost or ""), self._why_not(attack)
        return Entry(attack.id, attack.name, *attack_icon(attack), (way,), remark, price, refusal)

    def _why_not(self, attack: Attack) -> str:
        """The rules' reason, short enough for a line of the menu."""
        actor = self.state.actor
        if not orders.why_not(self.state, attack):
            return ""
        if attack.tier == "finisher" and is_banned(actor.morale, self.state.markers.round):
            return "no Finisher two rounds running"
        if attack.tier == "finisher" and not way_in(
            actor.morale, needed := attacks.threshold(attack, actor.house)
        ):
            return f"needs Morale +{needed} or −{needed}"
        return f"needs {attacks.mana(attack, actor.house)} Mana"

    def _reaction(self, reaction: Reaction) -> Entry:
        duel, attack, target = self.state, cast(Attack, self.state.bout.ability), self.state.target
        strength, takers, refusal = strength_of(target, reaction), [target], ""
        if reaction == "cover":
            takers = orders.coverers(duel) or takers
            refusal = "" if orders.coverers(duel) else "needs an ally who is not a target"
        elif reaction == "counter" and orders.why_no_counter(target, attack):
            poor = target.mana.value < target.house.counter_mana
            refusal = f"needs {target.house.counter_mana} Mana" if poor else f"needs a {attack.reach} attack"
        incoming = f"{duel.actor.name}'s {attack.name}: {attack_text(attack, duel.actor.house)}."
        ways = []
        for unit in takers:
            text = incoming if unit is target else f"{unit.name} takes {incoming}"
            ways.append(Way(attack, Order(reaction, targets=(unit.id,)), unit.name, text=text))
        remark = reaction_text(reaction, target.house, strength)
        if breaker := {"dodge": "homing", "brace": "barrier-break"}.get(reaction):
            remark = f"Beaten by {breaker.replace('-', ' ').title()}" if breaker in attack.flags else remark
        if strength < 100:
            remark += " · repeated"
        price = str(target.house.counter_mana) if reaction == "counter" else ""
        icon = REACTION_ICONS[reaction]
        return Entry(reaction, reaction.title(), icon, TEXT, tuple(ways), remark, price, refusal)

    def highlight(self) -> None:
        super().highlight()
        self.most = orders.most_targets(self.state.actor, self.attack)

    def remember(self, recipe: str) -> None:
        """Make this the attack of the Improvise line."""
        self.recipe = recipe
        self.tabs[self.tab] = self.menu()
        self.point_at(self.index)

    def improvise(self, attack: Attack) -> None:
        self.remember(orders.recipe_of(attack))
        super().choose(self.index)

    @property
    def key(self) -> tuple[object, ...]:
        return *super().key, self.recipe

    def choose(self, index: int) -> None:
        verb = self.tabs[self.tab][index].ways[0].order.verb
        if verb == "improvise" and not (self.aiming and index == self.index):
            self.point_at(index)
            self.open_builder()
        else:
            super().choose(index)

    def give(self, targets: tuple[str, ...]) -> None:
        if self.is_improvising and self._why_not(self.attack):
            self.open_builder()
        else:
            super().give(targets)

    def options(self) -> Iterator[Command]:
        yield from super().options()
        if self.is_turn:
            yield Command("build", "", lambda: self.choose(len(self.tabs[self.tab]) - 1), ("b",))

    def answer(self, targets: tuple[str, ...]) -> str:
        if self.is_turn:
            return super().answer(targets)
        return orders.write_reaction(
            cast(Reaction, self.entry.id), self.state.units[self.way.order.targets[0]]
        )

    def blows(self) -> list[Blow]:
        """An attack is reckoned against Accept, the reaction that changes nothing."""
        if self.is_turn:
            return orders.blows(self.state, self.order) if self.targets else []
        reaction, taker = cast(Reaction, self.entry.id), self.state.units[self.way.order.targets[0]]
        blow = orders.blow_against(self.state, reaction, strength_of(self.state.target, reaction), taker)
        return [] if self.entry.refusal else [blow]

    def forecast(self, order: Order) -> Mapping[str, Forecast]:
        return {blow.target.id: blow.forecast() for blow in orders.blows(self.state, order)}

    def usable_ways(self) -> Iterator[Way]:
        """Its own attacks, and the improvised ones that the AI would think of."""
        actor = self.state.actor
        yield from (way for way in super().usable_ways() if way.order.verb == "use")
        foes = self.state.standing(rival(actor.side))
        for recipe in recipes(actor, foes):
            if not orders.why_not(self.state, attack := orders.improvised(recipe)):
                yield Way(attack, Order("improvise", recipe))

    def forecasts(self) -> Mapping[str, Forecast]:
        return {blow.target.id: blow.forecast() for blow in self.blows()}

    def swings(self) -> dict[str, int]:
        """What the least of a hit would do to each Morale."""
        found: dict[str, int] = {}
        for blow in self.blows():
            for unit, amount, _ in morale_swings(blow, min(blow.damage()[0], blow.target.health.hp)):
                found[unit.id] = found.get(unit.id, 0) + amount
        if found and self.attack.tier == "finisher":
            found[self.state.actor.id] = -self.state.actor.morale.value
        return found

    def footnote(self, target: FinisherUnit, seen: Forecast) -> str:
        blow = next(blow for blow in self.blows() if blow.target.id == target.id)
        if not self.is_turn:
            mean = sum(amount * chance for amount, chance in seen.totals().items())
            back = f" · strikes back for {blow.counterblow()[0]}" if blow.reaction == "counter" else ""
            return f"{mean:.1f} on average{back}"
        dodged, braced = (
            replace(blow, reaction=reaction, strength=strength_of(target, reaction)).forecast()
            for reaction in orders.REACTIONS[1:3]
        )
        return f"If Dodged: {dodged.chance}% to hit · if Braced: {span(braced.low[0], braced.high[0])} damage"
