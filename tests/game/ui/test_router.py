import ast
import subprocess
import sys
from pathlib import Path

from game import ui
from game.registry import rule_names
from game.ui.battle.views import EXHIBITS, VIEWS

UI = Path(ui.__file__).parent


def test_every_rule_set_has_a_view_and_an_exhibit():
    assert set(VIEWS) == set(EXHIBITS) == set(rule_names())


def test_the_title_opens_without_the_rules_or_the_other_screens():
    code = (
        "import sys, game.ui.launch\n"
        "app = game.ui.launch.App(headless=True)\n"
        "app.progress.now.add_win('first-steps', 3, (), False)\n"
        "app.run(lambda app: app.router.title(), frames=1)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=UI.parents[1], text=True).split()
    assert {name.split(".")[3] for name in loaded if name.startswith("game.ui.screens.")} == {"title"}
    assert not {"game.registry", "pydantic", "PIL", "multiprocessing"} & set(loaded)


def imports_the_game_late(file):
    functions = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.FunctionDef))
    inner = (node for function in functions for node in ast.walk(function))
    return any(
        isinstance(node, ast.Import | ast.ImportFrom) and " game" in ast.unparse(node) for node in inner
    )


def test_only_the_router_and_the_export_import_the_game_inside_a_function():
    assert {file.name for file in UI.rglob("*.py") if imports_the_game_late(file)} == {
        "router.py",
        "launch.py",
        "export.py",
        # The video encoder is an optional extra.
        "formats.py",
    }
