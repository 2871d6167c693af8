"""Where the parts of the battle screen go. The board and the timeline take any extra room."""

from pygame import FRect

from game.ui.kit.canvas import without

HEADER, MARGIN, GAP = 42, 12, 8
TIMELINE_HEIGHT, STRIP = 184, 26


class Layout:
    def __init__(self, screen: FRect, has_objectives: bool = False) -> None:
        self.header = FRect(0, 0, screen.width, HEADER)
        top, foot = HEADER + 10, screen.height - TIMELINE_HEIGHT - GAP
        right = screen.width - MARGIN - 240
        self.party = FRect(MARGIN, top, 252, foot - MARGIN - top)
        left, strip = self.party.right + GAP, STRIP if has_objectives else 0
        self.objectives = FRect(left, HEADER + 3, right - left - GAP, strip)
        self.board = FRect(left, HEADER + 4 + strip, right - left - GAP, foot - HEADER - 8 - strip)
        self.forecast = FRect(right, self.party.bottom - 226, 240, 226)
        self.enemies = FRect(right, top, 240, self.forecast.y - GAP - top)
        self.timeline = FRect(MARGIN, foot, right - 2 * MARGIN, TIMELINE_HEIGHT)
        self.buttons = FRect(right, foot, 240, TIMELINE_HEIGHT)
        self.execute = FRect(right, self.buttons.bottom - 48, 240, 48)
        # What no region covers.
        self.gutters = [FRect(0, HEADER, screen.width, screen.height - HEADER)]
        panels = self.party, self.enemies, self.objectives, self.forecast, self.timeline, self.buttons
        for solid in (self.board, *panels):
            self.gutters = [part for rect in self.gutters for part in without(rect, solid)]

    def button(self, number: int) -> FRect:
        return FRect(self.buttons.x + number % 2 * 122, self.buttons.y + number // 2 * 34, 118, 30)
