"""Small turn-based fights that each have one evident right idea. `normal` must find it in 9 seeds of 10.

Each is set in all four rule sets. A plain attack does about 7 in rows, 15 in High Roll, 22 in Tempo and 50 in
Finisher, so HP is given in blows.
"""

import pytest

from game.ai.bots import make_bot, search_decision
from game.ai.stakes import Stakes
from game.api import ScenarioError, add_mod_files
from game.match import answer_with
from tests.support import finisher, highroll, rows, tempo
from tests.support.fights import effect
from tests.support.files import write
from tests.support.turns import give, on


class Rows:
    blow, start, status = 9, staticmethod(rows.start), {"toxic": {"damage_over_time": 12}}
    strong = {"weapons": [{"id": "axe", "potency": "1d6+14"}]}  # noqa: RUF012

    def unit(self, name, side, *extras, **keys):
        abilities = [rows.other(key, *effects, aim=aim) for key, aim, effects in extras]
        return {**rows.hero(name, lp=0, abilities=abilities, **keys), "side": side}

    def give(self, name):
        return rows.status(name)


class Bout:
    status = {"toxic": {"when": "turn-end", "effects": [effect("damage", 30, on="self")]}}  # noqa: RUF012

    def give(self, name):
        return effect("status", status=name, duration=4)


class HighRoll(Bout):
    blow, start, strong = 15, staticmethod(highroll.start), {"pa": 50}

    def unit(self, name, side, *extras, **keys):
        abilities = [highroll.ability(key, *effects, aim=aim) for key, aim, effects in extras]
        return highroll.hero(name, side=side, **highroll.knowing(*abilities), **keys)


class Tempo(Bout):
    blow, strong = 18, {"attack": 34}

    def start(self, *units, **keys):
        return tempo.start(*units, initiative="listed", **keys)

    def unit(self, name, side, *extras, **keys):
        moves = [tempo.RAM, *(tempo.move(key, *effects, aim=aim) for key, aim, effects in extras)]
        return tempo.hero(name, side=side, moves=moves, **keys)


class Finisher(Bout):
    blow, start, strong = 28, staticmethod(finisher.start), {"power": 34}

    def unit(self, name, side, **keys):
        return {**finisher.hero(name), "side": side, **keys}


KINDS = {"rows": Rows(), "highroll": HighRoll(), "tempo": Tempo(), "finisher": Finisher()}
# A Finisher attack has flags, and no effects of its own.
WITH_EFFECTS = ("rows", "highroll", "tempo")
IDEAS = {}


def idea(wanted, only=KINDS):
    """The first order of the fight must have these words in it."""

    def add(fight):
        for rules in only:
            IDEAS[f"{fight.__name__}-{rules}"] = lambda rules=rules: fight(KINDS[rules]), wanted

    return add


def hero(kind, name, blows, *extras, **keys):
    return kind.unit(name, "player", *extras, hp=int(kind.blow * blows), **keys)


def foe(kind, name, blows, *extras, **keys):
    return kind.unit(name, "enemy", *extras, hp=int(kind.blow * blows), **keys)


def fight(kind, *units, win=None, lose=None, **keys):
    goals = {name: [goal] for name, goal in (("win", win), ("lose", lose)) if goal}
    return kind.start(*units, **goals, **keys)


@idea("at boss")
def go_for_the_named_target(k):
    units = hero(k, "a", 12), foe(k, "guard", 2, **k.strong), foe(k, "boss", 3)
    return fight(k, *units, win={"fallen": ["boss"]})


@idea("at boss")
def wear_the_named_target_down(k):
    units = hero(k, "a", 12), foe(k, "guard", 2), foe(k, "boss", 10)
    return fight(k, *units, win={"below": {"boss": 80}})


@idea("at ward")
def monsters_go_for_whoever_must_stand(k):
    units = foe(k, "m", 12), hero(k, "a", 4, **k.strong), hero(k, "ward", 7)
    return fight(k, *units, lose={"fallen": ["ward"]})


