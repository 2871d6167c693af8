"""Openers for the campaign's screens."""

from itertools import cycle

from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.party import ready_party
from game.campaign.model import state
from game.campaign.run.fight_start import muster
from game.campaign.run.journey import start
from game.campaign.run.rewards import Payout
from game.campaign.run.visits import open_shop
from game.campaign.saves.slots import Slot
from game.progress.model import PastRun
from game.ui.screens.campaign.router import CampaignRouter
from game.ui.screens.campaign.slots import open_campaign


def journey_for(window, seed=1):
    """Past the first act's title, with the window's names if it has any."""
    campaign, window.shows_names = shipped_campaign(), True
    party = ready_party(campaign)
    for draft, name in zip(party, cycle(getattr(window, "names", ()))):
        draft.name = name
    journey = start(campaign, seed, party=party)
    journey.choose(journey.options()[0])
    return journey


def seasoned(journey):
    """A party late in a run, with something of everything."""
    file = journey.file
    journey.run.gold = 70
    for number, hero in enumerate(journey.run.heroes):
        hero.exp, hero.uncovered = 61 * file.house.exp_a_level, bool(number % 2)
        hero.tolls = list(file.toll)[number :: number + 1]
        gifts = list(file.gift)[: 24 : number + 1]
        hero.worn = {file.gift[key].slot: key for key in gifts}
        hero.stored = [key for key in gifts if key not in hero.worn.values()]
        hero.conditions, hero.items = (
            list(file.condition)[: 2 - number % 3],
            list(file.item)[number : number + 3],
        )
        hero.finisher, hero.demoted = 1, [(0, False)]
        hero.shares |= {"hp": state.WHOLE // (number + 2), "sp": state.WHOLE // (4 - number)}
        hero.deeds = state.Deeds(2345, 1234, 88, 3, 4, 2)
    return journey


def at(step, *clicks, grown=True):
    """`step` may be a function of the journey."""

    def run(window):
        journey = seasoned(journey_for(window)) if grown else journey_for(window)
        journey.run.trail[-1].append(0)
        first = step(journey) if callable(step) else step
        is_last = isinstance(first, state.Arrival | state.Crossroads | state.Ending)
        journey.run.steps = [first] + ([] if is_last else journey.run.steps)
        CampaignRouter(window.app, journey, Slot(1)).show()
        window.frames(2, 0.2)
        for click in clicks:
            click(window) if callable(click) else window.click(click)

    return run


def gate(*clicks, saved=False):
    def run(window):
        for number in (1, 2, 3):
            Slot(number).path.unlink(missing_ok=True)
            Slot(number).previous.unlink(missing_ok=True)
        if saved:
            Slot(1).save(seasoned(journey_for(window)))
            Slot(1).path.rename(Slot(1).previous)
            Slot(2).path.write_text("{")
            Slot(3).path.write_text('{"kind": "fivefold-campaign-save", "format": 99}')
        open_campaign(window.app, seed=1)
        window.frames(2)
        for click in clicks:
            click(window) if callable(click) else window.click(click)

    return run


def _fighting(journey):
    journey.run.steps.insert(0, muster(journey, "landing"))
    journey.choose(journey.options()[-1])
    return journey.run.steps.pop(0)


def _spoils(journey):
    payout = Payout(journey)
    payout.deal(journey.file.fight["the-sexton"].then.model_copy(update={"level": 80, "cures": True}))
    return state.Told("Victory", journey.file.fight["the-sexton"].then.text, "chest", payout.notes, "win")


def _truth(journey):
    payout = Payout(journey)
    payout.deal(journey.file.fight["landing"].then.model_copy(update={"uncovers": True}), 0)
    return next(step for step in payout.steps if isinstance(step, state.Told))


def _dead(journey):
    journey.run.heroes[3].shares["hp"], journey.run.heroes[3].tolls = 0, []
    return state.Revival(3, ["red", "heavy", "any"], "hound", "Felled by Kiln Hound's Pounce: 27 Red damage")


def _rolled(journey):
    journey.run.steps.insert(0, state.Visit("straw-man"))
    journey.forced += [10, 1, 10, 10, 10, 10, 10, 10, 10]
    journey.choose(journey.options()[0])
    return journey.run.steps.pop(0)


def _with_past_runs(window):
    file = shipped_campaign().file
    for number, (path, grade) in enumerate(zip(file.path or [""], file.difficulty, strict=False)):
        party = tuple(hero.name for hero in file.party)
        run = PastRun(
            f"run-{number}", "the-descent", 123456, path, grade, (), party, number != 2, 2, 40, 3000
        )
        window.app.progress.change(lambda progress, run=run: progress.add_run(run, "slot-1.json"))


def _paused(window):
    window.wait().press("escape")


SCREENS = {
    "campaign-slots": gate(),
    "campaign-slots-used": gate(saved=True),
    "campaign-slot-damaged": gate("slot:2", saved=True),
    "campaign-new-run": gate("slot:1"),
    "campaign-new-run-unlocked": gate(_with_past_runs, "slot:1"),
    "campaign-past-runs": gate(_with_past_runs, "past"),
    "campaign-party": gate("slot:1", "edit"),
    "campaign-arrival": gate("slot:1", "begin"),
    "campaign-map": at(state.Crossroads()),
    "campaign-menu": at(state.Crossroads(), "menu"),
    "campaign-work": at(state.Visit("straw-man")),
    "campaign-event": at(state.Visit("jammed-door"), grown=False),
    "campaign-rest": at(state.Visit("belfry-camp")),
    "campaign-check": at(_rolled, lambda window: window.frames(1, 2.2)),
    "campaign-check-over": at(_rolled, "skip"),
    "campaign-shop": at(
        lambda journey: open_shop(journey, "belfry-pedlar", journey.file.shop["belfry-pedlar"])
    ),
    "campaign-muster": at(lambda journey: muster(journey, "landing"), grown=False),
    "campaign-duel": at(lambda journey: muster(journey, "first-throw")),
    "campaign-boss": at(lambda journey: muster(journey, "the-orrery")),
    "campaign-fight": at(_fighting, lambda window: window.wait(), grown=False),
    "campaign-fight-menu": at(_fighting, _paused),
    "campaign-spoils": at(_spoils),
    "campaign-truth": at(_truth),
    **{
        f"campaign-find-{key}": at(state.Find(key))
        for key in ("storm-lamp", "bell-bronze", "iron-heart", "tonic")
    },
    "campaign-pick": at(state.Pick(["cinder-sabre", "buffer-coat", "lightning-rod"], 20)),
    "campaign-talent": at(state.NewTalent(0, 0), grown=False),
    "campaign-effects": at(state.Crossroads(), "hero:0", "gear:0"),
    "campaign-revival": at(_dead),
    "campaign-regift": at(state.Regift(0)),
    "campaign-finisher": at(state.NewFinisher(1, 2)),
    **{
        f"campaign-sheet-{tab}": at(state.Crossroads(), "hero:0", f"tab:{tab}")
        for tab in ("gear", "tolls", "lessons", "sheets")
    },
    "campaign-won": at(state.Ending(won=True)),
    "campaign-lost": at(state.Ending(won=False)),
}
