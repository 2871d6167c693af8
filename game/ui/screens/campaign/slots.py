"""The save slots."""

import math
from functools import partial

from pygame import FRect

from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.party import drafts_of, ready_party
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import Ending, Fighting
from game.campaign.run.journey import Journey
from game.campaign.saves.slots import SLOTS, Loaded, NewerSave, Slot, slot_numbers, slot_path
from game.errors import ScenarioError
from game.ui.host import AppHost, AppScene
from game.ui.kit.campaign_art import paint_art, paint_scenery, paint_vignette, stage_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.disk import legible, stamp
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import ALARM, DIM, GOLD, INK, TEXT
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.campaign import words
from game.ui.screens.campaign.new_run import NewRunScene
from game.ui.screens.campaign.panels import paint_lanterns
from game.ui.screens.campaign.past_runs import PastRunsPage, campaign_today
from game.ui.screens.campaign.router import CampaignRouter
from game.ui.screens.campaign.run import whereabouts
from game.ui.screens.campaign.run_plan import new_plan

# Seconds between looks for what another window has saved.
LOOK_EVERY = 1.0


def open_campaign(
    app: AppHost, campaign: Campaign | None = None, seed: int | None = None, difficulty: str | None = None,
    path: str | None = None,
) -> None:  # fmt: skip
    """The campaign, the seed, the difficulty and the path are for a new run. A saved one has its own."""
    app.show(SlotsScene(app, campaign or shipped_campaign(), seed, difficulty, path))


def resume_run(app: AppHost, file: str) -> None:
    """If the slot with that file holds no run that can go on, the slots are shown, and say why."""
    slot = next((Slot(number) for number in slot_numbers() if slot_path(number).name == file), None)
    if slot and isinstance(found := _read(slot), Loaded):
        _resume(app, slot, found)
    else:
        app.progress.change(lambda progress: progress.finish(file))
        open_campaign(app)


def _resume(app: AppHost, slot: Slot, found: Loaded) -> None:
    run = CampaignRouter(app, found.journey, slot)
    try:
        run.show()
    except ScenarioError as error:
        app.open(Notice(app, f"Slot {slot.number} cannot be opened", [Passage(str(error))]))
    else:
        run.offer_to_continue()
        if found.warning:
            app.scene.toast(found.warning)


def begin_anew(app: AppHost, ended: Journey, slot: Slot) -> None:
    """As a run that is over set out, and in its slot, where it is kept until the new one begins."""
    campaign, run, party = campaign_today(ended), ended.run, drafts_of(ended.run.heroes)
    file = campaign.file
    difficulty = run.difficulty if run.difficulty in file.difficulty else None
    plan = new_plan(campaign, slot, None, difficulty, run.path if run.path in file.path else None)
    plan.ordeals = [key for key in run.ordeals if key in file.ordeal]
    plan.company = next((key for key in file.company if ready_party(campaign, key) == party), "")
    if all(h.calling in file.calling and h.race in file.race and h.origin in file.origin for h in party):
        plan.party = party
    app.show(NewRunScene(app, plan))


def _read(slot: Slot) -> Loaded | ScenarioError | None:
    try:
        return slot.load()
    except ScenarioError as error:
        return error


def _read_all() -> dict[Slot, Loaded | ScenarioError | None]:
    return {slot: _read(slot) for slot in map(Slot, slot_numbers())}


def _stamps() -> object:
    return [stamp(slot_path(number)) for number in slot_numbers()]


