"""What `shot` and `export` are asked to show. Each function raises ScenarioError."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.battle import Battle
from game.demos.demo import is_demo
from game.demos.talk import is_talk
from game.errors import refuse
from game.history.branch import Branch
from game.history.opening import Opened, load_branches
from game.lab.contenders import Contender
from game.match import play
from game.scenario.scenario import Scenario
from game.ui.capture.deck import Deck, deck_of, talk_deck
from game.ui.fight import Fight
from game.ui.screens.dropped_file import is_recording
from game.ui.slides.between.slides import BetweenDemo
from game.ui.slides.choosing import DemoRun, compared, set_fields
from game.ui.slides.fight_slides import FightDemo
from game.ui.slides.opening import open_presentable
from game.ui.slides.recorded import RecordedFight
from game.ui.slides.slide import Presentable


class Showing(NamedTuple):
    # A scenario is a fight with no captions, which has not been played yet.
    shown: Deck | Opened | Scenario
    # What no output may replace.
    files: Sequence[Path]


def subject_of(options: Namespace, as_fight: bool = False) -> Showing:
    """With `as_fight`, a demo's captions are passed over."""
    source = options.scenario
    if is_talk(source):
        _refuse_flags(options, "a talk sets its demos' knobs in its own file")
        deck = talk_deck(source)
        demos = [chapter.section.demo for chapter in deck.chapters]
        return Showing(deck, [Path(source), *(file for demo in demos for file in _files(demo))])
    if is_recording(Path(source)):
        _refuse_flags(options, "a recording has its own dice and orders")
        return Showing(load_branches(source), [Path(source)])
    demo = open_presentable(source, options.seed)
    run, files = set_fields(demo, options.set), [Path(source), *_files(demo)]
    if len(options.compare) > 1:
        raise refuse("--compare", "it shows one field at two values; give it once, and --set for the others")
    runs = compared(run, options.compare[0]) if options.compare else (run,)
    if as_fight and isinstance(demo, FightDemo):
        return Showing(_scenario(run), files)
    if not isinstance(demo, FightDemo) or (is_demo(demo.demo.scenario) and demo.demo.scenario.header.caption):
        return Showing(deck_of(*runs), files)
    if not options.compare:
        return Showing(_scenario(run), files)
    left = played(_scenario(runs[0]), options.seed, options)
    right = played(_scenario(runs[-1]), left.seed, options)
    return Showing(deck_of(_by_turn(left, runs[0].label), _by_turn(right, runs[-1].label)), files)


def as_deck(shown: Deck | Opened | Scenario, options: Namespace) -> Deck:
    if isinstance(shown, Opened):
        return deck_of(DemoRun(RecordedFight(shown.tree.branch), ()))
    return shown if isinstance(shown, Deck) else deck_of(_by_turn(played(shown, options.seed, options)))


def contenders(options: Namespace) -> list[Contender]:
    return [Contender.named(name or "normal") for name in (options.player, options.enemy)]


def played(scenario: Scenario, seed: int | None, options: Namespace) -> Fight:
    """The very fight that `fivefold run` would play."""
    player, enemy = contenders(options)
    with Battle(scenario, seed) as battle:
        play(battle, player.bot(battle), enemy.bot(battle))
        return Fight(scenario, battle.seed, recorded=tuple(battle.answers))


def _refuse_flags(options: Namespace, reason: str) -> None:
    for flag in ("seed", "player", "enemy", "set", "compare"):
        if getattr(options, flag) not in (None, []):
            raise refuse(options.scenario, f"{reason}; leave out --{flag}")


def _files(demo: Presentable) -> Sequence[Path]:
    if isinstance(demo, FightDemo):
        return demo.demo.scenario.files
    return demo.files if isinstance(demo, BetweenDemo) else ()


def _scenario(run: DemoRun) -> Scenario:
    assert isinstance(run.demo, FightDemo)
    return run.demo.demo.knobs.turned(run.setting)


def branch_of(fight: Fight) -> Branch:
    assert fight.seed is not None
    branch = Branch(fight.scenario, fight.seed)
    branch.play_these(fight.recorded or ())
    return branch


def _by_turn(fight: Fight, label: str = "") -> DemoRun:
    return DemoRun(RecordedFight(branch_of(fight)), (), label)
