"""The manual names every shipped demo."""

from game.load.shipped import demo_listings
from tests.support.files import ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def test_every_demo_is_named_on_its_rule_sets_page_or_under_turn_order():
    demos, shared = demo_listings(), page("turn-order")
    assert demos
    assert [demo.name for demo in demos if f"`{demo.name}`" not in page(demo.rules) + shared] == []
