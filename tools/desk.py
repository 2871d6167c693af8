"""`fivefold desk`"""

import os
import sys
from argparse import Namespace
from pathlib import Path

from game.desk.desk import HUMAN, Desk
from game.desk.post import PostOptions, check_limit, post_of
from game.desk.post_view import note_posted
from game.errors import ScenarioError, refuse
from game.history.receipts import Receipt
from game.load.scenario import load_scenario
from game.mods.files import given_files
from game.platform.locks import desk_lock
from game.platform.reading import MAX_BYTES, decode, read_bytes
from game.platform.shell import fivefold_command, mod_flags
from systems.core.orders import OrderRefused
from systems.core.text import shorten
from systems.zobo.squares import square_name
from tools.conventions import MISMATCH, OK, STANDARD_OUTPUT
from tools.outputs import Output, check_outputs, report_written


def run(options: Namespace) -> int:
    _check_flags(options)
    block = _messages(options)
    with desk_lock():
        return _work(_desk(options), block, options)


def _work(desk: Desk, block: str, options: Namespace) -> int:
    turn = 0 if options.start and options.resolve is None else options.resolve
    if turn is not None and turn < desk.turn and not options.start:
        return _played_already(desk, turn, options, block)
    if turn is not None and turn > desk.turn:
        raise refuse(options.file, f"turn {turn} is not next. {_next_step(desk)}")
    before = len(desk.battle.answers), dict(desk.branch.plans), [*desk.tree.refused]
    open_turn, rows = desk.turn, [_ruled(desk, ruling) for ruling in options.rule]
    if has_new_tells := desk.turn < open_turn:
        # A monster that a ruling brings in needs its orders before any hero's are taken.
        desk.resolve(desk.turn)
    receipts = _take(desk, block, options)
    desk.tree.note_receipts(receipts)
    is_refused = any(each.status == "refused" for each in receipts)
    if turn is not None and not is_refused:
        desk.resolve(min(turn, desk.turn), options.anyway)
    if options.start or before != (len(desk.battle.answers), desk.branch.plans, desk.tree.refused):
        _save(desk)
    is_resolved = turn is not None and desk.turn > turn
    style = options.style or PostOptions().style
    rows += _receipt_rows(receipts, style) if block else _receipt_rows(_still_refused(desk), style, True)
    if turn and is_resolved:
        rows.append(f"Turn {turn} is resolved.")
    elif turn is not None and is_refused:
        rows.append(f"Turn {turn} is not resolved, as a message was refused.")
    print("\n".join((*rows, *_standing(desk))))
    if has_new_tells and desk.turn == open_turn:
        _post(desk, open_turn - 1, options)
    # A turn in which no hero can act is played along with the one before it, and a ruling may end one.
    for played in range(open_turn if turn is None else turn, desk.turn):
        _post(desk, played, options)
    return MISMATCH if is_refused or (options.resolve is not None and not is_resolved) else OK


def _check_flags(options: Namespace) -> None:
    if not options.start and (options.seed is not None or options.table):
        raise refuse(options.file, "a saved fight has its own dice; --seed and --table go with --start")
    if options.anyway and options.resolve is None:
        raise refuse("--anyway", "it goes with --resolve TURN")
    if options.limit:
        check_limit(options.limit)
    if options.out is not None and (not options.out.strip() or os.path.isfile(options.out)):  # noqa: PTH113
        raise refuse("--out", f"'{shorten(options.out, 200)}' is not a folder")


def _messages(options: Namespace) -> str:
    blocks, name = list(options.order), options.orders
    if name == STANDARD_OUTPUT:
        blocks.insert(0, decode(sys.stdin.buffer.read(MAX_BYTES), "standard input"))
    elif name is not None:
        blocks.insert(0, decode(read_bytes(Path(name), name, MAX_BYTES), name))
    if name is not None and not blocks[0].strip():
        raise refuse("standard input" if name == STANDARD_OUTPUT else name, "it holds no messages")
    return "\n".join(blocks)