@idea("at guard")
def spare_whoever_must_be_taken_alive(k):
    units = hero(k, "a", 12), foe(k, "captive", 0.5), foe(k, "guard", 4)
    return fight(k, *units, win={"fallen": ["guard"]}, lose={"fallen": ["captive"]})


@idea("at m")
def leave_a_bomb_that_would_be_the_end_of_you(k):
    bomb = foe(k, "bomb", 0.5, passives=on("fall", effect("damage", 999, on="foes")))
    return fight(k, hero(k, "a", 8), bomb, foe(k, "m", 4))


@idea("at bomb")
def set_off_a_bomb_among_its_friends(k):
    bomb = foe(k, "bomb", 0.5, passives=on("fall", effect("damage", 999, on="others")))
    return fight(k, hero(k, "a", 8), foe(k, "m", 0.5, **k.strong), bomb, foe(k, "n", 9))


# In Finisher the thorny one would Cover.
@idea("at m", WITH_EFFECTS)
def keep_off_fatal_thorns(k):
    thorny = foe(k, "thorny", 3, passives=on("hurt", effect("kill")), **k.strong)
    return fight(k, hero(k, "a", 8), thorny, foe(k, "m", 5))


@idea(" at ")
def fight_on_when_every_foe_is_a_small_bomb(k):
    bombs = [foe(k, name, 0.5, passives=on("fall", effect("damage", 4 * k.blow, on="foes"))) for name in "mn"]
    return fight(k, hero(k, "a", 12), hero(k, "b", 12), *bombs)


@idea("at m")
def fight_on_through_thorns_that_can_be_borne(k):
    return fight(k, hero(k, "a", 30), foe(k, "m", 3, passives=on("hurt", effect("damage", 3 * k.blow))))


@idea("at anchor")
def fell_the_one_whose_fall_triggers_the_rest(k):
    trigger = {"if": {"fallen": ["anchor"]}, "effects": [effect("kill", on="monsters")]}
    return fight(k, hero(k, "a", 12), foe(k, "m", 3, **k.strong), foe(k, "anchor", 3), trigger=[trigger])


@idea("at carrier")
def fell_the_one_whose_fall_is_counted(k):
    carrier = foe(k, "carrier", 3, passives=on("fall", effect("count", name="keys")))
    return fight(k, hero(k, "a", 12), foe(k, "m", 2, **k.strong), carrier, win={"counters": {"keys": 1}})


@idea("pray", WITH_EFFECTS)
def work_the_counter_that_wins(k):
    pray = "pray", "self", [effect("count", name="rite")]
    return fight(k, hero(k, "a", 8, pray), foe(k, "m", 9), win={"counters": {"rite": 3}})


@idea("chant", WITH_EFFECTS)
def monsters_work_the_counter_that_loses(k):
    chant = "chant", "self", [effect("count", name="doom")]
    return fight(k, foe(k, "m", 8, chant), hero(k, "a", 9), lose={"counters": {"doom": 3}})


@idea("mend at ward", WITH_EFFECTS)
def heal_whoever_must_stand(k):
    mend, hurt = ("mend", "ally", [effect("heal", 2 * k.blow)]), {"start": {"hp": k.blow}}
    units = hero(k, "a", 8, mend), hero(k, "b", 5, **hurt, **k.strong), hero(k, "ward", 5, **hurt)
    return fight(k, *units, foe(k, "m", 9), lose={"fallen": ["ward"]})


@idea("mend", WITH_EFFECTS)
def play_safe_to_outlast_the_clock(k):
    mend = "mend", "self", [effect("heal", k.blow)]
    units = hero(k, "a", 8, mend, start={"hp": 3 * k.blow}, **k.strong), foe(k, "m", 40)
    return fight(k, *units, win={"after_turn": 4})


