"""The stops without a fight: work, events, rests and shops."""

from collections.abc import Iterator
from functools import partial

from game.campaign.heroes.checks import CheckAttempt, score
from game.campaign.model.state import NOBODY, AnyStep, Find, Note, Rolled, Shopping, Told, Visit
from game.campaign.model.stops import Shop
from game.campaign.run.growth import die, price_of_death
from game.campaign.run.rewards import Payout, draw
from game.campaign.run.situation import Option, Situation, go_on

_TITLES = {"success": "Success", "failure": "Failure", "death": "Death", "madness": "Madness"}


def attempt(now: Situation, stop: str, choice: int, hero: int) -> CheckAttempt:
    place = now.campaign.encounter(stop)
    check = place.choices[choice].check
    assert check
    return CheckAttempt(now.profile(hero), check, place)


def visit_options(now: Situation, step: Visit) -> Iterator[Option]:
    place = now.campaign.encounter(step.stop)
    for number, choice in enumerate(place.choices):
        refusal = f"it costs {choice.cost} gold" if now.run.gold < choice.cost else ""
        for hero in now.party if choice.check else [NOBODY]:
            do = partial(_choose, now, step.stop, number, hero)
            yield Option("choose", choice.label, do, hero, str(number), refusal=refusal)
    if all(choice.check or choice.cost for choice in place.choices):
        yield Option("leave", "Walk on", lambda: None)


def _choose(now: Situation, stop: str, number: int, hero: int) -> list[AnyStep]:
    place = now.campaign.encounter(stop)
    choice, payout = place.choices[number], Payout(now)
    now.run.gold -= choice.cost
    if choice.check:
        return [Rolled(stop, number, hero, attempt(now, stop, number, hero).roll(now.roll))]
    payout.deal(outcome := choice.then or place.then)
    told = Told(place.title, outcome.text, place.picture, payout.notes)
    return [told, *payout.steps] if outcome.text or payout.notes else payout.steps


def rolled_options(now: Situation, step: Rolled) -> Iterator[Option]:
    yield Option("onward", "Go on", partial(_settle, now, step))


def _settle(now: Situation, step: Rolled) -> list[AnyStep]:
    place, hero = now.campaign.encounter(step.stop), now.run.heroes[step.hero]
    choice, tried = place.choices[step.choice], attempt(now, step.stop, step.choice, step.hero)
    verdict, payout, bars = tried.verdict(step.dice) or "failure", Payout(now), now.bars(step.hero)
    for bar, value in zip(("hp", "sp"), tried.bars_after(score(step.dice)[1]), strict=True):
        if change := bars.change(bar, value - bars.value(bar)):
            hero.deeds.taken -= min(0, change)
            told = f"{'Loses' if change < 0 else 'Regains'} {abs(change)} {bar.upper()}"
            payout.notes.append(Note("red" if bar == "hp" else "white", told, step.hero, change < 0))
    hero.deeds.checks_passed += verdict == "success"
    hero.deeds.checks_failed += verdict != "success"
    if verdict == "madness":
        payout.talk_down(step.hero)
    elif verdict == "death" and place.danger:
        causes: list[str] = [place.danger.color, tried.check.kind]
        if step.stop in now.file.work:
            causes.append("work")
        words = f"Died of {place.danger.color.title()} damage, in a {tried.check.kind} check at {place.title}"
        payout.steps.append(die(now, step.hero, causes, place.figure or "", words))
        payout.notes += [Note("skull", "Died", step.hero, bad=True), *price_of_death(now)]
    outcome = (choice.then or place.then) if verdict == "success" else (choice.otherwise or place.otherwise)
    payout.deal(outcome, step.hero)
    return [Told(_TITLES[verdict], outcome.text, place.picture, payout.notes, hero=step.hero), *payout.steps]


def open_shop(now: Situation, stop: str, shop: Shop) -> Shopping:
    stock: list[str] = []
    for wanted in shop.stock:
        stock.append(draw(now, wanted, stock))
    return Shopping(stop, stock)


def shop_options(now: Situation, step: Shopping) -> Iterator[Option]:
    for number, key in enumerate(step.stock):
        thing = now.campaign.thing(key)
        refusal = (
            f"it costs {thing.price} gold, and you have {now.run.gold}" if now.run.gold < thing.price else ""
        )
        look = partial(list[AnyStep], [Find(key, price=thing.price)])
        yield Option("buy", thing.name, look, NOBODY, str(number), thing.text, refusal, stays=True)
    yield go_on("Leave the shop")
