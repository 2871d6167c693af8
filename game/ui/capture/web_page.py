"""A deck as one web page, with every setting of its knobs played beforehand.

Each setting is played twice. The first time takes the captions' stills and counts the frames between them.
The second spreads what is left of the size limit over those frames, and skips the ones it cannot afford.
"""

import html
import json
from base64 import b64encode
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise
from string import Template
from typing import Any

from PIL import Image

import assets
from game.demos.captions import Step
from game.demos.knobs import Setting, value_names
from game.errors import refuse
from game.ui.capture.deck import Chapter
from game.ui.capture.projector import Projector, ReportProgress, image_of, play
from game.ui.capture.webp import Patch, Patcher, still_within
from game.ui.kit.typefaces import OWN
from game.ui.slides.title_card import TitleCard

FPS = 15
# In bytes. A talk has as much again for each further three demos.
LIMIT, DEMOS_A_LIMIT = 15_000_000, 3
# The stills' greatest share of it.
_STILLS = 0.55
# How many times more a frame is given at the setting that a page opens on.
_OWN_WEIGHT = 4
# The most that a patch's numbers and punctuation take.
_WRAPPING = 48


@dataclass
class _Move:
    """The animation that leads to a caption. Settings that play alike share one."""

    number: int
    frames: int
    weight: int
    patches: list[Patch] | None = None


def page_of(projector: Projector, progress: ReportProgress) -> bytes:
    """Raises ScenarioError."""
    return _Builder(projector, progress).build()


class _Builder:
    def __init__(self, projector: Projector, progress: ReportProgress) -> None:
        self._projector, self._progress, chapters = projector, progress, projector.chapters
        demos = sum(not isinstance(chapter.section.demo, TitleCard) for chapter in chapters)
        self._limit = round(LIMIT * max(1, demos / DEMOS_A_LIMIT))
        # By a digest of the pixels: each still's number and its WebP.
        self._stills: dict[bytes, tuple[int, str]] = {}
        self._moves: dict[Hashable, _Move] = {}
        self._runs: list[tuple[Chapter, Setting, list[_Move]]] = []
        self._size = projector.size
        self._room = self._limit * _STILLS
        self._slides = self._slides_left = sum(
            1 for each in chapters for places in each.all_places() for _ in projector.captions(each, places)
        )
        self._shares = self._shares_left = 0

    def build(self) -> bytes:
        chapters = [self._chapter(chapter) for chapter in self._projector.chapters]
        # Short of the limit, so that the size does not round up to it.
        self._room = self._limit * 0.995 - len(self._page(chapters))
        if self._room < 0:
            problem = f"the page would be over {self._limit // 1_000_000} MB"
            raise refuse(self._projector.deck.name, f"{problem}; export a stretch of it with --from and --to")
        self._shares = self._shares_left = sum(move.frames * move.weight for move in self._moves.values())
        for run in self._runs:
            self._animate(*run)
        return self._page(chapters)

    def _chapter(self, chapter: Chapter) -> dict[str, Any]:
        demo, is_card = chapter.section.demo, isinstance(chapter.section.demo, TitleCard)
        knobs = [demo.knobs[n] for n in chapter.free_knobs()]
        return {
            "title": demo.title,
            "subject": demo.subject,
            "text": "" if is_card else demo.text,
            "knobs": [{"label": knob.label, "values": list(value_names(knob))} for knob in knobs],
            "places": chapter.places(),
            "runs": {",".join(map(str, each)): self._run(chapter, each) for each in chapter.all_places()},
        }

    def _run(self, chapter: Chapter, places: Setting) -> dict[str, Any]:
        steps: list[dict[str, Any]] = []
        log: list[tuple[int, str]] = []
        moves, weight = [], _OWN_WEIGHT if places == chapter.places() else 1
        for page, number in self._projector.captions(chapter, places):
            # The last frame is the still.
            frames = sum(1 for _ in play(page.slides, number, 1 / FPS)) - 1
            still, step = (
                self._still(image_of(self._projector.paint_picture(page))),
                page.slides.steps[number],
            )
            log = list(_dated(page.slides.log(), log, len(steps)))
            key = steps[-1]["still"] if steps else None, still, frames, hash(tuple(log))
            moves.append(move := self._moves.setdefault(key, _Move(len(self._moves), frames, weight)))
            steps.append({"id": step.caption, "text": _pieces(step), "still": still, "move": move.number})
        self._runs.append((chapter, places, moves))
        return {"steps": steps, "log": log}

    def _still(self, image: Image.Image) -> int:
        self._size, digest = image.size, sha256(image.tobytes()).digest()
        if digest not in self._stills:
            picture = still_within(image, self._room / self._slides_left)
            self._stills[digest] = len(self._stills), picture
            self._room -= len(picture)
        self._slides_left -= 1
        self._progress(0.2 * (1 - self._slides_left / self._slides))
        return self._stills[digest][0]

    def _animate(self, chapter: Chapter, places: Setting, moves: Sequence[_Move]) -> None:
        projector, still = self._projector, None
        for (page, number), move in zip(projector.captions(chapter, places), moves, strict=True):
            frames = move.frames if move.patches is None else 0
            patches = move.patches = move.patches or []
            patcher, each = Patcher(still), self._room * move.weight / max(1, self._shares_left)
            credit = 0.0
            for frame, _ in enumerate(play(page.slides, number, 1 / FPS)):
                if frame >= frames:
                    continue
                credit, self._shares_left = credit + each, self._shares_left - move.weight
                if credit > 0 and self._room > 0:
                    patch = patcher.patch(frame, image_of(projector.paint_picture(page)), max(each, credit))
                    cost = len(patch.picture) + _WRAPPING if patch else 0
                    credit, self._room = credit - cost, self._room - cost
                    if patch and self._room >= 0:
                        patches.append(patch)
                self._progress(1 - 0.8 * self._shares_left / self._shares)
            still = image_of(projector.paint_picture(page))

    def _page(self, chapters: Sequence[dict[str, Any]]) -> bytes:
        data = {
            "fps": FPS,
            "size": self._size,
            "chapters": chapters,
            "stills": [picture for _, picture in self._stills.values()],
            "moves": [
                {"frames": move.frames, "patches": move.patches or []} for move in self._moves.values()
            ],
        }
        opening = (next(iter(chapter["runs"].values())) for chapter in chapters)
        captions = ("".join(step["text"]) for run in opening for step in run["steps"])
        page = Template(_asset("page.html")).substitute(
            title=html.escape(self._projector.deck.title),
            captions="".join(f"<li>{html.escape(text)}</li>" for text in captions),
            style=_asset("page.css"),
            script=_asset("page.js"),
            # With no "<" in it, nothing that a user wrote can end the element.
            data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
            body_font=b64encode(OWN["body"][0].read_bytes()).decode(),
            display_font=b64encode(OWN["display"][0].read_bytes()).decode(),
        )
        return page.encode(errors="replace")


def _asset(name: str) -> str:
    return assets.asset("page", name).read_text("utf-8")


def _pieces(step: Step) -> list[str]:
    """Plain and stressed by turns."""
    cuts = [0]
    for end in (end for span in sorted(step.stress) for end in span):
        cuts.append(max(cuts[-1], end))
    return [step.text[start:end] for start, end in pairwise([*cuts, len(step.text)])]


def _dated(lines: Sequence[str], before: Sequence[tuple[int, str]], step: int) -> Iterator[tuple[int, str]]:
    """Each line with the step that brought it. A comparison's log grows in the middle as well."""
    known = 0
    for line in lines:
        if known < len(before) and before[known][1] == line:
            yield before[known]
            known += 1
        else:
            yield step, line
