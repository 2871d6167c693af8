import json

from game.api import load_scenario
from game.demos.between.demo import Between
from tests.support.files import fivefold


def test_every_listed_name_loads_with_its_title(capsys):
    listed = json.loads(fivefold(capsys, "list", "--json").out)
    assert "drowned-belfry" in [entry["name"] for entry in listed]
    for entry in listed:
        assert set(entry) == {"name", "title", "rules", "kind"}
        assert entry["kind"] in ("fight", "demo", "puzzle")
        assert load_scenario(entry["name"]).title == entry["title"]
    assert len(fivefold(capsys, "list").out.splitlines()) == len(listed)


def test_demos_with_no_fight_are_listed_apart(capsys):
    listed = json.loads(fivefold(capsys, "list", "--between", "--json").out)
    assert "four-tolls" in [entry["name"] for entry in listed]
    assert [Between(entry["name"]).title for entry in listed] == [entry["title"] for entry in listed]
