"""A figure's skeleton: where a stance puts each of its pieces, in the shipped figures' own frame."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.scenario.art.parts import BODY, Piece
from game.ui.kit.clips import Stance

FEET = (50.0, 114.0)
# How far a wrist bends, in degrees. The arm makes up the rest.
_WRIST = 80
# A shoulder this far behind the eyes raises its hand behind them.
_CHEEK = 6


class Matrix(NamedTuple):
    """In SVG's order."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def after(self, first: "Matrix") -> "Matrix":
        linear = self._replace(e=0, f=0)
        return Matrix(*linear.point(*first[:2]), *linear.point(*first[2:4]), *self.point(*first[4:]))

    def inverse(self) -> "Matrix":
        size = self.a * self.d - self.b * self.c
        linear = Matrix(self.d / size, -self.b / size, -self.c / size, self.a / size)
        return Matrix(*linear[:4], *linear.point(-self.e, -self.f))


class Rig:
    def __init__(self, pieces: Sequence[Piece], faces: str) -> None:
        self.pieces, self.faces = pieces, faces
        self.parts = {piece.part for piece in pieces}
        roots = [piece.pivot[0] for piece in pieces if piece.part.startswith("wing") and piece.pivot]
        # Wings on either side of this beat toward each other.
        self._spine = sum(roots) / len(roots) if len(roots) > 1 else FEET[0]
        arm = self._first("arm")
        self._arm_side = -1 if arm and arm.pivot and arm.pivot[0] < FEET[0] else 1
        # One that is seen from the front still turns round, to keep its weapon on its foe's side.
        if faces == "front" and "weapon" in self.parts:
            faces = "right" if self._arm_side > 0 else "left"
        self.mirrored_when = {"left": "right", "right": "left"}.get(faces)

    def narrowed(self, stance: Stance) -> Stance:
        """Without the parts that it lacks, so that frames which look alike are drawn once."""
        return tuple(
            move for move in stance if (("arm" if move[0][0] == "aim" else move[0][1]) in self.parts)
        )

    def _first(self, part: str) -> Piece | None:
        return next((piece for piece in self.pieces if piece.part == part), None)

    def _way(self, piece: Piece, toward: int) -> int:
        """1 if the piece acts toward the right, and -1 if toward the left."""
        if piece.part in ("wing-near", "wing-far") and (across := (piece.pivot or FEET)[0] - self._spine):
            return -1 if across > 0 else 1
        if self.faces != "front":
            return (-1 if self.faces == "left" else 1) * (-1 if piece.part == "wing-far" else 1)
        # Seen from the front, arms act outward.
        if piece.part in ("arm", "weapon", "off-arm"):
            return -self._arm_side if piece.part == "off-arm" else self._arm_side
        return {"jaw": 1, "wheel": 1, "wing-far": 1, "wing-near": -1}.get(piece.part, toward)

    def _clear_of_face(self, arm: Piece, weapon: Piece, reach: float, aim: float) -> tuple[float, float]:
        """A raised weapon that is drawn over the head goes behind the face, or stays in front of it."""
        eyes = self._first("eyes")
        if not (eyes and eyes.pivot and arm.pivot) or self.pieces.index(weapon) < self.pieces.index(eyes):
            return reach, aim
        if (arm.pivot[0] - eyes.pivot[0]) * self._way(arm, 1) > -_CHEEK:
            return min(reach, 50), min(aim, 96)
        if aim > 100:
            return reach + 45, aim + 10
        return (min(reach, -5), min(aim, 52)) if aim > 52 else (reach, aim)

    def _aimed(self, moves: dict[tuple[str, str], float]) -> dict[str, float]:
        """The turns of the arm and the wrist that make them point as a stance asks."""
        arm, weapon = self._first("arm"), self._first("weapon")
        if not (arm and (share := moves.get(("aim", "share"), 0) / 100)):
            return {}
        points = next((piece.points for piece in self.pieces if piece.points is not None), None)
        reach, aim = moves.get(("aim", "arm"), 0), moves.get(("aim", "weapon"), 0)
        if not (weapon and weapon.pivot and arm.pivot):
            return {"arm": share * ((reach + aim) / 2 - _unwound(-60 if points is None else points))}
        reach, aim = self._clear_of_face(arm, weapon, reach, aim)
        across, down = weapon.pivot[0] - arm.pivot[0], weapon.pivot[1] - arm.pivot[1]
        rest = _unwound(math.degrees(math.atan2(-down, across * self._way(arm, 1))))
        whole = aim - _unwound(rest + 60 if points is None else points)
        wrist = max(-_WRIST, min(_WRIST, whole - (reach - rest)))
        return {"arm": share * (whole - wrist), "weapon": share * wrist}

    def placed(self, stance: Stance, toward: int = 1) -> list[Matrix]:
        """One for each piece. `toward` is the side, 1 or -1, to which a figure seen from the front acts."""
        moves = dict(stance)
        aimed = self._aimed(moves)
        placed: list[Matrix] = []
        # The parts that move each piece. One inside another of its own name must not move twice.
        moved_by: list[set[str]] = []
        for piece in self.pieces:
            part, (x, y), way = piece.part, piece.pivot or FEET, self._way(piece, toward)
            outer, above = (
                (Matrix(), set()) if part == BODY else (placed[piece.parent], moved_by[piece.parent])
            )
            moved_by.append(above | {part})
            if part in above:
                placed.append(outer)
                continue
            turn, shift, lift, tall, wide = (
                moves.get((channel, part), 0) for channel in ("turn", "shift", "lift", "tall", "wide")
            )
            # What is pinned stays on its pin.
            shift, lift = (length * min(1, abs(piece.turns)) for length in (shift, lift))
            if piece.gapes:
                turn, tall = 0, tall - turn * 1.4 * abs(piece.turns)
            angle = math.radians(-way * piece.turns * (turn + aimed.get(part, 0)))
            cos, sin, across, up = math.cos(angle), math.sin(angle), 1 + wide / 100, 1 + tall / 100
            own = Matrix(cos * across, sin * across, -sin * up, cos * up, x + way * shift, y - lift)
            placed.append(outer.after(own).after(Matrix(e=-x, f=-y)))
        return placed


def _unwound(degrees: float) -> float:
    """An arm is raised by the front, unless it is already over the shoulder."""
    return (degrees + 150) % 360 - 150
