"""Small demos for tests."""

from game.api import Battle, play
from game.demos.demo import Demo
from game.history.branch import Branch
from game.load.scenario import load_scenario
from tests.support.files import EXAMPLES, save

BITE = """kind = "demo"
rules = "zobo"
map = "..."
[[unit]]
id = "bob"
side = "player"
at = [0, 0]
fortitude = 40
suit = { level = 1, resist = { red = 0.5 } }
[[unit]]
id = "hound"
side = "enemy"
at = [1, 0]
weapon = { color = "red", damage = 8 }
script = ["Attack Left", "Attack Left"]
"""


def caption(on, text="Look.", more=""):
    return f'\n[[caption]]\non = "{on}"\ntext = "{text}"\n{more}\n'


def knob(field, values, more=""):
    return f'\n[[knob]]\nlabel = "Knob"\nfield = "{field}"\nvalues = {values}\n{more}\n'


RESIST = knob("bob.suit.resist.red", "[0.5, 2]")
PLAN = knob("hound.script.1", '["Attack Left", "Attack Right"]', 'names = ["at Bob", "away"]')
TWO_BITES = (
    BITE
    + RESIST
    + caption("start", "Before.")
    + caption("damaged", "First {amount}.")
    + caption("damaged", "Down to {hp}.", "nth = 2")
)


def example(name):
    return 'kind = "demo"\n' + (EXAMPLES / f"{name}.toml").read_text("utf-8")


def demo(folder, text):
    return Demo(load_scenario(save(folder, text, "demo.toml")))


def said(window):
    """The player's caption."""
    return window.app.scenes[0].playback.step.text


def played(scenario, level="easy"):
    with Battle(scenario, 1) as battle:
        answers = play(battle, level, level).answers
    branch = Branch(scenario, 1)
    branch.play_these(answers)
    return branch
