"""The manual's examples run, and its tables leave nothing out."""

import json
import re
from typing import get_args

import pytest

import game.api
from components.turn_order import Method
from game.registry import rule_names, rule_set
from game.scenario.bouts import models as bouts
from game.scenario.rows import models
from systems.core.events import BarsChanged, event_kinds
from tests.support.files import ROOT, fivefold, save

BOUTS = ("highroll", "finisher", "tempo")


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def missing(words, *names):
    code = " ".join(re.findall("`([^`\n]+)`", "".join(map(page, names))))
    return set(words) - set(re.findall(r"[\w-]+", code))


def test_the_example_bot_plays_a_fight_to_its_end(capsys):
    exec(example("api.md", "python"), {})
    assert capsys.readouterr().out.strip() in ("player", "enemy", "draw", "escaped")


@pytest.mark.parametrize(
    "name", ["scenarios.md", "demos.md", "turn-order.md", *(f"{rules}-files.md" for rules in rule_names())]
)
def test_the_example_scenario_gives_what_it_expects(name, tmp_path, capsys):
    ran = fivefold(capsys, "run", save(tmp_path, example(name, "toml")))
    assert (ran.status, ran.err) == (0, "")


def test_every_public_name_is_documented():
    assert not missing(game.api.__all__, "api.md")


@pytest.mark.parametrize("rules", rule_names())
def test_every_key_of_a_file_is_documented(rules):
    schema = json.loads(page("scenario.schema.json"))
    tables = [top for top in schema["anyOf"] if top["properties"]["rules"]["const"] == rules]
    tables += [table for name, table in schema["$defs"].items() if name.startswith(f"{rules}.")]
    assert tables, "run `fivefold schema --out docs/scenario.schema.json`"
    keys = {key for table in tables for key in table["properties"]}
    shared = ["turn-order.md"] * (rules != "zobo") + ["bouts.md"] * (rules in BOUTS)
    assert not missing(
        keys, "scenarios.md", "demos.md", "mixes.md", *shared, f"{rules}-files.md", f"{rules}.md"
    )


def test_every_event_and_field_is_documented():
    pages = [f"{rule_set(rules).name}-files.md" for rules in rule_names()]
    kinds = [kind for kind in event_kinds() if kind is not BarsChanged]
    words = [word for kind in kinds for word in (kind.__struct_config__.tag, *kind.__struct_fields__)]
    assert not missing(words, "scenarios.md", "mixes.md", "bouts.md", "turn-order.md", *pages)


def test_every_verb_and_limit_of_a_rows_passive_is_documented():
    assert not missing(
        [*models.Effect.effect_classes, *get_args(models.Applies)], "rows-files.md", "mixes.md"
    )


def test_every_verb_of_a_bout_and_every_initiative_is_documented():
    assert not missing(bouts.Effect.effect_classes, "bouts.md", "mixes.md")
    assert not missing(get_args(Method), "turn-order.md")
