"""The `fivefold` command. Each command's module is imported only when it runs, to start quickly."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from game.ai import LEVELS
from game.scenario.mistakes import ScenarioError

OK, MISMATCH, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
SMALLEST, LARGEST = (640, 360), (7680, 4320)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[x×]\s*(\d{1,5})\s*", text.lower())
    if not found or not all(
        low <= int(n) <= high for low, n, high in zip(SMALLEST, found.groups(), LARGEST, strict=True)
    ):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a size from 640x360 to 7680x4320, such as 1920x1080"
        )
    return int(found[1]), int(found[2])


def _seed(text: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,18}\s*", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of at most 18 digits")
    return int(text)


def _word(text: str) -> str:
    return text.strip().lower()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fivefold", description="A tactics game and playtest lab. With no command, opens the game."
    )
    parser.set_defaults(module="play", scenario=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, summary: str, module: str = "") -> argparse.ArgumentParser:
        found = commands.add_parser(name, help=summary, description=summary)
        found.set_defaults(module=module or name)
        return found

    def fight(found: argparse.ArgumentParser, *sides: str) -> argparse.ArgumentParser:
        found.add_argument("scenario", help="a file, or a shipped scenario's name")
        found.add_argument("--seed", type=_seed, metavar="N", help="instead of the file's seed")
        for side in sides:
            found.add_argument(
                f"--{side}", choices=LEVELS, default="normal", type=_word,
                help=f"the {side} side's AI (default: normal)",
            )  # fmt: skip
        return found

    play = fight(command("play", "open a fight in the window"))
    for side, default in (("player", "human"), ("enemy", "normal")):
        play.add_argument(
            f"--{side}", choices=("human", *LEVELS), default=default, type=_word,
            help=f"who controls the {side} side (default: {default})",
        )  # fmt: skip
    play.add_argument("--table", action="store_true", help="table mode: roll real dice and type them in")
    play.add_argument("--setup", action="store_true", help="open the set-up screen on this fight first")
    listing = command("list", "list the shipped scenarios", "listing")
    command("check", "report every mistake in scenario or catalog files").add_argument(
        "files", nargs="+", metavar="FILE"
    )
    run = fight(command("run", "play a fight without a window, and check its [expect]"), "player", "enemy")
    run.add_argument("--record", metavar="FILE", help="save a recording")
    replay = command("replay", "watch a recording, or with --json verify it without a window")
    replay.add_argument("file", metavar="FILE")
    shot = fight(command("shot", "save the battle screen as a picture, without a display"))
    shot.add_argument("--out", required=True, metavar="F.png")
    shot.add_argument("--size", type=_size, default=(1920, 1080), metavar="WxH", help="default: 1920x1080")
    shot.add_argument(
        "--turn", type=int, default=0, metavar="N", help="let the AI play up to turn N, and plan it"
    )
    command("schema", "print the JSON Schema of scenario and catalog files")
    for found in (listing, run, replay, command("bench", "measure the game's speed")):
        found.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    options = _parser().parse_args(arguments)
    try:
        status: int = import_module(f"tools.{options.module}").run(options)
        sys.stdout.flush()
    except ScenarioError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Keep Python from flushing to it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    return status


if __name__ == "__main__":
    sys.exit(main())
