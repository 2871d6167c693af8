"""One class is all that a new effect needs: in files, the editor, the rules, the AI and the screens."""

from importlib import import_module
from typing import Literal

import pytest

from components.effects import Amount
from game.api import Battle, ScenarioError, play
from game.edit import form
from game.edit.revision import Revision
from game.load.scenario import load_document
from game.registry import rule_names
from game.scenario.validate.effects import effect_model
from game.ui.battle.bouts import words as bout_words
from game.ui.battle.rows import words as rows_words
from systems.core.events import Damaged, Restored
from systems.core.keys import key
from systems.effects.base import Effect
from systems.effects.passives import schedule
from systems.effects.shared import Damage, GiveStatus, Heal
from tests.support import fights, highroll, rows, tempo
from tests.support.fights import effect


class BloodPact(Effect):
    """Harms, and then heals a little.

    This paragraph is for programmers.
    """

    amount: Amount = key("1d4", "How much it takes", most=50)
    back: int = key(1, "How much it gives back", least=0, most=9)
    style: Literal["Slow", "fast"] = "fast"
    mark: str | None = key(None, "A status", names="status")
    witness: str | None = key(None, "A unit", names="unit")
    spawn: str | None = key(None, "A monster", names="monster")

    def apply(self, world, cast):
        schedule(world, [Damage(cast.amount), Heal(self.back)], cast.label, cast.source, cast.target)

    def worth(self):
        return self.back - self.average


@pytest.fixture(autouse=True)
def with_blood_pact(monkeypatch):
    for folder in ("zobo", "rows", "bouts", "finisher"):
        shipped = import_module(f"game.scenario.{folder}.models").Effect
        extended = effect_model((*shipped.effect_classes.values(), BloodPact), shipped)
        monkeypatch.setattr(shipped, "for_table", extended.for_table)


def fight(rules, written):
    """The hero puts the effect on its foes as the fight starts."""
    units = [{"id": "a", "side": "player"}, {"id": "m", "side": "enemy", "hp": 50}]
    document = {"rules": rules, "rolls": {"amount": [3]}}
    if rules == "zobo":
        units, document["map"] = [fights.hero("a", (0, 0)), fights.monster("m", (4, 0), hp=50)], ["....."]
    elif rules == "tempo":
        units = [tempo.hero("a"), tempo.foe("m", hp=50)]
    units[0]["passives"] = {"pact": {"when": "fight-start", "effects": [{"on": "foes", **written}]}}
    return load_document({**document, "unit": units}, "test", "test")


@pytest.mark.parametrize("rules", rule_names())
def test_a_new_effect_harms_and_heals_in_every_rule_set(rules):
    battle = Battle(fight(rules, effect("Blood-Pact", "1d4+4", back=2)))
    changes = [(e.unit, e.hp_change) for e in battle.events if isinstance(e, Damaged | Restored)]
    assert changes == [("m", -7), ("m", 2)]


@pytest.mark.parametrize("rules", ["rows", "tempo"])
def test_scheduling_a_status_that_the_fight_lacks_names_it(rules, monkeypatch):
    monkeypatch.setattr(BloodPact, "apply", lambda _, world, cast: GiveStatus("woe").apply(world, cast))
    with pytest.raises(ValueError, match="'woe' is not a status"):
        Battle(fight(rules, effect("blood-pact")))


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        (effect("blood-pact", back=10), "back is 10, over the limit; use 9 or less"),
        (effect("blood-pact", "9d6"), "amount is over the limit; use 50 or less"),
        (effect("blood-pact", bakc=1), "bakc is not a known key; did you mean 'back'"),
        (effect("blood-pact", style="slwo"), "use one of: Slow, fast"),
        (effect("blood-pact", mark="nothing"), "'nothing' is not a status"),
        (effect("blood-pact", duration=2), "duration means nothing to blood-pact"),
        (effect("blood-pact", witness="z"), "'z' is not a unit of this fight"),
        (effect("blood-pact", spawn="z"), "'z' is no catalog's"),
        (effect("heal", 1, back=2), "back means nothing to heal"),
        (effect("hael", 1), "do cannot be 'hael'; did you mean 'heal'"),
    ],
)
def test_its_keys_are_checked_and_each_mistake_is_told_once(written, problem):
    with pytest.raises(ScenarioError) as caught:
        fight("zobo", written)
    assert problem in str(caught.value)
    assert len(caught.value.mistakes) == 1


