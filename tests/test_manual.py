"""The manual's examples run, and its tables leave nothing out."""

import json
import re

import game.api
from systems.core.events import BarsChanged, event_kinds
from systems.core.ruleset import rule_set
from tests.files import ROOT, fivefold, save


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


def test_the_example_scenario_gives_what_it_expects(tmp_path, capsys):
    ran = fivefold(capsys, "run", save(tmp_path, example("scenarios.md", "toml")))
    assert (ran.status, ran.err) == (0, "")


def test_every_public_name_is_documented():
    assert not missing(game.api.__all__, "api.md")


def test_every_key_of_a_file_is_documented():
    schema = json.loads(page("scenario.schema.json"))
    keys = {key for table in (*schema["anyOf"], *schema["$defs"].values()) for key in table["properties"]}
    assert not missing(keys, "scenarios.md", "zobo.md")


def test_every_event_and_field_is_documented():
    rule_set("zobo")
    kinds = [kind for kind in event_kinds() if kind is not BarsChanged]
    words = [word for kind in kinds for word in (kind.__struct_config__.tag, *kind.__struct_fields__)]
    assert not missing(words, "scenarios.md")
