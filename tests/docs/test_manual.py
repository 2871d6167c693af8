"""The manual's examples run, its links lead somewhere, and its tables leave nothing out."""

import inspect
import re
import shlex
from itertools import groupby
from typing import get_args

import pytest

import game.api
from components.turn_order import Method
from game.registry import rule_names, rule_set
from systems.core.events import BarsChanged, event_kinds
from systems.zobo.placement import Arrivals
from tests.support.files import ROOT, fivefold, save
from tools.cli import _parser

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
CODE_BLOCK = re.compile("```.*?```", re.DOTALL)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page(name):
    return (DOCS / name).read_text("utf-8")


def examples(name, language):
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


def commands(name):
    lines = "".join(examples(name, "sh")).splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("fivefold ")]


def missing(words, name):
    code = " ".join(re.findall("`([^`\n]+)`", page(name)))
    return set(words) - set(re.findall(r"[\w-]+", code))


def links(path):
    """Each as the file and the anchor that it leads to."""
    for target in re.findall(r"\]\((?!https:)([^)]+)\)", CODE_BLOCK.sub("", path.read_text("utf-8"))):
        file, _, anchor = target.partition("#")
        yield (path.parent / file).resolve() if file else path, anchor


def anchors(path):
    headings = re.findall("^#+ (.*)", CODE_BLOCK.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def phases(rules):
    groups = groupby(rule_set(rules).processors, lambda processor: processor.phase)
    return [[type(processor).__name__ for processor in group] for _, group in groups]


def succeeds(capsys, *arguments):
    ran = fivefold(capsys, *arguments)
    assert ran.status == 0, (arguments, ran.err)
    return ran.out


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_and_source_path_leads_somewhere(path):
    for file, anchor in links(path):
        assert file.exists() and (not anchor or anchor in anchors(file)), (file, anchor)
    named = re.findall(
        r"`((?:assets|components|game|systems|tests|tools)/[a-z_/.]+)`", path.read_text("utf-8")
    )
    assert not [name for name in named if not (ROOT / name).exists()]


def test_every_page_and_picture_is_linked_to():
    linked = {file for path in PAGES for file, _ in links(path)}
    assert not {path for path in DOCS.rglob("*") if path.is_file()} - linked


def test_the_readme_shows_a_real_processor_and_its_list():
    assert examples("../README.md", "python") == [inspect.getsource(Arrivals)]
    (listed,) = examples("../README.md", "text")
    assert [line.split(", ") for line in listed.splitlines()] == phases("zobo")


@pytest.mark.parametrize("rules", rule_names())
def test_the_guide_lists_each_rule_sets_processors_and_places(rules):
    row = re.search(rf"^\| `{rules}` \| (.*) \|$", page("extend.md"), re.MULTILINE)[1]
    assert [re.findall(r"\w+", phase) for phase in re.split("[;|]", row)] == phases(rules)
    assert not missing(rule_set(rules).places, "extend.md")


def test_the_first_mod_works_as_the_guide_says(capsys):
    new_mod, new_fight, play = commands("extend.md")[:3]
    succeeds(capsys, *new_mod)
    succeeds(capsys, *new_fight)
    assert "Venom" in succeeds(capsys, "run", play[1], *play[-2:])


def test_the_recipes_make_one_mod_that_gives_what_its_fight_expects(tmp_path, capsys):
    save(tmp_path, "\n\n".join(examples("extend.md", "python")), "grit.py")
    save(tmp_path, examples("extend.md", "toml")[0], "grit.toml")
    run, sweep = commands("extend.md")[3:]
    assert "Grit" in succeeds(capsys, *run)
    succeeds(capsys, *sweep, "--battles", 1, "--workers", 1)


@pytest.mark.parametrize("rules", rule_names())
def test_the_recipes_work_in_every_rule_set(rules, tmp_path, capsys):
    save(tmp_path, "\n\n".join(examples("extend.md", "python")), "grit.py")
    succeeds(capsys, "new", rules, "fight.toml")
    save(tmp_path, 'mods = ["grit"]\n' + (tmp_path / "fight.toml").read_text("utf-8"))
    assert "Grit" in succeeds(capsys, "run", "fight.toml", "--mod", "grit.py")


@pytest.mark.parametrize("name", ["design-a-fight.md", "present.md"])
def test_the_example_scenarios_give_what_they_expect(name, tmp_path, capsys):
    assert examples(name, "toml")
    for example in examples(name, "toml"):
        succeeds(capsys, "check", save(tmp_path, example))
        if 'kind = "talk"' not in example:
            succeeds(capsys, "run", "fight.toml")


def test_the_example_bot_plays_a_fight_to_its_end(capsys):
    exec(examples("reference/api.md", "python")[0], {})
    assert capsys.readouterr().out.strip() in ("player", "enemy", "draw", "escaped")


def test_every_command_that_is_shown_can_be_parsed(tmp_path):
    shown = [command for path in PAGES for command in commands(path)]
    assert len(shown) > 20
    for command in shown:
        if "--mod" in command:
            save(tmp_path, "", command[command.index("--mod") + 1])
        assert not _parser().parse_known_args(command)[1]


def test_every_command_and_flag_is_documented(capsys):
    names = re.findall(r"^    ([a-z]+) ", succeeds(capsys, "--help"), re.MULTILINE)
    flags = {flag for name in names for flag in re.findall(r"--[a-z-]+", succeeds(capsys, name, "--help"))}
    assert "sim" in names and not missing([*names, *flags - {"--help"}], "reference/commands.md")


def test_every_public_name_is_documented():
    assert not missing(game.api.__all__, "reference/api.md")


def test_every_event_and_field_is_documented():
    kinds = [kind for kind in event_kinds() if kind is not BarsChanged]
    words = [word for kind in kinds for word in (kind.__struct_config__.tag, *kind.__struct_fields__)]
    assert not missing(words, "reference/results.md")


def test_every_initiative_is_documented():
    assert not missing(get_args(Method), "reference/shared-rules.md")
