"""The public Python surface. docs/api.md says which members of each name are promised."""

from components.flow import Decision
from game.ai.bots import Bot, make_bot
from game.battle import Battle, Snapshot, View
from game.errors import ScenarioError
from game.history.recording import save_recording
from game.history.verifying import ReplayMismatch, replay
from game.load.scenario import load_scenario
from game.match import play
from game.scenario.scenario import Scenario
from systems.core.orders import OrderRefused

__all__ = [
    "Battle",
    "Bot",
    "Decision",
    "OrderRefused",
    "ReplayMismatch",
    "Scenario",
    "ScenarioError",
    "Snapshot",
    "View",
    "load_scenario",
    "make_bot",
    "play",
    "replay",
    "save_recording",
]
