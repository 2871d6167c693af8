"""Deals out an outcome: gold, EXP and levels, healing, Conditions, finds, and the truth of a first death."""

from collections.abc import Collection, Sequence

from game.campaign.model.perks import Suit, Weapon
from game.campaign.model.state import (
    BARS,
    NOBODY,
    WHOLE,
    AnyStep,
    Find,
    NewFinisher,
    NewTalent,
    Note,
    Pick,
    Told,
)
from game.campaign.model.stops import Outcome
from game.campaign.run.situation import Situation
from systems.core.text import count

OFFERED = 3


class Payout:
    """Gathers what happened, to be told on one screen, and the choices that it leads to."""

    def __init__(self, now: Situation) -> None:
        self._now = now
        self.notes: list[Note] = []
        self.steps: list[AnyStep] = []

    def deal(self, outcome: Outcome, hero: int = NOBODY) -> None:
        """`hero` is who earned it, if one did: the gift, the Condition and the truth are then theirs."""
        now = self._now
        self.gold(outcome.gold)
        self.exp(now.exp_for(outcome.exp), outcome.level or 1)
        if heal := now.healing_for(outcome.heal):
            self.notes.append(Note("heart", f"Everyone regains {heal}% of each bar"))
        if outcome.hurt:
            self.notes.append(Note("red", f"Everyone loses {outcome.hurt}% of their HP", bad=True))
        for number, each in enumerate(now.run.heroes):
            if each.shares["hp"]:
                for bar in BARS:
                    now.bars(number).restore(bar, heal)
                each.shares["hp"] = max(1, each.shares["hp"] - WHOLE * outcome.hurt // 100)
            if outcome.cures:
                self.notes += [
                    Note("check", f"No longer {self._named(key)}", number) for key in each.conditions
                ]
                each.conditions.clear()
        if outcome.condition:
            self.afflict(now.pick(now.party) if hero == NOBODY else hero, outcome.condition)
        if outcome.lanterns:
            now.run.lanterns += outcome.lanterns
            self.notes.append(
                Note("lantern", f"+{count(outcome.lanterns, 'lantern')}", picture="life-lantern")
            )
        if outcome.uncovers:
            self._uncover(hero)
        dropped = [wanted for wanted, chance in outcome.drops.items() if now.roll(100) <= chance]
        for wanted in (*outcome.finds, *dropped):
            self.find(draw(now, wanted, self._on_offer), hero)
        for wanted in outcome.picks:
            self.steps.append(Pick(offer(now, wanted, self._on_offer), now.act.pick_gold))

    @property
    def _on_offer(self) -> list[str]:
        found = [step.thing for step in self.steps if isinstance(step, Find)]
        return found + [key for step in self.steps if isinstance(step, Pick) for key in step.things]

    def gold(self, amount: int) -> None:
        if amount:
            self._now.run.gold += amount
            self._now.run.totals.gold += amount
            self.notes.append(Note("coin", f"+{amount} gold", picture="gold"))

    def exp(self, amount: int, least_level: int = 1) -> None:
        """The party shares it: everyone gains all of it, the fallen too."""
        now = self._now
        before = now.profile(0).level
        amount = max(amount, (least_level - 1) * now.house.exp_a_level - now.run.heroes[0].exp)
        for hero in now.run.heroes:
            hero.exp += amount
        after = now.profile(0).level
        if amount:
            self.notes.append(Note("star", f"+{amount} EXP" + (f": level {after}" if after > before else "")))
        for number in now.party:
            profile = now.profile(number)
            for lesson in profile.lessons:
                if before < lesson.level <= after:
                    self.notes.append(Note("skill", f"Learns {lesson.name}", number))
            for index, talents in enumerate(profile.calling.talents):
                if before < talents.level <= after:
                    self.steps.append(NewTalent(number, index))
            for index, finisher in enumerate(profile.calling.finishers):
                if index and before < finisher.level <= after and self._has_finisher_fights():
                    self.steps.append(NewFinisher(number, index))

    def _has_finisher_fights(self) -> bool:
        """A path with none would offer a choice that hardly matters."""
        now = self._now
        fights = (now.file.fight.get(stop.id) for act in now.run.map for floor in act for stop in floor)
        return now.run.path == now.campaign.first_path or any(f and f.rules == "finisher" for f in fights)

    def _named(self, condition: str) -> str:
        return self._now.file.condition[condition].name

    def afflict(self, hero: int, condition: str) -> None:
        if condition not in (conditions := self._now.run.heroes[hero].conditions):
            conditions.append(condition)
            self.notes.append(Note("warning", f"Condition: {self._named(condition)}", hero, bad=True))

    def maybe_afflict(self, hero: int) -> None:
        now = self._now
        fresh = [key for key in now.file.condition if key not in now.run.heroes[hero].conditions]
        if fresh and now.roll(100) <= now.house.condition_chance:
            self.afflict(hero, now.pick(fresh))

    def talk_down(self, hero: int) -> None:
        """Gives an insane hero some SP back, so that the run can go on."""
        self._now.run.heroes[hero].shares["sp"] = WHOLE * self._now.house.talked_down // 100
        self.notes.append(Note("madness", "Went insane, and is talked down", hero, bad=True))
        self.maybe_afflict(hero)

    def find(self, key: str, hero: int = NOBODY) -> None:
        now = self._now
        kind, name = now.campaign.kind_of_thing(key), now.campaign.thing(key).name
        picture = now.campaign.thing(key).picture or key
        roomy = [number for number in now.party if free_slots(now, number) > 0] if kind == "item" else []
        if roomy:
            carrier = max(roomy, key=lambda number: free_slots(now, number))
            now.run.heroes[carrier].items.append(key)
            self.notes.append(Note("bag", f"Packs {name}", carrier))
        else:
            self.notes.append(Note("gift" if kind == "gift" else "bag", f"Found: {name}", picture=picture))
            self.steps.append(Find(key, hero if kind == "gift" else NOBODY))

    def _uncover(self, hero: int) -> None:
        now = self._now
        if not (unaware := [number for number in now.party if not now.run.heroes[number].uncovered]):
            return
        hero = hero if hero in unaware else now.pick(unaware)
        now.run.heroes[hero].uncovered = True
        origin = now.profile(hero).origin
        self.notes.append(Note("eye", "Remembers a first death", hero))
        told = f"{origin.toll.name} becomes {origin.upgraded.name}. In all: {origin.upgraded.text}"
        change = Note("bell", told, picture="toll")
        self.steps.append(Told(origin.name, origin.truth, "mirror", [change], "truth", hero))


def free_slots(now: Situation, hero: int) -> int:
    return now.bars(hero).in_rows("item_slots") - len(now.run.heroes[hero].items)


def draw(now: Situation, wanted: str, taken: Collection[str] = ()) -> str:
    """A thing by its id, or one of a kind from the act's wares: if it can be, one that the party can use."""
    pool: Sequence[str] = now.campaign.wares(now.act, wanted)
    fresh = [key for key in pool if key not in taken] or pool
    return now.pick([key for key in fresh if _is_usable(now, key)] or fresh)


def offer(now: Situation, wanted: str, taken: Collection[str] = ()) -> list[str]:
    """Three things that the party can use, if the act has them. The first suits how it plays, if any does."""
    pool = [key for key in now.campaign.wares(now.act, wanted) if key not in taken and _is_usable(now, key)]
    tags = {tag for hero in now.party for tag in now.profile(hero).tags}
    things: list[str] = []
    while pool and len(things) < OFFERED:
        suited = [key for key in pool if tags.intersection(getattr(now.campaign.thing(key), "tags", ()))]
        things.append(now.pick(pool if things or not suited else suited))
        pool.remove(things[-1])
    return things


def _is_usable(now: Situation, key: str) -> bool:
    thing, heroes = now.campaign.thing(key), now.run.heroes
    if isinstance(thing, Weapon):
        # One that changes how its hero plays need be no mightier.
        least = thing.might + (1 if thing.tags else 0)
        held = (hero.weapon for hero in heroes if thing.is_for(hero.calling) and hero.weapon != key)
        return any(now.file.weapon[each].might < least for each in held)
    if isinstance(thing, Suit):
        least = thing.level + (1 if thing.tags else 0)
        return any(hero.suit_level < least and hero.suit != key for hero in heroes)
    return all(key not in hero.gifts for hero in heroes)
