import json
import re
import tomllib

import pytest
from jsonschema import Draft202012Validator

from game.edit.kinds import kinds_in
from game.registry import rule_format, rule_names
from game.scenario.validate.effects import EffectModel
from tests.support.files import EXAMPLES, ROOT, duel, fivefold
from tools.key_reference import key_reference

SCHEMA = json.loads((ROOT / "docs" / "scenario.schema.json").read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
FOLDERS = ("assets/scenarios", "assets/catalogs/*", "assets/benchmarks", "tests/examples", "tests/contract")
FILES = sorted(file for folder in FOLDERS for file in ROOT.glob(f"{folder}/*.toml"))


def test_the_published_schema_is_current(capsys):
    Draft202012Validator.check_schema(SCHEMA)
    stale = "run `fivefold schema --out docs/scenario.schema.json`"
    assert json.loads(fivefold(capsys, "schema").out) == SCHEMA, stale


def test_the_page_of_keys_is_current_and_its_links_lead_somewhere():
    page = (ROOT / "docs" / "reference" / "keys.md").read_text("utf-8")
    assert page == key_reference() + "\n", "run `fivefold schema --markdown --out docs/reference/keys.md`"
    headings = re.findall(r"^#+ (.*)", page, re.MULTILINE)
    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    assert len(set(anchors)) == len(anchors)
    assert {"all-rule-sets", *rule_names(), *re.findall(r"\]\(#(.*?)\)", page)} <= set(anchors)
    assert "| `flees_below` | 0 to 100 | `0` | For the AI" in page


def undescribed(model):
    for key, kind in kinds_in(model).items():
        if not kind.about:
            yield f"{model.__name__}.{key}"
        if kind.innermost.model:
            yield from undescribed(kind.innermost.model)
    if issubclass(model, EffectModel) and not model.effect_class:
        for name, effect in model.effect_classes.items():
            yield from (f"{name}.{key}" for key, each in effect.own_keys().items() if not each.description)


@pytest.mark.parametrize("rules", rule_names())
def test_every_key_has_a_description(rules):
    form = rule_format(rules)
    models = form.header, *form.entries.values(), *(model for _, model in form.units.values())
    assert {key for model in models for key in undescribed(model)} == set()


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_examples_and_shipped_files_fit_it(file):
    VALIDATOR.validate(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize(
    "text",
    [
        (EXAMPLES / "refused" / "zobo-typos.toml").read_text("utf-8"),
        duel(hero="hp = 5"),
        duel(monster="hp = 0"),
        duel(top="options.max_round = 5"),
        'rules = "rows"\nability.cut.combo.lanch = []',
        'rules = "rows"\nunit = [{ id = "a", side = "player", weak = "ice" }]',
        'rules = "rows"\nunit = [{ id = "a", side = "player", exp = 1 }]',
    ],
    ids=range(7),
)
def test_it_catches_wrong_keys_and_values(text):
    assert not VALIDATOR.is_valid(tomllib.loads(text))
