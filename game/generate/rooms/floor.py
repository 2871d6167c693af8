"""One variation of a layout's plan, and the squares on it that are still free."""

from collections.abc import Iterable, Sequence

from components.grid import Square
from game.generate.rooms.chance import Chance
from game.generate.rooms.content import Layout
from systems.zobo.geometry import steps_apart

THINGS = {"k": "powder-keg", "r": "brazier", "i": "idol", "e": "generator"}
# Marks of which a doubled row or column makes no second.
_SINGLE = "hfsbtPN=+" + "".join(THINGS)
_BARE = ".fsbtzg"
# Ice and portals are left out, since nobody stops on them.
_WALKED = _BARE + "h,+'=;&!*AN"
_FLOWN = "_~|"
# The fewest steps between a hero and a monster as the fight starts.
GAP = 3


def _beside(square: Square) -> list[Square]:
    x, y = square
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def _turned(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def _stretched(rows: Sequence[str], groups: Iterable[list[int]], chance: Chance) -> list[str]:
    doubled = [index for group in groups if chance.toss() for index in group]
    longer = []
    for index, row in enumerate(rows):
        longer.append(row)
        if index in doubled:
            longer.append("".join("." if sign in _SINGLE else sign for sign in row))
    return longer[::-1] if chance.toss() else longer


class Floor:
    def __init__(self, layout: Layout, chance: Chance) -> None:
        self.varied = {letter: chance.pick(signs) for letter, signs in layout.vary.items()}
        rows = ["".join(self.varied.get(sign, sign) for sign in row) for row in layout.plan.split()]
        rows = _stretched(rows, layout.taller, chance)
        self._rows = _turned(_stretched(_turned(rows), layout.wider, chance))
        self._signs = {(x, y): sign for y, row in enumerate(self._rows) for x, sign in enumerate(row)}
        self.heroes = self.marked("h")
        self._steps = self._walk()
        self._taken: set[Square] = set()

    def _walk(self, shut: Sequence[Square] = ()) -> dict[Square, int]:
        """How many steps each square is from the heroes."""
        steps, queue = dict.fromkeys(self.heroes, 0), list(self.heroes)
        for square in queue:
            for near in _beside(square):
                if near not in steps and near not in shut and self._signs.get(near, "#") in _WALKED:
                    steps[near] = steps[square] + 1
                    queue.append(near)
        return steps

    @property
    def map(self) -> str:
        return "".join("".join("." if sign.islower() else sign for sign in row) + "\n" for row in self._rows)

    def marked(self, signs: str) -> list[Square]:
        return [square for square, sign in self._signs.items() if sign in signs]

    def shelters_fliers(self) -> bool:
        """Whether something could hover where no sword reaches."""
        return any(all(near not in self._steps for near in _beside(square)) for square in self.marked(_FLOWN))

    def gap(self, square: Square) -> int:
        return min(steps_apart(square, hero) for hero in self.heroes)

    def facing(self, square: Square) -> str:
        """The way from here to the nearest hero."""
        x, y = min(self.heroes, key=lambda hero: steps_apart(square, hero))
        if abs(x - square[0]) >= abs(y - square[1]):
            return "left" if x < square[0] else "right"
        return "up" if y < square[1] else "down"

    def take(self, squares: Iterable[Square]) -> None:
        self._taken.update(squares)

    def _free(self) -> list[Square]:
        return [
            square for square in self.marked(_BARE) if square in self._steps and square not in self._taken
        ]

    def take_post(self, post: str, size: tuple[int, int], chance: Chance) -> Square | None:
        """A post of that kind, or else of another, or else the nearest room to one, if there is any."""
        free = [square for square in self._free() if self.gap(square) >= GAP]
        wanted, posts = self.marked(post), self.marked("fsb")

        def body(at: Square) -> list[Square]:
            return [(at[0] + x, at[1] + y) for x in range(size[0]) for y in range(size[1])]

        def rank(at: Square) -> tuple[bool, bool, int]:
            return at not in wanted, at not in posts, min(steps_apart(at, each) for each in wanted)

        fits = [at for at in chance.shuffled(free) if all(square in free for square in body(at))]
        if not fits:
            return None
        self.take(body(best := min(fits, key=rank)))
        return best

    def take_sheltered(self) -> Square:
        """A square beside the heroes, as far from the monsters' posts as may be."""
        posts = self.marked("fsb")
        best = min(
            self._free(), key=lambda at: (self._steps[at], -min(steps_apart(at, post) for post in posts))
        )
        self.take([best])
        self.heroes = [*self.heroes, best]
        return best

    def take_remote(self) -> Square:
        """A detour: a good walk from the heroes, away from where the fight will be, and in nobody's way."""
        busy, targets = self.marked("hfzg"), self.marked("t")
        plain = [at for at in self._free() if self._signs[at] not in "zgt"]
        plain.sort(key=lambda at: -min(self._steps[at], 8) - min(steps_apart(at, each) for each in busy))
        things = targets + self.marked("".join(THINGS))

        def within_reach(shut: list[Square]) -> set[Square]:
            steps = self._walk(shut)
            return {*steps, *(at for at in things + shut if any(near in steps for near in _beside(at)))}

        before = within_reach(targets)
        best = next((at for at in plain if within_reach([*targets, at]) == before), plain[0])
        self.take([best])
        return best
