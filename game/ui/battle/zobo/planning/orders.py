"""The planner's commands and menus: every way to give a unit orders."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from components.grid import ESCAPE, Ability, Action, Direction, Plan, Square
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.panels.wording import ability_text, words_for
from game.ui.battle.zobo.planning.edits import Editor
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.playback.chips import ARROW_TURNS, ability_icon
from game.ui.battle.zobo.sides import ONE
from game.ui.kit.canvas import Point
from game.ui.kit.menu import Choices, Menu, MenuRow
from game.ui.kit.widgets import Command
from systems.core.units import rival
from systems.zobo.board import GridUnit
from systems.zobo.legality import left, lent, max_charges
from systems.zobo.notation import DELAY, WIND_UP
from systems.zobo.squares import square_name

WASD: dict[Direction, str] = {"left": "a", "up": "w", "down": "s", "right": "d"}
MOST_TARGETS = 8


class Orders(Editor):
    def __init__(
        self,
        scene: BattleHost,
        drafts: PlanEditor,
        corner: Callable[[], Point],
        extras: Callable[[], Iterable[Command]],
    ) -> None:
        """Menus open with their bottom right at `corner`. `extras` end the menu of more orders."""
        super().__init__(scene, drafts)
        self._corner, self._extras = corner, extras

    def _directions(
        self,
        label: str,
        icon: str,
        edit: Callable[[Direction], Plan],
        modifier: str | None = None,
        tip: str = "",
    ) -> Choices:
        commands = []
        for way, key in WASD.items():
            keys, run = () if modifier is None else (modifier + key,), partial(edit, way)
            turn = ARROW_TURNS[way]
            commands.append(self._edit(f"{label}:{way}", f"{label} {way}", run, keys, "arrow", tip, turn))
        return Choices(label, icon, tuple(commands))

    def _menu(
        self, title: str, rows: Callable[[], Iterator[MenuRow]], at: Point | None = None, stays: bool = False
    ) -> None:
        self._scene.app.open(Menu(self._scene.app, title, lambda: list(rows()), at or self._corner(), stays))

    def _add(self, action: Action) -> Plan:
        return self._drafts.inserted(action)

    def _aimed(
        self, action: Action, then: Callable[[Action], Plan] | None = None
    ) -> Callable[[Direction], Plan]:
        return lambda way: (then or self._add)(replace(action, direction=way))

    def buttons(self) -> list[Command]:
        drafts, one = self._drafts, ONE[self._drafts.side]
        move = partial(self._menu, "Move", self._move_rows, stays=True)
        attack = partial(self._menu, "Attack", self._attack_rows)
        delay, auto = partial(self._add, DELAY), self.take_ai_plan
        more = partial(self._menu, "More orders", self._more_rows)
        attack_tip = f"Or click a {ONE[rival(drafts.side)]}. Shift with a direction is one attack."
        no_undo = "" if drafts.can_undo else "nothing to undo"
        return [
            Command("move", "Move", move, tip="Or click a square, or press WASD or the arrows.", hint="WASD"),
            Command("attack", "Attack", attack, ("f",), tip=attack_tip),
            self._edit("delay", "Delay", delay, ("x",), tip="Wait one step. It costs no action."),
            Command("undo", "Undo", drafts.undo, ("z", "ctrl+z"), refusal=no_undo),
            self._edit("repeat", "Repeat", drafts.repeated, ("r",), tip=f"Repeat this {one}'s last plan."),
            Command("auto", "AI plan", auto, ("g",), tip=f"Let the AI plan this {one}."),
            Command("more", "More…", more, ("m",), tip="Skills, special moves, Escape, typing, guesses."),
        ]

    def shortcuts(self) -> list[Command]:
        """Keys with no button of their own."""
        drafts, commands = self._drafts, []
        for way, key in WASD.items():
            for prefix, action in (("", Action("move", way)), ("shift+", Action("attack", way))):
                run = partial(self.apply, partial(self._add, action))
                commands.append(Command(prefix + way, "", run, (prefix + key, prefix + way)))
        return [
            *commands,
            self._edit("backspace", "", drafts.backspaced, ("backspace",)),
            *(self._get_clear(unit, ("shift+f",)) for unit in self.targets()[:1] if drafts.side == "player"),
            Command("redo", "", drafts.redo, ("y", "shift+z", "ctrl+y", "ctrl+shift+z")),
            self._wind_up(),
            *self._whole_plan_rows(),
            *self._unleash(),
        ]

    def _unleash(self) -> Iterator[Command]:
        if tiers := [ability.tier.title() for ability in self._drafts.unit.sheet.abilities if ability.tier]:
            yield Command("unleash", "", partial(self._menu, " and ".join(tiers), self._lent_rows), ("u",))

    def _lent_rows(self) -> Iterator[MenuRow]:
        drafts = self._drafts
        if overdrive := lent(drafts.unit.sheet, "overdrive"):
            yield self._ability_row(overdrive, drafts.with_skill, "")
        if finisher := lent(drafts.unit.sheet, "finisher"):
            foes = [unit for unit in self.targets() if unit.side == rival(drafts.side)]
            for number, foe in enumerate(foes[:MOST_TARGETS], start=1):
                yield self._named_attack_on(foe, finisher, (str(number),))
            yield self._ability_row(finisher, self._add, "shift+")

    def _wind_up(self) -> Command:
        tip = "Store a charge. Like a Delay, it does not keep the turn open."
        return self._edit("wind", "Wind Up", partial(self._add, WIND_UP), ("c",), "wind-up", tip)

    def _move_rows(self) -> Iterator[MenuRow]:
        yield self._directions("Move", "boot", self._aimed(Action("move")), "")
        yield from self._ability_rows("move", self._add)

    def _go_for(self, unit: GridUnit, keys: tuple[str, ...] = ()) -> Command:
        label = f"{'Cure' if unit.side == self._drafts.side else 'Go for'} {unit.name}"
        tip = "Approach and attack. A hero stays out of the tells."
        return Command(f"target:{unit.id}", label, partial(self.attack, unit.id), keys, "target", tip)

    def _get_clear(self, unit: GridUnit, keys: tuple[str, ...] = ()) -> Command:
        tip = f"Hit {unit.name}, and keep back enough moves to get out of reach. Or Shift+click a foe."
        run = partial(self.attack, unit.id, "clear")
        return Command(f"clear:{unit.id}", "Attack, then get clear", run, keys, "dodge", tip)

    def _other_manners(self, unit: GridUnit) -> Iterator[Command]:
        if self._drafts.side == "player":
            yield self._get_clear(unit)
            run = partial(self.attack, unit.id, "reckless")
            tip = "Attack with all that is left, and take the told hits."
            yield Command(f"reckless:{unit.id}", "Go in, through the tells", run, (), "attack", tip)

    def _named_attacks_on(self, target: GridUnit) -> Iterator[Command]:
        """A monster's named attacks, and a hero's Finisher."""
        unit = self._drafts.unit
        for ability in unit.sheet.abilities if target.side != unit.side else ():
            if ability.kind == "attack" and ability.on_demand and (unit.side == "enemy" or ability.tier):
                yield self._named_attack_on(target, ability)

    def _named_attack_on(self, unit: GridUnit, ability: Ability, keys: tuple[str, ...] = ()) -> Command:
        """With the walk and the Wind Ups that it needs."""
        edit, label = partial(self._drafts.attacking, unit.id, ability), f"{ability.name} on {unit.name}"
        icon = ability.attack.color if ability.attack and not ability.tier else ability_icon(ability)
        return self._edit(f"aim:{ability.id}:{unit.id}", label, edit, keys, icon, self._tip(ability))

    def _tip(self, ability: Ability) -> str:
        unit, picture = self._drafts.unit, self._drafts.observation
        words = words_for(unit, picture.units)
        return (
            f"{ability.name}\n{ability_text(unit, ability, picture.turn, words, tells=picture.rules.tells)}"
        )

    def _attack_rows(self) -> Iterator[MenuRow]:
        # F again must not go for a powder keg while there is a foe.
        targets = sorted(self.targets(), key=lambda unit: unit.side == "neutral")[:MOST_TARGETS]
        for number, unit in enumerate(targets, start=1):
            yield self._go_for(unit, (str(number), "f") if number == 1 else (str(number),))
        for nearest in targets[:1]:
            yield from self._other_manners(nearest)
            yield from self._named_attacks_on(nearest)
        yield from self._swing_rows(self._add, left(self._drafts.unit.sheet, self._drafts.before_cursor)[2])
        if max_charges(self._drafts.unit.sheet):
            yield self._wind_up()

    def _swing_rows(self, place: Callable[[Action], Plan], room: int) -> Iterator[MenuRow]:
        yield self._directions("One attack", "attack", self._aimed(Action("attack"), place), "")
        most = min(self._drafts.unit.sheet.weapon.flurry, max(2, room))
        for hits in range(most, 1, -1):
            aimed = self._aimed(Action("flurry", hits=hits), place)
            yield self._directions(f"Flurry ×{hits}", "flurry", aimed, "shift+" if hits == most else None)
        yield from self._ability_rows("attack", place)

    def _ability_rows(self, kind: str, place: Callable[[Action], Plan]) -> Iterator[MenuRow]:
        for ability in self._drafts.unit.sheet.abilities:
            if ability.kind == kind and ability.on_demand:
                yield self._ability_row(ability, place)

    def _ability_row(
        self, ability: Ability, place: Callable[[Action], Plan], modifier: str | None = None
    ) -> MenuRow:
        action, tip = Action("use", ability=ability.id), self._tip(ability)
        is_ordered = any(skill.ability == ability.id for skill in self._drafts.plan.skills)
        icon = "check" if is_ordered else ability_icon(ability)
        if ability.aimed:
            return self._directions(ability.name, icon, self._aimed(action, place), modifier, tip)
        label = ability.name
        if ability.kind == "skill":
            label += f" (free, at the turn's {ability.timing})"
        return self._edit(f"use:{ability.id}", label, partial(place, action), (), icon, tip)

    def _more_rows(self) -> Iterator[MenuRow]:
        yield from self._ability_rows("skill", self._drafts.with_skill)
        yield from self._ability_rows("move", self._add)
        yield from self._ability_rows("attack", self._add)
        yield self._wind_up()
        yield from self._whole_plan_rows()
        yield from self._extras()

    def _whole_plan_rows(self) -> Iterator[Command]:
        drafts = self._drafts
        label = "Stay after all" if drafts.plan.escape else "Escape as the turn ends"
        flee = partial(self.apply, lambda: replace(drafts.plan, escape=not drafts.plan.escape))
        no_exit = (
            "" if any(ESCAPE in row for row in drafts.observation.rows) else "this room has no ESCAPE square"
        )
        asked = (
            " Whoever ends the turn there without it is asked."
            if drafts.observation.rules.asks_escape
            else ""
        )
        yield Command("escape", label, flee, ("b",), "escape", f"Works on an ESCAPE square.{asked}", no_exit)
        yield Command("type", "Type the orders", self._type, ("t",), "keyboard")
        yield self._edit("clear", "Clear this plan", Plan, ("delete",), "trash")
        yield Command("auto-all", "Let the AI plan the rest", self.plan_the_rest, ("shift+g",), "auto")

    def open_step(self, index: int, at: Point) -> None:
        """The menu of one step on the timeline."""
        drafts = self._drafts

        def rows() -> Iterator[MenuRow]:
            steps, put = drafts.plan.steps, partial(drafts.spliced, index, index + 1)
            yield self._directions("Move", "boot", self._aimed(Action("move"), put))
            yield from self._ability_rows("move", put)
            yield from self._swing_rows(
                put, left(drafts.unit.sheet, (*steps[:index], *steps[index + 1 :]))[2]
            )
            if max_charges(drafts.unit.sheet):
                yield self._edit("wind", "Wind Up", partial(put, WIND_UP), ("c",), "wind-up")
            if index < len(steps):
                insert = partial(drafts.spliced, index, index, DELAY)
                yield self._edit("insert", "Insert a Delay before it", insert, ("x",), "delay")
                if index:
                    swap = partial(drafts.spliced, index - 1, index + 1, steps[index], steps[index - 1])
                    yield self._edit("earlier", "Swap with the step before", swap, (), "back")
                yield self._edit("remove", "Remove it", put, ("delete", "backspace"), "trash")

        self._menu(f"{drafts.unit.name}: step {index + 1}", rows, at)

    def open_square(
        self, square: Square, units: Container[str], at: Point, about: Callable[[GridUnit], Iterable[Command]]
    ) -> None:
        """The menu of a square on the board. `about` adds to the rows of each of the `units` there."""

        def rows() -> Iterator[MenuRow]:
            if self.is_breakable(square):
                yield Command("break", "Attack it", partial(self.attack, square), icon="attack")
            else:
                yield Command("walk", "Move here", partial(self.walk, square), icon="boot")
            for unit in self._drafts.observation.on_field():
                if unit.id in units:
                    if self.can_target(unit):
                        yield self._go_for(unit)
                        yield from self._other_manners(unit)
                        yield from self._named_attacks_on(unit)
                    yield from about(unit)

        self._menu(f"Square {square_name(square)}", rows, at)
