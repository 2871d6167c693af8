"""The lab's overlays on the grid: which there are, and their layers for the mode in hand."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from components.grid import Plan
from game.ui.battle.shared.view import BattleHost, Overlay
from game.ui.battle.zobo.board.hidden_orders import OrdersLayer, last_orders
from game.ui.battle.zobo.board.layers import HEATS, Heat, HeatLayer, Layer, ReachLayer, ThreatLayer
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.panels.lanes import Lane, blank_lanes, revealed
from game.ui.battle.zobo.sides import SIDES
from systems.core.units import rival
from systems.zobo.board import GridUnit
from systems.zobo.bounds.danger import END_OF_TURN

OVERLAYS = (
    Overlay("orders", "Hidden orders", "Every queued plan, on the timeline and on the board."),
    Overlay(
        "reach", "Reach", "Where a unit can walk and strike in one turn. Point at a unit to see its own."
    ),
    Overlay("threat", "Threat", "The most that one foe's turn could do to each square.", group="floor"),
    Overlay("stand", "Heat: standing", "Where each side stood, over a run of fights.", True, "floor"),
    Overlay("hit", "Heat: hits", "Where each side was hit, over a run of fights.", True, "floor"),
    Overlay("die", "Heat: deaths", "Where each side fell, over a run of fights.", True, "floor"),
)


def _state(unit: GridUnit) -> Hashable:
    return unit.id, unit.at, unit.state, unit.held, unit.charges


class Overlays:
    """Makes a layer again only when what it shows has changed."""

    def __init__(self, scene: BattleHost) -> None:
        self._scene = scene
        self._made: dict[str, tuple[Hashable, Layer]] = {}
        self._queued: tuple[Hashable, Mapping[str, Plan]] = (None, {})
        self._heat: Heat = {}
        # Those of the last frame, by id, from the floor up.
        self.shown: dict[str, Layer] = {}

    def update(self, mode: Mode, pointed: GridUnit | None) -> None:
        self.shown = {}
        if not (wanted := self._scene.overlays):
            return
        picture = mode.stage.observation
        # A thing neither walks nor strikes.
        pointed = picture.units.get(pointed.id) if pointed else None
        pointed = pointed if pointed and pointed.present and pointed.side != "neutral" else None
        if self._scene.heat is not self._heat:
            self._heat = self._scene.heat
            self._made = {name: made for name, made in self._made.items() if name not in HEATS}
        if kind := next((kind for kind in HEATS if kind in wanted), ""):
            self._show(kind, None, lambda: HeatLayer(self._heat, kind))
        if "threat" in wanted:
            foes = [pointed] if pointed and pointed.side != mode.side else picture.on_field(rival(mode.side))
            key = mode, picture.rows, *map(_state, foes)
            self._show("threat", key, lambda: ThreatLayer(picture, foes))
        if "reach" in wanted:
            one = pointed or picture.units.get(mode.selected)
            units = [one] if one else [unit for unit in picture.on_field() if unit.side != "neutral"]
            self._show("reach", (mode, picture.rows, *map(_state, units)), lambda: ReachLayer(picture, units))
        if "orders" in wanted:
            self._show_orders(mode, pointed)

    def _show(self, name: str, key: Hashable, make: Callable[[], Layer]) -> None:
        if name not in self._made or self._made[name][0] != key:
            self._made[name] = key, make()
        self.shown[name] = self._made[name][1]

    def _show_orders(self, mode: Mode, pointed: GridUnit | None) -> None:
        stage, queued = mode.stage, self.queued(mode)
        # Whoever falls, breaks or is cured in mid-turn loses the rest of their orders.
        live = [
            name for name in queued if stage.observation.units[name].state == stage.start.units[name].state
        ]
        names = [pointed.id] if pointed and pointed.id in live else live
        first = END_OF_TURN if stage.step is None else mode.step
        # While a turn plays, the figures show it themselves.
        is_planned = mode.answered is None
        drawn = {unit.id: unit.at for unit in mode.shown.observation.on_field() if is_planned}
        key = self._queued[0], first, *names, *drawn.values()
        self._show(
            "orders",
            key,
            lambda: OrdersLayer(stage.start, {name: queued[name] for name in names}, first, drawn),
        )

    def queued(self, mode: Mode) -> Mapping[str, Plan]:
        """The real plans of the turn on screen."""
        battle, start = self._scene.battle, mode.stage.start
        key = mode, len(battle.answers)
        if key != self._queued[0]:
            pending = battle.pending
            # The lab can stop the playback on a turn whose orders are still being given.
            queueing = pending and pending.kind == "turn" and battle.observe(None).turn == start.turn
            if mode.answered is not None and not queueing:
                # The fight has run on, and may have taken orders for the next turn.
                plans = last_orders(battle.answers[: mode.answered], start.on_field() if start.turn else ())
            else:
                known = (unit for side in SIDES for unit in battle.observe(side).on_field(side))
                plans = {unit.id: unit.plan for unit in known if unit.plan is not None}
                # The insane are asked just before the heroes.
                if pending and queueing and pending.side == "player":
                    plans |= last_orders(battle.answers, (p for p in start.on_field() if p.state == "insane"))
            self._queued = key, plans
        return self._queued[1]

    @property
    def lanes_key(self) -> Hashable:
        return "orders" in self.shown and self._queued[0]

    def lanes(self, mode: Mode) -> Sequence[Lane]:
        if "orders" not in self.shown:
            return mode.lanes()
        units, step = mode.stage.start.units, mode.stage.step
        hidden = {name: plan for name, plan in self.queued(mode).items() if units[name].plan is None}
        lanes, turn = mode.lanes(), mode.stage.start.turn
        if mode.answered is not None:
            return revealed(lanes, hidden, END_OF_TURN if step is None else step, turn)
        if hidden and not lanes:
            lanes = blank_lanes(mode.stage.start, mode.side)
        return revealed(lanes, hidden, 0, turn)
