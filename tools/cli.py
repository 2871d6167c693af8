"""The `fivefold` command. Each command's module is imported only when it runs, to start quickly."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from itertools import filterfalse
from pathlib import Path
from typing import Literal, NoReturn, assert_never

from game.ai import LEVELS
from game.errors import ScenarioError
from game.platform.shell import fivefold_command
from game.platform.terminal import safe_streams
from game.scenario.read.access import allow_folders
from tools import flag_values as read
from tools.benchmarks import BENCHMARKS
from tools.conventions import BAD_INPUT, INTERRUPTED, OK, STANDARD_OUTPUT

CommandName = Literal[
    "play",
    "edit",
    "list",
    "check",
    "run",
    "sim",
    "replay",
    "desk",
    "shot",
    "strip",
    "export",
    "new",
    "generate",
    "campaign",
    "schema",
    "bench",
]


def _load(name: CommandName) -> Callable[[argparse.Namespace], int]:
    """The function that runs each command."""
    match name:
        case "play":
            from tools.play import run
        case "edit":
            from tools.edit import run
        case "list":
            from tools.listing import run
        case "check":
            from tools.check import run
        case "run":
            from tools.run import run
        case "sim":
            from tools.sim import run
        case "replay":
            from tools.replay import run
        case "desk":
            from tools.desk import run
        case "shot":
            from tools.shot import run
        case "strip":
            from tools.strip import run
        case "export":
            from tools.export import run
        case "new":
            from tools.new import run
        case "generate":
            from tools.generate import run
        case "campaign":
            from tools.campaign import run
        case "schema":
            from tools.schema import run
        case "bench":
            from tools.bench import run
        case _:
            assert_never(name)
    return run


def _post_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--style",
        type=read.word,
        choices=("markdown", "bbcode", "plain"),
        help="of the log; default: markdown",
    )
    add("--limit", type=read.count(1_000_000), metavar="N", help="the characters in a message; default: 2000")
    add("--numbers", action="store_true", help="tell the monsters' HP and resistances")


def _sim_flags(sim: argparse.ArgumentParser) -> None:
    add = sim.add_argument
    add("--battles", type=read.count(10**9), default=200, metavar="N", help="seeds to play (default: 200)")
    add(
        "--both-sides", action="store_true", help="play each seed again with the AIs swapped; score the first"
    )
    add(
        "--vary", action="append", default=[], metavar="FIELD=VALUES",
        help="sweep a field, as in sexton.hp=150:300:50 or sexton.level=2,3; repeat it for more fields",
    )  # fmt: skip
    add("--tune", metavar="FIELD[=LOW:HIGH]", help="look for the value that gives the --target win rate")
    add("--target", type=read.target, metavar="RATE", help="the player side's win rate, as in 0.6")
    add("--skill", action="store_true", help="compare the win rates of casual, normal and hard heroes")
    add(
        "--hard-battles", type=read.count(10**9), metavar="N",
        help="with --skill, how many of the seeds hard plays, since it is slow (default: 30)",
    )  # fmt: skip
    add("--csv", nargs="?", const=STANDARD_OUTPUT, metavar="FILE", help="print CSV, or save it")
    add("--report", metavar="F.html", help="save one page with charts")
    add("--record", metavar="FOLDER", help="save the typical, the closest and the most lopsided fight")
    add("--workers", type=read.count(256), metavar="N", help="processes (default: one a core)")
    add("--cluster", type=read.address, metavar="ADDRESS", help="play on this dask.distributed scheduler")


def _turn(text: str) -> int:
    if not re.fullmatch(r"\s*\d{1,9}\s*", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a turn's number, as in --resolve 3")
    return int(text)


def _desk_flags(desk: argparse.ArgumentParser) -> None:
    add = desk.add_argument
    add("file", metavar="SAVE.json", help="the saved fight; alone, it shows who is still to send")
    add("orders", nargs="?", metavar="ORDERS", help="a file of 'Name: orders' messages, or - to pipe them in")
    add("--start", metavar="S", help="begin the save from this scenario")
    add("--seed", type=read.seed, metavar="N", help="with --start, instead of the file's seed")
    add("--table", action="store_true", help="with --start: every die is sent in, as in 'Ada: 17'")
    add(
        "--enemy", choices=("human", *LEVELS), type=read.word,
        help="who plays monsters with no orders or script; --start keeps it (default: human, which is you)",
    )  # fmt: skip
    add("--order", action="append", default=[], metavar="MESSAGE", help="one message; repeat it for more")
    add(
        "--rule",
        action="append",
        default=[],
        metavar="RULING",
        help="as in 'Move Ada to C4'; repeat it for more",
    )
    add("--resolve", type=_turn, metavar="TURN", help="play this turn if all are in, and write its post")
    add("--anyway", action="store_true", help="with --resolve, heroes who have not sent do nothing")
    add("--out", metavar="FOLDER", help="for the post (default: SAVE-posts)")
    _post_flags(desk)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The usage runs to six lines for some commands, and would bury the message."""
        see = fivefold_command(*self.prog.split()[1:], "--help")
        self.exit(BAD_INPUT, f"{self.prog}: {message}\nSee `{see}`.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="fivefold", description="A tactics game and playtest lab. With no command, opens the game."
    )
    parser.set_defaults(command="play", scenario=None, allow=[])
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: CommandName, summary: str) -> argparse.ArgumentParser:
        found = commands.add_parser(name, help=summary, description=summary)
        found.set_defaults(command=name)
        return found

    def fight(found: argparse.ArgumentParser, *sides: str) -> argparse.ArgumentParser:
        found.add_argument("scenario", help="a file, or a shipped scenario's name")
        found.add_argument("--seed", type=read.seed, metavar="N", help="instead of the file's seed")
        for side in sides:
            found.add_argument(
                f"--{side}", default="normal", type=read.ai, metavar="AI",
                help=f"the {side} side's AI: {', '.join(LEVELS)}, or your own my_bot:Bot (default: normal)",
            )  # fmt: skip
        return found

    play = fight(command("play", "open a fight in the window"))
    for side, default in (("player", "human"), ("enemy", "normal")):
        play.add_argument(
            f"--{side}", choices=("human", *LEVELS), default=default, type=read.word,
            help=f"who controls the {side} side (default: {default})",
        )  # fmt: skip
    play.add_argument("--table", action="store_true", help="table mode: roll real dice and type them in")
    play.add_argument("--setup", action="store_true", help="open the set-up screen on this fight first")
    edit = command("edit", "open a fight in the editor")
    edit.add_argument(
        "scenario", nargs="?", help="a file, or a shipped scenario's name (default: a new grid fight)"
    )
    listing = command("list", "list the shipped scenarios")
    listing.add_argument("--between", action="store_true", help="list the demos between fights instead")
    check = command("check", "report every mistake in scenarios, talks, catalogs, campaigns or mods")
    check.add_argument("files", nargs="+", metavar="FILE", help="a file, or a pattern such as *.toml")
    run = fight(command("run", "play a fight without a window, and check its [expect]"), "player", "enemy")
    run.add_argument("--record", metavar="FILE", help="save a recording")
    sim = fight(command("sim", "play many fights, and report how they went"), "player", "enemy")
    for found in (play, run, sim):
        found.add_argument("--nodes", type=read.count(10**9), metavar="N", help="the hard AI's node budget")
    _sim_flags(sim)
    replay = command("replay", "watch a recording, or with --json verify it without a window")
    replay.add_argument("file", metavar="FILE")
    replay.add_argument("--resume", action="store_true", help="go on playing from where it stops")
    replay.add_argument("--log", action="store_true", help="print its log as text, without a window")
    desk = command("desk", "run a grid fight by post: add orders to its save, rule, and resolve the turn")
    _desk_flags(desk)
    play.add_argument(
        "--desk", action="store_true", help="run a grid fight by post, from the Mastermind's desk"
    )
    play.add_argument("--lab", action="store_true", help="open the lab round the fight")
    shot = fight(command("shot", "save the battle screen or a demo's slides as pictures, without a display"))
    shot.set_defaults(player=None, enemy=None, compare=[])
    shot.add_argument("--out", required=True, metavar="F.png", help="with --all or --post, a folder")
    shot.add_argument("--size", type=read.size, metavar="WxH", help="default: 1920x1080")
    which = shot.add_mutually_exclusive_group().add_argument
    which(
        "--turn", type=int, metavar="N",
        help="let the AI play up to turn N, and plan it; of a recording, turn N; of a demo, caption N",
    )  # fmt: skip
    which("--all", action="store_true", help="write every caption, or turn, as a numbered picture")
    what = shot.add_mutually_exclusive_group().add_argument
    what("--board", action="store_true", help="draw the whole board as the players may know it")
    what("--post", action="store_true", help="write a turn's post: that board, a GIF and the log")
    _post_flags(shot)
    about = "save a demo, a talk, a fight or a recording as a web page, a video or a GIF"
    export = fight(command("export", about), "player", "enemy")
    # Unset, so that one given with a recording can be refused.
    export.set_defaults(player=None, enemy=None)
    export.add_argument("--out", required=True, metavar="FILE", help="ending in .html, .mp4 or .gif")
    export.add_argument(
        "--size", type=read.size, metavar="WxH", help="default: 1280x720, or 960x540 for a GIF"
    )
    for found in (shot, export):
        found.add_argument(
            "--set", action="append", default=[], metavar="FIELD=VALUE",
            help="turn a knob, or change a field that `sim --vary` can; repeat it for more",
        )  # fmt: skip
    export.add_argument(
        "--compare", action="append", default=[], metavar="FIELD=A,B", help="show two values side by side"
    )
    for flag, key in (("--from", "first"), ("--to", "last")):
        export.add_argument(
            flag,
            dest=key,
            type=read.count(10_000),
            metavar="TURN",
            help=f"the {key} turn or round; of a demo, caption",
        )
    add = command(
        "strip", "save the frames of figures' movements as one picture, to check a rig"
    ).add_argument
    add("figures", nargs="+", metavar="FIGURE", help="a shipped figure, or an SVG of your own")
    add("--out", required=True, metavar="F.png")
    add(
        "--clip", action="append", default=[], type=read.word, metavar="NAME",
        help="such as swing; repeat it for more (default: all that the figure uses)",
    )  # fmt: skip
    add(
        "--height",
        type=read.count(400),
        default=136,
        metavar="N",
        help="of a figure, in pixels (default: 136)",
    )
    new = command("new", "write a scenario to start from: a short, commented one, or a shipped one's copy")
    new.add_argument(
        "rules", metavar="FROM", help="a rule set, such as zobo; a shipped fight or demo; a Tiled map; or mod"
    )
    new.add_argument(
        "file", metavar="FILE", help="a .toml file, or for a mod a .py file, that does not exist yet"
    )
    add = command("generate", "write a new fight from a seed, played by the AI to fit its grade").add_argument
    add("file", metavar="FILE", help="a .toml file that does not exist yet")
    add("--rules", type=read.word, default="zobo", metavar="R", help="a rule set (default: zobo, the grid)")
    add("--seed", type=read.seed, metavar="N", help="the same seed gives the same file (default: any)")
    add("--difficulty", type=read.count(5), default=2, metavar="1..5", help="its grade (default: 2)")
    campaign = command("campaign", "open the campaign, or let a bot play runs of it")
    add = campaign.add_argument
    add("file", nargs="?", metavar="FILE", help="a campaign of your own (default: The Descent)")
    add("--autoplay", type=read.count(10**6), metavar="N", help="a bot plays N runs, without a window")
    add("--seed", type=read.seed, metavar="N", help="of the new run, or of the bot's first (default: any; 0)")
    add("--difficulty", type=read.word, metavar="ID", help="one of the campaign's (default: the middle one)")
    add("--path", type=read.word, metavar="ID", help="one of the campaign's (default: the first)")
    add("--build", type=read.word, metavar="TAG", help="the kind of gear and talents that the bot collects")
    add("--player", choices=LEVELS, type=read.word, help="the AI that fights for the bot (default: normal)")
    add(
        "--workers",
        type=read.count(256),
        metavar="N",
        help="processes for the bot's runs (default: one a core)",
    )
    schema = command("schema", "print the JSON Schema of scenario and catalog files")
    schema.add_argument("--out", metavar="F.json", help="save it instead")
    schema.add_argument("--markdown", action="store_true", help="print the manual's tables of keys instead")
    bench = command("bench", "measure the game's speed")
    bench.add_argument(
        "--only", action="append", choices=BENCHMARKS, type=read.word, help="one figure; repeat it for more"
    )
    for found in (listing, run, sim, replay, campaign, bench):
        found.add_argument("--json", action="store_true", help="print JSON")
    for found in (play, edit, check, run, sim, shot, export, campaign, desk, new):
        found.add_argument(
            "--allow", action="append", default=[], type=read.folder, metavar="FOLDER",
            help="let the file read catalogs and pictures under this folder too; repeat it for more",
        )  # fmt: skip
    for found in (parser, play, edit, check, run, sim, shot, export, campaign, replay, schema, desk, new):
        found.add_argument(
            "--mod", action="append", default=argparse.SUPPRESS, type=read.mod_file, metavar="FILE",
            help="a mod that a fight may ask for by its file's name; repeat it for more",
        )  # fmt: skip
    return parser


