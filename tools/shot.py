"""`fivefold shot`"""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from game.desk.desk import Desk
from game.desk.post import Post, PostOptions, post_of
from game.desk.post_view import note_posted
from game.errors import refuse
from game.history.opening import Opened
from game.history.saved_fights import AT_DESK
from game.platform.files import is_read_only, write_safely
from game.platform.locks import desk_lock
from game.scenario.scenario import Scenario
from game.ui.capture.deck import Deck
from game.ui.capture.formats import PICTURE_SIZE, SIZES, numbered_paths, pngs_of, write_pictures
from game.ui.capture.picture import take_picture
from game.ui.capture.post import board_png, file_names, write_post
from game.ui.capture.projector import projecting
from game.ui.fight import Fight
from tools.export import showing_progress, status_of
from tools.outputs import Output, check_outputs, report_written
from tools.subjects import Showing, as_deck, branch_of, played, subject_of


def run(options: Namespace) -> int:
    is_for_players = options.board or options.post
    _refuse_idle_flags(options)
    subject = subject_of(options, as_fight=is_for_players)
    if is_for_players:
        _write_for_players(subject, options)
    else:
        options.size, options.turn = options.size or PICTURE_SIZE, options.turn or 0
        (_write_all if options.all else _write_one)(subject, options)
    return status_of(subject, options)


def _refuse_idle_flags(options: Namespace) -> None:
    if options.board or options.post:
        for flag in ("all", "size"):
            if getattr(options, flag):
                raise refuse(f"--{flag}", "a post is of one turn, and its size follows the board's")
    elif options.numbers:
        raise refuse("--numbers", "it goes with --board or --post")
    for flag in ("style", "limit"):
        if getattr(options, flag) and not options.post:
            raise refuse(f"--{flag}", "it goes with --post")


def _write_for_players(subject: Showing, options: Namespace) -> None:
    shown, out, turn = subject.shown, Path(options.out), options.turn
    if isinstance(shown, Deck):
        raise refuse(options.scenario, "only a fight or a recording has a board to post")
    if isinstance(shown, Scenario):
        turn = turn or 0
        branch = branch_of(played(shown, options.seed, options))
    else:
        branch = shown.tree.branch
    post = post_of(branch, post_options(options, turn))
    if options.post:
        write_folder(post, "--out", options.out, subject.files)
        if isinstance(shown, Opened) and AT_DESK.items() <= shown.players.items() and not shown.problem:
            _note_in_save(Path(options.scenario), post)
    else:
        check_outputs(subject.files, Output("--out", options.out, ".png"))
        report_written(out, write_safely(out, board_png(post.view)))
    if post.awaits_monsters:
        print("The monsters have no orders for the next turn yet, so its tells are missing.", file=sys.stderr)


def _note_in_save(path: Path, post: Post) -> None:
    """So that the next post does not open with the rulings that this one ends with."""
    if not post.view.closing or is_read_only(path) or not path.is_file():
        return
    with desk_lock():
        # Read afresh, since orders may have come in while the post was drawn.
        if note_posted((desk := Desk.open(path)).branch, post.view):
            report_written(path, desk.save())


def post_options(options: Namespace, turn: int | None) -> PostOptions:
    usual = PostOptions()
    return PostOptions(options.style or usual.style, options.numbers, options.limit or usual.limit, turn)


def write_folder(post: Post, flag: str, name: str, inputs: Sequence[Path]) -> None:
    folder, names = Path(name), file_names(post)
    if folder.suffix.lower() in (*SIZES, ".png", ".md", ".txt") and not folder.is_dir():
        raise refuse(name, f"a post is several files; give {flag} a folder")
    check_outputs(inputs, Output(flag, name, contents=tuple(names)))
    with showing_progress() as report:
        written = write_post(post, folder, report)
    for wanted, path in zip(names, written, strict=True):
        report_written(folder / wanted, path)


def _write_one(subject: Showing, options: Namespace) -> None:
    shown, out = subject.shown, Path(options.out)
    check_outputs(subject.files, Output("--out", options.out, ".png"))
    if isinstance(shown, Scenario):
        seed = (shown.header.seed or 0) if options.seed is None else options.seed
        picture = take_picture(Fight(shown, seed), options.size, options.turn)
    else:
        if options.turn < 0:
            raise refuse("--turn", f"there is no caption {options.turn}; they are counted from 1")
        deck = as_deck(shown, options)._replace(first=options.turn, last=options.turn or 1)
        with projecting(deck, options.size) as projector:
            # A recording's first turn comes with its start.
            picture = pngs_of(projector, lambda share: None)[-1 if options.turn else 0]
    report_written(out, write_safely(out, picture))


def _write_all(subject: Showing, options: Namespace) -> None:
    out = Path(options.out)
    if out.suffix.lower() in (*SIZES, ".jpg", ".jpeg", ".pdf"):
        raise refuse(str(out), "these will be PNGs; give a folder, or a name that ends in .png")
    with projecting(as_deck(subject.shown, options), options.size) as projector:
        paths = numbered_paths(projector, out)
        if paths[0].parent == out:
            outputs = [Output("--out", options.out, contents=tuple(path.name for path in paths))]
        else:
            outputs = [Output("--out", str(path)) for path in paths]
        check_outputs(subject.files, *outputs)
        with showing_progress() as report:
            pictures = pngs_of(projector, report)
    for path, written in zip(paths, write_pictures(paths, pictures), strict=True):
        report_written(path, written)
