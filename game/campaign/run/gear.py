"""Taking a weapon, a suit, a gift or an item; merging suits; and changing gifts on revival."""

from collections.abc import Callable, Iterator
from functools import partial

from game.campaign.model.perks import Gift, Suit, Weapon
from game.campaign.model.state import NOBODY, AnyStep, Find, Hero, Pick, Regift, Shopping
from game.campaign.run.rewards import Payout, free_slots
from game.campaign.run.situation import Option, Situation, go_on

_Way = tuple[str, str, Callable[[], object], str, str]


def resale(now: Situation, key: str) -> int:
    return now.campaign.thing(key).price * now.house.resale // 100


def _sell(now: Situation, key: str) -> None:
    now.run.gold += resale(now, key)


def pick_options(now: Situation, step: Pick) -> Iterator[Option]:
    def take_gold() -> None:
        Payout(now).gold(step.gold)

    for key in step.things:
        thing, look = now.campaign.thing(key), partial(list[AnyStep], [Find(key, step.hero, is_offered=True)])
        yield Option("pick", thing.name, look, NOBODY, key, thing.text, stays=True)
    yield Option("gold", f"Take {step.gold} gold", take_gold)


def find_options(now: Situation, step: Find) -> Iterator[Option]:
    def take(give: Callable[[], object]) -> None:
        give()
        if step.is_offered:
            now.run.steps.remove(next(each for each in now.run.steps if isinstance(each, Pick)))
        now.run.totals.gifts += step.thing in now.file.gift
        if step.price is not None:
            now.run.gold -= step.price
            next(each for each in now.run.steps if isinstance(each, Shopping)).stock.remove(step.thing)

    for number in now.party if step.hero == NOBODY else [step.hero]:
        for verb, label, give, text, refusal in _ways_to_take(now, number, step.thing):
            yield Option(verb, label, partial(take, give), number, "", text, refusal)
    if step.price is None and not step.is_offered:
        yield Option("leave", f"Sell it for {resale(now, step.thing)} gold", partial(_sell, now, step.thing))
    else:
        yield Option("leave", "Put it back", lambda: None)


def _ways_to_take(now: Situation, number: int, key: str) -> Iterator[_Way]:
    hero, thing = now.run.heroes[number], now.campaign.thing(key)
    if isinstance(thing, Weapon):
        refusal = f"{hero.name} already has it" if hero.weapon == key else ""
        if not thing.is_for(hero.calling):
            refusal = f"a {now.file.calling[hero.calling].name} cannot use it"
        yield "equip", "Wield it", partial(_equip_weapon, now, hero, key), _sold(now, hero.weapon), refusal
    elif isinstance(thing, Suit):
        refusal = f"{hero.name} already wears it" if hero.suit == key else ""
        yield "equip", "Wear it", partial(_wear_suit, now, number, key), _sold(now, hero.suit), refusal
        text = f"{now.file.suit[hero.suit].name} becomes level {thing.level}, and {thing.name} is used up."
        refusal = "only a suit of a higher level can be merged in" if thing.level <= hero.suit_level else ""
        yield "merge", "Merge it in", partial(_merge, now, hero, thing), text, refusal
    elif isinstance(thing, Gift):
        refusal = f"{hero.name} already has one" if key in hero.gifts else ""
        old = hero.worn.get(thing.slot)
        text = f"{now.file.gift[old].name} is stored." if old else "The slot is free."
        yield "equip", "Wear it", partial(_wear_gift, hero, thing.slot, key), text, refusal
        text = "A stored gift can be put on only at a revival."
        yield "store", "Store it", partial(hero.stored.append, key), text, refusal
    else:
        refusal = f"{hero.name} has no free item slot" if free_slots(now, number) < 1 else ""
        yield "equip", "Carry it", partial(hero.items.append, key), "", refusal


def _sold(now: Situation, key: str) -> str:
    return f"{now.campaign.thing(key).name} is sold for {resale(now, key)} gold."


def _equip_weapon(now: Situation, hero: Hero, key: str) -> None:
    _sell(now, hero.weapon)
    hero.weapon = key


def _wear_suit(now: Situation, number: int, key: str) -> None:
    _sell(now, now.run.heroes[number].suit)
    now.profile(number).put_on_suit(key)


def _merge(now: Situation, hero: Hero, higher: Suit) -> None:
    """The lower suit takes the level, and leans towards each resistance that the higher had better."""
    hero.suit_level = higher.level
    for color, theirs in higher.resist.model_dump().items():
        if theirs < hero.resist[color]:
            hero.resist[color] = max(theirs, round(hero.resist[color] - now.house.merge_tenths / 10, 2))


def _take_off(hero: Hero, slot: str) -> None:
    if slot in hero.worn:
        hero.stored.append(hero.worn.pop(slot))


def _wear_gift(hero: Hero, slot: str, key: str) -> None:
    _take_off(hero, slot)
    hero.worn[slot] = key
    if key in hero.stored:
        hero.stored.remove(key)


def regift_options(now: Situation, step: Regift) -> Iterator[Option]:
    hero = now.run.heroes[step.hero]
    for key in sorted(hero.gifts):
        gift = now.file.gift[key]
        if key in hero.stored:
            verb, label, do = "wear", "Put on", partial(_wear_gift, hero, gift.slot, key)
        else:
            verb, label, do = "remove", "Take off", partial(_take_off, hero, gift.slot)
        yield Option(verb, f"{label} {gift.name}", do, step.hero, key, gift.text, stays=True)
    yield go_on("Wake")
