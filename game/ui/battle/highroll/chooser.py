"""A High Roll turn's choices: a blow, a spell, or one of the race's four abilities."""

from collections.abc import Iterator, Mapping

from components.bouts import BoutAbility, Order
from components.highroll import Ability
from game.ui.battle.bouts.chooser import BoutChooser, Entry, Way, listed
from game.ui.battle.bouts.words import ability_icon
from game.ui.battle.highroll.stage import numbers
from game.ui.battle.stage.words import DAMAGE_ICONS
from game.ui.kit.palette import ELEMENT, FAINT, SP, TEXT
from systems.bouts.forecast import Forecast
from systems.bouts.state import BoutUnit
from systems.highroll.calculations import HighRollState, HighRollUnit
from systems.highroll.orders import ATTACK, blows, spell


class HighRollChooser(BoutChooser[HighRollState]):
    def entries(self) -> Iterator[Entry]:
        if self.overdrives:
            yield from (self._ability(ability, "overdrive") for ability in self.overdrives)
            return
        sheet = self.state.actor.sheet
        weapon, text = sheet.weapon, "A blow: the d20 says whether it hits, and the d10 how hard."
        ways = [Way(ATTACK, Order("attack"), weapon.name if weapon else "", text=text)]
        if weapon and weapon.pa and not weapon.hand:
            bare = f"A blow without the {weapon.name}, and so without its {weapon.pa} PA."
            ways.append(Way(ATTACK, Order("attack", manner="unarmed"), "Unarmed", "fist", text=bare))
        remark = (weapon.name if weapon else "Unarmed") if len(ways) == 1 else ""
        yield Entry(
            "attack", "Attack", "sword" if weapon and not weapon.hand else "fist", TEXT, tuple(ways), remark
        )
        if sheet.spells:
            spells = tuple(map(self._spell, sheet.spells))
            if len(spells) == 1:
                yield Entry("cast", spells[0].label, spells[0].icon, spells[0].color, spells, "A spell")
            else:
                yield Entry("cast", "Cast", "spell", ELEMENT["magical"], spells)
        yield from map(self._ability, sheet.abilities)
        for ability, level in sheet.locked:
            yield self._ability(ability)._replace(
                icon="lock", color=FAINT, price="", refusal=f"unlocks at level {level}"
            )

    def _spell(self, element: str) -> Way:
        text = f"A spell of {element}. It uses MA, and the same two dice."
        icon, color = DAMAGE_ICONS[element], ELEMENT[element]
        return Way(spell(element), Order("cast", element), element.title(), icon, color, text)

    def _ability(self, ability: Ability, verb: str = "use") -> Entry:
        damage, harms = ability.element or ability.kind, ability.kind != "other"
        icon = DAMAGE_ICONS[damage] if harms else ability_icon(self.state, ability)
        ways = (Way(ability, Order(verb, ability.id)),)
        return listed(self.state, ability, icon, ELEMENT[damage] if harms else SP, ways, *numbers(ability))

    def reachable(self, ability: BoutAbility) -> list[BoutUnit]:
        """An ally who absorbs the element is healed by it."""
        element, actor = getattr(ability, "element", None), self.state.actor
        absorbers = [u for u in self.state.standing(actor.side) if (element, "absorb") in u.sheet.affinities]
        return [*super().reachable(ability), *(absorbers if ability.aim == "foe" else [])]

    def forecast(self, order: Order) -> Mapping[str, Forecast]:
        return {blow.target.id: blow.forecast() for blow in blows(self.state, order)}

    def footnote(self, target: HighRollUnit, seen: Forecast) -> str:
        mean = sum(amount * chance for amount, chance in seen.totals().items())
        drains = " · drains half" if blows(self.state, self.order)[0].drains and mean > 0 else ""
        return f"{abs(mean):.1f} on average{', misses and all' if seen.chance < 100 else ''}{drains}"
