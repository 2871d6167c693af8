import pytest

from game.load.scenario import load_document
from tests.support.fights import effect
from tests.support.files import mistakes, save
from tests.support.highroll import ability, hero, knowing, monster, refused, start
from tests.support.turns import on


def one(*effects, **keys):
    return knowing(ability("x", *effects, **keys))


HEAL = effect("heal", 1)
BAD_UNITS = [
    ({"skills": ["hype-p"]}, "'hype-p' belongs to the Karada"),
    ({"skills": ["hype-m"], "race": "karada"}, "'hype-m' belongs to the Seishin"),
    ({"skills": ["acuracy-1"]}, "did you mean 'accuracy-1'?"),
    ({"race": "karda"}, "did you mean 'karada'?"),
    ({"abilities": ["haymaker"]}, "the unit has no race"),
    ({"abilities": ["haymaker"], "race": "seishin"}, "is not an ability of the Seishin"),
    ({"abilities": ["haymaker"] * 2, "race": "karada"}, "lists 'haymaker' again"),
    ({"race": {"id": "odd", "abilities": ["mend"] * 2}}, "lists 'mend' again"),
    ({"race": {"id": "odd", "abilities": ["mend", "nip", "latch", "brand", "stoke"]}}, "4"),
    ({"weak": ["fire"], "absorb": ["fire"]}, "'fire' is also under weak"),
    ({"weak": ["fier"]}, "did you mean 'fire'?"),
    ({"pa": -1}, "pa"),
    ({"start": {"hp": 101}}, "100"),
    ({"arrives": 2}, "nobody starts on the player side"),
    ({"id": "cat and dog"}, "would be misread in an order"),
    ({"script": ["Attack m at m"]}, "try 'Attack at TARGET'"),
    ({"passives": on("hit")}, "needs both `when` and `effects`"),
    (one(kind="magical", drain=True), "works only with a physical attack"),
    (one(percent=50), 'needs kind = "physical" or "magical"'),
    (one(), "does nothing"),
    (one(HEAL, accuracy=2), "changes a die, and this ability rolls none"),
    (one(kind="physical", dice=False, critical=2), "changes a die, and this ability rolls none"),
    (one(kind="physical", aim="ally"), "cannot be 'ally' for something that does damage"),
    (one(effect("heal")), "is missing; a heal effect needs it"),
    (one(effect("cleanse", 2)), "means nothing to cleanse"),
    (one(effect("status", status="kean")), "did you mean 'keen'?"),
]


@pytest.mark.parametrize(("keys", "words"), BAD_UNITS, ids=[words for _, words in BAD_UNITS])
def test_a_mistake_in_a_unit_is_named(keys, words):
    assert words in refused({**hero("a"), **keys}, monster("m"))


@pytest.mark.parametrize(
    ("purpose", "face"), [("hit", 21), ("damage", 11), ("initiative", 21), ("chance", 101)]
)
def test_a_forced_face_that_its_die_does_not_have_is_refused(purpose, face):
    assert f"is used for a d{face - 1}" in refused(hero("a"), monster("m"), rolls={purpose: [face]})


@pytest.mark.parametrize(("name", "level"), [("second-wind", 25), ("triple-time", 50), ("groundbreaker", 75)])
def test_an_ability_unlocks_at_its_level_and_not_before(name, level):
    keys = {"race": "karada", "abilities": [name]}
    assert f"unlocks at level {level}" in refused(hero("a", level=level - 1, **keys), monster("m"))
    assert start(hero("a", level=level, **keys), monster("m")).view("player").state["units"]["a"][
        "abilities"
    ] == [name]


def test_a_unit_has_no_ability_that_it_does_not_list():
    assert "has no ability 'haymaker'" in refused(hero("a", "Use haymaker at m", race="karada"), monster("m"))


def test_a_bare_file_has_the_high_roll_and_plain_sheets():
    units = [{"id": "a", "side": "player"}, {"id": "m", "side": "enemy"}]
    assert (
        load_document({"rules": "highroll", "unit": units}, "test", "test").header.initiative == "high-roll"
    )


def test_a_race_in_a_catalog_is_checked_though_no_unit_uses_it(tmp_path):
    text = 'rules = "highroll"\n[race.odd]\nabilities = [{ id = "x", kind = "magical", drain = true }]\n'
    [mistake] = mistakes(save(tmp_path, text))
    assert mistake.startswith("fight.toml:3:") and "works only with a physical attack" in mistake


def test_a_mistake_in_a_racial_ability_is_reported_once(tmp_path):
    text = (
        'rules = "highroll"\n[ability.haymaker]\nkind = "magical"\ndrain = true\n'
        '[[unit]]\nid = "a"\nside = "player"\nfrom = "oro"\n[[unit]]\nid = "m"\nside = "enemy"\n'
    )
    assert len(mistakes(save(tmp_path, text))) == 1
