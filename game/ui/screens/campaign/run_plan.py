"""The choices that start a run."""

import secrets
from dataclasses import dataclass, field

from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.party import HeroDraft, ready_party
from game.campaign.model.campaign import Campaign
from game.campaign.run.journey import start
from game.campaign.saves.slots import Slot
from game.errors import ScenarioError
from game.ui.host import AppHost
from game.ui.screens.campaign.past_runs import openers_won, skip_the_basics
from game.ui.screens.campaign.router import CampaignRouter


@dataclass
class RunPlan:
    campaign: Campaign
    slot: Slot
    seed: int
    difficulty: str
    path: str
    party: list[HeroDraft]
    # The company that the party was made from, or "" for the campaign's own.
    company: str = ""
    ordeals: list[str] = field(default_factory=list)


def new_plan(
    campaign: Campaign, slot: Slot, seed: int | None = None, difficulty: str | None = None,
    path: str | None = None,
) -> RunPlan:  # fmt: skip
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    difficulty, path = difficulty or campaign.middle_difficulty, path or campaign.first_path
    return RunPlan(campaign, slot, seed, difficulty, path, ready_party(campaign))


def begin(app: AppHost, plan: RunPlan) -> None:
    if plan.campaign is shipped_campaign():
        app.progress.change(skip_the_basics)
    won = openers_won(app.progress.now, plan.campaign, plan.path)
    ordeals = [key for key in plan.campaign.file.ordeal if key in plan.ordeals]
    try:
        journey = start(plan.campaign, plan.seed, plan.difficulty, plan.party, plan.path, ordeals, won)
        # If another window has taken the slot meanwhile, saving finds a free one.
        if not plan.slot.is_stale:
            plan.slot.erase()
    except ScenarioError as error:
        app.scene.toast(str(error))
        return
    open_run = CampaignRouter(app, journey, plan.slot)
    open_run.show()
    open_run.save()
