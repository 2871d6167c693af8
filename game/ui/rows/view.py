"""The row battle screen: puts its parts together, and routes input to the decision in hand."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from components.effects import StatusBook
from game.ai.bots import make_bot
from game.battle import Battle, View
from game.scenario.scenario import Scenario
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ALLY, DIM, GOLD, INK, TEXT, side_color
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import ARROWS
from game.ui.kit.widgets import Command, Scroll, button, icon_button, pill
from game.ui.reel import Cue, Reel
from game.ui.rows import actors, moments, party, top
from game.ui.rows.choices import OUTCOME_NAMES
from game.ui.rows.chooser import Chooser
from game.ui.rows.controls import controls
from game.ui.rows.forecast import outlook, paint_forecast
from game.ui.rows.layout import Layout, spots
from game.ui.rows.luck import POLICIES, is_worth_asking
from game.ui.rows.menu import caption_height, has_caption, paint_caption, paint_menu
from game.ui.rows.scenery import paint_backdrop, paint_rows
from game.ui.rows.stage import Stage, choreograph
from game.ui.rows.words import passages
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.log import paint_recent
from game.ui.scenes.sheet import SheetPage
from systems.core.events import Event
from systems.core.narration import count
from systems.rows.field import Combatant, Field
from systems.rows.forecast import order_after
from systems.rows.narration import spoils

__all__ = ["OPPONENTS", "TITLE", "controls", "make_view", "paint_thumbnail"]
TITLE = "SEED"
OPPONENTS = {
    "easy": "Monsters fight without much of a plan.",
    "normal": "Monsters set up combos, pick on the weak, and guard their back row.",
}


def _backdrop(scenario: Scenario) -> str:
    return str(dict(scenario.header)["stage"])


def paint_thumbnail(canvas: Canvas, rect: FRect, scenario: Scenario) -> None:
    with Battle(scenario, advance=False) as battle:
        stage = Stage(battle.picture(None), ())
    shrink = rect.width / 1280
    small = Canvas(canvas.surface.subsurface(canvas.pixels(rect)), canvas.scale * shrink)
    paint_backdrop(small, small.rect, _backdrop(scenario))
    actors.paint_figures(small, stage, spots(stage.field, small.rect), 0, 0, actors.Emphasis())


class RowsView:
    def __init__(self, scene: BattleScene) -> None:
        self._scene = scene
        book = next(part for part in scene.fight.scenario.entities[1] if isinstance(part, StatusBook))
        self.stage = Stage(scene.battle.picture("player"), book.statuses)
        self.chooser: Chooser | None = None
        self.layout = Layout(scene.app.canvas.rect)
        # The stage's clock follows each reel, and runs on between them so that animations finish.
        self._time = self._reel_start = 0.0
        self._reel: Reel | None = None
        self._view: View | None = None
        self._favourite = ""
        self.luck_policy = next(iter(POLICIES))
        self._menu_scroll, self._party_scroll = Scroll(), Scroll()
        self._emphasis: tuple[object, actors.Emphasis, Mapping[str, str]] = (None, actors.Emphasis(), {})

    @property
    def turn(self) -> int:
        return self.stage.field.turn.round

    @property
    def summary(self) -> str:
        rewards = self.stage.rewards
        return count(self.turn, "round") + (f" · {spoils(rewards)}" if rewards else "")

    def play(self, before: Field, events: Sequence[Event]) -> Reel:
        self.chooser, self._reel_start = None, self._time
        self._reel = Reel(choreograph(events), partial(self.stage.show, before), self._apply)
        return self._reel

    def _apply(self, cue: Cue) -> None:
        self.stage.apply(self._reel_start + cue.time, cue.event)

    def ask(self, view: View) -> None:
        assert view.decision
        self.stage.show(view.picture)
        asked = view.picture.units[view.decision.unit]
        if view.decision.kind == "luck" and not is_worth_asking(view.picture, asked, self.luck_policy):
            self._commit({})
            return
        chooser = Chooser(self.stage.field, view.decision, self._commit, self._favourite)
        if not chooser.has_a_choice and chooser.usage is None:
            chooser.choose(chooser.index)
            return
        self.chooser, self._view, self._menu_scroll.first = chooser, view, 0
        heroes = [hero.id for hero in party.heroes_of(chooser.field)]
        self._party_scroll.reveal(heroes.index(view.decision.unit))

    def _commit(self, orders: Mapping[str, str]) -> None:
        if self.chooser and (cursor := self.chooser.cursor) and cursor.side == "enemy":
            self._favourite = cursor.id
        if self._scene.asking:
            self.chooser = None
            self._scene.commit(orders)

    def suggest(self) -> None:
        """The menu already highlights an order."""

    def rehearsal(self) -> Sequence[str]:
        return ["down", "down", "g"]

    def has_done(self, lesson: str) -> bool:
        return False

    def spots(self) -> Mapping[str, FRect]:
        layout = self.layout
        named = {
            name: getattr(layout, name)
            for name in ("order", "phases", "momentum", "party", "menu", "forecast")
        }
        return {**named, "guide": layout.caption.inflate(60, 0)}

    def update(self, seconds: float) -> None:
        if self._reel:
            self._time = self._reel_start + self._reel.time
            self._reel = None if self._reel.finished else self._reel
        else:
            self._time += seconds * self._scene.speed

    def _pick(self, unit: Combatant) -> None:
        if not (self.chooser and self.chooser.pick(unit)):
            self._inspect(unit.id)

    def _inspect(self, unit: str) -> None:
        scene, units = self._scene, [unit for unit in self.stage.field.units.values() if unit.present]
        scene.app.open(SheetPage(scene.app, units, unit, passages, scene.fight.scenario.units))

    def _attended(self) -> str:
        kind, _, unit = (self._scene.attended or "").partition(":")
        return unit if kind in ("unit", "plate", "card", "marker") else ""

    def _helpers(self) -> list[Command]:
        return [
            Command("auto", "Let the AI choose", self._let_the_ai, ("g",), "auto"),
            Command("type", "Type the order", self._type, ("t",), "keyboard"),
        ]

    def _luck_switch(self) -> Command:
        tip = f"The game asks about Luck {POLICIES[self.luck_policy]}."
        return Command(
            "luck-policy", f"Luck prompts: {self.luck_policy}", self._next_luck_policy, ("u",), "luck", tip
        )

    def _next_luck_policy(self) -> None:
        names = list(POLICIES)
        self.luck_policy = names[(names.index(self.luck_policy) + 1) % len(names)]

    def _let_the_ai(self) -> None:
        if (view := self._view) and view.decision:
            self._commit({view.decision.unit: make_bot("rows", seed=self._scene.battle.seed)(view)})

    def _type(self) -> None:
        scene, decision = self._scene, self._scene.battle.pending
        if decision:
            prompt = Prompt(
                scene.app,
                f"{self.stage.field.units[decision.unit].name}'s order",
                "Such as: Use flare at hound combo launch",
                "",
                lambda text: scene.battle.why_not(text) or "",
                lambda text: self._commit({decision.unit: text}),
            )
            scene.app.open(prompt)

    def commands(self) -> Sequence[Command]:
        chooser = self.chooser
        cursor = chooser.cursor if chooser and chooser.aiming else None
        about = self._attended() or (cursor.id if cursor else self.stage.field.turn.unit or "")
        commands = [Command("sheet", "", partial(self._inspect, about), ("i",)), self._luck_switch()]
        if chooser is None:
            return commands
        entries, tabs = chooser.tabs[chooser.tab], list(chooser.tabs)
        for key, (dx, dy) in ARROWS.items():
            if chooser.aiming:
                run = partial(chooser.move_cursor, dx + dy)
            elif dx:
                run = partial(chooser.open_tab, tabs[(tabs.index(chooser.tab) + dx) % len(tabs)])
            else:
                run = partial(chooser.point_at, chooser.index + dy)
            commands.append(Command(key, "", run, (key,)))
        for index, entry in enumerate(entries):
            keys = (str(index + 1), *["return"] * (index == chooser.index))
            commands.append(
                Command(entry.id, "", partial(chooser.choose, index), keys, refusal=entry.refusal)
            )
        for index, entry in enumerate(chooser.tabs.get("tactics", ())):
            if entry.id in ("defend", "reposition"):
                commands.append(
                    Command(
                        entry.id,
                        "",
                        partial(self._use_tactic, chooser, index),
                        (entry.id[0],),
                        refusal=entry.refusal,
                    )
                )
        if chooser.aiming:
            commands.append(Command("cancel", "", chooser.cancel, ("escape", "backspace")))
        return [*commands, *chooser.options(), *self._helpers()]

    def _use_tactic(self, chooser: Chooser, index: int) -> None:
        chooser.open_tab("tactics")
        chooser.choose(index)

    def _marks(self) -> tuple[actors.Emphasis, Mapping[str, str]]:
        """What the choice in hand adds to the stage, and the label of the arc to each target."""
        chooser, acting = self.chooser, self.stage.field.turn.unit
        if chooser is None:
            return actors.Emphasis({acting: GOLD} if acting else {}), {}
        if self._emphasis[0] != chooser.key:
            usage, forecasts = outlook(chooser) or (None, {})
            harms = usage is not None and not usage.heals
            losses = {
                name: max(seen.ranges.values(), default=(0, 0))[0]
                if len(seen.odds) == 1
                else seen.ranges.get("hit", (0, 0))[0]
                for name, seen in forecasts.items()
                if harms
            }
            halos = {
                **dict.fromkeys(forecasts, TEXT),
                **dict.fromkeys(chooser.chosen, ALLY),
                acting or chooser.entry.answer: GOLD,
            }
            pointed = chooser.cursor.id if chooser.cursor else ""
            labels = {name: f"{seen.chance}%" * (name == pointed) for name, seen in forecasts.items()}
            self._emphasis = chooser.key, actors.Emphasis(halos, losses, chooser.barred()), labels
        return self._emphasis[1:]

    def paint(self, canvas: Canvas) -> None:
        scene, chooser, field = self._scene, self.chooser, self.stage.field
        self.layout = layout = Layout(canvas.rect)
        canvas.baked(scene.regions, "stage", layout.stage, None, self._paint_scenery)
        self._paint_stage(canvas)
        order = chooser.order if chooser and not chooser.entry.refusal else None
        planned = order_after(field, order) if order else field.markers.order
        movers = chooser.movers() if chooser else ()
        phase = chooser.phase if chooser else field.turn.phase if field.turn.unit else None
        dazed = tuple(unit.dazed for unit in field.units.values())
        key = (
            self.turn,
            field.turn.unit,
            field.markers.order,
            field.markers.done,
            planned,
            phase,
            field.momentum.tokens,
            dazed,
        )
        canvas.baked(
            scene.regions,
            "top",
            layout.top,
            key,
            partial(self._paint_top, planned=planned, movers=movers, phase=phase),
        )
        cost = chooser.usage.cost() if chooser and chooser.usage else 0
        bars = (
            tuple(map(party.fingerprint, party.heroes_of(field))),
            field.turn.unit,
            cost,
            self._party_scroll.first,
        )
        paint = partial(
            party.paint_party,
            rect=layout.party,
            field=field,
            scroll=self._party_scroll,
            mp_cost=cost,
            pick=self._pick,
        )
        canvas.baked(scene.regions, "party", layout.feet[0], bars, paint)
        if chooser:
            self._paint_choice(canvas, chooser)
        else:
            self._paint_playback(canvas)

    def _paint_scenery(self, canvas: Canvas) -> None:
        paint_backdrop(canvas, self.layout.scenery, _backdrop(self._scene.fight.scenario))
        paint_rows(canvas, self.layout.scenery)

    def _paint_stage(self, canvas: Canvas) -> None:
        stage, layout, time = self.stage, self.layout, self._time
        emphasis, labels = self._marks()
        jolt, units = moments.shake(stage, time), stage.field.units
        feet = {name: (x + jolt, y) for name, (x, y) in actors.feet_at(stage, layout.scenery, time).items()}
        choosing = self.chooser is not None and self.chooser.is_turn
        declared = stage.declared[1] if stage.declared and not choosing else None
        if declared and stage.checked is None and self.chooser is None:
            labels = dict.fromkeys(declared.targets, "")
        with canvas.clipped(layout.stage):
            actors.paint_figures(canvas, stage, feet, time, self._scene.age, emphasis)
            actors.paint_plates(canvas, stage, feet, time, emphasis, self._pick)
            for name, label in labels.items():
                user = stage.field.actor
                color = GOLD if user.side == "player" else side_color(user.side)
                moments.paint_aim(
                    canvas,
                    actors.chest(user, feet[user.id]),
                    actors.chest(units[name], feet[name]),
                    color,
                    label,
                )
            if declared:
                self._paint_declaration(canvas, declared.name, side_color(units[declared.unit].side))
            moments.paint_moments(canvas, stage, feet, layout, time)

    def _paint_declaration(self, canvas: Canvas, name: str, color: str) -> None:
        x, y = self.layout.caption.centerx, self.layout.caption.y + 18
        pill(canvas, name.upper(), x, y, INK, color, 20)
        if self.stage.checked and self.chooser is None:
            checked = self.stage.checked[1]
            text = f"{checked.roll} against {checked.cos}: {OUTCOME_NAMES[checked.outcome]}".replace("-", "−")
            pill(canvas, text, x, y + 29, INK, DIM, 14)

    def _paint_top(
        self, canvas: Canvas, planned: Sequence[str], movers: Sequence[str], phase: int | None
    ) -> None:
        scene, layout, field = self._scene, self.layout, self.stage.field
        scenario, room = scene.fight.scenario, layout.order.x - 24
        paint_backdrop(canvas, layout.scenery, _backdrop(scenario))
        canvas.text(f"ROUND {max(1, self.turn)}", 16, 24, 26, TEXT, "display")
        canvas.text(scenario.title, 16, 50, 15, DIM, room=room)
        canvas.text(scenario.header.objective, 16, 69, 14, TEXT, "medium", room=room)
        scene.paint_corner(canvas, 16, 86)
        top.paint_order(canvas, layout.order, field, planned, movers)
        top.paint_phases(canvas, layout.phases, phase)
        top.paint_momentum(canvas, layout.momentum, field)

    def _paint_choice(self, canvas: Canvas, chooser: Chooser) -> None:
        regions, layout = self._scene.regions, self.layout
        if not self._scene.hovered:
            self._menu_scroll.reveal(chooser.index)
        canvas.baked(
            regions,
            "menu",
            layout.feet[1],
            (chooser.key, self._menu_scroll.first, self.luck_policy),
            partial(self._paint_menu, chooser=chooser),
        )
        canvas.baked(
            regions,
            "forecast",
            layout.feet[2],
            chooser.key,
            partial(paint_forecast, rect=layout.forecast, chooser=chooser),
        )
        if self._scene.guide.lesson is None and has_caption(chooser):
            rect = FRect(layout.caption.topleft, (layout.caption.width, caption_height(chooser)))
            canvas.baked(
                regions,
                "caption",
                rect,
                chooser.key,
                partial(paint_caption, rect=rect, chooser=chooser),
                floating=True,
            )

    def _paint_menu(self, canvas: Canvas, chooser: Chooser) -> None:
        rect = self.layout.menu
        paint_menu(canvas, rect, chooser, self._menu_scroll)
        if chooser.decision.kind == "luck":
            button(canvas, FRect(rect.right - 290, rect.y + 4, 228, 23), self._luck_switch(), size=13)
        for number, command in enumerate(self._helpers()):
            icon_button(canvas, FRect(rect.right - 56 + number * 25, rect.y + 5, 22, 21), command)

    def _paint_playback(self, canvas: Canvas) -> None:
        scene, layout, commands = self._scene, self.layout, self._scene.playback_commands()
        log = partial(paint_recent, rect=layout.menu, lines=scene.lines, open_log=scene.open_log)
        canvas.baked(scene.regions, "menu", layout.feet[1], len(scene.lines), log)
        commands.insert(-1, self._luck_switch())
        labels = tuple(command.label for command in commands)
        canvas.baked(
            scene.regions, "forecast", layout.feet[2], labels, partial(self._paint_buttons, commands=commands)
        )

    def _paint_buttons(self, canvas: Canvas, commands: Sequence[Command]) -> None:
        rect = self.layout.forecast
        for number, command in enumerate(commands[:-1]):
            button(canvas, FRect(rect.x, rect.y + number * 32, rect.width, 29), command)
        for command in commands[-1:]:
            button(canvas, FRect(rect.x, rect.bottom - 44, rect.width, 44), command, primary=True, size=20)

    def on_press(self, point: Point, button: int) -> None:
        if button == 3 and self.chooser and self.chooser.aiming:
            self.chooser.cancel()
        elif button == 3 and (unit := self._attended()):
            self._inspect(unit)

    def on_release(self, point: Point, button: int) -> None:
        pass

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        if (chooser := self.chooser) is None:
            return
        kind, _, index = (self._scene.attended or "").partition(":")
        if kind == "entry" and not chooser.aiming and int(index) != chooser.index:
            chooser.point_at(int(index))
        chooser.hover(self._attended())

    def on_wheel(self, across: int, down: int) -> None:
        over_party = self.layout.party.collidepoint(self._scene.pointer)
        (self._party_scroll if over_party else self._menu_scroll).by(down)


make_view = RowsView
