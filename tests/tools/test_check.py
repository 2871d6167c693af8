import pytest

from tests.support.files import ROOT, duel, fivefold, save


def test_every_file_is_checked_and_one_bad_one_exits_2(tmp_path, capsys):
    bad, good = save(tmp_path, duel(hero="justise = 40"), "bad.toml"), save(tmp_path, duel(), "good.toml")
    ran = fivefold(capsys, "check", bad, tmp_path / "gone.toml", good)
    assert (ran.status, ran.out) == (2, f"{good}: ok\n")
    assert ran.err.startswith(f"{bad}:9: unit 'bob': justise") and "gone.toml: no such file" in ran.err


def test_it_plays_the_scripts_to_find_orders_that_become_illegal(tmp_path, capsys):
    text = duel(hero='skills.rest.cooldown = 2\nscript = [\n"Use rest",\n"Use rest",\n]')
    ran = fivefold(capsys, "check", save(tmp_path, text))
    assert ran.status == 2 and ":12: unit 'bob'" in ran.err and "ready again" in ran.err


def test_the_shipped_files_pass(capsys):
    files = [*ROOT.glob("assets/scenarios/*.toml"), *ROOT.glob("assets/catalogs/*/*.toml")]
    ran = fivefold(capsys, "check", *files)
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.parametrize(
    "command", ["check", "run", "sim --battles 2 --workers 2", "shot --out a.png --size 640x360"]
)
def test_a_catalog_in_another_folder_is_read_only_with_allow(tmp_path, capsys, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FIVEFOLD_ALLOW", "")
    save(tmp_path / "shelf", 'rules = "zobo"', "gear.toml")
    fight = save(tmp_path / "fights", duel('catalogs = ["../shelf/gear.toml"]\nmax_rounds = 1'))
    refused = fivefold(capsys, *command.split(), fight)
    assert refused.status == 2 and "--allow" in refused.err
    assert "no folder 'shelv'" in fivefold(capsys, *command.split(), fight, "--allow", "shelv").err
    assert fivefold(capsys, *command.split(), fight, "--allow", "shelf", "--allow", "fights").status == 0
