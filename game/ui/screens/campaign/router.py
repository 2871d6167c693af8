"""The screen for each step of a run."""

from collections.abc import Callable

from game.campaign.model import state
from game.ui.kit.scene import Scene
from game.ui.screens.campaign import (
    act_map,
    battle,
    chapters,
    check,
    fight_start,
    growth,
    offers,
    outcome,
    shop,
    visit,
)
from game.ui.screens.campaign.run import OpenRun

_SCREENS: dict[type[state.Step], Callable[[OpenRun], Scene]] = {
    state.Arrival: chapters.ArrivalScene,
    state.Ending: chapters.EndingScene,
    state.Crossroads: act_map.MapScene,
    state.Visit: visit.VisitScene,
    state.Rolled: check.CheckScene,
    state.Told: outcome.ToldScene,
    state.Muster: fight_start.MusterScene,
    state.Fighting: battle.open_fight,
    state.Shopping: shop.ShopScene,
    state.Find: shop.FindScene,
    state.Pick: offers.PickScene,
    state.NewTalent: offers.TalentScene,
    state.Revival: growth.RevivalScene,
    state.Regift: growth.RegiftScene,
    state.NewFinisher: growth.FinisherScene,
}


class CampaignRouter(OpenRun):
    def show(self) -> None:
        self.app.show(_SCREENS[type(self.journey.step)](self))
