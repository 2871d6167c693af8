"""Set-ups that the user keeps, as ordinary scenario files."""

from contextlib import suppress
from pathlib import Path

from game.edit.writing import scenario_text
from game.errors import ScenarioError
from game.load.scenario import load_scenario
from game.platform.files import file_stem, newest_first, scenario_bytes, unused_path, user_folder
from game.platform.tracked import TrackedFile
from game.scenario.read.source import read_table
from game.scenario.scenario import Scenario
from game.ui.fight import SetUpFight
from systems.core.text import fold

MOST_OFFERED = 30


def _folder() -> Path:
    return user_folder() / "scenarios"


def save(fight: SetUpFight) -> Path:
    """Write a new file. Raises ScenarioError."""
    lineup = fight.lineup
    stem = file_stem(lineup.name)
    path = unused_path(_folder() / f"{stem}.toml").absolute()
    # A scenario does not say who plays it, so that goes in a comment.
    flags = f"--player {fight.player} --enemy {fight.enemy}{' --table' if fight.typed_dice else ''}"
    remark = f"To play it as it was set up: fivefold play {path.name} {flags}"
    return TrackedFile(path).write(scenario_bytes(path, scenario_text(lineup.document(), [remark])))


def saved_fights(rules: str) -> list[Scenario]:
    """The newest that load. `fivefold check` says what is wrong with any other."""
    found: list[Scenario] = []
    for path in newest_first(_folder(), "*.toml"):
        with suppress(ScenarioError):
            if len(found) < MOST_OFFERED and fold(str(read_table(path, str(path)).get("rules"))) == rules:
                found.append(load_scenario(path))
    return found
