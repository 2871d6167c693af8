"""Writes a turn's post: the picture, the GIF and the messages. Each function raises ScenarioError."""

import io
import re
from contextlib import suppress
from pathlib import Path

import pygame

from game.desk.post import Post, heading
from game.desk.post_view import PlayersView
from game.platform.files import make_folder, write_safely
from game.platform.workers import uninterrupted
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.capture.film import BUDGET, FRAME, MOST_DROPPED
from game.ui.capture.gif import Gif, Swatches
from game.ui.capture.headless import headless_app
from game.ui.capture.post_board import PostBoard
from game.ui.capture.post_key import with_key
from game.ui.capture.projector import ReportProgress, image_of

# In pixels: the longer side of the board, and the widest that a square gets.
PICTURE, ANIMATION = (3000, 96), (1200, 72)
# In milliseconds: the first frame, and the last.
OPENING, CLOSING = 1000, 3000
# A turn that would take more frames plays faster.
MOST_FRAMES = 600


def board_png(view: PlayersView) -> bytes:
    with headless_app():
        pygame.image.save(with_key(view, PostBoard(view, *PICTURE).still()), picture := io.BytesIO(), "png")
    return picture.getvalue()


def turn_gif(view: PlayersView, progress: ReportProgress = lambda share: None) -> bytes:
    with headless_app():
        board, score = PostBoard(view, *ANIMATION), choreograph(view.played)
        mode, length = board.mode_of(view.start), score.stops[-1]
        player = EventPlayer(score, mode.stage.rewind, mode.stage.apply)
        board.still()
        board.paint_moment(heading(view))
        last, swatches = image_of(board.canvas.surface), Swatches()
        swatches.add(last)
        while not player.finished:
            swatches.add(image_of(board.frame(mode, player.time)))
            player.update(max(0.45, length / 12))
        gif, dropped = Gif(last.size, swatches.palette()), 0
        player = EventPlayer(score, mode.stage.rewind, mode.stage.apply)
        while not player.finished:
            share = player.time / length
            if gif.size < BUDGET * (0.15 + 0.75 * share) or dropped == MOST_DROPPED:
                gif.add(image_of(board.frame(mode, player.time)))
                dropped = 0
            else:
                dropped += 1
            gif.hold(FRAME if player.time else OPENING)
            player.update(max(FRAME / 1000, length / MOST_FRAMES))
            progress(share)
        gif.add(last)
        gif.hold(CLOSING)
        return gif.finish()


def file_names(post: Post) -> list[str]:
    """The picture, the GIF unless it is the opening, and the messages."""
    stem, digits = f"turn-{post.view.turn:02}", len(str(len(post.pieces)))
    pieces = (f"{stem}-log-{number:0{digits}}{post.suffix}" for number in range(1, len(post.pieces) + 1))
    return [f"{stem}-board.png", *([f"{stem}.gif"] if post.view.turn else []), *pieces]


def write_post(post: Post, folder: Path, progress: ReportProgress = lambda share: None) -> list[Path]:
    """Returns where each of `file_names` went."""
    pictures = [board_png(post.view), *([turn_gif(post.view, progress)] if post.view.turn else [])]
    files = zip(file_names(post), [*pictures, *(piece.encode() for piece in post.pieces)], strict=True)
    with uninterrupted():
        make_folder(folder)
        written = [write_safely(folder / name, data) for name, data in files]
        # A message left from an earlier post of this turn may tell what this one hides.
        for old in folder.iterdir():
            if old not in written and re.fullmatch(rf"turn-{post.view.turn:02}-log-\d+\.(md|txt)", old.name):
                with suppress(OSError):
                    old.unlink()
    return written
