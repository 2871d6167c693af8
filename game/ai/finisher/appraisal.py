"""What one strike is worth to the attacker's side. The defender wants the same number low."""

from collections.abc import Hashable, Iterable, Iterator

from msgspec.structs import astuple

from components.finisher import Reaction
from game.ai.bouts.worth import Appraiser, tempered
from game.ai.finisher.prospects import ResourceValues, kit_of
from game.ai.stakes import Stakes
from systems.core.arithmetic import total
from systems.finisher.state import Blow, FinisherState, FinisherUnit, strength_of
from systems.finisher.steps import debuffs, morale_swings

# Two faces with the die's own mean stand for all of a Barrage.
_BARRAGE_FACES = (5, 16)


def _turn_damage(unit: FinisherUnit) -> float:
    return kit_of(unit.sheet, unit.house).turn_damage


def _bonus_worth(unit: FinisherUnit, name: str, value: int) -> float:
    return _turn_damage(unit) * value / 100


class OrderScorer:
    def __init__(self, state: FinisherState, stakes: Stakes) -> None:
        self.state, self._appraiser = state, Appraiser(state, stakes, _turn_damage, _bonus_worth)
        self._prospects: dict[str, ResourceValues] = {}
        # A turn weighs a few hundred strikes, and most share their parts with others.
        self._hits: dict[Hashable, tuple[float, float]] = {}
        self._chances: dict[Hashable, float] = {}
        self._rewards: dict[Hashable, float] = {}
        self._is_last = {side: len(state.standing(side)) == 1 for side in ("player", "enemy")}

    def prospects(self, unit: FinisherUnit) -> ResourceValues:
        if (found := self._prospects.get(unit.id)) is None:
            markers = self.state.markers
            turns = max(0.3, self._appraiser.turns_left(unit) - (unit.id == markers.acting) / 2)
            found = self._prospects[unit.id] = ResourceValues(unit, turns, markers.round)
        return found

    def _weakness(self, unit: FinisherUnit, status: str | None, turns: float) -> float:
        """What a status costs its holder."""
        each_turn = self._appraiser.worth_per_turn(unit, self.state.status(status).passive)
        return -each_turn * max(0, min(turns, self.prospects(unit).turns))

    def relief(self, unit: FinisherUnit) -> float:
        """Of a Bind Break, beyond the attack that carries it."""
        held = (applied for applied in unit.passives.statuses if applied.status.harmful)
        return max((self._weakness(unit, each.status.id, each.turns) for each in held), default=0)

    def _debuffs(self, blow: Blow) -> float:
        """They do not add up, so only the worst counts in full."""
        target, worth = blow.target, 0.0
        held = [each for each in target.passives.statuses if each.status.harmful]
        for effect in debuffs(blow.attack, blow.user.house):
            had = [self._weakness(target, a.status.id, min(a.turns, effect.duration)) for a in held]
            gain = self._weakness(target, effect.status, effect.duration) - max(had, default=0)
            worth += max(0, gain - worth) * effect.chance / 100
        return worth

    def _wound(self, blow: Blow, amount: int) -> float:
        user, target, mine, theirs = blow.user, blow.target, 0, 0
        for unit, change, _ in morale_swings(blow, min(amount, target.health.hp)):
            mine, theirs = (mine + change, theirs) if unit is user else (mine, theirs + change)
        worth = self._appraiser.harm(target, amount)
        if blow.attack.tier != "finisher":
            worth += self.prospects(user).morale(mine)
        if amount >= target.health.hp:
            is_won = self._is_last[target.side] and not self.state.objectives
            return worth + target.health.maximum if is_won else worth
        if "exhausted" in blow.attack.flags or "cripple" in blow.attack.flags:
            worth += self._debuffs(blow)
        # Desperation may ready a foe's Finisher, which is a cost of a wound but never a reason to spare it.
        worth = max(worth / 2, worth - self.prospects(target).morale(theirs)) if worth > 0 else worth
        answered = self._appraiser.answered(user, target) if blow.attack.level else 0.0
        return tempered(worth, answered, self.state, user, target)

    def _hit(self, blow: Blow) -> tuple[float, float]:
        """The worth of a hit, and the chance that it is a KO."""
        softened = (blow.reaction, blow.strength) if blow.reaction in ("brace", "cover") else None
        key = (blow.attack, blow.target.entity, blow.targets, softened)
        if (found := self._hits.get(key)) is None:
            faces = _BARRAGE_FACES if "barrage" in blow.attack.flags else (1,)
            worth = falls = 0.0
            for face in faces:
                amount = blow.damage(face)[0]
                worth += self._wound(blow, amount)
                falls += amount >= blow.target.health.hp
            found = self._hits[key] = worth / len(faces), falls / len(faces)
        return found

    def _chance(self, blow: Blow) -> float:
        key = (blow.attack, blow.strength if blow.reaction == "dodge" else None, blow.reaction == "counter")
        if (found := self._chances.get(key)) is None:
            found = self._chances[key] = total(blow.accuracy()) / 100
        return found

    def _reward(self, blow: Blow) -> float:
        """What a reaction gives a target that is left standing."""
        key = (blow.target.entity, blow.reaction, blow.strength)
        if (found := self._rewards.get(key)) is None:
            house, prospects, found = blow.user.house, self.prospects(blow.target), 0.0
            if blow.reaction == "accept":
                found = prospects.mana(house.accept_mana * blow.strength // 100)
            elif blow.reaction == "counter":
                found = self._appraiser.harm(blow.user, blow.counterblow()[0])
                found += prospects.mana(-house.counter_mana)
            self._rewards[key] = found
        return found

    def strike(self, blow: Blow) -> float:
        (hit, falls), chance, reward = self._hit(blow), self._chance(blow), self._reward(blow)
        if blow.attack.tier == "finisher":
            reward += self.prospects(blow.target).answer()
        return chance * hit - (1 - chance * falls) * reward

    def against(
        self, blow: Blow, reactions: Iterable[tuple[Reaction, FinisherUnit]]
    ) -> Iterator[tuple[float, Reaction, FinisherUnit]]:
        """Each reaction of the blow's target, with who then takes it."""
        user, attack, target, _, _, shared_by, morale = astuple(blow)
        for reaction, taker in reactions:
            met = Blow(user, attack, taker, reaction, strength_of(target, reaction), shared_by, morale)
            yield self.strike(met), reaction, taker