@idea("at m", WITH_EFFECTS)
def press_on_before_a_deadline(k):
    mend = "mend", "self", [effect("heal", 2 * k.blow)]
    units = hero(k, "a", 12, mend, start={"hp": 4 * k.blow}), foe(k, "m", 1.7)
    return fight(k, *units, lose={"after_turn": 2})


@idea("execute at big", WITH_EFFECTS)
def kill_the_one_with_most_to_lose(k):
    execute = "execute", "foe", [effect("kill")]
    return fight(k, hero(k, "a", 8, execute), foe(k, "small", 1), foe(k, "big", 20))


@idea("curse at m", WITH_EFFECTS)
def give_a_status_for_what_it_does_whatever_it_is_called(k):
    extras = ("curse", "foe", [k.give("blessing")]), ("jinx", "foe", [k.give("plague")])
    statuses = {"blessing": {**k.status["toxic"], "harmful": False}, "plague": {}}
    return fight(k, hero(k, "a", 20, *extras), foe(k, "m", 20), status=statuses)


@idea("call", WITH_EFFECTS)
def call_for_strong_help(k):
    entry = {Rows: "hound", HighRoll: "hound", Tempo: "mossdial"}[type(k)]
    call = "call", "self", [effect("spawn", monster=entry)]
    return fight(k, foe(k, "m", 8, call), hero(k, "a", 9))


@idea("at ready", ("highroll", "tempo"))
def fell_the_one_whose_borrowed_gauge_is_full(k):
    ready = foe(k, "ready", 0.5, drive_max=6, start={"drive": 6})
    return fight(k, hero(k, "a", 9), foe(k, "m", 0.6, drive_max=6), ready, mix=["drive"])


@pytest.mark.parametrize("name", IDEAS)
def test_normal_finds_it(name):
    make, wanted = IDEAS[name]
    battle = make()
    view = battle.view(battle.pending.side)
    orders = [make_bot(view.rules, "normal", seed)(view) for seed in range(10)]
    assert sum(wanted in order for order in orders) >= 9, orders


@pytest.mark.parametrize("name", IDEAS)
def test_hard_finds_it(name):
    make, wanted = IDEAS[name]
    battle = make()
    assert wanted in search_decision(battle.view(battle.pending.side), 0, 60).order


@pytest.mark.parametrize("rules", KINDS)
def test_casual_goes_for_the_named_target(rules):
    view = IDEAS[f"go_for_the_named_target-{rules}"][0]().view("player")
    assert sum("at boss" in make_bot(rules, "casual", seed)(view) for seed in range(10)) >= 7


def test_a_finisher_fighter_covers_whoever_must_stand():
    k = KINDS["finisher"]
    units = foe(k, "m", 9), hero(k, "ward", 7), hero(k, "a", 5)
    plain, guarded = (fight(k, *units, lose=lose) for lose in (None, {"fallen": ["ward"]}))
    answers = [
        make_bot("finisher")(give(each, "Use jab at ward").view("player")) for each in (plain, guarded)
    ]
    assert answers[0] != answers[1] == "Cover by a"


@pytest.mark.parametrize("rules", KINDS)
def test_a_glance_at_the_live_fight_plays_as_a_copy_of_it_does(rules):
    make, bot = IDEAS[f"fell_the_one_whose_fall_is_counted-{rules}"][0], make_bot(rules)
    glanced, copied = make(), make()
    while decision := copied.pending:
        answer_with(glanced, {"player": bot, "enemy": bot})
        copied.submit(bot(copied.view(decision.side)))
    assert (glanced.answers, glanced.events) == (copied.answers, copied.events)


def casual(battle):
    view = battle.view(battle.pending.side)
    return [make_bot(view.rules, "casual", seed)(view) for seed in range(10)]


