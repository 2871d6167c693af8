import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from tests.support.files import EXAMPLES, ROOT, duel, fivefold

SCHEMA = json.loads((ROOT / "docs" / "scenario.schema.json").read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
FOLDERS = ("assets/scenarios", "assets/catalogs/*", "assets/benchmarks", "tests/examples", "tests/contract")
FILES = sorted(file for folder in FOLDERS for file in ROOT.glob(f"{folder}/*.toml"))


def test_the_published_schema_is_current(capsys):
    Draft202012Validator.check_schema(SCHEMA)
    stale = "run `fivefold schema --out docs/scenario.schema.json`"
    assert json.loads(fivefold(capsys, "schema").out) == SCHEMA, stale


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
