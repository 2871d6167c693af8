"""The interface to a run: its current step, the options there, and choosing one."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from game.battle import Battle
from game.campaign.heroes.party import HeroDraft, new_heroes, ready_party
from game.campaign.model import state
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import AnyStep
from game.campaign.model.stops import Fight, Shop
from game.campaign.run import gear, growth, visits
from game.campaign.run.act_map import draw_map, skip_openers
from game.campaign.run.aftermath import Aftermath
from game.campaign.run.fight_start import muster, muster_options
from game.campaign.run.healing import field_options
from game.campaign.run.made_fights import with_fights_made
from game.campaign.run.situation import Option, Situation, go_on
from game.load.scenario import load_document
from game.scenario.scenario import Scenario
from systems.core.orders import OrderRefused

# The steps at which the party has time to see to its wounds, once its dead have been woken.
_HEALING_STEPS = (
    state.Crossroads,
    state.Visit,
    state.Shopping,
    state.Muster,
    state.Find,
    state.Pick,
    state.Told,
)


class Journey(Situation):
    @property
    def step(self) -> AnyStep:
        return self.run.steps[0]

    def options(self) -> list[Option]:
        """None while a fight is on, or once the run is over."""
        return list(_OPTIONS[type(self.step)](self, self.step))

    def field_options(self, hero: int) -> list[Option]:
        is_whole = all(each.shares["hp"] for each in self.run.heroes)
        return list(field_options(self, hero)) if is_whole and isinstance(self.step, _HEALING_STEPS) else []

    def choose(self, option: Option) -> None:
        """A refused option changes nothing. Raises ScenarioError if a fight cannot be staged."""
        if option.refusal:
            raise OrderRefused(option.refusal)
        following = option.do() or ()
        self.run.steps[: 0 if option.stays else 1] = following

    def scenario(self) -> Scenario:
        """Of the fight that is on."""
        step = self.step
        assert isinstance(step, state.Fighting)
        return load_document(step.scenario, step.stop, self.campaign.name)

    def finish_fight(self, battle: Battle) -> None:
        """A fight that is not over counts as given up."""
        step = self.step
        assert isinstance(step, state.Fighting)
        following = Aftermath(self, step, battle).settle()
        self.run.steps[:1] = following

    @property
    def open_lanes(self) -> list[int]:
        """Of the next floor."""
        floors, trail = self.run.map[self.act_number], self.run.trail[-1]
        return floors[len(trail) - 1][trail[-1]].onward if trail else list(range(len(floors[0])))


def start(
    campaign: Campaign, seed: int, difficulty: str | None = None, party: Sequence[HeroDraft] | None = None,
    path: str | None = None, ordeals: Sequence[str] = (), won: Collection[str] = (),
) -> Journey:  # fmt: skip
    """`won` is the fights that the player has won in earlier runs."""
    difficulty, path = difficulty or campaign.middle_difficulty, path or campaign.first_path
    heroes = new_heroes(campaign, party or ready_party(campaign))
    lost = sum(campaign.file.ordeal[key].lanterns for key in ordeals)
    lanterns = max(1, campaign.file.difficulty[difficulty].lanterns + lost)
    acts = draw_map(campaign, seed, path)
    skipped = set(map(id, skip_openers(campaign, seed, path, acts, won)))
    # The stand-ins come last, so that the other rooms are made as they would have been.
    stops = sorted((stop for act in acts for floor in act for stop in floor), key=lambda s: id(s) in skipped)
    campaign = with_fights_made(campaign, seed, stops)
    run = state.Run(seed, difficulty, heroes, lanterns, acts, [state.Arrival(0)])
    run.path, run.ordeals = path, list(ordeals)
    return Journey(campaign, run)


def _arrival_options(now: Journey, step: state.Arrival) -> Iterator[Option]:
    def arrive() -> list[AnyStep]:
        if step.act > 0:
            now.run.trail.append([])
        for hero in now.run.heroes:
            hero.shares |= dict.fromkeys(state.BARS, state.WHOLE)
            hero.conditions.clear()
        return [state.Crossroads()]

    yield Option("onward", "Go down", arrive)


def _crossroads_options(now: Journey, step: state.Crossroads) -> Iterator[Option]:
    floor = now.run.map[now.act_number][len(now.run.trail[-1])]
    for lane in now.open_lanes:
        title = now.campaign.stop(floor[lane].id).title
        yield Option("go", title, partial(_enter, now, lane, floor[lane]), subject=str(lane))


def _enter(now: Journey, lane: int, stop: state.Stop) -> list[AnyStep]:
    now.run.trail[-1].append(lane)
    place, next_act = now.campaign.stop(stop.id), now.act_number + 1
    beyond = state.Arrival(next_act) if next_act < len(now.acts) else state.Ending(won=True)
    after = state.Crossroads() if stop.onward else beyond
    if isinstance(place, Fight):
        return [muster(now, stop.id), after]
    if isinstance(place, Shop):
        return [visits.open_shop(now, stop.id, place), after]
    return [state.Visit(stop.id), after]


_OPTIONS: dict[type, Callable[[Journey, Any], Iterable[Option]]] = {
    state.Arrival: _arrival_options,
    state.Crossroads: _crossroads_options,
    state.Visit: visits.visit_options,
    state.Rolled: visits.rolled_options,
    state.Shopping: visits.shop_options,
    state.Muster: muster_options,
    state.Fighting: lambda now, step: (),
    state.Told: lambda now, step: [go_on()],
    state.Find: gear.find_options,
    state.Revival: growth.revival_options,
    state.Regift: gear.regift_options,
    state.NewFinisher: growth.finisher_options,
    state.Pick: gear.pick_options,
    state.NewTalent: growth.talent_options,
    state.Ending: lambda now, step: (),
}
