"""The system's text input. It is on only in a text field, since an IME takes every letter while it is."""

import pygame

from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import Scene


class TextInput:
    def __init__(self) -> None:
        self._field: Scene | None = None
        self._caret: pygame.Rect | None = None
        # SDL starts with it on.
        pygame.key.stop_text_input()

    def follow(self, scene: Scene, canvas: Canvas, pixels_a_point: float) -> None:
        """Call it whenever the top scene may have changed."""
        field = scene if scene.takes_text else None
        if field is not self._field:
            if self._field:
                self._field.composition = ""
                pygame.key.stop_text_input()
            if field:
                pygame.key.start_text_input()
            self._field, self._caret = field, None
        if field:
            caret = pygame.Rect([value * canvas.scale / pixels_a_point for value in field.caret])
            if caret != self._caret:
                # The IME puts its list of candidates beside this.
                pygame.key.set_text_input_rect(caret)
                self._caret = caret
