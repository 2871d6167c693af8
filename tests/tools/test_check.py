from tests.files import ROOT, duel, fivefold, save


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
