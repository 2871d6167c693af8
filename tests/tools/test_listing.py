import json

from game.api import load_scenario
from game.demos.between.demo import Between
from tests.support.files import fivefold


def test_every_listed_name_loads_with_its_title(capsys):
    listed = json.loads(fivefold(capsys, "list", "--json").out)
    assert "drowned-belfry" in [entry["name"] for entry in listed]
    for entry in listed:
        assert set(entry) == {"name", "title", "rules", "kind"}
        assert entry["kind"] in ("fight", "demo", "puzzle", "between")
        load = Between if entry["kind"] == "between" else load_scenario
        assert load(entry["name"]).title == entry["title"]
    assert len(fivefold(capsys, "list").out.splitlines()) == len(listed)