@pytest.mark.parametrize("rules", ["highroll", "tempo"])
def test_casual_heals_only_the_nearly_dead_and_gives_no_status(rules):
    k = KINDS[rules]
    extras = ("mend", "ally", [effect("heal", 60)]), ("curse", "foe", [k.give("toxic")])
    low, half = (
        casual(
            fight(
                k,
                hero(k, "a", 9, *extras),
                hero(k, "b", 10, start={"hp": hp}),
                foe(k, "m", 30),
                status=k.status,
            )
        )
        for hp in (2 * k.blow, 5 * k.blow)
    )
    assert set(low) == {"Use mend at b"}
    assert set(half) == {"Attack at m" if rules == "highroll" else "Use ram at m"}


def test_casual_uses_a_finisher_as_soon_as_it_can_and_never_covers_or_counters():
    battle = finisher.start(finisher.hero("a", morale_now=80), finisher.foe("m"), finisher.foe("n", hp=900))
    assert all(order.startswith("Use nova") for order in casual(battle))
    assert set(casual(give(battle, "Use nova at m"))) <= {"Dodge", "Brace"}


def test_mana_is_not_spent_on_a_free_attack_that_a_foe_at_its_last_hp_will_cover():
    foes = [finisher.foe(name, hp_now=hp) for name, hp in (("m", 1), ("n", 150), ("o", 160), ("p", 1))]
    view = finisher.start(finisher.hero("a", mana_now=11), *foes).view("player")
    assert make_bot("finisher")(view).startswith("Improvise level 3 ")


@pytest.mark.parametrize("rules", KINDS)
def test_hard_takes_fewer_nodes_in_a_crowd(rules):
    k = KINDS[rules]
    units = [make(k, f"{make.__name__}{n}", 5) for n in range(20) for make in (hero, foe)]
    assert search_decision(fight(k, *units).view("player"), 0, 200).nodes < 100


MOD = """from game.api import *
mod = Mod()
@mod.effect
class Hex(Effect):
    "Does what only its author knows."
    size: int = key(1, "Its worth")
    def apply(self, world, cast):
        1 / self.size
    def worth(self):
        return -self.size
@mod.condition
class Thinned(Condition):
    "No more than so many monsters are standing."
    value: int = key(..., "How many")
    def holds(self, world):
        units = world.get_components(Identity, Presence)
        return sum(who.side == "enemy" and at.state == "ok" for _, (who, at) in units) <= self.value
"""


@pytest.fixture
def hexes(tmp_path):
    add_mod_files([write(tmp_path / "hexes.py", MOD)])


@pytest.mark.parametrize("rules", WITH_EFFECTS)
@pytest.mark.parametrize(("size", "used"), [(1, False), (90, True)])
def test_a_mods_effect_is_valued_by_its_worth(hexes, rules, size, used):
    k = KINDS[rules]
    battle = fight(
        k, hero(k, "a", 9, ("hex", "foe", [effect("hex", size=size)])), foe(k, "m", 20), mods=["hexes"]
    )
    assert ("hex" in make_bot(rules)(battle.view("player"))) == used


@pytest.mark.parametrize("rules", WITH_EFFECTS)
def test_a_fall_that_a_mods_condition_forbids_is_known_to_lose(hexes, rules):
    k = KINDS[rules]
    units = hero(k, "a", 9), foe(k, "m", 1.6, **k.strong), foe(k, "n", 3), foe(k, "o", 9)
    view = fight(k, *units, lose={"thinned": 2}, mods=["hexes"]).view("player")
    stakes = Stakes(view)
    assert all(stakes.fall(view.observation.units[name]) < -100 for name in "mno")


def test_an_error_in_a_mod_that_the_ai_tries_out_names_its_line(hexes):
    k = KINDS["tempo"]
    battle = fight(
        k, hero(k, "a", 9), foe(k, "m", 9, passives=on("fall", effect("hex", size=0))), mods=["hexes"]
    )
    with pytest.raises(ScenarioError, match=r"hexes\.py:8: ZeroDivisionError"):
        make_bot("tempo")(battle.view("player"))