class SlotsScene(AppScene):
    is_menu = True

    def __init__(
        self, app: AppHost, campaign: Campaign, seed: int | None, difficulty: str | None, path: str | None
    ) -> None:
        super().__init__(app)
        self._campaign, self._asked_for = campaign, (seed, difficulty, path)
        self._stamps, self._since_look = _stamps(), 0.0
        self._slots = _read_all()
        ranks = {
            slot.number: (
                isinstance(found, Loaded) and not isinstance(found.journey.step, Ending),
                found is None,
                slot.saved_at,
            )
            for slot, found in self._slots.items()
        }
        best = max(ranks, key=ranks.__getitem__)
        self.focus, self._page = f"slot:{best}", list(ranks).index(best) // len(SLOTS)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._since_look += seconds
        if self._since_look >= LOOK_EVERY and self.app.scene is self:
            self._since_look = 0
            if _stamps() != self._stamps:
                self._look_again()

    def _look_again(self) -> None:
        self._stamps, self._slots = _stamps(), _read_all()
        self._turn_to(min(self._page, self._pages - 1))

    @property
    def _pages(self) -> int:
        return math.ceil(len(self._slots) / len(SLOTS))

    def _turn_to(self, page: int) -> None:
        self._page = page % self._pages
        self.regions.clear()

    def paint(self, canvas: Canvas) -> None:
        canvas.baked(self.regions, "screen", canvas.rect, None, self._paint_all)

    def _paint_all(self, canvas: Canvas) -> None:
        stage, file = stage_of(canvas), self._campaign.file
        paint_scenery(canvas, file.act[0].backdrop)
        canvas.text(
            file.title.upper(), stage.centerx, stage.y + 58, 56, TEXT, "display", 0.5, 900, outlined=True
        )
        for row, line in enumerate(canvas.wrap(file.text, 1100, 18)[:2]):
            canvas.text(line, stage.centerx, stage.y + 108 + row * 23, 18, GOLD, align=0.5, outlined=True)
        shown = list(self._slots.items())[self._page * len(SLOTS) :][: len(SLOTS)]
        for column, (slot, found) in enumerate(shown):
            self._paint_slot(
                canvas, FRect(stage.x + 156 + column * 332, stage.y + 154, 304, 536), slot, found
            )
        back = Command("back", "Back", self.app.router.title, ("escape",), "back")
        button(canvas, FRect(stage.x + 12, stage.y + 12, 124, 34), back)
        if self._pages > 1:
            more = Command("more", "More slots", partial(self._turn_to, self._page + 1), ("m",), "save")
            button(canvas, FRect(stage.right - 168, stage.y + 52, 156, 34), more)
        past = Command("past", "Past runs", self._show_past_runs, ("p",), "trophy")
        button(canvas, FRect(stage.right - 168, stage.y + 12, 156, 34), past)

    def _show_past_runs(self) -> None:
        self.app.open(PastRunsPage(self.app, self.app.progress.now, self._campaign))

    def _paint_slot(
        self, canvas: Canvas, rect: FRect, slot: Slot, found: Loaded | ScenarioError | None
    ) -> None:
        canvas.panel(rect, cut=0)
        picture, x, y = FRect(rect.topleft, (rect.width, rect.width)), rect.x + 16, rect.y + rect.width + 22
        canvas.text(f"SLOT {slot.number}", x, y, 14, GOLD, "display")
        main = FRect(x, rect.bottom - 58, rect.width - 32 - (48 if found else 0), 42)
        if isinstance(found, Loaded):
            self._paint_run(canvas, picture, found)
            label = "See the ending" if isinstance(found.journey.step, Ending) else "Continue"
            command = Command(
                f"slot:{slot.number}", label, partial(_resume, self.app, slot, found), icon="play"
            )
        else:
            paint_vignette(canvas, picture, "rubble" if found else "door", self._campaign, ())
            canvas.fill(picture, INK, 0.45)
            paint_art(canvas, "dead-lantern" if found else "life-lantern", *picture.center, 110)
            title = (
                "From a newer Fivefold" if isinstance(found, NewerSave) else "Damaged" if found else "Empty"
            )
            canvas.text(title, x, y + 28, 22, ALARM if found else TEXT, "display")
            text = "It is left just as it is." if found else "A run is saved after every choice."
            canvas.paragraph(text, x, y + 48, rect.width - 32, 15, DIM)
            command = Command(f"slot:{slot.number}", "New run", partial(self._create, slot), icon="stairs")
            if found:
                told = [Passage(legible(str(mistake))) for mistake in found.mistakes[:4]]
                notice = partial(Notice, self.app, f"Slot {slot.number} cannot be opened", told)
                command = Command(command.id, "Why?", lambda: self.app.open(notice()), icon="question")
        button(canvas, main, command, not isinstance(found, ScenarioError), 17)
        if found:
            refusal = "a newer Fivefold's save is left untouched" if isinstance(found, NewerSave) else ""
            ask = partial(self._confirm, slot)
            erase = Command(f"erase:{slot.number}", "Erase this run", ask, icon="trash", refusal=refusal)
            icon_button(canvas, FRect(main.right + 6, main.y, 42, 42), erase)

    def _paint_run(self, canvas: Canvas, picture: FRect, found: Loaded) -> None:
        journey, x, y, room = found.journey, picture.x + 16, picture.bottom + 22, picture.width - 32
        paint_vignette(canvas, picture, "camp", journey.campaign, journey.run.heroes)
        paint_lanterns(canvas, journey, picture.right - 14, y)
        canvas.text(whereabouts(journey), x, y + 32, 22, TEXT, "display", room=room)
        played = words.duration(journey.run.totals.seconds)
        facts = f"Level {journey.profile(0).level} · {journey.difficulty.name} · {played}"
        canvas.text(facts, x, y + 60, 15, TEXT, room=room)
        path = journey.file.path.get(journey.run.path)
        title = (path.name if path else journey.file.title) + (
            " · in a fight" if isinstance(journey.step, Fighting) else ""
        )
        canvas.text(title, x, y + 81, 15, DIM, room=room)
        canvas.paragraph(found.warning, x, y + 96, room, 14, ALARM, 2)

    def _create(self, slot: Slot) -> None:
        self.app.show(NewRunScene(self.app, new_plan(self._campaign, slot, *self._asked_for)))

    def _confirm(self, slot: Slot) -> None:
        keep = Command("keep", "Keep it", lambda: None, ("escape",), "back")
        erase = Command("confirm", "Erase it", partial(self._erase, slot), icon="trash")
        told = [Passage("The slot will be free for a new run.")]
        self.app.open(Notice(self.app, f"Erase slot {slot.number}?", told, (keep, erase)))

    def _erase(self, slot: Slot) -> None:
        try:
            slot.erase()
        except ScenarioError as error:
            self.toast(str(error))
        self.focus = f"slot:{slot.number}"
        self._look_again()
