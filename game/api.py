"""The public Python surface: driving a fight, bots, and mods. The manual lists what is promised."""

from typing import Any

from components.drive import Drive
from components.effects import Amount
from components.flow import Decision
from components.grid import GridPos
from components.momentum import Momentum
from components.morale import Morale
from components.rows import Row
from components.sanity import Sanity
from components.turn_order import Initiative
from components.units import Health, Identity, Presence
from game.ai.bots import Bot, make_bot
from game.battle import Battle, Snapshot, View
from game.errors import ScenarioError
from game.history.recording import save_recording
from game.history.verifying import ReplayMismatch, replay
from game.load.scenario import load_scenario
from game.match import play
from game.mods.actions import (
    acting,
    apply,
    counter,
    entity_of,
    lay_tile,
    move,
    roll,
    say,
    tile_at,
    zone_squares,
)
from game.mods.files import add_mod_files
from game.mods.mod import Mod
from game.scenario.scenario import Scenario
from systems.core.keys import key
from systems.core.orders import OrderRefused
from systems.core.spawning import spawn
from systems.core.world import Processor, World
from systems.effects.base import Effect
from systems.effects.resolver import Cast
from systems.effects.shared import Damage, GiveStatus, Heal, Kill
from systems.objectives.base import Condition
from systems.objectives.effects import Count

# What a listener is given. Its attributes are the fields of that type of event in the result.
Event = Any

__all__ = [
    "Amount",
    "Battle",
    "Bot",
    "Cast",
    "Condition",
    "Count",
    "Damage",
    "Decision",
    "Drive",
    "Effect",
    "Event",
    "GiveStatus",
    "GridPos",
    "Heal",
    "Health",
    "Identity",
    "Initiative",
    "Kill",
    "Mod",
    "Momentum",
    "Morale",
    "OrderRefused",
    "Presence",
    "Processor",
    "ReplayMismatch",
    "Row",
    "Sanity",
    "Scenario",
    "ScenarioError",
    "Snapshot",
    "View",
    "World",
    "acting",
    "add_mod_files",
    "apply",
    "counter",
    "entity_of",
    "key",
    "lay_tile",
    "load_scenario",
    "make_bot",
    "move",
    "play",
    "replay",
    "roll",
    "save_recording",
    "say",
    "spawn",
    "tile_at",
    "zone_squares",
]