def test_a_key_that_a_shipped_effect_ignores_still_loads_and_its_dice_are_still_rolled():
    ignored = {"amount": "2d4", "color": "red", "duration": 3}
    battle = Battle(fight("zobo", effect("cleanse", **ignored)), typed_dice=True)
    assert battle.pending.purpose == "amount"


@pytest.mark.parametrize("rules", ["rows", "highroll", "tempo"])
def test_the_ai_uses_it_on_a_foe_only_if_it_is_worth_more_than_an_attack(rules):
    def is_used(amount):
        pact = effect("blood-pact", amount, back=0)
        if rules == "rows":
            units = rows.hero("a", abilities=[rows.other("pact", pact)]), rows.monster("m", hp=200)
        elif rules == "highroll":
            known = highroll.knowing(highroll.ability("pact", pact))
            units = highroll.hero("a", **known), highroll.monster("m", hp=200)
        else:
            units = tempo.hero("a", moves=[tempo.RAM, tempo.move("pact", pact)]), tempo.foe("m", hp=200)
        units = [{key: value for key, value in unit.items() if key != "script"} for unit in units]
        battle = play(Battle(load_document({"rules": rules, "unit": units, "max_rounds": 1}, "t", "t")))
        return any(isinstance(e, Damaged) and (e.unit, e.label) == ("m", "Pact") for e in battle.events)

    assert (is_used(50), is_used(1)) == (True, False)


def test_it_has_a_name_a_description_and_words_without_stating_them():
    pact = BloodPact("2d6", on="foes", chance=50)
    assert (pact.do, pact.description()) == ("blood-pact", "Harms, and then heals a little.")
    assert rows_words.effect_text(pact).startswith("50%: Blood Pact 2d6 (back 1, style fast) ")
    assert bout_words.effect_text(None, pact).startswith("50% Blood Pact 2d6 (back 1, style fast) ")
    assert {pact} == {BloodPact("2d6", on="foes", chance=50)}
    with pytest.raises(AttributeError):
        pact.back = 2


def test_a_class_that_cannot_be_an_effect_is_refused_with_the_reason():
    class Sting(Effect):
        amount: int = 1

    class Swarm(Effect):
        kinds: tuple = ()

    class Mend(Effect):
        do = "heal"

    shipped = effect_model([Heal])
    for wrong, reason in ((Sting, "`amount: Amount`"), (Swarm, "`kinds` must be"), (Mend, "called 'heal'")):
        with pytest.raises(TypeError, match=reason):
            effect_model([Heal, wrong], shipped)


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ('do = "blood-pact"', {"on", "amount", "back", "style", "mark", "witness", "spawn"}),
        ('do = "damage", amount = 1, color = "red"', {"on", "amount", "color"}),
        ('do = "cleanse", duration = 2', {"on", "duration"}),
    ],
)
def test_the_form_has_the_chosen_effects_keys_and_any_ignored_one_that_is_written(written, keys):
    text = f"""rules = "zobo"
map = ["..."]
unit = [{{ id = "a", side = "player", at = [0, 0], weapon = {{ effects = [{{ {written} }}] }} }}]
"""
    revision, path = Revision(text, "test"), ("unit", 0, "weapon", "effects", 0)
    shown = form.rows(revision, revision.members[0], {path[:3], path[:4], path, (*path, form.MORE)})
    assert {row.path[-1] for row in shown if row.path[:-1] == path} == {"do", "chance", form.MORE, *keys}