def _if_a_recording(options: argparse.Namespace) -> str:
    """Given where a scenario belongs, one is refused as bad TOML."""
    if options.command in ("shot", "export") or not (options.scenario or "").lower().endswith(".json"):
        return ""
    return f"\nIf this is a recording, open it with `{fivefold_command('replay', options.scenario)}`."


def _note_unused(files: Sequence[str], status: int) -> None:
    from game.mods.files import was_asked_for

    # A mod that fails keeps the later ones from being looked for.
    if status != OK and any(map(was_asked_for, files)):
        return
    for file in filterfalse(was_asked_for, files):
        line = f'mods = ["{Path(file).stem}"]'
        print(f"{file}: not used; a fight asks for it with {line} at its top", file=sys.stderr)


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = _parser().parse_args(arguments)
    except SystemExit as stop:
        return BAD_INPUT if stop.code else OK
    allow_folders(options.allow)
    if "mod" in options:
        # The title opens sooner without the rules.
        from game.mods.files import add_mod_files

        add_mod_files(options.mod)
    try:
        status = _load(options.command)(options)
    except ScenarioError as error:
        print(f"{error}{_if_a_recording(options)}", file=sys.stderr)
        status = BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    if "mod" in options and (options.scenario or options.command == "check"):
        _note_unused(options.mod, status)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    with safe_streams() as out:
        status = _run(arguments)
        out.flush()
        if failure := out.raw.failure:
            print(f"standard output: cannot be written: {failure.strerror}", file=sys.stderr)
            return status or BAD_INPUT
    return status


if __name__ == "__main__":
    sys.exit(main())