def _desk(options: Namespace) -> Desk:
    path = Path(options.file)
    if not options.start:
        if path.suffix.lower() != ".json" or not os.path.lexists(path):
            is_new = path.suffix.lower() == ".json"
            fight = "FIGHT" if is_new else options.file
            how = fivefold_command("desk", options.file if is_new else "game.json", "--start", fight)
            raise refuse(options.file, f"this is not a saved fight; to begin one, run `{how}`")
        desk = Desk.open(path)
        desk.enemy = options.enemy or desk.enemy
        return desk
    scenario = load_scenario(options.start)
    if os.path.lexists(path):
        raise refuse(options.file, "already exists, and is left as it is; to play on, leave out --start")
    check_outputs(scenario.files, Output("the save", options.file, ".json"))
    desk = Desk.start(path, scenario, options.seed, options.enemy or HUMAN, options.table)
    desk.resolve(0)
    return desk


def _save(desk: Desk) -> None:
    wanted, is_stale = desk.path, desk.is_stale
    written = desk.save()
    if is_stale:
        print(f"Wrote {written}, since another program has just changed {wanted}", file=sys.stderr)
    else:
        report_written(wanted, written)


def _ruled(desk: Desk, ruling: str) -> str:
    before = desk.battle.observe(None).units
    try:
        rows = [desk.rule(ruling)]
    except OrderRefused as refusal:
        raise refuse(
            "--rule", f"'{shorten(ruling)}' is refused, and nothing has changed: {refusal}"
        ) from None
    now = desk.battle.observe(None).units
    for unit, order in desk.inbox().entered.items():
        if unit in before and now[unit].at != before[unit].at:
            rows.append(f"{now[unit].name}'s orders now start from {square_name(now[unit].at)}: {order}")
    return "\n".join(rows)


def _take(desk: Desk, block: str, options: Namespace) -> list[Receipt]:
    # Run again while the next tells are awaited, a turn's messages must not become the next turn's.
    asked = desk.battle.pending
    is_for_monsters = options.resolve is not None and asked and (asked.kind, asked.side) == ("turn", "enemy")
    try:
        return desk.inbox("enemy" if is_for_monsters else None).take(block) if block else []
    except OrderRefused as refusal:
        raise refuse(options.orders or "--order", str(refusal)) from None


def _still_refused(desk: Desk) -> list[Receipt]:
    asked = {each.unit for each in desk.inbox().asked}
    return [each for each in desk.tree.refused if not each.unit or each.unit in asked]


def _receipt_rows(receipts: list[Receipt], style: str, are_old: bool = False) -> list[str]:
    rows = [f"{'Earlier' if are_old else f'Line {each.line}'}. {each.summary}" for each in receipts]
    if replies := [each.reply(style) for each in receipts if each.answer]:
        rows += ["", "Replies to send:", *replies]
    return [*rows, ""] if rows else []


def _standing(desk: Desk) -> list[str]:
    inbox = desk.inbox()
    names, rows = inbox.names, [inbox.question]
    rows += [f"  {names[unit]}: {order}" for unit, order in inbox.entered.items()]
    rows += [f"  {names[unit]}'s orders no longer hold: {cause}" for unit, cause in inbox.lapsed.items()]
    if not (asked := desk.battle.pending):
        return rows
    waiting = ", ".join(names[each.unit] for each in desk.awaited(asked.side))
    return [*rows, f"Still to send: {waiting}" if waiting else "All are in.", _next_step(desk)]


def _next_step(desk: Desk) -> str:
    if desk.battle.winner:
        return "The fight is over."
    flags = "--resolve", str(desk.turn), *mod_flags(given_files())
    return f"To go on: {fivefold_command('desk', str(desk.path), *flags)}"


def _played_already(desk: Desk, turn: int, options: Namespace, block: str) -> int:
    is_unread = bool(block or options.rule)
    unread = "; no message or ruling was taken" if is_unread else ""
    print("\n".join((f"Turn {turn} was resolved already{unread}.", *_standing(desk))))
    _post(desk, turn, options)
    return MISMATCH if is_unread else OK


def _post(desk: Desk, turn: int, options: Namespace) -> None:
    folder = options.out or str(desk.path.with_name(f"{desk.path.stem}-posts"))
    try:
        # Only drawing needs pygame, which is slow to load.
        from tools.shot import post_options, write_folder

        post = post_of(desk.branch, post_options(options, turn))
        write_folder(post, "--out", folder, [desk.path])
    except (ScenarioError, KeyboardInterrupt):
        print(f"The game is saved. To write the post, give --resolve {turn} again.", file=sys.stderr)
        raise
    if note_posted(desk.branch, post.view):
        _save(desk)
